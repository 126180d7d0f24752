"""A recorder keeps the start and the end of a conversation, however long that is."""

from collections import deque
from dataclasses import replace

from propjudge._execution.streams import Ends
from propjudge._model.text import decode, storable
from propjudge._model.transcript import Speaker, Turn

FIRST_TURNS, LAST_TURNS = 60, 140
KEPT_BYTES = 64 * 1024
"""The turns that are kept share this many bytes."""


class Recorder:
    def __init__(self) -> None:
        self._clear()

    def begin(self, run: int) -> None:
        """Start a pass. The first one replaces whatever was recorded before."""
        if run == 1:
            self._clear()
        self._run = run

    def _clear(self) -> None:
        self._run = 1
        self.writes = 0
        self._first: list[tuple[Speaker, int, Ends]] = []
        self._last: deque[tuple[Speaker, int, Ends]] = deque(maxlen=LAST_TURNS)
        self._latest: tuple[Speaker, int, Ends] | None = None
        self._turns = 0

    def add(self, speaker: Speaker, data: bytes) -> None:
        turn = self._latest
        if not (turn and turn[0] == speaker and turn[1] == self._run):
            turn = self._latest = speaker, self._run, Ends()
            self._turns += 1
            (self._first if self._turns <= FIRST_TURNS else self._last).append(turn)
        self.writes += 1
        turn[2].add(data)

    def transcript(self) -> tuple[Turn, ...]:
        kept = [*self._first, *self._last]
        turns = [
            Turn(
                speaker=who, run=run, text=storable(decode(said.cut(KEPT_BYTES // len(kept) // 2)))
            )
            for who, run, said in kept
        ]
        if skipped := self._turns - len(turns):
            turns[FIRST_TURNS] = replace(turns[FIRST_TURNS], skipped=skipped)
        return tuple(turns)

    def last_read(self, unread: int) -> int | None:
        """Find the last turn that the judge read from in this pass, if it left so many bytes."""
        kept = [*self._first, *self._last]
        oldest = FIRST_TURNS if self._turns > len(kept) else 0
        for index in reversed(range(oldest, len(kept))):
            who, run, said = kept[index]
            if who == "submission" and run == self._run:
                if not unread or unread < said.length:
                    return index
                unread -= said.length
        return None

    def said_by(self, speaker: Speaker) -> bytes:
        turns = (said for who, _, said in (*self._first, *self._last) if who == speaker)
        return b"".join(map(bytes, turns))
