#include "c/emitter.h"

#include <stdlib.h>
#include <string.h>

#include "c/literals.h"
#include "c/names.h"

const char *format(Emitter *emitter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(emitter->arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *join(Emitter *emitter, StringList parts, const char *separator) {
    Text text = {.arena = emitter->arena};
    for (int i = 0; i < parts.count; i++) {
        if (i) text_add(&text, separator);
        text_add(&text, parts.items[i]);
    }
    return text_string(&text);
}

static int number_of(Emitter *emitter, Numbering *numbering, const char *interned_key) {
    int *number = map_get(&numbering->numbers, interned_key);
    if (number) return *number;
    number = NEW(emitter->arena, int);
    *number = numbering->keys.count;
    map_put(emitter->arena, &numbering->numbers, interned_key, number);
    PUSH(emitter->arena, numbering->keys, interned_key);
    return *number;
}

uint32_t string_number(Emitter *emitter, const char *interned_text) {
    if (!interned_text || !interned_text[0]) return 0;
    return 1 + (uint32_t)number_of(emitter, &emitter->strings, interned_text);
}

// A list's key is its own initializer.
static const char *list_number(Emitter *emitter, Numbering *numbering, StringList terms, StringList names) {
    PUSH(emitter->arena, terms, "TN_END");
    int number = number_of(emitter, numbering, intern(emitter->context, join(emitter, terms, ", ")));
    return format(emitter, "%d /* (%s) */", number, c_remark(emitter, join(emitter, names, ", ")));
}

const char *filter_number(Emitter *emitter, const Filter *filter) {
    StringList terms = {0};
    StringList names = {0};
    FOR_EACH(Term, term, filter->terms) {
        StringList choices = {0};
        for (int i = 0; i < term->components.count; i++) {
            const Record *component = term->components.items[i];
            const char *flag = term->kind == TERM_EXCLUDED ? "TN_NOT | " : "";
            if (i + 1 < term->components.count) flag = "TN_OR | ";
            PUSH(emitter->arena, terms,
                 format(emitter, "%s%s%s", flag,
                        component->is_listed ? "TN_LOOSE | TN_LISTED | "
                        : component->loose   ? "TN_LOOSE | "
                                             : "",
                        record_number(emitter, component)));
            PUSH(emitter->arena, choices, component->declared.name);
        }
        PUSH(emitter->arena, names,
             format(emitter, "%s%s", term->kind == TERM_EXCLUDED ? "!" : "", join(emitter, choices, " | ")));
    }
    return list_number(emitter, &emitter->filters, terms, names);
}

static int by_index(const void *a, const void *b) {
    return (*(Record *const *)a)->index - (*(Record *const *)b)->index;
}

const char *shape_number(Emitter *emitter, RecordList components) {
    RecordList sorted = {0};
    FOR_EACH(Record *, component, components)
        if (!(*component)->loose) PUSH(emitter->arena, sorted, *component);
    if (sorted.count) qsort(sorted.items, (size_t)sorted.count, sizeof *sorted.items, by_index);
    StringList terms = {0};
    StringList names = {0};
    FOR_EACH(Record *, component, sorted) {
        PUSH(emitter->arena, terms, record_number(emitter, *component));
        PUSH(emitter->arena, names, (*component)->declared.name);
    }
    return list_number(emitter, &emitter->shapes, terms, names);
}

RecordList filter_columns(Emitter *emitter, const Filter *filter) {
    RecordList columns = {0};
    Map seen = {0};
    FOR_EACH(Term, term, filter->terms) {
        Record *component = term->components.items[0];
        if (term->kind != TERM_REQUIRED || !component->fields.count || map_get(&seen, component)) continue;
        map_put(emitter->arena, &seen, component, component);
        PUSH(emitter->arena, columns, component);
    }
    return columns;
}

bool is_always_exact(const Filter *filter) {
    const Term *first = filter->terms.items;
    if (filter->terms.count == 1 && first->kind == TERM_REQUIRED && first->components.items[0]->is_listed) return true;
    FOR_EACH(Term, term, filter->terms)
        FOR_EACH(Record *, component, term->components)
            if ((*component)->loose) return false;
    return true;
}

int timed_number(const Emitter *emitter, const Field *field) {
    return *(const int *)map_get(&emitter->timed_numbers, field);
}

uint32_t group_of(const Ruleset *ruleset, int number) {
    return ((uint32_t)hash_bytes(ruleset->declared.name, strlen(ruleset->declared.name)) + (uint32_t)number * 2) | 1;
}

uint32_t group_of_rule(const Rule *rule) { return group_of(rule->ruleset, rule->id / 32); }

const char *rule_label(Emitter *emitter, const Rule *rule) {
    const char *ruleset = rule->ruleset->declared.name;
    return emitter->options->strips_names ? format(emitter, "%s_rule_%d", ruleset, rule->id)
                                          : format(emitter, "%s_%s", ruleset, rule->declared.name);
}

const char *criterion_label(Emitter *emitter, const NamedCriterion *criterion) {
    const char *ruleset = criterion->ruleset->declared.name;
    return emitter->options->strips_names ? format(emitter, "%s_criterion_%d", ruleset, criterion->index)
                                          : format(emitter, "%s_%s", ruleset, criterion->declared.name);
}

const char *want(Emitter *emitter, Wanted wanted) {
    const char *name = map_get(&emitter->symbols, wanted.subject);
    if (name) return name;
    wanted.name = private_name(emitter, "%s", wanted.name);
    map_put(emitter->arena, &emitter->symbols, wanted.subject, wanted.name);
    PUSH(emitter->arena, emitter->wanted, wanted);
    return wanted.name;
}

static const char *base_name(const char *path) {
    const char *name = path;
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\') name = c + 1;
    return name;
}

static const char *with_forward_slashes(const Emitter *emitter, const char *path) {
    if (!strchr(path, '\\')) return path;
    char *copy = arena_copy(emitter->arena, path, strlen(path));
    for (char *c = copy; *c; c++)
        if (*c == '\\') *c = '/';
    return copy;
}

// A library names its sources from the root file's folder, so that it is the same wherever it is built. A program that
// the command runs names them as the user did.
static const char *shown_path(const Emitter *emitter, const Source *source) {
    if (emitter->options->entry != ENTRY_NONE) return source->path;
    const char *root = with_forward_slashes(emitter, emitter->program->root->path);
    const char *path = with_forward_slashes(emitter, source->path);
    size_t folder = (size_t)(base_name(root) - root);
    if (strncmp(path, root, folder) != 0) return base_name(path);
    const char *rest = path + folder;
    return rest[0] == '/' || strchr(rest, ':') ? base_name(rest) : rest;
}

const char *c_where(Emitter *emitter, Span span) {
    Position start = span_start(span);
    return c_string(emitter, format(emitter, "%s:%d:%d", shown_path(emitter, span.source), start.line, start.column));
}

const char *c_file_and_line(Emitter *emitter, Span span) {
    return c_string(
        emitter, format(emitter, "%s:%d", shown_path(emitter, span.source), source_line_at(span.source, span.begin)));
}

Origin origin_of(Emitter *emitter, Span span) {
    if (!span.source || emitter->options->no_line) return (Origin){0};
    const char *file = map_get(&emitter->file_names, span.source);
    if (!file) {
        file = c_string(emitter, shown_path(emitter, span.source));
        map_put(emitter->arena, &emitter->file_names, span.source, file);
    }
    return (Origin){file, source_line_at(span.source, span.begin)};
}
