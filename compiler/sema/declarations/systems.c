// Checks systems: their variables, and the heads and bodies of their blocks.
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "sema/checker.h"
#include "sema/filter.h"
#include "sema/layout.h"
#include "sema/observer/observer.h"

// They stay in scope until the caller closes it.
static void define_variables(Checker *checker, Symbol *symbol) {
    Record *state = symbol->system->state;
    if (!state) return;
    MemberList members = members_of(checker, symbol, "variables");
    FOR_EACH(MemberNode *, member, members) {
        Field *field = define_field(checker, state, *member);
        if (field) bind_name(checker, (Binding){.kind = BINDING_VARIABLE, .name = (*member)->name, .field = field});
    }
    check_former_field_names(checker, state);
    lay_out_record(checker->context, state);
    PUSH(checker->arena, checker->program->compound_types, state->type);
}

static BlockKind handler_kind(const Checker *checker, const SystemBlockNode *node) {
    const char *subject = node->subject.text;
    // The three words are not reserved, so an event may have one as its name.
    const Symbol *symbol = find_symbol(checker, subject);
    if (symbol && symbol->kind == SYMBOL_EVENT && (node->binding.text || !node->filter)) return BLOCK_EVENT;
    if (strcmp(subject, "enter") == 0) return BLOCK_ENTER;
    if (strcmp(subject, "exit") == 0) return BLOCK_EXIT;
    return strcmp(subject, "change") == 0 ? BLOCK_CHANGE : BLOCK_EVENT;
}

static BlockKind block_kind(const Checker *checker, const SystemBlockNode *node) {
    switch (node->kind) {
    case NODE_INIT: return BLOCK_INIT;
    case NODE_LOAD: return BLOCK_LOAD;
    case NODE_UPDATE: return node->period ? BLOCK_FIXED : BLOCK_UPDATE;
    case NODE_SHUTDOWN: return BLOCK_SHUTDOWN;
    default: return handler_kind(checker, node);
    }
}

static Span head_of(const SystemBlockNode *node) {
    Span head = {node->span.source, node->span.begin, node->block->span.begin};
    while (head.end > head.begin && isspace((unsigned char)head.source->text[head.end - 1])) head.end--;
    return head;
}

static double check_period(Checker *checker, const ExprNode *node) {
    const Expr *seconds = check_constant(checker, node, basic_type(TYPE_F64), "a period");
    if (is_error(seconds)) return 1;
    if (isfinite(seconds->scalar.real) && seconds->scalar.real > 0) return seconds->scalar.real;
    reject(checker, node->span, "a period must be a finite number of seconds above 0");
    return 1;
}

static Record *resolve_event(Checker *checker, Name name) {
    if (find_symbol(checker, name.text)) {
        const Symbol *symbol = resolve_symbol(checker, name, SYMBOL_EVENT, "event");
        if (!symbol && find_symbol(checker, name.text)->kind == SYMBOL_COMPONENT)
            advise(checker, "to react when an entity gets it, write `on enter for e has (%s)`", name.text);
        return symbol ? symbol->record : NULL;
    }
    static const char *const words[] = {"enter", "exit", "change"};
    observe_wanted(checker, name, (Wanted){.symbols = SYMBOL_EVENT});
    Nearest nearest = {.wanted = name.text};
    suggest_symbols(checker, &nearest, SYMBOL_EVENT);
    for (int i = 0; i < COUNT_OF(words); i++) suggest_word(checker, &nearest, words[i], NULL);
    if (!checker->lacks_a_file) report_unknown(checker, name, nearest.best, "unknown event `%s`", name.text);
    return NULL;
}

// Of `on enter`, `on exit` or `on change`.
static void check_observer(Checker *checker, const SystemBlockNode *node, const SystemBlock *block, bool is_broken) {
    const char *word = node->subject.text;
    if (node->binding.text)
        reject(checker, node->binding.span, "`%s` is not an event, so `%s` would name nothing", word,
               node->binding.text);
    if (!node->filter) {
        if (!is_broken)
            reject(checker, node->subject.span, "`on %s` needs a filter, as in `on %s for e has (Component)`", word,
                   word);
        return;
    }
    bool is_whole = block->filter->terms.count && block->filter->terms.count == node->filter->terms.count;
    if (block->kind == BLOCK_CHANGE && is_whole && !filter_columns(checker->arena, block->filter).count) {
        reject(checker, node->filter->span, "`on change` needs a filter that requires a component with fields");
        advise(checker, "to react when a component comes or goes, use `on enter` or `on exit`");
    }
}

static void check_handler_head(Checker *checker, const SystemBlockNode *node, SystemBlock *block, bool is_broken) {
    if (node->filter) block->filter = check_filter(checker, &node->filter->terms, node->filter->span);
    if (block->kind == BLOCK_EVENT)
        block->event = resolve_event(checker, node->subject);
    else
        check_observer(checker, node, block, is_broken);
    if (node->binding.text) {
        // The event belongs to its sender, so its size does not count towards the handler's limit.
        block->binding = new_local(checker, LOCAL_EVENT, node->binding, basic_type(TYPE_ERROR));
        if (block->event) block->binding->type = block->event->type;
        bring_into_scope(checker, block->binding);
    }
    if (node->target.text) {
        block->target = new_local(checker, LOCAL_LET, node->target, basic_type(TYPE_ENTITY));
        bring_into_scope(checker, block->target);
        if (block->filter) bind_filter(checker, block->filter, block->target);
    }
    block->priority = check_i32_constant(checker, node->priority, "a priority", INT32_MIN, 0);
}

static void check_system_block(Checker *checker, const Symbol *symbol, const SystemBlockNode *node) {
    SystemBlock *block = NEW(checker->arena, SystemBlock);
    *block = (SystemBlock){.kind = block_kind(checker, node), .span = head_of(node), .system = symbol->system};
    block->declared =
        read_attributes(checker, symbol->node->name, &node->preamble, TAKES_ALLOW, symbol->declared->allowed).declared;
    checker->owner = (Owner){.kind = OWNER_SYSTEM,
                             .declared = &block->declared,
                             .result = basic_type(TYPE_VOID),
                             .block = block,
                             .pick_count = checker->owner.pick_count};
    Scope scope = open_scope(checker);
    if (node->period) block->period = check_period(checker, node->period);
    if (node->kind == NODE_HANDLER) check_handler_head(checker, node, block, symbol->node->is_broken);
    block->body = check_body(checker, node->block, symbol->node->is_broken);
    close_scope(checker, scope);
    PUSH(checker->arena, symbol->system->blocks, block);
}

void check_system(Checker *checker, Symbol *symbol) {
    checker->owner = (Owner){.kind = OWNER_NONE, .declared = symbol->declared};
    Scope scope = open_scope(checker);
    define_variables(checker, symbol);
    FOR_EACH(SystemBlockNode *, node, symbol->node->blocks) check_system_block(checker, symbol, *node);
    close_scope(checker, scope);
}
