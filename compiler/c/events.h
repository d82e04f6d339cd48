// The functions that send an event: what the runtime does for any event, specialised for each.
#ifndef TENET_C_EVENTS_H
#define TENET_C_EVENTS_H

#include "c/definition.h"

// Whether its tn_entry leads to tn_shared_send.
bool shares_send(const Emitter *emitter, const Record *event);
void name_events(Emitter *emitter);
void emit_event_functions(Emitter *emitter, const Record *event);

#endif
