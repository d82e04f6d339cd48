// Says what a criterion's misread words were probably meant to be, and what the engine makes of them.
#include <string.h>

#include "base/spelling.h"
#include "base/text.h"
#include "talker/read/reader.h"

static const char *keyword_like(TalkerWord word, const char *const *keywords) {
    Nearest nearest = {.wanted = word.lower};
    for (; *keywords; keywords++) nearest_consider(&nearest, *keywords);
    return nearest.distance <= 2 ? nearest.best : NULL;
}

static bool is_option(TalkerWord word) { return word_is(word, "required") || word_is(word, "weight"); }

bool is_mapbase_keyword(TalkerWord word) {
    return word_is(word, "applycontexttosquad") || word_is(word, "applycontexttoenemy");
}

// Words pair up from the key just read. If one is left over, this is the clause that says where it finds its partner.
static const char *overrun_clause(const ScriptReader *reader) {
    ScriptReader scout = scout_of(reader);
    for (;;) {
        TalkerWord word = next_word(&scout);
        if (scout.cursor.is_at_end) return "";
        if (scout.cursor.starts_line)
            return arena_format(reader->arena, ", so the criterion swallows line %d, starting with its `%s`",
                                source_line_at(word.span.source, word.span.begin), word_shown(reader, word));
        do {
            if (!line_has_more(&scout)) return "";
            word = next_word(&scout);
        } while (word_is(word, "required"));
        if (word_starts_entry(word) || word_is(word, "{")) return "";
    }
}

// Keys

static bool starts_name_list(const ScriptReader *reader, TalkerWord key) {
    const Map *criteria = &reader->script->criteria_by_name;
    const TalkerCriterion *named = map_get(criteria, key.lower);
    if (!named || named->key.lower == key.lower) return false;
    ScriptReader scout = scout_of(reader);
    return !line_has_more(&scout) || map_get(criteria, next_word(&scout).lower);
}

static void question_inline_key(ScriptReader *reader, TalkerWord key) {
    static const char *const keywords[] = {"criteria",
                                           "criterion",
                                           "response",
                                           "matchonce",
                                           "applycontext",
                                           "applycontexttoworld",
                                           "applycontexttosquad",
                                           "applycontexttoenemy",
                                           NULL};
    const char *keyword = keyword_like(key, keywords);
    const char *shown = word_shown(reader, key);
    if (is_mapbase_keyword(key)) want_mapbase(reader, key.span, arena_format(reader->arena, "`%s`", shown));
    if (is_mapbase_keyword(key))
        warn_misread(reader, CODE_ACCIDENTAL_CRITERION, key.span,
                     "`%s` is a keyword only in Mapbase; %s reads it as the key of an inline criterion%s", shown,
                     engine_title(reader), overrun_clause(reader));
    else if (keyword)
        warn_misread(reader, CODE_ACCIDENTAL_CRITERION, key.span,
                     "`%s` is read as the key of an inline criterion%s; did you mean `%s`?", shown,
                     overrun_clause(reader), keyword);
    else if (strncmp(key.lower, "applycontextto", strlen("applycontextto")) == 0)
        warn_misread(reader, CODE_ACCIDENTAL_CRITERION, key.span,
                     "`%s` is no keyword of the engine, which reads it as the key of an inline criterion%s", shown,
                     overrun_clause(reader));
    else if (starts_name_list(reader, key))
        warn_misread(reader, CODE_ACCIDENTAL_CRITERION, key.span,
                     "`%s` is read as the key of an inline criterion%s; put `criteria` before it to use the criterion "
                     "of that name",
                     shown, overrun_clause(reader));
}

static void question_second_key(ScriptReader *reader, const TalkerCriterion *criterion, TalkerWord key) {
    static const char *const options[] = {"required", "weight", NULL};
    const char *option = keyword_like(key, options);
    const char *overrun = overrun_clause(reader);
    warn_misread(reader, *overrun ? CODE_SWALLOWED_TOKEN : CODE_REPLACED_KEY, key.span,
                 "`%s` and the word after it replace the key `%s` and its matcher `%s`%s%s%s", word_shown(reader, key),
                 word_shown(reader, criterion->key), word_shown(reader, criterion->value),
                 *overrun ? "; the line ends a word short" : "", overrun,
                 option ? arena_format(reader->arena, "; did you mean `%s`?", option) : "");
}

void question_key(ScriptReader *reader, const TalkerCriterion *criterion, TalkerWord key) {
    if (word_is_mark(key))
        warn_misread(reader, CODE_STRAY_TOKEN, key.span, "this `%s` is read as the key of a criterion%s", key.lower,
                     word_is(key, "}") ? ", and closes nothing; give it a line of its own"
                                       : "; remove it, or quote the text that it belongs to");
    else if (reader_is_quiet(reader, key.span))
        return; // looking ahead from every word of a line would be quadratic
    else if (criterion->key.lower)
        question_second_key(reader, criterion, key);
    else if (!criterion->name.lower)
        question_inline_key(reader, key);
}

// Matchers

// As `<` and `>1,` do.
static bool lacks_last_value(TalkerWord word) {
    const char *comma = strrchr(word.lower, ',');
    const char *part = comma ? comma + 1 : word.lower;
    return *word.lower && !part[strspn(part, "<>=!")];
}

// The matcher with the words that spaces have cut off it; NULL when there are none.
static const char *rejoined_matcher(const ScriptReader *reader, TalkerWord value) {
    ScriptReader scout = scout_of(reader);
    Text rest = {.arena = reader->arena};
    for (TalkerWord word = value; lacks_last_value(word) && line_has_more(&scout);) {
        word = next_word(&scout);
        if (is_option(word) || word_is_mark(word) || word_starts_entry(word)) break;
        text_add(&rest, word.written);
    }
    return rest.length ? arena_format(reader->arena, "%s%s", value.written, text_string(&rest)) : NULL;
}

static void question_spaces(ScriptReader *reader, TalkerWord key, TalkerWord value) {
    const char *rejoined = rejoined_matcher(reader, value);
    if (!rejoined) return;
    ScriptReader scout = scout_of(reader);
    TalkerWord new_key = next_word(&scout);
    const char *overrun = overrun_clause(&scout);
    const char *partner = line_has_more(&scout)
                              ? arena_format(reader->arena, "the matcher `%s`", word_shown(reader, next_word(&scout)))
                              : "no matcher on its line";
    warn_misread(reader, CODE_REPLACED_KEY, (Span){value.span.source, value.span.begin, new_key.span.end},
                 "write \"%s\" without the space: the engine ends the matcher at `%s`, then drops `%s` for a new key, "
                 "`%s`, with %s%s",
                 script_excerpt(reader->arena, rejoined), word_shown(reader, value), word_shown(reader, key),
                 word_shown(reader, new_key), partner, overrun);
}

// What Mapbase would take the matcher for; NULL when it is nothing special there.
static const char *mapbase_meaning(const char *matcher) {
    matcher += strspn(matcher, "<>=!");
    if (matcher[0] == '@' && matcher[1] == '/') return "a regular expression";
    if (*matcher == '&' || *matcher == '~') return "a test of bits";
    return strpbrk(matcher, "*?") ? "a wildcard" : NULL;
}

void question_matcher(ScriptReader *reader, TalkerWord key, TalkerWord value) {
    const char *meaning = reads_as(reader, ENGINE_MAPBASE) ? NULL : mapbase_meaning(value.lower);
    if (meaning)
        want_mapbase(reader, value.span,
                     arena_format(reader->arena, "%s such as `%s`", meaning, word_shown(reader, value)));
    if (is_option(value))
        warn_misread(reader, CODE_SWALLOWED_TOKEN, value.span, "`%s` has no matcher, so it takes `%s` for one",
                     word_shown(reader, key), word_shown(reader, value));
    else if (word_is_mark(value))
        warn_misread(reader, CODE_STRAY_TOKEN, value.span, "this `%s` is read as the matcher of `%s`", value.lower,
                     word_shown(reader, key));
    else if (meaning)
        warn_misread(reader, CODE_IGNORED_MATCHER, value.span,
                     "`%s` is %s only in Mapbase; %s compares it as a plain value", word_shown(reader, value), meaning,
                     engine_title(reader));
    else if (!reader_is_quiet(reader, value.span))
        question_spaces(reader, key, value);
}
