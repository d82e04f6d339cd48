"""_versions.py TENET FOLDER: writes FOLDER/NAME.tpack for each version of reloading.tenet that is listed here."""
import re
import subprocess
import sys
from pathlib import Path

FIRST = Path(__file__).with_name("reloading.tenet").read_text()


def edit(text, *changes):
    for old, new in changes:
        if old not in text:
            sys.exit(f"no version has `{old}`")
        text = text.replace(old, new)
    return text


def rename(text, old, new, declaration):
    return re.sub(rf"\b{old}\b(?!\")", new, edit(text, (declaration, f'@was("{old}") {declaration}')))


def without(start):
    return edit(FIRST, (re.search(rf"^{start}.*", FIRST, re.M)[0], ""))


# These go first, so that everything of the first version has another number in the pack.
ADDITIONS = """module game;
component Armour { plates: i32 = 2; timed shine: i32; }
@loose component Wet { drops: i32; }
singleton Archive { pages: i32 = 5; }
prefab Guard { Armour, Health }
query Armed has (Armour);
@cascade relation Serves;
event Alarm { level: i32; }
extern fn ask() -> i32;
export fn consult() -> i32 { return ask(); }
ruleset Aside() -> string { rule mutter => "Bah."; }
system Fire {
    init { print("lit"); }
    load { print("loaded", Town.days); }
    on alarm: Alarm { Archive.pages += alarm.level; }
}
"""
LATER = edit(FIRST, ("module game;", ADDITIONS), ("return 1;", "return 2;"), ("i32 = 10", "i32 = 20"),
             ("calm, wary", "calm, wary, glad"), ("Town.days += 1", "Town.days += 100"), ('"Halt!"', '"Stop!"'),
             ('    rule idle priority -1 => "Hm.";\n', ""),
             ("    rule hello", '    rule cheer when mood == .glad => "Hooray!";\n    rule hello'))

RENAMED = FIRST
for names in [("Health", "Vigour", "component Health"), ("current", "points", "current: i32"),
              ("shield", "ward", "timed shield"), ("Town", "City", "singleton Town"), ("Spot", "Point", "struct Spot"),
              ("wary", "alert", "wary }"), ("Hit", "Blow", "event Hit"), ("Bark", "Remark", "ruleset Bark"),
              ("hello", "greet", "rule hello"), ("Life", "Living", "system Life"),
              ("Owes", "Debt", "relation Owes")]:
    RENAMED = rename(RENAMED, *names)

RENAMED_OTHERWISE = edit(RENAMED, ("Vigour", "Stamina"), ("points", "amount"), ("greet", "welcome"))

MOD = """import "first.tenet";
component Cursed { turns: i32 = 9; }
extend prefab Villager { Cursed }
extend ruleset Bark { rule hex priority 1 when mood == .wary => "Hex!"; }
override fn version() -> i32 { return 7; }
"""

# Each endless loop is on the line that reloading_limits.c expects.
ENDLESS = """import "first.tenet";
fn spin(n: i32) -> bool { while n > 0 { for i in 0..3 { tick(); } } return true; }
system Spinner {
    update { while Town.is_closed {} }
    on hit: Hit { while hit.amount > 99 {} }
    on enter for e has (Asleep) { print("sleeps", e has Asleep); }
    on enter for e has (b: Burning) { while b.heat > 99 {} }
}
fn tick() {}
export fn spin_for(n: i32) -> bool { return spin(n); }
extend ruleset Bark { rule stare priority 5 when spin(near), near > 0 => "..."; }
export fn turn(n: i32) { for i in 0..n {} }
export fn call(n: i32) { for i in 0..n { tick(); } }
export fn walk() { for e has (h: Health) { h.current += 1; } }
"""

VERSIONS = {
    "first": FIRST,
    "later": LATER,
    "later_stripped": LATER,
    "latest": edit(LATER, ("plates: i32 = 2;", "plates: i64 = 2; dents: i32;"), ("pages: i32 = 5;", "pages: i64; "),
                   ("alarm.level;", "alarm.level as i64;"), ("level: i32;", "level: i32; is_loud: bool;"),
                   ("ask() -> i32", "ask(n: i32) -> i32"), ("ask();", "ask(1);")),
    "renamed": RENAMED,
    "renamed_otherwise": RENAMED_OTHERWISE,
    "rule_renamed": rename(FIRST, "warn", "caution", "rule warn"),
    "kept_otherwise": edit(FIRST, ("@loose ", ""), ("component Health", "@loose component Health")),
    "mod": MOD,
    "endless": ENDLESS,
    "foreign": "module farm; component Pen { size: i32; }",
    "enum_reordered": edit(FIRST, ("calm, wary", "wary, calm")),
    "field_added": edit(FIRST, ("uses: i32;", "uses: i32; age: i32;")),
    "field_dropped": edit(FIRST, (' name: string = "nobody";', "")),
    "field_retyped": edit(FIRST, ("window: pointer; mood: Mood;", "window: pointer; mood: u8;")),
    "pointer_forged": edit(FIRST, ("source: pointer", "source: u64")),
    "array_resized": edit(FIRST, ("[Handle; 2]", "[Handle; 3]")),
    "list_resized": edit(FIRST, ("[pointer; ..2]", "[pointer; ..3]")),
    "table_grown": edit(FIRST, ("smith, baker", "smith, baker, miller")),
    "relation_dropped": without("relation Owes"),
    "relation_changed": edit(FIRST, ("grudge: bool;", "grudge: bool; since: f64;")),
    "untimed": edit(FIRST, ("timed shield", "shield")),
    "aligned": edit(FIRST, ("component Place", "@align(32) component Place")),
    "ordered": edit(FIRST, ("singleton Town", "@ordered singleton Town")),
    "component_dropped": without("component Look"),
    "prefab_dropped": without("prefab Villager"),
    "function_dropped": without("export fn cry"),
    "query_changed": edit(FIRST, ("(Burning, Health)", "(Burning, Place)")),
    "result_changed": edit(FIRST, ("version() -> i32", "version() -> i64")),
    "result_added": edit(FIRST, ("extern fn shout()", "extern fn shout() -> bool")),
    "parameter_added": edit(FIRST, ("cry()", "cry(times: i32)")),
    "query_retyped": edit(FIRST, ("near: i32?", "near: f32?")),
    "category_changed": edit(FIRST, ("prefab Villager { Place, Health }", "query Villager has (Place);")),
    "system_dropped": FIRST[:FIRST.index("system Life")],
}

if __name__ == "__main__":
    tenet, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in VERSIONS.items():
        (folder / f"{name}.tenet").write_text(text)
        options = ["--strip-names"] if name.endswith("stripped") else []
        done = subprocess.run([tenet, "pack", f"{name}.tenet", "-o", f"{name}.tpack", *options], cwd=folder,
                              capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
