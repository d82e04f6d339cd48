/* A world's language, and the plural category of a count. */
#include <stdio.h>
#include <tenet/internal.h>

const char *tn_plural_name(tn_plural category) {
    static const char names[][6] = {"zero", "one", "two", "few", "many", "other"};
    return names[category];
}

tn_plural tn_plural_of(tn_plural_rules rules, uint64_t count) {
    bool holds = true;
    for (uint32_t i = 0; i < rules.count; i++) {
        const tn_plural_test *test = &rules.items[i];
        if (holds) {
            uint64_t number = test->modulus ? count % test->modulus : count;
            holds = (number >= test->low && number <= test->high) != test->is_negated;
        }
        if (test->category == TN_AND_NEXT) continue;
        if (holds) return (tn_plural)test->category;
        holds = true;
    }
    return TN_OTHER;
}

static int folded(char c) { return c == '_' ? '-' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

/* What is wanted may be a POSIX locale's name, such as `pt_BR.UTF-8`. */
size_t tn_language_serves(const char *tag, const char *wanted) {
    size_t length = 0;
    for (; tag[length]; length++)
        if (folded(tag[length]) != folded(wanted[length])) return 0;
    return strchr("-_.@", wanted[length]) ? length : 0;
}

static const tn_line_table *table_of(const tn_line_table *table) {
    static const tn_language_info english = {"en", NULL, 0, {NULL, 0}, {NULL, 0}};
    static const tn_line_table no_lines = {NULL, NULL, &english, NULL, 0, 0, 1, 0, NULL};
    return table ? table : &no_lines;
}

uint32_t tn_find_language(const tn_line_table *table, const char *wanted) {
    uint32_t best = TN_NO_INDEX;
    size_t longest = 0;
    table = table_of(table);
    for (uint32_t i = 0; i < table->language_count; i++) {
        size_t length = tn_language_serves(table->languages[i].tag, wanted);
        if (length <= longest) continue;
        longest = length;
        best = i;
    }
    return best;
}

tn_status tn_language(tn_world *world, const char *language) {
    if (!world) return TN_BAD_ARGUMENT;
    if (!language) return tn_refuse(world, TN_BAD_ARGUMENT, __func__, "the language is NULL");
    uint32_t found = tn_find_language(world->module->lines, language);
    if (found == TN_NO_INDEX)
        return tn_report(world, TN_BAD_ARGUMENT, "%s: the program has no lines in the language `%.40s`", __func__,
                         language);
    world->language = found;
    (void)snprintf(world->wanted_language, sizeof world->wanted_language, "%s", language);
    return TN_OK;
}

int32_t tn_language_count(const tn_world *world) {
    return world ? (int32_t)table_of(world->module->lines)->language_count : 0;
}

const char *tn_language_name(const tn_world *world, int32_t language) {
    if (language < 0 || language >= tn_language_count(world)) return NULL;
    return table_of(world->module->lines)->languages[language].tag;
}
