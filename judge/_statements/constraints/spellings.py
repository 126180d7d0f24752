"""These predicates are about words: "is a string of length $N$ consisting of digits"."""

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Constant, Expression, Name
from propjudge._statements.algebra import ONE, call, compare
from propjudge._statements.constraints.alphabets import ALPHABET, read_alphabet
from propjudge._statements.constraints.amounts import AMOUNT, HOW_MANY, Subject, amount
from propjudge._statements.constraints.facts import Fact, Facts, Form, condition
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.relations import relate
from propjudge._statements.constraints.values import Use
from propjudge._statements.formula_tree import NotUnderstood

CLASS_AHEAD = r"(?=lowercase|uppercase|letter|digit|character|decimal digit|zero and one)"


def length(subject: Subject, size: Phrase) -> Facts:
    lengths = subject.measured("len")
    if size.text not in ("odd", "even"):
        return amount(lengths, size)
    remainders = lengths.measured("%", Constant(2)).items
    return relate(remainders, "=", Constant(int(size.text == "odd")), subject.context)


def _same_length(subject: Subject) -> Facts:
    first, *others = subject.measured("len").items
    if not others:
        raise NotUnderstood
    return relate(others, "=", first, subject.context)


def spelled(subject: Subject, size: Phrase, alphabet: Phrase) -> Facts:
    yield from length(subject, size) if size else ()
    characters = read_alphabet(alphabet)
    for use in subject.uses:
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
        yield Fact(syntax.Length(names, ONE, ONE))


def _one_character(subject: Subject, alphabet: Phrase) -> Facts:
    return [fact for use in subject.uses for fact in _character(use, read_alphabet(alphabet))]


def _of_a_case(subject: Subject, case: Phrase) -> Facts:
    return spelled(subject, Phrase(""), Phrase(f"{case.text} letter"))


def _binary(subject: Subject) -> Facts:
    for use in subject.uses:
        names = (use.value.name,)
        yield Fact(
            syntax.Among(names, (0, 1)) if use.value.is_array else syntax.Alphabet(names, "01")
        )


def _balanced(subject: Subject) -> Facts:
    for use in subject.uses:
        yield Fact(syntax.Alphabet((use.value.name,), "()"))
        yield Fact(syntax.Trait((use.value.name,), "balanced"))


def _no_leading_zero(subject: Subject) -> Facts:
    words = (Name(use.value.name) for use in subject.uses if use.value.is_word)
    return [condition(compare(call("char", word, ONE), "!=", Constant("0"))) for word in words]


def as_character(literal: Expression) -> Constant:
    if not isinstance(literal, Constant) or len(str(literal.value)) != 1:
        raise NotUnderstood
    return Constant(str(literal.value))


def _end(subject: Subject, negation: Phrase, end: Phrase, literal: Phrase) -> Facts:
    for word in (Name(use.value.name) for use in subject.uses):
        character = call("char", word, call("len", word) if end.text == "end" else ONE)
        yield condition(compare(character, "!=" if negation else "=", as_character(literal.item)))


def _contains(subject: Subject, how_many: Phrase, literals: Phrase) -> Facts:
    for literal in literals.items:
        counts = subject.measured("count", as_character(literal))
        yield from amount(counts, how_many or Phrase("at least one"))


SIZE = Form(
    "has $N$ characters",
    rf"(?:(?:consist of|of|contain|has|with) )?({AMOUNT}) (?:- )?(?:character|letter)"
    r"(?: long)?(?! [LE])",
    length,
    cues="character letter",
)
BINARY = Form("a binary string", r"binary(?= string| array| sequence| matrix)", _binary)
BALANCED = Form(
    "a regular bracket sequence",
    r"(?:balanced|regular|correct|valid) (?:bracket|parenthes[ie]s) (?:sequence|string)",
    _balanced,
)
LEADING_ZEROS = Form(
    "without leading zeros",
    r"(?:without|with no|has no|contain no|not contain|not has) (?:any )?(?:extra )?leading zero",
    _no_leading_zero,
    cues="leading",
)
ONE_CHARACTER = Form(
    "a lowercase letter or `?`", rf"(?:one of |either )?({ALPHABET})", _one_character
)
SPELLINGS = (
    Form(
        "contains exactly one `S`",
        rf"(?:contain|has) (?:({HOW_MANY})|all of) (?:occurrences? of |character |letter )?([LE]"
        r"(?: (?:,|and|, and) [LE])*)(?: 's)?(?= [,.]| and|$)",
        _contains,
        cues="contain has",
    ),
    Form(
        "consists of $N$ lowercase letters",
        rf"(?:consist of|of|contain(?= {AMOUNT} {CLASS_AHEAD}| lowercase| uppercase)) "
        rf"(?:({AMOUNT}) {CLASS_AHEAD})?({ALPHABET})(?: only)?",
        spelled,
        cues="of contain",
    ),
    SIZE,
    Form(
        "of length at most $100$",
        rf"(?:(?:of|with|has|whose|its) )?(?:length|size) (?:is |of |- )?({AMOUNT}|odd|even)",
        length,
        cues="length size",
    ),
    Form("of even length", r"(?:of |has )?(odd|even) length", length),
    Form("have the same length", r"(?:of|has) (?:same|equal) length", _same_length),
    Form("a lowercase string", r"(lowercase|uppercase) (?:string|word)", _of_a_case),
    Form(
        "does not start with `0`",
        r"(not )?(start|begin|end) with (?:character |digit )?([LE])",
        _end,
    ),
    BINARY,
    BALANCED,
    LEADING_ZEROS,
)
