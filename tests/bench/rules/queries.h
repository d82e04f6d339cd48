/* Gives Tenet the facts that the interpreter reads from a problem. */
#ifndef BENCH_QUERIES_H
#define BENCH_QUERIES_H

#include "problem.h"
#include "talk.h"

/* Also spawns the query's two entities. */
talk_Talk_query translate(tn_world *w, const Problem *problem, const Query *query);

tn_entity spawn_holder(tn_world *w, const Holder *holder);

#endif
