#include "analysis/explain/words.h"

#include <string.h>

#include "analysis/explain/pieces.h"
#include "analysis/explain/values.h"
#include "base/spelling.h"
#include "base/text.h"
#include "sema/choices.h"
#include "syntax/literal.h"

enum {
    MOST_LISTED_NAMES = 8,
    MOST_COUNTED_LINKS = 10000, // each takes an entity
    MOST_NESTED_TARGETS = 32
};

// ---- Names ----

// What may come first in a path, after an entity or a record, or as an enum's value.
typedef struct {
    StringList names;
    Map meanings; // by the vocabulary's spelling of the name
} Names;

// The start of a path. One with neither part is `now` or `dt`.
typedef struct {
    const Local *parameter;
    const Record *record; // a singleton; or with `parameter`, the component that its filter gives this name
} Root;

struct Vocabulary {
    Arena *arena;
    const char *path; // of the program
    Interner spellings;
    Names roots, components, relations, rulesets;
    Map members; // from a Ruleset, or a record's or an enum's Type, to its Names, made when they are first needed
};

static const char *spelling_of(Vocabulary *vocabulary, const char *name) {
    return interner_add(vocabulary->arena, &vocabulary->spellings, name, strlen(name));
}

static const void *meaning_of(Vocabulary *vocabulary, const Names *names, const char *name) {
    return map_get(&names->meanings, spelling_of(vocabulary, name));
}

// The first meaning hides later ones.
static void add_name(Vocabulary *vocabulary, Names *names, const char *name, const void *meaning) {
    if (meaning_of(vocabulary, names, name)) return;
    PUSH(vocabulary->arena, names->names, name);
    map_put(vocabulary->arena, &names->meanings, spelling_of(vocabulary, name), meaning);
}

static void add_root(Vocabulary *vocabulary, const char *name, const Local *parameter, const Record *record) {
    Root *root = NEW(vocabulary->arena, Root);
    *root = (Root){parameter, record};
    add_name(vocabulary, &vocabulary->roots, name, root);
}

static void add_parameter(Vocabulary *vocabulary, const Local *parameter) {
    add_root(vocabulary, parameter->declared.name, parameter, NULL);
    if (!parameter->filter) return;
    FOR_EACH(const Term, term, parameter->filter->terms) {
        if (term->binding.text) add_root(vocabulary, term->binding.text, parameter, term->components.items[0]);
    }
}

Vocabulary *new_vocabulary(Arena *arena, const Program *program, const Ruleset *ruleset) {
    Vocabulary *vocabulary = NEW(arena, Vocabulary);
    vocabulary->arena = arena;
    vocabulary->path = program->root->path;
    FOR_EACH(Local *, parameter, ruleset->facts) add_parameter(vocabulary, *parameter);
    FOR_EACH(Record *, singleton, program->singletons) {
        if (!(*singleton)->system) add_root(vocabulary, (*singleton)->declared.name, NULL, *singleton);
    }
    add_root(vocabulary, "now", NULL, NULL);
    add_root(vocabulary, "dt", NULL, NULL);
    FOR_EACH(Record *, component, program->components) {
        add_name(vocabulary, &vocabulary->components, (*component)->declared.name, *component);
    }
    FOR_EACH(Record *, relation, program->relations)
        add_name(vocabulary, &vocabulary->relations, (*relation)->declared.name, *relation);
    FOR_EACH(Ruleset *, each, program->rulesets)
        add_name(vocabulary, &vocabulary->rulesets, (*each)->declared.name, *each);
    return vocabulary;
}

static const Names *members_of(Vocabulary *vocabulary, const Type *type) {
    Names *members = map_get(&vocabulary->members, type);
    if (members) return members;
    members = NEW(vocabulary->arena, Names);
    map_put(vocabulary->arena, &vocabulary->members, type, members);
    if (type->kind == TYPE_ENUM)
        FOR_EACH(Declared, value, type->enumeration->values) add_name(vocabulary, members, value->name, value);
    else
        FOR_EACH(Field *, field, type->record->fields) add_name(vocabulary, members, (*field)->declared.name, *field);
    return members;
}

static const Names *rules_of(Vocabulary *vocabulary, const Ruleset *ruleset) {
    Names *rules = map_entry(vocabulary->arena, &vocabulary->members, ruleset, sizeof *rules);
    if (!rules->names.count)
        FOR_EACH(Rule *, rule, ruleset->rules) add_name(vocabulary, rules, (*rule)->declared.name, *rule);
    return rules;
}

// The end of a message about a name that is not among `names`: the nearest, or else the first few.
static const char *advice_on(Arena *arena, const char *name, StringList names) {
    Nearest nearest = {.wanted = name};
    FOR_EACH(const char *, candidate, names) nearest_consider(&nearest, *candidate);
    if (nearest.best) return arena_format(arena, "; did you mean `%s`?", nearest.best);
    Text list = {.arena = arena};
    for (int i = 0; i < names.count && i < MOST_LISTED_NAMES; i++)
        text_format(&list, "%s`%s`", !i ? "; expected " : i + 1 == names.count ? " or " : ", ", names.items[i]);
    if (names.count > MOST_LISTED_NAMES) text_format(&list, " or one of %d more", names.count - MOST_LISTED_NAMES);
    return text_string(&list);
}

const Ruleset *find_ruleset(Context *context, const Program *program, const char *name) {
    StringList names = {0};
    FOR_EACH(Ruleset *, ruleset, program->rulesets) {
        if (strcmp((*ruleset)->declared.name, name) == 0) return *ruleset;
        PUSH(context->arena, names, (*ruleset)->declared.name);
    }
    report(context, CODE_UNKNOWN_NAME, (Span){0}, "there is no ruleset `%s`%s", name,
           advice_on(context->arena, name, names));
    return NULL;
}

// ---- Paths ----

typedef struct {
    Context *context;
    Vocabulary *vocabulary;
    Situation *situation;
    Word word;
    const char *start, *at, *end; // of the path being read, in the word
    int depth;                    // of links' targets inside one another
} Reader;

static Span span_in_word(const Reader *reader, const char *begin, const char *end) {
    Span word = reader->word.span;
    if (!word.source) return word;
    const char *text = reader->word.text;
    return (Span){word.source, word.begin + (uint32_t)(begin - text), word.begin + (uint32_t)(end - text)};
}

static const char *path_until(const Reader *reader, const char *end) {
    return arena_copy(reader->context->arena, reader->start, (size_t)(end - reader->start));
}

static Place *refuse_path(Reader *reader, Code code, const char *end, const char *complaint) {
    report(reader->context, code, span_in_word(reader, reader->start, reader->end), "`%s` %s", path_until(reader, end),
           complaint);
    return NULL;
}

static const char *text_of(const Reader *reader, Piece piece) {
    return arena_copy(reader->context->arena, piece.begin, (size_t)(piece.end - piece.begin));
}

static const char *take_name(Reader *reader) {
    const char *begin = reader->at;
    while (reader->at < reader->end && *reader->at != '.' && *reader->at != '[') reader->at++;
    return arena_copy(reader->context->arena, begin, (size_t)(reader->at - begin));
}

// `name` ends where the reader is.
static const void *look_up(Reader *reader, const Names *names, const char *name, const char *owner, const char *kind) {
    const void *meaning = meaning_of(reader->vocabulary, names, name);
    if (!meaning)
        report(reader->context, CODE_UNKNOWN_NAME, span_in_word(reader, reader->at - strlen(name), reader->at),
               "`%s` has no %s `%s`%s", owner, kind, name, advice_on(reader->context->arena, name, names->names));
    return meaning;
}

static Place *enter_component(Reader *reader, Place *entity, const Record *component) {
    Place *place = component_place(reader->situation, entity, component);
    return place ? place : refuse_path(reader, CODE_TYPE, reader->at, "is on an entity that was said not to be alive");
}

static Place *read_root(Reader *reader) {
    Situation *situation = reader->situation;
    const char *name = take_name(reader);
    const Root *root = look_up(reader, &reader->vocabulary->roots, name, situation->ruleset->declared.name, "fact");
    if (!root) return NULL;
    if (root->parameter) {
        Place *parameter = parameter_place(situation, root->parameter);
        return root->record ? enter_component(reader, parameter, root->record) : parameter;
    }
    if (root->record) return singleton_place(situation, root->record);
    return strcmp(name, "now") == 0 ? &situation->now : &situation->dt;
}

static Place *refuse_step(Reader *reader, const Type *type, const char *parts) {
    return refuse_path(reader, CODE_TYPE, reader->at,
                       arena_format(reader->context->arena, "is of type `%s`, which has no %s", type->name, parts));
}

static Place *read_path(Reader *reader, const char *start, const char *end);

// Reads a path inside another, or in a call. With `wanted`, it must be of that type.
static Place *read_operand(const Reader *outer, Piece piece, const Type *wanted) {
    Reader reader = *outer;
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

static Place *enter_link(Reader *reader, Place *source, const Record *relation, Piece target) {
    Place *other = read_operand(reader, target, basic_type(TYPE_ENTITY));
    if (!other) return NULL;
    Place *place = link_place(reader->situation, source, relation, other);
    return place ? place : refuse_path(reader, CODE_TYPE, reader->at, "has an end that was said not to be alive");
}

static Place *read_link(Reader *reader, Place *source, const Record *relation) {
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

static Place *read_member(Reader *reader, Place *whole) {
    const Type *type = whole->type;
    if ((type->kind != TYPE_ENTITY && type->kind != TYPE_RECORD) || type_is_list(type))
        return refuse_step(reader, type, "fields");
    const char *dot = reader->at++;
    const char *name = take_name(reader);
    if (type->kind == TYPE_RECORD) {
        const Field *field = look_up(reader, members_of(reader->vocabulary, type), name, type->name, "field");
        return field ? field_place(reader->situation, whole, field) : NULL;
    }
    const Names *components = &reader->vocabulary->components;
    const Record *component = meaning_of(reader->vocabulary, components, name);
    if (component) return enter_component(reader, whole, component);
    const Names *relations = &reader->vocabulary->relations;
    const Record *relation = meaning_of(reader->vocabulary, relations, name);
    if (relation) return read_link(reader, whole, relation);
    bool has_target = *reader->at == '[' && relations->names.count;
    look_up(reader, has_target ? relations : components, name, path_until(reader, dot),
            has_target ? "relation" : "component");
    return NULL;
}

// Its index, or -1 after an error. It may start with `.`, or with the enum's name and that.
static int read_enum_value(Reader *reader, const Type *type, Piece piece) {
    const char *value = text_of(reader, piece);
    size_t length = strlen(type->name);
    if (strncmp(value, type->name, length) == 0 && value[length] == '.') value += length;
    if (*value == '.') value++;
    reader->at = piece.end;
    const Declared *found = look_up(reader, members_of(reader->vocabulary, type), value, type->name, "value");
    return found ? (int)(found - type->enumeration->values.items) : -1;
}

static Place *read_key(Reader *reader, Place *table) {
    const char *closing = find_outermost(reader->at + 1, reader->end, "]");
    if (closing == reader->end) return refuse_path(reader, CODE_SYNTAX, closing, "must be followed by `]`");
    int index = read_enum_value(reader, table->type->index, (Piece){reader->at + 1, closing});
    reader->at = closing + 1;
    return index < 0 ? NULL : element_place(reader->situation, table, index);
}

static Place *read_index(Reader *reader, Place *array) {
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

static Place *read_path(Reader *reader, const char *start, const char *end) {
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

// `Bark.dying`; NULL after an error.
static const Rule *read_rule(Reader *reader, Piece piece) {
    const char *dot = memchr(piece.begin, '.', (size_t)(piece.end - piece.begin));
    if (!dot) {
        report(reader->context, CODE_SYNTAX, span_in_word(reader, piece.begin, piece.end),
               "expected a rule, written `Ruleset.rule`, found `%s`", text_of(reader, piece));
        return NULL;
    }
    reader->at = dot;
    const char *name = text_of(reader, (Piece){piece.begin, dot});
    const Ruleset *ruleset = look_up(reader, &reader->vocabulary->rulesets, name, reader->vocabulary->path, "ruleset");
    if (!ruleset) return NULL;
    reader->at = piece.end;
    return look_up(reader, rules_of(reader->vocabulary, ruleset), text_of(reader, (Piece){dot + 1, piece.end}), name,
                   "rule");
}

// ---- Values ----

static bool state_enum(Reader *reader, Place *place, Piece value) {
    int index = read_enum_value(reader, place->type, value);
    if (index >= 0) set_scalar(place, (Scalar){.bits = (uint64_t)index});
    return index >= 0;
}

static bool refuse_contradiction(Reader *reader) {
    report(reader->context, CODE_TYPE, reader->word.span, "`%s` contradicts an earlier fact", reader->word.text);
    return false;
}

static bool state_entity(Reader *reader, Place *place, WrittenValue written, Piece value) {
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
static bool state_compound(Reader *reader, Place *place, WrittenValue written) {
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

static WrittenValue written_value(const Reader *reader, const char *fact, Piece value) {
    return (WrittenValue){fact, text_of(reader, value), span_in_word(reader, value.begin, value.end)};
}

static bool state_value(Reader *reader, Place *place, const char *fact, Piece value);

static bool state_list(Reader *reader, Place *list, WrittenValue written, Piece value) {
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
static bool state_choice(Reader *reader, Place *choice, WrittenValue written, Piece value) {
    Place *key = field_place(reader->situation, choice, choice->type->record->key);
    if (*value.begin >= '0' && *value.begin <= '9') return state_value(reader, key, written.fact, value);
    bool is_none = strcmp(written.text, "none") == 0;
    const Rule *rule = is_none ? NULL : read_rule(reader, value);
    if (is_none || rule) set_scalar(key, (Scalar){.bits = rule ? key_of_rule(rule) : 0});
    return is_none || rule;
}

static bool state_value(Reader *reader, Place *place, const char *fact, Piece value) {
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
static const Piece *arguments_of(const Reader *reader, Piece call, const char *name, int count) {
    size_t length = strlen(name);
    if (strncmp(call.begin, name, length) != 0 || call.begin[length] != '(' || call.end[-1] != ')') return NULL;
    PieceList arguments = split_at_commas(reader->context->arena, (Piece){call.begin + length + 1, call.end - 1});
    return arguments.count == count ? arguments.items : NULL;
}

static const Record *read_relation(Reader *reader, Piece name) {
    reader->at = name.end;
    return look_up(reader, &reader->vocabulary->relations, text_of(reader, name),
                   reader->situation->ruleset->declared.name, "relation");
}

// Gives -1 after an error.
static int read_count(const Reader *reader, WrittenValue written, int most) {
    Scalar count = {0};
    if (!parse_value(reader->context, written, basic_type(TYPE_I32), &count)) return -1;
    if (count.bits <= (uint64_t)most) return (int)count.bits;
    report(reader->context, CODE_TYPE, written.span, "expected an integer from 0 to %d for `%s`, found `%s`", most,
           written.fact, written.text);
    return -1;
}

static bool state_link_count(Reader *reader, const Piece *arguments, bool of_sources, WrittenValue written) {
    const Record *relation = read_relation(reader, arguments[!of_sources]);
    Place *entity = relation ? read_operand(reader, arguments[of_sources], basic_type(TYPE_ENTITY)) : NULL;
    if (!entity) return false;
    int count = read_count(reader, written, relation->is_single && !of_sources ? 1 : MOST_COUNTED_LINKS);
    return count >= 0 &&
           (set_link_count(reader->situation, entity, relation, of_sources, count) || refuse_contradiction(reader));
}

static bool state_length(Reader *reader, Piece operand, WrittenValue written) {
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

static bool state_history(Reader *reader, Piece name, TypeKind type, WrittenValue written) {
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

static bool state_call(Reader *reader, Piece call, WrittenValue written) {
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

static bool state_word(Reader *reader, Piece fact, Piece value) {
    const char *name = text_of(reader, fact);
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
    Reader reader = {context, vocabulary, situation, word, .start = word.text, .at = word.text, .end = equals};
    return state_word(&reader, (Piece){word.text, equals}, (Piece){equals + 1, equals + strlen(equals)}) &&
           (link_counts_hold(situation) || refuse_contradiction(&reader));
}

// ---- Lines ----

// A list or a call goes on over the spaces after its commas, and over those in its strings.
static uint32_t skip_brackets(const char *text, uint32_t at, uint32_t end) {
    const char *closing = find_outermost(text + at + 1, text + end, "])");
    if (closing == text + end) return at;
    for (const char *blank = text + at + 1; (blank = find_outermost(blank, closing, " \t")) < closing; blank++)
        if (blank[-1] != ',' && !is_blank(blank[-1])) return at;
    return (uint32_t)(closing - text);
}

static uint32_t end_of_word(const char *text, uint32_t at, uint32_t end) {
    while (at < end && !is_blank(text[at]) && text[at] != '=')
        at = (text[at] == '(' ? skip_brackets(text, at, end) : at) + 1;
    if (at + 1 < end && text[at] == '=' && text[at + 1] == '[') at = skip_brackets(text, at + 1, end);
    if (at + 1 < end && text[at] == '=' && text[at + 1] == '"')
        for (at += 2; at < end && text[at] != '"'; at++) at += text[at] == '\\' && at + 1 < end;
    while (at < end && !is_blank(text[at])) at++;
    return at;
}

// What a word processor or another encoding leaves would otherwise pass as part of a string, and change the answer.
static bool report_pasted_text(Context *context, Span word) {
    const char *text = word.source->text;
    bool is_quoted = false;
    for (uint32_t at = word.begin; at < word.end;) {
        Character character = decode_character(text + at);
        uint32_t code = character.code_point;
        bool starts_value = at > word.begin && text[at - 1] == '=';
        is_quoted |= starts_value && code == '"';
        const char *fault = character.fault;
        if (!fault && !is_quoted && (code == 0xA0 || code == 0x202F || code == 0x2007))
            fault = "a no-break space does not separate facts; use a plain space, or put the value in quotes";
        if (!fault && !is_quoted && starts_value && code >= 0x2018 && code <= 0x201F)
            fault = "a value needs straight quotes, `\"`, not curly quotes";
        if (fault) {
            report(context, CODE_SYNTAX, (Span){word.source, at, at + character.length}, "%s", fault);
            return true;
        }
        at += character.length;
    }
    return false;
}

WordList split_words(Context *context, Span line) {
    WordList words = {0};
    const char *text = line.source->text;
    if (memchr(text + line.begin, 0, line.end - line.begin)) {
        report(context, CODE_SYNTAX, line, "a query cannot hold a NUL byte; save the file as UTF-8");
        return words;
    }
    for (uint32_t at = line.begin; at < line.end; at++) {
        if (is_blank(text[at])) continue;
        Span span = {line.source, at, end_of_word(text, at, line.end)};
        if (report_pasted_text(context, span)) break;
        PUSH(context->arena, words, (Word){span_text(context->arena, span), span});
        at = span.end;
    }
    return words;
}
