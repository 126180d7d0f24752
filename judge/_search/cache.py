"""Cases that were generated and answered for one submission are kept on disk for the others."""

import contextlib
import fcntl
import os
import pickle
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from propjudge._model.errors import JudgeError
from propjudge._storage.files import MIB

Item = TypeVar("Item")

MAX_MIB = 1024
_PREFIX = "propjudge-cases-"


class CaseCache:
    """Processes may share a cache. Without a folder, or once it is full, cases are made again."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder

    def get(self, key: str, make: Callable[[], Iterable[Item]]) -> Iterable[Item]:
        if self._folder is None:
            return make()
        try:
            file = open(self._folder / key, "a+b", buffering=0)  # noqa: SIM115 (see `with`)
        except OSError:
            return make()
        with file:
            fcntl.flock(file, fcntl.LOCK_EX)  # Whoever comes second waits, and then reads.
            file.seek(0)
            with contextlib.suppress(EOFError, pickle.UnpicklingError):
                stored: list[Item] = pickle.loads(file.readall())
                return stored
            cases: list[Item] = []
            try:
                for case in make():
                    cases.append(case)
            except JudgeError as error:
                return _then_raise(cases, error)
            with contextlib.suppress(OSError):
                file.truncate(0)
                data = pickle.dumps(cases)
                if self._admit(self._folder, len(data)):
                    file.write(data)
            return cases

    @staticmethod
    def _admit(folder: Path, size: int) -> bool:
        """The length of one file, a byte for each 4 KiB stored, is the shared count."""
        with open(folder / "size", "ab", buffering=0) as counter:
            if os.fstat(counter.fileno()).st_size * 4096 + size > MAX_MIB * MIB:
                return False
            return bool(counter.write(bytes(size // 4096 + 1)))


def _then_raise(cases: list[Item], error: JudgeError) -> Iterator[Item]:
    """A failure on one of these comes before the error, as it would without a cache."""
    yield from cases
    raise error


@contextlib.contextmanager
def temporary_cache() -> Iterator[CaseCache]:
    """A judge that is killed cannot remove its cache, so the next one does."""
    for lock in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/in-use"):
        with contextlib.suppress(OSError), lock.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(lock.parent)
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as folder, open(f"{folder}/new", "wb") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        os.rename(held.name, f"{folder}/in-use")
        yield CaseCache(Path(folder))
