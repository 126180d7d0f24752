"""This module names a program that serves as a part of a problem, and how it is called."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Convention = Literal["testlib", "icpc"]
Objective = Literal["max", "min", "none"]


@dataclass(frozen=True)
class Script:
    """A script is a program with its arguments. Plugins give just a `Path`."""

    path: Path
    arguments: tuple[str, ...] = ()
    convention: Convention | None = None
    """This says how a checker or a validator is called and answers. None finds out by trying."""
    interpreter: tuple[str, ...] = ()
    """This is the Python that the user named for it, with that Python's flags."""
    objective: Objective = "max"
    """This says whether a checker's higher or lower scores are better, or that none counts."""
    files: Path | None = None
    """It finds this folder's files in its working directory."""
