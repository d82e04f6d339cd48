// `tenet rules`.
#include "cli/call.h"

ExitStatus run_rules(const Call *call) { return run_check(call); }
