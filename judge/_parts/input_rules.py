"""This module turns text into cases by a problem's rules: it parses, validates and measures."""

import contextlib
import functools
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from propjudge._inputs.reader import InvalidInput, read, require_same
from propjudge._model.case import Case, count_items
from propjudge._model.errors import JudgeError
from propjudge._model.text import unix_lines
from propjudge._model.trust import Validity
from propjudge._parts.formats import FormatRules
from propjudge._parts.functions import PartFunction, guarded
from propjudge._parts.validators import ProgramValidator


@dataclass(frozen=True, kw_only=True)
class InputRules:
    format: FormatRules | None
    parser: PartFunction | None
    validators: Sequence[ProgramValidator]
    measure: PartFunction | None
    joiner: PartFunction | None
    sized_by: str | None
    limited_measures: Collection[str]

    @property
    def has_validator(self) -> bool:
        """Say whether anything can tell a valid input from an invalid one."""
        return self.has_own_validator or bool(self.format and self.format.binds)

    @property
    def has_own_validator(self) -> bool:
        """Say whether the user gave a parser or a validator program."""
        return bool(self.parser or self.validators)

    @property
    def is_users_word(self) -> bool:
        """Say whether the rules that decide what is valid are the user's, and not inferred."""
        is_own_format = self.format and self.format.trust.validity is Validity.CHECKED
        return self.has_own_validator or bool(is_own_format)

    @functools.cached_property
    def rejects_junk(self) -> bool:
        """Say whether edited text can be trusted. Some validators only print their opinion."""
        own = replace(self, format=None, measure=None, limited_measures=())
        try:
            for junk in ("", "-99999999999999999999 nan ?\n"):
                own.validate(junk)
        except (InvalidInput, JudgeError):
            return True
        return False

    def parse(self, text: str, *, strict: bool = False) -> Case:
        """Parse and measure the text. This is the cheap half of `validate`: it runs no program."""
        if self.format and self.format.binds:
            return self._with_own_parts(self.format.parse(text, strict=strict), strict=strict)
        with contextlib.suppress(InvalidInput):
            if self.format:
                return self._with_own_parts(self.format.parse(text), strict=strict)
        return self._parse_alone(text, strict=strict)

    def adopt(self, case: Case) -> Case:
        """Do the rest of `parse` for a case that the format has made."""
        assert self.format
        return self._with_own_parts(self.format.with_predicate(case))

    def _with_own_parts(self, described: Case, *, strict: bool = False) -> Case:
        if not (self.parser or self.measure):
            return described
        own = self._parse_alone(described.text, strict=strict)
        if self.measure:
            return replace(own, data=described.data)
        return replace(described, text=own.text, parsed=own.parsed)

    def _parse_alone(self, text: str, *, strict: bool) -> Case:
        parsed, text = self._read(text, strict=strict)
        sizes = None
        if measure := self.measure:
            sizes = guarded(
                measure.title, measure.timeout, text, lambda: dict(measure.function(parsed))
            )
        if unknown := [name for name in self.limited_measures if name not in (sizes or {})]:
            raise JudgeError(f"`limits` names {min(unknown)!r}, which `measure` does not give")
        return Case(text=text, sizes=sizes or count_items(text), parsed=parsed)

    def run_validators(self, case: Case) -> None:
        for validator in self.validators:
            validator.validate(case.text)

    def validate(self, text: str, *, strict: bool = False) -> Case:
        """Give the case, or raise InvalidInput. `strict` demands the canonical form."""
        case = self.parse(text, strict=strict)
        self.run_validators(case)
        return case

    def validate_saved(self, text: str, *, strict: bool = False) -> Case:
        """Validate a file that a person saved, whose white space may be untidy."""
        if strict:
            if self.parser is None:
                require_same(text, unix_lines(text).removeprefix("\ufeff"))
            return self.validate(text, strict=True)
        text = unix_lines(text)
        try:
            return self.validate(text)
        except InvalidInput:
            lines = [" ".join(line.split()) + "\n" for line in text.split("\n") if line.strip()]
            if not self.validators or "".join(lines) == text:
                raise
            return self.validate("".join(lines))

    def value_of(self, case: Case, *, own_copy: bool = False) -> object:
        """Give the case's parsed value. `own_copy` gives one that nothing can have changed."""
        return self._read(case.text)[0] if own_copy or case.parsed is None else case.parsed

    def extent(self, case: Case) -> int | None:
        """Give the size in the terms of `--max-size`, if the problem measures its inputs."""
        if self.measure is None:
            return case.scale.extent if case.scale else None
        if self.sized_by is None:
            return case.size
        if self.sized_by not in case.sizes:
            raise JudgeError(f"sized_by names {self.sized_by!r}, which `measure` does not give")
        return case.sizes[self.sized_by]

    def fits(self, case: Case, max_size: int | None) -> bool:
        return not max_size or (self.extent(case) or 0) <= max_size

    def join(self, pieces: Sequence[Case]) -> Case:
        """Put the cases in one input. Raise InvalidInput if that breaks a limit."""
        if len(pieces) == 1 or self.joiner is None:
            return pieces[0]
        joined = self.validate(self.joiner.text([piece.text for piece in pieces]))
        return replace(joined, origin=pieces[0].origin, name=pieces[0].name, pieces=tuple(pieces))

    def _read(self, text: str, *, strict: bool = False) -> tuple[object, str]:
        if (parser := self.parser) is None:
            return text, text
        return guarded(
            parser.title, parser.timeout, text, lambda: read(parser.function, text, strict)
        )
