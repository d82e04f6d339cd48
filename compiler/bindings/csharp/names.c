// From the program's names to C#'s. Those of types and members never start in lower case, so none is a keyword.
#include <ctype.h>
#include <string.h>

#include "bindings/csharp/writer.h"

enum { LONGEST_NAME = 200 }; // metadata allows 1023 bytes, with the namespace and what C# adds

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static const char keywords[] =
    "abstract as base bool break byte case catch char checked class const continue decimal default delegate do double "
    "else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal "
    "is lock long namespace new null object operator out override params private protected public readonly ref return "
    "sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked "
    "unsafe ushort using virtual void volatile while __arglist __makeref __reftype __refvalue";

static bool is_among(const char *words, const char *word, size_t length) {
    for (const char *at = words; *at; at += strspn(at, " ")) {
        size_t own = strcspn(at, " ");
        if (own == length && strncmp(at, word, length) == 0) return true;
        at += own;
    }
    return false;
}

bool is_csharp_namespace(const char *name) {
    for (const char *at = name;; at++) {
        size_t length = strspn(at, NAME_CHARACTERS);
        if (!length || isdigit((unsigned char)*at) || is_among(keywords, at, length)) return false;
        at += length;
        if (*at != '.') return !*at;
    }
}

const char *pascal_case(Writer *writer, const char *name) {
    bool is_all_capitals = !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
    Text text = {.arena = writer->arena};
    bool starts_word = true;
    for (const char *at = name; *at && text.length < LONGEST_NAME; at++) {
        int c = (unsigned char)*at;
        if (!text.length && isdigit(c)) text_add_char(&text, '_');
        if (isalnum(c)) text_add_char(&text, (char)(starts_word ? toupper(c) : is_all_capitals ? tolower(c) : c));
        starts_word = !isalnum(c);
    }
    return text.length ? text_string(&text) : "_";
}

static const char *camel_case(Writer *writer, const char *member) {
    return cs_format(writer, "%c%s", tolower((unsigned char)*member), member + 1);
}

const char *parameter_name(Writer *writer, const char *member) {
    const char *name = camel_case(writer, member);
    return is_among(keywords, name, strlen(name)) ? cs_format(writer, "@%s", name) : name;
}

Map new_scope(Writer *writer, const char *owner, const char *words) {
    Map scope = {0};
    map_add(writer->arena, &scope, intern(writer->context, owner));
    const char *all =
        cs_format(writer, "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString %s", words);
    for (const char *at = all; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        const char *member = intern_bytes(writer->context, at, length);
        map_add(writer->arena, &scope, member);
        map_add(writer->arena, &writer->member_names, member);
        at += length;
    }
    return scope;
}

static const char *claim(Writer *writer, Map *scope, const char *wanted) {
    const char *stem = cs_format(writer, "%.*s", LONGEST_NAME + 20, wanted);
    const char *name = intern(writer->context, stem);
    for (int tries = 1; !map_add(writer->arena, scope, name); tries++)
        name = intern(writer->context,
                      tries == 1 ? cs_format(writer, "%s_", stem) : cs_format(writer, "%s_%d", stem, tries));
    return name;
}

const char *claim_member(Writer *writer, Map *scope, const char *name) {
    const char *claimed = claim(writer, scope, name);
    map_add(writer->arena, &writer->member_names, claimed);
    return claimed;
}

const char *claim_private(Writer *writer, Map *scope, const char *member) {
    return claim_member(writer, scope, cs_format(writer, "_%s", camel_case(writer, member)));
}

const char *claim_type(Writer *writer, const char *name) { return claim(writer, &writer->type_names, name); }

static const char *namespace_of(const char *name) {
    if (is_among("ArgumentOutOfRangeException IntPtr InvalidOperationException Math ReadOnlySpan Span", name,
                 strlen(name)))
        return "System";
    if (is_among("CallingConvention DllImport FieldOffset LayoutKind MemoryMarshal StructLayout", name, strlen(name)))
        return "System.Runtime.InteropServices";
    return "Tenet";
}

Text resolve_names(Writer *writer) {
    Text text = {.arena = writer->arena};
    const char *at = text_string(&writer->out);
    for (const char *mark; (mark = strchr(at, '$'));) {
        text_add_bytes(&text, at, (size_t)(mark - at));
        bool is_own = mark[1] == '.';
        bool is_in_expression = is_own || mark[1] == '$';
        at = mark + 1 + is_in_expression;
        const char *name = intern_bytes(writer->context, at, strspn(at, NAME_CHARACTERS));
        bool is_hidden = (is_in_expression && map_get(&writer->member_names, name)) ||
                         (!is_own && map_get(&writer->type_names, name));
        // `[FieldOffset]` may also mean a type whose name goes on with "Attribute".
        is_hidden |= mark[-1] == '[' &&
                     map_get(&writer->type_names, intern(writer->context, cs_format(writer, "%sAttribute", name)));
        if (is_hidden) text_format(&text, "global::%s.", is_own ? writer->namespace_name : namespace_of(name));
    }
    text_add(&text, at);
    return text;
}
