// Expressions about entities: their components, filters and spawning.
#include "c/code.h"
#include "c/expr.h"
#include "c/names.h"

static const char *has_component(Routine *routine, const char *entity, const Record *component, bool exists) {
    return format(routine->emitter, "%s(%s, w, %s)", exists ? "TN_HOLDS" : "TN_HAS",
                  c_type(routine->emitter, component->type), entity);
}

// An entity's components stay the same while an expression runs, so a test of them may be evaluated late. The entity
// itself must be pinned.
static Value pinned(Routine *routine, Value entity) {
    return entity.is_stable ? named(routine, entity, "entity") : spill(routine, entity, "entity");
}

Value component_of(Routine *routine, const Expr *expr, Value entity) {
    Emitter *emitter = routine->emitter;
    const Record *record = expr->type->record;
    const Expr *owner = expr->operands.items[0];
    ComponentPointer *bound = owner->kind == EXPR_LOCAL ? bound_component(routine, owner->local, record) : NULL;
    Value component = {.type = expr->type, .present = entity.present};
    if (bound) {
        component.pointer = bound->pointer;
        if (bound->may_be_null)
            component.present = both(routine, entity.present, format(emitter, "(%s != NULL)", bound->pointer));
    } else {
        entity = pinned(routine, entity);
        component.pointer = format(emitter, "TN_AT(%s, w, %s)", c_type(emitter, expr->type), entity.text);
        if (!expr->is_proved)
            component.present = both(routine, entity.present, has_component(routine, entity.text, record, false));
    }
    component.text = format(emitter, "(*%s)", component.pointer);
    if (record->fields.count) return component;
    Value tag = default_of(routine, expr->type);
    tag.present = component.present;
    return tag;
}

static const char *filter_test(Routine *routine, const char *entity, const Filter *filter, bool exists) {
    Emitter *emitter = routine->emitter;
    StringList tests = {0};
    bool implies_existence = exists;
    FOR_EACH(Term, term, filter->terms) {
        StringList choices = {0};
        FOR_EACH(Record *, component, term->components)
            PUSH(routine->arena, choices, has_component(routine, entity, *component, exists));
        const char *test = join(emitter, choices, " || ");
        if (term->kind == TERM_ANY) test = format(emitter, "(%s)", test);
        PUSH(routine->arena, tests, term->kind == TERM_EXCLUDED ? negated(routine, test) : test);
        implies_existence |= term->kind != TERM_EXCLUDED;
    }
    if (!implies_existence) PUSH(routine->arena, tests, format(emitter, "tn_exists(w, %s)", entity));
    return tests.count == 1 ? tests.items[0] : format(emitter, "(%s)", join(emitter, tests, " && "));
}

const char *emit_filter_test(Routine *routine, const char *entity, const Filter *filter) {
    return filter_test(routine, entity, filter, false);
}

const char *emit_candidate_test(Routine *routine, const char *entity, const Filter *filter, bool skips_columns) {
    Filter rest = {0};
    FOR_EACH(Term, term, filter->terms)
        if (!skips_columns || term->kind != TERM_REQUIRED || !term->components.items[0]->fields.count)
            PUSH(routine->arena, rest.terms, *term);
    return rest.terms.count ? filter_test(routine, entity, &rest, true) : NULL;
}

Value emit_has(Routine *routine, const Expr *expr) {
    Value entity = emit_expr(routine, expr->operands.items[0]);
    const Local *subject = expr->search.subject;
    if (subject) {
        // Its names are used beyond the block that this test may be in.
        const char *name = fresh_name(routine, "subject");
        PUSH(routine->arena, routine->hoisted,
             (Line){.text = format(routine->emitter, "tn_entity %s = TN_NONE;", name), .origin = routine->start});
        bind_local(routine, subject, name);
        store_if_present(routine, name, entity);
        entity.text = name;
    } else {
        entity = pinned(routine, entity);
    }
    Value passes = stable_value(routine, expr->type, emit_filter_test(routine, entity.text, expr->search.filter));
    passes.present = entity.present;
    return as_truth(routine, passes);
}

Value emit_count(Routine *routine, const Expr *expr, int32_t enough) {
    Emitter *emitter = routine->emitter;
    const char *limit = enough == INT32_MAX ? "INT32_MAX" : format(emitter, "%d", (int)enough);
    return (Value){.type = expr->type,
                   .text = format(emitter, "tn_count(w, %s, %s)", filter_number(emitter, expr->search.filter), limit)};
}

Value emit_first(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    const char *filter = filter_number(emitter, expr->search.filter);
    Value first = new_variable(routine, expr->type, "first", format(emitter, "tn_first(w, %s)", filter));
    first.present = format(emitter, "(%s != TN_NONE)", first.text);
    return first;
}

static const char *lowered(Routine *routine, const char *name) {
    char *text = arena_format(routine->arena, "%s", name);
    if (text[0] >= 'A' && text[0] <= 'Z') text[0] = (char)(text[0] - 'A' + 'a');
    return text;
}

// Evaluates a part, over the earlier one of its component if there was one.
static Value emit_part(Routine *routine, const Expr *part, const Value *earlier) {
    const char *hint = lowered(routine, part->type->name);
    if (earlier && part->kind == EXPR_RECORD) {
        if (!part->operands.count) return *earlier;
        return emit_fields_into(routine, spill(routine, *earlier, hint), part);
    }
    Value value = emit_expr(routine, part);
    if (earlier) value.present = both(routine, earlier->present, value.present);
    return value.is_stable ? value : spill(routine, value, hint);
}

Value emit_spawn(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    RecordList components = {0};
    Value *parts = NEW_ARRAY(routine->arena, Value, expr->operands.count);
    Map part_of = {0};
    FOR_EACH(Expr *, operand, expr->operands) {
        Record *component = (*operand)->type->record;
        Value *part = map_get(&part_of, component);
        // A part may count entities, so it must be read before the new one exists.
        Value value = emit_part(routine, *operand, part);
        if (!part) {
            part = &parts[components.count];
            map_put(routine->arena, &part_of, component, part);
            PUSH(routine->arena, components, component);
        }
        *part = value;
    }

    const char *present = all_present(routine, parts, components.count);
    const char *make = format(emitter, "tn_make(w, %s)", shape_number(emitter, components));
    Value entity = new_variable(routine, expr->type, "spawned", present ? NULL : make);
    open_if(routine, present);
    if (present) line(routine, "%s = %s;", entity.text, make);
    line(routine, "if (!%s) %s", entity.text, abandon(routine));
    FOR_EACH(Record *, component, components)
        if ((*component)->loose)
            line(routine, "if (!tn_make_loose(w, %s, %s)) %s", entity.text, record_number(emitter, *component),
                 abandon(routine));
    for (int i = 0; i < components.count; i++)
        if (components.items[i]->fields.count)
            store(routine, format(emitter, "*TN_AT(%s, w, %s)", c_type(emitter, parts[i].type), entity.text), parts[i]);
    if (emitter->program->blocks[BLOCK_ENTER].count) {
        line(routine, "tn_announce(w, %s);", entity.text);
        abandon_if_out_of_memory(routine);
    }
    close_if(routine, present);
    entity.present = present;
    return entity;
}
