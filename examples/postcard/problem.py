"""A problem with two passes. The checker makes the input of the second from the first output."""

from pathlib import Path

from propjudge import InputFormat, Problem

HERE = Path(__file__).parent

STATEMENT = r"""
Send a number $x$ ($1 \le x \le 10^6$) on a postcard whose letters get sorted on the way. Your
program is run twice.

In the first run it reads `write x`, and prints a word of 1 to 20 lowercase letters.

In the second it reads `read` and that word with its letters sorted, and prints $x$.
"""

problem = Problem(
    name="postcard",
    title="Postcard",
    statement=STATEMENT,
    samples=[("write 13\n", "")],
    input_format=InputFormat('"write" x  in 1..10^6'),
    checker=HERE / "checker.py",
    passes=2,
    reference=HERE / "accepted/bits.py",
    solutions=HERE,
)
