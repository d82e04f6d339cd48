#include "base/diagnostic.h"

#include <string.h>

static const CodeInfo codes[] = {
#define X(constant, name, severity, summary) {name, severity, summary},
    DIAGNOSTIC_CODES(X)
#undef X
};

const CodeInfo *code_info(Code code) { return &codes[code]; }

bool code_from_name(const char *name, Code *code) {
    for (int i = 0; i < CODE_COUNT; i++) {
        if (strcmp(codes[i].name, name) != 0) continue;
        *code = (Code)i;
        return true;
    }
    return false;
}
