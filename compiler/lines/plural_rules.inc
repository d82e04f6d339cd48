// Plural rules for integers, from the Unicode Common Locale Data Repository, version 49.
// Copyright (c) Unicode, Inc., under the Unicode License v3, which is in compiler/lines/UNICODE-LICENSE.
//
// Generated. To make it again:
//
//     npm pack cldr-core@49.0.0 && tar xzf cldr-core-49.0.0.tgz
//     compiler/lines/update_plural_rules.py package

static const tn_plural_test cardinal_af[] = {
    {0, 1, 1, false, TN_ONE},
};
static const tn_plural_test cardinal_ak[] = {
    {0, 0, 1, false, TN_ONE},
};
static const tn_plural_test cardinal_am[] = {
    {0, 0, 0, false, TN_ONE},
    {0, 1, 1, false, TN_ONE},
};
static const tn_plural_test cardinal_ar[] = {
    {0, 0, 0, false, TN_ZERO},
    {0, 1, 1, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {100, 3, 10, false, TN_FEW},
    {100, 11, 99, false, TN_MANY},
};
static const tn_plural_test cardinal_be[] = {
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_ONE},
    {10, 2, 4, false, TN_AND_NEXT},
    {100, 12, 14, true, TN_FEW},
    {10, 0, 0, false, TN_MANY},
    {10, 5, 9, false, TN_MANY},
    {100, 11, 14, false, TN_MANY},
};
static const tn_plural_test cardinal_blo[] = {
    {0, 0, 0, false, TN_ZERO},
    {0, 1, 1, false, TN_ONE},
};
static const tn_plural_test cardinal_br[] = {
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_AND_NEXT},
    {100, 71, 71, true, TN_AND_NEXT},
    {100, 91, 91, true, TN_ONE},
    {10, 2, 2, false, TN_AND_NEXT},
    {100, 12, 12, true, TN_AND_NEXT},
    {100, 72, 72, true, TN_AND_NEXT},
    {100, 92, 92, true, TN_TWO},
    {10, 3, 4, false, TN_AND_NEXT},
    {100, 10, 19, true, TN_AND_NEXT},
    {100, 70, 79, true, TN_AND_NEXT},
    {100, 90, 99, true, TN_FEW},
    {10, 9, 9, false, TN_AND_NEXT},
    {100, 10, 19, true, TN_AND_NEXT},
    {100, 70, 79, true, TN_AND_NEXT},
    {100, 90, 99, true, TN_FEW},
    {0, 0, 0, true, TN_AND_NEXT},
    {1000000, 0, 0, false, TN_MANY},
};
static const tn_plural_test cardinal_bs[] = {
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_ONE},
    {10, 2, 4, false, TN_AND_NEXT},
    {100, 12, 14, true, TN_FEW},
};
static const tn_plural_test cardinal_ca[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 0, 0, true, TN_AND_NEXT},
    {1000000, 0, 0, false, TN_MANY},
};
static const tn_plural_test cardinal_ceb[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 2, 2, false, TN_ONE},
    {0, 3, 3, false, TN_ONE},
    {10, 4, 4, true, TN_AND_NEXT},
    {10, 6, 6, true, TN_AND_NEXT},
    {10, 9, 9, true, TN_ONE},
};
static const tn_plural_test cardinal_cs[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 2, 4, false, TN_FEW},
};
static const tn_plural_test cardinal_cy[] = {
    {0, 0, 0, false, TN_ZERO},
    {0, 1, 1, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 3, 3, false, TN_FEW},
    {0, 6, 6, false, TN_MANY},
};
static const tn_plural_test cardinal_dsb[] = {
    {100, 1, 1, false, TN_ONE},
    {100, 2, 2, false, TN_TWO},
    {100, 3, 4, false, TN_FEW},
};
static const tn_plural_test cardinal_fr[] = {
    {0, 0, 1, false, TN_ONE},
    {0, 0, 0, true, TN_AND_NEXT},
    {1000000, 0, 0, false, TN_MANY},
};
static const tn_plural_test cardinal_ga[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 3, 6, false, TN_FEW},
    {0, 7, 10, false, TN_MANY},
};
static const tn_plural_test cardinal_gd[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 11, 11, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 12, 12, false, TN_TWO},
    {0, 3, 10, false, TN_FEW},
    {0, 13, 19, false, TN_FEW},
};
static const tn_plural_test cardinal_gv[] = {
    {10, 1, 1, false, TN_ONE},
    {10, 2, 2, false, TN_TWO},
    {100, 0, 0, false, TN_FEW},
    {100, 20, 20, false, TN_FEW},
    {100, 40, 40, false, TN_FEW},
    {100, 60, 60, false, TN_FEW},
    {100, 80, 80, false, TN_FEW},
};
static const tn_plural_test cardinal_he[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
};
static const tn_plural_test cardinal_is[] = {
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_ONE},
};
static const tn_plural_test cardinal_kw[] = {
    {0, 0, 0, false, TN_ZERO},
    {0, 1, 1, false, TN_ONE},
    {100, 2, 2, false, TN_TWO},
    {100, 22, 22, false, TN_TWO},
    {100, 42, 42, false, TN_TWO},
    {100, 62, 62, false, TN_TWO},
    {100, 82, 82, false, TN_TWO},
    {1000, 0, 0, false, TN_AND_NEXT},
    {100000, 1000, 20000, false, TN_TWO},
    {1000, 0, 0, false, TN_AND_NEXT},
    {100000, 40000, 40000, false, TN_TWO},
    {1000, 0, 0, false, TN_AND_NEXT},
    {100000, 60000, 60000, false, TN_TWO},
    {1000, 0, 0, false, TN_AND_NEXT},
    {100000, 80000, 80000, false, TN_TWO},
    {0, 0, 0, true, TN_AND_NEXT},
    {1000000, 100000, 100000, false, TN_TWO},
    {100, 3, 3, false, TN_FEW},
    {100, 23, 23, false, TN_FEW},
    {100, 43, 43, false, TN_FEW},
    {100, 63, 63, false, TN_FEW},
    {100, 83, 83, false, TN_FEW},
    {0, 1, 1, true, TN_AND_NEXT},
    {100, 1, 1, false, TN_MANY},
    {0, 1, 1, true, TN_AND_NEXT},
    {100, 21, 21, false, TN_MANY},
    {0, 1, 1, true, TN_AND_NEXT},
    {100, 41, 41, false, TN_MANY},
    {0, 1, 1, true, TN_AND_NEXT},
    {100, 61, 61, false, TN_MANY},
    {0, 1, 1, true, TN_AND_NEXT},
    {100, 81, 81, false, TN_MANY},
};
static const tn_plural_test cardinal_lag[] = {
    {0, 0, 0, false, TN_ZERO},
    {0, 0, 0, false, TN_AND_NEXT},
    {0, 0, 0, true, TN_ONE},
    {0, 1, 1, false, TN_AND_NEXT},
    {0, 0, 0, true, TN_ONE},
};
static const tn_plural_test cardinal_lt[] = {
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 19, true, TN_ONE},
    {10, 2, 9, false, TN_AND_NEXT},
    {100, 11, 19, true, TN_FEW},
};
static const tn_plural_test cardinal_lv[] = {
    {10, 0, 0, false, TN_ZERO},
    {100, 11, 19, false, TN_ZERO},
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_ONE},
};
static const tn_plural_test cardinal_mo[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 0, 0, false, TN_FEW},
    {0, 1, 1, true, TN_AND_NEXT},
    {100, 1, 19, false, TN_FEW},
};
static const tn_plural_test cardinal_mt[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 0, 0, false, TN_FEW},
    {100, 3, 10, false, TN_FEW},
    {100, 11, 19, false, TN_MANY},
};
static const tn_plural_test cardinal_pl[] = {
    {0, 1, 1, false, TN_ONE},
    {10, 2, 4, false, TN_AND_NEXT},
    {100, 12, 14, true, TN_FEW},
    {0, 1, 1, true, TN_AND_NEXT},
    {10, 0, 1, false, TN_MANY},
    {10, 5, 9, false, TN_MANY},
    {100, 12, 14, false, TN_MANY},
};
static const tn_plural_test cardinal_sgs[] = {
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 2, 2, true, TN_AND_NEXT},
    {10, 2, 9, false, TN_AND_NEXT},
    {100, 11, 19, true, TN_FEW},
};
static const tn_plural_test cardinal_shi[] = {
    {0, 0, 0, false, TN_ONE},
    {0, 1, 1, false, TN_ONE},
    {0, 2, 10, false, TN_FEW},
};
static const tn_plural_test cardinal_tzm[] = {
    {0, 0, 1, false, TN_ONE},
    {0, 11, 99, false, TN_ONE},
};

static const RuleGroup cardinal_groups[] = {
    {"af an asa ast az bal bem bez bg brx ce cgg chr ckb da de dv ee el en eo et eu fi fo fur fy gsw ha "
     "haw hu ia ie io jgo jmc ka kaj kcg kk kkj kl ks ksb ku ky lb lg lij mas mgo ml mn mr nah nb nd ne nl "
     "nn nnh no nr ny nyn om or os pap ps rm rof rwk saq sc sd sdh seh sn so sq ss ssy st sv sw syr ta te "
     "teo tig tk tn tr ts ug ur uz ve vo vun wae xh xog yi ",
     {cardinal_af, 1}},
    {"ak bho csw guw ln mg nso pa ti wa ",
     {cardinal_ak, 1}},
    {"am as bn doi fa ff gu hi hy kab kn kok kok-Latn pcm si tg vi zu ",
     {cardinal_am, 2}},
    {"ar ars ",
     {cardinal_ar, 5}},
    {"be ru uk ",
     {cardinal_be, 7}},
    {"blo cv ksh ",
     {cardinal_blo, 2}},
    {"bm bo dz hnj id ig ii ja jbo jv jw kde kea km ko lkt lo ms my nqo osa sah ses sg su th to tpi und wo "
     "yo yue zh ",
     {NULL, 0}},
    {"br ",
     {cardinal_br, 18}},
    {"bs hr sh sr ",
     {cardinal_bs, 4}},
    {"ca es gl it lld pt-PT scn vec ",
     {cardinal_ca, 3}},
    {"ceb fil tl ",
     {cardinal_ceb, 6}},
    {"cs sk ",
     {cardinal_cs, 2}},
    {"cy ",
     {cardinal_cy, 5}},
    {"dsb hsb sl ",
     {cardinal_dsb, 3}},
    {"fr pt ",
     {cardinal_fr, 3}},
    {"ga ",
     {cardinal_ga, 4}},
    {"gd ",
     {cardinal_gd, 6}},
    {"gv ",
     {cardinal_gv, 7}},
    {"he iu naq sat se sma smi smj smn sms ",
     {cardinal_he, 2}},
    {"is mk ",
     {cardinal_is, 2}},
    {"kw ",
     {cardinal_kw, 32}},
    {"lag ",
     {cardinal_lag, 5}},
    {"lt ",
     {cardinal_lt, 4}},
    {"lv prg ",
     {cardinal_lv, 4}},
    {"mo ro ",
     {cardinal_mo, 4}},
    {"mt ",
     {cardinal_mt, 5}},
    {"pl ",
     {cardinal_pl, 7}},
    {"sgs ",
     {cardinal_sgs, 6}},
    {"shi ",
     {cardinal_shi, 3}},
    {"tzm ",
     {cardinal_tzm, 2}},
};

static const tn_plural_test ordinal_af[] = {
    {100, 2, 19, false, TN_FEW},
};
static const tn_plural_test ordinal_as[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 5, 5, false, TN_ONE},
    {0, 7, 7, false, TN_ONE},
    {0, 8, 8, false, TN_ONE},
    {0, 9, 9, false, TN_ONE},
    {0, 10, 10, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 3, 3, false, TN_TWO},
    {0, 4, 4, false, TN_FEW},
    {0, 6, 6, false, TN_MANY},
};
static const tn_plural_test ordinal_az[] = {
    {10, 1, 1, false, TN_ONE},
    {10, 2, 2, false, TN_ONE},
    {10, 5, 5, false, TN_ONE},
    {10, 7, 7, false, TN_ONE},
    {10, 8, 8, false, TN_ONE},
    {100, 20, 20, false, TN_ONE},
    {100, 50, 50, false, TN_ONE},
    {100, 70, 70, false, TN_ONE},
    {100, 80, 80, false, TN_ONE},
    {10, 3, 3, false, TN_FEW},
    {10, 4, 4, false, TN_FEW},
    {1000, 100, 100, false, TN_FEW},
    {1000, 200, 200, false, TN_FEW},
    {1000, 300, 300, false, TN_FEW},
    {1000, 400, 400, false, TN_FEW},
    {1000, 500, 500, false, TN_FEW},
    {1000, 600, 600, false, TN_FEW},
    {1000, 700, 700, false, TN_FEW},
    {1000, 800, 800, false, TN_FEW},
    {1000, 900, 900, false, TN_FEW},
    {0, 0, 0, false, TN_MANY},
    {10, 6, 6, false, TN_MANY},
    {100, 40, 40, false, TN_MANY},
    {100, 60, 60, false, TN_MANY},
    {100, 90, 90, false, TN_MANY},
};
static const tn_plural_test ordinal_bal[] = {
    {0, 1, 1, false, TN_ONE},
};
static const tn_plural_test ordinal_be[] = {
    {10, 2, 2, false, TN_AND_NEXT},
    {100, 12, 12, true, TN_AND_NEXT},
    {100, 13, 13, true, TN_FEW},
    {10, 3, 3, false, TN_AND_NEXT},
    {100, 12, 12, true, TN_AND_NEXT},
    {100, 13, 13, true, TN_FEW},
};
static const tn_plural_test ordinal_bg[] = {
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_ONE},
    {10, 2, 2, false, TN_AND_NEXT},
    {100, 12, 12, true, TN_TWO},
    {10, 3, 3, false, TN_AND_NEXT},
    {100, 13, 13, true, TN_AND_NEXT},
    {100, 14, 14, true, TN_FEW},
    {10, 4, 4, false, TN_AND_NEXT},
    {100, 13, 13, true, TN_AND_NEXT},
    {100, 14, 14, true, TN_FEW},
};
static const tn_plural_test ordinal_blo[] = {
    {0, 0, 0, false, TN_ZERO},
    {0, 1, 1, false, TN_ONE},
    {0, 2, 2, false, TN_FEW},
    {0, 3, 3, false, TN_FEW},
    {0, 4, 4, false, TN_FEW},
    {0, 5, 5, false, TN_FEW},
    {0, 6, 6, false, TN_FEW},
};
static const tn_plural_test ordinal_ca[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 3, 3, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 4, 4, false, TN_FEW},
};
static const tn_plural_test ordinal_cy[] = {
    {0, 0, 0, false, TN_ZERO},
    {0, 7, 7, false, TN_ZERO},
    {0, 8, 8, false, TN_ZERO},
    {0, 9, 9, false, TN_ZERO},
    {0, 1, 1, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 3, 3, false, TN_FEW},
    {0, 4, 4, false, TN_FEW},
    {0, 5, 5, false, TN_MANY},
    {0, 6, 6, false, TN_MANY},
};
static const tn_plural_test ordinal_en[] = {
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_ONE},
    {10, 2, 2, false, TN_AND_NEXT},
    {100, 12, 12, true, TN_TWO},
    {10, 3, 3, false, TN_AND_NEXT},
    {100, 13, 13, true, TN_FEW},
};
static const tn_plural_test ordinal_es[] = {
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_ONE},
    {10, 3, 3, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_ONE},
};
static const tn_plural_test ordinal_gd[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 11, 11, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 12, 12, false, TN_TWO},
    {0, 3, 3, false, TN_FEW},
    {0, 13, 13, false, TN_FEW},
};
static const tn_plural_test ordinal_gu[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 3, 3, false, TN_TWO},
    {0, 4, 4, false, TN_FEW},
    {0, 6, 6, false, TN_MANY},
};
static const tn_plural_test ordinal_hu[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 5, 5, false, TN_ONE},
};
static const tn_plural_test ordinal_it[] = {
    {0, 11, 11, false, TN_MANY},
    {0, 8, 8, false, TN_MANY},
    {0, 80, 80, false, TN_MANY},
    {0, 800, 800, false, TN_MANY},
};
static const tn_plural_test ordinal_ka[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 0, 0, false, TN_MANY},
    {100, 2, 20, false, TN_MANY},
    {100, 40, 40, false, TN_MANY},
    {100, 60, 60, false, TN_MANY},
    {100, 80, 80, false, TN_MANY},
};
static const tn_plural_test ordinal_kk[] = {
    {10, 6, 6, false, TN_MANY},
    {10, 9, 9, false, TN_MANY},
    {10, 0, 0, false, TN_AND_NEXT},
    {0, 0, 0, true, TN_MANY},
};
static const tn_plural_test ordinal_kok[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 3, 3, false, TN_TWO},
    {0, 4, 4, false, TN_FEW},
};
static const tn_plural_test ordinal_kw[] = {
    {0, 1, 4, false, TN_ONE},
    {100, 1, 4, false, TN_ONE},
    {100, 21, 24, false, TN_ONE},
    {100, 41, 44, false, TN_ONE},
    {100, 61, 64, false, TN_ONE},
    {100, 81, 84, false, TN_ONE},
    {0, 5, 5, false, TN_MANY},
    {100, 5, 5, false, TN_MANY},
};
static const tn_plural_test ordinal_lij[] = {
    {0, 11, 11, false, TN_MANY},
    {0, 8, 8, false, TN_MANY},
    {0, 80, 89, false, TN_MANY},
    {0, 800, 899, false, TN_MANY},
};
static const tn_plural_test ordinal_mk[] = {
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_ONE},
    {10, 2, 2, false, TN_AND_NEXT},
    {100, 12, 12, true, TN_TWO},
    {10, 7, 7, false, TN_AND_NEXT},
    {100, 17, 17, true, TN_AND_NEXT},
    {100, 18, 18, true, TN_MANY},
    {10, 8, 8, false, TN_AND_NEXT},
    {100, 17, 17, true, TN_AND_NEXT},
    {100, 18, 18, true, TN_MANY},
};
static const tn_plural_test ordinal_ne[] = {
    {0, 1, 4, false, TN_ONE},
};
static const tn_plural_test ordinal_or[] = {
    {0, 1, 1, false, TN_ONE},
    {0, 5, 5, false, TN_ONE},
    {0, 7, 9, false, TN_ONE},
    {0, 2, 2, false, TN_TWO},
    {0, 3, 3, false, TN_TWO},
    {0, 4, 4, false, TN_FEW},
    {0, 6, 6, false, TN_MANY},
};
static const tn_plural_test ordinal_sq[] = {
    {0, 1, 1, false, TN_ONE},
    {10, 4, 4, false, TN_AND_NEXT},
    {100, 14, 14, true, TN_MANY},
};
static const tn_plural_test ordinal_sv[] = {
    {10, 1, 1, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_AND_NEXT},
    {100, 12, 12, true, TN_ONE},
    {10, 2, 2, false, TN_AND_NEXT},
    {100, 11, 11, true, TN_AND_NEXT},
    {100, 12, 12, true, TN_ONE},
};
static const tn_plural_test ordinal_tk[] = {
    {10, 6, 6, false, TN_FEW},
    {10, 9, 9, false, TN_FEW},
    {0, 10, 10, false, TN_FEW},
};
static const tn_plural_test ordinal_uk[] = {
    {10, 3, 3, false, TN_AND_NEXT},
    {100, 13, 13, true, TN_FEW},
};

static const RuleGroup ordinal_groups[] = {
    {"af ",
     {ordinal_af, 1}},
    {"am an ar ast bs ce cs cv da de dsb el et eu fa fi fy gl gsw he hr hsb ia id ie is ja km kn ko ky lt "
     "lv ml mn my nb nl no pa pl prg ps pt ru sd sh si sk sl sr sw ta te tg th tpi tr und ur uz yue zh zu ",
     {NULL, 0}},
    {"as bn ",
     {ordinal_as, 10}},
    {"az ",
     {ordinal_az, 25}},
    {"bal fil fr ga hy lo mo ms ro tl vi ",
     {ordinal_bal, 1}},
    {"be ",
     {ordinal_be, 6}},
    {"bg ",
     {ordinal_bg, 10}},
    {"blo ",
     {ordinal_blo, 7}},
    {"ca ",
     {ordinal_ca, 4}},
    {"cy ",
     {ordinal_cy, 10}},
    {"en ",
     {ordinal_en, 6}},
    {"es ",
     {ordinal_es, 4}},
    {"gd ",
     {ordinal_gd, 6}},
    {"gu hi ",
     {ordinal_gu, 5}},
    {"hu ",
     {ordinal_hu, 2}},
    {"it lld sc vec ",
     {ordinal_it, 4}},
    {"ka ",
     {ordinal_ka, 6}},
    {"kk ",
     {ordinal_kk, 4}},
    {"kok kok-Latn mr ",
     {ordinal_kok, 4}},
    {"kw ",
     {ordinal_kw, 8}},
    {"lij scn ",
     {ordinal_lij, 4}},
    {"mk ",
     {ordinal_mk, 10}},
    {"ne ",
     {ordinal_ne, 1}},
    {"or ",
     {ordinal_or, 7}},
    {"sq ",
     {ordinal_sq, 3}},
    {"sv ",
     {ordinal_sv, 6}},
    {"tk ",
     {ordinal_tk, 3}},
    {"uk ",
     {ordinal_uk, 2}},
};
