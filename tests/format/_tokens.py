"""Cuts source into tokens without the compiler's help, and puts random white space and comments between them."""

import re

TOKEN = re.compile(r"""
    //[^\r\n]* | /\*.*?\*/ | "(?:[^"\\]|\\.)*"
  | 0[xb]\w+ | \d[\d_]*(?:\.\d[\d_]*)?(?:[eE][+-]?\d[\d_]*)? | \#?\w+
  | \.\.=? | <<=? | >>=? | -> | => | \?\? | && | \|\| | [-+*/%&|^=!<>]= | \S
""", re.VERBOSE | re.DOTALL)

SPACES = [" ", " ", " ", "  ", "\t", "\n", "\n", "\n    ", "\r\n", " \n\n", "\n\n\n\t"]
COMMENTS = ["/* é{} */", "/*{}*/", "// {} \n", "/// {}\n", "//{}\r\n", "/* {}\n   // more\r\n */",
            "/* {} is long enough to matter to where the line ends */"]


def tokens(text):
    """Comments too, less what the formatter may change in them: line endings, and blanks at their end."""
    return [token.replace("\r\n", "\n").rstrip(" \t") for token in TOKEN.findall(text.lstrip("\ufeff"))]


def is_comment(token):
    return token.startswith(("//", "/*"))


def scramble(text, random, comment_rate, spaces=SPACES):
    parts = []
    for token in [*tokens(text), ""]:
        parts.append(random.choice(spaces))
        while random.random() < comment_rate:
            parts += [random.choice(COMMENTS).format(len(parts)), random.choice(["", *spaces])]
        parts.append(token + "\n" if token.startswith("//") else token)
    return "".join(parts)


def stretch(text, random):
    """Makes names longer, so that more has to be wrapped. The result only parses."""
    def longer(token):
        is_no_keyword = re.fullmatch(r"[A-Z]\w*|[a-z]|[a-z]+[\d_]\w*", token)
        return token + "x" * random.choice([0, 0, 5, 20, 45]) if is_no_keyword else token
    return TOKEN.sub(lambda found: longer(found.group()), text)


def placed_comments(text):
    """For each `//` comment, whether it is alone on its line."""
    return [not text[text.rfind("\n", 0, found.start()) + 1:found.start()].strip()
            for found in TOKEN.finditer(text) if found.group().startswith("//")]
