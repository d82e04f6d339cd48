/* `keeping_host LANGUAGE PACK...` opens the first pack and reloads each of the others. It keeps the line that each
 * one's `make` gives, and after each it prints all that it has kept, and then the world's own `Log.last`. */
#include <stdio.h>
#include <tenet/named.h>

enum { MOST_PACKS = 16, MOST_BYTES = 1 << 16 };

static void show(tn_world *w, const tn_line *line, char ending) {
    char text[128];
    tn_line_text(w, line, text, sizeof text);
    printf("%s%c", text, ending);
}

int main(int argc, char **argv) {
    static unsigned char pack[MOST_BYTES];
    tn_line kept[MOST_PACKS];
    tn_world *w = NULL;
    for (int count = 0; count < argc - 2 && count < MOST_PACKS; count++) {
        FILE *file = fopen(argv[count + 2], "rb");
        if (!file) return 1;
        size_t size = fread(pack, 1, sizeof pack, file);
        if (fclose(file) || (w && tn_reload(w, pack, size) != TN_OK)) return 1;
        if (!w && tn_language(w = tn_world_open(pack, size, NULL), argv[1]) != TN_OK) return 1;
        if (tn_function_call(w, tn_lookup(w, TN_FUNCTION, "make"), NULL, &kept[count]) != TN_OK) return 1;
        for (int i = 0; i <= count; i++) show(w, &kept[i], '|');
        show(w, tn_singleton_get(w, tn_singleton_named(w, "Log")), '\n');
    }
    return tn_world_free(w) != TN_OK;
}
