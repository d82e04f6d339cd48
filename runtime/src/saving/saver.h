/* What the files that write a save share. */
#ifndef TENET_SAVER_H
#define TENET_SAVER_H

#include <tenet/save_format.h>

typedef struct saver {
    tn_world *w;
    const tn_module *module;
    tn_buffer out;
    bool has_failed, keeps_pointers;
    TN_ARRAY(tn_string) strings; /* those met so far; a save numbers them from 1 */
    uint32_t *string_numbers;    /* by tn_string */
    /* For each of the program's rules, and then each other owner of a `pick`: 0 if the save leaves it out, else 1 + its
     * number. */
    uint32_t *owner_numbers;
    tn_mark_list marks;
    /* A first pass writes nothing, and only finds the keys of the choices, whose rules the save must name. */
    bool is_scouting;
    TN_ARRAY(uint64_t) choice_keys;
} saver;

/* ---- save.c ---- */

/* Gives NULL when memory has run out, or nothing is being written. */
unsigned char *tn_extend_save(saver *s, uint64_t size);
void tn_put_name(saver *s, tn_name name);
/* Its number in the save. `user` is the saver. */
uint32_t tn_number_string(void *user, tn_string string);

static inline void put(saver *s, uint64_t value, size_t size) {
    unsigned char *at = tn_extend_save(s, size);
    if (at) tn_put_number(at, value, size);
}

static inline void put_double(saver *s, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put(s, bits, 8);
}

/* ---- save_ledgers.c ---- */

/* Whether a save would hold anything of it. */
bool tn_ledger_has_state(const tn_world *w, uint32_t ledger);
/* Its parts and its rows. */
void tn_put_ledger(saver *s, uint32_t ledger);
void tn_put_limits(saver *s);

#endif
