#include "syntax/one_line.h"

#include <stdbool.h>
#include <string.h>

#include "base/text.h"

// Where the comment at `c` ends, or `c` itself if none starts there.
static const char *past_comment(const char *c) {
    if (c[0] == '/' && c[1] == '/') return c + strcspn(c, "\r\n");
    const char *close = c[0] == '/' && c[1] == '*' ? strstr(c + 2, "*/") : NULL;
    return close ? close + 2 : c;
}

const char *source_on_one_line(Arena *arena, Span span) {
    Text text = {.arena = arena};
    bool in_string = false;
    const char *end = span.source->text + span.end;
    for (const char *c = span.source->text + span.begin; c < end;) {
        const char *next = in_string ? c : past_comment(c) + (c == past_comment(c) && strchr(" \t\r\n", *c));
        if (next != c) {
            if (text.length && text.bytes[text.length - 1] != ' ') text_add_char(&text, ' ');
            c = next;
            continue;
        }
        in_string ^= *c == '"';
        if (*c == '\\') text_add_char(&text, *c++);
        text_add_char(&text, *c++);
    }
    return text_string(&text);
}
