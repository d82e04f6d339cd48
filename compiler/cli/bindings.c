// `tenet bindings`.
#include <string.h>

#include "bindings/bindings.h"
#include "cli/depfile.h"
#include "cli/outputs.h"

static ExitStatus check_options(const Invocation *invocation) {
    BindingOptions options = invocation->bindings;
    const char *output = invocation->output_dir;
    if (!options.language)
        return complain(STATUS_USAGE, "`tenet bindings` needs `--language csharp` or `--language json`");
    if (!output) return complain(STATUS_USAGE, "`tenet bindings` needs `-o FILE`");
    const char *extension = strrchr(output, '.');
    if (extension && strcmp(extension, ".tenet") == 0)
        return complain(STATUS_USAGE, "`%s` is named like a source; give the bindings `.cs` or `.json`", output);
    if ((options.namespace_name || options.library) && options.language != HOST_CSHARP)
        return complain(STATUS_USAGE, "`%s` needs `--language csharp`",
                        options.namespace_name ? "--namespace" : "--library");
    if (options.namespace_name && !is_csharp_namespace(options.namespace_name))
        return complain(STATUS_USAGE, "`%s` is no namespace of C#; write one like `MyGame.Rules`",
                        options.namespace_name);
    if (invocation->depfile && strcmp(invocation->depfile, output) == 0)
        return complain(STATUS_USAGE, "`-o` and `--depfile` both name `%s`", output);
    return check_depfile_options(invocation);
}

ExitStatus run_bindings(const Invocation *invocation) {
    ExitStatus status = check_options(invocation);
    if (status != STATUS_OK) return status;
    EmitOptions emit = {.target = TARGET_BINDINGS, .bindings = invocation->bindings};
    Compilation compilation = compile_and_report(invocation, &emit);
    if (compilation.status != COMPILE_OK) return STATUS_FAULT;
    OutputList files = compilation.outputs;
    files.items->name = invocation->output_dir;
    if (invocation->depfile) PUSH(invocation->arena, files, make_depfile(invocation, compilation.program, files));
    status = check_sources_are_spared(invocation->arena, compilation.program, files);
    return status == STATUS_OK ? write_outputs(invocation->arena, files) : status;
}
