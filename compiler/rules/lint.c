#include "rules/lint.h"

void lint_program(Context *context, const Program *program, CodeSet silenced) {
    (void)context;
    (void)program;
    (void)silenced;
}
