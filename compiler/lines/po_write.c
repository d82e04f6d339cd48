// Makes a PO file, or brings one up to date. Only the notes that came from the program are ever dropped.
#include <string.h>

#include "base/map.h"
#include "base/spelling.h"
#include "base/text.h"
#include "lines/po.h"
#include "lines/po_parse.h"
#include "lines/po_token.h"
#include "syntax/literal.h"

// The entries that the file has for one id.
typedef struct {
    LIST(PoEntry) entries;
    bool is_written;
} Group;

typedef struct {
    Arena *arena;
    Map groups_by_id;
    LIST(Group *) groups;  // in the file's order
    LIST(PoEntry) foreign; // those with no id, which stay as they are
    const char *newline;
    Text out;
} Writer;

typedef struct {
    StringList own, notes, flags, previous; // `flags` lacks `fuzzy`, and `previous` the marks that start its lines
} Comments;

static void take_entry(void *user, const PoEntry *entry) {
    Writer *writer = user;
    if (!entry->id.text) {
        PUSH(writer->arena, writer->foreign, *entry);
        return;
    }
    Group *group = map_entry(writer->arena, &writer->groups_by_id, entry->id.text, sizeof *group);
    if (!group->entries.count) PUSH(writer->arena, writer->groups, group);
    PUSH(writer->arena, group->entries, *entry);
}

static void gather_comments(Arena *arena, Span span, Comments *comments) {
    if (!span.source) return;
    const unsigned char *start = (const unsigned char *)span.source->text;
    for (const unsigned char *cursor = start + span.begin; cursor < start + span.end;) {
        Span piece = {span.source, (uint32_t)(cursor - start), 0};
        PoToken token = scan_po_token(&cursor, start + span.source->size);
        piece.end = (uint32_t)(cursor - start);
        if (token == PO_COMMENT) PUSH(arena, comments->own, span_text(arena, piece));
        if (token == PO_NOTE) PUSH(arena, comments->notes, span_text(arena, piece));
        if (token == PO_PREVIOUS) PUSH(arena, comments->previous, strchr(span_text(arena, piece), '|') + 1);
        StringList flags = token == PO_FLAGS ? po_flags(arena, piece) : (StringList){0};
        FOR_EACH(const char *, flag, flags)
            if (compare_folded(*flag, "fuzzy") != 0) PUSH(arena, comments->flags, *flag);
    }
}

// ---- Text ----

static void add_line(Writer *writer, const char *start, const char *rest) {
    text_add(&writer->out, start);
    text_add(&writer->out, rest);
    text_add(&writer->out, writer->newline);
}

static void add_lines(Writer *writer, const char *start, StringList lines) {
    FOR_EACH(const char *, line, lines) add_line(writer, start, *line);
}

static void add_quoted(Text *out, const char *text, size_t length) {
    static const char bytes[] = "\a\b\f\n\r\t\v\\\"";
    static const char letters[] = "abfnrtv\\\"";
    text_add_char(out, '"');
    for (const char *at = text; at < text + length; at++) {
        const char *special = strchr(bytes, *at);
        if (special)
            text_format(out, "\\%c", letters[special - bytes]);
        else if ((unsigned char)*at < ' ')
            text_format(out, "\\%03o", (unsigned)*at);
        else
            text_add_char(out, *at);
    }
    text_add_char(out, '"');
}

// Text of several lines has a string for each, as gettext's tools write it.
static void add_string(Writer *writer, const char *start, const char *keyword, const char *text) {
    text_format(&writer->out, "%s%s ", start, keyword);
    const char *first_break = strchr(text, '\n');
    if (first_break && first_break[1]) text_format(&writer->out, "\"\"%s%s", writer->newline, start);
    do {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        add_quoted(&writer->out, text, length);
        text += length;
        text_format(&writer->out, "%s%s", writer->newline, *text ? start : "");
    } while (*text);
}

static void add_note_lines(Writer *writer, const char *start, const char *label, const char *text) {
    for (text = as_utf8(writer->arena, text); *text; text += strspn(text, "\r\n"), label = "") {
        int length = (int)strcspn(text, "\r\n");
        text_format(&writer->out, "%s%s%.*s%s", start, label, length, text, writer->newline);
        text += length;
    }
}

static void add_flags(Writer *writer, bool is_fuzzy, StringList flags) {
    if (!is_fuzzy && !flags.count) return;
    text_add(&writer->out, is_fuzzy ? "#, fuzzy" : "#");
    FOR_EACH(const char *, flag, flags) text_format(&writer->out, ", %s", *flag);
    text_add(&writer->out, writer->newline);
}

static void copy_comments(Writer *writer, Span span, bool is_fuzzy, bool is_obsolete) {
    Comments comments = {0};
    gather_comments(writer->arena, span, &comments);
    add_lines(writer, "", comments.own);
    add_lines(writer, "", comments.notes);
    add_flags(writer, is_fuzzy, comments.flags);
    add_lines(writer, is_obsolete ? "#~|" : "#|", comments.previous);
}

// ---- The header ----

static const char *with_value(Arena *arena, const char *header, TextRange range, const char *value) {
    return arena_format(arena, "%.*s%s%s", (int)range.begin, header, value, header + range.end);
}

static const char *with_field(Arena *arena, const char *header, const char *field) {
    bool is_ended = !*header || header[strlen(header) - 1] == '\n';
    return arena_format(arena, "%s%s%s\n", header, is_ended ? "" : "\n", field);
}

static void add_header(Writer *writer, const PoFile *file, const Export *export) {
    Arena *arena = writer->arena;
    const char *header = file->header.text.text;
    if (!header)
        header = arena_format(arena,
                              "Project-Id-Version: %s\nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \n"
                              "Language: \nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n"
                              "Content-Transfer-Encoding: 8bit\nX-Source-Language: %s\n",
                              export->module, export->source_language);
    TextRange value;
    if (!file->language) {
        char *tag = arena_format(arena, "%s", export->languages.items[0]);
        for (char *dash = tag; (dash = strchr(dash, '-'));) *dash = '_';
        header = find_po_field(header, "language:", &value)
                     ? with_value(arena, header, value, tag)
                     : with_field(arena, header, arena_format(arena, "Language: %s", tag));
    }
    if (find_po_charset(header, &value))
        header = with_value(arena, header, value, "UTF-8");
    else if (!find_po_field(header, "content-type:", &value))
        header = with_field(arena, header, "Content-Type: text/plain; charset=UTF-8");
    copy_comments(writer, file->header.comments, file->header.is_fuzzy, false);
    add_string(writer, "", "msgid", "");
    add_string(writer, "", "msgstr", header);
}

// ---- Entries ----

static int worth_of(const PoEntry *entry, const ExportedLine *line) {
    bool is_current = line && strcmp(entry->source_text.text, line->text) == 0;
    return (entry->text.text[0] ? 8 : 0) + (is_current ? 4 : 0) + (entry->is_obsolete ? 0 : 2) + !entry->is_fuzzy;
}

static void keep_as_comment(Arena *arena, Comments *comments, const char *label, const char *text) {
    if (!*text) return;
    Text comment = {.arena = arena};
    text_format(&comment, "# %s: ", label);
    add_quoted(&comment, text, strlen(text));
    PUSH(arena, comments->own, text_string(&comment));
}

static void take_previous_text(void *user, const PoEntry *entry) {
    if (!entry->id.text && !entry->plural.text) *(const char **)user = entry->source_text.text;
}

// Whether an update made the entry fuzzy, and the line is now back to the text that was translated. Such an entry has
// a previous `msgid` alone. One that was fuzzy already, or that `msgmerge` guessed, has a previous `msgctxt` too.
static bool is_reverted(Arena *arena, const PoEntry *entry, StringList previous, const ExportedLine *line) {
    if (!line || !previous.count || strcmp(entry->source_text.text, line->text) == 0) return false;
    Text text = {.arena = arena};
    FOR_EACH(const char *, each, previous) text_format(&text, "%s\n", *each);
    text_add(&text, "msgstr \"\"\n");
    const char *translated = NULL;
    Context quiet = {.arena = arena};
    parse_po(&quiet, source_new(arena, "", text_string(&text), text.length), take_previous_text, (void *)&translated);
    return translated && strcmp(translated, line->text) == 0;
}

// gettext refuses duplicates, so the best of a group's entries stays, with what the others say in its comments.
static PoEntry merge_group(Arena *arena, const Group *group, const ExportedLine *line, Comments *comments) {
    const PoEntry *best = group->entries.items;
    FOR_EACH(const PoEntry, entry, group->entries)
        if (worth_of(entry, line) > worth_of(best, line)) best = entry;
    StringList previous = {0};
    bool has_rival = false;
    FOR_EACH(const PoEntry, entry, group->entries) {
        comments->previous = (StringList){0};
        gather_comments(arena, entry->comments, comments);
        if (entry == best) previous = comments->previous;
        if (strcmp(entry->text.text, best->text.text) != 0) {
            keep_as_comment(arena, comments, "Another translation", entry->text.text);
            has_rival |= worth_of(entry, line) == worth_of(best, line);
        }
        FOR_EACH(const PoString, form, entry->further_forms)
            keep_as_comment(arena, comments, "A plural form", form->text);
    }
    comments->previous = previous;
    PoEntry merged = *best;
    if (merged.is_fuzzy && is_reverted(arena, best, previous, line)) {
        merged.is_fuzzy = false;
        merged.source_text.text = line->text;
        comments->previous = (StringList){0};
    }
    merged.is_fuzzy |= has_rival || (merged.plural.text && merged.text.text[0]);
    return merged;
}

static void add_current(Writer *writer, const Export *export, const ExportedLine *line) {
    Group *group = map_get(&writer->groups_by_id, line->id);
    if (!group && map_get(&export->unasked, line->id)) return;
    Comments comments = {0};
    PoEntry entry = {.text.text = ""};
    if (group) {
        entry = merge_group(writer->arena, group, line, &comments);
        group->is_written = true;
    }
    bool has_changed = entry.text.text[0] && strcmp(entry.source_text.text, line->text) != 0;
    add_line(writer, "", "");
    add_lines(writer, "", comments.own);
    add_note_lines(writer, "#. ", "", line->owner);
    add_note_lines(writer, "#. ", "when ", line->criteria);
    add_note_lines(writer, "#. ", "", line->doc);
    add_note_lines(writer, "#: ", "", line->position);
    add_flags(writer, entry.is_fuzzy || has_changed, comments.flags);
    // While an entry stays fuzzy, its previous text is the one that the translator last worked from.
    if (entry.is_fuzzy && comments.previous.count) {
        add_lines(writer, "#|", comments.previous);
    } else if (has_changed) {
        if (entry.is_fuzzy) add_string(writer, "#| ", "msgctxt", line->id); // see is_reverted
        add_string(writer, "#| ", "msgid", entry.source_text.text);
    }
    add_string(writer, "", "msgctxt", line->id);
    add_string(writer, "", "msgid", line->text);
    add_string(writer, "", "msgstr", entry.text.text);
}

static void add_obsolete(Writer *writer, const Group *group) {
    Comments comments = {0};
    PoEntry entry = merge_group(writer->arena, group, NULL, &comments);
    if (!entry.text.text[0] && !comments.own.count && !comments.flags.count) return;
    add_line(writer, "", "");
    add_lines(writer, "", comments.own);
    add_flags(writer, entry.is_fuzzy, comments.flags);
    add_lines(writer, "#~|", comments.previous);
    add_string(writer, "#~ ", "msgctxt", entry.id.text);
    add_string(writer, "#~ ", "msgid", entry.source_text.text);
    add_string(writer, "#~ ", "msgstr", entry.text.text);
}

static void add_foreign(Writer *writer, bool are_obsolete) {
    FOR_EACH(const PoEntry, entry, writer->foreign) {
        if (entry->is_obsolete != are_obsolete) continue;
        add_line(writer, "", "");
        copy_comments(writer, entry->comments, entry->is_fuzzy, are_obsolete);
        add_line(writer, are_obsolete ? "#~ " : "", span_text(writer->arena, entry->body));
    }
}

static bool check_language(Context *context, const PoFile *file, StringList wanted) {
    if (wanted.count > 1)
        report(context, CODE_TRANSLATION, (Span){0}, "a PO file holds one language; a CSV file can hold several");
    else if (!wanted.count && !file->language)
        report(context, CODE_TRANSLATION, (Span){0}, "a new PO file needs a language, as in `--language fr`");
    else if (wanted.count && file->language && strcmp(file->language, wanted.items[0]) != 0)
        report(context, CODE_TRANSLATION, file->language_span, "this file is in `%s`, not `%s`", file->language,
               wanted.items[0]);
    else
        return true;
    return false;
}

const char *update_po(Context *context, const Source *existing, const Export *export) {
    Writer writer = {.arena = context->arena, .newline = "\n", .out = {.arena = context->arena}};
    PoFile file = existing ? parse_po(context, existing, take_entry, &writer) : (PoFile){.is_sound = true};
    if (!file.is_sound || !check_language(context, &file, export->languages)) return NULL;
    if (existing && strncmp(existing->text + strcspn(existing->text, "\r\n"), "\r\n", 2) == 0) writer.newline = "\r\n";

    add_header(&writer, &file, export);
    FOR_EACH(const ExportedLine, line, export->lines) add_current(&writer, export, line);
    add_foreign(&writer, false);
    FOR_EACH(Group *, group, writer.groups)
        if (!(*group)->is_written) add_obsolete(&writer, *group);
    add_foreign(&writer, true);
    Comments last = {0};
    gather_comments(writer.arena, file.last_comments, &last);
    if (last.own.count) add_line(&writer, "", "");
    add_lines(&writer, "", last.own);
    return text_string(&writer.out);
}
