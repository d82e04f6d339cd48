#include "lines/languages.h"

#include <ctype.h>
#include <string.h>

#include "base/list.h"

// ---- Tags ----

static bool is_made_of(const char *text, size_t length, bool allows_digits) {
    for (size_t i = 0; i < length; i++) {
        int letter = text[i] | 0x20;
        if (!(letter >= 'a' && letter <= 'z') && !(allows_digits && text[i] >= '0' && text[i] <= '9')) return false;
    }
    return true;
}

const char *canonical_language(Arena *arena, const char *text) {
    if (strlen(text) >= TN_LANGUAGE_SIZE) return NULL;
    char *tag = arena_copy(arena, text, strlen(text));
    for (char *part = tag;; part++) {
        size_t length = strcspn(part, "-_");
        bool is_first = part == tag;
        if (length < 1U + is_first || length > (is_first ? 3U : 8U) || !is_made_of(part, length, !is_first))
            return NULL;
        size_t capitals = is_first ? 0 : length == 2 ? 2 : length == 4; // a region, or a script
        for (size_t i = 0; i < length; i++) part[i] = (char)(i < capitals ? toupper : tolower)((unsigned char)part[i]);
        part += length;
        if (!*part) return tag;
        *part = '-';
    }
}

// ---- Mistakes for tags ----

// Names, countries' codes and three-letter codes. Each is followed by a space.
static const struct {
    const char *tag, *mistakes;
} mistaken[] = {{"ar", "arabic ara "},
                {"bg", "bulgarian "},
                {"ca", "catalan "},
                {"cs", "czech cz ces cze "},
                {"da", "danish dk "},
                {"de", "german deutsch deu ger "},
                {"el", "greek gr "},
                {"en", "english eng "},
                {"es", "spanish espa\303\261ol espanol sp spa "},
                {"es-419", "latin_american_spanish latam "},
                {"fa", "persian farsi "},
                {"fi", "finnish "},
                {"fr", "french fran\303\247ais francais fra fre "},
                {"he", "hebrew iw "},
                {"hi", "hindi "},
                {"hr", "croatian "},
                {"hu", "hungarian "},
                {"id", "indonesian "},
                {"it", "italian italiano ita "},
                {"ja", "japanese jp jpn "},
                {"ko", "korean kr kor "},
                {"ms", "malay "},
                {"nb", "norwegian "},
                {"nl", "dutch nederlands nld "},
                {"pl", "polish polski pol "},
                {"pt", "portuguese portugu\303\252s por "},
                {"pt-BR", "brazilian brazilian_portuguese ptbr "},
                {"ro", "romanian "},
                {"ru", "russian rus "},
                {"sk", "slovak "},
                {"sr", "serbian "},
                {"sv", "swedish svenska swe "},
                {"th", "thai "},
                {"tr", "turkish t\303\274rk\303\247e tur "},
                {"uk", "ukrainian ua ukr "},
                {"vi", "vietnamese vn "},
                {"zh", "chinese cn zho chi "},
                {"zh-Hans", "simplified_chinese chinese_simplified schinese chs "},
                {"zh-Hant", "traditional_chinese chinese_traditional tchinese cht "}};

const char *language_meant(Arena *arena, const char *text) {
    size_t length = canonical_language(arena, text) ? strcspn(text, "-_") : strcspn(text, "(");
    while (length && text[length - 1] == ' ') length--;
    char *name = arena_copy(arena, text, length);
    for (char *at = name; *at; at++) *at = (char)(*at == ' ' || *at == '-' ? '_' : tolower((unsigned char)*at));
    for (int i = 0; i < COUNT_OF(mistaken); i++)
        for (const char *at = mistaken[i].mistakes; *at; at += strcspn(at, " ") + 1)
            if (strncmp(at, name, length) == 0 && at[length] == ' ') return mistaken[i].tag;
    return NULL;
}

// ---- Plural rules ----

typedef struct {
    const char *languages; // each is followed by a space
    tn_plural_rules rules;
} RuleGroup;

#include "lines/plural_rules.inc"

static const tn_plural_rules *find_rules(const RuleGroup *groups, int count, const char *wanted) {
    const tn_plural_rules *best = NULL;
    size_t longest = 0;
    for (const RuleGroup *group = groups; group < groups + count; group++) {
        for (const char *at = group->languages; *at; at += strcspn(at, " ") + 1) {
            char tag[TN_LANGUAGE_SIZE] = {0};
            memcpy(tag, at, strcspn(at, " "));
            size_t length = tn_language_serves(tag, wanted);
            if (length <= longest) continue;
            longest = length;
            best = &group->rules;
        }
    }
    return best;
}

PluralRules plural_rules_of(const char *language) {
    const tn_plural_rules none = {NULL, 0};
    const tn_plural_rules *cardinal = find_rules(cardinal_groups, COUNT_OF(cardinal_groups), language);
    const tn_plural_rules *ordinal = find_rules(ordinal_groups, COUNT_OF(ordinal_groups), language);
    return (PluralRules){cardinal ? *cardinal : none, ordinal ? *ordinal : none, cardinal != NULL};
}
