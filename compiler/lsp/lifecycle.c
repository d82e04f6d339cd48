// The start and the end of a connection (`initialize`, `shutdown`), the workspace's folders and the settings.
#include <string.h>

#include <tenet/tenet.h>

#include "base/path.h"
#include "lsp/state.h"
#include "lsp/uri.h"

static const char *const encoding_names[] = {
    [ENCODING_UTF16] = "utf-16", [ENCODING_UTF8] = "utf-8", [ENCODING_UTF32] = "utf-32"};

// The client lists them in its order of preference.
static PositionEncoding agree_on_encoding(const json_t *offered) {
    for (size_t i = 0; i < json_array_size(offered); i++)
        for (int encoding = 0; encoding < COUNT_OF(encoding_names); encoding++)
            if (is_string_of(json_array_get(offered, i), encoding_names[encoding])) return (PositionEncoding)encoding;
    return ENCODING_UTF16;
}

// A client that names no format gets Markdown, which reads well as it is.
static bool takes_markdown(const json_t *formats) {
    return !json_array_size(formats) || array_has_string(formats, "markdown");
}

static Abilities read_abilities(const json_t *params) {
    const char *name = json_string_value(member_at(params, "clientInfo.name"));
    const json_t *all = member_at(params, "capabilities");
    const json_t *text = member_at(all, "textDocument");
    return (Abilities){
        .encoding = agree_on_encoding(member_at(all, "general.positionEncodings")),
        .implies_last_newline = name && strcmp(name, "Neovim") == 0,
        .watches_files = json_is_true(member_at(all, "workspace.didChangeWatchedFiles.dynamicRegistration")),
        .takes_document_changes = json_is_true(member_at(all, "workspace.workspaceEdit.documentChanges")),
        .applies_edits = json_is_true(member_at(all, "workspace.applyEdit")),
        .takes_code_actions = json_is_object(member_at(text, "codeAction.codeActionLiteralSupport")),
        .prepares_renames = json_is_true(member_at(text, "rename.prepareSupport")),
        .shows_related = !json_is_false(member_at(text, "publishDiagnostics.relatedInformation")),
        .nests_symbols = json_is_true(member_at(text, "documentSymbol.hierarchicalDocumentSymbolSupport")),
        .takes_label_offsets =
            json_is_true(member_at(text, "signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport")),
        .has_markdown_hover = takes_markdown(member_at(text, "hover.contentFormat")),
        .has_markdown_docs = takes_markdown(member_at(text, "completion.completionItem.documentationFormat")),
        .has_all_symbol_kinds = member_at(text, "documentSymbol.symbolKind.valueSet") != NULL,
        .has_all_offer_kinds = member_at(text, "completion.completionItemKind.valueSet") != NULL,
    };
}

// Folders and settings

static void start_afresh(Server *server) {
    server->files.needs_scan = true;
    forget_checks(server, NULL);
}

static void add_folder(Server *server, const char *uri) {
    const char *path = uri ? path_from_uri(server->arena, uri, server->host->is_windows) : NULL;
    if (path) put_in(server, server->folders, uri, json_string_nocheck(real_path_of(server, path)));
}

static void add_folders(Server *server, const json_t *folders) {
    for (size_t i = 0; i < json_array_size(folders); i++)
        add_folder(server, plain_string(member_at(json_array_get(folders, i), "uri")));
}

void on_change_folders(Server *server, const json_t *params) {
    const json_t *removed = member_at(params, "event.removed");
    for (size_t i = 0; i < json_array_size(removed); i++) {
        const char *uri = plain_string(member_at(json_array_get(removed, i), "uri"));
        if (uri) json_object_del(server->folders, uri);
    }
    add_folders(server, member_at(params, "event.added"));
    start_afresh(server);
}

// Null, or the empty string, leaves the choice to the command line.
static void read_engine(Server *server, const json_t *setting) {
    const char *name = json_is_null(setting) ? "" : plain_string(setting);
    server->engine = server->host->engine;
    for (int i = 0; name && talker_engine_names[i]; i++) {
        if (strcmp(name, talker_engine_names[i]) != 0) continue;
        server->engine = (TalkerEngine)(ENGINE_2013 + i);
        return;
    }
    if (!name || *name) log_warning(server, "the setting `engine` must be \"2013\", \"swarm\" or \"mapbase\"");
}

static void read_settings(Server *server, const json_t *settings) {
    json_t *import_dirs = json_object_get(settings, "importDirs");
    if (json_is_array(import_dirs)) {
        json_decref(server->import_dirs);
        server->import_dirs = json_incref(import_dirs);
    } else if (import_dirs && !json_is_null(import_dirs)) {
        log_warning(server, "the setting `importDirs` must be an array of folders");
    }

    const json_t *engine = json_object_get(settings, "engine");
    if (engine) read_engine(server, engine);

    json_t *warnings = json_object_get(settings, "warnings");
    if (warnings) server->silenced = server->host->silenced;
    const char *name;
    json_t *is_on;
    json_object_foreach(warnings, name, is_on) {
        Code code;
        if (!code_from_name(name, &code) || code_info(code)->severity == SEVERITY_ERROR)
            log_warning(server, arena_format(server->arena, "there is no warning `%s`", name));
        else if (json_is_true(is_on))
            server->silenced &= ~CODE_BIT(code);
        else
            server->silenced |= CODE_BIT(code);
    }
}

void on_change_configuration(Server *server, const json_t *params) {
    const json_t *settings = member_at(params, "settings.tenet");
    if (!settings) return;
    read_settings(server, settings);
    start_afresh(server);
}

StringList all_import_dirs(Server *server) {
    Arena *arena = server->arena;
    StringList all = {0};
    FOR_EACH(const char *, folder, server->host->import_dirs) PUSH(arena, all, *folder);
    for (size_t i = 0; i < json_array_size(server->import_dirs); i++) {
        const char *setting = plain_string(json_array_get(server->import_dirs, i));
        if (!setting) continue;
        if (path_is_absolute(setting) || !json_object_size(server->folders)) {
            PUSH(arena, all, setting);
            continue;
        }
        const char *uri;
        json_t *folder;
        json_object_foreach(server->folders, uri, folder)
            PUSH(arena, all, path_joined(arena, json_string_value(folder), setting));
    }
    return all;
}

// The connection

static bool is_tracing(const json_t *value) {
    return is_string_of(value, "messages") || is_string_of(value, "verbose");
}

void on_set_trace(Server *server, const json_t *params) { server->traces = is_tracing(member_at(params, "value")); }

static json_t *server_capabilities(Server *server) {
    enum { INCREMENTAL = 2 };
    static const char *const plain[] = {"hoverProvider",          "definitionProvider",
                                        "referencesProvider",     "documentHighlightProvider",
                                        "documentSymbolProvider", "documentFormattingProvider"};
    json_t *all = temporary(server, json_object());
    put_in(server, all, "positionEncoding", json_string(encoding_names[server->client.encoding]));
    put_in(server, all, "textDocumentSync",
           json_pack("{sb si s{sb}}", "openClose", true, "change", INCREMENTAL, "save", "includeText", false));
    for (int i = 0; i < COUNT_OF(plain); i++) put_in(server, all, plain[i], json_true());
    put_in(server, all, "completionProvider", json_pack("{s[sssss]}", "triggerCharacters", ".", "@", "\"", "/", "{"));
    put_in(server, all, "signatureHelpProvider", json_pack("{s[ss]}", "triggerCharacters", "(", ","));
    put_in(server, all, "renameProvider",
           server->client.prepares_renames ? json_pack("{sb}", "prepareProvider", true) : json_true());
    bool has_commands = takes_fix_commands(&server->client);
    put_in(server, all, "codeActionProvider",
           server->client.takes_code_actions ? json_pack("{s[s]}", "codeActionKinds", "quickfix")
                                             : json_boolean(has_commands));
    if (has_commands) put_in(server, all, "executeCommandProvider", json_pack("{s[s]}", "commands", FIX_COMMAND));
    put_in(server, all, "workspace",
           json_pack("{s{sb sb}}", "workspaceFolders", "supported", true, "changeNotifications", true));
    return all;
}

json_t *on_initialize(Server *server, const json_t *params) {
    if (server->stage != STAGE_NEW) return refuse_message(server, RPC_INVALID_REQUEST, "`initialize` came before");
    if (!json_is_object(params)) return refuse_message(server, RPC_INVALID_PARAMS, "`params` must be an object");
    server->client = read_abilities(params);
    server->traces = is_tracing(member_at(params, "trace"));

    add_folders(server, member_at(params, "workspaceFolders"));
    if (!json_object_size(server->folders)) add_folder(server, plain_string(member_at(params, "rootUri")));
    const char *root_path = plain_string(member_at(params, "rootPath"));
    if (!json_object_size(server->folders) && root_path && *root_path)
        add_folder(server, uri_from_path(server->arena, real_path_of(server, root_path)));
    read_settings(server, member_at(params, "initializationOptions"));
    server->files.needs_scan = true;

    const char *version = arena_format(server->arena, "%d.%d.%d", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH);
    json_t *result = json_pack("{sO s{ss ss}}", "capabilities", server_capabilities(server), "serverInfo", "name",
                               "tenet", "version", version);
    if (result) server->stage = STAGE_RUNNING;
    return result;
}

void on_initialized(Server *server, const json_t *params) {
    (void)params;
    if (!server->client.watches_files) return;
    server->client.watches_files = false; // so that it is asked once
    json_t *options = json_pack("{s[{ss} {ss} {ss} {ss}]}", "watchers", "globPattern", "**/*.tenet", "globPattern",
                                "**/*.txt", "globPattern", "**/*.po", "globPattern", "**/*.csv");
    json_t *registration = json_pack("{ss ss so}", "id", "sources", "method", "workspace/didChangeWatchedFiles",
                                     "registerOptions", options);
    send_request(server, "client/registerCapability", json_pack("{s[o]}", "registrations", registration));
}

// A script may send all its messages at once, and still wants its diagnostics.
json_t *on_shutdown(Server *server, const json_t *params) {
    (void)params;
    finish_checks(server);
    server->stage = STAGE_SHUT_DOWN;
    return json_null();
}
