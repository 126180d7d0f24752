import pytest

from propjudge._formats.interpreter import Interpreter
from propjudge._formats.reading import read
from propjudge._pictures.illustrator import Illustrator


def _illustrate(format, text, story, layout, guessed):
    statement = f"{story}\n\n## Input\n\n{layout}\n" if story else ""
    interpreter = Interpreter(format)
    return Illustrator(interpreter, statement, is_guessed=guessed), read(interpreter.schema, text)


@pytest.fixture
def drawn():
    """Gives the panels for an input, from its format and perhaps a statement."""

    def drawn(format, text, story="", layout="The input is as follows.", guessed=False):
        illustrator, data = _illustrate(format, text, story, layout, guessed)
        return illustrator.picture(text, data)

    return drawn


@pytest.fixture
def named():
    """Gives each value of an input as `name=text`."""

    def named(format, text, layout="", guessed=False):
        illustrator, data = _illustrate(format, text, layout and "A story.", layout, guessed)
        return " ".join(f"{v.label}={text[v.start : v.end]}" for v in illustrator.names(text, data))

    return named
