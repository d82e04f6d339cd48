#include "sema/scalar_text.h"

#include <inttypes.h>
#include <string.h>

#include <tenet/story.h>

#include "base/text.h"
#include "sema/fold_scalar.h"

static void add_quoted(Text *text, const char *string) {
    static const char special[] = "\n\t\r\"\\";
    static const char escapes[] = "ntr\"\\";
    text_add_char(text, '"');
    for (; *string; string++) {
        const char *found = strchr(special, *string);
        if (found) text_add_char(text, '\\');
        text_add_bytes(text, found ? &escapes[found - special] : string, 1);
    }
    text_add_char(text, '"');
}

static void add_value(Text *text, const Type *type, Scalar value) {
    char digits[TN_FLOAT_TEXT_SIZE];
    switch (type->kind) {
    case TYPE_BOOL: text_add(text, value.bits ? "true" : "false"); break;
    case TYPE_F32:
    case TYPE_F64: text_add(text, tn_float_text(digits, value.real, type->kind == TYPE_F32)); break;
    case TYPE_STRING: add_quoted(text, value.text ? value.text : ""); break;
    case TYPE_POINTER: text_add(text, value.bits ? "pointer" : "none"); break;
    case TYPE_ENUM:
        if (value.bits < (uint64_t)type->enumeration->values.count)
            text_add(text, type->enumeration->values.items[value.bits].name);
        else
            text_format(text, "%" PRIu64, value.bits);
        break;
    case TYPE_ENTITY:
        text_add(text, value.bits ? "entity#" : "none");
        if (value.bits) text_format(text, "%" PRIu64, value.bits);
        break;
    case ANY_INTEGER_TYPE: text_add(text, number_text(text->arena, value, type)); break;
    case TYPE_ERROR:
    case TYPE_VOID:
    case TYPE_RECORD:
    case TYPE_ARRAY: break; // no Scalar holds one
    }
}

const char *scalar_text(Arena *arena, Scalar value, const Type *type) {
    Text text = {.arena = arena};
    add_value(&text, type, value);
    return text_string(&text);
}
