// What overriding a declaration and overriding a rule have in common.
#include <string.h>

#include "sema/merge/merge.h"
#include "sema/observer/observer.h"

static bool outranks(const ImportGraph *imports, Name one, Name other) {
    return file_imports(imports, one.span.source, other.span.source) &&
           !file_imports(imports, other.span.source, one.span.source);
}

static void report_conflict(Checker *checker, const ImportGraph *imports, Name earlier, Name later) {
    Context *context = checker->context;
    const Source *first = earlier.span.source;
    const Source *second = later.span.source;
    if (first == second) {
        Diagnostic *error =
            report(context, CODE_DUPLICATE_NAME, later.span, "`%s` is overridden twice in this file", later.text);
        add_note(context, error, earlier.span, "the other override is here");
        return;
    }
    Diagnostic *error = report(context, CODE_DUPLICATE_NAME, later.span,
                               "`%s` is overridden by both `%s` and `%s`, and %s imports the other", later.text,
                               first->path, second->path, file_imports(imports, first, second) ? "each" : "neither");
    add_note(context, error, earlier.span, "the other override is here");
    advise(checker, "an override wins over those in the files that its own imports, unless they import it too");
}

int settle_overrides(Checker *checker, const ImportGraph *imports, NameList rivals) {
    // In a cycle of imports, the winner need not be last in source order.
    int winner = 0;
    for (int i = 1; i < rivals.count; i++)
        if (outranks(imports, rivals.items[i], rivals.items[winner])) winner = i;

    for (int i = 0; i < rivals.count; i++) {
        if (i == winner) continue;
        Name rival = rivals.items[i];
        if (i > 0 && rivals.items[i - 1].span.source == rival.span.source)
            report_conflict(checker, imports, rivals.items[i - 1], rival);
        else if (!checker->lacks_a_file && !outranks(imports, rivals.items[winner], rival))
            report_conflict(checker, imports, rivals.items[i < winner ? i : winner],
                            rivals.items[i < winner ? winner : i]);
    }
    return winner;
}

static AttributeNode *find_former_names(const Preamble *preamble) {
    FOR_EACH(AttributeNode, attribute, preamble->attributes)
        if (strcmp(attribute->name.text, "was") == 0) return attribute;
    return NULL;
}

void inherit_former_names(Checker *checker, Preamble *heir, const Preamble *former) {
    const AttributeNode *inherited = find_former_names(former);
    AttributeNode *own = find_former_names(heir);
    if (inherited && !own) PUSH(checker->arena, heir->attributes, *inherited);
    if (!inherited || !own) return;
    ExprNodeList all = {0};
    FOR_EACH(ExprNode *, name, own->arguments) PUSH(checker->arena, all, *name);
    FOR_EACH(ExprNode *, name, inherited->arguments) PUSH(checker->arena, all, *name);
    own->arguments = all;
}

void note_replaced_text(Checker *checker, DeclNode *owner, Name name, Span whole) {
    whole.begin = name.span.end;
    PUSH(checker->arena, owner->replaced_text, whole);
    observe_unchecked(checker, whole);
}
