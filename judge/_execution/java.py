"""Java wants files named after their public class, and has to be told which class to start."""

import re
from pathlib import Path

from propjudge._execution.sources import Code
from propjudge._model.text import decode

_COMMENT_OR_LITERAL = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'', re.DOTALL
)
_PACKAGE = re.compile(r"\bpackage\s+([\w$.\s]+);")
_STRUCTURE = re.compile(
    r"(?P<public>\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*)?"
    r"(?<![\w$.])(?:class|interface|enum|record)\s+(?P<type>[\w$]+)"
    r"(?:\s+extends\s+(?P<base>[\w$]+))?"
    r"|(?P<modifiers>(?:\b(?:public|static|final|synchronized|strictfp)\s+){0,5})"
    r"\bvoid\s+main\s*\((?P<parameters>[^()]*)\)|[{};]"
)
_STRINGS = re.compile(r"[^,]*\bString\b[^,]*(\[\s*\]|\.\.\.)[^,]*")


def arrange(code: Code) -> tuple[Code, str]:
    """The code with its files named as javac wants, and the class that holds `main`."""
    starts, is_alone = [], len(code.units) == 1
    for unit in sorted(code.units, key=lambda name: name != code.main):
        public, holders = _outline(decode(code.files[unit]), Path(unit).stem)
        name = public or ("Main" if is_alone else unit.rpartition(".")[0])
        code = code.renamed(unit, f"{name}.java")
        starts += holders
    return code, [*starts, "Main"][0]


def _outline(source: str, file_name: str) -> tuple[str | None, list[str]]:
    """The public top-level class, and the classes with a `main` method, likeliest first."""
    source = _COMMENT_OR_LITERAL.sub(" ", source)
    package = _PACKAGE.search(source)
    public, declared = None, None
    nesting: list[str | None] = []
    bases: dict[str, str] = {}
    is_startable: dict[str, bool] = {}
    for match in _STRUCTURE.finditer(source):
        if match["type"]:
            declared = match["type"]
            if match["public"] and not nesting:
                public = declared
            if match["base"] and not nesting:
                bases[declared] = match["base"]
        elif match["parameters"] is not None:
            holder = "$".join(filter(None, nesting)) or "Main"
            is_usual = "static" in match["modifiers"] and _STRINGS.fullmatch(match["parameters"])
            is_startable[holder] = bool(is_usual or is_startable.get(holder))
        elif match[0] == "{":
            nesting.append(declared)
            declared = None
        elif match[0] == "}":
            del nesting[-1:]
        else:
            declared = None
    is_startable |= {name: True for name, base in bases.items() if is_startable.get(base)}

    def rank(name: str) -> tuple[bool, ...]:
        # By hand, the class that names the file is started. A judge starts `Main`.
        return (
            is_startable[name],
            name == public,
            name == file_name,
            name == "Main",
            "$" not in name,
        )

    prefix = "".join(package[1].split()) + "." if package else ""
    return public, [prefix + name for name in sorted(is_startable, key=rank, reverse=True)]
