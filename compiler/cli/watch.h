// Notes the files that a compilation reads or looks for, and tells when one of them has changed.
#ifndef TENET_CLI_WATCH_H
#define TENET_CLI_WATCH_H

#include "base/files.h"

typedef struct Watch Watch;

Watch *watch_new(Arena *arena);
// Reads from the file system, and adds each path to the watch, whether or not a file is there.
FileReader watch_reader(Watch *watch);

// Whether all is as it was read, and has been for a moment. Otherwise a file may have been read half saved.
bool watch_has_settled(const Watch *watch);
void watch_wait_for_change(const Watch *watch);

#endif
