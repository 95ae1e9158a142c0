"""Blue's defenders, in the simulator's own process."""

from collections.abc import Sequence

from ...games.tanks import Tanks
from ...games.tanks.defence import PREDICTING, REACTIVE, TOLD, Defender, Doctrine
from ...games.tanks.foresight import Prior
from ...games.tanks.layout import FIGHTING, RED
from ...games.tanks.orders import Move
from ...games.tanks.simulator.recorder import Commander
from ...games.tanks.simulator.scenario import Scenario
from ...models.errors import PlaytellError
from ...models.frame import Frame
from ...models.message import SIDES, Message
from ...models.playbook import Playbook
lazy from ...live.recognizer import Recognizer
lazy from ...live.stages.order import PLAN_STAGES


class Informed:
    """A `defender` with a recognizer of its own, which uses the bundled playbook unless it is given `playbooks`."""

    def __init__(self, defender: Defender, playbooks: Sequence[Playbook] = ()) -> None:
        self.strategies: list[Message] = []
        self._defender = defender
        self._recognizer = Recognizer(Tanks(), playbooks, sides=SIDES[RED], stages=PLAN_STAGES)

    def __call__(self, frame: Frame) -> list[Move]:
        for message in self._recognizer.update(frame):
            self._defender.hear(message)
            if message["type"] == "strategy":
                self.strategies.append(message)
        if frame.mode != FIGHTING:
            self._defender.finish()
        return self._defender.moves(frame)


def told(scenario: Scenario, doctrine: Doctrine = TOLD) -> Commander:
    """A defender that knows the plan and its thrust before the battle. No recognizer can give one more."""
    defender, thrust = Defender(doctrine), {"thrust": scenario.thrust}
    defender.hear({"type": "strategy", "side": SIDES[RED], "plans": {scenario.plan: 1.0}, "tendencies": thrust})
    return defender.moves


def commander(defender: str, scenario: Scenario, prior: Prior | None = None) -> Commander:
    """`defender` is `none`, `reactive`, `predicting` or `told`."""
    if defender == "none":
        return lambda frame: ()
    if scenario.map != "passes":
        raise PlaytellError(f"the {defender} defender knows only the `passes` map, not `{scenario.map}`")
    if defender == "predicting":
        return Informed(Defender(PREDICTING, prior))
    return told(scenario) if defender == "told" else Defender(REACTIVE).moves
