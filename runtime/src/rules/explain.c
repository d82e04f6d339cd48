#include <tenet/explaining.h>
#include <tenet/internal.h>
#include <tenet/story.h>

typedef struct inquiry {
    tn_world *w;
    const tn_explainer *explainer;
    void *query;
    const tn_crowd *crowd;
    const char *unmet_filter;
    TN_ARRAY(tn_verdict) verdicts;
    tn_bytes facts; /* the verdicts' texts, end to end */
} inquiry;

/* A pack's code may have been stopped, and every criterion would then seem to fail. */
static bool is_cut_short(const tn_world *w) { return tn_out_of_memory(w) || w->machine.is_stopped; }

static void fail(tn_verdict *verdict, const char *criterion) {
    if (!verdict->failures++) verdict->criterion = criterion;
}

/* As in a match, the host is asked only about a rule whose other criteria hold. */
static void try_criteria(const inquiry *in, const tn_rule_info *rule, tn_verdict *verdict, bool asks_host) {
    uint64_t roll = tn_peek(in->w->rulesets[in->explainer->ruleset].stream);
    for (uint32_t i = 0; i < rule->when_count + rule->prefer_count && !(asks_host && verdict->failures); i++) {
        const tn_criterion_use *use = &in->explainer->uses[rule->first_use + i];
        const tn_criterion_info *criterion = &in->explainer->criteria[use->criterion];
        if (criterion->asks_host != asks_host || (criterion->needs_holder && !verdict->holder)) continue;
        in->w->callee = criterion->holds_code;
        if (criterion->holds(in->w, in->query, verdict->holder, roll))
            verdict->score = tn_add_i32(verdict->score, use->weight);
        else if (i < rule->when_count)
            fail(verdict, criterion->text);
    }
}

static const tn_ruleset_info *ruleset_of(const inquiry *in) { return &in->w->module->rulesets[in->explainer->ruleset]; }

static tn_outcome try_options(const inquiry *in, tn_verdict *verdict) {
    const tn_rule_options *options = ruleset_of(in)->options;
    if (!options) return TN_OUTRANKED;
    options += verdict->rule - 1;
    uint64_t roll = tn_peek(in->w->rulesets[in->explainer->ruleset].stream);
    if (options->utility.work_out)
        verdict->utility = (float)tn_work_out(in->w, &options->utility, in->query, verdict->holder, roll);
    if (isnan(verdict->utility))
        fail(verdict, TN_BAD_UTILITY);
    else if (options->odds.work_out && !(tn_work_out(in->w, &options->odds, in->query, verdict->holder, roll) >= 1))
        fail(verdict, TN_BAD_OPTION);
    verdict->fails_on_option = verdict->failures;
    return verdict->failures ? TN_FAILS : TN_OUTRANKED;
}

static tn_outcome judge(const inquiry *in, const tn_rule_info *rule, tn_verdict *verdict) {
    bool is_held = verdict->holder || !rule->holders;
    if (in->unmet_filter)
        fail(verdict, in->unmet_filter);
    else
        try_criteria(in, rule, verdict, false);
    if (is_held) try_criteria(in, rule, verdict, true);
    if (verdict->failures) return TN_FAILS;
    if (!is_held) return TN_UNHELD;
    if (!tn_rule_is_enabled(in->w, in->explainer->ruleset, verdict->rule)) return TN_DISABLED;
    const tn_ledger_table *ledgers = in->w->module->ledgers;
    tn_outcome outcome =
        ledgers ? ledgers->code->judge(in->w, in->explainer->ruleset, verdict->rule, in->query, verdict->holder)
                : TN_OUTRANKED;
    return outcome == TN_OUTRANKED ? try_options(in, verdict) : outcome;
}

static void add_verdict(inquiry *in, int32_t id, tn_entity holder, tn_entity chosen) {
    const tn_rule_info *rule = &in->explainer->rules[id - 1];
    tn_verdict verdict = {0};
    verdict.rule = id;
    verdict.priority = rule->priority;
    verdict.holder = holder;
    verdict.chosen = chosen;
    verdict.latest_run = in->w->rulesets[in->explainer->ruleset].history[id].order;
    verdict.name = tn_name_of_rule(ruleset_of(in), id);
    verdict.where = rule->where;
    verdict.outcome = judge(in, rule, &verdict);
    if (TN_RESERVE(in->w, in->verdicts, 1))
        in->verdicts.items[in->verdicts.count++] = verdict;
    else
        tn_break(in->w);
}

static void add_verdicts(inquiry *in, int32_t id, tn_entity chosen) {
    uint32_t holders = in->explainer->rules[id - 1].holders;
    uint32_t before = in->verdicts.count;
    for (tn_cursor batch = tn_cursor_start(holders - 1); holders && tn_cursor_next(in->w, &batch);)
        for (uint32_t row = 0; row < batch.count && !is_cut_short(in->w); row++)
            add_verdict(in, id, batch.entities[row], chosen);
    if (in->verdicts.count == before) add_verdict(in, id, TN_NONE, chosen);
}

static const tn_criterion_info *failed_criterion(const inquiry *in, const tn_verdict *verdict) {
    if (!verdict->failures || verdict->fails_on_option || in->unmet_filter) return NULL;
    const tn_criterion_use *use = &in->explainer->uses[in->explainer->rules[verdict->rule - 1].first_use];
    while (in->explainer->criteria[use->criterion].text != verdict->criterion) use++;
    return &in->explainer->criteria[use->criterion];
}

static void add_facts(inquiry *in) {
    tn_world *w = in->w;
    tn_bytes line = w->line;
    w->line = in->facts;
    for (uint32_t i = 0; i < in->verdicts.count; i++) {
        const tn_criterion_info *criterion = failed_criterion(in, &in->verdicts.items[i]);
        if (!criterion) continue;
        if (in->crowd) tn_put_in_query(in->crowd, in->query, in->verdicts.items[i].chosen);
        w->callee = criterion->write_facts_code;
        criterion->write_facts(w, in->query, in->verdicts.items[i].holder);
        tn_write(w, "");
        if (is_cut_short(w)) break;
        w->line.count++; /* keeps the NUL */
    }
    in->facts = w->line;
    w->line = line;

    for (size_t i = 0, at = 0; i < in->verdicts.count && at < in->facts.count && !is_cut_short(w); i++) {
        if (!failed_criterion(in, &in->verdicts.items[i])) continue;
        in->verdicts.items[i].facts = in->facts.items + at;
        at += strlen(in->facts.items + at) + 1;
    }
}

/* An entity of a crowd that fails a filter is passed over. The filter is named only if that leaves none. */
static void try_entity(void *visitor, tn_entity chosen) {
    inquiry *in = visitor;
    in->w->callee = in->explainer;
    int32_t unmet = in->explainer->unmet_filter(in->w, in->query);
    in->unmet_filter = unmet && !in->verdicts.count ? in->explainer->filter_texts[unmet - 1] : NULL;
    if (unmet && in->crowd) return;
    for (int32_t id = 1; id <= (int32_t)ruleset_of(in)->rule_count && !is_cut_short(in->w); id++)
        add_verdicts(in, id, chosen);
}

static inquiry inquire(tn_world *w, tn_question question) {
    inquiry in = {w, question.explainer, question.query, question.crowd, NULL, {NULL, 0, 0}, {NULL, 0, 0}};
    tn_visit_crowd(w, question.query, question.crowd, question.source, try_entity, &in);
    tn_rank_verdicts(in.verdicts.items, in.verdicts.count, ruleset_of(&in)->ranking);
    add_facts(&in);
    if (is_cut_short(w)) in.verdicts.count = 0;
    return in;
}

static void tell(inquiry *in, void (*write)(void *, const char *)) {
    if (is_cut_short(in->w)) return;
    const tn_ruleset_info *ruleset = ruleset_of(in);
    tn_tell_story(&(tn_story){ruleset->name, in->unmet_filter, in->verdicts.items, in->verdicts.count, 0, write, in->w,
                              NULL, ruleset->ranking});
}

static void release(inquiry *in) {
    TN_RELEASE(in->w, in->verdicts);
    TN_RELEASE(in->w, in->facts);
}

static bool is_line_ended(const tn_world *w) { return w->line.count && w->line.items[w->line.count - 1] == '\n'; }

static void print_piece(void *user, const char *text) {
    tn_world *w = user;
    tn_write(w, text);
    if (!is_line_ended(w)) return;
    w->line.items[--w->line.count] = '\0';
    tn_print_line(w);
}

void tn_answer(tn_world *w, tn_question question, tn_on_rule *on_rule, void *user) {
    inquiry in = inquire(w, question);
    for (uint32_t i = 0; on_rule && i < in.verdicts.count; i++) {
        tn_verdict *verdict = &in.verdicts.items[i];
        verdict->rule = tn_rule_for_host(ruleset_of(&in), verdict->rule);
        on_rule(user, verdict);
    }
    if (!on_rule) tell(&in, print_piece);
    release(&in);
}

static void write_indented(void *user, const char *text) {
    tn_world *w = user;
    if (*text && (!w->line.count || is_line_ended(w))) tn_write(w, "    ");
    tn_write(w, text);
}

void tn_write_story(tn_world *w, tn_question question) {
    inquiry in = inquire(w, question);
    tell(&in, write_indented);
    release(&in);
}

tn_status tn_host_explain(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                          tn_on_rule *on_rule, void *user) {
    const tn_entry *entry = tn_admitted_entry(w, module, call, ruleset);
    if (!entry) return tn_refusal_of(w);
    if (!query) return tn_refuse_query(w, call);
    if (!entry->code.rules->explainer)
        return tn_refuse(w, TN_BAD_ARGUMENT, call,
                         "the program was built without `--explain`, or packed with `--strip-names`");
    tn_call saved;
    tn_status status = tn_enter(w, call, false, &saved);
    if (status != TN_OK) return status;
    tn_explain(w, entry->code.rules->explainer(w, entry), query, on_rule, user);
    return tn_call_end(w, &saved);
}
