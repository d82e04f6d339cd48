// Completion. The word at the cursor is replaced by a cursor marker, a name that is declared nowhere. The parser mends
// what is unfinished around it and says which keywords fit there, and the checker says what it would have taken
// instead.
#include <ctype.h>
#include <string.h>
#include <tenet/lines.h>

#include "base/text.h"
#include "ide/describe.h"
#include "ide/imports.h"
#include "ide/inquiry.h"
#include "ide/pattern_spot.h"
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
    TokenKind
        inside; // the comment, string, `#id` or number that the cursor is in, which is then the word; or TOKEN_END
} Spot;

static bool is_word(TokenKind kind) { return kind == TOKEN_NAME || token_class(kind) >= CLASS_RESERVED; }

// Whether a cursor just after the token is still in it.
static bool runs_on(Token token) {
    if (token_class(token.kind) == CLASS_TRIVIA) return token.span.source->text[token.span.begin + 1] == '/';
    return token.kind == TOKEN_INTEGER || token.kind == TOKEN_FLOAT || token.kind == TOKEN_TAG ||
           token_class(token.kind) == CLASS_ERROR;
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

// Whether the word is in a list of words that has this opening, such as `@allow(`. A warning's name is several tokens,
// so the word then takes in the rest.
static bool widen_in_attribute(Span *word, const char *opening) {
    const char *text = word->source->text;
    uint32_t list = word->begin;
    while (list && (strchr("-, ", text[list - 1]) || islower((unsigned char)text[list - 1]))) list--;
    if (list < strlen(opening) || memcmp(text + list - strlen(opening), opening, strlen(opening)) != 0) return false;
    while (word->begin > list && !strchr(", ", text[word->begin - 1])) word->begin--;
    return true;
}

static const Source *with_marker(Inquiry *inquiry, Span word, const char *marked) {
    const Source *source = word.source;
    Text text = {.arena = inquiry->arena};
    text_add_bytes(&text, source->text, word.begin);
    text_add(&text, marked);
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

static bool has_seen_marker(const SymbolIndex *index) { return index->proposals.count || index->choice_type; }

// What an override replaces is checked only in the program that the mod is based on.
static const IndexedProgram *index_marked(Inquiry *inquiry, const char *root) {
    const char *marker = intern(&inquiry->context, CURSOR_MARKER);
    const IndexedProgram *program = index_root(inquiry, root, marker);
    if (!program->index.unchecked.count) return program;
    for (int i = 1; !has_seen_marker(&program->index) && program_at(inquiry, i); i++)
        program = index_root(inquiry, inquiry->roots.items[i], marker);
    return program;
}

// All of them, if `suits` is NULL.
static void offer_proposals(Offering *offering, const SymbolIndex *index, bool (*suits)(Meaning)) {
    offering->completion.is_incomplete = index->proposals.count > MOST_OFFERS;
    for (int is_likely = 1; is_likely >= 0; is_likely--)
        FOR_EACH(const Proposal, proposal, index->proposals)
            if (proposal->is_likely == is_likely && (!suits || suits(proposal->meaning))) offer(offering, *proposal);
}

// A placeholder calls nothing and builds nothing.
static bool starts_a_placeholder(Meaning meaning) {
    if (meaning.kind == MEANS_RECORD) return meaning.record->kind == RECORD_SINGLETON;
    return meaning.kind != MEANS_FUNCTION && meaning.kind != MEANS_BUILTIN;
}

static void offer_choice_kinds(Offering *offering, const Type *type) {
    if (type->kind == TYPE_ENUM || type->kind == TYPE_BOOL || type->kind == TYPE_STRING) offer_word(offering, "select");
    if (!type_is_integer(type)) return;
    offer_word(offering, "plural");
    offer_word(offering, "selectordinal");
}

static void offer_cases(Offering *offering, const Type *type) {
    if (type->kind == TYPE_ENUM) {
        FOR_EACH(const Declared, value, type->enumeration->values) {
            Meaning meaning = {.kind = MEANS_ENUM_VALUE, .name = value->name, .doc = value->doc};
            meaning.enumeration = type->enumeration;
            offer(offering, (Proposal){.meaning = meaning});
        }
    } else if (type->kind == TYPE_BOOL) {
        offer_word(offering, "true");
        offer_word(offering, "false");
    } else if (type_is_integer(type)) {
        for (tn_plural form = TN_ZERO; form < TN_OTHER; form++) offer_word(offering, tn_plural_name(form));
    }
    offer_word(offering, "other");
}

// The whole string gives way to one sound placeholder, of which the checker hears only if the string is a line. Where
// the string is not closed, it is taken to end where its statement or brackets seem to.
static void offer_in_placeholder(Offering *offering, Spot spot, PatternSpot place) {
    Inquiry *inquiry = offering->inquiry;
    Span string = spot.word;
    uint32_t cursor = offering->completion.end;
    if (spot.inside == TOKEN_OPEN_STRING)
        string.end = cursor + (uint32_t)strcspn(string.source->text + cursor, ";)]\r\n");
    const char *path = span_text(inquiry->arena, place.path);
    with_marker(inquiry, string,
                place.kind == AT_NAME
                    ? arena_format(inquiry->arena, "\"{%s" CURSOR_MARKER "}\"", path)
                    : arena_format(inquiry->arena, "\"{%s, select, " CURSOR_MARKER " {} other {}}\"", path));
    const SymbolIndex *index = &index_marked(inquiry, inquiry->roots.items[0])->index;
    offering->completion.begin = place.word;
    offering->typed = span_text(inquiry->arena, (Span){string.source, place.word, cursor});
    if (place.kind == AT_NAME) offer_proposals(offering, index, *path ? NULL : starts_a_placeholder);
    if (place.kind == AT_CHOICE_KIND && index->choice_type) offer_choice_kinds(offering, index->choice_type);
    if (place.kind == AT_CASE && index->choice_type) offer_cases(offering, index->choice_type);
    replace_contents(inquiry->file, string.source->text, string.source->size);
}

static void offer_names(Offering *offering, Spot spot) {
    Inquiry *inquiry = offering->inquiry;
    const Question *question = inquiry->question;
    Arena *arena = inquiry->arena;
    // An attribute is checked with what follows it, which may not be written yet.
    const char *stand_in = spot.before == TOKEN_AT ? "@" CURSOR_MARKER " test \"\" { }" : NULL;
    if (widen_in_attribute(&spot.word, "@allow(")) stand_in = "@allow(" CURSOR_MARKER ") test \"\" { }";
    if (widen_in_attribute(&spot.word, "@rank(")) stand_in = "@rank(" CURSOR_MARKER ") ruleset R() { }";
    offering->completion.begin = spot.word.begin;
    offering->typed = span_text(arena, (Span){spot.word.source, spot.word.begin, question->offset});

    const Source *marked = with_marker(inquiry, spot.word, CURSOR_MARKER " ");
    if (stand_in) replace_contents(inquiry->file, stand_in, strlen(stand_in));
    const IndexedProgram *program = index_marked(inquiry, stand_in ? question->path : inquiry->roots.items[0]);
    if (program->was_abandoned) return;
    offer_proposals(offering, &program->index, NULL);
    if (spot.before == TOKEN_PICK) {
        offer_word(offering, "shuffle");
        offer_word(offering, "cycle");
    }
    // Where only a certain kind of name will do, the grammar would still take any expression.
    if (program->index.proposals.count && !program->index.takes_a_value) return;
    StringList keywords = keywords_at(&inquiry->context, marked, spot.word.begin);
    FOR_EACH(const char *, keyword, keywords) offer_word(offering, *keyword);
}

typedef enum { ANYWHERE, ONLY_IMPORTS, ONLY_PLACEHOLDERS } Reach;

static Completion complete(const Question *question, Reach reach) {
    Inquiry *inquiry = begin_inquiry(question);
    Arena *arena = inquiry->arena;
    Offering offering = {inquiry, {.begin = question->offset, .end = question->offset}, "", {0}};
    if (!inquiry->file) return offering.completion;
    const Source *source =
        source_new(arena, question->path, inquiry->file->contents.bytes, inquiry->file->contents.size);
    if (question->offset > source->size) return offering.completion;
    Spot spot = find_spot(source, question->offset);
    bool is_in_string = spot.inside == TOKEN_STRING || spot.inside == TOKEN_OPEN_STRING;
    if (is_in_string && spot.before == TOKEN_IMPORT) {
        if (reach != ONLY_PLACEHOLDERS) offer_imports(&offering, spot);
    } else if (is_in_string && reach != ONLY_IMPORTS) {
        PatternSpot place = find_pattern_spot((Span){source, spot.word.begin + 1, question->offset});
        if (place.kind != AT_TEXT) offer_in_placeholder(&offering, spot, place);
        if (!offering.completion.offers.count && reach == ANYWHERE) offer_strings(&offering, spot.word);
    } else if (spot.inside == TOKEN_END && reach == ANYWHERE) {
        offer_names(&offering, spot);
    }
    return offering.completion;
}

Completion find_completions(const Question *question) { return complete(question, ANYWHERE); }

Completion find_import_completions(const Question *question) { return complete(question, ONLY_IMPORTS); }

Completion find_placeholder_completions(const Question *question) { return complete(question, ONLY_PLACEHOLDERS); }
