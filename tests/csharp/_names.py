"""Programs whose names are drawn from all the words of the library, of generated code and of C# itself."""

import random
import re

from support import ROOT

# Each `$name` gets a word.
TEMPLATE = """
enum $mood { $a1, $a2, $a3 }
struct $part { $b1: $mood = .$a2; $b2: bool = true; $b3: string = "x"; $b4: [$mood; 2] = [.$a1, .$a3]; }
component $body { $c1: $part; timed $c2: bool; $c3: [$part; ..2]; $c4: [f32; $mood]; $c5: line = "hi" #hi; }
component $mark;
singleton $state { $d1: [$part; 2]; timed $d2: i32 = 3; $d3: $mood = .$a3; }
relation $link { timed $e1: f32; $e2: entity; }
event $news { $f1: pointer; $f2: $mood = .$a2; }
prefab $kind { $body, $mark }
query $walk has ($body, $mark);
const $one = $mood.$a2;
const $two = $part();
ruleset $talk($g1: bool?, $g2: $mood = .$a2, $g3: $part?) -> $part { rule only => $two; }
extern fn $ask($h1: string, $h2: $part, $h3: bool) -> string;
export fn $tell($i1: string, $i2: [i32; 2], $i3: $mood = .$a3) -> string { return $i1; }
system $work { update { } }
"""


def words():
    """The keywords of C# are among them, since the generator lists those."""
    sources = [*ROOT.glob("runtime/csharp/World.cs"), *ROOT.glob("compiler/bindings/csharp/*.c")]
    library = " ".join(path.read_text(encoding="utf-8") for path in ROOT.glob("runtime/csharp/*.cs"))
    found = set(re.findall(r"(?:class|struct|enum) (\w+)", library))
    for path in sources:
        text = path.read_text(encoding="utf-8")
        pattern = r"public [^(={]* (\w+)(?=\(| =>|\n)" if path.suffix == ".cs" else r'"((?:[^"\\\n]|\\.)*)"'
        found.update(re.findall(r"\b[A-Za-z]\w*", " ".join(re.findall(pattern, text)).replace(r"\n", " ")))
    return sorted(word for word in found if not word.lower().startswith("tn_"))


def generate(seed, pool):
    """Names are drawn from a few words, so that their spellings collide."""
    draw = random.Random(seed)
    stems = draw.sample(pool, 14)
    stems += [draw.choice(stems) + end for end in ("Query", "Batch", "Extern", "Parameters", "Attribute", "Array2")]
    stems += ["Bind" + draw.choice(stems), "_1", "__"]
    # Tenet's own words are all in lower case.
    spellings = sorted({name for stem in stems for name in (stem[0].upper() + stem[1:], stem + "_", "_" + stem)})
    holes = sorted(set(re.findall(r"\$\w+", TEMPLATE)))
    names = dict(zip(holes, draw.sample(spellings, len(holes))))
    return re.sub(r"\$\w+", lambda hole: names[hole[0]], TEMPLATE)


def with_every_word(pool):
    """An enum is named for each word, and used in each kind of scope, where a member of that name would hide it."""
    names = sorted({word[0].upper() + word[1:] for word in pool} | {"Equals", "GetType", "ToString"})
    return "".join(f"enum {name} {{ a, b }}\nstruct S{n} {{ x: {name} = .b; }}\nconst C{n} = {name}.b;\n"
                   f"export fn f{n}(s: S{n}, x: {name} = .b) {{}}\n" for n, name in enumerate(names))
