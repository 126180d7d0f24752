"""This cuts an input section into clauses, each of which describes at most one line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from propjudge._statements.prose.symbols import DOTS, SYMBOL, Symbol, symbols_in, tidy

_QUOTED = re.compile(r"`[^`]*+`|\$[^$]*+\$")
_SENTENCE_END = re.compile(
    r"(?<!\bi\.e)(?<!\be\.g)(?<!\bi\. e)(?<!\.\.)[.!?](?: +(?=[A-Z$\d`])|(?=[A-Z][a-z]))"
    r"|(?<=[)$]) (?=(?:Each|The|Next|Then) )"  # The full stop was forgotten.
)
_RELATION = re.compile(r"[<>=]|\\(?:[lg]eq?(?:slant|q)?|[lg]t|neq?|in)(?![a-z])")
_LIST_ITEM = re.compile(rf"{SYMBOL.pattern}|{DOTS}")
_ORDINAL = "first|second|third|fourth|fifth|sixth|next|following|last|other|subsequent|remaining"
_CLAUSE_START = re.compile(
    # "…, and the second line contains", "… and then $n$ lines follow", "…, followed by"
    rf"(?:[,;:]| and| while| then)(?= (?:then |in |on )?(?:each of )?(?:the )?(?:{_ORDINAL}) "
    r"(?:\w+ ){0,2}?(?:lines?|one|contains?)\b)"
    r"|(?<!is)(?<!are) (?=followed by )|[,;](?= (?:and )?(?:then|after that)\b)| and(?= then )"
)


@dataclass(frozen=True)
class Clause:
    """In `shape`, the words are in lower case and each formula is a capital with a number.

    `S` is a symbol, `E` any other expression, `R` a relation, `C` literal text and `D` three dots.
    """

    sentence: int
    shape: str
    formulas: tuple[str, ...]

    def formula(self, mark: str) -> str:
        return self.formulas[int(mark[1:])]

    def symbol(self, mark: str) -> Symbol:
        return symbols_in(self.formula(mark))[0]

    def has(self, pattern: str) -> bool:
        return re.search(pattern, self.shape) is not None

    @property
    def bounded(self) -> list[Symbol]:
        """These are the symbols in its relations."""
        marks = re.findall(r"R\d+", self.shape)
        return [symbol for mark in marks for symbol in symbols_in(self.formula(mark))]


def split_sentences(section: str) -> list[str]:
    sentences = []
    for paragraph in section.split("\n"):
        masked = _QUOTED.sub(lambda match: "$" * len(match[0]), paragraph)
        start = 0
        for end in [*(match.end() for match in _SENTENCE_END.finditer(masked)), len(paragraph)]:
            sentences.append(paragraph[start:end].strip())
            start = end
    return list(filter(None, sentences))


def split_clauses(sentences: list[str]) -> Iterator[Clause]:
    indices = set(re.findall(r"\$([k-z])\$ ?-?th\b", " ".join(sentences)))
    for number, sentence in enumerate(sentences):
        formulas: list[str] = []
        shape = _shape(sentence, formulas)
        for index in indices:  # "The $k$-th line contains $a_k$" means the same as with $i$.
            if f"${index}$" in sentence:
                formulas = [re.sub(rf"_(?:{index}|\{{{index}\}})", "_i", f) for f in formulas]
        for part in _CLAUSE_START.split(shape):
            yield Clause(number, part.strip(), tuple(formulas))


def _shape(sentence: str, formulas: list[str]) -> str:
    def mark(kind: str, formula: str) -> str:
        formulas.append(formula)
        return f" {kind}{len(formulas) - 1} "

    def marks(match: re.Match[str]) -> str:
        text = match[0]
        if text[0] == "`":
            inner = text[1:-1]
            return (
                re.sub(r"\$[^$]*+\$|[^$]++", marks, inner)
                if inner.count("$") > 1
                else mark("C", inner)
            )
        if text[0] != "$" or len(text) == 1:
            return text.lower()
        return " ".join(
            mark(kind, part) if kind else part for kind, part in _parts(tidy(text[1:-1]))
        )

    shape = re.sub(r"`[^`]*+`|\$[^$]*+\$|[^`$]++", marks, sentence)
    shape = re.sub(r"\.{3}|…", " D ", shape).replace("[picture]", "")
    shape = re.sub(r'["«»“”]', "", " ".join(shape.split()))
    shape = re.sub(r" (?=[,;:.)]|-[a-z])|(?<=\() ", "", shape)
    shape = re.sub(r"(?:\(?[SE]\d+\)?|\b[ij])(?:-| |')?(?:th|st|nd)\b", "ith", shape)
    # A remark in brackets says nothing of the layout, but its relations may name a value.
    return re.sub(r" ?\(([^()]*+)\)", _without_remark, shape)


def _without_remark(match: re.Match[str]) -> str:
    if re.fullmatch(r"(?:[SD]\d*+[,; ]*+)++|E\d+", match[1]):
        kept = " " + match[1]
    else:
        kept = "".join(f" {mark}" for mark in re.findall(r"R\d+", match[1]))
    # A digit that follows must not become a part of the last mark.
    return kept + " " * match.string[match.end() : match.end() + 1].isalnum()


def _parts(formula: str) -> Iterator[tuple[str, str]]:
    """Cut a list such as `a, b\\ (a < b)` into its members, each with the kind of its mark."""
    relation = ""
    if found := _RELATION.search(formula):
        start = re.search(r"(?:^| |(?<=[\w}]))\(", formula[: found.start()])
        cut = start.start() if start and ")" not in formula[: found.start()] else 0
        formula, relation = formula[:cut], formula[cut:]
    if re.fullmatch(r"[\s,;()]*[.:]?", _LIST_ITEM.sub("", formula)):
        for item in _LIST_ITEM.finditer(formula):
            yield ("", " D ") if item[0] == DOTS else ("S", item[0])
    elif re.fullmatch(rf"(?:[A-Za-z]_\w|[A-Za-z]_\{{[^{{}}]*\}}|{DOTS}| )+", formula):
        # The letters of a string may be written with nothing between them.
        yield from _parts(re.sub(r"_\w", r"\g<0> ", formula))
    elif formula.strip().isdecimal():
        yield "", f" {formula} "
    else:
        yield "E", formula
    if relation:
        yield "R", relation
