"""This module runs a submission and an interactor, each reading what the other writes.

It only measures: who left first, who idled, and whether both were stuck. docs/interactive.md has
the verdicts that follow.
"""

import contextlib
import math
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial

from propjudge._execution.activity import IS_VISIBLE, Activity, Doing
from propjudge._execution.executor import Executor
from propjudge._execution.launch import wall_limit
from propjudge._execution.launcher.messages import RunRequest
from propjudge._execution.links import Link, RecordedLink
from propjudge._execution.program import Program, Run
from propjudge._execution.side import Side
from propjudge._execution.streams import Events
from propjudge._model.result import Limits
from propjudge._model.transcript import Speaker
from propjudge._storage.files import MIB

Record = Callable[[Speaker, bytes], None]

_SOONEST_LOOK, _LATEST_LOOK = 0.015, 0.05
_PATIENCE = 0.01
_PATIENCE_WITH_THREADS = 0.75
"""A program with threads or timers is given this many seconds to wake by itself."""
_RECENTLY = 0.25
"""An interactor that has read or answered within this many seconds is still doing so."""
_GRACE = 0.5
"""An interactor has this long to finish with what a submission wrote before it crashed."""


@dataclass(frozen=True)
class Call:
    """A call says how one side is started."""

    program: Program
    arguments: Sequence[str] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    warm: bool = False
    time_limit: float | None = None
    """This replaces the program's own."""
    may_share: bool = False
    """If so, a warm run may take place in the process of the one before."""
    hears_a_terminal: bool = False
    """If so, the other side of a recorded conversation writes to a terminal."""

    @property
    def seconds(self) -> float:
        return self.program.limits.time if self.time_limit is None else self.time_limit

    def request(self, wall: float) -> RunRequest:
        return RunRequest(
            arguments=list(self.arguments),
            warm=self.warm,
            cpu_limit=self.seconds,
            wall_limit=wall,
            is_piped=True,
            may_share=self.may_share,
        )


class Impasse(Enum):
    """The judge ends both sides when they reach one of these."""

    BOTH_READ = auto()
    UNREAD_OUTPUT = auto()
    """The submission cannot write, because the interactor no longer reads."""
    FLOOD = auto()
    ENDLESS = auto()
    """The interactor is still hearing from the submission when its own time runs out."""


@dataclass(frozen=True, kw_only=True)
class Conversation:
    interactor: Run
    submission: Run
    interactor_left_first: bool
    """It ended while the submission's output was still open."""
    impasse: Impasse | None = None
    unread: int = 0
    """The interactor never read this many of the submission's last bytes, if they were recorded."""


def flood_limit(limits: Limits) -> int:
    """Give the MiB that a submission may write. A problem's own limit is meant for answers."""
    return max(limits.output, Limits().output)


def converse(
    executor: Executor,
    interactor: Call,
    submission: Call,
    *,
    accepting: Callable[[Run], bool],
    record: Record | None = None,
) -> Conversation:
    """Run both to their end. The submission is ended once the interactor is not `accepting`."""
    events = Events()
    with contextlib.ExitStack() as stack:
        launchers = stack.enter_context(executor.launching(interactor.program, submission.program))
        if record:
            down: Link = RecordedLink(
                events, partial(record, "judge"), by_terminal=submission.hears_a_terminal
            )
        else:
            down = Link(events)
        stack.callback(down.close)
        up = RecordedLink(events, partial(record, "submission")) if record else Link(events)
        stack.callback(up.close)
        ours = Side(launchers[0], interactor.program, events, up, down)
        stack.callback(ours.close)
        theirs = Side(launchers[1], submission.program, events, down, up)
        stack.callback(theirs.close)
        # Waiting for the other side is nobody's fault, so these only end what the watch misses.
        idling = wall_limit(submission.seconds)
        ours.start(interactor.request(2 * idling + interactor.seconds), interactor.files)
        theirs.start(submission.request(idling + interactor.seconds), submission.files)
        talk = _Watch(ours, theirs, events, accepting).run()
        if isinstance(up, RecordedLink):
            talk = replace(talk, unread=up.unread)
    if ours.stopped_for and talk.interactor.status != -signal.SIGKILL:
        executor.close(interactor.program)  # The signal came late, and may have hit a resident.
    return talk


class _Watch:
    """The watch handles each side's end, and meanwhile looks now and then at what they do."""

    def __init__(
        self, interactor: Side, submission: Side, events: Events, accepting: Callable[[Run], bool]
    ) -> None:
        self._interactor, self._submission = interactor, submission
        self._events = events
        self._accepting = accepting
        self._allowed_idling = wall_limit(submission.limits.time)
        self._interactor_left_first = False
        self._impasse: Impasse | None = None
        self._grace_ends = math.inf
        self._unchanged_seconds = 0.0
        self._heard = self._said = 0
        self._last_heard_at = self._last_busy_at = -math.inf
        self._pauses = 0.0
        """The interactor has slept this long between questions."""

    def run(self) -> Conversation:
        interactor, submission = self._interactor, self._submission
        interactor.attend(self._interactor_ended)
        submission.attend(self._submission_ended)
        if not IS_VISIBLE:
            interactor.outgoing.hang_up()  # Nothing would tell that it has closed its output.
        started = looked = time.monotonic()
        while not (interactor.result and submission.result):
            pause = min(max(_SOONEST_LOOK, (looked - started) / 4), _LATEST_LOOK)
            self._events.attend(until=looked + pause)
            if (now := time.monotonic()) >= looked + pause:
                self._look(min(now - looked, 2 * pause))  # The judge may have been suspended.
                looked = time.monotonic()
        return Conversation(
            interactor=interactor.result,
            submission=submission.result,
            interactor_left_first=self._interactor_left_first,
            impasse=self._impasse,
        )

    def _interactor_ended(self) -> None:
        run, submission = self._interactor.finish(collect=True), self._submission
        self._interactor_left_first = submission.outgoing.is_open
        is_hearing = time.monotonic() < self._last_heard_at + _RECENTLY
        if run.stopped_for == "cpu" and is_hearing and not submission.has_ended_well:
            self._impasse = self._impasse or Impasse.ENDLESS
        if not self._accepting(run):
            submission.stop("interactor")
        self._interactor.outgoing.hang_up()

    def _submission_ended(self) -> None:
        run, submission = self._submission.finish(collect=False), self._submission
        if self._interactor.result:
            return
        submission.incoming.discard()
        if run.status and not run.stopped_for and IS_VISIBLE:
            # One that answers wrongly and crashes at once would otherwise race the interactor.
            self._grace_ends = time.monotonic() + _GRACE
        elif run.stopped_for == "wall" and time.monotonic() < self._last_busy_at + _RECENTLY:
            self._end(Impasse.ENDLESS)  # The interactor would run out of time on what is left.
        else:
            submission.outgoing.hang_up()

    def _look(self, seconds: float) -> None:
        living = [side for side in (self._interactor, self._submission) if not side.result]
        before = [side.activity for side in living]
        for side in living:
            self._look_at(side, seconds, is_alone=len(living) == 1)
        now = [side.activity for side in living]
        is_stuck = now == before and all(activity.waits_for_partner for activity in now)
        self._unchanged_seconds = self._unchanged_seconds + seconds if is_stuck else 0
        if not self._interactor.result:
            self._note_progress()
        if self._pauses > self._allowed_idling and not self._submission.has_ended_well:
            self._end(Impasse.ENDLESS)
        elif self._submission.result:
            is_working = self._interactor.activity.doing is Doing.WORKING
            if not is_working or time.monotonic() > self._grace_ends:
                self._submission.outgoing.hang_up()
        elif impasse := self._impasse_now(now):
            self._end(impasse)

    def _end(self, impasse: Impasse) -> None:
        self._impasse = self._impasse or impasse
        self._interactor.stop("impasse")
        self._submission.stop("impasse")

    def _note_progress(self) -> None:
        """An interactor that sleeps between questions has not stalled."""
        interactor, heard, said = self._interactor, self._heard, self._said
        self._heard = max(heard, interactor.observer.count("rchar"))
        self._said = max(said, interactor.observer.count("wchar"))
        if is_hearing := self._heard > heard > 0:
            self._last_heard_at = time.monotonic()
        # It may have read many questions at once, and then only its answers show that it works.
        is_answering = self._said > said and self._submission.activity.doing is not Doing.READING
        if is_hearing or is_answering:
            self._last_busy_at = time.monotonic()
            self._pauses += interactor.idle_seconds
            interactor.idle_seconds = 0

    def _look_at(self, side: Side, seconds: float, *, is_alone: bool) -> None:
        side.activity = activity = side.observer.activity()
        if activity.doing is Doing.WORKING:
            return
        # A submission must not turn its crash or its timeout into a rejection by closing early.
        may_hang_up = side is self._interactor or activity.waits_for_partner
        if may_hang_up and side.outgoing.is_open and side.observer.has_closed_stdout():
            # A program that is ending closes it too, but is not asleep before and after.
            if side.observer.activity() == activity:
                side.outgoing.hang_up()
                side.activity = Activity()
        elif is_alone or not activity.waits_for_partner:
            side.idle_seconds += seconds
        if side.idle_seconds > self._allowed_idling:
            side.stop("wall")

    def _impasse_now(self, activities: list[Activity]) -> Impasse | None:
        interactor, submission = self._interactor, self._submission
        # Each count also takes in other files, such as standard error. The lesser is the pipe's.
        most = flood_limit(submission.limits) * MIB
        if self._heard > most and submission.observer.count("wchar") > most:
            return Impasse.FLOOD
        may_wake = any(activity.may_wake_by_itself for activity in activities)
        if self._unchanged_seconds < (_PATIENCE_WITH_THREADS if may_wake else _PATIENCE):
            return None
        if submission.activity.doing is Doing.WRITING:
            return Impasse.UNREAD_OUTPUT
        return None if interactor.result else Impasse.BOTH_READ
