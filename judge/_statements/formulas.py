"""This parses a formula into expressions and chains of comparisons, in the statement's symbols."""

from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal

from propjudge._formats.language.syntax import Call, Constant, Expression, Total
from propjudge._statements.algebra import ONE, call, rebuild
from propjudge._statements.formula_tokens import DOTS, RELATIONS, closing
from propjudge._statements.formula_tree import (
    EACH,
    ELLIPSIS,
    Chain,
    NotUnderstood,
    Run,
    Symbol,
    as_run,
    folded,
)

_MAX_TOKENS = 120
_MAX_DEPTH = 12
_MAX_DIGITS = 100
_FUNCTIONS = ("min", "max", "gcd", "abs")
_BRACKETS = {"(": ")", "{": "}", "[": "]", r"\{": r"\}"}


def parse_formula(tokens: list[str], known: Collection[str]) -> list[Chain]:
    """Parse a formula, in which letters side by side are a product unless they are `known`."""
    factors = [part for token in tokens for part in _factors(token, known)]
    if len(factors) > _MAX_TOKENS:
        raise NotUnderstood
    return _Parser(factors).chains()


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens
        self._at = 0
        self._depth = 0
        self._in_bars = False

    def _peek(self) -> str:
        return self._tokens[self._at] if self._at < len(self._tokens) else ""

    def _take(self, *wanted: str) -> str:
        """Take the next token if it is one of these, or if none is given."""
        token = self._peek()
        if wanted and token not in wanted:
            return ""
        self._at += 1
        return token

    def _at_aside(self) -> bool:
        """Tell whether a bracket opens that holds a comparison, as in `a_i < 9 (1 <= i <= n)`."""
        if self._peek() not in ("(", "{"):
            return False
        inside = self._tokens[self._at : closing(self._tokens, self._at)]
        return any(token in RELATIONS for token in inside)

    def chains(self) -> list[Chain]:
        chains: list[Chain] = []
        while self._peek():
            if self._take(r"\implies"):
                chains = [replace(chain, premise=True) for chain in chains]
            elif self._at_aside() or (
                chains and self._peek() in (")", "}", ",", ".", "and", "for")
            ):
                self._take()
            elif chains and not chains[-1].operators and self._tokens[self._at - 1] != "(":
                raise NotUnderstood
            else:
                groups, operators = [self._list()], []
                while operator := self._take(*RELATIONS):
                    operators.append(operator)
                    groups.append(self._list())
                chains.append(Chain(tuple(groups), tuple(operators)))
        return chains

    def _list(self) -> tuple[Expression, ...]:
        terms = [self._sum()]
        while self._take(",") or DOTS in (self._peek(), self._tokens[self._at - 1]):
            if self._peek() in ("", *RELATIONS) or self._at_aside():
                break
            terms.append(self._sum())
        return folded(terms) if terms[1:] else tuple(terms)

    def _sum(self) -> Expression:
        terms, signs = [self._product()], []
        while sign := self._take("+", "-"):
            signs.append(sign)
            terms.append(self._product())
        return _joined(terms, signs)

    def _product(self) -> Expression:
        if self._take("-"):
            return call("neg", self._product())
        terms, signs = [self._power()], []
        while (sign := self._take("*", "/", "%")) or (terms[-1] != ELLIPSIS and self._at_factor()):
            signs.append(sign or "*")
            terms.append(self._power())
        return _joined(terms, signs)

    def _at_factor(self) -> bool:
        token = self._peek()
        if token in ("(", "{", r"\frac", r"\sqrt", r"\lfloor", "|"):
            return not self._at_aside() and not (token == "|" and self._in_bars)
        return token[:1].isalpha() and token not in (*RELATIONS, "and", "for")

    def _power(self) -> Expression:
        base = self._atom()
        return call("^", base, self._atom()) if self._take("^") else base

    def _atom(self) -> Expression:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise NotUnderstood
        atom = self._unnested_atom(self._take())
        self._depth -= 1
        return atom

    def _unnested_atom(self, token: str) -> Expression:
        if token == DOTS:
            return ELLIPSIS
        if token.startswith("`"):
            return Constant(token.strip("`"))
        if "0" <= token[:1] <= "9" and len(token) <= _MAX_DIGITS:
            return Constant(Decimal(token) if "." in token else int(token))
        if token in _BRACKETS:
            terms = self._until(_BRACKETS[token])
            if token in ("(", "{") and len(terms) == 1:
                return terms[0]
            return Call({"(": "tuple", "[": "interval"}.get(token, "set"), terms)
        if token == "|":
            self._in_bars = True
            terms = self._until("|")
            self._in_bars = False
            return Call("bars", terms)
        if token in _FUNCTIONS and self._peek() in _BRACKETS:
            return Call(token, self._until(_BRACKETS[self._take()]))
        if token == r"\frac":
            return call("/", self._atom(), self._atom())
        if token == r"\sqrt":
            return call("sqrt", self._atom())
        if token == r"\lfloor":
            return Call("floor", self._until(r"\rfloor"))
        if token in (r"\sum", r"\prod"):
            return self._total("sum" if token == r"\sum" else "product")
        if token[:1].isalpha():
            return Symbol(token, self._subscripts())
        raise NotUnderstood

    def _until(self, end: str) -> tuple[Expression, ...]:
        terms = self._list()
        if not self._take(end):
            raise NotUnderstood
        return terms

    def _subscripts(self) -> tuple[Expression, ...]:
        if self._take("_"):
            if self._take("{"):
                return self._until("}")
            token = self._take()
            return (Symbol(token) if token.isalpha() else self._unnested_atom(token),)
        subscripts: tuple[Expression, ...] = ()
        while self._take("["):
            subscripts += self._until("]")
        return subscripts

    def _total(self, kind: str) -> Total:
        """Parse `\\sum a_i` or `\\sum_{i=1}^n a_i`."""
        if not self._take("_"):
            return Total(kind, self._product())
        _, index, sign = self._take("{"), self._take(), self._take("=")
        first = self._until("}")[0] if sign else ONE
        if not self._take("^"):
            raise NotUnderstood
        last = Symbol(self._take()) if self._peek().isalpha() else self._atom()
        return Total(kind, Run(_over(self._product(), Symbol(index)), first, last))


def _over(term: Expression, index: Symbol) -> Expression:
    if term == index:
        return EACH
    if isinstance(term, Symbol):
        return Symbol(term.base, tuple(_over(part, index) for part in term.subscripts))
    return rebuild(term, lambda part: _over(part, index))


def _factors(token: str, known: Collection[str]) -> list[str]:
    """Split `HW` into its letters, and so the subscripts `ij`."""
    is_product = token.isalpha() and all(letter in known or letter in "ijk" for letter in token)
    return list(token) if is_product and token not in (*known, *RELATIONS, *_FUNCTIONS) else [token]


def _joined(terms: list[Expression], signs: list[str]) -> Expression:
    if signs and ELLIPSIS in terms:
        if set(signs) not in ({"+"}, {"*"}):
            raise NotUnderstood
        return Total("sum" if signs[0] == "+" else "product", as_run(terms))
    result = terms[0]
    for sign, term in zip(signs, terms[1:], strict=True):
        result = call(sign, result, term)
    return result
