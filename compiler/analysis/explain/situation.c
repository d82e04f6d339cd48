#include "analysis/explain/situation.h"

#include <string.h>

Situation *new_situation(Arena *arena, const Ruleset *ruleset) {
    Situation *situation = NEW(arena, Situation);
    situation->arena = arena;
    situation->ruleset = ruleset;
    situation->parameters = NEW_ARRAY(arena, Place *, ruleset->facts.count);
    situation->now.type = basic_type(TYPE_F64);
    situation->dt.type = basic_type(TYPE_F32);
    return situation;
}

// ---- Places ----

static Place *find_part(const Place *whole, int index) {
    return whole ? map_get_number(&whole->parts_by_index, (uint64_t)index) : NULL;
}

static void attach(Situation *situation, Place *whole, Place *part) {
    PUSH(situation->arena, whole->parts, part);
    map_put_number(situation->arena, &whole->parts_by_index, (uint64_t)part->index, part);
}

static Place *new_place(Situation *situation, const Type *type, const Expr *initial, int index) {
    Place *place = NEW(situation->arena, Place);
    *place = (Place){.type = type, .initial = initial, .index = index};
    return place;
}

static Place *part_place(Situation *situation, Place *whole, const Type *type, const Expr *initial, int index) {
    Place *part = find_part(whole, index);
    if (part) return part;
    part = new_place(situation, type, initial, index);
    attach(situation, whole, part);
    return part;
}

static const Type *type_of_part(const Type *whole, int index) {
    return whole->kind == TYPE_ARRAY ? whole->element : whole->record->fields.items[index]->type;
}

static const Expr *part_of_constant(const Type *type, const Expr *constant, int index) {
    int written = constant ? constant->operands.count : 0;
    if (type->kind == TYPE_ARRAY) return written ? constant->operands.items[index] : NULL;
    // Fields are mostly written in declared order, so the search starts where that would put this one.
    for (int step = 0; step < written; step++) {
        int at = (index + step) % written;
        if (constant->slots[at] == index) return constant->operands.items[at];
    }
    return type->record->fields.items[index]->initial;
}

Place *parameter_place(Situation *situation, const Local *parameter) {
    Place **place = &situation->parameters[parameter->index];
    if (!*place) *place = new_place(situation, parameter->type, parameter->initial, parameter->index);
    return *place;
}

Place *singleton_place(Situation *situation, const Record *singleton) {
    return part_place(situation, &situation->singletons, singleton->type, NULL, singleton->index);
}

Place *field_place(Situation *situation, Place *record, const Field *field) {
    const Expr *initial = part_of_constant(record->type, record->initial, field->index);
    return part_place(situation, record, field->type, initial, field->index);
}

Place *element_place(Situation *situation, Place *array, int index) {
    const Expr *initial = part_of_constant(array->type, array->initial, index);
    return part_place(situation, array, array->type->element, initial, index);
}

void set_scalar(Place *place, Scalar value) {
    place->is_set = true;
    place->scalar = value;
}

// ---- Lists ----

static Place *part_of_list(Situation *situation, Place *list, int field) {
    return field_place(situation, list, list->type->record->fields.items[field]);
}

void set_length(Situation *situation, Place *list, int length) {
    set_scalar(part_of_list(situation, list, LIST_COUNT), (Scalar){.bits = (uint64_t)length});
}

void empty_list(Situation *situation, Place *list) {
    *list = (Place){.type = list->type, .initial = list->initial, .index = list->index};
    set_length(situation, list, 0);
}

Place *item_place(Situation *situation, Place *list, int index) {
    if (read_place(situation, part_of_list(situation, list, LIST_COUNT)).scalar.bits <= (uint64_t)index)
        set_length(situation, list, index + 1);
    return element_place(situation, part_of_list(situation, list, LIST_ITEMS), index);
}

// ---- Entities ----

// NULL for `none`.
static Entity *entity_numbered(const Situation *situation, uint64_t number) {
    if (!number) return NULL;
    Entity *entity = situation->entities.items[number - 1];
    while (entity->same_as != number) {
        number = entity->same_as = situation->entities.items[entity->same_as - 1]->same_as;
        entity = situation->entities.items[number - 1];
    }
    return entity;
}

// Gives its number.
static uint64_t add_entity(Situation *situation) {
    Entity *entity = NEW(situation->arena, Entity);
    PUSH(situation->arena, situation->entities, entity);
    return entity->same_as = (uint64_t)situation->entities.count;
}

// Makes one, if nothing has been said of the place.
static Entity *entity_at(Situation *situation, Place *place) {
    if (!place->is_set) set_scalar(place, (Scalar){.bits = add_entity(situation)});
    return entity_numbered(situation, place->scalar.bits);
}

Place *component_place(Situation *situation, Place *entity, const Record *component) {
    Entity *owner = entity_at(situation, entity);
    if (!owner || owner->is_destroyed) return NULL;
    Place *place = part_place(situation, &owner->components, component->type, NULL, component->index);
    place->is_absent = false;
    return place;
}

bool set_entity_state(Situation *situation, Place *entity, EntityState state) {
    if (state == ENTITY_NONE && !entity->is_set) set_scalar(entity, (Scalar){.bits = 0});
    Entity *found = entity_at(situation, entity);
    if (!found || state == ENTITY_NONE) return !found && state == ENTITY_NONE;
    if (state == ENTITY_ALIVE) return !found->is_destroyed;
    found->is_destroyed = true;
    return !found->components.parts.count && !found->is_linked;
}

typedef struct {
    Place *kept, *other;
} Merge;
typedef LIST(Merge) MergeList;

static bool merge_entities(Situation *situation, Merge merge, MergeList *pending) {
    Entity *kept = entity_numbered(situation, merge.kept->scalar.bits);
    Entity *other = entity_numbered(situation, merge.other->scalar.bits);
    if (kept == other) return true;
    if (!kept || !other) return false;
    other->same_as = kept->same_as;
    kept->is_destroyed |= other->is_destroyed;
    kept->is_linked |= other->is_linked;
    PUSH(situation->arena, *pending, (Merge){&kept->components, &other->components});
    return !kept->is_destroyed ||
           (kept->components.parts.count + other->components.parts.count == 0 && !kept->is_linked);
}

static bool is_same_scalar(const Type *type, Scalar a, Scalar b) {
    return type->kind == TYPE_STRING ? strcmp(a.text, b.text) == 0 : a.bits == b.bits;
}

static bool merge_places(Situation *situation, Merge merge, MergeList *pending) {
    Place *kept = merge.kept, *other = merge.other;
    if (kept->is_set && other->is_set)
        return kept->type->kind == TYPE_ENTITY ? merge_entities(situation, merge, pending)
                                               : is_same_scalar(kept->type, kept->scalar, other->scalar);
    if (other->is_set) set_scalar(kept, other->scalar);
    FOR_EACH(Place *, part, other->parts) {
        Place *own = find_part(kept, (*part)->index);
        if (own)
            PUSH(situation->arena, *pending, (Merge){own, *part});
        else
            attach(situation, kept, *part);
    }
    return kept->is_absent == other->is_absent;
}

static bool merge_all(Situation *situation, Place *kept, Place *other) {
    MergeList pending = {0};
    PUSH(situation->arena, pending, (Merge){kept, other});
    for (int next = 0; next < pending.count; next++)
        if (!merge_places(situation, pending.items[next], &pending)) return false;
    return true;
}

static bool merge_links(Situation *situation);

// What was said of either entity holds of both, and so the entities in their fields may become one as well.
bool set_same_entity(Situation *situation, Place *entity, Place *other) {
    if (!entity->is_set) entity_at(situation, other);
    if (!other->is_set) set_scalar(other, entity->scalar);
    return merge_all(situation, entity, other) && merge_links(situation);
}

// ---- Links ----

static int index_of_link(const Situation *situation, const Type *type, uint64_t source, uint64_t target) {
    for (int i = 0; i < situation->links.count; i++) {
        const StatedLink *link = &situation->links.items[i];
        if (link->data->type == type && link->source == source && link->target == target) return i;
    }
    return -1;
}

// After entities have become one, so may links have; and with those, the entities in their fields.
static bool merge_links(Situation *situation) {
    FOR_EACH(LinkCount, stated, situation->link_counts)
        stated->entity = entity_numbered(situation, stated->entity)->same_as;
    for (int i = 0; i < situation->links.count; i++) {
        StatedLink *link = &situation->links.items[i];
        link->source = entity_numbered(situation, link->source)->same_as;
        link->target = entity_numbered(situation, link->target)->same_as;
        int first = index_of_link(situation, link->data->type, link->source, link->target);
        if (first == i) continue;
        Place *data = link->data;
        memmove(link, link + 1, (size_t)(--situation->links.count - i) * sizeof *link);
        return merge_all(situation, situation->links.items[first].data, data) && merge_links(situation);
    }
    return true;
}

// Its number, or 0 unless it is alive.
static uint64_t end_at(Situation *situation, Place *place) {
    Entity *entity = entity_at(situation, place);
    if (!entity || entity->is_destroyed) return 0;
    entity->is_linked = true;
    return entity->same_as;
}

static Place *add_link(Situation *situation, const Record *relation, uint64_t source, uint64_t target) {
    Place *data = new_place(situation, relation->type, NULL, relation->index);
    PUSH(situation->arena, situation->links, (StatedLink){source, target, data});
    return data;
}

Place *link_place(Situation *situation, Place *source, const Record *relation, Place *target) {
    uint64_t from = end_at(situation, source);
    uint64_t to = end_at(situation, target);
    if (!from || !to) return NULL;
    int index = index_of_link(situation, relation->type, from, to);
    Place *data = index < 0 ? add_link(situation, relation, from, to) : situation->links.items[index].data;
    data->is_absent = false;
    return data;
}

const Place *find_link(const Situation *situation, const Record *relation, Scalar source, Scalar target) {
    int index = index_of_link(situation, relation->type, source.bits, target.bits);
    return index < 0 || situation->links.items[index].data->is_absent ? NULL : situation->links.items[index].data;
}

int count_links(const Situation *situation, const Record *relation, bool of_sources, Scalar entity) {
    int count = 0;
    FOR_EACH(const StatedLink, link, situation->links)
        count += link->data->type == relation->type && !link->data->is_absent &&
                 (of_sources ? link->target : link->source) == entity.bits;
    return count;
}

bool set_link_count(Situation *situation, Place *entity, const Record *relation, bool of_sources, int count) {
    LinkCount stated = {relation, of_sources, end_at(situation, entity), count};
    if (!stated.entity) return !count;
    FOR_EACH(LinkCount, earlier, situation->link_counts)
        if (earlier->relation == relation && earlier->of_sources == of_sources && earlier->entity == stated.entity)
            earlier->count = count;
    PUSH(situation->arena, situation->link_counts, stated);
    return true;
}

static int links_lacking(const Situation *situation, const LinkCount *stated) {
    return stated->count -
           count_links(situation, stated->relation, stated->of_sources, (Scalar){.bits = stated->entity});
}

bool link_counts_hold(Situation *situation) {
    FOR_EACH(const LinkCount, stated, situation->link_counts)
        if (links_lacking(situation, stated) < 0) return false;
    return true;
}

static void complete_links(Situation *situation) {
    for (int i = 0; i < situation->links.count; i++) {
        const StatedLink *link = &situation->links.items[i];
        if (!link->data->type->record->is_single || link->data->is_absent) continue;
        for (const StatedLink *older = situation->links.items; older < link; older++)
            older->data->is_absent |= older->data->type == link->data->type && older->source == link->source;
    }
    FOR_EACH(const LinkCount, stated, situation->link_counts) {
        for (int lacking = links_lacking(situation, stated); lacking > 0; lacking--) {
            uint64_t other = add_entity(situation);
            add_link(situation, stated->relation, stated->of_sources ? other : stated->entity,
                     stated->of_sources ? stated->entity : other);
        }
    }
}

// ---- History ----

static uint64_t number_of_rule(int ruleset, int rule) { return (uint64_t)ruleset << 32 | (uint32_t)rule; }

static History *find_history(const Situation *situation, int ruleset, int rule) {
    return map_get_number(&situation->histories_by_rule, number_of_rule(ruleset, rule));
}

bool set_history(Situation *situation, const Rule *rule, TypeKind type, Scalar value) {
    History *history = find_history(situation, rule->ruleset->index, rule->id);
    if (!history) {
        history = NEW(situation->arena, History);
        history->order = situation->histories.count;
        PUSH(situation->arena, situation->histories, history);
        map_put_number(situation->arena, &situation->histories_by_rule, number_of_rule(rule->ruleset->index, rule->id),
                       history);
    }
    if (type == TYPE_BOOL) {
        history->is_disabled = !value.bits;
    } else if (type == TYPE_I32) {
        history->has_times = true;
        history->times = (int32_t)value.bits;
    } else {
        history->has_since = true;
        history->since = value.real;
        if (!history->has_times) history->times = 1;
    }
    return history->times || !history->has_since;
}

static int by_latest_run(const void *left, const void *right) {
    const History *a = *(History *const *)left;
    const History *b = *(History *const *)right;
    return a->since != b->since ? (a->since < b->since) - (a->since > b->since) : a->order - b->order;
}

static void order_runs(Situation *situation) {
    SORT(situation->histories, by_latest_run);
    int runs = 0;
    FOR_EACH(History *, history, situation->histories) (*history)->order = (*history)->times ? ++runs : 0;
}

Scalar read_history(const Situation *situation, int ruleset, int rule, TypeKind type) {
    const History *said = find_history(situation, ruleset, rule);
    History history = said ? *said : (History){0};
    if (type == TYPE_F64) return (Scalar){.real = history.since};
    return (Scalar){.bits = type == TYPE_BOOL ? !history.is_disabled : (uint64_t)history.times};
}

uint64_t latest_run_of(const Situation *situation, const Rule *rule) {
    const History *history = find_history(situation, rule->ruleset->index, rule->id);
    return history ? (uint64_t)history->order : 0;
}

// ---- Filters ----

static bool has_component(const Entity *entity, const Record *component) {
    const Place *place = entity ? find_part(&entity->components, component->index) : NULL;
    return place && !place->is_absent;
}

static bool has_any(const Entity *entity, const Term *term) {
    FOR_EACH(Record *, component, term->components) {
        if (has_component(entity, *component)) return true;
    }
    return false;
}

static void satisfy_terms(Situation *situation, const Local *parameter, TermKind kind) {
    if (!parameter->filter || (parameter->is_optional && !situation->parameters[parameter->index])) return;
    Place *place = parameter_place(situation, parameter);
    const Entity *entity = entity_at(situation, place);
    FOR_EACH(const Term, term, parameter->filter->terms) {
        if (!entity || term->kind != kind || has_any(entity, term)) continue;
        FOR_EACH(Record *, component, term->components) {
            if (find_part(&entity->components, (*component)->index)) continue;
            component_place(situation, place, *component);
            break;
        }
    }
}

// Choices come last, since another parameter may be the same entity and require one of them.
void complete_situation(Situation *situation) {
    FOR_EACH(Local *, parameter, situation->ruleset->facts) satisfy_terms(situation, *parameter, TERM_REQUIRED);
    FOR_EACH(Local *, parameter, situation->ruleset->facts) satisfy_terms(situation, *parameter, TERM_ANY);
    complete_links(situation);
    order_runs(situation);
}

bool entity_is_alive(const Situation *situation, Scalar entity) {
    const Entity *found = entity_numbered(situation, entity.bits);
    return found && !found->is_destroyed;
}

bool entity_passes(const Situation *situation, Scalar entity, const Filter *filter) {
    const Entity *found = entity_numbered(situation, entity.bits);
    FOR_EACH(const Term, term, filter->terms) {
        if (has_any(found, term) == (term->kind == TERM_EXCLUDED)) return false;
    }
    return entity_is_alive(situation, entity);
}

// ---- Readings ----

Reading read_constant(const Type *type, const Expr *constant) {
    Reading reading = {.type = type, .constant = constant};
    if (constant && constant->kind == EXPR_LITERAL)
        reading.scalar = constant->scalar;
    else if (type->kind == TYPE_STRING)
        reading.scalar.text = "";
    return reading;
}

Reading read_place(const Situation *situation, const Place *place) {
    Reading reading = read_constant(place->type, place->initial);
    reading.place = place;
    if (place->is_set) reading.scalar = place->scalar;
    if (place->type->kind == TYPE_ENTITY && reading.scalar.bits)
        reading.scalar.bits = entity_numbered(situation, reading.scalar.bits)->same_as;
    return reading;
}

Reading read_parameter(const Situation *situation, const Local *parameter) {
    const Place *place = situation->parameters[parameter->index];
    if (place) return read_place(situation, place);
    if (parameter->is_optional) return (Reading){.kind = READING_MISSING, .type = parameter->type};
    return read_constant(parameter->type, parameter->initial);
}

Reading read_singleton(const Situation *situation, const Record *singleton) {
    return (Reading){.type = singleton->type, .place = find_part(&situation->singletons, singleton->index)};
}

Reading read_component(const Situation *situation, Scalar entity, const Record *component) {
    const Entity *owner = entity_numbered(situation, entity.bits);
    if (!has_component(owner, component)) return (Reading){.kind = READING_MISSING, .type = component->type};
    return (Reading){.type = component->type, .place = find_part(&owner->components, component->index)};
}

Reading read_part(const Situation *situation, Reading whole, int index) {
    const Place *part = find_part(whole.place, index);
    if (part) return read_place(situation, part);
    return read_constant(type_of_part(whole.type, index), part_of_constant(whole.type, whole.constant, index));
}
