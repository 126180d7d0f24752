"""This module makes parts of the properties that the user states."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from propjudge._model.errors import InputError
from propjudge._parts.formats import FormatRules
from propjudge._parts.functions import PartFunction
from propjudge._parts.problem import Problem

if TYPE_CHECKING:
    from propjudge._formats.symmetries.symmetry import Symmetry

_BUILT_IN = ("relabel", "shuffle", "reverse", "transpose")


class StatedProperty(NamedTuple):
    name: str
    meaning: Symmetry | PartFunction


def stated_properties(
    problem: Problem[Any],
    rules: FormatRules | None,
    as_part: Callable[[Callable[..., object], str, str], PartFunction],
    *,
    lacks_a_checker: bool,
) -> tuple[StatedProperty, ...]:
    """Raise InputError if a property does not suit the problem."""
    given = problem.properties
    if given and (problem.interactor or problem.passes > 1):
        raise InputError(
            "a property compares outputs, so an interactive or multi-pass problem cannot have one"
        )
    if lacks_a_checker and (named := [each for each in given if isinstance(each, str)]):
        raise InputError(
            f"cannot use the property {named[0]}: the statement seems to allow several answers, so "
            "a right output may change. Give --checker, or --checker tokens if the answer is unique"
        )
    found: dict[str, StatedProperty] = {}
    for each in dict.fromkeys(given):
        name = each if isinstance(each, str) else _name_of(each)
        while name in found:
            name += "'"
        if isinstance(each, str):
            found[name] = StatedProperty(name, _symmetry(each, rules))
        else:
            found[name] = StatedProperty(name, as_part(each, "property", f"the property {name}"))
    return tuple(found.values())


def _name_of(function: Callable[..., object]) -> str:
    inner = getattr(function, "func", function)  # It may be a `functools.partial`.
    return getattr(inner, "__name__", type(inner).__name__)


def _symmetry(name: str, rules: FormatRules | None) -> Symmetry:
    from propjudge._formats.symmetries.naming import symmetry_named

    try:
        if rules:
            return symmetry_named(name, rules.interpreter.schema, rules.interpreter.measures)
        if name.partition(":")[0] in _BUILT_IN:
            raise InputError("it needs an input format: give --input-format or --statement")
        raise InputError("give relabel, shuffle:NAME, reverse:NAME, transpose or a .py file")
    except InputError as error:
        raise InputError(f"cannot use the property {name}: {error}") from None
