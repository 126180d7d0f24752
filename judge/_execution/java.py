"""Java wants files named after their public class, and has to be told which class to start."""

import re
from dataclasses import replace

from propjudge._execution.sources import Code
from propjudge._model.text import decode

_COMMENT_OR_LITERAL = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'', re.DOTALL
)
_PACKAGE = re.compile(r"\bpackage\s+([\w$.\s]+);")
_STRUCTURE = re.compile(
    r"(?P<public>\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*)?"
    r"(?<![\w$.])(?:class|interface|enum|record)\s+(?P<type>[\w$]+)"
    r"|(?P<main>\bvoid\s+main\s*\()|[{};]"
)


def arrange(code: Code) -> tuple[Code, str]:
    """The code with its files named as javac wants, and the class that holds `main`."""
    files, units, starts = dict(code.files), [], []
    for unit in sorted(code.units, key=lambda name: name != code.main):
        public, holders = _outline(decode(files[unit]))
        name = f"{public or (unit.rpartition('.')[0] if len(code.units) > 1 else 'Main')}.java"
        files[name] = files.pop(unit)
        units.append(name)
        starts += holders
    return replace(code, files=files, main=units[0], units=tuple(units)), [*starts, "Main"][0]


def _outline(source: str) -> tuple[str | None, list[str]]:
    """The public top-level class, and the classes with a `main` method, likeliest first."""
    source = _COMMENT_OR_LITERAL.sub(" ", source)
    package = _PACKAGE.search(source)
    public, declared = None, None
    nesting: list[str | None] = []
    holders = []
    for match in _STRUCTURE.finditer(source):
        if match["type"]:
            declared = match["type"]
            if match["public"] and not nesting:
                public = declared
        elif match["main"]:
            holders.append("$".join(filter(None, nesting)) or "Main")
        elif match[0] == "{":
            nesting.append(declared)
            declared = None
        elif match[0] == "}":
            del nesting[-1:]
        else:
            declared = None
    holders.sort(key=lambda name: (name != public, name != "Main"))
    prefix = "".join(package[1].split()) + "." if package else ""
    return public, [prefix + name for name in holders]
