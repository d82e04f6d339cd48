// Lays out what brackets and braces hold: on one line, an element to a line, or as many to a line as fit.
#include "format/parts.h"

enum { LONGEST_WORD = 14 }; // with its quotes; a longer string is a phrase, which reads best on a line of its own

static Enclosure begin_enclosure(Formatter *f, int anchor, int group) {
    return (Enclosure){.opener = pass_piece(f), .anchor = anchor, .group = group, .outer_item = f->item};
}

Enclosure begin_brackets(Formatter *f) { return begin_enclosure(f, f->next, add_group(f, WRAP_ALL, f->next, 0)); }

Enclosure begin_body(Formatter *f, int head, int group) {
    place_piece(f, f->next, 0, head, 0);
    f->pieces[f->next].is_body_brace = true;
    return begin_enclosure(f, head, group ? group : add_group(f, WRAP_ALL, head, 0));
}

void begin_element(Formatter *f, Enclosure *enclosure) {
    if (next_kind(f) == TOKEN_COMMA) pass_piece(f);
    f->item = f->next;
    place_piece(f, f->item, enclosure->group, enclosure->anchor, 1);
    f->pieces[f->item].keeps_blank_line = enclosure->count++ > 0;
}

static void end_enclosure(Formatter *f, const Enclosure *enclosure, bool is_open) {
    int closer = pass_piece(f);
    place_piece(f, closer, enclosure->count ? enclosure->group : 0, enclosure->anchor, 0);
    f->pieces[closer].is_closer = true;
    f->pieces[closer].keeps_blank_line = enclosure->count > 0;
    if (enclosure->count && is_open) f->pieces[enclosure->opener + 1].must_start_line = true;
    end_group(f, enclosure->group);
    f->item = enclosure->outer_item;
}

void end_body(Formatter *f, const Enclosure *body, bool may_be_one_line) {
    end_enclosure(f, body, !may_be_one_line || f->pieces[body->opener + 1].had_newline);
}

static bool is_word(const Formatter *f, const Piece *piece) {
    switch (piece->kind) {
    case TOKEN_INTEGER:
    case TOKEN_FLOAT:
    case TOKEN_TRUE:
    case TOKEN_FALSE:
    case TOKEN_NONE: return true;
    case TOKEN_STRING: return count_columns(f->source->text + piece->begin, piece->end - piece->begin) <= LONGEST_WORD;
    default: return token_is_name(piece->kind);
    }
}

// Whether each element is one word, after a sign at most.
static bool holds_only_words(const Formatter *f, int opener, int closer) {
    for (const Piece *piece = &f->pieces[opener + 1]; piece < &f->pieces[closer]; piece += 2) {
        if (piece->kind == TOKEN_MINUS || piece->kind == TOKEN_DOT || piece->kind == TOKEN_BANG) piece++;
        if (!is_word(f, piece) || (piece + 1 < &f->pieces[closer] && piece[1].kind != TOKEN_COMMA)) return false;
    }
    return true;
}

static void fill_lines(Formatter *f, const Enclosure *list, int closer, bool keeps_rows) {
    int previous = list->opener + 1;
    for (int i = previous + 1; i < closer; i++) {
        if (f->pieces[i - 1].kind != TOKEN_COMMA) continue;
        fill_after(f, previous, i, list->anchor);
        LAST(f->groups).last = i; // the rest of the element cannot be parted from this piece
        if (keeps_rows && f->pieces[i].had_newline) f->pieces[i].must_start_line = true;
        previous = i;
    }
}

int end_list(Formatter *f, const Enclosure *list, int hinge) {
    bool has_last_comma = next_kind(f) == TOKEN_COMMA;
    if (has_last_comma) pass_piece(f);
    int first = list->opener + 1;
    int closer = f->next;
    TokenKind opener = f->pieces[list->opener].kind;
    // Arguments that were wrapped for want of room should close up when there is room again.
    bool is_open = f->pieces[first].had_newline && (opener != TOKEN_LEFT_PAREN || has_last_comma);
    end_enclosure(f, list, is_open);
    if (!list->count) return 0;
    if (holds_only_words(f, list->opener, closer)) fill_lines(f, list, closer, is_open);

    // A lone argument that has brackets of its own shares their lines: `Reply(line: pick [`, and later `])`. A hinge
    // must not depend on whether a list was found open, so only parentheses do this.
    bool is_lone = list->count == 1 && opener == TOKEN_LEFT_PAREN && !has_last_comma &&
                   !f->pieces[first].comment_width && !f->pieces[closer].comment_width;
    if (!is_lone || !bracket_hinge(f, hinge)) return first;
    f->groups.items[list->group].hinge = hinge;
    return hinge;
}

void format_names(Formatter *f, int anchor) {
    int previous = pass_piece(f);
    while (next_kind(f) == TOKEN_COMMA) {
        pass_piece(f);
        int name = pass_piece(f);
        fill_after(f, previous, name, anchor);
        previous = name;
    }
}
