"""This module cuts the runs of a broken property to what a result holds."""

from dataclasses import replace

from propjudge._model.checks import BrokenProperty
from propjudge._model.text import storable


def cut(broken: BrokenProperty, kept: int) -> BrokenProperty:
    runs = (
        replace(
            run,
            label=storable(run.label),
            input=storable(run.input[:kept]),
            output=storable(run.output[:kept]),
            input_cut=max(0, len(run.input) - kept),
            output_cut=max(0, len(run.output) - kept),
        )
        for run in broken.runs
    )
    return BrokenProperty(name=storable(broken.name), runs=tuple(runs))
