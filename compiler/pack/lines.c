// Lines, their placeholders and their languages.
#include "lines/languages.h"
#include "pack/packer.h"

static void put_plural_rules(Packer *packer, tn_plural_rules rules) {
    put_number(packer, rules.count);
    for (uint32_t i = 0; i < rules.count; i++) {
        put_number(packer, rules.items[i].modulus);
        put_number(packer, rules.items[i].low);
        put_number(packer, rules.items[i].high);
        put_flag(packer, rules.items[i].is_negated);
        put_number(packer, rules.items[i].category);
    }
}

static void put_language(Packer *packer, const Language *language) {
    PluralRules rules = plural_rules_of(language->tag);
    put_text(packer, language->tag);
    put_int(packer, language->fallback);
    put_plural_rules(packer, rules.cardinal);
    put_plural_rules(packer, rules.ordinal);
    FOR_EACH(const LineImage, each, packer->image->lines) {
        const char *pattern = language->patterns[each->line->index];
        if (put_flag(packer, pattern != NULL)) put_text(packer, pattern);
    }
}

void put_lines(Packer *packer) {
    const Image *image = packer->image;
    if (!put_flag(packer, packer->program->line_type != NULL)) return;
    put_int(packer, image->placeholders.count);
    FOR_EACH(const Placeholder, placeholder, image->placeholders) {
        put_names(packer, &(Declared){.name = placeholder->name, .was = placeholder->was});
        put_type(packer, placeholder->type);
    }
    put_int(packer, image->lines.count);
    FOR_EACH(const LineImage, each, image->lines) {
        put_number(packer, string_number(image, each->line->id));
        put_number(packer, each->line->signature);
        put_int(packer, each->first_placeholder);
        put_int(packer, each->line->placeholders.count);
    }
    put_int(packer, packer->program->languages.count);
    FOR_EACH(const Language, language, packer->program->languages) put_language(packer, language);
}
