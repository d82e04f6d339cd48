// A plain model of the world of model.tenet. It replays a trace of the real one: it takes the random operations and the
// order of loops from the trace, and must predict every other entry.
#ifndef TESTS_HOST_REPLAY_H
#define TESTS_HOST_REPLAY_H

#include "model.h"

#include "host/_replay_data.h"

#define KIND(name) MODEL_Kind_##name

enum { MAX_ENTITIES = 512, MAX_ENTRIES = 16384, MAX_QUEUED = 1024, FILTERS = 5, SHAPES = 5, COMPONENTS = 4 };
enum { NEAR = 1, FAR = 2, LOW = 4, HIGH = 8, ALIVE = 16 };

// Entities are numbered in the order of spawning. An operation on a link has its target in the hundreds of `value`.
typedef struct {
    int kind, which, entity, value;
} Entry;

typedef struct {
    Entry entries[MAX_ENTRIES];
    int length, read;
    unsigned seed;
} Trace;

typedef struct {
    int components, values[2];
    bool is_alive, is_hidden, has_notice[2];
} Thing;

typedef struct {
    Trace *trace;
    Thing things[MAX_ENTITIES];
    Entry queue[MAX_QUEUED];
    Entry delayed[MAX_QUEUED]; // in posting order; `which` is the time
    Links links;
    int32_t pile_count, pile[PILE_CAPACITY];
    int thing_count, queued, delayed_count, open_loops, now;
} Model;

static const int handler_order[FILTERS] = {3, 1, 4, 0, 2};
static const int required[FILTERS] = {NEAR, FAR, NEAR | FAR, 0, 0};
static const int excluded[FILTERS] = {0, LOW, HIGH, 0, FAR};
static const int shapes[SHAPES] = {0, NEAR, FAR | HIGH, NEAR | FAR, NEAR | FAR | LOW | HIGH};

// Stands for the components of an entity before it is spawned or after it is removed.
enum { NOWHERE = -1 };

static bool passes(int components, int filter) {
    if (components == NOWHERE || (filter == 3 && !(components & (LOW | HIGH)))) return false;
    return (components & required[filter]) == required[filter] && !(components & excluded[filter]);
}

static bool is_member(const Thing *thing, int filter) {
    return thing->is_alive && !thing->is_hidden && passes(thing->components, filter);
}

static int state_of(const Thing *thing) {
    return thing->components | (thing->is_alive ? ALIVE : 0) | (thing->components & NEAR ? thing->values[0] << 8 : 0) |
           (thing->components & FAR ? thing->values[1] << 16 : 0);
}

static void disagree(const Trace *trace, const char *why) {
    for (int i = 0; i <= trace->read && i < trace->length; i++) {
        Entry entry = trace->entries[i];
        print_error("%s %d, entity %d, value %#x\n", model_Kind_name((model_Kind)entry.kind), entry.which, entry.entity,
                    (unsigned)entry.value);
    }
    fail_msg("seed %u, entry %d of %d: %s", trace->seed, trace->read + 1, trace->length, why);
}

static Entry peek(const Trace *trace) {
    return trace->read < trace->length ? trace->entries[trace->read] : (Entry){.kind = KIND(result), .entity = -1};
}

static void predict(Model *model, Entry expected) {
    Entry actual = peek(model->trace);
    if (memcmp(&actual, &expected, sizeof actual) != 0) {
        char why[100];
        (void)snprintf(why, sizeof why, "expected %s %d, entity %d, value %#x",
                       model_Kind_name((model_Kind)expected.kind), expected.which, expected.entity,
                       (unsigned)expected.value);
        disagree(model->trace, why);
    }
    model->trace->read++;
}

static bool replay_operation(Model *model, bool is_outermost);

static void replay_block(Model *model) {
    while (replay_operation(model, false)) continue;
}

static void replay_handler(Model *model, int kind, int filter, int entity) {
    predict(model, (Entry){kind, filter, entity, state_of(&model->things[entity])});
    replay_block(model);
}

// Runs the handlers of the filters that `inside` passes and `outside` does not.
static void replay_crossing(Model *model, int kind, int entity, int inside, int outside) {
    for (int i = 0; i < FILTERS; i++) {
        int filter = handler_order[i];
        if (passes(inside, filter) && !passes(outside, filter)) replay_handler(model, kind, filter, entity);
    }
}

// Gives the amount as the handlers left it, or -1.
static int replay_send(Model *model, int entity, int amount) {
    const Thing *thing = &model->things[entity];
    if (!thing->is_alive) return -1;
    for (int i = 0; i < FILTERS && thing->is_alive; i++) {
        int filter = handler_order[i];
        // The host's listener has priority 0, so it comes just before the one handler below that.
        if (filter == 2) {
            amount *= 2;
            replay_handler(model, KIND(on_ping), FILTERS, entity);
        }
        if (!thing->is_alive || !passes(thing->components, filter)) continue;
        amount += filter + 1;
        replay_handler(model, KIND(on_ping), filter, entity);
        if (filter == 0 && amount % 7 == 0) return -1;
    }
    return amount;
}

static void enqueue(Model *model, Entry entry) {
    assert_true(model->queued < MAX_QUEUED);
    model->queue[model->queued++] = entry;
}

static void write_value(Model *model, Entry write) {
    Thing *thing = &model->things[write.entity];
    thing->values[write.which] = write.value;
    if (thing->has_notice[write.which]) return;
    thing->has_notice[write.which] = true;
    enqueue(model, (Entry){KIND(on_change), write.which, write.entity, 0});
}

static void replay_notice(Model *model, Entry notice) {
    Thing *thing = &model->things[notice.entity];
    for (int i = 0; i < FILTERS && thing->is_alive; i++) {
        int filter = handler_order[i];
        if ((required[filter] & 1 << notice.which) && passes(thing->components, filter))
            replay_handler(model, KIND(on_change), filter, notice.entity);
    }
    thing->has_notice[notice.which] = false;
}

static void replay_move(Model *model, Entry move, int after) {
    Thing *thing = &model->things[move.entity];
    int before = thing->components;
    replay_crossing(model, KIND(on_exit), move.entity, before, after);
    thing->components = after == NOWHERE ? 0 : after;
    if (after == NOWHERE) {
        end_links(&model->links, -1, move.entity, -1);
        end_links(&model->links, -1, -1, move.entity);
    }
    if (move.kind == KIND(add) && move.which < 2) {
        if (before == after) write_value(model, move);
        thing->values[move.which] = move.value;
    }
    replay_crossing(model, KIND(on_enter), move.entity, after, before);
}

static void replay_drain(Model *model) {
    for (int i = 0; i < model->queued; i++) {
        Entry entry = model->queue[i];
        const Thing *thing = &model->things[entry.entity];
        if (entry.kind == KIND(destroy)) replay_move(model, entry, NOWHERE);
        if (!thing->is_alive) continue;
        switch (entry.kind) {
        case KIND(add): replay_move(model, entry, thing->components | 1 << entry.which); break;
        case KIND(remove): replay_move(model, entry, thing->components & ~(1 << entry.which)); break;
        case KIND(post): replay_send(model, entry.entity, entry.value); break;
        default: replay_notice(model, entry); break;
        }
    }
    model->queued = 0;
}

static void replay_loop(Model *model, int filter, bool leaves_early) {
    bool was_visited[MAX_ENTITIES] = {0};
    model->open_loops++;
    while (peek(model->trace).kind == KIND(visit)) {
        // A batch of the host's has several visits, and then one block.
        for (Entry visit; (visit = peek(model->trace)).kind == KIND(visit);) {
            const Thing *thing = &model->things[visit.entity];
            if (!is_member(thing, filter) || was_visited[visit.entity]) disagree(model->trace, "a visit too many");
            was_visited[visit.entity] = true;
            predict(model, (Entry){KIND(visit), filter, visit.entity, state_of(thing)});
        }
        replay_block(model);
    }
    int visited = 0, missed = 0;
    for (int i = 0; i < model->thing_count; i++) {
        visited += was_visited[i];
        missed += !was_visited[i] && is_member(&model->things[i], filter);
    }
    if (missed && !(leaves_early && visited)) disagree(model->trace, "the loop missed an entity");
    if (--model->open_loops) return;
    for (int i = 0; i < model->thing_count; i++) model->things[i].is_hidden = false;
}

static void replay_update(Model *model) {
    int earlier_posts = model->delayed_count, kept = 0;
    model->now++;
    expire_links(&model->links, model->now);
    for (int time = model->now - 1; time <= model->now; time++) {
        for (int i = 0; i < earlier_posts; i++) {
            if (model->delayed[i].which != time) continue;
            model->delayed[i].kind = KIND(done);
            replay_send(model, model->delayed[i].entity, model->delayed[i].value);
            replay_drain(model);
        }
    }
    for (int i = 0; i < model->delayed_count; i++)
        if (model->delayed[i].kind != KIND(done)) model->delayed[kept++] = model->delayed[i];
    model->delayed_count = kept;
    replay_block(model);
}

static int replay_spawn(Model *model, int shape) {
    int entity = model->thing_count++;
    model->things[entity] =
        (Thing){.components = shapes[shape], .values = {1, 2}, .is_alive = true, .is_hidden = model->open_loops > 0};
    replay_crossing(model, KIND(on_enter), entity, shapes[shape], NOWHERE);
    return entity;
}

// The oldest link that is newer than `age`, and leads this way from the entity to a living one.
static const Link *next_link(const Model *model, int way, int entity, int age) {
    for (const Link *link = model->links.items; link < model->links.items + model->links.count; link++)
        if (link->age > age && link->relation == way / 2 && link->ends[way % 2] == entity &&
            model->things[link->ends[1 - way % 2]].is_alive)
            return link;
    return NULL;
}

static int count_links(const Model *model, int way, int entity) {
    int count = 0;
    for (const Link *link = next_link(model, way, entity, 0); link; link = next_link(model, way, entity, link->age))
        count++;
    return count;
}

static void replay_following(Model *model, int way, int entity) {
    int newest = model->links.made;
    const Link *link;
    for (int age = 0; (link = next_link(model, way, entity, age)) && link->age <= newest;) {
        age = link->age;
        replay_handler(model, KIND(meet), way, link->ends[1 - way % 2]);
    }
}

static void replay_linking(Model *model, Entry change) {
    int target = change.value / 100, value = change.value % 100;
    if (!model->things[change.entity].is_alive || !model->things[target].is_alive) return;
    Link *link = obtain_link(&model->links, change.kind == KIND(link) ? change.which : BOND, change.entity, target);
    if (change.kind == KIND(link)) {
        link->value = value;
        link->heat = link->deadline = 0;
    } else {
        write_link(link, change.which, value, model->now);
    }
}

// All that it cascades to die at once, and leave nearest first.
static void replay_destroy(Model *model, int entity) {
    if (!model->things[entity].is_alive) return;
    model->things[entity].is_alive = false;
    enqueue(model, (Entry){KIND(destroy), 0, entity, 0});
    for (int i = model->queued - 1; i < model->queued; i++) {
        for (int relation = HELD; relation <= PART; relation++) {
            for (const Link *link; (link = next_link(model, 2 * relation + 1, model->queue[i].entity, 0));) {
                model->things[link->ends[0]].is_alive = false;
                enqueue(model, (Entry){KIND(destroy), 0, link->ends[0], 0});
            }
        }
    }
}

// Gives false at the end of a block.
static bool replay_operation(Model *model, bool is_outermost) {
    Entry next = peek(model->trace);
    if (next.kind >= KIND(result)) disagree(model->trace, "expected an operation");
    model->trace->read++;
    Thing *thing = &model->things[next.entity];
    Entry result = {KIND(result), 0, next.entity, 0};
    switch (next.kind) {
    case KIND(done): return false;
    case KIND(spawn): result.entity = replay_spawn(model, next.which); break;
    case KIND(send): result.value = replay_send(model, next.entity, next.value); break;
    case KIND(look): result.value = state_of(thing); break;
    case KIND(loop): replay_loop(model, next.which, next.value % 4 == 0); break;
    case KIND(call): replay_block(model); break;
    case KIND(update): replay_update(model); break;
    case KIND(destroy): replay_destroy(model, next.entity); break;
    case KIND(link):
    case KIND(write_link): replay_linking(model, next); break;
    case KIND(unlink): end_links(&model->links, next.which, next.entity, next.value / 100); break;
    case KIND(read_links): result.value = digest_links(&model->links, next.entity, next.value / 100, model->now); break;
    case KIND(count_links): result.value = count_links(model, next.which, next.entity); break;
    case KIND(follow): replay_following(model, next.which, next.entity); break;
    case KIND(pile): result.value = change_pile(&model->pile_count, model->pile, next.which, next.value); break;
    case KIND(count):
        for (int i = 0; i < model->thing_count; i++) result.value += is_member(&model->things[i], next.which);
        break;
    case KIND(write):
        if (thing->components & 1 << next.which) write_value(model, next);
        break;
    case KIND(post_after):
        assert_true(model->delayed_count < MAX_QUEUED);
        next.which += model->now;
        if (thing->is_alive) model->delayed[model->delayed_count++] = next;
        break;
    default:
        if (thing->is_alive) enqueue(model, next);
        break;
    }
    if (is_outermost) replay_drain(model);
    predict(model, result);
    return true;
}

#endif
