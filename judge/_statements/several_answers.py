"""This finds the sentence by which a statement allows more than one answer.

To miss it means a false wrong answer, so an output that reads like a construction counts as well.
"""

import re
from collections.abc import Mapping

from propjudge._statements.prose.clauses import split_sentences
from propjudge._statements.statement import Statement

_LONGEST_SENTENCE = 1500  # Only the start of a longer one is searched.
_PRINT = r"\b(?:print|output)(?:ing|s|ed)?(?: out| just)?"
_ANSWER = r"(?:answer|solution|output)s?"
_MANY = r"(?:multiple|several|many|more than one|various|a few|two or more|different)"
_DEEMED = r"(?:be )?(?:considered |judged |regarded |deemed )?(?:as )?"
_RIGHT = r"(?:correct|valid|possible|acceptable|suitable)"
_ANY = r"(?:any|either|whichever|an arbitrary)\b(?! (?:more|extra|leading|trailing|additional))"

# Each key is a phrase that its pattern finds.
SAID_ANYWHERE = {
    "print any of them": rf"{_PRINT} {_ANY}",
    "any path will be accepted": (
        rf"\b{_ANY}.{{0,80}}? (?:will|would|is|are|can|may) (?:also )?{_DEEMED}(?:accept|correct)"
    ),
    "if there are several answers, any will do": (
        rf"\b(?:if|when|case)\b.{{0,30}}? {_MANY} (?:[\w-]+ ){{0,2}}{_ANSWER}.{{0,150}}\b"
        rf"(?:{_ANY}|one of)"
    ),
    "you do not have to minimize it": (
        r"(?:not|n't|no) (?:have|need|required?|necessary|needed) to (?:be )?(?:minimi|maximi)"
        r"|need not (?:be )?(?:minimi|maximi)"
    ),
    "this is also accepted": rf"also {_DEEMED}accept",
    "there are other valid answers": (
        rf"\b(?:other|another|also(?: be)?(?: an?)?) {_RIGHT} {_ANSWER}"
    ),
    "other answers are fine": rf"\bother {_ANSWER}.{{0,60}}(?:accept|correct|valid|fine)",
    "the output 2 1 is also correct": rf"{_ANSWER}.{{0,60}} also {_DEEMED}(?:correct|valid)",
    "find one such order": (
        r"\b(?:find|print|output|construct|show|present|give|provide) (?:one|any)"
        r"(?: one| such| possible| valid| suitable| way| example| solution| of them| if|[.,;]|$)"
    ),
}
SAID_IN_OUTPUT = {
    "report any path": rf"\b(?:return|find|report|choose|give|display|provide|show) {_ANY}",
    "if many paths exist, take any": (
        rf"\b(?:if|when|case)\b.{{0,40}}? {_MANY}\b.{{0,200}}\b(?:{_ANY}|arbitrar)"
    ),
    "n integers — any valid colouring": (
        r"(?:—|:|-|\bis|\bbe|contain|line|integers?) any (?!of the (?:following|given))"
    ),
    "print a solution": (
        rf"{_PRINT} (?:an? (?:{_RIGHT} )?(?:way|solution|example)\b|such (?!as|that))"
    ),
}
SAID_OF_AN_EXACT_ANSWER = {
    "your answer is considered correct if it has no cycle": (
        rf"(?:{_ANSWER}|it) (?:will|is) {_DEEMED}(?:correct|accepted|valid) (?:if|when|as long)"
    ),
}
SAID_OF_A_LIST = {
    "print them in any order": r"\bin (?:any|(?:an )?arbitrary) order",
    "their order does not matter": (
        r"order\b.{0,60} (?:(?:does not|doesn't) matter|is not important|arbitrary|irrelevant)"
    ),
}
SAID_IN_STORY = {
    "construct a tree": (
        r"(?:^|, |please |and |to )construct (?:an?|one|any|such)\b.{0,80}(?:such|satisf|that|with)"
    ),
    "print them in any order": rf"{_PRINT} .{{0,60}} in (?:any|(?:an )?arbitrary) order",
}
_VALUES = (
    r"(?:\$[^$]+\$ (?:[\w-]+ ){0,3}(?:integers|numbers|lines|strings|characters)|permutations?)"
)
IMPLIED_IN_OUTPUT = {
    "print $n$ integers ($1 \\le b_i \\le n$)": (
        r"\\le?q?[^$]{0,20}_\{?[ij1][^$]{0,30}\\le|\\le?q? ?[a-z], ?[a-z] ?\\le"
    ),
    "otherwise, print $n$ integers": (
        r"(?:otherwise|else|if (?:it is|there is|there exists?|possible))\b.{0,60}"
        rf"(?:{_VALUES}|following format)"
    ),
    "print `yes`, followed by the moves": (
        r"(?:yes|possible)[`\"»]+.{0,30}(?:\band|\bthen|followed by) "
        r"(?!.{0,25}(?:\bno\b|impossible|otherwise))"
    ),
    "in the next $k$ lines print the operations": (
        r"(?:next|following|then)\b.{0,30}\$[^$]+\$ (?:[\w-]+ ){0,3}(?:lines|integers|numbers)"
        r".{0,150}(?:operation|move|step|swap|edge|road|action|indices|chosen|selected|path|descri)"
    ),
    "print a valid colouring": rf"{_PRINT} (?:an?|one) {_RIGHT} ",
    "if the answer exists, print it": (
        rf"if (?:the|an?|such an?) {_ANSWER} exists,? (?:then )?{_PRINT}"
    ),
    "the indices of the chosen boxes": (
        r"(?:ind(?:ic|ex)es|numbers) of (?:the )?(?:chosen|selected|picked)"
    ),
    "print $k$ ($0 \\le k \\le n$), the number of moves": (r"\\le.{0,40}number of"),
    "the path, in the order of visiting": (
        r"order\b.{0,30}(?:visit|pass)|(?:roads|edges) that should be"
    ),
    "the sequence of swaps": (
        r"(?:sequence|description|list) of (?:the )?(?:swap|operation|move)|th (?:operation|move)"
    ),
    "print your tree": (
        r"\byour (?:solution|placement|construction|sequence|array|tree|graph|string|permutation"
        r"|matrix)\b(?! (?:will|should) (?:be|print|out))"
    ),
    "$n$ integers that satisfy the conditions": (
        rf"(?:{_VALUES}|sequence|array|matrix|choices?|way)\b.{{0,80}}(?:satisf|meet).{{0,30}}"
        r"(?:condition|constraint|requirement)|conditions are satisfied"
    ),
}
_SETTLED = re.compile(r"lexicographically|\bunique(?:ly)?\b|only one (?:answer|solution)")
_ABOUT_FORM = re.compile(
    r"any (?:letter )?(?:case|register|capitali)|error|precision|10 ?\^ ?\{? ?-"
    r"|[`\"]yes[`\"].{0,40}[`\"]yes[`\"]"
)
_PLAINLY_ANY = re.compile(r"any (?:one )?of them|any one")
_VERDICT = re.compile(r"-?[\d.]+|(?i:yes|no|(?:im)?possible|first|second)")


def sentences_of(section: str) -> list[str]:
    return [sentence[:_LONGEST_SENTENCE] for sentence in split_sentences(section)]


def several_answers(statement: Statement) -> str:
    """Quote the sentence, or give the empty string."""
    lists = _answers_are_lists(statement)
    in_output = SAID_ANYWHERE | SAID_IN_OUTPUT | (SAID_OF_A_LIST if lists else {})
    if "error" not in statement.output:
        in_output |= SAID_OF_AN_EXACT_ANSWER
    said = (
        _first(statement.output, in_output)
        or _first(statement.story, SAID_ANYWHERE)
        or _first(statement.notes, SAID_ANYWHERE)
    )
    if said or not lists or _SETTLED.search(f"{statement.story} {statement.output}".lower()):
        return said
    return _first(statement.story, SAID_IN_STORY) or _first(statement.output, IMPLIED_IN_OUTPUT)


def _first(section: str, patterns: Mapping[str, str]) -> str:
    for sentence in sentences_of(section):
        text = sentence.lower()
        # The freedom to choose a letter case or to round does not make several answers.
        if _ABOUT_FORM.search(text) and not _PLAINLY_ANY.search(text):
            continue
        if any(re.search(pattern, text) for pattern in patterns.values()):
            return sentence
    return ""


def _answers_are_lists(statement: Statement) -> bool:
    """Say whether an answer may be more than one number or verdict."""
    has_cases = re.search(r"(?i)each (?:of the \S+ )?(?:test|case|query)", statement.output)
    for given, answer in statement.samples:
        tokens, first = answer.split(), (given.split() or [""])[0]
        if not all(map(_VERDICT.fullmatch, tokens)):
            return True
        if len(tokens) > 1 and not (has_cases and first == str(len(tokens))):
            return True
    return not statement.samples
