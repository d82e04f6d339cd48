// The warnings that are proofs: `never-matches`, `redundant-criterion`, `shadowed`, `incomplete` and `tie`.
#ifndef TENET_ANALYSIS_WARN_WARN_H
#define TENET_ANALYSIS_WARN_WARN_H

#include "base/context.h"
#include "rules/table.h"

#define PROVED_CODES                                                                                                   \
    (CODE_BIT(CODE_NEVER_MATCHES) | CODE_BIT(CODE_REDUNDANT_CRITERION) | CODE_BIT(CODE_SHADOWED) |                     \
     CODE_BIT(CODE_INCOMPLETE) | CODE_BIT(CODE_TIE))

// The program must have no errors. The commands that warnings suggest repeat `import_dirs`.
void warn_about_rules(Context *context, const Program *program, const RuleTable *const *tables, StringList import_dirs,
                      CodeSet silenced);

#define DEAD_RULE_CODES (CODE_BIT(CODE_NEVER_MATCHES) | CODE_BIT(CODE_SHADOWED))

// Just those two, for a program that stands for other rules. Scores are shown divided by `score_scale`.
void warn_about_dead_rules(Context *context, const Program *program, CodeSet silenced, int score_scale);

#endif
