// Runs the solver's warnings on a response-rule script. The solver reads programs, so the rules are written out as one
// and then given the script's names and places.
//
// That program is only for proofs. Each key is two integers, one for its text and one for its number. They can be
// paired in ways that no query gives, which can cost a proof but cannot make a false one.
#include "talker/check.h"

#include <inttypes.h>
#include <math.h>

#include "analysis/warn/warn.h"
#include "base/text.h"
#include "sema/analyse.h"
#include "talker/explain.h"

enum {
    SCALE = 1000,               // the program's score for each 1 of the script's
    MAX_WHOLE_SCORE = 1000000,  // scaled, it fits an i32
    MAX_FRACTIONAL_SCORE = 200, // up to here, the engine's rounding cannot close a gap of 1 / SCALE
    MAX_TERMS = 256
};

// A criterion with a key, and what it adds to one rule's score.
typedef struct {
    const TalkerCriterion *criterion;
    double worth;
} ScoreTerm;
typedef LIST(ScoreTerm) ScoreTerms;

typedef struct {
    Context *context;
    const TalkerScript *script;
    Arena *arena;
    Map keys, texts, criterion_numbers; // for map_index
    Map numeric_keys;
    LIST(const TalkerCriterion *) criteria; // for each of the program's
    LIST(const TalkerRule *) rules;         // likewise
    ScoreTerms terms;
    Text definitions, bodies, when, prefer;
} Sketch;

// ---- Criteria ----

// False when there are too many.
static bool add_terms(Sketch *sketch, const TalkerCriterion *criterion, double factor) {
    FOR_EACH(const TalkerUse, child, criterion->children) {
        if (!add_terms(sketch, child->criterion, factor * criterion->weight)) return false;
    }
    if (!criterion->children.count)
        PUSH(sketch->arena, sketch->terms, (ScoreTerm){criterion, factor * talker_worth(criterion)});
    return sketch->terms.count <= MAX_TERMS;
}

static void write_bound(Text *text, int key, TalkerBound bound, const char *sign) {
    if (!bound.is_set) return;
    text_format(text, " && n%d %s%s %" PRId32, key, sign, bound.is_inclusive ? "=" : "", talker_in_order(bound.value));
}

static void write_matcher(Sketch *sketch, const TalkerCriterion *criterion) {
    Text *text = &sketch->definitions;
    const TalkerMatcher *matcher = &criterion->matcher;
    if (!criterion->key.lower || matcher->kind == MATCHER_NEVER) {
        text_add(text, "false");
        return;
    }
    int key = map_index(sketch->arena, &sketch->keys, criterion->key.lower);
    if (matcher->kind == MATCHER_BOUNDS) {
        text_add(text, "true");
        write_bound(text, key, matcher->low, ">");
        write_bound(text, key, matcher->high, "<");
    } else if (matcher->kind == MATCHER_NUMBER) {
        text_format(text, "n%d %s %" PRId32, key, matcher->is_negated ? "!=" : "==", talker_in_order(matcher->number));
        if (!matcher->is_negated && matcher->number == 0) text_format(text, " && t%d != 0", key);
    } else {
        text_format(text, "%s(t%d == %d", matcher->is_negated ? "!" : "", key,
                    map_index(sketch->arena, &sketch->texts, matcher->text));
        if (map_get(&sketch->numeric_keys, criterion->key.lower))
            text_format(text, " && n%d == %" PRId32, key,
                        talker_in_order(talker_fact(sketch->context, sketch->script, matcher->text).number));
        text_add(text, ")");
    }
}

// A composite holds when any of `parts` that is worth something does.
static int define(Sketch *sketch, const TalkerCriterion *criterion, ScoreTerms parts) {
    int number = map_index(sketch->arena, &sketch->criterion_numbers, criterion);
    if (number < sketch->criteria.count) return number;
    PUSH(sketch->arena, sketch->criteria, criterion);
    text_format(&sketch->definitions, "criterion c%d = ", number);
    write_matcher(sketch, criterion);
    FOR_EACH(const ScoreTerm, part, parts) {
        if (part->worth == 0) continue;
        text_add(&sketch->definitions, " || (");
        write_matcher(sketch, part->criterion);
        text_add(&sketch->definitions, ")");
    }
    text_add(&sketch->definitions, ";\n");
    return number;
}

static void note_numeric_key(Sketch *sketch, const TalkerCriterion *criterion) {
    TalkerMatcherKind kind = criterion->matcher.kind;
    if (criterion->key.lower && (kind == MATCHER_BOUNDS || kind == MATCHER_NUMBER))
        map_put(sketch->arena, &sketch->numeric_keys, criterion->key.lower, criterion);
}

// ---- Rules ----

static void add_entry(Text *list, const char *keyword, int criterion, double worth) {
    text_format(list, "%s c%d weight %.0f", list->length ? "," : keyword, criterion, round(worth * SCALE) + 0.0);
}

// False for a required composite whose children can cancel out.
static bool write_use(Sketch *sketch, const TalkerCriterion *criterion) {
    int first = sketch->terms.count;
    if (!criterion->children.count) {
        add_entry(criterion->is_required ? &sketch->when : &sketch->prefer,
                  criterion->is_required ? " when" : " prefer", define(sketch, criterion, (ScoreTerms){0}),
                  talker_worth(criterion));
        return add_terms(sketch, criterion, 1);
    }
    FOR_EACH(const TalkerUse, child, criterion->children) {
        if (!add_terms(sketch, child->criterion, 1)) return false;
    }
    ScoreTerms parts = {.items = sketch->terms.items + first, .count = sketch->terms.count - first};
    if (criterion->is_required) add_entry(&sketch->when, " when", define(sketch, criterion, parts), 0);
    bool has_gain = false;
    bool has_loss = false;
    FOR_EACH(ScoreTerm, part, parts) {
        has_gain |= part->worth > 0;
        has_loss |= part->worth < 0;
        part->worth *= criterion->weight;
        add_entry(&sketch->prefer, " prefer", define(sketch, part->criterion, (ScoreTerms){0}), part->worth);
    }
    return !(criterion->is_required && has_gain && has_loss);
}

// Whether the scaled scores are in the same order as the engine's.
static bool scales_exactly(ScoreTerms terms) {
    double total = 0;
    double error = 0;
    bool is_whole = true;
    FOR_EACH(const ScoreTerm, term, terms) {
        total += fabs(term->worth);
        error += fabs(term->worth * SCALE - round(term->worth * SCALE));
        is_whole &= term->worth == round(term->worth);
    }
    return error < 0.05 && total <= (is_whole ? MAX_WHOLE_SCORE : MAX_FRACTIONAL_SCORE);
}

// Such a criterion has no name or test by which a proof could speak of it.
static bool report_keyless_requirement(Sketch *sketch, const TalkerRule *rule) {
    FOR_EACH(const TalkerUse, use, rule->criteria) {
        const TalkerCriterion *criterion = use->criterion;
        if (!criterion->is_required || criterion->name.lower || criterion->key.lower || criterion->children.count)
            continue;
        report(sketch->context, CODE_NEVER_MATCHES, rule->name.span,
               "`%s` can never match: line %d is read as a required criterion with no key, which never holds",
               rule->name.written, source_line_at(use->span.source, use->span.begin));
        return true;
    }
    return false;
}

// A rule that cannot be written exactly is left out: nothing is proved of it, and it shadows nothing.
static void write_rule(Sketch *sketch, const TalkerRule *rule) {
    if (report_keyless_requirement(sketch, rule)) return;
    sketch->terms.count = 0;
    sketch->when.length = sketch->prefer.length = 0;
    FOR_EACH(const TalkerUse, use, rule->criteria) {
        if (!write_use(sketch, use->criterion)) return;
    }
    bool can_score = false;
    FOR_EACH(const ScoreTerm, term, sketch->terms) can_score |= term->worth > 0;
    if (!can_score) {
        report(sketch->context, CODE_NEVER_MATCHES, rule->name.span,
               "`%s` can never match: no criterion adds to its score, and a winner needs 0.001", rule->name.written);
        return;
    }
    if (!scales_exactly(sketch->terms)) return;
    text_format(&sketch->bodies, "rule r%d%s%s%s {}\n", sketch->rules.count, rule->matches_once ? " once" : "",
                sketch->when.length ? text_string(&sketch->when) : "",
                sketch->prefer.length ? text_string(&sketch->prefer) : "");
    PUSH(sketch->arena, sketch->rules, rule);
}

static Text write_program(Sketch *sketch) {
    const TalkerScript *script = sketch->script;
    map_index(sketch->arena, &sketch->texts, intern(sketch->context, "")); // so that it is 0
    FOR_EACH(TalkerCriterion *, criterion, script->criteria) note_numeric_key(sketch, *criterion);
    FOR_EACH(TalkerRule *, rule, script->rules)
        FOR_EACH(TalkerUse, use, (*rule)->criteria) note_numeric_key(sketch, use->criterion);
    FOR_EACH(TalkerRule *, rule, script->rules) write_rule(sketch, *rule);

    Text text = {.arena = sketch->arena};
    text_add(&text, "ruleset Talker(");
    for (int i = 0; i < (int)sketch->keys.count; i++) text_format(&text, "%st%d: i32, n%d: i32", i ? ", " : "", i, i);
    text_format(&text, ") {\n%s%s}\n", text_string(&sketch->definitions), text_string(&sketch->bodies));
    return text;
}

// ---- The proofs ----

static FileContents read_sketch(void *text, Arena *arena, const char *path) {
    (void)arena;
    return (FileContents){
        .status = READ_OK, .bytes = text_string(text), .size = ((Text *)text)->length, .identity = path};
}

static void give_script_names(const Sketch *sketch, const Ruleset *ruleset) {
    for (int i = 0; i < ruleset->criteria.count; i++) {
        const TalkerCriterion *criterion = sketch->criteria.items[i];
        Declared *declared = &ruleset->criteria.items[i]->declared;
        declared->name = talker_criterion_label(sketch->arena, criterion);
        declared->span = criterion->span;
    }
    for (int i = 0; i < ruleset->rules.count; i++) {
        Declared *declared = &ruleset->rules.items[i]->declared;
        declared->name = sketch->rules.items[i]->name.written;
        declared->span = sketch->rules.items[i]->name.span;
    }
}

void talker_check_rules(Context *context, const TalkerScript *script, CodeSet silenced) {
    if (!(DEAD_RULE_CODES & ~silenced)) return;
    Arena *arena = context->arena;
    Text empty = {.arena = arena};
    Sketch sketch = {.context = context,
                     .script = script,
                     .arena = arena,
                     .definitions = empty,
                     .bodies = empty,
                     .when = empty,
                     .prefer = empty};
    Text text = write_program(&sketch);
    if (!sketch.rules.count) return;

    Context inner = {.arena = arena};
    const Program *program = analyse_program(&inner, (FileReader){.read = read_sketch, .user = &text}, "rules.tenet",
                                             (StringList){0}, (StringList){0}, WITH_TRANSLATIONS);
    if (inner.error_count) {
        report(context, CODE_NEVER_MATCHES, (Span){0}, "the script is too large to be searched for dead rules: %s",
               inner.diagnostics.items[0]->message);
        return;
    }
    give_script_names(&sketch, program->rulesets.items[0]);
    warn_about_dead_rules(context, program, silenced, SCALE);
}
