"""This module makes a stand-alone program of a function, by carrying its modules whole.

A judge has no Hypothesis, no third-party library and none of the problem's files, so some
statements of a plugin cannot work there. Each is therefore run by itself, and those that the
function does not use may fail.
"""

import ast
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import Template
from typing import NamedTuple

from propjudge._execution.executor import Executor
from propjudge._model.errors import InputError
from propjudge._packages.bundling.bundle import Bundle, BundledModule, CodeBlock
from propjudge._packages.bundling.effects import may_change, with_effects
from propjudge._packages.bundling.modules import (
    ModuleFinder,
    NotExportable,
    SourceModule,
    home_of,
    is_ours,
    is_standard,
    top,
)
from propjudge._packages.bundling.statements import Statement
from propjudge._packages.bundling.survey import Observation, survey
from propjudge._packages.bundling.usage import Global, used_statements
from propjudge._packages.runtime.loader import RUN, SKIP, TRY

_SOLVER = '''
"""This solution reads standard input and prints the answer."""

if __name__ == "__main__":
    text = sys.stdin.read()
    with Importer(MODULES):
        $function
        answer = function(text)
    sys.stdout.write(answer)
'''


class Allowance(NamedTuple):
    """A statement that the program does not seem to need is skipped if it costs more than this."""

    seconds: float = math.inf
    memory: float = math.inf
    """It is in MiB."""
    imports_propjudge: bool = True
    """If not, imports from propjudge that it does not need are skipped, whatever they cost."""


UNLIMITED = Allowance()


@dataclass(frozen=True)
class Bundler:
    executor: Executor
    plugin: str | None
    """This module defines the problem. It is loaded first, as it is in propjudge."""

    def solver(
        self, function: Callable[[str], str], part: str, allowance: Allowance = UNLIMITED
    ) -> Bundle:
        """Bundle a program that gives its standard input to `function` and prints the result."""
        return self.bundle(part, _SOLVER, function, allowance)

    def bundle(
        self, part: str, template: str, function: object, allowance: Allowance = UNLIMITED
    ) -> Bundle:
        """Bundle the main program in `template`, which errors call `part`.

        The template starts with a docstring, and may import from propjudge. Its `$function`
        becomes a line that binds the name `function`, unless that is None.
        """
        try:
            return self._bundle(template, function, allowance)
        except NotExportable as error:
            raise InputError(f"cannot export {part}: {error}") from None

    def _bundle(self, template: str, function: object, allowance: Allowance) -> Bundle:
        _, summary, main = template.split('"""', 2)
        roots = _imported_by(Template(main).safe_substitute(function="pass"))
        entries = [module for module, _ in roots]
        finder, home = ModuleFinder([]), ""
        if function is not None:
            home, name = home_of(function)
            own = [self.plugin, home] if self.plugin and not is_ours(self.plugin) else [home]
            finder = ModuleFinder(own)
            first, last = (finder.require(module).exported_name for module in (own[0], home))
            line = f"import {first}; from {last} import {name} as function"
            main = Template(main).substitute(function=line)
            roots, entries = [*roots, (home, name)], [*entries, *own]

        used = used_statements(finder, roots)
        plan = _Plan(finder, finder.imported_by(entries, used), home, used, {}, allowance)
        _require_portable(plan)
        draft = Bundle(summary, plan.bundled_modules(), main)
        names = [finder.require(module).exported_name for module in entries]
        plan = plan.after(survey(draft, names, self.executor))
        return replace(draft, modules=plan.bundled_modules(), notes=tuple(plan.notes()))


@dataclass(frozen=True)
class _Plan:
    """A plan says what the loader does with each statement."""

    finder: ModuleFinder
    modules: Sequence[SourceModule]
    home: str
    used: set[Statement]
    observed: Mapping[Statement, Observation]
    allowance: Allowance

    @cached_property
    def needed(self) -> set[Statement]:
        """Give the statements in use, and those that work and may change their data."""
        working = [statement for statement, seen in self.observed.items() if not seen.error]
        return with_effects(self.finder, self.used, working)

    def after(self, observations: Sequence[Observation]) -> "_Plan":
        blocks = {module.exported_name: module.blocks for module in self.modules}
        observed = {blocks[o.module][o.block].statements[o.index]: o for o in observations}
        return replace(self, observed=observed)

    def bundled_modules(self) -> tuple[BundledModule, ...]:
        return tuple(
            BundledModule(module.exported_name, module.file, tuple(self._blocks(module)))
            for module in self.modules
        )

    def notes(self) -> Iterator[str]:
        """Tell of each statement whose loss might matter, and refuse one whose loss does."""
        for statement, seen in self.observed.items():
            place = self.place_of(statement)
            if seen.error and statement in self.used:
                raise NotExportable(
                    f"it needs {place} which fails outside propjudge ({seen.error}); "
                    "use only the standard library and your own modules there, and read no files"
                )
            if seen.error and self._may_matter(statement, seen):
                yield f"exported programs skip {place} which fails on a judge ({seen.error})"
            elif self._is_needlessly_costly(statement):
                yield f"exported solutions skip {place} which is costly and changes no answer"

    def _may_matter(self, statement: Statement, seen: Observation) -> bool:
        may_change_data = may_change(self.finder, statement, self.needed)
        return statement.is_action or seen.failed_midway or may_change_data

    def place_of(self, statement: Statement) -> str:
        file = next(module.file for module in self.modules if module.name == statement.module)
        return f"{file}, line {statement.node.lineno},"

    def _blocks(self, module: SourceModule) -> Iterator[CodeBlock]:
        is_own = module.name == self.home or not is_ours(module.name)
        used_names = {name for s in module.statements if s in self.used for name in s.binds}
        for text, statements in module.blocks.values():
            is_used = not self.used.isdisjoint(statements)
            fills_a_table = any(
                isinstance(s.node, ast.For | ast.While) and s.loads & used_names for s in statements
            )
            actions = "".join(map(self._action, statements))
            yield CodeBlock(text, actions, mutable=is_own and (is_used or fills_a_table))

    def _action(self, statement: Statement) -> str:
        seen = self.observed.get(statement)
        if seen and seen.error:
            # A judge that has a third-party module would spend time on importing it.
            return SKIP if statement.is_import else TRY
        if statement in self.needed:
            return RUN
        is_from_us = statement.is_import and all(is_ours(name) for name, _ in statement.imports)
        if is_from_us and seen and not self.allowance.imports_propjudge:
            return SKIP
        return SKIP if self._is_needlessly_costly(statement) else TRY

    def _is_needlessly_costly(self, statement: Statement) -> bool:
        seen, allowed = self.observed.get(statement), self.allowance
        if seen is None or statement.is_import or statement in self.needed:
            return False
        return seen.seconds > allowed.seconds or seen.memory > allowed.memory


def _imported_by(main: str) -> list[Global]:
    return [
        (node.module, alias.name)
        for node in ast.walk(ast.parse(main))
        if isinstance(node, ast.ImportFrom) and node.module and is_ours(node.module)
        for alias in node.names
    ]


def _require_portable(plan: _Plan) -> None:
    """Refuse what cannot work on a judge, even where no test would take the program there."""
    for statement in sorted(plan.used, key=lambda s: (s.module, s.node.lineno)):
        for name, _ in statement.imports if statement.is_definition else ():
            if not is_standard(name) and plan.finder.find(name) is None:
                raise NotExportable(
                    f"{plan.place_of(statement)} imports {top(name) or name}, which is not in "
                    "the standard library; write this part without it"
                )
        if "__file__" in statement.loads:
            raise NotExportable(
                f"{plan.place_of(statement)} uses `__file__`, which an exported module lacks; "
                "put the data in the source"
            )
