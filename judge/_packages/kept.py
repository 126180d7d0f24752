"""What is made from a package, such as its unpacked zip, is kept in the cache and not beside it."""

import contextlib
import functools
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from propjudge._execution.cache import UNUSED_SECONDS, usual_place
from propjudge._model.errors import InputError
from propjudge._storage.files import reason


def kept_folder(key: str, fill: Callable[[Path], object]) -> Path:
    """Give the folder for this digest. If there is none yet, `fill` gets an empty one."""
    home = usual_place().absolute() / "packages"
    folder = home / key
    try:
        if not folder.is_dir():
            home.mkdir(parents=True, exist_ok=True, mode=0o700)
            _drop_unused(home)
            with tempfile.TemporaryDirectory(dir=home) as temporary:
                draft = Path(temporary, "draft")
                draft.mkdir()
                fill(draft)
                with contextlib.suppress(OSError):  # Another process may have been quicker.
                    draft.rename(folder)
        os.utime(folder)
    except OSError as error:
        raise InputError(
            f"cannot keep the package's files in {home}: {reason(error)}. Make room there, or "
            "name another folder in PROPJUDGE_CACHE"
        ) from None
    return folder


@functools.cache
def _drop_unused(home: Path) -> None:
    for folder in home.iterdir():
        with contextlib.suppress(OSError):
            if time.time() - folder.stat().st_mtime > UNUSED_SECONDS:
                # Once it has another name, nobody can take a half-removed folder for a whole one.
                shutil.rmtree(folder.rename(folder.with_suffix(".unused")))
