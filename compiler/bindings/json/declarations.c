// The whole document, and the declarations in it.
#include <string.h>

#include "bindings/bindings.h"
#include "bindings/json/writer.h"
#include "c/interface/interface.h"
#include "sema/filter.h"

enum { FORMAT_VERSION = 1 }; // rises when a key goes or changes its meaning

typedef const char *Namer(Emitter *emitter, const char *name, const char *suffix);

// `verbs` is separated by spaces. A verb for which `namer` has no name is left out.
static void put_names(JsonWriter *writer, json_t *object, const char *key, Namer *namer, const char *stem,
                      const char *verbs) {
    json_t *names = json_put(writer, object, key, json_object());
    for (const char *at = verbs; *at; at += strspn(at, " ")) {
        const char *verb = arena_copy(writer->arena, at, strcspn(at, " "));
        const char *name = namer(writer->c, stem, arena_format(writer->arena, "_%s", verb));
        if (name) json_put_text(writer, names, verb, name);
        at += strlen(verb);
    }
}

static void put_functions(JsonWriter *writer, json_t *object, const char *stem, const char *verbs) {
    put_names(writer, object, "c_functions", public_name, stem, verbs);
}

// The header leaves one of these out if a declaration has its name.
static void put_inline_functions(JsonWriter *writer, json_t *object, const char *stem, const char *verbs) {
    put_names(writer, object, "c_inline_functions", free_public_name, stem, verbs);
}

static json_t *put_array(JsonWriter *writer, json_t *object, const char *key) {
    return json_put(writer, object, key, json_array());
}

static void put_constants(JsonWriter *writer, json_t *root) {
    json_t *array = put_array(writer, root, "constants");
    FOR_EACH(Constant *, constant, writer->program->constants) {
        json_t *object = json_add_declared(writer, array, &(*constant)->declared);
        json_put_text(writer, object, "c_name", constant_name(writer->c, (*constant)->declared.name, NULL));
        json_put_type(writer, object, "type", (*constant)->value->type);
        json_put_constant(writer, object, "value", (*constant)->value);
    }
}

static const char *verbs_of(const Record *record) {
    bool is_tag = !record->fields.count;
    switch (record->kind) {
    case RECORD_COMPONENT: return is_tag ? "add has remove" : "default set get has remove changed";
    case RECORD_RELATION:
        return is_tag ? "add has remove targets sources" : "default set get has remove targets sources";
    case RECORD_SINGLETON: return "default get";
    case RECORD_EVENT: return "default send post post_after listen unlisten";
    case RECORD_STRUCT: break;
    }
    return "default";
}

static void put_records(JsonWriter *writer, json_t *root, const char *key, RecordList records) {
    json_t *array = put_array(writer, root, key);
    FOR_EACH(Record *, each, records) {
        const Record *record = *each;
        if (record->system) continue;
        json_t *object = json_add_declared(writer, array, &record->declared);
        if (record->kind == RECORD_RELATION) {
            json_put_bool(writer, object, "single", record->is_single);
            json_put_bool(writer, object, "cascade", record->cascades);
        }
        put_functions(writer, object, record->declared.name, verbs_of(record));
        if (record->kind == RECORD_EVENT) put_inline_functions(writer, object, record->declared.name, "unpost");
    }
}

static void add_timed_fields(JsonWriter *writer, json_t *array, RecordList records) {
    FOR_EACH(Record *, record, records) {
        const char *owner = (*record)->declared.name;
        FOR_EACH(Field *, field, (*record)->fields) {
            if (!(*field)->is_timed || (*record)->system) continue;
            Declared declared = (*field)->declared;
            const char *stem = arena_format(writer->arena, "%s_%s", owner, declared.name);
            declared.name = arena_format(writer->arena, "%s.%s", owner, declared.name);
            json_t *object = json_add_declared(writer, array, &declared);
            json_put_type(writer, object, "owner", (*record)->type);
            json_put_integer(writer, object, "member", (*field)->index);
            json_put_type(writer, object, "type", (*field)->type);
            put_functions(writer, object, stem, "set_for remaining");
        }
    }
}

// An optional parameter's flag is the field after its own.
static void put_parameters(JsonWriter *writer, json_t *object, const Record *record, LocalList parameters) {
    json_t *fields = json_put_layout(writer, object, record);
    size_t place = 0;
    FOR_EACH(Local *, parameter, parameters) {
        json_t *field = json_array_get(fields, place++);
        if ((*parameter)->is_optional)
            json_put_text(writer, field, "flag", record->fields.items[place++]->declared.name);
        json_put_bool(writer, field, "has_default", (*parameter)->initial != NULL);
    }
}

static void put_rulesets(JsonWriter *writer, json_t *root) {
    json_t *array = put_array(writer, root, "rulesets");
    FOR_EACH(Ruleset *, each, writer->program->rulesets) {
        const Ruleset *ruleset = *each;
        const char *name = ruleset->declared.name;
        json_t *object = json_add_declared(writer, array, &ruleset->declared);
        json_t *query = json_put(writer, object, "parameters", json_object());
        json_put_text(writer, query, "c_name", public_name(writer->c, name, "_query"));
        put_parameters(writer, query, writer->image->rulesets[ruleset->index].query, ruleset->facts);
        json_put_type(writer, object, "result", ruleset->result);
        json_t *rules = put_array(writer, object, "rules");
        FOR_EACH(Rule *, rule, ruleset->rules)
            json_put_integer(writer, json_add_declared(writer, rules, &(*rule)->declared), "id", (*rule)->id);
        put_functions(writer, object, name, "default match winners rule_name enable reset");
        const char *count = free_public_name(writer->c, name, "_rule_count");
        if (count) json_put_text(writer, json_object_get(object, "c_functions"), "rule_count", count);
        put_inline_functions(writer, object, name, "match_best top run times is_enabled");
    }
}

static void put_host_functions(JsonWriter *writer, json_t *root) {
    json_t *exports = put_array(writer, root, "functions");
    json_t *externs = put_array(writer, root, "externs");
    FOR_EACH(const HostFunction, host, writer->image->host_functions) {
        const Function *function = host->function;
        const char *name = function->declared.name;
        json_t *object = json_add_declared(writer, function->is_extern ? externs : exports, &function->declared);
        json_put_text(writer, object, "c_name",
                      function->is_extern ? c_member(writer->c, name) : public_name(writer->c, name, ""));
        put_parameters(writer, json_put(writer, object, "parameters", json_object()), host->parameters,
                       function->parameters);
        json_put_type(writer, object, "result", function->result);
        if (function->is_extern) json_put_bool(writer, object, "pure", function->is_pure);
    }
}

static void put_prefabs(JsonWriter *writer, json_t *root) {
    json_t *array = put_array(writer, root, "prefabs");
    FOR_EACH(Prefab *, prefab, writer->program->prefabs) {
        json_t *object = json_add_declared(writer, array, &(*prefab)->declared);
        json_t *components = json_put(writer, object, "components", json_object());
        FOR_EACH(Expr *, part, (*prefab)->parts) json_put_constant(writer, components, (*part)->type->name, *part);
        put_functions(writer, object, (*prefab)->declared.name, "spawn spawn_many");
    }
}

static void put_queries(JsonWriter *writer, json_t *root) {
    json_t *array = put_array(writer, root, "queries");
    FOR_EACH(Query *, query, writer->program->queries) {
        const char *name = (*query)->declared.name;
        json_t *object = json_add_declared(writer, array, &(*query)->declared);
        json_put_text(writer, object, "c_name", public_name(writer->c, name, ""));
        json_put_text(writer, object, "filter", filter_text(writer->arena, (*query)->filter));
        json_t *columns = put_array(writer, object, "columns");
        RecordList components = filter_columns(writer->arena, (*query)->filter);
        FOR_EACH(Record *, component, components) {
            json_t *column = json_put(writer, columns, NULL, json_object());
            json_put_type(writer, column, "type", (*component)->type);
            json_put_text(writer, column, "c_name", c_member(writer->c, (*component)->declared.name));
        }
        put_functions(writer, object, name, "begin next end");
    }
}

static void put_systems(JsonWriter *writer, json_t *root) {
    json_t *array = put_array(writer, root, "systems");
    FOR_EACH(System *, system, writer->program->systems) {
        json_t *object = json_add_declared(writer, array, &(*system)->declared);
        json_put_type(writer, object, "variables", (*system)->state ? (*system)->state->type : NULL);
        put_functions(writer, object, (*system)->declared.name, "enable");
    }
}

static void put_lines(JsonWriter *writer, json_t *root) {
    json_t *array = put_array(writer, root, "lines");
    FOR_EACH(const LineImage, each, writer->image->lines) {
        json_t *object = json_put(writer, array, NULL, json_object());
        json_put_text(writer, object, "id", each->line->id);
        json_put_text(writer, object, "text", each->line->text);
        json_t *placeholders = put_array(writer, object, "placeholders");
        FOR_EACH(const Placeholder, placeholder, each->line->placeholders) {
            json_t *item = json_put(writer, placeholders, NULL, json_object());
            json_put_text(writer, item, "name", placeholder->name);
            json_put_type(writer, item, "type", placeholder->type);
        }
    }
    json_t *languages = put_array(writer, root, "languages");
    FOR_EACH(const Language, language, writer->program->languages)
        json_put_text(writer, languages, NULL, language->tag);
}

static void put_everything(JsonWriter *writer, json_t *root) {
    const Program *program = writer->program;
    json_put_integer(writer, root, "format", FORMAT_VERSION);
    json_put_text(writer, root, "tenet",
                  arena_format(writer->arena, "%d.%d.%d", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH));
    json_put_text(writer, root, "module", program->module);
    json_t *functions = json_put(writer, root, "c_functions", json_object());
    json_put_text(writer, functions, "world_new", public_name(writer->c, "world_new", ""));
    json_put_text(writer, functions, "bind", public_name(writer->c, "bind", ""));
    json_put_text(writer, root, "c_externs", public_name(writer->c, "externs", ""));
    json_put_types(writer, root);
    put_constants(writer, root);
    put_records(writer, root, "structs", program->structs);
    put_records(writer, root, "components", program->components);
    put_records(writer, root, "singletons", program->singletons);
    put_records(writer, root, "relations", program->relations);
    put_records(writer, root, "events", program->events);
    json_t *timed_fields = put_array(writer, root, "timed_fields");
    add_timed_fields(writer, timed_fields, program->components);
    add_timed_fields(writer, timed_fields, program->singletons);
    add_timed_fields(writer, timed_fields, program->relations);
    put_rulesets(writer, root);
    put_host_functions(writer, root);
    put_prefabs(writer, root);
    put_queries(writer, root);
    put_systems(writer, root);
    put_lines(writer, root);
}

static Text printed(Arena *arena, const json_t *root) {
    // Jansson has memory of its own in use while it prints, so the arena must not be left from inside it.
    size_t size = json_dumpb(root, NULL, 0, JSON_INDENT(2));
    char *bytes = NEW_ARRAY(arena, char, size + 2);
    if (!size || json_dumpb(root, bytes, size, JSON_INDENT(2)) != size) longjmp(*arena->on_exhausted, 1);
    bytes[size] = '\n';
    return (Text){arena, bytes, size + 1, size + 2};
}

Text write_json_bindings(Context *context, const Image *image) {
    Arena *const arena = context->arena;
    JsonWriter writer = {arena, image, image->program, new_emitter(context, image->program), NULL};
    json_t *const root = json_object();
    jmp_buf *const outer = arena->on_exhausted;
    jmp_buf on_exhausted;
    if (setjmp(on_exhausted)) {
        json_decref(root);
        arena->on_exhausted = outer;
        longjmp(*outer, 1);
    }
    arena->on_exhausted = &on_exhausted;
    put_everything(&writer, root);
    Text text = printed(arena, root);
    arena->on_exhausted = outer;
    json_decref(root);
    return text;
}
