"""This module parses the text of a format into its syntax tree."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from propjudge._formats.language import parse_expressions, syntax
from propjudge._formats.language.parse_rules import at_rule, rules
from propjudge._formats.language.scanner import RESERVED, Scanner
from propjudge._formats.language.syntax import (
    VERSION,
    Block,
    Expression,
    FormatError,
    Item,
    Node,
    Rule,
)

MAX_CHARACTERS = 65_536
_MAX_LINE = 4000
_MAX_DEPTH = 10
_VERSION_LINE = re.compile(r"format\s+([0-9]{1,9})\s*(#.*)?")


@dataclass
class _Outline:
    """This is a line of the format, with the lines that are indented under it."""

    text: str
    number: int
    indent: int
    inner: list[_Outline] = field(default_factory=list)


def parse(text: str) -> Block:
    """Parse a whole format, leaving out its comments. Raise FormatError if that fails."""
    if len(text) > MAX_CHARACTERS:
        raise FormatError(f"a format may have at most {MAX_CHARACTERS:,} characters")
    lines = _outline(text)
    if lines and (version := _VERSION_LINE.fullmatch(lines[0].text)):
        if int(version[1]) != VERSION:
            cause = f"this is format {version[1]}, and this propjudge reads {VERSION}: upgrade it"
            raise FormatError(cause, lines[0].number)
        lines[:1] = lines[0].inner
    return _block(lines)


def parse_rules(text: str) -> tuple[Rule, ...]:
    return rules(Scanner(text), ())


def parse_expression(text: str) -> Expression:
    scanner = Scanner(text)
    expression = parse_expressions.condition(scanner)
    scanner.expect("")
    return expression


def _outline(text: str) -> list[_Outline]:
    open_lines = [_Outline("", 0, -1)]
    for number, line in enumerate(text.expandtabs(4).split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if len(line) > _MAX_LINE:
            raise FormatError(f"a line may have at most {_MAX_LINE:,} characters", number)
        own = _Outline(line.strip(), number, len(line) - len(line.lstrip()))
        while open_lines[-1].indent >= own.indent:
            open_lines.pop()
        siblings = open_lines[-1].inner
        if siblings and siblings[-1].indent != own.indent:
            raise FormatError("its indentation matches no line above it", number)
        if len(open_lines) > _MAX_DEPTH:
            raise FormatError(f"blocks may be nested at most {_MAX_DEPTH} deep", number)
        siblings.append(own)
        open_lines.append(own)
    return open_lines[0].inner


def _block(lines: list[_Outline]) -> Block:
    parsed = []
    for line in lines:
        parsed.append(node := _node(line))
        if line.inner and isinstance(node, (syntax.Line, syntax.Rules, syntax.Subtask)):
            cause = "only the lines under `repeat`, `if` and `one of` are indented"
            raise FormatError(cause, line.inner[0].number)
    return tuple(parsed)


def _node(line: _Outline) -> Node:
    try:
        return _parse_node(Scanner(line.text, line.number), line.inner)
    except FormatError as error:
        raise FormatError(error.cause, error.line or line.number) from None


def _parse_node(scanner: Scanner, inner: list[_Outline]) -> Node:
    number = scanner.number
    if scanner.accept("repeat"):
        return _repeat(scanner, inner)
    if scanner.accept("one", "of") and scanner.peek() in ("", "as", ":"):
        name = scanner.name() if scanner.accept("as") else "type"
        _end_of_heading(scanner, inner)
        return syntax.OneOf(tuple(map(_option, inner)), name, number)
    scanner.position = 0
    # An input may well hold a value that is called `subtask`, so the word is not reserved.
    if scanner.accept("subtask") and (scanner.at_number() or scanner.at_string()):
        return _subtask(scanner)
    scanner.position = 0
    if inner and scanner.accept("if"):
        condition = parse_expressions.condition(scanner)
        _end_of_heading(scanner, inner)
        return syntax.If(condition, _block(inner), number)
    if scanner.accept("blank", "line", ""):
        return syntax.Line((), number=number)
    if items := _items(scanner):
        return syntax.Line(items, rules(scanner, syntax.Line(items).names), number)
    scanner.position = 0
    return syntax.Rules(rules(scanner, ()), number)


def _repeat(scanner: Scanner, inner: list[_Outline]) -> Node:
    count, sentinel = None, ""
    if not scanner.accept("until"):
        count = parse_expressions.arithmetic(scanner)
    elif not scanner.accept("end"):
        sentinel = " ".join(str(scanner.literal()).split()) if scanner.at_string() else ""
        if not sentinel:
            scanner.fail('after `until` comes `end`, or the closing line in quotes: "0 0"')
    cases = scanner.accept("as", "cases")
    _end_of_heading(scanner, inner)
    return syntax.Repeat(count, _block(inner), cases, sentinel, scanner.number)


def _subtask(scanner: Scanner) -> Node:
    name = str(scanner.literal()) if scanner.at_string() else ""
    points = scanner.literal() if scanner.at_number() else ""
    if isinstance(points, str) or not (scanner.accept("points") or scanner.accept("point")):
        scanner.fail("give a subtask's points and then its rules: `subtask 30 points  with n <= 9`")
    scanner.accept(":")
    return syntax.Subtask(points, rules(scanner, ()), name, scanner.number)


def _end_of_heading(scanner: Scanner, inner: list[_Outline]) -> None:
    scanner.accept(":")
    scanner.expect("")
    if not inner:
        scanner.fail("indent the lines that belong under this one")


def _option(line: _Outline) -> Block:
    first = _node(_Outline(line.text, line.number, line.indent))
    items = first.items if isinstance(first, syntax.Line) else ()
    if not (items and isinstance(items[0], syntax.Constant)):
        raise FormatError('an option starts with a number, or a word in quotes: "add"', line.number)
    return (first, *_block(line.inner))


def _items(scanner: Scanner) -> tuple[Item, ...]:
    """Parse the values of a line. Give none if the line turns out to hold only rules."""
    items: list[Item] = []
    while scanner.peek() not in ("", "with") and not at_rule(scanner):
        if scanner.peek() in RESERVED and (items or scanner.peek(1) in ("", "in", "[")):
            scanner.name()  # This says that the word cannot be a name.
        if scanner.accept(",") and items:
            scanner.fail("separate the values of a line by spaces alone")
        item = _item(scanner)
        if item is None:
            return ()
        items.append(item)
        if scanner.peek() in ("and", "or"):
            return ()
    return tuple(items)


def _item(scanner: Scanner) -> Item | None:
    if scanner.at_string():
        word = str(scanner.literal())
        if word.split() != [word]:
            scanner.fail("a fixed token cannot be empty or hold a space")
        return syntax.Constant(word)
    sign = -1 if scanner.accept("-") else 1
    if scanner.at_number():
        value = scanner.literal()
        return syntax.Constant(sign * value) if isinstance(value, int) else None
    if sign < 0:
        return None
    is_group = scanner.accept("(")
    names: list[str] = []
    while scanner.at_name() and (is_group or not names):
        names.append(scanner.take())
    if not names or (is_group and not (scanner.accept(")") and scanner.peek() == "[")):
        return None
    if not scanner.accept("["):
        return syntax.Name(names[0])
    count = None if scanner.accept("..") else parse_expressions.arithmetic(scanner)
    scanner.expect("]")
    return syntax.Array(tuple(names), count)
