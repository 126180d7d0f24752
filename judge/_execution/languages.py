"""Languages are data: the built-in table, with the user's own laid over it."""

import os
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from propjudge._model.errors import InputError
from propjudge._storage.files import read_text

EXECUTABLE = "executable"
_ALIASES = {
    "c++": "cpp",
    "c#": "csharp",
    "cs": "csharp",
    "golang": "go",
    "js": "javascript",
    "kt": "kotlin",
    "node": "javascript",
    "py": "python",
    "rs": "rust",
}


@dataclass(frozen=True, kw_only=True)
class Language:
    """One table of languages.toml; docs/languages.md explains the keys."""

    name: str
    run: list[str]
    title: str = ""
    extensions: list[str] = field(default_factory=list)
    tools: dict[str, list[str]] = field(default_factory=dict)
    install: str = "install it"
    beside: list[str] = field(default_factory=list)
    source_name: str = ""
    locate: list[str] = field(default_factory=list)
    compile: list[str] = field(default_factory=list)
    prepare: list[str] = field(default_factory=list)
    precompile: list[str] = field(default_factory=list)
    compile_seconds: int = 30
    static: list[str] = field(default_factory=list)
    sanitize: list[str] = field(default_factory=list)
    headers: bool = False
    managed: bool = False
    memory_allowance: int = 0
    out_of_memory: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    readable: list[str] = field(default_factory=list)
    library_variables: list[str] = field(default_factory=list)
    otherwise: str = ""
    hello: str = ""

    def libraries_in_environment(self) -> list[Path]:
        """List the include folders that variables such as `CPLUS_INCLUDE_PATH` name."""
        lists = (os.environ.get(name, "").split(os.pathsep) for name in self.library_variables)
        return [Path(os.path.abspath(f)) for folders in lists for f in folders if os.path.isdir(f)]


def load_languages() -> dict[str, Language]:
    tables = tomllib.loads(Path(__file__).with_name("languages.toml").read_text())
    languages = {name: Language(name=name, **table) for name, table in tables.items()}
    path = user_file()
    if path.is_file():
        # The user's come first, so that they win an extension that both claim.
        theirs = _read_user_languages(path, tables)
        languages = theirs | {name: ours for name, ours in languages.items() if name not in theirs}
    return languages


def user_file() -> Path:
    if chosen := os.environ.get("PROPJUDGE_LANGUAGES"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_config_path("propjudge") / "languages.toml"


def named(languages: dict[str, Language], name: str) -> Language:
    key = name if name in languages else _ALIASES.get(name.lower(), name.lower())
    if key not in languages:
        raise InputError(f"unknown language {name!r}; choose from {', '.join(languages)}")
    return languages[key]


def by_extension(languages: dict[str, Language], path: Path) -> Language | None:
    for suffix in (path.suffix, path.suffix.lower()):
        for language in languages.values():
            if suffix in language.extensions:
                return language
    return None


def _read_user_languages(path: Path, built_in: dict[str, Any]) -> dict[str, Language]:
    import msgspec

    try:
        languages = {}
        for name, table in msgspec.convert(
            tomllib.loads(read_text(path)), dict[str, dict[str, Any]]
        ).items():
            if unknown := table.keys() - Language.__dataclass_fields__.keys():
                raise InputError(f"{path}: [{name}] has an unknown key, {min(unknown)!r}")
            merged = {"title": name, **built_in.get(name, {}), **table, "name": name}
            if "compile" in table:  # Our precompiled header would not suit their flags.
                merged["precompile"] = table.get("precompile", [])
            languages[name] = msgspec.convert(merged, Language)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: {error}") from None
    return languages
