// Reads the top level of a response-rule script, and hands each entry to the file that knows it.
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

TalkerScript *talker_read(Context *context, FileReader reader, const char *root_path) {
    ScriptReader state = {.context = context, .arena = context->arena, .files = reader, .errors_left = MOST_ERRORS};
    state.script = NEW(context->arena, TalkerScript);
    state.script->engine = ENGINE_SWARM;
    read_root_file(&state, root_path);
    if (state.errors_left < MOST_ERRORS) return NULL;
    settle_wanted_names(&state);
    return state.script;
}
