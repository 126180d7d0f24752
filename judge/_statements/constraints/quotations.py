"""This spells a word that no constraint does, from what the statement quotes and the samples show.

Codeforces often explains each character in a sentence of its own, and never lists them.
"""

import re
import string
from collections.abc import Iterator

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Name
from propjudge._statements.constraints.facts import Fact
from propjudge._statements.constraints.values import Value, Values
from propjudge._statements.constraints.wording import whole_formulas
from propjudge._statements.statement import Statement

_LOWERCASE = re.compile(r"(?:lower.?case|small) (?:\w+ )?(?:letters|characters)", re.IGNORECASE)
_SOME_LETTERS = re.compile(
    r"\bfirst \S+ (?:\w+ ){0,2}letters|\bfrom \W{1,3}a\W{1,3} to \W{1,3}[b-y]\b"
)
_BINARY = re.compile(r"binary (?:string|matrix|grid|table)|zero(?:e?s)? and ones|(?:= ?|\$)[01]\$")
_BRACKETS = re.compile(r"bracket sequence|(?:opening|closing) (?:bracket|parenthes)")
_SIZE = re.compile(r"\b(?:length|size|number of)\b")


def spelling(value: Value, statement: Statement) -> Fact | None:
    """Give the alphabet or the options of a word, if all that the samples use is accounted for."""
    names, seen = (value.name,), dict.fromkeys("".join(value.tokens))
    text = f"{statement.story}\n{statement.input}\n{statement.constraints}"
    quoted, in_input = (
        re.findall("`([^`]*)`", whole_formulas(part)) for part in (text, statement.input)
    )
    options = tuple(dict.fromkeys(value.tokens))
    if not seen:
        return None
    is_spelled_out = set(seen) <= set(quoted) and len(options[0]) > 1
    if options[1:] and set(options) <= set(in_input) and not is_spelled_out:
        return Fact(syntax.Among(names, options))
    if (
        set(seen) <= set(string.ascii_lowercase)
        and _LOWERCASE.search(text)
        and not _SOME_LETTERS.search(text)
    ):
        return Fact(syntax.Alphabet(names, string.ascii_lowercase))
    if set(seen) <= set(quoted) and len(seen) > 1:
        return Fact(syntax.Alphabet(names, "".join(sorted(seen, key=quoted.index))))
    for characters, pattern in (("01", _BINARY), ("()", _BRACKETS)):
        if set(seen) == set(characters) and pattern.search(text):
            return Fact(syntax.Alphabet(names, characters))
    return None


def lengths(value: Value, statement: Statement, values: Values) -> Iterator[Fact]:
    """Offer each earlier number as the length of a word, as in "$n$ — the length of the string"."""
    earlier = list(values)[: list(values.by_name).index(value.name)]
    if _SIZE.search(statement.input) and max(map(len, value.tokens), default=0) > 1:
        for size in reversed(earlier):
            if (
                not size.is_word
                and not size.is_array
                and size.counts == value.counts[: len(size.counts)]
            ):
                yield Fact(syntax.Length((value.name,), Name(size.name), Name(size.name)))
