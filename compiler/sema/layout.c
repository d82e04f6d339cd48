#include "sema/layout.h"

#include <inttypes.h>

#include "base/limits.h"

// A type that is an error has no alignment.
static uint32_t alignment_of(const Field *field) { return field->type->alignment ? field->type->alignment : 1; }

uint64_t round_up(uint64_t size, uint32_t alignment) { return (size + alignment - 1) / alignment * alignment; }

// Gives the size of a record whose fields come in this order.
static uint64_t place_fields(FieldList fields, uint32_t alignment) {
    uint64_t end = 0;
    FOR_EACH(Field *, field, fields) {
        uint64_t offset = round_up(end, alignment_of(*field));
        (*field)->offset = (uint32_t)offset;
        end = offset + (*field)->type->size;
    }
    return round_up(end, alignment);
}

// Alignments are powers of two, so a pass for each is a stable sort.
static FieldList by_falling_alignment(Arena *arena, FieldList fields, uint32_t largest) {
    FieldList sorted = {0};
    for (uint32_t alignment = largest; alignment; alignment /= 2)
        FOR_EACH(Field *, field, fields) {
            if (alignment_of(*field) == alignment) PUSH(arena, sorted, *field);
        }
    return sorted;
}

void lay_out_record(Context *context, Record *record) {
    uint32_t largest = 1;
    FOR_EACH(Field *, field, record->fields) {
        if (alignment_of(*field) > largest) largest = alignment_of(*field);
    }
    uint32_t alignment = record->wanted_alignment > largest ? record->wanted_alignment : largest;
    bool is_packed = !record->is_ordered && record->kind != RECORD_STRUCT && record->kind != RECORD_EVENT;

    uint64_t unpacked_size = place_fields(record->fields, alignment);
    record->stored = is_packed ? by_falling_alignment(context->arena, record->fields, largest) : record->fields;
    uint64_t size = place_fields(record->stored, alignment);

    if (size > MAX_VALUE_BYTES) {
        report(context, CODE_LIMIT, record->declared.span, "`%s` takes %" PRIu64 " bytes, and the limit is %d (1 MiB)",
               record->declared.name, size, MAX_VALUE_BYTES);
        size = unpacked_size = alignment = 1;
    }
    record->unpacked_size = (uint32_t)unpacked_size;
    record->type->size = (uint32_t)size;
    record->type->alignment = alignment;
}
