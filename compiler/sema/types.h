// Types, and the declarations that make them. Equal types are one pointer.
#ifndef TENET_SEMA_TYPES_H
#define TENET_SEMA_TYPES_H

#include "base/diagnostic.h"
#include "base/map.h"
#include "syntax/tree.h"

typedef struct Type Type;
typedef struct Record Record;
typedef struct Expr Expr;
typedef struct System System;
typedef struct SystemBlock SystemBlock;
typedef LIST(SystemBlock *) SystemBlockList;

typedef unsigned Effects; // a set of Effect

// What every declared thing has.
typedef struct {
    const char *name; // interned
    Span span;        // of the name
    const char *doc;  // or NULL
    NameList was;     // from `@was`; see declarations/former_names.c for one that ends in `!`
    CodeSet allowed;  // from `@allow`, its own and those around it
} Declared;

typedef enum {
    TYPE_ERROR, // suits every use, so that one mistake gives one error
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_I8,
    TYPE_I16,
    TYPE_I32,
    TYPE_I64,
    TYPE_U8,
    TYPE_U16,
    TYPE_U32,
    TYPE_U64,
    TYPE_F32,
    TYPE_F64,
    TYPE_STRING,
    TYPE_ENTITY,
    TYPE_POINTER,
    TYPE_ENUM,
    TYPE_RECORD,
    TYPE_ARRAY
} TypeKind;

// The basic kinds, which have one type each, come first. A program can name all but the first two.
enum { FIRST_NAMED_KIND = TYPE_VOID + 1, BASIC_KIND_COUNT = TYPE_ENUM };

// For `case ANY_INTEGER_TYPE:`, in a switch that lists every kind.
// clang-format off
#define ANY_INTEGER_TYPE \
    TYPE_I8: case TYPE_I16: case TYPE_I32: case TYPE_I64: case TYPE_U8: case TYPE_U16: case TYPE_U32: case TYPE_U64
// clang-format on

typedef struct {
    Declared declared;
    const Type *type;
    LIST(Declared) values;
    Map values_by_name; // to an item of `values`
} Enum;

// Sizes are those of a 64-bit target. A string takes 4 bytes and an entity 8.
struct Type {
    TypeKind kind;
    const char *name; // as the language spells it
    uint32_t size, alignment;
    Enum *enumeration;   // TYPE_ENUM
    Record *record;      // TYPE_RECORD
    const Type *element; // TYPE_ARRAY
    int length;          // TYPE_ARRAY: at least 1
    const Type *index;   // TYPE_ARRAY: the enum of a table, or NULL
    int depth;           // of records and arrays inside one another; at most MAX_NESTING
};

typedef struct {
    Declared declared;
    Record *owner;
    const Type *type;
    Expr *initial; // constant; NULL for the type's own default
    bool is_timed;
    bool is_transient; // saves leave it out: it, or its record, is `@transient`
    int index;         // in declared order
    uint32_t offset;
} Field;
typedef LIST(Field *) FieldList;

typedef enum { RECORD_STRUCT, RECORD_COMPONENT, RECORD_SINGLETON, RECORD_EVENT, RECORD_RELATION } RecordKind;

// All but the first are types of the language's own, whose kind is RECORD_STRUCT and whose fields have no names that a
// program can use.
typedef enum { FORM_DECLARED, FORM_LINE, FORM_LIST, FORM_CHOICE } RecordForm;

enum { LIST_COUNT, LIST_ITEMS }; // the fields of a list

// The fields of a choice, as in tn_choice. A program can read the middle three.
enum { CHOICE_RULE, CHOICE_HOLDER, CHOICE_CHOSEN, CHOICE_TITLE, CHOICE_KEY };
#define CHOICE_SUMMARY                                                                                                 \
    "A rule that `top` has offered, which `run` can run later. It has a `title`, a `holder` and `chosen`."

// The fields of a line, as in tn_line. In an EXPR_RECORD, the values keep their own types.
enum { LINE_ID, LINE_SIGNATURE, LINE_FIRST_VALUE };
#define LINE_SUMMARY "Text that a player reads or hears. It has an id, may hold values, and is translated."

struct Record {
    Declared declared;
    RecordKind kind;
    RecordForm form;
    const Field *key; // what `==` compares; NULL where it has no `==`
    int index;        // among the records of its kind, in source order
    Type *type;
    FieldList fields;          // in declared order; none for a tag, whose size is 0
    FieldList stored;          // in the order of their offsets
    Map fields_by_name;        //
    bool is_ordered;           // `@ordered`
    bool is_transient;         // `@transient`
    bool is_single, cascades;  // relations: `@single` and `@cascade`
    bool is_told_loose;        // `@loose`
    uint32_t wanted_alignment; // `@align`, or 0
    uint32_t unpacked_size;    // what it would take in declared order
    System *system;            // for the hidden singleton that holds a system's variables, which has the system's name
    SystemBlockList
        handlers;      // in running order: an event's, or the `change` handlers whose filters require a component
    Effects effects;   // events: of its handlers alone, without the host's listeners
    bool is_recursive; // events: its handlers can lead to sending it again
    int loose;         // components: 1 + its number among those that are kept out of tables, or 0
    bool is_listed;    // a loose component that loops can walk
};
typedef LIST(Record *) RecordList;

// For kinds below BASIC_KIND_COUNT.
const Type *basic_type(TypeKind kind);

bool type_has_values(const Type *type); // all but TYPE_ERROR and TYPE_VOID
bool type_is_integer(const Type *type);
bool type_is_signed(const Type *type); // of integers
bool type_is_float(const Type *type);
bool type_is_number(const Type *type);
bool type_is_compound(const Type *type); // a record or an array
bool type_is_list(const Type *type);
// Of an array, a table or a list; otherwise NULL.
const Type *element_type(const Type *type);
// The most elements that one of those holds.
int capacity_of(const Type *sequence);
// What is left under any number of those.
const Type *innermost_type(const Type *type);

// Whether every value of `from` is a value of `to`, so that the conversion needs no `as`.
bool type_widens_to(const Type *from, const Type *to);

// Whether an integer type has the value with this sign and magnitude.
bool integer_fits(const Type *type, bool is_negative, uint64_t magnitude);
uint64_t integer_maximum(const Type *type);

bool type_is_line(const Type *type);
bool type_is_choice(const Type *type);
bool type_suits_per(const Type *type); // whether a limit or a `pick` can keep a state for each of its values
bool type_is_component(const Type *type);
// The word that declares it.
const char *record_kind_word(RecordKind kind);

// The one numeric type of all a struct's fields, which gives it arithmetic; or NULL.
const Type *vector_element(const Type *type);

#endif
