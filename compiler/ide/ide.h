// What an editor can ask about a place in a program. This folder knows nothing of the protocol and keeps no state: each
// call checks the text afresh, and its answer lives in the caller's arena.
#ifndef TENET_IDE_IDE_H
#define TENET_IDE_IDE_H

#include "base/files.h"
#include "base/source.h"

#include <stdbool.h>

typedef LIST(Span) SpanList;

typedef struct {
    Arena *arena;
    FileReader reader; // gives unsaved text where there is some
    // Only an import's completion needs these two, and the reader's `list`.
    EntryStatus (*status)(const char *path);
    StringList open_paths;

    StringList import_dirs;
    StringList roots; // of the programs that the file is part of, of which there is at least one; the main one is first
    const char *path;
    uint32_t offset; // in bytes, after any BOM
} Question;

typedef struct {
    Span span;
    const char *markdown; // NULL when there is nothing to say
} Hover;

Hover find_hover(const Question *question);

typedef struct {
    const char *name;
    uint32_t begin, end; // its bytes in the label
} Parameter;

typedef struct {
    const char *label; // such as "link(source, Relation(...), target)"; NULL when the cursor is in no call
    const char *doc;   // or NULL
    LIST(Parameter) parameters;
    int active; // the one that the cursor's argument is for; their count, if there is none
} Signature;

// Of the innermost call that the cursor is in, finished or not.
Signature find_signature(const Question *question);

// Several, for what a mod overrides: the one that counts is first. On an import, the start of its file.
SpanList find_definitions(const Question *question);
// In all the programs. No place is given twice.
SpanList find_references(const Question *question, bool with_declarations);

typedef struct {
    Span span;
    const char *text;
} Edit;
typedef LIST(Edit) EditList;

typedef struct {
    const char *refusal;        // a sentence for the user, or NULL
    Span name;                  // the one under the cursor
    SpanList places;            // each is to become the new name
    EditList translation_edits; // which keep the translations of the lines that change in use
} Renaming;

// With no `new_name`, it only finds `name`, or says why there is nothing to rename.
Renaming plan_renaming(const Question *question, const char *new_name);

// The protocol's CompletionItemKind.
typedef enum {
    OFFER_FUNCTION = 3,
    OFFER_FIELD = 5,
    OFFER_VARIABLE = 6,
    OFFER_CLASS = 7,
    OFFER_MODULE = 9,
    OFFER_PROPERTY = 10,
    OFFER_ENUM = 13,
    OFFER_KEYWORD = 14,
    OFFER_FILE = 17,
    OFFER_FOLDER = 19,
    OFFER_ENUM_MEMBER = 20,
    OFFER_CONSTANT = 21,
    OFFER_STRUCT = 22,
    OFFER_EVENT = 23
} OfferKind;

typedef struct {
    const char *label;
    const char *text; // what it inserts, such as `speaker: ` or `.calm`
    OfferKind kind;
    const char *detail, *doc; // each may be NULL
} Offer;

typedef struct {
    uint32_t begin, end; // the bytes that an offer replaces, on one line; only in a path may `end` be past the cursor
    LIST(Offer) offers;  // best first
    bool is_incomplete;  // there were too many, so only those that fit what is typed are here
    bool is_in_string;
} Completion;

Completion find_completions(const Question *question);
// The same in the string of an `import`, and none elsewhere.
Completion find_import_completions(const Question *question);
// The same in a placeholder of a line, and none elsewhere.
Completion find_placeholder_completions(const Question *question);

#endif
