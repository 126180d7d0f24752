"""An interactive problem. The input format describes what only the interactor reads."""

from pathlib import Path

from propjudge import InputFormat, Problem

HERE = Path(__file__).parent

STATEMENT = r"""
One of $n$ coins is heavier than the others ($1 \le n \le 10^9$). Find it in at most 19 weighings.

## Interaction

First read $n$. To weigh the coins $a, \dots, a+k-1$ against the next $k$, print `? a k` and read
`left`, `right` or `equal`, which says where the heavy coin lies. Once you know it, print `! c` and
end. Flush the output after each line.
"""

problem = Problem(
    name="heavycoin",
    title="Heavy Coin",
    statement=STATEMENT,
    samples=[("8 5\n", "")],
    input_format=InputFormat("n heavy  with 1 <= heavy <= n <= 10^9"),
    interactor=HERE / "interactor.py",
    reference=HERE / "accepted/thirds.py",
    solutions=HERE,
)
