// Most of libFuzzer's own mutations shift a pack's bytes, after which little of it can be read. These mostly change a
// number or two in place, and leave the texts alone.
#include <tenet/pack_format.h>

#include "fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

static size_t below(uint64_t *state, size_t limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % limit;
}

static size_t read_number(const uint8_t *data, size_t size, size_t *at) {
    size_t number = 0;
    for (unsigned shift = 0; *at < size && shift < 21; shift += 7) {
        number |= (size_t)(data[*at] & 0x7F) << shift;
        if (data[(*at)++] < 0x80) break;
    }
    return number;
}

static size_t end_of_texts(const uint8_t *data, size_t size) {
    size_t at = TN_PACK_HEADER_SIZE;
    for (size_t count = read_number(data, size, &at); count && at < size; count--) {
        size_t length = read_number(data, size, &at);
        at += length;
    }
    return at;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    uint64_t state = seed;
    size_t start = end_of_texts(data, size);
    if (start >= size || below(&state, 16) == 0) return LLVMFuzzerMutate(data, size, max_size);
    if (below(&state, 8) == 0) return start + LLVMFuzzerMutate(data + start, size - start, max_size - start);
    size_t at = start + below(&state, size - start);
    switch (below(&state, 6)) {
    case 0: data[at]++; break;
    case 1: data[at]--; break;
    case 2: data[at] = (uint8_t)below(&state, 4); break;
    case 3: data[at] = (uint8_t)below(&state, 128); break;
    case 4: data[at] = data[start + below(&state, size - start)]; break;
    default:
        for (size_t from = start + below(&state, size - start), count = 2 + below(&state, 8);
             count && at < size && from < size; count--)
            data[at++] = data[from++];
    }
    return size;
}
