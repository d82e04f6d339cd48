// `tenet lsp`: joins the language server to the standard streams, the clock and the disk.
#include <stdio.h>

#include "cli/invocation.h"
#include "cli/system/system.h"
#include "lsp/server.h"

static bool wait_for_input(void *user, int milliseconds) {
    (void)user;
    return system_wait_for_input(milliseconds);
}

static size_t read_input(void *user, char *bytes, size_t most) {
    (void)user;
    return system_read_input(bytes, most);
}

static bool write_output(void *user, const char *header, const char *body) {
    (void)user;
    return fputs(header, stdout) >= 0 && fputs(body, stdout) >= 0 && fflush(stdout) == 0;
}

static double read_clock(void *user) {
    (void)user;
    return system_milliseconds();
}

ExitStatus run_lsp(const Invocation *invocation) {
    ServerHost host = {
        .wait = wait_for_input,
        .read = read_input,
        .write = write_output,
        .milliseconds = read_clock,
        .new_reader = system_file_reader,
        .status = system_entry_status,
        .is_windows = SYSTEM_IS_WINDOWS,
        .most_memory = invocation->arena->most_size,
        .import_dirs = invocation->import_dirs,
        .engine = invocation->engine,
        .asset_dirs = invocation->asset_dirs,
        .silenced = invocation->silenced,
        .warnings_are_errors = invocation->warnings_are_errors,
    };
    return serve_editor(&host) ? STATUS_OK : STATUS_FAULT;
}
