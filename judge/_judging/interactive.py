"""This protocol judges interactive and multi-pass problems, and keeps their transcripts."""

import time
from dataclasses import replace

from propjudge._execution.conversation import Call
from propjudge._execution.executor import Executor
from propjudge._execution.named_files import NamedFiles
from propjudge._execution.program import Program
from propjudge._execution.recording import Recorder
from propjudge._execution.verdicts import Fault
from propjudge._judging.outcome import Outcome
from propjudge._judging.protocols import JudgingProtocol
from propjudge._model.case import Case
from propjudge._model.errors import InputError, JudgeError, TooSlow
from propjudge._model.result import Verdict
from propjudge._model.transcript import Turn
from propjudge._parts.feedback import compared_with_answer
from propjudge._parts.interaction import Interaction
from propjudge._parts.parts import Parts
from propjudge._parts.passes import DEADLOCK, Game
from propjudge._parts.solvers import InteractiveSolver
from propjudge._storage.folders import files_in

# Recording slows a game. So it stops after some games, or after a long one, until a failure comes.
_RECORDED_GAMES, _MOST_RECORDED_WRITES = 100, 500
_RETELLING_SECONDS = 1.0
_UNRECORDED = "the transcript is missing: it failed in another way, or not at all, when recorded"
_NOTHING_SAID = (
    "neither side wrote anything. If the interactor should speak first, check that it reads the "
    "hidden input from the file in its first argument, and not from standard input"
)


class InteractiveProtocol(JudgingProtocol):
    def __init__(self, parts: Parts, executor: Executor, files: NamedFiles) -> None:
        if files.input or files.output:
            raise InputError(
                "an interactive or multi-pass problem uses standard streams: leave out "
                "--input-file and --output-file"
            )
        super().__init__(parts, executor, files)
        self._games_to_record = _RECORDED_GAMES
        self._long_game: Outcome | None = None
        """This is the last recorded game, if it was too long to record again lightly."""

    def evaluate(self, program: Program, case: Case, *, warm: bool) -> Outcome:
        records = self._games_to_record > 0
        self._games_to_record -= 1
        outcome, writes = self._play(program, case, warm, records)
        if writes > _MOST_RECORDED_WRITES:
            self._games_to_record = 0
            if outcome.verdict == Verdict.TLE:  # None of that time may be due to recording.
                return _with_transcript(self._play(program, case, warm, False)[0], outcome)
        return self._retold(program, outcome, warm) if outcome.fault and not records else outcome

    def _retold(self, program: Program, failure: Outcome, warm: bool) -> Outcome:
        """Repeat a failure to record it, several times if it does not always happen."""
        if long := self._long_game:
            if (long.case, long.signature) == (failure.case, failure.signature):
                return _with_transcript(failure, long)
            if warm and failure.run.usage.wall > _RETELLING_SECONDS:  # Confirming records it.
                return replace(failure, notes=(*failure.notes, _UNRECORDED))
        time_is_up = time.monotonic() + _RETELLING_SECONDS
        while True:
            recorded, writes = self._play(program, failure.case, warm, True)
            if recorded.signature == failure.signature or time.monotonic() > time_is_up:
                break
        if writes <= _MOST_RECORDED_WRITES:
            self._games_to_record = _RECORDED_GAMES  # One failure is seldom the last.
        return _with_transcript(failure, recorded)

    def _play(self, program: Program, case: Case, warm: bool, records: bool) -> tuple[Outcome, int]:
        recorder = Recorder() if records else None
        call = Call(program, case.group.arguments, files_in(case.group.files), warm)
        game = self._interaction(case).play(call, case.text, case.expected, recorder)
        game = self._with_points_weighed(game, case)
        outcome = Outcome(case, game.run, game.fault, notes=game.notes)
        if feedback := game.feedback:
            outcome = replace(outcome, credit=feedback.credit, comment=feedback.comment)
        if recorder and (game.fault or outcome.credit):
            run = replace(game.run, stdout=recorder.said_by("submission"))
            outcome = replace(outcome, run=run, transcript=_transcript(recorder, game))
        if recorder and not recorder.writes and outcome.signature.kind == DEADLOCK:
            outcome = replace(outcome, notes=(*outcome.notes, _NOTHING_SAID))
        if recorder:
            self._long_game = outcome if recorder.writes > _MOST_RECORDED_WRITES else None
        return outcome, recorder.writes if recorder else 0

    def _with_points_weighed(self, game: Game, case: Case) -> Game:
        """Points have no scale of their own. Only the reference's can show that they are few."""
        given = game.feedback
        if not (given and given.credit) or given.credit.points is None or game.is_checked:
            return game
        feedback = replace(given, accepted=True, message="")
        reference = self._parts.solvers.fastest()
        if isinstance(reference, InteractiveSolver) and not case.is_scored:
            best = reference.play(case.text, case.expected).feedback
            objective = self._interaction(case).definition.objective
            feedback = compared_with_answer(feedback, best or feedback, objective)
        fault = None if feedback.accepted else Fault(Verdict.WA, feedback.message)
        return replace(game, fault=fault, feedback=feedback)

    def objection_to(self, program: Program, outcome: Outcome) -> str | None:
        case, reference = outcome.case, self._parts.solvers.fastest()
        if outcome.signature.kind == DEADLOCK and self._interactor_holds_back(program, case):
            return (
                f"{self._interaction(case).program.title} does not flush its output, so both "
                "sides wait for the other. It must flush after each line"
            )
        if isinstance(reference, InteractiveSolver) and not case.answer_is_stored:
            try:
                reference.play(case.text, case.expected, fresh=True)
            except TooSlow:
                return None
            except JudgeError as error:
                return error.message
        return None

    def _interactor_holds_back(self, program: Program, case: Case) -> bool:
        """Say whether the deadlock comes and goes with the buffering of the interactor's output."""
        call = Call(program, case.group.arguments, files_in(case.group.files))

        def is_stuck(by_terminal: bool) -> bool:
            try:
                game = self._interaction(case).play(
                    replace(call, hears_a_terminal=by_terminal),
                    case.text,
                    case.expected,
                    Recorder(),
                )
            except JudgeError:
                return by_terminal  # This shows nothing, and so must not blame the interactor.
            return bool(game.fault and game.fault.kind == DEADLOCK)

        return all(is_stuck(by_terminal) != by_terminal for by_terminal in (True, False) * 3)

    def _interaction(self, case: Case) -> Interaction:
        assert self._parts.interaction_for
        return self._parts.interaction_for(case.group)


def _transcript(recorder: Recorder, game: Game) -> tuple[Turn, ...]:
    """Mark the turn that was rejected, unless the judge may have objected to a silence instead."""
    turns = list(recorder.transcript())
    if (talk := game.rejected) and (last := recorder.last_read(talk.unread)) is not None:
        is_unanswered = last == len(turns) - 1
        if is_unanswered or talk.unread or talk.interactor_left_first:
            turns[last] = replace(turns[last], rejected=True)
    return tuple(turns)


def _with_transcript(direct: Outcome, recorded: Outcome) -> Outcome:
    """The direct run decides, and the recorded one is shown if it went the same way."""
    if direct.signature == recorded.signature:
        return replace(recorded, run=replace(recorded.run, usage=direct.usage))
    return replace(direct, notes=(*direct.notes, _UNRECORDED)) if direct.fault else direct
