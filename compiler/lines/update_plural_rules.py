#!/usr/bin/env python3
"""Writes plural_rules.inc, its licence and its test's samples from an unpacked copy of npm's package `cldr-core`.

Usage: update_plural_rules.py FOLDER

A line counts only integers, so each rule is cut down to what it says of them.
"""

import itertools
import json
import re
import sys
import textwrap
from pathlib import Path

Test = tuple[int, int, int, bool]  # as tn_plural_test: modulus, low, high, is_negated
Runs = list[list[Test]]  # holds if all the tests of any one run do

HEAD = """\
// {what}, from the Unicode Common Locale Data Repository, version {version}.
// Copyright (c) Unicode, Inc., under the Unicode License v3, which is in compiler/lines/UNICODE-LICENSE.
//
// Generated. To make it again:
//
//     npm pack cldr-core@{package} && tar xzf cldr-core-{package}.tgz
//     compiler/lines/update_plural_rules.py package
"""


def parse_relation(text: str) -> Runs:
    found = re.fullmatch(r"([nivwftce])(?: % (\d+))? (!?)= ([\d.,]+)", text)
    if not found:
        sys.exit(f"cannot read the relation `{text}`")
    modulus, is_negated = int(found[2] or 0), bool(found[3])
    ranges = [(int(item.split("..")[0]), int(item.split("..")[-1])) for item in found[4].split(",")]
    if found[1] not in "ni":  # the other operands are 0 for an integer
        return [[]] if any(low == 0 for low, _ in ranges) != is_negated else []
    tests = [(modulus, low, high, is_negated) for low, high in ranges]
    return [tests] if is_negated else [[test] for test in tests]


def parse_rule(text: str) -> Runs:
    runs: Runs = []
    for condition in text.split("@")[0].strip().split(" or "):
        relations = [parse_relation(relation) for relation in condition.split(" and ")]
        runs += [[test for run in choice for test in run] for choice in itertools.product(*relations)]
    return runs


def rows_of(rules: dict[str, str]) -> tuple[str, ...]:
    rows = []
    for key, text in rules.items():
        category = "TN_" + key.split("-")[-1].upper()
        for run in parse_rule(text) if category != "TN_OTHER" else []:
            run = run or [(1, 0, 0, False)]
            for place, (modulus, low, high, is_negated) in enumerate(run, 1):
                ending = category if place == len(run) else "TN_AND_NEXT"
                rows.append(f"{{{modulus}, {low}, {high}, {str(is_negated).lower()}, {ending}}}")
    return tuple(rows)


def table(kind: str, locales: dict[str, dict[str, str]]) -> str:
    groups: dict[tuple[str, ...], list[str]] = {}
    for locale, rules in sorted(locales.items()):
        groups.setdefault(rows_of(rules), []).append(locale)
    arrays, entries = "", ""
    for rows, members in groups.items():
        name = f"{kind}_{members[0].replace('-', '_')}" if rows else "NULL"
        if rows:
            arrays += f"static const tn_plural_test {name}[] = {{\n" + "".join(f"    {row},\n" for row in rows) + "};\n"
        lines = textwrap.wrap(" ".join(members), 100, break_on_hyphens=False)
        entries += "    {" + "\n     ".join(f'"{line} "' for line in lines) + f",\n     {{{name}, {len(rows)}}}}},\n"
    return f"\n{arrays}\nstatic const RuleGroup {kind}_groups[] = {{\n{entries}}};\n"


def sample_rows(kind: str, locales: dict[str, dict[str, str]]) -> str:
    """A sample such as `1c6` is left out: it is a million written as "1M", which may have another category."""
    groups: dict[tuple[str, str], list[str]] = {}
    for locale, rules in sorted(locales.items()):
        for key, text in rules.items():
            samples = re.findall(r"[\dce~]+", text.split("@decimal")[0].partition("@integer")[2])
            counts = " ".join(sample for sample in samples if not re.search("[ce]", sample))
            if counts:
                groups.setdefault((key.split("-")[-1].upper(), counts), []).append(locale)
    rows = ""
    for (category, counts), members in groups.items():
        texts = ("\n ".join(f'"{line} "' for line in textwrap.wrap(text, 110, break_on_hyphens=False))
                 for text in (" ".join(members), counts))
        rows += f"{{{kind}, TN_{category},\n " + ",\n ".join(texts) + "},\n"
    return rows


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    package, cardinal, ordinal = (json.loads((folder / name).read_text(encoding="utf-8")) for name in
                                  ("package.json", "supplemental/plurals.json", "supplemental/ordinals.json"))
    versions = {"version": cardinal["supplemental"]["version"]["_cldrVersion"], "package": package["version"]}
    rules = HEAD.format(what="Plural rules for integers", **versions)
    samples = HEAD.format(what="Integers of each plural category", **versions) + "\n"
    for kind, data in (("cardinal", cardinal), ("ordinal", ordinal)):
        rules += table(kind, data["supplemental"][f"plurals-type-{kind}"])
        samples += sample_rows(kind.upper(), data["supplemental"][f"plurals-type-{kind}"])
    here = Path(__file__).resolve().parent
    (here / "plural_rules.inc").write_text(rules, encoding="utf-8")
    (here / "UNICODE-LICENSE").write_bytes((folder / "LICENSE").read_bytes())
    (here.parents[1] / "tests/unit/plural_samples.inc").write_text(samples, encoding="utf-8")


if __name__ == "__main__":
    main()
