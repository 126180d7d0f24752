"""This turns a chain of comparisons into facts."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Call, Comparison, Constant, Expression, Name
from propjudge._statements import algebra
from propjudge._statements.algebra import arguments_of, call, compare
from propjudge._statements.constraints import structures
from propjudge._statements.constraints.chains import separated
from propjudge._statements.constraints.facts import Context, Fact, Facts, Span, condition
from propjudge._statements.constraints.logic import any_of, either, implied
from propjudge._statements.constraints.symbols import Renaming, gathered, members, whole_value
from propjudge._statements.formula_tree import EACH, ELLIPSIS, Chain, NotUnderstood, Run, Symbol

_MAX_COMBINATIONS = 64
_MAX_DIGITS = 5000
"""A number with more digits than this is treated as a word, which is far quicker."""
_REVERSED = {">": "<", ">=": "<=", "=": "="}


def read_relations(chains: Sequence[Chain], context: Context) -> list[Fact]:
    def facts_of(premise: bool) -> list[Fact]:
        parts = (part for chain in chains if chain.premise == premise for part in separated(chain))
        return [fact for part in parts for fact in read_chain(part, context)]

    return implied(facts_of(premise=True), facts_of(premise=False))


def relate(left: Sequence[Expression], operator: str, right: Expression, context: Context) -> Facts:
    return read_chain(Chain((tuple(left), (right,)), (operator,)), context)


def read_chain(chain: Chain, context: Context) -> Iterator[Fact]:
    chain = replace(chain, groups=tuple(gathered(group, context) for group in chain.groups))
    chain, orders = structures.without_order(chain, context)
    yield from orders
    if chain.operators == ("in",) and len(chain.groups[1]) == 1:
        yield from _membership(chain.groups[0], chain.groups[1][0], context)
    elif chain.operators == ("=",) and (chain.groups[1][1:] or isinstance(chain.groups[1][0], Run)):
        yield from _membership(chain.groups[0], Call("set", chain.groups[1]), context)
    elif math.prod(map(len, chain.groups)) > _MAX_COMBINATIONS or {"in", "notin"} & {
        *chain.operators
    }:
        raise NotUnderstood
    elif chain.operators:
        for sides in itertools.product(*chain.groups):
            yield from structures.between_rows(sides, chain.operators, context) or (
                fact
                for each in members(sides, context)
                for fact in _comparison(each, chain.operators, context)
            )


def _membership(subjects: Sequence[Expression], options: Expression, context: Context) -> Facts:
    match options:
        case Call("interval", (low, high)) | Call("set", (Run(Symbol(EACH.base), low, high),)):
            return read_chain(Chain(((low,), tuple(subjects), (high,)), ("<=", "<=")), context)
        case Call("set", listed):
            return one_of(subjects, listed, context)
    raise NotUnderstood


def one_of(
    subjects: Sequence[Expression], options: Sequence[Expression], context: Context
) -> Facts:
    """Say that each subject is one of the options."""
    constants = [o.value if isinstance(o, Constant) else algebra.integer(o) for o in options]
    words = tuple(dict.fromkeys(map(str, constants)))
    for (subject,) in (each for listed in subjects for each in members((listed,), context)):
        try:
            use = whole_value(subject, context)
        except NotUnderstood:
            use = None
        if use is None or None in constants:
            yield from either([list(_comparison((subject, o), ("=",), context)) for o in options])
        elif use.character and all(len(word) == 1 for word in words):
            yield Fact(syntax.Alphabet((use.value.name,), "".join(words)))
        elif use.value.is_word or not all(word.removeprefix("-").isdecimal() for word in words):
            yield Fact(syntax.Among((use.value.name,), words))
        else:
            yield Fact(syntax.Among((use.value.name,), tuple(map(int, words))))


def _comparison(sides: tuple[Expression, ...], signs: tuple[str, ...], context: Context) -> Facts:
    if ELLIPSIS in sides:
        raise NotUnderstood
    if set(signs) <= set(_REVERSED) and set(signs) != {"="} and len(signs) > 1:
        sides, signs = sides[::-1], tuple(_REVERSED[sign] for sign in reversed(signs))
    if special := _of_characters(sides, signs, context) or _long_number(sides, signs, context):
        return special
    renaming = Renaming(context)
    tuples = [arguments_of(side, "tuple") for side in sides]
    if signs in (("!=",), ("=",)) and len(tuples[0]) == len(tuples[1]) > 0:
        pairs = [Comparison(tuple(renaming.all(pair)), signs) for pair in zip(*tuples, strict=True)]
        return [condition(any_of(pairs))] if signs == ("!=",) else list(map(condition, pairs))
    renamed = renaming.all(_rounded(sides, signs))
    if not algebra.names_in(*renamed):
        raise NotUnderstood
    if any(_is_word(side, context) for side in renamed):
        renamed = [Constant(str(s.value)) if isinstance(s, Constant) else s for s in renamed]
    else:
        renamed = list(map(_as_number, renamed))
    return [condition(Comparison(tuple(renamed), signs), renaming.span)]


def _rounded(sides: tuple[Expression, ...], signs: tuple[str, ...]) -> tuple[Expression, ...]:
    """Round a fraction up where it is a lower bound, since the language's division rounds down."""
    rounded = list(sides)
    for at, side in enumerate(sides):
        if fraction := arguments_of(side, "/"):
            before, after = signs[at - 1] if at else "", signs[at] if signs[at:] else ""
            if "=" in (before, after) or (before and after):
                raise NotUnderstood
            if after == "<=" or before == ">=":
                top = algebra.shifted(call("+", *fraction), -1)
                rounded[at] = call("/", top, fraction[1])
    return tuple(rounded)


def _is_word(side: Expression, context: Context) -> bool:
    match side:
        case syntax.Index(Name(name)) | Name(name):
            return name in context.values.by_name and context.values.by_name[name].is_word
    return bool(arguments_of(side, "char"))


def _as_number(side: Expression) -> Expression:
    match side:
        case Constant(str(text)) if text.isdecimal():
            return Constant(int(text))
    return side


def _of_characters(
    sides: tuple[Expression, ...], signs: tuple[str, ...], context: Context
) -> list[Fact]:
    """Read `0 <= s_i <= 9`, and `s_{1,j} = "#"`, where the subscript picks any character."""
    subject = sides[len(sides) // 3]
    if not isinstance(subject, Symbol) or not context.values.knows(subject):
        return []
    use = context.values.find(subject)
    if not (use.value.is_word and use.character and context.values.is_index(use.character)):
        return []
    if use.character in use.rows:
        raise NotUnderstood
    match sides, signs:
        case (Constant(int(low)), _, Constant(int(high))), ("<=", "<=") if high <= 9:
            return list(one_of([subject], [Constant(d) for d in range(low, high + 1)], context))
        case (_, Constant(character)), ("=" | "!=",):
            word = Renaming(context).one(replace(subject, subscripts=use.rows))
            count = call("len", word) if signs == ("=",) else Constant(0)
            return [condition(compare(call("count", word, Constant(str(character))), "=", count))]
    return []


def _long_number(
    sides: tuple[Expression, ...], signs: tuple[str, ...], context: Context
) -> list[Fact]:
    match sides[-1], signs:
        case Call("^", (Constant(10), power)), ("<=", "<=" | "<"):
            digits, low = algebra.integer(power) or 0, algebra.integer(sides[0])
            if digits > _MAX_DIGITS and low in (0, 1):
                pattern = "0|" * (low == 0) + f"[1-9][0-9]{{0,{digits - 1}}}"
                name = whole_value(sides[1], context).value.name
                return [Fact(syntax.Matching((name,), pattern), Span.LINE)]
    return []
