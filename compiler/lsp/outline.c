// `textDocument/documentSymbol`. It needs only the syntax tree, so broken code has an outline too.
#include <string.h>

#include "lsp/state.h"
#include "syntax/keywords.h"
#include "syntax/one_line.h"
#include "syntax/parse.h"

// The protocol's SymbolKind.
typedef enum {
    SHOWN_AS_MODULE = 2,
    SHOWN_AS_NAMESPACE = 3,
    SHOWN_AS_CLASS = 5,
    SHOWN_AS_METHOD = 6,
    SHOWN_AS_FIELD = 8,
    SHOWN_AS_CONSTRUCTOR = 9,
    SHOWN_AS_ENUM = 10,
    SHOWN_AS_INTERFACE = 11,
    SHOWN_AS_FUNCTION = 12,
    SHOWN_AS_VARIABLE = 13,
    SHOWN_AS_CONSTANT = 14,
    SHOWN_AS_BOOLEAN = 17,
    SHOWN_AS_OBJECT = 19,
    SHOWN_AS_ENUM_MEMBER = 22,
    SHOWN_AS_STRUCT = 23,
    SHOWN_AS_EVENT = 24
} ShownAs;

static const ShownAs declarations_shown_as[] = {
    [NODE_MODULE] = SHOWN_AS_MODULE,     [NODE_CONST] = SHOWN_AS_CONSTANT,     [NODE_ENUM] = SHOWN_AS_ENUM,
    [NODE_STRUCT] = SHOWN_AS_STRUCT,     [NODE_COMPONENT] = SHOWN_AS_STRUCT,   [NODE_SINGLETON] = SHOWN_AS_OBJECT,
    [NODE_EVENT] = SHOWN_AS_EVENT,       [NODE_PREFAB] = SHOWN_AS_CONSTRUCTOR, [NODE_QUERY] = SHOWN_AS_INTERFACE,
    [NODE_FUNCTION] = SHOWN_AS_FUNCTION, [NODE_RULESET] = SHOWN_AS_CLASS,      [NODE_SYSTEM] = SHOWN_AS_NAMESPACE,
    [NODE_TEST] = SHOWN_AS_FUNCTION,     [NODE_RELATION] = SHOWN_AS_STRUCT,
};

// Where symbols go. For a client that takes no tree, that is one list, and each names its container.
typedef struct {
    Server *server;
    json_t *parent; // NULL at the top
    json_t *top;
} Shelf;

static ShownAs shown_for_client(const Server *server, ShownAs kind) {
    if (server->client.has_all_symbol_kinds || kind < SHOWN_AS_OBJECT) return kind;
    return kind == SHOWN_AS_ENUM_MEMBER ? SHOWN_AS_CONSTANT : SHOWN_AS_CLASS;
}

// Gives the place for its children.
static Shelf add_symbol(Shelf shelf, Name name, Span whole, ShownAs kind, const char *detail) {
    if (!name.text || !name.span.source) return shelf;
    Server *server = shelf.server;
    if (!whole.source) whole = name.span;
    if (whole.begin > name.span.begin) whole.begin = name.span.begin;
    if (whole.end < name.span.end) whole.end = name.span.end;
    // Clients refuse a name that is blank, as a test's title may be.
    bool is_blank = !name.text[strspn(name.text, " \t\r\n")];
    json_t *symbol = temporary(server, json_object());
    put_in(server, symbol, "name", text_to_json(server, is_blank ? span_text(server->arena, name.span) : name.text));
    put_in(server, symbol, "kind", json_integer(shown_for_client(server, kind)));

    json_t *list = shelf.top;
    if (server->client.nests_symbols) {
        if (detail) put_in(server, symbol, "detail", text_to_json(server, detail));
        put_in(server, symbol, "range", range_to_json(server, whole));
        put_in(server, symbol, "selectionRange", range_to_json(server, name.span));
        if (shelf.parent && !json_object_get(shelf.parent, "children"))
            put_in(server, shelf.parent, "children", json_array());
        if (shelf.parent) list = json_object_get(shelf.parent, "children");
    } else {
        put_in(server, symbol, "location", location_to_json(server, whole));
        if (shelf.parent) put_in(server, symbol, "containerName", json_incref(json_object_get(shelf.parent, "name")));
    }
    append_to(server, list, json_incref(symbol));
    return (Shelf){server, symbol, shelf.top};
}

static void add_members(Shelf shelf, MemberList members, ShownAs kind) {
    FOR_EACH(MemberNode *, item, members) {
        const MemberNode *member = *item;
        bool has_type = member->type && member->type->span.source;
        add_symbol(shelf, member->name, member->span, kind,
                   has_type ? source_on_one_line(shelf.server->arena, member->type->span) : NULL);
    }
}

// A group has no name, and its rules belong to the ruleset.
static void add_rule_items(Shelf shelf, RuleItemList items) {
    FOR_EACH(RuleItemNode *, entry, items) {
        const RuleItemNode *item = *entry;
        if (item->kind == NODE_GROUP) add_rule_items(shelf, item->items);
        if (item->kind == NODE_RULE) add_symbol(shelf, item->name, item->span, SHOWN_AS_METHOD, "rule");
        if (item->kind == NODE_CRITERION) add_symbol(shelf, item->name, item->span, SHOWN_AS_BOOLEAN, "criterion");
    }
}

static void add_system_block(Shelf shelf, const SystemBlockNode *block) {
    static const char *const words[] = {
        [NODE_INIT] = "init", [NODE_LOAD] = "load", [NODE_UPDATE] = "update", [NODE_SHUTDOWN] = "shutdown"};
    Name name = {NULL, {block->span.source, block->span.begin, block->span.begin}};
    if (block->kind != NODE_HANDLER)
        name.text = words[block->kind];
    else if (block->subject.text)
        name = (Name){arena_format(shelf.server->arena, "on %s", block->subject.text), block->subject.span};
    bool has_filter = block->filter && block->filter->span.source;
    add_symbol(shelf, name, block->span, SHOWN_AS_METHOD,
               has_filter ? source_on_one_line(shelf.server->arena, block->filter->span) : NULL);
}

static void add_declaration(Shelf shelf, const DeclNode *node) {
    if (node->kind == NODE_IMPORT) return;
    const char *prefix = node->is_override ? "override " : node->is_extension ? "extend " : "";
    shelf = add_symbol(shelf, node->name, node->span, declarations_shown_as[node->kind],
                       arena_format(shelf.server->arena, "%s%s", prefix, declaration_word(node->kind)));
    if (node->kind == NODE_ENUM)
        add_members(shelf, node->members, SHOWN_AS_ENUM_MEMBER);
    else if (node->kind == NODE_SYSTEM)
        add_members(shelf, node->members, SHOWN_AS_VARIABLE);
    else if (node->kind != NODE_FUNCTION && node->kind != NODE_RULESET)
        add_members(shelf, node->members, SHOWN_AS_FIELD);
    add_rule_items(shelf, node->items);
    FOR_EACH(SystemBlockNode *, block, node->blocks) add_system_block(shelf, *block);
}

json_t *on_document_symbol(Server *server, const json_t *params) {
    const Source *source = requested_source(server, params);
    if (!source) return json_null();
    Context context = {.arena = server->arena};
    const FileNode *file = parse_file(&context, source);
    Shelf shelf = {server, NULL, temporary(server, json_array())};
    FOR_EACH(DeclNode *, node, file->declarations) add_declaration(shelf, *node);
    return json_incref(shelf.top);
}
