// What the formatter's files share. It never writes a token of its own: it lists those of the source, walks the tree to
// mark the gaps where a line may end, and prints the list. So all it can change is white space.
#ifndef TENET_FORMAT_PARTS_H
#define TENET_FORMAT_PARTS_H

#include "base/text.h"
#include "format/format.h"
#include "syntax/token.h"
#include "syntax/tree.h"

// When a group ends the line at its gaps. None does while all its pieces fit on the line.
typedef enum {
    WRAP_ALL,        // always; but if it has a hinge, and the text before that fits, the line ends there instead
    WRAP_RESULT,     // the same, but it would rather have all that follows on the next line than use the hinge
    WRAP_IF_BETTER,  // when more of what follows would fit on the next line than does here
    WRAP_RELUCTANTLY // the same, unless the text before its hinge fits here
} WrapStyle;

// Gaps that end their lines all together or not at all, depending on pieces `first` to `last`.
typedef struct {
    WrapStyle style;
    int first, last;
    int hinge;     // the piece that had best start a line if these take several, such as a call's first argument; or 0
    bool is_inset; // one step more, to set its lines apart from those of a group that starts on the same line
    bool is_decided, wraps;
} Group;

// A token that is not a comment, and the gap before it, which holds any comments.
typedef struct {
    uint32_t begin, end;
    TokenKind kind;
    int comment_width; // of the gap's comments, with a space between each two; 0 if it has none

    // The line that this piece may start is indented `steps` more than the one that holds the piece `anchor`.
    int anchor;
    unsigned char steps;
    int group; // that decides whether it starts one; or 0

    bool had_newline : 1; // in the source
    bool is_spaced : 1;   // from the piece before, on one line
    bool is_placed : 1;   // `anchor` and `steps` are final
    bool must_start_line : 1;
    bool keeps_blank_line : 1;
    bool is_closer : 1;     // the gap's comments belong to what comes before it
    bool is_body_brace : 1; // starts a line when the one it would end is indented past its own
} Piece;

// Index 0 of both lists stands for none. The last piece is the end of the file.
typedef struct {
    Arena *arena;
    const Source *source;
    Piece *pieces;
    int piece_count;
    LIST(Group) groups;
    int next; // the first piece that the walk has not passed
    int item; // the first of the innermost declaration, statement or element of a list
} Formatter;

// pieces.c

Formatter formatter_new(Arena *arena, const Source *source);
// Whether nothing may follow it on the line where it ends.
bool comment_ends_line(Span comment);
bool follows_blank_line(const Source *source, uint32_t offset);

TokenKind next_kind(const Formatter *f);
// Leaves no space before the next piece.
void join_next(Formatter *f);
// Gives the piece that it passed.
int pass_piece(Formatter *f);
// Passes the pieces before an offset, and gives the next.
int pass_until(Formatter *f, uint32_t offset);

// It ends with the last piece passed. If it has gaps before its end is known, end_group moves that.
int add_group(Formatter *f, WrapStyle style, int first, int hinge);
void end_group(Formatter *f, int group);
void place_piece(Formatter *f, int piece, int group, int anchor, int steps);
// Lets what has been passed, from `piece` on, go on a line of its own.
void allow_wrap(Formatter *f, WrapStyle style, int piece, int hinge, int anchor);
// Starts a line with the element just passed, which starts at `piece`, unless it fits after one that took one line.
void fill_after(Formatter *f, int previous, int piece, int anchor);
// The hinge, if it is just inside a bracket; otherwise 0.
int bracket_hinge(const Formatter *f, int hinge);

// list.c

// Elements between brackets or braces.
typedef struct {
    int opener, anchor, group;
    int count;
    int outer_item;
} Enclosure;

// These start at the opener. A body belongs to what starts at `head`, and may share its group with other bodies.
Enclosure begin_brackets(Formatter *f);
Enclosure begin_body(Formatter *f, int head, int group);
// Comes before each element, and passes any comma.
void begin_element(Formatter *f, Enclosure *enclosure);
// For elements that end themselves, as statements do.
void end_body(Formatter *f, const Enclosure *body, bool may_be_one_line);
// For elements between commas. Takes the hinge of the last, and gives the list's.
int end_list(Formatter *f, const Enclosure *list, int hinge);
// Passes names with commas between them, and no brackets around them.
void format_names(Formatter *f, int anchor);

// expression.c. Each passes all of its node, and those with a result give its hinge.

int format_expression(Formatter *f, const ExprNode *node);
int format_arguments(Formatter *f, Enclosure list, ArgumentList arguments);
int format_filter(Formatter *f, const FilterNode *filter);
void format_type(Formatter *f, const TypeNode *type);
// A word and its operand, such as `weight 2`, if there is that operand.
void format_suffix(Formatter *f, const ExprNode *operand, int anchor);
// The value after an `=`, if there is one.
void format_value(Formatter *f, const ExprNode *value, int anchor);

// statement.c

void format_block(Formatter *f, const BlockNode *block, int head);

// declaration.c

void format_file(Formatter *f, const FileNode *file);

// print.c

// False when the text would be longer than a source file may be.
bool print_pieces(Formatter *f, Text *text);

#endif
