/* Interned strings. The program's literals come first and are constant, so a new world pays nothing for them. */
#include <tenet/internal.h>

const char *tn_text(const tn_world *world, tn_string string) {
    if (!world) return "";
    if (string < world->module->string_count) return tn_text_at(&world->module->strings, string);
    string -= world->module->string_count;
    return string < world->strings.count ? world->strings.items[string] : "";
}

void tn_free_strings(tn_world *w) {
    for (uint32_t i = 0; i < w->strings.count; i++) tn_release(w, w->strings.items[i], strlen(w->strings.items[i]) + 1);
    TN_RELEASE(w, w->strings);
    TN_RELEASE(w, w->string_slots);
}
