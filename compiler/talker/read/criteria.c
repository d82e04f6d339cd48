// Reads a response-rule script's enumerations and criteria.
#include <math.h>

#include "talker/read/reader.h"

static void add_enumerator(ScriptReader *reader, TalkerEnumeration *enumeration, TalkerWord key) {
    TalkerEnumerator *made = NEW(reader->arena, TalkerEnumerator);
    made->key = key;
    made->reference =
        intern(reader->context, arena_format(reader->arena, "[%s::%s]", enumeration->name.lower, key.lower));
    made->value = next_number(reader, key);
    const TalkerEnumerator *first = map_get(&reader->script->enumerators, made->reference);
    if (!first) {
        map_put(reader->arena, &reader->script->enumerators, made->reference, made);
        PUSH(reader->arena, enumeration->values, made);
    } else if (first->value != made->value) {
        Diagnostic *warning =
            warn_misread(reader, CODE_REDEFINED, key.span, "`%s` is already %g, so this value is ignored",
                         word_shown(reader, key), (double)first->value);
        if (warning) add_note(reader->context, warning, first->key.span, "the definition that counts is here");
    }
}

void read_enumeration(ScriptReader *reader) {
    TalkerEnumeration *enumeration = NEW(reader->arena, TalkerEnumeration);
    TalkerWord name = enumeration->name = next_word(reader);
    if (!word_is(next_word(reader), "{")) {
        warn_misread(reader, CODE_STRAY_TOKEN, name.span, "enumeration `%s` is dropped, since no `{` follows its name",
                     word_shown(reader, name));
        return;
    }
    PUSH(reader->arena, reader->script->enumerations, enumeration);
    for (TalkerWord key = next_word(reader); !word_is(key, "}"); key = next_word(reader)) {
        if (!*key.lower) {
            if (!reader->is_astray)
                report(reader->context, CODE_UNTERMINATED, name.span, "enumeration `%s` has no `}`",
                       word_shown(reader, name));
            return;
        }
        if (word_starts_entry(key) && !reader->is_astray && reader->cursor.starts_line) {
            warn_misread(reader, CODE_UNTERMINATED, key.span,
                         "`%s` is read as a key of enumeration `%s`, whose `}` has not come", word_shown(reader, key),
                         word_shown(reader, name));
            reader->is_astray = true;
        }
        add_enumerator(reader, enumeration, key);
    }
}

static void read_children(ScriptReader *reader, TalkerCriterion *parent, TalkerWord brace) {
    bool is_empty = true;
    for (TalkerWord name = next_word(reader); !word_is(name, "}"); name = next_word(reader)) {
        if (reader->cursor.is_at_end) {
            reject_script(reader, CODE_SYNTAX, brace.span,
                          "this `{` is never closed, so the engine would read for ever");
            return;
        }
        is_empty = false;
        const TalkerCriterion *child = map_get(&reader->script->criteria_by_name, name.lower);
        if (child) {
            PUSH(reader->arena, parent->children, (TalkerUse){child, name.span});
        } else if (name.lower == parent->name.lower && !reads_as(reader, ENGINE_2013)) {
            warn_misread(reader, CODE_USED_BEFORE_DEFINITION, name.span,
                         "`%s` is its own child, so %s would score it without end; Tenet skips this child",
                         word_shown(reader, name), engine_title(reader));
        } else if (word_starts_entry(name)) {
            warn_misread(reader, CODE_UNTERMINATED, name.span,
                         "`%s` is read as a child of the criterion above, whose `}` has not come",
                         word_shown(reader, name));
            reader->is_astray = true;
        } else {
            want_name(reader, WANTED_CRITERION, name);
        }
    }
    if (is_empty) warn_misread(reader, CODE_IGNORED_MATCHER, brace.span, "a criterion with no children never holds");
}

static void read_key_and_matcher(ScriptReader *reader, TalkerCriterion *criterion, TalkerWord key) {
    if (word_is(key, "}")) reader->lost_brace = (LostBrace){.span = key.span};
    question_key(reader, criterion, key);
    criterion->key = key;
    criterion->value = next_argument(reader, key);
    reader->is_astray |= reader->cursor.is_at_end; // the missing matcher has had its warning
    question_matcher(reader, key, criterion->value);
    criterion->matcher = read_matcher(reader, criterion->value);
}

static float read_weight(ScriptReader *reader, TalkerWord keyword) {
    float written = next_number(reader, keyword);
    float kept = talker_half_precision(written);
    if (fabsf(written - kept) >= 1 || (written != 0 && kept == 0))
        warn_misread(reader, CODE_MISREAD_NUMBER, reader->cursor.word.span,
                     "the engine keeps a weight in 16 bits, so `%s` is read as %g",
                     word_shown(reader, reader->cursor.word), (double)kept);
    return kept;
}

static TalkerCriterion *read_criterion_body(ScriptReader *reader, TalkerWord name, Span start) {
    TalkerCriterion *criterion = NEW(reader->arena, TalkerCriterion);
    *criterion = (TalkerCriterion){.name = name, .span = start, .index = -1, .weight = 1};
    bool has_body = false;
    while (!has_body || line_has_more(reader)) {
        TalkerWord word = next_word(reader);
        if (reader->cursor.is_at_end) {
            if (has_body || reads_as(reader, ENGINE_MAPBASE)) break;
            reject_script(reader, CODE_SYNTAX, start, "the file ends before this criterion has a key and a matcher");
            return criterion;
        }
        if (word_starts_entry(word)) {
            put_word_back(reader);
            break;
        }
        if (word_is(word, "required")) {
            criterion->is_required = true;
        } else if (word_is(word, "weight")) {
            criterion->weight = read_weight(reader, word);
        } else {
            if (word_is(word, "{"))
                read_children(reader, criterion, word);
            else
                read_key_and_matcher(reader, criterion, word);
            has_body = true;
        }
        criterion->span.end = reader->cursor.word.span.end;
    }
    if (!has_body && name.lower)
        warn_misread(reader, CODE_IGNORED_MATCHER, start, "criterion `%s` has no key and matcher, so it never holds",
                     word_shown(reader, name));
    else if (!has_body)
        warn_misread(reader, CODE_ACCIDENTAL_CRITERION, start,
                     "this is read as an inline criterion with no key, which never holds; `weight` and `required` "
                     "belong on a criterion's own line");
    if (criterion->children.count && criterion->key.lower) {
        warn_misread(reader, CODE_IGNORED_MATCHER, criterion->key.span,
                     "`%s` and its matcher are ignored, since the criterion has children",
                     word_shown(reader, criterion->key));
        criterion->key = criterion->value = (TalkerWord){0};
        criterion->matcher = (TalkerMatcher){0};
    }
    return criterion;
}

TalkerCriterion *read_inline_criterion(ScriptReader *reader) {
    return read_criterion_body(reader, (TalkerWord){0}, reader->cursor.word.span);
}

static bool bounds_agree(TalkerBound a, TalkerBound b) {
    return a.is_set == b.is_set && a.is_inclusive == b.is_inclusive && a.value == b.value;
}

static bool matchers_agree(const TalkerMatcher *a, const TalkerMatcher *b) {
    return a->kind == b->kind && a->is_negated == b->is_negated && a->number == b->number &&
           (a->kind == MATCHER_NUMBER || a->text == b->text) && bounds_agree(a->low, b->low) &&
           bounds_agree(a->high, b->high);
}

// NULL when they mean the same.
static const char *difference_between(const TalkerCriterion *a, const TalkerCriterion *b) {
    if (a->children.count != b->children.count) return "other children";
    for (int i = 0; i < a->children.count; i++)
        if (a->children.items[i].criterion != b->children.items[i].criterion) return "other children";
    if (a->key.lower != b->key.lower) return "another key";
    if (!matchers_agree(&a->matcher, &b->matcher)) return "another matcher";
    if (a->is_required != b->is_required) return a->is_required ? "`required`" : "no `required`";
    return a->weight != b->weight ? "another weight" : NULL;
}

void read_named_criterion(ScriptReader *reader) {
    TalkerScript *script = reader->script;
    TalkerWord name = next_word(reader);
    TalkerCriterion *criterion = read_criterion_body(reader, name, name.span);
    TalkerCriterion *first = map_get(&script->criteria_by_name, name.lower);
    if (!first) {
        criterion->index = script->criteria.count;
        PUSH(reader->arena, script->criteria, criterion);
        PUSH(reader->arena, reader->extents, (Extent){0});
        map_put(reader->arena, &script->criteria_by_name, name.lower, criterion);
        measure_criterion(reader, criterion);
        return;
    }
    if (reads_as(reader, ENGINE_MAPBASE)) {
        replace_criterion(reader, first, criterion);
        return;
    }
    const char *difference = difference_between(first, criterion);
    if (!difference) return;
    Diagnostic *warning = report(reader->context, CODE_REDEFINED, name.span,
                                 "criterion `%s` is already defined, with %s, so %s ignores this definition",
                                 word_shown(reader, name), difference, engine_title(reader));
    add_note(reader->context, warning, first->name.span, "the definition that counts is here");
}
