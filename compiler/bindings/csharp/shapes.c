// The layouts that the structs were written for, which the library compares with a world's own.
#include "bindings/csharp/writer.h"

const char *shape_of(Writer *writer, const Type *type) {
    const HostType *host = host_type(writer, type);
    if (!host) return cs_format(writer, "$$Shape.Of(\"%s\")", type->name);
    return cs_format(writer, "$.%s.%s", writer->shapes_class, host->name);
}

static void write_shape(Writer *writer, const Type *type) {
    Arena *arena = writer->arena;
    StringList items = {0};
    PUSH(arena, items, cs_string(writer, type->name));
    PUSH(arena, items, cs_format(writer, "%u", (unsigned)padded_size(type)));
    if (!type->enumeration) PUSH(arena, items, cs_format(writer, "%u", (unsigned)type->alignment));
    const char *maker = "Record";
    if (type->enumeration) {
        maker = "Enum";
        FOR_EACH(Declared, value, type->enumeration->values) PUSH(arena, items, cs_string(writer, value->name));
    } else if (element_type(type)) {
        maker = type_is_list(type) ? "List" : "Array";
        PUSH(arena, items, shape_of(writer, element_type(type)));
        if (type->index) PUSH(arena, items, shape_of(writer, type->index));
    } else {
        FOR_EACH(Field *, field, type->record->fields)
            PUSH(arena, items,
                 cs_format(writer, "(%s, %u, %s)", cs_string(writer, (*field)->declared.name),
                           (unsigned)(*field)->offset, shape_of(writer, (*field)->type)));
    }
    cs_line(writer, "public static readonly $Shape %s = $$Shape.%s(%s);", cs_type(writer, type), maker,
            cs_join(writer, items));
}

void write_shapes(Writer *writer) {
    cs_begin(writer, "The layouts in this file. A world is checked against them when it is made.");
    cs_open(writer, "internal static class %s", writer->shapes_class);
    FOR_EACH(const Type *, type, writer->types) write_shape(writer, *type);
    cs_close(writer);
}
