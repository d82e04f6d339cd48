// Gives each line its id, and its place in the program.
#include <ctype.h>
#include <string.h>
#include <tenet/random.h>

#include "base/interner.h"
#include "sema/checker.h"

enum { LONGEST_STEM = 48 };

// "Found.some", "Item.name" or "greet".
static const char *owner_name(Checker *checker) {
    const Owner *owner = &checker->owner;
    if (owner->kind == OWNER_TEST || !owner->declared) return "test";
    const Declared *outer = owner->ruleset ? &owner->ruleset->declared : NULL;
    if (checker->resolving) outer = checker->resolving->declared;
    if (!outer || outer == owner->declared) return owner->declared->name;
    return arena_format(checker->arena, "%s.%s", outer->name, owner->declared->name);
}

static bool are_the_same(const Line *one, const Line *other) {
    return strcmp(one->text, other->text) == 0 && one->signature == other->signature;
}

// It starts with a name and has an underscore, so no spreadsheet takes it for a number or a date.
static const char *make_id(Checker *checker, const Line *line) {
    char *stem = arena_format(checker->arena, "%.*s", LONGEST_STEM, line->owner);
    for (char *c = stem; *c; c++) *c = (char)(*c == '.' ? '_' : tolower((unsigned char)*c));
    for (uint64_t hash = tn_mix(hash_bytes(line->text, strlen(line->text))), tries = 0;; hash = tn_mix(hash + 1)) {
        int digits = tries++ < 4 ? 4 : 8;
        const char *id = intern(checker->context, arena_format(checker->arena, "%s_%0*x", stem, digits,
                                                               (unsigned)(hash >> (64 - 4 * digits))));
        const Line *holder = map_get(&checker->program->lines_by_id, id);
        if (holder ? are_the_same(holder, line) : !map_get(&checker->tags, id)) return id;
    }
}

static void report_clash(Checker *checker, Name tag, const Line *first, const Line *second) {
    Diagnostic *error = report(checker->context, CODE_DUPLICATE_NAME, tag.span,
                               strcmp(first->text, second->text) == 0
                                   ? "`%s` is already the id of a line whose placeholders have other types"
                                   : "`%s` is already the id of a line with other text",
                               tag.text);
    add_note(checker->context, error, first->span, "that line is here");
}

static void add_literal(Arena *arena, Line *line, const ExprNode *literal) {
    PUSH(arena, line->literals, literal->span);
    if (!literal->name.text) PUSH(arena, line->untagged, literal->span);
    if (!literal->doc) return;
    FOR_EACH(const char *, note, line->notes)
        if (strcmp(*note, literal->doc) == 0) return;
    PUSH(arena, line->notes, literal->doc);
}

// Literals that share an id may read different things, of which only some were renamed.
static void add_former_names(Arena *arena, Line *line, const Line *draft) {
    for (int i = 0; i < line->placeholders.count; i++) {
        NameList *known = &line->placeholders.items[i].was;
        FOR_EACH(Name, former, draft->placeholders.items[i].was) {
            bool is_new = true;
            FOR_EACH(Name, each, *known) is_new &= strcmp(each->text, former->text) != 0;
            if (is_new) PUSH(arena, *known, *former);
        }
    }
}

const Line *add_line(Checker *checker, Line draft, const ExprNode *literal) {
    const Name tag = literal->name;
    Program *program = checker->program;
    draft.owner = owner_name(checker);
    draft.id = tag.text ? tag.text : make_id(checker, &draft);
    Line *line = map_get(&program->lines_by_id, draft.id);
    if (line && !are_the_same(line, &draft)) {
        report_clash(checker, tag, line, &draft);
        return NULL;
    }
    if (line) {
        add_former_names(checker->arena, line, &draft);
    } else {
        line = NEW(checker->arena, Line);
        *line = draft;
        line->index = program->lines.count;
        line->declared = checker->owner.declared;
        line->rule = checker->owner.rule;
        line->is_for_tests = checker->owner.kind == OWNER_TEST;
        PUSH(checker->arena, program->lines, line);
        map_put(checker->arena, &program->lines_by_id, line->id, line);
    }
    line->literal_count++;
    if (checker->owner.kind != OWNER_TEST) add_literal(checker->arena, line, literal);
    return line;
}

void note_compared_line(Checker *checker, const ExprNode *node, const Expr *value) {
    node = without_parentheses(node);
    if (node->kind != NODE_STRING || node->name.text || !node->text[0] || value->kind != EXPR_RECORD) return;
    const Declared *owner = checker->owner.declared;
    Line *line = map_get(&checker->program->lines_by_id, value->operands.items[LINE_ID]->scalar.text);
    PUSH(checker->arena, line->compared, (ComparedLiteral){node->span, owner ? owner->allowed : 0});
}
