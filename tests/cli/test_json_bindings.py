"""`tenet bindings --language json`, against the C compiler's view of the header and the runtime's view of the pack."""

import ctypes
import json
import math
import os
import re
import struct
import unittest
from pathlib import Path

from support import CC, ROOT, TENET_INCLUDE, TestCase, run

PROGRAMS = [ROOT / name for name in """
    tests/host/by_name.tenet tests/host/choosing.tenet tests/host/corners.tenet tests/host/data.tenet
    tests/host/lines.tenet tests/host/links.tenet tests/host/reflection.tenet tests/programs/constants.tenet
    tests/programs/lists.tenet tests/programs/names.tenet tests/programs/own_line.tenet
    tests/portability/awkward.tenet examples/companions/companions.tenet""".split()]
# In the order of tn_category and tn_kind.
CATEGORIES = "rulesets events functions externs prefabs queries systems timed_fields relations".split()
KINDS = "bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 string entity pointer enum record array line list".split()
FORMATS = dict(zip(KINDS, "?bhiqBHIQfdIQP"))


class Type(ctypes.Structure):
    pass


class Member(ctypes.Structure):
    _fields_ = [("name", ctypes.c_char_p), ("was", ctypes.c_char_p), ("type", ctypes.POINTER(Type)),
                ("offset", ctypes.c_uint32), ("is_timed", ctypes.c_bool), ("is_transient", ctypes.c_bool)]


Type._fields_ = [("kind", ctypes.c_int), ("name", ctypes.c_char_p), ("was", ctypes.c_char_p), ("size", ctypes.c_uint32),
                 ("count", ctypes.c_uint32), ("members", ctypes.POINTER(Member)), ("element", ctypes.POINTER(Type))]


class Declaration(ctypes.Structure):
    _fields_ = [("category", ctypes.c_int), ("name", ctypes.c_char_p), ("data", ctypes.POINTER(Type)),
                ("defaults", ctypes.c_void_p), ("result", ctypes.POINTER(Type)),
                ("columns", ctypes.POINTER(ctypes.c_int32)), ("column_count", ctypes.c_uint32)]


def load_runtime():
    runtime = ctypes.CDLL(str(next(Path(os.environ["TENET_BUILD"], "lib").glob("libtenet_shared.*"))))
    runtime.tn_world_open.restype = ctypes.c_void_p
    runtime.tn_describe.restype = ctypes.POINTER(Declaration)
    runtime.tn_component_type.restype = runtime.tn_singleton_type.restype = ctypes.POINTER(Type)
    runtime.tn_text.restype = runtime.tn_rule_name.restype = runtime.tn_language_name.restype = ctypes.c_char_p
    return runtime


def c_names(node):
    """Every name of a function in the document."""
    if isinstance(node, dict):
        yield from [*node.get("c_functions", {}).values(), *node.get("c_inline_functions", {}).values()]
        node = [value for key, value in node.items() if key not in ("default", "value")]
    for child in node if isinstance(node, list) else ():
        yield from c_names(child)


class Bindings(TestCase):
    def describe(self, program):
        self.tenet("bindings", program, "--language", "json", "-o", "game.json")
        self.document = json.loads((self.folder / "game.json").read_text(encoding="utf-8"))
        self.types = {}
        for each in self.document["types"]:
            used = {field["type"] for field in each.get("fields", ())} | {each.get("element"), each.get("index")}
            self.assertLessEqual(used - {None}, set(self.types))
            self.assertNotIn(each["name"], self.types)
            self.types[each["name"]] = each
        return self.document


class AgainstTheHeader(Bindings):
    def claims(self):
        for each in self.document["types"] + [ruleset["parameters"] for ruleset in self.document["rulesets"]]:
            name = each["c_name"]
            if name and each["size"]:
                yield f"sizeof({name}) == {each['size']} && _Alignof({name}) == {each['alignment']}"
            for field in each.get("fields", ()) if name else ():
                yield f"offsetof({name}, {field['c_name']}) == {field['offset']}"
                size = self.types[field["type"]]["size"]
                yield f"sizeof((({name} *)0)->{field['c_name']}) == {size or 1}"
            for value in each.get("values", ()):
                yield f"{value['c_name']} == {value['value']}"
        for each in self.document["constants"]:
            yield f"sizeof({each['c_name']})"
        for each in self.document["externs"]:
            yield f"sizeof((({self.document['c_externs']} *)0)->{each['c_name']})"
        for each in self.document["queries"]:
            for column in each["columns"]:
                yield f"sizeof(*(({each['c_name']} *)0)->{column['c_name']}) == {self.types[column['type']]['size']}"

    def test_layouts_and_names(self):
        for program in PROGRAMS:
            with self.subTest(program.name):
                document = self.describe(program)
                self.tenet("build", program, "--name", "game", "-o", ".")
                claims = "".join(f'_Static_assert({claim}, "");\n' for claim in self.claims())
                source = self.write("claims.c", '#include "game.h"\n' + claims)
                run(*CC, "-std=c11", "-fsyntax-only", "-I", TENET_INCLUDE, source)

                header = (self.folder / "game.h").read_text(encoding="utf-8")
                declared = set(re.findall(r"^(?:TN_API|static inline) [^(;]*?(\w+)\(", header, re.MULTILINE))
                declared -= {f"{document['module']}__get_module"}
                self.assertEqual({*c_names(document), *(each["c_name"] for each in document["functions"])}, declared)
                self.assertEqual({name for key in ("rulesets", "events") for each in document[key]
                                  for name in each["c_inline_functions"].values()},
                                 set(re.findall(r"^static inline [^(]*?(\w+)\(", header, re.MULTILINE)))


class AgainstTheRuntime(Bindings):
    def check_fields(self, described, actual):
        members = actual.members[:actual.count]
        self.assertEqual(described["size"], actual.size)
        self.assertEqual([(field["name"], field["offset"], field["timed"]) for field in described["fields"]],
                         [(member.name.decode(), member.offset, member.is_timed) for member in members])
        for field, member in zip(described["fields"], members):
            self.check_type(field["type"], member.type)

    def check_type(self, name, pointer):
        self.assertEqual(name is None, not pointer)
        if name is None:
            return
        described, actual = self.types[name], pointer.contents
        self.assertEqual((described["kind"] if described["kind"] in KINDS else "record", described["size"]),
                         (KINDS[actual.kind], actual.size))
        if "fields" in described:
            self.check_fields(described, actual)
        elif described["kind"] == "array":
            self.assertEqual(described["length"], actual.count)
            self.check_type(described["element"], actual.element)
        elif described["kind"] == "enum":
            self.assertEqual([value["name"] for value in described["values"]],
                             [member.name.decode() for member in actual.members[:actual.count]])

    def check_value(self, described, value, address):
        """Reads `value` as the reference says to. None stands for the type's own default."""
        kind = described.get("kind")
        if kind == "line":
            self.check_value({"kind": "string"}, value and value["id"], address)
        elif kind == "list":
            count, items = described["fields"]
            self.check_value({"kind": "i32"}, len(value or ()), address + count["offset"])
            self.check_value({**described, "kind": "array", "length": len(value or ())}, value,
                             address + items["offset"])
        elif kind == "array":
            element = self.types[described["element"]]
            for i in range(described["length"]):
                self.check_value(element, value[i] if value else None, address + i * element["size"])
        elif kind == "enum":
            number = [each["name"] for each in described["values"]].index(value) if value else 0
            self.check_value({"kind": f"u{described['size'] * 8}"}, number, address)
        elif "fields" in described:
            for field in described["fields"]:
                self.check_value(self.types[field["type"]], (value or {}).get(field["name"], field["default"]),
                                 address + field["offset"])
        else:
            actual, = struct.unpack(FORMATS[kind], ctypes.string_at(address, struct.calcsize(FORMATS[kind])))
            if kind == "string":
                self.assertEqual(value or "", self.runtime.tn_text(self.world, actual).decode())
            elif kind[0] == "f":
                self.assertEqual(repr(float(0 if value is None else value)), repr(actual))
            else:
                self.assertEqual(int(value or 0), actual)

    def check_declaration(self, handle, key, described, actual):
        if "parameters" in described:
            self.check_fields(described["parameters"], actual.data.contents)
            self.check_type(described["result"], actual.result)
        elif key in ("events", "relations", "timed_fields"):
            self.check_type(described.get("type", described["name"]), actual.data)
        if actual.defaults:
            self.check_value(described.get("parameters") or self.types[described["name"]], None, actual.defaults)
        self.assertEqual([column["type"] for column in described.get("columns", ())],
                         [self.document["components"][i]["name"] for i in actual.columns[:actual.column_count]])
        if key == "rulesets":
            self.assertEqual(len(described["rules"]), self.runtime.tn_ruleset_rule_count(self.world, handle))
        for rule in described.get("rules", ()):
            self.assertEqual(rule["name"], self.runtime.tn_rule_name(self.world, handle, rule["id"]).decode())

    def check_declarations(self):
        left = {(key, each["name"]): each for key in CATEGORIES for each in self.document[key]}
        handle = 1
        while pointer := self.runtime.tn_describe(self.world, handle):
            key = CATEGORIES[pointer.contents.category]
            self.check_declaration(handle, key, left.pop((key, pointer.contents.name.decode())), pointer.contents)
            handle += 1
        # The runtime reaches a relation's timed fields through the relation.
        self.assertEqual({self.types[each["owner"]]["kind"] for each in left.values()} - {"relation"}, set())

    def check_world(self):
        runtime, world, document = self.runtime, self.world, self.document
        self.assertEqual(len(document["components"]), runtime.tn_component_count(world))
        for number, each in enumerate(document["components"]):
            self.check_type(each["name"], runtime.tn_component_type(world, number))
        singletons = [each["name"] for each in document["singletons"]]
        singletons += [each["variables"] for each in document["systems"] if each["variables"]]
        self.assertEqual(len(singletons), runtime.tn_singleton_count(world))
        runtime.tn_singleton_get.restype = ctypes.c_void_p
        for name in singletons:
            number = runtime.tn_singleton_named(world, name.encode())
            self.check_type(name, runtime.tn_singleton_type(world, number))
            self.check_value(self.types[name], None, runtime.tn_singleton_get(world, number))
        self.assertEqual(document["languages"],
                         [runtime.tn_language_name(world, i).decode() for i in range(runtime.tn_language_count(world))])
        for line in document["lines"]:
            if not line["placeholders"]:
                self.assertEqual(runtime.tn_line_named(world, line["id"].encode(), ctypes.create_string_buffer(72)), 0)

    def test_types_defaults_and_declarations(self):
        self.runtime = load_runtime()
        for program in PROGRAMS:
            with self.subTest(program.name):
                self.describe(program)
                self.tenet("pack", program, "-o", "game.tpack")
                pack = (self.folder / "game.tpack").read_bytes()
                self.world = ctypes.c_void_p(self.runtime.tn_world_open(pack, ctypes.c_size_t(len(pack)), None))
                self.addCleanup(self.runtime.tn_world_free, self.world)
                self.check_declarations()
                self.check_world()


class Values(Bindings):
    def test_what_only_the_document_has(self):
        document = self.describe(self.write("game.tenet", r'''
            /// A "point" \ é.
            struct Vec { x: f32 = 0.1; y: f32; }
            enum Side { left, right }
            component At { at: Vec; side: Side = Side.right; }
            const BIG: u64 = 18446744073709551615;
            const LOW: i64 = -9223372036854775807 - 1;
            const FAR: f64 = -1.0 / 0.0;
            const ZERO: f64 = -0.0;
            const TEXT = "a\"\n";
            const UP = Vec(y: 1);
            const FEW: [Side; ..4] = [Side.right];
            const NOBODY: entity = none;
            const HELLO: line = "Hello, {BIG}." #hello;
            prefab Post { At(side: Side.left) }
            ruleset Ask(who: i32?, loud: bool = true) {
                /// Always.
                rule only { print(HELLO); }
            }'''))
        self.assertEqual(document["format"], 1)
        self.assertEqual(self.types["Vec"]["doc"], 'A "point" \\ é.')
        values = {each["name"]: each["value"] for each in document["constants"]}
        self.assertEqual(values, {
            "BIG": "18446744073709551615", "LOW": "-9223372036854775808", "FAR": "-inf", "ZERO": 0, "TEXT": 'a"\n',
            "UP": {"y": 1}, "FEW": ["right"], "NOBODY": None,
            "HELLO": {"id": "hello", "values": ["18446744073709551615"]}})
        self.assertEqual(math.copysign(1, values["ZERO"]), -1)
        self.assertEqual(document["prefabs"][0]["components"], {"At": {"side": "left"}})
        ask, = document["rulesets"]
        self.assertEqual(ask["rules"], [{"name": "only", "doc": "Always.", "id": 1}])
        self.assertEqual([(field["name"], field.get("flag"), field.get("has_default"))
                          for field in ask["parameters"]["fields"]],
                         [("who", "has_who", False), ("has_who", None, None), ("loud", None, True)])
        self.assertEqual(document["lines"],
                         [{"id": "hello", "text": "Hello, {BIG}.", "placeholders": [{"name": "BIG", "type": "u64"}]}])


if __name__ == "__main__":
    unittest.main()
