"""This module writes a generated suite to its folder, all at once or not at all."""

from dataclasses import replace
from pathlib import Path

from propjudge._model.case import Origin
from propjudge._model.errors import InputError
from propjudge._model.result import Result
from propjudge._model.text import encode
from propjudge._session.folder import REPORT, RESULT
from propjudge._storage import versioned
from propjudge._storage.files import require_free, staged
from propjudge._storage.manifest import MANIFEST, Manifest, ManifestEntry, read_manifest
from propjudge._testdata.generate import GeneratedSuite


def require_room(out: Path, *, force: bool) -> None:
    require_free(out, force=force)
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file; --out names a folder")
    read_manifest(out)


def write_suite(generated: GeneratedSuite, out: Path, page: str) -> Result:
    """Replace an earlier suite's generated tests, and leave everything else in `out` alone."""
    result = generated.result
    assert result.suite
    earlier = (read_manifest(out) or Manifest()).tests
    samples = {name for name, case in generated.cases.items() if case.origin is Origin.SAMPLE}
    entries = [
        ManifestEntry(
            name=test.name,
            why=test.why,
            family=test.family,
            sample=test.name in samples,
            subtasks=test.subtasks,
        )
        for test in result.suite.tests
    ]
    entries += [entry for entry in earlier if entry.permanent]
    manifest = Manifest(problem=result.problem, seed=result.seed, tests=tuple(entries))
    files = {MANIFEST: versioned.to_json(manifest), RESULT: versioned.to_json(result), REPORT: page}
    for name, case in generated.cases.items():
        files[f"{name}.in"] = case.text
        if case.answer is not None:
            files[f"{name}.ans"] = case.answer
    stale = [f"{e.name}.{kind}" for e in earlier if not e.permanent for kind in ("in", "ans")]
    with staged(out, owned=stale) as folder:
        for name, text in files.items():
            (folder / name).write_bytes(encode(text))
    return replace(result, report=str(out / REPORT))
