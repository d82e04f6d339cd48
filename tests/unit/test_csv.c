#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/text.h"
#include "lines/csv.h"
#include "lines/sheet_guard.h"

#define BOM "\xEF\xBB\xBF"
#define NOTES "_line_owner,_line_criteria,_line_doc,_line_position"

static Arena arena;
static Context context;

static int start(void **state) {
    (void)state;
    arena_free(&arena);
    context = (Context){.arena = &arena};
    return 0;
}

static const Source *file(const char *text) { return text ? source_new(&arena, "all.csv", text, strlen(text)) : NULL; }

static void assert_no_errors(void) {
    if (context.diagnostics.count) fail_msg("%s", context.diagnostics.items[0]->message);
}

// As `fr: id=source>text`, with `!` after one that needs an update.
static const char *read_as_text(const char *sheet) {
    Text text = {.arena = &arena};
    CatalogList catalogs = read_csv(&context, file(sheet), "en");
    assert_no_errors();
    FOR_EACH(Catalog, catalog, catalogs) {
        text_format(&text, "%s%s:", text.length ? " " : "", catalog->language);
        FOR_EACH(Translation, each, catalog->translations)
            text_format(&text, " %s=%s>%s%s", each->id, each->source_text, each->text, each->needs_update ? "!" : "");
    }
    return text_string(&text);
}

// The lines are `id=text`, with a space after each.
static Export program(const char *lines, const char *language) {
    Export export = {.module = "game", .source_language = "en"};
    if (language) PUSH(&arena, export.languages, language);
    for (const char *at = lines; *at; at += strcspn(at, " ") + 1) {
        size_t id = strcspn(at, "=");
        const char *text = arena_copy(&arena, at + id + 1, strcspn(at, " ") - id - 1);
        PUSH(&arena, export.lines, (ExportedLine){intern_bytes(&context, at, id), text, "", "", "", ""});
    }
    return export;
}

static const char *updated(const char *sheet, Export export) {
    const char *once = update_csv(&context, file(sheet), &export);
    assert_no_errors();
    assert_string_equal(update_csv(&context, file(once), &export), once);
    return once;
}

// ---- Reading ----

static void every_form_of_a_sheet_reads_the_same(void **state) {
    (void)state;
    static const char *const forms[] = {
        "keys,en,pt-BR\na,\"A, \"\"b\"\"\",\"x\ny\"\nb,B ,z \n",
        "\uFEFFkeys,en,pt-BR\r\na,\"A, \"\"b\"\"\",\"x\r\ny\"\r\nb,B ,z ",
        "keys,en,pt-BR\ra,\"A, \"\"b\"\"\",\"x\ry\"\rb,B ,z \r",
        "sep=;\nkeys;en;pt_BR\na;A, \"b\";\"x\ny\"\nb;B ;z \n",
        "keys, en, Pt Br, To do\na, \"A, \"\"b\"\"\",\"x\ny\", ask me\nb, B , z , \n",
        "keys;en;pt-BR;\"as,keys,en,fr\"\na;A, \"b\";\"x\ny\"\nb;B ;z \n",
        "keys\ten\tpt_br\na\tA, \"b\"\t\"x\ny\"\nb\tB \tz \n",
        "Keys, draft 2; new\n\n KEYS\xC2\xA0, EN ,PT-br\n,,\n a , \"A, \"\"b\"\"\" ,\"x\ny\"\n\nb,B ,z \n,,,,,\n",
        "Notes,pt-BR,id,Tag,en,_fr,keys,\nhi,\"x\ny\",1,t,\"A, \"\"b\"\"\",,a,aside\nsee me\n,z ,2,,B ,no,b\n",
        "keys,en,pt-BR\n# one, two, three, four\nTown\na,\"A, \"\"b\"\"\",\"x\ny\"\nTown\nb,B ,z \nc,C\nd,D, \n",
    };
    for (int i = 0; i < COUNT_OF(forms); i++)
        assert_string_equal(read_as_text(forms[i]), "pt-BR: a=A, \"b\">x\ny b=B >z ");
}

static void only_languages_are_languages(void **state) {
    (void)state;
    assert_string_equal(read_as_text("keys,en,de,id,No,VO,Tag,to_do,fr_ok,fr_note,fr_old,my_notes,max,tlh\n"), "de:");
    assert_string_equal(read_as_text("keys,en,fil,zh_hant_tw,es-419,id_ID\n"), "fil: zh-Hant-TW: es-419: id-ID:");
    assert_string_equal(read_as_text("keys,en,id,tlh,_ID_needs_update,Tlh Needs Update\na,A,b c,d,,x\n"),
                        "id: a=A>b c tlh: a=A>d!");
}

static void a_translation_has_the_place_of_its_cell(void **state) {
    (void)state;
    Catalog catalog = read_csv(&context, file("keys,en,fr\na,\"é\né\",\"x,y\"\n"), "en").items[0];
    assert_string_equal(span_text(&arena, catalog.span), "fr");
    assert_string_equal(span_text(&arena, catalog.translations.items[0].span), "\"x,y\"");
}

static void what_is_ambiguous_is_refused_with_its_row(void **state) {
    (void)state;
    static const struct {
        const char *sheet, *message;
        int line;
    } cases[] = {
        {"keys,en,fr\na,\"A\nA\",x\n\na,B,y\n", "row 4 repeats the key `a` of row 2", 5},
        {"title\nkeys,en,pt_BR,PT-br\n", "row 2 has a second column for `PT-br`", 2},
        {"keys,en,Key\n", "row 1 has a second column for `Key`", 1},
        {"keys,en,fr\na,Hello, you,\n", "row 2 has 4 cells, and the header has 3", 2},
        {"keys,en,fr\na,A,\"x\nb,B,y\n", "row 2 has a quote that is never closed", 2},
        {"keys,en,fr\na,A,\"x\nb,B,\"y\"\n", "row 2 has a quote that is not closed at the end", 2},
        {"\"keys,en\n", "row 1 has a quote that is never closed", 1},
        {"keys;en;fr\na;A;\xE9t\xE9\n", "row 2 has bytes that are not UTF-8", 2},
        {"\xFF\xFEk", "this file is UTF-16", 1},
        {"keys,fr\n", "row 1 has no column `en`", 1},
        {"a,A,x\n", "no row is a header", 1},
        {"keys,en,fr\n,,x\n", "row 2 has text and no key", 2},
        {"keys,en,fr\na,A,#NAME?\n", "row 2 has `#NAME?`", 2},
        {"keys,en,id\na,Good day,Selamat siang\n", "the column `id` in row 1 may be a language or notes", 1},
        {"keys,en,_obsolete\na,A,no\n", "in row 2, the column `_obsolete` must be", 2},
        {"keys,de,en,_en_needs_update\n", "row 1 shows `en` to be a translation", 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        start(NULL);
        assert_int_equal(read_csv(&context, file(cases[i].sheet), "en").count, 0);
        assert_int_equal(context.error_count, 1);
        const Diagnostic *error = context.diagnostics.items[0];
        assert_string_equal(arena_format(&arena, "%.*s", (int)strlen(cases[i].message), error->message),
                            cases[i].message);
        assert_int_equal(error->code, CODE_TRANSLATION);
        assert_int_equal(span_start(error->span).line, cases[i].line);
        Export export = program("a=A ", NULL);
        assert_null(update_csv(&context, file(cases[i].sheet), &export));
    }
}

static uint64_t memory_to_read(int rows) {
    start(NULL);
    Text sheet = {.arena = &arena};
    text_add(&sheet, "keys,en,fr,de,es,it,ja,ko,pl,pt,ru,zh\n");
    for (int row = 0; row < rows; row++) {
        text_format(&sheet, "line_%d", row);
        for (int i = 0; i < 11; i++) text_format(&sheet, ",\"Well, text %d\"", row);
        text_add(&sheet, "\n");
    }
    CatalogList catalogs = read_csv(&context, file(text_string(&sheet)), "en");
    assert_int_equal(catalogs.count, 10);
    assert_int_equal(LAST(catalogs).translations.count, rows);
    return arena.size;
}

static void memory_grows_as_the_sheet_does(void **state) {
    (void)state;
    uint64_t small = memory_to_read(2500);
    assert_in_range(memory_to_read(20000), small, 12 * small);
}

// ---- Guards ----

static void what_a_spreadsheet_would_change_is_guarded(void **state) {
    (void)state;
    static const char *const texts[] = {"=1+1",
                                        "+1 gold",
                                        "- Hello",
                                        "@you",
                                        "'Tis",
                                        "''",
                                        "'=x",
                                        " =1",
                                        "＝1",
                                        "007",
                                        "1,5",
                                        "1e5",
                                        "(5)",
                                        "$5",
                                        "5 €",
                                        "50%",
                                        "1/2",
                                        "12:30",
                                        "3 PM",
                                        "May 3",
                                        "3 de mayo de 2020",
                                        "Monday, May 3, 2020",
                                        "2020年1月1日",
                                        "2020-01-02T03:04",
                                        "mar1",
                                        "SEPT2",
                                        "true",
                                        "False ",
                                        "Vrai",
                                        "#N/A",
                                        "Err:509",
                                        "１２",
                                        " "};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        const char *cell = guard_text(&arena, texts[i]);
        assert_string_equal(cell, arena_format(&arena, GUARD "%s", texts[i]));
        assert_string_equal(unguard_text(&arena, cell), texts[i]);
        assert_string_equal(unguard_text(&arena, texts[i]), texts[i]);
    }
}

static void other_text_is_not_guarded(void **state) {
    (void)state;
    static const char *const texts[] = {"",        "Hello",         "found_some_3f2a", "line1",
                                        "market1", "game.tenet:12", "count > 0",       "Ada found 3 arrows."};
    for (int i = 0; i < COUNT_OF(texts); i++) assert_string_equal(guard_text(&arena, texts[i]), texts[i]);
}

static void control_characters_and_guards_in_a_text_come_back(void **state) {
    (void)state;
    assert_string_equal(guard_text(&arena, "\ta\r\n"), GUARD "␉a" GUARD "␍\n");
    static const char *const pieces[] = {"", GUARD, "\t", "␉", "=", "1", "a", "\n"};
    for (int i = 0; i < 8 * 8 * 8 * 8; i++) {
        const char *text =
            arena_format(&arena, "%s%s%s%s", pieces[i & 7], pieces[i >> 3 & 7], pieces[i >> 6 & 7], pieces[i >> 9]);
        assert_string_equal(unguard_text(&arena, guard_text(&arena, text)), text);
    }
}

// ---- Updating ----

static void a_new_file_has_the_lines_and_their_notes(void **state) {
    (void)state;
    Export export = program("a=Hi,you true=-5 ", NULL);
    export.lines.items[0] = (ExportedLine){intern(&context, "a"),  "Hi,you",      "Greet.first", "-x > 0",
                                           "Say \"hi\".\nSoftly.", "game.tenet:3"};
    assert_string_equal(updated(NULL, export),
                        BOM "keys,en," NOTES "\na,\"Hi,you\",Greet.first," GUARD
                            "-x > 0,\"Say \"\"hi\"\".\nSoftly.\",game.tenet:3\n" GUARD "true," GUARD "-5,,,,\n");
    assert_string_equal(updated("\n", program("a=A ", "id")), BOM "keys,en,id,_id_needs_update," NOTES "\na,A,,,,,,\n");
}

static void a_changed_line_is_marked_until_a_person_clears_it(void **state) {
    (void)state;
    const char *sheet = updated("keys,en,fr,de,ja\na,A,x,y\nb,B,z\n", program("a=A2 b=B ", NULL));
    assert_string_equal(read_as_text(sheet), "fr: a=A2>x! b=B>z de: a=A2>y! ja:");
    sheet = updated(sheet, program("a=A3 b=B ", NULL));
    char *marks = strstr(sheet, "a,A3,x,y,,was: A,was: A,,");
    assert_non_null(marks);
    memset(marks + strlen("a,A3,x,y,,"), ' ', strlen("was: A"));
    assert_string_equal(read_as_text(updated(sheet, program("a=A3 b=B ", NULL))), "fr: a=A3>x b=B>z de: a=A3>y! ja:");
}

static void a_line_that_goes_is_kept_and_comes_back(void **state) {
    (void)state;
    const char *sheet = updated("keys,en,fr,Notes\na,A,x\nb,B,,ask\nc,C\nd,D,y\n", program("", NULL));
    assert_string_equal(sheet, BOM "keys,en,fr,_fr_needs_update,Notes," NOTES ",_obsolete\na,A,x,,,,,,,obsolete\n"
                                   "b,B,,,ask,,,,,obsolete\nd,D,y,,,,,,,obsolete\n");
    assert_string_equal(read_as_text(sheet), "fr:");
    assert_string_equal(read_as_text(updated(sheet, program("a=A d=D2 ", NULL))), "fr: a=A>x d=D2>y!");
}

static void what_people_added_stays(void **state) {
    (void)state;
    const char *sheet = "sep=;\r\nMy game;v2\r\n\r\nNo;Keys;FR;en;_owner\r\n1;c;- z;C;\"two\r\nrows\"\r\n;# "
                        "Town;;;hm\r\n2;a;'x;A;=1\r\n3;d\r\n";
    assert_string_equal(updated(sheet, program("first=F a=A b=B c=C d=D ", "ja")),
                        BOM "My game;v2\r\n\r\nNo;Keys;FR;en;ja;_fr_needs_update;_ja_needs_update;_owner;"
                            "_line_owner;_line_criteria;_line_doc;_line_position\r\n"
                            ";first;;F;;;;;;;;\r\n1;c;" GUARD "- z;C;;;;\"two\r\nrows\";;;;\r\n;# Town;;;;;;hm;;;;\r\n"
                            "2;a;" GUARD "'x;A;;;;=1;;;;\r\n;b;;B;;;;;;;;\r\n3;d;;D;;;;;;;;\r\n");
}

static void a_workbook_is_named(void **state) {
    (void)state;
    static const char zip[] = "PK\3\4\24\0\6\0";
    assert_int_equal(read_csv(&context, source_new(&arena, "all.csv", zip, sizeof zip), "en").count, 0);
    assert_non_null(strstr(context.diagnostics.items[0]->message, "this file is a workbook"));
}

// An update leaves out the `sep=` line, so whatever followed it comes to start the file.
static void a_cell_that_comes_to_start_the_file_stays_text(void **state) {
    (void)state;
    static const struct {
        const char *sheet, *start;
    } cases[] = {
        {"sep=,\nPK\3\4\nkeys,en,fr\na,A,x\n", BOM "PK\3\4\nkeys,"},
        {"sep=,\nSEP=\nkeys,en,fr\na,A,x\n", BOM GUARD "SEP=\nkeys,"},
        {" \"sep=;\"\nkeys,en,fr\na,A,x\n", BOM "\"" GUARD "sep=;\"\nkeys,"},
        {"sep=,\n\"sep=\nNo\",keys,en,fr\n1,a,A,x\n", BOM "\"" GUARD "sep=\nNo\",keys,"},
        {"sep=,\n" BOM "Title\nkeys,en,fr\na,A,x\n", BOM BOM "Title\nkeys,"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *sheet = updated(cases[i].sheet, program("a=A ", NULL));
        assert_memory_equal(sheet, cases[i].start, strlen(cases[i].start));
        assert_string_equal(read_as_text(sheet), "fr: a=A>x");
    }
}

static void a_key_that_is_no_id_stays_as_it_is(void **state) {
    (void)state;
    const char *sheet = updated("keys,en,fr\n-a\tb,A,x\n", program("", NULL));
    assert_string_equal(read_as_text(updated(sheet, program("-a\tb=A ", NULL))), "fr: -a\tb=A>x");
}

static void a_new_language_does_not_take_over_a_column(void **state) {
    (void)state;
    Export export = program("a=A ", "id");
    assert_null(update_csv(&context, file("ID,keys,en\n1,a,A\n"), &export));
    assert_non_null(strstr(context.diagnostics.items[0]->message, "rename it `_ID`"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(every_form_of_a_sheet_reads_the_same, start),
        cmocka_unit_test_setup(only_languages_are_languages, start),
        cmocka_unit_test_setup(a_translation_has_the_place_of_its_cell, start),
        cmocka_unit_test_setup(what_is_ambiguous_is_refused_with_its_row, start),
        cmocka_unit_test_setup(memory_grows_as_the_sheet_does, start),
        cmocka_unit_test_setup(what_a_spreadsheet_would_change_is_guarded, start),
        cmocka_unit_test_setup(other_text_is_not_guarded, start),
        cmocka_unit_test_setup(control_characters_and_guards_in_a_text_come_back, start),
        cmocka_unit_test_setup(a_new_file_has_the_lines_and_their_notes, start),
        cmocka_unit_test_setup(a_changed_line_is_marked_until_a_person_clears_it, start),
        cmocka_unit_test_setup(a_line_that_goes_is_kept_and_comes_back, start),
        cmocka_unit_test_setup(what_people_added_stays, start),
        cmocka_unit_test_setup(a_workbook_is_named, start),
        cmocka_unit_test_setup(a_cell_that_comes_to_start_the_file_stays_text, start),
        cmocka_unit_test_setup(a_key_that_is_no_id_stays_as_it_is, start),
        cmocka_unit_test_setup(a_new_language_does_not_take_over_a_column, start),
    };
    return cmocka_run_group_tests(tests, NULL, start);
}
