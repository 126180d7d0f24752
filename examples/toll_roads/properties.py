"""What must hold of any right program for the problem in input.format."""

import random


def same_both_ways(input, run):
    """The way back costs as much as the way there."""
    there = int(run(input))
    back = int(run(input.edited(s=input["t"], t=input["s"]), "The way back"))
    assert there == back, f"it costs {there} one way, but {back} the other"


def new_road(input, run):
    """A new road never makes the way dearer."""
    u, v = random.sample(range(1, input["n"] + 1), 2)
    toll = random.randint(1, 10)
    more = input.edited(u=[*input["u"], u], v=[*input["v"], v], toll=[*input["toll"], toll])
    before, after = int(run(input)), int(run(more, "With one more road"))
    assert after <= before, f"the toll rises from {before} to {after}"
