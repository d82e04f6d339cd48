// Names and paths with a mark that a slip of the hand left in them.
#include <string.h>

#include "talker/lint/audit.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_"
#define STRAY_MARKS "'`.,;: \t"

// Of a value that is a name but for marks at an end. Prose, with spaces or marks inside it, may end as it likes.
static char stray_mark(const char *value) {
    size_t before = strspn(value, STRAY_MARKS);
    size_t length = strspn(value + before, NAME_CHARACTERS);
    const char *after = value + before + length;
    if (!length || after[strspn(after, STRAY_MARKS)] || talker_is_number(value)) return '\0';
    return *(before ? value : after);
}

static void lint_test(ScriptAudit *audit, const TalkerCriterion *test) {
    // The reader has spoken of a space at the start.
    if (test->matcher.kind != MATCHER_TEXT || *test->matcher.text == ' ') return;
    char mark = stray_mark(test->matcher.text);
    if (mark)
        report(audit->context, CODE_SUSPICIOUS_VALUE, test->value.span,
               "the `%c` in `%s` is part of the text that `%s` is compared with", mark,
               audit_excerpt(audit, test->value), audit_excerpt(audit, test->key));
}

// The engine gives a scene the extension `.vcd` in place of the last that it has, so only a second one does harm.
static void lint_scene(ScriptAudit *audit, TalkerWord path) {
    const char *extension = strstr(path.lower, ".vcd");
    const char *fault = NULL;
    if (extension && strchr(extension + 1, '.'))
        fault = "goes on after its `.vcd`";
    else if (strspn(path.lower, " \t'`") && path.lower[strspn(path.lower, " \t")])
        fault = "starts with a space or a quote";
    else if (extension && extension > path.lower && (extension[-1] == ' ' || extension[-1] == '.'))
        fault = "has a space or a dot before its `.vcd`";
    if (fault)
        report(audit->context, CODE_SUSPICIOUS_VALUE, path.span, "the path `%s` %s, so it probably names no scene",
               audit_excerpt(audit, path), fault);
}

void lint_values(ScriptAudit *audit) {
    FOR_EACH(const TalkerCriterion *, test, audit->tests) lint_test(audit, *test);
    FOR_EACH(TalkerGroup *, group, audit->script->groups) {
        FOR_EACH(TalkerResponse *, entry, (*group)->responses) {
            if ((*entry)->kind == RESPONSE_SCENE) lint_scene(audit, (*entry)->value);
        }
    }
}
