"""A scored problem. Its input format gives the validator, the generators and the subtasks."""

from pathlib import Path

from propjudge import InputFormat, Problem

HERE = Path(__file__).parent

FORMAT = """
n  in 2..10^5
p[n]  in 1..10^9
subtask "rising" 20 points  with p nondecreasing
subtask "small" 30 points  with n <= 100
subtask "whole" 50 points
"""

STATEMENT = r"""
You know the price of a share on each of $n$ days. You may buy it on one day and sell it on the same
day or a later one. What is the most that you can gain?

## Input

The first line holds $n$ ($2 \le n \le 10^5$). The second holds the prices $p_1, \dots, p_n$
($1 \le p_i \le 10^9$).

## Output

Print the greatest gain.
"""

problem = Problem(
    name="besttrade",
    title="Best Trade",
    statement=STATEMENT,
    samples=[("5\n7 2 9 1 4\n", "7\n")],
    time_limit=1,
    input_format=InputFormat(FORMAT),
    reference=HERE / "accepted/lowest_so_far.py",
    solutions=HERE,
)
