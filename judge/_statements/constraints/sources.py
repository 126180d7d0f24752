"""This finds the sentences of a statement that may constrain its input, and reads each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from propjudge._statements.constraints.clauses import Reading, read_sentence
from propjudge._statements.constraints.descriptions import PROMISE, read_description
from propjudge._statements.constraints.facts import Context
from propjudge._statements.constraints.phrases import Phrase, read_phrase
from propjudge._statements.constraints.values import Values
from propjudge._statements.draft import Draft
from propjudge._statements.prose.clauses import split_sentences
from propjudge._statements.statement import Statement

_MAX_SENTENCE = 1000
_PROMISES = re.compile(
    r"guarantee|(?:may|can) assume|(?:input|test)s?(?: \w+){0,2} (?:is|are) (?:given|such|generated)",
    re.I,
)
_PROVABLE = re.compile(
    r"\b(?:can|could|may) be (?:shown|prove[dn])|\b(?:we|one) can (?:show|prove)|\bunder (?:the|these)(?: given)? constraints"
    r"|constraints(?: of (?:this|the) problem)? guarantee",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Finding:
    sentence: str
    reading: Reading


def read_statement(statement: Statement, draft: Draft, values: Values) -> Iterator[Finding]:
    def prepared(
        sentence: str, names: tuple[str, ...] = (), values: Values = values
    ) -> tuple[Phrase, Context]:
        if len(sentence) > _MAX_SENTENCE:
            return Phrase("X R", ((), ())), Context(values)
        phrase, indices = read_phrase(sentence, values)
        topic = tuple(values.by_name[name] for name in names if name in values.by_name)
        return phrase, Context(values, topic, indices)

    for line in statement.constraints.splitlines():
        heading = ""
        for sentence in split_sentences(line):
            if not _PROVABLE.search(sentence):
                yield Finding(sentence, read_sentence(*prepared(heading + sentence)))
    for described in draft.sentences:
        if not _PROVABLE.search(described.text):
            yield Finding(
                described.text,
                read_description(
                    *prepared(described.text, described.names, values.renamed(described.symbols))
                ),
            )
    for sentence in split_sentences(f"{statement.story}\n{statement.output}"):
        if _PROMISES.search(sentence) and not _PROVABLE.search(sentence):
            phrase, context = prepared(sentence)
            promise = PROMISE.search(phrase.text)
            yield Finding(
                sentence, read_sentence(phrase.cut(promise.start() if promise else 0), context)
            )
