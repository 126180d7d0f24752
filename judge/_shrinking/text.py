"""Reductions of plain text that keep counts in step with what they count.

They guess at the format, so they are only for problems with a validator to refuse bad guesses.
"""

from collections.abc import Callable, Iterator

from propjudge._judging.case import NUMBER
from propjudge._shrinking.descent import Descent, halves, lower, lower_in_step

Lines = list[list[str]]
Place = tuple[int, int]

_FINE = 400
"""Passes that go token by token wait until the input has at most this many."""
_COUNTS_TRIED = 4


def reduce_text(descent: Descent) -> None:
    before = None
    while before != descent.text:
        before = descent.text
        for deletions in (_without_lines, _without_tokens, _without_characters, _without_label):
            _exhaust(descent, deletions)
        _renumber(descent)
        if sum(map(len, _parse(descent.text))) <= _FINE:
            _lower_numbers(descent)
            _lower_pairs(descent)
            _exhaust(descent, _with_simpler_characters)


def _exhaust(descent: Descent, edits: Callable[[Lines], Iterator[Lines]]) -> None:
    while any(descent.consider(_render(lines)) for lines in edits(_parse(descent.text))):
        pass


def _parse(text: str) -> Lines:
    return [line.split() for line in text.removesuffix("\n").split("\n")]


def _render(lines: Lines) -> str:
    return "".join(" ".join(line) + "\n" for line in lines)


def _numbers(lines: Lines) -> Iterator[tuple[Place, int]]:
    for row, line in enumerate(lines):
        for column, token in enumerate(line):
            if NUMBER.fullmatch(token):
                yield (row, column), int(token)


def _with(lines: Lines, changes: dict[Place, int]) -> Lines:
    changed = list(lines)
    for (row, column), value in changes.items():
        if changed[row] is lines[row]:
            changed[row] = list(lines[row])
        changed[row][column] = str(value)
    return changed


def _counts(lines: Lines, row: int, values: set[int]) -> list[tuple[Place, int]]:
    """Numbers that may count what starts at `row`: they come before it, on a short line."""
    found = []
    for above in dict.fromkeys([*range(row - 1, max(row - 4, -1), -1), *range(min(row, 3))]):
        if len(lines[above]) <= 6:
            found += [((above, c), v) for (_, c), v in _numbers([lines[above]]) if v in values]
    return found[:_COUNTS_TRIED]


def _chunks(length: int) -> Iterator[tuple[int, int]]:
    for size in halves(length):
        for start in range(0, length, size):
            yield start, min(start + size, length)


def _without_lines(lines: Lines) -> Iterator[Lines]:
    # Lines that a number above them counts: n lines, or the n - 1 edges of a tree.
    for (row, column), count in _numbers(
        [line if len(line) <= 6 else [] for line in lines[:_FINE]]
    ):
        if row > 2 and len(lines[row]) == len(lines[row - 1]):
            continue  # In the middle of a list, not at its head.
        firsts = dict.fromkeys([row + 1, row + 2, len(lines) - count, len(lines) - count + 1])
        for first in (first for first in firsts if row < first <= len(lines) - count + 1):
            for start, end in _chunks(min(count, len(lines) - first)):
                changed = _with(lines, {(row, column): count - (end - start)})
                yield changed[: first + start] + changed[first + end :]
    # Whole cases, each of several lines, under a first line that counts them.
    if len(lines[0]) == 1 and NUMBER.fullmatch(lines[0][0]) and (cases := int(lines[0][0])) > 1:
        for cut in range(2, min(len(lines), _FINE)):
            yield [["1"], *lines[1:cut]]
            yield [[str(cases - 1)], *lines[cut:]]
            yield [[str(cases - 1)], *lines[1:cut]]
    for start, end in _chunks(len(lines)):
        if end - start >= len(lines) / 32:
            yield lines[:start] + lines[end:]


def _without_tokens(lines: Lines) -> Iterator[Lines]:
    """From one line, or from the same places in all lines of its length, as in a matrix."""
    for row, line in enumerate(lines[:_FINE]):
        alike = [r for r in range(row, len(lines)) if len(lines[r]) == len(line)]
        follows_alike = row > 1 and len(lines[row - 1]) == len(line)
        counts = _counts(lines, row, {len(line), len(line) + 1})
        if line and line[0] == str(len(line) - 1):
            counts.append(((row, 0), len(line) - 1))
        if follows_alike and not any(place[0] >= row - 1 for place, _ in counts):
            continue
        for start, end in _chunks(len(line)):
            for rows in [alike, [row]] if len(alike) > 1 else [alike]:
                for place, count in counts:
                    changed = _with(lines, {place: count - (end - start)})
                    yield _cut(changed, rows, start, end)
                    if rows == [row] and len(lines) <= _FINE:
                        yield from _reindexed(_cut(changed, rows, start, end), row, start, end)
            if not counts and end - start >= len(line) / 32:
                yield _cut(lines, [row], start, end)


def _reindexed(lines: Lines, row: int, start: int, end: int) -> Iterator[Lines]:
    """Later lines may be queries, with indices into the line that has lost `start:end`."""
    later = {place: value for place, value in _numbers(lines) if place[0] > row and value > start}
    # The first number of a query may say what kind it is, and the last may be a value.
    for columns in (range(3), range(1, 3), range(1, 2)) if later else ():
        moved = {p: max(v - (end - start), start, 1) for p, v in later.items() if p[1] in columns}
        yield _with(lines, moved)


def _cut(lines: Lines, rows: list[int], start: int, end: int) -> Lines:
    changed = list(lines)
    for row in rows:
        changed[row] = lines[row][:start] + lines[row][end:]
    return changed


def _without_characters(lines: Lines) -> Iterator[Lines]:
    """From one word, or from the same places in all words of its length, as in a grid."""
    words = [
        (r, c) for r, line in enumerate(lines) for c, word in enumerate(line) if _is_word(word)
    ]
    lengths_done = set()
    for row, column in words[:_FINE]:
        length = len(lines[row][column])
        alike = [(r, c) for r, c in words if len(lines[r][c]) == length]
        groups = [[(row, column)]] if length in lengths_done else [alike]
        counts = _counts(lines, row, {length})
        if length in lengths_done and len(alike) > 8:
            continue
        lengths_done.add(length)
        for start, end in _chunks(length):
            shorter = length - (end - start)
            recounts = [{place: shorter} for place, _ in counts]
            for changes in [*recounts, {}] if shorter else ():
                changed = [list(line) for line in _with(lines, changes)]
                for r, c in groups[0]:
                    changed[r][c] = changed[r][c][:start] + changed[r][c][end:]
                yield changed


def _is_word(token: str) -> bool:
    return not NUMBER.fullmatch(token) or (len(token) > 1 and not token.strip("01"))


def _without_label(lines: Lines) -> Iterator[Lines]:
    """Drop one of the things numbered up to n, such as a vertex, and close the gap."""
    if not lines[0] or not NUMBER.fullmatch(lines[0][0]):
        return
    n = int(lines[0][0])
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
    """From a line of labels: a permutation, or the parents of vertices 2 to n."""
    line = lines[row]
    index = line.index(str(label)) if len(line) == n and str(label) in line else label - 2
    if 0 <= index < len(line):
        rest = [line[index] if token == str(label) else token for token in line]
        changed = _with(lines, {(0, 0): n - 1})
        changed[row] = [_closed(token, label) for token in rest[:index] + rest[index + 1 :]]
        yield changed


def _closed(token: str, gap: int) -> str:
    return str(int(token) - 1) if NUMBER.fullmatch(token) and int(token) > gap else token


def _renumber(descent: Descent) -> None:
    """Keep the order of the values below the first line, but make them small."""
    lines = _parse(descent.text)
    body = {place: value for place, value in _numbers(lines) if place[0] > 0}
    ranks = {value: rank for rank, value in enumerate(sorted(set(body.values())))}
    negatives = sum(value < 0 for value in ranks)
    for offset in (-negatives, 1 - negatives):
        ranked = {place: ranks[value] + offset for place, value in body.items()}
        if descent.consider(_render(_with(lines, ranked))):
            return
    places = list(body)
    for start, end in _chunks(len(places)):
        for value in (0, 1) if end - start > max(8, len(places) // 16) else ():
            if _shape(now := _parse(descent.text)) == _shape(lines):
                descent.consider(_render(_with(now, dict.fromkeys(places[start:end], value))))


def _lower_numbers(descent: Descent) -> None:
    numbers = dict(_numbers(_parse(descent.text)))
    equal = {v: [place for place in numbers if numbers[place] == v] for v in numbers.values()}
    groups = [[p for p in places if p[0] > 0] for places in equal.values() if len(places) > 1]
    for places in [*filter(None, groups), *([place] for place in numbers)]:
        lines = _parse(descent.text)
        values = dict(_numbers(lines))
        if values.keys() != numbers.keys():
            return  # The parser laid the new input out differently.
        _lower_together(descent, lines, places, values[places[0]])


def _lower_pairs(descent: Descent) -> None:
    lines = _parse(descent.text)
    numbers = dict(_numbers(lines))
    numbers.pop((0, 0), None)  # Nearly always a count.

    def works(values: list[int]) -> bool:
        return descent.consider(_render(_with(lines, dict(zip(numbers, values, strict=True)))))

    lower_in_step(list(numbers.values()), works)


def _lower_together(descent: Descent, lines: Lines, places: list[Place], value: int) -> None:
    lower(value, 0, lambda new: descent.consider(_render(_with(lines, dict.fromkeys(places, new)))))


def _shape(lines: Lines) -> list[int]:
    return list(map(len, lines))


def _with_simpler_characters(lines: Lines) -> Iterator[Lines]:
    text = _render(lines)
    letters = sorted({c for line in lines for word in line if _is_word(word) for c in word})
    if not letters or len(text) > _FINE:
        return
    for letter in reversed(letters):
        first = "a" if letter.islower() else "A" if letter.isupper() else letters[0]
        simpler = [chr(ord(first) + step) for step in range(3 if letter.isalpha() else 1)]
        for new in (new for new in simpler if new < letter):
            yield [[w.replace(letter, new) if _is_word(w) else w for w in ws] for ws in lines]
        for place in (i for i, character in enumerate(text) if character == letter > first):
            yield _parse(text[:place] + first + text[place + 1 :])
