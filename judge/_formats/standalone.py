"""An exported package validates its inputs with this, away from the rest of propjudge."""

from __future__ import annotations

from propjudge._formats.compiler import compile_format
from propjudge._formats.language.parser import parse
from propjudge._formats.reading import read
from propjudge._formats.values import Predicate, require_predicate
from propjudge._formats.writing import write_inputs
from propjudge._inputs.reader import require_same


def validate(input_format: str, text: str, where: Predicate | None) -> None:
    """Raise InvalidInput unless the text is valid and in canonical form."""
    schema = compile_format(parse(input_format))
    data = read(schema, text)
    require_same(text, write_inputs(schema, data)[0])
    if where:
        require_predicate(where, schema, data)
