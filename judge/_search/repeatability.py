"""Catches generators that take their randomness from somewhere other than the seed."""

import time

from propjudge._judging.case import Recipe
from propjudge._search.maker import Maker
from propjudge._search.plan import SMALL, Plan

_PROBES = 3


class Repeatability:
    """Generates a few inputs when it is made, and the same ones again when it is asked."""

    def __init__(self, maker: Maker, plan: Plan) -> None:
        self._maker = maker
        self._recipes = [
            Recipe(family, f"probe/{number}", min(plan.top, SMALL))
            for family in (*plan.scripts, *plan.functions)
            for number in range(_PROBES)
        ]
        self._first = [maker.generate(recipe).text for recipe in self._recipes]
        self._second = int(time.time())

    def warnings(self, *, patient: bool = False) -> list[str]:
        """`patient` waits for the clock's next second, since `time(0)` is a common seed."""
        if patient and any(map(self._maker.script, self._recipes)):
            time.sleep(max(0.0, self._second + 1.02 - time.time()))
        pairs = zip(self._recipes, self._first, strict=True)
        fickle = {r.family for r, text in pairs if self._maker.generate(r).text != text}
        return [
            f"the generator {family} is not deterministic: one seed gave two different inputs, "
            "so runs cannot be repeated. Seed it from its last argument, not from the clock"
            for family in sorted(fickle)
        ]
