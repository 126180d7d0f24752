"""Whatever is written in a format or an input, the answer is a value or a clear error."""

import contextlib
import random
import re

import pytest
from format_checks import CHECKED

from propjudge._formats.compiler import compile_format
from propjudge._formats.language.parser import parse
from propjudge._formats.language.printer import write
from propjudge._formats.language.syntax import FormatError
from propjudge._formats.reading import read
from propjudge._inputs.reader import InvalidInput

FORMATS = [text for text, _ in CHECKED.values()]
PIECE = re.compile(r'"[^"\n]*"|\w+|\.\.|[<>!]=|\n *| +|.')
PIECES = sorted({piece for text in FORMATS for piece in PIECE.findall(text)})
ODD_PIECES = [
    "\t",
    "\r",
    "\0",
    "é",
    "²",
    "٣",
    "\\",
    '"',
    "1e9",
    "1e999",
    "0.5",
    "007",
    "9" * 50,
    "i",
]
TOKENS = ["0", "1", "1", "2", "2", "3", "5", "-1", "1000000000", "a", "()", "0.50", "undo"]
ODD_TOKENS = ["-", "-0", "+1", "01", "1_0", "٣", "1e5", "nan", "9" * 30, "9" * 5000, "\0", "\ud800"]


def mutated(text, rng):
    pieces = PIECE.findall(text)
    for _ in range(rng.choice([1, 1, 2, 3])):
        place = rng.randrange(len(pieces))
        # A name or a number from the same format often leaves it well formed, which tests more.
        own = [piece for piece in pieces if piece.isalnum() == pieces[place].isalnum()]
        new = rng.choices(rng.choice([own, own, PIECES, ODD_PIECES]), k=rng.choice([0, 1, 1, 1, 2]))
        pieces[place : place + rng.choice([0, 1, 1, 1])] = new
    return "".join(pieces)


def expression(rng, depth=3):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice(["n", "n", "a", "a", "x", "s", "i", "0", "1", "2", "-3", "1.5", '"ab"'])
    form = rng.choice([
        *(f"({{}} {sign} {{}})" for sign in ["+", "-", "*", "/", "%", "^", "<", "<=", "=", "!=", "and", "or"]),
        *(f"{name}({{}})" for name in ["abs", "sqrt", "len", "-", "not "]),
        *(f"{name}({{}}, {{}})" for name in ["min", "max", "gcd", "count", "char"]),
        *(f"({name} of {{}})" for name in ["sum", "product", "min", "max", "count"]),
        "a[{}]", "(if {} then {})",
    ])  # fmt: skip
    return form.format(expression(rng, depth - 1), expression(rng, depth - 1))


def tokens(rng):
    chosen = rng.choices(TOKENS[: rng.randint(3, len(TOKENS))], k=rng.randint(0, 9))
    chosen.insert(rng.randint(0, 9), rng.choice(ODD_TOKENS) * (rng.random() < 0.3))
    return "".join(token + rng.choice(" \n") for token in chosen)


def is_accepted(text, inputs=()):
    """Take a format through every stage, and let out any error but the two that are meant."""
    try:
        schema = compile_format(block := parse(text))
    except FormatError:
        return False
    assert parse(write(block)) == block, text
    for given in inputs:
        with contextlib.suppress(InvalidInput):
            read(schema, given)
    return True


def test_mutated_formats_are_accepted_or_refused():
    rng = random.Random(1)
    texts = [mutated(rng.choice(FORMATS), rng) for _ in range(1200)]
    accepted = sum(is_accepted(text, [tokens(rng), tokens(rng)]) for text in texts)
    assert 100 < accepted < 1100


def test_random_pieces_are_accepted_or_refused():
    rng = random.Random(2)
    texts = [" ".join(rng.choices(PIECES + ODD_PIECES, k=rng.randint(0, 8))) for _ in range(1500)]
    assert sum(map(is_accepted, texts)) < 100


def test_random_conditions_and_counts_are_evaluated_or_refused():
    rng = random.Random(3)
    head = "n  in -3..3\na[2]  in -3..3\nx  in -2..2, 1 decimals\ns  of [ab], length 1..3\n"
    tails = ["{} < {}", "{} = {}", "b[{}]  in 0..3", "y  in {}..{}", "if {} > {}\n    y  in 0..3"]
    inputs = [f"{rest}\n{y}" for rest in ["0 0 0 0 a", "2 -3 3 -1.5 ab"] for y in ["", "1"]]
    texts = [head + rng.choice(tails).format(expression(rng), expression(rng)) for _ in range(400)]
    assert 20 < sum(is_accepted(text, inputs) for text in texts) < 380


@pytest.mark.parametrize(
    "text",
    [
        "n  in 1.." + "(" * 1500 + "9" + ")" * 1500,
        "n  in 1.." + "-" * 3000 + "9",
        "n  in 1.." + "2^" * 1500 + "2",
        "n  in 1..9, " + "not " * 900 + "n > 0",
        "n  in 1..9, " + "if n > 0 then " * 250 + "n > 0",
        "n  in 1..9, " + "sum of " * 500 + "n > 0",
        "a[3]  in 1..9, a" + "[1]" * 1200 + " > 0",
        "n  in 1..9" + "+1" * 1900,
        "n  in 1..9^9^9^9",
        "n  in 1..10^1000000000",
        "n  in 1..9, " + "n > 0, " * 100_000,
        "n  in 1.." + "9" * 100_000,
        "".join(" " * depth + "repeat 2\n" for depth in range(300)) + " " * 300 + "n  in 1..9",
        "".join(f"n{k}  in 1..9\n" for k in range(4000)),
        's  matching "' + "a*" * 500 + 'b", length 1..50',
        's  matching "a{99999999999999999999}"',
        "s  of [\x01-\U0010ffff], length 3",
        "x  in 0..1, 999999999 decimals",
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_format_past_a_limit_is_refused(text):
    assert not is_accepted(text)


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("n  in 1..10^18\na[n]  in 1..9", f"{10**18} 1"),
        ("n  in 1..10^18\na[2^n]  in 1..9", f"{10**18} 1"),
        ("n  in 1..10^18\nn^n^n < 5", f"{10**18}"),
        ("n  in 1..10^18\nrepeat n\n    a[n]  in 1..9", f"{10**18} 1"),
        ("n  in 1..10^18\nu v  in 1..9\nrepeat 2\n    a b  as tree on n", f"{10**18} 1 2 1 2 2 3"),
        ("n  in 1..9", "9" * 1_000_000),
        ("p  in 2..10^40, prime", str((2**61 - 1) ** 2)),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_an_input_that_asks_for_endless_work_is_invalid(text, given):
    with pytest.raises(InvalidInput):
        read(compile_format(parse(text)), given)


@pytest.mark.parametrize("name", CHECKED)
def test_random_tokens_are_read_or_refused_at_a_place_in_the_text(name):
    rng, schema = random.Random(name), compile_format(parse(CHECKED[name][0]))
    for text in (tokens(rng) for _ in range(100)):
        try:
            read(schema, text)
        except InvalidInput as error:
            assert 1 <= error.line <= text.count("\n") + 1
