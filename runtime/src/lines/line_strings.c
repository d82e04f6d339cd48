/* From a string to a line, and back. Only these need the world's table of strings. */
#include <tenet/internal.h>

tn_status tn_line_named(tn_world *world, const char *id, tn_line *line) {
    if (line) memset(line, 0, sizeof *line);
    if (!world) return TN_BAD_ARGUMENT;
    if (!id || !line) return tn_refuse(world, TN_BAD_ARGUMENT, __func__, id ? "the line is NULL" : "the id is NULL");
    const tn_line_info *info = tn_find_line(world->module->lines, tn_find_string(world, id));
    if (info && !info->placeholder_count) line->id = info->id;
    if (line->id || !*id) return TN_OK;
    return tn_report(world, TN_BAD_ARGUMENT,
                     info ? "%s: the line `%.80s` has placeholders, so only the program can make it"
                          : "%s: the program has no line `%.80s`",
                     __func__, id);
}

tn_string tn_test_text(tn_world *w, const tn_line *line, tn_string language) {
    uint32_t found = language ? tn_find_language(w->module->lines, tn_text(w, language)) : w->language;
    uint32_t start = w->line.count;
    tn_write_line_in(w, line, found == TN_NO_INDEX ? 0 : found);
    if (w->line.count == start) return 0;
    tn_string text = tn_intern_text(w, w->line.items + start);
    w->line.items[w->line.count = start] = '\0';
    if (!text) tn_break(w);
    return text;
}
