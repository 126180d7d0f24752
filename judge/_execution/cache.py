"""Finished builds, kept between runs under a digest of everything that went into them."""

import contextlib
import os
import shutil
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

from propjudge._model.errors import JudgeError
from propjudge._storage.files import reason

_UNUSED_SECONDS = 14 * 24 * 3600


class BuildCache:
    def __init__(self) -> None:
        self._temporary = False
        try:
            self.folder = _usual_place().absolute() / "builds"
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not os.access(self.folder, os.W_OK):
                raise PermissionError
        except (OSError, RuntimeError):  # No writable home: builds last for this run only.
            self.folder = Path(tempfile.mkdtemp(prefix="propjudge-builds-"))
            self._temporary = True

    def find(self, key: str) -> Path | None:
        try:
            os.utime(self.folder / key)
        except OSError:
            return None
        return self.folder / key

    def store(self, key: str, files: Mapping[str, bytes]) -> Path:
        """Another process may be storing the same build. The first to finish wins."""
        try:
            with tempfile.TemporaryDirectory(dir=self.folder) as temporary:
                draft = Path(temporary, "build")
                for name, content in files.items():
                    (draft / name).parent.mkdir(parents=True, exist_ok=True)
                    (draft / name).write_bytes(content)
                    (draft / name).chmod(0o500)
                try:
                    draft.rename(self.folder / key)
                except OSError:
                    if not self.find(key):
                        raise
        except OSError as error:
            raise JudgeError(f"cannot keep a build in {self.folder}: {reason(error)}") from None
        return self.folder / key

    def close(self) -> None:
        """Drop the builds that nothing has used for two weeks."""
        if self._temporary:
            shutil.rmtree(self.folder, ignore_errors=True)
        with contextlib.suppress(OSError):
            for entry in os.scandir(self.folder):
                if time.time() - entry.stat().st_mtime > _UNUSED_SECONDS:
                    shutil.rmtree(entry.path, ignore_errors=True)


def _usual_place() -> Path:
    if chosen := os.environ.get("PROPJUDGE_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("propjudge")
