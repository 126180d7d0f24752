"""This searches for the layouts that stay closest to the words, and that every sample fits."""

import heapq
import itertools
import re
from collections.abc import Iterator

from propjudge._statements.draft import Draft
from propjudge._statements.prose.clauses import split_clauses, split_sentences
from propjudge._statements.prose.cues import Prose, read_cues
from propjudge._statements.prose.finishing import Sample, finish
from propjudge._statements.prose.moves import after_clause, before_clause, skip_cost, within_clause
from propjudge._statements.prose.sketch import Moves, Sketch
from propjudge._statements.prose.trial import Misfit, Trial
from propjudge._statements.statement import Statement

_MOST_CLAUSES = 120
_MOST_SKETCHES = 4000
_MOST_TOKENS = 2_000_000
"""The search ends once it has tried that many sketches, or read that many tokens of samples."""
_HACKS = re.compile(r"^(?:Hacks?\b|To (?:make a )?hack|For hacks)", re.MULTILINE)


def read_layout(statement: Statement) -> Iterator[Draft]:
    """Give the layouts that the input section may describe, best first. All fit the samples."""
    sentences = split_sentences(_HACKS.split(statement.input)[0])
    cues = read_cues(list(itertools.islice(split_clauses(sentences), _MOST_CLAUSES)))
    prose = Prose(cues, sentences, statement.story)
    samples = [Sample.of(text) for text, _ in statement.samples]
    size = sum(len(line) for sample in samples for line in sample.lines)
    budget = min(_MOST_SKETCHES, max(1000, _MOST_TOKENS // (size + 1)))
    order = itertools.count()
    waiting = [(0.0, 0, next(order), Sketch())]
    seen: set[tuple[int, Sketch]] = set()
    fits: dict[Sketch, bool] = {}
    while waiting and len(seen) + len(waiting) < budget:
        cost, done, _, sketch = heapq.heappop(waiting)
        if (done, sketch) in seen:
            continue
        seen.add((done, sketch))
        if sketch not in fits:
            fits[sketch] = _trials(sketch, samples, finished=False) is not None
        if not fits[sketch]:
            continue
        at = -done  # Of two sketches that cost the same, the one that is further on comes first.
        if at < len(cues):
            for extra, moved in _moves(prose, at, sketch):
                heapq.heappush(waiting, (round(cost + extra, 2), done - 1, next(order), moved))
        elif sketch.top.body and (trials := _trials(sketch, samples, finished=True)) is not None:
            yield finish(prose, sketch, samples, trials)


def _moves(prose: Prose, at: int, sketch: Sketch) -> Moves:
    cue = prose.cues[at]
    for cost, ready in before_clause(prose, at, sketch):
        if ready is sketch or not ready.top.body:
            yield cost + skip_cost(cue, ready), ready
        for extra, added in within_clause(prose, at, ready):
            for last, moved in after_clause(prose, at, added):
                yield cost + extra + last, moved


def _trials(sketch: Sketch, samples: list[Sample], *, finished: bool) -> list[Trial] | None:
    """Try the sketch on every sample, and give None if one of them rules it out."""
    kinds = {value.name: value.kind for value in sketch.values}
    growing = sketch.top.body[-1] if sketch.top.body and not finished else None
    trials = [Trial(sample.lines, kinds, growing) for sample in samples]
    block = sketch.block
    try:
        for trial in trials:
            trial.read(block, unfinished=0 if finished else len(sketch.frames) - 1)
    except Misfit:
        return None
    return None if finished and any(trial.next_line for trial in trials) else trials
