"""For each bundled wrong solution and five seeds: time to the first failure, and the final size.

Arguments, if any, choose the solutions whose names contain them.
"""

import statistics
import sys

from common import SOLUTIONS, propjudge, verdict
from minima import MINIMA

SEEDS = (1, 2, 3, 4, 5)


def main(wanted: list[str]) -> bool:
    print(f"{'solution':52}{'found in':>9}{'at worst':>9}{'shrunk in':>10}  sizes, and the minimum")
    runs = found = sized = minimal = 0
    for name, minimum in MINIMA.items():
        if wanted and not any(part in name for part in wanted):
            continue
        arguments = ("stress", SOLUTIONS / name, "-p", name.partition("/")[0])
        outcomes = [propjudge(*arguments, "--seed", seed).submission for seed in SEEDS]
        failures = [outcome["failure"] for outcome in outcomes if outcome["failure"]]
        sizes = [next(iter(failure["sizes"].values())) for failure in failures]
        times = [outcome["seconds"] for outcome in outcomes]
        shrunk = statistics.median([f["shrinking"]["seconds"] for f in failures] or [0])
        runs, found = runs + len(SEEDS), found + len(failures)
        if minimum.size is not None:
            sized, minimal = sized + len(SEEDS), minimal + sizes.count(minimum.size)
        truth = "none" if minimum.size is None else f"{minimum.size} by {minimum.method}"
        timing = f"{statistics.median(times):7.2f} s{max(times):7.2f} s{shrunk:8.1f} s"
        print(f"{name:52}{timing}  {sizes}, {truth}", flush=True)
    return all(
        [
            verdict(f"all are found ({found} of {runs})", found == runs),
            verdict(f"90% end at the minimum ({minimal} of {sized})", minimal >= 0.9 * sized),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
