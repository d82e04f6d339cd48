// Questions that lowering and the back ends ask of an image.
#include "lower/image.h"

#include <string.h>

#include "base/path.h"

int add_number(Arena *arena, Numbering *numbering, const void *key, const void *thing) {
    int *number = map_get(&numbering->numbers, key);
    if (!number) {
        number = NEW(arena, int);
        *number = numbering->things.count;
        map_put(arena, &numbering->numbers, key, number);
        PUSH(arena, numbering->things, thing);
    }
    map_put(arena, &numbering->numbers, thing, number);
    return *number;
}

int number_type(Arena *arena, Numbering *types, const Type *type) {
    if (map_get(&types->numbers, type)) return number_of(types, type);
    if (type->index) number_type(arena, types, type->index);
    if (type->element) number_type(arena, types, type->element);
    if (type->record)
        FOR_EACH(Field *, field, type->record->fields) number_type(arena, types, (*field)->type);
    return add_number(arena, types, type, type);
}

int number_of(const Numbering *numbering, const void *thing) {
    return *(const int *)map_get(&numbering->numbers, thing);
}

const Entry *entry_of(const Image *image, const void *declaration) {
    return image->entries.things.items[number_of(&image->entries, declaration)];
}

uint32_t string_number(const Image *image, const char *interned_text) {
    return interned_text ? (uint32_t)number_of(&image->strings, interned_text) : 0;
}

const Field *fact_field(const RulesetImage *ruleset, const Local *parameter) {
    return map_get(&ruleset->fields, parameter);
}

const Field *presence_field(const RulesetImage *ruleset, const Local *parameter) {
    return ruleset->query->fields.items[fact_field(ruleset, parameter)->index + 1];
}

bool changes_world(const Function *function) {
    return function->body.effects & (EFFECT_WRITES | EFFECT_RESHAPES | EFFECT_DRAWS);
}

bool can_call_out(const Ruleset *ruleset) {
    return ruleset->effects & (EFFECT_CALLS_HOST | EFFECT_ASKS_HOST | EFFECT_PRINTS | EFFECT_FAULTS);
}

bool is_watched(const Image *image, const Record *component) {
    return component->handlers.count || image->entering[component->index].count ||
           image->leaving[component->index].count;
}

const Field *first_timed_field(const Record *record, int *count) {
    const Field *first = NULL;
    *count = 0;
    FOR_EACH(Field *, field, record->fields)
        if ((*field)->is_timed && !(*count)++) first = *field;
    return first;
}

Span span_to_blame(const Record *event) {
    return event->handlers.count ? event->handlers.items[0]->span : event->declared.span;
}

Text former_names(Arena *arena, const Declared *declared) {
    Text names = {.arena = arena};
    FOR_EACH(Name, name, declared->was) text_add_bytes(&names, name->text, strlen(name->text) + 1);
    return names;
}

tn_kind kind_of(const Type *type) {
    _Static_assert(TYPE_ARRAY - TYPE_BOOL == TN_KIND_ARRAY, "the two lists of kinds are in one order");
    if (type->record && type->record->form != FORM_DECLARED && !type_is_choice(type))
        return (tn_kind)(TN_KIND_ARRAY + (int)type->record->form);
    return (tn_kind)(type->kind - TYPE_BOOL);
}

const Declared *declaration_of(const Type *type) {
    return type->record ? &type->record->declared : type->enumeration ? &type->enumeration->declared : NULL;
}

// A library names its sources from the root file's folder, so that it is the same wherever it is built. A program that
// the command runs names them as the user did.
const char *shown_path(Arena *arena, const Image *image, const Source *source) {
    if (image->options.entry != ENTRY_NONE) return source->path;
    const char *root = path_with_forward_slashes(arena, image->program->root->path);
    const char *path = path_with_forward_slashes(arena, source->path);
    size_t folder = (size_t)(path_after_slashes(root) - root);
    if (strncmp(path, root, folder) != 0) return path_after_slashes(path);
    const char *rest = path + folder;
    return rest[0] == '/' || strchr(rest, ':') ? path_after_slashes(rest) : rest;
}

const char *where_text(Arena *arena, const Image *image, Span span) {
    Position start = span_start(span);
    return arena_format(arena, "%s:%d:%d", shown_path(arena, image, span.source), start.line, start.column);
}
