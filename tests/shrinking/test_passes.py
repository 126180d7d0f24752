"""The scheduler and the passes, on their own."""

import itertools
import math
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propjudge._execution.lock import ExclusiveRunLock
from propjudge._model.case import Case
from propjudge._search.deadline import Deadline
from propjudge._shrinking.lowering import lower
from propjudge._shrinking.passes.text import TEXT_PASSES
from propjudge._shrinking.scheduler import TURN, Pass, Scheduler


def order_of_steps(**lengths):
    """Run passes that gain nothing and take these many steps, and list whose step each was."""
    state = SimpleNamespace(
        case=Case(text="", sizes={"n": 9}), reproducer=SimpleNamespace(effort=0)
    )
    order = []

    def futile(name, length):
        def steps(state):
            for _ in range(length):
                state.reproducer.effort += 1
                yield order.append(name)

        return Pass(name, steps)

    lock = ExclusiveRunLock()
    steps = Scheduler(Deadline(math.inf, lock)).run(
        [futile(*each) for each in lengths.items()], state
    )
    list(itertools.islice(steps, 10 * TURN))
    lock.close()
    return order


def test_cheap_passes_run_to_their_end_in_the_order_of_the_list():
    assert order_of_steps(first=2, second=0, third=1) == ["first", "first", "third"]


def test_a_pass_that_only_simplifies_values_does_not_keep_the_next_one_waiting():
    state = SimpleNamespace(
        case=Case(text="9", sizes={"n": 1}), reproducer=SimpleNamespace(effort=0)
    )

    def lower_by_one(state):
        state.case = Case(text=str(int(state.case.text) - 1), sizes={"n": 1})
        yield

    def look(state):
        yield seen.append(state.case.text)

    seen, lock = [], ExclusiveRunLock()
    passes = [Pass("crawling", lower_by_one), Pass("looking", look)]
    list(itertools.islice(Scheduler(Deadline(math.inf, lock)).run(passes, state), 4))
    lock.close()
    assert seen == ["8", "7"]


def test_a_pass_that_never_ends_has_one_turn_before_the_next():
    assert order_of_steps(endless=10**9, short=1).index("short") == TURN


def test_passes_that_never_end_share_the_budget():
    order = order_of_steps(one=10**9, other=10**9)
    assert order.count("one") == order.count("other")


@pytest.mark.parametrize("least", [0, 1, 3, 4, 5, 77, 10**9 - 1, 10**9])
def test_lowering_a_number_finds_the_least_that_works(least):
    working = [10**9]
    tries = list(lower(10**9, 0, lambda value: value >= least and not working.append(value)))
    assert min(working) == least and len(tries) < 50


@given(
    st.lists(
        st.lists(st.sampled_from(["0", "1", "2", "3", "-1", "10", "ab", "#.#", "7"]), max_size=4),
        max_size=5,
    )
)
def test_text_passes_survive_any_layout_and_make_only_text(lines):
    offered = []
    state = SimpleNamespace(
        text="".join(" ".join(line) + "\n" for line in lines),
        try_text=offered.append,
        reproducer=SimpleNamespace(
            parts=SimpleNamespace(inputs=SimpleNamespace(rejects_junk=True))
        ),
    )
    for each in TEXT_PASSES:
        list(each.steps(state))
    assert offered and all(text == "" or text.endswith("\n") for text in offered)
