/* What the maths functions share. They use only operations that IEEE 754 rounds exactly, in a fixed order, so every
 * platform gets the same bits. Those for f32 work in doubles, with shorter polynomials. */
#ifndef TENET_FLOAT_PARTS_H
#define TENET_FLOAT_PARTS_H

#include <string.h>
#include <tenet/compiler.h>
#include <tenet/numbers.h>

#define TN_FRACTION_BITS (((uint64_t)1 << 52) - 1)
#define TN_INFINITY_BITS ((uint64_t)0x7ff << 52)

/* A sum with this, of a number under 2^51, is rounded to a whole number, which is also in the sum's low bits. */
#define TN_ROUNDER 0x1.8p52

/* A number with more digits than a double: the sum of these. */
typedef struct tn_parts {
    double high, low;
} tn_parts;

static inline uint64_t tn_double_bits(double x) {
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double tn_bits_double(uint64_t bits) {
    double x = 0;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* Processors differ in the sign of the NaN that their arithmetic makes. */
static inline double tn_not_a_number(void) { return tn_bits_double((uint64_t)0xfff << 51); }

/* Its first 26 bits. The product of two of these is exact. */
static inline double tn_upper_half(double x) { return tn_bits_double(tn_double_bits(x) >> 27 << 27); }

/* Dekker's sum, with what rounding lost. `a` must be a multiple of the last place of `b`, as any larger number is. */
static inline tn_parts tn_exact_sum(double a, double b) {
    tn_parts sum;
    sum.high = a + b;
    sum.low = (a - sum.high) + b;
    return sum;
}

/* `-x` if the lowest bit of `count` is set. */
static inline double tn_negated(double x, uint64_t count) { return tn_bits_double(tn_double_bits(x) ^ count << 63); }

#endif
