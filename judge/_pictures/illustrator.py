"""An illustrator names the values of one format's inputs, and draws what they describe."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from propjudge._formats.data import Data
from propjudge._formats.interpreter import Interpreter
from propjudge._formats.places import Place, places
from propjudge._formats.schema import Field
from propjudge._model.names import NamedValue
from propjudge._model.picture import Panel
from propjudge._model.trust import FROM_EXAMPLES, Trust
from propjudge._pictures.graphs import graphs
from propjudge._pictures.grids import grids
from propjudge._pictures.intervals import intervals
from propjudge._pictures.points import planes
from propjudge._pictures.story import Story
from propjudge._pictures.subjects import Entry, Grounds, Instance, Subject

MOST_CHARACTERS = 30_000
"""A longer input is not even read, so it costs no time."""
_MOST_VALUES = 2000
_MOST_NAMES = 400
_MOST_CASES = 4
_MOST_SUBJECTS = 3


class Illustrator:
    def __init__(self, interpreter: Interpreter, statement: str, *, is_guessed: bool) -> None:
        """`is_guessed` says that the format rests on examples, so that its names are made up."""
        self.interpreter = interpreter
        schema = self._schema = interpreter.schema
        self._story = Story("" if is_guessed else statement, schema.fields)
        grounds = Grounds(schema, self._story, is_guessed=is_guessed)
        self._is_guessed = is_guessed
        # The order matters, since each kind takes its values from those that are still free.
        self._subjects: list[Subject] = []
        for find in (graphs, grids, planes, intervals):
            self._subjects += find(grounds)
        del self._subjects[_MOST_SUBJECTS:]
        self._first_subscripts = grounds.first_subscripts

    def names(self, text: str, data: Data) -> tuple[NamedValue, ...]:
        """Name the first values of an input."""
        found = (p for p in places(self._schema, data.counts, text) if not p.field.is_fixed)
        return () if self._is_guessed else tuple(map(self._named, islice(found, _MOST_NAMES)))

    def picture(self, text: str, data: Data) -> tuple[Panel, ...]:
        if not self._subjects or len(text.split()) > _MOST_VALUES:
            return self.too_long(text)
        columns: dict[Field, list[Entry]] = {own: [] for own in self._schema.fields}
        for place in places(self._schema, data.counts, text):
            value = data.columns[place.field][place.row]
            entry = Entry(value, text[place.start : place.end], self._named(place))
            columns[place.field].append(entry)
        panels = list(self._panels(data, columns))
        most = max(data.rows(subject.home) for subject in self._subjects)
        if most > _MOST_CASES:
            omitted = f"Only the first {_MOST_CASES} of {most:,} are drawn."
            panels.append(Panel(title="Further cases", omitted=omitted))
        return tuple(panels)

    def too_long(self, text: str) -> tuple[Panel, ...]:
        """Say that an input is too long to draw, if a shorter one would have had a picture."""
        omitted = f"It has {len(text):,} characters, too many to draw, so it is shown as text."
        return (Panel(title="The input", omitted=omitted),) if self._subjects else ()

    def _panels(self, data: Data, columns: dict[Field, list[Entry]]) -> Iterator[Panel]:
        for row in range(_MOST_CASES):
            for subject in self._subjects:
                home, count = subject.home, data.rows(subject.home)
                if row < count and (panel := subject.draw(Instance(data, columns, home, row))):
                    title = f"{panel.title} {row + 1} of {count}"
                    if home.is_cases:
                        title = f"Case {row + 1}: {panel.title[0].lower()}{panel.title[1:]}"
                    yield replace(panel, title=title) if count > 1 else panel

    def _named(self, place: Place) -> NamedValue:
        own = place.field
        subscripts = self._story.subscripts(own, place.numbers, self._first_subscripts.get(own, 1))
        return NamedValue(
            name=own.name, subscripts=subscripts, case=place.case, start=place.start, end=place.end
        )


@lru_cache(maxsize=2)
def illustrator_for(interpreter: Interpreter, statement: str, trust: Trust) -> Illustrator:
    """Give the same illustrator at each step of shrinking, so that the statement is read once."""
    is_guessed = FROM_EXAMPLES.doubts[0] in trust.doubts
    if trust.doubts and not is_guessed:
        from propjudge._statements.inference import LAYOUT_FROM_SAMPLES

        is_guessed = LAYOUT_FROM_SAMPLES in trust.doubts
    return Illustrator(interpreter, statement, is_guessed=is_guessed)
