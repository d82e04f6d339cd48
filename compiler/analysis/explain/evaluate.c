#include "analysis/explain/evaluate.h"

#include <string.h>
#include <tenet/world.h>

#include "analysis/explain/excerpt.h"
#include "analysis/explain/stage.h"
#include "pack/pack.h"
#include "rules/facts.h"
#include "rules/mentions.h"
#include "sema/builtins.h"
#include "sema/spelling.h"
#include "syntax/one_line.h"

enum { MOST_STEPS = 1000000, MOST_NOTES = 8 };

typedef struct {
    uint64_t turn; // for which it holds; or 0
    ReadingKind kind;
    StagedScalar value;
    void *list; // takes the place of `value`, for a list of scalars
} Answer;

// Equal expressions share one.
struct Quantity {
    const Expr *expr;
    const Watch *watch; // NULL for a constant
    tn_handle function;
    Answer *latest;
};
typedef LIST(Quantity *) QuantityList;

// The interpreter stops at the first thing that is undecided, but `undecided || true` is true. So the operands of `&&`,
// `||` and `!` are evaluated apart.
struct Condition {
    const Expr *expr;
    LIST(const Condition *) operands;
    const Quantity *value; // of any other test, but a named criterion
    QuantityList needs;    // if one of these is missing, the test is false even where it is undecided
};

struct Evaluator {
    Arena *arena;
    const Program *program;
    Excerpt *excerpt;
    const Truth *named;
    QuantityList watched;
    Map quantities; // by their spellings
    Text spelling;
    Interner spellings;
    Map constant_spellings;
    Stage stage;

    const Situation *situation;
    uint64_t turn; // counts the situations
    StringList notes;
    ReadingKind outcome;  // of the watch that is running
    bool has_asked_named; // likewise
    const char *refusal;  // the runtime's latest error before there is a world
};

Evaluator *new_evaluator(Arena *arena, const Program *program, const Ruleset *ruleset, CallPolicy calls,
                         const Truth *named) {
    Evaluator *evaluator = NEW(arena, Evaluator);
    *evaluator = (Evaluator){.arena = arena,
                             .program = program,
                             .excerpt = new_excerpt(arena, program, ruleset, calls == CALLS_RUN),
                             .named = named,
                             .spelling.arena = arena};
    return evaluator;
}

// ---- What will be asked ----

static void spell_name(void *bytes, const Expr *expr) {
    if (expr->kind == EXPR_LOCAL) spell_address(bytes, expr->local);
    if (expr->kind == EXPR_CRITERION) spell_address(bytes, expr->criterion);
}

static Quantity *quantity_of(Evaluator *evaluator, const Expr *expr) {
    Text *bytes = &evaluator->spelling;
    Speller speller = {bytes, &evaluator->spellings, &evaluator->constant_spellings, bytes, spell_name, NULL};
    spell_expr(&speller, expr);
    const char *key = finish_spelling(&speller, 0);
    Quantity *quantity = map_entry(evaluator->arena, &evaluator->quantities, key, sizeof *quantity);
    if (quantity->expr) return quantity;
    quantity->expr = expr;
    if (expr->is_constant) return quantity;
    quantity->latest = NEW(evaluator->arena, Answer);
    if (type_is_list(expr->type) && shows_value(expr->type))
        quantity->latest->list = arena_allocate(evaluator->arena, expr->type->size);
    quantity->watch = add_watch(evaluator->excerpt, expr);
    PUSH(evaluator->arena, evaluator->watched, quantity);
    return quantity;
}

const Quantity *add_quantity(Evaluator *evaluator, const Expr *expr) { return quantity_of(evaluator, expr); }

const Quantity *add_option(Evaluator *evaluator, const Expr *option) {
    note_condition(evaluator->excerpt, option);
    return quantity_of(evaluator, option);
}

const Quantity *add_field_of(Evaluator *evaluator, const Expr *record, int index) {
    Field *field = record->type->record->fields.items[index];
    Expr *whole = NEW(evaluator->arena, Expr);
    *whole = *record;
    Expr *part = NEW(evaluator->arena, Expr);
    *part = (Expr){.kind = EXPR_FIELD, .type = field->type, .span = record->span, .field = field};
    PUSH(evaluator->arena, part->operands, whole);
    return quantity_of(evaluator, part);
}

const Program *evaluated_program(const Evaluator *evaluator) { return evaluator->program; }

// Whether it is missing, or false, whenever one of its operands is missing.
static bool needs_its_operands(const Expr *expr) {
    static const ExprKind kinds[] = {EXPR_COMPONENT,  EXPR_FIELD,   EXPR_INDEX,        EXPR_RECORD,   EXPR_ARRAY,
                                     EXPR_CONVERT,    EXPR_CALL,    EXPR_IN_CONSTANTS, EXPR_IN_ARRAY, EXPR_IN_RANGE,
                                     EXPR_ARITHMETIC, EXPR_COMPARE, EXPR_UNARY,        EXPR_LINK};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (expr->kind == kinds[i]) return true;
    return is_mathematics(expr) || searches_sequence(expr) || asks_about_links(expr);
}

static bool may_be_undecided(const Expr *expr) {
    if (expr->is_constant || expr->kind == EXPR_SINGLETON || expr->kind == EXPR_HISTORY) return false;
    if (expr->kind == EXPR_LOCAL) return expr->local->kind != LOCAL_FACT;
    if (expr->kind == EXPR_CALL || !needs_its_operands(expr)) return true;
    FOR_EACH(Expr *, operand, expr->operands)
        if (may_be_undecided(*operand)) return true;
    return false;
}

static void add_needs(Evaluator *evaluator, QuantityList *needs, const Expr *expr) {
    if (!needs_its_operands(expr)) return;
    FOR_EACH(Expr *, each, expr->operands) {
        const Expr *operand = *each;
        bool is_sure = operand->is_constant || (operand->kind == EXPR_LOCAL && !operand->local->is_optional);
        // Where a truth value's operand is missing, it is false and not missing.
        if (is_sure || operand->type->kind == TYPE_BOOL) continue;
        if (may_be_undecided(operand)) {
            add_needs(evaluator, needs, operand);
        } else {
            Quantity *need = quantity_of(evaluator, operand);
            PUSH(evaluator->arena, *needs, need);
        }
    }
}

static const Condition *split(Evaluator *evaluator, const Expr *expr) {
    Condition *condition = NEW(evaluator->arena, Condition);
    condition->expr = expr;
    if (expr->kind == EXPR_AND || expr->kind == EXPR_OR || expr->kind == EXPR_UNARY) {
        FOR_EACH(Expr *, each, expr->operands) {
            const Condition *operand = split(evaluator, *each);
            PUSH(evaluator->arena, condition->operands, operand);
        }
    } else if (expr->kind != EXPR_CRITERION) {
        condition->value = quantity_of(evaluator, expr);
        if (may_be_undecided(expr)) add_needs(evaluator, &condition->needs, expr);
    }
    return condition;
}

const Condition *add_condition(Evaluator *evaluator, const Expr *condition) {
    note_condition(evaluator->excerpt, condition);
    return split(evaluator, condition);
}

// ---- The world's hooks and externs ----

static void *allocate(void *user, void *old, size_t old_size, size_t size) {
    if (size <= old_size) return size ? old : NULL;
    void *block = arena_allocate(((Evaluator *)user)->arena, size);
    return old ? memcpy(block, old, old_size) : block;
}

static void on_error(void *user, tn_status status, const char *message) {
    (void)status;
    Evaluator *evaluator = user;
    if (!evaluator->stage.world) evaluator->refusal = arena_copy(evaluator->arena, message, strlen(message));
}

static void give_up(tn_world *world, const void *data, void *result, void *user) {
    (void)data, (void)result;
    ((Evaluator *)user)->outcome = READING_UNDECIDED;
    world->machine.is_stopped = true;
}

static void note_missing(tn_world *world, const void *data, void *result, void *user) {
    (void)world, (void)data, (void)result;
    ((Evaluator *)user)->outcome = READING_MISSING;
}

static void give_named_truth(tn_world *world, const void *data, void *result, void *user) {
    Evaluator *evaluator = user;
    Truth truth = evaluator->named[*(const int32_t *)data];
    evaluator->has_asked_named = true;
    *(bool *)result = truth == TRUTH_TRUE;
    if (truth == TRUTH_UNDECIDED) give_up(world, data, result, user);
}

static void give_history(tn_world *world, const void *data, void *result, void *user) {
    (void)world;
    const int32_t *arguments = data;
    TypeKind type = (TypeKind)arguments[2];
    Scalar value = read_history(((Evaluator *)user)->situation, arguments[0], arguments[1], type);
    *(double *)result = type == TYPE_F64 ? value.real : (double)value.bits;
}

static tn_handle handle_of(const Image *image, const void *declaration) {
    return (tn_handle)number_of(&image->entries, declaration) + 1;
}

const char *start_evaluator(Evaluator *evaluator, Context *context) {
    Excerpt *excerpt = evaluator->excerpt;
    const Image *image = lower_excerpt(context, excerpt);
    Text pack = write_pack(context, image);
    tn_config config = {.user = evaluator, .allocate = allocate, .error = on_error, .step_limit = MOST_STEPS};
    tn_world *world = tn_world_open(pack.bytes, pack.length, &config);
    if (!world) return evaluator->refusal;

    FOR_EACH(Function *, function, excerpt->program.functions)
        tn_extern_bind(world, handle_of(image, *function), give_up, evaluator);
    tn_extern_bind(world, handle_of(image, excerpt->watches.missing), note_missing, evaluator);
    tn_extern_bind(world, handle_of(image, excerpt->named_truth), give_named_truth, evaluator);
    tn_extern_bind(world, handle_of(image, excerpt->watches.history), give_history, evaluator);
    FOR_EACH(Quantity *, quantity, evaluator->watched) (*quantity)->function = handle_of(image, (*quantity)->watch);
    evaluator->stage = new_stage(evaluator->arena, world, excerpt, image);
    return NULL;
}

// ---- Evaluating ----

void enter_situation(Evaluator *evaluator, const Situation *situation) {
    evaluator->situation = situation;
    evaluator->turn++;
    evaluator->notes = (StringList){0};
    set_stage(&evaluator->stage, situation);
}

StringList evaluation_notes(const Evaluator *evaluator) { return evaluator->notes; }

// A criterion keeps its faults to itself, so one that the world reports is a limit of the interpreter.
static void note_limit(Evaluator *evaluator, const Expr *expr) {
    Arena *arena = evaluator->situation->arena;
    const tn_machine *machine = &evaluator->stage.world->machine;
    if (evaluator->notes.count == MOST_NOTES) return;
    const char *why = tn_error_message(evaluator->stage.world);
    if (machine->steps > MOST_STEPS)
        why = arena_format(arena, "it was still running%s%s after %d loop turns and calls",
                           machine->suspect ? " at " : "", machine->suspect ? machine->suspect : "", MOST_STEPS);
    const char *note = arena_format(arena, "`%s` is undecided: %s", source_on_one_line(arena, expr->span), why);
    FOR_EACH(const char *, earlier, evaluator->notes)
        if (strcmp(*earlier, note) == 0) return;
    PUSH(arena, evaluator->notes, note);
}

static const Answer *run(Evaluator *evaluator, const Quantity *quantity) {
    Answer *answer = quantity->latest;
    if (answer->turn == evaluator->turn) return answer;
    evaluator->outcome = READING_KNOWN;
    evaluator->has_asked_named = false;
    void *result = answer->list ? answer->list : &answer->value;
    if (tn_function_call(evaluator->stage.world, quantity->function, evaluator->stage.query, result) != TN_OK) {
        evaluator->outcome = READING_UNDECIDED;
        note_limit(evaluator, quantity->expr);
    }
    answer->kind = evaluator->outcome;
    // The named criteria's truths are the caller's to change.
    answer->turn = evaluator->has_asked_named ? 0 : evaluator->turn;
    return answer;
}

Reading evaluate(Evaluator *evaluator, const Quantity *quantity) {
    const Type *type = quantity->expr->type;
    if (!quantity->watch) return read_constant(type, quantity->expr);
    const Answer *answer = run(evaluator, quantity);
    Reading reading = {.kind = answer->kind, .type = type};
    if (reading.kind == READING_KNOWN && !type_is_compound(type))
        reading.scalar = unstage_scalar(&evaluator->stage, type, answer->value);
    return reading;
}

ScalarList evaluate_elements(Evaluator *evaluator, const Quantity *list) {
    const Stage *stage = &evaluator->stage;
    const tn_type *layout = tn_describe(stage->world, list->function)->result;
    return unstage_list(stage, evaluator->situation->arena, list->expr->type, layout, run(evaluator, list)->list);
}

static Truth evaluate_test(Evaluator *evaluator, const Condition *test) {
    if (!test->value->watch) return test->expr->scalar.bits ? TRUTH_TRUE : TRUTH_FALSE;
    const Answer *answer = run(evaluator, test->value);
    if (answer->kind != READING_UNDECIDED)
        return answer->kind == READING_KNOWN && answer->value.u8 ? TRUTH_TRUE : TRUTH_FALSE;
    FOR_EACH(Quantity *, need, test->needs)
        if (run(evaluator, *need)->kind == READING_MISSING) return TRUTH_FALSE;
    return TRUTH_UNDECIDED;
}

static Truth negation(Truth truth) {
    if (truth == TRUTH_UNDECIDED) return truth;
    return truth == TRUTH_TRUE ? TRUTH_FALSE : TRUTH_TRUE;
}

Truth evaluate_truth(Evaluator *evaluator, const Condition *condition) {
    if (condition->value) return evaluate_test(evaluator, condition);
    const Expr *expr = condition->expr;
    if (expr->kind == EXPR_CRITERION) return evaluator->named[expr->criterion->index];
    if (expr->kind == EXPR_UNARY) return negation(evaluate_truth(evaluator, condition->operands.items[0]));
    Truth decisive = expr->kind == EXPR_OR ? TRUTH_TRUE : TRUTH_FALSE;
    Truth whole = negation(decisive);
    FOR_EACH(const Condition *, operand, condition->operands) {
        Truth truth = evaluate_truth(evaluator, *operand);
        if (truth == decisive) return truth;
        if (truth == TRUTH_UNDECIDED) whole = truth;
    }
    return whole;
}
