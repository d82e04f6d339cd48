"""A program in which each rule has a file of its own."""


def write(count, folder):
    """Gives the root."""
    (folder / "base.tenet").write_text("ruleset Bark(cue: i32) -> i32 {}\n")
    for i in range(count):
        rule = f"rule r{i} when cue == {i} => {i};"
        (folder / f"part{i}.tenet").write_text(f'import "base.tenet";\nextend ruleset Bark {{ {rule} }}\n')
    root = folder / "game.tenet"
    root.write_text("".join(f'import "part{i}.tenet";\n' for i in range(count)))
    return root
