#include "analysis/explain/reasons.h"

#include "base/text.h"
#include "sema/scalar_text.h"

static void add_index_fault(Text *text, Evaluator *evaluator, const Expr *element) {
    Reading array = evaluate(evaluator, element->operands.items[0]);
    Reading index = evaluate(evaluator, element->operands.items[1]);
    if (array.kind != READING_KNOWN || index.kind != READING_KNOWN) return;
    if (index.scalar.bits < (uint64_t)array.type->length) return;
    text_add(text, INDEX_FAULT_START);
    text_add(text, scalar_text(text->arena, index.scalar, index.type));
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
            text_add(&text, scalar_text(text.arena, reading.scalar, reading.type));
        }
    }
    return text_string(&text);
}
