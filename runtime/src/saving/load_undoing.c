/* Unlike a load, a reload may go back: to a program from before a rename, or to one that has another in its place. */
#include <tenet/loading.h>

static bool has_former_name(tn_name name) { return tn_take_former_name(&name) != 0; }

/* Gives each unmatched saved thing that has a former name to the first unmatched thing that it `becomes`. */
static void match_renamed(const tn_matching *m, bool (*becomes)(const tn_matching *m, tn_name saved, tn_name name)) {
    for (uint32_t k = 0; k < m->saved_count; k++) {
        for (uint32_t i = 0; i < m->count && m->numbers[k] == TN_NO_INDEX && has_former_name(m->saved[k]); i++) {
            if (m->is_matched[i] || !becomes(m, m->saved[k], m->name_of(m->things, i))) continue;
            m->numbers[k] = i;
            m->is_matched[i] = true;
        }
    }
}

/* If the program has a thing of the saved one's present name too, it goes back only if it took that name from another.
 */
static bool goes_back_to(const tn_matching *m, tn_name saved, tn_name name) {
    if (!tn_was_called(saved, name.hash) || tn_was_called(name, tn_reuse_mark(saved.hash))) return false;
    for (uint32_t k = 0; k < m->saved_count; k++)
        if (tn_was_called(saved, tn_reuse_mark(m->saved[k].hash))) return true;
    for (uint32_t i = 0; i < m->count; i++)
        if (m->name_of(m->things, i).hash == saved.hash) return false;
    return true;
}

void tn_undo_renames(const tn_matching *m) { match_renamed(m, goes_back_to); }

static bool is_a_mark(const tn_matching *m, uint64_t hash) {
    for (uint32_t k = 0; k < m->saved_count; k++)
        if (tn_reuse_mark(m->saved[k].hash) == hash) return true;
    return false;
}

/* Whether the saved thing once had the other's name, or one of its former names. */
static bool shares_a_name(const tn_matching *m, tn_name saved, tn_name name) {
    for (uint64_t hash = name.hash; hash; hash = tn_take_former_name(&name))
        if (tn_was_called(saved, hash) && !is_a_mark(m, hash)) return true;
    return false;
}

void tn_replace_renames(const tn_matching *m) { match_renamed(m, shares_a_name); }
