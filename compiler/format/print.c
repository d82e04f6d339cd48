// Prints the pieces from left to right. Each group is decided once, at its first gap, from running totals, so the time
// is linear however the groups nest.
//
// Formatting twice must change nothing, though a bracket that was opened for want of room is kept open the second time
// because it was found so. That holds because no decision asks why some text does not fit.
#include <string.h>

#include "base/limits.h"
#include "format/parts.h"

// For a piece, if all up to it were on one line.
typedef struct {
    int width, forced_lines; // running totals
    int run_end;             // the last piece that cannot be parted from it
    int indent;              // of its line, once it is printed
} Measure;

typedef struct {
    Formatter *f;
    Measure *measures;
    Text *text;
    int column, indent;
    int line_first; // the first piece on this line
} Printer;

static bool is_spaced_before_comments(const Piece *piece) {
    return piece[-1].kind != TOKEN_LEFT_PAREN && piece[-1].kind != TOKEN_LEFT_BRACKET;
}

static bool is_spaced_after_comments(const Piece *piece) {
    return piece->kind != TOKEN_COMMA && piece->kind != TOKEN_SEMICOLON && piece->kind != TOKEN_RIGHT_PAREN &&
           piece->kind != TOKEN_RIGHT_BRACKET;
}

static bool starts_with_space(const Piece *piece) {
    return piece->comment_width ? is_spaced_before_comments(piece) : piece->is_spaced;
}

static Measure *measure_pieces(const Formatter *f) {
    Measure *measures = NEW_ARRAY(f->arena, Measure, f->piece_count);
    for (int i = 1; i < f->piece_count; i++) {
        const Piece *piece = &f->pieces[i];
        int gap = starts_with_space(piece);
        if (piece->comment_width) gap += piece->comment_width + is_spaced_after_comments(piece);
        measures[i].width =
            measures[i - 1].width + gap + count_columns(f->source->text + piece->begin, piece->end - piece->begin);
        measures[i].forced_lines = measures[i - 1].forced_lines + piece->must_start_line;
    }
    int run_end = f->piece_count - 1;
    for (int i = run_end; i > 0; i--) {
        measures[i].run_end = run_end;
        const Piece *piece = &f->pieces[i];
        // Comments that move down with a brace would be found starting a line the second time.
        if (piece->group || piece->must_start_line || (piece->is_body_brace && piece->comment_width)) run_end = i - 1;
    }
    return measures;
}

// Deciding

static int indent_of(const Printer *p, const Piece *piece) {
    int steps = piece->steps + p->f->groups.items[piece->group].is_inset;
    return p->measures[piece->anchor].indent + steps * INDENT_WIDTH;
}

// Whether pieces `first` to `last`, with what cannot be parted from them, fit on one line after `column`.
static bool fits_after(const Printer *p, int column, int first, int last) {
    const Measure *measures = p->measures;
    last = measures[last].run_end;
    return measures[last].forced_lines == measures[first].forced_lines &&
           column + measures[last].width - measures[first - 1].width <= LINE_WIDTH;
}

static bool fits_here(const Printer *p, int first, int last) { return fits_after(p, p->column, first, last); }

static bool fits_below(const Printer *p, int first, int last) {
    const Piece *piece = &p->f->pieces[first];
    return fits_after(p, indent_of(p, piece) - starts_with_space(piece), first, last);
}

static bool is_better_below(const Printer *p, const Group *group, int at) {
    int before_hinge = group->hinge ? group->hinge - 1 : at;
    if (group->style == WRAP_RELUCTANTLY && fits_here(p, at, before_hinge)) return false;
    const int ends[] = {group->last, before_hinge, at};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        if (fits_here(p, at, ends[i])) return false;
        if (fits_below(p, at, ends[i])) return true;
    }
    return false;
}

static bool should_wrap(Printer *p, const Group *group, int at) {
    if (group->style == WRAP_IF_BETTER || group->style == WRAP_RELUCTANTLY) return is_better_below(p, group, at);
    if (p->line_first > group->first) return true;
    if (fits_here(p, at, group->last)) return false;
    if (!group->hinge || !fits_here(p, at, group->hinge - 1)) return true;
    if (group->style == WRAP_RESULT && fits_below(p, at, group->last)) return true;
    Group *inner = &p->f->groups.items[p->f->pieces[group->hinge].group];
    inner->is_decided = inner->wraps = true;
    return false;
}

static bool starts_line(Printer *p, int at) {
    const Piece *piece = &p->f->pieces[at];
    if (piece->must_start_line) return true;
    if (piece->is_body_brace) return p->indent > indent_of(p, piece);
    if (!piece->group) return false;
    Group *group = &p->f->groups.items[piece->group];
    if (!group->is_decided) group->wraps = should_wrap(p, group, at);
    group->is_decided = true;
    return group->wraps;
}

// Writing

static void write_bytes(Printer *p, const char *bytes, size_t length) {
    text_add_bytes(p->text, bytes, length);
    p->column += count_columns(bytes, length);
}

static void write_space(Printer *p, bool is_wanted) {
    if (is_wanted && p->text->length) write_bytes(p, " ", 1);
}

static void start_line(Printer *p, int indent, bool after_blank_line) {
    if (p->text->length) text_add(p->text, after_blank_line ? "\n\n" : "\n");
    for (int i = 0; i < indent; i += INDENT_WIDTH) text_add(p->text, "    ");
    p->column = p->indent = indent;
}

static void write_comment(Printer *p, Span comment) {
    const char *text = comment.source->text;
    while (strchr(" \t\v\f", text[comment.end - 1])) comment.end--;
    for (uint32_t i = comment.begin; i < comment.end; i++)
        if (text[i] != '\r' || text[i + 1] != '\n') write_bytes(p, text[i] == '\r' ? "\n" : text + i, 1);
}

// Comments keep their lines: one that followed a token still does, and one that started a line still does. Those in
// the middle of a line go with the next piece.
static void write_gap_with_comments(Printer *p, const Piece *piece, bool ends_line) {
    const Source *source = p->f->source;
    int indent = indent_of(p, piece);
    int comment_indent = piece->is_closer && piece->kind != TOKEN_END ? indent + INDENT_WIDTH : indent;
    bool moves_down = ends_line && !piece->had_newline && !piece->is_closer;
    bool owes_newline = false; // after a comment of several lines
    bool keeps_blank_line = piece->keeps_blank_line;
    bool is_spaced = is_spaced_before_comments(piece);
    Lexer lexer = {.source = source, .offset = piece[-1].end};
    Token token = next_token(&lexer);
    for (; token.span.begin < piece->begin; token = next_token(&lexer)) {
        if (token.starts_line || moves_down) {
            start_line(p, comment_indent, keeps_blank_line && follows_blank_line(source, token.span.begin));
            keeps_blank_line = true;
            moves_down = owes_newline = false;
        } else {
            write_space(p, is_spaced || comment_ends_line(token.span));
        }
        write_comment(p, token.span);
        owes_newline |= comment_ends_line(token.span);
        is_spaced = true;
    }
    if (piece->is_closer ? ends_line : owes_newline || token.starts_line)
        start_line(p, indent, keeps_blank_line && !piece->is_closer && follows_blank_line(source, piece->begin));
    else
        write_space(p, is_spaced_after_comments(piece));
}

bool print_pieces(Formatter *f, Text *text) {
    Printer p = {.f = f, .measures = measure_pieces(f), .text = text};
    for (int i = 1; i < f->piece_count && text->length <= MAX_SOURCE_BYTES; i++) {
        const Piece *piece = &f->pieces[i];
        bool is_first = starts_line(&p, i);
        if (is_first) p.line_first = i;
        if (piece->comment_width)
            write_gap_with_comments(&p, piece, is_first);
        else if (is_first)
            start_line(&p, indent_of(&p, piece),
                       piece->keeps_blank_line && !piece->is_closer && follows_blank_line(f->source, piece->begin));
        else
            write_space(&p, piece->is_spaced);
        p.measures[i].indent = p.indent;
        write_bytes(&p, f->source->text + piece->begin, piece->end - piece->begin);
    }
    return text->length <= MAX_SOURCE_BYTES;
}
