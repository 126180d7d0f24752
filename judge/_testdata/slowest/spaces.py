"""A space holds the designs that a search may choose from, and makes their inputs at any size."""

import contextlib
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from propjudge._formats.designs.designer import Designer
from propjudge._formats.designs.starts import known_worst_cases
from propjudge._formats.designs.traits import Options, Trait
from propjudge._formats.interpreter import Interpreter
from propjudge._inputs.reader import InvalidInput
from propjudge._model.case import Case, Origin, Recipe
from propjudge._search.plan import Given
from propjudge._testdata.largest import turns_of
from propjudge._testdata.scopes import Attempt, Scope

_FAMILY, _TURN = Trait("", "family"), Trait("", "turn")
_FIRST_SEEDS = 6
_EXAMPLES = 20
_MODERATE_SIZE = 50


@dataclass(frozen=True, order=True)
class Design:
    """A design stands for one input at each size."""

    choices: tuple[tuple[Trait, str], ...] = ()
    seed: int = 0

    @classmethod
    def of(cls, choices: Mapping[Trait, str], seed: int = 0) -> "Design":
        return cls(tuple(sorted(choices.items())), seed)

    def with_choice(self, trait: Trait, option: str | None) -> "Design":
        others = {each: name for each, name in self.choices if each != trait}
        return Design.of(others | ({trait: option} if option else {}), self.seed)


class Space(ABC):
    name: str
    options: Options
    top: int = 1
    """This is the largest size. A space in which it is 1 has one input for each design."""

    @cached_property
    def plainest(self) -> Design | None:
        """Give the first of the starts that makes a valid input of a moderate size."""
        share = min(1, _MODERATE_SIZE / self.top)
        return next((design for design in self.starts() if self.make(design, share)), None)

    @abstractmethod
    def starts(self) -> list[Design]:
        """List the designs to try first, starting with the plainest."""

    @abstractmethod
    def make(self, design: Design, share: float) -> Case | None:
        """Make a valid input of this share of the largest size, named after its design."""


class FormatSpace(Space):
    name = "the input format"

    def __init__(self, scope: Scope, interpreter: Interpreter, seed: int) -> None:
        self._scope = scope
        self._interpreter = interpreter
        self._seed = seed
        self._designer = Designer(interpreter, scope.max_size)
        self.options, self.top = self._designer.options, self._designer.top

    def starts(self) -> list[Design]:
        return [Design(), *map(Design.of, known_worst_cases(self.options))]

    def make(self, design: Design, share: float) -> Case | None:
        inputs, choices = self._scope.parts.inputs, dict(design.choices)
        if (data := self._designer.make(choices, share, f"{self._seed}/{design.seed}")) is None:
            return None
        with contextlib.suppress(InvalidInput):
            case = inputs.adopt(*self._interpreter.cases(data))
            if inputs.fits(case, self._scope.max_size) and self._scope.admits(case):
                inputs.run_validators(case)
                name = self._in_words(choices)
                return replace(case, origin=Origin.GENERATOR, name=name, by_format=True, data=None)
        return None

    def _in_words(self, choices: Mapping[Trait, str]) -> str:
        by_subject: dict[str, list[str]] = {}
        for trait in filter(choices.__contains__, self.options):
            by_subject.setdefault(self._designer.title_of(trait), []).append(choices[trait])
        said = (f"{subject}: {', '.join(names)}" for subject, names in by_subject.items())
        return "; ".join(said) or "random values"


class GeneratorSpace(Space):
    """A design names a generator, the shapes that it is steered to, and its seed.

    A seed makes much the same early choices at every size, so it scales as a shape does.
    """

    def __init__(self, scope: Scope, families: list[str], seed: int, top: int) -> None:
        self._scope = scope
        self._families = families
        self._seed = f"{seed}/slowest"
        self.name, self.top = "the generators", top
        generators = scope.parts.generators
        self._turns = {
            name: turns_of(scope, name, top, self._seed)
            for name in families
            if generators[name].takes_size and not generators[name].by_format
        }
        turns = {str(turn) for own in self._turns.values() for turn in own if turn is not None}
        self.options = {_FAMILY: tuple(families[1:]), _TURN: tuple(sorted(turns))}

    def starts(self) -> list[Design]:
        return [
            Design(seed=seed)
            .with_choice(_FAMILY, name if name != self._families[0] else None)
            .with_choice(_TURN, None if turn is None else str(turn))
            for seed in range(_FIRST_SEEDS)
            for name in self._families
            for turn in (self._turns.get(name, [None]) if seed == 0 else [None])
        ]

    def make(self, design: Design, share: float) -> Case | None:
        choices, scope = dict(design.choices), self._scope
        family, size = choices.get(_FAMILY, self._families[0]), math.ceil(self.top * share)
        recipe = Recipe(family, f"{self._seed}/{design.seed}", size)
        if not scope.parts.generators[family].takes_seed:
            drawn = scope.generator.follow(replace(recipe, count=_EXAMPLES, by_hypothesis=True))
            return max(drawn, key=lambda case: len(case.text), default=None)
        made = scope.attempt(Attempt(recipe, int(choices[_TURN]) if _TURN in choices else None))
        if made is None:
            return None
        return replace(made.case, name=": ".join(filter(None, [family, ", ".join(made.shapes)])))


def spaces_of(scope: Scope, seed: int) -> list[Space]:
    """Give a space for the format, one for the generators that take a size, and one for others."""
    generators, rules, plan = scope.parts.generators, scope.parts.inputs.format, scope.plan("")
    spaces: list[Space] = []
    sized = [name for name in plan.sized if name in plan.own]
    if rules and any(generator.by_format for generator in generators.values()):
        narrowed = scope.rules.format if scope.rules else None
        designed = FormatSpace(scope, narrowed or rules.interpreter, seed)
        # Where no design keeps the rules, the format's ordinary families may.
        families = [name for name in plan.sized if name not in sized]
        has_inputs = designed.plainest is not None
        spaces.append(
            designed if has_inputs else GeneratorSpace(scope, families, seed, designed.top)
        )
    if sized:
        spaces.append(GeneratorSpace(scope, sized, seed, plan.top))
    if unsized := [name for name in (*plan.own, *plan.strategies) if name not in sized]:
        spaces.append(GeneratorSpace(scope, unsized, seed, 1))
    return spaces


def given_inputs(scope: Scope) -> Iterable[Case]:
    """Give the samples, the edge cases and the tests of a test script."""
    for block in scope.plan("").given():
        for item in block.items:
            if isinstance(item, Given):
                with contextlib.suppress(InvalidInput):
                    case = scope.parts.inputs.validate_saved(item.text)
                    if scope.parts.inputs.fits(case, scope.max_size):
                        yield replace(case, origin=item.origin)
        yield from scope.generator.unanswered(block)
