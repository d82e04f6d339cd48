/* Errors and faults, on their way to the world's message and its error hook. */
#include <stdarg.h>
#include <stdio.h>
#include <tenet/internal.h>

tn_status tn_report(tn_world *w, tn_status status, const char *format, ...) {
    /* A hook that errs in its turn must not loop, nor have its message changed under it. */
    if (w->is_reporting) return status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(w->message, sizeof w->message, format, arguments);
    va_end(arguments);
    w->is_reporting = true;
    w->config.error(w->config.user, status, w->message);
    w->is_reporting = false;
    return status;
}

tn_status tn_refuse(tn_world *w, tn_status status, const char *call, const char *why) {
    return tn_report(w, status, "%s: %s", call, why);
}

tn_status tn_no_memory(tn_world *w, const char *call) { return tn_refuse(w, TN_NO_MEMORY, call, "out of memory"); }

/* This is an everyday answer rather than an error, so it is kept cheap and the hook is not told. */
tn_status tn_not_alive(tn_world *w, const char *call) {
    static const char why[] = ": the entity is not alive";
    if (w->is_reporting) return TN_NOT_ALIVE;
    size_t length = strlen(call);
    if (length > sizeof w->message - sizeof why) length = sizeof w->message - sizeof why;
    memcpy(w->message, call, length);
    memcpy(w->message + length, why, sizeof why);
    return TN_NOT_ALIVE;
}

void tn_break(tn_world *w) {
    if (tn_out_of_memory(w)) return;
    w->halted |= TN_HALT_NO_MEMORY;
    w->serves = w->idle_for = NULL;
    tn_report(w, TN_NO_MEMORY, "out of memory while Tenet code was running; the world cannot go on");
}

const char *tn_error_message(const tn_world *world) { return world ? world->message : "the world is NULL"; }

void tn_fault(tn_world *w, const char *where, const char *what) {
    if (w->judging) {
        w->spoiled = true;
        return;
    }
    w->faults++;
    tn_report(w, TN_FAULT, "%s: %s", where, what);
}

/* `length` is the number of good indices, which for `insert` is one more than the list holds. */
void tn_index_fault(tn_world *w, uint64_t index, bool is_signed, uint32_t length, const char *where) {
    char what[96], range[32] = "as the list is empty";
    if (length) (void)snprintf(range, sizeof range, "0 to %lu", (unsigned long)length - 1);
    bool is_negative = is_signed && index >> 63;
    (void)snprintf(what, sizeof what, "index %s%llu is out of range, %s", is_negative ? "-" : "",
                   (unsigned long long)(is_negative ? 0 - index : index), range);
    tn_fault(w, where, what);
}

void tn_nesting_fault(tn_world *w, const char *where) {
    if (w->halted) {
        w->spoiled = true;
        return;
    }
    w->halted |= TN_HALT_TOO_DEEP;
    tn_fault(w, where, "calls, sends and matches are nested more than 128 deep, past the nesting limit");
}

void tn_unbound_fault(tn_world *w, uint32_t number, const char *name, const char *where) {
    char what[256];
    if (!w->excused_externs) {
        (void)snprintf(what, sizeof what, "the extern function `%s` is not bound", name);
        tn_fault(w, where, what);
    } else if (!w->excused_externs[number]) {
        w->excused_externs[number] = true;
        (void)fprintf(stderr, "%s: note: the extern function `%s` is not bound, so it gives its default\n", where,
                      name);
    }
}

enum { GUARD_SPOILED = 1, GUARD_TOO_DEEP = 2 };

uint32_t tn_guard_begin(tn_world *w) {
    uint32_t guard = (w->spoiled ? GUARD_SPOILED : 0U) | (w->halted & TN_HALT_TOO_DEEP ? GUARD_TOO_DEEP : 0U);
    w->spoiled = false;
    w->judging++;
    return guard;
}

bool tn_guard_end(tn_world *w, uint32_t guard) {
    bool is_sound = !w->spoiled && !w->halted;
    w->spoiled = guard & GUARD_SPOILED;
    /* One criterion's overflow must not touch the next. Inner guards leave it, or runaway recursion would start again
     * at every level. */
    if (--w->judging == 0 && !(guard & GUARD_TOO_DEEP)) w->halted &= ~(uint32_t)TN_HALT_TOO_DEEP;
    return is_sound;
}
