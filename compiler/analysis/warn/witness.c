// Turns the solver's example query into the `tenet explain` command that a warning shows. A fact that the search never
// narrowed has its default, and is left out.
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/warn/audit.h"
#include "sema/choices.h"

// ---- A plain value from a cell ----

static Key key_nearest_zero(const Type *type, KeyRange keys) {
    Key zero = key_of(type, (Scalar){0});
    if (keys.low > zero) return keys.low;
    return keys.high < zero ? keys.high : zero;
}

static bool spells_value_in(const Fact *fact, int cell, const char *text) {
    double value = fact->type->kind == TYPE_F32 ? (double)strtof(text, NULL) : strtod(text, NULL);
    return isfinite(value) && cell_of_value(fact, (Scalar){.real = value}) == cell;
}

// A whole number if the cell has one, and otherwise as few digits as will do.
static const char *float_text(Arena *arena, const Fact *fact, int cell) {
    if (cell == fact->nan_cell) return "nan";
    KeyRange keys = keys_of_cell(fact, cell);
    double near = value_of_key(fact->type, key_nearest_zero(fact->type, keys)).real;
    double far = value_of_key(fact->type, near < 0 ? keys.low : keys.high).real;
    if (isinf(near)) return near < 0 ? "-inf" : "inf";
    const char *whole = arena_format(arena, "%.0f", near < 0 ? floor(near) : ceil(near));
    if (fabs(near) < 1e15 && spells_value_in(fact, cell, whole)) return whole;

    double inner = isinf(far) ? near * 2 : near + (far - near) / 2;
    for (int digits = 1; digits < DBL_DECIMAL_DIG; digits++) {
        const char *text = arena_format(arena, "%.*g", digits, inner);
        if (spells_value_in(fact, cell, text)) return text;
    }
    return arena_format(arena, "%.*g", DBL_DECIMAL_DIG, near);
}

static bool is_plain_word(const char *text, const char *punctuation) {
    for (const char *c = text; *c; c++)
        if ((unsigned char)*c > 127 || (!isalnum((unsigned char)*c) && !strchr(punctuation, *c))) return false;
    return *text != '\0';
}

const char *string_text(Arena *arena, const char *string) {
    if (is_plain_word(string, "_-./")) return string;
    Text text = {.arena = arena};
    text_add_char(&text, '"');
    for (const char *c = string; *c; c++) {
        if (*c == '"' || *c == '\\')
            text_format(&text, "\\%c", *c);
        else if ((unsigned char)*c < ' ' || *c == '`' || *c == '\x7f') // a backtick would end the message's quotation
            text_format(&text, "\\u{%X}", (unsigned)*c);
        else
            text_add_char(&text, *c);
    }
    text_add_char(&text, '"');
    return text_string(&text);
}

// One that is longer than every "other", "other_" and so on that the fact is compared with.
static const char *other_string(Arena *arena, const Fact *fact) {
    Text text = {.arena = arena};
    text_add(&text, "other");
    size_t stem = text.length;
    FOR_EACH(const char *, string, fact->strings) {
        if (strncmp(*string, "other", stem) != 0 || (*string)[stem + strspn(*string + stem, "_")]) continue;
        while (text.length <= strlen(*string)) text_add_char(&text, '_');
    }
    return text_string(&text);
}

static const char *value_text(Arena *arena, const Fact *fact, int cell) {
    const Type *type = fact->type;
    if (type_is_float(type)) return float_text(arena, fact, cell);
    if (type->kind == TYPE_STRING)
        return cell < fact->strings.count ? string_text(arena, fact->strings.items[cell]) : other_string(arena, fact);

    uint64_t bits = value_of_key(type, key_nearest_zero(type, keys_of_cell(fact, cell))).bits;
    switch (type->kind) {
    case TYPE_BOOL: return bits ? "true" : "false";
    case TYPE_ENUM: return type->enumeration->values.items[bits].name;
    case TYPE_POINTER: return bits ? "pointer" : "none";
    default: break;
    }
    return type_is_signed(type) ? arena_format(arena, "%" PRId64, (int64_t)bits)
                                : arena_format(arena, "%" PRIu64, bits);
}

// ---- The words ----

typedef struct {
    Arena *arena;
    Domains *domains;
    Map implied; // facts that a word about one of their parts makes present
} Witness;

static const char *entity_text(Witness *witness, const Fact *entity) {
    Domains *domains = witness->domains;
    if (map_get(&witness->implied, entity)) return NULL;
    if (entity->local && entity->local->filter) return entity->may_be_missing ? "alive" : NULL;
    const Fact *existence = domains->variables[entity->index].existence;
    if (existence && picked_cell(domains, existence->index) != existence->missing_cell) return "alive";
    if (picked_cell(domains, entity->index) == 0) return "none";
    return existence ? "destroyed" : "alive";
}

static bool fails_its_guard(Domains *domains, const Fact *fact) {
    for (; fact && fact->is_guarded; fact = fact->parent) {
        for (int i = 0; i < COUNT_OF(fact->ends) && fact->ends[i]; i++) {
            const Fact *end = fact->ends[i];
            if (picked_cell(domains, end->index) == end->missing_cell || fails_its_guard(domains, end)) return true;
        }
        if (fact->length &&
            picked_cell(domains, fact->length->index) < cells_from(fact->length, fact->element + 1).first)
            return true;
    }
    return false;
}

static void imply_wholes(Witness *witness, const Fact *fact) {
    for (; fact; fact = fact->parent) {
        map_add(witness->arena, &witness->implied, fact);
        for (int i = 0; i < COUNT_OF(fact->ends); i++) imply_wholes(witness, fact->ends[i]);
    }
}

bool is_stated(const Fact *fact) { return !fact->holder && fact->kind != FACT_COMPUTED; }

// What to write after the fact's `=`, or NULL if it needs no word.
static const char *picked_text(Witness *witness, const Fact *fact) {
    int cell = picked_cell(witness->domains, fact->index);
    if (!is_stated(fact) || fact->kind == FACT_EXISTENCE || cell == fact->missing_cell) return NULL;
    if (fails_its_guard(witness->domains, fact)) return NULL;
    if (type_is_choice(fact->type)) return map_get(&witness->implied, fact) ? NULL : "none";
    if (fact->type->kind == TYPE_ENTITY) return entity_text(witness, fact);
    if (fact->type->kind != TYPE_RECORD && fact->type->kind != TYPE_ARRAY)
        return value_text(witness->arena, fact, cell);
    // A list's length has a word, and so its elements as a whole need none.
    if (map_get(&witness->implied, fact) || (fact->parent && type_is_list(fact->parent->type))) return NULL;
    return type_is_list(fact->type) ? "[]" : "true";
}

static void add_shell_word(Text *command, const char *word) {
    text_add_char(command, ' ');
    if (is_plain_word(word, "_-./=+:,@")) {
        text_add(command, word);
        return;
    }
    text_add_char(command, '\'');
    for (const char *c = word; *c; c++) {
        text_add_char(command, *c);
        if (*c == '\'') text_add(command, "\\''");
    }
    text_add_char(command, '\'');
}

static int by_falling_number(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }

StringList picked_words(Audit *audit) {
    Arena *arena = audit->arena;
    Domains *domains = &audit->solver->domains;
    IntList facts = {0};
    FOR_EACH(int, variable, domains->narrowed) {
        if (*variable >= domains->facts.count) continue;
        const Fact *fact = domains->facts.items[*variable];
        PUSH(arena, facts, fact->kind == FACT_EXISTENCE ? fact->parent->index : fact->index);
        for (; fact && fact->is_guarded; fact = fact->parent)
            if (fact->length) PUSH(arena, facts, fact->length->index);
    }
    SORT(facts, by_falling_number);

    // Fields and components come first, since a word about one makes a word about its owner unnecessary.
    Witness witness = {.arena = arena, .domains = domains};
    StringList words = {0};
    for (int i = 0; i < facts.count; i++) {
        const Fact *fact = domains->facts.items[facts.items[i]];
        const char *value = i && facts.items[i - 1] == fact->index ? NULL : picked_text(&witness, fact);
        if (!value) continue;
        bool is_choice = fact->field && type_is_choice(fact->parent->type) && fact->field->index == CHOICE_KEY;
        if (is_choice)
            value = choice_text(arena, audit->program, keys_of_cell(fact, picked_cell(domains, fact->index)).low);
        PUSH(arena, words, arena_format(arena, "%s=%s", (is_choice ? fact->parent : fact)->name, value));
        imply_wholes(&witness, fact);
    }

    StringList in_order = {0};
    for (int i = words.count - 1; i >= 0; i--) PUSH(arena, in_order, words.items[i]);
    return in_order;
}

const char *explain_command(Audit *audit, StringList words) {
    Text command = {.arena = audit->arena};
    text_add(&command, "tenet explain");
    add_shell_word(&command, audit->program->root->path);
    add_shell_word(&command, audit->table->ruleset->declared.name);
    FOR_EACH(const char *, word, words) add_shell_word(&command, *word);
    FOR_EACH(const char *, folder, audit->import_dirs) {
        add_shell_word(&command, "-I");
        add_shell_word(&command, *folder);
    }
    return text_string(&command);
}
