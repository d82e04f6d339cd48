// The table of rulesets, and what a save knows their state by.
#include <string.h>

#include "c/code/code.h"
#include "c/module/descriptor.h"

static const char *c_name_hash(Emitter *emitter, const char *name) {
    return c_hash(emitter, hash_bytes(name, strlen(name)));
}

static const char *describe_stripped_names(Emitter *emitter, const Ruleset *ruleset) {
    StringList hashes = {0};
    FOR_EACH(Rule *, rule, ruleset->rules)
        if (emitter->options->strips_names) PUSH(emitter->arena, hashes, c_name_hash(emitter, (*rule)->declared.name));
    return add_array(emitter, "uint64_t", format(emitter, "%s_hashes", ruleset->declared.name), hashes);
}

static const char *describe_former_names(Emitter *emitter, const Ruleset *ruleset) {
    StringList lists = {0};
    bool has_any = false;
    FOR_EACH(Rule *, rule, ruleset->rules) {
        StringList hashes = {0};
        FOR_EACH(Name, name, (*rule)->declared.was) PUSH(emitter->arena, hashes, c_name_hash(emitter, name->text));
        if (hashes.count) PUSH(emitter->arena, hashes, "0");
        has_any |= hashes.count > 0;
        PUSH(emitter->arena, lists, hashes.count ? add_array(emitter, "uint64_t", "was", hashes) : "NULL");
    }
    if (!has_any) return NULL;
    return add_array(emitter, "uint64_t *const", format(emitter, "%s_former_hashes", ruleset->declared.name), lists);
}

// A constant is data, since a call of its own would be a jump that the processor cannot predict.
static void set_title(Descriptor *info, const Expr *title, const IrRoutine *routine) {
    Emitter *emitter = info->emitter;
    set_field(info, "title", title->is_constant ? "tn_constant_title" : use_routine(emitter, routine));
    if (title->is_constant)
        set_field(info, "title_code",
                  format(emitter, "&(const tn_line)%s", c_value_initializer(emitter, title->type, title)));
}

static const char *describe_options(Emitter *emitter, const RulesetImage *image) {
    StringList items = {0};
    for (int i = 0; image->has_options && i < image->ruleset->rules.count; i++) {
        const RuleImage *rule = &image->rules[i];
        Descriptor info = {.emitter = emitter};
        set_field(&info, "utility.work_out", rule->utility ? use_routine(emitter, rule->utility) : "NULL");
        if (rule->odds) set_field(&info, "odds.work_out", use_routine(emitter, rule->odds));
        if (rule->title) set_title(&info, image->ruleset->rules.items[i]->title, rule->title);
        add_descriptor(&items, &info);
    }
    return add_array(emitter, "tn_rule_options", format(emitter, "%s_options", image->ruleset->declared.name), items);
}

static void set_code(Descriptor *info, const RulesetImage *image) {
    Emitter *emitter = info->emitter;
    const Ruleset *ruleset = image->ruleset;
    if (ruleset->is_contested) set_field(info, "ranking", c_string(emitter, ruleset->ranking));
    set_field(info, "options", describe_options(emitter, image));
    const RulesetFunctions *functions = &emitter->rulesets[ruleset->index];
    set_field(info, "search", functions->shared ? "tn_shared_search" : use(functions->search));
    set_field(info, "play", functions->shared ? "tn_shared_play" : use(functions->play));
    if (functions->shared) set_field(info, "shared", format(emitter, "&%s", use(functions->shared)));
}

static void add_ruleset(Emitter *emitter, StringList *items, const RulesetImage *image) {
    const Ruleset *ruleset = image->ruleset;
    Descriptor info = {.emitter = emitter};
    set_names(&info, &ruleset->declared);
    set_number(&info, "first_rule", image->first_rule);
    set_number(&info, "rule_count", ruleset->rules.count);
    set_number(&info, "first_pick", image->first_pick);
    set_number(&info, "pick_count", image->pick_count);
    Definition *names = emitter->rulesets[ruleset->index].names;
    if (names) set_field(&info, "rule_names", format(emitter, "{%s, %s}", c_texts(emitter), use(names)));
    set_field(&info, "rule_hashes", describe_stripped_names(emitter, ruleset));
    set_field(&info, "former_hashes", describe_former_names(emitter, ruleset));
    if (!emitter->pack) set_code(&info, image);
    add_descriptor(items, &info);
}

void describe_rules(Descriptor *module) {
    Emitter *emitter = module->emitter;
    const Image *image = emitter->image;
    StringList rulesets = {0};
    for (int i = 0; i < emitter->program->rulesets.count; i++) add_ruleset(emitter, &rulesets, &image->rulesets[i]);
    set_table(module, "tn_ruleset_info", "rulesets", "ruleset_count", rulesets);
    if (emitter->pack) return;
    set_number(module, "rule_count", image->rule_count);
    if (emitter->program->choice_type) {
        set_field(module, "choice_type", type_address(emitter, emitter->program->choice_type));
        set_field(module, "write_choice", "tn_write_choice");
    }
    describe_picks(module);
    describe_ledgers(module);
}
