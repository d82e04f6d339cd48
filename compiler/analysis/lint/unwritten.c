// `never-written`. The world's data is seen as a tree of *slots*: each component, singleton and relation, their fields,
// and the fields of the structs in those. All the elements of an array or a list share one slot. One walk marks the
// slots that are written, and another looks up those that criteria read.
#include "analysis/lint/parts.h"
#include "analysis/lint/reach.h"
#include "sema/builtins.h"
#include "sema/walk.h"

// The code that a game can run, and all code: that, tests, and the functions that nothing else reaches.
typedef enum { IN_GAME, IN_ANY_CODE, SCOPE_COUNT } Scope;

typedef struct Slot Slot;
struct Slot {
    Slot *parent;       // NULL for a whole record
    const Field *field; // likewise
    Map children;       // by field
    const Expr *whole_write[SCOPE_COUNT];
    const Expr *any_write[SCOPE_COUNT]; // of it or of a part
    bool is_copied;                     // a criterion takes the whole record as a value
    bool is_reported;
};

typedef struct {
    const Linter *linter;
    Arena *arena;
    EnterIndex *enter_handlers;
    Map records; // their slots
    Scope scope; // of the writes that are being marked

    Reach reading;
    Map excused_bodies;
    const Expr *latest_base; // of an EXPR_FIELD
    Map criteria_seen;
    LIST(const NamedCriterion *) criteria_waiting;
    LIST(const Expr *) reads; // EXPR_FIELDs
} Survey;

// ---- Slots ----

static Slot *slot_of_record(Survey *survey, const Type *type) {
    if (type->kind != TYPE_RECORD || type->record->kind == RECORD_STRUCT || type->record->kind == RECORD_EVENT)
        return NULL;
    return map_entry(survey->arena, &survey->records, type->record, sizeof(Slot));
}

static Slot *slot_of_field(Survey *survey, Slot *parent, const Field *field) {
    Slot *slot = map_entry(survey->arena, &parent->children, field, sizeof *slot);
    slot->parent = parent;
    slot->field = field;
    return slot;
}

// NULL unless the place is in a value of a component, a singleton or a relation, which may be a copy.
static Slot *slot_of_place(Survey *survey, const Expr *place) {
    if (place->kind != EXPR_FIELD && place->kind != EXPR_INDEX) return slot_of_record(survey, place->type);
    Slot *slot = slot_of_place(survey, place->operands.items[0]);
    if (!slot || place->kind == EXPR_INDEX || place->field->owner->form != FORM_DECLARED) return slot;
    return slot_of_field(survey, slot, place->field);
}

static bool is_stored(const Expr *expr) {
    return expr->kind == EXPR_COMPONENT || expr->kind == EXPR_SINGLETON || expr->kind == EXPR_LINK;
}

// One that may change the slot, or NULL.
static const Expr *write_of(const Slot *slot, Scope scope) {
    const Expr *write = slot->any_write[scope];
    for (; slot && !write; slot = slot->parent) write = slot->whole_write[scope];
    return write;
}

// ---- Writes ----

static void mark_written(const Survey *survey, Slot *slot, const Expr *where) {
    slot->whole_write[survey->scope] = where;
    for (; slot; slot = slot->parent) slot->any_write[survey->scope] = where;
}

// A record that is written out gives a value only to the fields that it names.
static void store_record(Survey *survey, const Expr *value) {
    Slot *slot = slot_of_record(survey, value->type);
    if (!slot) return;
    if (value->kind != EXPR_RECORD) {
        mark_written(survey, slot, value);
        return;
    }
    for (int i = 0; i < value->operands.count; i++)
        mark_written(survey, slot_of_field(survey, slot, value->type->record->fields.items[value->slots[i]]), value);
}

static void write_place(Survey *survey, const Expr *place) {
    if (is_stored(root_of_place(place))) mark_written(survey, slot_of_place(survey, place), place);
}

static void note_assignment(void *user, const Stmt *stmt) {
    if (stmt->kind != STMT_ASSIGN) return;
    if (is_stored(stmt->target) && stmt->op == OP_NONE)
        store_record(user, stmt->value);
    else
        write_place(user, stmt->target);
}

static void note_command(void *user, const Expr *expr) {
    if (changes_list(expr)) write_place(user, expr->operands.items[0]);
    bool is_add_or_link = expr->kind == EXPR_BUILTIN && (expr->builtin == BUILTIN_ADD || expr->builtin == BUILTIN_LINK);
    if (is_add_or_link || expr->kind == EXPR_SPAWN)
        FOR_EACH(Expr *, operand, expr->operands) store_record(user, *operand);
}

// The host can spawn any prefab, match any ruleset and call any exported function.
static void mark_writes(Survey *survey, Scope scope) {
    const Program *program = survey->linter->program;
    survey->scope = scope;
    Reach reach = {.arena = survey->arena,
                   .enter_handlers = survey->enter_handlers,
                   .user = survey,
                   .on_stmt = note_assignment,
                   .on_expr = note_command};
    FOR_EACH(Prefab *, prefab, program->prefabs)
        FOR_EACH(Expr *, part, (*prefab)->parts) store_record(survey, *part);
    FOR_EACH(Ruleset *, ruleset, program->rulesets)
        FOR_EACH(Rule *, rule, (*ruleset)->rules) reach_block(&reach, (*rule)->body.block);
    FOR_EACH(System *, system, program->systems)
        FOR_EACH(SystemBlock *, block, (*system)->blocks) reach_block(&reach, (*block)->body.block);
    FOR_EACH(Function *, function, program->functions)
        if ((*function)->is_export || scope == IN_ANY_CODE) reach_block(&reach, (*function)->body.block);
    if (scope == IN_ANY_CODE)
        FOR_EACH(Test *, test, program->tests) reach_block(&reach, (*test)->body.block);
    reach_bodies(&reach, INT64_MAX);
}

// ---- Reads ----

static bool is_excused(const Declared *declared) { return declared->allowed & CODE_BIT(CODE_NEVER_WRITTEN); }

static void note_read(void *user, const Expr *expr) {
    Survey *survey = user;
    if (survey->reading.body && map_get(&survey->excused_bodies, survey->reading.body)) return;
    if (expr->kind == EXPR_FIELD) {
        survey->latest_base = expr->operands.items[0];
        PUSH(survey->arena, survey->reads, expr);
    } else if (is_stored(expr) && expr != survey->latest_base) {
        slot_of_record(survey, expr->type)->is_copied = true;
    } else if (expr->kind == EXPR_CRITERION && map_add(survey->arena, &survey->criteria_seen, expr->criterion)) {
        if (!is_excused(&expr->criterion->declared)) PUSH(survey->arena, survey->criteria_waiting, expr->criterion);
    }
}

static void read_rule(Survey *survey, const Rule *rule) {
    for (int i = count_shared_criteria(rule->ruleset, rule->id - 1); i < rule->when.count; i++)
        if (criterion_may_get(survey->linter, rule, i, CODE_NEVER_WRITTEN))
            reach_expr(&survey->reading, rule->when.items[i]->condition);
    if (!rule_may_get(survey->linter, rule, CODE_NEVER_WRITTEN)) return;
    FOR_EACH(Criterion *, criterion, rule->prefer) reach_expr(&survey->reading, (*criterion)->condition);
    reach_expr(&survey->reading, rule->computed_odds);
    reach_expr(&survey->reading, rule->utility);
}

static void find_reads(Survey *survey) {
    const Program *program = survey->linter->program;
    survey->reading =
        (Reach){.arena = survey->arena, .enter_handlers = survey->enter_handlers, .user = survey, .on_expr = note_read};
    FOR_EACH(Function *, function, program->functions)
        if (is_excused(&(*function)->declared)) map_add(survey->arena, &survey->excused_bodies, &(*function)->body);
    FOR_EACH(Ruleset *, ruleset, program->rulesets)
        FOR_EACH(Rule *, rule, (*ruleset)->rules) read_rule(survey, *rule);
    for (int i = 0; i < survey->criteria_waiting.count; i++)
        reach_expr(&survey->reading, survey->criteria_waiting.items[i]->condition);
    reach_bodies(&survey->reading, INT64_MAX);
}

// ---- The warnings ----

static const char *name_of(Arena *arena, const Slot *slot) {
    const char *whole = slot->parent->field ? name_of(arena, slot->parent) : slot->field->owner->declared.name;
    return arena_format(arena, "%s.%s", whole, slot->field->declared.name);
}

static void check_read(Survey *survey, const Expr *read) {
    Slot *slot = slot_of_place(survey, read);
    if (!slot || !slot->field || slot->is_reported || write_of(slot, IN_GAME)) return;
    if (slot->parent->field && !write_of(slot->parent, IN_GAME)) return; // the struct as a whole gets the warning
    const Slot *record = slot;
    const Field *outermost = slot->field;
    for (; record->field; record = record->parent) {
        outermost = record->field;
        if (is_excused(&outermost->declared) || is_excused(&outermost->owner->declared)) return;
    }
    // What is read from a variable or a parameter is the world's data only if a criterion has copied that.
    if (!is_stored(root_of_place(read)) && !record->is_copied) return;

    slot->is_reported = true;
    Context *context = survey->linter->context;
    Diagnostic *warning =
        report(context, CODE_NEVER_WRITTEN, outermost->declared.span,
               "rules depend on `%s`, which keeps its default unless the host writes it", name_of(survey->arena, slot));
    add_note(context, warning, read->span, "it is read here");
    const Expr *idle = write_of(slot, IN_ANY_CODE);
    if (idle) add_note(context, warning, idle->span, "it is written here, in code that a game never runs");
}

void find_unwritten_fields(const Linter *linter) {
    Survey survey = {.linter = linter,
                     .arena = linter->arena,
                     .enter_handlers = index_enter_handlers(linter->arena, linter->program)};
    mark_writes(&survey, IN_GAME);
    mark_writes(&survey, IN_ANY_CODE);
    find_reads(&survey);
    FOR_EACH(const Expr *, read, survey.reads) check_read(&survey, *read);
}
