"""A suite's `manifest.json`, which says why each test is there. See docs/result-format.md."""

from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._model.text import digest, storable
from propjudge._storage import versioned
from propjudge._storage.files import write_atomically

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1
SAVED_NAMES = ("counterexample-", "costliest-")
"""The name of a test that `--save-to` adds starts so."""


@dataclass(frozen=True, kw_only=True)
class ManifestEntry:
    name: str
    why: tuple[str, ...] = ()
    family: str = ""
    sample: bool = False
    permanent: bool = False
    """Added by `--save-to`. Generating the suite again keeps it."""
    subtasks: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Manifest:
    format: int = MANIFEST_FORMAT
    problem: str = ""
    seed: int | None = None
    tests: tuple[ManifestEntry, ...] = ()


def read_manifest(folder: Path) -> Manifest | None:
    path = folder / MANIFEST
    return versioned.load(path, Manifest, "manifest", MANIFEST_FORMAT) if path.is_file() else None


def add_counterexample(
    folder: Path, problem: str, input: str, answer: str | None, broke: str
) -> None:
    """Make a failing input a permanent test of the suite, unless it is one already."""
    _add(folder, problem, input, answer, "counterexample", f"broke {Path(broke).name}")


def add_costliest(folder: Path, problem: str, input: str, answer: str | None, of: str) -> None:
    """Do the same for an input that is costly for a submission, but within the limits."""
    _add(folder, problem, input, answer, "costliest", f"costliest for {Path(of).name}")


def _add(folder: Path, problem: str, input: str, answer: str | None, kind: str, why: str) -> None:
    manifest = read_manifest(folder) or Manifest(problem=problem)
    name = f"{kind}-{digest(input)[:10]}"
    if answer is not None:
        write_atomically(folder / f"{name}.ans", answer)
    write_atomically(folder / f"{name}.in", input)
    if all(entry.name != name for entry in manifest.tests):
        entry = ManifestEntry(name=name, why=(storable(why),), permanent=True)
        manifest = replace(manifest, tests=(*manifest.tests, entry))
        write_atomically(folder / MANIFEST, versioned.to_json(manifest))
