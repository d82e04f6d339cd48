/* Runs instructions. A call of a routine stays in the one loop, so only sends, matches and the host use the C stack. */
#include <tenet/compiler.h>

#include "machine.h"

enum { WEIGHT = 5 };

/* The slots that a frame starts with: its own address, and how to go on with its caller. `call` is 0 where that is the
 * runtime. */
enum { HEAD_SELF = 0, HEAD_CALL = 8, HEAD_CALLER = 16, HEAD_BLOCK = 24, HEAD_TOP = 32 };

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
#define HEAD(slot) tn_address(load_uint64_t(frame + (slot)))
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

/* Where the C compiler allows it, each instruction ends in a jump of its own to the next, which processors predict far
 * better than the one jump of a `switch`. */
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__) && !defined(__wasm__)
#pragma GCC diagnostic ignored "-Wpedantic"
#define OP(name) TN_OP_##name : at_##name
#define AT(name) [TN_OP_##name] = &&at_##name
#define NEXT goto *places[at->opcode]
#else
#define OP(name) TN_OP_##name
#define NEXT continue
#endif

/* False after stopping. A run of large copies with no loop in it must stop too. */
static inline bool charge_for_bytes(tn_world *w, uint32_t size) {
    tn_charge(w, size / 64);
    return TN_LIKELY(w->machine.steps < w->machine.watched_from) || tn_watch_step(w, "", UINT8_MAX);
}

static bool next_batch(const tn_world *w, tn_walk *walk) {
    if (!tn_cursor_next(w, &walk->cursor)) return false;
    walk->row = 0;
    walk->entity = *walk->cursor.entities;
    return true;
}

/* `routine` is the first that runs, and is blamed for malformed code. */
static uint64_t run(tn_world *w, const tn_routine *routine, char *frame, tn_debts *debts) {
#ifdef AT
    static const void *const places[] = {AT(CONSTANT),
                                         AT(MOVE),
                                         AT(LOAD_I8),
                                         AT(LOAD_I16),
                                         AT(LOAD_I32),
                                         AT(LOAD_8),
                                         AT(LOAD_16),
                                         AT(LOAD_32),
                                         AT(LOAD_64),
                                         AT(OFFSET),
                                         AT(OFFSET_I32),
                                         AT(ADD_I32),
                                         AT(SUBTRACT_I32),
                                         AT(MULTIPLY_I32),
                                         AT(ADD_64),
                                         AT(SUBTRACT_64),
                                         AT(MULTIPLY_64),
                                         AT(ADD_F32),
                                         AT(SUBTRACT_F32),
                                         AT(MULTIPLY_F32),
                                         AT(DIVIDE_F32),
                                         AT(ADD_F64),
                                         AT(SUBTRACT_F64),
                                         AT(MULTIPLY_F64),
                                         AT(DIVIDE_F64),
                                         AT(AND),
                                         AT(COMPUTE),
                                         AT(CONVERT),
                                         AT(NOW),
                                         AT(DT),
                                         AT(SINGLETON),
                                         AT(COMPONENT),
                                         AT(ELEMENT),
                                         AT(CALL),
                                         AT(SERVICE),
                                         AT(STORE_8),
                                         AT(STORE_16),
                                         AT(STORE_32),
                                         AT(STORE_64),
                                         AT(COPY),
                                         AT(CLEAR),
                                         AT(UNNEST),
                                         AT(START_WALK),
                                         AT(RETURN),
                                         AT(JUMP),
                                         AT(IF_EQUAL),
                                         AT(IF_LESS),
                                         AT(IF_BELOW),
                                         AT(IF_EQUAL_CONSTANT),
                                         AT(IF_LESS_CONSTANT),
                                         AT(IF_EQUAL_F32),
                                         AT(IF_LESS_F32),
                                         AT(IF_AT_MOST_F32),
                                         AT(IF_EQUAL_F64),
                                         AT(IF_LESS_F64),
                                         AT(IF_AT_MOST_F64),
                                         AT(IF_HAS),
                                         AT(IF_ALIVE),
                                         AT(IF_HALTED),
                                         AT(IF_ON),
                                         AT(IF_NESTS),
                                         AT(IF_BATCH),
                                         AT(REPEAT),
                                         AT(COUNT_UP),
                                         AT(NEXT_ROW)};
#endif
    const tn_pack *pack = tn_pack_of(w);
    const tn_record_info *components = pack->module.components;
    tn_machine *machine = &w->machine;
    for (const tn_instruction *at = routine->code;;) {
        switch ((tn_opcode)at->opcode) {
        case OP(CONSTANT): GIVE((uint64_t)at->c << 32 | at->b);
        case OP(MOVE): GIVE(B);
        case OP(LOAD_I8): GIVE((uint64_t)(int64_t)load_int8_t(PLACE));
        case OP(LOAD_I16): GIVE((uint64_t)(int64_t)load_int16_t(PLACE));
        case OP(LOAD_I32): GIVE((uint64_t)(int64_t)load_int32_t(PLACE));
        case OP(LOAD_8): GIVE(load_uint8_t(PLACE));
        case OP(LOAD_16): GIVE(load_uint16_t(PLACE));
        case OP(LOAD_32): GIVE(load_uint32_t(PLACE));
        case OP(LOAD_64): GIVE(load_uint64_t(PLACE));
        case OP(OFFSET): GIVE(B + SIGNED_C);
        case OP(OFFSET_I32): GIVE(as_i32(B + at->c));
        case OP(ADD_I32): GIVE(as_i32(B + C));
        case OP(SUBTRACT_I32): GIVE(as_i32(B - C));
        case OP(MULTIPLY_I32): GIVE(as_i32(B * C));
        case OP(ADD_64): GIVE(B + C);
        case OP(SUBTRACT_64): GIVE(B - C);
        case OP(MULTIPLY_64): GIVE(B * C);
        case OP(ADD_F32): GIVE(tn_of_f32(tn_as_f32(B) + tn_as_f32(C)));
        case OP(SUBTRACT_F32): GIVE(tn_of_f32(tn_as_f32(B) - tn_as_f32(C)));
        case OP(MULTIPLY_F32): GIVE(tn_of_f32(tn_as_f32(B) * tn_as_f32(C)));
        case OP(DIVIDE_F32): GIVE(tn_of_f32(tn_as_f32(B) / tn_as_f32(C)));
        case OP(ADD_F64): GIVE(tn_of_f64(tn_as_f64(B) + tn_as_f64(C)));
        case OP(SUBTRACT_F64): GIVE(tn_of_f64(tn_as_f64(B) - tn_as_f64(C)));
        case OP(MULTIPLY_F64): GIVE(tn_of_f64(tn_as_f64(B) * tn_as_f64(C)));
        case OP(DIVIDE_F64): GIVE(tn_of_f64(tn_as_f64(B) / tn_as_f64(C)));
        case OP(AND): GIVE(B & C);
        case OP(COMPUTE): GIVE(tn_compute((tn_operation)at->x, (tn_kind)at->y, B, C));
        case OP(CONVERT): GIVE(tn_convert_scalar((tn_kind)at->x, (tn_kind)at->y, B, at->c));
        case OP(NOW): GIVE(tn_of_f64(w->now));
        case OP(DT): GIVE(tn_of_f32(w->dt));
        case OP(SINGLETON): GIVE(tn_slot_for(w->singletons[at->c]));
        case OP(COMPONENT): {
            const void *component = tn_find(w, B, at->c, components[at->c].loose, components[at->c].size);
            if (TN_UNLIKELY(!component)) break;
            GIVE(tn_slot_for(component));
        }
        case OP(ELEMENT):
            if (TN_UNLIKELY(C >= at[1].b)) break;
            put(frame + at->a, B + C * at[1].a);
            at += 2;
            NEXT;
        case OP(CALL): {
            /* The arguments are already where the callee's frame will be, unless that does not fit in this block. */
            const tn_routine *callee = &pack->routines[at->c];
            tn_stack_mark mark = {machine->block, machine->top};
            char *caller = frame;
            frame += at->b;
            if (TN_LIKELY(callee->frame_size <= (size_t)(machine->block->end - frame))) {
                machine->top = frame + callee->frame_size;
            } else {
                char *moved = tn_push_slowly(w, callee->frame_size, callee->where);
                if (!moved) return 0;
                frame = memcpy(moved, frame, callee->parameters_end);
            }
            put(frame + HEAD_SELF, tn_slot_for(frame));
            put(frame + HEAD_CALL, tn_slot_for(at));
            put(frame + HEAD_CALLER, tn_slot_for(caller));
            put(frame + HEAD_BLOCK, tn_slot_for(mark.block));
            put(frame + HEAD_TOP, tn_slot_for(mark.top));
            if (!tn_take_step(w, callee->where, UINT8_MAX)) return 0;
            at = callee->code;
            NEXT;
        }
        case OP(SERVICE): {
            uint64_t value = tn_serve(w, (tn_service)at->x, (const uint64_t *)(void *)(frame + at->b), debts);
            if (TN_UNLIKELY(machine->is_stopped)) return 0;
            GIVE(value);
        }
        case OP(STORE_8): STORE(uint8_t);
        case OP(STORE_16): STORE(uint16_t);
        case OP(STORE_32): STORE(uint32_t);
        case OP(STORE_64): STORE(uint64_t);
        case OP(COPY):
            tn_copy_value(tn_address(A), tn_address(B), at->c);
            if (!charge_for_bytes(w, at->c)) return 0;
            at++;
            NEXT;
        case OP(CLEAR):
            memset(frame + at->b, 0, at->c);
            if (!charge_for_bytes(w, at->c)) return 0;
            at++;
            NEXT;
        case OP(UNNEST):
            if (TN_UNLIKELY(!debts->nests)) break;
            debts->nests--;
            tn_unnest(w);
            at++;
            NEXT;
        case OP(START_WALK):
            WALK->cursor = tn_cursor_start(at->c);
            at++;
            NEXT;
        case OP(RETURN): {
            uint64_t result = B;
            at = HEAD(HEAD_CALL);
            if (!at) return result;
            tn_restore_stack(w, (tn_stack_mark){HEAD(HEAD_BLOCK), HEAD(HEAD_TOP)});
            frame = HEAD(HEAD_CALLER);
            GIVE(result);
        }
        case OP(JUMP): at += (int32_t)at->a; NEXT;
        case OP(IF_EQUAL): JUMP_IF(B == C);
        case OP(IF_LESS): JUMP_IF((int64_t)B < (int64_t)C);
        case OP(IF_BELOW): JUMP_IF(B < C);
        case OP(IF_EQUAL_CONSTANT): JUMP_IF(B == SIGNED_C);
        case OP(IF_LESS_CONSTANT): JUMP_IF((int64_t)B < (int64_t)SIGNED_C);
        case OP(IF_EQUAL_F32): JUMP_IF(tn_as_f32(B) == tn_as_f32(C));
        case OP(IF_LESS_F32): JUMP_IF(tn_as_f32(B) < tn_as_f32(C));
        case OP(IF_AT_MOST_F32): JUMP_IF(tn_as_f32(B) <= tn_as_f32(C));
        case OP(IF_EQUAL_F64): JUMP_IF(tn_as_f64(B) == tn_as_f64(C));
        case OP(IF_LESS_F64): JUMP_IF(tn_as_f64(B) < tn_as_f64(C));
        case OP(IF_AT_MOST_F64): JUMP_IF(tn_as_f64(B) <= tn_as_f64(C));
        case OP(IF_HAS): JUMP_IF(tn_has(w, B, at->c, components[at->c].loose));
        case OP(IF_ALIVE): JUMP_IF(tn_is_alive(w, B));
        case OP(IF_HALTED): JUMP_IF((w->halted & at->c) != 0);
        case OP(IF_ON): JUMP_IF(!w->disabled_systems[at->c]);
        case OP(IF_NESTS): {
            bool nests = tn_nest(w, pack->texts[at->c]);
            debts->nests += nests;
            JUMP_IF(nests);
        }
        case OP(IF_BATCH): JUMP_IF(next_batch(w, WALK));
        case OP(REPEAT): TURN;
        case OP(COUNT_UP):
            if (B == load_uint64_t(frame + at->b + 8)) {
                at++;
                NEXT;
            }
            put(frame + at->b, B + 1);
            TURN;
        case OP(NEXT_ROW):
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
    tn_stack_mark mark = tn_mark_stack(w);
    char *frame = tn_push(w, routine->frame_size, routine->where);
    uint64_t result = 0;
    if (frame && tn_take_step(w, routine->where, UINT8_MAX)) {
        tn_debts debts = {0, 0, 0};
        put(frame + HEAD_SELF, tn_slot_for(frame));
        put(frame + HEAD_CALL, 0);
        for (uint32_t at = TN_FRAME_HEAD; at < routine->parameters_end; at += 8) put(frame + at, *arguments++);
        result = run(w, routine, frame, &debts);
        w->depth -= debts.nests;
        w->judging -= debts.guards;
        while (debts.loops--) tn_loop_end(w);
    }
    tn_restore_stack(w, mark);
    w->machine.weight -= WEIGHT;
    return result;
}
