"""These edits drop one of the things that an input numbers, such as a vertex."""

from collections.abc import Iterator

from propjudge._model.case import NUMBER
from propjudge._shrinking.passes.lines import (
    Lines,
    with_numbers,
)


def without_label(lines: Lines) -> Iterator[Lines]:
    """Drop one of the things numbered up to n, such as a vertex, and close the gap."""
    if not lines[0] or not NUMBER.fullmatch(lines[0][0]):
        return
    n = int(lines[0][0])
    if n > sum(map(len, lines)):
        return  # Most labels are unused. Renumbering drops them all at once, and this one a run.
    for label in range(min(n, len(lines) + max(map(len, lines))), -1, -1):
        for width in (2, 1):  # An edge's ends come first on its line; a weight may follow.
            yield from _without_vertex(lines, n, label, width)
        for row, line in enumerate(lines[1:4], 1):
            yield from _without_entry(lines, n, label, row) if len(line) in (n, n - 1) else ()


def _without_vertex(lines: Lines, n: int, label: int, width: int) -> Iterator[Lines]:
    name = str(label)
    edges = [r for r in range(1, len(lines)) if len(lines[r]) == len(lines[-1]) >= width]
    edges = edges[1:] if edges and len(edges) == len(lines[1]) == n else edges
    touching = [r for r in edges if name in lines[r][:width]]
    if not touching and width == 1:
        return
    neighbours = [token for r in touching for token in lines[r][:width] if token != name]
    # Either its edges go with it, or one goes and the rest move to that neighbour.
    ways = [(touching, name)]
    if len(neighbours) > 1:
        ways.append((touching[:1], neighbours[0]))
    for dropped, heir in ways:
        changed = [[str(n - 1), *lines[0][1:]]]
        if len(lines[0]) > 1 and lines[0][1] == str(len(edges)):
            changed[0][1] = str(len(edges) - len(dropped))
        for row, line in enumerate(lines[1:], 1):
            if row in dropped:
                continue
            if edges and row >= edges[0]:
                ends = [_closed(heir if token == name else token, label) for token in line[:width]]
                changed.append(ends + line[width:])
            else:  # Perhaps a value for each vertex.
                changed.append(line[: label - 1] + line[label:] if len(line) == n else line)
        yield changed


def _without_entry(lines: Lines, n: int, label: int, row: int) -> Iterator[Lines]:
    """Drop the label from a line of labels: a permutation, or the parents of vertices 2 to n."""
    line = lines[row]
    index = line.index(str(label)) if len(line) == n and str(label) in line else label - 2
    if 0 <= index < len(line):
        rest = [line[index] if token == str(label) else token for token in line]
        changed = with_numbers(lines, {(0, 0): n - 1})
        changed[row] = [_closed(token, label) for token in rest[:index] + rest[index + 1 :]]
        yield changed


def _closed(token: str, gap: int) -> str:
    return str(int(token) - 1) if NUMBER.fullmatch(token) and int(token) > gap else token
