/* What the hosts of rule_sets.py's programs share. They obey a script, a line at a time, and answer each line with one.
 * Words are separated by tabs, and a value starts with `=`. The test defines RULE_SETS(X) to name the rule sets, which
 * all have the same parameters. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tenet/world.h> /* for the state of a ruleset's stream */

#include "t.h"

enum { MAX_ENTITIES = 1000, MAX_LINE = 4096 };

static tn_world *w;
static tn_entity entities[MAX_ENTITIES]; /* the first is TN_NONE */
static bool shows_questions;

static const char *word(void) { return strtok(NULL, "\t\n"); }
static int32_t number(void) { return (int32_t)strtol(word(), NULL, 10); }
static bool is(const char *a, const char *b) { return strcmp(a, b) == 0; }

static int64_t signed_value(void) { return strtoll(word() + 1, NULL, 10); }
static uint64_t unsigned_value(void) { return strtoull(word() + 1, NULL, 10); }
static double real_value(void) { return strtod(word() + 1, NULL); }
static tn_entity entity_value(void) { return entities[signed_value()]; }

static tn_string string_value(void) {
    const char *text = word() + 1;
    return text[0] == '#' ? (tn_string)strtoul(text + 1, NULL, 10) : tn_intern(w, text);
}

static void show(tn_world *world, tn_entity entity) {
    (void)world;
    int at = 0;
    while (entities[at] != entity) at++;
    printf(" %d", at);
}

static bool ask(tn_world *world, int32_t rule, uint8_t size) {
    (void)world;
    if (shows_questions) printf(" %d", (int)rule);
    return size % 2 == 0;
}

static void add(tn_entity e, const char *name) {
    t_Body body = t_Body_default();
    t_Mind mind = t_Mind_default();
    t_Quest quest = t_Quest_default();
    if (is(name, "Body")) t_Body_set(w, e, &body);
    if (is(name, "Mind")) t_Mind_set(w, e, &mind);
    if (is(name, "Quest")) t_Quest_set(w, e, &quest);
    if (is(name, "Red")) t_Red_add(w, e);
    if (is(name, "Blue")) t_Blue_add(w, e);
}

static void set(tn_entity e, const char *name) {
#define FIELD(C, field, value)                                                                                         \
    if (is(name, #C "." #field)) t_##C##_get(w, e)->field = value
    FIELD(Body, hp, (int16_t)signed_value());
    FIELD(Body, size, (uint8_t)signed_value());
    FIELD(Body, name, string_value());
    FIELD(Body, flag, signed_value() != 0);
    FIELD(Body, mood, (t_Mood)signed_value());
    FIELD(Body, ally, entity_value());
    FIELD(Body, at.x, (float)real_value());
    FIELD(Body, marks[0], (int8_t)signed_value());
    FIELD(Body, marks[1], (int8_t)signed_value());
    FIELD(Body, marks[2], (int8_t)signed_value());
    FIELD(Mind, trust, signed_value());
    FIELD(Mind, fear, real_value());
    FIELD(Quest, giver, entity_value());
    FIELD(Quest, level, (int16_t)signed_value());
    FIELD(Quest, topic, string_value());
    if (is(name, "Map.name")) t_Map_get(w)->name = string_value();
    if (is(name, "Map.heat")) t_Map_get(w)->heat = real_value();
}

static t_Set0_query read_query(void) {
    t_Set0_query q = t_Set0_default();
    /* What is missing still has a value, which must not count. */
    q.target = entities[1];
    q.loud = true;
    q.range = 1;
    for (const char *name = word(); name && !is(name, ";"); name = word()) {
        if (is(name, "speaker")) q.speaker = entity_value();
        if (is(name, "other")) q.other = entity_value();
        if (is(name, "target")) q.target = entity_value();
        if (is(name, "concept")) q.concept_ = string_value();
        if (is(name, "who")) q.who = string_value();
        if (is(name, "mood")) q.mood = (t_Mood)signed_value();
        if (is(name, "n")) q.n = (int32_t)signed_value();
        if (is(name, "tiny")) q.tiny = (int8_t)signed_value();
        if (is(name, "small")) q.small = (uint8_t)signed_value();
        if (is(name, "huge")) q.huge = unsigned_value();
        if (is(name, "quiet")) q.quiet = signed_value() != 0;
        if (is(name, "loud")) q.loud = signed_value() != 0;
        if (is(name, "range")) q.range = (float)real_value();
        if (is(name, "at.y")) q.at.y = (float)real_value();
        q.has_target |= is(name, "target");
        q.has_loud |= is(name, "loud");
        q.has_range |= is(name, "range");
    }
    return q;
}

/* Each host's own commands. False for any other. */
static bool obey_own(const char *command);

static void obey(const char *command) {
    if (obey_own(command)) return;
    if (is(command, "update")) {
        tn_update(w, 1);
    } else if (is(command, "spawn")) {
        for (int32_t i = 1, count = number(); i <= count; i++) entities[i] = tn_spawn(w);
    } else if (is(command, "holders")) {
        t_show_holders(w, number());
    } else if (is(command, "enable")) {
#define ENABLE(S) t_##S##_enable,
        static tn_status (*const enables[])(tn_world * world, int32_t rule, bool on) = {RULE_SETS(ENABLE)};
        int32_t index = number();
        int32_t rule = number();
        enables[index](w, rule, number() != 0);
    } else {
        tn_entity e = entities[number()];
        if (is(command, "destroy")) tn_destroy(w, e);
        if (is(command, "add")) add(e, word());
        if (is(command, "set")) set(e, word());
    }
}

static void fail(void *user, tn_status status, const char *message) {
    (void)user;
    (void)fprintf(stderr, "error %d: %s\n", (int)status, message);
    abort();
}

int main(void) {
    tn_config config = {0};
    config.error = fail;
    w = t_world_new(&config);
    t_externs externs = {0};
    externs.ask = ask;
    externs.show = show;
    t_bind(w, &externs);

    char line[MAX_LINE];
    while (fgets(line, sizeof line, stdin)) {
        obey(strtok(line, "\t\n"));
        printf("\n");
    }
    return tn_world_free(w) != TN_OK;
}
