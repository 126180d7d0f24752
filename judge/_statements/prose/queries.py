"""This finds the kinds of query that a statement lists, such as "`1 l r`" and "`2 x`"."""

import re
from collections.abc import Iterator

from propjudge._formats.language.syntax import Constant, Line, Name, OneOf
from propjudge._statements.prose.clauses import Clause
from propjudge._statements.prose.cues import Cue
from propjudge._statements.prose.sketch import Sketch
from propjudge._statements.prose.symbols import SYMBOL, Symbol, symbols_in, tidy

Forms = dict[str, tuple[Symbol, ...]]
"""This gives the symbols that follow each first token."""

_MOST_FORMS = 12
_RUN = re.compile(r"(?:(?:`[^`]*+`|\$[^$]*+\$) ?)++|(?<![\w$`])\d(?:(?: \$[^$]*+\$)++|(?= [—–-] ))")
_OPENS_FORM = re.compile(r'(?:^|["«“:]|\b(?:or|form|format|either|as|are|is)|[,.;]) ?$')
_LITERAL_START = re.compile(r"`[^$]|\$\{?\\(?:text|mathtt)")
_FIRST_TOKEN = re.compile(r"\d|[A-Za-z]+|[-+?!*<>=#&^/]{1,2}")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_TYPE = re.compile(
    rf"\b({'|'.join(_ORDINALS)}) (?:type|kind)|\btype (?:is |equals )?(\d)\b"
    r"|\b(?:if|when|for) S\d+ (?:is |equals )(?:equal )?(?:to )?(\d)\b"
)


def written_forms(section: str) -> Forms:
    """Find the forms that are written out."""
    forms: Forms = {}
    for paragraph in section.split("\n"):
        for run in _RUN.finditer(paragraph):
            before = paragraph[max(0, run.start() - 12) : run.start()]
            first, *rest = tidy(re.sub(r"[`$]", " ", run[0]).split("(")[0]).split() or [""]
            # A letter in a plain formula is a symbol, and not a word that the input holds.
            is_literal = not first.isalpha() or bool(_LITERAL_START.match(run[0]))
            if not (is_literal and _OPENS_FORM.search(before) and _FIRST_TOKEN.fullmatch(first)):
                continue
            if not all(SYMBOL.fullmatch(word.strip(",")) for word in rest):
                continue
            symbols = tuple(symbols_in(" ".join(rest)))
            if (symbols or before.strip() == "" or before[-1] in '"«“') and len(symbols) >= len(
                forms.get(first, ())
            ):
                forms[first] = forms.get(first) or symbols
    return forms if len(forms) <= _MOST_FORMS and any(forms.values()) else {}


def described_forms(cues: list[Cue]) -> tuple[Forms, Symbol | None]:
    """Find forms such as "if $t = 1$, two integers $l$ and $r$ follow", and the symbol $t$."""
    forms: Forms = {}
    typed = (m for cue in cues[:4] if cue.clause.has("type") for m in cue.mentions if m.rank == 0)
    selector = next(
        (s for m in typed for s in m.symbols if s.letters in ("t", "type", "op", "tp")), None
    )
    current = ""
    for cue in cues:
        for token, symbol in _types(cue.clause):
            current, selector = token, selector or symbol
            forms.setdefault(current, ())
        mentions = [m for m in cue.mentions if m.rank == 0 and not m.counts]
        if not any(mention.kind for mention in cue.mentions):
            continue
        symbols = tuple(s for m in mentions for s in m.symbols if s != selector)
        if current and not forms.get(current):
            forms[current] = symbols
    return forms if any(forms.values()) else {}, selector


def _types(clause: Clause) -> Iterator[tuple[str, Symbol | None]]:
    if test := re.search(r"\b(?:if|when|for|case) (R\d+)", clause.shape):
        if equation := re.fullmatch(r"([A-Za-z][^=]*)= ?(\d)", clause.formula(test[1])):
            yield equation[2], symbols_in(equation[1])[0]
    elif named := _TYPE.search(clause.shape):
        yield named[2] or named[3] or str(_ORDINALS.index(named[1]) + 1), None


def with_queries(sketch: Sketch, forms: Forms, selector: Symbol | None, clause: int) -> Sketch:
    names: dict[str, str] = {}
    options = []
    for first, symbols in forms.items():
        for symbol in symbols:
            if symbol.key not in names:
                sketch = sketch.with_value(symbol, "", clause)
                names[symbol.key] = sketch.values[-1].name
        keys = dict.fromkeys(symbol.key for symbol in symbols)
        token = Constant(int(first) if first.isdecimal() else first)
        options.append((Line((token, *(Name(names[key]) for key in keys))),))
    if selector and selector.key not in names:
        sketch = sketch.with_value(selector, "", clause)
        return sketch.with_node(OneOf(tuple(options), sketch.values[-1].name))
    return sketch.with_node(OneOf(tuple(options)))
