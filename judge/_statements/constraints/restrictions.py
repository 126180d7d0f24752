"""This judges whether words that were not read could restrict the input. It errs towards yes."""

import re

from propjudge._statements.constraints.facts import Context
from propjudge._statements.constraints.phrases import Phrase

PERMISSION = re.compile(
    r"\b(?:not necessar\w+|not guaranteed|no guarantee|not has to|possibly|it is possible that"
    r"|is allowed"
    r"|(?:may|can|might|could)(?! (?:assume|get|reach|travel|go|move|not|only|be reached|be "
    r"(?:at most|only|obtained|represented)))"
    r")\b(?:(?!at most|only|exactly|guarantee|but\b)[^;.()—–])*"
)
"""This is a clause that allows something, such as "the graph may have loops"."""

_HARMLESS = re.compile(
    r"^please\b.*|^.*\b(?:no (?:limit|bound|constraint) on|is not (?:bounded|limited)).*"
    r"|\b(?:separated|delimited) (?:by|with) (?:exactly )?(?:one|single) space"
    r"|\b(?:number|amount|count|type|kind) of (?:\w+ )?distinct|\bconsidered (?:to be )?"
    r"(?:distinct|same|equal)"
    r"|\b(?:contain|consist of|follow|is|has) exactly (?:[a-z]+|[VE]) "
    r"(?:line|integer|number)"
    r"|\b(?:numbered|indexed|enumerated)\b[^,;.]*"
    r"|\bin (?:same )?order (?:of|they|in which|from|that|as)\b|\bin (?:arbitrary|any|this|that"
    r"|following) order"
    r"|\b(?:first and only|only (?:line|integer|number|input|string|one (?:line|integer|number)))\b"
    r"|\b(?:edge|road|path|bridge|connection|distance|link|space|\w+ing)s? between\b"
    r"|\b(?:if|when|whether)\b[^,;.]*"
    r"|\b(?:without|no) (?:any )?(?:quotes|spaces?|separators?)\b"
)
_OF_A_NUMBER = (
    r"R|(?<=\[ )picture|prime|odd|even|divisible|divisor|multiple of|power of|coprime|convex"
    r"|random\w*"
    r"|square of"
)
_OF_MANY = (
    r"lowercase|uppercase|from L to L|first \w+ letter|"
    r"distinct|permutation|sorted|(?:non)?(?:in|de)creasing|(?:a|de)scending|"
    r"(?:counter-?|anti-?)?clockwise"
    r"|palindrom\w*|balanced|regular|valid|correct|no two|at least|at most|exactly|once|twice"
    r"|chronological\w*"
    r"|symmetric\w*|leading|acyclic|lexicographic\w*|binary tree|cactus|bipartite|nonzero"
    r"|identical|except"
)
_WEAK = (
    r"X|no|not|none|neither|nor|only|must|cannot|can't|same|equal|less|greater|more than|exceed"
    r"|between"
    r"|such that|order|ordered|connected|possible|exist|coincide|intersect|range|unless|positive"
    r"|negative"
    r"|tree|reach\w*|any|all|both|within|inside|lies?|first \w+ is|last \w+ is|will"
)
_LAYOUT = re.compile(
    r"\b(?:line|follow|following|format|description|(?:input|test|case|query) "
    r"(?:will|contain|consist|is described|begin|start)|is given|multiple case)\b"
)
_MEANING = re.compile(
    r"^(?:(?:here|where|,|all|\w+ of them) )*(?:\w+ )?(?:[VLE]|I - ?th|I -th|they|it"
    r"|these)\b.{0,40}?"
    r"\b(?:denote|represent|mean|describe|stands for|indicates?|corresponds?|is number of)\b"
)
_GLOSS = re.compile(r" (?:[—–-]|denoting|representing|describing|indicating|which is) (?!th\b)")


def may_restrict(rest: Phrase, context: Context) -> bool:
    text = _HARMLESS.sub("", _without_definitions(rest))
    gloss = _GLOSS.search(text)
    if (
        gloss
        and context.topic
        and not any(value.counts or value.is_word for value in context.topic)
    ):
        # In "$n$ — the length of the permutation" nothing but a number is being described.
        text, meaning = text[: gloss.start()], text[gloss.end() :]
        if _has(_OF_A_NUMBER, meaning):
            return True
    if _has(f"{_OF_A_NUMBER}|{_OF_MANY}", text):
        return True
    is_explanation = _LAYOUT.search(text) or _MEANING.search(text) or gloss
    return not is_explanation and _has(_WEAK, text)


def sounds_restrictive(phrase: Phrase) -> bool:
    return _has(f"{_OF_A_NUMBER}|{_OF_MANY}|{_WEAK}", phrase.text)


def _has(words: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", text))


def _without_definitions(phrase: Phrase) -> str:
    """Drop each equality such as that of "$a_i = 0$ means a holiday", which explains a value."""
    if not re.search(
        r"\b(?:if|when|mean|denote|indicat\w+|represent\w*|otherwise|correspond\w*)\b", phrase.text
    ):
        return phrase.text
    relations = iter(phrase.of_kind("R"))

    def kept(match: re.Match[str]) -> str:
        is_equality = all(chain.operators == ("=",) for chain in next(relations))
        return "" if is_equality and not match[1] else match[0]

    return re.sub(r"(then |, then |, (?=R$))?R", kept, phrase.text)
