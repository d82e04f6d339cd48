// Writes each response group as a function that draws from it.
#include <string.h>

#include "base/limits.h"
#include "talker/import/parts.h"

enum {
    MOST_ODDS = 10000,   // of a `pick` entry, so that their sum fits
    LONGEST_ROUND = 8000 // so that the offers fit a singleton
};

static bool repeats_freely(const TalkerGroup *group) { return group->permits_repeats && !group->is_sequential; }

// A draw with replacement has no rounds.
static bool ends(const TalkerGroup *group) { return group->has_one_round && !repeats_freely(group); }

static bool is_weighted(const TalkerGroup *group) { return !group->is_sequential && group->responses.count > 1; }

static bool needs_round(const TalkerGroup *group) {
    FOR_EACH(TalkerResponse *, entry, group->responses) {
        const TalkerResponse *response = *entry;
        if (response->parameters.odds < 100) return true;
        if (!is_weighted(group)) continue;
        if (!lower_is_whole(response->weight) || response->weight < 1 || response->weight > MOST_ODDS) return true;
        if (!group->permits_repeats && (response->is_first || response->is_last)) return true;
    }
    return false;
}

static bool may_be_silent(const TalkerGroup *group) {
    FOR_EACH(TalkerResponse *, entry, group->responses)
        if ((*entry)->kind == RESPONSE_NONE || (*entry)->kind == RESPONSE_GROUP || (*entry)->parameters.odds < 100)
            return true;
    return ends(group) || !group->responses.count;
}

bool import_plan_groups(Importer *importer) {
    Lowering *lowering = importer->lowering;
    NameScope functions = {0};
    NameScope rounds = {0};
    lower_reserve(lowering, &functions,
                  "Talker Memory World UNSET UNSET_F32 ResponseKind Interval FollowUp Output Response SILENCE "
                  "MOST_OFFERS Order Turn Offer Round Rounds Draw offer choose_offer draw random response speaker "
                  "bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 string entity pointer");
    importer->groups = NEW_ARRAY(lowering->arena, ImportedGroup, lowering->script->groups.count);
    FOR_EACH(TalkerGroup *, entry, lowering->script->groups) {
        const TalkerGroup *group = *entry;
        importer->groups[group->index].function = lower_name(lowering, &functions, group->name.written);
        importer->groups[group->index].may_be_silent = may_be_silent(group);
        if (!needs_round(group)) continue;
        importer->groups[group->index].round = lower_member_name(lowering, &rounds, group->name.written);
        importer->round_count++;
        if (importer->longest_round < group->responses.count) importer->longest_round = group->responses.count;
    }
    return importer->round_count <= MAX_FIELDS && importer->longest_round <= LONGEST_ROUND &&
           importer->round_count * importer->longest_round <= MAX_VALUE_BYTES;
}

static void add_interval(Lowering *lowering, Text *text, const char *name, TalkerInterval interval) {
    if (interval.is_set)
        text_format(text, ", %s: Interval(low: %s, high: %s)", name, lower_float(lowering, interval.low),
                    lower_float(lowering, interval.high));
}

static void add_word(Lowering *lowering, Text *text, const char *name, const char *word) {
    if (word && *word) text_format(text, ", %s: %s", name, lower_string(lowering, word));
}

static void end_with_delay(Lowering *lowering, Text *text, float delay) {
    if (delay != 0) text_format(text, ", delay: %s", lower_float(lowering, delay));
    text_add_char(text, ')');
}

// The fields after the kind and the value, each with a comma before it.
static const char *options_of(Lowering *lowering, const TalkerResponse *response) {
    Text text = {.arena = lowering->arena};
    const TalkerParameters *parameters = &response->parameters;
    add_interval(lowering, &text, "predelay", parameters->predelay);
    add_interval(lowering, &text, "delay", parameters->delay);
    add_interval(lowering, &text, "respeakdelay", parameters->respeak_delay);
    add_interval(lowering, &text, "weapondelay", parameters->weapon_delay);
    add_word(lowering, &text, "soundlevel", parameters->sound_level.written);
    if (parameters->speaks_once) text_add(&text, ", speakonce: true");
    if (parameters->has_no_scene) text_add(&text, ", noscene: true");
    if (parameters->stops_on_nonidle) text_add(&text, ", stop_on_nonidle: true");
    const TalkerFollowUp *follow_up = &response->follow_up;
    if (follow_up->target.lower) {
        text_format(&text, ", then: FollowUp(target: %s", lower_string(lowering, follow_up->target.lower));
        add_word(lowering, &text, "concept", follow_up->concept_name.lower);
        add_word(lowering, &text, "contexts", follow_up->contexts.lower);
        end_with_delay(lowering, &text, follow_up->delay);
    }
    if (response->output.target.written) {
        text_format(&text, ", fire: Output(target: %s", lower_string(lowering, response->output.target.written));
        add_word(lowering, &text, "input", response->output.input.written);
        end_with_delay(lowering, &text, response->output.delay);
    }
    return text_string(&text);
}

static const char *kind_of(const TalkerResponse *response) {
    static const char *const names[] = {"nothing", "speak", "sentence", "scene", "print", "entityio", "group"};
    return names[response->kind];
}

static const char *value_of(Lowering *lowering, const TalkerResponse *response) {
    return lower_string(lowering, response->value.written ? response->value.written : "");
}

static const char *function_of(const Importer *importer, const TalkerGroup *group) {
    return importer->groups[group->index].function;
}

// An offer is made whether or not it is drawn, so there a nested group is only named.
static const char *response_of(Importer *importer, const TalkerResponse *response, bool is_offer) {
    Lowering *lowering = importer->lowering;
    if (response->kind == RESPONSE_NONE || (response->kind == RESPONSE_GROUP && !response->group)) return "SILENCE";
    if (response->kind == RESPONSE_GROUP)
        return arena_format(lowering->arena, is_offer ? "Response(kind: .group, value: \"%s\")" : "%s()",
                            function_of(importer, response->group));
    return arena_format(lowering->arena, "Response(kind: .%s, value: %s%s)", kind_of(response),
                        value_of(lowering, response), options_of(lowering, response));
}

static void add_offers(Importer *importer, const TalkerGroup *group) {
    Lowering *lowering = importer->lowering;
    FOR_EACH(TalkerResponse *, entry, group->responses) {
        const TalkerResponse *response = *entry;
        Text terms = {.arena = lowering->arena};
        if (response->weight != 1) text_format(&terms, ", weight: %s", lower_float(lowering, response->weight));
        if (response->parameters.odds < 100) text_format(&terms, ", odds: %d", response->parameters.odds);
        if (response->is_first || response->is_last)
            text_add(&terms, response->is_first ? ", turn: .early" : ", turn: .late");
        lower_line(lowering, 1, "offer(%s%s);", response_of(importer, response, true), text_string(&terms));
        lower_comment_beside(lowering, response->value.span);
    }
    const char *round = importer->groups[group->index].round;
    const char *order = repeats_freely(group) ? ", order: .permitrepeats" : "";
    lower_line(lowering, 1, "Rounds.%s = draw(Rounds.%s%s%s);", round, round,
               group->is_sequential ? ", order: .sequential" : order, ends(group) ? ", norepeat: true" : "");
    Map named = {0};
    FOR_EACH(TalkerResponse *, entry, group->responses) {
        const TalkerGroup *nested = (*entry)->group;
        if (!nested || !map_add(lowering->arena, &named, nested)) continue;
        lower_line(lowering, 1, "if Draw.response.kind == .group && Draw.response.value == \"%s\" {",
                   function_of(importer, nested));
        lower_line(lowering, 2, "return %s();", function_of(importer, nested));
        lower_line(lowering, 1, "}");
    }
    lower_line(lowering, 1, "return Draw.response;");
}

// NULL unless the entries differ only in their values. A `pick` among those compiles to a table.
static const char *shared_options(Lowering *lowering, const TalkerGroup *group) {
    const TalkerResponse *model = group->responses.items[0];
    if (ends(group) || model->kind == RESPONSE_NONE || model->kind == RESPONSE_GROUP) return NULL;
    const char *options = options_of(lowering, model);
    FOR_EACH(TalkerResponse *, entry, group->responses)
        if ((*entry)->kind != model->kind || strcmp(options_of(lowering, *entry), options) != 0) return NULL;
    return options;
}

static void add_pick(Importer *importer, const TalkerGroup *group) {
    Lowering *lowering = importer->lowering;
    const char *mode = group->permits_repeats ? "pick" : "pick shuffle";
    if (!is_weighted(group)) mode = "pick cycle";
    const char *shared = shared_options(lowering, group);
    lower_line(lowering, 1, "%s %s [", shared ? "let value =" : "return", mode);
    FOR_EACH(TalkerResponse *, entry, group->responses) {
        const TalkerResponse *response = *entry;
        bool has_odds = is_weighted(group) && response->weight != 1;
        lower_line(lowering, 2, "%s%s%s,",
                   shared ? value_of(lowering, response) : response_of(importer, response, false),
                   has_odds ? " odds " : "", has_odds ? lower_float(lowering, response->weight) : "");
        lower_comment_beside(lowering, response->value.span);
    }
    lower_line(lowering, 1, "]%s;", ends(group) ? " else SILENCE" : "");
    if (shared)
        lower_line(lowering, 1, "return Response(kind: .%s, value: value%s);", kind_of(group->responses.items[0]),
                   shared);
}

void import_group(Importer *importer, const TalkerGroup *group) {
    Lowering *lowering = importer->lowering;
    lower_gap(lowering);
    lower_comments_above(lowering, 0, group->name.span);
    lower_line(lowering, 0, "fn %s() -> Response {", function_of(importer, group));
    if (importer->groups[group->index].round) {
        add_offers(importer, group);
    } else if (!group->responses.count) {
        lower_line(lowering, 1, "return SILENCE;");
    } else if (group->responses.count == 1 && !ends(group)) {
        lower_line(lowering, 1, "return %s;", response_of(importer, group->responses.items[0], false));
        lower_comment_beside(lowering, group->responses.items[0]->value.span);
    } else {
        add_pick(importer, group);
    }
    lower_line(lowering, 0, "}");
}
