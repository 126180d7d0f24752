"""This finds the values that a clause mentions, such as "two integers $n$ and $m$"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from propjudge._statements.prose.clauses import Clause
from propjudge._statements.prose.symbols import Symbol

NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBERS += ["eleven", "twelve"]
COUNT = rf"\b(?:[SE]\d+|\d{{1,6}}|{'|'.join(NUMBERS)})\b"
_NOUNS = {
    "integer": "integer|int",
    "number": "number|value|real|element|coordinate|index|indice|float|decimal",
    "word": "string|word|name|token",
    "character": "character|letter|symbol|char",
    "digit": "digit|bit",
    "pair": "pair",
}
WORD_KINDS = ("word", "character", "text")
_NOUN = "|".join(_NOUNS.values())
_NOT_ADJECTIVES = (
    "lines?|rows?|of|and|the|is|are|contains?|with|in|to|that|each|a|an|ith|follows?|for|has|on"
)
_ADJECTIVES = rf"(?: (?!(?:{_NOT_ADJECTIVES})\b)[a-z0-9-]+,?| or \w+){{0,5}}?"
_SEQUENCE = r"(?:S\d+[,;]? ){1,8}D,?(?:,? (?:and )?S\d+)(?:,? S\d+){0,3}"
_MENTION = re.compile(
    rf"(?P<sequence>{_SEQUENCE})"
    rf"|(?P<count>{COUNT}|\ban?\b|\bsingle\b|\bonly\b)(?: R\d+)?{_ADJECTIVES}"
    rf"[ -](?P<noun>{_NOUN})s?\b(?: (?:number|value)s?\b)?"
    r"(?: of(?: [a-z-]+){0,3}? (?:integers|numbers)\b)?"
    rf"|\b(?P<bare>{_NOUN})s?\b|(?P<symbol>S\d+)"
)
_EXPLANATION = re.compile(
    r"[—–]| -+ |\b(?:where|denot|represent|meaning|means|indicat|describ|which|that|such|specif"
    r"|correspond)"
)
_VERB = re.compile(
    r"\b(?:contain|consist|follow(?!ing)|is\b|are\b|ha(?:s|ve)\b|give|hold|feature|with\b|by\b)"
)
_BEFORE_A_SIZE = re.compile(
    r"(?:length|size|from|to|than|most|least|exceed|between|\bof|\bin) (?:of |exactly |is )?$"
)
_TWO_SYMBOLS = re.compile(r" S\d+(?:,| and) S")
_AFTER_A_NAME = re.compile(r"(?: R\d+)*(?:,? and|,|;)? $")


@dataclass(frozen=True)
class Mention:
    """This is a single value, or an array if it has a count. It may have no symbol."""

    symbols: tuple[Symbol, ...] = ()
    kind: str = ""
    """It is a key of `_NOUNS`, or `text` for one word whose count is its length, or unknown."""
    counts: tuple[str, ...] = ()
    """These formulas give the length of an array, best first."""
    first: int = 1
    rank: int = 0
    """0 is what the line is said to hold, 1 a value named in an aside, and 2 any other symbol."""

    @property
    def members(self) -> list[Symbol | None]:
        """This has an entry for each name that it needs, which is two for an array of pairs."""
        missing = (2 if self.kind == "pair" else 1) - len(self.symbols)
        return [*self.symbols, *[None] * missing]


Reading = tuple[Mention, ...]
"""These are the values of one line."""


def count_formula(clause: Clause, count: str) -> str:
    if count[0] in "SE":
        return clause.formula(count)
    return (
        str(NUMBERS.index(count) + 1) if count in NUMBERS else count if count.isdecimal() else "1"
    )


def find_mentions(clause: Clause) -> list[Mention]:
    shape = clause.shape
    verb = _VERB.search(shape)
    mentions: list[Mention] = []
    waiting: list[Mention] = []  # These were announced, and their symbols may come next.
    kind, end, explained, rank = "", 0, False, 2
    for match in _MENTION.finditer(shape):
        gap, end = shape[end : match.start()], match.end()
        explained = explained or (bool(mentions or waiting) and bool(_EXPLANATION.search(gap)))
        if shape.endswith("ith ", 0, match.start()) and match["bare"]:
            kind, rank = _kind(match["bare"]), 1
        elif match["count"] and match["noun"] == "string" and _is_apposition(mentions, gap):
            mentions[-1] = replace(mentions[-1], kind="word")
        elif match["bare"]:
            kind, rank = _kind(match["bare"]), int(explained)
        elif match["count"]:
            mentions += waiting
            kind, rank = _kind(match["noun"]), int(explained)
            waiting = [replace(mention, rank=rank) for mention in _announced(clause, match)]
        else:
            listed = _AFTER_A_NAME.fullmatch(gap) or gap in (": ", " — ")
            if not listed:
                kind = ""
                subject = verb and match.start() < verb.start()
                is_index = match["symbol"] and clause.formula(match["symbol"]) in ("i", "j")
                rank = 2 if subject or is_index or _BEFORE_A_SIZE.search(gap) else int(explained)
                if re.match(r" R\d", shape[end:]):
                    rank = min(rank, 1)
            if match["sequence"]:
                found = _sequence(clause, match["sequence"])
            else:
                found = [Mention((clause.symbol(match["symbol"]),))]
            for mention in found:
                mention = replace(mention, kind="" if kind == "pair" else kind, rank=rank)
                mentions += _fill(waiting, mention, bool(listed) or bool(mention.counts))
    return mentions + waiting


def _is_apposition(mentions: list[Mention], gap: str) -> bool:
    """Say whether this goes on from a bare symbol, as in "$s$ — a string"."""
    return bool(mentions) and not mentions[-1].kind and gap.strip() in ("—", ",", "-", "is")


def _kind(noun: str) -> str:
    return next(kind for kind, nouns in _NOUNS.items() if noun in nouns.split("|"))


def _announced(clause: Clause, match: re.Match[str]) -> Iterator[Mention]:
    count, kind = count_formula(clause, match["count"]), _kind(match["noun"])
    if kind == "pair" and count == "1":
        count, kind = "2", "number"
    if not match[0].endswith("s") and not count.isdecimal():  # As in "an $n$-digit number".
        count = "1"
    # "Four letters" are likely one word, unless each has a symbol.
    are_apart = kind not in ("pair", "character", "digit") or _TWO_SYMBOLS.match(
        clause.shape, match.end()
    )
    if count in map(str, range(len(NUMBERS) + 1)) and are_apart and kind != "pair":
        yield from [Mention(kind=kind)] * int(count)
    else:
        yield Mention(kind=kind, counts=() if count == "1" else (count,))


def _fill(waiting: list[Mention], found: Mention, listed: bool) -> list[Mention]:
    """Give a symbol to the first value that waits for one. Return what is then complete."""
    if not waiting:
        return [found]
    slot, symbol = waiting[0], found.symbols[0]
    if found.counts:
        if not slot.counts and found.rank == 2:
            return [found]
        waiting.clear()
        counts = found.counts if len(found.symbols) > 1 else slot.counts + found.counts
        kind = "word" if slot.kind == "word" and not slot.counts else slot.kind
        return [replace(found, kind=kind, counts=counts, rank=slot.rank)]
    if not listed:
        done, waiting[:] = [*waiting, found], []
        return done
    if slot.kind == "pair" and not slot.symbols:
        waiting[0] = replace(slot, symbols=(symbol,))
        return []
    return [replace(waiting.pop(0), symbols=(*slot.symbols, symbol))]


def _sequence(clause: Clause, text: str) -> list[Mention]:
    """Read `a_1, …, a_n`, `k, a_{i,0}, …, a_{i,k}` or `x_1, y_1, …, x_n, y_n`."""
    before, after = (
        [clause.symbol(m) for m in re.findall(r"S\d+", part)] for part in text.split("D")
    )
    closing = {symbol.letters: symbol for symbol in after if symbol.subscripts}
    members = [symbol for symbol in before if symbol.letters in closing and symbol.subscripts]
    if not members:
        return [Mention((Symbol(before[0].letters, ("i",)),), counts=("?",))]
    letters = dict.fromkeys(symbol.letters for symbol in members)
    array = Mention(tuple(Symbol(letter, ("i",)) for letter in letters), counts=("?",))
    ends = zip(members[0].subscripts, closing[members[0].letters].subscripts, strict=False)
    for start, count in ends:
        if start != count and start in ("0", "1", "2"):
            if start == "0" and count.endswith("-1"):
                count = count[:-2]
            elif start != "1":
                count += f"{1 - int(start):+}"
            array = replace(array, counts=(count,), first=int(start))
    return [
        *(Mention((symbol,)) for symbol in before[: before.index(members[0])]),
        array,
        *(Mention((symbol,)) for symbol in after if symbol.letters not in letters),
    ]
