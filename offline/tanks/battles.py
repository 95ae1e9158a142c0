"""Setting up a battle as the command line names it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...games.tanks.layout import COLOURS, ENDINGS, NEW_PLANS, PLANS
from ...games.tanks.simulator.battle import Battle
from ...games.tanks.simulator.plans import attack, favoured_attack
from ...games.tanks.simulator.scenario import Scenario, bundled, load_scenario
from ...models.errors import InputError, PlaytellError
from ...models.text import listed

ANY_PLAN = "attack"
ATTACKS = (ANY_PLAN, *PLANS, *NEW_PLANS)
MAX_SEEDS = 100_000


def seed_range(text: str) -> range:
    """`7` or `1000-1199`."""
    found = re.fullmatch(r"\s*(\d{1,18})\s*(?:-\s*(\d{1,18})\s*)?", text)
    seeds = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
    if not 1 <= len(seeds) <= MAX_SEEDS:
        raise PlaytellError(f"--seeds must be FIRST-LAST, such as 1000-1199, and at most {MAX_SEEDS:,}: not {text!r}")
    return seeds


def scenarios(name: str, opponent: int | None = None) -> Callable[[int], Scenario]:
    """The scenario for each seed."""
    if opponent is not None:
        if name != ANY_PLAN:
            raise PlaytellError(f"--opponent chooses the plans, so it goes with `{ANY_PLAN}` and not with `{name}`")
        return partial(favoured_attack, opponent)
    if name in ATTACKS:
        return partial(attack, plan=None if name == ANY_PLAN else name)
    if name not in bundled() and not Path(name).exists():
        raise InputError(name, f"is no file, nor one of {listed([*ATTACKS, *bundled()])}")
    scenario = load_scenario(name)
    return lambda seed: scenario


def result(battle: Battle) -> str:
    scenario, mode = battle.scenario, battle.frame.mode
    endings = dict(zip(ENDINGS, [*(f"{team} wins" for team in scenario.teams), "A draw"], strict=True))
    losses = ", ".join(f"{COLOURS[side]} {battle.score[1 - side]} of {battle.forces[side]}" for side in (0, 1))
    plan = f" Plan: {scenario.plan}." if scenario.plan else ""
    return f"{endings.get(mode, 'Stopped')} after {battle.time} s. Tanks lost: {losses}.{plan}"
