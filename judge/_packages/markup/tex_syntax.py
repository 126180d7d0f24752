"""This module finds the arguments, environments and comments in TeX."""

import re

ARGUMENT = r"\{((?:[^{}\\]|\\.|\{(?:[^{}\\]|\\.|\{[^{}]*\})*\})*)\}"
"""This matches a command's argument, whose own braces may nest two deep."""
LITERAL = (
    r"\\begin\{(?:[vV]erbatim|lstlisting)\}(?s:.*?)\\end\{(?:[vV]erbatim|lstlisting)\}"
    r"|\\verb\*?(?P<mark>[^a-z*]).*?(?P=mark)|\\(?:url|href)\{[^{}]*\}|\\[\\%]"
)
"""No command or comment starts within what this matches."""
_COMMENT = re.compile(rf"{LITERAL}|(?P<comment>%.*(?:\n(?![ \t]*\n)[ \t]*)?)")
_OPENING, _CLOSING = r"\{|\\begin\b", r"\}|\\end\b"


def without_comments(tex: str) -> str:
    return _COMMENT.sub(lambda found: "" if found["comment"] else found[0], tex)


class Scanner:
    """A scanner moves through a text. What is left open lasts to the text's end."""

    def __init__(self, tex: str) -> None:
        self._tex, self._at = tex, 0

    @property
    def has_more(self) -> bool:
        return self._at < len(self._tex)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self._tex, self._at):
            self._at = found.end()
        return found

    def rest(self) -> str:
        rest, self._at = self._tex[self._at :], len(self._tex)
        return rest

    def option(self) -> str:
        found = self.take(r"\s*\[([^\]]*)\]")
        return found[1] if found else ""

    def argument(self) -> str:
        if self.take(r"\s*\{"):
            return self._until_closed(r"\{", r"\}")
        found = self.take(r"\s*(\\[A-Za-z]+|\S)")
        return found[1] if found else ""

    def body_of(self, environment: str) -> str:
        name = rf"\s*\{{{re.escape(environment)}\}}"
        return self._until_closed(rf"\\begin{name}", rf"\\end{name}")

    def split(self, separator: str) -> list[str]:
        """Cut the rest at each separator that lies in no braces and no inner environment."""
        tex, parts, start, depth = self.rest(), [], 0, 0
        marks = rf"(?P<cut>{separator})|{LITERAL}|(?P<open>{_OPENING})|(?P<close>{_CLOSING})|\\."
        for mark in re.finditer(marks, tex):
            depth += bool(mark["open"]) - bool(mark["close"])
            if mark["cut"] and not depth:
                parts.append(tex[start : mark.start()])
                start = mark.end()
        return [*parts, tex[start:]]

    def _until_closed(self, opening: str, closing: str) -> str:
        start, depth = self._at, 1
        marks = re.compile(rf"(?P<open>{opening})|(?P<close>{closing})|\\.")
        for mark in marks.finditer(self._tex, start):
            depth += bool(mark["open"]) - bool(mark["close"])
            if not depth:
                self._at = mark.end()
                return self._tex[start : mark.start()]
        return self.rest()
