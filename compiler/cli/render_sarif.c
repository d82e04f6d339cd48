// Diagnostics as a SARIF 2.1.0 log, which code scanners and editors read.
#include <tenet/tenet.h>

#include "base/path.h"
#include "cli/json.h"
#include "cli/render.h"
#include "cli/system.h"
#include "compile.h"
#include "lsp/uri.h"

#define SCHEMA "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

typedef struct {
    Arena *arena;
    const char *root_path;
    Locator results, notes;
} Renderer;

static json_t *message_of(Arena *arena, const char *text) {
    return json_pack("{so}", "text", json_from_text(arena, text));
}

// A relative path stays relative, so that a scanner can find it in its own checkout.
static json_t *artifact_of(Renderer *renderer, Span span) {
    Arena *arena = renderer->arena;
    const char *path = system_with_forward_slashes(arena, span.source ? span.source->path : renderer->root_path);
    if (SYSTEM_IS_WINDOWS && path_starts_with_drive(path)) return json_pack("{ss}", "uri", uri_from_path(arena, path));
    return json_pack("{ss+}", "uri", *path == '/' ? "file://" : "", percent_encoded(arena, path));
}

static json_t *region_of(Locator *locator, Span span) {
    Position start = locate(locator, span.source, span.begin);
    Position end = locate(locator, span.source, span.end);
    return json_pack("{si si si si}", "startLine", start.line, "startColumn", start.column, "endLine", end.line,
                     "endColumn", end.column);
}

static json_t *place_of(Renderer *renderer, Locator *locator, Span span) {
    json_t *artifact = artifact_of(renderer, span);
    if (!span.source) return json_pack("{so}", "artifactLocation", artifact);
    return json_pack("{so so}", "artifactLocation", artifact, "region", region_of(locator, span));
}

static json_t *related_locations_of(Renderer *renderer, const Diagnostic *diagnostic) {
    json_t *locations = json_array();
    for (int i = 0; i < diagnostic->notes.count; i++) {
        const Note *note = &diagnostic->notes.items[i];
        json_t *place = place_of(renderer, &renderer->notes, note->span.source ? note->span : diagnostic->span);
        append_json(&locations, json_pack("{si so so}", "id", i, "physicalLocation", place, "message",
                                          message_of(renderer->arena, note->message)));
    }
    return locations;
}

static json_t *fixes_of(Renderer *renderer, const Diagnostic *diagnostic) {
    if (!diagnostic->replacement || !diagnostic->span.source) return json_array();
    Arena *arena = renderer->arena;
    json_t *replacement = json_pack("{so so}", "deletedRegion", region_of(&renderer->results, diagnostic->span),
                                    "insertedContent", message_of(arena, diagnostic->replacement));
    json_t *change = json_pack("{so s[o]}", "artifactLocation", artifact_of(renderer, diagnostic->span), "replacements",
                               replacement);
    return json_pack("[{so s[o]}]", "description",
                     message_of(arena, arena_format(arena, "Write `%s`", diagnostic->replacement)), "artifactChanges",
                     change);
}

static json_t *result_of(Renderer *renderer, const Diagnostic *diagnostic) {
    json_t *place = place_of(renderer, &renderer->results, diagnostic->span);
    return json_pack("{ss si ss so s[{so}] so so}",                                  //
                     "ruleId", code_info(diagnostic->code)->name,                    //
                     "ruleIndex", (int)diagnostic->code,                             //
                     "level", severity_name(diagnostic->severity),                   //
                     "message", message_of(renderer->arena, diagnostic->message),    //
                     "locations", "physicalLocation", place,                         //
                     "relatedLocations", related_locations_of(renderer, diagnostic), //
                     "fixes", fixes_of(renderer, diagnostic));
}

// SARIF's "rules" are the codes.
static json_t *driver_of(Arena *arena) {
    json_t *codes = json_array();
    for (int i = 0; i < CODE_COUNT; i++) {
        const CodeInfo *info = code_info((Code)i);
        append_json(&codes, json_pack("{ss so s{ss sb}}", "id", info->name,                           //
                                      "shortDescription", message_of(arena, info->summary),           //
                                      "defaultConfiguration", "level", severity_name(info->severity), //
                                      "enabled", !(SILENCED_BY_DEFAULT & CODE_BIT(i))));
    }
    const char *version = arena_format(arena, "%d.%d.%d", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH);
    return json_pack("{ss ss so}", "name", "tenet", "version", version, "rules", codes);
}

void render_sarif(Arena *arena, DiagnosticList diagnostics, const char *root_path) {
    Renderer renderer = {.arena = arena, .root_path = root_path};
    json_t *results = json_array();
    FOR_EACH(Diagnostic *, diagnostic, diagnostics) append_json(&results, result_of(&renderer, *diagnostic));
    json_t *run = json_pack("{s{so} ss so}", "tool", "driver", driver_of(arena), "columnKind", "unicodeCodePoints",
                            "results", results);
    print_json_line(arena, json_pack("{ss ss s[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run));
}
