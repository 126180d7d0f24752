"""These functions put in words what `slowest` found, for the terminal and the page."""

from collections.abc import Iterator

from propjudge._model.result import Submission
from propjudge._model.slowest import CostliestInput, Resource
from propjudge._model.text import counted
from propjudge.reports.wording import brief, duration, measures, mebibytes, on_one_line

_POINTS_SHOWN = 5


def cost_text(cost: float, resource: Resource) -> str:
    return duration(cost) if resource == "time" else mebibytes(cost)


def cost_sentence(found: CostliestInput) -> str:
    amount = "over " * found.is_over_limit + cost_text(found.cost, found.resource)
    return f"{amount} of CPU time" if found.resource == "time" else amount


def growth_sentences(found: CostliestInput) -> list[str]:
    """Say how the cost grows, and what to expect at the limit. Say nothing that is not known."""
    growth = found.growth
    if growth is None or growth.exponent is None:
        return []
    measure, others = brief(growth.measure, 30), brief(", ".join(growth.along_with), 60)
    how = "at least" if growth.is_steepening else "about"
    sentences = [f"{found.resource} grows {how} as {measure}^{growth.exponent:.1f}"]
    sentences[0] += f", with {others} growing too" * bool(others)
    size, cost = growth.largest_size, growth.cost_at_largest
    if size and cost is not None and size != growth.points[-1][0]:
        sentences.append(f"expect {how} {_rounded(found.resource, cost)} at {measure} = {size:,}")
    return sentences


def rows(submission: Submission, found: CostliestInput) -> Iterator[tuple[str, str]]:
    """Give the labels and the lines that a terminal shows."""
    yield "input", brief(found.origin, 300)
    yield "sizes", measures(found.sizes)
    if not found.is_over_limit:
        yield "cost", cost_sentence(found)
    if growth := found.growth:
        last = growth.points[-_POINTS_SHOWN:]
        runs = (f"{size:,}: {cost_text(cost, found.resource)}" for size, cost in last)
        yield f"by {brief(growth.measure, 20)}", " · ".join(runs)
    if sentences := growth_sentences(found):
        yield "growth", "; ".join(sentences)
    if submission.cases:
        yield "tried", f"{counted(submission.cases, 'input')} in {duration(submission.seconds)}"
    if found.input_file:
        yield "saved as", on_one_line(found.input_file)


def _rounded(resource: Resource, estimate: float) -> str:
    return cost_text(float(f"{estimate:.2g}"), resource)
