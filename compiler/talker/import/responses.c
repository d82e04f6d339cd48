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
        if (!import_is_whole(response->weight) || response->weight < 1 || response->weight > MOST_ODDS) return true;
        if (!group->permits_repeats && (response->is_first || response->is_last)) return true;
    }
    return false;
}

static bool may_be_silent(const TalkerGroup *group) {
    FOR_EACH(TalkerResponse *, entry, group->responses)
        if ((*entry)->kind == RESPONSE_NONE || (*entry)->kind == RESPONSE_GROUP || (*entry)->parameters.odds < 100 ||
            (*entry)->parameters.silence)
            return true;
    return ends(group) || !group->responses.count;
}

bool import_plan_groups(Importer *importer) {
    NameScope functions = {0};
    NameScope rounds = {0};
    import_reserve(importer, &functions,
                   "Talker Memory World UNSET UNSET_F32 ResponseKind Interval FollowUp Output Response SILENCE "
                   "MOST_OFFERS Order Turn Offer Round Rounds Draw offer choose_offer draw random response speaker "
                   "recipient targets matches_pattern SquadOf EnemyOf chance push len clear "
                   "bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 string entity pointer");
    importer->groups = NEW_ARRAY(importer->arena, ImportedGroup, importer->script->groups.count);
    FOR_EACH(TalkerGroup *, entry, importer->script->groups) {
        const TalkerGroup *group = *entry;
        importer->groups[group->index].function = import_name(importer, &functions, group->name.written);
        importer->groups[group->index].may_be_silent = may_be_silent(group);
        if (!needs_round(group)) continue;
        importer->groups[group->index].round = import_member_name(importer, &rounds, group->name.written);
        importer->round_count++;
        if (importer->longest_round < group->responses.count) importer->longest_round = group->responses.count;
    }
    return importer->round_count <= MAX_FIELDS && importer->longest_round <= LONGEST_ROUND &&
           importer->round_count * importer->longest_round <= MAX_VALUE_BYTES;
}

static void add_interval(Importer *importer, Text *text, const char *name, TalkerInterval interval) {
    if (interval.is_set)
        text_format(text, ", %s: Interval(low: %s, high: %s)", name, import_float(importer, interval.low),
                    import_float(importer, interval.high));
}

static void add_word(Importer *importer, Text *text, const char *name, const char *word) {
    if (word && *word) text_format(text, ", %s: %s", name, import_string(importer, word));
}

static void end_with_delay(Importer *importer, Text *text, float delay) {
    if (delay != 0) text_format(text, ", delay: %s", import_float(importer, delay));
    text_add_char(text, ')');
}

// The fields after the kind and the value, each with a comma before it.
static const char *options_of(Importer *importer, const TalkerResponse *response) {
    Text text = {.arena = importer->arena};
    const TalkerParameters *parameters = &response->parameters;
    add_interval(importer, &text, "predelay", parameters->predelay);
    add_interval(importer, &text, "delay", parameters->delay);
    add_interval(importer, &text, "respeakdelay", parameters->respeak_delay);
    add_interval(importer, &text, "weapondelay", parameters->weapon_delay);
    add_word(importer, &text, "soundlevel", parameters->sound_level.written);
    if (parameters->speaks_once) text_add(&text, ", speakonce: true");
    if (parameters->has_no_scene) text_add(&text, ", noscene: true");
    if (parameters->stops_on_nonidle) text_add(&text, ", stop_on_nonidle: true");
    const TalkerFollowUp *follow_up = &response->follow_up;
    if (follow_up->target.lower) {
        text_format(&text, ", then: FollowUp(target: %s", import_string(importer, follow_up->target.lower));
        add_word(importer, &text, "concept", follow_up->concept_name.lower);
        add_word(importer, &text, "contexts", follow_up->contexts.lower);
        end_with_delay(importer, &text, follow_up->delay);
    }
    if (response->output.target.written) {
        text_format(&text, ", fire: Output(target: %s", import_string(importer, response->output.target.written));
        add_word(importer, &text, "input", response->output.input.written);
        end_with_delay(importer, &text, response->output.delay);
    }
    return text_string(&text);
}

static const char *kind_of(const TalkerResponse *response) {
    static const char *const names[] = {"nothing",  "speak", "sentence", "scene",       "print",
                                        "entityio", "group", "vscript",  "vscript_file"};
    return names[response->kind];
}

static const char *value_of(Importer *importer, const TalkerResponse *response) {
    return import_string(importer, response->value.written ? response->value.written : "");
}

static const char *function_of(const Importer *importer, const TalkerGroup *group) {
    return importer->groups[group->index].function;
}

// An offer is made whether or not it is drawn, so there a nested group is only named.
static const char *response_of(Importer *importer, const TalkerResponse *response, bool is_offer) {
    if (response->kind == RESPONSE_NONE || (response->kind == RESPONSE_GROUP && !response->group)) return "SILENCE";
    if (response->kind == RESPONSE_GROUP)
        return arena_format(importer->arena, is_offer ? "Response(kind: .group, value: \"%s\")" : "%s()",
                            function_of(importer, response->group));
    const char *spoken = arena_format(importer->arena, "Response(kind: .%s, value: %s%s)", kind_of(response),
                                      value_of(importer, response), options_of(importer, response));
    int silence = response->parameters.silence;
    return silence ? arena_format(importer->arena, "chance(%.2f) ? SILENCE : %s", silence / 100.0, spoken) : spoken;
}

static void add_offers(Importer *importer, const TalkerGroup *group) {
    FOR_EACH(TalkerResponse *, entry, group->responses) {
        const TalkerResponse *response = *entry;
        Text terms = {.arena = importer->arena};
        if (response->weight != 1) text_format(&terms, ", weight: %s", import_float(importer, response->weight));
        if (response->parameters.odds < 100) text_format(&terms, ", odds: %d", response->parameters.odds);
        if (response->is_first || response->is_last)
            text_add(&terms, response->is_first ? ", turn: .early" : ", turn: .late");
        import_line(importer, 1, "offer(%s%s);", response_of(importer, response, true), text_string(&terms));
        import_comment_beside(importer, response->value.span);
    }
    const char *round = importer->groups[group->index].round;
    const char *order = repeats_freely(group) ? ", order: .permitrepeats" : "";
    import_line(importer, 1, "Rounds.%s = draw(Rounds.%s%s%s);", round, round,
                group->is_sequential ? ", order: .sequential" : order, ends(group) ? ", norepeat: true" : "");
    Map named = {0};
    FOR_EACH(TalkerResponse *, entry, group->responses) {
        const TalkerGroup *nested = (*entry)->group;
        if (!nested || !map_add(importer->arena, &named, nested)) continue;
        import_line(importer, 1, "if Draw.response.kind == .group && Draw.response.value == \"%s\" {",
                    function_of(importer, nested));
        import_line(importer, 2, "return %s();", function_of(importer, nested));
        import_line(importer, 1, "}");
    }
    import_line(importer, 1, "return Draw.response;");
}

// NULL unless the entries differ only in their values. A `pick` among those compiles to a table.
static const char *shared_options(Importer *importer, const TalkerGroup *group) {
    const TalkerResponse *model = group->responses.items[0];
    if (ends(group) || model->kind == RESPONSE_NONE || model->kind == RESPONSE_GROUP) return NULL;
    const char *options = options_of(importer, model);
    FOR_EACH(TalkerResponse *, entry, group->responses)
        if ((*entry)->kind != model->kind || (*entry)->parameters.silence ||
            strcmp(options_of(importer, *entry), options) != 0)
            return NULL;
    return options;
}

static void add_pick(Importer *importer, const TalkerGroup *group) {
    const char *mode = group->permits_repeats ? "pick" : "pick shuffle";
    if (!is_weighted(group)) mode = "pick cycle";
    const char *shared = shared_options(importer, group);
    import_line(importer, 1, "%s %s [", shared ? "let value =" : "return", mode);
    FOR_EACH(TalkerResponse *, entry, group->responses) {
        const TalkerResponse *response = *entry;
        bool has_odds = is_weighted(group) && response->weight != 1;
        import_line(importer, 2, "%s%s%s,",
                    shared ? value_of(importer, response) : response_of(importer, response, false),
                    has_odds ? " odds " : "", has_odds ? import_float(importer, response->weight) : "");
        import_comment_beside(importer, response->value.span);
    }
    import_line(importer, 1, "]%s;", ends(group) ? " else SILENCE" : "");
    if (shared)
        import_line(importer, 1, "return Response(kind: .%s, value: value%s);", kind_of(group->responses.items[0]),
                    shared);
}

void import_group(Importer *importer, const TalkerGroup *group) {
    import_gap(importer);
    import_comments_above(importer, 0, group->name.span);
    import_line(importer, 0, "fn %s() -> Response {", function_of(importer, group));
    if (importer->groups[group->index].round) {
        add_offers(importer, group);
    } else if (!group->responses.count) {
        import_line(importer, 1, "return SILENCE;");
    } else if (group->responses.count == 1 && !ends(group)) {
        import_line(importer, 1, "return %s;", response_of(importer, group->responses.items[0], false));
        import_comment_beside(importer, group->responses.items[0]->value.span);
    } else {
        add_pick(importer, group);
    }
    import_line(importer, 0, "}");
}
