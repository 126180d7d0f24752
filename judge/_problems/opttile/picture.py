"""The picture of an `opttile` failure: the expected packing beside the submission's."""

from collections.abc import Sequence
from dataclasses import replace

from propjudge._model.picture import Panel
from propjudge._problems.tile.panels import (
    common_prefix,
    dropped_tiles,
    listed,
    scan_panel,
    tile_names,
    titled,
    toned,
)
from propjudge.generators.tile_sets import TileSet


def draw(cases: Sequence[TileSet], expected: str, output: str) -> list[Panel]:
    wanted, got = (text.split(maxsplit=len(cases))[: len(cases)] for text in (expected, output))
    if not wanted:
        return []
    index = next((i for i in range(len(wanted)) if wanted[i : i + 1] != got[i : i + 1]), 0)
    case, answer, word = cases[index], wanted[index], "".join(got[index : index + 1])
    right = scan_panel(case, _usable_start(answer, case))
    right = replace(right, caption=f"{answer} is the first order that places every tile.")
    order = _usable_start(word, case)
    if not order or word == answer:
        why = "has this order too" if order else "does not start with the name of a tile"
        caption = f"{right.caption} The output {why if word else 'has no order for it'}."
        return titled([replace(right, caption=caption)], index, cases)

    wrong = scan_panel(case, order)
    agreed = common_prefix(answer, order)
    if dropped := dropped_tiles(case, order):
        caption = f"In the order {order} the scan drops {listed(dropped)}, drawn under the window."
        culprits = models = dropped
    else:
        caption = f"{order} places every tile too, but is not the first order that does."
        culprits, models = order[agreed : agreed + 1], answer[agreed : agreed + 1]
    if order != word or len(order) < len(case.sizes):
        caption = f"The output does not name each tile once. This is the scan of {order}."
    wrong = replace(toned(wrong, culprits, "bad"), caption=caption)
    return titled([toned(right, models, "good"), wrong], index, cases)


def _usable_start(word: str, case: TileSet) -> str:
    """The word up to its first character that is not the name of an unused tile."""
    unusable = (
        i for i, name in enumerate(word) if name not in tile_names(case) or name in word[:i]
    )
    return word[: next(unusable, len(word))]
