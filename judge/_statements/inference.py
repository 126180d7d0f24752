"""This infers the format of an input from its statement, and says what it could not read."""

import itertools
from collections.abc import Iterator, Sequence

from propjudge._examples.completion import complete
from propjudge._formats import fitting
from propjudge._formats.compiler import compile_format
from propjudge._formats.inference import Inference
from propjudge._formats.language.parser import parse
from propjudge._formats.language.printer import write
from propjudge._formats.language.syntax import Block, Comment, FormatError
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError
from propjudge._statements.constraints.reading import constrain
from propjudge._statements.draft import Draft
from propjudge._statements.layout_block import read_block
from propjudge._statements.prose import read_layout
from propjudge._statements.statement import Statement

LAYOUT_FROM_SAMPLES = "The layout was not understood, so the format rests on the samples alone."
NO_SAMPLES = "The statement has no samples, so nothing has checked this format."
_MAX_DRAFTS = 40
_MAX_QUOTATION = 300


def infer_format(statement: Statement) -> Inference:
    """Take the first reading of the layout that fits all the samples, and add the constraints."""
    texts = [text for text, _ in statement.samples]
    drafts = []
    for draft in itertools.islice(_drafts(statement), _MAX_DRAFTS):
        try:
            inference = _from_draft(statement, draft, texts)
        except FormatError:
            continue
        if not inference.misfit:
            return inference
        drafts.append(inference)
    if any(text.strip() for text in texts):
        drafts.append(_from_samples(texts))
    if not drafts:
        raise InputError(
            "The statement has neither a layout that can be read nor a sample. Save it with its "
            "samples, or write the format yourself and give it as --input-format."
        )
    return drafts[0] if drafts[-1].misfit else drafts[-1]


def _drafts(statement: Statement) -> Iterator[Draft]:
    yield from read_block(statement)
    yield from read_layout(statement)


def _from_draft(statement: Statement, draft: Draft, texts: Sequence[str]) -> Inference:
    tokens: dict[str, list[str]] = {}
    for number, text in enumerate(texts, 1):
        try:
            for name, found in fitting.tokens_by_name(draft.block, text).items():
                tokens.setdefault(name, []).extend(found)
        except InvalidInput as fault:
            return Inference(write(draft.block), misfit=f"sample {number}, {fault}")
    constrained = constrain(statement, draft, tokens)
    block, guessed = complete(constrained.block, texts)
    quotations = [_readable(sentence) for sentence in constrained.unread]
    notes = [*statement.doubts, *draft.doubts, *([] if texts else [NO_SAMPLES])]
    if guessed := tuple(dict.fromkeys(constrained.guessed + guessed)):
        notes.append(f"What `{'`, `'.join(guessed)}` may be is partly guessed from the samples.")
    comments = [*(f"not understood: {quotation}" for quotation in quotations), *notes]
    text = write((*block, *map(Comment, comments)))
    return Inference(text, (*quotations, *notes), _misfit(parse(text), texts), tuple(quotations))


def _misfit(block: Block, texts: Sequence[str]) -> str:
    compile_format(block)
    faults = ((number, fitting.misfit(block, text)) for number, text in enumerate(texts, 1))
    return next((f"sample {number}, {fault}" for number, fault in faults if fault), "")


def _from_samples(texts: Sequence[str]) -> Inference:
    from propjudge._examples.inference import infer_from_examples  # Few statements need it.

    names = [f"sample {number}" for number in range(1, len(texts) + 1)]
    found = infer_from_examples(texts, names=names)
    return Inference(found.text, (LAYOUT_FROM_SAMPLES, *found.unread), found.misfit)


def _readable(sentence: str) -> str:
    return " ".join(sentence.split())[:_MAX_QUOTATION]
