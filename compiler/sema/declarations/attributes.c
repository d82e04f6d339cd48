// Checks attributes, such as `@allow` and `@was`.
#include <string.h>

#include "sema/checker.h"
#include "sema/observer/observer.h"

typedef struct {
    const char *name;
    unsigned bit;
    const char *place, *example;
} AttributeInfo;

static const AttributeInfo known_attributes[] = {
    {"allow", TAKES_ALLOW, "a declaration or a rule", "@allow(unused)"},
    {"was", TAKES_WAS, "a renamed declaration, field, enum value, rule or ruleset's parameter", "@was(\"old_name\")"},
    {"ordered", TAKES_ORDERED, "a component or a singleton", "@ordered"},
    {"align", TAKES_ALIGN, "a component, a singleton or a struct", "@align(16)"},
    {"complete", TAKES_COMPLETE, "a ruleset", "@complete"},
    {"rank", TAKES_RANK, "a ruleset", "@rank(priority, score, fresh)"},
    {"transient", TAKES_TRANSIENT, "a component, a singleton or a field", "@transient"},
    {"loose", TAKES_LOOSE, "a component", "@loose"},
    {"single", TAKES_SINGLE, "a relation", "@single"},
    {"cascade", TAKES_CASCADE, "a relation", "@cascade"},
    {"language", TAKES_LANGUAGE, "`module`", "@language(\"en\")"},
};

static const AttributeInfo *resolve_attribute(Checker *checker, Name name) {
    Nearest nearest = {.wanted = name.text};
    for (int i = 0; i < COUNT_OF(known_attributes); i++) {
        if (strcmp(known_attributes[i].name, name.text) == 0) return &known_attributes[i];
        suggest_word(checker, &nearest, known_attributes[i].name, known_attributes[i].example);
    }
    if (report_unknown(checker, name, nearest.best, "unknown attribute `@%s`", name.text) && !nearest.best)
        advise(checker, "the attributes are `@align`, `@allow`, `@cascade`, `@complete`, `@language`, `@loose`, "
                        "`@ordered`, `@rank`, `@single`, `@transient` and `@was`");
    return NULL;
}

static CodeSet resolve_warning(Checker *checker, Name name) {
    Code code;
    if (code_from_name(name.text, &code)) {
        if (code_info(code)->severity == SEVERITY_WARNING) return CODE_BIT(code);
        reject(checker, name.span, "`%s` is an error, and `@allow` silences only warnings", name.text);
        return 0;
    }
    Nearest nearest = {.wanted = name.text};
    for (int i = 0; i < CODE_COUNT; i++) {
        const CodeInfo *info = code_info((Code)i);
        if (info->severity != SEVERITY_WARNING) continue;
        nearest_consider(&nearest, info->name);
        if (i <= CODE_TIE)
            observe_alternative(checker, name.text, (Referent){.word = info->name, .doc = info->summary});
    }
    report_unknown(checker, name, nearest.best, "unknown warning `%s`", name.text);
    return 0;
}

// False if the arguments are not of the form that the attribute takes.
static bool read_arguments(Checker *checker, unsigned bit, ExprNodeList arguments, Attributes *attributes) {
    const ExprNode *only = arguments.count == 1 ? arguments.items[0] : NULL;
    switch (bit) {
    case TAKES_ALLOW:
        FOR_EACH(ExprNode *, argument, arguments) {
            if ((*argument)->kind != NODE_NAME) return false;
            attributes->declared.allowed |= resolve_warning(checker, (*argument)->name);
        }
        return arguments.count > 0;
    case TAKES_WAS:
        FOR_EACH(ExprNode *, argument, arguments) {
            if ((*argument)->kind != NODE_STRING || !(*argument)->text[0]) return false;
            PUSH(checker->arena, attributes->declared.was, (Name){(*argument)->text, (*argument)->span});
        }
        return arguments.count > 0;
    case TAKES_LANGUAGE:
        if (only && only->kind == NODE_STRING) declare_source_language(checker, only);
        return only && only->kind == NODE_STRING;
    case TAKES_RANK: attributes->ranking = read_ranking(checker, arguments); return attributes->ranking != NULL;
    case TAKES_ALIGN: attributes->alignment = only; return only != NULL;
    default: return arguments.count == 0;
    }
}

Attributes read_attributes(Checker *checker, Name name, const Preamble *preamble, unsigned suitable, CodeSet around) {
    Attributes attributes = {
        .declared = {.name = name.text, .span = name.span, .doc = preamble->doc, .allowed = around}};
    FOR_EACH(AttributeNode, node, preamble->attributes) {
        const AttributeInfo *info = resolve_attribute(checker, node->name);
        if (!info) continue;
        if (!(suitable & info->bit))
            reject(checker, node->span, "`@%s` belongs before %s", info->name, info->place);
        else if ((attributes.present & info->bit) && info->bit != TAKES_ALLOW)
            report(checker->context, CODE_DUPLICATE_NAME, node->span, "`@%s` is written twice", info->name);
        else if (!read_arguments(checker, info->bit, node->arguments, &attributes))
            reject(checker, node->span, "`@%s` is written like this: `%s`", info->name, info->example);
        attributes.present |= info->bit & suitable;
    }
    return attributes;
}
