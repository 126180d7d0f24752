"""This module finds an ICPC package's input validators, and makes programs of `.ctd` grammars."""

from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._model.script import Script
from propjudge._model.text import digest, one_line
from propjudge._packages.icpc import layout
from propjudge._packages.icpc.data import DataTest
from propjudge._packages.kept import kept_folder
from propjudge._storage.files import read_text

_FOLDERS = ("input_validators", "input_format_validators")
_MAX_GRAMMAR_MIB = 1


class InputValidators:
    def __init__(self, root: Path) -> None:
        self.notes: list[str] = []
        self._programs: list[Path] = []
        self._grammars: list[Script] = []
        for path in (path for folder in _FOLDERS for path in layout.programs(root / folder)):
            sources = list(filter(layout.is_source, layout.files(path) or [path]))
            if any(source.suffix not in (".ctd", ".viva") for source in sources):
                self._programs.append(path)
                continue
            for source in sources:
                if source.suffix == ".ctd":
                    self._grammars.append(Script(_converted(source), (), "icpc"))
                else:
                    self.notes.append(f"left out {source}: VIVA validators are not supported")

    def of(self, test: DataTest | None) -> tuple[Script, ...]:
        """Give the validators as they are called for this test. A grammar takes no arguments."""
        scripts = [
            Script(path, test.settings.validator_arguments(path), "icpc", files=test.files)
            if test
            else Script(path, (), "icpc")
            for path in self._programs
        ]
        return (*scripts, *self._grammars)


def _converted(grammar: Path) -> Path:
    from checktestdata.__version__ import __version__

    text, name = read_text(grammar, _MAX_GRAMMAR_MIB), f"{grammar.name}.py"

    def fill(draft: Path) -> None:
        from checktestdata.parser import ParserException, parse
        from checktestdata.tokenizer import tokenize

        try:
            program = parse(tokenize(text.encode(errors="replace"))).python_code(standalone=True)
        except ParserException as error:
            cause = f"line {error.token.line}: {one_line(str(error))}"
            raise InputError(f"{grammar} is not valid Checktestdata: {cause}") from None
        except Exception as error:  # The library's other errors have no common class.
            cause = one_line(str(error))
            raise InputError(f"{grammar} is not valid Checktestdata: {cause}") from None
        (draft / name).write_text(program)

    return kept_folder(digest(__version__, name, text), fill) / name
