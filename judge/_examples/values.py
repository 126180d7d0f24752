"""These rules say what some tokens are, each on its own: integers, decimals or words."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal

from propjudge._examples.example import INTEGER
from propjudge._formats.language.syntax import (
    Alphabet,
    Among,
    Constant,
    Decimals,
    Expression,
    Length,
    Matching,
    Range,
    Rule,
    Trait,
)

_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,39})(?:\.[0-9]{1,30})?")
_LONG_NUMBER = re.compile(r"[1-9][0-9]*")
_DIGITS_AND_MARKS = re.compile(r"[0-9]+(?:[:/.-][0-9]+)+")  # 12:30, 2024/01/31
_SMALL_LEAST_SIZE = 5
_MOST_CHOICES = 6
_WIDEST_CHOICE = 10
_EVIDENCE_OF_PARITY = 8  # So many different values are all odd or all even by chance once in 128.


def are_integers(tokens: Collection[str]) -> bool:
    return all(map(INTEGER.fullmatch, tokens))


def are_numbers(tokens: Collection[str]) -> bool:
    return all(map(_DECIMAL.fullmatch, tokens))


def least_size(sizes: Collection[int], floor: int = 1) -> int:
    """Say how far a size may shrink: to the floor, unless varied sizes stop a little above it."""
    least = min(sizes)
    return least if least <= _SMALL_LEAST_SIZE and least < max(sizes) else min(least, floor)


def between(name: str, low: int | Decimal, high: int | Decimal) -> Range:
    return Range((name,), Constant(low), Constant(high))


def few_integers(name: str, numbers: Sequence[int]) -> Among | None:
    """Find a few small values with a gap between them, such as -1 and 1, that come many times."""
    if max(numbers) - min(numbers) > _WIDEST_CHOICE:
        return None
    seen = sorted(set(numbers))
    has_gap = seen[-1] - seen[0] >= len(seen)
    return Among((name,), tuple(seen)) if has_gap and len(numbers) >= 3 ** len(seen) else None


def parity(name: str, numbers: Sequence[int]) -> list[Rule]:
    odd = numbers[0] % 2
    if any(number % 2 != odd for number in numbers) or len(set(numbers)) < _EVIDENCE_OF_PARITY:
        return []
    return [Trait((name,), "odd" if odd else "even")]


def decimals(name: str, tokens: Collection[str]) -> Decimals:
    places = {len(token.partition(".")[2]) for token in tokens}
    return Decimals((name,), max(places), exactly=len(places) == 1)


def decimal_rules(name: str, tokens: Collection[str]) -> list[Rule]:
    numbers = list(map(Decimal, tokens))
    return [between(name, min(numbers), max(numbers)), decimals(name, tokens)]


def alphabet(name: str, words: Collection[str]) -> Alphabet:
    return Alphabet((name,), "".join(sorted(set("".join(words)))))


def word_rules(name: str, words: Sequence[str], length: Expression | None = None) -> list[Rule]:
    """Describe words, whose length may be known to be this formula."""
    different, lengths = set(words), set(map(len, words))
    letters = alphabet(name, different)
    balanced = [Trait((name,), "balanced")] if _are_balanced(different) else []
    if length:
        return [letters, Length((name,), length, length), *balanced]
    if _are_choices(words, different):
        return [Among((name,), tuple(sorted(different)))]
    if pattern := _pattern(different, max(lengths)):
        return [Matching((name,), pattern)]
    fixed = len(lengths) == 1 and len(words) >= 3
    least = max(lengths) if fixed else least_size(lengths, 2 if balanced else 1)
    return [letters, Length((name,), Constant(least), Constant(max(lengths))), *balanced]


def _are_choices(words: Sequence[str], different: set[str]) -> bool:
    """Say whether these are a few keywords, rather than words that could be spelt otherwise."""
    if len(different) > _MOST_CHOICES:
        return False
    keywords = all(word.isalpha() and len(word) <= 12 for word in different)
    return max(map(len, different)) == 1 or (keywords and len(words) >= 3 * len(different))


def _pattern(words: set[str], longest: int) -> str:
    if longest > 40 and all(map(_LONG_NUMBER.fullmatch, words)):
        digits = "".join(sorted(set("".join(words))))
        return f"[{digits.lstrip('0')}][{digits}]{{0,{longest - 1}}}" if len(digits) > 2 else ""
    if longest > 20 or not all(len(w) == longest and _DIGITS_AND_MARKS.fullmatch(w) for w in words):
        return ""
    places = (sorted(set(characters)) for characters in zip(*words, strict=True))
    return "".join("[" + "".join(place).replace("-", r"\-") + "]" for place in places)


def _are_balanced(words: Collection[str]) -> bool:
    if not any("(" in word for word in words):
        return False
    for word in words:
        depth = 0
        for character in word:
            depth += (character == "(") - (character == ")")
            if depth < 0:
                break
        if depth:
            return False
    return True
