// `tenet explain`: reads queries, and says which rules win them and why.
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <tenet/story.h>

#include "analysis/explain/facts.h"
#include "base/limits.h"
#include "base/text.h"
#include "cli/explain/explain_answer.h"
#include "cli/invocation.h"
#include "cli/system/system.h"
#include "syntax/token_errors.h"
#include "talker/explain.h"

typedef struct {
    const Invocation *invocation;
    Subject subject;
    Vocabulary *vocabulary; // these two are for a ruleset
    Judge *judge;
    TalkerJudge *talker_judge; // for a script
    WordList common_words;     // those of the command line, which come before each query's own
} Inquiry;

static ExitStatus show_errors(const Invocation *invocation, const Context *context) {
    (void)fflush(stdout);
    show_diagnostics(invocation, context->arena, context->diagnostics);
    return STATUS_FAULT;
}

typedef struct {
    Situation *situation; // NULL for a script
    TalkerQuery talker;
} Question;

static void take_word(const Inquiry *inquiry, Context *context, Question *question, Word word) {
    if (question->situation)
        state_fact(context, inquiry->vocabulary, question->situation, word);
    else
        state_talker_fact(context, inquiry->talker_judge, &question->talker, word);
}

// A line stops at its first error, so that in JSON each query still has one line.
static Question read_query(const Inquiry *inquiry, Context *context, Span line) {
    const Ruleset *ruleset = inquiry->subject.ruleset;
    Question question = {.situation = ruleset ? new_situation(context->arena, ruleset) : NULL};
    FOR_EACH(Word, word, inquiry->common_words) take_word(inquiry, context, &question, *word);
    WordList words = line.source ? split_words(context, line) : (WordList){0};
    for (int i = 0; i < words.count && !context->error_count; i++)
        take_word(inquiry, context, &question, words.items[i]);
    if (question.situation) complete_situation(question.situation);
    return question;
}

static void print_heading(Span line) {
    int number = source_line_at(line.source, line.begin);
    printf("%s%s:%d:%s%.*s\n", number > 1 ? "\n" : "", line.source->path, number, line.end > line.begin ? " " : "",
           (int)(line.end - line.begin), line.source->text + line.begin);
}

// `line` is nowhere for the query on the command line. `arena` need last only for this one.
static ExitStatus answer(const Inquiry *inquiry, Arena *arena, Span line) {
    const Invocation *invocation = inquiry->invocation;
    Context context = {.arena = arena};
    Question question = read_query(inquiry, &context, line);
    if (context.error_count) return show_errors(invocation, &context);

    size_t most = invocation->shows_all ? SIZE_MAX : TN_USUALLY_SHOWN;
    Explanation explanation = question.situation
                                  ? explain_situation(inquiry->judge, question.situation, most)
                                  : explain_talker_query(arena, inquiry->talker_judge, &question.talker, most);
    if (invocation->format == FORMAT_JSON) {
        print_answer_as_json(arena, inquiry->subject, explanation, most);
    } else {
        if (line.source) print_heading(line);
        print_answer_as_text(inquiry->subject, explanation, most);
    }
    return STATUS_OK;
}

static FileContents read_standard_input(Arena *arena) {
    Text text = {.arena = arena};
    char block[BUFSIZ];
    while (!feof(stdin) && !ferror(stdin) && text.length <= MAX_SOURCE_BYTES)
        text_add_bytes(&text, block, fread(block, 1, sizeof block, stdin));
    if (ferror(stdin)) return (FileContents){.status = READ_FAILED, .reason = strerror(errno)};
    if (text.length > MAX_SOURCE_BYTES) return (FileContents){.status = READ_TOO_LARGE};
    return (FileContents){.status = READ_OK, .bytes = text_string(&text), .size = text.length};
}

// Complains and gives NULL when it cannot.
static const Source *read_queries(Arena *arena, const char *path) {
    bool is_standard_input = strcmp(path, "-") == 0;
    FileReader reader = system_file_reader(arena);
    FileContents contents = is_standard_input ? read_standard_input(arena) : reader.read(reader.user, arena, path);
    if (is_standard_input) path = "<stdin>";
    if (contents.status == READ_OK) return source_new(arena, path, contents.bytes, contents.size);
    complain(STATUS_FAULT, "cannot read `%s`: %s", path,
             contents.status == READ_TOO_LARGE ? "it is larger than 64 MiB" : contents.reason);
    return NULL;
}

static ExitStatus answer_each_line(const Inquiry *inquiry) {
    const Invocation *invocation = inquiry->invocation;
    Context context = {.arena = invocation->arena};
    read_query(inquiry, &context, (Span){0});
    if (context.error_count) return show_errors(invocation, &context);
    const Source *queries = read_queries(invocation->arena, invocation->queries);
    if (!queries) return STATUS_FAULT;
    if (report_foreign_format(&context, queries)) return show_errors(invocation, &context);

    ExitStatus status = STATUS_OK;
    // Nothing after the last line ending is not a line.
    int count = queries->line_count - (queries->line_starts[queries->line_count - 1] == queries->size);
    for (int line = 1; line <= count && !ferror(stdout); line++) {
        Arena scratch = {.on_exhausted = invocation->arena->on_exhausted};
        if (answer(inquiry, &scratch, source_line(queries, line)) != STATUS_OK) status = STATUS_FAULT;
        arena_free(&scratch);
    }
    return status;
}

static void find_subject(Inquiry *inquiry, Context *context, Compilation compilation, const char *name) {
    if (compilation.script) {
        if (talker_lower(context, name) != talker_lower(context, TALKER_RULESET))
            report(context, CODE_UNKNOWN_NAME, (Span){0}, "there is no ruleset `%s`; a script's rules are `%s`", name,
                   TALKER_RULESET);
        inquiry->subject.script = compilation.script;
        inquiry->talker_judge = new_talker_judge(compilation.context, compilation.script);
        FOR_EACH(const char *, key, inquiry->invocation->modifiers) weigh_as_modifier(inquiry->talker_judge, *key);
        return;
    }
    const Ruleset *ruleset = inquiry->subject.ruleset = find_ruleset(context, compilation.program, name);
    if (!ruleset) return;
    inquiry->vocabulary = new_vocabulary(context->arena, compilation.program, ruleset);
    const char *refusal = NULL;
    inquiry->judge = new_judge(compilation.context, compilation.program, ruleset, &refusal);
    if (refusal)
        report(context, CODE_LIMIT, ruleset->declared.span, "cannot run the criteria of `%s`: %s", name, refusal);
}

ExitStatus run_explain(const Invocation *invocation) {
    if (!invocation->words.count) return complain(STATUS_USAGE, "`explain` needs the name of a ruleset after the file");
    Invocation quiet = *invocation;
    quiet.warnings_are_errors = false;
    Compilation compilation = compile_for_listing(&quiet);
    if (compilation.status != COMPILE_OK) return STATUS_FAULT;
    quiet.format = FORMAT_TEXT; // notes on how a script is read go to standard error, apart from the answers
    show_diagnostics(&quiet, quiet.arena, compilation.diagnostics);

    Context context = {.arena = invocation->arena};
    Inquiry inquiry = {.invocation = invocation};
    find_subject(&inquiry, &context, compilation, invocation->words.items[0]);
    if (context.error_count) return show_errors(invocation, &context);
    for (int i = 1; i < invocation->words.count; i++)
        PUSH(invocation->arena, inquiry.common_words, (Word){.text = invocation->words.items[i]});
    return invocation->queries ? answer_each_line(&inquiry) : answer(&inquiry, invocation->arena, (Span){0});
}
