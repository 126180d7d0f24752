"""This module works out the arguments that an exported package gives its validators on a test."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from propjudge._checkers.builtin import Rules
from propjudge._model.scoring import ScoredTest
from propjudge._packages.definitions import ExportTest
from propjudge._packages.program_files import ProgramFiles
from propjudge._packages.subtasks import credit_argument


@dataclass(frozen=True)
class Arguments:
    validators: Mapping[str, ProgramFiles]
    output_validator: ProgramFiles | None
    """None stands for the format's default one."""
    rules: object
    """This is the problem's checker, whose rules the default output validator must follow."""
    converts_credit: bool

    def of_input_validators(self, test: ExportTest) -> dict[str, list[str]]:
        own = {name: each.test_arguments.get(test.name) for name, each in self.validators.items()}
        return {name: list(words) for name, words in own.items() if words}

    def of_output_validator(
        self, test: ExportTest, scored: ScoredTest | None, wanted: Literal["score", "share"]
    ) -> list[str]:
        if self.output_validator is None:
            rules = test.group.checker or self.rules
            assert isinstance(rules, Rules)
            return default_flags(rules)
        worth = [credit_argument(wanted, scored)] if scored and self.converts_credit else []
        return [*worth, *self.output_validator.test_arguments.get(test.name, ())]


def default_flags(rules: Rules) -> list[str]:
    """Give the flags with which the default output validator follows these rules."""
    flags = [] if rules.ignore_case else ["case_sensitive"]
    flags += [] if rules.spaces == "free" else ["space_change_sensitive"]
    for kind, tolerance in ("absolute", rules.absolute), ("relative", rules.relative):
        flags += [] if tolerance is None else [f"float_{kind}_tolerance", repr(tolerance)]
    return flags
