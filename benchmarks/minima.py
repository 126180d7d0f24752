"""The true minimum size of a counterexample to each bundled wrong solution.

Size is cells for `hotel`, and tiles in the file for `tile` and `opttile`. A witness shows that
the size can be reached. That nothing smaller fails is shown by an argument, or by an enumeration
that `python benchmarks/minima.py [PART_OF_A_NAME]` runs again, in a few minutes.

The enumerations cover:

- `hotel`: every 1×9 and 9×1 grid, since no other valid grid has under 10 cells. Letters outside
  HOTEL are interchangeable, so each cell tries one such letter of its own.
- `tile` and `opttile`: every single case with fewer tiles, in windows up to 16 (up to 12 for six
  tiles). They say nothing about wider windows.
"""

import io
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Literal
from unittest.mock import patch

from propjudge._inputs.reader import InvalidInput, read
from propjudge._problems.hotel import definition as hotel
from propjudge._problems.opttile import definition as opttile
from propjudge._problems.tile import definition as tile
from propjudge.generators.hotel_grid import WORD, grid_text, planted, shapes_within, written
from propjudge.generators.tile_sets import line

SOLUTIONS = Path(__file__).parent.parent / "solutions"
PROBLEMS = {each.problem.name: each.problem for each in (hotel, opttile, tile)}


@dataclass(frozen=True)
class Minimum:
    size: int | None
    """None where failing is a matter of time, which has no sharp edge."""
    method: Literal["enumeration", "argument"]
    reason: str
    witness: str = ""


def _two_by_five(top: str, bottom: str) -> Minimum:
    return Minimum(10, "enumeration", "no 1×9 or 9×1 grid fails", grid_text([top, bottom]))


def _enumerated(window: int, *sizes: int) -> Minimum:
    reason = f"no case with fewer tiles fails in a window up to {_widest(len(sizes) - 1)}"
    return Minimum(len(sizes), "enumeration", reason, line(window, sizes))


def _widest(tiles: int) -> int:
    return 16 if tiles < 6 else 12


def _argued(size: int, reason: str, witness: str) -> Minimum:
    return Minimum(size, "argument", reason, witness)


_NINE = "no valid grid has fewer cells"
_ONE = "no valid input has fewer tiles"
_TWO_CASES = "it takes a second case, and each case has a tile"

MINIMA: dict[str, Minimum] = {
    "hotel/run_time_error/no_upper_bounds.py": _argued(9, _NINE, "1 9\nAAAALETOH\n"),
    "hotel/wrong_answer/buffer_too_short.py": _argued(
        10_000,
        "only in a 100×100 grid does a letter lie beyond the first 10,000 characters",
        grid_text(planted(100, 100, [(99, column) for column in range(5)])),
    ),
    "hotel/wrong_answer/diagonal_steps.py": _two_by_five("AAOTO", "AHLEH"),
    "hotel/wrong_answer/first_h_only.py": _argued(9, _NINE, "1 9\nHAAALETOH\n"),
    "hotel/wrong_answer/moves_not_undone.py": _two_by_five("AAETE", "AALOH"),
    "hotel/wrong_answer/moves_reversed.py": _two_by_five("AAETA", "AALOH"),
    "hotel/wrong_answer/negative_indices.py": _two_by_five("HAATO", "AALEH"),
    "hotel/wrong_answer/no_backtracking.py": _two_by_five("AAETE", "AALOH"),
    "hotel/wrong_answer/path_left_marked.cpp": _two_by_five("AAETO", "AALAH"),
    "hotel/wrong_answer/row_in_64_bits.cpp": _argued(
        65, "the path must reach the 65th column", grid_text(["A" * 56 + "AAAALETOH"])
    ),
    "hotel/wrong_answer/rows_run_together.cpp": _two_by_five("AAETE", "LALOH"),
    "hotel/wrong_answer/visited_too_early.py": _two_by_five("AAETA", "AALOH"),
    "opttile/run_time_error/size_table_too_short.py": _argued(1, _ONE, "80 80 0\n"),
    "opttile/time_limit_exceeded/every_permutation.py": Minimum(
        None, "argument", "it is right on every input, given time"
    ),
    "opttile/wrong_answer/alphabet_without_z.py": _argued(
        26, "only a 26th tile lacks a name", line(6, [1] * 26)
    ),
    "opttile/wrong_answer/exact_fill_pruned.py": _argued(1, _ONE, "1 1 0\n"),
    "opttile/wrong_answer/first_case_only.py": _argued(2, _TWO_CASES, "1 1 0\n1 1 0\n"),
    "opttile/wrong_answer/memo_of_one_row.py": _enumerated(8, 2, 3, 2, 1, 2, 4, 4),
    "opttile/wrong_answer/memo_without_grid.py": _enumerated(6, 1, 2, 2, 2, 3, 3),
    "opttile/wrong_answer/no_backtracking.py": _enumerated(8, 3, 2, 4, 4),
    "opttile/wrong_answer/restart_at_corner.cpp": _enumerated(4, 1, 2, 2, 1, 2),
    "opttile/wrong_answer/resume_at_row_start.py": _enumerated(5, 1, 2, 1, 2, 1, 3),
    "opttile/wrong_answer/row_in_64_bits.cpp": _argued(
        4,
        "up to three tiles fit in name order if at all, and the mistake only adds room",
        "67 33 32 3 34 0\n",
    ),
    "tile/wrong_answer/cursor_never_reset.py": _argued(
        3, "a second tile must move the cursor, then a second case inherit it", "2 1 1 0\n1 1 0\n"
    ),
    "tile/wrong_answer/names_only_placed_tiles.py": _argued(
        2, "one tile must be ignored and a later one placed", "1 2 1 0\n"
    ),
    "tile/wrong_answer/resume_at_row_start.py": _enumerated(5, 1, 2, 1, 2, 1),
    "tile/wrong_answer/stops_at_ignored_tile.py": _argued(
        2, "one tile must be ignored and a later one placed", "1 2 1 0\n"
    ),
}


def _nine_cell_grids() -> Iterator[str]:
    for shape in (*shapes_within(1, 9), *shapes_within(9, 1)):
        grid = planted(shape.height, shape.width, shape.cells)
        name = shape.cells[len(WORD) :]
        for letters in product(*(WORD + grid[row][column] for row, column in name)):
            yield grid_text(written(grid, dict(zip(name, letters, strict=True))))


def _tile_sets(problem: str, count: int) -> Iterator[str]:
    for window in range(1, _widest(count) + 1):
        cases: list[tuple[int, ...]] = [()]
        for _ in range(count):
            # In `tile`, all tiles that exceed the window are alike. In `opttile`, any two tiles
            # must fit side by side.
            cases = [
                (*sizes, size)
                for sizes in cases
                for size in range(1, window + 2)
                if problem == "tile" or size + max(sizes, default=0) <= window
            ]
        yield from (line(window, sizes) for sizes in cases)


@cache
def _inputs_of_size(name: str, size: int) -> list[tuple[str, str]]:
    """Valid inputs and their answers. Tile sets go many to a file, to save on processes."""
    problem = PROBLEMS[name]
    valid = []
    for text in _nine_cell_grids() if name == "hotel" else _tile_sets(name, size):
        with suppress(InvalidInput):
            valid.append(read(problem.parse, text)[1])
    if problem.join:
        valid = [problem.join(valid[start : start + 500]) for start in range(0, len(valid), 500)]
    return [(text, problem.optimized(text)) for text in valid]


def _runner(path: Path, folder: str) -> Callable[[str], str]:
    if path.suffix == ".cpp":
        program = Path(folder, path.stem)
        subprocess.run(["g++", "-O2", "-o", program, path], check=True)
        return lambda text: subprocess.check_output([program], input=text, text=True)
    code = compile(path.read_text(encoding="utf-8"), path, "exec")

    def run(text: str) -> str:
        with patch("sys.stdin", io.StringIO(text)), redirect_stdout(io.StringIO()) as output:
            with suppress(SystemExit):
                exec(code, {"__name__": "__main__"})
            return output.getvalue()

    return run


def smaller_failure(key: str, size: int) -> int | None:
    """The least size below `size` at which the enumeration finds a failure."""
    name = key.split("/")[0]
    with tempfile.TemporaryDirectory() as folder:
        run = _runner(SOLUTIONS / key, folder)
        for smaller in range(9 if name == "hotel" else 1, size):
            inputs = _inputs_of_size(name, smaller)
            if any(run(text).split() != answer.split() for text, answer in inputs):
                return smaller
    return None


def main(wanted: str = "") -> int:
    refuted = False
    for key, minimum in MINIMA.items():
        if wanted in key and minimum.size and minimum.method == "enumeration":
            smaller = smaller_failure(key, minimum.size)
            refuted |= smaller is not None
            outcome = f"REFUTED at size {smaller}" if smaller else minimum.reason
            print(f"{key:48} {minimum.size:3}  {outcome}", flush=True)
    return int(refuted)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
