// The faults that show only in a whole script. They are found without the solver, in time near to the script's size.
#ifndef TENET_TALKER_LINT_LINT_H
#define TENET_TALKER_LINT_LINT_H

#include "talker/script.h"

// Reports what is said, asked or written to no effect, or twice, or by a slip.
void talker_lint(Context *context, const TalkerScript *script);
// Reports each scene that none of the folders has, or else each folder that is not there. With no folders, it reports
// nothing.
void talker_find_scenes(Context *context, const TalkerScript *script, FileReader reader, StringList asset_dirs);

#endif
