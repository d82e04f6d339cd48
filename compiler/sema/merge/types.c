// Checks the types of overrides. An override of a constant or a function keeps the type of its original.
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "sema/merge/merge.h"

// NULL for an error.
static TypeNode *spell_type(Checker *checker, const Type *type, Span span) {
    if (type->kind == TYPE_ERROR) return NULL;
    TypeNode *node = NEW(checker->arena, TypeNode);
    node->span = span;
    if (!element_type(type)) {
        node->name = (Name){intern(checker->context, type->name), span};
        return node;
    }
    node->element = spell_type(checker, element_type(type), span);
    node->is_list = type_is_list(type);
    node->length = NEW(checker->arena, ExprNode);
    *node->length = (ExprNode){.kind = NODE_INTEGER, .span = span, .integer = (uint64_t)capacity_of(type)};
    if (type->index) *node->length = (ExprNode){.kind = NODE_NAME, .span = span, .name = {type->index->name, span}};
    return node;
}

static bool is_data(const DeclNode *node) { return node->kind >= NODE_CONST && node->kind <= NODE_EVENT; }

// The data as it is with no overrides. The type of `const HALF = MAX / 2;` has to come from there, since a mod may
// define MAX by HALF. Errors are dropped: those that matter are found again in the real program.
static Checker *define_original_data(const Checker *checker, DeclNodeList merged) {
    Arena *arena = checker->arena;
    FileNode *file = NEW(arena, FileNode);
    FOR_EACH(DeclNode *, node, merged)
        if (is_data(*node)) PUSH(arena, file->declarations, (*node)->original ? (*node)->original : *node);
    LoadedFiles loaded = {0};
    PUSH(arena, loaded.files, file);

    Context *context = checker->context;
    Trial trial = begin_trial(context);
    Checker *scratch = NEW(arena, Checker);
    *scratch = (Checker){.context = context,
                         .arena = arena,
                         .program = NEW(arena, Program),
                         .slot_filled_by = NEW_ARRAY(arena, int, MAX_FIELDS)};
    declare_all(scratch, &loaded);
    define_data(scratch);
    end_trial(context, trial);
    return scratch;
}

void fix_constant_types(Checker *checker, DeclNodeList merged) {
    const Checker *unmodded = NULL;
    FOR_EACH(DeclNode *, item, merged) {
        DeclNode *node = *item;
        DeclNode *original = node->original;
        if (node->kind != NODE_CONST || !original) continue;
        if (!original->type) {
            if (!unmodded) unmodded = define_original_data(checker, merged);
            const Symbol *symbol = find_symbol(unmodded, node->name.text);
            TypeNode *type = spell_type(checker, symbol->constant->value->type, original->name.span);
            if (symbol->untyped)
                map_put(checker->arena, &checker->untyped_originals, node, type);
            else
                original->type = type;
        }
        if (!node->type) node->type = original->type;
    }
}

static bool differ(const Type *one, const Type *other) {
    return one != other && one->kind != TYPE_ERROR && other->kind != TYPE_ERROR;
}

static void note_original(Checker *checker, Span span) {
    add_note(checker->context, LAST(checker->context->diagnostics), span, "the original is here");
}

static void check_constant_override(Checker *checker, const Symbol *symbol) {
    const DeclNode *node = symbol->node;
    if (node->type == node->original->type || !node->original->type) return;
    const Type *wanted = resolve_type(checker, node->original->type);
    const Type *found = symbol->constant->value->type;
    if (!differ(wanted, found)) return;
    reject(checker, node->type->span, "an override keeps its type: `%s` is `%s`, not `%s`", node->name.text,
           wanted->name, found->name);
    note_original(checker, node->original->name.span);
}

// A number that is the same for terms that ask the same, in whatever order their components are written.
static uint64_t term_hash(const Term *term) {
    uint64_t sum = (uint64_t)term->kind;
    FOR_EACH(Record *, component, term->components) {
        const char *name = (*component)->declared.name;
        uint64_t hash = hash_bytes(name, strlen(name));
        sum += hash * (hash >> 32 | 1);
    }
    return sum;
}

static bool has_all_terms(Checker *checker, const Filter *filter, const Filter *wanted) {
    Map terms = {0};
    FOR_EACH(Term, term, filter->terms) map_put_number(checker->arena, &terms, term_hash(term), term);
    FOR_EACH(Term, term, wanted->terms)
        if (!map_get_number(&terms, term_hash(term))) return false;
    return true;
}

// The order of the terms and the names that they bind are no part of the type.
static bool same_filter(Checker *checker, const Filter *one, const Filter *other) {
    if (!one || !other) return one == other;
    return has_all_terms(checker, one, other) && has_all_terms(checker, other, one);
}

static void check_kept_parameter(Checker *checker, const Local *parameter, const MemberNode *original) {
    int errors_before = checker->context->error_count;
    const Type *type = resolve_type(checker, original->type);
    const FilterNode *written = original->filter;
    const Filter *filter = written ? check_filter(checker, &written->terms, written->span) : NULL;
    if (checker->context->error_count > errors_before || parameter->type->kind == TYPE_ERROR) return;

    const Declared *declared = &parameter->declared;
    if (differ(type, parameter->type))
        reject(checker, declared->span, "an override keeps its type: `%s` must be `%s`, not `%s`", declared->name,
               type->name, parameter->type->name);
    else if (same_filter(checker, filter, parameter->filter))
        return;
    else if (written)
        reject(checker, declared->span, "an override keeps its type: `%s` must have the filter `%s`", declared->name,
               quote(checker, written->span));
    else
        reject(checker, declared->span, "an override keeps its type: `%s` must have no filter", declared->name);
    note_original(checker, original->name.span);
}

static const char *describe_result(Checker *checker, const Type *type) {
    return type->kind == TYPE_VOID ? "nothing" : arena_format(checker->arena, "`%s`", type->name);
}

static void check_function_override(Checker *checker, const Symbol *symbol) {
    const DeclNode *node = symbol->node;
    const DeclNode *original = node->original;
    const Function *function = symbol->function;
    if (symbol->lacks_members || original->is_broken) return;
    if (function->parameters.count != original->members.count) {
        reject(checker, node->name.span, "an override keeps its type: `%s` must have %d parameter%s, not %d",
               node->name.text, original->members.count, plural_ending(original->members.count),
               function->parameters.count);
        note_original(checker, original->name.span);
    } else {
        for (int i = 0; i < original->members.count; i++)
            check_kept_parameter(checker, function->parameters.items[i], original->members.items[i]);
    }
    const Type *result = original->type ? resolve_type(checker, original->type) : basic_type(TYPE_VOID);
    if (!differ(result, function->result)) return;
    reject(checker, node->type ? node->type->span : node->name.span,
           "an override keeps its type: `%s` must return %s, not %s", node->name.text, describe_result(checker, result),
           describe_result(checker, function->result));
    note_original(checker, original->name.span);
}

void check_overrides(Checker *checker) {
    FOR_EACH(Symbol *, item, checker->symbols) {
        const Symbol *symbol = *item;
        if (symbol->node->original && symbol->kind == SYMBOL_CONSTANT) check_constant_override(checker, symbol);
        if (symbol->node->original && symbol->kind == SYMBOL_FUNCTION) check_function_override(checker, symbol);
        if (symbol->node->replaced_text.count) count_replaced_uses(checker, symbol);
    }
}
