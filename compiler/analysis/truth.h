// What is known of a test.
#ifndef TENET_ANALYSIS_TRUTH_H
#define TENET_ANALYSIS_TRUTH_H

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_UNDECIDED } Truth;

#endif
