"""Programs that cost the compiler, or a match, more than their size if it repeats work. Each gives pieces of source."""


def rules(count):
    yield "ruleset Bark(concept: string, who: i32, health: f32) -> i32 {\n"
    for i in range(count):
        yield f'rule r{i} when concept == "c{i // 100}", who == {i % 100}, health < {i % 7 + 1} => {i};\n'
    yield "}\n"


def components(count):
    for i in range(count):
        yield f"component C{i} {{ a: i32; b: f32; }} prefab P{i} {{ C{i}, C{(i + 1) % count} }}\n"
        yield f"system S{i} {{ update {{ for e has (c: C{i}, !C{(i + 2) % count}) {{ c.b += dt; }} }} }}\n"


def list_uses(count):
    """Rules that look in two lists in every way, where the lists grow with the rules."""
    towns = ", ".join(f'"town{i}"' for i in range(count // 10))
    items = ", ".join(str(3 * i) for i in range(count // 10))
    yield f"const TOWNS = [{towns}];\nconst RARE = [{items}];\n"
    yield "ruleset Gossip(topic: i32, town: string, item: i32, gift: i64?) -> bool {\n"
    for i in range(count):
        test = ["town in TOWNS", "!(town in TOWNS)", f'town in TOWNS, town != "town{i // 10}"', "item in RARE",
                f"item in RARE, item != {i // 10 * 3}", f"(gift ?? {i}) in RARE", f"item + {i} in RARE",
                "!(item in RARE) || town in TOWNS"][i % 8]
        yield f"rule r{i} when topic == {i}, {test} => {f'item - {i} in RARE' if i % 5 == 0 else 'true'};\n"
    yield "}\n"


def enter_handlers(count):
    """Each spawn runs all the handlers but one."""
    yield "component Unit;\nsingleton Census { seen: i32; }\n"
    for i in range(count):
        yield f"component Clan{i};\nsystem Scout{i} {{\n"
        yield f"on enter for e has (Unit, !Clan{i}) {{ Census.seen += 1; }}\n"
        yield f"update {{ if Census.seen == {i} {{ spawn(Unit, Clan{i}); }} }}\n}}\n"


def criterion_levels(count):
    """Each criterion names the one before twice. The last holds if `x * y > 0`, unless both are one level's number."""
    yield "ruleset Tower(x: i32, y: i32) -> bool {\ncriterion level0 = x * y > 0;\n"
    for i in range(1, count + 1):
        yield f"criterion level{i} = level{i - 1} && x != {i} || level{i - 1} && y != {i};\n"
    yield f"rule top when level{count} => level{count};\n}}\n"
