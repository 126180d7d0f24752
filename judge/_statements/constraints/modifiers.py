"""This finds the predicates within a description, such as "$n$ distinct positive integers"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from propjudge._formats.language.syntax import Expression
from propjudge._statements.constraints import predicates, spellings, structures
from propjudge._statements.constraints.alphabets import ALPHABET
from propjudge._statements.constraints.amounts import AMOUNT, BETWEEN, Subject, amount
from propjudge._statements.constraints.facts import Context, Fact, Facts, Form, Span
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.subjects import symbol_for
from propjudge._statements.constraints.values import Value
from propjudge._statements.formula_tree import NotUnderstood


def _differ_within_line(subject: Subject) -> Facts:
    uses = subject.uses
    if len(uses) > 1 and not any(use.value.is_array for use in uses):
        return structures.all_differ([[use] for use in uses])
    if len(uses) > 1 and len(subject.items) > 1:
        raise NotUnderstood
    return structures.distinct(subject.singles, subject.context, Span.LINE)


_NOUN = r"(?= (?:(?:positive|nonnegative|distinct) )?(?:integer|number|string|word|element|V))"
_EACH = (
    r"(?:all (?:character |letter |one )?(?:(?:of|in) (?:which|them|string|it|V) )?"
    r"(?:is |(?=either|L))"
    r"|which is )"
)
_OF_WORDS = (
    spellings.BALANCED,
    Form(
        "of $n$ lowercase letters",
        rf"(?:consist of|of|contain|with(?: only)?|has) (?:({AMOUNT}) {spellings.CLASS_AHEAD})?"
        rf"({ALPHABET})(?: only)?",
        spellings.spelled,
        cues="L letter digit character zero string",
    ),
    Form(
        "each either `0` or `1`",
        rf"{_EACH}(?:either |one of |equal to )?()({ALPHABET})",
        spellings.spelled,
        cues="L letter digit character zero",
    ),
    spellings.SIZE,
    Form(
        "of length $n$",
        rf"(?:of|with|has) (?:length|size) (?:of )?({AMOUNT}|even|odd)",
        spellings.length,
        cues="length size",
    ),
    spellings.LEADING_ZEROS,
)
_OF_ROWS = (
    replace(
        predicates.ORDER,
        pattern=f"(?=sorted|given|listed|in |strictly){predicates.ORDER.pattern}(?! of)",
    ),
    predicates.PERMUTATION,
)
_OF_ANY = (
    spellings.BINARY,
    Form("distinct integers", f"distinct{_NOUN}", _differ_within_line),
    replace(predicates.TRAIT, pattern=f"(?<!of )(?<!of all ){predicates.TRAIT.pattern}{_NOUN}"),
    replace(predicates.SIGN, pattern=f"(?<!of ){predicates.SIGN.pattern}{_NOUN}"),
    predicates.DECIMALS,
    Form(
        "integers from $1$ to $k$",
        r"(?:(?<=integer )|(?<=number )|(?<=integer , )|(?<=V , ))(?:all (?:is )?|that )?"
        rf"({BETWEEN}|at most [VE])(?= [,.—–-]| denoting|$)",
        amount,
    ),
)
_NAMED_NEXT = re.compile(
    r"(?:(?:positive|nonnegative|distinct|integer|number|string|word|array|sequence|:) )*V"
    r"(?: (?:,|and|, and) V)*"
)


def without_modifiers(phrase: Phrase, context: Context) -> tuple[Phrase, list[Fact]]:
    """Give what is left of the phrase, and the facts that were taken out of it."""
    facts: list[Fact] = []
    for form in (form for form in (*_OF_WORDS, *_OF_ROWS, *_OF_ANY) if form.suits(phrase.text)):
        for match in reversed(list(re.finditer(rf"\b(?:{form.pattern})(?= |$)", phrase.text))):
            for items in _subjects(form, phrase, match, context):
                try:
                    facts += list(form.read(Subject(items, context), *phrase.groups(match)))
                except NotUnderstood:
                    continue
                phrase = phrase.without(*match.span())
    return phrase, facts


def _subjects(
    form: Form, phrase: Phrase, match: re.Match[str], context: Context
) -> Iterator[tuple[Expression, ...]]:
    """Say what a predicate is about: the values that follow it, or else those of the sentence."""
    after = phrase.cut(match.end())
    if listed := _NAMED_NEXT.match(after.text):
        yield after.cut(0, listed.end()).items
    elif topic := _suited(form, phrase, context.topic):
        yield tuple(map(symbol_for, topic))


def _suited(form: Form, phrase: Phrase, topic: tuple[Value, ...]) -> list[Value]:
    words = [value for value in topic if value.is_word]
    rows = [value for value in topic if value.counts]
    if form in _OF_WORDS:
        is_spelled = re.search(r"\b(?:string|character|digit|zero and one)\b", phrase.text)
        is_explained = re.search("[—–]|length of|number of", phrase.text) and not rows
        return words or (list(topic) if len(topic) == 1 and is_spelled and not is_explained else [])
    if form in _OF_ROWS:
        return rows if len(rows) == 1 else []
    if form is spellings.BINARY:
        return words or [value for value in rows if value.is_array]
    # In "$k$, and then $k$ distinct integers" only the array is meant.
    return [value for value in topic if value.is_array] or list(topic)
