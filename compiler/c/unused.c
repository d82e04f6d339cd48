#include "c/unused.h"

#include <string.h>

static bool is_word_char(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// `reads` maps the hash of each declared name to its count.
static void count_reads(const Map *reads, const Line *line, int amount) {
    const char *text = line->text;
    bool has_passed_declaration = !line->declares;
    for (const char *c = text; *c;) {
        if (!is_word_char(*c)) {
            c = skip_c_character(c);
            continue;
        }
        const char *word = c;
        while (is_word_char(*c)) c++;
        size_t length = (size_t)(c - word);
        bool is_member = word > text && (word[-1] == '.' || (word[-1] == '>' && word > text + 1 && word[-2] == '-'));
        bool is_assigned = word == text && (*c == ' ' || *c == '.');
        if (is_member || is_assigned) continue;
        if (!has_passed_declaration && strncmp(line->declares, word, length) == 0 && !line->declares[length]) {
            has_passed_declaration = true;
            continue;
        }
        int *count = map_get_number(reads, hash_bytes(word, length));
        if (count) *count += amount;
    }
}

static uint64_t key_of(const Line *line) { return hash_bytes(line->declares, strlen(line->declares)); }

Lines settle_unused(Emitter *emitter, Lines lines) {
    Map reads = {0};
    FOR_EACH(Line, line, lines)
        if (line->declares) map_put_number(emitter->arena, &reads, key_of(line), NEW(emitter->arena, int));
    if (!reads.count) return lines;
    FOR_EACH(Line, line, lines) count_reads(&reads, line, 1);

    // Backwards, because dropping a line may leave an earlier one unread.
    for (int i = lines.count - 1; i >= 0; i--) {
        Line *line = &lines.items[i];
        if (!line->declares || *(int *)map_get_number(&reads, key_of(line))) {
            line->declares = NULL;
        } else if (line->is_droppable) {
            count_reads(&reads, line, -1);
            line->text = "";
        }
    }

    Lines settled = {0};
    FOR_EACH(Line, line, lines) {
        Line kept = {.text = line->text, .origin = line->origin, .group = line->group};
        if (!line->declares || line->text[0]) PUSH(emitter->arena, settled, kept);
        if (!line->declares || line->is_droppable) continue;
        kept.text = format(emitter, "(void)%s;", line->declares);
        PUSH(emitter->arena, settled, kept);
    }
    return settled;
}
