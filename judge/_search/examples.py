"""This module gathers example inputs of a problem, from which a format can be inferred."""

import time

from propjudge._model.case import Recipe
from propjudge._parts.parts import Parts
from propjudge._search.plan import SMALL

_MOST_EXAMPLES = 200
_MOST_CHARACTERS = 2_000_000
_MOST_SECONDS = 2.0
_AT_ONCE = 20


def known_inputs(parts: Parts) -> list[str]:
    return [*(text for text, _ in parts.problem.samples), *parts.problem.edge_cases]


def generated_inputs(parts: Parts) -> list[str]:
    """Run the user's own generators on many seeds, or on fewer if they are large or slow."""
    own = [(name, g) for name, g in parts.generators.items() if g.takes_seed and not g.by_format]
    texts: list[str] = []
    room, time_is_up = _MOST_CHARACTERS, time.monotonic() + _MOST_SECONDS
    for start in range(0, _MOST_EXAMPLES if own else 0, _AT_ONCE):
        name, generator = own[start // _AT_ONCE % len(own)]
        recipes = [Recipe(name, f"example/{start + n}", 1 + n % SMALL) for n in range(_AT_ONCE)]
        generator.prepare(recipes)
        for recipe in recipes:
            texts.append(generator.generate(recipe).text)
            room -= len(texts[-1])
            if room < 0 or time.monotonic() > time_is_up:
                return texts
    return texts
