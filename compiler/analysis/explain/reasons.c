#include "analysis/explain/reasons.h"

#include "base/text.h"
#include "rules/mentions.h"
#include "sema/choices.h"
#include "sema/scalar_text.h"

typedef struct {
    const Expr *expr;
    const Quantity *array, *index;
    const Quantity *length; // of a list; otherwise NULL
} Element;

// A Mention that can be evaluated.
struct Reason {
    const char *name;
    const Quantity *value; // of a choice, its key
    const Type *type;
    LIST(Element) elements;
};

ReasonList add_reasons(Arena *arena, Evaluator *evaluator, const Expr *condition) {
    ReasonList reasons = {0};
    MentionList mentions = facts_mentioned(arena, condition);
    FOR_EACH(Mention, mention, mentions) {
        Reason reason = {.name = mention->name, .type = mention->expr->type};
        reason.value = type_is_choice(reason.type) ? add_field_of(evaluator, mention->expr, CHOICE_KEY)
                                                   : add_quantity(evaluator, mention->expr);
        FOR_EACH(const Expr *, each, mention->elements) {
            Element element = {.expr = *each, .array = add_quantity(evaluator, (*each)->operands.items[0])};
            element.index = add_quantity(evaluator, (*each)->operands.items[1]);
            if (type_is_list((*each)->operands.items[0]->type))
                element.length = add_field_of(evaluator, (*each)->operands.items[0], LIST_COUNT);
            PUSH(arena, reason.elements, element);
        }
        PUSH(arena, reasons, reason);
    }
    return reasons;
}

static void add_index_fault(Text *text, Evaluator *evaluator, Element element) {
    Reading array = evaluate(evaluator, element.array);
    Reading index = evaluate(evaluator, element.index);
    if (array.kind != READING_KNOWN || index.kind != READING_KNOWN) return;
    int length = element.length ? (int)evaluate(evaluator, element.length).scalar.bits : array.type->length;
    if (index.scalar.bits < (uint64_t)length) return;
    text_add(text, INDEX_FAULT_START);
    text_add(text, scalar_text(text->arena, index.scalar, index.type));
    text_add(text, index_fault_end(text->arena, element.expr));
    if (element.length) text_format(text, "%d)", length);
}

static const char *value_text(Arena *arena, const Evaluator *evaluator, Scalar value, const Type *type) {
    return type_is_choice(type) ? choice_text(arena, evaluated_program(evaluator), value.bits)
                                : scalar_text(arena, value, type);
}

static void add_list(Text *text, Evaluator *evaluator, const Type *type, const Quantity *list) {
    ScalarList elements = evaluate_elements(evaluator, list);
    text_add(text, " = [");
    for (int i = 0; i < elements.count; i++)
        text_format(text, "%s%s", i ? ", " : "",
                    value_text(text->arena, evaluator, elements.items[i], element_type(type)));
    text_add(text, "]");
}

const char *describe_facts(Arena *arena, Evaluator *evaluator, ReasonList reasons) {
    Text text = {.arena = arena};
    FOR_EACH(const Reason, reason, reasons) {
        Reading reading = evaluate(evaluator, reason->value);
        if (reading.kind == READING_UNDECIDED) continue;
        if (text.length) text_add(&text, ", ");
        text_add(&text, reason->name);
        if (reading.kind == READING_MISSING) {
            text_add(&text, " is missing");
            FOR_EACH(const Element, element, reason->elements) add_index_fault(&text, evaluator, *element);
        } else if (!shows_value(reason->type) && !type_is_choice(reason->type)) {
            text_add(&text, " is present");
        } else if (type_is_list(reading.type)) {
            add_list(&text, evaluator, reading.type, reason->value);
        } else {
            text_add(&text, " = ");
            text_add(&text, value_text(arena, evaluator, reading.scalar, reason->type));
        }
    }
    return text_string(&text);
}
