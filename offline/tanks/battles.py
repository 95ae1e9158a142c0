"""Setting up a battle as the command line names it."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...games.tanks import Tanks
from ...games.tanks.defence import PREDICTING, REACTIVE, Defender
from ...games.tanks.layout import COLOURS, ENDINGS, NEW_PLANS, PLANS
from ...games.tanks.orders import Move
from ...games.tanks.simulator.battle import Battle
from ...games.tanks.simulator.plans import attack
from ...games.tanks.simulator.recorder import Commander
from ...games.tanks.simulator.scenario import Scenario, bundled, load_scenario
from ...models.errors import InputError, PlaytellError
from ...models.frame import Frame
from ...models.message import Message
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


def scenarios(name: str) -> Callable[[int], Scenario]:
    """The scenario for each seed."""
    if name in ATTACKS:
        return partial(attack, plan=None if name == ANY_PLAN else name)
    if name not in bundled() and not Path(name).exists():
        raise InputError(name, f"is no file, nor one of {listed([*ATTACKS, *bundled()])}")
    scenario = load_scenario(name)
    return lambda seed: scenario


class Informed:
    """A defender with a recognizer of its own, in this process. It has no use for groups, so their window is short."""

    def __init__(self, defender: Defender) -> None:
        from ...live.recognizer import Recognizer
        from ...live.stages.groups import SegmentStage
        from ...live.stages.strategy import StrategyStage

        self.strategies: list[Message] = []
        self._defender = defender
        game = Tanks()
        game.grouping = replace(game.grouping, window=1)
        self._recognizer = Recognizer(game, sides="r", stages=(SegmentStage, StrategyStage))

    def __call__(self, frame: Frame) -> list[Move]:
        for message in self._recognizer.update(frame):
            self._defender.hear(message)
            if message["type"] == "strategy":
                self.strategies.append(message)
        return self._defender.moves(frame)


def commander(defender: str, scenario: Scenario) -> Commander:
    """`defender` is `none`, `reactive` or `predicting`."""
    if defender == "none":
        return lambda frame: ()
    if scenario.map != "passes":
        raise PlaytellError(f"the {defender} defender knows only the `passes` map, not `{scenario.map}`")
    return Defender(REACTIVE).moves if defender == "reactive" else Informed(Defender(PREDICTING))


def result(battle: Battle) -> str:
    scenario, mode = battle.scenario, battle.frame.mode
    endings = dict(zip(ENDINGS, [*(f"{team} wins" for team in scenario.teams), "A draw"], strict=True))
    losses = ", ".join(f"{COLOURS[side]} {battle.score[1 - side]} of {battle.forces[side]}" for side in (0, 1))
    plan = f" Plan: {scenario.plan}." if scenario.plan else ""
    return f"{endings.get(mode, 'Stopped')} after {battle.time} s. Tanks lost: {losses}.{plan}"
