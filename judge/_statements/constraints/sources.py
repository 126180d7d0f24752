"""This finds the sentences of a statement that may constrain its input, and reads each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from propjudge._statements.constraints.clauses import Reading, read_sentence
from propjudge._statements.constraints.descriptions import PROMISE, read_description
from propjudge._statements.constraints.facts import Context, names_of
from propjudge._statements.constraints.phrases import Phrase, read_phrase
from propjudge._statements.constraints.qualifiers import options_of
from propjudge._statements.constraints.restrictions import sounds_restrictive
from propjudge._statements.constraints.values import Values
from propjudge._statements.draft import Draft, Sentence
from propjudge._statements.prose.clauses import split_sentences
from propjudge._statements.statement import Statement

_MAX_SENTENCE = 1000
_MAX_SENTENCES = 150
_TOO_MANY = f"The sentences of a section after its first {_MAX_SENTENCES}."
_PROMISES = re.compile(
    r"(?<!not )(?<!to )guarantee(?:d|s? that)|(?:may|can) assume|\bit is known that"
    r"|(?:input|test)s?(?: \w+){0,2} (?:is|are) (?:such|generated)",
    re.IGNORECASE,
)
_PROVABLE = re.compile(
    r"\b(?:can|could|may) be (?:shown|prove[dn])|\b(?:we|one) can (?:show|prove)"
    r"|\b(?:under|within) (?:the|these)(?: given)? constraints"
    r"|constraints(?: of (?:this|the) problem)? guarantee",
    re.IGNORECASE,
)
_CLAIM = re.compile(r"\((?=[^()]*\\[lg]e)[^()]*\)|\\[lg]eq?\b")
_FIRST_TOKEN = re.compile(r"[\s\"'`$«“-]*?(?:\\texttt\{)?(\w+|[?+!-])[}$` ~\\]+[A-Za-z]\b")


@dataclass(frozen=True)
class Finding:
    sentence: str
    reading: Reading


def read_statement(statement: Statement, draft: Draft, values: Values) -> Iterator[Finding]:
    listed = list(map(Sentence, split_sentences(statement.constraints)))
    told = list(map(Sentence, split_sentences(f"{statement.story}\n{statement.output}")))
    if max(map(len, (listed, draft.sentences, told))) > _MAX_SENTENCES:
        yield Finding(_TOO_MANY, Reading(is_whole=False))
    for sentence in listed[:_MAX_SENTENCES]:
        if not _PROVABLE.search(sentence.text):
            yield Finding(sentence.text, read_sentence(*_prepared(sentence, values)))
    for sentence in draft.sentences[:_MAX_SENTENCES]:
        if not _PROVABLE.search(sentence.text) or _CLAIM.search(sentence.text):
            reading = read_description(*_prepared(sentence, values))
            yield Finding(sentence.text, _for_its_query(reading, sentence.text, values))
    for sentence in told[:_MAX_SENTENCES]:
        if reading_of_story := _read_story(sentence, values):
            yield Finding(sentence.text, reading_of_story)


def _prepared(sentence: Sentence, values: Values) -> tuple[Phrase, Context]:
    if len(sentence.text) > _MAX_SENTENCE:
        return Phrase("( X )", ((),)), Context(values)
    values = values.renamed(sentence.symbols)
    phrase, indices = read_phrase(sentence.text, values)
    topic = tuple(values.by_name[name] for name in sentence.names if name in values.by_name)
    return phrase, Context(values, topic, indices)


def _for_its_query(reading: Reading, sentence: str, values: Values) -> Reading:
    """Keep the bounds that follow a form such as `2 l r` to that type of query."""
    start = _FIRST_TOKEN.match(sentence)
    if not start or start[1] not in options_of(values)[1]:
        return reading
    return replace(reading, facts=tuple(replace(fact, tags=(start[1],)) for fact in reading.facts))


def _read_story(sentence: Sentence, values: Values) -> Reading | None:
    if _PROMISES.search(sentence.text) and not _PROVABLE.search(sentence.text):
        phrase, context = _prepared(sentence, values)
        promise = PROMISE.search(phrase.text)
        promised = phrase.cut(promise.start() if promise else 0)
        reading = read_sentence(promised, context)
        # "You may assume that walking takes no time" is more often a rule of the story.
        is_of_input = "guarantee" in phrase.text or sounds_restrictive(promised)
        return reading if is_of_input or reading.is_whole else None
    start = _FIRST_TOKEN.match(sentence.text)
    if start and start[1] in options_of(values)[1] and _CLAIM.search(sentence.text):
        facts = read_description(*_prepared(sentence, values)).facts
        own = (
            f
            for f in facts
            if any(values.by_name[n].in_option for n in names_of(f.rule) if n in values.by_name)
        )
        return _for_its_query(Reading(tuple(own)), sentence.text, values)
    return None
