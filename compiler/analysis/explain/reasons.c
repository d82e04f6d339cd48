#include "analysis/explain/reasons.h"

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
    case TYPE_STRING: add_quoted(text, value.text); break;
    case TYPE_POINTER: text_add(text, value.bits ? "pointer" : "none"); break;
    case TYPE_ENUM: text_add(text, type->enumeration->values.items[value.bits].name); break;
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

static void add_index_fault(Text *text, Evaluator *evaluator, const Expr *element) {
    Reading array = evaluate(evaluator, element->operands.items[0]);
    Reading index = evaluate(evaluator, element->operands.items[1]);
    if (array.kind != READING_KNOWN || index.kind != READING_KNOWN) return;
    if (index.scalar.bits < (uint64_t)array.type->length) return;
    text_add(text, INDEX_FAULT_START);
    add_value(text, index.type, index.scalar);
    text_add(text, index_fault_end(text->arena, element));
}

const char *describe_facts(Evaluator *evaluator, MentionList mentions) {
    Text text = {.arena = evaluator->situation->arena};
    FOR_EACH(Mention, mention, mentions) {
        Reading reading = evaluate(evaluator, mention->expr);
        if (reading.kind == READING_UNDECIDED) continue;
        if (text.length) text_add(&text, ", ");
        text_add(&text, mention->name);
        if (reading.kind == READING_MISSING) {
            text_add(&text, " is missing");
            FOR_EACH(const Expr *, element, mention->elements) add_index_fault(&text, evaluator, *element);
        } else if (type_is_compound(reading.type)) {
            text_add(&text, " is present");
        } else {
            text_add(&text, " = ");
            add_value(&text, reading.type, reading.scalar);
        }
    }
    return text_string(&text);
}
