// Each language's plural rules give the categories of CLDR's own samples.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include <cmocka.h>

#include "lines/languages.h"

typedef struct {
    enum { CARDINAL, ORDINAL } kind;
    tn_plural category;
    const char *languages, *counts; // each is followed by a space; `2~5` is a range
} Samples;

static const Samples all_samples[] = {
#include "plural_samples.inc"
};

// Gives how many it checked.
static int check_samples(const Samples *samples, const char *language) {
    PluralRules rules = plural_rules_of(language);
    assert_true(rules.is_known);
    int checked = 0;
    for (const char *at = samples->counts; *at;) {
        char *end = NULL;
        uint64_t count = strtoull(at, &end, 10);
        uint64_t last = *end == '~' ? strtoull(end + 1, &end, 10) : count;
        for (; count <= last; count++, checked++) {
            tn_plural found = tn_plural_of(samples->kind == ORDINAL ? rules.ordinal : rules.cardinal, count);
            if (found != samples->category)
                fail_msg("%s: %llu is `%s`, and should be `%s`", language, (unsigned long long)count,
                         tn_plural_name(found), tn_plural_name(samples->category));
        }
        at = end + 1;
    }
    return checked;
}

static void every_sample_has_its_category(void **state) {
    (void)state;
    Arena arena = {0};
    int checked = 0;
    for (const Samples *samples = all_samples; samples < all_samples + COUNT_OF(all_samples); samples++) {
        for (const char *at = samples->languages; *at; at += strcspn(at, " ") + 1) {
            const char *language = canonical_language(&arena, arena_copy(&arena, at, strcspn(at, " ")));
            assert_non_null(language);
            checked += check_samples(samples, language);
        }
    }
    print_message("%d samples\n", checked);
    assert_true(checked > 5000);
    arena_free(&arena);
}

static void a_region_has_its_own_rules_or_its_languages(void **state) {
    (void)state;
    assert_int_equal(tn_plural_of(plural_rules_of("pt-BR").cardinal, 0), TN_ONE);
    assert_int_equal(tn_plural_of(plural_rules_of("pt-PT").cardinal, 0), TN_OTHER);
    assert_int_equal(tn_plural_of(plural_rules_of("sr-Latn-RS").cardinal, 22), TN_FEW);
    assert_false(plural_rules_of("tlh").is_known);
    assert_int_equal(tn_plural_of(plural_rules_of("tlh").cardinal, 1), TN_OTHER);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_sample_has_its_category),
                                       cmocka_unit_test(a_region_has_its_own_rules_or_its_languages)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
