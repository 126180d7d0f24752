"""These parts of a small problem have a file of their own, because export carries all of it."""

from dataclasses import dataclass

from propjudge import Reader


def parse(reader):
    count = reader.integer("n", 1, 9)
    reader.end_line()
    return reader.integers("a value", count, 0, 9)


def solve(text):
    return f"{sum(map(int, text.split()[1:]))}\n"


@dataclass
class Words:
    items: "list[str]"


def any_order(input, output, answer):
    return None if Words(sorted(output.split())) == Words(sorted(answer.split())) else "other words"


def reads_a_digit(input, output, answer):
    return {0: None, 1: False}[Reader(output).integer("the digit", 0, 1)]
