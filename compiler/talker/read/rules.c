// Reads a script's rules, and the contexts that they write.
#include <string.h>

#include "talker/read/reader.h"

// Contexts

// CONTEXT_SET when the sign starts no arithmetic in any engine.
static TalkerOperation arithmetic_of(char sign) {
    switch (sign) {
    case '+': return CONTEXT_ADD;
    case '-': return CONTEXT_SUBTRACT;
    case '*': return CONTEXT_MULTIPLY;
    case '/': return CONTEXT_DIVIDE;
    default: return CONTEXT_SET;
    }
}

static void set_arithmetic(ScriptReader *reader, TalkerWrite *write, int sign_length) {
    const char *value = write->value.lower;
    const char *digits = value + sign_length;
    write->operation = arithmetic_of(*value);
    write->amount = talker_whole_number(digits);
    digits += *digits == '-';
    if (!*digits || digits[strspn(digits, "0123456789")])
        warn_misread(reader, CODE_MALFORMED_CONTEXT, write->value.span,
                     "`%.*s` needs a whole number, so %s reads `%s` as `%.*s%d`", sign_length, value,
                     engine_title(reader), word_shown(reader, write->value), sign_length, value, write->amount);
    if (write->operation != CONTEXT_SUBTRACT || sign_length == 1 || !reads_as(reader, ENGINE_MAPBASE)) return;
    write->operation = CONTEXT_ADD;
    warn_misread(reader, CODE_MALFORMED_CONTEXT, write->value.span,
                 "Mapbase adds for `--`, as for `++`; write `++%d` to subtract", -write->amount);
}

// Swarm has `!`, `++` and `--`. Mapbase adds `**` and `/=`, and takes the first sign of each alone too.
static void set_operation(ScriptReader *reader, TalkerWrite *write) {
    const char *value = write->value.lower;
    bool is_mapbase = reads_as(reader, ENGINE_MAPBASE);
    bool is_arithmetic = arithmetic_of(*value) != CONTEXT_SET;
    bool has_two_signs = is_arithmetic && value[1] == (*value == '/' ? '=' : *value);
    bool needs_mapbase = has_two_signs && (*value == '*' || *value == '/');
    if (*value != '!' && !has_two_signs) {
        if (is_arithmetic && is_mapbase) set_arithmetic(reader, write, 1);
    } else if (has_two_signs && !value[2]) {
        warn_misread(reader, CODE_MALFORMED_CONTEXT, write->value.span,
                     "`%s` needs a whole number, and is stored as text without one", value);
    } else if (reads_as(reader, ENGINE_2013) || (needs_mapbase && !is_mapbase)) {
        const char *sign = arena_format(reader->arena, "`%.*s`", has_two_signs ? 2 : 1, value);
        want_mapbase(reader, write->value.span, sign);
        warn_misread(reader, CODE_MALFORMED_CONTEXT, write->value.span, "%s has no %s, and stores `%s` as text",
                     engine_title(reader), sign, word_shown(reader, write->value));
    } else if (has_two_signs) {
        set_arithmetic(reader, write, 2);
    } else {
        write->operation = CONTEXT_TOGGLE;
    }
}

static TalkerWord part_of_list(ScriptReader *reader, TalkerWord list, const char *start, size_t length) {
    uint32_t begin =
        list.span.begin + (list.span.source->text[list.span.begin] == '"') + (uint32_t)(start - list.written);
    return script_word(reader->context, start, length, (Span){list.span.source, begin, begin + (uint32_t)length});
}

bool is_sound_context_key(TalkerWord key) { return *key.lower && !strpbrk(key.lower, ", \t\r\n"); }

// False when the engine gives up on the rule's contexts.
static bool read_context_writes(ScriptReader *reader, TalkerRule *rule, TalkerWord list) {
    const char *at = list.written;
    do {
        TalkerWrite write = {.key = part_of_list(reader, list, at, strcspn(at, ":"))};
        at += strlen(write.key.written);
        if (!*at++) {
            warn_misread(reader, CODE_MALFORMED_CONTEXT, write.key.span,
                         "`%s` has no `:`, so it writes nothing; write \"key:value\", in quotes",
                         word_shown(reader, write.key));
            return false;
        }
        if (!is_sound_context_key(write.key))
            warn_misread(reader, CODE_MALFORMED_CONTEXT, write.key.span,
                         "the key here is read as `%s`; write \"key:value,key:value\", with no spaces",
                         word_shown(reader, write.key));
        write.value = part_of_list(reader, list, at, strcspn(at, ":,"));
        at += strlen(write.value.written);
        if (!*write.value.lower)
            warn_misread(reader, CODE_MALFORMED_CONTEXT, write.key.span, "`%s` is given no value",
                         word_shown(reader, write.key));
        set_operation(reader, &write);
        if (*at == ':') {
            TalkerWord seconds = part_of_list(reader, list, at + 1, strcspn(at + 1, ","));
            at += 1 + strlen(seconds.written);
            if ((*seconds.lower < '0' || *seconds.lower > '9') && !reads_as(reader, ENGINE_2013)) {
                warn_misread(reader, CODE_MALFORMED_CONTEXT, seconds.span,
                             "seconds must start with a digit, and `%s` does not, so %s drops `%s` and the "
                             "contexts after it",
                             word_shown(reader, seconds), engine_title(reader), word_shown(reader, write.key));
                return false;
            }
            write.seconds = talker_number(seconds.lower);
            if (!talker_is_number(seconds.lower))
                warn_misread(reader, CODE_MALFORMED_CONTEXT, seconds.span,
                             "`%s` is read as %g seconds, and the rest is dropped; put a comma between contexts",
                             word_shown(reader, seconds), (double)write.seconds);
        }
        PUSH(reader->arena, rule->writes, write);
    } while (*at && *++at);
    return true;
}

static void address_writes(ScriptReader *reader, TalkerRule *rule, unsigned audience) {
    unsigned others = audience & ~(unsigned)TO_WORLD;
    for (int i = 0, count = rule->writes.count; i < count; i++) {
        TalkerWrite write = rule->writes.items[i];
        write.fact = write.key.lower;
        write.audience = audience ? others : TO_SPEAKER;
        if (audience & TO_WORLD) {
            if (others) PUSH(reader->arena, rule->writes, write);
            write.fact = intern(reader->context, arena_format(reader->arena, "world%s", write.fact));
            write.audience = TO_WORLD;
        }
        rule->writes.items[i] = write;
    }
}

// Rules

static void add_inline_criterion(ScriptReader *reader, TalkerRule *rule) {
    const TalkerCriterion *criterion = read_inline_criterion(reader);
    if (criterion->key.lower && word_is(criterion->key, "forceweight") && !criterion->is_required) {
        rule->forced_weight = criterion->key;
        rule->forced_score = talker_whole_number(criterion->value.lower);
    } else {
        PUSH(reader->arena, rule->criteria, (TalkerUse){criterion, criterion->span});
    }
}

void report_forced_weights(ScriptReader *reader) {
    const TalkerRule *first = NULL;
    int count = 0;
    FOR_EACH(TalkerRule *, rule, reader->script->rules)
        if ((*rule)->forced_weight.lower && !count++) first = *rule;
    if (!first) return;
    report(reader->context, CODE_ACCIDENTAL_CRITERION, first->forced_weight.span,
           "`%s`, which %d %s, does nothing in the published source of %s, where it is the key of an inline "
           "criterion; a game may still take it for the rule's score, so no such rule is said to shadow or be shadowed",
           word_shown(reader, first->forced_weight), count, count == 1 ? "rule has" : "rules have",
           engine_title(reader));
}

static void read_name_list(ScriptReader *reader, TalkerRule *rule, TalkerWord keyword, WantedList *unknown) {
    TalkerScript *script = reader->script;
    WantedKind kind = word_is(keyword, "response") ? WANTED_GROUP : WANTED_CRITERION;
    if (kind == WANTED_GROUP && !line_has_more(reader))
        warn_misread(reader, CODE_EMPTY_RESPONSE, keyword.span,
                     "this names no response, since a list ends with its line");
    while (line_has_more(reader)) {
        TalkerWord name = next_word(reader);
        const void *found =
            map_get(kind == WANTED_GROUP ? &script->groups_by_name : &script->criteria_by_name, name.lower);
        if (!found)
            PUSH(reader->arena, *unknown, (Wanted){.kind = kind, .name = name});
        else if (kind == WANTED_GROUP)
            PUSH(reader->arena, rule->groups, (TalkerGroupUse){found, name.span});
        else
            PUSH(reader->arena, rule->criteria, (TalkerUse){found, name.span});
    }
}

static void note_lost_brace(ScriptReader *reader, Diagnostic *error, WantedList unknown) {
    LostBrace lost = reader->lost_brace;
    if (lost.taker.lower)
        add_note(reader->context, error, lost.span, "this `}` is read as the value of `%s`, and closes nothing",
                 word_shown(reader, lost.taker));
    else if (lost.span.source)
        add_note(reader->context, error, lost.span, "this `}` is read as a criterion's key; give it a line of its own");
    FOR_EACH(Wanted, wanted, unknown) {
        if (!word_is(wanted->name, "}")) continue;
        add_note(reader->context, error, wanted->name.span,
                 "this `}` is read as a name in the list; give it a line of its own");
        break;
    }
}

// The engine takes the next entry for an inline criterion, puts it back, and does so again without end.
// `culprit` starts the part of the rule that took its `}`, if any did.
static void reject_open_rule(ScriptReader *reader, const TalkerRule *rule, TalkerWord culprit, WantedList unknown) {
    TalkerWord next = reader->cursor.word;
    const char *cause = "";
    if (culprit.lower && is_mapbase_keyword(culprit))
        cause = arena_format(reader->arena, ": `%s`, a keyword only in Mapbase, starts a criterion that takes the `}`",
                             word_shown(reader, culprit));
    Diagnostic *error =
        reject_script(reader, CODE_SYNTAX, rule->name.span,
                      "rule `%s` is not closed before the `%s` on line %d, where the engine would hang%s",
                      word_shown(reader, rule->name), word_shown(reader, next),
                      source_line_at(next.span.source, next.span.begin), cause);
    note_lost_brace(reader, error, unknown);
    put_word_back(reader);
}

static WantedList read_rule_body(ScriptReader *reader, TalkerRule *rule, unsigned *audience) {
    WantedList unknown = {0};
    bool takes_contexts = true;
    bool has_response_line = false;
    TalkerWord culprit = {0};
    reader->lost_brace = (LostBrace){0};
    for (TalkerWord word = next_word(reader); !word_is(word, "}"); word = next_word(reader)) {
        if (!*word.lower) {
            if (!reader->cursor.is_at_end)
                warn_misread(reader, CODE_STRAY_TOKEN, word.span,
                             "the engine takes this empty string for the end of the rule");
            else if (!reader_is_quiet(reader, (Span){word.span.source, word.span.begin - 1, word.span.end}))
                report(reader->context, CODE_UNTERMINATED, rule->name.span, "rule `%s` has no `}` on a line of its own",
                       word_shown(reader, rule->name));
            return unknown;
        }
        has_response_line |= word_is(word, "response");
        if (word_is(word, "criteria") || word_is(word, "criterion") || word_is(word, "response")) {
            read_name_list(reader, rule, word, &unknown);
        } else if (word_is(word, "matchonce")) {
            rule->matches_once = true;
        } else if (word_is(word, "applycontexttoworld")) {
            *audience |= TO_WORLD;
        } else if (is_mapbase_keyword(word) && reads_as(reader, ENGINE_MAPBASE)) {
            *audience |= word_is(word, "applycontexttosquad") ? TO_SQUAD : TO_ENEMY;
        } else if (word_is(word, "applycontext")) {
            TalkerWord list = next_argument(reader, word);
            takes_contexts = takes_contexts && read_context_writes(reader, rule, list);
        } else if (word_starts_entry(word)) {
            reject_open_rule(reader, rule, culprit, unknown);
            return unknown;
        } else {
            put_word_back(reader);
            add_inline_criterion(reader, rule);
        }
        if (reader->lost_brace.span.source && !culprit.lower) culprit = word;
    }
    if (!has_response_line && !unknown.count && !reader->is_astray)
        report(reader->context, CODE_EMPTY_RESPONSE, rule->name.span,
               "rule `%s` has no response, so nothing is said when it wins%s", word_shown(reader, rule->name),
               rule->writes.count ? ", and no context is written" : "");
    return unknown;
}

void read_script_rule(ScriptReader *reader, TalkerWord keyword) {
    TalkerScript *script = reader->script;
    TalkerRule *rule = NEW(reader->arena, TalkerRule);
    rule->name = next_word(reader);
    if (!word_is(next_word(reader), "{")) {
        Span span = *rule->name.lower ? rule->name.span : keyword.span;
        report(reader->context, CODE_DISCARDED_RULE, span,
               "the engine discards rule `%s`, since no `{` follows its name", word_shown(reader, rule->name));
        return;
    }
    unsigned audience = 0;
    WantedList unknown = read_rule_body(reader, rule, &audience);
    address_writes(reader, rule, audience);
    file_rule(reader, rule);
    if (unknown.count) {
        rule->index = script->discarded.count;
        PUSH(reader->arena, script->discarded, rule);
        PUSH(reader->arena, reader->causes, unknown);
    } else {
        rule->index = script->rules.count;
        PUSH(reader->arena, script->rules, rule);
    }
}
