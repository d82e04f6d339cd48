#include "analysis/explain/facts.h"

#include <string.h>

#include "analysis/explain/paths.h"
#include "analysis/explain/values.h"
#include "base/spelling.h"
#include "sema/choices.h"

enum { MOST_COUNTED_LINKS = 10000 }; // each takes an entity

// ---- Values ----

static bool state_enum(WordReader *reader, Place *place, Piece value) {
    int index = read_enum_value(reader, place->type, value);
    if (index >= 0) set_scalar(place, (Scalar){.bits = (uint64_t)index});
    return index >= 0;
}

static bool refuse_contradiction(WordReader *reader) {
    report(reader->context, CODE_TYPE, reader->word.span, "`%s` contradicts an earlier fact", reader->word.text);
    return false;
}

static bool state_entity(WordReader *reader, Place *place, WrittenValue written, Piece value) {
    static const char *const states[] = {
        [ENTITY_NONE] = "none", [ENTITY_ALIVE] = "alive", [ENTITY_DESTROYED] = "destroyed"};
    Vocabulary *vocabulary = reader->vocabulary;
    const char *text = written.text;
    const char *root = arena_copy(reader->context->arena, text, strcspn(text, ".["));
    if (meaning_of(vocabulary, &vocabulary->roots, root)) {
        Place *other = read_path(reader, value.begin, value.end);
        if (!other) return false;
        if (other->type == place->type)
            return set_same_entity(reader->situation, place, other) || refuse_contradiction(reader);
    }
    Nearest nearest = {.wanted = root};
    for (int state = 0; state < COUNT_OF(states); state++) {
        if (strcmp(text, states[state]) == 0)
            return set_entity_state(reader->situation, place, (EntityState)state) || refuse_contradiction(reader);
        nearest_consider(&nearest, states[state]);
    }
    FOR_EACH(Local *, parameter, reader->situation->ruleset->facts) {
        if ((*parameter)->type == place->type) nearest_consider(&nearest, (*parameter)->declared.name);
    }
    bool is_misspelt = nearest.best && strcmp(nearest.best, root) != 0;
    report(reader->context, CODE_TYPE, written.span,
           "expected `none`, `alive`, `destroyed` or another entity fact for `%s`, found `%s`%s", written.fact, text,
           is_misspelt ? arena_format(reader->context->arena, "; did you mean `%s`?", nearest.best) : "");
    return false;
}

// Naming a component or a link has made it present already.
static bool state_compound(WordReader *reader, Place *place, WrittenValue written) {
    const Type *type = place->type;
    if (type_is_component(type) || (type->kind == TYPE_RECORD && type->record->kind == RECORD_RELATION)) {
        Scalar is_present = {0};
        if (!parse_value(reader->context, written, basic_type(TYPE_BOOL), &is_present)) return false;
        place->is_absent = !is_present.bits;
        return true;
    }
    const char *part = "[0]";
    if (type->index) part = arena_format(reader->context->arena, "[.%s]", type->index->enumeration->values.items->name);
    if (type->kind == TYPE_RECORD) {
        FieldList fields = type->record->fields;
        if (!fields.count) return true;
        part = arena_format(reader->context->arena, ".%s", fields.items[0]->declared.name);
    }
    report(reader->context, CODE_TYPE, reader->word.span, "`%s` is of type `%s`; give its parts one by one, as `%s%s`",
           written.fact, type->name, written.fact, part);
    return false;
}

static WrittenValue written_value(const WordReader *reader, const char *fact, Piece value) {
    return (WrittenValue){fact, text_of_piece(reader, value), span_in_word(reader, value.begin, value.end)};
}

static bool state_value(WordReader *reader, Place *place, const char *fact, Piece value);

static bool state_list(WordReader *reader, Place *list, WrittenValue written, Piece value) {
    if (*value.begin != '[' || find_outermost(value.begin + 1, value.end, "]") != value.end - 1) {
        report(reader->context, CODE_TYPE, written.span,
               "expected a list for `%s`, such as `[]` or `[a, b]`, found `%s`", written.fact, written.text);
        return false;
    }
    PieceList elements = split_at_commas(reader->context->arena, (Piece){value.begin + 1, value.end - 1});
    if (elements.count > capacity_of(list->type)) {
        report(reader->context, CODE_TYPE, written.span, "`%s` holds at most %d, but this has %d elements",
               written.fact, capacity_of(list->type), elements.count);
        return false;
    }
    empty_list(reader->situation, list);
    for (int i = 0; i < elements.count; i++) {
        const char *fact = arena_format(reader->context->arena, "%s[%d]", written.fact, i);
        if (!state_value(reader, item_place(reader->situation, list, i), fact, elements.items[i])) return false;
    }
    return true;
}

// A choice that is no rule's, such as one from another build, is given by its key.
static bool state_choice(WordReader *reader, Place *choice, WrittenValue written, Piece value) {
    Place *key = field_place(reader->situation, choice, choice->type->record->key);
    if (*value.begin >= '0' && *value.begin <= '9') return state_value(reader, key, written.fact, value);
    bool is_none = strcmp(written.text, "none") == 0;
    const Rule *rule = is_none ? NULL : read_rule(reader, value);
    if (is_none || rule) set_scalar(key, (Scalar){.bits = rule ? key_of_rule(rule) : 0});
    return is_none || rule;
}

static bool state_value(WordReader *reader, Place *place, const char *fact, Piece value) {
    if (type_is_line(place->type)) {
        place = field_place(reader->situation, place, place->type->record->key);
        value.begin += *value.begin == '#';
    }
    WrittenValue written = written_value(reader, fact, value);
    if (place->type->kind == TYPE_ENUM) return state_enum(reader, place, value);
    if (place->type->kind == TYPE_ENTITY) return state_entity(reader, place, written, value);
    if (type_is_choice(place->type)) return state_choice(reader, place, written, value);
    if (type_is_list(place->type)) return state_list(reader, place, written, value);
    if (type_is_compound(place->type)) return state_compound(reader, place, written);
    Scalar scalar = {0};
    if (!parse_value(reader->context, written, place->type, &scalar)) return false;
    set_scalar(place, scalar);
    return true;
}

// ---- Calls ----

// Its arguments, if the piece is a call of that name with so many; otherwise NULL.
static const Piece *arguments_of(const WordReader *reader, Piece call, const char *name, int count) {
    size_t length = strlen(name);
    if (strncmp(call.begin, name, length) != 0 || call.begin[length] != '(' || call.end[-1] != ')') return NULL;
    PieceList arguments = split_at_commas(reader->context->arena, (Piece){call.begin + length + 1, call.end - 1});
    return arguments.count == count ? arguments.items : NULL;
}

static const Record *read_relation(WordReader *reader, Piece name) {
    reader->at = name.end;
    return read_name(reader, &reader->vocabulary->relations, text_of_piece(reader, name),
                     reader->situation->ruleset->declared.name, "relation");
}

// Gives -1 after an error.
static int read_count(const WordReader *reader, WrittenValue written, int most) {
    Scalar count = {0};
    if (!parse_value(reader->context, written, basic_type(TYPE_I32), &count)) return -1;
    if (count.bits <= (uint64_t)most) return (int)count.bits;
    report(reader->context, CODE_TYPE, written.span, "expected an integer from 0 to %d for `%s`, found `%s`", most,
           written.fact, written.text);
    return -1;
}

static bool state_link_count(WordReader *reader, const Piece *arguments, bool of_sources, WrittenValue written) {
    const Record *relation = read_relation(reader, arguments[!of_sources]);
    Place *entity = relation ? read_operand(reader, arguments[of_sources], basic_type(TYPE_ENTITY)) : NULL;
    if (!entity) return false;
    int count = read_count(reader, written, relation->is_single && !of_sources ? 1 : MOST_COUNTED_LINKS);
    return count >= 0 &&
           (set_link_count(reader->situation, entity, relation, of_sources, count) || refuse_contradiction(reader));
}

static bool state_length(WordReader *reader, Piece operand, WrittenValue written) {
    const Piece *arguments = arguments_of(reader, operand, "targets", 2);
    if (arguments) return state_link_count(reader, arguments, false, written);
    arguments = arguments_of(reader, operand, "sources", 2);
    if (arguments) return state_link_count(reader, arguments, true, written);
    Place *list = read_path(reader, operand.begin, operand.end);
    if (list && !type_is_list(list->type)) list = refuse_step(reader, list->type, "length that can change");
    int length = list ? read_count(reader, written, capacity_of(list->type)) : -1;
    if (length >= 0) set_length(reader->situation, list, length);
    return length >= 0;
}

static bool state_history(WordReader *reader, Piece name, TypeKind type, WrittenValue written) {
    const Rule *rule = read_rule(reader, name);
    Scalar value = {0};
    if (!rule || !parse_value(reader->context, written, basic_type(type), &value)) return false;
    if (type == TYPE_I32 && read_count(reader, written, INT32_MAX) < 0) return false;
    if (type != TYPE_F64 || value.real >= 0)
        return set_history(reader->situation, rule, type, value) || refuse_contradiction(reader);
    report(reader->context, CODE_TYPE, written.span, "expected seconds from 0 up for `%s`, found `%s`", written.fact,
           written.text);
    return false;
}

static bool state_call(WordReader *reader, Piece call, WrittenValue written) {
    static const struct {
        const char *name;
        TypeKind type;
    } histories[] = {{"times", TYPE_I32}, {"since", TYPE_F64}, {"enabled", TYPE_BOOL}};
    for (int i = 0; i < COUNT_OF(histories); i++) {
        const Piece *rule = arguments_of(reader, call, histories[i].name, 1);
        if (rule) return state_history(reader, *rule, histories[i].type, written);
    }
    const Piece *arguments = arguments_of(reader, call, "len", 1);
    if (arguments) return state_length(reader, arguments[0], written);
    arguments = arguments_of(reader, call, "linked", 3);
    if (!arguments)
        return refuse_path(
            reader, CODE_SYNTAX, call.end,
            "is no fact; the calls that are facts are `len(list)`, `linked(a, Relation, b)`, "
            "`len(targets(a, Relation))`, `len(sources(Relation, b))`, and `times`, `since` and `enabled` of a rule");
    const Record *relation = read_relation(reader, arguments[1]);
    Place *source = relation ? read_operand(reader, arguments[0], basic_type(TYPE_ENTITY)) : NULL;
    reader->at = call.end;
    Place *link = source ? enter_link(reader, source, relation, arguments[2]) : NULL;
    return link && state_compound(reader, link, written);
}

// ---- Words ----

static bool state_word(WordReader *reader, Piece fact, Piece value) {
    const char *name = text_of_piece(reader, fact);
    if (strchr(name, '(')) return state_call(reader, fact, written_value(reader, name, value));
    Place *place = read_path(reader, fact.begin, fact.end);
    return place && state_value(reader, place, name, value);
}

bool state_fact(Context *context, Vocabulary *vocabulary, Situation *situation, Word word) {
    const char *equals = strchr(word.text, '=');
    if (!equals || equals == word.text) {
        report(context, CODE_SYNTAX, word.span, "expected `FACT=VALUE`, found `%s`", word.text);
        return false;
    }
    WordReader reader = {context, vocabulary, situation, word, .start = word.text, .at = word.text, .end = equals};
    return state_word(&reader, (Piece){word.text, equals}, (Piece){equals + 1, equals + strlen(equals)}) &&
           (link_counts_hold(situation) || refuse_contradiction(&reader));
}
