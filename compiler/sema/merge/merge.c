// Makes one list of declarations from all the files. An override takes the place of its original, and an extension
// becomes part of it, so that no later stage knows of mods.
#include "sema/merge/merge.h"
#include "sema/observer/observer.h"

// A declaration, and what mods do to it.
typedef struct {
    DeclNode *original;
    DeclNodeList overrides;
    DeclNodeList pieces; // the original and its extensions, in source order
} Target;

typedef struct {
    Checker *checker;
    const ImportGraph *imports;
    DeclNodeList originals;
    Map targets; // by name: for the first declaration of each
} Merger;

static const struct {
    const char *article, *noun;
} kind_names[] = {
    [NODE_CONST] = {"a", "constant"},      [NODE_ENUM] = {"an", "enum"},          [NODE_STRUCT] = {"a", "struct"},
    [NODE_COMPONENT] = {"a", "component"}, [NODE_SINGLETON] = {"a", "singleton"}, [NODE_EVENT] = {"an", "event"},
    [NODE_PREFAB] = {"a", "prefab"},       [NODE_QUERY] = {"a", "query"},         [NODE_FUNCTION] = {"a", "function"},
    [NODE_RULESET] = {"a", "ruleset"},     [NODE_SYSTEM] = {"a", "system"},       [NODE_RELATION] = {"a", "relation"},
};

static bool declares_a_name(const DeclNode *node) {
    return node->kind != NODE_MODULE && node->kind != NODE_IMPORT && node->kind != NODE_TEST;
}

static bool is_change(const DeclNode *node) { return node->is_override || node->is_extension; }

// Also finds what could not be parsed, which must be known before any name is reported as unknown.
static DeclNodeList named_declarations(Checker *checker, const LoadedFiles *loaded) {
    DeclNodeList named = {0};
    FOR_EACH(FileNode *, file, loaded->files) {
        if ((*file)->has_errors) find_lost_names(checker, *file);
        FOR_EACH(DeclNode *, node, (*file)->declarations) {
            if ((*node)->name.text)
                PUSH(checker->arena, named, *node);
            else
                lose_names_in(checker, (*node)->span);
        }
    }
    return named;
}

static void add_original(Merger *merger, DeclNode *node) {
    Arena *arena = merger->checker->arena;
    PUSH(arena, merger->originals, node);
    if (!declares_a_name(node) || map_get(&merger->targets, node->name.text)) return;
    Target *target = NEW(arena, Target);
    target->original = node;
    map_put(arena, &merger->targets, node->name.text, target);
}

static void report_no_target(const Merger *merger, const DeclNode *change) {
    Checker *checker = merger->checker;
    Nearest nearest = {.wanted = change->name.text};
    if (may_suggest(checker, merger->originals.count) || is_cursor(checker, nearest.wanted))
        FOR_EACH(DeclNode *, node, merger->originals)
            if ((*node)->kind == change->kind)
                suggest_word(checker, &nearest, (*node)->name.text, (*node)->preamble.doc);
    if (checker->lacks_a_file) return;
    Diagnostic *error =
        report_unknown(checker, change->name, nearest.best, "there is no %s `%s` to %s", kind_names[change->kind].noun,
                       change->name.text, change->is_override ? "override" : "extend");
    if (error && !nearest.best)
        advise(checker, "import the file that declares it, or leave out `%s` to declare a new one",
               change->is_override ? "override" : "extend");
}

static void report_other_kind(Checker *checker, const DeclNode *change, const DeclNode *original) {
    Diagnostic *error =
        report(checker->context, CODE_TYPE, change->name.span, "`%s` is %s %s, so it cannot be %s as %s %s",
               change->name.text, kind_names[original->kind].article, kind_names[original->kind].noun,
               change->is_override ? "overridden" : "extended", kind_names[change->kind].article,
               kind_names[change->kind].noun);
    add_note(checker->context, error, original->name.span, "`%s` is declared here", original->name.text);
}

static void lose_rule_names(Checker *checker, RuleItemList items) {
    FOR_EACH(RuleItemNode *, item, items) {
        lose_names_in(checker, (*item)->name.span);
        lose_rule_names(checker, (*item)->items);
    }
}

// So that a use of what the change would have declared is no further error.
static void drop_change(Checker *checker, const DeclNode *change) {
    lose_names_in(checker, change->name.span);
    lose_rule_names(checker, change->items);
    if (change->kind == NODE_ENUM)
        FOR_EACH(MemberNode *, value, change->members) lose_names_in(checker, (*value)->name.span);
}

static void add_to_target(const Merger *merger, DeclNode *node) {
    Checker *checker = merger->checker;
    Target *target = map_get(&merger->targets, node->name.text);
    if (target && is_change(node)) observe_name(checker, node->name, (Referent){.original = &target->original->name});
    if (!target || target->original->kind != node->kind) {
        if (!is_change(node)) return;
        if (target)
            report_other_kind(checker, node, target->original);
        else
            report_no_target(merger, node);
        drop_change(checker, node);
    } else if (node->is_override) {
        PUSH(checker->arena, target->overrides, node);
    } else if (node->is_extension || node == target->original) {
        PUSH(checker->arena, target->pieces, node);
    }
}

static void replace(Checker *checker, DeclNode *winner, const DeclNode *loser) {
    inherit_former_names(checker, &winner->preamble, &loser->preamble);
    note_replaced_text(checker, winner, loser->name, loser->span);
    if (!loser->is_export || winner->is_export) return;
    if (winner->is_extern)
        reject(checker, winner->name.span, "`%s` is exported, so its override needs a body", winner->name.text);
    else
        winner->is_export = true;
}

static DeclNode *apply_overrides(const Merger *merger, const Target *target) {
    if (!target->overrides.count) return target->original;
    Checker *checker = merger->checker;
    NameList rivals = {0};
    FOR_EACH(DeclNode *, node, target->overrides) PUSH(checker->arena, rivals, (*node)->name);
    DeclNode *winner = target->overrides.items[settle_overrides(checker, merger->imports, rivals)];
    winner->original = target->original;
    replace(checker, winner, target->original);
    FOR_EACH(DeclNode *, node, target->overrides)
        if (*node != winner) replace(checker, winner, *node);
    return winner;
}

// An `@allow` before an extension is for the rules in it.
static void pass_on_attributes(Checker *checker, const DeclNode *extension) {
    int errors_before = checker->context->error_count;
    read_attributes(checker, extension->name, &extension->preamble, TAKES_ALLOW, 0);
    if (checker->context->error_count > errors_before) return;
    FOR_EACH(AttributeNode, attribute, extension->preamble.attributes)
        FOR_EACH(RuleItemNode *, item, extension->items) PUSH(checker->arena, (*item)->preamble.attributes, *attribute);
}

// Values and parts go last wherever the extension stands, so an enum keeps its numbers and its default.
static void apply_extensions(const Merger *merger, DeclNode *node, DeclNodeList pieces) {
    Checker *checker = merger->checker;
    FOR_EACH(DeclNode *, piece, pieces) {
        const DeclNode *extension = *piece;
        if (!extension->is_extension) continue;
        pass_on_attributes(checker, extension);
        node->is_broken |= extension->is_broken;
        FOR_EACH(MemberNode *, value, extension->members) PUSH(checker->arena, node->members, *value);
        FOR_EACH(Name, parent, extension->parents) PUSH(checker->arena, node->parents, *parent);
        FOR_EACH(ArgumentNode, part, extension->parts) PUSH(checker->arena, node->parts, *part);
    }
    if (node->kind == NODE_RULESET) merge_ruleset(checker, merger->imports, node, pieces);
}

DeclNodeList merge_files(Checker *checker, const LoadedFiles *loaded) {
    Merger merger = {.checker = checker, .imports = &loaded->imports};
    DeclNodeList named = named_declarations(checker, loaded);
    FOR_EACH(DeclNode *, node, named)
        if (!is_change(*node)) add_original(&merger, *node);
    FOR_EACH(DeclNode *, node, named)
        if (declares_a_name(*node)) add_to_target(&merger, *node);

    DeclNodeList merged = {0};
    FOR_EACH(DeclNode *, original, merger.originals) {
        DeclNode *node = *original;
        const Target *target = map_get(&merger.targets, node->name.text);
        if (target && target->original == node) {
            node = apply_overrides(&merger, target);
            apply_extensions(&merger, node, target->pieces);
        }
        PUSH(checker->arena, merged, node);
    }
    fix_constant_types(checker, merged);
    return merged;
}
