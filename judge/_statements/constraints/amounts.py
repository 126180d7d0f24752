"""This reads an amount in words, such as "between $1$ and $9$" or "at least two"."""

import re
from dataclasses import dataclass

from propjudge._formats.language.syntax import Constant, Expression
from propjudge._statements.algebra import arguments_of, call
from propjudge._statements.constraints.facts import Context, Facts
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.relations import read_chain, relate
from propjudge._statements.constraints.symbols import gathered, members, whole_value
from propjudge._statements.constraints.values import Use
from propjudge._statements.formula_tree import Chain, NotUnderstood

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SIGNS = {
    "at most": "<=",
    "at least": ">=",
    "less than": "<",
    "smaller than": "<",
    "greater than": ">",
    "more than": ">",
    "not equal to": "!=",
    "not equal": "!=",
    "distinct from": "!=",
    "not": "!=",
}
NUMBER = rf"(?:[VE]|{'|'.join(_NUMBERS)})"
HOW_MANY = rf"(?:(?:exactly|at least|at most) {NUMBER}|{NUMBER} or more|no)"
BETWEEN = (
    rf"(?:(?:between|from|in range(?: from)?) {NUMBER} (?:and|to|through) {NUMBER}"
    rf"|at least {NUMBER} (?:and|but) at most {NUMBER})"
)
AMOUNT = rf"(?:{BETWEEN}|(?:(?:{'|'.join(_SIGNS)}|exactly|equal(?: to)?) )?{NUMBER}(?: or more)?)"


@dataclass(frozen=True)
class Subject:
    items: tuple[Expression, ...]
    context: Context

    @property
    def singles(self) -> list[Expression]:
        """List the items, with tuples and families of values taken apart."""
        parts = [part for item in self.items for part in arguments_of(item, "tuple") or (item,)]
        whole = gathered(tuple(parts), self.context)
        return [single for part in whole for (single,) in members((part,), self.context)]

    @property
    def uses(self) -> list[Use]:
        return [whole_value(single, self.context) for single in self.singles]

    def measured(self, function: str, *arguments: Expression) -> "Subject":
        return Subject(tuple(call(function, s, *arguments) for s in self.singles), self.context)


def numbers_in(words: Phrase) -> list[Expression]:
    """List the numbers, whether they are formulas or words. That of "no" is 0."""
    written = iter(words.items)
    numbers = [
        next(written) if word.isupper() else Constant(_NUMBERS.index(word))
        for word in re.findall(rf"\b{NUMBER}\b", words.text)
    ]
    if next(written, None):
        raise NotUnderstood
    return numbers or [Constant(0)]


def sign_in(words: Phrase) -> str:
    signs = (sign for start, sign in _SIGNS.items() if words.text.startswith(start))
    return ">=" if words.text.endswith("or more") else next(signs, "=")


def amount(subject: Subject, words: Phrase) -> Facts:
    low, *high = numbers_in(words)
    if high:
        groups = (low,), tuple(subject.singles), tuple(high)
        return read_chain(Chain(groups, ("<=", "<=")), subject.context)
    return relate(subject.singles, sign_in(words), low, subject.context)
