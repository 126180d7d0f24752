"""This finds the forms of queries, where the layout block only says `query_1 … query_Q`."""

import re
from collections.abc import Iterator

from propjudge._statements.layout_rows import Cell, Row, read_row
from propjudge._statements.statement import Statement

_QUOTED = re.compile(r"`([^`\n]{1,60})`|^> (.{1,80})$", re.MULTILINE)
_ITEM = re.compile(r"^(?:[-*] )?(?:Type \S{1,5} ?: )?((?:\$[^$\n]{1,40}\$ ?){1,8}):", re.MULTILINE)
_NAME = re.compile(r"[A-Za-z]{1,3}(?:_\{?\w\}?)?")


def forms_in_story(statement: Statement) -> Iterator[list[Row]]:
    """Give each likely set of forms among the quotations, such as `1 l r` and `2 x`."""
    text = "\n".join([statement.story, statement.input, statement.constraints])
    quotations = [literal or line for literal, line in _QUOTED.findall(statement.story)]
    quotations += [literal for literal, _ in _QUOTED.findall(text)] + _ITEM.findall(text)
    lines = [line.split() for sample, _ in statement.samples for line in sample.splitlines()]
    sizes = {(words[0], len(words)) for words in lines if words}
    forms = [words for quoted in quotations if (words := _words(quoted))]

    tagged: dict[str, list[str]] = {}
    for words in sorted(
        forms, key=lambda words: ((words[0], len(words)) not in sizes, -len(words))
    ):
        if words[0].isdigit() or any(words[0] == tag for tag, _ in sizes):
            tagged.setdefault(words[0], words)
    is_numbered = sum(tag.isdigit() for tag in tagged) > 1
    tags = [tag for tag in dict.fromkeys(words[0] for words in forms) if tag in tagged]
    if is_numbered:
        numbers = sorted((tag for tag in tags if tag.isdigit()), key=lambda tag: (len(tag), tag))
        yield [_row(tagged[tag], tag) for tag in numbers if _is_a_form(tagged[tag], sizes)]
    if words_as_tags := [tag for tag in tags if not tag.isdigit()]:
        yield [_row(tagged[tag], tag) for tag in words_as_tags]
    yield from ([_row(words, "")] for words in forms if words[1:] and _NAME.fullmatch(words[0]))


def _words(quotation: str) -> list[str]:
    words = re.sub(r"\$|\\[ ,;]|~", " ", quotation).split()
    return words if all(map(_NAME.fullmatch, words[1:])) else []


def _is_a_form(words: list[str], sizes: set[tuple[str, int]]) -> bool:
    """A number alone may be quoted for other reasons, so it must be seen in a sample."""
    return len(words) > 1 or (words[0], 1) in sizes


def _row(words: list[str], tag: str) -> Row:
    names = read_row(" ".join(words[bool(tag) :]))
    return Row((Cell(tag, fixed=True),) * bool(tag) + (names.cells if names else ()))
