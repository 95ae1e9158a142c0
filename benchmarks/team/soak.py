"""100 seeded matches through `coach`, `relay` and `watch`, with odd datagrams, killed workers and signals."""

import sys
from statistics import median

from tests.support.rcssserver.soak import CYCLE, coached, watched

COACHED = 30
"""Matches for each of `coach` and `relay`."""
WATCHES, MATCHES_A_WATCH = 8, 5
RECOVERY = 2.0
"""The seconds within which recognition must be back."""


def main() -> None:
    failed = False
    for command in ("coach", "relay", "watch"):
        seeds = range(100, 100 + (WATCHES if command == "watch" else COACHED))
        outcomes = [watched(seed, MATCHES_A_WATCH) if command == "watch" else coached(command, seed) for seed in seeds]
        problems = [f"seed {seed}: {text}" for seed, one in zip(seeds, outcomes, strict=True) for text in one.problems]
        blind = max(one.blind for one in outcomes)
        recoveries = [seconds for one in outcomes for seconds in one.recoveries]
        print(
            f"{command}: {sum(one.matches for one in outcomes)} matches, {len(problems)} problems", *problems, sep="\n"
        )
        print(f"  odd datagrams cost at most {blind} cycles in a row", flush=True)
        if recoveries:
            print(f"  back after a kill in {median(recoveries):.2f} s (median), {max(recoveries):.2f} s at most")
        failed |= bool(problems) or max([blind * CYCLE, *recoveries]) > RECOVERY
    sys.exit(failed)


if __name__ == "__main__":
    main()
