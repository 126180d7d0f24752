"""A phrase is a sentence in plain words of one spelling, with a capital for each formula.

| Capital | Stands for |
|---|---|
| V | Values of the input, such as `a_i` or `x, y` |
| E | Any other expression or list, such as `10^9` |
| R | A relation, such as `1 <= a_i <= n` |
| Q | The range of a subscript, such as `1 <= i <= n` |
| I | A subscript alone, such as `i` |
| L | Literal text |
| X | A formula that has no reading |

So a pattern can be written much as the words are: `V is between E and E`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from propjudge._formats.language.syntax import Constant, Expression, walk
from propjudge._statements.algebra import arguments_of
from propjudge._statements.constraints.values import Values
from propjudge._statements.constraints.wording import plain_words, whole_formulas
from propjudge._statements.formula_tokens import closing, tokenize
from propjudge._statements.formula_tree import EACH, Chain, NotUnderstood, Run, Symbol, symbols_in
from propjudge._statements.formulas import parse_formula

Term = tuple[Chain, ...]

_TERM = re.compile(r"\$([^$]*)\$|`([^`]*)`|(?<![\w^])(\d+(?:\.\d+|(?:[ ,]000)*))(?![\w^])")
_CAPITAL = re.compile("[A-Z]")


@dataclass(frozen=True)
class Phrase:
    text: str
    terms: tuple[Term, ...] = ()
    """There is one for each capital."""

    def __bool__(self) -> bool:
        return bool(self.text)

    def cut(self, start: int, end: int | None = None) -> "Phrase":
        before, text = len(_CAPITAL.findall(self.text[:start])), self.text[start:end]
        return Phrase(text.strip(), self.terms[before : before + len(_CAPITAL.findall(text))])

    def without(self, start: int, end: int) -> "Phrase":
        head, tail = self.cut(0, start), self.cut(end)
        return Phrase(f"{head.text} {tail.text}".strip(), head.terms + tail.terms)

    def groups(self, match: re.Match[str]) -> list["Phrase"]:
        spans = map(match.span, range(1, len(match.groups()) + 1))
        return [self.cut(*span) if span[0] >= 0 else Phrase("") for span in spans]

    def of_kind(self, capitals: str) -> list[Term]:
        pairs = zip(_CAPITAL.findall(self.text), self.terms, strict=True)
        return [term for capital, term in pairs if capital in capitals]

    @property
    def items(self) -> tuple[Expression, ...]:
        """List the values, expressions and literals in it."""
        return tuple(item for term in self.of_kind("VEL") for item in term[0].groups[0])

    @property
    def item(self) -> Expression:
        if len(self.items) != 1:
            raise NotUnderstood
        return self.items[0]


def read_phrase(sentence: str, values: Values) -> tuple[Phrase, frozenset[str]]:
    """Give the phrase, and the letters that are subscripts in it."""
    pieces = _TERM.split(whole_formulas(sentence))
    formulas = [
        _parsed(f"`{literal}`" if literal else formula or number or "", values)
        for formula, literal, number in zip(pieces[1::4], pieces[2::4], pieces[3::4], strict=True)
    ]
    subscripted = [s for chains in formulas for chain in chains for s in _symbols(chain)]
    indices = frozenset(index for symbol in subscripted for index in _indices(symbol, values))
    if re.search(r"\$i\$.?th", sentence):
        indices |= {"i"}
    text, terms = pieces[0].lower(), []
    for formula, chains, words in zip(pieces[1::4], formulas, pieces[4::4], strict=True):
        for capitals, term in _terms(chains, values, indices):
            is_aside = capitals == "R" and _is_in_brackets(formula)
            text += " ( R ) " if is_aside else f" {capitals} "
            terms.append(term)
        text += words.lower()
    return Phrase(plain_words(text), tuple(terms)), indices


def _is_in_brackets(formula: str) -> bool:
    tokens = tokenize(formula)
    return tokens[:1] == ["("] and closing(tokens, 0) == len(tokens) - 1


def _parsed(formula: str, values: Values) -> list[Chain]:
    try:
        return parse_formula(tokenize(formula), values.bases)
    except NotUnderstood:
        return []


def _symbols(chain: Chain) -> Iterator[Symbol]:
    return (symbol for group in chain.groups for item in group for symbol in symbols_in(item))


def _indices(symbol: Symbol, values: Values) -> list[str]:
    parts = (part for subscript in symbol.subscripts for part in walk(subscript))
    return [p.base for p in parts if isinstance(p, Symbol) and p != EACH and values.is_index(p)]


def _terms(
    chains: list[Chain], values: Values, indices: frozenset[str]
) -> Iterator[tuple[str, Term]]:
    ranges = tuple(chain for chain in chains if _is_range(chain, values, indices))
    others = tuple(chain for chain in chains if chain not in ranges)
    if not chains:
        yield "X", ()
    elif others and all(chain.operators for chain in others):
        yield "R", others
    elif others:
        yield _kind(others[0].groups[0], values), others[:1]
        if others[1:]:
            yield "( R )" if all(chain.operators for chain in others[1:]) else "X", others[1:]
    if ranges:
        yield "Q", ranges


def _is_range(chain: Chain, values: Values, indices: frozenset[str]) -> bool:
    items = [item for group in chain.groups for item in group]
    items += [part for item in items for part in arguments_of(item, "tuple")]
    bare = {item.base for item in items if isinstance(item, Symbol) and not item.subscripts}
    used = {index for symbol in _symbols(chain) for index in _indices(symbol, values)}
    return bool(chain.operators and bare & indices - used)


def _kind(items: tuple[Expression, ...], values: Values) -> str:
    if len(items) == 1 and isinstance(items[0], Constant) and isinstance(items[0].value, str):
        return "L"
    parts = [part for item in items for part in arguments_of(item, "tuple") or (item,)]
    parts = [part.term if isinstance(part, Run) else part for part in parts]
    if all(isinstance(part, Symbol) and values.knows(part) for part in parts):
        return "V"
    return "I" if EACH not in parts and all(map(values.is_index, parts)) else "E"
