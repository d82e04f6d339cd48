// The program's subclass of World, which has a member for each declaration.
#include "bindings/csharp/writer.h"
#include "sema/filter.h"

static const char inherited_members[] = "Create Destroy Dispose Entities Init Intern IsAlive IsDisposed Languages "
                                        "LineNamed Load Now Open Reload Reseed Save "
                                        "SetLanguage Spawn Text TryWriteText Update";

typedef struct {
    Writer *writer;
    Map scope;
    Map properties;        // from a component's Record to its name
    StringList statements; // of the constructor
} WorldClass;

static const char *claim_for(WorldClass *world, const char *name) {
    return claim_member(world->writer, &world->scope, pascal_case(world->writer, name));
}

// `type` is the library's, and the binder's method that makes one has the same name.
static void bind_member(WorldClass *world, const char *member, const char *type, const char *arguments) {
    PUSH(world->writer->arena, world->statements,
         cs_format(world->writer, "%s = binder.%s(%s);", member, type, arguments));
}

static const char *add_property(WorldClass *world, const char *name, const char *doc, const char *type,
                                const char *arguments) {
    const char *member = claim_for(world, name);
    cs_begin(world->writer, doc);
    cs_line(world->writer, "public $%s %s { get; }", type, member);
    bind_member(world, member, type, arguments);
    return member;
}

// Gives the field's name.
static const char *add_field_behind(WorldClass *world, const char *member, const char *type, const char *arguments) {
    const char *field = claim_private(world->writer, &world->scope, member);
    cs_begin(world->writer, NULL);
    cs_line(world->writer, "private readonly $%s %s;", type, field);
    bind_member(world, field, type, arguments);
    return field;
}

static const char *generic(Writer *writer, const char *name, const Type *argument) {
    return cs_format(writer, "%s<%s>", name, cs_type(writer, argument));
}

static void add_records(WorldClass *world, RecordList records, const char *with_fields, const char *without) {
    Writer *writer = world->writer;
    FOR_EACH(Record *, each, records) {
        const Record *record = *each;
        const char *type = record->fields.count ? generic(writer, with_fields, record->type) : without;
        const char *member =
            add_property(world, record->declared.name, record->declared.doc, type, shape_of(writer, record->type));
        map_put(writer->arena, &world->properties, record, member);
    }
}

static void add_singleton(WorldClass *world, const Record *record) {
    Writer *writer = world->writer;
    const char *member = claim_for(world, record->declared.name);
    const char *field =
        add_field_behind(world, member, generic(writer, "Singleton", record->type), shape_of(writer, record->type));
    cs_begin(writer, record->declared.doc);
    cs_line(writer,
            "/// <remarks>A reference to it is good until the world is loaded, reloaded or disposed.</remarks>");
    cs_line(writer, "public ref %s %s => ref %s.Value;", cs_type(writer, record->type), member, field);
}

static void add_timed_fields(WorldClass *world, RecordList records, const char *type) {
    Writer *writer = world->writer;
    FOR_EACH(Record *, record, records) {
        FOR_EACH(Field *, each, (*record)->fields) {
            const Field *field = *each;
            if (!field->is_timed || (*record)->system) continue;
            const char *name = cs_format(writer, "%s.%s", (*record)->declared.name, field->declared.name);
            const char *arguments = (*record)->kind == RECORD_RELATION
                                        ? cs_format(writer, "%s, %d", shape_of(writer, (*record)->type), field->index)
                                        : cs_string(writer, name);
            add_property(world, name, field->declared.doc, generic(writer, type, field->type), arguments);
        }
    }
}

// ---- Rulesets and functions ----

static const char *signature_arguments(Writer *writer, const Entry *entry) {
    const char *start = cs_format(writer, "%s, %s", cs_string(writer, entry->name), shape_of(writer, entry->data));
    return entry->result ? cs_format(writer, "%s, %s", start, shape_of(writer, entry->result)) : start;
}

static void add_ruleset(WorldClass *world, const Ruleset *ruleset) {
    Writer *writer = world->writer;
    const Entry *entry = entry_of(writer->image, ruleset);
    const char *type = entry->result ? cs_format(writer, "Ruleset<%s, %s>", cs_type(writer, entry->data),
                                                 cs_type(writer, entry->result))
                                     : generic(writer, "Ruleset", entry->data);
    add_property(world, entry->name, ruleset->declared.doc, type, signature_arguments(writer, entry));
}

// Functions take and give C#'s own strings. `conversion` is the world's method that makes one from the other.
static const char *converted(Writer *writer, const Type *type, const char *conversion, const char *value) {
    return type && type->kind == TYPE_STRING ? cs_format(writer, "%s(%s)", conversion, value) : value;
}

static const char *result_type(Writer *writer, const Entry *entry) {
    return !entry->result ? "void" : entry->result->kind == TYPE_STRING ? "string" : cs_type(writer, entry->result);
}

static const char *raw_result_type(Writer *writer, const Entry *entry) {
    return entry->result ? cs_type(writer, entry->result) : "$NoResult";
}

static const char *add_function_field(WorldClass *world, const char *member, const char *kind, const Entry *entry) {
    Writer *writer = world->writer;
    const char *type =
        cs_format(writer, "%s<%s, %s>", kind, cs_type(writer, entry->data), raw_result_type(writer, entry));
    return add_field_behind(world, member, type, signature_arguments(writer, entry));
}

static void add_export(WorldClass *world, const Entry *entry) {
    Writer *writer = world->writer;
    const HostType *parameters = host_type(writer, entry->data);
    const char *member = claim_for(world, entry->name);
    const char *field = add_function_field(world, member, "ExportedFunction", entry);
    StringList items = {0};
    FOR_EACH(Field *, each, entry->data->record->fields) {
        const char *name = parameters->members[(*each)->index];
        PUSH(writer->arena, items,
             cs_format(writer, "%s = %s", name,
                       converted(writer, (*each)->type, "Intern", parameter_name(writer, name))));
    }
    const char *data =
        items.count ? cs_format(writer, "new %s { %s }", parameters->name, cs_join(writer, items)) : "default";
    cs_begin(writer, entry->host->function->declared.doc);
    cs_line(writer, "public %s %s(%s) =>\n    %s;", result_type(writer, entry), member,
            parameter_list(writer, entry->data, true, 0),
            converted(writer, entry->result, "Text", cs_format(writer, "this.%s.Call(%s)", field, data)));
}

static void add_extern(WorldClass *world, const Entry *entry, const char *delegate) {
    Writer *writer = world->writer;
    const HostType *parameters = host_type(writer, entry->data);
    const char *member = claim_for(world, cs_format(writer, "Bind%s", pascal_case(writer, entry->name)));
    const char *field = add_function_field(world, pascal_case(writer, entry->name), "ExternFunction", entry);
    StringList items = {0};
    FOR_EACH(Field *, each, entry->data->record->fields)
        PUSH(writer->arena, items,
             converted(writer, (*each)->type, "Text",
                       cs_format(writer, "given.%s", parameters->members[(*each)->index])));
    const char *call =
        converted(writer, entry->result, "Intern", cs_format(writer, "body(%s)", cs_join(writer, items)));
    cs_begin(writer, cs_format(writer, "Gives the extern %s its body. Null unbinds it.", entry->name));
    cs_open(writer, "public void %s(%s? body)", member, delegate);
    cs_line(writer, "if (body == null) %s.Bind(null);", field);
    cs_line(writer, "else %s.Bind((in %s given, ref %s result) => %s%s);", field, parameters->name,
            raw_result_type(writer, entry), entry->result ? "result = " : "", call);
    cs_close(writer);
}

static const char *write_delegate(Writer *writer, const Entry *entry) {
    const char *name = claim_type(writer, cs_format(writer, "%sExtern", pascal_case(writer, entry->name)));
    cs_begin(writer, entry->host->function->declared.doc);
    cs_line(writer, "public delegate %s %s(%s);", result_type(writer, entry), name,
            parameter_list(writer, entry->data, true, entry->data->record->fields.count));
    return name;
}

// ---- Queries ----

static const char *write_batch(Writer *writer, const Query *query) {
    const char *name = claim_type(writer, cs_format(writer, "%sBatch", pascal_case(writer, query->declared.name)));
    Map scope = new_scope(writer, name, "Count Entities");
    cs_begin(writer, cs_format(writer,
                               "Some of the entities of the query %s. The spans are the world's own storage,\nand are "
                               "good until the loop is left.",
                               query->declared.name));
    cs_open(writer, "public readonly struct %s", name);
    cs_line(writer, "private readonly $Batch batch;");
    cs_begin(writer, NULL);
    cs_line(writer, "internal %s($Batch batch) => this.batch = batch;", name);
    cs_begin(writer, NULL);
    cs_line(writer,
            "public int Count => batch.Entities.Length;\npublic $ReadOnlySpan<$Entity> Entities => batch.Entities;");
    RecordList columns = filter_columns(writer->arena, query->filter);
    for (int i = 0; i < columns.count; i++) {
        const char *type = cs_type(writer, columns.items[i]->type);
        cs_line(writer, "public $Span<%s> %s => batch.Column<%s>(%d);", type, claim_member(writer, &scope, type), type,
                i);
    }
    cs_close(writer);
    return name;
}

static void add_query(WorldClass *world, const Query *query, const char *batch) {
    Writer *writer = world->writer;
    StringList arguments = {0};
    PUSH(writer->arena, arguments, cs_string(writer, query->declared.name));
    PUSH(writer->arena, arguments, cs_format(writer, "batch => new %s(batch)", batch));
    RecordList columns = filter_columns(writer->arena, query->filter);
    FOR_EACH(Record *, column, columns) PUSH(writer->arena, arguments, map_get(&world->properties, *column));
    add_property(world, query->declared.name, query->declared.doc, cs_format(writer, "Query<%s>", batch),
                 cs_join(writer, arguments));
}

// ---- The class ----

static void write_makers(WorldClass *world, const char *library) {
    Writer *writer = world->writer;
    const char *name = writer->world_class;
    cs_begin(writer, NULL);
    cs_open(writer, "private %s($WorldBinder binder) : base(binder)", name);
    FOR_EACH(const char *, statement, world->statements) cs_line(writer, "%s", *statement);
    cs_close(writer);
    cs_begin(writer, "Makes a world that runs a pack of the program.");
    cs_line(writer,
            "public static %s Open($ReadOnlySpan<byte> pack, $WorldOptions? options = null) =>\n"
            "    new %s($$WorldBinder.FromPack(%d, pack, options));",
            name, name, TN_VERSION);
    cs_begin(writer,
             cs_format(writer, "Makes a world that runs the compiled program, from the shared library %s.", library));
    cs_line(writer,
            "public static %s Create($WorldOptions? options = null) =>\n"
            "    new %s($$WorldBinder.FromModule(%d, tn_version, tn_module_world_new, options));",
            name, name, TN_VERSION);
    cs_begin(writer, NULL);
    cs_line(writer,
            "#if TENET_STATIC || ((UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR)\n"
            "private const string library = \"__Internal\";\n#else\nprivate const string library = %s;\n#endif",
            cs_string(writer, library));
    cs_begin(writer, NULL);
    cs_line(writer, "[$DllImport(library, CallingConvention = $$CallingConvention.Cdecl)]\nprivate static extern int "
                    "tn_version();");
    cs_begin(writer, NULL);
    cs_line(writer,
            "[$DllImport(library, EntryPoint = \"%s_world_new\", CallingConvention = $$CallingConvention.Cdecl)]\n"
            "private static extern $IntPtr tn_module_world_new($IntPtr config);",
            writer->program->module);
}

void write_world_class(Writer *writer, const char *library) {
    const Program *program = writer->program;
    Map helpers = {0}; // from a query or an extern to the type that is written for it
    FOR_EACH(Query *, query, program->queries) map_put(writer->arena, &helpers, *query, write_batch(writer, *query));
    FOR_EACH(const HostFunction, host, writer->image->host_functions)
        if (host->function->is_extern)
            map_put(writer->arena, &helpers, host, write_delegate(writer, entry_of(writer->image, host->function)));

    WorldClass world = {.writer = writer, .scope = new_scope(writer, writer->world_class, inherited_members)};
    cs_begin(writer, cs_format(writer, "A world of the Tenet module %s.", program->module));
    cs_open(writer, "public sealed partial class %s : $World", writer->world_class);
    add_records(&world, program->components, "Component", "Tag");
    FOR_EACH(Record *, record, program->singletons)
        if (!(*record)->system && (*record)->fields.count) add_singleton(&world, *record);
    add_records(&world, program->relations, "Relation", "Relation");
    add_records(&world, program->events, "EventChannel", "EventChannel");
    FOR_EACH(Ruleset *, ruleset, program->rulesets) add_ruleset(&world, *ruleset);
    FOR_EACH(Prefab *, each, program->prefabs) {
        const Declared *prefab = &(*each)->declared;
        add_property(&world, prefab->name, prefab->doc, "Prefab", cs_string(writer, prefab->name));
    }
    FOR_EACH(Query *, query, program->queries) add_query(&world, *query, map_get(&helpers, *query));
    FOR_EACH(System *, each, program->systems) {
        const Declared *system = &(*each)->declared;
        add_property(&world, system->name, system->doc, "SystemSwitch", cs_string(writer, system->name));
    }
    FOR_EACH(const HostFunction, host, writer->image->host_functions) {
        const Entry *entry = entry_of(writer->image, host->function);
        if (host->function->is_extern)
            add_extern(&world, entry, map_get(&helpers, host));
        else
            add_export(&world, entry);
    }
    add_timed_fields(&world, program->components, "TimedField");
    add_timed_fields(&world, program->singletons, "TimedSingletonField");
    add_timed_fields(&world, program->relations, "TimedLinkField");
    write_makers(&world, library);
    cs_close(writer);
}
