/* What the files of loading share. A save is read into a new world, whose state the real one takes only at the end.
 *
 * Nothing in a save is trusted, checksum or not. The first failure sticks: later reads give zeros and empty lists. */
#ifndef TENET_LOAD_H
#define TENET_LOAD_H

#include "save_format.h"

typedef struct tn_saved_type tn_saved_type;

/* How the members of a saved record or enum become those of one of this program's. */
typedef struct tn_pairing {
    struct tn_pairing *next;
    const tn_type *type;
    uint32_t *members; /* for each saved one; or TN_NO_INDEX */
    bool *is_given;    /* for each of the program's */
} tn_pairing;

struct tn_saved_type {
    tn_kind kind;
    tn_name name;
    uint32_t count, depth;
    size_t size;
    tn_name *names;
    tn_saved_type **members; /* an array's one is its element */
    tn_pairing *pairings;
};

/* The save's components, singletons or events. */
typedef struct tn_saved_records {
    uint32_t count;
    tn_saved_type **types;
    uint32_t *numbers; /* in this program; or TN_NO_INDEX */
} tn_saved_records;

typedef struct tn_loader {
    tn_world *live, *w;
    const tn_module *module;
    const unsigned char *at, *end;
    uint32_t version;
    tn_status status;
    char message[400];
    struct tn_scratch *scratch;
    tn_bytes notes; /* for the print hook, if all goes well; each ends in a NUL */

    tn_string *strings;
    uint32_t string_count;
    tn_saved_records components, singletons, events;
    TN_ARRAY(uint32_t) rules; /* for each saved one: its number among this program's, or TN_NO_INDEX */
} tn_loader;

#ifdef __GNUC__
#define TN_PRINTS __attribute__((format(printf, 2, 3)))
#else
#define TN_PRINTS
#endif

/* ---- load_reader.c ---- */

TN_PRINTS void tn_reject(tn_loader *l, const char *format, ...);
/* Gives `holds`; if that is false, the save is malformed. */
bool tn_expect(tn_loader *l, bool holds);
/* Gives `succeeded`; if that is false, memory has run out. */
bool tn_obtained(tn_loader *l, bool succeeded);
TN_PRINTS void tn_note(tn_loader *l, const char *format, ...);

/* Zeros that last until the load ends; NULL after a failure. */
void *tn_scratch(tn_loader *l, size_t count, size_t size);
void tn_free_scratch(tn_loader *l);

/* NULL after a failure. */
const unsigned char *tn_read_bytes(tn_loader *l, uint64_t size);
uint64_t tn_read(tn_loader *l, size_t size);
double tn_read_double(tn_loader *l);
/* Of things that take at least `least_size` bytes each, so that a count cannot ask for more than the save could hold.
 */
uint32_t tn_read_count(tn_loader *l, size_t least_size);
const char *tn_read_text(tn_loader *l);
tn_name tn_read_name(tn_loader *l);
/* A count, then that many names. */
tn_name *tn_read_names(tn_loader *l, uint32_t *count);

/* For each saved name, gives the number of the one thing of this program that it is now, or TN_NO_INDEX. NULL after a
 * failure. */
typedef tn_name tn_namer(const void *things, uint32_t number);
uint32_t *tn_match_names(tn_loader *l, const tn_name *saved, uint32_t saved_count, tn_namer *name_of,
                         const void *things, uint32_t count);

/* ---- load_values.c ---- */

/* Reads the types, and the lists of components, singletons and events. */
void tn_read_types(tn_loader *l);
/* NULL after a failure. */
const tn_pairing *tn_pair(tn_loader *l, tn_saved_type *saved, const tn_type *type);
/* Turns `count` saved records into this program's. What the save lacks comes from `initial`, or is zero. */
void tn_convert(tn_loader *l, tn_saved_type *saved, const unsigned char *from, const tn_type *type, const void *initial,
                void *to, size_t count);

/* ---- load_state.c ---- */

/* Reads all that follows the types, up to the strings. */
void tn_read_state(tn_loader *l);

#endif
