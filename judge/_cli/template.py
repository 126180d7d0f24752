"""The problem NAME. Check your edits with `propjudge verify -p NAME.py`."""

from propjudge import Problem, Reader, Source
from propjudge.generators import array, line

MAX_N = 200_000
MAX_VALUE = 10**9

STATEMENT = """
Find the greatest sum of a non-empty run of consecutive numbers in a list.

## Input

A line with `n`, from 1 to 200,000, then a line of `n` integers, each at most 10^9 in size.

## Output

The greatest sum.
"""


def parse(reader: Reader) -> list[int]:
    """Read an input, and so validate it. `end_line` marks the canonical line breaks."""
    n = reader.integer("n", 1, MAX_N)
    reader.end_line()
    return reader.integers("a value", n, -MAX_VALUE, MAX_VALUE)


def generate(source: Source, size: int) -> str:
    """Take all randomness from `source`, so that failures can be shrunk and repeated."""
    values = array(source, size, -MAX_VALUE, MAX_VALUE)
    return line(len(values)) + line(*values)


def reference(text: str) -> str:
    """Try every run, which is slow but plainly right."""
    n, *values = map(int, text.split())
    return f"{max(sum(values[i:j]) for i in range(n) for j in range(i + 1, n + 1))}\n"


def optimized(text: str) -> str:
    """Solve it fast, by another method. The two solutions check each other."""
    _, best, *values = map(int, text.split())
    ending_here = best
    for value in values:
        ending_here = max(ending_here, 0) + value
        best = max(best, ending_here)
    return f"{best}\n"


problem = Problem(
    name="NAME",
    title="Greatest Sum",
    statement=STATEMENT,
    samples=[("5\n2 -3 4 -1 2\n", "5\n")],
    edge_cases=["1\n0\n", f"1\n{-MAX_VALUE}\n"],
    parse=parse,
    generators={"random": generate},
    reference=reference,
    reference_max_size=100,
    optimized=optimized,
    max_size=MAX_N,
    measure=lambda values: {"n": len(values)},
    limits={"n": (1, MAX_N)},
)
