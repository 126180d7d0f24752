"""This module draws intervals on a line, such as the ranges of queries."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propjudge._formats.language.syntax import Comparison
from propjudge._formats.schema import Field, Table
from propjudge._model.picture import Interval, Panel
from propjudge._pictures.story import mention
from propjudge._pictures.subjects import Grounds, Instance, home_of, is_listed, too_many

MOST_INTERVALS = 30
_NAMES_OF_ENDS = {("l", "r"), ("lo", "hi"), ("left", "right"), ("start", "end"), ("begin", "end")}
_RANGE = r"\b(?:intervals?|(?:sub)?segments?|ranges?|sub-?(?:strings?|arrays?)|inclusive)\b"
_NOT_A_LINE = r"\b(?:tree|graph|circle|circular|cyclic|ring|clockwise|swaps?)\b"


@dataclass(frozen=True)
class Ends:
    low: Field
    high: Field
    brackets: str
    others: Sequence[Field]


def intervals(grounds: Grounds) -> Iterator["IntervalSubject"]:
    pairs = [pair for pair in grounds.neighbours() if _are_ends(*pair, grounds)]
    # Two ranges in one row are the sides of a rectangle, or lie on two different lines.
    in_row = Counter(low.table for low, _ in pairs)
    found = defaultdict[Table, list[Ends]](list)
    for low, high in pairs:
        if in_row[low.table] == 1:
            others = grounds.others_in_row(low, high)
            found[home_of(low)].append(Ends(low, high, _brackets(low, high, grounds), others))
    for home, lists in found.items():
        # Two lists share a line only if the same size bounds them.
        lines = defaultdict(list)
        for ends in lists:
            lines[(*grounds.tops(ends.high, home)[:1], ends.high.high)].append(ends)
        yield from (IntervalSubject(home, each) for each in lines.values())


def _are_ends(low: Field, high: Field, grounds: Grounds) -> bool:
    story = grounds.story
    orders = [Comparison((low, high), (sign,)) for sign in ("<", "<=")]
    orders += [Comparison((high, low), (sign,)) for sign in (">", ">=")]
    is_ordered = any(rule.expression in orders for rule in grounds.schema.requirements)
    if grounds.is_guessed or not (is_ordered and is_listed(low)):
        return False
    is_named_so = (low.name.lower().rstrip("_"), high.name.lower().rstrip("_")) in _NAMES_OF_ENDS
    if _brackets(low, high, grounds) or (is_named_so and not story.says(_NOT_A_LINE, low, high)):
        return True
    span = rf"{mention(low)}[^«.]{{,30}}\b(?:through|until|till)\b[^«.]{{,30}}{mention(high)}"
    times = rf"\bfrom (?:time|day|moment|second) {mention(low)} to [^«.]{{,12}}{mention(high)}"
    is_told = story.says(_RANGE, low, high) or story.says(f"{span}|{times}")
    return is_told and not story.says(_NOT_A_LINE)


def _brackets(low: Field, high: Field, grounds: Grounds) -> str:
    written = grounds.story.matches(rf"([\[(]){mention(low)}[,;]{mention(high)}([\])])")
    kinds = {match[1] + match[2] for match in written} - {"()"}
    return kinds.pop() if len(kinds) == 1 else ""


@dataclass(frozen=True)
class IntervalSubject:
    home: Table
    lists: Sequence[Ends]

    def draw(self, instance: Instance) -> Panel | None:
        by_place = {}
        for ends in self.lists:
            lows, highs = instance.entries(ends.low), instance.entries(ends.high)
            others = instance.described(ends.others, named=True) or [""] * len(lows)
            for low, high, values in zip(lows, highs, others, strict=True):
                by_place[low.name.start] = Interval(
                    low=low.text,
                    high=high.text,
                    label=f"{low.name.label}, {high.name.label}",
                    values=values,
                    brackets=ends.brackets,
                )
        if len(by_place) > MOST_INTERVALS:
            return too_many("Intervals", len(by_place), "interval", MOST_INTERVALS)
        in_order = tuple(by_place[place] for place in sorted(by_place))
        return Panel(title="Intervals", intervals=in_order) if in_order else None
