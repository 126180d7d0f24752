"""This cuts a TeX formula into tokens, and drops all that only affects its looks."""

import re

from propjudge._statements.tex import as_tex

DOTS = "..."
RELATIONS = ("<", "<=", "=", "!=", ">=", ">", "in", "notin")

_SPELLINGS = {
    "<=": r"\le \leq \leqq \leqslant",
    ">=": r"\ge \geq \geqq \geqslant",
    "!=": r"\ne \neq \not=",
    "<": r"\lt",
    ">": r"\gt",
    "*": r"\times \cdot \ast",
    "|": r"\vert \lvert \rvert \mid",
    "in": r"\in",
    "notin": r"\notin",
    "%": r"\bmod \mod \%",
    ",": r"; \land \wedge",
    "[": r"\lbrack",
    "]": r"\rbrack",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    r"\frac": r"\dfrac \tfrac",
    r"\sum": r"\Sigma",
    r"\implies": r"\Rightarrow \Longrightarrow \rightarrow \to",
    DOTS: r"\dots \ldots \cdots \vdots \ddots \dotsc \dotsb",
}
_CANONICAL = {spelling: token for token, text in _SPELLINGS.items() for spelling in text.split()}
_NAMED = frozenset(
    [
        "min",
        "max",
        "gcd",
        "alpha",
        "beta",
        "gamma",
        "delta",
        "epsilon",
        "theta",
        "lambda",
        "mu",
        "sigma",
        "tau",
        "phi",
        "omega",
        "ell",
    ]
)
_SPACE = re.compile(
    r"\\(?:hspace|phantom|color) ?\{[^{}]*\}|\\[ ,;:!]|~"
    r"|\\(?:left|right|[bB]igg?[lr]?|displaystyle|textstyle|limits|q?quad|rm|it|bf)(?![a-zA-Z])"
)
_TYPEWRITER = re.compile(r"\\(?:texttt|mathtt) ?\{\\?([^{}`]*)\}")
_FONT = re.compile(
    r"(_ ?)?(?:\\(?:math[a-z]{2}|text[a-z]{0,2}|operatorname) ?\{|\{\\(?:rm|it|bf) )([^{}]*)\}"
)
_SAME_AGAIN = re.compile(r"\( ?=[^()]*\)")  # 1000 (= 10^3)
_THOUSANDS = re.compile(r"(?<=\d)(?: {1,4}|\{,\}|,(?=000|\d{3},\d{3}))(?=\d{3}(?!\d))")
_TOKEN = re.compile(
    r"`[^`]*`|[_^] ?(?:[A-Za-z]|\d+)|\d+(?:\.\d+)?|[A-Za-z]+'?"
    r"|\\not ?=|\\[A-Za-z]+|\\.|\.(?: ?\.)+|[<>!]=|\S",
    re.ASCII,
)


def tokenize(formula: str) -> list[str]:
    """Give the tokens. Literal text keeps its backticks, and a run of letters is one token."""
    text = _SAME_AGAIN.sub("", _TYPEWRITER.sub(r"`\1`", as_tex(formula)))
    text = _FONT.sub(lambda match: f"_{{{match[2]}}}" if match[1] else f" {match[2]} ", text)
    tokens = []
    for token in _TOKEN.findall(_THOUSANDS.sub("", _SPACE.sub(" ", text))):
        if token[0] in "_^" and token[1:]:
            tokens += [token[0], token[1:].strip()]
        elif token[0] == "\\" and token[1:] in _NAMED:
            tokens.append(token[1:])
        else:
            tokens.append(DOTS if token[0] == "." and token[1:] else _CANONICAL.get(token, token))
    return tokens


def closing(tokens: list[str], start: int) -> int:
    """Find the bracket that closes the one at `start`, or else the end."""
    depth = 0
    for position in range(start, len(tokens)):
        depth += (tokens[position] in ("(", "[", "{")) - (tokens[position] in (")", "]", "}"))
        if depth == 0:
            return position
    return len(tokens)
