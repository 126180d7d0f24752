"""A survey uses `observe` in place of the loader's `execute`, to see how each statement goes."""

from __future__ import annotations

import os
import time
import traceback
from types import CodeType, ModuleType

OBSERVATIONS: list[dict[str, object]] = []


def observe(code: CodeType, module: ModuleType, place: tuple[int, int]) -> None:
    error, failed_midway, started = None, False, time.process_time()
    try:
        exec(code, vars(module))
    except (Exception, SystemExit) as raised:
        error = f"{type(raised).__name__}: {raised}"[:200]
        # The modules of a bundle have relative file names, and the standard library's do not.
        failed_midway = any(
            frame.name.isidentifier() and not frame.filename.startswith((os.sep, "<"))
            for frame in traceback.extract_tb(raised.__traceback__)
        )
    OBSERVATIONS.append(
        {
            "module": module.__name__,
            "block": place[0],
            "index": place[1],
            "seconds": time.process_time() - started,
            "error": error,
            "failed_midway": failed_midway,
        }
    )
