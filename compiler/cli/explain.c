// `tenet explain`.
#include "cli/call.h"

ExitStatus run_explain(const Call *call) { return run_check(call); }
