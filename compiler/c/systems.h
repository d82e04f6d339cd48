// Systems' blocks, and the sending of events, as C.
#ifndef TENET_EMIT_SYSTEMS_H
#define TENET_EMIT_SYSTEMS_H

#include "c/emitter.h"

// The functions of one event. Those that give a bool give false when it is cancelled.
typedef struct {
    const char *handle;  // bool (w, target, T *): its handlers, in a straight line
    const char *send;    // bool (w, target, T *): those and its listeners, on the world's stream
    const char *deliver; // as tn_event_info has them
    const char *tell;
} EventNames;

const EventNames *event_names(Emitter *emitter, const Record *event);
const char *block_name(Emitter *emitter, const SystemBlock *block);

// C for a number, with its name in a comment.
const char *event_number(Emitter *emitter, const Record *event);
const char *system_number(Emitter *emitter, const System *system);

// The parameters of a listener, after the world and the target: ", game_Damage *event", or nothing.
const char *event_parameter(Emitter *emitter, const Record *event, const char *qualifier);

void emit_systems(Emitter *emitter);

#endif
