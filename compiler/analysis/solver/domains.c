#include "analysis/solver/domains.h"

enum { MAX_COPIED_RANGES = 64 }; // a longer set of cells narrows a domain's mask instead of its ranges

// Good until the next narrowing.
static CellSet ranges_of(const Domains *domains, int variable) {
    Domain domain = domains->variables[variable].domain;
    return (CellSet){domains->ranges.items + domain.start, domain.count, domain.count};
}

// ---- Starting ----

// The cells of an entity in which it is neither missing nor `none`.
// An entity that nothing compares with `none` has a single cell of values.
static CellRange cells_of_real_entity(const Fact *entity) {
    return (CellRange){entity->starts.count > 1, entity->starts.count - 1};
}

bool follows_parent(const Fact *fact) {
    return fact->kind == FACT_FIELD || fact->kind == FACT_ELEMENT || fact->is_required;
}

static const Expr *initial_value(const Domains *domains, const Fact *fact) {
    if (fact->kind == FACT_PARAMETER) return fact->local->is_optional ? NULL : fact->local->initial;
    if (fact->kind != FACT_FIELD && fact->kind != FACT_ELEMENT) return NULL;
    const Expr *whole = domains->variables[fact->parent->index].initial;
    int written = whole ? whole->operands.count : 0;
    if (fact->kind == FACT_ELEMENT) return written ? whole->operands.items[fact->element] : NULL;
    for (int i = 0; i < written; i++)
        if (whole->slots[i] == fact->field->index) return whole->operands.items[i];
    return fact->field->initial;
}

static int cell_of_initial(const Fact *fact, const Expr *initial) {
    TypeKind kind = fact->type->kind;
    if (kind == TYPE_VOID || kind == TYPE_RECORD || kind == TYPE_ARRAY) return 0;
    if (initial) return cell_of_value(fact, initial->scalar);
    if (kind != TYPE_STRING) return cell_of_value(fact, (Scalar){0});
    int cell = 0;
    while (cell < fact->strings.count && fact->strings.items[cell][0]) cell++;
    return cell;
}

static void start_fact(Domains *domains, const Fact *fact) {
    Variable *variable = &domains->variables[fact->index];
    variable->initial = initial_value(domains, fact);
    variable->usual_cell = cell_of_initial(fact, variable->initial);
    if (fact->kind == FACT_HISTORY && fact->type->kind == TYPE_BOOL) variable->usual_cell = 1;
    if (fact->kind == FACT_EXISTENCE) domains->variables[fact->parent->index].existence = fact;

    CellRange values = {0, fact->cell_count - 1};
    if (fact->local && fact->local->filter) variable->usual_cell = values.first = cells_of_real_entity(fact).first;
    if (fact->stray_cell != NO_CELL) values.last = fact->stray_cell - 1;
    if (fact->most) values = cells_from(fact, 0);
    if (fact->bounds) values = (CellRange){cell_of_key(fact, fact->bounds->low), cell_of_key(fact, fact->bounds->high)};
    if (fact->bounds && (variable->usual_cell < values.first || variable->usual_cell > values.last))
        variable->usual_cell = values.first;
    // Seconds are never negative, and never NaN.
    if (fact->kind == FACT_CLOCK || (fact->kind == FACT_HISTORY && type_is_float(fact->type)))
        values = (CellRange){variable->usual_cell, fact->starts.count - 1};
    variable->domain.start = domains->ranges.count;
    PUSH(domains->arena, domains->ranges, values);
    if (fact->missing_cell > values.last)
        PUSH(domains->arena, domains->ranges, (CellRange){fact->missing_cell, fact->missing_cell});
    variable->domain.count = domains->ranges.count - variable->domain.start;
}

static void find_quiet_cells(Domains *domains, FormulaList formulas) {
    // For each cell, how many more tests accept it than accept the cell before.
    int **rises = NEW_ARRAY(domains->arena, int *, domains->facts.count);
    FOR_EACH(Fact *, fact, domains->facts)
        rises[(*fact)->index] = NEW_ARRAY(domains->arena, int, (*fact)->cell_count + 1);
    FOR_EACH(const Formula *, formula, formulas) {
        FOR_EACH(CellRange, range, (*formula)->cells) {
            rises[(*formula)->fact->index][range->first]++;
            rises[(*formula)->fact->index][range->last + 1]--;
        }
    }
    for (int i = 0; i < domains->facts.count; i++) {
        Variable *variable = &domains->variables[i];
        int *accepting = rises[i];
        for (int cell = 1; cell < domains->facts.items[i]->cell_count; cell++) accepting[cell] += accepting[cell - 1];
        variable->quiet_cell = variable->usual_cell;
        CellRange values = ranges_of(domains, i).items[0];
        for (int cell = values.first; cell <= values.last && cell != domains->facts.items[i]->missing_cell; cell++)
            if (accepting[cell] < accepting[variable->quiet_cell]) variable->quiet_cell = cell;
    }
}

void start_domains(Domains *domains, Arena *arena, const RuleTable *table) {
    *domains = (Domains){.arena = arena, .facts = table->facts.list, .version = 1};
    int count = domains->facts.count + table->formulas.list.count;
    domains->variables = NEW_ARRAY(arena, Variable, count);
    PUSH(arena, domains->ranges, (CellRange){0, 1});
    for (int i = domains->facts.count; i < count; i++) domains->variables[i].domain = (Domain){.count = 1};
    FOR_EACH(Fact *, fact, domains->facts) start_fact(domains, *fact);
    find_quiet_cells(domains, table->formulas.list);
}

int variable_of_formula(const Domains *domains, const Formula *formula) {
    return domains->facts.count + formula->index;
}

CellRange domain_hull(const Domains *domains, int variable) {
    CellSet ranges = ranges_of(domains, variable);
    return (CellRange){ranges.items[0].first, LAST(ranges).last};
}

bool domain_has(const Domains *domains, int variable, int cell) {
    const Mask *mask = domains->variables[variable].domain.mask;
    return cells_contain(ranges_of(domains, variable), cell) && (!mask || cells_contain(mask->cells, cell));
}

// ---- Narrowing ----

static void keep_range(Domains *domains, CellSet *kept, const Mask *mask, CellRange range) {
    domains->steps_left--;
    if (range.first <= range.last && (!mask || cells_trim(mask->cells, &range))) PUSH(domains->arena, *kept, range);
}

static void keep_part(Domains *domains, CellSet *kept, const Mask *mask, CellRange range, CellSet cells, bool inside) {
    int next = range.first;
    for (int i = cells_reaching(cells, range.first); i < cells.count && cells.items[i].first <= range.last; i++) {
        int first = cells.items[i].first > range.first ? cells.items[i].first : range.first;
        int last = cells.items[i].last < range.last ? cells.items[i].last : range.last;
        keep_range(domains, kept, mask, inside ? (CellRange){first, last} : (CellRange){next, first - 1});
        next = last + 1;
    }
    if (!inside) keep_range(domains, kept, mask, (CellRange){next, range.last});
}

static Mask *finer_mask(Domains *domains, Mask *mask, CellSet cells, bool inside) {
    Map *finer = &(mask ? mask : &domains->unmasked)->finer[inside];
    Mask *found = map_get(finer, cells.items);
    if (found) return found;
    found = NEW(domains->arena, Mask);
    map_put(domains->arena, finer, cells.items, found);
    CellSet before = mask ? mask->cells : (CellSet){&(CellRange){0, INT32_MAX}, 1, 1};
    FOR_EACH(CellRange, range, before) keep_part(domains, &found->cells, NULL, *range, cells, inside);
    return found;
}

// Its ranges go at the end of Domains.ranges.
static Domain part_of_domain(Domains *domains, Domain whole, CellSet cells, bool inside) {
    bool is_long = cells.count > MAX_COPIED_RANGES;
    Mask *mask = is_long ? finer_mask(domains, whole.mask, cells, inside) : whole.mask;
    int start = domains->ranges.count;
    for (int i = 0; i < whole.count; i++) {
        CellRange range = domains->ranges.items[whole.start + i];
        if (is_long)
            keep_range(domains, &domains->ranges, mask, range);
        else
            keep_part(domains, &domains->ranges, mask, range, cells, inside);
    }
    return (Domain){start, domains->ranges.count - start, mask};
}

static bool has_part(Domains *domains, Domain whole, CellSet cells, bool inside) {
    Domain part = part_of_domain(domains, whole, cells, inside);
    domains->ranges.count = part.start;
    return part.count > 0;
}

Truth domain_within(Domains *domains, int variable, CellSet cells) {
    Domain domain = domains->variables[variable].domain;
    if (domain.mask) {
        if (!has_part(domains, domain, cells, true)) return TRUTH_FALSE;
        return has_part(domains, domain, cells, false) ? TRUTH_UNDECIDED : TRUTH_TRUE;
    }
    bool some_inside = false;
    bool some_outside = false;
    CellSet ranges = ranges_of(domains, variable);
    FOR_EACH(CellRange, range, ranges) {
        domains->steps_left--;
        int at = cells_reaching(cells, range->first);
        if (at == cells.count || cells.items[at].first > range->last) {
            some_outside = true;
        } else {
            some_inside = true;
            some_outside |= cells.items[at].first > range->first || cells.items[at].last < range->last;
        }
        if (some_inside && some_outside) return TRUTH_UNDECIDED;
    }
    return some_inside ? TRUTH_TRUE : TRUTH_FALSE;
}

static bool narrow_to(Domains *domains, const Fact *fact, CellRange range) {
    return narrow_domain(domains, fact->index, (CellSet){&range, 1, 1}, true);
}

static bool narrow_parent(Domains *domains, const Fact *fact) {
    const Fact *parent = fact->parent;
    CellRange hull = domain_hull(domains, fact->index);
    if (hull.first == fact->missing_cell)
        return !follows_parent(fact) ||
               narrow_to(domains, parent, (CellRange){parent->missing_cell, parent->missing_cell});
    if (hull.last == fact->missing_cell) return true;
    if (parent->type->kind != TYPE_ENTITY) return narrow_to(domains, parent, (CellRange){0, 0});

    const Fact *existence = domains->variables[parent->index].existence;
    if (existence && existence != fact && !narrow_to(domains, existence, (CellRange){0, 0})) return false;
    return narrow_to(domains, parent, cells_of_real_entity(parent));
}

bool narrow_domain(Domains *domains, int variable, CellSet cells, bool inside) {
    Truth truth = domain_within(domains, variable, cells);
    if (truth != TRUTH_UNDECIDED) return (truth == TRUTH_TRUE) == inside;

    Variable *state = &domains->variables[variable];
    Domain before = state->domain;
    PUSH(domains->arena, domains->trail, (Narrowing){variable, before, !state->is_narrowed});
    if (!state->is_narrowed) PUSH(domains->arena, domains->narrowed, variable);
    state->is_narrowed = true;
    domains->version++;

    state->domain = part_of_domain(domains, before, cells, inside);

    const Fact *fact = variable < domains->facts.count ? domains->facts.items[variable] : NULL;
    return !fact || !fact->parent || narrow_parent(domains, fact);
}

void widen_domains(Domains *domains, int trail_length) {
    domains->version++;
    for (; domains->trail.count > trail_length; domains->trail.count--) {
        Narrowing undone = LAST(domains->trail);
        Variable *state = &domains->variables[undone.variable];
        domains->ranges.count = state->domain.start;
        state->domain = undone.before;
        state->is_narrowed = !undone.is_first;
        domains->narrowed.count -= undone.is_first;
    }
}

// ---- Picking a query ----

static bool is_picked_missing(Domains *domains, const Fact *fact) {
    return picked_cell(domains, fact->index) == fact->missing_cell;
}

static bool has_nothing_to_hang_from(Domains *domains, const Fact *fact) {
    const Fact *parent = fact->parent;
    if (!parent) return false;
    if (is_picked_missing(domains, parent)) return true;
    if (parent->type->kind != TYPE_ENTITY) return false;
    const Fact *existence = domains->variables[parent->index].existence;
    return picked_cell(domains, parent->index) < cells_of_real_entity(parent).first ||
           (existence && existence != fact && is_picked_missing(domains, existence));
}

static bool is_missing_by_default(const Fact *fact) {
    if (!fact->may_be_missing || follows_parent(fact)) return false;
    // An entity that is picked not to be `none` might as well be alive.
    return fact->kind != FACT_EXISTENCE || cells_of_real_entity(fact->parent).first == 0;
}

static int pick_cell_of_fact(Domains *domains, const Fact *fact) {
    CellSet domain = ranges_of(domains, fact->index);
    if (has_nothing_to_hang_from(domains, fact)) return fact->missing_cell;
    if (is_missing_by_default(fact) && LAST(domain).last == fact->missing_cell) return fact->missing_cell;
    const Variable *variable = &domains->variables[fact->index];
    int resting = domains->picks_quiet ? variable->quiet_cell : variable->usual_cell;
    if (domain_has(domains, fact->index, resting)) return resting;

    int greatest_value = fact->starts.count - 1;
    if (!domains->picks_high || domain.items[0].first > greatest_value) return domain.items[0].first;
    CellRange values = {0, greatest_value};
    cells_trim(domain, &values);
    if (variable->domain.mask) cells_trim(variable->domain.mask->cells, &values);
    return values.last;
}

int picked_cell(Domains *domains, int variable) {
    if (variable >= domains->facts.count) return domain_hull(domains, variable).first;
    Variable *state = &domains->variables[variable];
    if (state->picked_in != domains->version) {
        domains->steps_left--;
        state->picked = pick_cell_of_fact(domains, domains->facts.items[variable]);
        state->picked_in = domains->version;
    }
    return state->picked;
}

bool may_rest_in(const Domains *domains, int variable, CellRange range) {
    if (variable >= domains->facts.count) return range.first == 0;
    const Fact *fact = domains->facts.items[variable];
    if (range.last == fact->missing_cell) return true;
    const Variable *state = &domains->variables[variable];
    CellSet cells = {&range, 1, 1};
    return !is_missing_by_default(fact) &&
           (cells_contain(cells, state->usual_cell) || cells_contain(cells, state->quiet_cell));
}
