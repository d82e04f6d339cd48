// A name's meaning in words, for hovers and completions.
#ifndef TENET_IDE_DESCRIBE_H
#define TENET_IDE_DESCRIBE_H

#include "ide/ide.h"
#include "sema/observer/symbol_index.h"

// On one line, much as it is declared: "fn heal(e: entity, amount: i32) -> bool".
const char *describe_heading(Arena *arena, Meaning meaning);
// How it is called, with no parameter active. It has no label if it cannot be called.
Signature describe_signature(Arena *arena, Meaning callee);
// In Markdown: the declaration, its doc comment, and what the compiler has worked out about it.
const char *describe_in_full(Arena *arena, Meaning meaning);
// In Markdown: its id, and its text in each of the program's languages.
const char *describe_line(Arena *arena, const Program *program, const Line *line);

#endif
