// Reads the top level of a response-rule script, and hands each entry to the file that knows it.
#include <string.h>

#include "talker/read/reader.h"

enum { MOST_ERRORS = 20 };

// Goes on to the next entry that starts a line outside braces, so that one typo gives one error.
static void skip_to_entry(ScriptReader *reader) {
    reader->is_astray = true;
    int depth = word_is(reader->cursor.word, "{");
    for (TalkerWord word = next_word(reader); !reader->cursor.is_at_end; word = next_word(reader)) {
        if (word_is(word, "{")) depth++;
        if (word_is(word, "}") && depth) depth--;
        if (reader->cursor.starts_line && word_starts_entry(word) && (!depth || word_is(word, "rule"))) break;
    }
    put_word_back(reader);
}

static void reject_entry(ScriptReader *reader, TalkerWord word) {
    if (strncmp(word.lower, "/*", 2) == 0 && !reads_as(reader, ENGINE_2013))
        reject_script(reader, CODE_SYNTAX, word.span, "%s has no `/*` comments, and stops here; use `//`",
                      engine_title(reader));
    else
        reject_script(
            reader, CODE_SYNTAX, word.span,
            "expected `rule`, `response`, `criterion`, `enumeration` or `#include`, found `%s`; the engine stops here",
            word_shown(reader, word));
    skip_to_entry(reader);
}

void read_script_entries(ScriptReader *reader) {
    while (reader->errors_left > 0) {
        reader->is_astray = false;
        TalkerWord word = next_word(reader);
        if (reader->cursor.is_at_end) return;
        if (!*word.lower) {
            warn_misread(reader, CODE_STRAY_TOKEN, word.span,
                         "the engine takes this empty string for the end of the file, and reads no further");
            return;
        }
        if (word_is(word, "#include"))
            read_include(reader, word);
        else if (word_is(word, "enumeration"))
            read_enumeration(reader);
        else if (word_is(word, "criterion") || word_is(word, "criteria"))
            read_named_criterion(reader);
        else if (word_is(word, "response"))
            read_response_group(reader);
        else if (word_is(word, "rule"))
            read_script_rule(reader, word);
        else
            reject_entry(reader, word);
    }
}

void want_mapbase(ScriptReader *reader, Span span, const char *feature) {
    if (!reader->may_change_engine || reader->mapbase_feature || reader_is_quiet(reader, span)) return;
    reader->mapbase_place = span;
    reader->mapbase_feature = feature;
    reader->errors_left = 0;
}

static ScriptReader new_reader(Context *context, FileReader files, TalkerEngine engine) {
    ScriptReader reader = {.context = context,
                           .arena = context->arena,
                           .files = files,
                           .script = NEW(context->arena, TalkerScript),
                           .errors_left = MOST_ERRORS,
                           .may_change_engine = engine == ENGINE_UNSTATED,
                           .edition = 1};
    reader.script->engine = engine == ENGINE_UNSTATED ? ENGINE_SWARM : engine;
    reader.script->has_default_engine = engine == ENGINE_UNSTATED;
    return reader;
}

static void withdraw_diagnostics(Context *context, const Context *before) {
    context->diagnostics.count = before->diagnostics.count;
    context->error_count = before->error_count;
    memcpy(context->warning_counts, before->warning_counts, sizeof context->warning_counts);
}

TalkerScript *talker_read(Context *context, FileReader reader, const char *root_path, StringList layers,
                          TalkerEngine engine) {
    Context before = *context;
    ScriptReader state = new_reader(context, reader, engine);
    read_root_file(&state, root_path, layers);
    if (state.mapbase_feature) {
        withdraw_diagnostics(context, &before);
        report(context, CODE_ASSUMED_ENGINE, state.mapbase_place,
               "the script is read as Mapbase's, since no other engine has %s; `--engine` chooses one",
               state.mapbase_feature);
        state = new_reader(context, reader, ENGINE_MAPBASE);
        read_root_file(&state, root_path, layers);
    }
    if (state.errors_left == MOST_ERRORS) settle_replaced_criteria(&state);
    if (state.errors_left < MOST_ERRORS) return NULL;
    report_unused_folders(&state, layers);
    settle_wanted_names(&state);
    report_forced_weights(&state);
    return state.script;
}
