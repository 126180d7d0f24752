"""An expectation says how a solution must fare on some of a problem's tests."""

from dataclasses import dataclass

from propjudge._model.globs import matches
from propjudge._model.result import Verdict

ANY_VERDICT = frozenset(map(Verdict, ["AC", "WA", "TLE", "RTE", "MLE", "OLE"]))


@dataclass(frozen=True, kw_only=True)
class Expectation:
    tests: str = "*"
    """This glob names tests, or groups of them."""
    permitted: frozenset[Verdict] = ANY_VERDICT
    """Every test must get one of these."""
    required: frozenset[Verdict] = ANY_VERDICT
    """At least one test must get one of these."""
    score: tuple[float, float] | None = None
    """These are the least and the greatest score."""
    is_partial: bool = False
    """The solution must earn something, but not the best score."""
    message: str = ""
    """The checker must say this of at least one test."""
    use_for_time_limit: bool = True

    @property
    def covers_all(self) -> bool:
        return self.tests == "*"

    @property
    def is_about_tests(self) -> bool:
        """Say whether it matters what each test gives, and not just what they add up to."""
        return bool(self.message) or not self.permitted == self.required == ANY_VERDICT

    def covers(self, test: str) -> bool:
        return matches(self.tests, test)

    @property
    def is_lower_bound(self) -> bool:
        """Say whether the time limit must be well above the slowest run on these tests."""
        return self.use_for_time_limit and Verdict.TLE not in self.permitted

    @property
    def is_upper_bound(self) -> bool:
        """Say whether the time limit must be well below the slowest run on these tests."""
        return self.use_for_time_limit and self.required == {Verdict.TLE}
