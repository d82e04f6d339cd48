// How the matcher's functions reach facts. Each looks a component up at most once, and the commonest not at all.
#include "c/match/matcher.h"
#include "c/names.h"

Frame *begin_frame(Matcher *matcher, Definition *out, const char *result, const char *parameters, bool has_query) {
    Emitter *emitter = matcher->emitter;
    static const char *const own_names[] = {"search",       "holder", "rule",       "rules", "checkers",
                                            "failed",       "common", "otherwise",  "rank",  "probes",
                                            "first_probes", "values", "preferences"};
    for (int i = 0; i < COUNT_OF(own_names); i++) take_name(emitter, &out->taken_names, own_names[i]);
    Frame *frame = NEW(matcher->arena, Frame);
    *frame = (Frame){matcher, emitter, out, NEW(matcher->arena, CVariable), .query = new_c_variable(out, "q", true)};
    frame->world->name = "w";
    const char *query = format(emitter, "const %s *q", matcher->query_type);
    begin_function(out, "%s %s(tn_search *search%s%s%s)", result, out->name, has_query ? ", " : "",
                   has_query ? query : "", parameters);
    line(out, "tn_world *w = search->world;");
    only_if(out, &frame->world->is_read, true);
    if (!has_query) {
        line(out, "%s = search->query;", query);
        only_if(out, &frame->query->is_read, true);
    }
    return frame;
}

void write_table(Definition *out, const char *declaration, const char *legend, StringList rows) {
    if (!rows.count) return;
    if (legend) line(out, "/* %s */", legend);
    open_block(out, "static %s =", declaration);
    FOR_EACH(const char *, row, rows) line(out, "%s", *row);
    close_block(out, ";");
}

static Span span_of_test(const Row *row, const Formula *test) {
    const Rule *rule = row->rule;
    for (int i = 0; test && i < row->when.count + row->prefer.count; i++) {
        bool is_required = i < row->when.count;
        const Formula *formula = is_required ? row->when.items[i] : row->prefer.items[i - row->when.count];
        if (formula == test || (test->fact && formula->fact == test->fact))
            return (is_required ? rule->when.items[i] : rule->prefer.items[i - row->when.count])->span;
    }
    return rule->declared.span;
}

// Not in a shard, which would then change whenever a rule moved to another line.
void locate_test(Frame *frame, const Row *row, const Formula *test) {
    if (!frame->emitter->options->shard_count || !frame->out->group) set_origin(frame->out, span_of_test(row, test));
}

const char *parameter_value(Frame *frame, const Local *parameter) {
    return format(frame->emitter, "%s->%s", read_variable(frame->query),
                  c_member(frame->emitter, parameter->declared.name));
}

CExpr parameter_presence(Frame *frame, const Local *parameter) {
    if (!parameter->is_optional) return (CExpr){0};
    return c_atom(frame->emitter, "%s->has_%s", read_variable(frame->query), parameter->declared.name);
}

// Existence and tags have no data to point at.
static bool is_flag(const Fact *fact) { return fact->kind == FACT_EXISTENCE || !fact->type->size; }

const char *find_component(Frame *frame, const Fact *component) {
    Emitter *emitter = frame->emitter;
    const char *entity = fact_value(frame, component->parent);
    const char *w = read_variable(frame->world);
    CExpr found = component->kind == FACT_EXISTENCE
                      ? c_atom(emitter, "tn_exists(%s, %s)", w, entity)
                      : c_atom(emitter, "%s(%s, %s, %s)", is_flag(component) ? "TN_HAS" : "TN_FIND",
                               c_type(emitter, component->type), w, entity);
    CExpr presence = fact_presence(frame, component->parent);
    return (is_flag(component) ? c_and(emitter, presence, found)
                               : c_select(emitter, presence, found, c_atom(emitter, "NULL")))
        .text;
}

// A component may have been kept by the search.
static const char *record_address(Frame *frame, const Fact *record) {
    Emitter *emitter = frame->emitter;
    if (record->kind == FACT_SINGLETON)
        return format(emitter, "TN_SINGLETON(%s, %s)", c_type(emitter, record->type), read_variable(frame->world));
    FactList kept = frame->matcher->plan->kept;
    for (int i = 0; i < kept.count; i++)
        if (kept.items[i] == record) return format(emitter, "search->components[%d]", i);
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

const char *record_variable(Frame *frame, const Fact *fact) {
    const char *name = map_get(&frame->pointers, fact);
    if (name) return name;
    if (fact->kind == FACT_COMPONENT && fact->parent->kind == FACT_HOLDER) {
        CVariable *column = map_get(&frame->columns, fact->type->record);
        if (column) return read_variable(column);
    }

    const char *value = record_address(frame, fact);
    name = fresh_name(frame->out, variable_hint(frame, fact));
    if (is_flag(fact))
        line(frame->out, "bool %s = %s;", name, value);
    else
        line(frame->out, "const %s *%s = %s;", c_type(frame->emitter, fact->type), name, value);
    map_put(frame->emitter->arena, &frame->pointers, fact, name);
    return name;
}

const char *fact_value(Frame *frame, const Fact *fact) {
    Emitter *emitter = frame->emitter;
    if (fact->kind == FACT_HOLDER) return "holder";
    if (fact->kind == FACT_CLOCK) return format(emitter, "%s->%s", read_variable(frame->world), fact->name);
    if (fact->kind == FACT_PARAMETER) return parameter_value(frame, fact->local);
    const Fact *parent = fact->parent;
    if (fact->kind == FACT_ELEMENT) return format(emitter, "%s[%d]", fact_value(frame, parent), fact->element);
    const char *member = c_member(emitter, fact->field->declared.name);
    if (parent->kind == FACT_COMPONENT || parent->kind == FACT_SINGLETON)
        return format(emitter, "%s->%s", record_variable(frame, parent), member);
    return format(emitter, "%s.%s", fact_value(frame, parent), member);
}

CExpr fact_presence(Frame *frame, const Fact *fact) {
    if (!fact->may_be_missing) return (CExpr){0};
    if (fact->kind == FACT_COMPONENT || fact->kind == FACT_EXISTENCE)
        return c_atom(frame->emitter, "%s", record_variable(frame, fact));
    return fact->parent ? fact_presence(frame, fact->parent) : parameter_presence(frame, fact->local);
}
