// Completion. The word at the cursor is replaced by a cursor marker, a name that is declared nowhere. The parser mends
// what is unfinished around it and says which keywords fit there, and the checker says what it would have taken
// instead.
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "ide/describe.h"
#include "ide/imports.h"
#include "ide/inquiry.h"
#include "ide/strings.h"
#include "syntax/literal.h"
#include "syntax/parse.h"
#include "syntax/token.h"

#define CURSOR_MARKER "tn_name_at_the_cursor"

// Past this many, a list is cut down to what fits the word so far.
enum { MOST_OFFERS = 1000 };

typedef struct {
    Span word;        // around the cursor; it may be empty
    TokenKind before; // the token before that
    TokenKind inside; // the comment, string or number that the cursor is in, which is then the word; or TOKEN_END
} Spot;

static bool is_word(TokenKind kind) { return kind == TOKEN_NAME || token_class(kind) >= CLASS_RESERVED; }

// Whether a cursor just after the token is still in it.
static bool runs_on(Token token) {
    if (token_class(token.kind) == CLASS_TRIVIA) return token.span.source->text[token.span.begin + 1] == '/';
    return token.kind == TOKEN_INTEGER || token.kind == TOKEN_FLOAT || token_class(token.kind) == CLASS_ERROR;
}

static Spot find_spot(const Source *source, uint32_t offset) {
    Spot spot = {{source, offset, offset}, TOKEN_END, TOKEN_END};
    Lexer lexer = {.source = source};
    for (Token token = next_token(&lexer); token.kind != TOKEN_END && token.span.begin <= offset;
         token = next_token(&lexer)) {
        if (is_word(token.kind) && token.span.end >= offset) return (Spot){token.span, spot.before, TOKEN_END};
        if (token.span.begin == offset) break;
        if (token.span.end > offset || (token.span.end == offset && runs_on(token)))
            return (Spot){token.span, spot.before, token.kind};
        if (token_class(token.kind) != CLASS_TRIVIA) spot.before = token.kind;
    }
    return spot;
}

// Whether the word is in `@allow(...)`. A warning's name is several tokens, so the word then takes in the rest.
static bool widen_to_a_warning(Span *word) {
    static const char opening[] = "@allow(";
    const char *text = word->source->text;
    uint32_t list = word->begin;
    while (list && (strchr("-, ", text[list - 1]) || islower((unsigned char)text[list - 1]))) list--;
    if (list < strlen(opening) || memcmp(text + list - strlen(opening), opening, strlen(opening)) != 0) return false;
    while (word->begin > list && !strchr(", ", text[word->begin - 1])) word->begin--;
    return true;
}

static const Source *with_marker(Inquiry *inquiry, Span word) {
    const Source *source = word.source;
    Text text = {.arena = inquiry->arena};
    text_add_bytes(&text, source->text, word.begin);
    text_add(&text, CURSOR_MARKER " ");
    text_add_bytes(&text, source->text + word.end, source->size - word.end);
    replace_contents(inquiry->file, text.bytes, text.length);
    return source_new(inquiry->arena, source->path, text.bytes, text.length);
}

static OfferKind offer_kind(Meaning meaning) {
    static const OfferKind kinds[] = {[MEANS_CONSTANT] = OFFER_CONSTANT,  [MEANS_ENUM] = OFFER_ENUM,
                                      [MEANS_RECORD] = OFFER_STRUCT,      [MEANS_FUNCTION] = OFFER_FUNCTION,
                                      [MEANS_RULESET] = OFFER_MODULE,     [MEANS_PREFAB] = OFFER_CLASS,
                                      [MEANS_QUERY] = OFFER_CLASS,        [MEANS_SYSTEM] = OFFER_MODULE,
                                      [MEANS_FIELD] = OFFER_FIELD,        [MEANS_ENUM_VALUE] = OFFER_ENUM_MEMBER,
                                      [MEANS_LOCAL] = OFFER_VARIABLE,     [MEANS_BOUND_COMPONENT] = OFFER_VARIABLE,
                                      [MEANS_CRITERION] = OFFER_PROPERTY, [MEANS_RULE] = OFFER_FUNCTION,
                                      [MEANS_BUILTIN] = OFFER_FUNCTION,   [MEANS_BASIC_TYPE] = OFFER_KEYWORD,
                                      [MEANS_WORD] = OFFER_KEYWORD};
    return meaning.kind == MEANS_RECORD && meaning.record->kind == RECORD_EVENT ? OFFER_EVENT : kinds[meaning.kind];
}

// Its letters come in that order, in either case: the loosest way in which editors filter.
static bool fits_so_far(const char *name, const char *typed) {
    for (; *name && *typed; name++) typed += tolower((unsigned char)*name) == tolower((unsigned char)*typed);
    return !*typed;
}

typedef struct {
    Inquiry *inquiry;
    Completion completion;
    const char *typed;
    Map offered; // by what they insert
} Offering;

static void offer(Offering *offering, Proposal proposal) {
    Arena *arena = offering->inquiry->arena;
    Completion *completion = &offering->completion;
    const char *name = proposal.meaning.name;
    if (completion->is_incomplete && (completion->offers.count == MOST_OFFERS || !fits_so_far(name, offering->typed)))
        return;
    const char *text =
        intern(&offering->inquiry->context, arena_format(arena, "%s%s%s", proposal.before ? proposal.before : "", name,
                                                         proposal.after ? proposal.after : ""));
    if (strcmp(name, CURSOR_MARKER) == 0 || !map_add(arena, &offering->offered, text)) return;
    const char *detail = describe_heading(arena, proposal.meaning);
    PUSH(arena, completion->offers,
         (Offer){name, text, offer_kind(proposal.meaning), strcmp(detail, name) != 0 ? detail : NULL,
                 proposal.meaning.doc});
}

static void offer_word(Offering *offering, const char *word) {
    offer(offering, (Proposal){.meaning = {.kind = MEANS_WORD, .name = word}});
}

// `typed` is the part of a string that they replace, up to the cursor.
static void offer_in_string(Offering *offering, Span typed, StringList texts) {
    offering->completion.is_in_string = true;
    offering->completion.begin = typed.begin;
    offering->completion.is_incomplete = texts.count > MOST_OFFERS;
    offering->typed = span_text(offering->inquiry->arena, typed);
    FOR_EACH(const char *, text, texts) offer_word(offering, *text);
}

static void offer_strings(Offering *offering, Span string) {
    Span typed = {string.source, string.begin + 1, offering->completion.end};
    offer_in_string(offering, typed, strings_like(offering->inquiry, string));
    FOR_EACH(Offer, each, offering->completion.offers) each->kind = OFFER_CONSTANT;
}

// Past its slash, if it is a folder. Where the string is not closed, what follows the cursor is other code; and a quote
// with a word straight after it opens the next string on the line.
static uint32_t end_of_path_part(Spot spot, uint32_t cursor) {
    const char *text = spot.word.source->text;
    if (spot.inside != TOKEN_STRING || !strchr("; \t\r\n", text[spot.word.end])) return cursor;
    const char *slash = memchr(text + cursor, '/', spot.word.end - cursor);
    return slash ? (uint32_t)(slash + 1 - text) : spot.word.end - 1;
}

static void offer_imports(Offering *offering, Spot spot) {
    const Source *source = spot.word.source;
    uint32_t cursor = offering->completion.end;
    Span typed = {source, cursor, cursor};
    while (typed.begin > spot.word.begin + 1 && source->text[typed.begin - 1] != '/') typed.begin--;
    // The byte after the folder stands for its closing quote.
    const char *folder = string_value(&offering->inquiry->context, (Span){source, spot.word.begin, typed.begin + 1});
    bool with_hidden = source->text[typed.begin] == '.';
    offer_in_string(offering, typed, importable_names(offering->inquiry, folder, with_hidden));
    offering->completion.end = end_of_path_part(spot, cursor);
    FOR_EACH(Offer, each, offering->completion.offers) each->kind = strchr(each->text, '/') ? OFFER_FOLDER : OFFER_FILE;
}

static void offer_names(Offering *offering, Spot spot) {
    Inquiry *inquiry = offering->inquiry;
    const Question *question = inquiry->question;
    Arena *arena = inquiry->arena;
    bool is_warning = widen_to_a_warning(&spot.word);
    offering->completion.begin = spot.word.begin;
    offering->typed = span_text(arena, (Span){spot.word.source, spot.word.begin, question->offset});

    const Source *marked = with_marker(inquiry, spot.word);
    // An attribute is checked with what follows it, which may not be written yet.
    const char *stand_in = is_warning ? "@allow(" CURSOR_MARKER ") test \"\" { }" : "@" CURSOR_MARKER " test \"\" { }";
    bool is_attribute = is_warning || spot.before == TOKEN_AT;
    if (is_attribute) replace_contents(inquiry->file, stand_in, strlen(stand_in));
    const char *marker = intern(&inquiry->context, CURSOR_MARKER);
    const IndexedProgram *program =
        index_root(inquiry, is_attribute ? question->path : inquiry->roots.items[0], marker);
    if (program->was_abandoned) return;
    // What an override replaces is checked only in the program that the mod is based on.
    if (!program->index.proposals.count && program->index.unchecked.count) {
        for (int i = 1; !program->index.proposals.count && program_at(inquiry, i); i++)
            program = index_root(inquiry, inquiry->roots.items[i], marker);
    }

    offering->completion.is_incomplete = program->index.proposals.count > MOST_OFFERS;
    for (int is_likely = 1; is_likely >= 0; is_likely--)
        FOR_EACH(const Proposal, proposal, program->index.proposals)
            if (proposal->is_likely == is_likely) offer(offering, *proposal);
    if (spot.before == TOKEN_PICK) {
        offer_word(offering, "shuffle");
        offer_word(offering, "cycle");
    }
    // Where only a certain kind of name will do, the grammar would still take any expression.
    if (program->index.proposals.count && !program->index.takes_a_value) return;
    StringList keywords = keywords_at(&inquiry->context, marked, spot.word.begin);
    FOR_EACH(const char *, keyword, keywords) offer_word(offering, *keyword);
}

static Completion complete(const Question *question, bool only_imports) {
    Inquiry *inquiry = begin_inquiry(question);
    Arena *arena = inquiry->arena;
    Offering offering = {inquiry, {.begin = question->offset, .end = question->offset}, "", {0}};
    if (!inquiry->file) return offering.completion;
    const Source *source =
        source_new(arena, question->path, inquiry->file->contents.bytes, inquiry->file->contents.size);
    if (question->offset > source->size) return offering.completion;
    Spot spot = find_spot(source, question->offset);
    bool is_in_string = spot.inside == TOKEN_STRING || spot.inside == TOKEN_OPEN_STRING;
    if (is_in_string && spot.before == TOKEN_IMPORT)
        offer_imports(&offering, spot);
    else if (is_in_string && !only_imports)
        offer_strings(&offering, spot.word);
    else if (spot.inside == TOKEN_END && !only_imports)
        offer_names(&offering, spot);
    return offering.completion;
}

Completion find_completions(const Question *question) { return complete(question, false); }

Completion find_import_completions(const Question *question) { return complete(question, true); }
