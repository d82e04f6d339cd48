#include "sema/lines/translations.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <tenet/random.h>

#include "base/spelling.h"
#include "base/text.h"
#include "lines/languages.h"
#include "sema/lines/placeholders.h"

// The counts that stand for each plural form.
typedef struct {
    bool is_filled;
    IntList counts[TN_OTHER];
} PluralForms;

typedef struct {
    Context *context;
    const Catalog *catalog;
    PluralRules rules;
    PluralForms cardinal, ordinal;
    const Line *line;
    const Translation *translation;
} Review;

static bool may_get(const Line *line, Code code) {
    return !line->declared || !(line->declared->allowed & CODE_BIT(code));
}

static Span place_of(const Review *review, TextRange range) {
    return span_in_translation(review->catalog, review->translation, range);
}

static void note_line(const Review *review, Diagnostic *diagnostic) {
    add_note(review->context, diagnostic, review->line->span, "the line is here");
}

// ---- Plural forms ----

// Counts of a million or more are left out, or French would need `many`. Past the first thousands, only a whole
// thousand can have a form that no smaller count has.
static const PluralForms *forms_of(Review *review, PartKind kind) {
    PluralForms *forms = kind == PART_PLURAL ? &review->cardinal : &review->ordinal;
    tn_plural_rules rules = kind == PART_PLURAL ? review->rules.cardinal : review->rules.ordinal;
    for (int count = 0; !forms->is_filled && count < 1000000; count += count < 2000 ? 1 : 1000) {
        tn_plural form = tn_plural_of(rules, (uint64_t)count);
        if (form < TN_OTHER) PUSH(review->context->arena, forms->counts[form], count);
    }
    forms->is_filled = true;
    return forms;
}

static bool has_form(const PatternPart *choice, tn_plural form) {
    FOR_EACH(const PatternCase, option, choice->cases)
        if (strcmp(option->key, tn_plural_name(form)) == 0) return true;
    return false;
}

static bool has_exact_case(const PatternPart *choice, int count) {
    FOR_EACH(const PatternCase, option, choice->cases)
        if (option->key[0] == '=' && strtoll(option->key + 1, NULL, 10) == count) return true;
    return false;
}

static void check_without_rules(const Review *review, const PatternPart *choice) {
    FOR_EACH(const PatternCase, option, choice->cases) {
        if (option->key[0] == '=' || strcmp(option->key, "other") == 0) continue;
        report(review->context, CODE_INCOMPLETE_TRANSLATION, place_of(review, option->range),
               "CLDR has no plural rules for `%s`, so `%s` is never chosen; use cases such as `=1`",
               review->catalog->language, option->key);
        return;
    }
}

static void check_forms(void *user, const PatternPart *choice) {
    Review *review = user;
    if (choice->kind != PART_PLURAL && choice->kind != PART_ORDINAL) return;
    if (!review->rules.is_known) check_without_rules(review, choice);
    const PluralForms *forms = forms_of(review, choice->kind);
    Text missing = {.arena = review->context->arena};
    for (tn_plural form = TN_ZERO; form < TN_OTHER; form++) {
        if (has_form(choice, form)) continue;
        FOR_EACH(const int, count, forms->counts[form]) {
            if (has_exact_case(choice, *count)) continue;
            text_format(&missing, "%s`%s` (as for %d)", missing.length ? ", " : "", tn_plural_name(form), *count);
            break;
        }
    }
    if (missing.length)
        report(review->context, CODE_INCOMPLETE_TRANSLATION, place_of(review, choice->range),
               "this choice lacks what `%s` needs: %s", review->catalog->language, text_string(&missing));
}

// ---- Placeholders ----

// A bit for each of a line's placeholders.
typedef struct {
    const Line *line;
    unsigned shown, selected;
} Uses;

static void note_use(void *user, const PatternPart *part) {
    Uses *uses = user;
    unsigned bit = 1U << (find_placeholder(uses->line, part->text) - uses->line->placeholders.items);
    if (part->kind == PART_VALUE || part->kind == PART_COUNT) uses->shown |= bit;
    if (part->kind == PART_SELECT) uses->selected |= bit;
}

static Uses uses_in(const Line *line, Pattern pattern) {
    Uses uses = {.line = line};
    visit_pattern(pattern, note_use, &uses);
    return uses;
}

static void report_dropped(const Review *review, const char *name) {
    Arena *arena = review->context->arena;
    const struct {
        const char *sign, *cause;
    } causes[] = {
        {arena_format(arena, "'{%s", name), ", because the apostrophe before `{` begins quoted text; write `''`"},
        {arena_format(arena, FULL_WIDTH_LEFT_BRACE "%s", name),
         ", because a full-width brace is only text; write `{` and `}`"},
        {"'#", ", because the apostrophe before `#` begins quoted text; write `''`"},
        {FULL_WIDTH_NUMBER_SIGN, ", because a full-width number sign is only text; write `#`"}};
    const char *text = review->translation->text;
    const char *cause = "";
    TextRange range = {0};
    for (int i = 0; i < COUNT_OF(causes) && !*cause; i++) {
        const char *found = strstr(text, causes[i].sign);
        if (!found) continue;
        range = (TextRange){(uint32_t)(found - text), (uint32_t)(found - text) + (uint32_t)strlen(causes[i].sign)};
        cause = causes[i].cause;
    }
    note_line(review, report(review->context, CODE_INCOMPLETE_TRANSLATION, place_of(review, range),
                             "this translation never shows `%s`%s", name, cause));
}

// `select` is how a translation shows an enum or a `bool` in its own words.
static void check_dropped(const Review *review, Pattern pattern) {
    PatternFault swallowed = swallowed_placeholder(pattern);
    if (swallowed.message) {
        note_line(review, report(review->context, CODE_INCOMPLETE_TRANSLATION, place_of(review, swallowed.range), "%s",
                                 swallowed.message));
        return;
    }
    const Line *line = review->line;
    Uses kept = uses_in(line, pattern);
    unsigned dropped = uses_in(line, line->pattern).shown & ~(kept.shown | kept.selected);
    for (int i = 0; dropped >> i; i++)
        if (dropped >> i & 1) report_dropped(review, line->placeholders.items[i].name);
}

// ---- Ids ----

static uint64_t hash_folded(const char *id) {
    uint64_t hash = 0;
    for (; *id; id++) hash = tn_mix(hash + (uint64_t)tolower((unsigned char)*id));
    return hash;
}

// Reports the entries that no line has, but for the letter case of their ids.
static void check_letter_case(Review *review, const Program *program, const Language *language) {
    Map folded = {0};
    FOR_EACH(const Translation, translation, review->catalog->translations) {
        if (map_get(&program->lines_by_id, translation->id)) continue;
        if (!folded.count) {
            FOR_EACH(Line *, line, program->lines)
                map_put_number(review->context->arena, &folded, hash_folded((*line)->id), *line);
        }
        const Line *line = review->line = map_get_number(&folded, hash_folded(translation->id));
        if (!line || compare_folded(line->id, translation->id) != 0 || language->translations[line->index] ||
            !may_get(line, CODE_MISNAMED_TRANSLATION))
            continue;
        note_line(review, report(review->context, CODE_MISNAMED_TRANSLATION, translation->span,
                                 "no line has the id `%s`, so this is not used; letter case counts, so write `%s`",
                                 translation->id, line->id));
    }
}

// ---- Catalogs ----

// NULL if it has an error.
static const char *check_translation(Review *review) {
    Arena *arena = review->context->arena;
    Pattern pattern;
    PatternFault fault = parse_pattern(arena, review->translation->text, &pattern);
    if (!fault.message) fault = check_placeholders(arena, review->line, pattern);
    if (fault.message) {
        note_line(review,
                  report(review->context, CODE_TRANSLATION, place_of(review, fault.range), "%s", fault.message));
        return NULL;
    }
    if (review->line->placeholders.count && may_get(review->line, CODE_INCOMPLETE_TRANSLATION)) {
        check_dropped(review, pattern);
        visit_pattern(pattern, check_forms, review);
    }
    return encode_pattern(arena, review->line, pattern);
}

void add_catalog(Context *context, const Program *program, Language *language, const Catalog *catalog) {
    Review review = {.context = context, .catalog = catalog, .rules = plural_rules_of(catalog->language)};
    LIST(const Translation *) unused = {0};
    FOR_EACH(const Translation, translation, catalog->translations) {
        const Line *line = review.line = map_get(&program->lines_by_id, translation->id);
        if (!line) continue;
        if (translation->needs_update || strcmp(translation->source_text, line->text) != 0) {
            PUSH(context->arena, unused, translation);
            continue;
        }
        review.translation = translation;
        const char *pattern = check_translation(&review);
        if (!pattern || language->translations[line->index]) continue;
        language->translations[line->index] = translation;
        language->patterns[line->index] = pattern;
    }
    check_letter_case(&review, program, language);
    FOR_EACH(const Translation *, each, unused) {
        const Line *line = review.line = map_get(&program->lines_by_id, (*each)->id);
        if (language->translations[line->index]) continue;
        if (!language->stale[line->index]) language->stale[line->index] = *each;
        if ((*each)->needs_update || !may_get(line, CODE_STALE_TRANSLATION)) continue;
        note_line(&review, report(context, CODE_STALE_TRANSLATION, (*each)->span,
                                  "the text of `%s` has changed since it was translated, so this is not used; `tenet "
                                  "lines -o` brings the file up to date",
                                  line->id));
    }
}

const Translation *translation_of(const Program *program, const Language *language, const Line *line) {
    while (!language->translations[line->index] && language->fallback)
        language = &program->languages.items[language->fallback];
    return language->translations[line->index];
}

// A variety of the source's language, as `en-GB` is of `en`, needs only the lines that differ.
void warn_about_untranslated(Context *context, const Program *program) {
    FOR_EACH(Line *, each, program->lines) {
        const Line *line = *each;
        if (line->is_for_tests || !line->text[0] || !may_get(line, CODE_UNTRANSLATED)) continue;
        Text lacking = {.arena = context->arena};
        FOR_EACH(const Language, language, program->languages)
            if (!tn_language_serves(program->languages.items->tag, language->tag) &&
                !translation_of(program, language, line))
                text_format(&lacking, "%s`%s`", lacking.length ? ", " : "", language->tag);
        if (lacking.length)
            report(context, CODE_UNTRANSLATED, line->span, "`%s` is not translated into %s", line->id,
                   text_string(&lacking));
    }
}
