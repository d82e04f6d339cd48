/* Values as text, the same on every platform and in every locale. */
#include <stdio.h>
#include <tenet/internal.h>
#include <tenet/story.h>

void tn_write(tn_world *w, const char *text) {
    size_t length = strlen(text);
    if (tn_out_of_memory(w)) return;
    if (!TN_RESERVE(w, w->line, length + 1)) {
        tn_break(w);
        return;
    }
    memcpy(w->line.items + w->line.count, text, length + 1);
    w->line.count += (uint32_t)length;
}

void tn_write_quoted(tn_world *w, tn_string string) {
    static const char special[] = "\n\t\r\"\\";
    static const char *const escapes[] = {"\\n", "\\t", "\\r", "\\\"", "\\\\"};
    tn_write(w, "\"");
    for (const char *c = tn_text(w, string); *c; c++) {
        const char *found = strchr(special, *c);
        char plain[2] = {*c, '\0'};
        tn_write(w, found ? escapes[found - special] : plain);
    }
    tn_write(w, "\"");
}

void tn_write_unsigned(tn_world *w, uint64_t value) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%llu", (unsigned long long)value);
    tn_write(w, digits);
}

void tn_write_signed(tn_world *w, int64_t value) {
    if (value < 0) tn_write(w, "-");
    tn_write_unsigned(w, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

static void write_float(tn_world *w, double value, bool is_single) {
    char buffer[TN_FLOAT_TEXT_SIZE];
    tn_write(w, tn_float_text(buffer, value, is_single));
}

void tn_write_f32(tn_world *w, float value) { write_float(w, value, true); }

void tn_write_f64(tn_world *w, double value) { write_float(w, value, false); }

void tn_write_entity(tn_world *w, tn_entity entity) {
    tn_write(w, entity ? "entity#" : "none");
    if (!entity) return;
    tn_write_unsigned(w, (uint32_t)entity);
    tn_write(w, ".");
    tn_write_unsigned(w, entity >> 32);
}

const char *tn_take_line(tn_world *w) {
    const char *line = w->line.count ? w->line.items : "";
    w->line.count = 0;
    return line;
}

void tn_print_line(tn_world *w) {
    const char *line = tn_take_line(w);
    if (tn_halted(w)) return;
    /* The hook may call code that prints, so the buffer is put aside while the hook has it. */
    tn_bytes lent = w->line;
    w->line = (tn_bytes){NULL, 0, 0};
    w->config.print(w->config.user, line);
    TN_RELEASE(w, w->line);
    w->line = lent;
}
