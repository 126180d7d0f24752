"""This reads what is said of a subject: "is a string of length $N$ consisting of digits"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from propjudge._formats import syntax
from propjudge._formats.syntax import Call, Constant, Expression, Name
from propjudge._statements import algebra
from propjudge._statements.algebra import ONE, arguments_of, call, compare
from propjudge._statements.constraints import structures
from propjudge._statements.constraints.alphabets import ALPHABET, read_alphabet
from propjudge._statements.constraints.facts import Context, Fact, Facts, Form, condition
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.relations import one_of, read_chain, read_relations, relate
from propjudge._statements.constraints.symbols import Renaming, members, whole_value
from propjudge._statements.constraints.values import Use
from propjudge._statements.formulas import EACH, Chain, NotUnderstood, Run, Symbol

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBER = rf"(?:[VE]|{'|'.join(_NUMBERS)})"
HOW_MANY = rf"(?:(?:exactly|at least|at most) {NUMBER}|{NUMBER} or more|no)"
_SIGNS = {
    "at most": "<=",
    "at least": ">=",
    "less than": "<",
    "smaller than": "<",
    "greater than": ">",
    "more than": ">",
    "not equal to": "!=",
    "distinct from": "!=",
    "not": "!=",
}
_SIGN = "|".join(_SIGNS)
_BETWEEN = rf"(?:between|from|in range(?: from)?|ranging from) {NUMBER} (?:and|to|through) {NUMBER}"
AMOUNT = rf"(?:{_BETWEEN}|(?:(?:{_SIGN}|exactly|equal(?: to)?) )?{NUMBER}(?: or more)?)"
_ORDERS = {
    "increasing": "increasing",
    "ascending": "increasing",
    "nondecreasing": "nondecreasing",
    "nondescending": "nondecreasing",
    "decreasing": "decreasing",
    "descending": "decreasing",
    "nonincreasing": "nonincreasing",
}


@dataclass(frozen=True)
class Subject:
    items: tuple[Expression, ...]
    context: Context

    @property
    def singles(self) -> list[Expression]:
        """List the items, with tuples and families of values taken apart."""
        parts = (part for item in self.items for part in arguments_of(item, "tuple") or (item,))
        return [single for part in parts for (single,) in members((part,), self.context)]

    @property
    def uses(self) -> list[Use]:
        return [whole_value(single, self.context) for single in self.singles]

    def measured(self, function: str, *arguments: Expression) -> "Subject":
        return Subject(tuple(call(function, s, *arguments) for s in self.singles), self.context)


def number_in(words: Phrase) -> Expression:
    """Give the number of "at least two" or "exactly $K$". That of "no" is 0."""
    spelled = [_NUMBERS.index(word) for word in words.text.split() if word in _NUMBERS]
    return words.item if words.items else Constant(spelled[0] if spelled else 0)


def amount(subject: Subject, words: Phrase) -> Facts:
    """Read "between $1$ and $9$", "at least two" or the like."""
    written = iter(words.items)
    numbers = [
        next(written) if word.isupper() else Constant(_NUMBERS.index(word))
        for word in re.findall(rf"\b{NUMBER}\b", words.text)
    ]
    if next(written, None):
        raise NotUnderstood
    if len(numbers) == 2:
        groups = (numbers[0],), tuple(subject.singles), (numbers[1],)
        return read_chain(Chain(groups, ("<=", "<=")), subject.context)
    signs = (sign for start, sign in _SIGNS.items() if words.text.startswith(start))
    sign = ">=" if words.text.endswith("or more") else next(signs, "=")
    return relate(subject.singles, sign, numbers[0] if numbers else Constant(0), subject.context)


def _nothing(subject: Subject) -> Facts:
    return ()


def _sign(subject: Subject, word: Phrase) -> Facts:
    sign = {"positive": ">", "natural": ">", "nonnegative": ">=", "nonzero": "!="}[word.text]
    if all(
        isinstance(s, Symbol) and subject.context.values.find(s).value.is_word
        for s in subject.singles
    ):
        pattern = "0|[1-9][0-9]*" if sign == ">=" else "[1-9][0-9]*"
        return [Fact(syntax.Matching((use.value.name,), pattern)) for use in subject.uses]
    return relate(subject.singles, sign, Constant(0), subject.context)


def _trait(subject: Subject, trait: Phrase) -> Facts:
    if all(isinstance(single, Symbol | Run) for single in subject.singles):
        return [Fact(syntax.Trait((use.value.name,), trait.text)) for use in subject.uses]
    if trait.text == "prime":
        raise NotUnderstood
    remainders = subject.measured("%", Constant(2)).items
    return relate(remainders, "=", Constant(int(trait.text == "odd")), subject.context)


def _multiple(subject: Subject, negation: Phrase, factor: Phrase) -> Facts:
    remainders = subject.measured("%", factor.item).items
    return relate(remainders, "!=" if negation else "=", Constant(0), subject.context)


def _length(subject: Subject, size: Phrase) -> Facts:
    if size.text in ("odd", "even"):
        return _trait(subject.measured("len"), size)
    return amount(subject.measured("len"), size)


def _spelled(subject: Subject, size: Phrase, alphabet: Phrase) -> Facts:
    yield from _length(subject, size) if size else ()
    characters = read_alphabet(alphabet) if alphabet else ""
    for use in subject.uses if alphabet else ():
        if use.value.is_array and all(len(token) == 1 for token in use.value.tokens):
            yield from _character(use, characters)
        else:
            yield Fact(syntax.Alphabet((use.value.name,), characters))


def _character(use: Use, characters: str) -> Facts:
    names = (use.value.name,)
    if use.character:
        yield Fact(syntax.Alphabet(names, characters))
    elif characters.isdecimal() and not use.value.is_word:
        yield Fact(syntax.Among(names, tuple(map(int, characters))))
    else:
        yield Fact(syntax.Alphabet(names, characters))
        yield condition(compare(call("len", Name(names[0])), "=", ONE))


def _one_character(subject: Subject, alphabet: Phrase) -> Facts:
    return [fact for use in subject.uses for fact in _character(use, read_alphabet(alphabet))]


def _options(subject: Subject, options: Phrase) -> Facts:
    return one_of(subject.singles, options.items, subject.context)


def _binary(subject: Subject) -> Facts:
    for use in subject.uses:
        names = (use.value.name,)
        yield Fact(
            syntax.Among(names, (0, 1)) if use.value.is_array else syntax.Alphabet(names, "01")
        )


def _digits(subject: Subject, digits: Phrase) -> Facts:
    count = algebra.integer(digits.item)
    if count is None or any(use.value.is_word for use in subject.uses):
        raise NotUnderstood
    low, high = (call("^", Constant(10), Constant(power)) for power in (count - 1, count))
    return read_chain(Chain(((low,), subject.items, (high,)), ("<=", "<")), subject.context)


def _no_leading_zero(subject: Subject) -> Facts:
    words = (Name(use.value.name) for use in subject.uses if use.value.is_word)
    return [condition(compare(call("char", word, ONE), "!=", Constant("0"))) for word in words]


def _end(subject: Subject, negation: Phrase, end: Phrase, literal: Phrase) -> Facts:
    for use in subject.uses:
        word = Name(use.value.name)
        character = call("char", word, call("len", word) if end.text == "end" else ONE)
        match literal.item:
            case Constant(value) if len(str(value)) == 1:
                yield condition(compare(character, "!=" if negation else "=", Constant(str(value))))
            case _:
                raise NotUnderstood


def _contains(subject: Subject, how_many: Phrase, literals: Phrase) -> Facts:
    for literal in literals.items:
        if not isinstance(literal, Constant) or len(str(literal.value)) != 1:
            raise NotUnderstood
        yield from amount(subject.measured("count", Constant(str(literal.value))), how_many)


def _decimals(subject: Subject, bound: Phrase, places: Phrase) -> Facts:
    count = algebra.integer(number_in(places))
    exactly = bound.text != "at most"
    return [Fact(syntax.Decimals((use.value.name,), count or 0, exactly)) for use in subject.uses]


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


def _permutation(subject: Subject, of: Phrase) -> Iterator[Fact]:
    ends = [
        part
        for item in of.items
        for part in (
            item.arguments
            if isinstance(item, Call) and item.function in ("tuple", "set")
            else [item]
        )
    ]
    match ends:
        case [Run(Symbol(EACH.base), low, high)] | [low, *_, high]:
            first, size = algebra.integer(low), algebra.extent(low, high)
        case _:
            first, size = None, None
    for use in subject.uses:
        count = use.value.counts[-1] if use.value.counts else None
        if size and algebra.difference(Renaming(subject.context).one(size), count or ONE) != 0:
            raise NotUnderstood
        start = int("0" not in use.value.tokens) if size is None else first
        if start not in (0, 1) or count is None:
            raise NotUnderstood
        yield Fact(syntax.Permutation((use.value.name,), start or 0))


def _balanced(subject: Subject) -> Facts:
    for use in subject.uses:
        yield Fact(syntax.Alphabet((use.value.name,), "()"))
        yield Fact(syntax.Trait((use.value.name,), "balanced"))


def _relation(subject: Subject, relation: Phrase) -> Facts:
    return read_relations(relation.terms[0], subject.context)


_OPTION = r"[LE](?: \( [a-z ]{1,40} \))?"
_OPTIONS = rf"{_OPTION}(?: (?:, (?:and |or )?|or ){_OPTION}){{1,40}}"
CLASS_AHEAD = r"(?=lowercase|uppercase|letter|digit|character|decimal digit)"
_PLACES = r"(?:decimal (?:place|digit)|digit after (?:decimal )?point)"
_SEQUENCE = r"(?:(?:integer|number|set|sequence|first) )*(?:\( |\{ )?"

PERMUTATION = Form(
    "a permutation of $(1, 2, …, N)$",
    rf"permutation(?: of (?:length|size) [VE]| of [VE] (?:integer|number|element))?"
    rf"(?: of {_SEQUENCE}((?:from |between )?E (?:to|through|and) [VE]|E(?: , [VE])*)(?: [)}}])?)?",
    _permutation,
)
SPELLING = Form(
    "consists of $N$ lowercase letters",
    rf"(?:consist of|of|contain(?= {AMOUNT} {CLASS_AHEAD})) (?:({AMOUNT}) {CLASS_AHEAD})?({ALPHABET})(?: only)?",
    _spelled,
)
LENGTH = Form(
    "of length at most $100$",
    rf"(?:(?:of|with|has|whose|its) )?(?:length|size) (?:is |of |- )?({AMOUNT}|odd|even)",
    _length,
)
SIZE = Form(
    "has $N$ characters",
    rf"(?:(?:consist of|of|contain|has|with) )?({AMOUNT}) (?:character|letter)(?: long)?",
    _length,
)
ORDER = Form(
    "sorted in ascending order",
    rf"(?:(?:sorted|given|listed) )?(?:in )?(?:strictly |monotonically )?({'|'.join(_ORDERS)})(?: order)?",
    _ordered,
)
DISTINCT = Form("pairwise distinct", r"distinct(?! from)", _distinct)
BINARY = Form("a binary string", r"binary(?= string| array| sequence)", _binary)
BALANCED = Form(
    "a regular bracket sequence",
    r"(?:balanced|regular|correct|valid) (?:bracket|parenthes[ie]s) (?:sequence|string)",
    _balanced,
)
DECIMALS = Form(
    "with at most three decimal places",
    rf"(?:(?:with|has|to) )?(?:(at most|exactly) )?({NUMBER}) {_PLACES}",
    _decimals,
)
LEADING_ZEROS = Form(
    "without leading zeros",
    r"(?:without|with no|has no|contain no|not contain|not has) (?:any |extra )?leading zero",
    _no_leading_zero,
)
SIGN = Form("a positive integer", r"(positive|natural|nonnegative|nonzero)", _sign)
TRAIT = Form("an odd number", r"(odd|even|prime)(?! length)", _trait)
PREDICATES = (
    PERMUTATION,
    DECIMALS,
    Form(
        "contains exactly one `S`",
        rf"(?:contain|has) ({HOW_MANY}) (?:occurrences? of |character |letter )?(L(?: and L)?)(?: 's)?",
        _contains,
    ),
    SPELLING,
    SIZE,
    LENGTH,
    Form("of even length", r"(?:of |has )?(odd|even) length", _length),
    Form("a $3$-digit integer", r"(E) - digit", _digits),
    Form(
        "does not start with `0`",
        r"(not )?(start|begin|end) with (?:character |digit )?([LE])",
        _end,
    ),
    Form("a multiple of $100$", r"(not )?(?:multiple of|divisible by) ([VE])", _multiple),
    Form(
        "one of `a`, `b` and `c`",
        rf"(?:one of|either|equal(?: to)?) (?:following )?(?:character |letter |string |integer )?(?:: )?({_OPTION}(?: (?:, (?:and |or )?|or |and ){_OPTION}){{1,40}})",
        _options,
    ),
    Form("`Yes` or `No`", rf"({_OPTIONS}|L)(?! (?:through|to|-|or|, or))", _options),
    Form("between $1$ and $N$", rf"({AMOUNT})(?! or [a-z])", amount),
    Form("a lowercase letter or `?`", rf"(?:one of |either )?({ALPHABET})", _one_character),
    Form(
        "satisfying $1 < N$",
        r"(?:(?:such that|with|where) |(?=\( R \)))(?:\( )?(R)(?: \))?",
        _relation,
    ),
    ORDER,
    DISTINCT,
    BINARY,
    BALANCED,
    LEADING_ZEROS,
    SIGN,
    TRAIT,
    Form(
        "a non-empty string",
        r"nonempty|not empty|(?:given as )?(?:integer|(?:real |decimal )?number|string|word|sequence|array|character)(?: of integer| value)?",
        _nothing,
    ),
)
