"""A browser copies a formula once for each form that the page holds. This keeps one of them."""

import itertools
import re
import unicodedata

from propjudge._statements.tex import SIGNS, as_tex

_MOST_TOKENS = 80
_LONGEST_FORMULA = 120
_MOST_CUTS = 12
_LOST_LETTER = "\N{REPLACEMENT CHARACTER}"

# KaTeX puts a script on a line of its own. A zero-width space follows whatever hangs low.
_LOW = r"\n\u200b(?:\n |\n(?=\n)|\n(?=[^\w\n])|(?=\n|\Z))"
_KATEX = (
    (r" ?\n[\ue020\u0338]\n=|[\ue020\u0338]\n?=", "≠"),
    (rf"(?<=[^\W\d]) \n([^\n ]{{1,30}})\n([^\n ]{{1,30}}){_LOW}", r"_{\1}^{\2}"),
    (rf" \n([^\n ]{{1,30}})\n([^\n ]{{1,30}}){_LOW}", r"\\frac{\2}{\1}"),
    (rf"(?<=[\w')]) ?\n([^\n]{{0,40}}[^\n ]){_LOW}", r"_{\1}"),
    (r"(?<=[\w)}|]) \n([^\n ]{1,30})\n ", r"^{\1}"),
    (r"(?<=[^\d\n]10)\n([-\N{MINUS SIGN}]?\d\d?)\n(?=\n)", r"^{\1}"),
)
_MATHML_TOKEN = re.compile(r"\s*(?:[\d.,]+|[^\W\d]+|\S{1,3})?\s*")
_LONE_TOKEN = re.compile(rf"^[\U0001d400-\U0001d7ff\u210e≤×\u2212{_LOST_LETTER}]$", re.MULTILINE)
_BREAK_AFTER_FORMULA = re.compile(
    r"(?<=[^\s.:])\n(?=[ \xa0]\S|[,;)?]|\.(?!\.)|:(?: [a-z]|\n\n)|-(?:th|st|nd)\b)"
)
_MARKUP = re.compile(r"\\frac|[\s_^{}\u200b\u2061\u2062]")
_COMMANDS = {command: sign for sign, command in SIGNS.items()}
_COMMANDS |= {"leq": "≤", "geq": "≥", "neq": "≠", "dots": "…", "lt": "<", "gt": ">"}
_COMMANDS |= {"min": "min", "max": "max", "gcd": "gcd", "{": "{", "}": "}"}
_RELATION = re.compile(r"[≤<]|\\le")
_TEX_STEP = re.compile(r"\\([A-Za-z]+|.)|.")
_ALIKE = str.maketrans("\N{MINUS SIGN}\N{DIVIDES}·⋯⩽≦⩾≧", "-|⋅…≤≤≥≥")


def single_copies(text: str) -> str:
    """Give the text with each formula once, on the line of its sentence."""
    for _ in range(3):  # A script may have scripts of its own.
        for pattern, replacement in _KATEX:
            text = re.sub(pattern, replacement, text)
    text = text.replace("\N{ZERO WIDTH SPACE}", "")
    if stray := _stray_tokens(text):
        lines = text.split("\n")
        tokens = [_as_token(line) for line in lines]
        katex = "\n".join(_tokens_then_formula(lines, tokens))
        mathjax = "\n".join(_formula_then_tokens(lines, tokens))
        best = min(katex, mathjax, key=_stray_tokens)
        if _stray_tokens(best) < stray:
            if best is katex:
                return katex
            text = mathjax
    return _without_inline_copies(_BREAK_AFTER_FORMULA.sub("", text))


def _stray_tokens(text: str) -> int:
    return len(_LONE_TOKEN.findall(text))


def _essence(text: str) -> str:
    """Keep the characters that every copy of a formula shares."""
    return unicodedata.normalize("NFKC", _MARKUP.sub("", text).translate(_ALIKE))


def _as_token(line: str) -> str | None:
    """Give the essence of a line, if it may be one token of MathML."""
    is_token = 0 < len(line) <= _LONGEST_FORMULA and _MATHML_TOKEN.fullmatch(line)
    return _essence(line) if is_token else None


def _token_runs(tokens: list[str | None], start: int) -> list[tuple[int, str]]:
    """List where a run of tokens from here may end, with its text, the longest first."""
    runs: list[tuple[int, str]] = []
    text = ""
    for end, token in enumerate(tokens[start : start + _MOST_TOKENS], start + 1):
        if token is None:
            break
        if text := text + token:
            runs.append((end, text))
    return runs[::-1]


def _tokens_then_formula(lines: list[str], tokens: list[str | None]) -> list[str]:
    """Read KaTeX, which gives each token on a line, and then the formula as it is shown."""
    kept: list[str] = []
    at = 0
    while at < len(lines):
        for end, run in _token_runs(tokens, at):
            if end < len(lines) and (size := _copy_at_start(lines[end], run)):
                line = f"${as_tex(lines[end][:size])}${lines[end][size:]}"
                goes_on = kept and kept[-1].endswith((" ", "(", "-", '"', "["))
                kept.append(kept.pop() + line if goes_on else line)
                at = end + 1
                break
        else:
            kept.append(lines[at])
            at += 1
    return kept


def _copy_at_start(line: str, tokens: str) -> int:
    """Measure the start of the line that shows these tokens. Scripts may change their order."""
    if len(line) * 3 < len(tokens) or line[:1].isspace() or _essence(line[:1]) not in tokens:
        return 0
    shown = ""
    for step in re.finditer(r"\\frac|.\}*", line[: 4 * _LONGEST_FORMULA]):
        shown += _essence(step[0])
        if len(shown) >= len(tokens):
            is_cut = line[step.end() : step.end() + 1].isdigit()
            return step.end() if sorted(shown) == sorted(tokens) and not is_cut else 0
    return 0


def _formula_then_tokens(lines: list[str], tokens: list[str | None]) -> list[str]:
    """Read MathJax, which gives the formula as it is shown, and then each token on a line."""
    kept = lines[:1]
    at = 1
    while at < len(lines):
        shown = _essence(kept[-1][-2 * _LONGEST_FORMULA :])
        for end, run in _token_runs(tokens, at):
            copy = shown[-len(run) :]
            if len(copy) == len(run) and all(
                b in (a, _LOST_LETTER) for a, b in zip(copy, run, strict=True)
            ):
                kept[-1] += lines[end] if end < len(lines) else ""
                at = end + 1
                break
        else:
            kept.append(lines[at])
            at += 1
    return kept


def _without_inline_copies(text: str) -> str:
    """Read `1≤n≤1051≤n≤105`, and `1≤n≤1051 \\le n \\le 10^5`, if the text has such formulas."""
    if not _RELATION.search(text):
        return text
    copies: list[tuple[int, int, str]] = []
    for word in re.finditer(r"(?<![^\s(\"])(?=([^\s.,]\S{1,240}))", text):
        if (not copies or word.start() >= copies[-1][1]) and (
            copy := _inline_copy(text, word.start(), word[1])
        ):
            copies.append((word.start(), *copy))
    if not any(_RELATION.search(formula) for _, _, formula in copies):
        return text
    is_tex = any(re.search(r"[\\^_]", formula) for _, _, formula in copies)
    parts, done = [], 0
    for start, end, formula in copies:
        parts += [text[done:start], f"${formula}$" if is_tex else formula]
        done = end
    return "".join(parts) + text[done:]


def _inline_copy(text: str, start: int, word: str) -> tuple[int, str] | None:
    """Find where the copies of a formula end, and give the second, which may be TeX."""
    starts = {"\\", word[0], _essence(word[0])}
    sizes = (n for n in range(min(len(word) - 1, _LONGEST_FORMULA), 0, -1) if word[n] in starts)
    for size in itertools.islice(sizes, _MOST_CUTS):
        shown = _essence(word[:size])
        if end := _end_of_copy(text, start + size, shown):
            last = (text[end : end + 1].strip() and _end_of_copy(text, end, shown)) or end
            if not text[last : last + 1].isalnum():
                return last, text[start + size : end]
    return None


def _end_of_copy(text: str, start: int, shown: str) -> int:
    seen = ""
    for step in _TEX_STEP.finditer(text, start, start + 4 * _LONGEST_FORMULA):
        seen += _essence(_COMMANDS.get(step[1], "") if step[1] else step[0])
        if seen == shown:
            unclosed = text.count("{", start, step.end()) - text.count("}", start, step.end())
            return step.end() + unclosed
        if not shown.startswith(seen):
            break
    return 0
