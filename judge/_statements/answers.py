"""This reads what a statement says about how an answer is judged."""

import re
from collections.abc import Iterator

from propjudge._statements.prose.mentions import NUMBERS
from propjudge._statements.several_answers import sentences_of, several_answers
from propjudge._statements.statement import AnswerRules, Statement

_LETTER_CASE = re.compile(
    r"in (?:any|either|(?:an )?arbitrary) (?:letter[ -])?(?:case|register|capitali[sz]ation)"
    r"(?!, (?:print|output|the|you))"
    r"|case[- ]?insensitive|(?:not|n't) case[- ]sensitive"
    r"|(?:any|either) (?:of )?(?:upper|lower)[- ]?(?:case)? (?:or|and) (?:upper|lower)"
    r"|\bcase (?:of [^.]{0,40})?(?:does not|doesn't) matter|regardless of (?:the )?(?:letter )?case"
    r"|(?:each|every|any) letter[^.]{0,40}(?:upper|lower)[- ]?case or"
)
_ABOUT_ERROR = re.compile(
    r"error|precis|accura|toleran|correct|relative|differ|decimal|\bdigits? after"
)
_POWER = re.compile(
    r"(?:(\d(?:\.\d)?) ?\\(?:cdot|times) ?)?10 ?\^ ?\{? ?- ?(\d\d?)|\b1e ?- ?(\d\d?)\b"
)
_FRACTION = re.compile(r"\b0\.0{1,15}[1-9]\b(?!\d)")
_ALLOWS_ERROR = re.compile("error|precis|accura|differs? (?:by|from)")
_PLACES = re.compile(
    r"(?:at least|no less than|not less than|(?:precision|accuracy) of|(?:accurate|correct|up) to"
    r"|within) \$?(\d\d?|[a-z]+)\$? "
    r"(?:correct |significant )?(?:decimal|(?:digits?|places?|signs?|characters) after)"
)
_INTERACTIVE = re.compile(
    r"(?:problem|task) is (?:an )?interactive|interactive (?:problem|task)"
    r"|fflush|\bflush.{0,40}(?:output|stdout|buffer|operation)"
)
_NOT_INTERACTIVE = re.compile(r"(?:not|n't) (?:an )?interactive|non-interactive")


def answer_rules(statement: Statement) -> AnswerRules:
    judged = sentences_of(statement.output)
    told = sentences_of(statement.story)
    noted = sentences_of(statement.notes)
    return AnswerRules(
        tolerance=next(_tolerances([*judged, *told, *noted]), None),
        ignore_case=any(_LETTER_CASE.search(s.lower()) for s in [*judged, *noted]),
        several_answers=several_answers(statement),
        interactive=bool(statement.interaction)
        or any(map(_says_interactive, [*told, *judged, *sentences_of(statement.input)])),
    )


def _says_interactive(sentence: str) -> bool:
    text = sentence.lower()
    return bool(_INTERACTIVE.search(text)) and not _NOT_INTERACTIVE.search(text)


def _tolerances(sentences: list[str]) -> Iterator[float]:
    """Give each stated error, and then each that a number of decimal places implies."""
    texts = [text for text in map(str.lower, sentences) if _ABOUT_ERROR.search(text)]
    for text in texts:
        if power := _POWER.search(text):
            yield float(f"{power[1] or 1}e-{power[2] or power[3]}")
        elif _ALLOWS_ERROR.search(text) and (fraction := _FRACTION.search(text)):
            yield float(fraction[0])
    for places in filter(None, map(_PLACES.search, texts)):
        if places[1] in NUMBERS:
            yield float(f"1e-{NUMBERS.index(places[1]) + 1}")
        elif places[1].isdecimal():
            yield float(f"1e-{places[1]}")
