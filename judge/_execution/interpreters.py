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
# PyPy's name does not tell its version, and some builds lack what a launcher needs.
_CAN_LAUNCH = """
import _socket, ctypes, os, resource, select, sys
_socket.socket.recvmsg, os.wait4, ctypes.CDLL(None)
sys.exit(sys.version_info < (3, 9))
"""
_PYPY_LEAST_MIB = 96
"""A fork is not charged for some 30 MiB of PyPy's own code, which could hide an MLE below this."""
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
    return next((name for name in _OTHER_PYTHONS if _succeeds(name, _HAS_MODULES, *needed)), None)


@functools.cache
def _succeeds(python: str, script: str, *arguments: str) -> bool:
    if not (path := shutil.which(python)):
        return False
    try:
        asked = subprocess.run(
            [path, "-I", "-c", script, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=60,
            cwd="/",
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return asked.returncode == 0


def can_be_warm(interpreter: str, code: Code, memory_limit: int) -> bool:
    if any(_INTROSPECTION.search(decode(text)) for text in code.files.values()):
        return False
    if is_pypy(interpreter):
        return memory_limit >= _PYPY_LEAST_MIB and _succeeds(interpreter, _CAN_LAUNCH)
    if interpreter == sys.executable:
        return sys.implementation.name == "cpython"
    version = re.fullmatch(r"python3\.(\d+)", _real_name(interpreter))
    return version is not None and int(version[1]) >= 9


def is_pypy(interpreter: str) -> bool:
    return _real_name(interpreter).startswith("pypy")


def _real_name(interpreter: str) -> str:
    return os.path.basename(os.path.realpath(interpreter))
