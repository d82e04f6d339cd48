// Which rulesets leave their match to the runtime, and how they are described to it. See <tenet/shared_match.h>.
#include <tenet/shared_match.h>

#include "c/interface/interface.h"
#include "c/match/matcher.h"
#include "c/module/descriptor.h"

// A match of its own costs a ruleset about as much compile time as that many rules. A few rulesets can all afford one.
enum { RULES_THAT_EARN_A_MATCH = 32, FEW_RULESETS = 16 };

static bool fits_room(const Type *type) { return type->size <= TN_SHARED_ROOM && type->alignment <= 8; }

bool shares_match(const Emitter *emitter, const Ruleset *ruleset) {
    const RulesetImage *image = &emitter->image->rulesets[ruleset->index];
    return !emitter->pack && emitter->program->rulesets.count > FEW_RULESETS &&
           ruleset->rules.count < RULES_THAT_EARN_A_MATCH && image->plan->answer_count <= TN_SHARED_ROOM &&
           fits_room(ruleset->result) && (!can_call_out(ruleset) || fits_room(image->query->type));
}

void describe_shared_match(const Matcher *matcher, Definition *out, Definition *finder, Definition *outcome) {
    Emitter *emitter = matcher->emitter;
    const Ruleset *ruleset = matcher->ruleset;
    const MatchPlan *plan = matcher->plan;
    note_encoding(emitter, plan, "it shares the runtime's match");
    begin_data(out);
    Descriptor info = {.emitter = emitter};
    set_number(&info, "number", ruleset->index);
    set_field(&info, "handle", c_handle(emitter, ruleset));
    set_number(&info, "common_odds", plan->common_odds);
    set_field(&info, "walker",
              format(emitter, "{%s, %d, %d}", use(finder), plan->answer_count, plan->steady_answer_count));
    set_field(&info, "outcome", use(outcome));
    if (can_call_out(ruleset)) set_field(&info, "copied_size", format(emitter, "sizeof(%s)", matcher->query_type));
    set_flag(&info, "has_result", ruleset->result->kind != TYPE_VOID);
    set_flag(&info, "draws_always", plan->draws_always);
    set_flag(&info, "switches_stream", matcher->image->switches_stream);
    if (matcher->image->has_limits) set_field(&info, "start_limits", "tn_start_limits");
    if (ruleset->is_contested) {
        set_field(&info, "choose", "tn_choose");
        set_field(&info, "find_best", "tn_find_best");
    } else {
        set_flag(&info, "stays_idle", stays_idle(ruleset) && !emitter->temporary_count);
    }
    add_initialized(out, format(emitter, "static const tn_shared_ruleset %s", out->name), info.fields);
    end_definition(out);
}
