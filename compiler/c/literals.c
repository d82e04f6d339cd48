#include "c/literals.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "c/names.h"
#include "sema/scalar_text.h"
#include "sema/spelling.h"
#include "syntax/one_line.h"

enum { LONGEST_REMARK = 100, INITIALIZER_WIDTH = 100 };

StringList c_characters(Emitter *emitter, const char *text, size_t length) {
    StringList bytes = {0};
    for (const char *c = text; c < text + length; c++)
        PUSH(emitter->arena, bytes, format(emitter, "'\\%o'", (unsigned char)*c));
    PUSH(emitter->arena, bytes, "0");
    return bytes;
}

static const char *c_byte_array(Emitter *emitter, const char *text, size_t length) {
    Definition *array = new_definition(emitter, "text");
    begin_data(array);
    add_initialized(array, format(emitter, "static const char %s[]", array->name), c_characters(emitter, text, length));
    end_definition(array);
    return use(array);
}

static const char *quoted(Emitter *emitter, const char *text, size_t length) {
    static const char special[] = "\n\t\r\"\\";
    Text literal = {.arena = emitter->arena};
    text_add_char(&literal, '"');
    for (const char *c = text; c < text + length; c++) {
        const char *found = memchr(special, *c, sizeof special - 1);
        unsigned char byte = (unsigned char)*c;
        if (found)
            text_format(&literal, "\\%c", "ntr\"\\"[found - special]);
        else if (byte < ' ' || byte > '~')
            text_format(&literal, "\\%03o", byte);
        else if (byte == '?' && c > text && c[-1] == '?') // a trigraph
            text_add(&literal, "\\?");
        else
            text_add_char(&literal, *c);
    }
    text_add_char(&literal, '"');
    return text_string(&literal);
}

const char *c_literal(Emitter *emitter, const char *text) { return quoted(emitter, text, strlen(text)); }

const char *c_bytes(Emitter *emitter, const char *text, size_t length) {
    return (length > LONGEST_C_STRING ? c_byte_array : quoted)(emitter, text, length);
}

const char *c_string(Emitter *emitter, const char *text) { return c_bytes(emitter, text, strlen(text)); }

// U+202A to U+202E and U+2066 to U+2069 reorder what an editor shows, and gcc warns of them.
static bool is_bidi_control(const unsigned char *c) {
    return c[0] == 0xE2 &&
           ((c[1] == 0x80 && c[2] >= 0xAA && c[2] <= 0xAE) || (c[1] == 0x81 && c[2] >= 0xA6 && c[2] <= 0xA9));
}

static const char *comment_text(Emitter *emitter, const char *text, size_t length, size_t most) {
    Text safe = {.arena = emitter->arena};
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        int previous = i ? text[i - 1] : 0;
        if (safe.length >= most && (byte & 0xC0) != 0x80) {
            text_add(&safe, "...");
            break;
        }
        if (is_bidi_control((const unsigned char *)text + i)) {
            i += 2;
            byte = ' ';
        }
        bool would_pair = (previous == '*' && byte == '/') || (previous == '/' && byte == '*') ||
                          (previous == '?' && i > 1 && text[i - 2] == '?' && strchr("=/'()!<>-", byte));
        if (would_pair) text_add_char(&safe, ' ');
        text_add_char(&safe, (char)(byte < ' ' || byte == 0x7F ? ' ' : byte));
    }
    return text_string(&safe);
}

const char *c_remark(Emitter *emitter, const char *text) {
    return comment_text(emitter, text, strlen(text), LONGEST_REMARK);
}

const char *c_quote(Emitter *emitter, Span span) { return c_remark(emitter, source_on_one_line(emitter->arena, span)); }

void add_doc(Definition *out, const char *doc) {
    for (const char *at = doc; at;) {
        size_t length = strcspn(at, "\n");
        const char *text = comment_text(out->emitter, at, length, SIZE_MAX);
        bool is_last = !at[length];
        // A backslash at the end of a line would join it to the next.
        const char *ending = is_last ? " */" : strchr(text, '\\') ? " *" : "";
        line(out, "%s%s%s%s", at == doc ? "/**" : " *", text[0] ? " " : "", text, ending);
        at = is_last ? NULL : at + length + 1;
    }
}

static const char *c_float(Emitter *emitter, double value, bool is_single) {
    if (isnan(value)) return is_single ? "TN_NAN" : "(double)TN_NAN";
    if (isinf(value) && value < 0) return is_single ? "(float)TN_MINUS_INFINITY" : "TN_MINUS_INFINITY";
    if (isinf(value)) return is_single ? "HUGE_VALF" : "HUGE_VAL";
    const char *digits = "";
    for (int precision = is_single ? FLT_DIG : DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        digits = format(emitter, "%.*g", precision, value);
        // A C compiler may round a float's digits straight to float, or through double.
        double read = strtod(digits, NULL);
        if (is_single ? strtof(digits, NULL) == (float)value && (float)read == (float)value : read == value) break;
    }
    return format(emitter, "%s%s%s", digits, strpbrk(digits, ".e") ? "" : ".0", is_single ? "f" : "");
}

static const char *c_integer(Emitter *emitter, const Type *type, uint64_t bits) {
    int64_t value = (int64_t)bits;
    if (type->kind == TYPE_U64) return format(emitter, "UINT64_C(%" PRIu64 ")", bits);
    if (type->kind == TYPE_U32) return format(emitter, "%" PRIu64 "U", bits);
    if (type->kind == TYPE_I64 && value == INT64_MIN) return "INT64_MIN";
    if (type->kind == TYPE_I64)
        return format(emitter, value < 0 ? "-INT64_C(%" PRId64 ")" : "INT64_C(%" PRId64 ")",
                      value < 0 ? -value : value);
    if (value == INT32_MIN) return "INT32_MIN";
    return format(emitter, "%" PRId64, value);
}

CExpr c_scalar(Emitter *emitter, const Type *type, Scalar scalar) {
    switch (type->kind) {
    case TYPE_BOOL: return (CExpr){scalar.bits ? "true" : "false", C_ATOM, NULL};
    case ANY_INTEGER_TYPE:
        return (CExpr){c_integer(emitter, type, scalar.bits),
                       type_is_signed(type) && scalar.bits >> 63 ? C_PREFIX : C_ATOM, NULL};
    case TYPE_F32:
    case TYPE_F64:
        return (CExpr){c_float(emitter, scalar.real, type->kind == TYPE_F32),
                       signbit(scalar.real) || isnan(scalar.real) ? C_PREFIX : C_ATOM, NULL};
    case TYPE_STRING:
        return c_atom(emitter, "%" PRIu32 "U /* \"%s\" */", string_number(emitter->image, scalar.text),
                      c_remark(emitter, scalar.text ? scalar.text : ""));
    case TYPE_ENTITY: return (CExpr){"TN_NONE", C_ATOM, NULL};
    case TYPE_ENUM:
        return (CExpr){constant_name(emitter, type->name, type->enumeration->values.items[scalar.bits].name), C_ATOM,
                       NULL};
    case TYPE_POINTER:
    case TYPE_ERROR:
    case TYPE_VOID:
    case TYPE_RECORD:
    case TYPE_ARRAY: break; // of these, only a pointer is a scalar
    }
    return (CExpr){"NULL", C_ATOM, NULL};
}

const char *c_seconds(Emitter *emitter, double seconds) { return c_float(emitter, seconds, false); }

static const char *braced(Emitter *emitter, StringList items) {
    if (!items.count) return NULL;
    Text text = {.arena = emitter->arena};
    size_t line_start = 0;
    for (int i = 0; i < items.count; i++) {
        bool wraps = text.length - line_start > INITIALIZER_WIDTH;
        if (wraps) line_start = text.length;
        text_format(&text, "%s%s", !i ? "{" : wraps ? ",\n    " : ", ", items.items[i]);
    }
    text_add_char(&text, '}');
    return text_string(&text);
}

static const char *line_value(Emitter *emitter, const Expr *constant) {
    if (!type_is_number(constant->type)) return c_scalar(emitter, constant->type, constant->scalar).text;
    return format(emitter, "%s /* %s */", c_integer(emitter, basic_type(TYPE_U64), bits_in_line(constant)),
                  scalar_text(emitter->arena, constant->scalar, constant->type));
}

static const char *record_initializer(Emitter *emitter, const Record *record, const Expr *constant) {
    const Expr **written = NEW_ARRAY(emitter->arena, const Expr *, constant ? record->fields.count : 0);
    for (int i = 0; constant && i < constant->operands.count; i++)
        written[constant->slots[i]] = constant->operands.items[i];
    StringList items = {0};
    FOR_EACH(Field *, field, record->fields) {
        const Expr *value = constant && written[(*field)->index] ? written[(*field)->index] : (*field)->initial;
        bool is_line_value = value && record->form == FORM_LINE && (*field)->index >= LINE_FIRST_VALUE;
        const char *item = is_line_value ? line_value(emitter, value) : c_initializer(emitter, (*field)->type, value);
        if (item)
            PUSH(emitter->arena, items, format(emitter, ".%s = %s", c_member(emitter, (*field)->declared.name), item));
    }
    return braced(emitter, items);
}

// Zeros for one element, with all the braces that gcc and clang ask for.
static const char *zero_initializer(Emitter *emitter, const Type *type) {
    if (type->kind == TYPE_ARRAY) return format(emitter, "{%s}", zero_initializer(emitter, type->element));
    if (type->kind != TYPE_RECORD) return "0";
    if (!type->record->stored.count) return "{0}";
    const Field *first = type->record->stored.items[0];
    return format(emitter, "{.%s = %s}", c_member(emitter, first->declared.name),
                  zero_initializer(emitter, first->type));
}

static const char *array_initializer(Emitter *emitter, const Type *type, const Expr *constant) {
    bool has_elements = constant && constant->operands.count;
    const char *element = has_elements ? NULL : c_initializer(emitter, type->element, NULL);
    if (!has_elements && !element) return NULL;
    const char *zero = zero_initializer(emitter, type->element);
    StringList items = {0};
    int needed = 0;
    for (int i = 0; i < type->length; i++) {
        if (has_elements) element = c_initializer(emitter, type->element, constant->operands.items[i]);
        PUSH(emitter->arena, items, element ? element : zero);
        if (element) needed = items.count;
    }
    items.count = needed;
    return braced(emitter, items);
}

const char *c_initializer(Emitter *emitter, const Type *type, const Expr *constant) {
    if (type->kind == TYPE_RECORD) return record_initializer(emitter, type->record, constant);
    if (type->kind == TYPE_ARRAY) return array_initializer(emitter, type, constant);
    if (!constant) return NULL;
    bool is_zero = type->kind == TYPE_STRING ? !constant->scalar.text[0] : !constant->scalar.bits;
    return is_zero ? NULL : c_scalar(emitter, type, constant->scalar).text;
}

const char *c_value_initializer(Emitter *emitter, const Type *type, const Expr *constant) {
    if (!type_is_compound(type)) return c_constant(emitter, type, constant);
    const char *initializer = c_initializer(emitter, type, constant);
    if (!initializer) initializer = zero_initializer(emitter, type);
    return type->kind == TYPE_ARRAY ? format(emitter, "{%s}", initializer) : initializer;
}

static void spell_no_name(void *user, const Expr *expr) { (void)user, (void)expr; }

const char *c_constant(Emitter *emitter, const Type *type, const Expr *constant) {
    if (!type_is_compound(type)) return c_scalar(emitter, type, constant ? constant->scalar : (Scalar){0}).text;
    bool is_default = !constant || !constant->operands.count;
    const void *key = type;
    if (!is_default) {
        Speller speller = {&(Text){.arena = emitter->arena},
                           &emitter->spellings,
                           &emitter->constant_spellings,
                           NULL,
                           spell_no_name,
                           NULL};
        spell_expr(&speller, constant);
        key = finish_spelling(&speller, 0);
    }
    Definition *object = map_get(&emitter->constants, key);
    if (!object) {
        object = new_definition(emitter, "%s_%s", element_type(type) ? "array" : type->name,
                                is_default ? "default" : "constant");
        map_put(emitter->arena, &emitter->constants, key, object);
        begin_data(object);
        line(object, "static const %s %s = %s;", c_type(emitter, type), object->name,
             c_value_initializer(emitter, type, constant));
        end_definition(object);
    }
    return use(object);
}
