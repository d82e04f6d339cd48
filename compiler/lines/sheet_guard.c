#include "lines/sheet_guard.h"

#include <ctype.h>
#include <string.h>

#include "lines/sheet.h"
#include "syntax/literal.h"

#define PICTURES "\xE2\x90" // and a byte from 0x80, for the control characters from 0

enum { GUARD_SIZE = sizeof GUARD - 1 };

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

static bool is_one_of(const char *text, const char *const *words, int count) {
    for (int i = 0; i < count; i++)
        if (equals_ignoring_case(text, words[i])) return true;
    return false;
}

// ---- What a spreadsheet converts ----

static bool starts_as_formula(const char *text) {
    uint32_t first = decode_character(text).code_point;
    if (first >= 0xFF01 && first <= 0xFF5E) first -= 0xFF01 - '!'; // the full-width forms
    return first == 0x2212 || (first && first < 0x80 && strchr("=+-@'# \n", (int)first));
}

// A spreadsheet knows these in the language of its user.
static bool is_boolean(Arena *arena, const char *text) {
    static const char *const words[] = {
        "true",   "false",  "wahr",   "falsch", "vrai",    "faux",  "verdadero", "verdadeiro", "vero",   "falso",
        "waar",   "onwaar", "sant",   "sann",   "sand",    "usann", "falsk",     "falskt",     "tosi",   "epätosi",
        "prawda", "fałsz",  "pravda", "igaz",   "hamis",   "doğru", "yanlış",    "nepravda",   "истина", "Истина",
        "ИСТИНА", "ложь",   "Ложь",   "ЛОЖЬ",   "EPÄTOSI", "FAŁSZ", "DOĞRU",     "YANLIŞ"};
    return strlen(text) < 20 && is_one_of(trim_cell(arena, text), words, COUNT_OF(words));
}

// As `mar1` and `SEPT2` do. Other names, which most ids are, stay as they are.
static bool starts_with_month(const char *name) {
    static const char *const months[] = {"january", "february", "march",     "april",   "may",      "june",
                                         "july",    "august",   "september", "october", "november", "december",
                                         "mai",     "okt",      "dez",       "mars",    "juin",     "juni",
                                         "juli",    "ene",      "abr",       "ago",     "dic"};
    size_t length = strcspn(name, "0123456789");
    for (int i = 0; i < COUNT_OF(months) && length >= 3; i++) {
        size_t same = 0;
        while (same < length && tolower((unsigned char)name[same]) == months[i][same]) same++;
        if (same == length) return true;
    }
    return false;
}

static bool is_digit(uint32_t c) {
    static const uint32_t zeros[] = {'0', 0x660, 0x6F0, 0x966, 0x9E6, 0xE50, 0xFF10};
    for (int i = 0; i < COUNT_OF(zeros); i++)
        if (c >= zeros[i] && c <= zeros[i] + 9) return true;
    return false;
}

// Months, days and currencies have names in every language, so any digits with up to two longer words count.
static bool may_be_number_or_date(const char *text) {
    if (strpbrk(text, "_{}[]<>=!?\"\n")) return false;
    bool has_digit = false;
    bool is_name = isalpha((unsigned char)*text) && (unsigned char)*text < 0x80;
    int long_words = 0;
    int letters = 0;
    for (const char *at = text; *at && long_words <= 2;) {
        Character character = decode_character(at);
        uint32_t c = character.code_point;
        if (c == ':' && letters > 2) return false;
        bool is_letter = c < 0x80 ? isalpha((int)c) != 0 : !is_digit(c);
        letters = is_letter ? letters + 1 : 0;
        long_words += letters == 3;
        has_digit |= is_digit(c);
        is_name &= c < 0x80 && isalnum((int)c);
        at += character.length;
    }
    return has_digit && long_words <= 2 && (!is_name || starts_with_month(text));
}

bool is_formula_error(const char *cell) {
    static const char *const errors[] = {"#NAME?",  "#VALUE!", "#REF!",     "#DIV/0!", "#N/A",    "#NUM!",
                                         "#NULL!",  "#ERROR!", "#SPILL!",   "#NOM?",   "#NOME?",  "#NAAM?",
                                         "#NAZWA?", "#ИМЯ?",   "#¿NOMBRE?", "#WERT!",  "#VALEUR!"};
    if (starts_with(cell, "Err:5")) return strlen(cell) == 7 && strspn(cell + 5, "0123456789") == 2;
    return *cell == '#' && is_one_of(cell, errors, COUNT_OF(errors));
}

// ---- Guarding ----

static bool is_control(char c) { return c && (unsigned char)c < ' ' && c != '\n'; }

static bool is_picture(const char *text) {
    return starts_with(text, PICTURES) && (unsigned char)text[2] < 0xA0 && is_control((char)(text[2] & 0x7F));
}

const char *guard_text(Arena *arena, const char *text) {
    Text cell = {.arena = arena};
    // Such a start is safe already, and a guard before it would be read as part of it.
    bool is_safe = is_control(*text) || starts_with(text, GUARD) || is_picture(text);
    if (*text && !is_safe &&
        (starts_as_formula(text) || is_blank_cell(text) || is_boolean(arena, text) || may_be_number_or_date(text) ||
         is_formula_error(text)))
        text_add(&cell, GUARD);
    const char *rest = text;
    for (const char *at = text; *at; at++) {
        if (!is_control(*at) && (*at != GUARD[0] || !starts_with(at, GUARD))) continue;
        text_add_bytes(&cell, rest, (size_t)(at - rest));
        text_add(&cell, GUARD);
        if (is_control(*at)) text_format(&cell, PICTURES "%c", *at | 0x80);
        rest = at + is_control(*at);
    }
    if (!cell.length) return text;
    text_add(&cell, rest);
    return text_string(&cell);
}

const char *unguard_text(Arena *arena, const char *cell) {
    if (!strstr(cell, GUARD)) return cell;
    Text text = {.arena = arena};
    for (const char *at = cell; *at;) {
        if (!starts_with(at, GUARD)) {
            text_add_char(&text, *at++);
            continue;
        }
        bool is_first = at == cell;
        at += GUARD_SIZE;
        if (is_picture(at)) {
            text_add_char(&text, (char)(at[2] & 0x7F));
            at += sizeof PICTURES;
        } else if (starts_with(at, GUARD)) {
            text_add(&text, GUARD);
            at += GUARD_SIZE;
        } else if (!is_first) {
            text_add(&text, GUARD);
        }
    }
    return text_string(&text);
}
