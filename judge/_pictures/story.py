"""This module finds what a statement says about the values of a format."""

import re
from collections.abc import Iterable, Iterator

from propjudge._formats.schema import Field
from propjudge._model.errors import InputError

_FORMULA = re.compile(r"\$([^$]*)\$")
_FONT = re.compile(r"\\(?:math(?:rm|it|tt|bf|sf)|text\w*|operatorname)\s*")
_SPACING = re.compile(r"\\(?:left|right|rm|it)\b|\\[,;! ]|[\s~]")
_SYMBOL = re.compile(
    r"\\[a-zA-Z]+"
    r"|(?P<base>[A-Za-z][A-Za-z0-9]*)(?:\s*_\s*(?P<subscript>\{(?:[^{}]|\{[^{}]*\})*\}|\w))?"
)
_LISTS_VALUES = re.compile(r"^>|dots|\.\.|…")
_BOUNDS = re.compile(r" ?\([^()]*(?:\\l[et]|<)[^()]*\)")


class Story:
    """A story holds a statement's sentences, with each value of the format written as `«name»`."""

    def __init__(self, statement: str, fields: Iterable[Field]) -> None:
        self._names = {own.name for own in fields if not own.is_fixed}
        self._subscripts: dict[str, list[tuple[int, ...]]] = {}
        layout, *others = _sections(statement) if statement.strip() else [[]]
        self.sentences = [self._marked(sentence) for part in (layout, *others) for sentence in part]
        for sentence in filter(_LISTS_VALUES.search, layout):
            self._note_subscripts(sentence)

    def __bool__(self) -> bool:
        return bool(self.sentences)

    def says(self, pattern: str, *about: Field) -> bool:
        """Say whether a sentence that mentions all these values matches the pattern."""
        return any(self.matches(pattern, *about))

    def matches(self, pattern: str, *about: Field) -> Iterator[re.Match[str]]:
        for sentence in self.sentences:
            if all(f"«{own.name}»" in sentence for own in about):
                yield from re.finditer(pattern, sentence, re.IGNORECASE)

    def subscripts(self, own: Field, numbers: tuple[int, ...], usual: int = 1) -> tuple[int, ...]:
        """Turn row numbers, which count from 1, into the statement's subscripts."""
        seen = self._subscripts.get(own.name, ())
        written = [each for each in seen if len(each) == len(numbers)]
        if not written or max(written[0], default=0) > 2:
            return tuple(number + usual - 1 for number in numbers)
        firsts = list(written[0])
        if len(numbers) == 2:
            # Each row of a triangle may start one column further on.
            second_row = (each for each in written if each[0] == firsts[0] + 1)
            is_shrinking = next(second_row, firsts)[1] > firsts[1] or firsts == [1, 2]
            firsts[1] += (numbers[0] - 1) * is_shrinking
        return tuple(number + first - 1 for number, first in zip(numbers, firsts, strict=True))

    def _marked(self, sentence: str) -> str:
        """Mark the values, and leave out asides such as "(1 ≤ i ≤ n)", which part a phrase."""
        return _BOUNDS.sub("", _FORMULA.sub(self._formula, sentence))

    def _formula(self, formula: re.Match[str]) -> str:
        return _SPACING.sub("", _SYMBOL.sub(self._symbol, _FONT.sub("", formula[1])))

    def _symbol(self, symbol: re.Match[str]) -> str:
        name, _ = self._read(symbol)
        return f"«{name}»" if name in self._names else symbol[0]

    def _note_subscripts(self, sentence: str) -> None:
        for formula in _FORMULA.findall(sentence):
            for name, parts in map(self._read, _SYMBOL.finditer(_FONT.sub("", formula))):
                if parts and all(part.isdecimal() and len(part) < 9 for part in parts):
                    self._subscripts.setdefault(name, []).append(tuple(map(int, parts)))

    def _read(self, symbol: re.Match[str]) -> tuple[str, list[str]]:
        """Give the symbol's name and its subscripts. One of those may be a part of the name."""
        base, parts = symbol["base"] or "", re.findall(r"[^,{}\s]+", symbol["subscript"] or "")
        longer = (base + joint + part for part in parts for joint in ("_", ""))
        name = next(filter(self._names.__contains__, longer), None)
        return (name, []) if name else (base, parts)


def mention(own: Field) -> str:
    """Give a pattern for the value, which unlike the words around it has only one case."""
    return f"(?-i:«{re.escape(own.name)}»)"


def _sections(statement: str) -> list[list[str]]:
    """Give the sentences of the input section, and then of the others that describe the input."""
    from propjudge._statements.documents import parse_statement
    from propjudge._statements.prose.clauses import split_sentences

    try:
        read = parse_statement(statement)
    except InputError:  # A plugin's statement need not have sections.
        return [[], split_sentences(statement)]
    return [split_sentences(text) for text in (read.input, read.story, read.constraints)]
