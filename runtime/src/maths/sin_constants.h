/* Written by `python3 runtime/derive_maths.py`. */
/* clang-format off */
#ifndef TENET_SIN_CONSTANTS_H
#define TENET_SIN_CONSTANTS_H

#include <stdint.h>

/* 2 / pi */
static const double quarters_per_radian = 0x1.45f306dc9c883p-1;

/* pi / 2, in parts */
static const double quarter[3] = {
    0x1.921fb54400000p+0,
    0x1.0b4611a600000p-34,
    0x1.3198a2e037073p-69,
};

/* 2 pi, in parts */
static const double turn[2] = {
    0x1.921fb50000000p+2,
    0x1.110b4611a6263p-24,
};

/* (sin(r) - r) / r^3 up to pi / 4, in powers of r^2 */
static const double sin_wide[7] = {
    -0x1.5555555555555p-3,
    0x1.1111111111110p-7,
    -0x1.a01a01a019937p-13,
    0x1.71de3a54606a6p-19,
    -0x1.ae645412765b0p-26,
    0x1.61217eca5af7dp-33,
    -0x1.ab17ac5ee3ecfp-41,
};

/* The same up to pi / 2, for f32 */
static const double sin_narrow[5] = {
    -0x1.5555555461791p-3,
    0x1.11110fdb8e473p-7,
    -0x1.a01906235eb3dp-13,
    0x1.7196a148d313fp-19,
    -0x1.9db344f6608c3p-26,
};

/* (cos(r) - 1 + r^2 / 2) / r^4 up to pi / 4, in powers of r^2 */
static const double cos_wide[6] = {
    0x1.5555555555555p-5,
    -0x1.6c16c16c16966p-10,
    0x1.a01a019f4e968p-16,
    -0x1.27e4fa17b4f27p-22,
    0x1.1eeb68bf54b8cp-29,
    -0x1.907d83573425ap-37,
};

/* The same, for f32 */
static const double cos_narrow[3] = {
    0x1.55555441ea435p-5,
    -0x1.6c12d37de798ep-10,
    0x1.9bd8c4bb582a1p-16,
};

/* The bits of 1 / (2 pi), from 64 places before the point */
static const uint32_t turns_per_radian[40] = {
    0x00000000,
    0x00000000,
    0x28be60db,
    0x9391054a,
    0x7f09d5f4,
    0x7d4d3770,
    0x36d8a566,
    0x4f10e410,
    0x7f9458ea,
    0xf7aef158,
    0x6dc91b8e,
    0x909374b8,
    0x01924bba,
    0x82746487,
    0x3f877ac7,
    0x2c4a69cf,
    0xba208d7d,
    0x4baed121,
    0x3a671c09,
    0xad17df90,
    0x4e64758e,
    0x60d4ce7d,
    0x272117e2,
    0xef7e4a0e,
    0xc7fe25ff,
    0xf7816603,
    0xfbcbc462,
    0xd6829b47,
    0xdb4d9fb3,
    0xc9f2c26d,
    0xd3d18fd9,
    0xa797fa8b,
    0x5d49eeb1,
    0xfaf97c5e,
    0xcf41ce7d,
    0xe294a4ba,
    0x9afed7ec,
    0x47e35742,
    0x1580cc11,
    0xbf1edaea,
};

#endif
