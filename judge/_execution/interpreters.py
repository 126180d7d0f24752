"""This module chooses the Python for a program, and says whether it can be kept warm."""

import functools
import importlib.util
import os
import re
import shutil
import subprocess
import sys

from propjudge._execution.companions.python_modules import required_modules
from propjudge._execution.sources import Code
from propjudge._model.text import decode

_OTHER_PYTHONS = ("python3", "pypy3")
_HAS_MODULES = "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1:])))"
# A fork of the launcher has a deeper stack and more objects, which these would let a program see.
_INTROSPECTION = re.compile(
    r"\b(RecursionError|_getframe|currentframe|(extract|format|print|walk)_stack|inspect\.stack"
    r"|get_objects|__subclasses__)\b"
)


def python_for(code: Code) -> str | None:
    """Give None for the Python that runs propjudge, unless only another has the right libraries."""
    own = {re.split(r"/|\.py$", name)[0] for name in code.files}
    sources = (decode(text) for name, text in code.files.items() if name.endswith((".py", ".py3")))
    needed = sorted({name for text in sources for name in required_modules(text)} - own)
    if all(name in sys.modules or importlib.util.find_spec(name) for name in needed):
        return None
    return next((name for name in _OTHER_PYTHONS if _has_modules(name, tuple(needed))), None)


@functools.cache
def _has_modules(python: str, modules: tuple[str, ...]) -> bool:
    if not (path := shutil.which(python)):
        return False
    try:
        asked = subprocess.run(
            [path, "-I", "-c", _HAS_MODULES, *modules],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=60,
            cwd="/",
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return asked.returncode == 0


def can_be_warm(interpreter: str, code: Code) -> bool:
    if any(_INTROSPECTION.search(decode(text)) for text in code.files.values()):
        return False
    if interpreter == sys.executable:
        return sys.implementation.name == "cpython"
    name = re.fullmatch(r"python3\.(\d+)", os.path.basename(os.path.realpath(interpreter)))
    return name is not None and int(name[1]) >= 9
