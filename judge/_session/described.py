"""This module adds to a problem what `--input-format`, `--statement` and `--samples` describe."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from propjudge._checkers.builtin import Rules
from propjudge._formats.api import InferredFormat, InputFormat
from propjudge._formats.inference import Inference
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError, NoFormatFits
from propjudge._model.text import decode_saved, unix_lines
from propjudge._model.trust import FROM_EXAMPLES, Trust, Validity
from propjudge._parts.problem import Problem, families
from propjudge._session.options import ProblemChoice
from propjudge._storage.files import read_text
from propjudge._storage.tests import find_tests

_MAX_FORMAT_MIB = 1
_MAX_STATEMENT_MIB = 16
INTERACTIVE = (
    "the statement describes an interactive problem, so a program must play the judge's side: "
    "give it with --interactor, and its hidden inputs with --gen or --input-format"
)


@dataclass(frozen=True)
class Example:
    name: str
    input: str
    answer: str | None


@dataclass(frozen=True, kw_only=True)
class Description:
    """This is all that the three options say, whether or not a format came of them."""

    facts: dict[str, Any]
    """These are fields of `Problem`, such as the limits."""
    examples: list[Example]
    files: list[Path]
    inference: Inference | None = None
    trust: Trust = FROM_EXAMPLES
    obstacle: str = ""
    """This says why outputs cannot be judged by comparing them."""


def describe(choice: ProblemChoice) -> Description:
    tests = find_tests(list(map(Path, choice.samples)), list(map(Path, choice.submissions))).tests
    examples = [
        Example(
            test.title,
            _text(test.input_bytes()),
            _text(test.answer_bytes()) if test.answer else None,
        )
        for test in tests
    ]
    files = [file for test in tests for file in (test.input, test.answer) if file]
    files += [Path(choice.input_format)] if isinstance(choice.input_format, str) else []
    described = Description(facts={}, examples=examples, files=files)
    return _with_statement(described, choice) if choice.statement else described


def _text(saved: bytes) -> str:
    return unix_lines(decode_saved(saved))


def _with_statement(described: Description, choice: ProblemChoice) -> Description:
    from propjudge._packages.markup.whole_page import statement_within
    from propjudge._statements.answers import answer_rules
    from propjudge._statements.documents import parse_statement
    from propjudge._statements.inference import infer_format

    path = Path(choice.statement or "")
    text = read_text(path, _MAX_STATEMENT_MIB)
    try:
        statement = parse_statement(text)
        own = [Example(f"sample {n}", *pair) for n, pair in enumerate(statement.samples, 1)]
        examples, rules = own + described.examples, answer_rules(statement)
        samples = tuple((example.input, example.answer or "") for example in examples)
        is_needed = not (choice.input_format or rules.interactive)
        inference = infer_format(replace(statement, samples=samples)) if is_needed else None
    except InputError as error:
        raise InputError(f"cannot read the statement {path}: {error}") from None

    sections = {"": statement.story, "Constraints": statement.constraints}
    sections |= {"Input": statement.input, "Output": statement.output}
    paragraphs = (
        f"## {title}\n{body}" if title else body for title, body in sections.items() if body
    )
    markdown = "\n".join(paragraphs).replace("\n", "\n\n")
    is_markdown = path.suffix.lower() in (".md", ".markdown")
    facts: dict[str, Any] = {
        "title": statement.title,
        "statement": statement_within(text, statement.title) if is_markdown else markdown,
        "images": path.absolute().parent,
        "time_limit": statement.time_limit,
        "memory_limit": statement.memory_limit,
    }
    if (rules.tolerance or rules.ignore_case) and not rules.interactive:
        facts["checker"] = Rules("free", rules.ignore_case, rules.tolerance, rules.tolerance)
    obstacle = INTERACTIVE if rules.interactive else ""
    if rules.several_answers and not (obstacle or choice.checker):
        obstacle = (
            f'the statement seems to allow several answers ("{rules.several_answers}"), so a '
            "checker is needed: give one with --checker. If the answer is in fact unique, add "
            "--checker tokens"
        )
    unread, quotations = (inference.unread, inference.quotations) if inference else ((), ())
    return Description(
        facts={name: value for name, value in facts.items() if value},
        examples=described.examples if rules.interactive else examples,
        files=[*described.files, path],
        inference=inference,
        trust=Trust(Validity.INFERRED, quotations=quotations).doubted(*unread),
        obstacle=obstacle,
    )


def read_format(path: Path) -> InputFormat:
    text = read_text(path, _MAX_FORMAT_MIB)
    try:
        return InputFormat(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def from_examples(examples: list[Example]) -> Inference:
    from propjudge._examples.inference import infer_from_examples

    texts, names = [each.input for each in examples], [each.name for each in examples]
    return infer_from_examples(texts, names=names)


def with_description(
    problem: Problem[Any], described: Description, choice: ProblemChoice
) -> tuple[Problem[Any], list[str]]:
    """Give the problem with all that is described, and warnings."""
    examples, facts, warnings = described.examples, dict(described.facts), []
    if problem.checker != "tokens":
        facts.pop("checker", None)
    facts["samples"] = (
        *problem.samples,
        *((e.input, e.answer) for e in examples if e.answer is not None),
    )
    facts["edge_cases"] = (*problem.edge_cases, *(e.input for e in examples if e.answer is None))

    given, inference = choice.input_format, described.inference
    has_generators = bool(
        choice.gen or choice.test_script or families(problem) or problem.input_format
    )
    if given:
        facts["input_format"] = own = read_format(Path(given)) if isinstance(given, str) else given
        for example in examples:
            try:
                own.validate(example.input)
            except InvalidInput as error:
                raise InputError(f"{example.name} breaks the input format: {error}") from None
    elif (inference and not problem.input_format) or (examples and not has_generators):
        inference = inference or from_examples(examples)
        if not inference.misfit:
            trust = described.trust.doubted(*inference.unread)
            facts["input_format"] = InferredFormat(inference.text, trust)
        elif has_generators:
            warnings.append(
                f"no input format fits the samples, so none is used ({inference.misfit})"
            )
        else:
            raise NoFormatFits(inference.misfit, inference.text)
    return replace(problem, **facts), warnings
