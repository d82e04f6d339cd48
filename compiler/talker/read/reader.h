// What the files that read a script share.
#ifndef TENET_TALKER_READ_READER_H
#define TENET_TALKER_READ_READER_H

#include "talker/script.h"

typedef struct {
    const Source *source;
    uint32_t at;
    uint32_t quiet_until; // one typo upsets the rest of its line, so a line gets one warning
    TalkerWord word;      // the latest; empty at the end of the file
    bool is_put_back, is_at_end;
    bool allows_escapes;
    bool starts_line; // the latest word is on a later line than the one before it
} Cursor;

typedef enum { WANTED_CRITERION, WANTED_GROUP, WANTED_ENUMERATOR } WantedKind;

// A name that was not defined where it was used. What to say of it is known only when all is read.
typedef struct {
    WantedKind kind;
    TalkerWord name;          // nowhere, if its line already has a warning
    TalkerResponse *response; // the entry that names it, which the engine looks up only when it speaks
} Wanted;

typedef LIST(Wanted) WantedList;

// What a criterion comes to, with all its descendants.
typedef struct {
    int depth, size;
    const TalkerCriterion *first_concept, *first_subject;
    int edition;  // the reader's, when this was worked out
    bool is_open; // it is being worked out
} Extent;

// A `scripts` folder in which includes are looked for.
typedef struct {
    const char *path; // as paths start: empty, or with a last slash
    const char *real;
} Layer;

// A `}` that was read as something else.
typedef struct {
    Span span;
    TalkerWord taker; // the word whose value it became; not given when it became a key
} LostBrace;

typedef struct {
    Context *context;
    Arena *arena;
    FileReader files;
    TalkerScript *script;
    Cursor cursor;
    int errors_left;

    bool may_change_engine; // none was stated
    Span mapbase_place;     // the first use of what only Mapbase has
    const char *mapbase_feature;

    const char *root_folder, *real_root_folder; // the first as paths start: empty, or with a last slash
    LIST(Layer) layers;                         // the uppermost first
    Map used_layers;                            // those that a file came from, by `real`, interned
    Map listings, files_seen;
    int include_depth;

    LIST(Extent) extents;        // of each of the script's criteria
    int edition;                 // how often a criterion has been replaced, and 1
    LIST(uint64_t) group_hashes; // of each group's words
    uint64_t hash;               // of the words since it was last cleared
    WantedList wanted;
    LIST(WantedList) causes; // for each discarded rule
    LostBrace lost_brace;    // the latest in the rule that is being read
    bool is_astray;          // a brace was lost, and that has been said
} ScriptReader;

static inline bool reads_as(const ScriptReader *reader, TalkerEngine engine) {
    return reader->script->engine == engine;
}
static inline const char *engine_title(const ScriptReader *reader) {
    return talker_engine_title(reader->script->engine);
}

// read.c

// Says that the engine, which is not Mapbase, has met what only Mapbase has. With none stated, reading starts again.
void want_mapbase(ScriptReader *reader, Span span, const char *feature);

// words.c

// Gives the text as UTF-8; NULL, with an error, when it is no script.
const Source *decode_script(ScriptReader *reader, const char *path, FileContents contents);
TalkerWord script_word(Context *context, const char *bytes, size_t length, Span span);
TalkerWord next_word(ScriptReader *reader);
// The word that `keyword` takes, wherever it is, with a warning if that is another line.
TalkerWord next_argument(ScriptReader *reader, TalkerWord keyword);
// The same for a response's value, in which Mapbase reads `\"` as a quote.
TalkerWord next_value(ScriptReader *reader, TalkerWord type);
float next_number(ScriptReader *reader, TalkerWord keyword);
// A copy of the reader that warns of nothing, for looking ahead.
ScriptReader scout_of(const ScriptReader *reader);
void put_word_back(ScriptReader *reader);
bool line_has_more(const ScriptReader *reader);
bool word_is(TalkerWord word, const char *lower);
bool word_is_mark(TalkerWord word);
bool word_starts_entry(TalkerWord word);
// The start of a text, fit for a message of one line.
const char *script_excerpt(Arena *arena, const char *text);
const char *word_shown(const ScriptReader *reader, TalkerWord word);
bool reader_is_quiet(const ScriptReader *reader, Span span);
// NULL when the line already has a warning.
Diagnostic *warn_misread(ScriptReader *reader, Code code, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
Diagnostic *reject_script(ScriptReader *reader, Code code, Span span, const char *format, ...) PRINTF_LIKE(4, 5);

// ../score.c

// Nothing but a number and spaces.
bool talker_is_number(const char *text);
// As `atoi` reads it, held to what an int can hold.
int talker_whole_number(const char *text);
// As every engine keeps a weight: in 16 bits, cut towards zero.
float talker_half_precision(float number);
#define TALKER_MOST_WEIGHT 65504.0F

// composites.c

// It is all zero after an error.
Extent measure_criterion(ScriptReader *reader, const TalkerCriterion *criterion);
void file_rule(ScriptReader *reader, TalkerRule *rule);
// As Mapbase does: all that named `old` now mean `replacement`.
void replace_criterion(ScriptReader *reader, TalkerCriterion *old, const TalkerCriterion *replacement);
// Once all is read, puts children before their parents again.
void settle_replaced_criteria(ScriptReader *reader);

// typo_hints.c: warnings about the words of a criterion. Each is called just after its last word is read.

void question_key(ScriptReader *reader, const TalkerCriterion *criterion, TalkerWord key);
void question_matcher(ScriptReader *reader, TalkerWord key, TalkerWord value);
bool is_mapbase_keyword(TalkerWord word);

// The other read_*.c. Each function starts after its keyword.

void read_script_entries(ScriptReader *reader);
void read_root_file(ScriptReader *reader, const char *path, StringList layers);
// Once all is read: a note for each of the folders that no file came from.
void report_unused_folders(ScriptReader *reader, StringList folders);
void read_include(ScriptReader *reader, TalkerWord keyword);
void read_enumeration(ScriptReader *reader);
void read_named_criterion(ScriptReader *reader);
// Starts at its first word.
TalkerCriterion *read_inline_criterion(ScriptReader *reader);
TalkerMatcher read_matcher(ScriptReader *reader, TalkerWord value);
void read_response_group(ScriptReader *reader);
void read_script_rule(ScriptReader *reader, TalkerWord keyword);
void report_forced_weights(ScriptReader *reader);
bool is_sound_context_key(TalkerWord key);

void want_name(ScriptReader *reader, WantedKind kind, TalkerWord name);
void settle_wanted_names(ScriptReader *reader);

// How many names may be compared in search of suggestions, so that a script full of faults is still read quickly.
enum { SUGGESTION_BUDGET = 500000 };

#endif
