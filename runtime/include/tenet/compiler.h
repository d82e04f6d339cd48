/* Settings for the C compiler, while it compiles generated code. Not for hosts. */
#ifndef TENET_COMPILER_H
#define TENET_COMPILER_H

/* Each float operation is rounded, so that every platform gets the same result. gcc has no pragma for this; its strict
 * modes and -ffp-contract=off see to it. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* A loop whose turns touch different memory, up to a multiple of 8. gcc makes each block of 8 a straight run of vector
 * instructions; as one short loop, its speed would depend on where in a cache line its code fell. Other compilers do
 * better with the plain loop, and check for overlap as it starts. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(__TINYC__) && __GNUC__ >= 8
#define TN_UNROLLED _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#define TN_INDEPENDENT_ROWS(row, end)                                                                                  \
    for (size_t tn_block = 0; tn_block < (end); tn_block += 8)                                                         \
    TN_UNROLLED for (size_t tn_turn = 0, row = tn_block; tn_turn < 8; tn_turn++, row++)
#else
#define TN_INDEPENDENT_ROWS(row, end) for (size_t row = 0; row < (end); row++)
#endif

/* A function that only passes a call on, and is in no inner loop. A large program has thousands, and gcc would take
 * three times as long to run its optimiser over each. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(__TINYC__) && defined(__OPTIMIZE__) && __GNUC__ >= 8
#define TN_SELDOM __attribute__((__optimize__("O0")))
#else
#define TN_SELDOM
#endif

/* Routines that differ only in constants share their code. In a debug build, that code calls a function in which each
 * of their lines has a `case`, for breakpoints. */
#ifndef TN_DEBUGGING
#if defined(NDEBUG) || defined(__OPTIMIZE__)
#define TN_DEBUGGING 0
#else
#define TN_DEBUGGING 1
#endif
#endif
#if TN_DEBUGGING
#define TN_IF_DEBUGGING(call) call
#else
#define TN_IF_DEBUGGING(call) (void)0
#endif
#define TN_STOP(number)                                                                                                \
    case number: place = 0; break

/* A field that such code knows by its offset. */
#define TN_FIELD_AT(T, record, offset) (*(T *)(void *)((char *)(record) + (offset)))

/* Functions of one kind have one type, whichever of its parameters each of them needs. */
#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wunused-parameter"
#elif defined(_MSC_VER)
#pragma warning(disable : 4100)
#endif

/* These would be about the Tenet program's own logic, where `x == x` or `unsigned >= 0` is allowed. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wtautological-compare"
#pragma clang diagnostic ignored "-Wself-assign"
#elif defined(__GNUC__) && __GNUC__ >= 6
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wbool-compare"
/* gcc raises these wrongly where a constant decides every bit, as in `(x | 255) as i8` or `y < (x ^ 255)`. */
#pragma GCC diagnostic ignored "-Woverflow"
#pragma GCC diagnostic ignored "-Wsign-compare"
/* A note on how gcc 4.5 passed over-aligned values. */
#pragma GCC diagnostic ignored "-Wpsabi"
#endif

#endif
