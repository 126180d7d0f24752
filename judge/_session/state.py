"""A run keeps this for each submission, beside the `Submission` that it stores and shows."""

import contextlib
from dataclasses import dataclass, field, replace
from pathlib import Path

from propjudge import __version__
from propjudge._execution.build import build_key
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Submission
from propjudge._model.text import digest
from propjudge._session.context import JudgeContext
from propjudge._session.jobs.base import Job


@dataclass
class SubmissionState:
    submission: Submission
    fingerprint: str
    """This is a digest of all that the verdict depends on."""
    sources: tuple[Path, ...] = ()
    finished: bool = False
    """If so, the verdict is final unless a cross-check overturns it."""
    behaviours: dict[str, str] = field(default_factory=dict)

    def stored(self) -> Submission:
        """Give the submission with what `--resume` and the grouping of a class need to know."""
        fingerprint = self.fingerprint if self.finished else ""
        return replace(self.submission, trials=dict(self.behaviours), fingerprint=fingerprint)

    def restore(self, stored: Submission) -> None:
        self.submission = replace(stored, path=self.submission.path, trials={}, fingerprint="")
        self.finished, self.behaviours = True, dict(stored.trials)


def new_states(context: JudgeContext, job: Job, paths: list[str]) -> dict[str, SubmissionState]:
    options = replace(context.options, seed=context.seed if job.uses_seed else None)
    shared = digest(__version__, context.files.fingerprint(), options, job.fingerprint())
    states = {}
    for path in paths:
        built_from, sources = None, [Path(path)]
        with contextlib.suppress(InputError, JudgeError):  # A worker will say what is wrong.
            code = context.collect(path)
            built_from = code.fingerprint
            sources += code.companions
            built_from = build_key(code, context.build_options(code))
        fingerprint = digest(shared, path, built_from)
        states[path] = SubmissionState(Submission(path=path), fingerprint, tuple(sources))
    return states
