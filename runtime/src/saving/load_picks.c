/* Which `pick` of this program each saved one has become, and its state.
 *
 * Among the picks of one rule, function or system, the most alike are paired first: those that share the most entries,
 * and then those in the same block and under the same conditions. One that is left over may have moved, whole, to
 * another owner; failing that, it may have had every entry reworded. Saves before version 3 hold no entries, and go by
 * places alone. */
#include <stdlib.h>

#include <tenet/loading.h>

typedef struct saved_pick {
    uint32_t owner; /* among the saved rules, and then the other saved owners */
    tn_pick_keys keys;
    tn_entry_list entries;
    uint32_t count, latest;
    const unsigned char *used;
    tn_saved_ledger ledger; /* of its `per` */
    const tn_pick_info *successor;
    const tn_pick_form *form; /* of that */
    bool is_guess, has_moved;
} saved_pick;

typedef struct pick_loader {
    tn_loader *l;
    saved_pick *saved;
    uint32_t saved_count;
    const tn_name *owner_names; /* of the saved functions and systems */
    tn_entry_list *entries;     /* for each of the program's picks, once it is needed */
    bool *is_taken;             /* likewise */
    bool is_last_resort;        /* picks that share no entry may now be paired */
} pick_loader;

static bool is_used(const saved_pick *pick, uint32_t entry) { return pick->used[entry / 8] >> entry % 8 & 1; }

static void read_state(tn_loader *l, saved_pick *pick) {
    pick->count = (uint32_t)tn_read(l, 4);
    pick->latest = (uint32_t)tn_read(l, 4);
    pick->used = tn_read_bytes(l, ((uint64_t)pick->count + 31) / 32 * 4);
}

/* `successors` has the later number of each saved entry; with NULL, they keep their places. Gives how many used entries
 * are gone. */
static uint32_t carry_state(const saved_pick *pick, const uint32_t *successors, uint32_t *state) {
    uint32_t lost = 0;
    for (uint32_t entry = 0; entry < pick->count; entry++) {
        uint32_t later = successors ? successors[entry] : entry;
        if (!is_used(pick, entry)) continue;
        lost += later >= pick->form->count;
        if (later >= pick->form->count) continue;
        /* The rows of enum values that have been merged may both have it. */
        state[TN_PICK_USED_COUNT] += !(state[TN_PICK_USED_BITS + later / 32] >> later % 32 & 1);
        state[TN_PICK_USED_BITS + later / 32] |= (uint32_t)1 << later % 32;
        if (pick->latest == entry + 1) state[TN_PICK_LATEST] = later + 1;
    }
    return lost;
}

/* `what` is the start of a sentence. An owner past the saved rules is `name`. */
static void note_pick(tn_loader *l, const char *what, uint32_t owner, const char *name) {
    if (owner < l->rules.count)
        tn_note(l, "%s a `pick` in `%s.%s`", what, l->rules.items[owner].ruleset, l->rules.items[owner].name);
    else
        tn_note(l, "%s a `pick` in `%s`", what, name);
}

/* ---- By contents ---- */

static tn_entry_list entries_of(pick_loader *p, uint32_t pick) {
    const tn_pick_form *form = tn_form_of_pick(p->l->module, pick);
    if (!p->entries[pick].sorted)
        p->entries[pick] = tn_list_entries(p->l, form->keys.entries + p->l->module->picks[pick].first_key, form->count);
    return p->entries[pick];
}

static bool is_free(const pick_loader *p, uint32_t pick) {
    return tn_form_of_pick(p->l->module, pick)->keys.entries && !p->is_taken[pick];
}

static void take(pick_loader *p, saved_pick *saved, uint32_t pick) {
    saved->successor = &p->l->module->picks[pick];
    saved->form = tn_form_of_pick(p->l->module, pick);
    p->is_taken[pick] = true;
}

static bool has_same_entries(pick_loader *p, const saved_pick *saved, uint32_t pick) {
    return saved->count == tn_form_of_pick(p->l->module, pick)->count &&
           tn_find_shared_entries(saved->entries, entries_of(p, pick), NULL) == saved->count;
}

/* The search starts where the last one ended, so that a program that has not changed takes one step for each. */
static void pair_unchanged(pick_loader *p, saved_pick *saved, uint32_t saved_count, uint32_t first, uint32_t count) {
    for (uint32_t i = 0, at = 0; i < saved_count; i++) {
        for (uint32_t tried = 0; tried < count && !saved[i].successor; tried++, at = (at + 1) % count) {
            const tn_pick_keys *keys = &tn_form_of_pick(p->l->module, first + at)->keys;
            if (is_free(p, first + at) && keys->place == saved[i].keys.place && keys->twin == saved[i].keys.twin &&
                has_same_entries(p, &saved[i], first + at))
                take(p, &saved[i], first + at);
        }
    }
}

typedef struct pairing {
    uint32_t score, saved, pick;
} pairing;

/* 0 if they are too unlike to be one `pick`. The same entries score 1,000; the same block and place add 250 each. */
static uint32_t score_of(pick_loader *p, const saved_pick *saved, uint32_t pick) {
    const tn_pick_form *form = tn_form_of_pick(p->l->module, pick);
    uint64_t shared = tn_find_shared_entries(saved->entries, entries_of(p, pick), NULL);
    bool is_in_place = form->keys.place == saved->keys.place;
    bool is_alike = is_in_place ? shared || (p->is_last_resort && saved->count == form->count)
                                : shared * 2 >= tn_min_u32(saved->count, form->count) && shared;
    if (!is_alike) return 0;
    return 1 + (uint32_t)(2000 * shared / ((uint64_t)saved->count + form->count)) + (is_in_place ? 250 : 0) +
           (form->keys.block == saved->keys.block ? 250 : 0);
}

static int best_first(const void *left, const void *right) {
    const pairing *a = left;
    const pairing *b = right;
    if (a->score != b->score) return a->score > b->score ? -1 : 1;
    if (a->saved != b->saved) return a->saved < b->saved ? -1 : 1;
    return (a->pick > b->pick) - (a->pick < b->pick);
}

static void pair_most_alike(pick_loader *p, saved_pick *saved, uint32_t saved_count, uint32_t first, uint32_t count) {
    TN_ARRAY(pairing) pairings = {NULL, 0, 0};
    for (uint32_t i = 0; i < saved_count; i++) {
        for (uint32_t pick = first; pick < first + count && !saved[i].successor; pick++) {
            uint32_t score = is_free(p, pick) ? score_of(p, &saved[i], pick) : 0;
            if (score && tn_obtained(p->l, TN_RESERVE(p->l->live, pairings, 1)))
                pairings.items[pairings.count++] = (pairing){score, i, pick};
        }
    }
    if (pairings.count) qsort(pairings.items, pairings.count, sizeof *pairings.items, best_first);
    for (uint32_t i = 0; i < pairings.count; i++) {
        pairing best = pairings.items[i];
        if (saved[best.saved].successor || p->is_taken[best.pick]) continue;
        take(p, &saved[best.saved], best.pick);
        /* Only their order has chosen this one over a rival with the same score. */
        for (uint32_t k = i + 1; k < pairings.count && pairings.items[k].score == best.score; k++) {
            pairing rival = pairings.items[k];
            saved[best.saved].is_guess |= (rival.saved == best.saved && !p->is_taken[rival.pick]) ||
                                          (rival.pick == best.pick && !saved[rival.saved].successor);
        }
    }
    TN_RELEASE(p->l->live, pairings);
}

/* With a twin on either side, nothing says which one has moved. */
static void pair_moved(pick_loader *p, saved_pick *saved) {
    const tn_module *module = p->l->module;
    for (uint32_t pick = 0; pick < module->pick_count && saved->keys.is_unique && !saved->successor; pick++)
        if (is_free(p, pick) && tn_form_of_pick(module, pick)->keys.is_unique && has_same_entries(p, saved, pick)) {
            take(p, saved, pick);
            saved->has_moved = true;
        }
}

/* The first of the picks of each of the program's owners, plus 1; or 0. NULL after a failure. */
static const uint32_t *find_first_picks(tn_loader *l) {
    const tn_module *module = l->module;
    uint32_t *firsts = tn_scratch(l, (size_t)module->rule_count + module->pick_owner_count + 1, sizeof *firsts);
    for (uint32_t i = module->pick_count; firsts && i; i--) firsts[module->picks[i - 1].owner] = i;
    return firsts;
}

static void pair_within_owners(pick_loader *p, const uint32_t *owners) {
    tn_loader *l = p->l;
    const uint32_t *first_picks = find_first_picks(l);
    for (uint32_t at = 0, end = 0; first_picks && at < p->saved_count && l->status == TN_OK; at = end) {
        uint32_t saved = p->saved[at].owner;
        while (end < p->saved_count && p->saved[end].owner == saved) end++;
        uint32_t owner = saved < l->rules.count ? l->rules.items[saved].number : owners[saved - l->rules.count];
        if (owner == TN_NO_INDEX) continue;
        uint32_t first = first_picks[saved < l->rules.count ? owner : l->module->rule_count + owner];
        if (!first--) continue;
        uint32_t count = tn_end_of_siblings(l->module, first) - first;
        pair_unchanged(p, p->saved + at, end - at, first, count);
        pair_most_alike(p, p->saved + at, end - at, first, count);
    }
}

/* An entry that is an enum's value is known by its name. This gives those that were renamed their present keys. */
static void follow_values(tn_loader *l, tn_saved_type *saved, const unsigned char *bytes, uint64_t *keys,
                          uint32_t count) {
    const tn_type *type = saved->successor;
    if (saved->kind != TN_KIND_ENUM || !type || type->kind != TN_KIND_ENUM) return;
    const tn_pairing *values = tn_pair(l, saved, type);
    for (uint32_t value = 0; values && value < saved->count; value++) {
        if (values->members[value] == TN_NO_INDEX) continue;
        uint64_t hash = tn_name_of(type->members[values->members[value]].name, NULL).hash;
        for (size_t i = 0; hash != saved->names[value].hash && i < count; i++)
            if (tn_get_u32(bytes + i * 8 + 4) == (uint32_t)tn_mix(saved->names[value].hash))
                keys[i] = tn_mix(hash) << 32 | (uint32_t)keys[i];
    }
}

static void read_pick(tn_loader *l, saved_pick *pick, uint32_t owner_count) {
    pick->owner = (uint32_t)tn_read(l, 4);
    pick->keys.block = (uint32_t)tn_read(l, 4);
    pick->keys.place = (uint32_t)tn_read(l, 4);
    pick->keys.twin = (uint32_t)tn_read(l, 4);
    uint64_t flags = tn_read(l, 1);
    pick->keys.is_unique = flags & TN_SAVED_UNIQUE;
    uint64_t enumeration = flags & TN_SAVED_OF_AN_ENUM ? tn_read(l, 4) + 1 : 0;
    read_state(l, pick);
    const unsigned char *bytes = tn_read_bytes(l, (uint64_t)pick->count * 8);
    uint64_t *keys = tn_scratch(l, pick->count, sizeof *keys);
    if (!bytes || !keys || !tn_expect(l, pick->owner < owner_count && pick->count && enumeration <= l->type_count))
        return;
    tn_copy_numbers(keys, 8, bytes, 8, 8, pick->count);
    if (enumeration) follow_values(l, &l->types[enumeration - 1], bytes, keys, pick->count);
    pick->entries = tn_list_entries(l, keys, pick->count);
    tn_read_saved_parts(l, &pick->ledger);
    if (pick->ledger.part_count) tn_read_saved_rows(l, &pick->ledger, ((size_t)TN_PICK_WORDS(pick->count) - 1) * 4);
}

static const tn_ledger_info *ledger_of(const tn_loader *l, const tn_pick_form *form) {
    return form->ledger ? &l->module->ledgers->items[form->ledger - 1] : NULL;
}

static bool has_same_per(tn_loader *l, const saved_pick *pick, tn_part_origins *origins) {
    const tn_ledger_info *info = ledger_of(l, pick->form);
    if (!info) return !pick->ledger.part_count;
    return info->parts.count == pick->ledger.part_count && tn_trace_parts(l, &pick->ledger, info, origins);
}

/* As carry_state, for each row. `name` is as for note_pick. */
static bool carry_rows(tn_loader *l, saved_pick pick, const uint32_t *successors, const tn_part_origins *origins,
                       const char *name) {
    const tn_ledger_info *info = ledger_of(l, pick.form);
    bool has_lost_entries = false;
    bool has_lost_rows = false;
    for (uint32_t i = 0; i < pick.ledger.row_count && l->status == TN_OK; i++) {
        tn_row_key key;
        if (!tn_carry_key(l, &pick.ledger, i, info, origins, &key)) {
            has_lost_rows = true;
            continue;
        }
        uint64_t *row = l->module->ledgers->code->row(l->w, pick.form->ledger - 1, &key);
        pick.latest = tn_get_u32(tn_saved_state(&pick.ledger, i));
        pick.used = tn_saved_state(&pick.ledger, i) + 4;
        if (tn_obtained(l, row) && row && carry_state(&pick, successors, tn_state_in_row(info, row)))
            has_lost_entries = true;
    }
    if (has_lost_rows)
        note_pick(l, "dropped the state, for values that its `per` can no longer have, of", pick.owner, name);
    return has_lost_entries;
}

static void finish_pick(pick_loader *p, saved_pick *pick) {
    tn_loader *l = p->l;
    bool has_state = pick->ledger.row_count;
    for (uint32_t entry = 0; entry < pick->count; entry++) has_state |= is_used(pick, entry);
    if (!has_state) return;
    const char *name = pick->owner < l->rules.count ? NULL : p->owner_names[pick->owner - l->rules.count].text;
    tn_part_origins origins;
    if (!pick->successor || !has_same_per(l, pick, &origins)) {
        note_pick(l, "dropped the state of", pick->owner, name);
        return;
    }
    tn_entry_list later = entries_of(p, (uint32_t)(pick->successor - l->module->picks));
    const uint32_t *successors = tn_follow_entries(l, pick->entries, later, &pick->is_guess);
    if (!successors) return;
    if (pick->has_moved)
        note_pick(l, "found the same entries elsewhere, and moved there the state of", pick->owner, name);
    if (pick->ledger.part_count ? carry_rows(l, *pick, successors, &origins, name)
                                : carry_state(pick, successors, l->w->picks + pick->successor->state) != 0)
        note_pick(l, "dropped used entries of", pick->owner, name);
    if (pick->is_guess || !tn_find_shared_entries(pick->entries, later, NULL))
        note_pick(l, "had to guess what became of the entries of", pick->owner, name);
}

static void read_by_contents(tn_loader *l) {
    const tn_module *module = l->module;
    pick_loader p = {l, NULL, 0, NULL, NULL, NULL, false};
    uint32_t owner_count;
    p.owner_names = tn_read_names(l, &owner_count);
    const uint32_t *owners =
        tn_match_names(l, p.owner_names, owner_count, tn_pick_owner_name, module, module->pick_owner_count);
    p.saved_count = tn_read_count(l, 37);
    p.saved = tn_scratch(l, p.saved_count, sizeof *p.saved);
    p.entries = tn_scratch(l, module->pick_count, sizeof *p.entries);
    p.is_taken = tn_scratch(l, module->pick_count, sizeof *p.is_taken);
    if (!owners || !p.saved || !p.entries || !p.is_taken) return;
    for (uint32_t i = 0; i < p.saved_count; i++) read_pick(l, &p.saved[i], l->rules.count + owner_count);
    pair_within_owners(&p, owners);
    for (uint32_t i = 0; i < p.saved_count && l->status == TN_OK; i++) pair_moved(&p, &p.saved[i]);
    p.is_last_resort = true;
    pair_within_owners(&p, owners);
    for (uint32_t i = 0; i < p.saved_count && l->status == TN_OK; i++) finish_pick(&p, &p.saved[i]);
}

/* ---- By place: versions 1 and 2 ---- */

/* There, a pick's hash is the mix of its owner's, plus its ordinal. A rule's is 1 + its number in the save. */
static const tn_name *name_by_place(tn_loader *l, const uint32_t *saved_rules) {
    const tn_module *module = l->module;
    tn_name *names = tn_scratch(l, module->pick_count, sizeof *names);
    for (uint32_t i = 0; names && saved_rules && i < module->pick_count; i++) {
        const tn_pick_info *pick = &module->picks[i];
        tn_name owner = {"", pick->owner < module->rule_count ? saved_rules[pick->owner] : 0, NULL, NULL};
        if (pick->owner - module->rule_count < module->pick_owner_count)
            owner = tn_pick_owner_name(module, pick->owner - module->rule_count);
        uint32_t ordinal = tn_form_of_pick(module, i)->ordinal;
        size_t count = 0;
        for (tn_name rest = owner; tn_take_former_name(&rest);) count++;
        uint64_t *formers = count ? tn_scratch(l, count + 1, sizeof *formers) : NULL;
        for (size_t k = 0; formers && k < count; k++) formers[k] = tn_mix(tn_take_former_name(&owner)) + ordinal;
        names[i] = (tn_name){owner.text, tn_mix(owner.hash) + ordinal, NULL, formers};
    }
    return names;
}

static tn_name name_at(const void *names, uint32_t number) { return ((const tn_name *)names)[number]; }

/* Such a save lists every `pick` that has state, so an owner that now has another has had its picks moved about. */
static bool has_new_sibling(const tn_module *module, const bool *is_taken, uint32_t first) {
    for (uint32_t i = first, end = tn_end_of_siblings(module, first); i < end; i++)
        if (tn_form_of_pick(module, i)->keys.entries && !is_taken[i]) return true;
    return false;
}

/* The saved rule whose `pick` has this name, or TN_NO_INDEX. */
static uint32_t find_rule(const tn_loader *l, tn_name name) {
    for (uint32_t i = 0; i < l->rules.count && !*name.text; i++)
        if (name.hash - tn_mix(i + 1) <= UINT32_MAX) return i;
    return TN_NO_INDEX;
}

static void read_by_place(tn_loader *l) {
    const tn_module *module = l->module;
    uint32_t *saved_rules = tn_scratch(l, module->rule_count, sizeof *saved_rules);
    for (uint32_t i = 0; saved_rules && i < l->rules.count; i++)
        if (l->rules.items[i].number != TN_NO_INDEX) saved_rules[l->rules.items[i].number] = i + 1;
    uint32_t count;
    const tn_name *names = tn_read_names(l, &count);
    const uint32_t *numbers =
        tn_match_names(l, names, count, name_at, name_by_place(l, saved_rules), module->pick_count);
    const uint32_t *first_picks = find_first_picks(l);
    bool *is_taken = tn_scratch(l, module->pick_count, sizeof *is_taken);
    if (!numbers || !first_picks || !is_taken) return;
    for (uint32_t i = 0; i < count; i++)
        if (numbers[i] != TN_NO_INDEX) is_taken[numbers[i]] = true;

    for (uint32_t i = 0; i < count; i++) {
        saved_pick pick = {0};
        read_state(l, &pick);
        if (!pick.used || !pick.latest) continue;
        const char *what = "dropped the state of";
        pick.form = numbers[i] == TN_NO_INDEX ? NULL : tn_form_of_pick(module, numbers[i]);
        if (pick.form && pick.form->keys.entries && !pick.form->ledger) {
            pick.successor = &module->picks[numbers[i]];
            carry_state(&pick, NULL, l->w->picks + pick.successor->state);
            if (pick.count == pick.form->count &&
                !has_new_sibling(module, is_taken, first_picks[pick.successor->owner] - 1))
                continue;
            what = "went by places, which are all that an older save holds, for the changed entries or neighbours of";
        }
        note_pick(l, what, find_rule(l, names[i]), names[i].text);
    }
}

void tn_read_picks(tn_loader *l) { (l->version < 3 ? read_by_place : read_by_contents)(l); }
