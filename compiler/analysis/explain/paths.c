#include "analysis/explain/paths.h"

#include <string.h>

enum { MOST_NESTED_TARGETS = 32 };

Span span_in_word(const WordReader *reader, const char *begin, const char *end) {
    Span word = reader->word.span;
    if (!word.source) return word;
    const char *text = reader->word.text;
    return (Span){word.source, word.begin + (uint32_t)(begin - text), word.begin + (uint32_t)(end - text)};
}

static const char *path_until(const WordReader *reader, const char *end) {
    return arena_copy(reader->context->arena, reader->start, (size_t)(end - reader->start));
}

Place *refuse_path(WordReader *reader, Code code, const char *end, const char *complaint) {
    report(reader->context, code, span_in_word(reader, reader->start, reader->end), "`%s` %s", path_until(reader, end),
           complaint);
    return NULL;
}

const char *text_of_piece(const WordReader *reader, Piece piece) {
    return arena_copy(reader->context->arena, piece.begin, (size_t)(piece.end - piece.begin));
}

static const char *take_name(WordReader *reader) {
    const char *begin = reader->at;
    while (reader->at < reader->end && *reader->at != '.' && *reader->at != '[') reader->at++;
    return arena_copy(reader->context->arena, begin, (size_t)(reader->at - begin));
}

const void *read_name(WordReader *reader, const Names *names, const char *name, const char *owner, const char *kind) {
    const void *meaning = meaning_of(reader->vocabulary, names, name);
    if (!meaning)
        report(reader->context, CODE_UNKNOWN_NAME, span_in_word(reader, reader->at - strlen(name), reader->at),
               "`%s` has no %s `%s`%s", owner, kind, name, advice_on(reader->context->arena, name, names->names));
    return meaning;
}

static Place *enter_component(WordReader *reader, Place *entity, const Record *component) {
    Place *place = component_place(reader->situation, entity, component);
    return place ? place : refuse_path(reader, CODE_TYPE, reader->at, "is on an entity that was said not to be alive");
}

static Place *read_root(WordReader *reader) {
    Situation *situation = reader->situation;
    const char *name = take_name(reader);
    const Root *root = read_name(reader, &reader->vocabulary->roots, name, situation->ruleset->declared.name, "fact");
    if (!root) return NULL;
    if (root->parameter) {
        Place *parameter = parameter_place(situation, root->parameter);
        return root->record ? enter_component(reader, parameter, root->record) : parameter;
    }
    if (root->record) return singleton_place(situation, root->record);
    return strcmp(name, "now") == 0 ? &situation->now : &situation->dt;
}

Place *refuse_step(WordReader *reader, const Type *type, const char *parts) {
    return refuse_path(reader, CODE_TYPE, reader->at,
                       arena_format(reader->context->arena, "is of type `%s`, which has no %s", type->name, parts));
}

Place *read_operand(const WordReader *outer, Piece piece, const Type *wanted) {
    WordReader reader = *outer;
    if (++reader.depth > MOST_NESTED_TARGETS) {
        report(reader.context, CODE_SYNTAX, reader.word.span, "a fact may nest links only %d deep",
               MOST_NESTED_TARGETS);
        return NULL;
    }
    Place *place = read_path(&reader, piece.begin, piece.end);
    if (!place || !wanted || place->type == wanted) return place;
    return refuse_path(
        &reader, CODE_TYPE, piece.end,
        arena_format(reader.context->arena, "is of type `%s`, not `%s`", place->type->name, wanted->name));
}

Place *enter_link(WordReader *reader, Place *source, const Record *relation, Piece target) {
    Place *other = read_operand(reader, target, basic_type(TYPE_ENTITY));
    if (!other) return NULL;
    Place *place = link_place(reader->situation, source, relation, other);
    return place ? place : refuse_path(reader, CODE_TYPE, reader->at, "has an end that was said not to be alive");
}

static Place *read_link(WordReader *reader, Place *source, const Record *relation) {
    const char *opening = reader->at;
    const char *closing = *opening == '[' ? find_outermost(opening + 1, reader->end, "]") : reader->end;
    if (closing == reader->end)
        return refuse_path(reader, CODE_TYPE, opening,
                           arena_format(reader->context->arena,
                                        "is a relation, so it needs a target, as in `%s[other]`",
                                        path_until(reader, opening)));
    reader->at = closing + 1;
    return enter_link(reader, source, relation, trimmed((Piece){opening + 1, closing}));
}

static Place *read_member(WordReader *reader, Place *whole) {
    const Type *type = whole->type;
    if ((type->kind != TYPE_ENTITY && type->kind != TYPE_RECORD) || type_is_list(type))
        return refuse_step(reader, type, "fields");
    const char *dot = reader->at++;
    const char *name = take_name(reader);
    if (type->kind == TYPE_RECORD) {
        const Field *field = read_name(reader, names_in_type(reader->vocabulary, type), name, type->name, "field");
        return field ? field_place(reader->situation, whole, field) : NULL;
    }
    const Names *components = &reader->vocabulary->components;
    const Record *component = meaning_of(reader->vocabulary, components, name);
    if (component) return enter_component(reader, whole, component);
    const Names *relations = &reader->vocabulary->relations;
    const Record *relation = meaning_of(reader->vocabulary, relations, name);
    if (relation) return read_link(reader, whole, relation);
    bool has_target = *reader->at == '[' && relations->names.count;
    read_name(reader, has_target ? relations : components, name, path_until(reader, dot),
              has_target ? "relation" : "component");
    return NULL;
}

int read_enum_value(WordReader *reader, const Type *type, Piece piece) {
    const char *value = text_of_piece(reader, piece);
    size_t length = strlen(type->name);
    if (strncmp(value, type->name, length) == 0 && value[length] == '.') value += length;
    if (*value == '.') value++;
    reader->at = piece.end;
    const Declared *found = read_name(reader, names_in_type(reader->vocabulary, type), value, type->name, "value");
    return found ? (int)(found - type->enumeration->values.items) : -1;
}

static Place *read_key(WordReader *reader, Place *table) {
    const char *closing = find_outermost(reader->at + 1, reader->end, "]");
    if (closing == reader->end) return refuse_path(reader, CODE_SYNTAX, closing, "must be followed by `]`");
    int index = read_enum_value(reader, table->type->index, (Piece){reader->at + 1, closing});
    reader->at = closing + 1;
    return index < 0 ? NULL : element_place(reader->situation, table, index);
}

static Place *read_index(WordReader *reader, Place *array) {
    if (!element_type(array->type)) return refuse_step(reader, array->type, "elements");
    if (array->type->index) return read_key(reader, array);
    int capacity = capacity_of(array->type);
    const char *bracket = reader->at;
    const char *digit = bracket + 1;
    int index = 0;
    for (; *digit >= '0' && *digit <= '9' && index < capacity; digit++) index = index * 10 + (*digit - '0');
    if (digit == bracket + 1 || *digit != ']' || index >= capacity) {
        const char *closing = memchr(bracket, ']', (size_t)(reader->end - bracket));
        int length = (int)((closing ? closing + 1 : reader->end) - bracket);
        return refuse_path(reader, CODE_TYPE, bracket,
                           arena_format(reader->context->arena, "takes an index from `[0]` to `[%d]`, not `%.*s`",
                                        capacity - 1, length, bracket));
    }
    reader->at = digit + 1;
    return (type_is_list(array->type) ? item_place : element_place)(reader->situation, array, index);
}

Place *read_path(WordReader *reader, const char *start, const char *end) {
    reader->start = reader->at = start;
    reader->end = end;
    Place *place = read_root(reader);
    while (place && reader->at < end) {
        if (*reader->at == '.')
            place = read_member(reader, place);
        else if (*reader->at == '[')
            place = read_index(reader, place);
        else
            place = refuse_path(reader, CODE_SYNTAX, reader->at, "must be followed by `.`, `[` or `=`");
    }
    return place;
}

const Rule *read_rule(WordReader *reader, Piece piece) {
    const char *dot = memchr(piece.begin, '.', (size_t)(piece.end - piece.begin));
    if (!dot) {
        report(reader->context, CODE_SYNTAX, span_in_word(reader, piece.begin, piece.end),
               "expected a rule, written `Ruleset.rule`, found `%s`", text_of_piece(reader, piece));
        return NULL;
    }
    reader->at = dot;
    const char *name = text_of_piece(reader, (Piece){piece.begin, dot});
    const Ruleset *ruleset =
        read_name(reader, &reader->vocabulary->rulesets, name, reader->vocabulary->path, "ruleset");
    if (!ruleset) return NULL;
    reader->at = piece.end;
    return read_name(reader, names_of_rules(reader->vocabulary, ruleset),
                     text_of_piece(reader, (Piece){dot + 1, piece.end}), name, "rule");
}
