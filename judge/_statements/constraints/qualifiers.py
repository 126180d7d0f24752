"""This takes out the words that say when a constraint holds: "for all $i$", "in type 2 queries"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Constant, Expression, Name
from propjudge._statements import algebra
from propjudge._statements.constraints.chains import separated
from propjudge._statements.constraints.facts import Context, Fact
from propjudge._statements.constraints.logic import implied
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.symbols import Renaming
from propjudge._statements.constraints.values import Values
from propjudge._statements.formula_tree import NotUnderstood, Run, Symbol, symbols_in

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_TAG = rf"(?:[EL](?: - (?:st|nd|rd|th))?|{'|'.join(_ORDINALS)})"
_TAGS = rf"{_TAG}(?: (?:,|and|or|, and|, or) (?:type (?:- )?)?{_TAG}){{0,5}}"
_KIND = "(?:type|kind|format|form)"
_QUERY = "(?:query|operation|event)"
QUERY_TYPE = (
    rf"(?:{_QUERY} (?:of|in|with) (?:{_KIND} (?:- )?{_TAGS}|{_TAGS} {_KIND})"
    rf"|{_KIND} (?:- )?{_TAGS} {_QUERY}|{_TAGS} (?:{_KIND} (?:of )?)?{_QUERY})"
)
_FOR_QUERIES = re.compile(rf"\b(?:for|in) (?:all |any )?{QUERY_TYPE}(?: [,:])?")
_OPENING = re.compile(
    r"^(?:(?:additionally|in addition|moreover|furthermore|besides|here|note that|please|and"
    r"|however"
    r"|(?:it is |we )?guaranteed?(?: ,)?(?: that)?|(?:you (?:may|can) )?assume(?: that)?"
    r"|it is known that"
    r"|following (?:condition |inequality )?(?:hold|is true)|(?:additional )?constraint on "
    r"(?:input|problem)|[,:]) )+"
)
_FILE = r"(?:(?:all|one|single|this|any|per) )?(?:input file|input|test file|test|file)"
_ALL_CASES = re.compile(
    r"(?:, )?\b(?:(?:over|across|for|in|among|of|on|from|through) (?:all )?(?:of )?(?:V )?"
    r"(?:case|test|(?<=all )(?:query|variants|scenarios|games|situations))"
    rf"(?: (?:in|of|within) {_FILE})?|(?:in|for|within|per|over) {_FILE})\b(?: ,)?"
)
_EACH_CASE = re.compile(r"\b(?:for|in) (?:all|each) (?:case|query|operation)\b(?: [,:])?")
_INDEX = (
    r"(?:(?:integer|pair|pair of integer|two|distinct|valid|index|indices) )*I(?: (?:,|and) I)?"
)
_RANGES = r"(?:\( (?:if |for )?Q(?: , Q)? \)|Q(?: (?:,|and) Q)?)"
_QUANTIFIER = re.compile(
    r"(?:, )?(?:\b(?:for|if|when|where|whenever) (?:all |any )?"
    rf"(?:{_INDEX} (?:such that |with )?)?)?{_RANGES}(?: ,)?(?: then)?"
    rf"|\bfor (?:all|any) {_INDEX}(?: ,)?"
)


def unqualified(phrase: Phrase, context: Context) -> tuple[Phrase, Context, tuple[str, ...]]:
    """Give the rest of the phrase, its context, and the types of query that it is about."""
    tags: tuple[str, ...] = ()
    if match := _FOR_QUERIES.search(phrase.text):
        tags, phrase = tags_in(phrase.cut(*match.span())), phrase.without(*match.span())
    is_total = re.search(r"\b(?:sum|total)\b", phrase.text) or any(
        isinstance(part, syntax.Total) for item in _items(phrase) for part in syntax.walk(item)
    )
    if is_total and _ALL_CASES.search(phrase.text):
        context = replace(context, over_all_cases=True)
    for pattern in (_QUANTIFIER, *[_ALL_CASES] * bool(is_total), _EACH_CASE, _OPENING):
        for match in reversed(list(pattern.finditer(phrase.text))):
            phrase = phrase.without(*match.span())
    return phrase, context, tags


def tags_in(phrase: Phrase) -> tuple[str, ...]:
    """Give the first token of each type of query that is named, as in "type 2" or `2 l r`."""
    ordinals = [str(_ORDINALS.index(word) + 1) for word in phrase.text.split() if word in _ORDINALS]
    quoted = [str(item.value) if isinstance(item, Constant) else "?" for item in phrase.items]
    return (*ordinals, *(text.partition(" ")[0] for text in quoted))


def type_of_query(context: Context) -> str:
    """Name the first value of the last rows, for a layout that has no `one of`."""
    lines = [value.line for value in context.values if value.counts and not value.is_array]
    if not lines or len(lines[-1].names) < 2:
        raise NotUnderstood
    return lines[-1].names[0]


def options_of(values: Values) -> tuple[str, list[str]]:
    """Give the name and the tags of the layout's `one of`, if it has one."""
    for node in syntax.nodes(values.block):
        if isinstance(node, syntax.OneOf):
            heads = [
                option[0].items[0] for option in node.options if isinstance(option[0], syntax.Line)
            ]
            return node.name, [str(head.value) for head in heads if isinstance(head, Constant)]
    return "", []


def known_tags(tags: Sequence[str], known: Sequence[str]) -> tuple[str, ...]:
    """Where queries start with words, "the second type" is the second of them."""
    by_place = {str(place): tag for place, tag in enumerate(known, 1) if not tag.isdecimal()}
    found = tuple(tag if tag in known else by_place.get(tag, "") for tag in tags)
    if not all(found):
        raise NotUnderstood
    return found


def for_queries(facts: Sequence[Fact], tags: tuple[str, ...], context: Context) -> list[Fact]:
    if not tags:
        return list(facts)
    if known := options_of(context.values)[1]:
        return [replace(fact, tags=known_tags(tags, known)) for fact in facts]
    if not all(tag.isdecimal() for tag in tags):
        raise NotUnderstood
    return implied([Fact(syntax.Among((type_of_query(context),), tuple(map(int, tags))))], facts)


def _items(phrase: Phrase) -> Iterator[Expression]:
    chains = (chain for term in phrase.of_kind("RVE") for chain in term)
    return (item for chain in chains for group in chain.groups for item in group)


def covers_every_row(phrase: Phrase, context: Context) -> bool:
    """Tell whether each range such as `1 <= i <= N` takes in all the rows that it could."""
    symbols = [
        symbol for item in _items(phrase) for symbol in symbols_in(item) if symbol.subscripts
    ]
    for index, low, high in _ranges(phrase, context):
        neighbours = any(
            index in syntax.children(s) for symbol in symbols for s in symbol.subscripts
        )
        for symbol in symbols:
            try:
                if _rows_left_out(symbol, index, low, high, context) > neighbours:
                    return False
            except NotUnderstood:
                continue
    return True


def _ranges(phrase: Phrase, context: Context) -> Iterator[tuple[Symbol, Expression, Expression]]:
    for chain in (
        part for term in phrase.of_kind("Q") for whole in term for part in separated(whole)
    ):
        (low, *_), *middle, (high, *_) = chain.groups
        if isinstance(high, Run):
            middle, low, high = [chain.groups[0]], high.first, high.last
        elif set(chain.operators) <= {"<", "<="}:
            low = algebra.shifted(low, chain.operators[0] == "<")
            high = algebra.shifted(high, -(chain.operators[-1] == "<"))
        for index in (item for group in middle for item in group):
            if isinstance(index, Symbol) and index.base in context.indices:
                yield index, low, high


def _rows_left_out(
    symbol: Symbol, index: Symbol, low: Expression, high: Expression, context: Context
) -> int:
    use = context.values.find(symbol)
    count = use.value.counts[use.rows.index(index)] if index in use.rows else None
    if count is None or Name("i") in syntax.walk(count):
        return 0
    before = algebra.difference(Renaming(context).one(low), Constant(use.value.first))
    after = algebra.difference(
        algebra.shifted(count, use.value.first - 1), Renaming(context).one(high)
    )
    # A range that ends at another value than the rows do is a slip of the pen, such as N for M.
    return max(before or 0, 0) + max(after or 0, 0)
