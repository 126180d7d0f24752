"""This module writes who made a problem and who may use it, as ICPC packages demand."""

import re

from propjudge._model.errors import InputError
from propjudge._packages.definitions import ExportProblem
from propjudge._packages.icpc.carried import settings_of
from propjudge._packages.icpc.metadata import names_in

_WITHOUT_OWNER = ("unknown", "public domain")
_LICENSES = (*_WITHOUT_OWNER, "cc0", "cc by", "cc by-sa", "educational", "permission")


def credits(source: ExportProblem, notes: list[str], *, legacy: bool) -> dict[str, object]:
    """Give the keys of `problem.yaml` for the author, the licence and the problem's origin."""
    problem, earlier = source.parts.problem, settings_of(source).values
    authors = [name for name in re.split(r"\s*(?:,|&|\band\b)\s*", problem.author.strip()) if name]
    license = _license(problem.license)
    keys: dict[str, object] = {}
    if authors and legacy:
        keys["author"] = ", ".join(authors)
    elif authors:
        keys["credits"] = {"authors": authors}
    if origin := names_in(earlier.get("source")):
        keys["source"] = origin
    if license != "public domain" and isinstance(owner := earlier.get("rights_owner"), str):
        keys["rights_owner"] = owner
    if not keys and license not in _WITHOUT_OWNER:
        raise InputError(f"the licence `{license}` needs an owner of the rights: add --author")
    if license == "unknown":
        notes.append("the licence is unknown, so an archive cannot use the problem: add --license")
    return keys | {"license": license}


def _license(given: str) -> str:
    """Take `CC-BY-SA` for `cc by-sa`."""
    known = {re.sub("[ -]", "", name): name for name in _LICENSES}
    if (spelling := re.sub("[ _-]", "", given.lower()) or "unknown") not in known:
        raise InputError(
            f"ICPC packages know no licence {given[:60]!a}; choose from {', '.join(_LICENSES)}"
        )
    return known[spelling]
