// `tenet run`: builds a program and runs it for some frames.
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/execute.h"

// Complains and gives NULL unless the text is a decimal number up to `most`. Otherwise gives its plain spelling.
static const char *whole_number(const Invocation *invocation, const char *option, const char *text, uint64_t most) {
    errno = 0;
    uint64_t value = strtoull(text, NULL, 10);
    if (!text[strspn(text, "0123456789")] && !errno && value <= most)
        return arena_format(invocation->arena, "%" PRIu64, value);
    complain(STATUS_USAGE, "`%s` takes a whole number from 0 to %" PRIu64 ", not `%s`", option, most, text);
    return NULL;
}

// Likewise, for a number or a fraction such as `1/60`.
static const char *seconds(const Invocation *invocation, const char *text) {
    char *end = NULL;
    double value = strtod(text, &end);
    if (end != text && *end == '/') {
        double divisor = strtod(end + 1, &end);
        value = divisor > 0 ? value / divisor : -1;
    }
    if (end != text && !*end && isfinite(value) && value >= 0)
        return arena_format(invocation->arena, "%.17g", fabs(value));
    complain(STATUS_USAGE, "`--dt` takes seconds that are finite and not negative, such as 0.02 or 1/50, not `%s`",
             text);
    return NULL;
}

ExitStatus run_frames(const Invocation *invocation) {
    StringList arguments = {0};
    PUSH(invocation->arena, arguments,
         whole_number(invocation, "--frames", invocation->frames ? invocation->frames : "1", INT32_MAX));
    PUSH(invocation->arena, arguments, seconds(invocation, invocation->step ? invocation->step : "1/60"));
    PUSH(invocation->arena, arguments,
         whole_number(invocation, "--seed", invocation->seed ? invocation->seed : "0", UINT64_MAX));
    FOR_EACH(const char *, argument, arguments)
        if (!*argument) return STATUS_USAGE;
    return build_and_execute(invocation, ENTRY_RUN, arguments);
}
