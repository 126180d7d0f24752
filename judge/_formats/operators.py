"""These are the operators and functions of the language, on single values."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NoReturn

MAX_BITS = 1 << 20
"""No power is worked out past this, which is about 315,000 digits."""

_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


class _Undefined:
    """This is the value of a row that does not exist, or of a division by zero."""

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError

    __hash__ = object.__hash__


UNDEFINED = _Undefined()
"""It spreads through every operator, and counts as true."""


def _divide(a: Any, b: Any) -> Any:
    return a // b if isinstance(a, int) and isinstance(b, int) else a / b


def _power(base: Any, exponent: Any) -> Any:
    if exponent < 0:
        return Decimal(base) ** exponent
    too_large = exponent * math.log2(max(1, abs(int(base)))) > MAX_BITS
    return math.inf if too_large else base**exponent


def _character(word: str, position: int) -> object:
    return word[position - 1] if 1 <= position <= len(word) else UNDEFINED


OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": operator.mod,
    "^": _power,
    "neg": operator.neg,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
    "and": lambda a, b: a and b and (a if a is UNDEFINED else b),
    "or": lambda a, b: (b or a) if a is UNDEFINED else (a or b),
    "not": lambda a: a if a is UNDEFINED else not a,
    "implies": lambda a, b: a is UNDEFINED or not a or b,
    "min": min,
    "max": max,
    "abs": abs,
    "gcd": math.gcd,
    "sqrt": lambda value: math.isqrt(math.floor(value)),
    "len": len,
    "count": str.count,
    "char": _character,
    # Only bounds use these two.
    "when": lambda condition, value: value if condition else UNDEFINED,
    "log": lambda base, value: int(math.log(value, base) + 1e-9),
}

_PRODUCT_CEILING = 1 << 4096


def _product(values: list[Any]) -> Any:
    product = 1
    for value in values:
        product = max(-_PRODUCT_CEILING, min(product * value, _PRODUCT_CEILING))
    return product


TOTALS: dict[str, Callable[[list[Any]], Any]] = {
    "sum": sum,
    "product": _product,
    "count": lambda values: sum(value is True for value in values),
    "min": min,
    "max": max,
}


def total_of(kind: str, values: list[Any]) -> Any:
    """Rows on which the term is undefined, as the last is for `a[i+1]`, are left out."""
    try:
        return TOTALS[kind](values)
    except (TypeError, ValueError):
        return safely(TOTALS[kind], [value for value in values if value is not UNDEFINED])


def safely(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except (TypeError, ValueError, ArithmeticError):
        return UNDEFINED


def is_prime(number: int) -> bool:
    """Test by Miller and Rabin's method, which with these witnesses is exact below 3*10^23."""
    if number < 2 or any(number % witness == 0 for witness in _WITNESSES):
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for witness in _WITNESSES[: 4 if number < 3 * 10**9 else None]:
        powers = [pow(witness, (number - 1) >> twos, number)]
        for _ in range(twos - 1):
            powers.append(powers[-1] ** 2 % number)
        if powers[0] != 1 and number - 1 not in powers:
            return False
    return True


def is_balanced(word: str) -> bool:
    depth = 0
    for character in word:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return False
    return depth == 0


TRAITS: dict[str, Callable[[Any], bool]] = {
    "odd": lambda number: number % 2 == 1,
    "even": lambda number: number % 2 == 0,
    "prime": is_prime,
    "balanced": is_balanced,
}
