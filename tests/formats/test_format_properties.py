"""Generators and validators agree with checks that share no code with them."""

import random

import pytest
from format_checks import CHECKED

from propjudge._formats.api import InputFormat
from propjudge._inputs.reader import InvalidInput
from propjudge._inputs.source import Source

SIZES = [1, 2, 3, 4, 6, 10, 30, 1000]


def generated(name, sizes, each):
    described = InputFormat(CHECKED[name][0])
    return [described.generate(Source(f"{size}/{k}"), size) for size in sizes for k in range(each)]


def mutated(text, rng):
    """Make one small change, which may or may not leave the input valid."""
    lines = [line.split() for line in text.splitlines()]
    row = rng.choice([number for number, line in enumerate(lines) if line])
    line = lines[row]
    place = rng.randrange(len(line))
    token, change = line[place], rng.randrange(8)
    if change == 0:
        lines[row : row + 1] = [line] * rng.choice([0, 2])
    elif change == 1:
        line[place : place + 1] = [token] * rng.choice([0, 2])
    elif change == 2:
        line[place], line[place - 1] = line[place - 1], token
    elif change == 3:
        line[place] = rng.choice(text.split())
    elif change == 4:
        line[place] = rng.choice(["0", "-1", "01", "+1", "1.0", "x", "1000000001", token * 2])
    elif token.lstrip("-").isdigit():
        line[place] = str(int(token) + rng.choice([-1, 1]))
    else:
        cut = rng.randrange(len(token))
        line[place] = token[:cut] + rng.choice(["", *token, "z"]) + token[cut + 1 :]
    return "".join(" ".join(line) + "\n" for line in lines)


def is_valid(described, text):
    try:
        described.validate(text)
    except InvalidInput:
        return False
    return True


@pytest.mark.parametrize("name", CHECKED)
def test_generated_inputs_are_valid_and_varied(name):
    _, check = CHECKED[name]
    texts = generated(name, SIZES, each=6)
    assert [text for text in texts if not check(text)] == []
    assert len(set(texts)) > len(texts) / 3


@pytest.mark.parametrize("name", CHECKED)
def test_the_validator_agrees_with_the_plain_check(name):
    text, check = CHECKED[name]
    described, rng = InputFormat(text), random.Random(name)
    texts = [mutated(given, rng) for given in generated(name, [3, 6], each=8) * 10]
    verdicts = {given: check(given, by_lines=False) for given in texts}
    assert [given for given, valid in verdicts.items() if is_valid(described, given) != valid] == []
    assert set(verdicts.values()) == {True, False}
