"""Gives each rule and function of a random program enough near copies that the C back end makes a family of them."""

import random
import re

COPIES = 8
# The generator starts each of these at the start of a line, and indents what is inside it.
DECLARATION = re.compile(r"^(?:/\* café \*/ )?(fn|rule) (\w+)\b(?:.*;\n|.*\{\n(?: .*\n)*\}\n)", re.MULTILINE)
CONSTANT = re.compile(r'"(?:[^"\\\n]|\\.)*"|\(\d+ as ([iuf]\d+)\)|\b(\w+)(?=\()')


def with_copies(program, seed):
    draw = random.Random(seed)
    functions = {name for kind, name in DECLARATION.findall(program.source) if kind == "fn"}

    def vary(found):
        if found[1]:
            return f"({draw.randint(1, 100)} as {found[1]})"
        if found[2] in functions:
            return f"{found[2]}_copy{draw.randrange(COPIES)}"
        is_plain = re.fullmatch(r'"\w+"', found[0])
        return f'"text {draw.randrange(99)}"' if is_plain else found[0]

    def copies(found):
        head, line_break, body = found[0].partition("\n")
        body = re.sub(r" #\w+", "", body)
        return found[0] + "".join(head.replace(f"{found[1]} {found[2]}", f"{found[1]} {found[2]}_copy{i}", 1) +
                                  line_break + CONSTANT.sub(vary, body) for i in range(COPIES))

    return program._replace(source=DECLARATION.sub(copies, program.source))
