// `tenet layout`: prints how the program's records lie in memory.
#include <inttypes.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/invocation.h"
#include "cli/json.h"

static const char *kind_name(const Record *record) {
    return record->system ? "system" : record_kind_word(record->kind);
}

static uint32_t bytes_saved(const Record *record) {
    return record->unpacked_size > record->type->size ? record->unpacked_size - record->type->size : 0;
}

static void print_padding(uint32_t from, uint32_t to) {
    if (from < to) printf("  %6" PRIu32 " %6" PRIu32 "  (padding)\n", from, to - from);
}

static void print_as_text(const Record *record) {
    const Type *type = record->type;
    printf("%s %s: %" PRIu32 " byte%s", kind_name(record), record->declared.name, type->size,
           plural_ending(type->size));
    if (record->loose) printf(", loose");
    if (record->is_single) printf(", single");
    if (record->cascades) printf(", cascades");
    if (!record->stored.count) {
        puts(record->kind == RECORD_COMPONENT ? ", a tag" : ", no fields");
        return;
    }
    printf(", aligned to %" PRIu32 ", %" PRIu32 " saved by packing\n", type->alignment, bytes_saved(record));
    puts("  offset   size  field");
    uint32_t end = 0;
    FOR_EACH(Field *, entry, record->stored) {
        const Field *field = *entry;
        print_padding(end, field->offset);
        printf("  %6" PRIu32 " %6" PRIu32 "  %s%s: %s\n", field->offset, field->type->size,
               field->is_timed ? "timed " : "", field->declared.name, field->type->name);
        end = field->offset + field->type->size;
    }
    print_padding(end, type->size);
}

static void print_as_json(Arena *arena, const Record *record) {
    bool is_relation = record->kind == RECORD_RELATION;
    json_t *fields = json_array();
    FOR_EACH(Field *, entry, record->stored) {
        const Field *field = *entry;
        append_json(&fields, json_pack("{ss ss sI sI sb}", "name", field->declared.name, "type", field->type->name,
                                       "offset", (json_int_t)field->offset, "size", (json_int_t)field->type->size,
                                       "timed", field->is_timed));
    }
    print_json_line(arena,
                    json_pack("{ss ss sI sI sI sb so* so* so}", "kind", kind_name(record), "name",
                              record->declared.name, "size", (json_int_t)record->type->size, "alignment",
                              (json_int_t)record->type->alignment, "saved", (json_int_t)bytes_saved(record), "loose",
                              record->loose != 0, "single", is_relation ? json_boolean(record->is_single) : NULL,
                              "cascade", is_relation ? json_boolean(record->cascades) : NULL, "fields", fields));
}

ExitStatus run_layout(const Invocation *invocation) {
    Compilation compilation = compile_for_listing(invocation);
    if (compilation.status != COMPILE_OK) return STATUS_FAULT;

    const Program *program = compilation.program;
    const RecordList lists[] = {program->structs, program->components, program->singletons, program->events,
                                program->relations};
    int printed = 0;
    for (int i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH(Record *, record, lists[i]) {
            if (invocation->format == FORMAT_JSON) {
                print_as_json(invocation->arena, *record);
            } else {
                if (printed++) putchar('\n');
                print_as_text(*record);
            }
        }
    }
    return STATUS_OK;
}
