/* A saved line as one of this program's. It is found by its id, and its values by their placeholders' names. */
#include <tenet/loading.h>

/* What is known of a saved string that lines have used. */
typedef struct tn_saved_id {
    const tn_name *names; /* of the placeholders of the line with this id, if the save lists them */
    uint32_t name_count;
    const uint32_t *places; /* for each of that line's values, its placeholder in this program; once it is needed */
    tn_saved_type **enums;  /* for each of those placeholders, the saved enum that its type was; or NULL */
    uint32_t noted;         /* a bit for each of them, or 1 if the line is gone: the loss has been reported */
    tn_string line;         /* the id of the line that has this text, once it has been found */
} tn_saved_id;

/* NULL for the empty string, and after a failure. */
static tn_saved_id *saved_id(tn_loader *l, uint64_t string) {
    if (!l->ids) l->ids = tn_scratch(l, (size_t)l->strings.count + 1, sizeof *l->ids);
    return tn_expect(l, string <= l->strings.count) && string && l->ids ? &l->ids[string] : NULL;
}

void tn_read_renamed_placeholders(tn_loader *l) {
    for (tn_saved_id *id; (id = saved_id(l, tn_read(l, 4))) != NULL;) {
        id->names = tn_read_names(l, &id->name_count);
        tn_expect(l, id->name_count <= TN_LINE_VALUES);
    }
}

static tn_name placeholder_name(const void *placeholders, uint32_t number) {
    const tn_placeholder_info *placeholder = (const tn_placeholder_info *)placeholders + number;
    return tn_name_of(placeholder->name, placeholder->was);
}

/* A value has only a short hash of its name. One that neither side can spell gets the empty name. */
static tn_name name_of_value(const tn_saved_id *id, const tn_placeholder_info *placeholders, uint32_t count,
                             uint32_t hash) {
    for (uint32_t i = 0; i < id->name_count; i++)
        if (tn_hash(id->names[i].text) == hash) return id->names[i];
    for (const tn_placeholder_info *each = placeholders; count--; each++) {
        if (tn_hash(each->name) == hash) return tn_name_of(each->name, NULL);
        for (const char *was = each->was; was && *was; was += strlen(was) + 1)
            if (tn_hash(was) == hash) return tn_name_of(was, NULL);
    }
    return tn_name_of("", NULL);
}

static void pair_values(tn_loader *l, tn_saved_id *id, const unsigned char *values,
                        const tn_placeholder_info *placeholders, uint32_t count) {
    tn_name names[TN_LINE_VALUES];
    for (size_t i = 0; i < TN_LINE_VALUES; i++)
        names[i] = name_of_value(id, placeholders, count, tn_get_u32(values + i * TN_SAVED_VALUE_SIZE));
    id->enums = tn_scratch(l, count, sizeof *id->enums);
    if (!id->enums) return;
    id->places = tn_match_names(l, names, TN_LINE_VALUES, placeholder_name, placeholders, count);
    /* Under an `--interpreted` header, a type has two descriptors, which have one number. */
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; placeholders[i].type->kind == TN_KIND_ENUM && k < l->type_count; k++) {
            const tn_type *successor = l->types[k].kind == TN_KIND_ENUM ? l->types[k].successor : NULL;
            if (successor && successor->number == placeholders[i].type->number) id->enums[i] = &l->types[k];
        }
    }
}

/* `saved` may be NULL. */
static bool convert_enum(tn_loader *l, tn_saved_type *saved, uint64_t hash, uint64_t *value) {
    const tn_pairing *pairing = saved ? tn_pair(l, saved, saved->successor) : NULL;
    for (uint32_t i = 0; pairing && i < saved->count; i++) {
        if (tn_hash(saved->names[i].text) != hash || pairing->members[i] == TN_NO_INDEX) continue;
        *value = pairing->members[i];
        return true;
    }
    return false;
}

/* Gives a bit for each placeholder that got a value. */
static uint32_t convert_values(tn_loader *l, const tn_saved_id *id, const unsigned char *from,
                               const tn_placeholder_info *placeholders, tn_line *line) {
    uint32_t given = 0;
    for (int i = 0; id->places && i < TN_LINE_VALUES; i++, from += TN_SAVED_VALUE_SIZE) {
        uint32_t place = id->places[i];
        if (place == TN_NO_INDEX || !tn_get_u32(from) || from[4] > TN_KIND_LINE) continue;
        uint64_t bits = tn_get_number(from + 5, 8);
        uint64_t *value = &line->values[place];
        if (from[4] == TN_KIND_ENUM ? convert_enum(l, id->enums[place], bits, value)
                                    : l->module->lines->code->unpack_value(l->module, placeholders[place].type,
                                                                           (tn_kind)from[4], bits, l->strings, value))
            given |= 1U << place;
    }
    return given;
}

void tn_convert_line(tn_loader *l, const unsigned char *from, tn_line *line) {
    uint32_t string = tn_get_u32(from);
    tn_saved_id *id = saved_id(l, string);
    if (!id) return;
    const char *text = tn_text(l->live, l->strings.items[string]);
    const tn_line_info *info = tn_find_line(l->module->lines, l->strings.items[string]);
    if (!info) {
        if (!id->noted) tn_note(l, "dropped the line `%.80s`", text);
        id->noted = 1;
        return;
    }
    line->id = info->id;
    line->signature = info->signature;
    if (!info->placeholder_count) return;
    const tn_placeholder_info *placeholders = l->module->lines->placeholders + info->first_placeholder;
    /* A line that a host kept over a reload is saved with no values, and says nothing of the others. */
    if (!id->places && tn_get_u32(from + 4)) pair_values(l, id, from + 4, placeholders, info->placeholder_count);
    uint32_t unnoted = ~(convert_values(l, id, from + 4, placeholders, line) | id->noted);
    for (uint32_t i = 0; i < info->placeholder_count; i++)
        if (unnoted >> i & 1)
            tn_note(l, "dropped a value of the line `%.80s`, or had none, for `{%.80s}`", text, placeholders[i].name);
    id->noted |= unnoted;
}

bool tn_find_line_that_says(tn_loader *l, uint32_t string, tn_line *line) {
    tn_saved_id *id = saved_id(l, string);
    if (!id || !l->module->lines) return true;
    if (!id->line) id->line = l->module->lines->code->id_of_text(l->module, tn_text(l->live, l->strings.items[string]));
    line->id = id->line;
    return line->id != 0;
}
