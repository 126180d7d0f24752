"""This check catches generators that take their randomness from somewhere other than the seed."""

import time

from propjudge._model.case import Recipe
from propjudge._model.errors import JudgeError
from propjudge._model.result import FEW_INPUTS, Submission
from propjudge._search.generation import CaseGenerator
from propjudge._search.plan import SMALL, Plan

_PROBES = 3
_SILENT_PROBES = 30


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
        _require_output(generator, self._recipes, self._first)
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


def _require_output(generator: CaseGenerator, recipes: list[Recipe], texts: list[str]) -> None:
    """An empty input may be valid, but a generator that makes nothing else is broken."""
    speaking = {recipe.family for recipe, text in zip(recipes, texts, strict=True) if text}
    for family in sorted({recipe.family for recipe in recipes} - speaking):
        more = (Recipe(family, f"silence/{n}", SMALL) for n in range(_SILENT_PROBES))
        if not any(generator.generate(recipe).text for recipe in more):
            raise JudgeError(
                f"the generator {family} prints nothing: it must print one input on standard "
                "output, or write it to a file such as input.txt in its working directory"
            )


def advice_on_few_inputs(submission: Submission) -> list[str]:
    """Say what to do about a generator program that keeps repeating itself."""
    cases, distinct = submission.cases, submission.distinct
    if distinct >= FEW_INPUTS or cases <= max(10, 2 * distinct):
        return []
    seen = "every case was the same input" if distinct == 1 else "the inputs kept repeating"
    return [
        f"{seen}: seed the generator from its last argument, or say where the seed goes, "
        "as in --gen 'gen.py {seed} 100'"
    ]
