"""Hosts an imported program in C, passing facts as its opening comment says, and asks it for winners."""

import re

from support import WARNINGS_AS_ERRORS, build_hosts, run_hosts

DECLARATION = re.compile(r'^    (?:timed )?(\w+): (string|bool|i32|f32)(\??)[^/\n]*(?:// key "(.*)")?$', re.MULTILINE)

HOST = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "imported.h"

#ifdef HAS_PATTERNS
static bool fits(const char *text, const char *pattern) {
    if (*pattern == '*')
        return !*text || !pattern[1] || fits(text, pattern + 1) || (text[1] && fits(text + 1, pattern));
    if (!*text || !*pattern) return *text == *pattern;
    return (*pattern == '?' || *pattern == *text) && fits(text + 1, pattern + 1);
}

static bool matches_pattern(tn_world *w, tn_string text, tn_string pattern) {
    return fits(tn_text(w, text), tn_text(w, pattern));
}
#endif

int main(void) {
    static char line[1 << 16];
    static tn_candidate winners[1024];
    tn_world *w = talker_world_new(NULL);
    tn_entity speaker = tn_spawn(w);
#ifdef HAS_PATTERNS
    talker_bind(w, &(talker_externs){matches_pattern});
#endif
    while (fgets(line, sizeof line, stdin)) {
        talker_Talker_query q = talker_Talker_default();
        RESET
        for (char *key = strtok(line, " \n"); key; key = strtok(NULL, " \n")) {
            char *text = strchr(key, '=');
            *text++ = '\0';
            float number = (float)atof(text);
            SET
            (void)number;
        }
        int32_t count = talker_Talker_winners(w, &q, winners, 1024);
        for (int32_t i = 0; i < count; i++) printf("%d ", (int)winners[i].rule);
        puts("");
    }
    (void)speaker;
    return tn_world_free(w);
}
"""

# A fraction equals none of the whole numbers that an `i32` is compared with, and neither does this.
VALUES = {"string": "tn_intern(w, text)", "bool": "number == 1", "f32": "number",
          "i32": "number == (float)(int32_t)number ? (int32_t)number : INT32_MAX"}


def block(text, opening):
    found = re.search(rf"^{re.escape(opening)}\n(.*?)^[)}}]", text, re.MULTILINE | re.DOTALL)
    return found.group(1) if found else ""


def host_for(text, header):
    resets, sets = [], []
    if block(text, "component Memory {"):
        resets.append("talker_Memory blank = talker_Memory_default(); talker_Memory_set(w, speaker, &blank);"
                      "talker_Memory *memory = talker_Memory_get(w, speaker); q.speaker = speaker;")
    if block(text, "singleton World {"):
        resets.append("talker_World *world = talker_World_get(w); *world = talker_World_default();")
    members = set(re.findall(r"(\w+);", header))
    for opening, owner, prefix in (("ruleset Talker(", "q.", ""), ("component Memory {", "memory->", ""),
                                   ("singleton World {", "world->", "world")):
        for name, kind, optional, key in DECLARATION.findall(block(text, opening)):
            member = name + "_" if name + "_" in members else name
            flag = f"q.has_{name} = true;" if optional else ""
            sets.append(f'if (!strcmp(key, "{prefix}{(key or name).lower()}")) '
                        f"{{ {owner}{member} = {VALUES[kind]}; {flag} }}")
    head = "#define HAS_PATTERNS\n" if "extern pure fn" in text else ""
    return head + HOST.replace("RESET", "\n".join(resets)).replace("SET", "\n".join(sets))


def winners(program, queries, tenet):
    """For each query, the numbers of the winning rules, from 0. The program is named imported.tenet."""
    folder = program.parent
    tenet("build", program, "-o", folder)
    host = folder / "host.c"
    host.write_text(host_for(program.read_text(encoding="utf-8"), (folder / "imported.h").read_text(encoding="utf-8")))
    hosts = build_hosts(program, host, folder, "-O0", *WARNINGS_AS_ERRORS)
    output = run_hosts(hosts, input="".join(query + "\n" for query in queries)).stdout
    return [[int(word) - 1 for word in line.split()] for line in output.splitlines()]
