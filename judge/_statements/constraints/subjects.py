"""This finds what a clause is about: "$S$", "the length of $S$", "all the points"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from propjudge._formats.language.syntax import Call, Expression, Total
from propjudge._statements.algebra import call
from propjudge._statements.constraints.facts import Context
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.values import Value
from propjudge._statements.formula_tree import EACH, NotUnderstood, Symbol

Items = tuple[Expression, ...]

_NOUN = (
    r"(?:(?:given|input|two|three|V|value of|element of|element in) )?"
    r"(?:(?:integer|number|string|sequence|array|value|pair|point|element|word|permutation|tuple"
    r"|triples?|coordinate) )?"
    r"(?:of |in )?"
)
_AND = r" (?:, and|,|and) "
_LIST = rf"{_NOUN}[VE](?:{_AND}(?:all )?[VE]){{0,30}}"
_STRINGS = r"(?:(?:all|given|input|these|this) )*(?:string|word|line|name|sequence(?= at most))"


def symbol_for(value: Value, *, characters: bool = False) -> Symbol:
    return Symbol(value.name, (EACH,) * (len(value.counts) + 1) if characters else ())


def _named(context: Context, listed: Phrase) -> Items:
    is_counted = re.match(r"V (?!and)[a-z]", listed.text)  # The $N$ pairs $(a_i, b_i)$
    return listed.cut(len("V ") if is_counted else 0).items


def _words(context: Context) -> Items:
    words = [value for value in context.values if value.is_word]
    if not words:
        raise NotUnderstood
    return tuple(map(symbol_for, words))


def _strings(context: Context, listed: Phrase) -> Items:
    return _named(context, listed) if listed.items else _words(context)


def _lengths(context: Context, listed: Phrase) -> Items:
    return tuple(call("len", item) for item in _strings(context, listed))


def _characters(context: Context, listed: Phrase) -> Items:
    symbols = [item for item in _strings(context, listed) if isinstance(item, Symbol)]
    found = [context.values.find(symbol).value for symbol in symbols]
    if not found:
        raise NotUnderstood
    return tuple(symbol_for(value, characters=not value.is_array) for value in found)


def _sums(context: Context, listed: Phrase) -> Items:
    """Take "the sum of $n$ and $m$" for that of `n+m`, which is the stricter reading."""
    items = _named(context, listed)
    if "sum" in listed.text:
        return tuple(Total("sum", item) for item in listed.items)
    total = items[0]
    for item in items[1:]:
        total = call("+", total, item)
    return (total if items[1:] and not context.over_all_cases else Total("sum", total),)


def _total_length(context: Context, listed: Phrase) -> Items:
    first, *others = _lengths(context, listed)
    for other in others:
        first = call("+", first, other)
    return (Total("sum", first),)


def _magnitudes(context: Context, listed: Phrase) -> Items:
    return tuple(call("abs", item) for item in _named(context, listed))


def point(context: Context) -> Items:
    """Take "the points" for the coordinates in the rows that the sentence follows."""
    rows = (value for value in context.topic or context.values if value.counts)
    lines = {value.line.names for value in rows if not value.in_option}
    points = [names for names in lines if len(names) == 2 or names[0].lower() == "x"]
    if len(points) != 1 or len(points[0]) < 2:
        raise NotUnderstood
    (names,) = points
    return tuple(map(Symbol, names if names[-1].lower() == "z" else names[:2]))


def _points(context: Context) -> Items:
    return (Call("tuple", point(context)),)


def _topic(context: Context) -> Items:
    if len(context.topic) != 1:
        raise NotUnderstood
    return (symbol_for(context.topic[0]),)


def _only_rows(context: Context) -> Items:
    rows = [value for value in context.values if value.counts]
    if any(value.in_option for value in rows):
        raise NotUnderstood
    return _topic(replace(context, topic=tuple(rows)))


@dataclass(frozen=True)
class Kind:
    """This is one way to word a subject. A phrase without the cue cannot match."""

    example: str
    cue: str
    pattern: str
    find: Callable[..., Items]


_OF = rf"(?:of|in) (?:all (?:of )?)?({_LIST}|{_STRINGS})"
_THESE = r"(?:(?:given|these|this|V) )*"
SUBJECTS = (
    Kind(
        "the total length of $S_i$",
        "length",
        rf"(?:sum of (?:all )?|total )length {_OF}",
        _total_length,
    ),
    Kind("the sum of string lengths", "length", r"sum of (?:all )?string length()", _total_length),
    Kind(
        "the sum of $n$ and the sum of $m$",
        "",
        rf"(?:total sum|sum|total value|total) (?:of )?(?:all )?([VE] and sum of [VE]|{_LIST})"
        r"(?: value| 's)?",
        _sums,
    ),
    Kind("its length", "length", r"(?:its|their|string) length()", _lengths),
    Kind("the lengths of $S$ and $T$", "length", rf"length {_OF}", _lengths),
    Kind("the absolute value of $x$", "absolute", rf"absolute value of ({_LIST})", _magnitudes),
    Kind("the integers $A$ and $B$", "", rf"({_LIST})(?: 's)?", _named),
    Kind("each character of $S$", "", rf"(?:character|letter|digit) {_OF}", _characters),
    Kind("the given string", "", _STRINGS, _words),
    Kind("all the points", "", rf"{_THESE}(?:point|pair|cell(?= is distinct))", _points),
    Kind(
        "all these numbers",
        "",
        rf"{_THESE}(?:number|integer|element|value|array|sequence)(?: (?:of|in) (?:this )?"
        r"(?:array|sequence))?|it|they|them",
        _topic,
    ),
    Kind("the heights are distinct", "distinct", rf"{_THESE}[a-z]+(?= is distinct)", _only_rows),
)
