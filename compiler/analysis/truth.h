// What is known of a test.
#ifndef TENET_RULES_TRUTH_H
#define TENET_RULES_TRUTH_H

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_UNDECIDED } Truth;

#endif
