// Which `///` comments at the ends of lines deserve a warning. They belong to no declaration, so it is their place in
// the text that says which `@allow` covers them.
#include <string.h>

#include "sema/checker.h"

typedef struct {
    const FileNode *file;
    bool *is_excused; // for each of its trailing docs
} Search;

// Those that follow a token which starts from `begin` up to `end`.
static void excuse(const Search *search, uint32_t begin, uint32_t end) {
    const TrailingDoc *docs = search->file->trailing_docs.items;
    int count = search->file->trailing_docs.count;
    int low = 0;
    for (int high = count; low < high;) {
        int middle = low + (high - low) / 2;
        if (docs[middle].previous.begin < begin)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < count && docs[low].previous.begin < end; low++) search->is_excused[low] = true;
}

static bool allows_them(const Preamble *preamble) {
    FOR_EACH(AttributeNode, attribute, preamble->attributes) {
        if (strcmp(attribute->name.text, "allow") != 0) continue;
        FOR_EACH(ExprNode *, argument, attribute->arguments)
            if ((*argument)->kind == NODE_NAME &&
                strcmp((*argument)->name.text, code_info(CODE_TRAILING_DOC)->name) == 0)
                return true;
    }
    return false;
}

// One that follows an attribute does document what the attribute is for.
static void look_at(const Search *search, const Preamble *preamble, Span subject) {
    if (preamble->attributes.count)
        excuse(search, preamble->attributes.items->span.begin, allows_them(preamble) ? subject.end : subject.begin);
}

static void look_at_items(const Search *search, RuleItemList items) {
    FOR_EACH(RuleItemNode *, item, items) {
        look_at(search, &(*item)->preamble, (*item)->span);
        look_at_items(search, (*item)->items);
    }
}

void gather_trailing_docs(Checker *checker, const FileNode *file) {
    if (!file->trailing_docs.count || file->has_errors) return;
    Search search = {file, NEW_ARRAY(checker->arena, bool, file->trailing_docs.count)};
    FOR_EACH(DeclNode *, node, file->declarations) {
        look_at(&search, &(*node)->preamble, (*node)->span);
        FOR_EACH(MemberNode *, member, (*node)->members) look_at(&search, &(*member)->preamble, (*member)->span);
        FOR_EACH(SystemBlockNode *, block, (*node)->blocks) look_at(&search, &(*block)->preamble, (*block)->span);
        look_at_items(&search, (*node)->items);
    }
    for (int i = 0; i < file->trailing_docs.count; i++)
        if (!search.is_excused[i]) PUSH(checker->arena, checker->program->trailing_docs, file->trailing_docs.items[i]);
}
