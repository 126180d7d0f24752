"""This module parses a list of rules, such as `x y in 1..n, distinct, x < y`."""

from __future__ import annotations

import re

from propjudge._formats.language import syntax
from propjudge._formats.language.parse_expressions import arithmetic, condition
from propjudge._formats.language.patterns import CHARACTER_SET, parse_characters
from propjudge._formats.language.scanner import ORDERS, RULE_WORDS, TRAITS, Scanner
from propjudge._formats.language.syntax import Rule

GRAPH_TRAITS = ("simple", "connected", "directed", "acyclic")
_MAX_PLACES = 50
_CHARACTERS = re.compile(rf"\s*({CHARACTER_SET})")
_BARE_WORD = re.compile(r'\s*([^\s,{}"]+)')
_INTEGER = re.compile(r"0|-?[1-9][0-9]*")


def at_rule(scanner: Scanner) -> bool:
    """Say whether a rule comes next that leaves out the names that it is about."""
    return scanner.peek() in RULE_WORDS or (scanner.at_number() and scanner.peek(1) == "decimals")


def rules(scanner: Scanner, names: tuple[str, ...]) -> tuple[Rule, ...]:
    """Parse to the end of the line. A rule that names no values is about those named last."""
    parsed: list[Rule] = []
    while scanner.peek():
        if not scanner.accept("with") and parsed:
            scanner.expect(",")
        start, own = scanner.position, []
        while scanner.at_name():
            own.append(scanner.take())
        if at_rule(scanner):
            names = tuple(own) or names
            if not names:
                scanner.fail(f"say which values `{scanner.peek()}` is about: `with a distinct`")
            parsed.append(_rule(scanner, names))
        else:
            scanner.position = start
            parsed.append(syntax.Condition(condition(scanner)))
    return tuple(parsed)


def _rule(scanner: Scanner, names: tuple[str, ...]) -> Rule:
    if scanner.accept("in", "{"):
        return syntax.Among(names, _members(scanner))
    if scanner.accept("in"):
        low = arithmetic(scanner)
        scanner.expect("..")
        return syntax.Range(names, low, arithmetic(scanner))
    if scanner.accept("of"):
        characters = scanner.match(_CHARACTERS) or scanner.expected("characters such as [a-z]")
        return syntax.Alphabet(names, parse_characters(characters))
    if scanner.accept("length"):
        low = arithmetic(scanner)
        return syntax.Length(names, low, arithmetic(scanner) if scanner.accept("..") else low)
    if scanner.accept("matching"):
        if not scanner.at_string():
            scanner.expected("a pattern in double quotes")
        return syntax.Matching(names, str(scanner.literal()))
    if scanner.accept("distinct"):
        return syntax.Distinct(names)
    if scanner.peek() in TRAITS:
        return syntax.Trait(names, scanner.take())
    if scanner.peek() in ORDERS:
        return syntax.Ordered(names, scanner.take())
    if scanner.accept("as"):
        return _structure(scanner, names)
    exactly, places = scanner.accept("exactly"), scanner.integer()
    scanner.expect("decimals")
    if not 1 <= places <= _MAX_PLACES:
        scanner.fail(f"a number may have 1 to {_MAX_PLACES} decimals")
    return syntax.Decimals(names, places, exactly)


def _members(scanner: Scanner) -> tuple[int | str, ...]:
    words, are_words = [], False
    while True:
        if scanner.at_string():
            words.append(str(scanner.literal()))
            are_words = True
        else:
            words.append(scanner.match(_BARE_WORD) or scanner.expected("a number or a word"))
        if scanner.accept("}"):
            break
        scanner.expect(",")
    if any(word.split() != [word] for word in words):
        scanner.fail("a word cannot be empty or hold a space")
    if are_words or not all(map(_INTEGER.fullmatch, words)):
        return tuple(words)
    return tuple(map(int, words))


def _structure(scanner: Scanner, names: tuple[str, ...]) -> Rule:
    if scanner.accept("permutation"):
        return syntax.Permutation(names, _first(scanner))
    if scanner.accept("parents"):
        return syntax.Parents(names, _first(scanner))
    traits = []
    while scanner.peek() in GRAPH_TRAITS:
        traits.append(scanner.take())
    if scanner.accept("tree"):
        traits.append("tree")
    elif not scanner.accept("graph"):
        scanner.expected("`permutation`, `parents`, `tree` or `graph`")
    if len(names) != 2:
        scanner.fail("name the two ends of each edge, as in `with u v as tree on n`")
    scanner.expect("on")
    return syntax.Graph(names, arithmetic(scanner), tuple(traits), _first(scanner))


def _first(scanner: Scanner) -> int:
    return scanner.integer() if scanner.accept("from") else 1
