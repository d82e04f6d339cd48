// From a type as it is written to the one Type that stands for it.
#include <string.h>

#include "base/limits.h"
#include "sema/checker.h"
#include "sema/observer/observer.h"

const Type *find_basic_type(const char *name) {
    for (int kind = FIRST_NAMED_KIND; kind < BASIC_KIND_COUNT; kind++)
        if (strcmp(basic_type((TypeKind)kind)->name, name) == 0) return basic_type((TypeKind)kind);
    return NULL;
}

// What other languages call the basic types.
static const char *usual_translation(const char *name) {
    static const char *const pairs[][2] = {{"int", "i32"},    {"integer", "i32"},  {"uint", "u32"},
                                           {"long", "i64"},   {"short", "i16"},    {"byte", "u8"},
                                           {"float", "f32"},  {"double", "f64"},   {"number", "f32"},
                                           {"str", "string"}, {"boolean", "bool"}, {"text", "string"}};
    for (int i = 0; i < COUNT_OF(pairs); i++)
        if (strcmp(pairs[i][0], name) == 0) return pairs[i][1];
    return NULL;
}

static void report_unknown_type(Checker *checker, Name name) {
    Nearest nearest = {.wanted = name.text};
    suggest_symbols(checker, &nearest, SYMBOL_TYPE);
    for (int kind = FIRST_NAMED_KIND; kind < BASIC_KIND_COUNT; kind++)
        nearest_consider(&nearest, basic_type((TypeKind)kind)->name);
    nearest_consider(&nearest, "line");
    nearest_consider(&nearest, "choice");
    const char *translation = usual_translation(name.text);
    report_unknown(checker, name, translation ? translation : nearest.best, "unknown type `%s`", name.text);
}

static const Type *resolve_type_name(Checker *checker, Name name) {
    observe_wanted(checker, name, (Wanted){.kind = WANTED_TYPE});
    const Type *basic = find_basic_type(name.text);
    if (basic) return basic;
    const Symbol *own = find_symbol(checker, name.text);
    if (!(own && own->kind & SYMBOL_TYPE) && strcmp(name.text, "line") == 0) return line_type(checker);
    if (!(own && own->kind & SYMBOL_TYPE) && strcmp(name.text, "choice") == 0) return choice_type(checker);
    if (!own) {
        if (!checker->lacks_a_file) report_unknown_type(checker, name);
        return basic_type(TYPE_ERROR);
    }
    Symbol *symbol = resolve_symbol(checker, name, SYMBOL_TYPE, "type");
    if (!symbol || !require_resolved(checker, symbol, name.span)) return basic_type(TYPE_ERROR);
    return symbol->kind == SYMBOL_ENUM ? symbol->enumeration->type : symbol->record->type;
}

bool check_type_depth(Checker *checker, int depth, Span span) {
    if (depth > MAX_NESTING)
        report(checker->context, CODE_LIMIT, span, "structs and arrays are nested more than %d deep", MAX_NESTING);
    return depth <= MAX_NESTING;
}

static const Type *find_array(Checker *checker, const Type *element, int64_t length, const Type *index, Span span) {
    if (element->kind == TYPE_ERROR || !check_type_depth(checker, element->depth + 1, span))
        return basic_type(TYPE_ERROR);
    const char *extent = index ? index->name : arena_format(checker->arena, "%lld", (long long)length);
    const char *name = intern(checker->context, arena_format(checker->arena, "[%s; %s]", element->name, extent));
    Type *type = map_get(&checker->array_types, name);
    if (type) return type;

    uint32_t stride = element->size ? element->size : 1; // C has nothing of size 0
    if (length > MAX_VALUE_BYTES / stride) {
        report(checker->context, CODE_LIMIT, span, "`%s` is larger than the %d MiB that one value may be", name,
               MAX_VALUE_BYTES >> 20);
        return basic_type(TYPE_ERROR);
    }
    type = NEW(checker->arena, Type);
    *type = (Type){.kind = TYPE_ARRAY,
                   .name = name,
                   .size = stride * (uint32_t)length,
                   .alignment = element->alignment,
                   .element = element,
                   .length = (int)length,
                   .index = index,
                   .depth = element->depth + 1};
    map_put(checker->arena, &checker->array_types, name, type);
    PUSH(checker->arena, checker->program->compound_types, type);
    return type;
}

const Type *array_type(Checker *checker, const Type *element, int64_t length, Span span) {
    return find_array(checker, element, length, NULL, span);
}

const Type *table_type(Checker *checker, const Type *element, const Type *index, Span span) {
    if (index->kind == TYPE_ERROR || !index->enumeration->values.count) return basic_type(TYPE_ERROR);
    return find_array(checker, element, index->enumeration->values.count, index, span);
}

const Type *resolve_type(Checker *checker, const TypeNode *node) {
    if (!node || (!node->element && !node->name.text)) return basic_type(TYPE_ERROR);
    if (!node->element) return resolve_type_name(checker, node->name);
    const Type *element = resolve_type(checker, node->element);
    const Enum *index = enum_named_by(checker, node->length);
    if (index && !node->is_list) return table_type(checker, element, index->type, node->span);
    if (index)
        return reject(checker, node->length->span, "a list's capacity is a number; write `..len(%s)`",
                      index->declared.name)
            ->type;
    const char *purpose = node->is_list ? "a list's capacity" : "an array's length";
    int64_t length;
    if (!check_integer_constant(checker, node->length, purpose, &length)) return basic_type(TYPE_ERROR);
    if (length < 1)
        return reject(checker, node->length->span, "%s must be at least 1, but this is %lld", purpose,
                      (long long)length)
            ->type;
    return (node->is_list ? list_type : array_type)(checker, element, length, node->span);
}
