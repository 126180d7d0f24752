"""This reads a sentence that describes the input, and may constrain it along the way.

Such a sentence cannot be read to its end, since it also says what the values mean. So the known
constraints are taken out of it, and what is left must have no word that could restrict the input.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from propjudge._formats.syntax import Expression
from propjudge._statements.constraints import predicates
from propjudge._statements.constraints.alphabets import ALPHABET
from propjudge._statements.constraints.clauses import Reading, read_sentence
from propjudge._statements.constraints.facts import Context, Fact, Form
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.predicates import Subject
from propjudge._statements.constraints.subjects import symbol_for
from propjudge._statements.constraints.values import Value
from propjudge._statements.formulas import NotUnderstood, symbols_in

PROMISE = re.compile(
    r"\b(?:(?:it is |we )?guarantee[ds]?|(?:you (?:may|can) )assume|it is known that|constraint on input)\b"
)
_ASIDE = re.compile(r"\( ([^()]*\b[RX]\b[^()]*) \)")
_BARE_RELATION = re.compile(
    r"(?:^|(?<=[,;:] )|(?<=where )|(?<=such that )|(?<=with )|(?<=and )|(?<=V ))R(?: Q)?(?= [,;.—–-]| and\b|$)"
)
_MEANING = re.compile(
    r"\b(?:if|when|mean|denote|indicat\w+|represent\w*|otherwise|correspond\w*)\b"
)
_RESTRICTS = re.compile(
    r"\b(?:R|distinct|permutation|sorted|(?:non)?(?:in|de)creasing|(?:a|de)scending|prime|odd|even|divisible"
    r"|multiple of|power of|convex|clockwise|counter-?clockwise|palindrom\w*|balanced|regular|valid|correct"
    r"|no two|at least|at most|exactly (?:one|once)|chronological\w*|symmetric\w*|coprime|leading|acyclic|random\w*)\b"
)
_MAY_RESTRICT = re.compile(
    r"\b(?:X|no|not|none|neither|only|must|cannot|can't|exactly|same|equal|less|greater|more than|exceed"
    r"|between|such that|order|ordered|connected|possible|exist|coincide|intersect|range|unless|all \w+ is|positive|negative)\b"
)
_LAYOUT = re.compile(r"\b(?:line|follow|following|format|input|case|description)\b")
_PERMITS = re.compile(
    r"\b(?:not necessar\w+|(?:may|can|might|could) (?:be|contain|has|coincide|appear|occur|repeat)(?! at most| only)|possibly|not guaranteed|no guarantee)\b[^,;.()]*"
)
_NOUN = r"(?= (?:(?:positive|nonnegative) )?(?:integer|number|string|word|element|V))"
_OF_WORDS = (
    predicates.BALANCED,
    Form(
        "$n$ lowercase letters",
        rf"(?:(?:consist of|of|contain|with|has) )(?:({predicates.AMOUNT}) {predicates.CLASS_AHEAD})?({ALPHABET})(?: only)?",
        predicates.SPELLING.read,
    ),
    Form(
        "$n$ characters, each `0` or `1`",
        rf"(?:all (?:character|of which|of them|one)(?: of \w+| in \w+)? is |all )(?:either |one of )?()({ALPHABET})",
        predicates.SPELLING.read,
    ),
    predicates.SIZE,
    replace(predicates.LENGTH, pattern=rf"(?:of|with|has) length (?:of )?({predicates.AMOUNT})"),
)
_OF_ROWS = (
    replace(predicates.DISTINCT, pattern=f"distinct{_NOUN}"),
    replace(
        predicates.ORDER, pattern=f"(?=sorted|given|listed|in |strictly){predicates.ORDER.pattern}"
    ),
    replace(
        predicates.PERMUTATION,
        pattern=f"(?<!length of )(?<!size of )(?<!element in ){predicates.PERMUTATION.pattern}",
    ),
)
_OF_ANY = (
    replace(predicates.BINARY),
    replace(predicates.TRAIT, pattern=predicates.TRAIT.pattern + _NOUN),
    replace(predicates.SIGN, pattern=predicates.SIGN.pattern + _NOUN),
    predicates.DECIMALS,
    predicates.LEADING_ZEROS,
)
_HARMLESS = re.compile(
    r"\b(?:(?:length|size) of|number of (?:element|integer|number) in) (?:\w+ )?permutation|\bin order (?:of|they|in which|from)\b"
)


def read_description(phrase: Phrase, context: Context) -> Reading:
    if (whole := read_sentence(phrase, context)).is_whole:
        return whole
    readings = []
    if promise := PROMISE.search(phrase.text):
        if not _PERMITS.search(phrase.text[: promise.end()]):
            readings.append(read_sentence(phrase.cut(promise.start()), context))
            phrase = phrase.cut(0, promise.start())
    for pattern in (_PERMITS, _HARMLESS):
        for match in reversed(list(pattern.finditer(phrase.text))):
            if "R" not in match[0]:
                phrase = phrase.without(*match.span())
    for match in reversed(list(_ASIDE.finditer(phrase.text))):
        aside = read_sentence(phrase.cut(*match.span(1)), context)
        readings.insert(0, aside)
        phrase = phrase.without(*match.span())
    explains = _MEANING.search(phrase.text)
    for match in reversed(list(_BARE_RELATION.finditer(phrase.text))):
        if not explains or (
            match.end() < explains.start() and _is_a_bound(phrase.cut(*match.span()))
        ):
            readings.append(read_sentence(phrase.cut(*match.span()), context))
            phrase = phrase.without(*match.span())
    facts = [fact for reading in readings for fact in reading.facts]
    phrase, found = _without_predicates(phrase, context)
    left = phrase.text.replace("R", "") if explains else phrase.text
    is_doubtful = _RESTRICTS.search(left) or (
        not _LAYOUT.search(left) and not explains and _MAY_RESTRICT.search(left)
    )
    return Reading((*facts, *found), not is_doubtful and all(r.is_whole for r in readings))


def _is_a_bound(relation: Phrase) -> bool:
    return all(len(chain.operators) > 1 for chain in relation.terms[0])


def _without_predicates(phrase: Phrase, context: Context) -> tuple[Phrase, list[Fact]]:
    facts: list[Fact] = []
    for form in (*_OF_WORDS, *_OF_ROWS, *_OF_ANY):
        for match in reversed(list(re.finditer(rf"\b(?:{form.pattern})(?= |$)", phrase.text))):
            for items in _subjects(form, phrase, match, context):
                try:
                    facts += list(form.read(Subject(items, context), *phrase.groups(match)))
                except NotUnderstood:
                    continue
                phrase = phrase.without(*match.span())
                break
    return phrase, facts


def _subjects(
    form: Form, phrase: Phrase, match: re.Match[str], context: Context
) -> Iterator[tuple[Expression, ...]]:
    """Guess what a predicate is about: the values that follow it, or else those of the sentence."""

    def suits(value: Value) -> bool:
        if form in _OF_WORDS or form is _OF_ANY[0]:
            return not value.counts or value.is_word or not value.is_array or form is _OF_ANY[0]
        return bool(value.counts) if form in _OF_ROWS else True

    after = phrase.cut(match.end())
    if listed := re.match(
        r"(?:(?:positive|nonnegative|integer|number|string|word|array|sequence|:) )*V(?: (?:,|and|, and) V)*",
        after.text,
    ):
        items = after.cut(0, listed.end()).items
        if all(context.values.knows(symbol) for item in items for symbol in symbols_in(item)):
            yield items
            return
    topic = [value for value in context.topic if suits(value)]
    if form in _OF_WORDS:
        words = [value for value in topic if value.is_word]
        topic = words or (
            topic
            if len(topic) == 1 and re.search(r"\b(?:string|character|digit)\b", phrase.text)
            else []
        )
    if len(topic) == 1 or (topic and form not in _OF_ROWS):
        yield tuple(map(symbol_for, topic))
