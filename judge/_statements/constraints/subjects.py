"""This finds what a clause is about: "$S$", "the length of $S$", "all the points"."""

from collections.abc import Callable

from propjudge._formats.syntax import Call, Expression, Total
from propjudge._statements.algebra import arguments_of, call
from propjudge._statements.constraints.facts import Context
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.values import Value
from propjudge._statements.formulas import EACH, NotUnderstood, Run, Symbol

Items = tuple[Expression, ...]

_NOUN = (
    r"(?:(?:given|input|two|three|V|value of|element of|element in) )?"
    r"(?:(?:integer|number|string|sequence|array|value|pair|point|element|word|permutation|tuple|triples?|coordinate) )?"
    r"(?:of |in )?"
)
_AND = r" (?:, and|,|and) "
_LIST = rf"{_NOUN}[VE](?:{_AND}(?:all )?[VE]){{0,30}}"
_STRINGS = r"(?:(?:all|given|input|these|this) )*(?:string|word|line|name|sequence(?= at most))"


def symbol_for(value: Value, *, characters: bool = False) -> Symbol:
    return Symbol(value.name, (EACH,) * (len(value.counts) + 1) if characters else ())


def _named(context: Context, listed: Phrase) -> Items:
    """In "the $N$ pairs $(a, b)$" the first formula is only a count."""
    items = (
        listed.cut(2).items
        if listed.text.startswith("V ")
        and listed.text[2].islower()
        and not listed.text.startswith("V and")
        else listed.items
    )
    runs = [arguments_of(item, "tuple") for item in items]
    return tuple(
        run[0] if len(run) == 1 and isinstance(run[0], Run) else item
        for item, run in zip(items, runs, strict=True)
    )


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
    """ "The sum of $n$ and $m$" is taken as that of `n+m`, which is the stricter reading."""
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


def _points(context: Context) -> Items:
    """Take "the points" for the two values of the rows that the sentence follows."""
    lines = {value.line.names: value for value in context.topic or context.values if value.counts}
    pairs = [
        names for names, value in lines.items() if len(names) in (2, 3) and not value.in_option
    ]
    if len(pairs) != 1 or (
        len(pairs[0]) == 3 and pairs[0][2].lower() != "z" and pairs[0][0].lower() != "x"
    ):
        raise NotUnderstood
    names = pairs[0] if pairs[0][-1].lower() == "z" else pairs[0][:2]
    return (Call("tuple", tuple(map(Symbol, names))),)


def _topic(context: Context) -> Items:
    if len(context.topic) != 1:
        raise NotUnderstood
    return (symbol_for(context.topic[0]),)


_OF = rf"(?:of|in) (?:all (?:of )?)?({_LIST}|{_STRINGS})"
SUBJECTS: tuple[tuple[str, str, Callable[..., Items]], ...] = (
    ("the total length of all strings", rf"(?:sum of (?:all )?|total )length {_OF}", _total_length),
    (
        "the sum of $n$ and the sum of $m$",
        rf"(?:total sum|sum|total value|total) (?:of )?(?:all )?([VE] and sum of [VE]|{_LIST})(?: value)?",
        _sums,
    ),
    ("the sum of the string lengths", r"sum of (?:all )?string length()", _total_length),
    ("its length", r"(?:its|their|string) length()", _lengths),
    ("the lengths of $S$ and $T$", rf"length {_OF}", _lengths),
    ("each character of $S$", rf"(?:character|letter|digit) {_OF}", _characters),
    ("the absolute value of $x$", rf"absolute value of ({_LIST})", _magnitudes),
    ("the integers $A$ and $B$", rf"({_LIST})(?: 's)?", _named),
    ("the given string", _STRINGS, _words),
    ("all the points", r"(?:(?:given|these|V) )*(?:point|pair)", _points),
    (
        "all these numbers",
        r"(?:(?:given|these|this) )*(?:number|integer|element|value|array|sequence)(?: (?:of|in) (?:array|sequence))?|it|they|them",
        _topic,
    ),
)
