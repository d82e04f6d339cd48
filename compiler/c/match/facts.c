// How the matcher's functions reach facts. Each looks a component up at most once, and the commonest not at all.
#include "c/match/matcher.h"
#include "c/names.h"

Frame *frame_begin(Matcher *matcher, const char *signature) {
    Frame *frame = NEW(matcher->arena, Frame);
    *frame = (Frame){.matcher = matcher, .emitter = matcher->emitter};
    frame->routine = routine_begin(matcher->emitter, "%s", signature);
    static const char *const own_names[] = {
        "search", "rule",   "rules",        "checkers", "failed",      "rank",       "cursor",
        "row",    "column", "square",       "pattern",  "patterns",    "pattern_of", "first_rules",
        "probe",  "probes", "first_probes", "values",   "preferences", "owners",     "converted"};
    for (int i = 0; i < COUNT_OF(own_names); i++) fresh_name(frame->routine, own_names[i]);
    declare_if_used(frame->routine, "w", "tn_world *w = search->world;");
    return frame;
}

void write_table(Routine *routine, const char *declaration, const char *legend, Lines entries) {
    if (!entries.count) return;
    line(routine, "static %s = {%s", declaration, legend ? format(routine->emitter, " /* %s */", legend) : "");
    add_lines(routine->arena, &routine->lines, entries);
    line(routine, "};");
}

// Existence and tags have no data to point at.
static bool is_flag(const Fact *fact) { return fact->kind == FACT_EXISTENCE || !fact->type->size; }

const char *find_component(Frame *frame, const Fact *component) {
    Emitter *emitter = frame->emitter;
    const char *entity = fact_value(frame, component->parent);
    const char *found = NULL;
    if (component->kind == FACT_EXISTENCE) {
        found = format(emitter, "tn_exists(w, %s)", entity);
    } else {
        const char *type = public_name(emitter, component->type->record->declared.name, "");
        found = format(emitter, "%s(%s, w, %s)", is_flag(component) ? "TN_HAS" : "TN_FIND", type, entity);
    }
    const char *presence = fact_presence(frame, component->parent);
    if (!presence) return found;
    return format(emitter, is_flag(component) ? "%s && %s" : "%s ? %s : NULL", presence, found);
}

const char *record_address(Frame *frame, const Fact *record) {
    if (record->kind == FACT_SINGLETON)
        return format(frame->emitter, "TN_SINGLETON(%s, w)", c_type(frame->emitter, record->type));
    for (int i = 0; i < frame->matcher->kept.count; i++)
        if (frame->matcher->kept.items[i] == record) return format(frame->emitter, "search->components[%d]", i);
    return find_component(frame, record);
}

static const char *variable_hint(Frame *frame, const Fact *fact) {
    const Fact *entity = fact->parent;
    const char *own = fact->kind == FACT_EXISTENCE ? "exists" : fact->type->record->declared.name;
    if (!entity) return format(frame->emitter, "the_%s", own);
    const char *owner = "its";
    if (entity->local) owner = entity->local->declared.name;
    if (entity->field) owner = entity->field->declared.name;
    return format(frame->emitter, "%s_%s", owner, own);
}

// The variable for a singleton, a component or an entity's existence.
static const char *variable_of(Frame *frame, const Fact *fact) {
    const char *name = map_get(&frame->pointers, fact);
    if (name) return name;
    if (fact->kind == FACT_COMPONENT && fact->parent->kind == FACT_HOLDER) {
        ComponentPointer *bound = bound_component(frame->routine, fact->holder, fact->type->record);
        if (bound) return bound->pointer;
    }

    const char *value = record_address(frame, fact);
    name = fresh_name(frame->routine, variable_hint(frame, fact));
    if (is_flag(fact))
        line(frame->routine, "bool %s = %s;", name, value);
    else
        line(frame->routine, "const %s *%s = %s;", c_type(frame->emitter, fact->type), name, value);
    map_put(frame->routine->arena, &frame->pointers, fact, name);
    return name;
}

const char *fact_value(Frame *frame, const Fact *fact) {
    Emitter *emitter = frame->emitter;
    if (fact->kind == FACT_HOLDER) return "holder";
    if (fact->kind == FACT_CLOCK) return format(emitter, "w->%s", fact->name);
    if (fact->kind == FACT_PARAMETER) return local_text(frame->routine, fact->local);
    const Fact *parent = fact->parent;
    if (fact->kind == FACT_ELEMENT) return format(emitter, "%s[%d]", fact_value(frame, parent), fact->element);
    const char *member = c_member(emitter, fact->field->declared.name);
    if (parent->kind == FACT_COMPONENT || parent->kind == FACT_SINGLETON)
        return format(emitter, "%s->%s", variable_of(frame, parent), member);
    return format(emitter, "%s.%s", fact_value(frame, parent), member);
}

const char *fact_presence(Frame *frame, const Fact *fact) {
    if (!fact->may_be_missing) return NULL;
    if (fact->kind == FACT_COMPONENT || fact->kind == FACT_EXISTENCE) return variable_of(frame, fact);
    if (fact->parent) return fact_presence(frame, fact->parent);
    return format(frame->emitter, "q->has_%s", fact->local->declared.name);
}
