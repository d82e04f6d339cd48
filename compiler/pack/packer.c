// Numbers and texts.
#include "pack/packer.h"

#include <string.h>

static void add_number_to(Text *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7) text_add_char(out, (char)(unsigned char)(number | 0x80));
    text_add_char(out, (char)number);
}

void put_number(Packer *packer, uint64_t number) { add_number_to(packer->out, number); }

void put_signed(Packer *packer, int64_t number) {
    put_number(packer, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
}

void put_real(Packer *packer, double number) { put_scalar(packer, basic_type(TYPE_F64), (Scalar){.real = number}); }

bool put_flag(Packer *packer, bool is_there) {
    put_number(packer, is_there);
    return is_there;
}

static int add_text(Packer *packer, const char *bytes, size_t length) {
    add_number_to(&packer->texts, length);
    text_add_bytes(&packer->texts, bytes, length);
    return packer->text_count++;
}

void put_text(Packer *packer, const char *text) {
    int *number = map_entry(packer->arena, &packer->text_numbers, intern(packer->context, text), sizeof *number);
    if (!*number) *number = 1 + add_text(packer, text, strlen(text));
    put_int(packer, *number - 1);
}

void put_position(Packer *packer, Span span) {
    put_text(packer, span.source ? where_text(packer->arena, packer->image, span) : "");
}

void put_names(Packer *packer, const Declared *declared) {
    put_text(packer, declared->name);
    if (!put_flag(packer, declared->was.count)) return;
    Text names = former_names(packer->arena, declared);
    put_int(packer, add_text(packer, names.bytes, names.length));
}
