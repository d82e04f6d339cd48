// Random operations from the host, from Tenet code, from loops and from handlers. Each outermost one leaves a trace,
// which the model in _replay.h must be able to replay, ending in the same state. Between them the world is
// saved and loaded, or takes its own pack.
#include "host/_invariants.h"
#include "host/_replay.h"
#include "host/_saving.h"

enum { SEEDS = 300, STEPS = 150, OPERATIONS_A_STEP = 20 };

typedef struct {
    Recorder recorder; // first, since the hooks and the externs share one pointer
    Trace trace;
    Model model;
    tn_entity handles[MAX_ENTITIES];
    int handle_count, fuel;
    Entry followed; // the latest loop over links, whose links later operations often change
    uint64_t random;
    long *seen; // how many entries of each kind
} Game;

static int below(Game *game, int limit) {
    game->random = game->random * 6364136223846793005U + 1442695040888963407U;
    return (int)(game->random >> 33) % limit;
}

static int number_of(Game *game, tn_entity entity) {
    for (int i = game->handle_count; i-- > 0;)
        if (game->handles[i] == entity) return i;
    assert_true(game->handle_count < MAX_ENTITIES);
    game->handles[game->handle_count] = entity;
    return game->handle_count++;
}

static void record(Game *game, Entry entry) {
    assert_true(game->trace.length < MAX_ENTRIES);
    game->trace.entries[game->trace.length++] = entry;
    game->seen[entry.kind]++;
}

static void report(tn_world *w, model_Kind kind, int32_t which, tn_entity entity, int32_t value) {
    Game *game = tn_user(w);
    record(game, (Entry){kind, which, number_of(game, entity), value});
}

static int state_in(tn_world *w, tn_entity entity) {
    const model_Near *near = model_Near_get(w, entity);
    const model_Far *far = model_Far_get(w, entity);
    return (near ? NEAR | near->value << 8 : 0) | (far ? FAR | far->value << 16 : 0) |
           (model_Low_has(w, entity) ? LOW : 0) | (model_High_has(w, entity) ? HIGH : 0) |
           (tn_alive(w, entity) ? ALIVE : 0);
}

// Mostly the entity of the latest entry or a living one, so that operations collide; sometimes any at all.
static int choose_entity(tn_world *w) {
    Game *game = tn_user(w);
    if (game->trace.length && below(game, 2)) return game->trace.entries[game->trace.length - 1].entity;
    int entity = below(game, game->handle_count);
    for (int i = 0; i < 6 && !tn_alive(w, game->handles[entity]); i++) entity = below(game, game->handle_count);
    return entity;
}

// Many are about a link that there was when the outermost operation began, so that links are met again.
static void choose_ends(tn_world *w, Entry *next) {
    Game *game = tn_user(w);
    const Links *links = &game->model.links;
    int target = below(game, game->handle_count);
    for (int i = 0; i < 12 && !tn_alive(w, game->handles[target]); i++) target = below(game, game->handle_count);
    if (links->count && below(game, next->kind == KIND(link) ? 2 : 4)) {
        const Link *link = &links->items[below(game, links->count)];
        int side = next->kind >= KIND(count_links) ? next->which % 2 : 0;
        next->entity = link->ends[side];
        if (next->kind != KIND(link) || below(game, 4) == 0) target = link->ends[1];
        if (next->kind == KIND(unlink)) next->which = link->relation;
        if (next->kind >= KIND(count_links)) next->which = 2 * link->relation + side;
    }
    if (game->followed.kind && next->kind <= KIND(unlink) && next->kind != KIND(write_link) && below(game, 4)) {
        next->which = game->followed.which / 2;
        *(game->followed.which % 2 ? &target : &next->entity) = game->followed.entity;
    }
    if (next->kind == KIND(follow)) game->followed = *next;
    next->value += 100 * target;
}

static Entry choose_operation(tn_world *w) {
    static const Entry menu[] = {
        {.kind = KIND(spawn), .which = SHAPES},
        {.kind = KIND(spawn), .which = SHAPES},
        {.kind = KIND(destroy), .which = 1},
        {.kind = KIND(destroy), .which = 1},
        {.kind = KIND(add), .which = COMPONENTS},
        {.kind = KIND(add), .which = COMPONENTS},
        {.kind = KIND(add), .which = 2},
        {.kind = KIND(remove), .which = COMPONENTS},
        {.kind = KIND(remove), .which = COMPONENTS},
        {.kind = KIND(write), .which = 2},
        {.kind = KIND(write), .which = 2},
        {.kind = KIND(send), .which = 1},
        {.kind = KIND(post), .which = 1},
        {.kind = KIND(post_after), .which = 3},
        {.kind = KIND(look), .which = 1},
        {.kind = KIND(count), .which = FILTERS},
        {.kind = KIND(loop), .which = FILTERS},
        {.kind = KIND(call), .which = 1},
        {.kind = KIND(spawn), .which = SHAPES},
        {.kind = KIND(link), .which = RELATIONS},
        {.kind = KIND(link), .which = RELATIONS},
        {.kind = KIND(link), .which = 2},
        {.kind = KIND(write_link), .which = LINK_WRITES},
        {.kind = KIND(unlink), .which = RELATIONS},
        {.kind = KIND(read_links), .which = 1},
        {.kind = KIND(count_links), .which = WAYS},
        {.kind = KIND(follow), .which = WAYS},
        {.kind = KIND(pile), .which = PILE_CHANGES},
    };
    Game *game = tn_user(w);
    Entry next = menu[below(game, (int)(sizeof menu / sizeof *menu))];
    next.which = below(game, next.which);
    next.entity = choose_entity(w);
    next.value = below(game, 100);
    if (next.kind >= KIND(link) && next.kind <= KIND(follow)) choose_ends(w, &next);
    return next;
}

static void act_as_host(tn_world *w);

// Gives the number of visits. Without `acts` it leaves no trace.
#define DEFINE_WALK(Query, filter)                                                                                     \
    static int walk_##filter(tn_world *w, bool acts, bool leaves_early) {                                              \
        int visits = 0;                                                                                                \
        for (Query it = Query##_begin(w); Query##_next(&it);) {                                                        \
            visits += it.count;                                                                                        \
            if (!acts) continue;                                                                                       \
            assert_true(it.count > 0);                                                                                 \
            for (int32_t i = 0; i < it.count; i++)                                                                     \
                report(w, KIND(visit), filter, it.entities[i], state_in(w, it.entities[i]));                           \
            act_as_host(w);                                                                                            \
            if (!leaves_early) continue;                                                                               \
            assert_int_equal(Query##_end(&it), TN_OK);                                                                 \
            break;                                                                                                     \
        }                                                                                                              \
        return visits;                                                                                                 \
    }

DEFINE_WALK(model_Filter0, 0)
DEFINE_WALK(model_Filter1, 1)
DEFINE_WALK(model_Filter2, 2)
DEFINE_WALK(model_Filter3, 3)
DEFINE_WALK(model_Filter4, 4)

static int (*const walks[FILTERS])(tn_world *, bool, bool) = {walk_0, walk_1, walk_2, walk_3, walk_4};

static tn_entity spawn_shape(tn_world *w, int shape) {
    tn_entity entity = TN_NONE;
    switch (shape) {
    case 0: return tn_spawn(w);
    case 1: return model_Shape1_spawn(w);
    case 2: return tn_spawn_named(w, "Shape2");
    case 3: return model_Shape3_spawn(w);
    default: model_Shape4_spawn_many(w, 1, &entity); return entity;
    }
}

static tn_status add_component(tn_world *w, tn_entity entity, int component, int value) {
    if (component == 0) return model_Near_set(w, entity, &(model_Near){value});
    if (component == 1) return model_Far_set(w, entity, &(model_Far){value});
    return component == 2 ? model_Low_add(w, entity) : model_High_add(w, entity);
}

static void write_component(tn_world *w, tn_entity entity, int component, int value) {
    if (component == 0 && model_Near_has(w, entity)) {
        model_Near_get(w, entity)->value = value;
        model_Near_changed(w, entity);
    } else if (component == 1 && model_Far_has(w, entity)) {
        model_Far_get(w, entity)->value = value;
        model_Far_changed(w, entity);
    }
}

static int32_t (*const listers[WAYS])(tn_world *, tn_entity, tn_entity *, int32_t) = {
    model_Aim_targets,  model_Aim_sources,  model_Bond_targets, model_Bond_sources,
    model_Held_targets, model_Held_sources, model_Part_targets, model_Part_sources};

static int links_in(tn_world *w, tn_entity a, tn_entity b) {
    const model_Aim *aim = model_Aim_get(w, a, b);
    const model_Bond *bond = model_Bond_get(w, a, b);
    return model_Aim_has(w, a, b) | model_Bond_has(w, a, b) << 1 | model_Held_has(w, a, b) << 2 |
           model_Part_has(w, a, b) << 3 | (int)model_Bond_heat_remaining(w, a, b) << 4 | (bond ? bond->heat : 0) << 6 |
           (aim ? aim->value : FIRST_VALUE) << 13 | ((bond ? bond->value : FIRST_VALUE) & 1023) << 20;
}

static void change_link(tn_world *w, Entry next, tn_entity a, tn_entity b) {
    static tn_status (*const removers[RELATIONS])(tn_world *, tn_entity, tn_entity) = {
        model_Aim_remove, model_Bond_remove, model_Held_remove, model_Part_remove};
    tn_status expected = tn_alive(w, a) && tn_alive(w, b) ? TN_OK : TN_NOT_ALIVE;
    int value = next.value % 100;
    if (next.kind == KIND(unlink)) {
        assert_true(removers[next.which](w, a, b) == TN_OK || expected == TN_NOT_ALIVE);
    } else if (next.kind == KIND(write_link)) {
        assert_int_equal(model_Bond_heat_set_for(w, a, b, value, next.which - HEAT_FOR_EVER), expected);
    } else if (next.which == AIM) {
        assert_int_equal(model_Aim_set(w, a, b, &(model_Aim){value}), expected);
    } else if (next.which == BOND) {
        assert_int_equal(model_Bond_set(w, a, b, &(model_Bond){.value = value}), expected);
    } else {
        assert_int_equal((next.which == HELD ? model_Held_add : model_Part_add)(w, a, b), expected);
    }
}

// The host has no loop over links, and no write that makes one, so it calls on Tenet code for those.
static bool is_for_tenet(Entry next) {
    return next.kind == KIND(follow) || (next.kind == KIND(write_link) && next.which <= HEAT_FOR_EVER);
}

static void perform(tn_world *w, Entry next) {
    static tn_status (*const removers[COMPONENTS])(tn_world *, tn_entity) = {model_Near_remove, model_Far_remove,
                                                                             model_Low_remove, model_High_remove};
    Game *game = tn_user(w);
    tn_entity entity = game->handles[next.entity];
    tn_status expected = tn_alive(w, entity) ? TN_OK : TN_NOT_ALIVE;
    tn_entity other = game->handles[next.value / 100];
    model_Pile *pile = model_Pile_get(w);
    model_Ping ping = {next.value};
    int result = 0;
    switch (next.kind) {
    case KIND(link):
    case KIND(write_link):
    case KIND(unlink):
    case KIND(follow):
        if (is_for_tenet(next))
            assert_int_equal(
                model_perform_on_links(w, (model_Kind)next.kind, next.which, entity, other, next.value % 100, &result),
                TN_OK);
        else
            change_link(w, next, entity, other);
        break;
    case KIND(read_links): result = links_in(w, entity, other); break;
    case KIND(count_links): result = listers[next.which](w, entity, NULL, 0); break;
    case KIND(pile): result = change_pile(&pile->items.count, pile->items.items, next.which, next.value); break;
    case KIND(spawn): entity = spawn_shape(w, next.which); break;
    case KIND(destroy): assert_int_equal(tn_destroy(w, entity), expected); break;
    case KIND(add): assert_int_equal(add_component(w, entity, next.which, next.value), expected); break;
    case KIND(remove): assert_int_equal(removers[next.which](w, entity), expected); break;
    case KIND(write): write_component(w, entity, next.which, next.value); break;
    case KIND(send): result = model_Ping_send(w, entity, &ping) == TN_OK ? ping.amount : -1; break;
    case KIND(post): assert_int_equal(model_Ping_post(w, entity, &ping), expected); break;
    case KIND(post_after): assert_int_equal(model_Ping_post_after(w, entity, &ping, next.which), expected); break;
    case KIND(look): result = state_in(w, entity); break;
    case KIND(count): result = walks[next.which](w, false, false); break;
    case KIND(loop): walks[next.which](w, true, next.value % 4 == 0); break;
    case KIND(call): assert_int_equal(model_act(w), TN_OK); break;
    default: assert_int_equal(tn_update(w, 1), TN_OK); break;
    }
    report(w, KIND(result), 0, entity, result);
}

// Records and gives the running block's next operation.
static Entry continue_block(tn_world *w) {
    Game *game = tn_user(w);
    Entry next = {.kind = KIND(done), .entity = game->trace.entries[game->trace.length - 1].entity};
    if (game->fuel > 0 && below(game, 5) < 2) {
        game->fuel--;
        next = choose_operation(w);
    }
    record(game, next);
    return next;
}

static void act_as_host(tn_world *w) {
    for (Entry next; (next = continue_block(w)).kind != KIND(done);) perform(w, next);
}

// Hands most operations to Tenet code, and performs the rest itself.
static model_Operation next_operation(tn_world *w) {
    Game *game = tn_user(w);
    Entry next;
    while ((next = continue_block(w)).kind != KIND(done) && below(game, 4) == 0) perform(w, next);
    return (model_Operation){(model_Kind)next.kind, next.which, game->handles[next.entity], next.value,
                             game->handles[next.value / 100]};
}

static tn_status hear_ping(tn_world *w, tn_entity entity, model_Ping *ping, void *user) {
    (void)user;
    ping->amount *= 2;
    report(w, KIND(on_ping), FILTERS, entity, state_in(w, entity));
    act_as_host(w);
    return TN_OK;
}

static void step(tn_world *w, Entry next) {
    Game *game = tn_user(w);
    record(game, next);
    perform(w, next);
    replay_operation(&game->model, true);
    if (game->trace.read != game->trace.length) disagree(&game->trace, "expected nothing more");
    if (game->recorder.errors) disagree(&game->trace, tn_error_message(w));

    assert_int_equal(game->handle_count, game->model.thing_count);
    for (int i = 0; i < game->handle_count; i++)
        if (state_in(w, game->handles[i]) != state_of(&game->model.things[i]))
            disagree(&game->trace, "the states differ afterwards");
    game->trace.length = game->trace.read = 0;
}

static void compare_links(tn_world *w) {
    Game *game = tn_user(w);
    Model *model = &game->model;
    for (int i = 0; i < game->handle_count * WAYS; i++) {
        tn_entity others[MAX_ENTITIES];
        int entity = i / WAYS, way = i % WAYS, age = 0;
        int32_t count = listers[way](w, game->handles[entity], others, MAX_ENTITIES);
        assert_int_equal(count, count_links(model, way, entity));
        for (int k = 0; k < count; k++) {
            const Link *link = next_link(model, way, entity, age);
            age = link->age;
            assert_int_equal(others[k], game->handles[link->ends[1 - way % 2]]);
            assert_int_equal(links_in(w, game->handles[link->ends[0]], game->handles[link->ends[1]]),
                             digest_links(&model->links, link->ends[0], link->ends[1], model->now));
        }
    }
}

static void interrupt(tn_world *w, bool reloads) {
    Save save = save_of(w);
    Save pack = read_file(PACK);
    assert_int_equal(reloads ? tn_reload(w, pack.data, pack.size) : tn_load(w, save.data, save.size), TN_OK);
    assert_true(saves_as(w, save));
    free(pack.data);
    free(save.data);
    check_invariants(w);
    compare_links(w);
}

#ifdef ALL_LOOSE
enum { LOOSE_WITH_DATA = 2 };
#else
enum { LOOSE_WITH_DATA = 0 };
#endif

static bool is_loose(tn_world *w, const char *name) { return w->module->components[tn_component_named(w, name)].loose; }

static void play(Game *game) {
    tn_config config = recording(&game->recorder);
    tn_world *w = model_world_new(&config);
    model_bind(w, &(model_externs){.next_operation = next_operation, .report = report});
    model_Ping_listen(w, 0, hear_ping, NULL);
    assert_int_equal(is_loose(w, "Near") + is_loose(w, "Far"), LOOSE_WITH_DATA);
    assert_true(is_loose(w, "Low") && is_loose(w, "High"));
    step(w, (Entry){.kind = KIND(spawn), .which = 1});
    for (int i = 0; i < STEPS; i++) {
        game->fuel = OPERATIONS_A_STEP;
        step(w, below(game, 8) ? choose_operation(w) : (Entry){.kind = KIND(update)});
        step(w, (Entry){.kind = KIND(count), .which = i % FILTERS});
        if (i % 50 == 49) check_invariants(w);
        if (i % 50 == 25) interrupt(w, i > 50 && game->trace.seed % 4 == 0);
    }
    compare_links(w);
    game->fuel = 0;
    assert_int_equal(tn_world_free(w), TN_OK);
    assert_int_equal(game->recorder.bytes, 0);
}

static void the_world_agrees_with_its_model(void **state) {
    (void)state;
    static Game game;
    static long seen[KIND(on_ping) + 1];
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        memset(&game, 0, sizeof game);
        game.random = game.trace.seed = seed;
        game.model.trace = &game.trace;
        game.seen = seen;
        play(&game);
    }
    for (int kind = 0; kind <= KIND(on_ping); kind++) assert_true(seen[kind] > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_world_agrees_with_its_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
