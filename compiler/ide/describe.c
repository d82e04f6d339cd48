#include "ide/describe.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "sema/fold_scalar.h"
#include "sema/lines/translations.h"
#include "sema/walk.h"
#include "syntax/one_line.h"

enum { MOST_MEMBERS_SHOWN = 24, LONGEST_QUOTE = 200 };

static const char *type_name(const Type *type) { return type && type->kind != TYPE_ERROR ? type->name : "?"; }

static const char *quoted(Arena *arena, Span span) {
    return span.source && span.end - span.begin <= LONGEST_QUOTE ? source_on_one_line(arena, span) : "...";
}

// ---- Headings ----

static void add_field(Text *text, const Field *field) {
    text_format(text, "%s%s: %s", field->is_timed ? "timed " : "", field->declared.name, type_name(field->type));
    if (field->initial) text_format(text, " = %s", quoted(text->arena, field->initial->span));
}

static void add_local(Text *text, const Local *local) {
    text_format(text, "%s: %s%s", local->declared.name, type_name(local->type), local->is_optional ? "?" : "");
    if (local->filter) text_format(text, " %s", quoted(text->arena, local->filter->span));
    if (local->initial) text_format(text, " = %s", quoted(text->arena, local->initial->span));
}

static void add_signature(Text *text, const char *name, LocalList parameters, const Type *result) {
    text_format(text, "%s(", name);
    for (int i = 0; i < parameters.count && i < MOST_MEMBERS_SHOWN; i++) {
        if (i) text_add(text, ", ");
        add_local(text, parameters.items[i]);
    }
    text_add(text, parameters.count > MOST_MEMBERS_SHOWN ? ", ...)" : ")");
    if (result && result->kind != TYPE_VOID) text_format(text, " -> %s", type_name(result));
}

static void add_function(Text *text, const Function *function) {
    text_format(text, "%s%s%sfn ", function->is_export ? "export " : "", function->is_extern ? "extern " : "",
                function->is_pure ? "pure " : "");
    add_signature(text, function->declared.name, function->parameters, function->result);
}

static void add_heading(Text *text, Meaning meaning) {
    const char *name = meaning.name;
    switch (meaning.kind) {
    case MEANS_CONSTANT:
        text_format(text, "const %s", name);
        if (!meaning.constant->is_untyped) text_format(text, ": %s", type_name(meaning.constant->value->type));
        break;
    case MEANS_ENUM: text_format(text, "enum %s", name); break;
    case MEANS_RECORD:
        text_format(text, "%s%s%s %s", meaning.record->is_single ? "@single " : "",
                    meaning.record->cascades ? "@cascade " : "", record_kind_word(meaning.record->kind), name);
        break;
    case MEANS_FUNCTION: add_function(text, meaning.function); break;
    case MEANS_RULESET:
        text_add(text, "ruleset ");
        add_signature(text, name, meaning.ruleset->facts, meaning.ruleset->result);
        break;
    case MEANS_PREFAB: text_format(text, "prefab %s", name); break;
    case MEANS_QUERY:
        text_format(text, "query %s %s", name,
                    meaning.query->filter ? quoted(text->arena, meaning.query->filter->span) : "");
        break;
    case MEANS_SYSTEM: text_format(text, "system %s", name); break;
    case MEANS_FIELD:
        if (meaning.field->owner->system) text_add(text, "var ");
        add_field(text, meaning.field);
        break;
    case MEANS_ENUM_VALUE: text_format(text, "%s.%s", meaning.enumeration->declared.name, name); break;
    case MEANS_LOCAL:
        if (meaning.local->kind <= LOCAL_VAR) text_add(text, meaning.local->kind == LOCAL_VAR ? "var " : "let ");
        add_local(text, meaning.local);
        break;
    case MEANS_CRITERION:
        text_format(text, "criterion %s = %s", name, quoted(text->arena, meaning.criterion->condition->span));
        break;
    case MEANS_RULE: text_format(text, "rule %s", name); break;
    case MEANS_BUILTIN: text_format(text, "%s(%s)", name, meaning.parameters); break;
    default:
        text_add(text, name);
        if (meaning.type) text_format(text, ": %s", type_name(meaning.type));
    }
}

const char *describe_heading(Arena *arena, Meaning meaning) {
    Text text = {.arena = arena};
    add_heading(&text, meaning);
    return text_string(&text);
}

// ---- Signatures ----

static void begin_parameter(Text *text, Signature *signature) {
    if (signature->parameters.count) text_add(text, ", ");
    PUSH(text->arena, signature->parameters, (Parameter){.begin = (uint32_t)text->length});
}

static void end_parameter(const Text *text, Signature *signature, const char *name) {
    LAST(signature->parameters).name = name;
    LAST(signature->parameters).end = (uint32_t)text->length;
}

static void add_parameters(Text *text, Signature *signature, LocalList parameters) {
    FOR_EACH(Local *, local, parameters) {
        begin_parameter(text, signature);
        add_local(text, *local);
        end_parameter(text, signature, (*local)->declared.name);
    }
}

Signature describe_signature(Arena *arena, Meaning callee) {
    Signature signature = {.doc = callee.doc};
    Text text = {.arena = arena};
    const Type *result = NULL;
    text_format(&text, "%s(", callee.name);
    switch (callee.kind) {
    case MEANS_FUNCTION:
        add_parameters(&text, &signature, callee.function->parameters);
        result = callee.function->result;
        break;
    case MEANS_RULESET:
        add_parameters(&text, &signature, callee.ruleset->facts);
        result = callee.ruleset->result;
        break;
    case MEANS_RECORD:
        FOR_EACH(Field *, field, callee.record->fields) {
            begin_parameter(&text, &signature);
            add_field(&text, *field);
            end_parameter(&text, &signature, (*field)->declared.name);
        }
        break;
    case MEANS_BUILTIN:
        for (const char *at = callee.parameters; *at; at += strspn(at, ", ")) {
            size_t length = strcspn(at, ",");
            begin_parameter(&text, &signature);
            text_add_bytes(&text, at, length);
            end_parameter(&text, &signature, arena_copy(arena, at, strcspn(at, ":,")));
            at += length;
        }
        break;
    default: return (Signature){0};
    }
    text_add(&text, ")");
    if (result && result->kind != TYPE_VOID) text_format(&text, " -> %s", type_name(result));
    signature.label = text_string(&text);
    return signature;
}

// ---- What follows a heading ----

static void add_value(Text *text, const Expr *value) {
    const Type *type = value->type;
    if (value->kind == EXPR_LITERAL && type_is_number(type))
        text_format(text, " = %s", number_text(text->arena, value->scalar, type));
    else if (type->kind != TYPE_ERROR)
        text_format(text, " = %s", quoted(text->arena, value->span));
}

static void add_members(Text *text, Meaning meaning, int count) {
    if (!count) return;
    text_add(text, " {");
    for (int i = 0; i < count && i < MOST_MEMBERS_SHOWN; i++) {
        text_add(text, "\n    ");
        if (meaning.kind == MEANS_RECORD) add_field(text, meaning.record->fields.items[i]);
        if (meaning.kind == MEANS_ENUM) text_add(text, meaning.enumeration->values.items[i].name);
        if (meaning.kind == MEANS_PREFAB) text_add(text, meaning.prefab->parts.items[i]->type->name);
        text_add(text, meaning.kind == MEANS_RECORD ? ";" : ",");
    }
    if (count > MOST_MEMBERS_SHOWN) text_format(text, "\n    // and %d more", count - MOST_MEMBERS_SHOWN);
    text_add(text, "\n}");
}

// Those of its groups are shown too, since they count towards its score.
static void add_criteria(Text *text, const char *word, CriterionList criteria) {
    for (int i = 0; i < criteria.count && i < MOST_MEMBERS_SHOWN; i++) {
        const Criterion *criterion = criteria.items[i];
        text_format(text, "\n    %-6s %s", i ? "" : word, quoted(text->arena, criterion->span));
        if (i + 1 < criteria.count) text_add(text, ",");
        if (criterion->weight != 1) text_format(text, " // %+" PRId32, criterion->weight);
    }
    if (criteria.count > MOST_MEMBERS_SHOWN)
        text_format(text, "\n    // and %d more", criteria.count - MOST_MEMBERS_SHOWN);
}

static void add_limits(Text *text, const Rule *rule) {
    FOR_EACH(const Limit, limit, rule->limits) {
        if (limit->computed)
            text_format(text, " cooldown %s", quoted(text->arena, limit->computed->span));
        else if (limit->is_once)
            text_add(text, " once");
        else
            text_format(text, " cooldown %g", limit->seconds);
        for (int i = 0; i < limit->per.count; i++)
            text_format(text, "%s%s",
                        i                      ? ", "
                        : limit->per.count > 1 ? " per ("
                                               : " per ",
                        limit->per.items[i]->declared.name);
        if (limit->per.count > 1) text_add(text, ")");
    }
}

static void add_option(Text *text, const char *word, const Expr *value) {
    if (value) text_format(text, "\n    %s %s", word, quoted(text->arena, value->span));
}

static void add_body(Text *text, Meaning meaning) {
    if (meaning.kind == MEANS_CONSTANT) add_value(text, meaning.constant->value);
    if (meaning.kind == MEANS_RECORD) add_members(text, meaning, meaning.record->fields.count);
    if (meaning.kind == MEANS_ENUM) add_members(text, meaning, meaning.enumeration->values.count);
    if (meaning.kind == MEANS_PREFAB) add_members(text, meaning, meaning.prefab->parts.count);
    if (meaning.kind != MEANS_RULE) return;
    add_limits(text, meaning.rule);
    add_option(text, "utility", meaning.rule->utility);
    add_option(text, "odds", meaning.rule->computed_odds);
    add_option(text, "title", meaning.rule->title);
    add_criteria(text, "when", meaning.rule->when);
    add_criteria(text, "prefer", meaning.rule->prefer);
}

// ---- What the compiler has worked out ----

static void add_size(Text *text, const Record *record) {
    const Type *type = record->type;
    if (record->kind == RECORD_RELATION && !record->fields.count) return;
    if (record->kind == RECORD_COMPONENT && !record->fields.count)
        text_add(text, "\n\nA tag: 0 bytes");
    else
        text_format(text, "\n\nSize: %" PRIu32 " byte%s, aligned to %" PRIu32, type->size, plural_ending(type->size),
                    type->alignment);
    text_add(text, record->loose ? ". It is loose." : ".");
}

// Only the keys that can tell its rules apart.
static void add_ranking(Text *text, const Ruleset *ruleset) {
    static const char *const words[] = {"score", "priority", "utility", "fresh"};
    for (const char *key = ruleset->ranking; *key; key++)
        for (int i = 0; i < COUNT_OF(words); i++)
            if (words[i][0] == *key)
                text_format(text, key == ruleset->ranking ? " Ranked by `%s`" : ", then `%s`", words[i]);
    if (*ruleset->ranking) text_add(text, ".");
}

static void add_rank(Text *text, const Rule *rule) {
    Scores scores = scores_of(rule);
    text_format(text, "\n\nRule %d of `%s`: score %" PRId64, rule->id, rule->ruleset->declared.name, scores.least);
    if (scores.most != scores.least) text_format(text, " to %" PRId64, scores.most);
    text_format(text, ", priority %" PRId32, rule->priority);
    if (!rule->computed_odds) text_format(text, ", odds %" PRId32, rule->odds);
    text_add(text, ".");
    if (strcmp(rule->ruleset->ranking, "s") != 0) add_ranking(text, rule->ruleset);
}

static void add_findings(Text *text, Meaning meaning) {
    switch (meaning.kind) {
    case MEANS_CONSTANT:
        if (!meaning.constant->is_untyped) break;
        text_format(text, "\n\nTakes the type that each use needs. %s it is `%s`.", meaning.type ? "Here" : "In C",
                    type_name(meaning.type ? meaning.type : meaning.constant->value->type));
        break;
    case MEANS_RECORD: add_size(text, meaning.record); break;
    case MEANS_RULE: add_rank(text, meaning.rule); break;
    case MEANS_CRITERION: text_format(text, "\n\nWeight: %" PRId32 ".", meaning.criterion->weight); break;
    case MEANS_RULESET:
        text_format(text, "\n\n%d rule%s.", meaning.ruleset->rules.count, plural_ending(meaning.ruleset->rules.count));
        add_ranking(text, meaning.ruleset);
        break;
    case MEANS_FIELD:
        text_format(text, "\n\nIn `%s`, at offset %" PRIu32 ".", meaning.field->owner->declared.name,
                    meaning.field->offset);
        break;
    default: break;
    }
}

// A variable with no doc comment of its own borrows that of its type.
static const char *doc_of(Meaning meaning) {
    bool has_a_type = meaning.kind == MEANS_LOCAL || meaning.kind == MEANS_BOUND_COMPONENT;
    if (meaning.doc || !has_a_type || !meaning.type) return meaning.doc;
    if (meaning.type->kind == TYPE_ENUM) return meaning.type->enumeration->declared.doc;
    return meaning.type->kind == TYPE_RECORD ? meaning.type->record->declared.doc : NULL;
}

const char *describe_in_full(Arena *arena, Meaning meaning) {
    Text text = {.arena = arena};
    text_add(&text, "```tenet\n");
    add_heading(&text, meaning);
    add_body(&text, meaning);
    text_add(&text, "\n```");
    if (doc_of(meaning)) text_format(&text, "\n\n%s", doc_of(meaning));
    add_findings(&text, meaning);
    return text_string(&text);
}

// ---- Lines ----

// On one line and after a label, so that no text can end the block of code that keeps it from being Markdown.
static void add_wording(Text *text, const char *tag, const char *remark, const char *wording) {
    text_format(text, "\n%s%s: ", tag, remark);
    for (const char *c = wording; *c; c++) {
        if (*c == '\n' || *c == '\r')
            text_add(text, *c == '\n' ? "\\n" : "\\r");
        else
            text_add_char(text, *c);
    }
}

const char *describe_line(Arena *arena, const Program *program, const Line *line) {
    Text text = {.arena = arena};
    text_format(&text, "```text\n#%s", line->id);
    const Language *source = program->languages.items;
    add_wording(&text, source->tag, "", line->text);
    FOR_EACH(const Language, language, program->languages) {
        const Translation *used = translation_of(program, language, line);
        const Translation *stale = language->stale[line->index];
        if (language->translations[line->index])
            add_wording(&text, language->tag, language == source ? " (replaced)" : "", used->text);
        else if (stale)
            add_wording(&text, language->tag, " (stale)", stale->text);
        else if (used)
            add_wording(&text, language->tag, " (falls back)", used->text);
        else if (language != source)
            text_format(&text, "\n%s (missing)", language->tag);
    }
    text_add(&text, "\n```");
    if (line->untagged.count)
        text_add(&text, "\n\nIts id changes with its text, until `tenet lines --tag` writes it down.");
    return text_string(&text);
}
