/* The facts that a plan looks at, and the formulas that test them. */
#include <stdlib.h>

#include "reader.h"

enum { MOST_FACT_DEPTH = 256, MOST_KEPT_SINGLETONS = TN_MOST_OWNERS - TN_FIRST_KEPT_OWNER - TN_KEPT_COMPONENTS };

/* ---- Runs ---- */

bool tn_begin_runs(tn_reader *r, tn_runs *runs, uint32_t most, uint32_t first_value) {
    runs->starts = tn_keep(r, (uint64_t)most + 1, sizeof *runs->starts);
    runs->values = tn_keep(r, (uint64_t)most + 1, sizeof *runs->values);
    if (tn_is_sound(r)) tn_add_run(runs, 0, first_value);
    return tn_is_sound(r);
}

void tn_add_run(tn_runs *runs, uint64_t start, uint32_t value) {
    if (runs->count && runs->starts[runs->count - 1] == start) runs->count--;
    runs->starts[runs->count] = start;
    runs->values[runs->count++] = value;
}

void tn_end_runs(tn_reader *r, tn_runs *runs) {
    if (!tn_is_sound(r)) return;
    runs->first = runs->starts[runs->count > 1];
    uint64_t span = runs->starts[runs->count - 1] - runs->first;
    uint32_t *direct = span <= (uint64_t)runs->count * 16 + 128 ? tn_keep(r, span, sizeof *direct) : NULL;
    if (!direct) return;
    for (uint32_t at = 0, run = 1; at < span; at++) {
        run += runs->first + at == runs->starts[run + 1];
        direct[at] = runs->values[run];
    }
    runs->direct = direct;
    runs->direct_count = (uint32_t)span;
}

/* ---- Cells ---- */

static int by_value(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Each named string has a cell, and all the others share the next. */
static void read_string_cells(tn_reader *r, tn_fact *fact) {
    uint32_t count = 0;
    tn_string *strings = tn_read_list(r, &count, sizeof *strings);
    uint64_t *sorted = tn_keep(r, count, sizeof *sorted);
    if (!tn_begin_runs(r, &fact->cells, count * 2, count)) return;
    for (uint32_t i = 0; i < count; i++) {
        strings[i] = (tn_string)tn_read_scalar(r, fact->type);
        sorted[i] = (uint64_t)strings[i] << 32 | i;
    }
    qsort(sorted, count, sizeof *sorted, by_value);
    for (uint32_t i = 0; i < count && tn_insist(r, !i || sorted[i - 1] >> 32 < sorted[i] >> 32); i++) {
        tn_add_run(&fact->cells, sorted[i] >> 32, (uint32_t)sorted[i]);
        tn_add_run(&fact->cells, (sorted[i] >> 32) + 1, count);
    }
    fact->strings = strings;
    fact->value_count = count + 1;
}

/* Each cell but the first has how far its least key is from that of the cell before. */
static void read_key_cells(tn_reader *r, tn_fact *fact) {
    uint32_t count = tn_read_below(r, (uint64_t)(r->l->end - r->l->at));
    if (!tn_begin_runs(r, &fact->cells, count, 0)) return;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t start = fact->cells.starts[i] + tn_read_number(r);
        if (!tn_insist(r, start > fact->cells.starts[i])) return;
        tn_add_run(&fact->cells, start, i + 1);
    }
    fact->value_count = count + 1;
}

static void read_cells(tn_reader *r, tn_fact *fact) {
    tn_kind kind = fact->type->type.kind;
    fact->value_count = 1;
    if (tn_is_scalar(fact->type)) {
        (kind == TN_KIND_STRING ? read_string_cells : read_key_cells)(r, fact);
        tn_end_runs(r, &fact->cells);
    }
    fact->cell_count = fact->value_count + tn_is_float(kind) + 1;
}

/* ---- Facts ---- */

const tn_fact *tn_read_entity_fact(tn_reader *r, const tn_plan_terms *terms) {
    const tn_fact *fact = TN_READ_ITEM(r, terms->facts, terms->fact_count);
    return fact && tn_insist(r, fact->type->type.kind == TN_KIND_ENTITY) ? fact : NULL;
}

static void keep(tn_matcher *matcher, tn_fact *fact) {
    fact->owner = matcher->owner_count++;
    matcher->kept[fact->owner] = fact;
}

static void read_parameter(tn_reader *r, const tn_type *query, tn_fact *fact) {
    const tn_member *field = TN_READ_ITEM(r, query->members, query->count);
    if (!field) return;
    fact->type = tn_layout_of(field->type);
    fact->owner = TN_OWNER_QUERY;
    fact->offset = field->offset;
    if (!tn_read_flag(r))
        fact->owner_size = query->size;
    else if (tn_insist(r, field + 1 != query->members + query->count))
        fact->flag = field[1].offset + 1;
}

static void read_singleton(tn_reader *r, tn_matcher *matcher, tn_fact *fact, uint32_t *kept_count) {
    fact->number = tn_read_below(r, r->module->singleton_count);
    if (!tn_is_sound(r)) return;
    fact->type = tn_layout_of(r->singletons[fact->number].type);
    if (*kept_count == MOST_KEPT_SINGLETONS || !tn_insist(r, matcher->owner_count < TN_MOST_OWNERS)) return;
    ++*kept_count;
    keep(matcher, fact);
    fact->owner_size = fact->type->room;
}

static void read_component(tn_reader *r, tn_matcher *matcher, tn_fact *fact) {
    fact->number = tn_read_below(r, r->module->component_count);
    tn_keeping keeping = (tn_keeping)tn_read_below(r, TN_KEPT_AND_REQUIRED + 1);
    if (!tn_is_sound(r)) return;
    fact->type = tn_layout_of(r->components[fact->number].type);
    if (keeping == TN_NOT_KEPT) return;
    if (!tn_insist(r, fact->entity->owner == TN_OWNER_QUERY && matcher->owner_count < TN_MOST_OWNERS)) return;
    keep(matcher, fact);
    fact->is_required = keeping == TN_KEPT_AND_REQUIRED;
    if (fact->is_required && !fact->entity->flag) fact->owner_size = fact->type->type.size;
}

static void read_part(tn_reader *r, const tn_plan_terms *terms, tn_fact *fact) {
    const tn_fact *whole = TN_READ_ITEM(r, terms->facts, terms->fact_count);
    if (!whole || !tn_insist(r, !tn_is_scalar(whole->type))) return;
    const tn_type *type = &whole->type->type;
    uint32_t place = tn_read_below(r, type->count);
    if (!tn_is_sound(r)) return;
    *fact = *whole;
    fact->type = tn_layout_of(type->element ? type->element : type->members[place].type);
    fact->offset += type->element ? place * fact->type->room : type->members[place].offset;
}

static void read_fact(tn_reader *r, tn_matcher *matcher, const tn_plan_terms *terms, uint32_t *kept_singletons) {
    tn_fact *fact = &terms->facts[terms->fact_count];
    tn_fact_tag tag = (tn_fact_tag)tn_read_below(r, TN_FACT_PART + 1);
    fact->type = tn_basic_type(r, TN_KIND_VOID);
    fact->owner = fact->number = TN_NO_INDEX;
    if (tag == TN_FACT_EXISTENCE || tag == TN_FACT_COMPONENT) {
        fact->entity = tn_read_entity_fact(r, terms);
        if (!fact->entity || !tn_insist(r, fact->entity->depth < MOST_FACT_DEPTH)) return;
        fact->depth = fact->entity->depth + 1;
    }
    switch (tag) {
    case TN_FACT_PARAMETER: read_parameter(r, &matcher->query->type, fact); break;
    case TN_FACT_HOLDER:
        fact->type = tn_basic_type(r, TN_KIND_ENTITY);
        fact->owner = TN_OWNER_HOLDER;
        break;
    case TN_FACT_SINGLETON: read_singleton(r, matcher, fact, kept_singletons); break;
    case TN_FACT_NOW:
    case TN_FACT_DT:
        fact->type = tn_basic_type(r, tag == TN_FACT_NOW ? TN_KIND_F64 : TN_KIND_F32);
        fact->owner = TN_OWNER_WORLD;
        fact->offset = tag == TN_FACT_NOW ? offsetof(tn_world, now) : offsetof(tn_world, dt);
        break;
    case TN_FACT_EXISTENCE: break;
    case TN_FACT_COMPONENT: read_component(r, matcher, fact); break;
    case TN_FACT_PART: read_part(r, terms, fact); break;
    }
    read_cells(r, fact);
}

/* ---- Formulas ---- */

/* Each range has how far it starts from the end of the one before, and its length less 1. */
static void read_ranges(tn_reader *r, const tn_plan_terms *terms, tn_formula *formula) {
    formula->fact = TN_READ_ITEM(r, terms->facts, terms->fact_count);
    uint64_t *ranges = tn_read_list(r, &formula->count, 2 * sizeof *ranges);
    if (!tn_insist(r, formula->count)) return;
    uint64_t end = 0;
    for (size_t i = 0; i < formula->count; i++) {
        ranges[i * 2] = end + tn_read_below(r, formula->fact->cell_count - end);
        ranges[i * 2 + 1] = end = ranges[i * 2] + tn_read_below(r, formula->fact->cell_count - ranges[i * 2]) + 1;
        if (!tn_is_sound(r)) return;
    }
    formula->ranges = ranges;
}

static void read_operands(tn_reader *r, const tn_plan_terms *terms, tn_formula *formula) {
    const tn_formula **operands = tn_read_list(r, &formula->count, sizeof *operands);
    for (uint32_t i = 0; i < formula->count; i++) {
        operands[i] = TN_READ_ITEM(r, terms->formulas, terms->formula_count);
        if (operands[i]) formula->depth = tn_max_u32(formula->depth, operands[i]->depth + 1);
    }
    tn_insist(r, formula->tag != TN_FORMULA_NOT || formula->count == 1);
    if (formula->count) formula->operands = operands;
}

static void read_formula(tn_reader *r, tn_matcher *matcher, const tn_plan_terms *terms) {
    tn_formula *formula = &terms->formulas[terms->formula_count];
    formula->tag = (tn_formula_tag)tn_read_below(r, TN_FORMULA_OR + 1);
    if (formula->tag == TN_FORMULA_CELLS) {
        read_ranges(r, terms, formula);
    } else if (formula->tag == TN_FORMULA_OPAQUE) {
        const char *parameters = tn_read_flag(r) ? "vUe*" : "vU";
        formula->routine = tn_read_callee(r, tn_basic_type(r, TN_KIND_BOOL), parameters, matcher->query);
    } else {
        read_operands(r, terms, formula);
    }
    formula->answer = tn_read_below(r, matcher->answer_count + 1);
    matcher->formula_depth = tn_max_u32(matcher->formula_depth, formula->depth);
}

tn_plan_terms tn_read_plan_terms(tn_reader *r, tn_matcher *matcher) {
    tn_plan_terms terms = {NULL, NULL, 0, 0};
    uint32_t count = 0;
    uint32_t kept_singletons = 0;
    matcher->owner_count = TN_FIRST_KEPT_OWNER;
    for (TN_READ_LIST(r, terms.facts, count); terms.fact_count < count && tn_is_sound(r); terms.fact_count++)
        read_fact(r, matcher, &terms, &kept_singletons);
    TN_READ_LIST(r, terms.formulas, count);
    matcher->answer_count = tn_read_below(r, count + 1);
    matcher->steady_answer_count = tn_read_below(r, matcher->answer_count + 1);
    for (; terms.formula_count < count && tn_is_sound(r); terms.formula_count++) read_formula(r, matcher, &terms);
    return terms;
}
