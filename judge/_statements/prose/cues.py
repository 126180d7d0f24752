"""A cue is what one clause says about the layout: how many lines come, and what they hold."""

import re
from dataclasses import dataclass, replace

from propjudge._statements.prose.clauses import Clause
from propjudge._statements.prose.mentions import COUNT, Mention, count_formula, find_mentions
from propjudge._statements.prose.symbols import Symbol

_LATER = "next|following|subsequent|remaining|last|further|other|first"
_SYMBOLIC = r"(?P<count>[SE]\d+)"
_ROW_ADJECTIVE = f"{_LATER}|more|input|non-empty|additional|separate|such"
_BEFORE_GROUPS = "descriptions? of|follows?|followed by|next|following|describe|go|come"
_NO_VALUES = r"(?!(?:[a-z-]+ ){0,3}(?:integers|numbers|characters))"
_FOLLOW = "(?:follow|are (?:given|described|listed))"
_ROWS = (
    # "each of the next $n$ lines"
    ("lines", rf"(?P<count>{COUNT})(?: R\d+)?(?: (?:{_ROW_ADJECTIVE}))* (?:lines|rows)\b"),
    # "the next $n$ strings contain"
    ("lines", rf"(?:{_LATER}) {_SYMBOLIC} (?:line\b|strings (?=contain|describe))"),
    # "$q$ pairs of lines"
    ("groups", rf"(?P<count>{COUNT}) (?:pairs|blocks|groups|sets) of (?:\w+ )?lines"),
    # "then $m$ edges follow"
    ("groups", rf"{_SYMBOLIC} (?:[a-z'-]+ ){{0,3}}?(?!integers|numbers)[a-z]+s,? {_FOLLOW}"),
    # "then follow the descriptions of $q$ queries"
    ("groups", rf"(?:{_BEFORE_GROUPS})(?: the| all)? {_SYMBOLIC} {_NO_VALUES}[a-z]"),
)
_LINE = re.compile(r"\b(?:lines?|rows?|the (?:first|second|third|next|last)(?: one)? contains)\b")
_ANOTHER_LINE = r"\b(?:first|second|third|fourth|fifth|next|following|last) (?:\w+ )?line"
_SIZE = re.compile(
    r"(?:(?:of|with)(?: the| a)? (?:length|size)(?: exactly| of| equal to)?"
    rf"|permutation .{{0,30}}? 1 to) (?P<count>{COUNT})(?! [RS]| to)"
)
_REMARK = re.compile(
    r"(?:it(?: is|'s) (?:also )?guaranteed|note\b|additional|the (?:total )?sum|you (?:may|can)"
    r"|please|for example|if\b|all\b)"
)
_CASES = (
    r"(?:test ?-?cases?|tests?|cases?|data ?sets?|(?:test |input )?sets? of (?:input|test)"
    r"|test sets?)\b"
)
_ABOUT_CASES = re.compile(
    rf"\b(?:number|amount|count) of (?:the )?(?:input |independent )?{_CASES}|S\d+ {_CASES}"
)


@dataclass(frozen=True)
class Cue:
    clause: Clause
    rows: str = ""
    """This formula counts the lines, or the groups of lines, that the clause announces."""
    rows_kind: str = "lines"
    mentions: tuple[Mention, ...] = ()
    later: tuple[Symbol, ...] = ()
    """These symbols come before another line is described, so they may belong to this one."""
    names_line: bool = False
    counts_cases: bool = False
    is_remark: bool = False
    size: str = ""
    """This formula is the length that the clause gives, as in "a string of length $n$"."""


@dataclass(frozen=True)
class Prose:
    cues: list[Cue]
    sentences: list[str]
    story: str


def read_cues(clauses: list[Clause]) -> list[Cue]:
    cues = [_cue(clause) for clause in clauses]
    later: tuple[Symbol, ...] = ()
    for at in reversed(range(len(cues))):
        cue = cues[at]
        own = [symbol for mention in cue.mentions for symbol in mention.symbols]
        own += cue.clause.bounded
        later = tuple(dict.fromkeys(s for s in (*own, *later) if s.key not in ("i", "j")))
        cues[at] = replace(cue, later=later)
        is_same_line = cue.clause.has(r"\b(?:ith|each|these|this) ") and not cue.clause.has(
            _ANOTHER_LINE
        )
        if cue.rows or (cue.names_line and not is_same_line):
            later = ()
    return cues


def _cue(clause: Clause) -> Cue:
    cue = Cue(
        clause,
        names_line=bool(_LINE.search(clause.shape)),
        counts_cases=bool(_ABOUT_CASES.search(clause.shape)),
        is_remark=bool(_REMARK.match(clause.shape)),
    )
    if size := _SIZE.search(clause.shape):
        cue = replace(cue, size=count_formula(clause, size["count"]))
    rest = clause
    for kind, pattern in _ROWS:
        match = re.search(pattern, clause.shape)
        if match and match["count"] not in ("one", "1"):
            cue = replace(cue, rows=count_formula(clause, match["count"]), rows_kind=kind)
            start, end = match.span("count")
            rest = replace(clause, shape=f"{clause.shape[:start]}these{clause.shape[end:]}")
            break
    return replace(cue, mentions=tuple(find_mentions(rest)))
