// What the files of the checker share. Nothing outside sema includes this.
//
// One mistake gives one error: what is wrong becomes an EXPR_ERROR or a TYPE_ERROR, which every later check lets pass.
#ifndef TENET_SEMA_CHECKER_H
#define TENET_SEMA_CHECKER_H

#include "base/context.h"
#include "base/spelling.h"
#include "sema/analyse.h"
#include "sema/constant_lists.h"
#include "sema/load.h"
#include "sema/walk.h"

#define NOWHERE ((Span){0})

// Each is a bit, so that a use can ask for several.
typedef enum {
    SYMBOL_CONSTANT = 1 << 0,
    SYMBOL_ENUM = 1 << 1,
    SYMBOL_STRUCT = 1 << 2,
    SYMBOL_COMPONENT = 1 << 3,
    SYMBOL_SINGLETON = 1 << 4,
    SYMBOL_FUNCTION = 1 << 5,
    SYMBOL_RULESET = 1 << 6,
    SYMBOL_TEST = 1 << 7, // has a title and no name
    SYMBOL_EVENT = 1 << 8,
    SYMBOL_PREFAB = 1 << 9,
    SYMBOL_QUERY = 1 << 10,
    SYMBOL_SYSTEM = 1 << 11,
    SYMBOL_RELATION = 1 << 12,
    SYMBOL_RECORD = SYMBOL_RELATION | SYMBOL_STRUCT | SYMBOL_COMPONENT | SYMBOL_SINGLETON | SYMBOL_EVENT,
    SYMBOL_TYPE = SYMBOL_ENUM | SYMBOL_RECORD
} SymbolKind;
typedef unsigned SymbolKinds;

typedef struct Untyped Untyped;
typedef struct Referent Referent;
typedef LIST(Referent) ReferentList;

// A declaration at the top of a file.
typedef struct {
    SymbolKind kind;
    int index; // in Checker.symbols
    const DeclNode *node;
    Declared *declared;
    bool is_resolved;          // a constant has its value, a record its fields and size, or a prefab its parts
    bool is_in_cycle;          // and that has been reported
    bool lacks_members;        // an error cost it some fields, parameters or parts
    const ExprNode *alignment; // records: from `@align`
    Untyped *untyped;          // a constant that takes its type from each use; otherwise NULL
    Map parameters;            // functions and rulesets: each Local by its name
    Map rules;                 // rulesets: each Rule by its name
    union {
        Constant *constant;
        Enum *enumeration;
        Record *record;
        Function *function;
        Ruleset *ruleset;
        Prefab *prefab;
        Query *query;
        System *system;
        Test *test;
    };
} Symbol;

typedef enum {
    BINDING_LOCAL,     // local
    BINDING_COMPONENT, // the `component` of the entity in `local`; NULL after an error in the filter
    BINDING_CRITERION, // criterion
    BINDING_VARIABLE   // a system's: field
} BindingKind;

// What a name means inside a body or a ruleset.
typedef struct Binding {
    BindingKind kind;
    Name name;
    int depth; // of its scope
    struct Binding *hidden;
    Local *local;
    Record *component;
    NamedCriterion *criterion;
    Field *field;
} Binding;

// What `close_scope` goes back to.
typedef struct {
    int binding_count, depth;
} Scope;

typedef enum {
    OWNER_NONE,
    OWNER_FUNCTION,
    OWNER_RULE,
    OWNER_CRITERION,
    OWNER_GROUPS,
    OWNER_SYSTEM,
    OWNER_TEST
} OwnerKind;

// The declaration whose code is being checked.
typedef struct {
    OwnerKind kind;
    const Declared *declared;
    const Type *result;
    const Ruleset *ruleset;
    Rule *rule;
    const SystemBlock *block;
    bool in_criterion;
    int pick_count, roll_count;
    uint64_t local_bytes;
    int entity_loop_depth;
    bool *loop_is_left;     // of the innermost loop: whether it has a `break`; NULL outside loops
    ExprList criteria_used; // by an OWNER_CRITERION
} Owner;

typedef struct {
    Context *context;
    Arena *arena;
    Program *program;
    SymbolIndex *index; // the observer's; NULL unless an editor has asked

    LIST(Symbol *) symbols; // in source order
    Map symbols_by_name;
    Map array_types;       // by name
    Map untyped_originals; // from an override to the TypeNode that the host saw for the untyped constant it replaced
    Map searched_arrays;   // from a constant array and the type that `in` searches it in, to a ConstantList
    ConstantLists constant_lists;
    Map titles;           // from a Rule to the ExprNode of its `title`
    Map tags;             // each `#id` that is written anywhere
    Name source_language; // from `@language`
    Map lost_names;       // those that text which did not parse may have declared
    bool lacks_a_file;
    int64_t suggestions_weighed;

    LIST(Binding *) bindings; // those in scope, innermost last
    Map bindings_by_name;
    int scope_depth;

    Owner owner;
    const Symbol *resolving;      // the constant or record that is being worked out
    Untyped *defining;            // the untyped constant that is being read for the first time
    const char *constant_purpose; // inside a constant expression: what it is for, such as "a weight"
    int rule_count;
    int call_count, *slot_filled_by; // for each field or parameter, the number of the last call that gave it
} Checker;

// ---- merge/merge.c ----

// The declarations that make up the program, in source order. `extend` and `override` end here.
DeclNodeList merge_files(Checker *checker, const LoadedFiles *loaded);

// ---- declarations/declare.c ----

// Makes a symbol, and an empty part of the program, for each declaration.
void declare_all(Checker *checker, const LoadedFiles *loaded);

// ---- declarations/attributes.c ----

// Each is a bit: which attributes suit a place.
enum {
    TAKES_ALLOW = 1 << 0,
    TAKES_WAS = 1 << 1,
    TAKES_ORDERED = 1 << 2,
    TAKES_ALIGN = 1 << 3,
    TAKES_COMPLETE = 1 << 4,
    TAKES_TRANSIENT = 1 << 5,
    TAKES_LOOSE = 1 << 6,
    TAKES_LANGUAGE = 1 << 7,
    TAKES_SINGLE = 1 << 8,
    TAKES_CASCADE = 1 << 9,
    TAKES_RANK = 1 << 10
};

typedef struct {
    Declared declared;
    unsigned present; // TAKES_ bits
    const ExprNode *alignment;
    const char *ranking; // or NULL
} Attributes;

Attributes read_attributes(Checker *checker, Name name, const Preamble *preamble, unsigned suitable, CodeSet around);

// ---- declarations/trailing_docs.c ----

// Adds the file's to the program. It must come before mods are merged, which moves parts of the tree between files.
void gather_trailing_docs(Checker *checker, const FileNode *file);

// ---- declarations/former_names.c ----

// Reports each `@was` name that two things of one scope claim. It must come before any code, whose lines copy them.
void check_former_names(Checker *checker);
// The same for a system's variables, which are defined later.
void check_former_field_names(Checker *checker, Record *record);

// ---- lost_names.c ----

// Notes what the parts of a file that did not parse may have declared, so that using it is no further error.
void find_lost_names(Checker *checker, const FileNode *file);
void lose_names_in(Checker *checker, Span span);

// ---- names.c ----

Symbol *find_symbol(const Checker *checker, const char *name);
// NULL after an error. `noun` is what the use needs, such as "component".
Symbol *resolve_symbol(Checker *checker, Name name, SymbolKinds kinds, const char *noun);
Symbol *nearest_symbol(Checker *checker, const char *name, SymbolKinds kinds);
Field *resolve_field(Checker *checker, const Record *record, Name name);
int resolve_enum_value(Checker *checker, const Enum *enumeration, Name name); // -1 after an error
Local *resolve_parameter(Checker *checker, const Symbol *symbol, Name name);
Rule *resolve_rule(Checker *checker, const Symbol *ruleset, Name name);
LocalList parameters_of(const Symbol *symbol); // a function or a ruleset

const char *describe_symbol(const Symbol *symbol); // "a component"
void note_declaration(Checker *checker, Diagnostic *diagnostic, const Declared *declared);
Diagnostic *report_wrong_kind(Checker *checker, Name name, const Symbol *symbol, const char *noun);
void report_duplicate(Checker *checker, Name name, Span first);

// False once so many names were weighed that more suggestions would make the run slow.
bool may_suggest(Checker *checker, int name_count);
// Weighs a word that could have been meant, and tells the observer that it would do.
void suggest_word(const Checker *checker, Nearest *nearest, const char *word, const char *doc);
void suggest_symbols(Checker *checker, Nearest *nearest, SymbolKinds kinds);
// Adds the suggestion to the message. Gives NULL, and reports nothing, if an earlier error may have lost the name.
Diagnostic *report_unknown(Checker *checker, Name name, const char *suggestion, const char *format, ...)
    PRINTF_LIKE(4, 5);

// ---- scopes.c ----

Scope open_scope(Checker *checker);
void close_scope(Checker *checker, Scope scope);
void bind_name(Checker *checker, Binding binding);
const Binding *find_binding(const Checker *checker, const char *name);
void suggest_bindings(Checker *checker, Nearest *nearest);

// Counts towards the owner's limit, and is not bound.
Local *new_local(Checker *checker, LocalKind kind, Name name, const Type *type);
void bring_into_scope(Checker *checker, Local *local); // with the names in its filter

// ---- declarations/definitions.c ----

// Works out every enum, constant and record.
void define_data(Checker *checker);
// False, after an error, if the use is part of the symbol's own definition.
bool require_resolved(Checker *checker, Symbol *symbol, Span use);
// NULL for a second field of one name.
Field *define_field(Checker *checker, Record *record, const MemberNode *node);
// Those within the limit; the rest are an error.
MemberList members_of(Checker *checker, Symbol *symbol, const char *plural);

// ---- declarations/type_names.c ----

const Type *find_basic_type(const char *name);
const Type *resolve_type(Checker *checker, const TypeNode *node);
const Type *array_type(Checker *checker, const Type *element, int64_t length, Span span);
const Type *table_type(Checker *checker, const Type *element, const Type *index, Span span);
bool check_type_depth(Checker *checker, int depth, Span span);

// ---- declarations/built_in_records.c ----

const Type *line_type(Checker *checker);
const Type *choice_type(Checker *checker);
const Type *list_type(Checker *checker, const Type *element, int64_t capacity, Span span);
// What `==` compares: the value itself, unless its type has a `key`.
Expr *key_of_value(Checker *checker, Expr *value);

// ---- lines/ ----

// Of a NODE_STRING.
Expr *check_line(Checker *checker, const ExprNode *node);
// For a chain such as `"Hi " + name` where a line is needed: reports it, and gives true.
bool refuse_joined_line(Checker *checker, const ExprNode *chain);
// The names that a NODE_STRING would read, if it were a line.
NameList placeholder_roots(Checker *checker, const ExprNode *node);
// Gives the draft its id and its owner. NULL after an error.
const Line *add_line(Checker *checker, Line draft, const ExprNode *literal);
// For any operand of a comparison, which was checked as `value`.
void note_compared_line(Checker *checker, const ExprNode *node, const Expr *value);
void declare_source_language(Checker *checker, const ExprNode *node);
// Once all code is checked.
void add_languages(Checker *checker, const LoadedFiles *loaded);

// ---- declarations/functions.c ----

// Of a function or a ruleset.
LocalList check_parameters(Checker *checker, Symbol *symbol, LocalKind kind);
const Type *check_result_type(Checker *checker, const Symbol *symbol);
void check_function(Checker *checker, const Symbol *symbol);
void check_test(Checker *checker, const Symbol *symbol);

// ---- declarations/rulesets.c ----

void declare_rules(Checker *checker, Symbol *symbol);
void check_ruleset(Checker *checker, const Symbol *symbol);

// ---- declarations/rule_options.c ----

// The arguments of `@rank`, as Ruleset.ranking. NULL if they are not keys.
const char *read_ranking(Checker *checker, ExprNodeList arguments);
// Brings its holder into scope.
void check_rule_options(Checker *checker, Rule *rule, const RuleOptionsNode *node);
// Whether one of the names of a `per`, which has this type, will do. False after an error.
bool check_part(Checker *checker, const PerNode *per, const Name *name, const Type *type);
// Once all its rules are checked.
void settle_ranking(Checker *checker, Ruleset *ruleset);
// Its `title`, if that is a literal with no placeholders. Any code may ask, even before the rule is checked.
Expr *plain_title(Checker *checker, Rule *rule);

// ---- declarations/systems.c and schedule.c ----

void check_system(Checker *checker, Symbol *symbol);
// Once all are checked: finds system order, and lists the blocks in running order.
void schedule_systems(Checker *checker);

// ---- expressions/events.c ----

Expr *check_send(Checker *checker, const ExprNode *call);
Expr *check_post(Checker *checker, const ExprNode *call);
Expr *check_unpost(Checker *checker, const ExprNode *call);
Stmt *check_cancel(Checker *checker, Span span);

// ---- declarations/prefabs.c ----

void define_prefabs(Checker *checker);
Expr *check_spawn(Checker *checker, const ExprNode *call);

// ---- statements.c and assignments.c ----

// Of the current owner.
Body check_body(Checker *checker, const BlockNode *node, bool is_broken);
Stmt *new_stmt(Checker *checker, StmtKind kind, Span span);
Stmt *check_assignment(Checker *checker, const StmtNode *node);
// Reports a place, written as `node`, that cannot be assigned.
bool require_assignable(Checker *checker, const ExprNode *node, const Expr *target);
// Reports a place that is not a `timed` field in the world.
bool require_timed(Checker *checker, const Expr *place);

// ---- expressions/expressions.c ----
// A `hint` is the type that the context would like, or NULL. Literals take it if they can; nothing is converted to it.

Expr *check_expr(Checker *checker, const ExprNode *node, const Type *hint); // may be of TYPE_VOID
Expr *check_value(Checker *checker, const ExprNode *node, const Type *hint);
Expr *check_as(Checker *checker, const ExprNode *node, const Type *type);
// Gives the value if it is a component or an event, as `kind` says, and otherwise an error.
Expr *require_record(Checker *checker, Expr *value, RecordKind kind);
// A bool. The names that its `has` tests bind stay in the current scope.
Expr *check_condition(Checker *checker, const ExprNode *node);

Expr *new_expr(Checker *checker, ExprKind kind, const Type *type, Span span, int operand_count);
Expr *error_expr(Checker *checker, Span span);
// Reports a `type` error, and gives the EXPR_ERROR that stands for it.
Expr *reject(Checker *checker, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
// Adds a note to the latest diagnostic.
void advise(Checker *checker, const char *format, ...) PRINTF_LIKE(2, 3);
// The text for a message, or "..." if it is long.
const char *quote(Checker *checker, Span span);
const ExprNode *without_parentheses(const ExprNode *node);

// The name, if the node is nothing more.
static inline Name bare_name(const ExprNode *node) { return node->kind == NODE_NAME ? node->name : (Name){0}; }
static inline bool is_error(const Expr *expr) { return expr->kind == EXPR_ERROR; }

// ---- expressions/access.c ----

Expr *check_name(Checker *checker, const ExprNode *node, const Type *hint);
Referent clock_referent(Builtin clock); // `now` or `dt`
Expr *check_enum_value(Checker *checker, const ExprNode *node, const Type *hint);
Expr *check_field(Checker *checker, const ExprNode *node);
// An index into a sequence of this type, or NULL for any that counts in integers.
Expr *check_position(Checker *checker, const ExprNode *node, const Type *sequence);
Expr *check_index(Checker *checker, const ExprNode *node, const Type *hint);

// ---- expressions/literals.c ----

// How far an expression leaves its type to its context. Among several, the greatest decides.
typedef enum {
    OPEN_INTEGER, // `1 + 2`: any number
    OPEN_FLOAT,   // `c ? 1 : 2.5`: any float
    OPEN_NAME,    // `.red` or `none`
    OPEN_NOT      // it has a type of its own
} Openness;

// An expression, or several that must share a type, before they have it.
typedef struct {
    Openness level;
    bool names_constant; // an untyped one
    bool prefers_f64;    // it has a float function of an untyped integer
    unsigned misfits;    // a bit for each TypeKind of number that cannot hold one of its numbers
} Open;

Open openness(const Checker *checker, const ExprNode *node);
Open join_open(Open one, Open other);
// The hint for open expressions that stand beside a value of type `beside`, which may be NULL.
const Type *hint_for_open(Open open, const Type *beside, const Type *hint);
bool is_number_literal(const ExprNode *node); // with its minus sign
bool literal_fits(const ExprNode *node, const Type *type);
Expr *check_number(Checker *checker, const ExprNode *node, const Type *hint);
Expr *new_literal(Checker *checker, const Type *type, Span span, Scalar scalar);

// ---- expressions/conversions.c ----

// Converts without `as`. `destination`, which may be NULL, is the field or parameter that needs the type.
Expr *coerce(Checker *checker, Expr *expr, const Type *type, const Declared *destination);
Expr *check_cast(Checker *checker, const ExprNode *node);

// Expressions that must come to one type.
typedef struct {
    const char *what; // "the elements of an array"
    ExprNode *const *nodes;
    ExprList values; // one for each node: NULL, unless the caller has checked it
    const Type *hint;
    bool only_selects; // the result is one of the values, so they may as well take the hint's type at once
} Alike;

// Fills in and converts the values, and gives their type.
const Type *check_alike(Checker *checker, Alike alike);

// ---- expressions/constants.c ----

// `type` may be NULL. `purpose` is such as "a weight".
Expr *check_constant(Checker *checker, const ExprNode *node, const Type *type, const char *purpose);
// Any type of integer. False after an error.
bool check_integer_constant(Checker *checker, const ExprNode *node, const char *purpose, int64_t *value);
// From `least` up to the greatest i32. Gives `otherwise` for a NULL node, or after an error.
int32_t check_i32_constant(Checker *checker, const ExprNode *node, const char *purpose, int32_t least,
                           int32_t otherwise);
// The same, for a node that has been checked.
int32_t constant_as_i32(Checker *checker, const Expr *constant, const ExprNode *node, const char *purpose,
                        int32_t least, int32_t otherwise);
Expr *reject_as_not_constant(Checker *checker, Span span);

// The two halves of `check_constant`, less its conversion. The flaw is kept for the warnings, as the current owner's.
Expr *check_constant_value(Checker *checker, const ExprNode *node, const Type *hint, const char *purpose);
void note_flaw(Checker *checker, const Expr *constant);

// A stretch of checking whose diagnostics are dropped.
typedef struct {
    int diagnostic_count, error_count;
    jmp_buf *on_fatal;
} Trial;

Trial begin_trial(Context *context);
void end_trial(Context *context, Trial trial);

// ---- expressions/untyped.c ----

// False, with nothing done, if the constant has a type of its own.
bool define_untyped(Checker *checker, Symbol *symbol);
// NULL if the name means anything else here.
Untyped *find_untyped(const Checker *checker, const ExprNode *node);
Open untyped_openness(const Untyped *untyped);
Expr *use_untyped(Checker *checker, Untyped *untyped, const Type *hint, Span span);
// The type in which `as` reads it, on the way to `target`.
const Type *untyped_type_for_cast(Checker *checker, Untyped *untyped, const Type *target);

// ---- expressions/arithmetic.c ----

Expr *check_unary(Checker *checker, const ExprNode *node, const Type *hint);
Expr *check_arithmetic(Checker *checker, const ExprNode *node, const Type *hint);
// The right side of `target op= node`.
Expr *check_compound_operand(Checker *checker, const Expr *target, Operator op, const ExprNode *node);

// ---- expressions/comparisons.c ----

bool require_comparable(Checker *checker, const Type *type, bool needs_order, Span span);
Expr *check_comparison(Checker *checker, const ExprNode *node);
Expr *check_membership(Checker *checker, const ExprNode *node);
Expr *check_range_test(Checker *checker, const ExprNode *node);

// ---- expressions/choices.c ----

Expr *check_array(Checker *checker, const ExprNode *node, const Type *hint);
Expr *check_fallback(Checker *checker, const ExprNode *node, const Type *hint);
Expr *check_conditional(Checker *checker, const ExprNode *node, const Type *hint);
Expr *check_pick(Checker *checker, const ExprNode *node, const Type *hint);

// ---- expressions/sequences.c ----

Expr *check_table(Checker *checker, const ExprNode *node, const Type *hint);
// NULL unless the node is the name of an enum.
const Enum *enum_named_by(Checker *checker, const ExprNode *node);
// As a constant array.
Expr *values_of_enum(Checker *checker, const Enum *enumeration, Span span);
// `len`, or `capacity`.
Expr *check_length(Checker *checker, const ExprNode *call, bool is_capacity);
// `index_of` or `overlaps`.
Expr *check_search(Checker *checker, const ExprNode *call, Builtin builtin);
Expr *check_list_change(Checker *checker, const ExprNode *call, Builtin builtin);

// ---- expressions/links.c ----

// `source.Relation[target]`
Expr *check_link_data(Checker *checker, const ExprNode *node, Expr *source);
// Unless it `is_expected`, a call of `targets` or `sources` is an error.
Expr *check_link_call(Checker *checker, const ExprNode *call, Builtin builtin, bool is_expected);
// NULL unless the node is such a call. `result` is as code.h says of those.
Expr *check_ends(Checker *checker, const ExprNode *node, TypeKind result, Span span);
bool names_ends(const char *name); // `targets` or `sources`

// ---- expressions/filters.c ----

Filter *check_filter(Checker *checker, const ArgumentList *terms, Span span);
void bind_filter(Checker *checker, const Filter *filter, Local *entity);
Record *resolve_component(Checker *checker, const ExprNode *node);
Expr *check_has(Checker *checker, const ExprNode *node); // binds its names in the current scope

// ---- storage.c ----

// Once all code is checked: decides which components are loose.
void choose_storage(Checker *checker);

// ---- expressions/calls.c ----

Expr *check_call(Checker *checker, const ExprNode *node, const Type *hint);
Expr *check_match(Checker *checker, const ExprNode *node);
// `Bark(...)`, as an EXPR_MATCH or EXPR_SCORE. `keyword` is the word of the language that needs it.
Expr *check_query(Checker *checker, const ExprNode *node, ExprKind kind, const char *keyword);

// ---- expressions/contests.c ----

// Whether it is a call of the built-in `any`.
bool is_any(const Checker *checker, const ExprNode *node);
Expr *check_any(Checker *checker, const ExprNode *call);
Expr *check_top(Checker *checker, const ExprNode *call);
Expr *check_run(Checker *checker, const ExprNode *call);
// Reads `Bark` or `Bark.circus` into the expression. False after an error.
bool resolve_rule_path(Checker *checker, const ExprNode *node, Expr *expr);
// `times`, `since` or `enabled`, by the result.
Expr *check_history(Checker *checker, const ExprNode *call, TypeKind result);
Expr *check_rule_as_choice(Checker *checker, const ExprNode *node);

// ---- expressions/vectors.c ----

// A call of a built-in for structs of floats, whose first argument is already checked.
Expr *check_vector_call(Checker *checker, Builtin builtin, const ExprNode *node, Expr *first);

// ---- expressions/builtins.c ----

typedef struct BuiltinCall BuiltinCall;

// NULL if there is none, or if the program declares something of that name to call.
const BuiltinCall *find_builtin(const Checker *checker, const char *name);
// How open the call is when all its arguments are integer literals.
Openness builtin_openness(const BuiltinCall *builtin);
Expr *check_builtin(Checker *checker, const BuiltinCall *builtin, const ExprNode *node, const Type *hint);
void suggest_builtins(Nearest *nearest);
ReferentList callable_builtins(const Checker *checker); // by the code that is being checked

#endif
