/* Written by `python3 runtime/derive_maths.py`. */
/* clang-format off */
#ifndef TENET_ATAN_CONSTANTS_H
#define TENET_ATAN_CONSTANTS_H

/* 0, pi / 2 and pi, in parts */
static const double axes[3][2] = {
    {0x0.0p+0, 0x0.0p+0},
    {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54},
    {0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53},
};

/* (atan(u) - u) / u^3 up to 1 / 64, in powers of u^2 */
static const double atan_wide[4] = {
    -0x1.5555555555555p-2,
    0x1.9999999996b13p-3,
    -0x1.2492483bf0182p-3,
    0x1.c6ede9adc1f14p-4,
};

/* atan(i / 32), in parts */
static const double angles[33][2] = {
    {0x0.0p+0, 0x0.0p+0},
    {0x1.ffd55bba97600p-6, 0x1.2542779d776dep-53},
    {0x1.ff55bb72cfd80p-5, 0x1.a71b6593c96e0p-51},
    {0x1.7ee182602f100p-4, 0x1.d1824d59f9e13p-53},
    {0x1.fd5ba9aac2f40p-4, 0x1.6e32c897989f4p-51},
    {0x1.3d6eee8c66260p-3, 0x1.8b0d1d8674941p-52},
    {0x1.7b97b4bce5b00p-3, 0x1.1347b0b4f881dp-54},
    {0x1.b90d7529260a0p-3, 0x1.022f621a5c1cbp-54},
    {0x1.f5b75f92c80c0p-3, 0x1.d62adb8f3debfp-51},
    {0x1.18bf5a30bf170p-2, 0x1.04c3291d22c70p-51},
    {0x1.362773707ebc0p-2, 0x1.79a716aed2635p-51},
    {0x1.530ad9951cd40p-2, 0x1.3b6a66dfddefep-51},
    {0x1.6f61941e4def0p-2, 0x1.1ce2a8c848b74p-55},
    {0x1.8b24d394a1b20p-2, 0x1.5b6d0ba3748fbp-52},
    {0x1.a64eec3cc23f0p-2, 0x1.96d909f257a40p-51},
    {0x1.c0db4c94ec9e0p-2, 0x1.f19f18c7b659ep-51},
    {0x1.dac670561bb40p-2, 0x1.ed15bf9117b2fp-51},
    {0x1.f40dd0b541410p-2, 0x1.f2e33691e3eafp-52},
    {0x1.0657e94db30c8p-1, 0x1.f1525b504e5b1p-51},
    {0x1.1255d9bfbd2a8p-1, 0x1.ed42511e3f11dp-54},
    {0x1.1e00babdefeb0p-1, 0x1.f9b5c835e1666p-52},
    {0x1.2958e59308e30p-1, 0x1.bd86313ce4fdep-54},
    {0x1.345f01cce37b8p-1, 0x1.a204226f8e220p-52},
    {0x1.3f13fb89e96f0p-1, 0x1.0f67c5a493228p-51},
    {0x1.4978fa3269ee0p-1, 0x1.2483350fe548bp-53},
    {0x1.538f57b890618p-1, 0x1.ae448b5425adfp-51},
    {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},
    {0x1.66d663923e080p-1, 0x1.b48ac80a0ba22p-51},
    {0x1.700a7c5784630p-1, 0x1.e73cb2da55211p-52},
    {0x1.78f6bbd5d3158p-1, 0x1.9406a08980374p-51},
    {0x1.819d0b7158a48p-1, 0x1.32044eeb16237p-51},
    {0x1.89ff5ff57f1f0p-1, 0x1.eaa465a1e885ep-51},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};

#endif
