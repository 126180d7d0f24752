"""This module reads what an ICPC package says of itself: its kind, limits, name and statement."""

from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._model.text import one_line
from propjudge._packages.icpc.settings import Settings, unsupported
from propjudge._packages.markup.from_tex import from_tex
from propjudge._packages.package import TimeLimitRule
from propjudge._storage.files import read_text

_LEGACY = ("legacy", "legacy-icpc")
_CURRENT = ("2023-07", "2023-07-draft", "2025-09", "2025-09-draft")
_KINDS = {"interactive", "multi-pass", "scoring", "submit-answer"}
_OTHER_NAMES = {"score": "scoring", "multipass": "multi-pass"}
_KEYS = {
    *("problem_format_version", "type", "name", "uuid", "version", "limits", "keywords"),
    *("author", "credits", "source", "source_url", "license", "rights_owner", "embargo_until"),
    *("validation", "validator_flags", "grading", "scoring", "languages", "constants"),
    "allow_file_writing",
}
_STATEMENTS = ("problem.en.md", "problem.en.tex", "problem.tex", "problem*.md", "problem*.tex")


def is_legacy(settings: Settings) -> bool:
    version = settings.text("problem_format_version", "legacy")
    if version not in _LEGACY + _CURRENT:
        raise InputError(unsupported(settings.path, f"packages of format version {version!a}"))
    return version in _LEGACY


def kinds_of(settings: Settings) -> set[str]:
    """Give the words of `type` and `validation`, such as `interactive` and `custom`."""
    validation = settings.values.get("validation")
    if isinstance(validation, dict):  # An early draft had `validation: {interactive: true}`.
        declared = ["custom", *(key for key, on in validation.items() if on not in ("false", None))]
    else:
        declared = [*settings.words("validation")]
    kinds = set()
    for key, words, plain in (
        ("type", settings.words("type"), {"pass-fail"}),
        ("validation", declared, {"default", "custom"}),
    ):
        for word in words:
            if (kind := _OTHER_NAMES.get(word, word)) not in _KINDS | plain:
                raise InputError(f"{settings.path}: `{key}` cannot be {word!a}")
            kinds.add(kind)
    return kinds


def has_dialogue(settings: Settings) -> bool:
    """If so, the output validator leads the submission, and an answer is not an output."""
    return bool(kinds_of(settings) & {"interactive", "multi-pass"})


def unknown_keys(settings: Settings) -> list[str]:
    unknown = [key for key in settings.values if key not in _KEYS]
    return [f"ignored the unknown key `{one_line(key)}` in {settings.path}" for key in unknown]


def time_limit(root: Path, limits: Settings, domjudge: Settings) -> float | None:
    if stated := limits.number("time_limit"):
        return stated
    path = root / ".timelimit"
    if path.exists():
        return Settings(path, {"the limit": read_text(path).strip()}).number("the limit")
    return domjudge.number("timelimit")


def time_rule(limits: Settings, *, legacy: bool) -> TimeLimitRule:
    if legacy:
        margin = limits.number("time_safety_margin") or 2.0
        return TimeLimitRule(limits.number("time_multiplier") or 5.0, 1.0, margin)
    multipliers = limits.section("time_multipliers")
    return TimeLimitRule(
        multipliers.number("ac_to_time_limit") or 2.0,
        limits.number("time_resolution") or 1.0,
        multipliers.number("time_limit_to_tle") or 1.5,
    )


def title(settings: Settings) -> str:
    if not isinstance(settings.values.get("name"), dict):
        return settings.text("name")
    names = settings.section("name")
    return names.text("en") or next(map(names.text, names.values), "")


def authors(settings: Settings) -> str:
    credits = settings.values.get("credits", settings.values.get("author"))
    return names_in(credits.get("authors") if isinstance(credits, dict) else credits)


def names_in(value: object) -> str:
    """A person or a source is a name, a mapping that holds one, or a list of those."""
    entries = value if isinstance(value, list) else [value]
    names = (entry.get("name") if isinstance(entry, dict) else entry for entry in entries)
    return ", ".join(name for name in names if isinstance(name, str))


def statement(root: Path) -> tuple[str, str, Path | None]:
    """Give the statement's title, text and folder, in English if there is a choice."""
    for pattern in _STATEMENTS:
        for folder in root / "statement", root / "problem_statement":
            for path in sorted(folder.glob(pattern)):
                text = read_text(path)
                return *(from_tex(text) if path.suffix == ".tex" else ("", text)), folder
    return "", "", None
