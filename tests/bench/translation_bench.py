"""What translations add to the time of `tenet check`. Half the lines have placeholders, and a quarter a plural."""

import re

from tools import print_heading, print_row, run, usage_of

LINES, LINES_PER_RULESET, ROUNDS, MOST_RATIO = 20_000, 50, 5, 5
LANGUAGES = "de", "es", "fi", "fr", "it", "ja", "ko", "nl", "pt-BR", "tr"
TEXTS = ("The tide is turning, and the gulls are loud on pier NUMBER tonight.",
         "Have you seen the keeper of light NUMBER? She owes me a drink.",
         "{who.Name.value} left for harbour NUMBER before dawn, without a word.",
         "{who.Name.value} found {count, plural, one {# barrel} other {# barrels}} in shed NUMBER.")


def program(count):
    parts = ["component Name { value: string; }\n"]
    for first in range(0, count, LINES_PER_RULESET):
        parts.append(f"ruleset Talk{first}(who: entity has (Name), cue: i32, count: i32) -> line {{\n")
        for i in range(first, min(count, first + LINES_PER_RULESET)):
            text = TEXTS[i % len(TEXTS)].replace("NUMBER", str(i))
            parts.append(f'    rule r{i} when cue == {i} => "{text}" #talk_{i};\n')
        parts.append("}\n")
    return "".join(parts)


def write(tenet, folder, count):
    """Gives the roots without and with translations. Each file is as exported, with every `msgstr` filled in."""
    folder.mkdir(parents=True, exist_ok=True)
    alone, translated = folder / "alone.tenet", folder / "translated.tenet"
    alone.write_text(program(count), encoding="utf-8")
    for language in LANGUAGES:
        path = folder / f"{language}.po"
        run(tenet, "lines", alone, "-o", path, "--language", language)
        text = re.sub(r'msgid "(.+)"\nmsgstr ""', r'msgid "\1"\nmsgstr "«\1»"', path.read_text(encoding="utf-8"))
        path.write_text(text, encoding="utf-8")
    names = ["alone.tenet", *(f"{language}.po" for language in LANGUAGES)]
    translated.write_text("".join(f'import "{name}";\n' for name in names), encoding="utf-8")
    return alone, translated


def seconds_to_check(tenet, root):
    return usage_of(tenet, "check", root, "-Werror").seconds


def report(build, folder, rounds):
    """Prints the least processor time of the rounds, in which the two take turns. Gives the targets that it misses."""
    tenet = build / "bin/tenet"
    roots = write(tenet, folder, LINES)
    run(tenet, "check", roots[1], "-Wuntranslated", "-Werror")
    alone, translated = map(min, zip(*([seconds_to_check(tenet, root) for root in roots] for _ in range(rounds))))
    print_heading(f"`tenet check` of {LINES:,} lines", "Time", "Ratio")
    print_row("alone", f"{alone * 1000:,.0f} ms", "1.0")
    print_row(f"with {len(LANGUAGES)} PO files", f"{translated * 1000:,.0f} ms", f"{translated / alone:.1f}")
    return ["checking translations"] if translated > MOST_RATIO * alone else []
