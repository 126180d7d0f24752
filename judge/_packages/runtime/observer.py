"""A survey uses `observe` in place of the loader's `execute`, to see how each statement goes."""

from __future__ import annotations

import os
import resource
import sys
import time
import traceback
from types import CodeType, ModuleType

OBSERVATIONS: list[dict[str, object]] = []


def peak_mib() -> float:
    per_mib = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / per_mib


def observe(code: CodeType, module: ModuleType, place: tuple[int, int]) -> None:
    error, failed_midway = None, False
    started, memory = time.process_time(), peak_mib()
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
            "memory": peak_mib() - memory,
            "error": error,
            "failed_midway": failed_midway,
        }
    )
