import pytest

from propjudge import InvalidInput
from propjudge._inputs.reader import read


def parse(reader):
    n = reader.integer("n", 1, 3)
    word = reader.word("the word", alphabet="ab", length=2)
    reader.end_line()
    return word, reader.integers("a value", n, -9, 9)


def test_any_white_space_gives_the_same_case_and_canonical_text():
    assert read(parse, "\n 2\tab \n\n-1\n5") == (("ab", [-1, 5]), "2 ab\n-1 5\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 ab", "line 1, column 1: n must be from 1 to 3, not '4'"),
        ("+1 ab", "line 1, column 1: n must be a plain integer, not '+1'"),
        ("1 ax", "line 1, column 4: the word may not hold 'x'"),
        ("1 aba", "line 1, column 3: the word must be 2 characters long, not 3"),
        ("2 ab\n1\n", "line 2, column 2: the input ends where a value should be"),
        ("1 ab\n1  7", "line 2, column 4: the input should have ended before '7'"),
        ("", "line 1, column 1: the input ends where n should be"),
    ],
)
def test_an_error_gives_line_column_and_cause(text, message):
    with pytest.raises(InvalidInput) as caught:
        read(parse, text)
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("text", "found"),
    [("1 ab\r\n1\n", "CRLF"), ("1  ab\n1\n", "a space"), ("1 ab\n1", "end of the file")],
)
def test_strict_reading_demands_the_canonical_form(text, found):
    with pytest.raises(InvalidInput, match=f"canonical form .* not .*{found}"):
        read(parse, text, strict=True)


def test_decimals_and_whole_lines():
    def mixed(reader):
        return reader.words_in_line("a name"), reader.decimal("x", 0, 2)

    assert read(mixed, "Ada  Lovelace\n1.5\n")[0] == (["Ada", "Lovelace"], 1.5)
    with pytest.raises(InvalidInput, match="x must be a decimal number"):
        read(mixed, "Ada\nnan\n")


def test_a_parser_that_marks_no_lines_leaves_the_inputs_own():
    assert read(lambda reader: reader.integers("n", 3, 0, 9), "1 \n\n2\t3")[1] == "1\n2 3\n"
