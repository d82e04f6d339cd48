/* The queries of a generated set, whose facts are those of talk.tenet. */
#include "queries.h"

#include <math.h>
#include <stdio.h>

static tn_string intern(tn_world *w, const char *fact, float value) {
    char text[32];
    snprintf(text, sizeof text, "%s%d", fact, (int)value);
    return tn_intern(w, text);
}

static tn_entity spawn_actor(tn_world *w, const Actor *actor) {
    const float *facts = actor->facts;
    tn_entity e = tn_spawn(w);
    if (!isnan(facts[LIFE]))
        talk_Vitals_set(w, e, &(talk_Vitals){.life = (int32_t)facts[LIFE], .armor = (int32_t)facts[ARMOR]});
    if (!isnan(facts[ANGER]))
        talk_Temper_set(w, e, &(talk_Temper){.anger = (int32_t)facts[ANGER], .fear = (int32_t)facts[FEAR]});
    return e;
}

tn_entity spawn_holder(tn_world *w, const Holder *holder) {
    const float *facts = holder->facts;
    tn_entity e = tn_spawn(w);
    talk_Notice_set(w, e, &(talk_Notice){.topic = (int32_t)facts[TOPIC], .urgency = (int32_t)facts[URGENCY]});
    return e;
}

talk_Talk_query translate(tn_world *w, const Problem *problem, const Query *query) {
    const float *facts = query->facts;
    talk_Talk_query q = talk_Talk_default();
    q.concept_ = intern(w, "concept", facts[CONCEPT]);
    q.speaker = intern(w, "speaker", facts[SPEAKER]);
    q.map = intern(w, "map", facts[MAP]);
    q.weapon = intern(w, "weapon", facts[WEAPON]);
    q.health = facts[HEALTH];
    q.distance = facts[DISTANCE];
    q.speed = facts[SPEED];
    q.danger = facts[DANGER];
    q.allies = (int32_t)facts[ALLIES];
    q.enemies = (int32_t)facts[ENEMIES];
    q.kills = (int32_t)facts[KILLS];
    q.wave = (int32_t)facts[WAVE];
    q.crouched = facts[CROUCHED] != 0;
    q.indoors = facts[INDOORS] != 0;
    q.reloading = facts[RELOADING] != 0;
    q.alone = facts[ALONE] != 0;
    q.me = spawn_actor(w, &problem->actors[query->me]);
    q.subject = spawn_actor(w, &problem->actors[query->subject]);
    return q;
}
