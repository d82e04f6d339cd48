/* Written by `python3 runtime/derive_maths.py`. */
/* clang-format off */
#ifndef TENET_EXP_CONSTANTS_H
#define TENET_EXP_CONSTANTS_H

/* 64 / ln 2 */
static const double steps_per_unit = 0x1.71547652b82fep+6;

/* ln 2 / 64, in parts */
static const double step[2] = {
    0x1.62e42fef80000p-7,
    0x1.1cf79abc9e3b4p-42,
};

/* (exp(r) - 1 - r) / r^2, in powers of r */
static const double exp_wide[5] = {
    0x1.0000000000000p-1,
    0x1.5555555554d36p-3,
    0x1.5555555554abdp-5,
    0x1.11112150f26dcp-7,
    0x1.6c16d8333e17fp-10,
};

/* The same, for f32 */
static const double exp_narrow[2] = {
    0x1.00001553d88ecp-1,
    0x1.5555777515937p-3,
};

/* 2^(i / 64), in parts */
static const double powers[64][2] = {
    {0x1.0000000000000p+0, 0x0.0p+0},
    {0x1.02c9a3e778060p+0, 0x1.dcdef95949ef4p-53},
    {0x1.059b0d3158574p+0, 0x1.d73e2a475b465p-55},
    {0x1.0874518759bc8p+0, 0x1.186be4bb284ffp-57},
    {0x1.0b5586cf9890fp+0, 0x1.8a62e4adc610bp-54},
    {0x1.0e3ec32d3d1a2p+0, 0x1.03a1727c57b53p-59},
    {0x1.11301d0125b50p+0, 0x1.49d77e35db263p-53},
    {0x1.1429aaea92ddfp+0, 0x1.66820328764b1p-53},
    {0x1.172b83c7d517ap+0, 0x1.b9bef918a1d63p-53},
    {0x1.1a35beb6fcb75p+0, 0x1.e5b4c7b4968e4p-55},
    {0x1.1d4873168b9aap+0, 0x1.e016e00a2643cp-54},
    {0x1.2063b88628cd6p+0, 0x1.dc775814a8495p-55},
    {0x1.2387a6e756238p+0, 0x1.9b07eb6c70573p-54},
    {0x1.26b4565e27cddp+0, 0x1.2bd339940e9d9p-55},
    {0x1.29e9df51fdee1p+0, 0x1.612e8afad1255p-55},
    {0x1.2d285a6e4030bp+0, 0x1.0024754db41d5p-54},
    {0x1.306fe0a31b715p+0, 0x1.6f46ad23182e4p-55},
    {0x1.33c08b26416ffp+0, 0x1.32721843659a6p-54},
    {0x1.371a7373aa9cap+0, 0x1.4e28aa05e8a8fp-53},
    {0x1.3a7db34e59ff6p+0, 0x1.d43792533c144p-53},
    {0x1.3dea64c123422p+0, 0x1.ada0911f09ebcp-55},
    {0x1.4160a21f72e29p+0, 0x1.f0864b71e7b6cp-53},
    {0x1.44e086061892dp+0, 0x1.89b7a04ef80d0p-59},
    {0x1.486a2b5c13cd0p+0, 0x1.3c1a3b69062f0p-56},
    {0x1.4bfdad5362a27p+0, 0x1.d4397afec42e2p-56},
    {0x1.4f9b2769d2ca6p+0, 0x1.5a67b16d3540ep-53},
    {0x1.5342b569d4f81p+0, 0x1.be1507893b0d5p-53},
    {0x1.56f4736b527dap+0, 0x1.9bb2c011d93adp-54},
    {0x1.5ab07dd485429p+0, 0x1.6324c054647adp-54},
    {0x1.5e76f15ad2148p+0, 0x1.ba6f93080e65ep-54},
    {0x1.6247eb03a5584p+0, 0x1.63e1f40dfa5b5p-53},
    {0x1.6623882552224p+0, 0x1.224fb3c5371e6p-53},
    {0x1.6a09e667f3bccp+0, 0x1.21165f626cdd5p-53},
    {0x1.6dfb23c651a2ep+0, 0x1.e441c597c3775p-53},
    {0x1.71f75e8ec5f73p+0, 0x1.ba46e1e5de15ap-53},
    {0x1.75feb564267c8p+0, 0x1.7edd354674916p-53},
    {0x1.7a11473eb0186p+0, 0x1.afaa2047ed9b4p-53},
    {0x1.7e2f336cf4e62p+0, 0x1.05d02ba15797ep-56},
    {0x1.82589994cce12p+0, 0x1.159f115f56694p-53},
    {0x1.868d99b4492ecp+0, 0x1.01c83b21584a3p-53},
    {0x1.8ace5422aa0dbp+0, 0x1.6e9f156864b27p-54},
    {0x1.8f1ae99157736p+0, 0x1.5cc13a2e3976cp-55},
    {0x1.93737b0cdc5e4p+0, 0x1.e8a0387e4a814p-53},
    {0x1.97d829fde4e4fp+0, 0x1.173d241f23d18p-53},
    {0x1.9c49182a3f090p+0, 0x1.c7c46b071f2bep-56},
    {0x1.a0c667b5de564p+0, 0x1.6535b51719567p-53},
    {0x1.a5503b23e255cp+0, 0x1.1684892395f0fp-53},
    {0x1.a9e6b5579fdbfp+0, 0x1.0fac90ef7fd31p-54},
    {0x1.ae89f995ad3adp+0, 0x1.7a1cd345dcc81p-54},
    {0x1.b33a2b84f15fap+0, 0x1.ed7fa1cf7b290p-53},
    {0x1.b7f76f2fb5e46p+0, 0x1.d54f610356a79p-53},
    {0x1.bcc1e904bc1d2p+0, 0x1.23dd07a2d9e84p-55},
    {0x1.c199bdd85529cp+0, 0x1.11065895048ddp-55},
    {0x1.c67f12e57d14bp+0, 0x1.2884dff483cadp-54},
    {0x1.cb720dcef9069p+0, 0x1.503cbd1e949dbp-56},
    {0x1.d072d4a07897bp+0, 0x1.1a1e45e4342b2p-53},
    {0x1.d5818dcfba487p+0, 0x1.2ed02d75b3707p-55},
    {0x1.da9e603db3285p+0, 0x1.c2300696db532p-54},
    {0x1.dfc97337b9b5ep+0, 0x1.72d195873da52p-53},
    {0x1.e502ee78b3ff6p+0, 0x1.39e8980a9cc8fp-55},
    {0x1.ea4afa2a490d9p+0, 0x1.0b1ee7431ebb6p-53},
    {0x1.efa1bee615a27p+0, 0x1.dc7f486a4b6b0p-54},
    {0x1.f50765b6e4540p+0, 0x1.9d3e12dd8a18bp-54},
    {0x1.fa7c1819e90d8p+0, 0x1.74853f3a5931ep-55},
};

#endif
