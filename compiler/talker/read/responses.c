// Reads a script's response groups and their entries.
#include <string.h>

#include "base/spelling.h"
#include "base/text.h"
#include "talker/read/reader.h"

static const char *const response_types[] = {
    [RESPONSE_NONE] = "",          [RESPONSE_SPEAK] = "speak",     [RESPONSE_SENTENCE] = "sentence",
    [RESPONSE_SCENE] = "scene",    [RESPONSE_PRINT] = "print",     [RESPONSE_ENTITYIO] = "entityio",
    [RESPONSE_GROUP] = "response", [RESPONSE_VSCRIPT] = "vscript", [RESPONSE_VSCRIPT_FILE] = "vscript_file"};

static const char *const entry_options[] = {
    "predelay",  "delay",   "respeakdelay",    "weapondelay", "nodelay",      "defaultdelay", "odds", "soundlevel",
    "speakonce", "noscene", "stop_on_nonidle", "weight",      "displayfirst", "displaylast",  "then", "fire"};

static const TalkerParameters no_parameters = {.odds = 100};

static bool is_draw_rule(TalkerWord word) {
    return word_is(word, "permitrepeats") || word_is(word, "sequential") || word_is(word, "norepeat");
}

static bool is_entry_option(TalkerWord word) {
    for (int i = 0; i < COUNT_OF(entry_options); i++)
        if (word_is(word, entry_options[i])) return true;
    return false;
}

static const char *suggestion_among(ScriptReader *reader, TalkerWord word, const char *const *choices, int count) {
    Nearest nearest = {.wanted = word.lower};
    for (int i = 0; i < count; i++) nearest_consider(&nearest, choices[i]);
    return nearest.best ? arena_format(reader->arena, "; did you mean `%s`?", nearest.best) : "";
}

// Options

static TalkerInterval read_interval(ScriptReader *reader, TalkerWord keyword) {
    TalkerWord word = next_argument(reader, keyword);
    const char *text = word.lower + strspn(word.lower, ",");
    const char *low = arena_copy(reader->arena, text, strcspn(text, ","));
    const char *high = text + strlen(low);
    high += strspn(high, ",");
    TalkerInterval interval = {true, talker_number(low), talker_number(*high ? high : low)};
    if (!talker_is_number(low) || (*high && !talker_is_number(high)))
        warn_misread(reader, CODE_MISREAD_NUMBER, word.span,
                     "`%s` needs a number or a range such as \"1,2\", and reads `%s` as \"%g,%g\"",
                     word_shown(reader, keyword), word_shown(reader, word), (double)interval.low,
                     (double)interval.high);
    return interval;
}

static int read_odds(ScriptReader *reader, TalkerWord keyword) {
    float written = next_number(reader, keyword);
    TalkerWord word = reader->cursor.word;
    int odds = talker_whole_number(word.lower);
    odds = odds < 0 ? 0 : odds > 100 ? 100 : odds;
    if ((float)odds != written)
        warn_misread(reader, CODE_MISREAD_NUMBER, word.span,
                     "odds are a whole number from 0 to 100, so `%s` is read as %d", word_shown(reader, word), odds);
    return odds;
}

static void read_no_delay(ScriptReader *reader, TalkerWord keyword, TalkerParameters *parameters) {
    parameters->delay = (TalkerInterval){.is_set = true};
    TalkerWord lost = next_word(reader);
    if (!reader->cursor.is_at_end && !talker_is_number(lost.lower))
        warn_misread(reader, CODE_SWALLOWED_TOKEN, keyword.span,
                     "`%s` swallows the `%s` after it; write `delay 0` instead", word_shown(reader, keyword),
                     word_shown(reader, lost));
}

// One that a group and an entry can both have.
static bool read_parameter(ScriptReader *reader, TalkerWord word, TalkerParameters *parameters) {
    if (word_is(word, "predelay"))
        parameters->predelay = read_interval(reader, word);
    else if (word_is(word, "delay"))
        parameters->delay = read_interval(reader, word);
    else if (word_is(word, "respeakdelay"))
        parameters->respeak_delay = read_interval(reader, word);
    else if (word_is(word, "weapondelay"))
        parameters->weapon_delay = read_interval(reader, word);
    else if (word_is(word, "nodelay"))
        read_no_delay(reader, word, parameters);
    else if (word_is(word, "defaultdelay"))
        parameters->delay = (TalkerInterval){true, 2.8F, 3.2F};
    else if (word_is(word, "odds"))
        parameters->odds = read_odds(reader, word);
    else if (word_is(word, "soundlevel"))
        parameters->sound_level = next_argument(reader, word);
    else if (word_is(word, "speakonce"))
        parameters->speaks_once = true;
    else if (word_is(word, "noscene"))
        parameters->has_no_scene = true;
    else if (word_is(word, "stop_on_nonidle"))
        parameters->stops_on_nonidle = true;
    else
        return false;
    return true;
}

static bool is_joint(char c) { return c == ':' || c == ','; }

// It takes the rest of the line: the last word is the delay, and those before it are joined as the contexts.
static TalkerFollowUp read_follow_up(ScriptReader *reader, TalkerWord keyword) {
    TalkerFollowUp follow_up = {0};
    follow_up.target = next_argument(reader, keyword);
    follow_up.concept_name = next_argument(reader, keyword);
    TalkerWord word = next_argument(reader, keyword);
    Span span = {word.span.source, word.span.begin, word.span.begin};
    Text contexts = {.arena = reader->arena};
    bool runs_together = false;
    for (; line_has_more(reader); word = next_word(reader)) {
        runs_together |= contexts.length && !is_joint(contexts.bytes[contexts.length - 1]) && !is_joint(*word.lower);
        text_add(&contexts, word.written);
        span.end = word.span.end;
    }
    follow_up.contexts = script_word(reader->context, text_string(&contexts), contexts.length, span);
    follow_up.delay = talker_number(word.lower);
    if (runs_together || (contexts.length && contexts.bytes[contexts.length - 1] == ':'))
        warn_misread(
            reader, CODE_SWALLOWED_TOKEN, span_join(span, word.span),
            "`then` reads the contexts as `%s` and the delay as %g; end the line with the contexts and one delay",
            word_shown(reader, follow_up.contexts), (double)follow_up.delay);
    else if (!talker_is_number(word.lower))
        warn_misread(reader, CODE_MISREAD_NUMBER, word.span,
                     "the last word after `then` is its delay, so `%s` is read as %g", word_shown(reader, word),
                     (double)follow_up.delay);
    return follow_up;
}

static void warn_of_option(ScriptReader *reader, TalkerWord word) {
    const char *shown = word_shown(reader, word);
    if (word_is(word, "}")) {
        warn_misread(reader, CODE_UNTERMINATED, word.span,
                     "this `}` is read as an option, and closes nothing; give it a line of its own");
        reader->is_astray = true;
    } else if (word_is_mark(word)) {
        warn_misread(reader, CODE_STRAY_TOKEN, word.span,
                     "this `%s` is ignored, and cuts short any word that it stands in; remove it, or quote the value",
                     shown);
    } else if (is_draw_rule(word)) {
        warn_misread(reader, CODE_UNKNOWN_OPTION, word.span,
                     "`%s` is ignored here; give it a line of its own inside the group's braces", shown);
    } else {
        warn_misread(reader, CODE_UNKNOWN_OPTION, word.span, "`%s` is no option of a response, and is ignored%s", shown,
                     suggestion_among(reader, word, entry_options, COUNT_OF(entry_options)));
    }
}

static void read_entry_option(ScriptReader *reader, TalkerResponse *response) {
    TalkerWord word = next_word(reader);
    if (word_is(word, "weight")) {
        response->weight = next_number(reader, word);
    } else if (word_is(word, "displayfirst")) {
        response->is_first = true;
    } else if (word_is(word, "displaylast")) {
        response->is_last = true;
    } else if ((word_is(word, "then") || word_is(word, "fire")) && reads_as(reader, ENGINE_2013)) {
        warn_misread(reader, CODE_UNKNOWN_OPTION, word.span, "%s has no `%s`, and ignores it and its arguments",
                     engine_title(reader), word.lower);
    } else if (word_is(word, "then")) {
        response->follow_up = read_follow_up(reader, word);
    } else if (word_is(word, "fire")) {
        response->output.target = next_argument(reader, word);
        response->output.input = next_argument(reader, word);
        response->output.delay = next_number(reader, word);
    } else if (!read_parameter(reader, word, &response->parameters)) {
        warn_of_option(reader, word);
    }
}

// Entries

static bool has_type(const ScriptReader *reader, int kind) {
    if (kind == RESPONSE_VSCRIPT || kind == RESPONSE_VSCRIPT_FILE) return reads_as(reader, ENGINE_MAPBASE);
    return kind != RESPONSE_ENTITYIO || !reads_as(reader, ENGINE_2013);
}

// Swarm and Mapbase look at no more letters than they need to tell the types apart.
static TalkerResponseKind kind_of_response(const ScriptReader *reader, TalkerWord type) {
    for (int kind = RESPONSE_SPEAK; kind < COUNT_OF(response_types); kind++) {
        bool fits = reads_as(reader, ENGINE_2013)
                        ? word_is(type, response_types[kind])
                        : strncmp(type.lower, response_types[kind], *type.lower == 's' ? 2 : 1) == 0;
        if (!fits || !has_type(reader, kind)) continue;
        size_t length = strlen(response_types[kind]);
        bool is_file = kind == RESPONSE_VSCRIPT && strlen(type.lower) > length && type.lower[length] == '_';
        return is_file ? RESPONSE_VSCRIPT_FILE : (TalkerResponseKind)kind;
    }
    return RESPONSE_NONE;
}

static bool is_foreign_type(const ScriptReader *reader, TalkerWord type) {
    for (int kind = RESPONSE_SPEAK; kind < COUNT_OF(response_types); kind++)
        if (word_is(type, response_types[kind])) return !has_type(reader, kind);
    return false;
}

static void warn_of_type(ScriptReader *reader, const TalkerResponse *response) {
    TalkerWord type = response->type;
    if (is_foreign_type(reader, type)) {
        want_mapbase(reader, type.span, arena_format(reader->arena, "`%s`", type.lower));
        warn_misread(reader, CODE_UNKNOWN_OPTION, type.span, "%s has no `%s` responses, so this says nothing",
                     engine_title(reader), type.lower);
        return;
    }
    const char *advice = is_draw_rule(type)      ? "; it belongs on a line of its own inside the group's braces"
                         : is_entry_option(type) ? "; it belongs after an entry's value, on the same line"
                         : response->kind
                             ? ""
                             : suggestion_among(reader, type, response_types + 1, COUNT_OF(response_types) - 1);
    const char *reading = response->kind ? arena_format(reader->arena, "the type `%s`", response_types[response->kind])
                          : reads_as(reader, ENGINE_2013) ? "no entry at all"
                                                          : "an entry that says nothing";
    warn_misread(reader, word_is_mark(type) ? CODE_STRAY_TOKEN : CODE_UNKNOWN_OPTION, type.span,
                 "`%s` is no type of response, and %s reads it as %s%s", word_shown(reader, type), engine_title(reader),
                 reading, advice);
}

static void read_entry(ScriptReader *reader, TalkerGroup *group, TalkerWord type, TalkerParameters *shared) {
    TalkerResponse *response = NEW(reader->arena, TalkerResponse);
    *response = (TalkerResponse){.kind = kind_of_response(reader, type), .type = type, .weight = 1};
    response->parameters = reads_as(reader, ENGINE_SWARM) ? no_parameters : *shared;
    if (response->kind || !reads_as(reader, ENGINE_2013)) PUSH(reader->arena, group->responses, response);
    if (!response->kind || !word_is(type, response_types[response->kind])) warn_of_type(reader, response);
    if (!response->kind) return;
    response->value = next_value(reader, type);
    if (word_is(response->value, "{") || word_is(response->value, "}")) {
        warn_misread(reader, CODE_SWALLOWED_TOKEN, type.span, "`%s` takes the `%s` for its value",
                     word_shown(reader, type), response->value.lower);
        reader->is_astray = true;
    }
    if (response->kind == RESPONSE_GROUP)
        PUSH(reader->arena, reader->wanted, (Wanted){WANTED_GROUP, response->value, response});
    if (response->kind == RESPONSE_GROUP && reader_is_quiet(reader, response->value.span))
        LAST(reader->wanted).name.span = (Span){0};
    while (line_has_more(reader)) read_entry_option(reader, response);
    if (reads_as(reader, ENGINE_2013)) *shared = response->parameters;
}

// Groups

static void read_braced_entries(ScriptReader *reader, TalkerGroup *group, TalkerParameters *shared) {
    Span brace = reader->cursor.word.span;
    for (TalkerWord word = next_word(reader); !word_is(word, "}"); word = next_word(reader)) {
        if (reader->cursor.is_at_end) {
            reject_script(reader, CODE_SYNTAX, brace,
                          "response `%s` has no `}` on a line of its own, so the engine would read for ever",
                          word_shown(reader, group->name));
            return;
        }
        if (word_is(word, "{") || (word_starts_entry(word) && !word_is(word, "response"))) {
            warn_misread(reader, CODE_UNTERMINATED, word.span,
                         "response `%s` lacks its `}`, so all from here to the next one is read as its entries",
                         word_shown(reader, group->name));
            reader->is_astray = true;
        }
        if (word_is(word, "permitrepeats"))
            group->permits_repeats = true;
        else if (word_is(word, "sequential"))
            group->is_sequential = true;
        else if (word_is(word, "norepeat"))
            group->has_one_round = true;
        else
            read_entry(reader, group, word, shared);
    }
}

static void define_group(ScriptReader *reader, TalkerGroup *group) {
    TalkerScript *script = reader->script;
    const TalkerGroup *first = map_get(&script->groups_by_name, group->name.lower);
    if (!first) {
        group->index = script->groups.count;
        PUSH(reader->arena, script->groups, group);
        PUSH(reader->arena, reader->group_hashes, reader->hash);
        map_put(reader->arena, &script->groups_by_name, group->name.lower, group);
    } else if (reader->group_hashes.items[first->index] != reader->hash) {
        Diagnostic *warning =
            report(reader->context, CODE_REDEFINED, group->name.span,
                   "response `%s` is already defined, differently, and rules can reach only one of the two; rename one",
                   word_shown(reader, group->name));
        add_note(reader->context, warning, first->name.span, "Tenet uses this definition");
    }
}

// The 2013 engine keeps one set of parameters for a whole group, and keeps silent where the others would speak.
static void share_parameters(TalkerGroup *group, TalkerParameters shared) {
    shared.silence = shared.odds < 100 ? shared.odds : 0;
    shared.odds = 100;
    FOR_EACH(TalkerResponse *, response, group->responses) (*response)->parameters = shared;
}

// Only the 2013 engine ends a group at its `}`. The others go on to the next entry of the top level, and Mapbase also
// stops at one more `}`, or at the end of the file. Gives a parameter that comes after the last entry, if any does.
static TalkerWord read_group_body(ScriptReader *reader, TalkerGroup *group, TalkerParameters *shared) {
    TalkerWord too_late = {0};
    for (;;) {
        TalkerWord word = next_word(reader);
        if (reader->cursor.is_at_end && !reads_as(reader, ENGINE_MAPBASE) && !reader->may_change_engine)
            warn_misread(
                reader, CODE_UNTERMINATED, group->name.span,
                "the file ends with response `%s`, where %s would read for ever; put a criterion or a rule after it",
                word_shown(reader, group->name), engine_title(reader));
        if (reader->cursor.is_at_end || word_starts_entry(word)) break;
        if (word_is(word, "}") && reads_as(reader, ENGINE_MAPBASE)) return too_late;
        if (read_parameter(reader, word, shared)) {
            if (reads_as(reader, ENGINE_SWARM))
                warn_misread(reader, CODE_UNKNOWN_OPTION, word.span,
                             "%s drops a group's own `%s`; put it after each entry's value", engine_title(reader),
                             word_shown(reader, word));
            else if (group->responses.count)
                too_late = word;
            continue;
        }
        too_late = (TalkerWord){0};
        if (!word_is(word, "{")) {
            read_entry(reader, group, word, shared);
            continue;
        }
        read_braced_entries(reader, group, shared);
        if (reads_as(reader, ENGINE_2013)) return too_late;
    }
    put_word_back(reader);
    return too_late;
}

void read_response_group(ScriptReader *reader) {
    TalkerGroup *group = NEW(reader->arena, TalkerGroup);
    group->name = next_word(reader);
    reader->hash = 0;
    TalkerParameters shared = no_parameters;
    TalkerWord too_late = read_group_body(reader, group, &shared);
    if (reads_as(reader, ENGINE_2013))
        share_parameters(group, shared);
    else if (too_late.lower)
        warn_misread(reader, CODE_UNKNOWN_OPTION, too_late.span,
                     "%s applies `%s` only to entries after it, and there are none; put it after the group's name",
                     engine_title(reader), word_shown(reader, too_late));
    define_group(reader, group);
}
