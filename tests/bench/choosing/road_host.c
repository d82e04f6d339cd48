/* Checks each way of choosing against what a host would do without it, and then times the two in turn. */
#include "../timing.h"
#include "actions.h"
#include "road.h"

enum { SPEAKERS = 16, SITUATIONS = 4096, OFFERS = 3, MOST_WINNERS = 64 };

typedef struct situation {
    road_Scene scene;
    road_Topic topic;
    tn_entity subject;
} situation;

static tn_world *w;
static road_Scene *scene;
static tn_entity speakers[SPEAKERS];
static situation situations[SITUATIONS];
static uint64_t state = 1;
static uint32_t digest; /* of every rule that the checks saw chosen */

static float fraction(void) { return (float)random_below(&state, 1 << 16) / (1 << 16); }

static void note(int32_t rule) { digest = digest * 31 + (uint32_t)rule; }

static void make_speakers(void) {
    for (int i = 0; i < SPEAKERS; i++) {
        road_Companion companion = {.role = (road_Role)(i % 8), .is_armed = i % 3 != 0};
        companion.mood = (road_Mood)random_below(&state, 4);
        companion.trust = (int32_t)random_below(&state, 100);
        companion.health = fraction();
        road_Needs needs;
        float *each[] = {&needs.hunger, &needs.thirst, &needs.fatigue, &needs.fear, &needs.anger, &needs.boredom};
        for (size_t j = 0; j < sizeof each / sizeof *each; j++) *each[j] = fraction();
        speakers[i] = tn_spawn(w);
        require(road_Companion_set(w, speakers[i], &companion) == TN_OK, "a speaker was not made");
        require(road_Needs_set(w, speakers[i], &needs) == TN_OK, "a speaker was not made");
    }
}

static void make_situations(void) {
    for (situation *s = situations; s != situations + SITUATIONS; s++) {
        s->scene.area = (road_Area)random_below(&state, 8);
        s->scene.weather = (road_Weather)random_below(&state, 4);
        s->scene.hour = 24 * fraction();
        s->scene.danger = fraction();
        s->scene.chapter = (int32_t)random_below(&state, 10);
        s->scene.gold = (int32_t)random_below(&state, 1000);
        s->scene.is_hunted = random_below(&state, 2);
        s->topic = (road_Topic)random_below(&state, 10);
        s->subject = speakers[random_below(&state, SPEAKERS)];
    }
}

/* ---- The best speaker ---- */

static int32_t bark_by_any(const situation *s) {
    int32_t rule = 0;
    return road_best_bark(w, s->topic, &rule) == TN_OK ? rule : 0;
}

/* Gives the best score. It leaves out the draw and the match that a host would still need. */
static int32_t bark_by_winners(const situation *s) {
    int32_t best = 0;
    for (int i = 0; i < SPEAKERS; i++) {
        tn_candidate winner = {0};
        road_Bark_winners(w, &(road_Bark_query){.speaker = speakers[i], .topic = s->topic}, &winner, 1);
        best = winner.score > best ? winner.score : best;
    }
    return best;
}

static bool is_among(int32_t rule, const tn_candidate *winners, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (winners[i].rule == rule) return true;
    return false;
}

static void check_bark(const situation *s) {
    int32_t rule = bark_by_any(s), best = bark_by_winners(s);
    bool is_right = false;
    for (int i = 0; i < SPEAKERS; i++) {
        tn_candidate winners[MOST_WINNERS];
        road_Bark_query query = {.speaker = speakers[i], .topic = s->topic};
        int32_t count = road_Bark_winners(w, &query, winners, MOST_WINNERS);
        is_right |= is_among(rule, winners, count) && winners[0].score == best;
    }
    require(is_right, "`any` ran a rule that is not among the best");
    note(rule);
}

/* ---- Offers ---- */

static tn_choice offers[OFFERS];

static int32_t story_by_top(const situation *s) {
    return road_Story_top(w, &(road_Story_query){.speaker = s->subject, .topic = s->topic}, offers, OFFERS);
}

static int32_t story_by_match(const situation *s) {
    int32_t result = 0;
    return road_Story_match(w, &(road_Story_query){.speaker = s->subject, .topic = s->topic}, &result);
}

/* Each offer is a winner once those before it are disabled. */
static void check_story(const situation *s) {
    road_Story_query query = {.speaker = s->subject, .topic = s->topic};
    tn_candidate winners[MOST_WINNERS];
    int32_t count = story_by_top(s);
    for (int32_t i = 0; i < count; i++) {
        require(is_among(offers[i].rule, winners, road_Story_winners(w, &query, winners, MOST_WINNERS)),
                "`top` offered a rule out of turn");
        road_Story_enable(w, offers[i].rule, false);
        note(offers[i].rule);
    }
    require(count == OFFERS || story_by_match(s) == 0, "`top` left a candidate out");
    for (int32_t i = 0; i < count; i++) road_Story_enable(w, offers[i].rule, true);
}

/* ---- Utility ---- */

static float shape(int curve, float x) {
    switch (curve) {
    case RISING: return x;
    case FALLING: return 1 - x;
    case SQUARE: return x * x;
    default: return 4 * x * (1 - x);
    }
}

/* Gives the number of the first of the best, from 1, and stores its utility. */
static inline int32_t best_action(tn_entity me, int32_t first, int32_t end, float *utility) {
    const road_Needs *n = road_Needs_get(w, me);
    float health = road_Companion_get(w, me)->health;
    float inputs[] = {n->hunger, n->thirst, n->fatigue, n->fear, n->anger, n->boredom, health, scene->danger};
    int32_t best = 0;
    float most = -1;
    for (int32_t i = first; i < end; i++) {
        const action *a = &actions[i];
        if (inputs[a->gate] < a->least) continue;
        float worth = a->weight * shape(a->curve, inputs[a->first]) * inputs[a->second];
        if (worth <= most) continue;
        most = worth;
        best = i + 1;
    }
    *utility = most;
    return best;
}

static int32_t act_by_rank(const situation *s) {
    int32_t result = 0;
    return road_Act_match(w, &(road_Act_query){.me = s->subject}, &result);
}

static int32_t act_by_loop(const situation *s) {
    float utility = 0;
    return best_action(s->subject, 0, ACTIONS, &utility);
}

static void check_act(const situation *s) {
    int32_t rule = act_by_rank(s);
    float ours = 0, best = 0;
    best_action(s->subject, 0, ACTIONS, &best);
    require(rule > 0 && best_action(s->subject, rule - 1, rule, &ours) == rule && ours == best,
            "the match ran a rule that is not worth most");
    note(rule);
}

/* ---- Timing ---- */

static volatile int32_t sink;

static void time_way(const char *name, int32_t (*way)(const situation *), long calls) {
    uint64_t order = state;
    double start = nanoseconds();
    for (long i = 0; i < calls; i++) {
        const situation *s = &situations[random_below(&order, SITUATIONS)];
        *scene = s->scene;
        sink = way(s);
    }
    printf("%s %f\n", name, (nanoseconds() - start) / (double)calls);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*check)(const situation *);
        int32_t (*ours)(const situation *), (*other)(const situation *);
    } jobs[] = {{"any", check_bark, bark_by_any, bark_by_winners},
                {"top", check_story, story_by_top, story_by_match},
                {"utility", check_act, act_by_rank, act_by_loop}};
    require(argc == 3, "usage: road_host ROUNDS CALLS");
    long rounds = strtol(argv[1], NULL, 10), calls = strtol(argv[2], NULL, 10);
    w = road_world_new(NULL);
    require(w != NULL, "out of memory");
    scene = road_Scene_get(w);
    make_speakers();
    make_situations();
    for (size_t job = 0; job < sizeof jobs / sizeof *jobs; job++) {
        for (const situation *s = situations; s != situations + SITUATIONS; s++) {
            *scene = s->scene;
            jobs[job].check(s);
        }
        for (long round = 0; round < rounds; round++) {
            random_below(&state, 1);
            time_way(jobs[job].name, jobs[job].ours, calls);
            time_way(jobs[job].name, jobs[job].other, calls);
        }
    }
    printf("digest %lu\n", (unsigned long)digest);
    return tn_world_free(w) != TN_OK;
}
