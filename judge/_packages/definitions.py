"""These values tell `export` what to write."""

from dataclasses import dataclass
from pathlib import Path

from propjudge._execution.executor import Executor
from propjudge._parts.parts import Parts


@dataclass(frozen=True)
class ExportProblem:
    parts: Parts
    """Each validator and checker program must have run, so that its convention is known."""
    executor: Executor
    plugin: str | None = None
    """This names the module that defines the problem."""
    python: str | None = None
    """This interpreter runs the parts that are Python programs. None means the current one."""

    @property
    def own_files(self) -> list[Path]:
        """List the problem's code, over which no package may be written."""
        places = [program.script.path for program in self.parts.programs]
        places += [function.file for function in self.parts.functions if function.file]
        return [*places, *filter(None, [self.parts.problem.solutions])]


@dataclass(frozen=True)
class ExportTest:
    name: str
    input: str
    answer: str
    sample: bool
