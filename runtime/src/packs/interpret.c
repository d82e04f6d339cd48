/* Runs instructions. A call of a routine stays in the one loop, so only sends, matches and the host use the C stack. */
#include <tenet/compiler.h>

#include "machine.h"

enum { WEIGHT = 5 };

/* What a frame starts with, after its own address: how to go on with its caller. */
typedef struct frame_head {
    uint64_t self;
    const tn_instruction *call; /* NULL where the runtime is the caller */
    char *caller;
    tn_stack_mark mark;
} frame_head;

/* A frame's bytes hold values of many types in turn, so they are only ever copied. */
#define DEFINE_ACCESS(T)                                                                                               \
    static inline T load_##T(const void *place) {                                                                      \
        T value = 0;                                                                                                   \
        memcpy(&value, place, sizeof value);                                                                           \
        return value;                                                                                                  \
    }
DEFINE_ACCESS(int8_t)
DEFINE_ACCESS(int16_t)
DEFINE_ACCESS(int32_t)
DEFINE_ACCESS(uint8_t)
DEFINE_ACCESS(uint16_t)
DEFINE_ACCESS(uint32_t)
DEFINE_ACCESS(uint64_t)

static inline void put(char *slot, uint64_t value) { memcpy(slot, &value, sizeof value); }
static inline uint64_t as_i32(uint64_t value) { return (uint64_t)(int64_t)(int32_t)(uint32_t)value; }

#define A load_uint64_t(frame + at->a)
#define B load_uint64_t(frame + at->b)
#define C load_uint64_t(frame + at->c)
#define SIGNED_C as_i32(at->c)
#define PLACE ((char *)tn_address(B) + at->c)
#define WALK ((tn_walk *)(void *)(frame + at->b))

#define GIVE(value)                                                                                                    \
    put(frame + at->a, value);                                                                                         \
    at++;                                                                                                              \
    NEXT
#define STORE(T)                                                                                                       \
    memcpy(PLACE, &(T){(T)A}, sizeof(T));                                                                              \
    at++;                                                                                                              \
    NEXT
#define JUMP_IF(test)                                                                                                  \
    if ((test) == at->x) {                                                                                             \
        at += (int32_t)at->a;                                                                                          \
        NEXT;                                                                                                          \
    }                                                                                                                  \
    at++;                                                                                                              \
    NEXT
#define TURN                                                                                                           \
    if (!tn_take_step(w, pack->texts[at->c], at->x)) return 0;                                                         \
    at += (int32_t)at->a;                                                                                              \
    NEXT
#define NEXT continue

static bool next_batch(const tn_world *w, tn_walk *walk) {
    if (!tn_cursor_next(w, &walk->cursor)) return false;
    walk->row = 0;
    walk->entity = *walk->cursor.entities;
    return true;
}

/* `routine` is the first that runs, and is blamed for malformed code. */
static uint64_t run(tn_world *w, const tn_routine *routine, char *frame, tn_debts *debts) {
    const tn_pack *pack = tn_pack_of(w);
    const tn_record_info *components = pack->module.components;
    tn_machine *machine = &w->machine;
    for (const tn_instruction *at = routine->code;;) {
        switch ((tn_opcode)at->opcode) {
        case TN_OP_CONSTANT: GIVE((uint64_t)at->c << 32 | at->b);
        case TN_OP_MOVE: GIVE(B);
        case TN_OP_LOAD_I8: GIVE((uint64_t)(int64_t)load_int8_t(PLACE));
        case TN_OP_LOAD_I16: GIVE((uint64_t)(int64_t)load_int16_t(PLACE));
        case TN_OP_LOAD_I32: GIVE((uint64_t)(int64_t)load_int32_t(PLACE));
        case TN_OP_LOAD_8: GIVE(load_uint8_t(PLACE));
        case TN_OP_LOAD_16: GIVE(load_uint16_t(PLACE));
        case TN_OP_LOAD_32: GIVE(load_uint32_t(PLACE));
        case TN_OP_LOAD_64: GIVE(load_uint64_t(PLACE));
        case TN_OP_OFFSET: GIVE(B + SIGNED_C);
        case TN_OP_OFFSET_I32: GIVE(as_i32(B + at->c));
        case TN_OP_ADD_I32: GIVE(as_i32(B + C));
        case TN_OP_SUBTRACT_I32: GIVE(as_i32(B - C));
        case TN_OP_MULTIPLY_I32: GIVE(as_i32(B * C));
        case TN_OP_ADD_64: GIVE(B + C);
        case TN_OP_SUBTRACT_64: GIVE(B - C);
        case TN_OP_MULTIPLY_64: GIVE(B * C);
        case TN_OP_ADD_F32: GIVE(tn_of_f32(tn_as_f32(B) + tn_as_f32(C)));
        case TN_OP_SUBTRACT_F32: GIVE(tn_of_f32(tn_as_f32(B) - tn_as_f32(C)));
        case TN_OP_MULTIPLY_F32: GIVE(tn_of_f32(tn_as_f32(B) * tn_as_f32(C)));
        case TN_OP_DIVIDE_F32: GIVE(tn_of_f32(tn_as_f32(B) / tn_as_f32(C)));
        case TN_OP_ADD_F64: GIVE(tn_of_f64(tn_as_f64(B) + tn_as_f64(C)));
        case TN_OP_SUBTRACT_F64: GIVE(tn_of_f64(tn_as_f64(B) - tn_as_f64(C)));
        case TN_OP_MULTIPLY_F64: GIVE(tn_of_f64(tn_as_f64(B) * tn_as_f64(C)));
        case TN_OP_DIVIDE_F64: GIVE(tn_of_f64(tn_as_f64(B) / tn_as_f64(C)));
        case TN_OP_AND: GIVE(B & C);
        case TN_OP_COMPUTE: GIVE(tn_compute((tn_operation)at->x, (tn_kind)at->y, B, C));
        case TN_OP_CONVERT: GIVE(tn_convert_scalar((tn_kind)at->x, (tn_kind)at->y, B, at->c));
        case TN_OP_NOW: GIVE(tn_of_f64(w->now));
        case TN_OP_DT: GIVE(tn_of_f32(w->dt));
        case TN_OP_SINGLETON: GIVE(tn_slot_for(w->singletons[at->c]));
        case TN_OP_COMPONENT: {
            const void *component = tn_find(w, B, at->c, components[at->c].loose, components[at->c].size);
            if (TN_UNLIKELY(!component)) break;
            GIVE(tn_slot_for(component));
        }
        case TN_OP_ELEMENT:
            if (TN_UNLIKELY(C >= at[1].b)) break;
            put(frame + at->a, B + C * at[1].a);
            at += 2;
            NEXT;
        case TN_OP_CALL: {
            /* The arguments are already where the callee's frame will be, unless that does not fit in this block. */
            const tn_routine *callee = &pack->routines[at->c];
            frame_head head = {0, at, frame, {machine->block, machine->top}};
            frame += at->b;
            if (TN_LIKELY(callee->frame_size <= (size_t)(machine->block->end - frame))) {
                machine->top = frame + callee->frame_size;
            } else {
                char *moved = tn_push_slowly(w, callee->frame_size, callee->where);
                if (!moved) return 0;
                frame = memcpy(moved, frame, callee->parameters_end);
            }
            head.self = tn_slot_for(frame);
            memcpy(frame, &head, sizeof head);
            if (!tn_take_step(w, callee->where, UINT8_MAX)) return 0;
            at = callee->code;
            NEXT;
        }
        case TN_OP_SERVICE: {
            uint64_t value = tn_serve(w, (tn_service)at->x, (const uint64_t *)(void *)(frame + at->b), debts);
            if (TN_UNLIKELY(machine->is_stopped)) return 0;
            GIVE(value);
        }
        case TN_OP_STORE_8: STORE(uint8_t);
        case TN_OP_STORE_16: STORE(uint16_t);
        case TN_OP_STORE_32: STORE(uint32_t);
        case TN_OP_STORE_64: STORE(uint64_t);
        case TN_OP_COPY:
            tn_copy_value(tn_address(A), tn_address(B), at->c);
            tn_charge(w, at->c / 64);
            at++;
            NEXT;
        case TN_OP_CLEAR:
            memset(frame + at->b, 0, at->c);
            tn_charge(w, at->c / 64);
            at++;
            NEXT;
        case TN_OP_UNNEST:
            if (TN_UNLIKELY(!debts->nests)) break;
            debts->nests--;
            tn_unnest(w);
            at++;
            NEXT;
        case TN_OP_START_WALK:
            WALK->cursor = tn_cursor_start(at->c);
            at++;
            NEXT;
        case TN_OP_RETURN: {
            uint64_t result = B;
            frame_head head;
            memcpy(&head, frame, sizeof head);
            if (!head.call) return result;
            tn_restore_stack(w, head.mark);
            frame = head.caller;
            at = head.call;
            GIVE(result);
        }
        case TN_OP_JUMP: at += (int32_t)at->a; NEXT;
        case TN_OP_IF_EQUAL: JUMP_IF(B == C);
        case TN_OP_IF_LESS: JUMP_IF((int64_t)B < (int64_t)C);
        case TN_OP_IF_BELOW: JUMP_IF(B < C);
        case TN_OP_IF_EQUAL_CONSTANT: JUMP_IF(B == SIGNED_C);
        case TN_OP_IF_LESS_CONSTANT: JUMP_IF((int64_t)B < (int64_t)SIGNED_C);
        case TN_OP_IF_EQUAL_F32: JUMP_IF(tn_as_f32(B) == tn_as_f32(C));
        case TN_OP_IF_LESS_F32: JUMP_IF(tn_as_f32(B) < tn_as_f32(C));
        case TN_OP_IF_AT_MOST_F32: JUMP_IF(tn_as_f32(B) <= tn_as_f32(C));
        case TN_OP_IF_EQUAL_F64: JUMP_IF(tn_as_f64(B) == tn_as_f64(C));
        case TN_OP_IF_LESS_F64: JUMP_IF(tn_as_f64(B) < tn_as_f64(C));
        case TN_OP_IF_AT_MOST_F64: JUMP_IF(tn_as_f64(B) <= tn_as_f64(C));
        case TN_OP_IF_HAS: JUMP_IF(tn_has(w, B, at->c, components[at->c].loose));
        case TN_OP_IF_ALIVE: JUMP_IF(tn_is_alive(w, B));
        case TN_OP_IF_HALTED: JUMP_IF((w->halted & at->c) != 0);
        case TN_OP_IF_ON: JUMP_IF(!w->disabled_systems[at->c]);
        case TN_OP_IF_NESTS: {
            bool nests = tn_nest(w, pack->texts[at->c]);
            debts->nests += nests;
            JUMP_IF(nests);
        }
        case TN_OP_IF_BATCH: JUMP_IF(next_batch(w, WALK));
        case TN_OP_REPEAT: TURN;
        case TN_OP_COUNT_UP:
            if (B == load_uint64_t(frame + at->b + 8)) {
                at++;
                NEXT;
            }
            put(frame + at->b, B + 1);
            TURN;
        case TN_OP_NEXT_ROW:
            if (++WALK->row == WALK->cursor.count) {
                at++;
                NEXT;
            }
            WALK->entity = WALK->cursor.entities[WALK->row];
            TURN;
        }
        tn_stop_malformed(w, routine->where);
        return 0;
    }
}

uint64_t tn_interpret(tn_world *w, const tn_routine *routine, const uint64_t *arguments) {
    if (w->machine.is_stopped || !tn_add_weight(w, WEIGHT, routine->where)) return 0;
    frame_head head = {0, NULL, NULL, tn_mark_stack(w)};
    char *frame = tn_push(w, routine->frame_size, routine->where);
    uint64_t result = 0;
    if (frame && tn_take_step(w, routine->where, UINT8_MAX)) {
        tn_debts debts = {0, 0, 0};
        head.self = tn_slot_for(frame);
        memcpy(frame, &head, sizeof head);
        for (uint32_t at = TN_FRAME_HEAD; at < routine->parameters_end; at += 8) put(frame + at, *arguments++);
        result = run(w, routine, frame, &debts);
        w->depth -= debts.nests;
        w->judging -= debts.guards;
        while (debts.loops--) tn_loop_end(w);
    }
    tn_restore_stack(w, head.mark);
    w->machine.weight -= WEIGHT;
    return result;
}
