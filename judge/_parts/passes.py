"""A referee takes a submission through an interactive or multi-pass problem, and gives the verdict.

It is the interactor, or else the checker that asks for further passes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from propjudge._execution.conversation import Call, Conversation, Impasse, converse, flood_limit
from propjudge._execution.executor import Executor
from propjudge._execution.program import Program, Run
from propjudge._execution.recording import Recorder
from propjudge._execution.verdicts import Fault, fault_of, thread_fault
from propjudge._model.errors import JudgeError
from propjudge._model.result import Usage, Verdict
from propjudge._model.script import Convention, Objective
from propjudge._model.text import decode, encode
from propjudge._parts.feedback import Feedback, feedback_of, message_of

DEADLOCK = "deadlock"
"""This is the kind of the fault when both sides wait to read."""

_NEXT_INPUT = "feedback/nextpass.in"
_LINES_OF_STDERR = 3
_REJECTS = "the interactor rejects it"


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game is what came of all the passes on one input."""

    run: Run
    """This is the submission's last run, with the most that any of them used."""
    fault: Fault | None
    feedback: Feedback | None
    """This is None if the referee did not get to judge, or if a fault takes precedence."""
    output: str = ""
    """A testlib interactor wrote this for the checker."""
    last_input: str = ""
    is_checked: bool = False
    """If so, the feedback is that checker's."""
    notes: tuple[str, ...] = ()
    rejected: Conversation | None = None
    """This is the last pass, if the referee itself rejected it outright."""

    @property
    def has_passed(self) -> bool:
        """Say whether the submission has earned anything, if only a part of the credit."""
        return _lets_go_on(self.feedback)


class RefereeFailed(JudgeError):
    """The referee ended without a verdict. `run` is its own run."""

    convention: Convention = "icpc"
    run: Run | None = None
    game: Game | None = None
    """This is how the game would have ended, had the referee rejected the submission instead."""


@dataclass(frozen=True, kw_only=True)
class Referee:
    executor: Executor
    program: Program
    title: str
    convention: Convention
    is_interactor: bool = True
    passes: int = 1
    arguments: tuple[str, ...] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    objective: Objective = "max"

    def play(
        self, submission: Call, input: str, answer: str, recorder: Recorder | None = None
    ) -> Game:
        """Do every pass. Raise JudgeError if the referee is at fault."""
        given, usage = encode(input), Usage()
        kept: dict[str, bytes] = {}
        for number in range(1, self.passes + 1):
            if recorder:
                recorder.begin(number)
            try:
                game, left = self._pass(submission, given, encode(answer), kept, recorder)
                following = self._next_input(game, left, number)
            except JudgeError as error:
                error.input = input
                error.args = error.message, input
                raise
            usage = _larger(usage, game.run.usage)
            if following is None:
                break
            given = following
            kept = {name: data for name, data in left.items() if name.startswith("feedback/")}
            kept.pop(_NEXT_INPUT, None)
        fault = game.fault
        if fault and self.passes > 1:
            fault = replace(fault, message=f"in pass {number}, {fault.message}")
        return replace(game, run=replace(game.run, usage=usage), fault=fault)

    def _next_input(self, game: Game, left: Mapping[str, bytes], number: int) -> bytes | None:
        if not game.has_passed:
            return None
        if self.convention == "testlib":
            return left.get("output", b"") if number < self.passes else None
        if _NEXT_INPUT not in left:
            return None
        if number == self.passes:
            cure = "; if that is meant, say how many with --passes" * (number == 1)
            raise JudgeError(f"{self.title} asks for pass {number + 1}, which is too many{cure}")
        return left[_NEXT_INPUT]

    def _pass(
        self,
        submission: Call,
        input: bytes,
        answer: bytes,
        kept: Mapping[str, bytes],
        recorder: Recorder | None,
    ) -> tuple[Game, Mapping[str, bytes]]:
        """Give the result of one pass, and the files that the referee has left."""
        call = self._call(input, answer, kept, submission.warm)
        if self.is_interactor:
            talk = converse(
                self.executor,
                call,
                submission,
                accepting=lambda run: _lets_go_on(self._feedback(run)),
                record=recorder.add if recorder else None,
            )
        else:
            run = self._run(submission, input)
            if recorder:
                recorder.add("judge", input)
                recorder.add("submission", run.stdout)
            if fault := fault_of(run, submission.program.language):
                return Game(run=run, fault=fault, feedback=None), {}
            judged = self._run(call, run.stdout)
            talk = Conversation(interactor=judged, submission=run, interactor_left_first=False)
        left = talk.interactor.files
        if talk.impasse:
            run, language = talk.submission, submission.program.language
            was_stopped = run.stopped_for in ("impasse", "interactor")
            fault = thread_fault(run, language) if was_stopped else fault_of(run, language)
            return Game(run=run, fault=fault or _stuck(talk), feedback=None), {}
        if (feedback := self._feedback(talk.interactor)) is None:
            raise self._failure(talk, submission.program)
        if _NEXT_INPUT in left and not _lets_go_on(feedback):
            raise JudgeError(f"{self.title} both rejects the submission and writes nextpass.in")
        game = _game(talk, submission.program, feedback)
        if talk.interactor.warm:  # A failure must then be confirmed as after any warm start.
            game = replace(game, run=replace(game.run, warm=True))
        return replace(game, output=decode(left.get("output", b"")), last_input=decode(input)), left

    def alone(self, said: bytes, input: str, answer: str) -> Run:
        """Run the referee as if a submission had written this and ended."""
        return self._run(self._call(encode(input), encode(answer), {}, True), said)

    def _run(self, call: Call, stdin: bytes) -> Run:
        return self.executor.run(
            call.program,
            stdin,
            call.arguments,
            warm=call.warm,
            time_limit=call.time_limit,
            files=call.files,
            collect=call.program is self.program,
        )

    def _call(self, input: bytes, answer: bytes, kept: Mapping[str, bytes], warm: bool) -> Call:
        files = {**self.files, "input": input, "answer": answer}
        if self.convention == "icpc":
            names, files = ("input", "answer", "feedback/"), {**files, "feedback/": b"", **kept}
        else:
            names = ("input", "output", "answer")
        folder = self.executor.scratch(self.program)
        words = [*(f"{folder}/{name}" for name in names), *self.arguments]
        return Call(self.program, words, files, warm, may_share=True)

    def _feedback(self, run: Run) -> Feedback | None:
        if run.stopped_for:
            return None
        try:
            feedback = feedback_of(run, self.convention, self.objective)
        except JudgeError as error:
            raise JudgeError(f"{self.title} failed: {error}") from None
        if feedback and self.is_interactor and not _lets_go_on(feedback):
            return replace(feedback, message=_last_words(run) or _REJECTS)
        return feedback

    def _failure(self, talk: Conversation, submission: Program) -> RefereeFailed:
        run, fault = talk.interactor, fault_of(talk.interactor, self.program.language)
        how = fault.message if fault else "it exited with status 0"
        if run.stopped_for == "wall":
            how = "it stalled, neither working nor waiting for the submission"
        elif run.status >= 0 and self.convention == "icpc":
            how += " (42 accepts, and 43 rejects)"
        lines = [f"{self.title} failed: {how}", message_of(run)[-1000:]]
        if self.is_interactor and not talk.interactor_left_first:
            earlier = fault_of(talk.submission, submission.language)
            lines.append(f"The submission had ended{f': {earlier.message}' if earlier else ''}")
        failure = RefereeFailed("\n".join(filter(None, lines)))
        failure.run, failure.game = run, _game(talk, submission, Feedback(False))
        failure.convention = self.convention
        return failure


def _lets_go_on(feedback: Feedback | None) -> bool:
    """Partial credit must not hide what the submission does afterwards."""
    return bool(feedback and (feedback.accepted or feedback.credit))


def _game(talk: Conversation, submission: Program, feedback: Feedback) -> Game:
    """This is the order of verdicts, once the referee is known to be sound."""
    run, language = talk.submission, submission.language
    left_first = talk.interactor_left_first or run.stopped_for == "interactor"
    if (_lets_go_on(feedback) or not left_first) and (own := fault_of(run, language)):
        return Game(run=run, fault=own, feedback=None)
    if feedback.accepted:
        return Game(run=run, fault=None, feedback=feedback)
    if died := thread_fault(run, language):
        return Game(run=run, fault=died, feedback=None)
    fault, rejected = Fault(Verdict.WA, feedback.message), None if feedback.credit else talk
    return Game(run=run, fault=fault, feedback=feedback, rejected=rejected)


def _stuck(talk: Conversation) -> Fault:
    if talk.impasse is Impasse.FLOOD:
        return Fault(Verdict.OLE, f"it wrote more than {flood_limit(talk.submission.limits)} MiB")
    if talk.impasse is Impasse.ENDLESS:
        return Fault(Verdict.TLE, "it kept the interactor busy for longer than the limits allow")
    if talk.impasse is Impasse.UNREAD_OUTPUT:
        message = "it went on writing when the interactor had stopped reading"
        return Fault(Verdict.TLE, message, "unread output")
    message = "it and the interactor both wait for the other to write. Flush after each line"
    return Fault(Verdict.TLE, message, DEADLOCK)


def _larger(a: Usage, b: Usage) -> Usage:
    return Usage(cpu=max(a.cpu, b.cpu), wall=max(a.wall, b.wall), memory=max(a.memory, b.memory))


def _last_words(run: Run) -> str:
    """Interactors often log every query, and say what is wrong only at the end."""
    count = 1 if run.files.get("feedback/judgemessage.txt") else _LINES_OF_STDERR
    return "; ".join(line[:300] for line in message_of(run).splitlines()[-count:])
