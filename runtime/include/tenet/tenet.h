/* Tenet's runtime: the part of the C interface that is the same for every program. A program's own header, which
 * `tenet build` writes, includes this one and adds its world's constructor, components, rulesets and functions.
 *
 * The runtime has no mutable globals. Different worlds may be used on different threads; one world, on one at a time.
 */
#ifndef TENET_TENET_H
#define TENET_TENET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TN_VERSION_MAJOR 0
#define TN_VERSION_MINOR 1
#define TN_VERSION_PATCH 0
#define TN_VERSION (TN_VERSION_MAJOR * 10000 + TN_VERSION_MINOR * 100 + TN_VERSION_PATCH)

/* Marks every function of the interface. Define TN_BUILD_SHARED while building a shared library of a program and the
 * runtime, and TN_USE_SHARED while using one. */
#if defined(TN_API)
#elif defined(TN_BUILD_SHARED) && defined(_WIN32)
#define TN_API __declspec(dllexport)
#elif defined(TN_USE_SHARED) && defined(_WIN32)
#define TN_API __declspec(dllimport)
#elif defined(TN_BUILD_SHARED) && defined(__GNUC__)
#define TN_API __attribute__((visibility("default")))
#else
#define TN_API
#endif

/* Raises a struct's alignment: `struct TN_ALIGNED(32) name { ... }`. */
#ifdef _MSC_VER
#define TN_ALIGNED(bytes) __declspec(align(bytes))
#else
#define TN_ALIGNED(bytes) __attribute((aligned(bytes)))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* All the state of one running program. Make one with the program's `_world_new`. */
typedef struct tn_world tn_world;

/* A handle. Once its entity is destroyed it is stale for good: no later entity gets the same value. */
typedef uint64_t tn_entity;
#define TN_NONE ((tn_entity)0)

/* Interned text: equal texts are equal numbers, and 0 is "". */
typedef uint32_t tn_string;

/* Negative values are errors. After anything but TN_OK and TN_CANCELLED, tn_error_message has the cause. */
typedef enum tn_status {
    TN_OK = 0,
    TN_CANCELLED = 1,     /* a handler or listener cancelled the event */
    TN_NOT_ALIVE = 2,     /* the entity is not alive, so nothing was done */
    TN_FAULT = -1,        /* Tenet code ran, and met a fault such as an index out of range; the world is whole */
    TN_NO_MEMORY = -2,    /* nothing changed; or, if Tenet code was running, the world can now only be freed */
    TN_BUSY = -3,         /* not allowed while the world is running code or iterating; nothing changed */
    TN_BAD_ARGUMENT = -4, /* a NULL pointer, or a number out of range; nothing changed */
    TN_WRONG_WORLD = -5   /* the world belongs to another program; nothing changed */
} tn_status;

/* How to make a world. Zero is the default for every field. */
typedef struct tn_config {
    /* Every random stream derives from this. */
    uint64_t seed;

    /* Passed to the hooks, and given by tn_user. */
    void *user;

    /* Works as realloc does: `old` is NULL for a new block, and a `size` of 0 frees. Blocks must be aligned to 8 bytes.
     * Return NULL to refuse. It must not call into the world. */
    void *(*allocate)(void *user, void *old, size_t old_size, size_t size);

    /* Gets each line that `print` makes, without a newline. The default writes to standard output. */
    void (*print)(void *user, const char *line);

    /* Gets each fault and each error, as it happens. The default writes to standard error. */
    void (*error)(void *user, tn_status status, const char *message);
} tn_config;

/* One winner of a query. */
typedef struct tn_candidate {
    int32_t rule; /* counts from 1, in source order */
    int32_t score;
    int32_t priority;
    tn_entity holder; /* the entity that the rule lives on, or TN_NONE */
} tn_candidate;

/* What became of a rule, in an explanation. */
typedef enum tn_outcome {
    TN_WINS,
    TN_UNDECIDED, /* only from `tenet explain`, which runs no code */
    TN_OUTRANKED,
    TN_DISABLED, /* its criteria hold, as for the next three */
    TN_SPENT,
    TN_COOLING,
    TN_UNHELD, /* no entity holds it, or its `per` entity is not alive */
    TN_FAILS
} tn_outcome;

/* One rule's part in the explanation of a query. A rule on entities has one for each holder. */
typedef struct tn_verdict {
    int32_t rule;
    tn_outcome outcome;
    int32_t rank; /* 1 for the winners, 2 for the best that they beat, and so on; 0 for a rule that is no candidate */
    int32_t score, priority; /* for a rule that fails, the score is that of the criteria that hold */
    int32_t failures;        /* how many of its `when` criteria fail */
    tn_entity holder;
    const char *name;
    const char *where;     /* "file:line" */
    const char *criterion; /* the first that fails or is undecided, as it is written; or NULL */
    const char *facts;     /* what that criterion looks at: "near = 0, speaker.Health is missing"; or NULL */
} tn_verdict;

/* The verdict and its texts are good until this returns. */
typedef void tn_on_rule(void *user, const tn_verdict *verdict);

/* Where a walk over entities has got to. Its fields are the runtime's. */
typedef struct tn_cursor {
    struct tn_chunk *chunk;
    uint32_t filter, table, first, count;
} tn_cursor;

/* A host's iteration over a `query`. Its fields are the runtime's. */
typedef struct tn_iteration {
    tn_world *world; /* NULL once it has ended */
    tn_cursor cursor;
    uint32_t epoch;
    bool is_inner;
} tn_iteration;

/* ---- Worlds ---- */

/* Runs the `init` blocks, unless they have run. The first tn_update does this otherwise. */
TN_API tn_status tn_init(tn_world *world);

/* Advances time by `seconds`, which must be finite and not negative, and runs one update. */
TN_API tn_status tn_update(tn_world *world, double seconds);

/* Runs the `shutdown` blocks if `init` ran, then frees everything. Only TN_BUSY leaves the world in being. NULL is
 * ignored. */
TN_API tn_status tn_world_free(tn_world *world);

/* The sum of all updates so far, in seconds. */
TN_API double tn_now(const tn_world *world);

TN_API void *tn_user(const tn_world *world);

/* Restarts every random stream, as if the world had been made with this seed. */
TN_API tn_status tn_seed(tn_world *world, uint64_t seed);

/* The cause of the latest error or TN_NOT_ALIVE, or "". Good until the next call on the world. */
TN_API const char *tn_error_message(const tn_world *world);

/* ---- Entities ---- */

/* Makes an entity with no components. Gives TN_NONE on an error. */
TN_API tn_entity tn_spawn(tn_world *world);

/* Makes an entity from the prefab of this name, as a level file would. Gives TN_NONE on an error. */
TN_API tn_entity tn_spawn_named(tn_world *world, const char *prefab);

/* The entity is not alive from now on. While the world is busy, its components stay readable until the queue drains. */
TN_API tn_status tn_destroy(tn_world *world, tn_entity entity);

TN_API bool tn_alive(const tn_world *world, tn_entity entity);

/* ---- Strings ---- */

/* The number of a UTF-8 text, which is copied. It lasts as long as the world, and for a literal of the program it is
 * the same in all its worlds. Gives 0 for NULL, and on an error. */
TN_API tn_string tn_intern(tn_world *world, const char *text);

/* The text of a string, good as long as the world. A number that is no string gives "". */
TN_API const char *tn_text(const tn_world *world, tn_string string);

/* ---- Hosts of tests and runs ---- */

/* Defined by the host, in C or C++, and not by the runtime. A generated `main` calls it for each new world. */
void tenet_setup(tn_world *world);

#ifdef __cplusplus
}
#endif

#endif
