"""This module gives the range that each row's value is drawn from."""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any, Union

from propjudge._formats.blueprint import Step
from propjudge._formats.data import Data
from propjudge._formats.evaluation import apply, evaluate
from propjudge._formats.language.syntax import Expression
from propjudge._formats.operators import UNDEFINED

Bound = Union[int, list[int]]
"""This is one bound for all rows, or one for each."""


def range_of(step: Step, data: Data, places: int = 0) -> tuple[Bound, Bound]:
    """Give the bounds as integers, in units of the decimal place that is named."""
    own = step.target
    low = _tightest(max, own.low, step.lows, step, data)
    high = _tightest(min, own.high, step.highs, step, data)
    return _whole(math.ceil, low, places), _whole(math.floor, high, places)


def _tightest(
    choose: Callable[..., Any], static: Any, bounds: list[Expression], step: Step, data: Data
) -> Any:
    def tighter(old: Any, new: Any) -> Any:
        return old if new is UNDEFINED else choose(old, new)

    tightest = static
    for bound in bounds:
        value = evaluate(bound, data, step.target.table)
        try:
            tightest = _for_each_row(choose, tightest, value)
        except TypeError:
            tightest = apply(tighter, tightest, value)
    return tightest


def _for_each_row(choose: Callable[..., Any], old: Any, new: Any) -> Any:
    if isinstance(old, list):
        return list(map(choose, old, new if isinstance(new, list) else [new] * len(old)))
    return _for_each_row(choose, new, old) if isinstance(new, list) else choose(old, new)


def _whole(rounded: Callable[[Any], int], bound: Any, places: int) -> Any:
    if not places and set(map(type, bound if isinstance(bound, list) else [bound])) <= {int}:
        return bound
    return apply(lambda value: rounded(Decimal(value).scaleb(places)), bound)
