"""`infer` prints the input format that a statement or examples describe, ready to edit."""

import sys
from argparse import Namespace
from dataclasses import replace

from propjudge._cli import output
from propjudge._cli.arguments import options_of, problem_of
from propjudge._cli.inputs import name_of, read_input
from propjudge._cli.status import FAILED, PASSED
from propjudge._formats.inference import Inference
from propjudge._formats.language.syntax import VERSION
from propjudge._model.errors import InputError
from propjudge._model.result import FORMAT
from propjudge._model.text import decode_saved, one_line, printable, storable, unix_lines
from propjudge._model.trust import FROM_EXAMPLES, Trust
from propjudge._search.examples import generated_inputs, known_inputs
from propjudge._session.context import open_context
from propjudge._session.described import INTERACTIVE, Description, Example, describe, from_examples
from propjudge._session.loading import load


def run(arguments: Namespace) -> int:
    choice = problem_of(arguments)
    described = describe(choice)
    if described.obstacle == INTERACTIVE:
        # Such a statement tells what the submission reads, which is not the hidden input.
        if not (choice.gen or choice.problem or described.examples or arguments.inputs):
            raise InputError(INTERACTIVE)
        described = replace(described, obstacle="", trust=FROM_EXAMPLES)
    inference, trust = _infer(arguments, described)
    trust = trust.doubted(*inference.unread, *filter(None, [inference.misfit]))
    if arguments.json:
        facts, rules = described.facts, described.facts.get("checker")
        output.print_json(
            {
                "format": FORMAT,
                "input_format": storable(inference.text),
                "validity": trust.validity,
                "unread": list(map(storable, inference.unread)),
                "fits": not inference.misfit,
                "misfit": storable(inference.misfit) or None,
                "samples": len(described.examples),
                "time_limit": facts.get("time_limit"),
                "memory_limit": facts.get("memory_limit"),
                "tolerance": rules and rules.absolute,
                "ignore_case": bool(rules and rules.ignore_case),
                "needs_checker": bool(described.obstacle),
            }
        )
    else:
        print(printable(inference.text), end="")
        remarks = [f"validity: {trust.validity}", described.obstacle]
        remarks += [f"this draft does not fit: {inference.misfit}"] * bool(inference.misfit)
        print(*map(one_line, filter(None, remarks)), sep="\n", file=sys.stderr)
    return FAILED if inference.misfit else PASSED


def _infer(arguments: Namespace, described: Description) -> tuple[Inference, Trust]:
    if described.inference:
        if arguments.inputs:
            raise InputError("beside a statement, give further samples with --samples")
        return _with_version(described.inference), described.trust
    examples = list(described.examples)
    for path in arguments.inputs:
        examples.append(Example(name_of(path), unix_lines(decode_saved(read_input(path))), None))
    choice = problem_of(arguments)
    choice = choice if choice.input_format else replace(choice, statement=None, samples=())
    with (
        load(choice) as loaded,
        open_context(loaded, options_of(arguments), runs_submissions=False) as context,
    ):
        if own := loaded.problem.input_format:
            return Inference(own.text), Trust()
        texts = [*known_inputs(context.parts), *generated_inputs(context.parts)]
    examples += [Example(f"generated input {n}", text, None) for n, text in enumerate(texts, 1)]
    if not examples:
        raise InputError("give a statement with --statement, or examples with --samples or --gen")
    return _with_version(from_examples(examples)), described.trust


def _with_version(inference: Inference) -> Inference:
    return replace(inference, text=f"format {VERSION}\n{inference.text}")
