#include "lower/pick_keys.h"

#include <string.h>
#include <tenet/random.h>

#include "base/interner.h"
#include "sema/walk.h"
#include "syntax/one_line.h"

// How much of a statement, just before its `pick`, counts towards the place.
enum { MOST_LEAD_BYTES = 200 };

typedef struct {
    Arena *arena;
    const Program *program;
    PickKeys *keys;
    uint64_t *contents; // by pick: a hash of all its entries
    uint64_t block;     // the hash of the system block's head; 0 in a rule or a function
    uint64_t place;     // of that, and of the conditions around the statement
    Span statement;
} KeyFinder;

static uint64_t combine(uint64_t hash, uint64_t more) { return tn_mix(hash + TN_STREAM_STEP) ^ more; }

// Leaves out what the formatter may change: spaces, and the comma that ends a list.
static const char *compact_source(Arena *arena, Span span) {
    const char *text = source_on_one_line(arena, span);
    char *compact = arena_copy(arena, text, strlen(text));
    char *to = compact;
    for (; *text; text++)
        if (*text != ' ' && *text != ',') *to++ = *text;
    *to = '\0';
    return compact;
}

static uint64_t hash_source(Arena *arena, Span span) {
    const char *text = compact_source(arena, span);
    return hash_bytes(text, strlen(text));
}

// Charikar's SimHash of the text's runs of three bytes: the more two texts share, the fewer bits differ.
static uint32_t likeness_of(const char *text) {
    int64_t votes[32] = {0};
    uint32_t run = 0;
    for (; *text; text++) {
        run = (run << 8 | ((unsigned char)*text | 0x20U)) & 0xFFFFFF; // a letter's case is no difference
        uint64_t hash = tn_mix(run);
        for (int bit = 0; bit < 32; bit++) votes[bit] += hash >> bit & 1 ? 1 : -1;
    }
    uint32_t likeness = 0;
    for (int bit = 0; bit < 32; bit++) likeness |= (uint32_t)(votes[bit] > 0) << bit;
    return likeness;
}

// The line that an entry makes, or NULL.
static const Line *line_of(const KeyFinder *finder, const Expr *entry) {
    if (entry->kind != EXPR_RECORD || !type_is_line(entry->type) || !entry->operands.count) return NULL;
    return map_get(&finder->program->lines_by_id, entry->operands.items[LINE_ID]->scalar.text);
}

// A string or an enum's value is known by what it is, so that giving it a name changes nothing.
static const char *spelling_of(Arena *arena, const Expr *entry) {
    if (entry->kind == EXPR_LITERAL && entry->type->kind == TYPE_STRING) return entry->scalar.text;
    if (entry->kind == EXPR_LITERAL && entry->type->kind == TYPE_ENUM)
        return entry->type->enumeration->values.items[entry->scalar.bits].name;
    return compact_source(arena, entry->span);
}

static bool note_pick(void *user, const Expr *expr) {
    KeyFinder *finder = user;
    if (expr->kind != EXPR_PICK || expr->pick->mode == PICK_RANDOM) return !expr->is_constant;
    const Pick *pick = expr->pick;
    Span lead = {expr->span.source, finder->statement.begin, expr->span.begin};
    if (lead.end - lead.begin > MOST_LEAD_BYTES) lead.begin = lead.end - MOST_LEAD_BYTES;
    PickKeys *keys = &finder->keys[pick->index];
    *keys = (PickKeys){.entries = NEW_ARRAY(finder->arena, uint64_t, pick->odds.count),
                       .type = expr->operands.items[0]->type,
                       .block = (uint32_t)finder->block,
                       .place = (uint32_t)combine(finder->place, hash_source(finder->arena, lead))};
    for (int i = 0; i < pick->odds.count; i++) {
        const Line *line = line_of(finder, expr->operands.items[i]);
        const char *text = line ? line->text : spelling_of(finder->arena, expr->operands.items[i]);
        const char *name = line ? line->id : text;
        keys->entries[i] = tn_mix(hash_bytes(name, strlen(name))) << 32 | likeness_of(text);
        finder->contents[pick->index] += tn_mix(keys->entries[i]);
    }
    return true;
}

static void note_block(KeyFinder *finder, Block block, uint64_t place) {
    Visitor visitor = {.user = finder, .on_expr = note_pick};
    FOR_EACH(Stmt *, each, block) {
        const Stmt *stmt = *each;
        if (!(stmt->effects & EFFECT_WRITES)) continue;
        finder->place = place;
        finder->statement = stmt->span;
        visit_expr(&visitor, stmt->target);
        visit_expr(&visitor, stmt->value);
        visit_expr(&visitor, stmt->limit);
        FOR_EACH(Branch, branch, stmt->branches) {
            finder->place = place;
            finder->statement = branch->condition->span;
            visit_expr(&visitor, branch->condition);
            note_block(finder, branch->block, combine(place, hash_source(finder->arena, branch->condition->span)));
        }
        note_block(finder, stmt->block, combine(place, stmt->kind == STMT_IF));
    }
}

static int *tally(Arena *arena, Map *counts, uint64_t key) { return map_entry_number(arena, counts, key, sizeof(int)); }

static uint64_t twin_key(const KeyFinder *finder, const Pick *pick) {
    uint64_t owner = hash_bytes(pick->owner, strlen(pick->owner));
    return combine(combine(owner, finder->keys[pick->index].place), finder->contents[pick->index]);
}

static void count_twins(const KeyFinder *finder, const Program *program) {
    Map by_contents = {0};
    Map twins = {0};
    FOR_EACH(Pick *, pick, program->picks) {
        if (!finder->keys[(*pick)->index].entries) continue;
        ++*tally(finder->arena, &by_contents, finder->contents[(*pick)->index]);
        finder->keys[(*pick)->index].twin = (uint32_t)(*tally(finder->arena, &twins, twin_key(finder, *pick)))++;
    }
    FOR_EACH(Pick *, pick, program->picks) {
        PickKeys *keys = &finder->keys[(*pick)->index];
        if (!keys->entries) continue;
        keys->is_unique = *tally(finder->arena, &by_contents, finder->contents[(*pick)->index]) == 1;
        // The kth of n is numbered after all the members of smaller sets.
        uint64_t count = (uint64_t)*tally(finder->arena, &twins, twin_key(finder, *pick));
        keys->twin += (uint32_t)(count * (count - 1) / 2);
    }
}

const PickKeys *find_pick_keys(Arena *arena, const Program *program) {
    KeyFinder finder = {.arena = arena,
                        .program = program,
                        .keys = NEW_ARRAY(arena, PickKeys, program->picks.count),
                        .contents = NEW_ARRAY(arena, uint64_t, program->picks.count)};
    if (!program->picks.count) return finder.keys;
    FOR_EACH(Function *, function, program->functions) note_block(&finder, (*function)->body.block, 0);
    FOR_EACH(Ruleset *, ruleset, program->rulesets)
        FOR_EACH(Rule *, rule, (*ruleset)->rules) note_block(&finder, (*rule)->body.block, 0);
    FOR_EACH(System *, system, program->systems) {
        FOR_EACH(SystemBlock *, block, (*system)->blocks) {
            finder.block = hash_source(arena, (*block)->span);
            note_block(&finder, (*block)->body.block, finder.block);
        }
    }
    count_twins(&finder, program);
    return finder.keys;
}
