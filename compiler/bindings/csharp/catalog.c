// The types that a host can meet, and their names. Declared types choose theirs first.
#include "bindings/csharp/writer.h"
#include "sema/layout.h"

enum { LARGEST_BY_VALUE = 4096 }; // Mono cannot pass 10,000 bytes

static const char *const basic_names[BASIC_KIND_COUNT] = {
    [TYPE_VOID] = "void",      [TYPE_BOOL] = "bool",      [TYPE_I8] = "sbyte",       [TYPE_I16] = "short",
    [TYPE_I32] = "int",        [TYPE_I64] = "long",       [TYPE_U8] = "byte",        [TYPE_U16] = "ushort",
    [TYPE_U32] = "uint",       [TYPE_U64] = "ulong",      [TYPE_F32] = "float",      [TYPE_F64] = "double",
    [TYPE_STRING] = "$Symbol", [TYPE_ENTITY] = "$Entity", [TYPE_POINTER] = "$IntPtr"};

HostType *host_type(const Writer *writer, const Type *type) { return map_get(&writer->host_types, type); }

const char *cs_type(Writer *writer, const Type *type) {
    const HostType *host = host_type(writer, type);
    if (host) return host->name;
    return type_is_line(type) ? "$Line" : type_is_choice(type) ? "$Choice" : basic_names[type->kind];
}

const char *parameter_type(Writer *writer, const Type *type) {
    return cs_format(writer, "%s%s", type->size > LARGEST_BY_VALUE ? "in " : "", cs_type(writer, type));
}

uint32_t padded_size(const Type *type) { return type->size ? (uint32_t)round_up(type->size, type->alignment) : 0; }

static HostType *name_type(Writer *writer, const Type *type, const char *name) {
    HostType *host = map_entry(writer->arena, &writer->host_types, type, sizeof *host);
    host->name = claim_type(writer, name);
    return host;
}

static void name_members(Writer *writer, const Type *type, HostType *host) {
    int count = type->enumeration ? type->enumeration->values.count : type->record->fields.count;
    host->members = NEW_ARRAY(writer->arena, const char *, count + 1);
    if (type->record) host->scope = new_scope(writer, host->name, host->entry ? "" : "Default DefaultIn");
    for (int i = 0; i < count; i++) {
        const Declared *declared =
            type->enumeration ? &type->enumeration->values.items[i] : &type->record->fields.items[i]->declared;
        host->members[i] = claim_member(writer, &host->scope, pascal_case(writer, declared->name));
    }
}

// "IntArray4", "IntList4" or "IntByMood".
static const char *sequence_name(Writer *writer, const Type *type) {
    const char *stem = pascal_case(writer, cs_type(writer, element_type(type)));
    if (type->index) return cs_format(writer, "%sBy%s", stem, cs_type(writer, type->index));
    return cs_format(writer, "%s%s%d", stem, type_is_list(type) ? "List" : "Array", capacity_of(type));
}

static void visit(Writer *writer, Map *seen, const Type *type) {
    if (!type || type->kind < TYPE_ENUM || type_is_line(type) || type_is_choice(type)) return;
    if (!map_add(writer->arena, seen, type)) return;
    if (element_type(type)) {
        visit(writer, seen, type->index);
        visit(writer, seen, element_type(type));
        name_type(writer, type, sequence_name(writer, type));
    } else {
        HostType *host = host_type(writer, type);
        name_members(writer, type, host);
        if (type->record) {
            FOR_EACH(Field *, field, type->record->fields) visit(writer, seen, (*field)->type);
            host->initializer = record_value(writer, type, NULL, &host->needs_world);
        }
    }
    PUSH(writer->arena, writer->types, type);
}

void collect_types(Writer *writer) {
    const Program *program = writer->program;
    LIST(const Type *) roots = {0};
    FOR_EACH(Enum *, enumeration, program->enums) PUSH(writer->arena, roots, (*enumeration)->type);
    const RecordList lists[] = {program->structs, program->components, program->singletons, program->events,
                                program->relations};
    for (int i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH(Record *, record, lists[i])
            if ((*record)->form == FORM_DECLARED && !(*record)->system) PUSH(writer->arena, roots, (*record)->type);
    FOR_EACH(const Type *, type, roots) name_type(writer, *type, pascal_case(writer, (*type)->name));

    writer->world_class = claim_type(writer, cs_format(writer, "%sWorld", pascal_case(writer, program->module)));
    writer->shapes_class = claim_type(writer, "Shapes");
    FOR_EACH(const void *, each, writer->image->entries.things) {
        const Entry *entry = *each;
        if (entry->category != TN_RULESET && !entry->host) continue;
        const char *name =
            cs_format(writer, "%s%s", pascal_case(writer, entry->name), entry->host ? "Parameters" : "Query");
        name_type(writer, entry->data, name)->entry = entry;
        PUSH(writer->arena, roots, entry->data);
        PUSH(writer->arena, roots, entry->result);
    }
    FOR_EACH(Constant *, constant, program->constants) PUSH(writer->arena, roots, (*constant)->value->type);
    Map seen = {0};
    FOR_EACH(const Type *, type, roots) visit(writer, &seen, *type);
}
