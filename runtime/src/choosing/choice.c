/* What a choice knows its rule by. */
#include <tenet/choosing.h>
#include <tenet/save_format.h>

uint64_t tn_key_of_rule(const tn_ruleset_info *ruleset, int32_t rule) {
    return tn_choice_key(tn_name_of(ruleset->name, NULL).hash, tn_saved_rule_name(ruleset, (uint32_t)rule).hash);
}

void tn_write_choice(tn_world *w, const tn_choice *choice) {
    for (uint32_t i = 0; choice->key && i < w->module->ruleset_count; i++) {
        const tn_ruleset_info *info = &w->module->rulesets[i];
        for (int32_t rule = 1; rule <= (int32_t)info->rule_count; rule++) {
            if (tn_key_of_rule(info, rule) != choice->key) continue;
            tn_write(w, info->name);
            tn_write(w, ".");
            if (info->rule_names.starts)
                tn_write(w, tn_name_of_rule(info, rule));
            else
                tn_write_signed(w, rule);
            return;
        }
    }
    tn_write(w, "none");
}
