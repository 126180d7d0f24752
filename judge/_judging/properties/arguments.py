"""A property's function gets an `Input`, and each of its runs gives an `Output`. Both are text."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeVar

from propjudge._checkers.builtin import Rules

if TYPE_CHECKING:
    from propjudge._formats.schema import Schema

Value = TypeVar("Value")


class UnreadableOutput(ValueError):
    """An output does not have the form that the property asks of it."""


class Input(str):
    """`input["a"]` gives a value of the input format, and `edited` writes other values back."""

    _schema: Schema | None
    _values: Callable[[], dict[str, Any]]

    @classmethod
    def of(cls, text: str, schema: Schema | None, values: Callable[[], dict[str, Any]]) -> Input:
        made = cls(text)
        made._schema, made._values = schema, values
        return made

    def __getitem__(self, key: str | SupportsIndex | slice) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        values = self._named()
        if key not in values:
            raise LookupError(f"no value is called {key!r}; there are {', '.join(values)}")
        return values[key]

    def edited(self, /, **changes: Any) -> str:
        from propjudge._formats.editing.rewriting import rewritten

        values = self._named()
        assert self._schema
        return rewritten(self._schema, values, changes)

    def _named(self) -> dict[str, Any]:
        if self._schema is None:
            raise LookupError("values have no names without --input-format or --statement")
        return self._values()


class Output(str):
    """It equals another text if the checker would say so, and it knows when it is no number."""

    _rules: Rules

    @classmethod
    def of(cls, text: str, rules: Rules) -> Output:
        made = cls(text)
        made._rules = rules
        return made

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            self._refuse()
        return self._rules("", str(self), str(other)) is None

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("an output is text: convert it with int() or float() to compare its value")

    __lt__ = __le__ = __gt__ = __ge__ = _refuse

    def __int__(self) -> int:
        return self._read(int, "an integer")

    def __float__(self) -> float:
        return self._read(float, "a number")

    def integers(self, count: int | None = None) -> list[int]:
        """Give all its integers, which must be so many if `count` is given."""
        numbers = list(map(int, self.split()))
        if count is not None and len(numbers) != count:
            raise UnreadableOutput(f"it holds {len(numbers):,} integers, not {count:,}")
        return numbers

    def split(self, sep: str | None = None, maxsplit: SupportsIndex = -1) -> list[str]:
        return [Output.of(piece, self._rules) for piece in super().split(sep, maxsplit)]

    def splitlines(self, keepends: bool = False) -> list[str]:
        return [Output.of(line, self._rules) for line in super().splitlines(keepends)]

    def strip(self, chars: str | None = None) -> str:
        return Output.of(super().strip(chars), self._rules)

    def _read(self, kind: Callable[[str], Value], name: str) -> Value:
        try:
            return kind(str(self))
        except ValueError:
            raise UnreadableOutput(f"{str(self)[:60]!r} is not {name}") from None
