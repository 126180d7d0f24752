"""An outcome is what came of evaluating a program on a case."""

from dataclasses import dataclass
from typing import NamedTuple

from propjudge._execution.program import Run
from propjudge._execution.verdicts import Fault
from propjudge._model.case import Case
from propjudge._model.checks import BrokenProperty, Checked
from propjudge._model.result import Usage, Verdict
from propjudge._model.scoring import Credit
from propjudge._model.transcript import Turn


class FailureSignature(NamedTuple):
    """Two outcomes fail in the same way if their signatures are equal."""

    verdict: Verdict
    kind: str
    """This tells crashes apart, by their exception or their signal."""


@dataclass(frozen=True)
class Outcome:
    case: Case
    run: Run
    fault: Fault | None
    unstable: bool = False
    """The same case did not fail in the same way every time."""
    credit: Credit | None = None
    comment: str = ""
    """The checker or the interactor said this, whatever its verdict."""
    transcript: tuple[Turn, ...] = ()
    notes: tuple[str, ...] = ()
    """These say what the verdict leaves open."""
    checks: tuple[Checked, ...] = ()
    """The run was held to these, besides its limits and its answer."""
    broken_property: BrokenProperty | None = None
    """This holds the whole texts of the runs that show the fault."""

    @property
    def verdict(self) -> Verdict:
        return self.fault.verdict if self.fault else Verdict.AC

    @property
    def message(self) -> str:
        return self.fault.message if self.fault else ""

    @property
    def signature(self) -> FailureSignature:
        return FailureSignature(self.verdict, self.fault.kind if self.fault else "")

    @property
    def ran_out_of_time(self) -> bool:
        return bool(self.fault and self.fault.ran_out_of_time)

    @property
    def usage(self) -> Usage:
        return self.run.usage
