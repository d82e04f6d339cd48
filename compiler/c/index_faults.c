#include "c/index_faults.h"

#include "c/expr.h"

void write_index_faults(Routine *routine, Mention mention) {
    Emitter *emitter = routine->emitter;
    FOR_EACH(const Expr *, element, mention.elements) {
        Value array = emit_expr(routine, (*element)->operands.items[0]);
        Value index = emit_expr(routine, (*element)->operands.items[1]);
        const char *is_outside = format(emitter, "((uint64_t)%s >= %d)", index.text, array.type->length);
        const char *is_cause = both(routine, both(routine, array.present, index.present), is_outside);
        open_if(routine, is_cause);
        emit_write_text(routine, INDEX_FAULT_START);
        emit_write(routine, index, true);
        emit_write_text(routine, index_fault_end(emitter->arena, *element));
        close_if(routine, is_cause);
    }
}
