// `tenet pack`.
#include "cli/outputs.h"

ExitStatus run_pack(const Invocation *invocation) {
    if (!invocation->output_dir) return complain(STATUS_USAGE, "`tenet pack` needs `-o FILE.tpack`");
    // Whoever reloads a pack may ask for an explanation, unless its names are secret.
    EmitOptions emit = {
        .target = TARGET_PACK, .explains = !invocation->strips_names, .strips_names = invocation->strips_names};
    Compilation compilation = compile_and_report(invocation, &emit);
    if (compilation.status != COMPILE_OK) return STATUS_FAULT;
    compilation.outputs.items->name = invocation->output_dir;
    return write_outputs(invocation->arena, compilation.outputs);
}
