// The table of limits, and of the `per`s of picks. <tenet/ledgers.h> has its types.
#include "c/code/code.h"
#include "c/module/descriptor.h"

static const char *offset_in_query(Emitter *emitter, const Field *field) {
    return format(emitter, "offsetof(%s, %s)", c_type(emitter, field->owner->type),
                  c_member(emitter, field->declared.name));
}

static void add_part(Emitter *emitter, StringList *items, const PartImage *part) {
    static const char *const sources[] = {[TN_PART_HOLDER] = "TN_PART_HOLDER", [TN_PART_VARIABLE] = "TN_PART_VARIABLE"};
    Descriptor info = {.emitter = emitter};
    set_names(&info, &part->declared);
    set_field(&info, "type", type_address(emitter, part->type));
    set_field(&info, "source", sources[part->source]);
    if (part->field) set_field(&info, "offset", offset_in_query(emitter, part->field));
    if (part->flag) set_field(&info, "flag", format(emitter, "1 + %s", offset_in_query(emitter, part->flag)));
    add_descriptor(items, &info);
}

static int number_of_rule(const Image *image, const Rule *rule) {
    return image->rulesets[rule->ruleset->index].first_rule + rule->id - 1;
}

// Ledgers whose parts read the same share them, through `known_parts`.
static const char *describe_parts(Emitter *emitter, const LedgerImage *ledger, Map *known_parts) {
    StringList parts = {0};
    Text text = {.arena = emitter->arena};
    FOR_EACH(const PartImage, part, ledger->parts) add_part(emitter, &parts, part);
    FOR_EACH(const char *, part, parts) text_add(&text, *part);
    const char *key = intern(emitter->context, text_string(&text));
    if (parts.count && !map_get(known_parts, key))
        map_put(emitter->arena, known_parts, key, add_list(emitter, "tn_part_info", "per", parts));
    return map_get(known_parts, key);
}

static void add_ledger(Emitter *emitter, StringList *items, const LedgerImage *ledger, Map *known_parts) {
    Descriptor info = {.emitter = emitter};
    set_field(&info, "kind", ledger->pick ? "TN_LEDGER_OF_PICK" : ledger->kind == TN_ONCE ? "TN_ONCE" : "TN_COOLDOWN");
    set_number(&info, "owner", ledger->pick ? ledger->pick->index : number_of_rule(emitter->image, ledger->rule));
    set_field(&info, "parts", describe_parts(emitter, ledger, known_parts));
    if (ledger->computed)
        set_field(&info, "computed.work_out", use_routine(emitter, ledger->computed));
    else if (ledger->kind == TN_COOLDOWN)
        set_field(&info, "seconds", c_seconds(emitter, ledger->limit->seconds));
    add_descriptor(items, &info);
}

void describe_ledgers(Descriptor *module) {
    Emitter *emitter = module->emitter;
    const Image *image = emitter->image;
    if (!image->ledgers.count) return;
    StringList items = {0};
    Map known_parts = {0};
    FOR_EACH(const LedgerImage, ledger, image->ledgers) add_ledger(emitter, &items, ledger, &known_parts);
    StringList firsts = {0};
    int next = 0;
    FOR_EACH(Ruleset *, ruleset, emitter->program->rulesets) {
        FOR_EACH(Rule *, rule, (*ruleset)->rules) {
            PUSH(emitter->arena, firsts, format(emitter, "%d", next));
            next += (*rule)->limits.count;
        }
    }
    PUSH(emitter->arena, firsts, format(emitter, "%d", next));

    Descriptor table = {.emitter = emitter};
    set_field(&table, "items", add_array(emitter, "tn_ledger_info", "ledgers", items));
    set_number(&table, "count", items.count);
    set_field(&table, "first_limits", add_array(emitter, "uint32_t", "first_limits", firsts));
    set_field(&table, "code", "&tn_ledger_functions");
    StringList tables = {0};
    add_descriptor(&tables, &table);
    set_field(module, "ledgers", add_array(emitter, "tn_ledger_table", "ledger_table", tables));
}
