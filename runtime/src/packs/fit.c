/* Fits a pack to what a host already has: the declarations of the world's first program, which the pack must keep, and
 * every handle and number given out since. What only an earlier pack added may go or change, and is then retired. */
#include <stdio.h>

#include "reader.h"

typedef struct fitter {
    tn_reader *r;
    const tn_module *old, *origin;
    char difference[240]; /* the latest that was found */
} fitter;

/* ---- Types ---- */

static bool is_or_was(const char *name, const char *was, const char *old_name) {
    bool is_found = strcmp(name, old_name) == 0;
    for (; !is_found && was && *was; was += strlen(was) + 1) is_found = strcmp(was, old_name) == 0;
    return is_found;
}

static bool differs(fitter *f, const char *owner, const char *member, const char *how) {
    (void)snprintf(f->difference, sizeof f->difference, "`%.60s%s%.60s` %.110s", owner, *member ? "." : "", member,
                   how);
    return false;
}

/* An owner's own type is that of its result. */
static bool changes_type(fitter *f, const char *owner, const char *member, const tn_type *old, const tn_type *type) {
    char how[120];
    (void)snprintf(how, sizeof how, "%s `%.40s`, and must keep `%.40s`", *member ? "has the type" : "gives",
                   type ? type->name : "void", old ? old->name : "void");
    return differs(f, owner, member, how);
}

static bool agree(fitter *f, const tn_type *old, const tn_type *type);

static bool is_same_kind(const tn_type *old, const tn_type *type) {
    if (old->kind != type->kind || old->is_choice != type->is_choice) return false;
    if (old->kind == TN_KIND_LIST) return is_same_kind(old->members[1].type, type->members[1].type);
    if (old->element)
        return (old->index ? type->index && is_same_kind(old->index, type->index)
                           : !type->index && old->count == type->count) &&
               is_same_kind(old->element, type->element);
    return is_or_was(type->name, type->was, old->name);
}

/* The pack does not have the old type's member in its place. */
static bool lacks_member(fitter *f, const tn_type *old, const tn_type *type, uint32_t place) {
    const char *name = old->members[place].name;
    for (uint32_t i = place + 1; i < type->count; i++)
        if (is_or_was(type->members[i].name, type->members[i].was, name)) {
            char how[120];
            (void)snprintf(how, sizeof how, "has taken the place of `%.60s`", name);
            return differs(f, old->name, type->members[place].name, how);
        }
    return differs(f, old->name, name, "is gone, or was renamed without `@was`");
}

/* An enum may gain values at its end. */
static bool members_agree(fitter *f, const tn_type *old, const tn_type *type) {
    for (uint32_t i = 0; i < old->count; i++) {
        const tn_member *was = &old->members[i];
        if (i == type->count || !is_or_was(type->members[i].name, type->members[i].was, was->name))
            return lacks_member(f, old, type, i);
        if (!was->type) continue;
        if (!is_same_kind(was->type, type->members[i].type))
            return changes_type(f, old->name, was->name, was->type, type->members[i].type);
        if (was->is_timed != type->members[i].is_timed)
            return differs(f, old->name, was->name, was->is_timed ? "is no longer `timed`" : "is now `timed`");
        if (!agree(f, was->type, type->members[i].type)) return false;
    }
    if (old->kind == TN_KIND_RECORD && type->count > old->count)
        return differs(f, old->name, type->members[old->count].name, "is new");
    for (uint32_t i = 0; i < old->count; i++)
        if (old->members[i].offset != type->members[i].offset) return differs(f, old->name, "", "has another layout");
    return true;
}

/* Whether a host that knows the one can use values of the other, which is the pack's. */
static bool agree(fitter *f, const tn_type *old, const tn_type *type) {
    if (!old || !type) return old == type;
    tn_layout *layout = (tn_layout *)tn_address(tn_slot_for(type)); /* it is not yet in use */
    if (layout->fits == old) return true;
    if (!is_same_kind(old, type)) return differs(f, old->name, "", "has become another type");
    if (old->element ? !agree(f, old->element, type->element) : !members_agree(f, old, type)) return false;
    if (old->index && old->count != type->count)
        return differs(f, old->index->name, "", "has a new value, which its tables have no room for");
    if (old->size != type->size || old->over_alignment != type->over_alignment)
        return differs(f, old->name, "", "has another size or alignment");
    layout->fits = old;
    return true;
}

static void refuse(fitter *f, const char *noun, const char *name, bool is_dropped) {
    const char *program = f->origin->name;
    if (strcmp(program, f->r->module->name) != 0 && is_dropped)
        tn_reject(f->r->l, "the pack is of the module `%.60s`, and this world is of `%.60s`; it has no %s `%.80s`",
                  f->r->module->name, program, noun, name);
    else
        tn_reject(f->r->l, "the pack %s the %s `%.60s`, which the host was built with%s%s; %s, or rebuild the host",
                  is_dropped ? "drops" : "changes", noun, name, is_dropped ? "" : ": ", is_dropped ? "" : f->difference,
                  is_dropped ? "put it back, give its new name `@was`" : "undo that");
}

/* ---- Numbers ---- */

static tn_name type_name(const tn_type *type) { return tn_name_of(type->name, type->was); }

/* Gives the pack's own number for each of the host's, or TN_NO_INDEX. `name_at` gives false for a retired one. */
static uint32_t *match(fitter *f, uint32_t count, bool (*name_at)(const void *, uint32_t, tn_name *), const void *old,
                       tn_namer *name_of, const void *things, uint32_t own_count) {
    tn_name *names = tn_scratch(f->r->l, count, sizeof *names);
    for (uint32_t i = 0; names && i < count; i++)
        if (!name_at(old, i, &names[i])) names[i] = (tn_name){"", tn_mix(i + 1), NULL, NULL};
    return tn_match_names(f->r->l, names, names ? count : 0, name_of, things, own_count);
}

/* Those of the pack's things that were not matched get the next numbers. */
static tn_numbering number(fitter *f, const uint32_t *matches, uint32_t count, uint32_t own_count) {
    uint32_t *own = tn_keep(f->r, (uint64_t)count + own_count, sizeof *own);
    uint32_t *hosts = tn_keep(f->r, own_count, sizeof *hosts);
    if (!matches || !own || !hosts) return (tn_numbering){NULL, NULL, 0};
    for (uint32_t i = 0; i < own_count; i++) hosts[i] = TN_NO_INDEX;
    for (uint32_t i = 0; i < count; i++)
        if ((own[i] = matches[i]) != TN_NO_INDEX) hosts[own[i]] = i;
    for (uint32_t i = 0; i < own_count; i++)
        if (hosts[i] == TN_NO_INDEX) own[hosts[i] = count++] = i;
    return (tn_numbering){own, hosts, count};
}

/* ---- Enums and structs ---- */

static tn_name listed_type_name(const void *types, uint32_t number) {
    return type_name(((const tn_type *const *)types)[number]);
}

static bool declared_type_at(const void *types, uint32_t number, tn_name *name) {
    *name = listed_type_name(types, number);
    return true;
}

static void fit_declared_types(fitter *f) {
    const tn_type *const *old = f->origin->declared_types.items;
    const tn_type *const *types = f->r->module->declared_types.items;
    uint32_t count = f->origin->declared_types.count;
    const uint32_t *matches = match(f, count, declared_type_at, (const void *)old, listed_type_name,
                                    (const void *)types, f->r->module->declared_types.count);
    for (uint32_t i = 0; matches && i < count; i++)
        if (matches[i] == TN_NO_INDEX || !agree(f, old[i], types[matches[i]]))
            refuse(f, old[i]->kind == TN_KIND_ENUM ? "enum" : "struct", old[i]->name, matches[i] == TN_NO_INDEX);
}

/* ---- Components and singletons ---- */

typedef struct records {
    const tn_record_info *items;
    tn_numbering numbering;
    uint32_t count;
} records;

static records records_of(const tn_module *module, bool are_singletons) {
    if (are_singletons) return (records){module->singletons, module->singleton_numbers, module->singleton_count};
    return (records){module->components, module->component_numbers, module->component_count};
}

static tn_name record_name(const void *items, uint32_t number) {
    return type_name(((const tn_record_info *)items)[number].type);
}

static bool record_at(const void *list, uint32_t number, tn_name *name) {
    const records *old = list;
    uint32_t own = tn_own_number(&old->numbering, number);
    if (own != TN_NO_INDEX) *name = record_name(old->items, own);
    return own != TN_NO_INDEX;
}

static tn_numbering fit_records(fitter *f, bool are_singletons) {
    records old = records_of(f->old, are_singletons);
    records origin = records_of(f->origin, are_singletons);
    records now = records_of(f->r->module, are_singletons);
    uint32_t count = tn_host_count(&old.numbering, old.count);
    uint32_t *matches = match(f, count, record_at, &old, record_name, now.items, now.count);
    for (uint32_t i = 0; matches && i < count; i++) {
        uint32_t own = tn_own_number(&old.numbering, i);
        bool is_promised = i < origin.count && !origin.items[i].is_private;
        const tn_type *known = is_promised ? origin.items[i].type : own == TN_NO_INDEX ? NULL : old.items[own].type;
        if (known && matches[i] != TN_NO_INDEX && agree(f, known, now.items[matches[i]].type)) continue;
        if (is_promised)
            refuse(f, are_singletons ? "singleton" : "component", old.items[own].type->name, matches[i] == TN_NO_INDEX);
        matches[i] = TN_NO_INDEX;
    }
    return number(f, matches, count, now.count);
}

/* ---- Rules ---- */

/* A header's rule gets its number back, even after a pack that dropped or renamed it. */
typedef struct known_rules {
    const tn_ruleset_info *old, *origin;
    const uint32_t *matches; /* by the old names alone; NULL while those are being found */
} known_rules;

static tn_name rule_name(const void *ruleset, uint32_t number) { return tn_saved_rule_name(ruleset, number + 1); }

static bool rule_at(const void *rules, uint32_t number, tn_name *name) {
    const known_rules *known = rules;
    uint32_t own = tn_own_number(&known->old->rule_numbers, number);
    bool is_lost = known->matches && known->matches[number] == TN_NO_INDEX;
    if (is_lost && known->origin && number < known->origin->rule_count)
        *name = rule_name(known->origin, number);
    else if (own != TN_NO_INDEX)
        *name = rule_name(known->old, own);
    else
        return false;
    return true;
}

static void fit_rules(fitter *f, known_rules known, tn_ruleset_info *info) {
    uint32_t count = tn_host_count(&known.old->rule_numbers, known.old->rule_count);
    for (int pass = 0; pass < 2; pass++)
        known.matches = match(f, count, rule_at, &known, rule_name, info, info->rule_count);
    info->rule_numbers = number(f, known.matches, count, info->rule_count);
    uint32_t same = 0;
    while (same < info->rule_numbers.count && info->rule_numbers.own[same] == same) same++;
    if (same == info->rule_numbers.count) info->rule_numbers.own = NULL; /* which spares each match a load */
}

/* ---- Entries ---- */

/* A timed field goes by its record's number and its place there, since either may have been renamed. The module of an
 * `--interpreted` header has only its name, which is found as a former one. */
static tn_name timed_field_name(const tn_module *module, const tn_entry *entry) {
    const tn_timed_info *field = &module->timed[entry->number];
    records owners = records_of(module, field->in_singleton);
    uint64_t record = tn_host_number(&owners.numbering, field->record);
    uint64_t place = record << 33 | (uint64_t)field->member << 1 | field->in_singleton;
    return (tn_name){"", tn_mix(~place), entry->declaration.name, NULL};
}

static tn_name entry_name(const void *things, uint32_t number) {
    const tn_module *module = things;
    const tn_entry *entry = &module->entries[number];
    tn_category category = entry->declaration.category;
    if (category == TN_TIMED_FIELD && module->timed) return timed_field_name(module, entry);
    const char *was = category == TN_RULESET ? module->rulesets[entry->number].was : NULL;
    if (category == TN_EVENT || category == TN_RELATION) was = entry->declaration.data->was;
    if (category == TN_SYSTEM) was = module->systems[entry->number].was;
    return tn_name_of(entry->declaration.name, was);
}

static bool entry_at(const void *things, uint32_t number, tn_name *name) {
    tn_category category = ((const tn_module *)things)->entries[number].declaration.category;
    *name = entry_name(things, number);
    if (category == TN_TIMED_FIELD) name->was = NULL; /* only a pack's texts end as a list does */
    return category != TN_RETIRED;
}

static void number_columns(fitter *f, tn_declaration *query) {
    int32_t *columns = query->columns ? tn_keep(f->r, query->column_count, sizeof *columns) : NULL;
    for (uint32_t i = 0; columns && i < query->column_count; i++)
        columns[i] = (int32_t)tn_host_number(&f->r->module->component_numbers, (uint32_t)query->columns[i]);
    query->columns = columns;
}

/* The record of a query or of parameters is named after its owner, which may have been renamed. */
static bool data_agrees(fitter *f, const tn_declaration *old, const tn_type *data) {
    if (old->category == TN_EVENT || old->category >= TN_TIMED_FIELD || !data) return agree(f, old->data, data);
    tn_type renamed = *old->data;
    renamed.name = old->name;
    return members_agree(f, &renamed, data) &&
           (renamed.size == data->size || differs(f, old->name, "", "has another size"));
}

static bool declarations_agree(fitter *f, const tn_declaration *old, const tn_declaration *now) {
    if (old->category != now->category) return differs(f, old->name, "", "is now something else");
    if (old->column_count != now->column_count ||
        (old->column_count && memcmp(old->columns, now->columns, old->column_count * sizeof *old->columns) != 0))
        return differs(f, old->name, "", "gives other components");
    if (old->result && now->result ? !is_same_kind(old->result, now->result) : old->result != now->result)
        return changes_type(f, old->name, "", old->result, now->result);
    return data_agrees(f, old, now->data) && agree(f, old->result, now->result);
}

static void inherit(fitter *f, uint32_t place, tn_entry *entry) {
    const tn_entry *old = &f->old->entries[place];
    tn_category category = entry->declaration.category;
    if (category == TN_EVENT) f->r->events[entry->number].tell = f->old->events[old->number].tell;
    if (category == TN_RULESET) {
        known_rules known = {&f->old->rulesets[old->number], NULL, NULL};
        if (place < f->origin->entry_count) known.origin = &f->origin->rulesets[f->origin->entries[place].number];
        fit_rules(f, known, &f->r->rulesets[entry->number]);
    }
    if (category != TN_EXTERN) return;
    tn_extern *function = &f->r->pack->externs[entry->number];
    function->binding = old->number;
    function->code = entry->code.externs = old->code.externs;
}

/* Puts the entries in the order of their handles. An extern's number becomes that of its binding. */
static void give_handles(fitter *f, tn_numbering handles) {
    tn_reader *r = f->r;
    tn_entry *entries = tn_keep(r, handles.count, sizeof *entries);
    if (!entries) return;
    r->module->extern_count = f->old->extern_count;
    for (uint32_t i = 0; i < handles.count; i++) {
        tn_entry *entry = &entries[i];
        entry->declaration.category = TN_RETIRED;
        entry->declaration.name = "";
        if (handles.own[i] == TN_NO_INDEX) continue;
        *entry = r->entries[handles.own[i]];
        if (i < f->old->entry_count) inherit(f, i, entry);
        if (entry->declaration.category != TN_EXTERN) continue;
        if (i >= f->old->entry_count) r->pack->externs[entry->number].binding = r->module->extern_count++;
        entry->number = r->pack->externs[entry->number].binding;
    }
    r->module->entries = r->entries = entries;
    r->module->entry_count = handles.count;
}

static void fit_entries(fitter *f) {
    static const char *const nouns[] = {"ruleset", "event",  "function",    "extern",  "prefab",
                                        "query",   "system", "timed field", "relation"};
    tn_reader *r = f->r;
    uint32_t count = f->old->entry_count;
    for (uint32_t i = 0; i < r->module->entry_count; i++) number_columns(f, &r->entries[i].declaration);
    uint32_t *matches = match(f, count, entry_at, f->old, entry_name, r->module, r->module->entry_count);
    for (uint32_t i = 0; matches && i < count; i++) {
        bool is_promised = i < f->origin->entry_count;
        const tn_declaration *known = &(is_promised ? f->origin : f->old)->entries[i].declaration;
        if (matches[i] != TN_NO_INDEX && declarations_agree(f, known, &r->entries[matches[i]].declaration)) continue;
        if (is_promised)
            refuse(f, nouns[known->category], f->old->entries[i].declaration.name, matches[i] == TN_NO_INDEX);
        matches[i] = TN_NO_INDEX;
    }
    give_handles(f, number(f, matches, count, r->module->entry_count));
}

void tn_fit_pack(tn_reader *r, const tn_module *old) {
    fitter f = {r, old, old->origin ? old->origin : old, ""};
    r->module->origin = f.origin;
    r->module->externs_size = f.origin->externs_size;
    fit_declared_types(&f);
    r->module->component_numbers = fit_records(&f, false);
    r->module->singleton_numbers = fit_records(&f, true);
    if (tn_is_sound(r)) fit_entries(&f);
}
