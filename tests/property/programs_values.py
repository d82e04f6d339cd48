"""The types, names and literals that random programs are made of."""

from collections import namedtuple

# `members` holds an enum's values, a record's fields, or the element type and length of an array. A list has its
# capacity there, and a table has its enum too.
Type = namedtuple("Type", "name kind members", defaults=[()])
Field = namedtuple("Field", "name type is_timed", defaults=[False])

BOOL, STRING, LINE, ENTITY, POINTER = (Type(name, name) for name in ("bool", "string", "line", "entity", "pointer"))
INTEGERS = [Type(f"{sign}{bits}", "integer") for sign in "iu" for bits in (8, 16, 32, 64)]
FLOATS = F32, F64 = [Type("f32", "float"), Type("f64", "float")]
NUMBERS = INTEGERS + FLOATS
SEQUENCES = ("array", "list", "table")
COMPOUNDS = (*SEQUENCES, "record", "vector")
I32, U8 = INTEGERS[2], INTEGERS[4]

# These mean something to C, to C++, to generated code, or to Tenet in other places.
NAMES = """
    int char long double float void static struct union switch default goto register signed sizeof typedef volatile
    inline restrict auto do case class new delete this template concept namespace and not xor asm typeof errno NULL
    EOF NAN INFINITY INT32_MAX UINT64_C HUGE_VAL M_PI linux unix assert offsetof stdin main size_t int32_t uint8_t
    uint64_t memcpy memset fmod floorf y0 y1 j0 gamma index signbit isnan w world value result query event self it i j
    i2 t t1 t2 tmp e row table rows frame state best done next found holder target args data out item items slot
    weight priority rule update init system odds once per cooldown timed every after on enter change shuffle test
    a_very_long_name_that_goes_on_well_past_the_sixty_three_characters_that_c_promises
""".split()

STRINGS = ['""', '"a"', '"A"', r'"say \"hi\""', r'"back\\slash\\"', '"??/ ??= ???)"', '"%s %n %"', '"*/ /* //"',
           r'"tab\tline\nend\r"', '"caf\u00e9"', r'"\u{1F600}1"', r'"\u{1}7\u{7F}f"', r'"\u{202E}"']
LINES = [f"{text} #said_{number}" for number, text in enumerate(STRINGS[1:] + ["\"it''s '{'\""])]
SINGLES = ["0.0", "-0.0", "0.1", "0.5", "-0.5", "1.0", "1.5", "-2.5", "3", "-7", "255.5", "1e-3", "1e10", "16777216.0",
           "2147483648.0", "-2147483904.0", "4294967296.0", "9223372036854775808.0", "3.4e38", "1.2e-38", "1e-44"]
DOUBLES = SINGLES + ["1.7e308", "-1e300", "5e-324", "0.49999999999999994", "2147483647.5", "18446744073709551615.0"]


def array_of(element, length):
    return Type(f"[{element.name}; {length}]", "array", (element, length))


def list_of(element, capacity):
    return Type(f"[{element.name}; ..{capacity}]", "list", (element, capacity))


def table_of(element, enum):
    return Type(f"[{element.name}; {enum.name}]", "table", (element, len(enum.members), enum))


def bounds(integer):
    bits = int(integer.name[1:])
    return (-2 ** (bits - 1), 2 ** (bits - 1) - 1) if integer.name[0] == "i" else (0, 2 ** bits - 1)


def widens(source, target):
    """Whether one type of number converts to another by itself."""
    if source.kind == "float":
        return (source, target) == (F32, F64)
    low, high = bounds(source)
    if target.kind == "float":
        return high < 2 ** (24 if target == F32 else 53)
    return source != target and bounds(target)[0] <= low and high <= bounds(target)[1]


def is_large(type_):
    if type_.kind in SEQUENCES:
        return type_.members[1] > 4 or is_large(type_.members[0])
    return type_.kind in ("record", "vector") and any(is_large(field.type) for field in type_.members)


def bare_literal(random, type_):
    """A scalar's literal, which has that type only where its context says so."""
    if type_.kind == "integer":
        low, high = bounds(type_)
        edges = [low, low + 1, high, high - 1, high // 2 + 1, -1, 7, 8, 31, 32, 63, 64, random.randint(low, high)]
        value = random.choice([edge for edge in edges if low <= edge <= high] if random.random() < 0.5 else range(4))
        return ("-" if value < 0 else "") + random.choice(["{}", "{}", "{:_}", "0x{:X}", "0b{:b}"]).format(abs(value))
    if type_.kind == "float":
        return random.choice(SINGLES if type_ == F32 else DOUBLES)
    if type_.kind == "enum":
        return "." + random.choice(type_.members)
    return random.choice({"bool": ["true", "false"], "string": STRINGS, "line": LINES}.get(type_.kind, ["none"]))


def typed_literal(random, type_):
    """A scalar constant that has its type in any context."""
    text = bare_literal(random, type_)
    if type_.kind == "float" and random.random() < 0.1:
        return f"(({random.choice([-1, 0, 1])} as {type_.name}) / 0)"
    if type_ in NUMBERS:
        return f"({text} as {type_.name})"
    return {"enum": type_.name + text, "entity": "NOBODY", "pointer": "NOTHING"}.get(type_.kind, text)
