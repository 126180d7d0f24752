"""Shrinking has stages where a format's edits could leave what the user's generator vouches for.

One stage keeps to inputs that the generator can make, and another edits by the format. The user
then gets the smallest failure of all, and the smallest that is sure to be valid.
"""

from collections.abc import Callable

from propjudge._judging.outcome import Outcome
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Origin
from propjudge._model.trust import Validity
from propjudge._search.cache import CaseCache
from propjudge._search.deadline import Deadline
from propjudge._shrinking.formats import EditingFormat
from propjudge._shrinking.reproducer import Reproducer
from propjudge._shrinking.shrinker import Methods, Shrinker

_LARGE_CHARACTERS = 2000
_UNEDITED = (
    "the input was not edited freely, since nothing could tell a valid one; shrinking may get "
    "further with --validator, --input-format or --ref"
)


class Stages:
    def __init__(
        self,
        runner: SubmissionRunner,
        editing: EditingFormat,
        *,
        deadline: Deadline,
        max_size: int | None,
        cache: CaseCache,
        seed: int,
        jobs: int,
    ) -> None:
        self.checked: Outcome | None = None
        """This is the smallest failure that is sure to be valid, where the best may not be."""
        self._runner = runner
        self._editing = editing
        self._deadline = deadline
        self._max_size = max_size
        self._search = cache, seed, jobs
        self._stages: list[Shrinker] = []
        self._has_ended = False

    @property
    def runs(self) -> int:
        return sum(stage.runs for stage in self._stages)

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(method for stage in self._stages for method in stage.methods))

    @property
    def notes(self) -> list[str]:
        notes = [note for stage in self._stages for note in stage.notes]
        return notes + [_UNEDITED] * self._editing.parts.may_meet_unsolvable_inputs

    @property
    def finished(self) -> bool:
        return self._has_ended and self._stages[-1].finished

    def shrink(self, found: Outcome, publish: Callable[[Outcome], object]) -> Outcome:
        """Shrink a confirmed failure. What comes back is confirmed too."""
        editing, case = self._editing, found.case
        is_generated = case.origin is Origin.GENERATOR and not case.by_format
        if is_generated and editing.trust.validity is not Validity.CHECKED and editing.interpreter:
            best = self._in_stages(found, publish)
        else:
            is_sure = not case.by_format and case.origin is not Origin.USER
            self.checked = found if is_sure and editing.trust.doubts else None
            best = self._stage(Methods.ALL, 1, found, publish)
        self._has_ended = True
        return best

    def _in_stages(self, found: Outcome, publish: Callable[[Outcome], object]) -> Outcome:
        self.checked, edited = found, found

        def best() -> Outcome:
            assert self.checked
            return edited if edited.case.size < self.checked.case.size else self.checked

        def note_edited(outcome: Outcome) -> None:
            nonlocal edited
            edited = outcome if outcome.case.is_smaller_than(edited.case) else edited
            publish(best())

        def note_checked(outcome: Outcome) -> None:
            self.checked = self.checked if outcome.case.by_format else outcome
            note_edited(outcome)

        # On a large input the format's edits gain most, and soonest.
        if len(found.case.text) > _LARGE_CHARACTERS:
            edited = self._stage(Methods.BY_FORMAT, 2 / 3, found, note_edited)
        note_checked(self._stage(Methods.VOUCHED_FOR, 3 / 4, found, note_checked))
        start = self.checked if len(self.checked.case.text) <= _LARGE_CHARACTERS else best()
        before, last = edited, self._stage(Methods.BY_FORMAT, 1, start, note_edited)
        edited = last if last.case.is_smaller_than(before.case) else before
        return best()

    def _stage(
        self, methods: Methods, share: float, start: Outcome, publish: Callable[[Outcome], object]
    ) -> Outcome:
        """Spend at most this share of the time that is left."""
        seconds = share * (self._deadline.seconds - self._deadline.elapsed)
        deadline = Deadline(seconds, self._runner.executor.lock)
        reproducer = Reproducer(
            start, self._runner, self._editing, max_size=self._max_size, deadline=deadline
        )
        self._stages.append(shrinker := Shrinker(reproducer, methods, *self._search))
        return shrinker.shrink(start, publish)
