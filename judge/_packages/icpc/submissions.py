"""An ICPC package may limit the language and the size of a submission, and add files to it."""

from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from propjudge._execution.compiling import CompileError
from propjudge._execution.languages import EXECUTABLE
from propjudge._execution.sources import ENTRY_NAMES, Code
from propjudge._packages.icpc import layout
from propjudge._packages.icpc.constants import Constants, replaced
from propjudge._storage.files import read_bytes

# Any other language has the same name in the format as in propjudge.
_LANGUAGE_CODES = {
    "c": ("c", "cgmp"),
    "cpp": ("cpp", "cppgmp"),
    "java": ("java", "javaalgs4"),
    "mono": ("csharp",),
    "python": ("python3", "python3numpy"),
}


@dataclass(frozen=True, kw_only=True)
class SubmissionRules:
    languages: tuple[str, ...]
    """Only these are allowed, if any are named."""
    code_limit: float | None
    """It is in KiB."""
    include: Path
    constants: Constants
    examples: Path
    """Constants are replaced in the submissions of this folder, and in no others."""

    def __call__(self, code: Code) -> Code:
        """Give the code as the package wants it built, or raise CompileError."""
        codes = _LANGUAGE_CODES.get(code.language.name, (code.language.name,))
        if self.languages and not {*codes, "all"} & {*self.languages}:
            allowed = ", ".join(self.languages)
            raise CompileError(f"the package allows only these languages: {allowed}")
        size = sum(map(len, code.files.values())) / 1024
        if self.code_limit and size > self.code_limit and code.language.name != EXECUTABLE:
            raise CompileError(
                f"the code has {size:,.1f} KiB, and the package allows {self.code_limit:,g} KiB"
            )
        is_example = code.origin and code.origin.resolve().is_relative_to(self.examples.resolve())
        if self.constants and is_example:
            files = {name: replaced(text, self.constants) for name, text in code.files.items()}
            code = replace(code, files=files)
        folders = (self.include / name for name in (*codes, "default"))
        folder = next(filter(Path.is_dir, folders), None)
        return _with_files_of(folder, code) if folder else code


def _with_files_of(folder: Path, code: Code) -> Code:
    """Put the files beside the main one. A driver among them becomes the main one."""
    home = PurePosixPath(code.main).parent
    added = {str(home / path.relative_to(folder)): path for path in layout.files(folder)}
    units = [name for name, path in added.items() if path.suffix in code.language.extensions]
    drivers = [name for name in units if added[name].stem in ENTRY_NAMES]
    return replace(
        code,
        files=code.files | {name: read_bytes(path) for name, path in added.items()},
        main=drivers[0] if drivers else code.main,
        units=tuple(dict.fromkeys([*code.units, *units])),
        origin=None,
        paths=replace(
            code.paths, files={**code.paths.files, **{n: str(p) for n, p in added.items()}}
        ),
        working_files=tuple({str(home / path.name) for path in layout.entries(folder)}),
    )
