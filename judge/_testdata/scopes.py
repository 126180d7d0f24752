"""A scope is a subtask, or else the whole problem. Inputs are made for each scope by itself."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from propjudge._execution.workers import in_order
from propjudge._model.case import Case, Recipe
from propjudge._parts.generators import Generator
from propjudge._parts.parts import Parts
from propjudge._parts.subtasks import SubtaskRules, subtask_rules
from propjudge._search.generation import CaseGenerator, Wanted
from propjudge._search.plan import Block, Plan
from propjudge._session.context import JudgeContext

_BYTES_IN_A_BLOCK = 4 << 20
_TURNS_AT_A_SIZE = 8
_PRECISION = 50
"""The search for a subtask's largest size ends once it is right to one part in this many."""


@dataclass(frozen=True)
class Attempt:
    """This asks a generator for one input, with its shapes steered if there is a `turn`."""

    recipe: Recipe
    turn: int | None = None


class Shaped(NamedTuple):
    case: Case
    shapes: tuple[str, ...]


@dataclass(frozen=True)
class Scope:
    parts: Parts
    """Its generators and its `max_size` suit the subtask."""
    max_size: int | None
    rules: SubtaskRules | None = None
    largest: dict[str, Attempt] | None = None
    """If a search had to find out how large each family's inputs may be, these met the rules."""

    @property
    def name(self) -> str:
        return self.rules.name if self.rules else ""

    @property
    def is_restricted(self) -> bool:
        return bool(self.rules and (self.rules.subtask.constraints or self.rules.subtask.where))

    @property
    def limits(self) -> dict[str, tuple[int, int]]:
        """Give the problem's limits, narrowed by the constraints."""
        limits, bounds = dict(self.parts.problem.limits), self.rules.bounds if self.rules else {}
        for name, (low, high) in limits.items():
            least, most = bounds.get(name, (None, None))
            limits[name] = max(low, least or low), high if most is None else min(high, most)
        return limits

    def admits(self, case: Case) -> bool:
        return self.rules is None or self.rules.admits(case)

    def plan(self, seed: str, top: int | None = None) -> Plan:
        return Plan(self.parts, f"{seed}/{self.name}" if self.name else seed, top or self.max_size)

    @cached_property
    def generator(self) -> CaseGenerator:
        return _GeneratorWithin(self)

    def attempt(self, attempt: Attempt) -> Shaped | None:
        """Give the input, without its answer, and its shapes. Give None if it does not belong."""
        family = attempt.recipe.family
        generator = self.parts.generators[family].in_turn(attempt.turn)
        maker = self.generator
        if not generator.by_format:
            maker = CaseGenerator(
                replace(self.parts, generators={family: generator}), self.max_size
            )
        case = next(maker.unanswered(Block((attempt.recipe,))), None)
        return Shaped(case, generator.shapes) if case and self.admits(case) else None


class _GeneratorWithin(CaseGenerator):
    """It keeps to a scope, and cuts a block short where inputs that should be small are not."""

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope.parts, scope.max_size)
        self._scope = scope
        self._bytes: Counter[str] = Counter()

    def unanswered(self, block: Block, wanted: Wanted | None = None) -> Iterator[Case]:
        self._bytes = Counter()
        yield from super().unanswered(block, wanted)

    def follow(self, recipe: Recipe, wanted: Wanted | None = None) -> Iterator[Case]:
        # A program that makes large inputs must not crowd out one that makes small ones.
        spender = "" if self._scope.parts.generators[recipe.family].takes_size else recipe.family

        def belongs(case: Case) -> bool:
            self._bytes[spender] += len(case.text)
            return self._scope.admits(case) and (wanted is None or wanted(case))

        if self._bytes[spender] < _BYTES_IN_A_BLOCK:
            yield from super().follow(recipe, belongs)

    def joined(self, pieces: list[Case]) -> Iterator[Case]:
        for case in super().joined(pieces):
            if not case.pieces or self._scope.admits(case):
                yield case
            else:
                yield from self.joined(list(case.pieces[: len(case.pieces) // 2]))


def scopes_of(context: JudgeContext) -> list[Scope]:
    """Give a scope for each subtask, or else one for the whole problem."""
    whole = Scope(context.parts, context.options.max_size)
    return [_of_subtask(context, whole, rules) for rules in subtask_rules(context.parts)] or [whole]


def widest(scopes: list[Scope]) -> Scope:
    """Choose the scope that best stands for the whole problem."""
    return max(reversed(scopes), key=lambda s: (not s.is_restricted, s.parts.problem.max_size))


def _of_subtask(context: JudgeContext, whole: Scope, rules: SubtaskRules) -> Scope:
    scope = replace(whole, rules=rules)
    if not scope.is_restricted:
        return scope
    generators, top = _generators_for(whole.parts, rules), whole.plan("").top
    scope = replace(scope, parts=replace(scope.parts, generators=generators))
    plan = scope.plan("")
    format_top = min(top, rules.format.max_size) if rules.format else top
    # A narrowed format keeps to the constraints by itself, but knows nothing of `where`.
    is_exact = bool(rules.format) and not rules.subtask.where
    names = [name for name in plan.sized if not (is_exact and generators[name].by_format)]

    def search(name: str) -> Attempt | None:
        is_by_format = generators[name].by_format or not scope.parts.inputs.measure
        most = format_top if is_by_format else min(top, _most_extent(scope, rules, name) or top)
        return _largest_admitted(scope, name, most, context.seed)

    found = dict(zip(names, in_order(search, names, context.jobs, context.executor), strict=True))
    largest = {name: attempt for name, attempt in found.items() if attempt}
    sizes = [attempt.recipe.size for attempt in largest.values()]
    sizes += [format_top] * (len(names) < len(plan.sized))
    parts = replace(
        scope.parts,
        problem=replace(scope.parts.problem, max_size=max(sizes, default=1)),
        generators={name: each for name, each in generators.items() if found.get(name, True)},
    )
    return replace(scope, parts=parts, largest=largest)


def _generators_for(parts: Parts, rules: SubtaskRules) -> dict[str, Generator]:
    """Put the generators of the narrowed format in place of those of the whole one."""
    own = {name: each for name, each in parts.generators.items() if not each.by_format}
    if rules.format is None or len(own) == len(parts.generators):
        return dict(parts.generators)
    from propjudge._parts.format_generators import format_generators

    return format_generators(rules.format, ()) | own


def _most_extent(scope: Scope, rules: SubtaskRules, family: str) -> int | None:
    """Give the limit that the constraints put on the measure which generators aim at."""
    sizes = CaseGenerator(scope.parts, None).generate(Recipe(family, "measures", 1)).sizes
    return rules.bounds.get(scope.parts.problem.sized_by or next(iter(sizes)), (None, None))[1]


def _largest_admitted(scope: Scope, family: str, most: int, seed: int) -> Attempt | None:
    """Raise the size until the family's inputs no longer belong, and then close in on that size."""
    turns = list(range(_TURNS_AT_A_SIZE))

    def at(size: int) -> Attempt | None:
        # The last try is one size lower, for rules such as `n even`.
        tries = [*((size, turn) for turn in turns), (max(1, size - 1), turns[0])]
        attempts = (Attempt(Recipe(family, f"{seed}/{scope.name}/{t}", s), t) for s, t in tries)
        return next(filter(scope.attempt, attempts), None)

    bounds = scope.rules.bounds.values() if scope.rules else ()
    stated = {end for ends in bounds for end in ends if end and 0 < end < most}
    best, low, high = None, 0, most
    for size in sorted({*stated, most, *(4**k for k in range(most.bit_length() // 2))}):
        if found := at(size):
            best, low = found, size
            turns.insert(0, turns.pop(turns.index(found.turn or 0)))
        elif best:
            high = size
            break
    while best and high - low > max(1, low // _PRECISION):
        middle = (low + high) // 2
        found = at(middle)
        best, low, high = (found, middle, high) if found else (best, low, middle)
    return best
