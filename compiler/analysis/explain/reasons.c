#include "analysis/explain/reasons.h"

#include <string.h>

#include "base/text.h"
#include "rules/mentions.h"
#include "sema/scalar_text.h"

typedef struct {
    const Expr *expr;
    const Quantity *array, *index;
} Element;

// A Mention that can be evaluated.
struct Reason {
    const char *name;
    const Quantity *value;
    LIST(Element) elements;
};

static bool is_of_holder(const Expr *path) {
    while (path->operands.count) path = path->operands.items[0];
    return path->kind == EXPR_LOCAL && path->local->kind != LOCAL_FACT;
}

static const Reason *reason_for(Reasons *reasons, Mention mention) {
    Arena *arena = reasons->arena;
    Evaluator *evaluator = reasons->evaluator;
    // The text of an index may mean different things in two criteria.
    const void *key = mention.elements.count || is_of_holder(mention.expr)
                          ? (const void *)mention.expr
                          : interner_add(arena, &reasons->names, mention.name, strlen(mention.name));
    Reason *reason = map_entry(arena, &reasons->by_name, key, sizeof *reason);
    if (reason->name) return reason;
    *reason = (Reason){.name = mention.name, .value = add_quantity(evaluator, mention.expr)};
    FOR_EACH(const Expr *, each, mention.elements) {
        Element element = {.expr = *each, .array = add_quantity(evaluator, (*each)->operands.items[0])};
        element.index = add_quantity(evaluator, (*each)->operands.items[1]);
        PUSH(arena, reason->elements, element);
    }
    return reason;
}

ReasonList add_reasons(Reasons *reasons, const Expr *condition) {
    ReasonList list = {0};
    MentionList mentions = facts_mentioned(reasons->arena, condition);
    FOR_EACH(Mention, mention, mentions) {
        const Reason *reason = reason_for(reasons, *mention);
        PUSH(reasons->arena, list, reason);
    }
    return list;
}

static void add_index_fault(Text *text, Evaluator *evaluator, Element element) {
    Reading array = evaluate(evaluator, element.array);
    Reading index = evaluate(evaluator, element.index);
    if (array.kind != READING_KNOWN || index.kind != READING_KNOWN) return;
    if (index.scalar.bits < (uint64_t)array.type->length) return;
    text_add(text, INDEX_FAULT_START);
    text_add(text, scalar_text(text->arena, index.scalar, index.type));
    text_add(text, index_fault_end(text->arena, element.expr));
}

const char *describe_facts(Arena *arena, Evaluator *evaluator, ReasonList reasons) {
    Text text = {.arena = arena};
    FOR_EACH(const Reason *, each, reasons) {
        const Reason *reason = *each;
        Reading reading = evaluate(evaluator, reason->value);
        if (reading.kind == READING_UNDECIDED) continue;
        if (text.length) text_add(&text, ", ");
        text_add(&text, reason->name);
        if (reading.kind == READING_MISSING) {
            text_add(&text, " is missing");
            FOR_EACH(const Element, element, reason->elements) add_index_fault(&text, evaluator, *element);
        } else if (type_is_compound(reading.type)) {
            text_add(&text, " is present");
        } else {
            text_add(&text, " = ");
            text_add(&text, scalar_text(text.arena, reading.scalar, reading.type));
        }
    }
    return text_string(&text);
}
