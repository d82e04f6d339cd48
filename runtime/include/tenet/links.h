/* Relations: how they are described, how their links are kept, and what generated code calls. Not for hosts. */
#ifndef TENET_LINKS_H
#define TENET_LINKS_H

#include "storage.h"

/* ---- The description ---- */

typedef struct tn_relation_info {
    const tn_type *type;
    const void *initial; /* NULL only if it has no fields */
    bool is_single, cascades;
} tn_relation_info;

/* An entity's links are in two lists, oldest first: those from it, and those to it. */
typedef enum tn_side { TN_FROM, TN_TO } tn_side;

/* The rest of the runtime reaches links only through these, so a program with no relations links none of their code. */
typedef struct tn_relation_code {
    /* The queue ends with the destruction of one entity, from byte `start`. Adds those of all that it cascades to, and
     * flags them as dying. False, with nothing changed, for want of memory. */
    bool (*cascade)(tn_world *w, uint32_t start);
    /* Ends all the links of the entity in this slot. */
    void (*forget)(tn_world *w, uint32_t index);
    void (*end_due_fields)(tn_world *w);
    tn_entity (*next)(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity, void *cursor);
    void (*release)(tn_world *w);
    /* Gives the link between two living entities, which starts with the defaults if it is new; NULL for want of memory.
     */
    struct tn_link *(*obtain)(tn_world *w, uint32_t relation, tn_entity source, tn_entity target);
    /* `member` is a timed field's place in declared order. False for want of memory. */
    bool (*set_expiry)(tn_world *w, uint32_t relation, struct tn_link *link, uint32_t member, double time);
} tn_relation_code;

typedef struct tn_relation_table {
    const tn_relation_info *items;
    uint32_t count;
    bool cascades; /* any of them does */
    const tn_relation_code *code;
} tn_relation_table;

extern const tn_relation_code tn_relation_functions;

/* ---- Storage. Links are numbered from 1, and never move. ---- */

/* After it come a deadline for each timed field, negative for none, and then its data. */
typedef struct tn_link {
    uint32_t ends[2];   /* the slots of its source and its target; it ends before either is used again */
    uint32_t places[2]; /* in the list of each. Once it has ended, the first is the next free number. */
    uint64_t order;     /* of making, from 1; 0 once it has ended */
} tn_link;

enum { TN_LINK_SHEET_SLOTS = 64 };
typedef struct tn_link_sheet {
    struct tn_link_list *lists[2][TN_LINK_SHEET_SLOTS];
} tn_link_sheet;

typedef struct tn_link_segment {
    char *links;
    void *block; /* which may start earlier, for alignment */
} tn_link_segment;

/* The links of one relation. */
typedef struct tn_link_store {
    TN_ARRAY(tn_link_segment) segments; /* each has `1 << segment_bits` links */
    TN_ARRAY(tn_link_sheet *) sheets;   /* by slot; NULL until one of its slots has a link */
    uint32_t count, highest, first_free;
    uint32_t stride, data_offset, segment_bits, timed_count;
    uint64_t latest_order;
    tn_mark_list expiries; /* a heap. An entry's `place` is a link, and its `key` a field; it may be out of date. */
} tn_link_store;

static inline tn_link *tn_link_at(const tn_link_store *store, uint32_t number) {
    uint32_t place = number - 1;
    size_t row = place & ((1U << store->segment_bits) - 1);
    return (tn_link *)(void *)(store->segments.items[place >> store->segment_bits].links + row * store->stride);
}

static inline void *tn_data_of_link(const tn_link_store *store, tn_link *link) {
    return (char *)link + store->data_offset;
}

/* Of the timed field that has this place in declared order. */
static inline double *tn_link_deadline(const tn_type *type, tn_link *link, uint32_t member) {
    double *deadline = (double *)(void *)(link + 1);
    while (member--) deadline += type->members[member].is_timed;
    return deadline;
}

/* ---- For a program's code. What makes a link or an expiry may run out of memory. ---- */

/* Its data, or the relation's defaults. Code writes to it only after tn_make_link has given true. */
#define TN_LINK(T, w, source, target) ((T *)tn_link_or_default(w, T##__id, source, target))
void *tn_link_or_default(const tn_world *w, uint32_t relation, tn_entity source, tn_entity target);

bool tn_is_linked(const tn_world *w, uint32_t relation, tn_entity source, tn_entity target);
/* Gives whether the link is there now, which takes both ends to be alive. */
bool tn_make_link(tn_world *w, uint32_t relation, tn_entity source, tn_entity target);
/* The same, and then its data is replaced and its expiries end. `value` is NULL where there are no fields. */
void tn_set_link(tn_world *w, uint32_t relation, tn_entity source, tn_entity target, const void *value);
void tn_unlink(tn_world *w, uint32_t relation, tn_entity source, tn_entity target);

/* These are of the other ends that are alive. */
int32_t tn_count_links(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity);
tn_entity tn_first_link(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity);
/* The cursor is TN_LINK_CURSOR_WORDS of uint64_t, which start as zeros. Gives TN_NONE at the end. */
enum { TN_LINK_CURSOR_WORDS = 4 };
tn_entity tn_next_link(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity, void *cursor);

/* `member` is a timed field's place in declared order. */
void tn_link_expire_after(tn_world *w, uint32_t relation, uint32_t member, tn_entity source, tn_entity target,
                          double seconds);
void tn_link_cancel_expiry(tn_world *w, uint32_t relation, uint32_t member, tn_entity source, tn_entity target);
double tn_link_remaining(const tn_world *w, uint32_t relation, uint32_t member, tn_entity source, tn_entity target);

/* ---- For the host, in any world of the module ---- */

tn_status tn_host_link(tn_world *w, const tn_module *module, const char *call, tn_handle relation, tn_entity source,
                       tn_entity target, const void *value);
tn_status tn_host_unlink(tn_world *w, const tn_module *module, const char *call, tn_handle relation, tn_entity source,
                         tn_entity target);
bool tn_host_is_linked(tn_world *w, const tn_module *module, const char *call, tn_handle relation, tn_entity source,
                       tn_entity target);
void *tn_host_get_link(tn_world *w, const tn_module *module, const char *call, tn_handle relation, tn_entity source,
                       tn_entity target);
int32_t tn_host_list_links(tn_world *w, const tn_module *module, const char *call, tn_handle relation, tn_side side,
                           tn_entity entity, tn_entity *others, int32_t capacity);
tn_status tn_host_link_for(tn_world *w, const tn_module *module, const char *call, tn_handle relation, uint32_t member,
                           tn_entity source, tn_entity target, const void *value, double seconds);
double tn_host_link_remaining(tn_world *w, const tn_module *module, const char *call, tn_handle relation,
                              uint32_t member, tn_entity source, tn_entity target);

/* ---- What the files of relations/ share ---- */

/* NULL unless both ends still have their data, and are linked. */
tn_link *tn_find_link(const tn_world *w, uint32_t relation, tn_entity source, tn_entity target);
tn_link *tn_obtain_link(tn_world *w, uint32_t relation, tn_entity source, tn_entity target);
uint32_t tn_number_of_link(const tn_link_store *store, const tn_link *link);
/* False for want of memory. */
bool tn_store_link(tn_world *w, uint32_t relation, tn_entity source, tn_entity target, const void *value);
/* Gives how many there are, which may be more than the capacity. */
int32_t tn_list_links(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity, tn_entity *others,
                      int32_t capacity);
bool tn_reserve_link_expiry(tn_world *w, uint32_t relation);
bool tn_set_link_expiry(tn_world *w, uint32_t relation, tn_link *link, uint32_t member, double time);
void tn_end_due_link_fields(tn_world *w);
bool tn_open_link_stores(tn_world *w);

/* For the interpreter: a tn_service from TN_SERVE_IS_LINKED to TN_SERVE_LINK_REMAINING, or TN_SERVE_LINK. */
uint64_t tn_serve_links(tn_world *w, unsigned service, const uint64_t *operands);

#endif
