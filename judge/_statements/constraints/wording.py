"""This gives each thing one spelling, so that a pattern need not list all that writers use."""

import re

_SIGN = r"(?:[<>=+*/≤≥≠-]|\\(?:[lg]eq?|[lg]t|neq?|times|cdot|in|[lc]?dots)(?![a-z]))"
_DOTS = r"(?:\\[lc]?dots|\.\.\.?|…)"
_SYMBOL = r"[A-Za-z]{1,3}(?:_\{?\w\}?)?"
_GLUE = (
    # $1$ $\le$ $n$ and $200$ $000$
    (rf"({_SIGN} ?)\$ ?\$|\$ ?\$(?= ?{_SIGN}|000)", r"\1 "),
    # $c =$ `#`
    (r"(=|\\neq?) ?\$ ?[\"'“]?`([^`$]*)`[\"'”]?", r"\1 `\2`$"),
    # $a_1$, $a_2$, ..., $a_n$
    (r"\$ ?,? ?(?:\.\.\.?|…) ?,? ?\$", r", ..., "),
    (rf"\$ ?, ?\$ ?({_DOTS})", r", \1"),
    (rf"({_DOTS}) ?\$ ?, ?\$", r"\1, "),
    (rf"\$({_SYMBOL})\$, ?\$(?={_SYMBOL}, ?{_DOTS})", r"$\1, "),
    # $1 \le x$, $y$, $z \le n$
    (rf"\$, ?\$(?={_SYMBOL}\$, ?\${_SYMBOL} *\\le)", ", "),
    (rf"(\\leq? +{_SYMBOL}(?:, {_SYMBOL})?)\$, ?\$(?={_SYMBOL} *\\le)", r"\1, "),
    # `'a'`, "`a`" and 'a'
    (r"`[\"'](\S)[\"']`", r"`\1`"),
    (r"[\"'“‘«]`([^`]*)`[\"'”’»]", r"`\1`"),
    (r"(?<![\w`])[\"'“‘«]\$?([^\s\"'`$]{1,20})\$?[\"'”’»](?![\w`])", r"`\1`"),
)
_PLURALS = (
    "integer number string letter character symbol digit value element pair point length edge loop "
    "case test operation type kind form format line graph tree permutation sequence array row "
    "column square cell road word input set consist contain exceed equal hold denote represent "
    "mean exist appear occur start begin end connect follow describe coordinate place constraint "
    "zero name event alphabet testcase self-loop multi-edge cycle time"
)
_SPELLINGS = (
    ("", r"\*+|\( (?:both )?inclusive \)|(?:, )?(?:both )?\binclusive(?:ly)?\b|\b(?:a|an|the)\b"),
    ("", r"\b(?:respectively|space ?- ?separated|english|latin|arabic|also|always|itself)\b"),
    (r"\1", rf"\b({'|'.join(_PLURALS.split())})s\b"),
    ("query", r"\bqueries\b"),
    ("vertex", r"\b(?:vertices|vertexes|nodes?)\b"),
    ("zero", r"\bzeroes\b"),
    ("is", r"\b(?:are|will (?:all )?be|must be|shall be|should be)\b"),
    ("has", r"\b(?:have|having|will have)\b"),
    ("not", r"\b(?:(?:does|do|will) ?n[o'’]t|won['’]t|never)\b"),
    ("it is", r"\bit['’]s\b"),
    ("case", r"\b(?:test ?-? ?case|(?:input )?data ?set|set of (?:input|test) data|input set)\b"),
    ("each case", r"\b(?:every|any) case\b"),
    ("all", r"\b(?:each(?! case)|every)\b"),
    ("character", r"\b(?:symbol|chars?)\b"),
    ("integer", r"\b(?:integer|whole) number\b"),
    ("lowercase", r"\b(?:lower ?-? ?case|small(?= letter| and| or))\b"),
    ("uppercase", r"\b(?:upper ?-? ?case|(?:capital|large|big)(?= letter| and| or))\b"),
    (r"non\1", r"\bnon ?-? ?(negative|empty|zero|decreasing|increasing|descending)\b"),
    (
        "distinct",
        r"\b(?:(?:pairwise|mutually) )?(?:distinct|different|unique)(?: from all other)?\b",
    ),
    (
        "consist of",
        r"\b(?:consist(?:ing)?|composed|made up|made)(?: only| solely| entirely| exclusively)? "
        r"(?:of|from)(?: only)?\b",
    ),
    ("consist of", r"\b(?:contain(?:ing)? only|only contain(?:ing)?|only consist of)\b"),
    ("contain", r"\bcontaining\b"),
    (
        "at most",
        r"\b(?:not exceed(?:ing)?|no[t]? (?:more|greater|larger|longer|bigger) than|"
        r"(?:less|smaller) than or equal to|up to)\b",
    ),
    ("at least", r"\b(?:no[t]? (?:less|fewer|smaller) than|(?:greater|larger) than or equal to)\b"),
    ("such that", r"\b(?:satisfying|(?:that )?satisf(?:ies|y))\b"),
    ("is", r"\bis guaranteed to be\b|\bguaranteed to be\b"),
    ("consist of", r"\bis consist of\b"),
    ("that is", r"\bi \. e \.|\bin other word\b"),
)
_MARK = re.compile(r"([.,;:()—–{}\[\]]|(?<= )-|-(?= ))")


def whole_formulas(sentence: str) -> str:
    """Join formulas that were written in pieces, and put quoted text between backticks."""
    for pattern, replacement in _GLUE:
        sentence = re.sub(pattern, replacement, sentence)
    return sentence


def plain_words(text: str) -> str:
    """Drop articles and plurals, choose among synonyms, and put spaces round each mark."""
    text = " ".join(_MARK.sub(r" \1 ", text).split())
    for spelling, pattern in _SPELLINGS:
        text = " ".join(re.sub(pattern, spelling, text).split())
    return text.strip(" .-")
