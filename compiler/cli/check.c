// `tenet check`.
#include "cli/call.h"

ExitStatus run_check(const Call *call) {
    return compile_and_report(call, NULL).status == COMPILE_OK ? STATUS_OK : STATUS_FAULT;
}
