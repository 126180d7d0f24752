"""This module draws points in the plane, with the circles, segments or polygons that they make."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propjudge._formats.schema import Field, Table
from propjudge._model.picture import Panel, Plane, Point
from propjudge._pictures.story import mention
from propjudge._pictures.subjects import (
    Grounds,
    Instance,
    home_of,
    is_listed,
    ith,
    pair_label,
    too_many,
)

MOST_POINTS = 40
_PLANE = (
    r"\bplane\b|\bcartesian|\bcoordinate (?:system|axes)|\bpolygon|\b(?:2-?D|two.dimensional)\b"
)
_NOT_A_PLANE = r"\b(?:3-?D|(?:three|3).dimensional|rows? from)\b|\baxis [^.]{,30}\b(?:down|left)"
_PLACE = r"\b(?:points?|coordinates?|located|positions?|at|vertex|vertices|cent(?:er|re)\w*)\b"


@dataclass(frozen=True)
class Series:
    x: Field
    y: Field
    radius: Field | None
    is_polygon: bool
    ends_segment: bool
    """If so, each point is joined to that of the series before."""


def planes(grounds: Grounds) -> Iterator["PlaneSubject"]:
    story, found = grounds.story, defaultdict[Table, list[Series]](list)
    for x, y in grounds.neighbours():
        if not _is_a_point(x, y, grounds):
            continue
        grounds.taken |= {x, y}
        known, others = found[home_of(x)], grounds.others_in_row(x, y)
        radii = (r for r in others if r.name.lower() == "r" and story.says(r"\bradius", r))
        in_order = story.says(r"clockwise") and story.says(r"\bpolygon", x, y)
        is_beside = bool(known) and known[-1].x.table is x.table
        is_segment = is_beside and story.says(r"\bsegment", known[-1].x, x)
        is_segment = is_segment and not story.says(r"\brectangle", x)
        known.append(Series(x, y, next(radii, None), in_order and is_listed(x), is_segment))
    return (PlaneSubject(home, series) for home, series in found.items())


def _is_a_point(x: Field, y: Field, grounds: Grounds) -> bool:
    story = grounds.story
    is_named_so = "x" in x.name.lower() and x.name.lower().replace("x", "y") == y.name.lower()
    has_depth = any(own.name.lower() == x.name.lower().replace("x", "z") for own in x.table.fields)
    if grounds.is_guessed or (is_named_so and has_depth):
        return False
    if not story:
        # A value that a size bounds is a position in something else, such as an array.
        return is_named_so and is_listed(x) and not grounds.tops(x, home_of(x))
    if not story.says(_PLANE) or story.says(_NOT_A_PLANE):
        return False
    pairs = story.matches(rf"\({mention(x)}[,;]{mention(y)}\)")
    is_paired = any(pairs) and (is_named_so or is_listed(x)) and story.says(_PLACE, x, y)
    return is_paired or (is_named_so and story.says(r"\bcoordinates\b|\bpoint\b", x, y))


@dataclass(frozen=True)
class PlaneSubject:
    home: Table
    series: Sequence[Series]

    def draw(self, instance: Instance) -> Panel | None:
        points: list[Point] = []
        outlines: list[tuple[int, ...]] = []
        lists = [each for each in self.series if is_listed(each.x)]
        for number, each in enumerate(self.series):
            xs, ys = instance.entries(each.x), instance.entries(each.y)
            radii = instance.described([each.radius] if each.radius else [], named=False)
            own = range(len(points), len(points) + len(xs))
            outlines += [tuple(own)] * each.is_polygon
            outlines += [(end - len(own), end) for end in own if each.ends_segment]
            for x, y, radius in zip(xs, ys, radii or [""] * len(xs), strict=True):
                is_numbered = lists == [each] and x.name.subscripts
                label = str(x.name.subscripts[-1]) if is_numbered else pair_label(x.name, y.name)
                points.append(Point(x=x.text, y=y.text, label=label, series=number, radius=radius))
        if len(points) > MOST_POINTS:
            return too_many("Points", len(points), "point", MOST_POINTS)
        if len(points) < 2 and not lists:
            return None
        names = (f"Point i is ({ith(each.x)}, {ith(each.y)})." for each in lists)
        plane = Plane(points=tuple(points), outlines=tuple(outlines))
        caption = next(names) if len(lists) == 1 else ""
        return Panel(title="Points", caption=caption, plane=plane) if points else None
