"""This reads what is said of a subject: "is an odd integer between $1$ and $99$"."""

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Constant, Expression
from propjudge._statements import algebra
from propjudge._statements.algebra import arguments_of, call
from propjudge._statements.constraints import structures
from propjudge._statements.constraints.amounts import (
    AMOUNT,
    BETWEEN,
    NUMBER,
    Subject,
    amount,
    numbers_in,
)
from propjudge._statements.constraints.facts import Fact, Facts, Form
from propjudge._statements.constraints.logic import either
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.relations import one_of, read_chain, read_relations, relate
from propjudge._statements.constraints.spellings import ONE_CHARACTER, SPELLINGS
from propjudge._statements.constraints.symbols import Renaming, whole_value
from propjudge._statements.formula_tree import EACH, Chain, NotUnderstood, Run, Symbol

_ORDERS = {
    "increasing": "increasing",
    "ascending": "increasing",
    "nondecreasing": "nondecreasing",
    "nondescending": "nondecreasing",
    "decreasing": "decreasing",
    "descending": "decreasing",
    "nonincreasing": "nonincreasing",
}
_MAX_POWER = 62


def _nothing(subject: Subject) -> Facts:
    return ()


def _sign(subject: Subject, word: Phrase) -> Facts:
    sign = {"positive": ">", "natural": ">", "nonnegative": ">=", "nonzero": "!="}[word.text]
    for single in subject.singles:
        value = subject.context.values.find(single).value if isinstance(single, Symbol) else None
        if value and value.is_word:
            yield Fact(syntax.Matching((value.name,), "0|" * (sign == ">=") + "[1-9][0-9]*"))
        else:
            yield from relate([single], sign, Constant(0), subject.context)


def _trait(subject: Subject, trait: Phrase) -> Facts:
    if all(isinstance(single, Symbol | Run) for single in subject.singles):
        return [Fact(syntax.Trait((use.value.name,), trait.text)) for use in subject.uses]
    if trait.text == "prime":
        raise NotUnderstood
    remainders = subject.measured("%", Constant(2)).items
    return relate(remainders, "=", Constant(int(trait.text == "odd")), subject.context)


def _multiple(subject: Subject, negation: Phrase, factor: Phrase) -> Facts:
    remainders = subject.measured("%", numbers_in(factor)[0]).items
    return relate(remainders, "!=" if negation else "=", Constant(0), subject.context)


def _power_of_two(subject: Subject, base: Phrase) -> Facts:
    if numbers_in(base) != [Constant(2)]:
        raise NotUnderstood
    highest = call("^", Constant(2), Constant(_MAX_POWER))
    remainders = [call("%", highest, single) for single in subject.singles]
    return relate(remainders, "=", Constant(0), subject.context)


def _options(subject: Subject, options: Phrase) -> Facts:
    return one_of(subject.singles, options.items, subject.context)


def _option_or_range(subject: Subject, option: Phrase, between: Phrase) -> Facts:
    return either([list(amount(subject, words)) for words in (option, between)])


def _digits(subject: Subject, digits: Phrase) -> Facts:
    count = algebra.integer(digits.item)
    if count is None or any(use.value.is_word for use in subject.uses):
        raise NotUnderstood
    low, high = (call("^", Constant(10), Constant(power)) for power in (count - 1, count))
    return read_chain(Chain(((low,), subject.items, (high,)), ("<=", "<")), subject.context)


def _decimals(subject: Subject, bound: Phrase, places: Phrase) -> Facts:
    count = algebra.integer(numbers_in(places)[0])
    if not count:
        raise NotUnderstood
    uses = [use for use in subject.uses if use.value.is_decimal] or subject.uses
    return [
        Fact(syntax.Decimals((use.value.name,), count, bound.text != "at most")) for use in uses
    ]


def _distinct(subject: Subject) -> Facts:
    context = subject.context
    rows = [arguments_of(item, "tuple") or (item,) for item in subject.items]
    if len(rows) == 1:
        return structures.distinct(rows[0], context)
    uses = [[whole_value(part, context) for part in row] for row in rows]
    if any(use.value.counts and (use.rows or use.value.is_array) for row in uses for use in row):
        raise NotUnderstood  # It may be about each row, each column, or all the values together.
    return structures.all_differ(uses)


def _ordered(subject: Subject, order: Phrase) -> Facts:
    return [structures.ordered(s, _ORDERS[order.text], subject.context) for s in subject.singles]


def _permutation(subject: Subject, of: Phrase) -> Facts:
    ends = _ends(of)
    for use in subject.uses:
        count = use.value.counts[-1] if use.value.counts else None
        first = algebra.integer(ends[0]) if ends else int("0" not in use.value.tokens)
        if count is None or first not in (0, 1):
            raise NotUnderstood
        if (
            ends
            and algebra.difference(Renaming(subject.context).one(algebra.extent(*ends)), count) != 0
        ):
            raise NotUnderstood
        yield Fact(syntax.Permutation((use.value.name,), first or 0))


def _ends(listed: Phrase) -> tuple[Expression, Expression] | None:
    """Give the ends of "$1$ to $n$", or of a list such as `(1, …, n)`."""
    parts = [
        p
        for item in listed.items
        for p in arguments_of(item, "tuple") or arguments_of(item, "set") or [item]
    ]
    match parts:
        case [*_, Run(Symbol(EACH.base), low, high)]:
            return (parts[0] if parts[1:] else low), high
        case [low, *_, high]:
            return low, high
        case [_]:
            raise NotUnderstood
    return None


def _relation(subject: Subject, relation: Phrase) -> Facts:
    return read_relations(relation.terms[0], subject.context)


_OPTION = r"[LE](?: \( [a-z ]{1,40} \))?"
_OPTIONS = rf"{_OPTION}(?: (?:, (?:and |or )?|or ){_OPTION}){{1,40}}"
_NUMBERS = r"(?:(?:all|distinct|integer|number|set|sequence|first) )*(?:\( |\{ )?"

PERMUTATION = Form(
    "a permutation of $(1, 2, …, N)$",
    r"permutation(?: of (?:length|size) [VE]| of [VE] (?:integer|number|element))?"
    rf"(?: (?:of )?{_NUMBERS}((?:from |between )?E (?:to|through|and) [VE]|E(?: , [VE])*)"
    rf"(?: [)}}])?)?",
    _permutation,
    cues="permutation",
)
ORDER = Form(
    "sorted in ascending order",
    rf"(?:(?:sorted|given|listed) )?(?:in )?(?:strictly |monotonically )?({'|'.join(_ORDERS)})"
    r"(?: order)?",
    _ordered,
    cues="creasing scending",
)
DECIMALS = Form(
    "with at most three decimal places",
    rf"(?:given )?(?:(?:with|has|to) )?(?:(at most|exactly) )?({NUMBER}) "
    r"(?:decimal (?:place|digit)|digit after (?:decimal )?point)",
    _decimals,
    cues="decimal point",
)
SIGN = Form("a positive integer", r"(positive|natural|nonnegative|nonzero)", _sign)
TRAIT = Form("an odd number", r"(odd|even|prime)(?! length)", _trait)
PREDICATES = (
    PERMUTATION,
    DECIMALS,
    *SPELLINGS,
    Form("a $3$-digit integer", r"(E) - digit", _digits),
    Form("a multiple of $100$", rf"(not )?(?:multiple of|divisible by) ({NUMBER})", _multiple),
    Form("a power of two", r"power of (two|E)", _power_of_two),
    Form(
        "$-1$ or between $1$ and $N$",
        rf"(?:either )?(E) or (?:integer )?({BETWEEN})",
        _option_or_range,
        cues="or",
    ),
    Form(
        "one of `a`, `b` and `c`",
        r"(?:one of|either|equal(?: to)?) (?:following )?(?:character |letter |string |integer )?"
        r"(?:: )?"
        rf"({_OPTION}(?: (?:, (?:and |or )?|or |and ){_OPTION}){{1,40}})",
        _options,
    ),
    Form("`Yes` or `No`", rf"({_OPTIONS}|L)(?! (?:through|to|-|or|, or))", _options),
    Form("between $1$ and $N$", rf"(?!one of)({AMOUNT})(?! or [a-z])", amount),
    ONE_CHARACTER,
    Form(
        "satisfying $1 < N$",
        r"(?:(?:such that|with|where) (?:inequality )?|(?=\( R \)))(?:\( )?(R)(?: \))?",
        _relation,
    ),
    ORDER,
    Form("pairwise distinct", r"distinct(?! from)", _distinct),
    SIGN,
    TRAIT,
    Form(
        "a non-empty string",
        r"nonempty|not empty|(?:given as )?(?:integer|(?:real |decimal )?number|string|word"
        r"|sequence|array|character)(?: of integer| value)?",
        _nothing,
    ),
)
