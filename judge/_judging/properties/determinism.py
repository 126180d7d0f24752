"""The same input gives the same output."""

import time
import zlib

from propjudge._judging.properties.trial import NotApplicable, Property, Trial
from propjudge._model.case import Origin
from propjudge._model.text import encode

_ONE_IN = 4
"""A search repeats one in so many of its generated inputs."""
_MOST_REPEATS = 12
_REPEATING_SECONDS = 2.0


class Determinism(Property):
    name = "determinism"
    description = "the same input gave the same output"

    def check(self, trial: Trial) -> str | None:
        case = trial.case
        is_one_of_many = case.origin is Origin.GENERATOR and not trial.is_thorough
        if is_one_of_many and zlib.crc32(encode(case.text)) % _ONE_IN:
            raise NotApplicable
        # A program that tosses a coin agrees with itself half of the time.
        time_is_up = time.monotonic() + _REPEATING_SECONDS
        for _ in range(_MOST_REPEATS if trial.is_thorough else 1):
            again = trial.run(case, "The same input again")
            if change := trial.change_to(again):
                return (
                    f"a second run on the same input gave another output: {change} "
                    "(look for uninitialised memory, randomness or the order of a hash table; if "
                    "both outputs are right, give --checker)"
                )
            trial.runs.clear()
            if time.monotonic() > time_is_up:
                break
        return None
