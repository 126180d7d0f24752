"""Numbers and sequences. Each block first chooses a style, because uniform data hides mistakes."""

from collections.abc import Iterable
from string import ascii_lowercase

from propjudge._inputs.source import Source


def line(*values: object) -> str:
    """The values with spaces between them, and a line break."""
    return " ".join(map(str, values)) + "\n"


def lines(rows: Iterable[Iterable[object] | str]) -> str:
    """A line for each row: edges, matrix rows, or the strings of a grid."""
    return "".join(line(row) if isinstance(row, str) else line(*row) for row in rows)


def integer(source: Source, low: int, high: int) -> int:
    """An integer from `low` to `high`, often at or next to either bound, or near zero."""
    if low > high:
        raise ValueError(f"no integer lies from {low} to {high}")
    zero = max(low, min(high, 0))
    kind = source.integer(0, 7)
    reach = 1 << source.integer(0, (high - low).bit_length()) if kind == 7 else 1
    ranges = {
        3: (zero - 3, zero + 3),
        4: (low, low + 1),
        5: (high - 1, high),
        6: (high, high),
        7: (zero - reach, zero + reach),
    }
    start, end = ranges.get(kind, (low, high))
    return source.integer(max(low, start), min(high, end))


def array(source: Source, length: int, low: int, high: int, *, distinct: bool = False) -> list[int]:
    """Uniform, tiny, extreme or few values; unsorted, sorted, reversed or nearly sorted."""
    if distinct:
        if length > high - low + 1:
            raise ValueError(f"there are not {length} distinct integers from {low} to {high}")
        # Spreading sorted values apart makes them distinct without a retry.
        values = sorted(_values(source, length, low, high - length + 1)) if length else []
        values = source.shuffled(value + index for index, value in enumerate(values))
    else:
        values = _values(source, length, low, high)
    return _arranged(source, values)


def permutation(source: Source, length: int, *, first: int = 1) -> list[int]:
    """The numbers from `first` up: shuffled, in order, reversed, nearly sorted, or rotated."""
    values = list(range(first, first + length))
    if length and source.chance(0.1):
        turn = source.integer(0, length - 1)
        return values[turn:] + values[:turn]
    return _arranged(source, source.shuffled(values))


def string(source: Source, length: int, alphabet: str = ascii_lowercase) -> str:
    """Random over a few letters or all of them, periodic, a palindrome, or nearly one of these."""
    letters = min(len(alphabet), source.choice((2, 3, len(alphabet), len(alphabet), 1)))
    start = source.choice((0, len(alphabet) - letters))
    style = source.choice(("random", "random", "random", "periodic", "palindrome"))
    drawn = {"periodic": min(length, source.integer(1, 5)), "palindrome": (length + 1) // 2}
    indices = source.integers(drawn.get(style, length), start, start + letters - 1)
    if style == "periodic":
        indices = (indices * (length // max(1, len(indices)) + 1))[:length]
    elif style == "palindrome":
        indices += indices[: length // 2][::-1]
    if length and source.chance(0.3):
        indices[source.integer(0, length - 1)] = source.integer(0, len(alphabet) - 1)
    return "".join(alphabet[index] for index in indices)


def grid(source: Source, rows: int, columns: int, alphabet: str = ".#") -> list[str]:
    """Rows of letters, in which the first letter is anything from absent to everywhere."""
    others = len(alphabet) - 1
    # Choices past the end of the alphabet give its first letter, and so set how common that is.
    spare = source.choice((0, 0, 1, 3, 10, 100)) * others
    least = 1 if others and not spare and source.chance(0.1) else 0
    padded = alphabet + alphabet[0] * spare
    chosen = (source.integers(columns, least, others + spare) for _ in range(rows))
    return ["".join(padded[index] for index in row) for row in chosen]


def _values(source: Source, length: int, low: int, high: int) -> list[int]:
    style = source.choice(("uniform", "uniform", "tiny", "tiny", "near n", "few", "top", "biased"))
    zero = max(low, min(high, 0))
    if style in ("tiny", "near n"):
        reach = source.integer(1, 5) if style == "tiny" else length
        return source.integers(length, max(low, zero - reach), min(high, zero + reach))
    if style == "top":
        return source.integers(length, max(low, high - source.integer(0, 3)), high)
    if style == "uniform":
        return source.integers(length, low, high)
    kinds = source.integer(1, 3) if style == "few" else min(length, 50)
    palette = [integer(source, low, high) for _ in range(kinds)]
    return [palette[index] for index in source.integers(length, 0, max(0, kinds - 1))]


def _arranged(source: Source, values: list[int]) -> list[int]:
    order = source.choice(("as drawn",) * 5 + ("sorted", "reversed", "nearly sorted"))
    if order != "as drawn":
        values.sort(reverse=order == "reversed")
    if order == "nearly sorted" and values:
        i, j = source.integers(2, 0, len(values) - 1)
        values[i], values[j] = values[j], values[i]
    return values
