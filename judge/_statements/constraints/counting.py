"""These clauses say how often something comes: "there is at least one query of type 2"."""

from dataclasses import replace

from propjudge._formats.language.syntax import Constant, Expression, Name, Total
from propjudge._statements.algebra import call, compare
from propjudge._statements.constraints.amounts import HOW_MANY, numbers_in, sign_in
from propjudge._statements.constraints.facts import Context, Facts, Form, Span, condition
from propjudge._statements.constraints.logic import all_of, any_of
from propjudge._statements.constraints.phrases import Phrase
from propjudge._statements.constraints.qualifiers import (
    QUERY_TYPE,
    known_tags,
    options_of,
    tags_in,
    type_of_query,
)
from propjudge._statements.constraints.relations import read_relations
from propjudge._statements.constraints.spellings import as_character
from propjudge._statements.constraints.symbols import Renaming
from propjudge._statements.formula_tree import NotUnderstood, Symbol


def _so_many(count: Expression, how_many: Phrase, context: Context) -> Facts:
    words = Phrase("at least one") if how_many.text in ("", "some") else how_many
    number = Renaming(context).one(numbers_in(words)[0])
    return [condition(compare(count, sign_in(words), number), Span.CASE)]


def _queries(context: Context, how_many: Phrase, kind: Phrase) -> Facts:
    name, known = options_of(context.values)
    tags = known_tags(tags_in(kind), known) if known else tags_in(kind)
    are_numbers = all(tag.isdecimal() for tag in known or tags)
    subject = Name(name or type_of_query(context))
    tests = [compare(subject, "=", Constant(int(tag) if are_numbers else tag)) for tag in tags]
    return _so_many(Total("count", any_of(tests)), how_many, context)


def _queries_first(context: Context, kind: Phrase, how_many: Phrase) -> Facts:
    return _queries(context, how_many, kind)


def _rows(context: Context, how_many: Phrase, relation: Phrase) -> Facts:
    match relation.terms[0]:
        case (chain,) if chain.operators == ("=",) and len(chain.groups[0] + chain.groups[1]) == 2:
            (subject,), (literal,) = chain.groups
            use = context.values.find(subject) if isinstance(subject, Symbol) else None
            if (
                use
                and use.character
                and all(map(context.values.is_index, (*use.rows, use.character)))
            ):
                return _so_many(_occurrences(use.value.name, literal, context), how_many, context)
    test = all_of(read_relations(relation.terms[0], context))
    return _so_many(Total("count", test), how_many, context)


def _rows_last(context: Context, relation: Phrase, how_many: Phrase) -> Facts:
    return _rows(context, how_many, relation)


def _occurrences(name: str, literal: Expression, context: Context) -> Expression:
    value = context.values.by_name[name]
    if not value.is_word:
        raise NotUnderstood
    count = call("count", Name(name), as_character(literal))
    return Total("sum", count) if value.counts else count


def _characters(context: Context, how_many: Phrase, literals: Phrase, where: Phrase) -> Facts:
    names = [context.values.find(s).value.name for s in where.items if isinstance(s, Symbol)]
    names = names or [value.name for value in context.values if value.is_word]
    if len(names) != 1:
        raise NotUnderstood
    for literal in literals.items:
        yield from _so_many(_occurrences(names[0], literal, context), how_many, context)


def _characters_first(context: Context, literals: Phrase, how_many: Phrase, where: Phrase) -> Facts:
    once = replace(how_many, text=how_many.text.replace("once", "one").replace("twice", "two"))
    return _characters(context, once, literals, where)


def _in_grid(context: Context, how_many: Phrase, literals: Phrase) -> Facts:
    return _characters(context, how_many, literals, Phrase(""))


_THERE_IS = r"(?:there (?:is|exist)|input contain)"
_ROW = (
    r"(?:(?:pair|index|indices|integer|query|cell|square|vertex|(?:integer )?pair|pair of integer"
    r"|element) )?(?:I(?: (?:,|and) I)? )?"
)
_LITERALS = r"(?:(?:character|letter|occurrences? of) )?(L(?: (?:, and|,|and) L)*)(?: character)?"
_GRID = r"(?:given )?(?:grid|input|field|map|board|table|maze|string|matrix)"
_WHERE = rf"((?: (?:in|on|among) (?:{_GRID}|V))?)"
COUNTS = (
    Form(
        "there are at most $9$ queries of type 2",
        rf"number of ({QUERY_TYPE}) is ({HOW_MANY})",
        _queries_first,
        cues="query operation event",
    ),
    Form(
        "there is at least one query of type 2",
        rf"(?:{_THERE_IS} )?({HOW_MANY}) ({QUERY_TYPE})(?: (?:exist|is given|in input))?",
        _queries,
        cues="query operation event",
    ),
    Form(
        "there is an $i$ such that $a_i = 0$",
        rf"(?:{_THERE_IS} )?(?:({HOW_MANY}|some) )?(?=[a-zI]){_ROW}(?:such that|with|where"
        r"|for which) (R)",
        _rows,
        cues="such with where which",
    ),
    Form(
        "$a_i = 0$ for exactly one $i$",
        rf"(R) (?:hold )?for ({HOW_MANY}|some) (?:index |indices |pair )?I",
        _rows_last,
        cues="for",
    ),
    Form(
        "there is exactly one `S` in the grid",
        rf"{_THERE_IS} ({HOW_MANY}) {_LITERALS}{_WHERE}",
        _characters,
        cues="L",
    ),
    Form(
        "the grid has exactly one `S`",
        rf"{_GRID} (?:contain|has) ({HOW_MANY}) {_LITERALS}",
        _in_grid,
        cues="L",
    ),
    Form(
        "`S` and `G` each appear exactly once",
        rf"(?:all of )?{_LITERALS} (?:all )?(?:appear|occur) ((?:exactly|at least|at most) "
        rf"(?:once|twice))(?: all)?{_WHERE}",
        _characters_first,
        cues="once twice",
    ),
)
