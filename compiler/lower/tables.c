#include "lower/tables.h"

#include <string.h>
#include <tenet/module.h>

#include "lower/lower.h"
#include "sema/filter.h"
#include "sema/layout.h"
#include "sema/walk.h"

static void add_string(Lowering *lowering, const char *text) {
    add_number(lowering->arena, &lowering->image->strings, text, text);
}

void add_strings(Lowering *lowering, const Expr *constant) {
    if (!constant) return;
    if (constant->type->kind == TYPE_STRING) add_string(lowering, constant->scalar.text);
    // The uses of a named constant share its operands.
    if (!constant->operands.count || map_get(&lowering->noted_constants, (const void *)constant->operands.items))
        return;
    map_put(lowering->arena, &lowering->noted_constants, (const void *)constant->operands.items, constant);
    FOR_EACH(Expr *, operand, constant->operands) add_strings(lowering, *operand);
}

int add_filter(Lowering *lowering, const Filter *filter) {
    const char *key = intern(lowering->context, filter_text(lowering->arena, filter));
    return add_number(lowering->arena, &lowering->image->filters, key, filter);
}

static int by_index(const void *a, const void *b) {
    return (*(Record *const *)a)->index - (*(Record *const *)b)->index;
}

int add_shape(Lowering *lowering, RecordList components) {
    Arena *arena = lowering->arena;
    Shape *shape = NEW(arena, Shape);
    RecordList *sorted = &shape->components;
    FOR_EACH(Record *, component, components)
        if (!(*component)->loose) PUSH(arena, *sorted, *component);
    SORT(*sorted, by_index);
    Text text = {.arena = arena};
    for (int i = 0; i < sorted->count; i++) text_format(&text, "%s%s", i ? ", " : "", sorted->items[i]->declared.name);
    shape->text = intern(lowering->context, arena_format(arena, "(%s)", text_string(&text)));
    return add_number(arena, &lowering->image->shapes, shape->text, shape);
}

int add_type(Lowering *lowering, const Type *type) {
    return number_type(lowering->arena, &lowering->image->types, type);
}

// ---- Data ----

static void add_records(Lowering *lowering, RecordList records) {
    FOR_EACH(Record *, record, records) {
        add_type(lowering, (*record)->type);
        FOR_EACH(Field *, field, (*record)->fields)
            if ((*field)->is_timed) add_number(lowering->arena, &lowering->image->timed_fields, *field, *field);
    }
}

static void add_if_enum(Lowering *lowering, const Type *type) {
    if (type->kind == TYPE_ENUM) add_type(lowering, type);
}

// A save holds by name the values of a `per`, the entries of a `pick` and the values in a line.
static void add_enums_outside_fields(Lowering *lowering, const PickKeys *keys) {
    const Program *program = lowering->image->program;
    FOR_EACH(Ruleset *, ruleset, program->rulesets) {
        FOR_EACH(Rule *, rule, (*ruleset)->rules) {
            LocalList parts = limit_parts(lowering->arena, *rule);
            FOR_EACH(Local *, part, parts) add_if_enum(lowering, (*part)->type);
        }
    }
    FOR_EACH(Pick *, pick, program->picks) {
        if (!(*pick)->declared) continue;
        FOR_EACH(const PickPart, part, (*pick)->per) add_if_enum(lowering, part->value->type);
        if (keys[(*pick)->index].type) add_if_enum(lowering, keys[(*pick)->index].type);
    }
    FOR_EACH(Line *, line, program->lines)
        FOR_EACH(const Placeholder, placeholder, (*line)->placeholders)
            if (!(*line)->is_for_tests) add_if_enum(lowering, placeholder->type);
}

static void add_saved_types(Lowering *lowering, const PickKeys *keys) {
    const Program *program = lowering->image->program;
    add_records(lowering, program->components);
    add_records(lowering, program->singletons);
    add_records(lowering, program->events);
    FOR_EACH(Record *, relation, program->relations) add_type(lowering, (*relation)->type);
    add_enums_outside_fields(lowering, keys);
    // A load must know of a rename even where no saved value has that type now, or it would take a new type that has
    // the old name for the old type.
    FOR_EACH(Enum *, enumeration, program->enums)
        if ((*enumeration)->declared.was.count) add_type(lowering, (*enumeration)->type);
    FOR_EACH(Record *, record, program->structs)
        if ((*record)->declared.was.count) add_type(lowering, (*record)->type);
    lowering->image->saved_type_count = lowering->image->types.things.count;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const PrefabImage *)a)->prefab->declared.name, ((const PrefabImage *)b)->prefab->declared.name);
}

static int by_component(const void *a, const void *b) {
    return (*(Expr *const *)a)->type->record->index - (*(Expr *const *)b)->type->record->index;
}

static void add_prefabs(Lowering *lowering) {
    Image *image = lowering->image;
    FOR_EACH(Prefab *, prefab, image->program->prefabs) {
        ExprList parts = {0};
        RecordList components = {0};
        FOR_EACH(Expr *, part, (*prefab)->parts) {
            PUSH(lowering->arena, parts, *part);
            PUSH(lowering->arena, components, (*part)->type->record);
            add_strings(lowering, *part);
        }
        SORT(parts, by_component);
        PUSH(lowering->arena, image->prefabs, (PrefabImage){*prefab, parts, add_shape(lowering, components)});
    }
    SORT(image->prefabs, by_name);
}

// ---- Systems ----

static SystemBlockList *add_watchers(Lowering *lowering, BlockKind kind) {
    const Program *program = lowering->image->program;
    SystemBlockList *lists = NEW_ARRAY(lowering->arena, SystemBlockList, program->components.count);
    FOR_EACH(SystemBlock *, handler, program->blocks[kind]) {
        add_filter(lowering, (*handler)->filter);
        FOR_EACH(Term, term, (*handler)->filter->terms) {
            FOR_EACH(Record *, component, term->components) {
                SystemBlockList *list = &lists[(*component)->index];
                if (!list->count || LAST(*list) != *handler) PUSH(lowering->arena, *list, *handler);
            }
        }
    }
    return lists;
}

static void add_schedules(Lowering *lowering) {
    Image *image = lowering->image;
    image->entering = add_watchers(lowering, BLOCK_ENTER);
    image->leaving = add_watchers(lowering, BLOCK_EXIT);
    FOR_EACH(SystemBlock *, handler, image->program->blocks[BLOCK_CHANGE]) add_filter(lowering, (*handler)->filter);
    FOR_EACH(SystemBlock *, block, image->program->blocks[BLOCK_FIXED]) {
        if (!image->periods.count || LAST(image->periods).seconds != (*block)->period)
            PUSH(lowering->arena, image->periods, (Period){.seconds = (*block)->period});
        PUSH(lowering->arena, LAST(image->periods).blocks, *block);
    }
}

// ---- Rules, and the interface ----

static Field *append_field(Arena *arena, Record *record, Declared declared, const Type *type) {
    Field *field = NEW(arena, Field);
    *field = (Field){.declared = declared, .owner = record, .type = type, .index = record->fields.count};
    field->offset = (uint32_t)round_up(record->type->size, type->alignment);
    record->type->size = field->offset + type->size;
    if (type->alignment > record->type->alignment) record->type->alignment = type->alignment;
    PUSH(arena, record->fields, field);
    return field;
}

// A record of the parameters, in order. `fields` gets the Field of each.
static const Record *add_parameter_record(Lowering *lowering, const char *name, LocalList parameters, Map *fields) {
    Arena *arena = lowering->arena;
    Record *record = NEW(arena, Record);
    record->declared.name = intern(lowering->context, name);
    record->type = NEW(arena, Type);
    *record->type = (Type){.kind = TYPE_RECORD, .name = record->declared.name, .alignment = 1, .record = record};
    FOR_EACH(Local *, each, parameters) {
        const Local *parameter = *each;
        Field *field = append_field(arena, record, parameter->declared, parameter->type);
        field->initial = parameter->initial;
        add_strings(lowering, parameter->initial);
        map_put(arena, fields, parameter, field);
        if (!parameter->is_optional) continue;
        Declared flag = {.name = intern(lowering->context, arena_format(arena, "has_%s", parameter->declared.name))};
        append_field(arena, record, flag, basic_type(TYPE_BOOL));
    }
    record->stored = record->fields;
    return record;
}

static void add_interface_types(Lowering *lowering, const Record *parameters, const Type *result) {
    add_type(lowering, parameters->type);
    if (result->kind != TYPE_VOID) add_type(lowering, result);
}

static void add_interface(Lowering *lowering) {
    Image *image = lowering->image;
    if (image->program->choice_type) add_type(lowering, image->program->choice_type);
    FOR_EACH(Ruleset *, ruleset, image->program->rulesets)
        add_interface_types(lowering, image->rulesets[(*ruleset)->index].query, (*ruleset)->result);
    FOR_EACH(Function *, each, image->program->functions) {
        const Function *function = *each;
        if (!function->is_export && !function->is_extern) continue;
        const char *name = arena_format(lowering->arena, "%s_parameters", function->declared.name);
        const Record *parameters = add_parameter_record(lowering, name, function->parameters, &(Map){0});
        add_interface_types(lowering, parameters, function->result);
        PUSH(lowering->arena, image->host_functions, (HostFunction){function, parameters, NULL});
    }
}

static int by_string_count(const void *left, const void *right) {
    const Fact *a = *(Fact *const *)left;
    const Fact *b = *(Fact *const *)right;
    return a->strings.count != b->strings.count ? a->strings.count - b->strings.count : a->index - b->index;
}

// Gives each fact's strings consecutive numbers, so that they can index tables. Where facts share strings, the one with
// fewer goes first: a gap matters less among many.
static void add_fact_strings(Lowering *lowering, const RuleTable *table) {
    FactList facts = {0};
    FOR_EACH(Fact *, fact, table->facts.list)
        if ((*fact)->strings.count) PUSH(lowering->arena, facts, *fact);
    SORT(facts, by_string_count);
    FOR_EACH(Fact *, fact, facts)
        FOR_EACH(const char *, text, (*fact)->strings) add_string(lowering, *text);
}

// Constants come first, so that the strings in the header keep their numbers whatever the code says.
static void add_first_strings(Lowering *lowering, const RuleTable *const *tables) {
    const Program *program = lowering->image->program;
    add_string(lowering, intern(lowering->context, ""));
    FOR_EACH(Constant *, constant, program->constants) add_strings(lowering, (*constant)->value);
    FOR_EACH(Ruleset *, ruleset, program->rulesets) {
        add_fact_strings(lowering, tables[(*ruleset)->index]);
        FOR_EACH(Local *, parameter, (*ruleset)->facts) add_strings(lowering, (*parameter)->initial);
    }
}

const Map *number_fact_strings(Context *context, const Program *program, const RuleTable *const *tables) {
    Image *image = NEW(context->arena, Image);
    image->program = program;
    add_first_strings(&(Lowering){.context = context, .arena = context->arena, .image = image}, tables);
    return &image->strings.numbers;
}

static void add_rulesets(Lowering *lowering, const MatchPlan *const *plans) {
    Image *image = lowering->image;
    image->rulesets = NEW_ARRAY(lowering->arena, RulesetImage, image->program->rulesets.count);
    FOR_EACH(Ruleset *, each, image->program->rulesets) {
        RulesetImage *ruleset = &image->rulesets[(*each)->index];
        *ruleset = (RulesetImage){.ruleset = *each, .plan = plans[(*each)->index], .first_rule = image->rule_count};
        image->rule_count += (*each)->rules.count;
        ruleset->query =
            add_parameter_record(lowering, arena_format(lowering->arena, "%s_query", (*each)->declared.name),
                                 (*each)->facts, &ruleset->fields);
        FOR_EACH(Rule *, rule, (*each)->rules)
            if ((*rule)->holder) add_filter(lowering, (*rule)->holder->filter);
    }
}

static void add_picks(Lowering *lowering, const PickKeys *keys) {
    Image *image = lowering->image;
    FOR_EACH(Pick *, each, image->program->picks) {
        const Pick *pick = *each;
        if (!pick->declared && image->options.entry != ENTRY_TESTS) break;
        PickImage entry = {pick, keys[pick->index], image->pick_words, image->rule_count + image->pick_owners.count, 0,
                           0};
        if (entry.keys.type && entry.keys.type->kind == TYPE_ENUM)
            entry.enumeration = 1 + add_type(lowering, entry.keys.type);
        if (pick->rule) {
            RulesetImage *ruleset = &image->rulesets[pick->rule->ruleset->index];
            if (!ruleset->pick_count++) ruleset->first_pick = pick->index;
            entry.owner = ruleset->first_rule + pick->rule->id - 1;
        } else if (pick->declared) {
            if (!pick->ordinal) PUSH(lowering->arena, image->pick_owners, pick->declared);
            entry.owner = image->rule_count + image->pick_owners.count - 1;
        }
        PUSH(lowering->arena, image->picks, entry);
        if (pick->mode != PICK_RANDOM) image->pick_words += TN_PICK_WORDS(pick->odds.count);
    }
}

void fill_tables(Lowering *lowering, const MatchPlan *const *plans) {
    const Program *program = lowering->image->program;
    const RuleTable **tables = NEW_ARRAY(lowering->arena, const RuleTable *, program->rulesets.count);
    for (int i = 0; i < program->rulesets.count; i++) tables[i] = plans[i]->table;
    add_first_strings(lowering, tables);
    add_rulesets(lowering, plans);
    FOR_EACH(const Type *, type, program->compound_types)
        if ((*type)->record)
            FOR_EACH(Field *, field, (*type)->record->fields) add_strings(lowering, (*field)->initial);
    const PickKeys *keys = find_pick_keys(lowering->arena, program);
    add_saved_types(lowering, keys);
    add_interface(lowering);
    add_lines(lowering);
    add_prefabs(lowering);
    add_schedules(lowering);
    add_picks(lowering, keys);
    FOR_EACH(Query *, query, program->queries) add_filter(lowering, (*query)->filter);
    add_entries(lowering);
}
