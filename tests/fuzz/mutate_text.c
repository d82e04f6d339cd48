// Most changes to bytes end in a syntax error. Moving whole words, groups and lines gets further.
#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

typedef struct {
    const uint8_t *data;
    size_t size;
    uint64_t random;
} Input;

typedef struct {
    size_t begin, end;
} Piece;

static size_t draw(Input *input, size_t count) {
    input->random = input->random * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(input->random >> 33) % count;
}

static bool is_in_word(uint8_t c) { return isalnum(c) || c == '_'; }
static bool is_in_number(uint8_t c) { return isdigit(c); }
static bool is_in_operator(uint8_t c) { return c && strchr("+-*/%<>=!&|^?", c); }
static bool is_in_line(uint8_t c) { return c != '\n'; }
static bool is_in_clause(uint8_t c) { return !strchr(",;{}\n", c); }

static Piece some_run(Input *input, bool (*belongs)(uint8_t)) {
    size_t begin = draw(input, input->size);
    while (begin < input->size && !belongs(input->data[begin])) begin++;
    size_t end = begin;
    while (begin > 0 && belongs(input->data[begin - 1])) begin--;
    while (end < input->size && belongs(input->data[end])) end++;
    return (Piece){begin, end};
}

static Piece some_group(Input *input, const char *brackets) {
    size_t begin = draw(input, input->size);
    while (begin < input->size && input->data[begin] != (uint8_t)brackets[0]) begin++;
    size_t end = begin;
    for (int depth = 0; end < input->size && (depth || end == begin); end++)
        depth += (input->data[end] == (uint8_t)brackets[0]) - (input->data[end] == (uint8_t)brackets[1]);
    return (Piece){begin, end};
}

typedef enum { WORD, NUMBER, OPERATOR, CLAUSE, LINE, PARENTHESES, BRACES, SHAPE_COUNT } Shape;

static Piece some_piece(Input *input, Shape shape) {
    static bool (*const runs[])(uint8_t) = {is_in_word, is_in_number, is_in_operator, is_in_clause, is_in_line};
    return shape < PARENTHESES ? some_run(input, runs[shape]) : some_group(input, shape == BRACES ? "{}" : "()");
}

static size_t replace(uint8_t *data, size_t size, size_t capacity, Piece old, const void *text, size_t length) {
    size_t new_size = size - (old.end - old.begin) + length;
    if (new_size > capacity) return size;
    void *copy = malloc(length + 1);
    REQUIRE(copy);
    memcpy(copy, text, length);
    memmove(data + old.begin + length, data + old.end, size - old.end);
    memcpy(data + old.begin, copy, length);
    free(copy);
    return new_size;
}

static const char *const edges[] = {"0",
                                    "-1",
                                    "256",
                                    "65536",
                                    "2147483647",
                                    "-2147483648",
                                    "4294967296",
                                    "9223372036854775807",
                                    "-9223372036854775808",
                                    "18446744073709551615",
                                    "0.5",
                                    "-0.0",
                                    "1e-45",
                                    "3.4e38",
                                    "1e308"};

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    Input input = {data, size, seed};
    if (!size || !draw(&input, 4)) return LLVMFuzzerMutate(data, size, capacity);

    Shape shape = draw(&input, 4) ? (Shape)draw(&input, SHAPE_COUNT) : WORD;
    Piece old = some_piece(&input, shape);
    if (shape == NUMBER) {
        const char *edge = edges[draw(&input, sizeof edges / sizeof *edges)];
        return replace(data, size, capacity, old, edge, strlen(edge));
    }
    Piece other = some_piece(&input, shape);
    if (shape == LINE && draw(&input, 2)) old.end = old.begin;
    if (!draw(&input, 8)) other.end = other.begin;
    return replace(data, size, capacity, old, data + other.begin, other.end - other.begin);
}
