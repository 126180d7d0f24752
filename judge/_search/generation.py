"""This module follows a plan's blocks: it generates, validates and answers their cases."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from propjudge._inputs.reader import InvalidInput
from propjudge._model.case import Case, Origin, Recipe
from propjudge._model.errors import JudgeError
from propjudge._parts.generators import Generated
from propjudge._parts.parts import Parts
from propjudge._search.answering import with_samples_answer
from propjudge._search.plan import SMALL, Block, Given
from propjudge._search.reach import Reach, is_small

Wanted = Callable[[Case], bool]

_MOST_SEEN = 200_000
_OUTSIZE_FACTOR = 10
_TRIES = 4
"""A generator that aims at a size gets this many tries to make a case that is not too large."""


class CaseGenerator:
    """It leaves out the cases that are larger than `max_size`."""

    def __init__(
        self,
        parts: Parts,
        max_size: int | None,
        budget: float = math.inf,
        *,
        answers_are_optional: bool = False,
    ) -> None:
        """`budget` is the seconds of the search, of which a slow reference gets only a share.

        With `answers_are_optional`, the cases go to checks that can do without an answer.
        """
        self._answers_are_optional = answers_are_optional
        self.reach = Reach(parts.solvers, budget)
        self._parts = parts
        self._generators = parts.generators
        self._inputs = parts.inputs
        self._solvers = parts.solvers
        self._checker = None if parts.interaction_for else parts.checker
        self._max_size = max_size
        self._is_repeatable = budget == math.inf
        self._seen: set[int] = set()
        self._shortest = math.inf

    def answered(self, block: Block) -> Iterator[Case]:
        """Make all the block's cases, one at a time, each with its answer."""
        for item in block.items:
            if isinstance(item, Given):
                yield from self._given(item)
        cases: Iterable[Case] = self.unanswered(block)
        if block.in_bulk and self._solvers.can_answer:
            self.reach.prepare(cases := list(cases))
        yield from filter(None, map(self.answer, cases))

    def answer(self, case: Case) -> Case | None:
        """Answer a generated case, if there is a solver. Give None if it is beyond its reach."""
        if not self._solvers.can_answer:
            return case
        if case.by_format:
            return self.reach.answer(case)
        if self._is_outsize(case):
            return self.reach.answer_outsize(case, self._parts.problem.time_limit)
        return self._solvers.answer(case)

    def _is_outsize(self, case: Case) -> bool:
        """A reference that is slow on the smallest inputs is broken, but not on far larger ones."""
        parts = self._parts
        if not self._answers_are_optional or parts.solvers.optimized or parts.interaction_for:
            return False
        longest = max(case.pieces or [case], key=lambda piece: len(piece.text))
        return not is_small(longest) and len(longest.text) > _OUTSIZE_FACTOR * self._shortest

    def unanswered(self, block: Block, wanted: Wanted | None = None) -> Iterator[Case]:
        """Make the valid cases of the block's recipes, leaving out those that are not `wanted`."""
        recipes = [item for item in block.items if isinstance(item, Recipe)]
        for family in dict.fromkeys(recipe.family for recipe in recipes):
            own = (recipe for recipe in recipes if recipe.family == family and not recipe.in_bulk)
            singles = [_single(recipe, n, 0) for recipe in own for n in range(recipe.count)]
            self._generators[family].prepare(singles)
        made: Iterable[Case] = (case for recipe in recipes for case in self.follow(recipe, wanted))
        if block.in_bulk:
            made = self._new(made)
        yield from self.joined(list(made)) if block.joined else made

    def _new(self, cases: Iterable[Case]) -> list[Case]:
        """Leave out inputs that were made before. They are made in one go, which is faster."""
        if self._is_repeatable or len(self._seen) > _MOST_SEEN:
            self._seen.clear()  # What other blocks have held depends on the number of jobs.
        new = {key: case for case in cases if (key := hash(case.text)) not in self._seen}
        self._seen.update(new)
        return list(new.values())

    def follow(self, recipe: Recipe, wanted: Wanted | None = None) -> Iterator[Case]:
        """Make the valid cases of one recipe."""

        def fits(case: Case) -> bool:
            return self._inputs.fits(case, self._max_size) and (wanted is None or wanted(case))

        generator = self._generators[recipe.family]
        if generator.by_format:
            yield from self._by_format(recipe, fits)
            return
        if recipe.by_hypothesis:
            made = (self._parsed(generated, recipe) for generated in generator.explore(recipe))
            yield from map(self._validated, filter(fits, made))
            return
        pieces = []
        for number in range(recipe.count):
            for attempt in range(_TRIES if generator.takes_size else 1):
                if fits(case := self.generate(_single(recipe, number, attempt))):
                    pieces.append(self._validated(case))
                    break
        yield from self.joined(pieces)

    def generate(self, recipe: Recipe) -> Case:
        """Make one case of the user's generator. It has not met the validator programs yet."""
        return self._parsed(self._generators[recipe.family].generate(recipe), recipe)

    def _by_format(self, recipe: Recipe, fits: Wanted) -> Iterator[Case]:
        """The problem's other rules say what the format cannot, so they only filter its cases."""
        if recipe.size * 3 // 4 > max(SMALL, self.reach.largest_size):
            return
        for made in self._generators[recipe.family].ready_cases(recipe):
            with contextlib.suppress(InvalidInput):
                if fits(case := self._inputs.adopt(made)):
                    self._inputs.run_validators(case)
                    yield replace(case, origin=Origin.GENERATOR, name=recipe.family, by_format=True)

    def joined(self, pieces: list[Case]) -> Iterator[Case]:
        """Join the cases in one input, or in several if the problem limits what one may hold."""
        try:
            if pieces:
                yield self._inputs.join(pieces)
        except InvalidInput:
            yield from self.joined(pieces[: len(pieces) // 2])
            yield from self.joined(pieces[len(pieces) // 2 :])

    def _parsed(self, generated: Generated, recipe: Recipe) -> Case:
        self._shortest = min(self._shortest, len(generated.text))
        try:
            case = self._inputs.parse(generated.text)
        except InvalidInput as error:
            raise _invalid(recipe.family, generated.text, error) from None
        return replace(
            case,
            origin=Origin.GENERATOR,
            name=recipe.family,
            recipe=recipe,
            choices=generated.choices,
        )

    def _validated(self, case: Case) -> Case:
        try:
            self._inputs.run_validators(case)
        except InvalidInput as error:
            raise _invalid(case.name, case.text, error) from None
        return case

    def _given(self, given: Given) -> Iterator[Case]:
        is_earlier = given.origin is Origin.EARLIER_FAILURE
        try:
            case = replace(self._inputs.validate_saved(given.text), origin=given.origin)
        except InvalidInput as error:
            if is_earlier:
                return  # The problem's rules have changed since.
            message = f"the problem has an invalid {given.origin.value}: {error}"
            raise JudgeError(message, given.text) from None
        if not self._inputs.fits(case, self._max_size):
            return
        has_format = self._inputs.format is not None
        case = replace(case, by_format=is_earlier and has_format)
        if not self._solvers.can_answer:
            sample = with_samples_answer(self._parts, case, given.answer)
            if self._answers_are_optional and sample is not case:
                yield sample
            yield case  # No input is surer than a sample, so it meets the other checks too.
            return
        if not given.needs_answer:
            yield case
            return
        if not has_format:
            case = self._solvers.answer(case, may_be_hard=is_earlier)
        elif answered := (self.reach.answer if is_earlier else self.reach.answer_sample)(case):
            case = answered
        else:  # A brute force is often too slow for the largest sample.
            if given.answer is not None:
                yield replace(case, answer=given.answer, answer_is_stored=True)
            return
        if given.answer is not None and not self._checker:
            case = replace(case, answer=given.answer, answer_is_stored=True)
        elif given.answer is not None and self._checker:
            feedback = self._checker.check(case.text, case.expected, given.answer)
            if not feedback.accepted:
                message = f"the reference is wrong on a sample: {feedback.message}"
                cure = " (if more than one answer is right, give --checker)" * has_format
                raise JudgeError(message + cure, case.text)
        yield case


def _single(recipe: Recipe, number: int, attempt: int) -> Recipe:
    return Recipe(recipe.family, f"{recipe.seed}/{number}/{attempt}", recipe.size)


def _invalid(family: str, text: str, error: InvalidInput) -> JudgeError:
    return JudgeError(f"the generator {family} made an invalid input: {error}", text)
