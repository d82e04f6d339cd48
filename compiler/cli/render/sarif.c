// Diagnostics as a SARIF 2.1.0 log, which code scanners and editors read.
#include <inttypes.h>

#include <tenet/tenet.h>

#include "base/map.h"
#include "base/path.h"
#include "cli/json.h"
#include "cli/render/line_hashes.h"
#include "cli/render/render.h"
#include "cli/system/system.h"
#include "compile.h"
#include "lsp/uri.h"

#define SCHEMA "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

typedef struct {
    Arena *arena;
    const Source *root; // with no text: for what is nowhere in the source
    Locator results, notes;
    Map uris, line_hashes; // by Source
} Renderer;

// A single brace would start a placeholder.
static json_t *message_of(Arena *arena, const char *text) {
    Text doubled = {.arena = arena};
    for (; *text; text++) {
        if (*text == '{' || *text == '}') text_add_char(&doubled, *text);
        text_add_char(&doubled, *text);
    }
    return json_pack("{so}", "text", json_from_text(arena, text_string(&doubled)));
}

// SARIF allows no `.`, `..` or empty segment, and GitHub shows nothing behind a link. A relative path stays relative if
// it leads to the current folder or below, so that a scanner can find it in its own checkout.
static const char *normal_uri(Arena *arena, const char *written) {
    FileReader disk = system_file_reader(arena);
    const char *path = system_with_forward_slashes(arena, written);
    bool is_relative = *path != '/' && !(SYSTEM_IS_WINDOWS && path_starts_with_drive(path));
    const char *here = is_relative ? disk.resolve(arena, ".") : NULL;
    if (is_relative && !here) return percent_encoded(arena, path);
    const char *real = path_resolved(arena, here ? path_joined(arena, here, path) : path, disk.resolve);
    const char *below = here ? path_within(real, here) : NULL;
    return below && *below ? percent_encoded(arena, below) : uri_from_path(arena, real);
}

static json_t *artifact_of(Renderer *renderer, Span span) {
    const char *uri = map_get(&renderer->uris, span.source);
    if (!uri) {
        uri = normal_uri(renderer->arena, span.source->path);
        map_put(renderer->arena, &renderer->uris, span.source, uri);
    }
    return json_pack("{ss}", "uri", uri);
}

static json_t *fingerprints_of(Renderer *renderer, Span span) {
    const LineHash *lines = map_get(&renderer->line_hashes, span.source);
    if (!lines) {
        lines = hash_lines(renderer->arena, span.source);
        map_put(renderer->arena, &renderer->line_hashes, span.source, lines);
    }
    LineHash line = lines[source_line_at(span.source, span.begin) - 1];
    return json_pack("{ss}", "primaryLocationLineHash",
                     arena_format(renderer->arena, "%" PRIx64 ":%d", line.hash, line.occurrence));
}

// GitHub requires a region, so what is nowhere goes at the top of the root file.
static Span span_of(const Renderer *renderer, const Diagnostic *diagnostic) {
    return diagnostic->span.source ? diagnostic->span : (Span){renderer->root, 0, 0};
}

static json_t *region_of(Locator *locator, Span span) {
    Position start = locate(locator, span.source, span.begin);
    Position end = locate(locator, span.source, span.end);
    return json_pack("{si si si si}", "startLine", start.line, "startColumn", start.column, "endLine", end.line,
                     "endColumn", end.column);
}

static json_t *place_of(Renderer *renderer, Locator *locator, Span span) {
    return json_pack("{so so}", "artifactLocation", artifact_of(renderer, span), "region", region_of(locator, span));
}

static json_t *related_locations_of(Renderer *renderer, const Diagnostic *diagnostic) {
    json_t *locations = json_array();
    for (int i = 0; i < diagnostic->notes.count; i++) {
        const Note *note = &diagnostic->notes.items[i];
        json_t *place =
            place_of(renderer, &renderer->notes, note->span.source ? note->span : span_of(renderer, diagnostic));
        append_json(&locations, json_pack("{si so so}", "id", i, "physicalLocation", place, "message",
                                          message_of(renderer->arena, note->message)));
    }
    return locations;
}

static json_t *fixes_of(Renderer *renderer, const Diagnostic *diagnostic) {
    if (!diagnostic->replacement || !diagnostic->span.source) return json_array();
    Arena *arena = renderer->arena;
    json_t *replacement = json_pack("{so s{so}}", "deletedRegion", region_of(&renderer->results, diagnostic->span),
                                    "insertedContent", "text", json_from_text(arena, diagnostic->replacement));
    json_t *change = json_pack("{so s[o]}", "artifactLocation", artifact_of(renderer, diagnostic->span), "replacements",
                               replacement);
    return json_pack("[{so s[o]}]", "description",
                     message_of(arena, arena_format(arena, "Write `%s`", diagnostic->replacement)), "artifactChanges",
                     change);
}

static json_t *result_of(Renderer *renderer, const Diagnostic *diagnostic) {
    Span span = span_of(renderer, diagnostic);
    json_t *place = place_of(renderer, &renderer->results, span);
    return json_pack("{ss si ss so s[{so}] so so so}",                               //
                     "ruleId", code_info(diagnostic->code)->name,                    //
                     "ruleIndex", (int)diagnostic->code,                             //
                     "level", severity_name(diagnostic->severity),                   //
                     "message", message_of(renderer->arena, diagnostic->message),    //
                     "locations", "physicalLocation", place,                         //
                     "partialFingerprints", fingerprints_of(renderer, span),         //
                     "relatedLocations", related_locations_of(renderer, diagnostic), //
                     "fixes", fixes_of(renderer, diagnostic));
}

static const char *help_on(Arena *arena, const CodeInfo *info) {
    if (info->severity == SEVERITY_ERROR)
        return arena_format(arena, "%s No C is generated until this error is put right.", info->summary);
    return arena_format(arena, "%s `-Wno-%s` turns this %s off, and `-W%s` turns it on.", info->summary, info->name,
                        severity_name(info->severity), info->name);
}

// SARIF's "rules" are the codes.
static json_t *driver_of(Arena *arena) {
    json_t *codes = json_array();
    for (int i = 0; i < CODE_COUNT; i++) {
        const CodeInfo *info = code_info((Code)i);
        append_json(&codes, json_pack("{ss so so so s{ss sb}}", "id", info->name,                     //
                                      "shortDescription", message_of(arena, info->summary),           //
                                      "fullDescription", message_of(arena, info->summary),            //
                                      "help", message_of(arena, help_on(arena, info)),                //
                                      "defaultConfiguration", "level", severity_name(info->severity), //
                                      "enabled", !(SILENCED_BY_DEFAULT & CODE_BIT(i))));
    }
    const char *version = arena_format(arena, "%d.%d.%d", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH);
    return json_pack("{ss ss so}", "name", "tenet", "version", version, "rules", codes);
}

void render_sarif(Arena *arena, DiagnosticList diagnostics, const char *root_path) {
    Renderer renderer = {.arena = arena, .root = source_new(arena, root_path, "", 0)};
    json_t *results = json_array();
    FOR_EACH(Diagnostic *, diagnostic, diagnostics) append_json(&results, result_of(&renderer, *diagnostic));
    json_t *run = json_pack("{s{so} ss so}", "tool", "driver", driver_of(arena), "columnKind", "unicodeCodePoints",
                            "results", results);
    print_json_line(arena, json_pack("{ss ss s[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run));
}
