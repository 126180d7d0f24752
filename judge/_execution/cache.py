"""Finished builds, kept between runs under a digest of everything that went into them."""

import contextlib
import fcntl
import json
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from propjudge._model.errors import JudgeError
from propjudge._storage.files import MIB, reason

SHARED = "shared-"
"""This starts the key of a large build that many others use, such as a precompiled header."""
MAX_SHARED_MIB = 1024

UNUSED_SECONDS = 14 * 24 * 3600
_CONTENTS = ".contents"
_MAX_SUMMED_MIB = 16


class BuildCache:
    def __init__(self) -> None:
        self._temporary = False
        try:
            self.folder = usual_place().absolute() / "builds"
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not os.access(self.folder, os.W_OK):
                raise PermissionError
        except (OSError, RuntimeError):  # No writable home: builds last for this run only.
            self.folder = Path(tempfile.mkdtemp(prefix="propjudge-builds-"))
            self._temporary = True

    def obtain(self, key: str, make: Callable[[], Mapping[str, bytes]]) -> Path:
        """Give the build's folder. It is made first if it is missing or damaged."""
        build = self.folder / key
        try:
            if not is_intact(build):
                with self._locked(key):
                    if not is_intact(build):
                        self._store(build, make())
            os.utime(build)
        except OSError as error:
            raise JudgeError(
                f"cannot keep a build in {self.folder}: {reason(error)}. Make room there, or "
                "name another folder in PROPJUDGE_CACHE"
            ) from None
        return build

    @contextlib.contextmanager
    def _locked(self, key: str) -> Iterator[None]:
        """Wait for any other process that is making the same build."""
        path = self.folder / f".{key}.lock"
        with path.open("wb") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            try:
                yield
            finally:
                path.unlink(missing_ok=True)

    def _store(self, build: Path, files: Mapping[str, bytes]) -> None:
        with tempfile.TemporaryDirectory(dir=self.folder) as temporary:
            draft = Path(temporary, "build")
            draft.mkdir()
            for name, content in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
                (draft / name).chmod(0o500)
            contents = {name: _stamp(draft / name) for name in files}
            (draft / _CONTENTS).write_text(json.dumps(contents))
            if not is_intact(build):
                with contextlib.suppress(FileNotFoundError):
                    build.rename(Path(temporary, "damaged"))
                draft.rename(build)
        if build.name.startswith(SHARED):
            self._trim_shared(build)

    def _trim_shared(self, newest: Path) -> None:
        """Keep the shared builds that were used last, as far as they fit."""
        room = MAX_SHARED_MIB * MIB
        with contextlib.suppress(OSError):  # Another process may be doing the same.
            for build in sorted(self.folder.glob(f"{SHARED}*"), key=os.path.getmtime, reverse=True):
                room -= sum(file.stat().st_size for file in build.rglob("*"))
                if room < 0 and build != newest:
                    shutil.rmtree(build)

    def close(self) -> None:
        """Drop the builds that nothing has used for two weeks."""
        if self._temporary:
            shutil.rmtree(self.folder, ignore_errors=True)
        with contextlib.suppress(OSError):
            for entry in os.scandir(self.folder):
                if time.time() - entry.stat().st_mtime > UNUSED_SECONDS:
                    shutil.rmtree(entry.path, ignore_errors=True)


def is_intact(build: Path) -> bool:
    """Say whether a build's files are all as they were stored."""
    try:
        contents = json.loads((build / _CONTENTS).read_bytes())
        return all(_stamp(build / name) == stamp for name, stamp in contents.items())
    except (OSError, ValueError, AttributeError):
        return False


def _stamp(file: Path) -> list[int]:
    """A large file is known by its date, since reading it would cost what it is there to save."""
    status = file.stat()
    is_large = status.st_size > _MAX_SUMMED_MIB * MIB
    content = status.st_mtime_ns if is_large else zlib.crc32(file.read_bytes())
    return [status.st_size, status.st_mode, content]


def usual_place() -> Path:
    if chosen := os.environ.get("PROPJUDGE_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("propjudge")
