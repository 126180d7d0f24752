"""This check catches generators that take their randomness from somewhere other than the seed."""

import time

from propjudge._model.case import Recipe
from propjudge._search.generation import CaseGenerator
from propjudge._search.plan import SMALL, Plan

_PROBES = 3


class Repeatability:
    """It generates a few inputs when it is made, and the same ones again when it is asked."""

    def __init__(self, generator: CaseGenerator, plan: Plan) -> None:
        self._generator = generator
        self._recipes = [
            Recipe(family, f"probe/{number}", min(plan.top, SMALL))
            for family in plan.own
            for number in range(_PROBES)
        ]
        self._first = [generator.generate(recipe).text for recipe in self._recipes]
        self._has_programs = plan.seeded != plan.sized
        self._second = int(time.time())

    def warnings(self, *, patient: bool = False) -> list[str]:
        """`patient` waits for the clock's next second, since `time(0)` is a common seed."""
        if patient and self._has_programs:
            time.sleep(max(0.0, self._second + 1.02 - time.time()))
        pairs = zip(self._recipes, self._first, strict=True)
        varying = {r.family for r, text in pairs if self._generator.generate(r).text != text}
        return [
            f"the generator {family} is not deterministic: one seed gave two different inputs, "
            "so runs cannot be repeated. Seed it from its last argument, not from the clock"
            for family in sorted(varying)
        ]
