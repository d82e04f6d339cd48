// Enums and structs, laid out as the runtime has them. A bool is stored as a byte, so that every struct is blittable.
#include "bindings/csharp/writer.h"

enum {
    MOST_CONSTRUCTOR_PARAMETERS = 16,
    LARGEST_IN_REGISTERS = 64 // a struct this small may be passed field by field, so none of it may look like padding
};

static void write_enum(Writer *writer, const Type *type, const HostType *host) {
    cs_begin(writer, type->enumeration->declared.doc);
    cs_open(writer, "public enum %s : %s", host->name, type->size == 1 ? "byte" : type->size == 2 ? "ushort" : "uint");
    for (int i = 0; i < type->enumeration->values.count; i++) {
        const char *doc = type->enumeration->values.items[i].doc;
        if (doc) cs_begin(writer, doc);
        cs_line(writer, "%s,", host->members[i]);
    }
    cs_close(writer);
}

static void open_struct(Writer *writer, const char *access, const char *name, uint32_t size) {
    cs_line(writer, "[$StructLayout($$LayoutKind.Explicit, Size = %u)]", (unsigned)(size ? size : 1));
    cs_open(writer, "%s partial struct %s", access, name);
}

static const char *stored_type(Writer *writer, const Type *type) {
    return type->kind == TYPE_BOOL ? "byte" : cs_type(writer, type);
}

// ---- Arrays, tables and lists ----

static void write_list_members(Writer *writer, const char *name, const Type *type) {
    const char *element = cs_type(writer, type);
    cs_begin(writer, "How many elements it has.");
    cs_line(writer, "public readonly int Count => $$Math.Clamp(count, 0, Capacity);");
    cs_begin(writer, "Adds an element at the end. Throws if the list is full.");
    cs_open(writer, "public void Add(%s item)", parameter_type(writer, type));
    cs_line(writer, "if (Count == Capacity) throw new $InvalidOperationException(\"The list is full.\");");
    cs_line(writer, "count = Count + 1;\nthis[count - 1] = item;");
    cs_close(writer);
    cs_begin(writer, "Removes an element, and moves the later ones down.");
    cs_open(writer, "public void RemoveAt(int index)");
    cs_line(writer, "if ((uint)index >= (uint)Count) throw new $ArgumentOutOfRangeException(nameof(index));");
    cs_line(writer,
            "AsSpan().Slice(index + 1).CopyTo(AsSpan().Slice(index));\nthis[Count - 1] = default;\ncount = Count - 1;");
    cs_close(writer);
    cs_begin(writer, "Removes every element.");
    cs_line(writer, "public void Clear() => this = default;");
    cs_begin(writer, "A list of these elements.");
    cs_open(writer, "public static %s Of(params %s[] items)", name, element);
    cs_line(writer, "%s list = default;\nforeach (%s item in items) list.Add(item);\nreturn list;", name, element);
    cs_close(writer);
}

static void write_array_members(Writer *writer, const char *name, const Type *type) {
    const char *element = cs_type(writer, type);
    cs_begin(writer, "An array of exactly these elements.");
    cs_open(writer, "public static %s Of(params %s[] items)", name, element);
    cs_line(writer, "if (items.Length != Length) throw new $ArgumentOutOfRangeException(nameof(items));");
    cs_line(writer, "%s array = default;\nitems.CopyTo(array.AsSpan());\nreturn array;", name);
    cs_close(writer);
    cs_begin(writer, "An array whose elements are all the same.");
    cs_open(writer, "public static %s Filled(%s item)", name, parameter_type(writer, type));
    cs_line(writer, "%s array = default;\nforeach (ref %s each in array) each = item;\nreturn array;", name, element);
    cs_close(writer);
}

static void write_sequence(Writer *writer, const Type *type, const HostType *host) {
    bool is_list = type_is_list(type);
    const Type *element = element_type(type);
    const char *item = cs_type(writer, element);
    uint32_t start = is_list ? type->record->fields.items[LIST_ITEMS]->offset : 0;
    cs_begin(writer, cs_format(writer, "Tenet's %s. Its indexer and its span refer to this very copy.", type->name));
    open_struct(writer, "public", host->name, type->size);
    cs_line(writer, "public const int %s = %d;", is_list ? "Capacity" : "Length", capacity_of(type));
    cs_begin(writer, NULL);
    if (is_list)
        cs_line(writer, "[$FieldOffset(%u)] private int count;",
                (unsigned)type->record->fields.items[LIST_COUNT]->offset);
    for (int i = 0; i < (type->size <= LARGEST_IN_REGISTERS ? capacity_of(type) : 1); i++)
        cs_line(writer, "[$FieldOffset(%u)] private %s item%d;", (unsigned)(start + (uint32_t)i * element->size),
                stored_type(writer, element), i);

    const char *span = cs_format(writer, "$$MemoryMarshal.CreateSpan(ref item0, %s)", is_list ? "Count" : "Length");
    if (element->kind == TYPE_BOOL) span = cs_format(writer, "$$MemoryMarshal.Cast<byte, bool>(%s)", span);
    cs_begin(writer, "One element. Throws if it is out of range.");
    cs_line(writer, "public ref %s this[%s index] => ref AsSpan()[%sindex];", item,
            type->index ? cs_type(writer, type->index) : "int", type->index ? "(int)" : "");
    cs_begin(writer, "The elements, in place. The span must not outlive this copy, and C# does not check that.");
    cs_line(writer, "public $Span<%s> AsSpan() => %s;", item, span);
    cs_begin(writer, NULL);
    cs_line(writer, "public $Span<%s>.Enumerator GetEnumerator() => AsSpan().GetEnumerator();", item);
    (is_list ? write_list_members : write_array_members)(writer, host->name, element);
    cs_close(writer);
}

// ---- Records ----

// `flag` says whether an optional parameter is given, and is NULL for any other field.
static void write_field(Writer *writer, HostType *host, const Field *field, const Field *flag) {
    const char *name = host->members[field->index];
    const char *type = cs_type(writer, field->type);
    bool is_bool = field->type->kind == TYPE_BOOL;
    cs_begin(writer, field->declared.doc);
    if (!flag && !is_bool) {
        cs_line(writer, "[$FieldOffset(%u)] public %s %s;", (unsigned)field->offset, type, name);
        return;
    }
    const char *stored = claim_private(writer, &host->scope, name);
    const char *given = flag ? claim_private(writer, &host->scope, host->members[flag->index]) : NULL;
    const char *read = is_bool ? cs_format(writer, "%s != 0", stored) : stored;
    const char *written = flag ? "value.GetValueOrDefault()" : "value";
    if (is_bool) written = cs_format(writer, "(byte)(%s ? 1 : 0)", written);
    if (flag) {
        cs_open(writer, "public %s? %s", type, name);
        cs_line(writer, "readonly get => %s != 0 ? %s : default(%s?);", given, read, type);
        cs_line(writer, "set => (%s, %s) = (%s, (byte)(value.HasValue ? 1 : 0));", stored, given, written);
        cs_close(writer);
        cs_line(writer, "[$FieldOffset(%u)] private byte %s;", (unsigned)flag->offset, given);
    } else {
        cs_line(writer, "public bool %s { readonly get => %s; set => %s = %s; }", name, read, stored, written);
    }
    cs_line(writer, "[$FieldOffset(%u)] private %s %s;", (unsigned)field->offset, stored_type(writer, field->type),
            stored);
}

static void write_query(Writer *writer, const Type *type, HostType *host) {
    const RulesetImage *ruleset = &writer->image->rulesets[host->entry->number];
    cs_begin(writer, cs_format(writer, "A query of the ruleset %s.%s", host->entry->name,
                               host->initializer ? " It has defaults, so start from the ruleset's NewQuery()." : ""));
    open_struct(writer, "public", host->name, padded_size(type) + (host->initializer ? type->alignment : 0));
    FOR_EACH(Local *, fact, ruleset->ruleset->facts)
        write_field(writer, host, fact_field(ruleset, *fact),
                    (*fact)->is_optional ? presence_field(ruleset, *fact) : NULL);
    if (host->initializer) {
        cs_begin(writer, NULL);
        cs_line(writer, "[$FieldOffset(%u)] private byte hasDefaults; // set by NewQuery, and tested by each match",
                (unsigned)padded_size(type));
    }
    cs_close(writer);
}

static void write_makers(Writer *writer, const Type *type, const HostType *host) {
    int count = type->record->fields.count;
    if (count && count <= MOST_CONSTRUCTOR_PARAMETERS) {
        cs_begin(writer, NULL);
        // With no arguments, C# would pass this constructor by and give zeros. So the first is never optional.
        cs_open(writer, "public %s(%s) : this()", host->name, parameter_list(writer, type, false, 1));
        for (int i = 0; i < count; i++)
            cs_line(writer, "%s%s = %s;", *host->members[i] == '_' ? "this." : "", host->members[i],
                    parameter_name(writer, host->members[i]));
        cs_close(writer);
    }
    cs_begin(writer, "A value with the program's defaults.");
    cs_line(writer, "public static %s %s => %s;", host->name, host->needs_world ? "DefaultIn($World world)" : "Default",
            host->initializer ? host->initializer : "default");
}

static void write_record(Writer *writer, const Type *type, HostType *host) {
    const Record *record = type->record;
    if (!record->fields.count && !host->entry) return;
    cs_begin(writer, host->entry ? NULL : record->declared.doc);
    if (!host->entry && host->initializer)
        cs_line(writer,
                "/// <remarks>Start from <c>%s</c> or a constructor: <c>new %s()</c> is all zeros, and its defaults "
                "are not.</remarks>",
                host->needs_world ? "DefaultIn" : "Default", host->name);
    open_struct(writer, host->entry ? "internal" : "public", host->name, padded_size(type));
    FOR_EACH(Field *, field, record->fields) write_field(writer, host, *field, NULL);
    if (!host->entry) write_makers(writer, type, host);
    cs_close(writer);
}

void write_host_types(Writer *writer) {
    FOR_EACH(const Type *, each, writer->types) {
        const Type *type = *each;
        HostType *host = host_type(writer, type);
        if (type->enumeration)
            write_enum(writer, type, host);
        else if (element_type(type))
            write_sequence(writer, type, host);
        else if (host->entry && host->entry->category == TN_RULESET)
            write_query(writer, type, host);
        else
            write_record(writer, type, host);
    }
}
