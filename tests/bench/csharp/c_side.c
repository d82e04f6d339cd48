/* The C side of the race. It is linked into the program's library, and Race.cs calls it. */
#include <ctype.h>
#include <string.h>
#include <tenet/named.h>

#include "../timing.h"
#include "talker.h"

double race_clock(void);
void race_set_fact(tn_world *w, talker_Talker_query *query, const char *key, const char *text);
int64_t race_in_c(tn_world *w, const talker_Talker_query *queries, size_t stride, const int32_t *order, int32_t calls);

double race_clock(void) { return nanoseconds(); }

static bool is_named(const char *name, const char *key) {
    for (; *name && tolower((unsigned char)*name) == *key; name++) key++;
    return !*name && !*key;
}

/* As the opening comment of an imported program says to pass it. */
static void set_member(tn_world *w, const tn_type *type, void *record, const char *key, const char *text) {
    for (uint32_t i = 0; i < type->count; i++) {
        const tn_member *member = &type->members[i];
        char *place = (char *)record + member->offset;
        float number = strtof(text, NULL);
        if (strncmp(member->name, "has_", 4) == 0 && is_named(member->name + 4, key)) *(bool *)place = true;
        if (!is_named(member->name, key)) continue;
        if (member->type->kind == TN_KIND_STRING) *(tn_string *)(void *)place = tn_intern(w, text);
        if (member->type->kind == TN_KIND_BOOL) *(bool *)place = number == 1;
        if (member->type->kind == TN_KIND_F32) *(float *)(void *)place = number;
        if (member->type->kind == TN_KIND_I32) *(int32_t *)(void *)place = (int32_t)strtol(text, NULL, 10);
    }
}

/* Sets the parameter, or the field of the speaker's memory, that has this name. All queries share the world's facts,
 * so those are left alone. */
void race_set_fact(tn_world *w, talker_Talker_query *query, const char *key, const char *text) {
    set_member(w, tn_describe(w, tn_lookup(w, TN_RULESET, "Talker"))->data, query, key, text);
    set_member(w, tn_component_type(w, tn_component_named(w, "Memory")), talker_Memory_get(w, query->speaker), key,
               text);
}

/* Gives the sum of the winners' ids. A query in C# may be longer than one in C, and `stride` is its size. */
int64_t race_in_c(tn_world *w, const talker_Talker_query *queries, size_t stride, const int32_t *order, int32_t calls) {
    int64_t sum = 0;
    talker_Response response;
    for (int32_t i = 0; i < calls; i++)
        sum += talker_Talker_match(w, (const void *)((const char *)queries + stride * (size_t)order[i]), &response);
    return sum;
}
