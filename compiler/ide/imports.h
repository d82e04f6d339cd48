// What the string of an `import` could name.
#ifndef TENET_IDE_IMPORTS_H
#define TENET_IDE_IMPORTS_H

#include "ide/inquiry.h"

// The sources and folders in `folder`, which is empty or ends with a slash, from each place where an import is sought.
// They are spelt as in a string, and a folder ends with a slash.
StringList importable_names(Inquiry *inquiry, const char *folder, bool with_hidden);

#endif
