"""This turns a sketch that fits the samples into a draft."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from propjudge._formats.language.syntax import Block, Line, Node, OneOf, Repeat, nodes
from propjudge._statements.draft import Draft, Sentence
from propjudge._statements.prose.cues import Prose
from propjudge._statements.prose.mentions import WORD_KINDS
from propjudge._statements.prose.readings import is_new
from propjudge._statements.prose.sketch import Sketch
from propjudge._statements.prose.trial import Tokens, Trial

_BLANK_LINE = re.compile(
    r"(?<!non-)(?<!non)(?<!no )(?:blank|empty) (?:line|string\b.{0,20} before)|of them is empty"
)


@dataclass(frozen=True)
class Sample:
    lines: list[Tokens]
    """Blank lines are left out."""
    after_blank: set[int]

    @staticmethod
    def of(text: str) -> Sample:
        sample = Sample([], set())
        for line in text.splitlines():
            if tokens := line.split():
                sample.lines.append(tokens)
            else:
                sample.after_blank.add(len(sample.lines))
        return sample


def finish(prose: Prose, sketch: Sketch, samples: list[Sample], trials: list[Trial]) -> Draft:
    block = sketch.block
    doubts = list(dict.fromkeys(_doubts(prose, sketch)))
    if spacing := next(filter(_BLANK_LINE.search, prose.sentences), None):
        block = tuple(_with_blank_lines(block, samples, trials))
        if block == sketch.block:
            doubts.append(f"The samples did not show where the blank lines go: {spacing}")
    symbols: dict[str, str] = {}
    for value in sketch.values:
        if value.symbol:
            is_second = value.symbol.indexed and value.symbol.key in symbols
            symbols.setdefault(
                value.symbol.key + ("_i" if is_second and value.name.endswith("_i") else ""),
                value.name,
            )
    return Draft(
        block,
        symbols=symbols,
        sentences=tuple(_sentences(prose, sketch, symbols)),
        first={value.name: value.first for value in sketch.values if value.first != 1},
        words=frozenset(v.name for v in sketch.values if v.kind in WORD_KINDS),
        doubts=tuple(doubts),
    )


def _with_blank_lines(block: Block, samples: list[Sample], trials: list[Trial]) -> Iterator[Node]:
    for node in block:
        if isinstance(node, Repeat):
            yield replace(node, body=tuple(_with_blank_lines(node.body, samples, trials)))
            continue
        if isinstance(node, Line):
            blanks = [
                start in sample.after_blank
                for sample, trial in zip(samples, trials, strict=True)
                for start in trial.starts.get(node, [])
            ]
            if blanks and all(blanks):
                yield Line(())
        yield node


def _sentences(prose: Prose, sketch: Sketch, symbols: dict[str, str]) -> Iterator[Sentence]:
    names: tuple[str, ...] = ()
    renamed: dict[str, str] = {}
    for number, text in enumerate(prose.sentences):
        values = [v for v in sketch.values if prose.cues[v.clause].clause.sentence == number]
        names = tuple(value.name for value in values) or names
        renamed = renamed | {
            value.symbol.key: value.name
            for value in values
            if value.symbol and value.name not in symbols.values()
        }
        yield Sentence(text, names, renamed)


def _doubts(prose: Prose, sketch: Sketch) -> Iterator[str]:
    """Quote each sentence that the samples stood in for, or whose value was left out."""
    bounded = {symbol.key for cue in prose.cues for symbol in cue.clause.bounded} - {"i", "j"}
    has_queries = any(isinstance(node, OneOf) for node in nodes(sketch.block))
    for at, cue in enumerate(prose.cues):
        said = [m for m in cue.mentions if m.rank == 0 and m.kind and is_new(m, sketch)]
        is_left_out = cue.names_line and any(m.symbols[0].key in bounded for m in said)
        if at in sketch.guesses or (is_left_out and not cue.is_remark and not has_queries):
            sentence = prose.sentences[cue.clause.sentence]
            yield f"The samples had to settle the layout for: {sentence}"
