// Calls cli/system/system.h as its arguments say. Given a C compiler's arguments it stands in for one, whose output is
// a copy of itself; and that copy stands in for the compiled program.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/system/system.h"

static int check(Failure failure) {
    if (failure) puts(failure);
    return failure != NULL;
}

static int copy(Arena *arena, const char *from, const char *to) {
    FileReader reader = system_file_reader(arena);
    FileContents contents = reader.read(reader.user, arena, from);
    if (contents.status != READ_OK) return check(contents.status == READ_NOT_FOUND ? "not found" : contents.reason);
    if (system_file_holds(to, contents.bytes, contents.size)) return puts("unchanged") < 0;
    const char *draft = NULL;
    Failure failure = system_write_draft(arena, to, contents.bytes, contents.size, &draft);
    return check(failure ? failure : system_replace(to, draft));
}

static int run_tool(Arena *arena, StringList words) {
    const char *folder = NULL;
    if (check(system_make_temporary_folder(arena, &folder))) return 1;
    Outcome outcome = system_run_tool(arena, words, folder);
    return outcome.kind == OUTCOME_EXITED ? outcome.status : check(outcome.reason);
}

static int echo(StringList words) {
    FOR_EACH(const char *, word, words) printf("[%s]\n", *word);
    return 0;
}

static int act(Arena *arena, const char *verb, StringList words) {
    const char *self = NULL;
    if (check(system_executable_path(arena, &self))) return 1;
    if (strcmp(verb, "copy") == 0) return copy(arena, words.items[0], words.items[1]);
    if (strcmp(verb, "tool") == 0) return run_tool(arena, words);
    if (strcmp(verb, "echo") == 0) return echo(words);
    if (strcmp(verb, "exit") == 0) return (int)strtoul(words.items[0], NULL, 0);
    if (strcmp(verb, "litter") == 0) {
        const char *folder = system_variable(arena, "TMP");
        puts(folder);
        return copy(arena, self, path_joined(arena, folder, "deep/er/litter"));
    }
    if (strcmp(verb, "split") == 0) {
        FOR_EACH(const char *, path, words) printf("%s|%s\n", system_folder_of(arena, *path), path_last_part(*path));
        return 0;
    }
    if (strcmp(verb, "cc") == 0) return echo(words) || copy(arena, self, LAST(words));
    return printf("ran %s\n", path_last_part(self)) < 0;
}

int main(int argc, char **argv) {
    Arena arena = {0};
    system_start(&arena, &argc, &argv);
    StringList words = {0};
    for (int i = 2; i < argc; i++) PUSH(&arena, words, argv[i]);
    int status = act(&arena, argc > 1 ? argv[1] : "", words);
    system_end_temporaries();
    arena_free(&arena);
    return status;
}
