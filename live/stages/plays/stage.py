"""The stage that announces calls and follows them."""

import math
from collections.abc import Iterable

from ....models.action import Action, Scene
from ....models.game import own_view
from ....models.learned.calibration import Calibration
from ....models.learned.play import HIGHEST_LEVEL
from ....models.message import SIDES, Message
from ....models.prediction.call import Call, Leg
from ..board import Board, Stage
from .chains import Chain, Chains
from .choice import steps_to_call
from .citing import RuleFinder, play_of
from .precedents import PREFIX
from .proposer import Proposer
from .recalled import route_of
from .wording import sentence


class PlayStage(Stage):
    """A side has one call open at most, so overlapping plays make one announcement."""

    def __init__(self, board: Board, calibration: Calibration | None = None) -> None:
        """`calibration` takes the place of the game's, and of the playbooks' own."""
        self._board, self._game = board, board.game
        self._chains = Chains(board)
        self._proposer = Proposer(board, self._chains, calibration)
        self._rules = {id(book): RuleFinder(board.game, book) for book in board.library}
        self._headings: dict[int, Message] = {}
        self._last_run = 0
        self._scene: Scene

    def update(self, scene: Scene) -> Iterable[Message]:
        self._chains.update(scene)
        calls = self._board.calls
        messages = [self._message(scene, call) for call in calls if call and call.follow(scene)]
        for number, chain in self._chains.open.items() if scene.playing else ():
            if not calls[chain.side] and (call := self._best_call(scene, number, chain)):
                calls[chain.side] = call
                messages.append(self._message(scene, call))
        self._scene = scene
        return messages

    def close(self) -> Iterable[Message]:
        for call in filter(None, self._board.calls):
            call.state = "undecided"
            yield self._message(self._scene, call)

    def _best_call(self, scene: Scene, number: int, chain: Chain) -> Call | None:
        if not (ways := list(self._proposer.ways(scene, chain))):
            return None
        steps = steps_to_call(
            [way[-1].probability for way in ways], self._proposer.is_in_time(scene, chain), self._proposer.threshold
        )
        if not steps:
            return None
        board, links = self._board, self._chains.links(chain)
        book, cited = board.playbook(chain.side), play_of(self._chains.match(chain, links)[0], ways[0][-1])
        rule = self._rules[id(book)].holding(*cited, scene, chain.side) if cited and board.model != "visual" else None
        if (board.model == "rules" and not rule) or (book and book.outcome and not cited):
            return None
        call = self._call(scene, number, chain, links, [leg for way in ways[:steps] for leg in way])
        if call.strays(links[-1].destination):
            return None
        self._headings[chain.side] = {
            "type": "play",
            "side": SIDES[chain.side],
            "play": cited[0].id if cited else "",
            "run": call.run,
            "level": HIGHEST_LEVEL,
            "rule": rule,
        }
        return call

    def _call(self, scene: Scene, number: int, chain: Chain, links: list[Action], legs: list[Leg]) -> Call:
        forecast = self._board.forecasts[chain.side]
        route = () if forecast and forecast.prospects else route_of(links, legs)
        run = self._last_run = max(self._board.envelope.frame, self._last_run + 1)
        done = list(map(Leg.of, links[-PREFIX:]))
        return Call(self._game, chain.side, number, scene.index, done, legs, route, run)

    def _probability(self, call: Call) -> float:
        if call.state in ("completed", "abandoned"):
            return float(call.state == "completed")
        under_way = self._proposer.calibration(call.side).under_way
        return math.prod(max(leg.probability, under_way * (leg not in call.remaining)) for leg in call.owed)

    def _message(self, scene: Scene, call: Call) -> Message:
        if not call.is_open:
            self._board.calls[call.side] = None
        chain = self._chains.open.get(call.chain)
        underway = chain and chain.underway and Leg.of(own_view(self._game, chain.underway)) == call.done[-1]
        return self._headings[call.side] | {
            "state": call.state,
            "probability": round(self._probability(call), 3),
            "done": [self._step(call.side, leg) for leg in call.done],
            "remaining": [self._step(call.side, leg) for leg in call.remaining],
            "text": sentence(call, scene, bool(underway)),
        }

    def _step(self, side: int, leg: Leg) -> Message:
        start, end = (self._game.rounded(self._game.restore(side, point)) for point in (leg.origin, leg.destination))
        who = {"role": leg.role, "agent": leg.agent, "target": leg.target}
        return {"action": leg.action, **who, "from": start, "to": end}
