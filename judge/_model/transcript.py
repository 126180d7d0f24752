"""A transcript holds what an interactor and a submission said to each other."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Speaker = Literal["judge", "submission"]


@dataclass(frozen=True, kw_only=True)
class Turn:
    """A turn is what one side wrote before the other wrote again."""

    speaker: Speaker
    text: str
    run: int = 1
    """In a multi-pass problem, this counts the submission's runs."""
    skipped: int = 0
    """This many turns are left out before this one."""
    rejected: bool = False
    """The judge rejected the submission when it had read this turn, and no later one."""


def said_by(speaker: Speaker, transcript: Iterable[Turn]) -> str:
    return "".join(turn.text for turn in transcript if turn.speaker == speaker)
