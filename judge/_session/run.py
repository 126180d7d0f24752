"""This module takes one run of `stress`, `shrink` or `test` from a request to a saved result."""

import contextlib
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from propjudge._model.errors import InputError, JudgeError, NoFormatFits
from propjudge._model.result import Result, Verdict
from propjudge._model.text import digest, storable
from propjudge._session.context import JudgeContext, open_context
from propjudge._session.dispatch import Dispatch, on_this_machine
from propjudge._session.events import Progress, Update, Watch
from propjudge._session.folder import RunFolder, earlier_runs
from propjudge._session.grouping import SKIPPED, counterexamples, group
from propjudge._session.jobs.base import Command, Task
from propjudge._session.jobs.cross_check import CrossCheckJob
from propjudge._session.loading import LoadedProblem, load
from propjudge._session.options import Options, ProblemChoice
from propjudge._session.standalone import standalone_options
from propjudge._session.state import SubmissionState, new_states
from propjudge._storage.files import write_atomically
from propjudge._storage.manifest import add_costliest, add_counterexample, read_manifest
from propjudge._storage.tests import find_tests


@dataclass(frozen=True, kw_only=True)
class Request:
    command: Command
    submissions: Sequence[str]
    problem: ProblemChoice
    options: Options
    out: Path | None = None
    """None writes nothing."""
    resume: bool = False
    scheduler: str | None = None
    save_to: Path | None = None
    replay_arguments: tuple[str, ...] = ()
    on_loaded: Callable[[list[Path]], None] | None = None
    """This gets the files that the verdicts depend on, once the request is known to be sound."""


class Interrupted(KeyboardInterrupt):
    """This stands for Ctrl-C, after what had been found was saved."""

    def __init__(self, result: Result) -> None:
        self.result = result


def run(request: Request, watch: Watch = lambda _: None) -> Result:
    with contextlib.ExitStack() as stack:
        try:
            loaded = stack.enter_context(load(request.problem))
        except NoFormatFits as error:
            if request.out is None:
                raise
            write_atomically(draft := _free_name(request.out), error.draft)
            raise NoFormatFits(error.misfit, error.draft, str(draft)) from None
        if request.command.needs_answers or loaded.has_a_solver:
            loaded.require_checkable()
        if request.save_to:
            read_manifest(request.save_to)  # If it is damaged, say so before the search.
        resumed, options = _to_resume(request, loaded.problem.name)
        loaded, options = _as_the_tests_say(request, loaded, options)
        context = stack.enter_context(
            open_context(
                loaded,
                options,
                submissions=request.submissions,
                hidden=request.command.paths(),
                out=request.out,
                runs_submissions=not request.scheduler,
            )
        )
        session = _Session(request, context, resumed, watch)
        if request.on_loaded:
            sources = (file for state in session.states.values() for file in state.sources)
            request.on_loaded([*sources, *context.files.watched(), *session.job.files()])
        if request.scheduler:
            from propjudge._session.cluster import on_cluster

            dispatcher = on_cluster(request.scheduler, context)
        else:
            dispatcher = on_this_machine(context, session.job, len(session.states))
        return session.run(stack.enter_context(dispatcher))


def _as_the_tests_say(
    request: Request, loaded: LoadedProblem, options: Options
) -> tuple[LoadedProblem, Options]:
    """Take the limits and file names that were saved with the tests, unless others are given."""
    choice = request.problem
    roots = [*map(Path, choice.samples), *request.command.test_paths()]
    found = find_tests(roots, list(map(Path, request.submissions)))
    unset: dict[str, Any] = {k: v for k, v in found.settings.items() if getattr(options, k) is None}
    loaded = replace(loaded, warnings=(*loaded.warnings, *found.warnings))
    return loaded, options if choice.problem else replace(options, **unset)


def _free_name(out: Path) -> Path:
    """Name a file for a draft of an input format. The user may be editing an earlier one."""
    names = (out / f"draft{f'-{n}' if n > 1 else ''}.format" for n in itertools.count(1))
    return next(name for name in names if not name.exists())


def _to_resume(request: Request, problem: str) -> tuple[Path | None, Options]:
    """Find the folder of the run to go on with, if any, and the options with that run's seed."""
    for path, earlier in earlier_runs(request.out) if request.resume else ():
        same = (earlier.command, earlier.problem) == (request.command.name, problem)
        if same and request.options.seed in (None, earlier.seed):
            return path, replace(request.options, seed=earlier.seed)
    return None, request.options


class _Session:
    def __init__(
        self, request: Request, context: JudgeContext, resumed: Path | None, watch: Watch
    ) -> None:
        self._request = request
        self._context = context
        self._resumed = resumed
        self._watch = watch
        loaded, parts = context.loaded, context.parts
        paths, warnings = context.submissions.paths, list(context.submissions.warnings)
        earlier = (result for path, result in earlier_runs(request.out) if path != resumed)
        self.job = request.command.prepare(context, earlier)
        self.states = new_states(context, self.job, paths)
        if request.resume and not resumed:
            warnings.append(f"{request.out} holds no such run to resume, so this is a new one")
        is_measured = parts.inputs.measure or parts.inputs.format
        if context.options.max_size and loaded.choice.gen and not is_measured:
            warnings.append("--max-size has no effect on a generator that is a program")
        self._result = Result(
            problem=parts.problem.name,
            seed=context.seed if self.job.uses_seed else None,
            submissions=(),
            command=request.command.name,
            limits=context.limits,
            protections=context.executor.protections,
            warnings=tuple(map(storable, (*context.warnings, *warnings))),
            complete=False,
            problem_fingerprint=context.files.inputs_fingerprint(),
            standalone_options=standalone_options(context),
        )
        self._is_class = len(paths) > 1
        self._folder: RunFolder | None = None
        self._done = self._total = 0

    def run(self, dispatch: Dispatch) -> Result:
        self._open_folder()
        try:
            pending = [state for state in self.states.values() if not state.finished]
            self._perform(dispatch, [Task(self.job, state.submission) for state in pending])
            while cross_checks := self._cross_checks():
                self._perform(dispatch, cross_checks)
            self._result = replace(self._result, complete=True)
        except KeyboardInterrupt:
            raise Interrupted(self._close()) from None
        except JudgeError as error:
            self._result = replace(self._result, error=storable(str(error)))
        except InputError:
            self._close()
            raise
        return self._close()

    def _open_folder(self) -> None:
        context, out = self._context, self._request.out
        replay = [*context.loaded.arguments, *context.options.for_replay()]
        replay += self._request.replay_arguments
        stated = context.loaded.property_arguments
        if self._resumed:
            self._folder = RunFolder(self._resumed, replay, stated)
            by_fingerprint = {state.fingerprint: state for state in self.states.values()}
            for submission in self._folder.finished():
                if state := by_fingerprint.get(submission.fingerprint):
                    state.restore(submission)
        elif out:
            self._folder = RunFolder.create(out, self._result.problem, replay, stated)
        if self._folder:
            self._folder.save(self._current())

    def _cross_checks(self) -> list[Task]:
        """Give each submission the counterexamples that it has not yet met."""
        if not (self._is_class and self.job.shares_counterexamples):
            return []
        inputs, tasks = self._counterexamples(), []
        for state in self.states.values():
            new = {key: text for key, text in inputs.items() if key not in state.behaviours}
            if new and state.finished and state.submission.verdict != Verdict.CE:
                # Whatever the job does not get to stays marked, so that it is not tried for ever.
                known = state.behaviours | dict.fromkeys(new, SKIPPED)
                job = CrossCheckJob(
                    tuple(new.values()), known, self._context.options.shrink_seconds
                )
                tasks.append(Task(job, state.submission))
        return tasks

    def _counterexamples(self) -> dict[str, str]:
        submissions = (state.submission for state in self.states.values())
        return {digest(text): text for text in counterexamples(submissions)}

    def _perform(self, dispatch: Dispatch, tasks: list[Task]) -> None:
        self._done, self._total = 0, len(tasks)
        with contextlib.closing(dispatch(tasks, self._on_event)) as results:
            for task, update in results:
                if isinstance(update, InputError):
                    raise update
                if isinstance(update, JudgeError):
                    so_far = self.states[task.submission.path].submission
                    verdict = so_far.verdict if so_far.failure else None
                    update = Update(replace(so_far, verdict=verdict, error=storable(str(update))))
                self._done += 1
                self._record(update, is_last=True)

    def _on_event(self, event: Progress | Update) -> None:
        if isinstance(event, Progress):
            if self._folder and not self._is_class:  # This process is idle while a worker builds.
                self._folder.prepare_report(event.subject)
            self._watch(replace(event, done=self._done, total=self._total))
        else:
            self._record(event, is_last=False)

    def _record(self, update: Update, *, is_last: bool) -> None:
        state = self.states[update.submission.path]
        is_first_failure = bool(update.submission.failure and not state.submission.failure)
        state.submission = update.submission
        state.behaviours |= update.behaviours
        state.finished = is_last and not update.submission.error
        try:
            self._save(
                state, update, is_last=is_last, at_once=is_first_failure and not self._is_class
            )
        except InputError as error:
            raise JudgeError(f"{error}. What was finished is kept; go on with --resume") from None

    def _save(
        self, state: SubmissionState, update: Update, *, is_last: bool, at_once: bool
    ) -> None:
        failure, suite = update.submission.failure, self._request.save_to
        if is_last and failure and update.input and suite:
            problem, path = self._result.problem, update.submission.path
            # A stored test is taken to be valid, so the surer input is the one to keep.
            text, answer = update.checked or (update.input, update.answer)
            add_counterexample(suite, problem, text, answer, path)
            # The wrong output of a broken property may be that on a related input.
            for related in () if update.checked else update.related[1:]:
                if related != text:
                    add_counterexample(suite, problem, related, None, path)
        if is_last and suite and update.costliest and update.costliest[0] != update.input:
            add_costliest(suite, self._result.problem, *update.costliest, update.submission.path)
        if self._folder is None or not (failure or is_last or update.costliest):
            return
        own_file = self.job.file_of(failure.origin) if failure else None
        state.submission = self._folder.save_evidence(update, own_file)
        if is_last and self._is_class:
            self._folder.save_finished(self._result, state.stored())
        if at_once or self._folder.save_is_due:
            self._folder.save(self._current())

    def _current(self) -> Result:
        return replace(self._result, submissions=tuple(s.stored() for s in self.states.values()))

    def _close(self) -> Result:
        result = self._current()
        if self._is_class:
            relevant = set(self._counterexamples()) if self.job.shares_counterexamples else None
            result = replace(result, groups=group(result.submissions, relevant))
        elif result.submissions[0].error:
            result = replace(result, error=result.submissions[0].error)
        try:
            return self._folder.close(result) if self._folder else result
        except InputError as error:
            return replace(result, error=result.error or str(error))
