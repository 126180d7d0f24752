"""This reads what a statement says about how an answer is judged."""

import re
from collections.abc import Iterator

from propjudge._statements.several_answers import sentences_of, several_answers
from propjudge._statements.statement import AnswerRules, Statement

_LETTER_CASE = re.compile(
    r"in (?:any|either|(?:an )?arbitrary) (?:letter[ -])?(?:case|register|capitali[sz]ation)(?!, (?:print|output|the|you))"
    r"|case[- ]?insensitive|(?:not|n't) case[- ]sensitive|(?:any|either) (?:of )?(?:upper|lower)[- ]?(?:case)? (?:or|and) (?:upper|lower)"
    r"|\bcase (?:of [^.]{0,40})?(?:does not|doesn't) matter|regardless of (?:the )?(?:letter )?case"
    r"|(?:each|every|any) letter[^.]{0,40}(?:upper|lower)[- ]?case or"
)
_ABOUT_ERROR = re.compile(
    r"error|precis|accura|toleran|correct|relative|differ|decimal|\bdigits? after"
)
_POWER = re.compile(
    r"(?:(\d(?:\.\d)?) ?\\(?:cdot|times) ?)?10 ?\^ ?\{? ?- ?(\d\d?)|\b1e ?- ?(\d\d?)\b"
)
_FRACTION = re.compile(r"\b0\.0{0,15}[1-9]\b(?!\d)")
_PLACES = re.compile(
    r"(?:at least|no less than|not less than|(?:precision|accuracy) of|(?:accurate|correct|up) to|within) \$?(\d\d?|[a-z]+)\$? "
    r"(?:correct |significant )?(?:decimal|(?:digits?|places?|signs?|characters) after)"
)
_SMALL_NUMBERS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
]
_INTERACTIVE = re.compile(
    r"(?:problem|task) is (?:an )?interactive|is an? interactive|interactive (?:problem|task)|\bf?flush"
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
    texts = [text for text in map(str.lower, sentences) if _ABOUT_ERROR.search(text)]
    for text in texts:
        if power := _POWER.search(text):
            yield float(f"{power[1] or 1}e-{power[2] or power[3]}")
        elif (fraction := _FRACTION.search(text)) and re.search(
            "error|precis|accura|differs? (?:by|from)", text
        ):
            yield float(fraction[0])
    for text in texts:
        if places := _PLACES.search(text):
            digits = _SMALL_NUMBERS.index(places[1]) if places[1] in _SMALL_NUMBERS else places[1]
            if str(digits).isdecimal():
                yield float(f"1e-{digits}")
