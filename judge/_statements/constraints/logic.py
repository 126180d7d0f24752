"""This joins facts by "and", "or" and "if"."""

from collections.abc import Sequence
from functools import reduce

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Comparison, Constant, Expression, Name
from propjudge._statements.algebra import call, compare
from propjudge._statements.constraints.facts import Fact, Span, condition
from propjudge._statements.formula_tree import NotUnderstood


def implied(premises: Sequence[Fact], conclusions: Sequence[Fact]) -> list[Fact]:
    if not premises or not conclusions:
        return list(conclusions)
    return [condition(call("implies", all_of(premises), all_of(conclusions)), _span(conclusions))]


def either(choices: Sequence[Sequence[Fact]]) -> list[Fact]:
    """Say that one of the choices holds, by a rule other than a condition if there is one."""
    facts = [fact for choice in choices for fact in choice]
    rules = [fact.rule for fact in facts]
    if len(facts) == len(choices):
        columns = [rule.names for rule in rules if isinstance(rule, syntax.Distinct)]
        if len(columns) == len(rules):
            return [Fact(syntax.Distinct(sum(columns, ())), facts[0].span)]
        options = list(filter(None, map(_equality, rules)))
        if len(options) == len(rules) and len({name for name, _ in options}) == 1:
            return [Fact(syntax.Among((options[0][0],), tuple(value for _, value in options)))]
    return [condition(any_of([all_of(choice) for choice in choices]), _span(facts))]


def all_of(facts: Sequence[Fact]) -> Expression:
    if not facts:
        raise NotUnderstood
    return reduce(lambda a, b: call("and", a, b), (_as_condition(fact.rule) for fact in facts))


def any_of(conditions: Sequence[Expression]) -> Expression:
    return reduce(lambda a, b: call("or", a, b), conditions)


def _span(facts: Sequence[Fact]) -> Span:
    return next((fact.span for fact in facts if fact.span is not Span.LINE), Span.LINE)


def _equality(rule: syntax.Rule) -> tuple[str, int | str] | None:
    match rule:
        case syntax.Condition(Comparison((Name(name), Constant(int(value) | str(value))), ("=",))):
            return name, value
    return None


def _as_condition(rule: syntax.Rule) -> Expression:
    match rule:
        case syntax.Condition(expression):
            return expression
        case syntax.Among((name,), options):
            return any_of([compare(Name(name), "=", Constant(option)) for option in options])
        case syntax.Trait((name,), "odd" | "even" as parity):
            return compare(call("%", Name(name), Constant(2)), "=", Constant(int(parity == "odd")))
    raise NotUnderstood
