"""A trial holds the facts that the samples bear out. A fact that one of them breaks was misread."""

from collections.abc import Iterable, Iterator, Sequence

from propjudge._formats import fitting
from propjudge._formats.compiler import compile_format
from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Block, FormatError
from propjudge._statements.constraints.facts import Fact
from propjudge._statements.constraints.placement import place
from propjudge._statements.constraints.values import Values

_MOST_DECIMALS = 50


class Trial:
    def __init__(self, values: Values, texts: Sequence[str]) -> None:
        self._block: Block = place(values.block, list(_types(values)))
        self._texts = texts
        self.facts: list[Fact] = []

    def add(self, facts: Sequence[Fact]) -> bool:
        """Keep all the facts if they fit, and otherwise none."""
        new = [fact for fact in dict.fromkeys(facts) if fact not in self.facts]
        if new and not self._fits(place(self._block, self.facts + new)):
            return False
        self.facts += new
        return True

    def add_each(self, facts: Sequence[Fact]) -> None:
        """Keep those of the facts that fit, which are found by halving."""
        if not self.add(facts) and (middle := len(facts) // 2):
            self.add_each(facts[:middle])
            self.add_each(facts[middle:])

    def add_first(self, choices: Iterable[Sequence[Fact]]) -> bool:
        return any(map(self.add, choices))

    def gaps(self) -> dict[str, tuple[bool, bool]]:
        """Say which values still lack a lower bound, and which an upper one."""
        return fitting.unbounded(place(self._block, self.facts))

    def _fits(self, block: Block) -> bool:
        try:
            if not self._texts:
                compile_format(block, complete=False)
            return not any(fitting.misfit(block, text) for text in self._texts)
        except FormatError:
            return False


def _types(values: Values) -> Iterator[Fact]:
    """Let the words and the decimals of the samples be read, whatever else is known of them."""
    for value in values:
        if value.is_word:
            characters = "".join(dict.fromkeys("".join(value.tokens))) or "a"
            yield Fact(syntax.Alphabet((value.name,), characters))
        elif value.is_decimal:
            yield Fact(syntax.Decimals((value.name,), _MOST_DECIMALS))
