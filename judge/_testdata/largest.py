"""This module plans the inputs at a scope's largest size, for every family and every shape."""

import itertools
from collections import Counter
from dataclasses import replace
from math import isqrt

from propjudge._model.case import Case, Recipe
from propjudge._testdata.candidate import is_near
from propjudge._testdata.scopes import Attempt, Scope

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
        turns = [None] if generators[name].by_format else _turns(scope, name, size, seed)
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


def best_of(scope: Scope, attempt: Attempt) -> tuple[Case, tuple[str, ...]] | None:
    """Try a few seeds, since a generator may choose a size below the one that it is given."""
    size, made = attempt.recipe.size, []
    is_cheap = size <= _CHEAP_SIZE
    for _ in range(_CHEAP_TRIES if is_cheap else _TRIES):
        if one := scope.attempt(attempt):
            made.append(one)
            extent = scope.parts.inputs.extent(one[0])
            if extent is None or extent >= size or (is_near(extent, size) and not is_cheap):
                break
            if attempt.recipe.in_bulk or (made[1:] and made[-2][0].sizes == one[0].sizes):
                break
        elif not (made or is_cheap):
            break
        attempt = replace(attempt, recipe=replace(attempt.recipe, seed=f"{attempt.recipe.seed}+"))
    return max(made, key=lambda one: scope.parts.inputs.extent(one[0]) or 0, default=None)


def _turns(scope: Scope, family: str, size: int, seed: str) -> list[int | None]:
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
