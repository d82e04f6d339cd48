#include "rules/facts.h"

#include "base/limits.h"
#include "sema/program.h"
#include "sema/scalar_text.h"

Fact *add_fact(Facts *facts, FactKind kind, Fact *parent, const Type *type, const char *name) {
    Fact *fact = NEW(facts->arena, Fact);
    *fact = (Fact){.kind = kind, .index = facts->list.count, .name = name, .type = type, .parent = parent};
    fact->may_be_missing = parent && parent->may_be_missing;
    fact->holder = parent ? parent->holder : NULL;
    fact->is_guarded = parent && parent->is_guarded;
    PUSH(facts->arena, facts->list, fact);
    return fact;
}

Fact *fact_of_local(Facts *facts, const Local *local) {
    Fact *fact = map_get(&facts->roots, local);
    if (fact) return fact;
    FactKind kind = local->kind == LOCAL_FACT ? FACT_PARAMETER : FACT_HOLDER;
    fact = add_fact(facts, kind, NULL, local->type, local->declared.name);
    fact->local = local;
    fact->holder = kind == FACT_HOLDER ? local : NULL;
    fact->may_be_missing = local->is_optional;
    map_put(facts->arena, &facts->roots, local, fact);
    return fact;
}

static Fact *fact_of_singleton(Facts *facts, const Type *type) {
    Fact *fact = map_get(&facts->roots, type);
    if (fact) return fact;
    fact = add_fact(facts, FACT_SINGLETON, NULL, type, type->name);
    map_put(facts->arena, &facts->roots, type, fact);
    return fact;
}

static Fact *fact_of_clock(Facts *facts, const Expr *builtin) {
    if (builtin->builtin != BUILTIN_NOW && builtin->builtin != BUILTIN_DT) return NULL;
    Fact *fact = map_get(&facts->roots, builtin->type); // the two differ in type
    if (fact) return fact;
    fact = add_fact(facts, FACT_CLOCK, NULL, builtin->type, builtin->builtin == BUILTIN_NOW ? "now" : "dt");
    PUSH(facts->arena, fact->starts, key_of(fact->type, (Scalar){0}));
    map_put(facts->arena, &facts->roots, builtin->type, fact);
    return fact;
}

// Adds a child of this kind and type, which `number` tells from its siblings.
static Fact *add_child(Facts *facts, FactKind kind, Fact *parent, int number, const Type *type, const char *suffix) {
    Fact *fact = add_fact(facts, kind, parent, type, arena_format(facts->arena, "%s%s", parent->name, suffix));
    map_put_number(facts->arena, &parent->children, (uint64_t)number, fact);
    return fact;
}

static Fact *find_child(const Fact *parent, int number) { return map_get_number(&parent->children, (uint64_t)number); }

Fact *fact_of_existence(Facts *facts, Fact *entity) {
    Fact *fact = find_child(entity, MAX_COMPONENTS);
    if (fact) return fact;
    fact = add_child(facts, FACT_EXISTENCE, entity, MAX_COMPONENTS, basic_type(TYPE_VOID), "");
    fact->is_required = entity->local && entity->local->filter;
    if (!fact->is_required) fact->may_be_missing = true;
    return fact;
}

bool only_excludes(const Filter *filter) {
    FOR_EACH(const Term, term, filter->terms) {
        if (term->kind != TERM_EXCLUDED) return false;
    }
    return true;
}

static bool is_required_by(const Filter *filter, const Record *component) {
    FOR_EACH(const Term, term, filter->terms) {
        if (term->kind == TERM_REQUIRED && term->components.items[0] == component) return true;
    }
    return false;
}

Fact *fact_of_component(Facts *facts, Fact *entity, const Record *component) {
    Fact *fact = find_child(entity, component->index);
    if (fact) return fact;
    const char *suffix = arena_format(facts->arena, ".%s", component->declared.name);
    fact = add_child(facts, FACT_COMPONENT, entity, component->index, component->type, suffix);
    fact->is_required = entity->local && entity->local->filter && is_required_by(entity->local->filter, component);
    if (!fact->is_required) fact->may_be_missing = true;
    return fact;
}

static Fact *fact_of_field(Facts *facts, Fact *record, const Field *field) {
    Fact *fact = find_child(record, field->index);
    if (fact) return fact;
    const char *suffix = arena_format(facts->arena, ".%s", field->declared.name);
    fact = add_child(facts, FACT_FIELD, record, field->index, field->type, suffix);
    fact->field = field;
    return fact;
}

const char *index_name(Arena *arena, const Expr *constant) {
    return arena_format(arena, "[%s%s]", constant->type->kind == TYPE_ENUM ? "." : "",
                        scalar_text(arena, constant->scalar, constant->type));
}

static Fact *fact_of_element(Facts *facts, Fact *array, const Expr *index) {
    if (index->kind != EXPR_LITERAL || index->scalar.bits >= (uint64_t)array->type->length) return NULL;
    int element = (int)index->scalar.bits;
    Fact *fact = find_child(array, element);
    if (fact) return fact;
    fact = add_child(facts, FACT_ELEMENT, array, element, array->type->element, index_name(facts->arena, index));
    fact->element = element;
    return fact;
}

// ---- Derived facts ----

bool may_derive(Facts *facts) {
    facts->lacks_derived = !facts->takes_derived;
    return facts->takes_derived;
}

static KeyRange keys_between(const Fact *count, int32_t least, int32_t most) {
    return (KeyRange){key_of(count->type, (Scalar){.bits = (uint64_t)least}),
                      key_of(count->type, (Scalar){.bits = (uint64_t)most})};
}

static void limit_count(Facts *facts, Fact *count, int32_t most) {
    count->most = most;
    cut_fact(facts, count, keys_between(count, 0, most));
}

CellRange cells_from(const Fact *count, int32_t least) {
    KeyRange keys = keys_between(count, least, count->most);
    return (CellRange){cell_of_key(count, keys.low), cell_of_key(count, keys.high)};
}

const Expr *measured_list(const Expr *expr) {
    if (expr->kind != EXPR_BUILTIN || expr->builtin != BUILTIN_CLAMP) return NULL;
    const Expr *count = expr->operands.items[0];
    return count->kind == EXPR_FIELD && type_is_list(count->operands.items[0]->type) ? count->operands.items[0] : NULL;
}

static Fact *fact_of_length(Facts *facts, Fact *list) {
    Fact *length = fact_of_field(facts, list, list->type->record->fields.items[LIST_COUNT]);
    if (length->most) return length;
    length->name = arena_format(facts->arena, "len(%s)", list->name);
    limit_count(facts, length, capacity_of(list->type));
    return length;
}

static Fact *fact_of_item(Facts *facts, Fact *list, const Expr *index) {
    if (index->kind != EXPR_LITERAL || !may_derive(facts)) return NULL;
    Fact *length = fact_of_length(facts, list);
    Fact *items = fact_of_field(facts, list, list->type->record->fields.items[LIST_ITEMS]);
    items->name = list->name;
    Fact *item = fact_of_element(facts, items, index);
    if (!item || item->length) return item;
    item->length = length;
    item->is_guarded = true;
    cut_fact(facts, length, keys_between(length, item->element + 1, length->most));
    return item;
}

bool asks_about_links(const Expr *expr) {
    return expr->kind == EXPR_BUILTIN && expr->relation && expr->type->kind != TYPE_VOID;
}

const char *link_name(Arena *arena, const Expr *link, const char *const *ends) {
    if (link->kind == EXPR_LINK) return arena_format(arena, "%s.%s[%s]", ends[0], link->type->name, ends[1]);
    const char *relation = link->relation->declared.name;
    if (link->builtin == BUILTIN_LINKED) return arena_format(arena, "linked(%s, %s, %s)", ends[0], relation, ends[1]);
    const char *call = link->type->kind == TYPE_ENTITY ? "first" : "len";
    return link->builtin == BUILTIN_TARGETS ? arena_format(arena, "%s(targets(%s, %s))", call, ends[0], relation)
                                            : arena_format(arena, "%s(sources(%s, %s))", call, relation, ends[0]);
}

// Tells it from the other links of its first end.
static uint64_t number_of_link(const Expr *link, const Fact *second) {
    bool is_data = link->kind == EXPR_LINK;
    const Record *relation = is_data ? link->type->record : link->relation;
    uint64_t form = (uint64_t)relation->index * 2 + (is_data || link->builtin == BUILTIN_SOURCES);
    return (second ? (uint64_t)second->index + 1 : 0) << 32 | form;
}

static Fact *fact_of_link(Facts *facts, const Expr *link, const Local *holder) {
    if (link->type->kind == TYPE_ENTITY || !may_derive(facts)) return NULL;
    bool is_count = link->operands.count == 1;
    Fact *first = fact_of_expr(facts, link->operands.items[0], holder);
    Fact *second = is_count ? NULL : fact_of_expr(facts, link->operands.items[1], holder);
    if (!first || (!second && !is_count)) return NULL;
    Fact *fact = map_get_number(&first->links, number_of_link(link, second));
    if (fact) return fact;

    const char *names[] = {first->name, second ? second->name : NULL};
    fact = add_fact(facts, FACT_LINK, NULL, link->type, link_name(facts->arena, link, names));
    map_put_number(facts->arena, &first->links, number_of_link(link, second), fact);
    fact->link = link;
    fact->ends[0] = first;
    fact->ends[1] = second;
    fact->holder = second && second->holder ? second->holder : first->holder;
    fact->is_guarded = facts->has_links = true;
    if (is_count)
        limit_count(facts, fact, link->builtin == BUILTIN_TARGETS && link->relation->is_single ? 1 : INT32_MAX);
    return fact;
}

// In Facts.histories.
static int place_of_history(TypeKind type) { return type == TYPE_I32 ? 0 : type == TYPE_F64 ? 1 : 2; }

const char *history_name(Arena *arena, const Rule *rule, TypeKind type) {
    static const char *const calls[] = {"times", "since", "enabled"};
    return arena_format(arena, "%s(%s.%s)", calls[place_of_history(type)], rule->ruleset->declared.name,
                        rule->declared.name);
}

const Fact *find_history(const Facts *facts, const Rule *rule, TypeKind type) {
    return map_get(&facts->histories[place_of_history(type)], rule);
}

static Fact *fact_of_history(Facts *facts, const Rule *rule, TypeKind type) {
    Map *known = &facts->histories[place_of_history(type)];
    Fact *fact = map_get(known, rule);
    if (fact || !may_derive(facts)) return fact;
    Fact *times = type == TYPE_F64 ? fact_of_history(facts, rule, TYPE_I32) : NULL;
    fact = add_fact(facts, FACT_HISTORY, NULL, basic_type(type), history_name(facts->arena, rule, type));
    map_put(facts->arena, known, rule, fact);
    fact->rule = rule;
    if (type == TYPE_I32) {
        limit_count(facts, fact, INT32_MAX);
        cut_fact(facts, fact, keys_between(fact, 1, fact->most));
    } else {
        PUSH(facts->arena, fact->starts, key_of(fact->type, (Scalar){.bits = type == TYPE_BOOL}));
        fact->length = times;
        fact->is_guarded = times != NULL;
    }
    return fact;
}

// ---- Any expression ----

Fact *fact_of_expr(Facts *facts, const Expr *expr, const Local *holder) {
    if (expr->kind == EXPR_SINGLETON) return fact_of_singleton(facts, expr->type);
    if (expr->kind == EXPR_LINK || asks_about_links(expr)) return fact_of_link(facts, expr, holder);
    if (expr->kind == EXPR_HISTORY) return fact_of_history(facts, expr->rule, expr->type->kind);
    if (measured_list(expr)) {
        Fact *list = may_derive(facts) ? fact_of_expr(facts, measured_list(expr), holder) : NULL;
        return list ? fact_of_length(facts, list) : NULL;
    }
    if (expr->kind == EXPR_BUILTIN) return fact_of_clock(facts, expr);
    if (expr->kind == EXPR_LOCAL)
        return expr->local->kind == LOCAL_FACT || expr->local == holder ? fact_of_local(facts, expr->local) : NULL;
    if (expr->kind != EXPR_COMPONENT && expr->kind != EXPR_FIELD && expr->kind != EXPR_INDEX) return NULL;

    Fact *parent = fact_of_expr(facts, expr->operands.items[0], holder);
    if (!parent) return NULL;
    if (expr->kind == EXPR_COMPONENT) return fact_of_component(facts, parent, expr->type->record);
    if (type_is_list(parent->type))
        return expr->kind == EXPR_INDEX ? fact_of_item(facts, parent, expr->operands.items[1]) : NULL;
    if (expr->kind == EXPR_FIELD) return fact_of_field(facts, parent, expr->field);
    return fact_of_element(facts, parent, expr->operands.items[1]);
}

const Fact *find_fact(const Facts *facts, const Expr *expr) {
    bool is_clock = expr->kind == EXPR_BUILTIN && (expr->builtin == BUILTIN_NOW || expr->builtin == BUILTIN_DT);
    if (expr->kind == EXPR_SINGLETON || is_clock) return map_get(&facts->roots, expr->type);
    if (expr->kind == EXPR_LOCAL) return expr->local->kind == LOCAL_FACT ? map_get(&facts->roots, expr->local) : NULL;
    if (expr->kind != EXPR_COMPONENT && expr->kind != EXPR_FIELD && expr->kind != EXPR_INDEX) return NULL;

    const Fact *parent = find_fact(facts, expr->operands.items[0]);
    if (!parent || type_is_list(parent->type)) return NULL;
    if (expr->kind == EXPR_COMPONENT) return find_child(parent, expr->type->record->index);
    if (expr->kind == EXPR_FIELD) return find_child(parent, expr->field->index);
    const Expr *index = expr->operands.items[1];
    bool is_element = index->kind == EXPR_LITERAL && index->scalar.bits < (uint64_t)parent->type->length;
    return is_element ? find_child(parent, (int)index->scalar.bits) : NULL;
}

// ---- Cells ----

static Key key_of_string(const Fact *fact, const char *text) {
    const Key *key = map_get(&fact->string_keys, text);
    return key ? *key : (Key)fact->strings.count;
}

Key add_fact_string(Facts *facts, Fact *fact, const char *text) {
    Key key = key_of_string(fact, text);
    if (key < (Key)fact->strings.count) return key;
    Key *kept = NEW(facts->arena, Key);
    *kept = key;
    map_put(facts->arena, &fact->string_keys, text, kept);
    PUSH(facts->arena, fact->strings, text);
    return key;
}

static KeyRange keys_of_fact(const Fact *fact) {
    TypeKind kind = fact->type->kind;
    if (kind == TYPE_STRING) return (KeyRange){0, (Key)fact->strings.count};
    if (kind == TYPE_VOID || kind == TYPE_RECORD || kind == TYPE_ARRAY) return (KeyRange){0, 0};
    return keys_of_type(fact->type);
}

void cut_fact(Facts *facts, Fact *fact, KeyRange range) {
    PUSH(facts->arena, fact->starts, range.low);
    if (range.high < keys_of_fact(fact).high) PUSH(facts->arena, fact->starts, range.high + 1);
}

static int by_key(const void *a, const void *b) {
    return (*(const Key *)a > *(const Key *)b) - (*(const Key *)a < *(const Key *)b);
}

static void number_cells_of(Facts *facts, Fact *fact) {
    KeyRange declared = keys_of_fact(fact);
    if (fact->type->kind == TYPE_ENUM) declared.high = (Key)fact->type->enumeration->values.count - 1;
    cut_fact(facts, fact, declared);
    for (int i = 0; i < fact->strings.count; i++) PUSH(facts->arena, fact->starts, (Key)i + 1);

    SORT(fact->starts, by_key);
    int count = 1;
    FOR_EACH(Key, start, fact->starts) {
        if (*start != fact->starts.items[count - 1]) fact->starts.items[count++] = *start;
    }
    fact->starts.count = count;

    fact->stray_cell = declared.high < keys_of_fact(fact).high ? cell_of_key(fact, declared.high + 1) : NO_CELL;
    fact->nan_cell = type_is_float(fact->type) ? count++ : NO_CELL;
    fact->missing_cell = fact->may_be_missing ? count++ : NO_CELL;
    fact->cell_count = count;
}

void number_cells(Facts *facts) {
    FOR_EACH(Fact *, fact, facts->list) number_cells_of(facts, *fact);
}

int cell_of_key(const Fact *fact, Key key) {
    int low = 0;
    int high = fact->starts.count - 1;
    while (low < high) {
        int middle = high - (high - low) / 2;
        if (fact->starts.items[middle] <= key)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

int cell_of_value(const Fact *fact, Scalar value) {
    if (fact->type->kind == TYPE_STRING) return (int)key_of_string(fact, value.text);
    return is_nan(fact->type, value) ? fact->nan_cell : cell_of_key(fact, key_of(fact->type, value));
}

KeyRange keys_of_cell(const Fact *fact, int cell) {
    const Key *starts = fact->starts.items;
    return (KeyRange){starts[cell], cell + 1 < fact->starts.count ? starts[cell + 1] - 1 : keys_of_fact(fact).high};
}
