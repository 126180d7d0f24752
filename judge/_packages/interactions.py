"""An `.interaction` file shows a sample of an interactive or multi-pass problem."""

from collections.abc import Sequence
from itertools import groupby

from propjudge._model.transcript import Speaker, Turn

_SIGNS: dict[Speaker, str] = {"judge": "<", "submission": ">"}
_BETWEEN_PASSES = "---"


def interaction_text(transcript: Sequence[Turn]) -> str:
    passes = (
        "".join(f"{_SIGNS[t.speaker]}{line}\n" for t in turns for line in t.text.splitlines())
        for _, turns in groupby(transcript, lambda turn: turn.run)
    )
    return f"{_BETWEEN_PASSES}\n".join(passes)


def read_interaction(text: str) -> tuple[Turn, ...]:
    """Give a turn for each line. One without a sign is left out."""
    turns, run = [], 1
    for line in text.splitlines():
        run += line.strip() == _BETWEEN_PASSES
        speakers = (speaker for speaker, sign in _SIGNS.items() if line.startswith(sign))
        turns += [Turn(speaker=speaker, text=f"{line[1:]}\n", run=run) for speaker in speakers]
    return tuple(turns)
