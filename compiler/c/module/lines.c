// The tn_line_table: each line, its placeholders, and its pattern in each language.
#include <ctype.h>
#include <string.h>

#include "c/module/descriptor.h"
#include "lines/languages.h"

// The marks of <tenet/lines.h> would be hard to read, so the source's patterns come with their text.
static StringList describe_patterns(Emitter *emitter, const Language *language) {
    bool is_source = language == emitter->program->languages.items;
    StringList items = {0};
    FOR_EACH(const LineImage, each, emitter->image->lines) {
        const char *pattern = language->patterns[each->line->index];
        const char *item = pattern ? c_string(emitter, pattern) : "NULL";
        if (is_source && each->line->placeholders.count)
            item = format(emitter, "%s /* %s */", item, c_remark(emitter, each->line->text));
        PUSH(emitter->arena, items, item);
    }
    return items;
}

static const char *describe_plural_rules(Emitter *emitter, const char *hint, tn_plural_rules rules) {
    StringList items = {0};
    for (const tn_plural_test *test = rules.items; items.count < (int)rules.count; test++) {
        char *category = arena_format(emitter->arena, "%s",
                                      test->category == TN_AND_NEXT ? "and_next" : tn_plural_name(test->category));
        for (char *c = category; *c; c++) *c = (char)toupper((unsigned char)*c);
        PUSH(emitter->arena, items,
             format(emitter, "{%u, %u, %u, %s, TN_%s}", (unsigned)test->modulus, (unsigned)test->low,
                    (unsigned)test->high, test->is_negated ? "true" : "false", category));
    }
    return add_list(emitter, "tn_plural_test", hint, items);
}

static StringList describe_languages(Emitter *emitter) {
    StringList items = {0};
    FOR_EACH(const Language, language, emitter->program->languages) {
        char *stem = arena_format(emitter->arena, "%s", language->tag);
        for (char *dash = strchr(stem, '-'); dash; dash = strchr(dash, '-')) *dash = '_';
        PluralRules rules = plural_rules_of(language->tag);
        Descriptor info = {.emitter = emitter};
        set_field(&info, "tag", c_string(emitter, language->tag));
        set_field(&info, "patterns",
                  add_array(emitter, "char *const", format(emitter, "patterns_%s", stem),
                            describe_patterns(emitter, language)));
        set_number(&info, "fallback", language->fallback);
        set_field(&info, "cardinal",
                  describe_plural_rules(emitter, format(emitter, "cardinal_%s", stem), rules.cardinal));
        set_field(&info, "ordinal", describe_plural_rules(emitter, format(emitter, "ordinal_%s", stem), rules.ordinal));
        add_descriptor(&items, &info);
    }
    return items;
}

static void describe_ids(Descriptor *table) {
    Emitter *emitter = table->emitter;
    StringList lines = {0};
    StringList numbers = {0};
    FOR_EACH(const LineImage, each, emitter->image->lines) {
        const Line *line = each->line;
        PUSH(emitter->arena, lines,
             format(emitter, "{%s, %uU, %d, %d}",
                    c_scalar(emitter, basic_type(TYPE_STRING), (Scalar){.text = line->id}).text,
                    (unsigned)line->signature, each->first_placeholder, line->placeholders.count));
        int string = (int)string_number(emitter->image, line->id);
        while (numbers.count <= string) PUSH(emitter->arena, numbers, "0");
        numbers.items[string] = format(emitter, "%d", lines.count);
    }
    set_table(table, "tn_line_info", "lines", "line_count", lines);
    set_table(table, "uint32_t", "numbers", "number_count", numbers);
}

void describe_lines(Descriptor *module) {
    Emitter *emitter = module->emitter;
    if (!emitter->program->line_type) return;
    Descriptor table = {.emitter = emitter};
    describe_ids(&table);
    StringList placeholders = {0};
    FOR_EACH(const Placeholder, each, emitter->image->placeholders) {
        const char *was = c_former_names(emitter, &(Declared){.was = each->was});
        PUSH(emitter->arena, placeholders,
             format(emitter, "{%s, %s, %s}", c_string(emitter, each->name), was ? was : "NULL",
                    type_address(emitter, each->type)));
    }
    set_table(&table, "tn_placeholder_info", "placeholders", "placeholder_count", placeholders);
    set_table(&table, "tn_language_info", "languages", "language_count", describe_languages(emitter));
    set_field(&table, "code", "&tn_line_functions");
    StringList tables = {0};
    add_descriptor(&tables, &table);
    set_field(module, "lines", add_array(emitter, "tn_line_table", "line_table", tables));
}
