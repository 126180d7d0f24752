"""This module plans the inputs at a scope's largest size, for every family and every shape."""

import itertools
from collections import Counter
from dataclasses import replace
from math import isqrt

from propjudge._model.case import Recipe
from propjudge._testdata.candidate import is_near
from propjudge._testdata.scopes import Attempt, Scope, Shaped

_PROBES = 24
_PROBE_SIZE = 30
_TRIES = 5
_CHEAP_SIZE = 40
_CHEAP_TRIES = 40
_TELLING_FAMILIES = 2


def first_attempts(scope: Scope, seed: str) -> list[Attempt]:
    """Give an attempt for each family and each of its shapes, the most telling first."""
    plan, generators = scope.plan(seed), scope.parts.generators
    found = scope.largest or {}
    # A format's everyday families draw their sizes, so its standard shapes come before them.
    families = sorted(plan.sized, key=lambda name: generators[name].weight)
    by_family = []
    for name in families:
        size = found[name].recipe.size if name in found else plan.top
        turns = [None] if generators[name].by_format else turns_of(scope, name, size, seed)
        own = [Attempt(Recipe(name, f"{seed}/{scope.name}/{name}/{t}", size), t) for t in turns]
        by_family.append([found[name], *own] if name in found else own)
    return [each for row in itertools.zip_longest(*by_family) for each in row if each]


def other_proportions(scope: Scope, seed: str) -> list[Attempt]:
    """A format's sizes may share a limit, so try them as a square, and with all cases allowed."""
    plan, generators, rules = scope.plan(seed), scope.parts.generators, scope.parts.inputs.format
    names = [name for name in plan.sized if generators[name].by_format]
    names = sorted(names, key=lambda name: generators[name].weight)[:_TELLING_FAMILIES]
    cases = rules.interpreter.max_cases if rules else 1
    seed = f"{seed}/{scope.name}/proportions"
    recipes = [Recipe(name, seed, isqrt(plan.top)) for name in names]
    recipes += [Recipe(name, seed, plan.top, cases, in_bulk=True) for name in names if cases > 1]
    return list(map(Attempt, recipes))


def again(scope: Scope, attempt: Attempt) -> Attempt:
    """Repeat an attempt with another seed. Only a subtask may depend on the shape that it had."""
    recipe = replace(attempt.recipe, seed=f"{attempt.recipe.seed}/again")
    return Attempt(recipe, attempt.turn if scope.is_restricted else None)


def best_of(scope: Scope, attempt: Attempt) -> Shaped | None:
    """Try a few seeds, since a generator may choose a size below the one that it is given."""
    recipe = attempt.recipe
    made: list[tuple[int, Shaped]] = []
    is_cheap = recipe.size <= _CHEAP_SIZE and not recipe.in_bulk
    for number in range(_CHEAP_TRIES if is_cheap else _TRIES):
        seeded = replace(recipe, seed=recipe.seed + "+" * number)
        one = scope.attempt(replace(attempt, recipe=seeded))
        extent = scope.parts.inputs.extent(one.case) if one else 0
        is_stuck = extent in (0, *(earlier for earlier, _ in made)) or recipe.in_bulk
        made += [(extent or 0, one)] if one else []
        if extent is None or extent >= recipe.size:
            break
        if not is_cheap and (is_stuck or is_near(extent, recipe.size)):
            break
    return max(made, key=lambda pair: pair[0])[1] if made else None


def turns_of(scope: Scope, family: str, size: int, seed: str) -> list[int | None]:
    """Find out on small inputs which turns it takes to see all of a function's shapes."""
    shapes = {}
    for turn in range(_PROBES):
        generator = scope.parts.generators[family].in_turn(turn)
        generator.generate(Recipe(family, f"{seed}/probe/{turn}", min(size, _PROBE_SIZE)))
        shapes[turn] = generator.shapes
    # A name that never comes back is a word of the input, and no shape.
    seen = Counter(shape for own in shapes.values() for shape in own)
    firsts = {next(t for t in shapes if shape in shapes[t]) for shape in seen if seen[shape] > 1}
    return [*sorted(firsts)] or [None]
