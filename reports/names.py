"""The names of a class's submissions: as they are shown, saved under and asked for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from propjudge._model.text import digest
from propjudge.reports.wording import brief

_FILE_LENGTH = 55
"""At four bytes a character, this still fits a file name."""
_LEAST_LIKENESS = 0.7
_WORD = re.compile(r"[^/\s_.-]+")
_WORD_AND_SEPARATOR = re.compile(r"[^/\s_.-]+[/\s_.-]*|[/\s_.-]+")


def labels(paths: Sequence[str], length: int) -> list[str]:
    """Cut each path to `length`. The words that most paths have go first."""
    counts = Counter(word for path in paths for word in set(_WORD.findall(path)))
    return [_cut(path, counts, length) for path in paths]


def file_stem(path: str, paths: Sequence[str]) -> str:
    """Name a file for one of the paths. No other gets that name, even where case is ignored."""
    own = dict(zip(paths, labels(paths, _FILE_LENGTH), strict=True))[path]
    stem = _slug(own)
    is_alone = sum(_slug(other).casefold() == stem.casefold() for other in paths) == 1
    return stem if stem and own == path and is_alone else f"{stem}.{digest(path)[:8]}".lstrip(".")


def near_matches(name: str, paths: Sequence[str]) -> list[str]:
    """List the paths that hold `name`, whatever its case and accents, or else something like it."""
    wanted = _folded(name)
    if holding := [path for path in paths if wanted and wanted in _folded(path)]:
        whole_words = [path for path in holding if f"-{wanted}-" in f"-{_folded(path)}-"]
        return whole_words or holding

    def likeness(path: str) -> float:
        words, count = _folded(path).split("-"), wanted.count("-") + 1
        runs = ("-".join(words[start : start + count]) for start in range(len(words)))
        return max(SequenceMatcher(None, wanted, run).ratio() for run in runs)

    # An absolute path ends with the one that is stored.
    scores = {p: 1 if f"-{wanted}".endswith(f"-{_folded(p)}") else likeness(p) for p in paths}
    best = max([*scores.values(), _LEAST_LIKENESS])
    return [path for path, score in scores.items() if score == best]


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "-".join(re.findall(r"[^\W_]+", plain))


def _cut(path: str, counts: Counter[str], length: int) -> str:
    if len(path) <= length:
        return path
    pieces = _WORD_AND_SEPARATOR.findall(path)
    commonness = [sum(counts[word] for word in _WORD.findall(piece)) for piece in pieces]
    # The first of a path's own words is likeliest to be the student, and the last of the others
    # says what kind of file it is.
    most = max(commonness)
    rarest_first = sorted(
        range(len(pieces)), key=lambda i: (commonness[i], -i if commonness[i] == most else i)
    )
    kept: set[int] = set()

    def label() -> str:
        return re.sub("…+", "…", "".join(p if i in kept else "…" for i, p in enumerate(pieces)))

    for index in rarest_first:
        kept.add(index)
        if len(label()) > length:
            if len(kept) > 1:
                kept.remove(index)
            break
    return brief(label(), length)


def _slug(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", text)).strip("-")
