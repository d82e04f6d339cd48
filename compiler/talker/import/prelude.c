// The start of an imported program: what the host must know, and what the rules and responses build on.
#include "talker/import/parts.h"

static const char guide[] =
    "//\n"
    "// To make someone speak, match `Talker` with the facts that the game knows, and leave out the others.\n"
    "// - Pass text in lower case.\n"
    "// - Pass `true` for a `bool` where the game has 1, and only there.\n"
    "// - An `i32` is an enumeration or a context, which the script only gives whole numbers. Where the game has a\n"
    "//   fraction, pass 2147483647, which likewise equals no criterion's number. Rounding would change the winners.\n"
    "// - A key that is compared both as text and as a number is two facts: pass its text as `key`, and what `atof`\n"
    "//   makes of it as `key_number`.\n"
    "// - A key that a rule writes is no parameter: it is a field of the speaker's `Memory`, or of `World`. Set the\n"
    "//   field where the game or a follow-up gives that key too.\n"
    "// The result says what to play. Its kind is `nothing` when the rule that won has nothing to say this time.\n";

static const char types[] =
    "enum ResponseKind { nothing, speak, sentence, scene, print, entityio, group, vscript, vscript_file }\n"
    "\n"
    "/// A time in seconds, for the host to draw between `low` and `high`.\n"
    "struct Interval {\n"
    "    low: f32 = -1; // negative when the script gives none\n"
    "    high: f32 = -1;\n"
    "}\n"
    "\n"
    "/// A query for `target` to make after the response. There is none when `concept` is empty.\n"
    "struct FollowUp {\n"
    "    target: string;\n"
    "    concept: string;\n"
    "    contexts: string; // \"key:value,...\"\n"
    "    delay: f32;\n"
    "}\n"
    "\n"
    "/// An input to fire at an entity. There is none when `target` is empty.\n"
    "struct Output {\n"
    "    target: string;\n"
    "    input: string;\n"
    "    delay: f32;\n"
    "}\n"
    "\n"
    "/// What to say, and how. The host never gets the kind `group`.\n"
    "struct Response {\n"
    "    kind: ResponseKind;\n"
    "    value: string;\n"
    "    predelay: Interval;\n"
    "    delay: Interval;\n"
    "    respeakdelay: Interval;\n"
    "    weapondelay: Interval;\n"
    "    soundlevel: string;\n"
    "    speakonce: bool;\n"
    "    noscene: bool;\n"
    "    stop_on_nonidle: bool;\n"
    "    then: FollowUp;\n"
    "    fire: Output;\n"
    "}\n"
    "\n"
    "const SILENCE = Response();\n";

static const char drawing[] =
    "enum Order { shuffled, sequential, permitrepeats }\n"
    "\n"
    "enum Turn { early, any, late }\n"
    "\n"
    "struct Offer {\n"
    "    response: Response;\n"
    "    weight: f32;\n"
    "    turn: Turn;\n"
    "    is_eligible: bool;\n"
    "}\n"
    "\n"
    "/// The entries of a group that have been used since it was last refilled.\n"
    "struct Round {\n"
    "    used: [bool; MOST_OFFERS];\n"
    "}\n"
    "\n"
    "/// The draw in progress.\n"
    "singleton Draw {\n"
    "    offers: [Offer; ..MOST_OFFERS];\n"
    "    response: Response;\n"
    "}\n"
    "\n"
    "/// Enters a response in the next `draw`, `odds` times in a hundred.\n"
    "fn offer(response: Response, weight: f32 = 1, odds: i32 = 100, turn: Turn = .any) {\n"
    "    let is_eligible = odds >= 100 || random(0, 100) < odds;\n"
    "    push(Draw.offers, Offer(response: response, weight: weight, turn: turn, is_eligible: is_eligible));\n"
    "}\n"
    "\n"
    "/// The next of the eligible offers that the round has not used, or -1.\n"
    "fn choose_offer(so_far: Round, order: Order) -> i32 {\n"
    "    var chosen = -1;\n"
    "    var late = -1;\n"
    "    var total: f32 = 0;\n"
    "    for i in 0..len(Draw.offers) {\n"
    "        let entry = Draw.offers[i];\n"
    "        if so_far.used[i] || !entry.is_eligible { continue; }\n"
    "        if order == .sequential || (order == .shuffled && entry.turn == .early) { return i; }\n"
    "        if order == .shuffled && entry.turn == .late {\n"
    "            if late < 0 { late = i; }\n"
    "            continue;\n"
    "        }\n"
    "        total += entry.weight;\n"
    "        if chosen < 0 || total == 0 || random(0.0, 1.0) * total < entry.weight { chosen = i; }\n"
    "    }\n"
    "    return chosen < 0 ? late : chosen;\n"
    "}\n"
    "\n"
    "/// Puts one of the offers, or silence, in `Draw.response`, and gives the round as it then is.\n"
    "fn draw(so_far: Round, order: Order = .shuffled, norepeat: bool = false) -> Round {\n"
    "    var next = so_far;\n"
    "    var chosen = choose_offer(next, order);\n"
    "    if chosen < 0 && !norepeat {\n"
    "        chosen = choose_offer(Round(), order);\n"
    "        if chosen >= 0 { next = Round(); }\n"
    "    }\n"
    "    Draw.response = chosen < 0 ? SILENCE : Draw.offers[chosen].response;\n"
    "    clear(Draw.offers);\n"
    "    if chosen >= 0 && order != .permitrepeats {\n"
    "        for i in (order == .sequential ? 0 : chosen)..chosen + 1 { next.used[i] = true; }\n"
    "    }\n"
    "    return next;\n"
    "}\n";

static const char patterns[] =
    "/// Whether a fact matches one of Mapbase's patterns. After `@/` comes an ECMAScript regular expression, which "
    "must\n"
    "/// match all of the text. In any other, `*` stands for any characters and `?` for one. A text that ends\n"
    "/// where a `*` starts fits whatever follows it, and a pattern that starts with `?\?\?` fits nothing.\n"
    "extern pure fn matches_pattern(text: string, pattern: string) -> bool;\n";

static void add_block(Importer *importer, const char *block) {
    import_gap(importer);
    text_add(&importer->text, block);
}

static void add_absence(Importer *importer, ImportedType type, const char *value) {
    FOR_EACH(ImportedFact *, field, importer->fields) {
        if (!(*field)->tells_absence || (*field)->type != type) continue;
        add_block(importer, "/// Stands for a context that is not set, where a criterion tells that from 0.\n");
        import_line(importer, 0, "const %s: %s = %s;", import_absence(*field), import_type_name(*field), value);
        return;
    }
}

static void add_contexts(Importer *importer, FactHome home, const char *opening) {
    if (!importer->field_counts[home]) return;
    add_block(importer, opening);
    FOR_EACH(ImportedFact *, entry, importer->fields) {
        const ImportedFact *field = *entry;
        if (field->home != home) continue;
        bool is_renamed = field->name != field->key.written;
        import_line(importer, 1, "timed %s: %s%s%s;%s%s", field->name, import_type_name(field),
                    field->tells_absence ? " = " : "", field->tells_absence ? import_absence(field) : "",
                    is_renamed ? " // key " : "", is_renamed ? import_string(importer, field->key.lower) : "");
    }
    import_line(importer, 0, "}");
}

static void add_drawing(Importer *importer) {
    add_block(importer, "/// The most entries that a group may `offer`.\n");
    import_line(importer, 0, "const MOST_OFFERS = %d;", importer->longest_round);
    add_block(importer, drawing);
    add_block(importer, "/// One for each group that needs more than a `pick`.\nsingleton Rounds {\n");
    for (int i = 0; i < importer->script->groups.count; i++)
        if (importer->groups[i].round) import_line(importer, 1, "%s: Round;", importer->groups[i].round);
    import_line(importer, 0, "}");
}

static const char *default_of(const ImportedFact *fact) {
    if (fact->tells_absence) return "?";
    if (fact->type == HELD_AS_TEXT) return " = \"\"";
    return fact->type == HELD_AS_FLAG ? " = false" : " = 0";
}

static void add_ruleset(Importer *importer) {
    add_block(importer, "ruleset Talker(\n");
    if (importer->field_counts[HOME_SPEAKER]) import_line(importer, 1, "speaker: entity has (Memory),");
    FOR_EACH(ImportedFact *, entry, importer->parameters) {
        const ImportedFact *fact = *entry;
        bool is_renamed = fact->name != fact->key.lower;
        import_line(importer, 1, "%s: %s%s,%s%s", fact->name, import_type_name(fact), default_of(fact),
                    is_renamed ? " // key " : "", is_renamed ? import_string(importer, fact->key.lower) : "");
    }
    import_line(importer, 0, ") -> Response {}");
}

void import_prelude(Importer *importer) {
    text_add(&importer->text, guide);
    if (importer->lowering.scale > 1)
        import_line(importer, 0, "// Weights are %d times the script's, to make them whole.", importer->lowering.scale);
    if (importer->script->engine == ENGINE_2013)
        import_line(importer, 0, "// No fact is taken for a modifier, whose criteria the engine weighs five times.");
    add_block(importer, "module talker;\n");
    add_block(importer, types);
    add_absence(importer, HELD_AS_INTEGER, "-2147483648");
    add_absence(importer, HELD_AS_FLOAT, "-3.4028235e38");
    add_contexts(importer, HOME_SPEAKER, "/// The contexts of one speaker.\ncomponent Memory {\n");
    add_contexts(importer, HOME_WORLD, "/// The contexts that the script reads as `world` + key.\nsingleton World {\n");
    if (importer->audiences & TO_SQUAD)
        add_block(
            importer,
            "/// For the host to link a speaker to each member of its squad, itself included.\nrelation SquadOf;\n");
    if (importer->audiences & TO_ENEMY)
        add_block(importer, "/// For the host to link a speaker to its enemy.\nrelation EnemyOf;\n");
    if (importer->has_patterns) add_block(importer, patterns);
    if (importer->round_count) add_drawing(importer);
    add_ruleset(importer);
}
