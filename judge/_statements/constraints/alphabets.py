"""This reads a list of characters, such as "lowercase letters, digits and `?`"."""

import re
import string

from propjudge._formats.language.syntax import Constant
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.formula_tree import NotUnderstood

_CASE = "(?:lowercase|uppercase)"
_CLASS = (
    rf"(?:{_CASE}(?: (?:and|or|and/or) {_CASE})? (?:alphabet )?(?:letter|character|alphabet)"
    r"(?: of alphabet)?|(?:decimal )?digit|letter(?: of alphabet)?)"
)
_GLOSS = r"(?: \( [a-z ]{1,40} \))?"
_ONE = rf"(?:[LE]{_GLOSS}|zero (?:and|or) one)"
_RANGE = r"(?:from |between )?[LE] (?:through|to|-|–|\. \. \.) [LE]|between [LE] and [LE]"
_NOUN = (
    rf"(?:(?:(?:two|three|four|following) (?:kind of )?)?(?:{_CLASS}|character|integer|number"
    r"|asterisks?|dots?) (?:: )?)?"
)
_MEMBER = rf"(?:{_NOUN}(?:{_RANGE}|{_ONE})|{_CLASS}(?: \( (?:{_RANGE}) \))?)"
ALPHABET = rf"{_MEMBER}(?: (?:, (?:and |or )?|and/or |and |or ){_MEMBER}){{0,40}}"

_CLASSES = {
    "lowercase": string.ascii_lowercase,
    "uppercase": string.ascii_uppercase,
    "digit": string.digits,
}
_MAX_RANGE = 94


def read_alphabet(phrase: Phrase) -> str:
    """List the characters. In "digits from `1` to `5`" the range narrows the class."""
    characters = ""
    for match in re.finditer(_MEMBER, phrase.text):
        member = phrase.cut(*match.span())
        listed = [str(item.value) if isinstance(item, Constant) else "" for item in member.items]
        if any(len(text) != 1 for text in listed):
            raise NotUnderstood
        if len(listed) == 2:
            low, high = map(ord, listed)
            if not 0 < high - low < _MAX_RANGE:
                raise NotUnderstood
            characters += "".join(map(chr, range(low, high + 1)))
        elif listed or "zero" in member.text:
            characters += listed[0] if listed else "01"
        else:
            classes = [members for word, members in _CLASSES.items() if word in member.text]
            characters += "".join(classes) or string.ascii_letters
    if not characters.isprintable() or " " in characters:
        raise NotUnderstood
    return "".join(dict.fromkeys(characters))
