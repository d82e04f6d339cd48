#include "analysis/explain/words.h"

#include <string.h>

#include "analysis/explain/values.h"
#include "base/spelling.h"
#include "base/text.h"
#include "syntax/literal.h"

enum { MOST_LISTED_NAMES = 8 };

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
    Interner spellings;
    Names roots, components;
    Map members; // from a record's or an enum's Type to its Names, made when they are first needed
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
    FOR_EACH(Local *, parameter, ruleset->facts) add_parameter(vocabulary, *parameter);
    FOR_EACH(Record *, singleton, program->singletons) {
        if (!(*singleton)->system) add_root(vocabulary, (*singleton)->declared.name, NULL, *singleton);
    }
    add_root(vocabulary, "now", NULL, NULL);
    add_root(vocabulary, "dt", NULL, NULL);
    FOR_EACH(Record *, component, program->components) {
        add_name(vocabulary, &vocabulary->components, (*component)->declared.name, *component);
    }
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

static Place *read_member(Reader *reader, Place *whole) {
    const Type *type = whole->type;
    if (type->kind != TYPE_ENTITY && type->kind != TYPE_RECORD) return refuse_step(reader, type, "fields");
    const char *dot = reader->at++;
    const char *name = take_name(reader);
    if (type->kind == TYPE_RECORD) {
        const Field *field = look_up(reader, members_of(reader->vocabulary, type), name, type->name, "field");
        return field ? field_place(reader->situation, whole, field) : NULL;
    }
    const Names *components = &reader->vocabulary->components;
    const Record *component = meaning_of(reader->vocabulary, components, name);
    if (component) return enter_component(reader, whole, component);
    look_up(reader, components, name, path_until(reader, dot), "component");
    return NULL;
}

static Place *read_index(Reader *reader, Place *array) {
    if (array->type->kind != TYPE_ARRAY) return refuse_step(reader, array->type, "elements");
    const char *bracket = reader->at;
    const char *digit = bracket + 1;
    int index = 0;
    for (; *digit >= '0' && *digit <= '9' && index < array->type->length; digit++) index = index * 10 + (*digit - '0');
    if (digit == bracket + 1 || *digit != ']' || index >= array->type->length) {
        const char *closing = memchr(bracket, ']', (size_t)(reader->end - bracket));
        int length = (int)((closing ? closing + 1 : reader->end) - bracket);
        return refuse_path(reader, CODE_TYPE, bracket,
                           arena_format(reader->context->arena, "takes an index from `[0]` to `[%d]`, not `%.*s`",
                                        array->type->length - 1, length, bracket));
    }
    reader->at = digit + 1;
    return element_place(reader->situation, array, index);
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

// ---- Values ----

static bool state_enum(Reader *reader, Place *place, const char *value) {
    const Type *type = place->type;
    size_t length = strlen(type->name);
    if (strncmp(value, type->name, length) == 0 && value[length] == '.') value += length;
    if (*value == '.') value++;
    reader->at = value + strlen(value);
    const Declared *found = look_up(reader, members_of(reader->vocabulary, type), value, type->name, "value");
    if (found) set_scalar(place, (Scalar){.bits = (uint64_t)(found - type->enumeration->values.items)});
    return found != NULL;
}

static bool refuse_contradiction(Reader *reader) {
    report(reader->context, CODE_TYPE, reader->word.span, "`%s` contradicts an earlier fact", reader->word.text);
    return false;
}

static bool state_entity(Reader *reader, Place *place, WrittenValue written) {
    static const char *const states[] = {
        [ENTITY_NONE] = "none", [ENTITY_ALIVE] = "alive", [ENTITY_DESTROYED] = "destroyed"};
    Vocabulary *vocabulary = reader->vocabulary;
    const char *text = written.text;
    const char *root = arena_copy(reader->context->arena, text, strcspn(text, ".["));
    if (meaning_of(vocabulary, &vocabulary->roots, root)) {
        Place *other = read_path(reader, text, text + strlen(text));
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

// Naming a component has made it present already.
static bool state_compound(Reader *reader, Place *place, WrittenValue written) {
    const Type *type = place->type;
    if (type_is_component(type)) {
        Scalar is_present = {0};
        if (!parse_value(reader->context, written, basic_type(TYPE_BOOL), &is_present)) return false;
        place->is_absent = !is_present.bits;
        return true;
    }
    const char *part = "[0]";
    if (type->kind == TYPE_RECORD) {
        FieldList fields = type->record->fields;
        if (!fields.count) return true;
        part = arena_format(reader->context->arena, ".%s", fields.items[0]->declared.name);
    }
    report(reader->context, CODE_TYPE, reader->word.span, "`%s` is of type `%s`; give its parts one by one, as `%s%s`",
           written.fact, type->name, written.fact, part);
    return false;
}

bool state_fact(Context *context, Vocabulary *vocabulary, Situation *situation, Word word) {
    const char *equals = strchr(word.text, '=');
    if (!equals || equals == word.text) {
        report(context, CODE_SYNTAX, word.span, "expected `FACT=VALUE`, found `%s`", word.text);
        return false;
    }
    Reader reader = {.context = context, .vocabulary = vocabulary, .situation = situation, .word = word};
    Place *place = read_path(&reader, word.text, equals);
    if (!place) return false;

    const char *text = equals + 1;
    if (type_is_line(place->type)) {
        place = field_place(situation, place, place->type->record->key);
        text += *text == '#';
    }
    WrittenValue written = {path_until(&reader, equals), text, span_in_word(&reader, text, text + strlen(text))};
    if (place->type->kind == TYPE_ENUM) return state_enum(&reader, place, text);
    if (place->type->kind == TYPE_ENTITY) return state_entity(&reader, place, written);
    if (type_is_compound(place->type)) return state_compound(&reader, place, written);
    Scalar value = {0};
    if (!parse_value(context, written, place->type, &value)) return false;
    set_scalar(place, value);
    return true;
}

// ---- Lines ----

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

static uint32_t end_of_word(const char *text, uint32_t at, uint32_t end) {
    while (at < end && !is_blank(text[at]) && text[at] != '=') at++;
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
