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
#define TN_VERSION_MINOR 2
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

/* A float NaN that can initialise a static object, which the NAN of a recent Windows SDK cannot. */
#if defined(__GNUC__) || defined(__clang__)
#define TN_NAN (__builtin_nanf(""))
#elif defined(_MSC_VER)
#define TN_NAN (-(float)((float)(1e300 * 1e300) * 0.0F))
#else
#define TN_NAN NAN
#endif

/* Likewise, since tcc does not take the negation of an infinity for a constant. */
#ifdef __TINYC__
#define TN_MINUS_INFINITY (-1e300 * 1e300)
#else
#define TN_MINUS_INFINITY (-HUGE_VAL)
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

enum { TN_LINE_VALUES = 8 };

/* Something that a player reads or hears, with the values that it was made with. It is a plain value, good in the world
 * that made it, and all zeros is the empty line. Two are the same line if they have the same `id`. */
typedef struct tn_line {
    tn_string id;
    uint32_t signature;              /* the runtime's */
    uint64_t values[TN_LINE_VALUES]; /* the runtime's */
} tn_line;

/* Negative values are errors. After anything but TN_OK and TN_CANCELLED, tn_error_message has the cause. */
typedef enum tn_status {
    TN_OK = 0,
    TN_CANCELLED = 1,     /* a handler or listener cancelled the event */
    TN_NOT_ALIVE = 2,     /* the entity is not alive, so nothing was done */
    TN_FAULT = -1,        /* Tenet code ran, and met a fault such as an index out of range; the world is whole */
    TN_NO_MEMORY = -2,    /* nothing changed; or, if Tenet code was running, the world can only be loaded or freed */
    TN_BUSY = -3,         /* not allowed while the world is running code or iterating; nothing changed */
    TN_BAD_ARGUMENT = -4, /* a NULL pointer, or a number out of range; nothing changed */
    TN_WRONG_WORLD = -5,  /* the world belongs to another program; nothing changed */
    TN_BAD_SAVE = -6,     /* it is damaged, or holds a value that this program cannot; nothing changed */
    TN_BAD_PACK = -7      /* it is damaged, of another version, or does not fit this world; nothing changed */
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

    /* While the world runs a pack: the most loop turns and calls under one call from the host. Going past it is a
     * fault. The default stops an endless loop within a few seconds. Compiled code has no such limit. */
    uint64_t step_limit;
} tn_config;

/* One winner of a query. */
typedef struct tn_candidate {
    int32_t rule; /* counts from 1, in source order */
    int32_t score;
    int32_t priority;
    tn_entity holder; /* the entity that the rule lives on, or TN_NONE */
} tn_candidate;

/* A rule that was offered: a `choice`. All zeros is no rule. */
typedef struct tn_choice {
    int32_t rule;
    tn_entity holder; /* the entity that the rule lives on, or TN_NONE */
    tn_entity chosen; /* the entity from `any`, or TN_NONE */
    tn_line title;
    uint64_t key; /* the same for all choices of one rule, in any build that has its name */
} tn_choice;

/* What became of a rule, in an explanation. */
typedef enum tn_outcome {
    TN_WINS,
    TN_UNDECIDED, /* only from `tenet explain`, which has only the facts */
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
    tn_entity chosen;      /* the entity from `any`, or TN_NONE */
    float utility;
    uint64_t latest_run;  /* more for a rule that ran later; 0 for one that never has */
    const char *lost_on;  /* of one that is outranked: the key that decided, such as "priority"; otherwise NULL */
    bool fails_on_option; /* its criteria hold, and `criterion` says what is wrong with its options */
} tn_verdict;

/* The verdict and its texts are good until this returns. */
typedef void tn_on_rule(void *user, const tn_verdict *verdict);

/* Where a walk over entities has got to. Its fields are the runtime's. */
typedef struct tn_cursor {
    const tn_entity *entities; /* the batch */
    uint32_t count;
    uint32_t filter;
    uint32_t row, end; /* what is left of the chunk or segment, after the batch */
    uint32_t segment;  /* the next */
    uint16_t driver;   /* the `loose` of the set that is being walked, or 0 for the tables */
    bool is_exact;     /* the whole batch passes, and has each component's values side by side */
    bool is_started;
    bool is_always_exact, needs_tests;
    const tn_entity *rows;
    const struct tn_chunk *chunk;
    const struct tn_listing *link; /* to the next table */
    const uint16_t *clause, *term; /* the filter's sets that are being walked, and the present one */
} tn_cursor;

/* A host's iteration over a `query`. Its fields are the runtime's. */
typedef struct tn_iteration {
    tn_world *world; /* NULL once it has ended */
    tn_cursor cursor;
    const tn_entity *untested; /* what is left of the cursor's candidates */
    uint32_t untested_count;
    uint32_t epoch;
    bool is_inner;
} tn_iteration;

/* The TN_VERSION that the library was built as, for a host that loads it at run time. */
TN_API int32_t tn_version(void);

/* ---- Worlds ---- */

/* Runs the `init` blocks, unless they have run. After a load, it starts the systems that the save did not know, and
 * runs the `load` blocks. The next tn_update does all this otherwise. */
TN_API tn_status tn_init(tn_world *world);

/* Advances time by `seconds`, which must be finite and not negative, and runs one update. One that is longer than a
 * million of the shortest fixed step is refused. */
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

/* The living entities in turn, for editors: start from TN_NONE, and stop when it gives that. */
TN_API tn_entity tn_next_entity(const tn_world *world, tn_entity previous);

/* ---- Saving ---- */

typedef struct tn_buffer {
    unsigned char *data;
    size_t size;
    size_t capacity; /* the runtime's */
} tn_buffer;

/* Fills `saved` with all that decides the world's future. After an error it is empty. */
TN_API tn_status tn_save(tn_world *world, tn_buffer *saved);

/* Frees what tn_save gave, with the allocator of the same world, and leaves it empty. */
TN_API void tn_buffer_free(tn_world *world, tn_buffer *saved);

/* Replaces all of the world's state with a save of this program or of an earlier build of it; or, on any error, none.
 * Runs no handlers. Keeps the hooks, externs, listeners and strings, and sets every `pointer` to NULL. */
TN_API tn_status tn_load(tn_world *world, const void *data, size_t size);

/* ---- Packs ---- */

/* From now on the world runs this pack, with its state carried over as by a save and a load; or, on any error, it goes
 * on as it was. Unlike a load, this keeps every `pointer`. It copies what it needs of the bytes. */
TN_API tn_status tn_reload(tn_world *world, const void *pack, size_t size);

/* Makes a world that runs a pack, with no generated code; <tenet/named.h> has the calls for it. `config` may be NULL.
 * Gives NULL after telling the error hook why. */
TN_API tn_world *tn_world_open(const void *pack, size_t size, const tn_config *config);

/* ---- Reflection ---- */

/* Saves hold these numbers, so they never change. */
typedef enum tn_kind {
    TN_KIND_BOOL,
    TN_KIND_I8,
    TN_KIND_I16,
    TN_KIND_I32,
    TN_KIND_I64,
    TN_KIND_U8,
    TN_KIND_U16,
    TN_KIND_U32,
    TN_KIND_U64,
    TN_KIND_F32,
    TN_KIND_F64,
    TN_KIND_STRING,
    TN_KIND_ENTITY,
    TN_KIND_POINTER,
    TN_KIND_ENUM,   /* an unsigned integer of its `size` */
    TN_KIND_RECORD, /* a struct, component, singleton, event or relation */
    TN_KIND_ARRAY,
    TN_KIND_LINE, /* a tn_line. From here on, a kind has members as a record does. */
    TN_KIND_LIST  /* its members are `count`, an `i32`, and `items`, an array */
} tn_kind;

/* A record's field, or an enum's value. */
typedef struct tn_member {
    const char *name;
    const char *was;            /* as for a type */
    const struct tn_type *type; /* NULL for an enum's value */
    uint32_t offset;
    bool is_timed;
    bool is_transient;
} tn_member;

/* Those of a generated header's program are constants, and outlive its worlds. Those that a world gives while it runs a
 * pack of the host's are good until it is reloaded or freed. */
typedef struct tn_type {
    tn_kind kind;
    const char *name; /* as the language spells it */
    /* The first name of its `@was`, or NULL. Any others follow its NUL, and then an empty one. `x!` is no former name,
     * and says that this has a name that `x` gave up. */
    const char *was;
    uint32_t size;  /* 0 for a record with no fields */
    uint32_t count; /* of `members`, in declared order; or an array's length */
    const tn_member *members;
    const struct tn_type *element;
    uint32_t number, over_alignment; /* the runtime's */
    const struct tn_type *index;     /* the enum of a table, which is an array; otherwise NULL */
    bool is_choice;                  /* the record is a tn_choice */
} tn_type;

/* Components and singletons are numbered from 0. A system's variables are a singleton with the system's name. A number
 * that is out of range gives NULL, false or TN_BAD_ARGUMENT, and an unknown name gives -1. */
TN_API int32_t tn_component_count(const tn_world *world);
TN_API const tn_type *tn_component_type(const tn_world *world, int32_t component);
TN_API int32_t tn_component_named(const tn_world *world, const char *name);

/* As a component's own functions. A tag's `get` is NULL. A NULL `value` stands for the defaults. */
TN_API bool tn_component_has(tn_world *world, tn_entity entity, int32_t component);
TN_API void *tn_component_get(tn_world *world, tn_entity entity, int32_t component);
TN_API tn_status tn_component_set(tn_world *world, tn_entity entity, int32_t component, const void *value);
TN_API tn_status tn_component_changed(tn_world *world, tn_entity entity, int32_t component);
TN_API tn_status tn_component_remove(tn_world *world, tn_entity entity, int32_t component);

TN_API int32_t tn_singleton_count(const tn_world *world);
TN_API const tn_type *tn_singleton_type(const tn_world *world, int32_t singleton);
TN_API int32_t tn_singleton_named(const tn_world *world, const char *name);
TN_API void *tn_singleton_get(tn_world *world, int32_t singleton);

/* ---- Strings ---- */

/* The number of a UTF-8 text, which is copied. It lasts as long as the world, and for a literal of the program it is
 * the same in all its worlds. Gives 0 for NULL, and on an error. */
TN_API tn_string tn_intern(tn_world *world, const char *text);

/* The text of a string, good as long as the world. A number that is no string gives "". */
TN_API const char *tn_text(const tn_world *world, tn_string string);

/* ---- Lines ---- */

/* Chooses the language of tn_line_text and `print`. `pt-BR`, `pt_BR` and `pt_BR.UTF-8` are one language, and `pt` will
 * do for it. Gives TN_BAD_ARGUMENT if the program has neither. A load or a reload keeps the choice, and no save holds
 * it. */
TN_API tn_status tn_language(tn_world *world, const char *language);

/* The program's languages, from 0, which is that of its source. A number that is out of range gives NULL. */
TN_API int32_t tn_language_count(const tn_world *world);
TN_API const char *tn_language_name(const tn_world *world, int32_t language);

/* Writes the line's text as snprintf would, but never cuts a character in two. Gives the length of the whole text in
 * bytes, or a negative tn_status. It allocates nothing. A line that the host kept has no text once a reload has dropped
 * it or changed its placeholders. */
TN_API int32_t tn_line_text(tn_world *world, const tn_line *line, char *text, size_t size);

/* Good as long as the world. The empty line's is "". */
TN_API const char *tn_line_id(const tn_world *world, const tn_line *line);

/* Makes the line that has this id and no placeholders, as a level file would. After an error it is the empty line. */
TN_API tn_status tn_line_named(tn_world *world, const char *id, tn_line *line);

/* ---- Hosts of tests and runs ---- */

/* Defined by the host, in C or C++, and not by the runtime. A generated `main` calls it for each new world. */
void tenet_setup(tn_world *world);

#ifdef __cplusplus
}
#endif

#endif
