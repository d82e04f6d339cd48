// The keys by which choices know their rules.
#ifndef TENET_SEMA_CHOICES_H
#define TENET_SEMA_CHOICES_H

#include "sema/program.h"

uint64_t key_of_rule(const Rule *rule);
// "Quest.heist", or "none" for 0; or the number, if it is no rule's.
const char *choice_text(Arena *arena, const Program *program, uint64_t key);

#endif
