"""This reads a sentence that describes the input, and may constrain it along the way.

Such a sentence cannot be read to its end, since it also says what the values mean. So the known
constraints are taken out of it, and what is left must have no word that could restrict the input.
"""

import re

from propjudge._statements.constraints.clauses import Reading, read_sentence
from propjudge._statements.constraints.facts import Context
from propjudge._statements.constraints.modifiers import without_modifiers
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.restrictions import PERMISSION, may_restrict

PROMISE = re.compile(
    r"\b(?:(?:it is |we )?guarantee[ds]?|you (?:may|can) assume|it is known that"
    r"|constraint on input)\b"
)
_ANNOUNCES_THE_BLOCK = re.compile(r"[a-z ]{1,50} in following format(?: :)?")
_ANNOUNCES_A_LINE = re.compile(r"(?:first|second|third|next|only) line\b")
_ASIDE = re.compile(r"\( ([^()]*) \)")
_BREAK = re.compile(r"[,;:—–] (?=\w)|\b(?:where|such that) ")
_LONE_RELATION = re.compile(
    r"(?:^|(?<=[,;:V] )|(?<=where )|(?<=such that )|(?<=with )|(?<=and )|(?<=range ))"
    r"R(?: Q)?(?= [,;.—–-]| and\b|$)"
)
_CASE_BY_CASE = re.compile(r"\b(?:if|when|whether|otherwise|mean|indicat\w+|either|or)\b")
_VERB = re.compile(r"\b(?:R|is|has|consist|contain|at most|at least)\b")
_MAX_BREAKS = 8


def read_description(phrase: Phrase, context: Context) -> Reading:
    if _ANNOUNCES_THE_BLOCK.fullmatch(phrase.text):
        return Reading()
    if (
        not _ANNOUNCES_A_LINE.match(phrase.text)
        and (whole := read_sentence(phrase, context)).is_whole
    ):
        return whole
    readings: list[Reading] = []

    def take(start: int, end: int, reading: Reading) -> Phrase:
        readings.insert(0, reading)
        return phrase.without(start, end)

    for match in reversed(list(PERMISSION.finditer(phrase.text))):
        if not PROMISE.search(phrase.text[: match.start()]):
            phrase = phrase.without(*match.span())
    for match in reversed(list(_ASIDE.finditer(phrase.text))):
        aside = read_sentence(phrase.cut(*match.span(1)), context)
        is_promised = PROMISE.search(phrase.text[: match.start()])
        is_a_bound = re.match(r"[RX]\b(?! (?:mean|if|for|denot|indicat|correspond))", match[1])
        if not is_promised and (
            (aside.is_whole and aside.facts) or is_a_bound or PROMISE.search(match[1])
        ):
            phrase = take(*match.span(), aside)
    if promise := PROMISE.search(phrase.text):
        phrase = take(
            promise.start(), len(phrase.text), read_sentence(phrase.cut(promise.start()), context)
        )
    for match in list(_BREAK.finditer(phrase.text))[-_MAX_BREAKS:]:
        says_something = _VERB.search(phrase.text, match.end())
        if says_something and not _CASE_BY_CASE.search(phrase.text[: match.end()]):
            ending = read_sentence(phrase.cut(match.end()), context)
            if ending.is_whole and ending.facts:
                phrase = take(match.start(), len(phrase.text), ending)
                break
    for match in reversed(list(_LONE_RELATION.finditer(phrase.text))):
        if not _CASE_BY_CASE.search(phrase.text[: match.end() + len(" , if")]):
            phrase = take(*match.span(), read_sentence(phrase.cut(*match.span()), context))
    rest, facts = without_modifiers(phrase, context)
    facts += [fact for reading in readings for fact in reading.facts]
    is_whole = all(reading.is_whole for reading in readings) and not may_restrict(rest, context)
    return Reading(tuple(facts), is_whole)
