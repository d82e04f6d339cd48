// Runs the parts of the C back end in order.
#include "c/emit.h"

#include "c/code/code.h"
#include "c/events.h"
#include "c/files.h"
#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/match/match.h"
#include "c/module/module.h"
#include "c/names.h"

Emitter *new_emitter(Context *context, const Program *program) {
    Emitter *emitter = NEW(context->arena, Emitter);
    *emitter = (Emitter){.context = context, .arena = context->arena, .program = program};
    claim_public_names(emitter);
    return emitter;
}

void check_c_names(Context *context, const Program *program) { new_emitter(context, program); }

static void emit_main(Emitter *emitter) {
    const char *setup = emitter->options->has_setup ? "tenet_setup" : "NULL";
    Definition *out = new_public_definition(emitter);
    begin_function(out, "int main(int argc, char **argv)");
    if (emitter->options->entry == ENTRY_RUN) {
        line(out, "return argc == 4 ? tn_run_frames(&%s, (const char *const *)argv + 1, %s) : 2;", use(emitter->module),
             setup);
    } else if (emitter->pack) {
        line(out, "return tn_run_tests_in_rows(%s, argc > 1 ? argv[1] : NULL, %s);", pack_arguments(emitter), setup);
    } else {
        open_block(out, "static const tn_test tests[] =");
        FOR_EACH(Test *, test, emitter->program->tests) {
            const char *title = c_string(emitter, (*test)->declared.name);
            line(out, "{%s, %s, NULL},", title, use_routine_of(emitter, *test));
        }
        line(out, "{NULL, NULL, NULL},");
        close_block(out, ";");
        if (emitter->options->counts_runs)
            line(out, "return argc == 3 ? tn_run_counted_tests(&%s, tests, argv[1], %s, argv[2]) : 2;",
                 use(emitter->module), setup);
        else
            line(out, "return tn_run_tests(&%s, tests, argc > 1 ? argv[1] : NULL, %s, NULL);", use(emitter->module),
                 setup);
    }
    end_definition(out);
}

OutputList emit_c(Context *context, const Image *image, const Text *pack, const EmitOptions *options, Map *encodings) {
    const Program *program = image->program;
    Emitter *emitter = new_emitter(context, program);
    emitter->image = image;
    emitter->options = options;
    emitter->pack = pack;
    emitter->encodings = encodings;
    emitter->header = new_public_definition(emitter);
    emitter->private_types = new_public_definition(emitter);
    emitter->module = new_definition(emitter, "module");

    // Code may call any of these, so they have their names before any is written.
    name_matchers(emitter);
    name_events(emitter);
    if (!pack) name_routines(emitter);

    emit_types(emitter);
    if (!pack) emit_routines(emitter);
    for (int i = 0; !pack && i < program->rulesets.count; i++) emit_matcher(emitter, &image->rulesets[i]);
    FOR_EACH(Record *, event, program->events) emit_event_functions(emitter, *event);
    emit_module_accessor(emitter);
    emit_data_interface(emitter);
    emit_world_interface(emitter);
    emit_code_interface(emitter);
    if (options->entry != ENTRY_NONE) emit_main(emitter);
    emit_module(emitter);
    return write_files(emitter);
}
