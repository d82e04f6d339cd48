// `repeated-entry`. Each entry of a `pick` is spelt as bytes, and the spellings are interned, so that equal entries
// meet in one look-up.
#include "analysis/lint/parts.h"
#include "sema/spelling.h"
#include "sema/walk.h"
#include "syntax/one_line.h"

typedef struct {
    const Linter *linter;
    Speller speller;
} Search;

typedef struct {
    const Expr *first;
    int count;
} Occurrences;

static void spell_name(void *user, const Expr *expr) {
    const Search *search = user;
    if (expr->kind == EXPR_LOCAL) spell_address(search->speller.bytes, expr->local);
}

// Two texts that are equal are one entry, however they are written. Other values may be equal by coincidence, as in
// `pick [SHORT_WAIT, LONG_WAIT]`, so those must be written the same too.
static const char *spelling_of(const Search *search, const Expr *entry) {
    spell_expr(&search->speller, entry);
    if (entry->type->kind != TYPE_STRING && !type_is_line(entry->type))
        text_add(search->speller.bytes, source_on_one_line(search->linter->arena, entry->span));
    return finish_spelling(&search->speller, 0);
}

// A `cycle` is a sequence. A `shuffle` of plain values is a deck of cards, and one of strings may have blanks.
static bool is_meant_to_repeat(const Pick *pick, const Expr *entry) {
    if (pick->mode != PICK_SHUFFLE) return pick->mode == PICK_CYCLE;
    if (entry->kind != EXPR_LITERAL) return false;
    return entry->type->kind != TYPE_STRING || !*entry->scalar.text;
}

static void report_repeat(const Linter *linter, const Pick *pick, const Expr *first, const Expr *again) {
    bool is_shuffle = pick->mode == PICK_SHUFFLE;
    Diagnostic *warning =
        report(linter->context, CODE_REPEATED_ENTRY, again->span, "this `pick` already has this entry%s",
               is_shuffle ? ", so it can come twice in a row" : "");
    add_note(linter->context, warning, first->span, "the first is here; to have it chosen %s, give it `odds`",
             is_shuffle ? "sooner in a round" : "more often");
}

static bool check_pick(void *user, const Expr *expr) {
    const Search *search = user;
    if (expr->kind != EXPR_PICK) return !expr->is_constant;
    Map by_spelling = {0};
    for (int i = 0; i < expr->pick->odds.count; i++) {
        const Expr *entry = expr->operands.items[i];
        if (is_meant_to_repeat(expr->pick, entry)) continue;
        Occurrences *seen = map_entry(search->linter->arena, &by_spelling, spelling_of(search, entry), sizeof *seen);
        if (!seen->first) seen->first = entry;
        if (++seen->count == 2) report_repeat(search->linter, expr->pick, seen->first, entry);
    }
    return true;
}

void find_repeated_entries(const Linter *linter) {
    if (!linter->program->picks.count) return;
    Text bytes = {.arena = linter->arena};
    Interner spellings = {0};
    Map constants = {0};
    Search search = {linter, {&bytes, &spellings, &constants, &search, spell_name, NULL}};
    FOR_EACH(Runnable, runnable, linter->runnables)
        if (!(runnable->excused & CODE_BIT(CODE_REPEATED_ENTRY)))
            visit_block(&(Visitor){.user = &search, .on_expr = check_pick}, runnable->body->block);
}
