"""This module parses the expressions of a format, from the loosest operator to the tightest."""

from __future__ import annotations

from collections.abc import Callable

from propjudge._formats.language.scanner import FUNCTIONS, TOTALS, Scanner
from propjudge._formats.language.syntax import (
    Call,
    Comparison,
    Constant,
    Expression,
    Index,
    Name,
    Total,
)

COMPARISONS = ("<", "<=", "=", "!=", ">=", ">")
_MAX_TERMS = 100
_MAX_BRACKETS = 15


def condition(scanner: Scanner) -> Expression:
    return _Parser(scanner).condition()


def arithmetic(scanner: Scanner) -> Expression:
    return _Parser(scanner).sum()


class _Parser:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._terms = self._depth = 0

    def condition(self) -> Expression:
        self._depth += 1
        if self._depth > _MAX_BRACKETS:
            self._scanner.fail(f"an expression may be nested at most {_MAX_BRACKETS} deep")
        if self._scanner.accept("if"):
            premise = self._either()
            self._scanner.expect("then")
            parsed: Expression = Call("implies", (premise, self.condition()))
        else:
            parsed = self._either()
        self._depth -= 1
        return parsed

    def sum(self) -> Expression:
        return self._from_the_left(("+", "-"), self._product)

    def _either(self) -> Expression:
        return self._from_the_left(("or",), self._both)

    def _both(self) -> Expression:
        return self._from_the_left(("and",), self._negation)

    def _negation(self) -> Expression:
        if self._scanner.accept("not"):
            self._count_term()
            return Call("not", (self._negation(),))
        operands, operators = [self.sum()], []
        while self._scanner.peek() in COMPARISONS:
            operators.append(self._scanner.take())
            operands.append(self.sum())
        return Comparison(tuple(operands), tuple(operators)) if operators else operands[0]

    def _product(self) -> Expression:
        return self._from_the_left(("*", "/", "%"), self._power)

    def _power(self) -> Expression:
        scanner = self._scanner
        self._count_term()
        if scanner.accept("-"):
            return Call("neg", (self._power(),))
        if scanner.peek() in TOTALS and scanner.peek(1) == "of":
            kind, _ = scanner.take(), scanner.take()
            return Total(kind, self._product())
        base = self._atom()
        return Call("^", (base, self._power())) if scanner.accept("^") else base

    def _atom(self) -> Expression:
        scanner = self._scanner
        if scanner.at_number() or scanner.at_string():
            return Constant(scanner.literal())
        if scanner.accept("("):
            return self._closed_by(")")
        if scanner.peek() in FUNCTIONS:
            return self._call(scanner.take())
        if not scanner.at_name():
            scanner.expected("a number, a name or `(`")
        name = Name(scanner.take())
        return Index(name, self._closed_by("]")) if scanner.accept("[") else name

    def _call(self, function: str) -> Expression:
        self._scanner.expect("(")
        arguments = [self.condition()]
        while self._scanner.accept(","):
            arguments.append(self.condition())
        self._scanner.expect(")")
        wanted = FUNCTIONS[function]
        if len(arguments) != (wanted or max(2, len(arguments))):
            self._scanner.fail(f"`{function}` takes {wanted or 'two or more'} in its brackets")
        return Call(function, tuple(arguments))

    def _closed_by(self, bracket: str) -> Expression:
        inner = self.condition()
        self._scanner.expect(bracket)
        return inner

    def _from_the_left(self, signs: tuple[str, ...], part: Callable[[], Expression]) -> Expression:
        parsed = part()
        while self._scanner.peek() in signs:
            parsed = Call(self._scanner.take(), (parsed, part()))
        return parsed

    def _count_term(self) -> None:
        self._terms += 1
        if self._terms > _MAX_TERMS:
            self._scanner.fail(f"an expression may have at most {_MAX_TERMS} terms")
