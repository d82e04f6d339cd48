// `tenet rules`: lists a program's rules.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "analysis/returns.h"
#include "cli/invocation.h"
#include "cli/json.h"
#include "cli/render/render.h"
#include "sema/walk.h"

typedef struct {
    Arena *arena;
    Tracer *tracer;
    Locator rules, strings;
    Text text;
} Lister;

static void end_with_place(Text *text, Locator *locator, Span span) {
    Position position = locate(locator, span.source, span.begin);
    text_format(text, "  %s:%d:%d\n", span.source->path, position.line, position.column);
}

static void add_doc(Text *text, const char *doc) {
    while (doc && *doc) {
        size_t length = strcspn(doc, "\n");
        text_add(text, length ? "    /// " : "    ///");
        add_printable(text, doc, length);
        text_add_char(text, '\n');
        doc += length + (doc[length] == '\n');
    }
}

static void print_rule_text(Lister *lister, const Rule *rule) {
    Text *text = &lister->text;
    Scores scores = scores_of(rule);
    text_truncate(text, 0);
    text_format(text, "%s.%s: id %d, score %" PRId64, rule->ruleset->declared.name, rule->declared.name, rule->id,
                scores.least);
    if (scores.most != scores.least) text_format(text, " to %" PRId64, scores.most);
    if (rule->priority) text_format(text, ", priority %" PRId32, rule->priority);
    end_with_place(text, &lister->rules, rule->declared.span);
    add_doc(text, rule->declared.doc);

    LiteralList literals = strings_returned(lister->tracer, rule);
    FOR_EACH(const Expr *, literal, literals) {
        Span span = *(*literal)->written;
        text_add(text, "    ");
        add_printable(text, span.source->text + span.begin, span.end - span.begin);
        end_with_place(text, &lister->strings, span);
    }
    fputs(text_string(text), stdout);
}

static json_t *strings_as_json(Lister *lister, const Rule *rule) {
    json_t *strings = json_array();
    LiteralList literals = strings_returned(lister->tracer, rule);
    FOR_EACH(const Expr *, literal, literals) {
        Span span = *(*literal)->written;
        Position position = locate(&lister->strings, span.source, span.begin);
        append_json(&strings, json_pack("{so so si si}",                                                //
                                        "text", json_from_text(lister->arena, (*literal)->scalar.text), //
                                        "file", json_from_text(lister->arena, span.source->path),       //
                                        "line", position.line, "column", position.column));
    }
    return strings;
}

static void print_rule_json(Lister *lister, const Rule *rule) {
    Arena *arena = lister->arena;
    const Declared *declared = &rule->declared;
    Position position = locate(&lister->rules, declared->span.source, declared->span.begin);
    Scores scores = scores_of(rule);
    print_json_line(arena, json_pack("{ss ss si so si si sI sI sI si so so}",                          //
                                     "ruleset", rule->ruleset->declared.name,                          //
                                     "rule", declared->name, "id", rule->id,                           //
                                     "file", json_from_text(arena, declared->span.source->path),       //
                                     "line", position.line, "column", position.column,                 //
                                     "score", (json_int_t)scores.base,                                 //
                                     "min_score", (json_int_t)scores.least,                            //
                                     "max_score", (json_int_t)scores.most,                             //
                                     "priority", (int)rule->priority,                                  //
                                     "doc", json_from_text(arena, declared->doc ? declared->doc : ""), //
                                     "strings", strings_as_json(lister, rule)));
}

ExitStatus run_rules(const Invocation *invocation) {
    Compilation compilation = compile_for_listing(invocation);
    if (compilation.status != COMPILE_OK) return STATUS_FAULT;

    Lister lister = {
        .arena = invocation->arena, .tracer = new_tracer(invocation->arena), .text = {.arena = invocation->arena}};
    FOR_EACH(Ruleset *, ruleset, compilation.program->rulesets) {
        FOR_EACH(Rule *, rule, (*ruleset)->rules) {
            if (invocation->format == FORMAT_JSON)
                print_rule_json(&lister, *rule);
            else
                print_rule_text(&lister, *rule);
        }
    }
    return STATUS_OK;
}
