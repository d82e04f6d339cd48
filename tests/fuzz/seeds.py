"""seeds.py FOLDER TENET: writes each fuzzer's first inputs to FOLDER/NAME/, and its words to FOLDER/NAME.dict.

TENET is the compiler that makes the packs."""
import ast
import hashlib
import re
import runpy
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM_START = re.compile(r"^(?:component|ruleset|fn|system|const|event|struct|enum|test)\b", re.M)
SCRIPT_START = re.compile(r"^\s*(?:criterion|response|rule|enumeration|#include)\b", re.M | re.I)
# With the placeholders that pattern.c has.
PATTERNS = ["It's {s}, '{'{x}'}' or ''{l}''", "{n, plural, =-1 {a} one {# \u77e2} few {'#'} other {{u}}}",
            "{b, select, true {{u, selectordinal, two {#nd} other {#th}}} other {{s, select, a {} other {b}}}}"]
PATTERN_WORDS = ["plural", "selectordinal", "select", "zero", "one", "two", "few", "many", "other", "offset", "false",
                 "{n,plural,other{", "}}", *(rf"\x{mark:x}{place}" for mark in range(0xF8, 0xFF) for place in "05")]
SMALL_GAME = """module game;
    component Health { timed points: i32 = 3; }
    relation Likes;
    event Hit { damage: i32; }
    prefab Guard { Health }
    system Wounds { on hit: Hit for e has (Health) { e.Health.points -= hit.damage; } }
    ruleset Bark(n: i32) -> line { rule some once when n > 0 => pick cycle ["{n} left." #left, "Hm." #hm]; }
"""


def read(path):
    return path.read_text(encoding="utf-8", errors="replace")


def paths(*patterns):
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def python_strings(path):
    nodes = ast.walk(ast.parse(read(path)))
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def snippets():
    for path in paths("tests/*/test_*.py"):
        yield from python_strings(path)
    for path in paths("README.md", "docs/*.md"):
        yield from re.findall(r"^```\w*\n(.*?)^```", read(path), re.M | re.S)


def with_imports(path):
    """In the form that split_into_files takes."""
    texts = [read(path)]
    seen = {path.name}
    for text in texts:
        for name in re.findall(r'^import "([^"]+)"', text, re.M):
            neighbour = path.parent / name
            if neighbour.name not in seen and neighbour.is_file():
                seen.add(neighbour.name)
                texts.append(f"\f{neighbour.name}\n{read(neighbour)}")
    return "".join(texts)


def programs():
    yield from map(with_imports, paths("tests/**/*.tenet", "examples/**/*.tenet"))
    yield from filter(PROGRAM_START.search, snippets())


def scripts():
    pieces = [text for text in snippets() if SCRIPT_START.search(text) and not PROGRAM_START.search(text)]
    yield from pieces
    # Tests often keep a script's criteria apart from its rules.
    for first, second in zip(pieces, pieces[1:]):
        yield f'{first}\n#include "talker/more.txt"\n\fmore.txt\n{second}'


def po_files():
    """For the program in po.c."""
    header = 'msgid ""\nmsgstr "Language: fr\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n\n'
    entries = ['# Mine\n#. Note\n#, fuzzy, x\n#| msgid "Was"\nmsgctxt "a"\nmsgid "One"\nmsgstr "\\303\\xA9\\t"\n',
               'msgctxt "b"\nmsgid "{n} {mood}"\nmsgstr "{n, plural, =0 {} one {l\'{mood}} other {#}}"\n',
               'msgctxt "b"\nmsgid "{n} {mood}"\nmsgstr ""\n"{mood, select, calm {{n}} "\r\n"other {é}}"\n',
               '#~| msgid "x"\n#~ msgctxt "c"\n#~ msgid "y"\n#~ msgstr "z"\n',
               'msgid "x"\nmsgid_plural "xs"\nmsgstr[0] "y"\nmsgstr[1] "ys"\n']
    return [header + first + second for first in entries for second in ["", *entries]]


def sheets():
    rows = [["My game"], ["Notes", "keys", "en", "fr", "pt_BR", "_fr_needs_update", "_obsolete"],
            ["ask", "a", '"One, ""two""\nthree"', "- Un", "\u2060007", "was: One", ""], ["", "# Town"], [],
            ["", "b", "May 3", "'x", "", "", "obsolete"], ["", "c", "C", "\u2060\u2409é"]]
    for separator, ending in zip(",;\t", ["\n", "\r\n", "\r"]):
        sheet = "".join(separator.join(row) + ending for row in rows)
        yield from (sheet, f"sep={separator}{ending}{sheet}")


def program_words():
    tokens = read(ROOT / "grammar/tokens.def")
    yield from re.findall(r'CLASS_(?:PUNCTUATION|OPERATOR|RESERVED|CONTEXTUAL), "(.*?)"', tokens)
    for names in runpy.run_path(str(ROOT / "grammar/update_builtins.py"))["builtin_names"]():
        yield from names
    yield from quoted_words("compiler/sema/**/*.c")
    for bits in (7, 8, 15, 16, 31, 32, 63, 64):
        yield from (str(2**bits - 1), str(2**bits))


def quoted_words(pattern):
    return [word for path in paths(pattern) for word in re.findall(r'"([#$\w]{2,})"', read(path), re.A)]


def write(folder, inputs, words):
    folder.mkdir(parents=True, exist_ok=True)
    for text in inputs:
        data = text.encode(errors="replace")
        (folder / hashlib.sha1(data).hexdigest()).write_bytes(data)
    folder.with_suffix(".dict").write_text("".join(f'"{word}"\n' for word in sorted(set(words))))


def write_packs(folder, tenet):
    """Each is named after its checksum, by which pack.c finds it."""
    folder.mkdir(parents=True, exist_ok=True)
    made = folder.with_suffix(".made")
    subprocess.run([sys.executable, ROOT / "tests/host/_versions.py", tenet, made], check=True)
    for number, path in enumerate(paths("tests/host/*.tenet", "tests/programs/*.tenet", "examples/*/*.tenet")):
        # Some are only parts of programs, and make no pack.
        subprocess.run([tenet, "pack", path, "-o", made / f"{number}.tpack"], capture_output=True)
    for path in sorted(made.glob("*.tpack")):
        path.replace(folder / path.read_bytes()[20:28][::-1].hex())


def write_cut_packs(folder, tenet):
    """The fuzzer repairs their checksums, so the reader fails at each place of a small pack that has most parts."""
    source = folder.with_suffix(".tenet")
    source.write_text(SMALL_GAME)
    subprocess.run([tenet, "pack", source, "-o", folder.with_suffix(".tpack")], check=True)
    pack = folder.with_suffix(".tpack").read_bytes()
    for size in range(1, len(pack)):
        (folder / f"cut-{size}").write_bytes(pack[:size])


if __name__ == "__main__":
    write(Path(sys.argv[1], "source"), programs(), program_words())
    write(Path(sys.argv[1], "talker"), scripts(), quoted_words("compiler/talker/read/*.c"))
    write(Path(sys.argv[1], "po"), po_files(), ["msgctxt", "msgid", "msgstr", "#~", "#|", "#, fuzzy", "selectordinal"])
    write(Path(sys.argv[1], "pattern"), PATTERNS, PATTERN_WORDS)
    write(Path(sys.argv[1], "csv"), sheets(), quoted_words("compiler/lines/csv_table.[ch]"))
    write_packs(Path(sys.argv[1], "pack"), Path(sys.argv[2]).resolve())
    write_cut_packs(Path(sys.argv[1], "pack"), Path(sys.argv[2]).resolve())
