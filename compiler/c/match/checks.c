// The plan's checks as C: a line for each step, and then the offer of the rule.
#include <stdlib.h>

#include "c/match/matcher.h"
#include "sema/filter.h"

typedef struct {
    Frame *frame;
    const RuleCheck *check;
    int next;            // of its steps
    const char *give_up; // the statement
    bool is_in_loop;
} CheckWriter;

static void require(const CheckWriter *writer, CExpr test, const char *remark) {
    Frame *frame = writer->frame;
    line(frame->out, "if (%s) %s;%s", c_not(frame->emitter, test).text, writer->give_up, remark);
}

static void require_ready(const CheckWriter *writer) {
    Frame *frame = writer->frame;
    require(writer,
            c_atom(frame->emitter, "tn_rule_is_ready(%s, %d, rule->id, search->query, %s)", read_variable(frame->world),
                   frame->matcher->ruleset->index, writer->is_in_loop ? "holder" : "TN_NONE"),
            "");
}

static void write_preference(Frame *frame, const CheckStep *step) {
    CExpr holds = emit_test(frame, step->test);
    line(frame->out, "rank -= tn_opaque(%s) * TN_POINTS(%lld);%s",
         (step->weight > 0 ? c_not(frame->emitter, holds) : holds).text, llabs(step->weight),
         test_remark(frame->matcher, step->test));
}

static void write_steps(void *user);

static void write_holder_loop(CheckWriter *writer) {
    Frame *frame = writer->frame;
    Emitter *emitter = frame->emitter;
    if (!writer->check->row->rule->holder) abort(); // only such a rule has this step
    const Filter *filter = writer->check->row->rule->holder->filter;
    RecordList components = filter_columns(emitter->arena, filter);
    CVariable *holder = NEW(emitter->arena, CVariable);
    *holder = (CVariable){.name = "holder", .is_read = true};
    EntityLoop loop = {.filter = filter,
                       .entity = holder,
                       .columns = NEW_ARRAY(emitter->arena, CVariable *, components.count),
                       .is_read_only = true,
                       .write_body = write_steps,
                       .user = writer};
    for (int i = 0; i < components.count; i++) {
        loop.columns[i] =
            new_c_variable(frame->out, format(emitter, "holder_%s", components.items[i]->declared.name), true);
        map_put(emitter->arena, &frame->columns, components.items[i], loop.columns[i]);
    }
    read_variable(frame->world);
    writer->give_up = "continue";
    writer->is_in_loop = true;
    write_entity_loop(frame->out, &loop);
}

// From the next step to the end.
static void write_steps(void *user) {
    CheckWriter *writer = user;
    Frame *frame = writer->frame;
    const RuleCheck *check = writer->check;
    bool weighs = false;
    for (int i = writer->next; i < check->steps.count && check->steps.items[i].kind != STEP_HOLDERS; i++)
        weighs |= check->steps.items[i].kind == STEP_PREFER;
    if (weighs) line(frame->out, "uint64_t rank = rule->rank;");
    while (writer->next < check->steps.count) {
        const CheckStep *step = &check->steps.items[writer->next++];
        locate_test(frame, check->row, step->test);
        switch (step->kind) {
        case STEP_REQUIRE:
            require(writer, emit_test(frame, step->test), test_remark(frame->matcher, step->test));
            break;
        case STEP_PREFER: write_preference(frame, step); break;
        case STEP_CAN_WIN: require(writer, c_atom(frame->emitter, "tn_can_win(search, rank)"), ""); break;
        case STEP_READY: require_ready(writer); break;
        case STEP_HOLDERS: write_holder_loop(writer); return;
        }
    }
    set_origin(frame->out, (Span){0});
    line(frame->out, "tn_offer(search, rule, %s, %s);", weighs ? "rank" : "rule->rank",
         check->row->rule->holder ? "holder" : "TN_NONE");
}

// One function serves every rule of the program that has only its limits left to check.
static Definition *check_of_limits(Emitter *emitter) {
    if (emitter->check_of_limits) return emitter->check_of_limits;
    Definition *out = emitter->check_of_limits = new_definition(emitter, "check_limits");
    begin_function(out, "void %s(tn_search *search, const tn_ranked_rule *rule)", out->name);
    line(out, "if (!tn_rule_is_ready(search->world, search->ruleset, rule->id, search->query, TN_NONE)) return;");
    line(out, "tn_offer(search, rule, rule->rank, TN_NONE);");
    end_definition(out);
    return out;
}

void write_checks(Matcher *matcher) {
    matcher->checks = NEW_ARRAY(matcher->arena, Definition *, matcher->plan->checks.count);
    FOR_EACH(RuleCheck *, check, matcher->plan->checks) {
        const Rule *rule = (*check)->row->rule;
        if ((*check)->steps.count == 1 && (*check)->steps.items[0].kind == STEP_READY) {
            matcher->checks[(*check)->index] = check_of_limits(matcher->emitter);
            continue;
        }
        Definition *out = new_definition(matcher->emitter, "%s_check_%s", matcher->ruleset->declared.name,
                                         label_of_rule(matcher->emitter, rule));
        matcher->checks[(*check)->index] = out;
        // The others are small, and many rules share each, so a new rule may change which they are named after.
        if (rule->holder) out->group = group_of(rule);
        Frame *frame = begin_frame(matcher, out, "void", ", const tn_ranked_rule *rule", false);
        write_steps(&(CheckWriter){.frame = frame, .check = *check, .give_up = "return"});
        end_definition(out);
    }
}
