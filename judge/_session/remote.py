"""A cluster's worker lays out the client's files here, and judges in a process of its own."""

import contextlib
import os
import pickle
import shlex
import shutil
import subprocess
import sys
import tempfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from propjudge import __version__
from propjudge._execution.sources import Code
from propjudge._execution.workers import ParentExited, exit_when_closed
from propjudge._model.errors import InputError, JudgeError
from propjudge._search.cache import CaseCache
from propjudge._session.context import open_context
from propjudge._session.events import Update
from propjudge._session.jobs.base import Task, perform
from propjudge._session.loading import load
from propjudge._session.options import Options, ProblemChoice, split_words
from propjudge._session.property_files import file_of


@dataclass(frozen=True, kw_only=True)
class Setup:
    """All the tasks of a run share this."""

    version: str
    run: str
    cwd: str
    problem: ProblemChoice
    options: Options
    libraries: tuple[str, ...]
    files: dict[str, bytes]
    """Contents by their absolute path on the client."""


def pack(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value), 1)


def unpack(data: bytes) -> Any:
    return pickle.loads(zlib.decompress(data))


def work(setup: bytes, task: bytes) -> bytes:
    """Do a task in a new process, since Dask's threads are no place to fork or handle signals."""
    with tempfile.TemporaryDirectory(dir=_home(unpack(setup).run), prefix="task-") as folder:
        Path(folder, "request").write_bytes(pickle.dumps((setup, task)))
        command = [sys.executable, "-P", "-m", __name__, folder]
        lifeline, held = os.pipe()
        try:
            done = subprocess.run(command, stdin=lifeline, capture_output=True)
        finally:
            os.close(lifeline)
            os.close(held)
        if not Path(folder, "reply").exists():
            raise RuntimeError(done.stderr.decode(errors="replace")[-1000:])
        return Path(folder, "reply").read_bytes()


def tidy(run: str) -> None:
    shutil.rmtree(_home(run), ignore_errors=True)


def _home(run: str) -> Path:
    home = Path(tempfile.gettempdir(), f"propjudge-cluster-{os.getuid()}-{run}")
    home.mkdir(mode=0o700, exist_ok=True)
    return home


def _judge(folder: Path, setup: Setup, task: Task, code: Code | None) -> Update:
    if setup.version != __version__:
        raise JudgeError(f"a worker has propjudge {__version__}, the client {setup.version}")
    root = folder / "files"

    def moved(path: str | Path) -> Path:
        return root / os.path.normpath(os.path.join(setup.cwd, path)).lstrip("/")

    def moved_words(text: object) -> Any:
        """Relative paths hold, since the working directory moves too; absolute ones change."""
        if isinstance(text, tuple):
            return tuple(map(moved_words, text))
        if not isinstance(text, str):
            return text
        if moved(text).exists():
            return str(moved(text)) if os.path.isabs(text) else text
        if (file := file_of(text)) and moved(file).is_file():  # A property's function may follow.
            return f"{moved(file)}{text[text.rindex(file.name) + len(file.name) :]}"
        words = split_words(text)
        return shlex.join(str(moved(w)) if moved(w).is_file() else w for w in words)

    for name, content in setup.files.items():
        moved(name).parent.mkdir(parents=True, exist_ok=True)
        moved(name).write_bytes(content)
        moved(name).chmod(0o700)
    for name in (".", *setup.libraries):
        moved(name).mkdir(parents=True, exist_ok=True)
    os.chdir(moved("."))
    given = vars(replace(setup.problem, submissions=()))
    choice = ProblemChoice(**{name: moved_words(value) for name, value in given.items()})
    options = replace(setup.options, include=tuple(str(moved(f)) for f in setup.libraries))
    if code is None:
        raise JudgeError(f"cannot read {task.submission.path}")
    with (
        load(choice) as loaded,
        open_context(loaded, options, hidden=[root], lock=folder.parent / "lock") as context,
    ):
        here = Task(task.job.moved(moved, context), task.submission)
        context = replace(context, shipped={task.submission.path: code})
        return perform(context, here, CaseCache(folder.parent), lambda _: None)


def _main(folder: Path) -> None:
    setup, task = map(unpack, pickle.loads((folder / "request").read_bytes()))
    with contextlib.suppress(ParentExited):
        exit_when_closed(sys.stdin.fileno())
        try:
            reply: object = _judge(folder, setup, *task)
        except (InputError, JudgeError) as error:
            reply = error
        (folder / "reply").write_bytes(pack(reply))


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
