// Reads a word of a query, such as `speaker.Health.current=3`, into a situation.
#ifndef TENET_ANALYSIS_EXPLAIN_FACTS_H
#define TENET_ANALYSIS_EXPLAIN_FACTS_H

#include "analysis/explain/situation.h"
#include "analysis/explain/vocabulary.h"
#include "analysis/explain/words.h"

// Reports what is wrong with the word, and then gives false. The context's arena must last as long as the situation.
bool state_fact(Context *context, Vocabulary *vocabulary, Situation *situation, Word word);

#endif
