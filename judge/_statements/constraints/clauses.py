"""This reads a whole sentence as a row of clauses, and notices whatever is left over."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from propjudge._statements.constraints.amounts import Subject
from propjudge._statements.constraints.counting import COUNTS
from propjudge._statements.constraints.facts import Context, Fact, Facts, Form
from propjudge._statements.constraints.graph_clauses import GRAPH_CLAUSES
from propjudge._statements.constraints.logic import either, implied
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.predicates import PREDICATES
from propjudge._statements.constraints.qualifiers import covers_every_row, for_queries, unqualified
from propjudge._statements.constraints.relations import one_of, read_relations
from propjudge._statements.constraints.structures import distinct
from propjudge._statements.constraints.subjects import SUBJECTS, point
from propjudge._statements.formula_tree import NotUnderstood

_END_OF_CLAUSE = r"(?= [,;.:()]| and\b| but\b|$)"
_BETWEEN_CLAUSES = re.compile(r"(?:(?:[,;.:()]|and|but|that is|where|hold|so|moreover)(?: |$))*")
_BETWEEN_PREDICATES = re.compile(
    r"(?:(?:,|and|is|that|(?:all of )?which|all|both|it|forms?)(?: |$))*"
)
_EVERY = re.compile(r"(?:all|both) (?:of )?")
_VERB = (
    r"(?:all )?(?:is|has|consist|contain|at most|at least|not|equal|start|begin|end|such that"
    r"|forms?|\( R \) is)\b"
)
_CONDITIONALS = (
    r"(?:if|when|for|in case) (?P<premise>.{1,60}?) (?:, then|then|,) (?P<conclusion>.+)",
    r"(?P<conclusion>.+?) (?:, |\( )?(?:if|when|whenever) (?P<premise>[^()]{1,60})(?: \))?",
)


@dataclass(frozen=True)
class Reading:
    facts: tuple[Fact, ...] = ()
    is_whole: bool = True
    """If not, a part of the sentence was not understood."""


def read_sentence(phrase: Phrase, context: Context) -> Reading:
    rest, context, tags = unqualified(phrase, context)
    try:
        reading = _conditional(rest, context) or _clauses(rest, context)
        facts = for_queries(reading.facts, tags, context)
    except NotUnderstood:
        return Reading(is_whole=False)
    return Reading(tuple(facts), reading.is_whole and covers_every_row(phrase, context))


def _conditional(phrase: Phrase, context: Context) -> Reading | None:
    for pattern in _CONDITIONALS:
        if match := re.fullmatch(pattern, phrase.text):
            premise, conclusion = (
                _clauses(phrase.cut(*match.span(part)), context)
                for part in ("premise", "conclusion")
            )
            if not premise.is_whole or not premise.facts:
                raise NotUnderstood
            return replace(conclusion, facts=tuple(implied(premise.facts, conclusion.facts)))
    return None


def _clauses(phrase: Phrase, context: Context) -> Reading:
    facts: list[Fact] = []
    while phrase := _after(_BETWEEN_CLAUSES, phrase):
        clause = _first(CLAUSES, phrase, context, _END_OF_CLAUSE)
        found, rest = clause or _statement(phrase, context)
        facts += found
        if rest == phrase or not re.match(r"[,;.:()]|and\b|but\b|$", rest.text):
            # What follows may weaken the clause, but keeping it only makes the format stricter.
            return Reading(tuple(facts), is_whole=False)
        phrase = rest
    return Reading(tuple(facts))


def _after(pattern: re.Pattern[str], phrase: Phrase) -> Phrase:
    match = pattern.match(phrase.text)
    return phrase.cut(match.end()) if match else phrase


def _first(
    forms: Sequence[Form], phrase: Phrase, about: Context | Subject, end: str = r"(?= |$)"
) -> tuple[list[Fact], Phrase] | None:
    """Read the start of the phrase by the first form that makes sense of it, and give the rest."""
    for form in (form for form in forms if phrase and form.suits(phrase.text)):
        if match := re.match(f"(?:{form.pattern}){end}", phrase.text):
            try:
                return list(form.read(about, *phrase.groups(match))), phrase.cut(match.end())
            except NotUnderstood:
                continue
    return None


def _statement(phrase: Phrase, context: Context) -> tuple[list[Fact], Phrase]:
    """Read a subject, and as many predicates of it as follow."""
    for subject, rest in _subjects(phrase, context):
        facts: list[Fact] = []
        said = False
        while step := _first(PREDICATES, _after(_BETWEEN_PREDICATES, rest), subject):
            starts_a_clause = re.match(r"(?:,|and) ", rest.text) and step[1].text.startswith("is ")
            if starts_a_clause or (said and re.match(r"(?:(?:,|and) )+[VE]\b", rest.text)):
                break
            facts, rest, said = facts + step[0], step[1], True
        if said:
            return facts, rest
    return [], phrase


def _subjects(phrase: Phrase, context: Context) -> Iterator[tuple[Subject, Phrase]]:
    phrase = _after(_EVERY, phrase)
    for kind in (kind for kind in SUBJECTS if kind.cue in phrase.text):
        if match := re.match(f"(?:{kind.pattern})(?= {_VERB})", phrase.text):
            try:
                items = kind.find(context, *phrase.groups(match))
            except NotUnderstood:
                continue
            yield Subject(items, context), phrase.cut(match.end())


def _nothing(context: Context) -> Facts:
    return ()


def _relation(context: Context, relation: Phrase) -> Facts:
    return read_relations(relation.terms[0], context)


def _either(context: Context, relations: Phrase) -> Facts:
    return either([read_relations(term, context) for term in relations.terms])


def _or_values(context: Context, relation: Phrase, others: Phrase) -> Facts:
    match relation.terms[0]:
        case (chain,) if chain.operators == ("=",):
            return one_of(chain.groups[0], chain.groups[1] + others.items, context)
    raise NotUnderstood


def _distinct_points(context: Context) -> Facts:
    return distinct(point(context), context)


_COINCIDE = (
    r"(?:coincide|(?:is (?:located |situated )?(?:at|in)|has|shares?|occupy) "
    r"same (?:point|position|location|coordinate|cell))"
)
_VALUES = (
    r"(?:(?:all|of|input|given|other|numerical|numeric|these) )*(?:value|number|input|integer"
    r"|element|coordinate)"
)
_IN_INPUT = r"(?: (?:given )?(?:in|from|as) input)?"
CLAUSES = (
    Form("$a < b$ or $b = 0$", r"(?:either )?(R(?: (?:, )?or R)+)", _either),
    Form("$t = 1$ or $2$", r"(R)((?: , [LE])* (?:, )?or [LE])", _or_values),
    Form("$1 <= N <= 9$", r"(R)(?: (?:hold|is satisfied|is true))?", _relation),
    Form(
        "All values in the input are integers",
        rf"{_VALUES}{_IN_INPUT}(?: (?:other than|except(?: for)?) V(?: (?:,|and|, and) V)*)?"
        r" (?:is|consist of) (?:all )?integer(?: , except (?:for )?V)?",
        _nothing,
    ),
    Form(
        "$|S|$ is the length of $S$",
        r"(?:here , )?E (?:is|denote|represent|mean) length of (?:string )?V",
        _nothing,
    ),
    Form(
        "Each query is in one of the formats above",
        r"(?:all (?:query|operation)|[EX]) is (?:in|of) (?:one of |either of )?"
        r"(?:two |three |four )?"
        r"(?:format|form|type|kind)(?: of one of \w+ kind of \w+)?(?: L(?: (?:,|or|, or) L)*)?"
        r"(?: (?:listed|described|given|specified|shown))?(?: in (?:problem )?statement| above)?",
        _nothing,
        cues="form type kind",
    ),
    Form(
        "no two points coincide",
        rf"no two (?:of )?(?:given )?\w+ {_COINCIDE}",
        _distinct_points,
        "two",
    ),
    *COUNTS,
    *GRAPH_CLAUSES,
)
