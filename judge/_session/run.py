"""One run of `stress`, `shrink` or `test`, from a request to a saved result."""

import contextlib
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge import __version__
from propjudge._execution.build import build_key
from propjudge._execution.workers import Emit, as_finished
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Result, Submission, Verdict
from propjudge._model.text import digest, storable
from propjudge._search.bank import temporary_bank
from propjudge._session.bench import Bench, open_bench
from propjudge._session.events import Progress, Update, Watch
from propjudge._session.folder import RunFolder, earlier_runs
from propjudge._session.loading import load
from propjudge._session.options import Options, ProblemChoice
from propjudge._session.preparing import earlier_failures, input_to_shrink, tests_to_run
from propjudge._session.submissions import counterexamples, find_submissions, group
from propjudge._session.tasks import Task, perform
from propjudge._storage.files import read_bytes
from propjudge._storage.manifest import add_counterexample, read_manifest
from propjudge._storage.tests import StoredTest

Outcomes = Generator[tuple[Task, Update | InputError | JudgeError], None, None]
Dispatch = Callable[[Sequence[Task], Emit], Outcomes]


@dataclass(frozen=True, kw_only=True)
class Request:
    command: str
    submissions: Sequence[str]
    problem: ProblemChoice
    options: Options
    data: Path | None = None
    """The tests for `test`, or the input for `shrink`."""
    out: Path | None = None
    """None writes nothing."""
    resume: bool = False
    scheduler: str | None = None
    save_to: Path | None = None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, after what had been found was saved."""

    def __init__(self, result: Result) -> None:
        self.result = result


def run(request: Request, watch: Watch = lambda _: None) -> Result:
    loaded, options = load(request.problem), request.options
    if request.save_to:
        read_manifest(request.save_to)  # If it is damaged, say so before the search.
    resumed = None
    if request.resume and request.out:
        for path, earlier in earlier_runs(request.out):
            same = (earlier.command, earlier.problem) == (request.command, loaded.problem.name)
            if same and options.seed in (None, earlier.seed):
                resumed, options = path, replace(options, seed=earlier.seed)
                break
    hidden = [Path(path) for path in (*request.submissions, request.data, request.out) if path]
    with contextlib.ExitStack() as stack:
        local = request.scheduler is None
        bench = stack.enter_context(
            open_bench(loaded, options, hidden=hidden, runs_submissions=local)
        )
        session = _Session(request, bench, resumed, watch)
        if request.scheduler:
            from propjudge._session.cluster import on_cluster

            dispatch = stack.enter_context(on_cluster(request.scheduler, bench))
        else:
            dispatch = stack.enter_context(_on_this_machine(bench, request, len(session.paths)))
        return session.run(dispatch)


@contextlib.contextmanager
def _on_this_machine(bench: Bench, request: Request, submissions: int) -> Iterator[Dispatch]:
    bench.build_parts(*(("checker", "validator") if request.command == "test" else ()))
    bench.executor.release()
    with temporary_bank() if submissions > 1 else contextlib.nullcontext(bench.bank) as bank:
        bench = replace(bench, bank=bank)

        def dispatch(tasks: Sequence[Task], emit: Emit) -> Outcomes:
            # With fewer submissions than cores, each spreads its cases over several.
            workers = max(1, min(bench.jobs, len(tasks)))
            share, spare = divmod(bench.jobs, workers)
            tasks = [replace(task, jobs=share + (i < spare)) for i, task in enumerate(tasks)]
            return as_finished(
                lambda task, emit: perform(bench, task, emit), tasks, workers, bench.executor, emit
            )

        yield dispatch


class _Session:
    def __init__(
        self,
        request: Request,
        bench: Bench,
        resumed: Path | None,
        watch: Watch,
    ) -> None:
        self._request = request
        self._bench = bench
        self._resumed = resumed
        self._watch = watch
        loaded, command = bench.loaded, request.command
        ours = [*(script.path for script, _ in loaded.scripts()), *filter(None, [request.out])]
        ours += [loaded.home] if loaded.home and not loaded.package else []
        self.paths, warnings = find_submissions(
            request.submissions, bench.executor, bench.options.language, ours
        )
        self._tests: tuple[StoredTest, ...] = ()
        self._inputs: tuple[str, ...] = ()
        if command == "test":
            self._tests = tests_to_run(bench, request.data)
        elif command == "shrink" and request.data:
            self._inputs = (input_to_shrink(bench, request.data),)
        else:
            bench.require_generators()
            self._inputs = earlier_failures(bench, request.out, but=resumed)
        if request.resume and not resumed:
            warnings.append(f"{request.out} holds no such run to resume, so this is a new one")
        if bench.options.max_size and loaded.choice.gen and not loaded.problem.measure:
            warnings.append("--max-size has no effect on a generator that is a program")
        self._submissions = {path: Submission(path=path) for path in self.paths}
        self._fingerprints = self._fingerprint_all()
        self._result = Result(
            problem=loaded.problem.name,
            seed=None if command == "test" else bench.seed,
            submissions=(),
            command=command,
            limits=bench.limits,
            protections=bench.executor.protections,
            warnings=tuple(map(storable, (*bench.warnings, *warnings))),
            complete=False,
            problem_fingerprint=loaded.fingerprint(inputs_only=True),
        )
        self._folder: RunFolder | None = None
        self._save_after = 0.0
        self._done = self._total = 0

    def run(self, dispatch: Dispatch) -> Result:
        self._open_folder()
        try:
            command = self._request.command
            pending = [path for path in self.paths if not _finished(self._submissions[path])]
            self._perform(dispatch, [Task(command, p, self._inputs, self._tests) for p in pending])
            while trials := self._trials():
                self._perform(dispatch, trials)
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
        bench, out = self._bench, self._request.out
        replay = [*bench.loaded.arguments, *bench.options.for_replay()]
        if self._resumed:
            self._folder = RunFolder(self._resumed, replay)
            paths = {fingerprint: path for path, fingerprint in self._fingerprints.items()}
            for submission in self._folder.finished():
                if path := paths.get(submission.fingerprint):
                    self._submissions[path] = replace(submission, path=path)
        elif out:
            self._folder = RunFolder.create(out, bench.loaded.problem.name, replay)
        if self._folder:
            self._folder.save(self._current())

    def _fingerprint_all(self) -> dict[str, str]:
        bench = self._bench
        tests = [file for test in self._tests for file in (test.input, test.answer) if file]
        shared = digest(
            __version__,
            bench.loaded.fingerprint(),
            replace(bench.options, seed=None if self._tests else bench.seed),
            self._inputs if self._request.command == "shrink" else None,
            *(digest(file, read_bytes(file)) for file in tests),
        )
        fingerprints = {}
        for path in self.paths:
            built_from = None
            with contextlib.suppress(InputError, JudgeError):  # A worker will say what is wrong.
                code = bench.executor.collect(Path(path), bench.options.language)
                built_from = code.fingerprint
                built_from = build_key(code, bench.build_options(code))
            fingerprints[path] = digest(shared, path, built_from)
        return fingerprints

    def _trials(self) -> list[Task]:
        """For each submission, the counterexamples that it has not yet met."""
        if self._request.command != "stress" or len(self.paths) == 1:
            return []
        inputs = {digest(text): text for text in counterexamples(self._submissions.values())}
        tasks = []
        for path, submission in self._submissions.items():
            new = tuple(text for key, text in inputs.items() if key not in submission.trials)
            if new and _finished(submission) and submission.verdict != Verdict.CE:
                tasks.append(Task("trial", path, new, so_far=submission))
        return tasks

    def _perform(self, dispatch: Dispatch, tasks: list[Task]) -> None:
        self._done, self._total = 0, len(tasks)
        with contextlib.closing(dispatch(tasks, self._on_event)) as outcomes:
            for task, outcome in outcomes:
                if isinstance(outcome, InputError):
                    raise outcome
                if isinstance(outcome, JudgeError):
                    so_far = self._submissions[task.path]
                    verdict = so_far.verdict if so_far.failure else None
                    outcome = Update(replace(so_far, verdict=verdict, error=storable(str(outcome))))
                submission = outcome.submission
                # Whatever a trial did not get to is marked too, so that it is not tried for ever.
                skipped = {digest(text): "skipped" for text in task.inputs if task.so_far}
                submission = replace(
                    submission,
                    trials=skipped | submission.trials,
                    fingerprint="" if submission.error else self._fingerprints[task.path],
                )
                self._done += 1
                self._record(replace(outcome, submission=submission), finished=True)

    def _on_event(self, event: Progress | Update) -> None:
        if isinstance(event, Progress):
            self._watch(replace(event, done=self._done, total=self._total))
        else:
            self._record(replace(event, submission=replace(event.submission, fingerprint="")))

    def _record(self, update: Update, *, finished: bool = False) -> None:
        path, failure = update.submission.path, update.submission.failure
        first_failure = failure is not None and self._submissions[path].failure is None
        self._submissions[path] = update.submission
        try:
            if finished and failure and update.input and self._request.save_to:
                suite, problem = self._request.save_to, self._result.problem
                add_counterexample(suite, problem, update.input, update.answer or "", path)
            if self._folder is None or not (failure or finished):
                return
            test = next((t for t in self._tests if failure and t.name == failure.origin), None)
            self._submissions[path] = self._folder.save_evidence(
                update, test.input if test else None
            )
            if finished and len(self.paths) > 1:
                self._folder.save_finished(self._result, self._submissions[path])
            started = time.monotonic()
            if started > self._save_after or (first_failure and len(self.paths) == 1):
                self._folder.save(self._current())
                self._save_after = started + 20 * (time.monotonic() - started)
        except InputError as error:
            raise JudgeError(f"{error}. What was finished is kept; go on with --resume") from None

    def _current(self) -> Result:
        return replace(self._result, submissions=tuple(self._submissions.values()))

    def _close(self) -> Result:
        result = self._current()
        if len(self.paths) > 1:
            relevant = (
                None if self._tests else set(map(digest, counterexamples(result.submissions)))
            )
            result = replace(result, groups=group(result.submissions, relevant))
        elif result.submissions[0].error:
            result = replace(result, error=result.submissions[0].error)
        try:
            return self._folder.close(result) if self._folder else result
        except InputError as error:
            return replace(result, error=result.error or str(error))


def _finished(submission: Submission) -> bool:
    return bool(submission.fingerprint)
