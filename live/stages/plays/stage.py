"""The stage that announces plays and follows them."""

from collections.abc import Iterable, Iterator

from ....models.action import Scene
from ....models.learned.rule import rule_in_words
from ....models.message import SIDES, Message, position
from ....models.playbook import Playbook
from ..board import Board, Call, Stage
from .candidates import Candidate, Weigher
from .chains import Chain, Chains
from .odds import Odds, load_odds
from .prefixes import Repertoire
from .promises import Promise
from .run import Leg, Run
from .wording import sentence


class PlayStage(Stage):
    """A side has one call open at most, so overlapping plays make one announcement."""

    def __init__(self, board: Board, odds: Odds | None = None) -> None:
        self._board, self._game = board, board.game
        self._odds = odds or load_odds(board.game.odds, board.model)
        self._chains = Chains(board.game, board.sides)
        self._library = {id(playbook): Repertoire(board.game, playbook) for playbook in board.library}
        self._learned: list[Repertoire | None] = [None, None]
        blank = Repertoire(board.game, Playbook(board.game.name, [""]))
        blank.poll(blank.match([]), Promise("", (0.0, 0.0), (0.0, 0.0)))  # loads the kernel before the first frame
        self._runs: dict[int, Run] = {}
        self._announcements: dict[int, Message] = {}

    def update(self, scene: Scene) -> Iterable[Message]:
        self._chains.update(scene)
        messages = [message for run in list(self._runs.values()) for message in self._follow(scene, run)]
        odds, calls = self._odds, []
        for candidate in self.candidates(scene):
            probability = odds.probability(candidate.evidence)
            if probability >= odds.threshold(candidate.notice):
                calls.append((probability, candidate))
        if calls:
            probability, candidate = max(calls, key=lambda call: call[0])
            messages.append(self._announce(scene, candidate, probability))
        return messages

    def close(self) -> Iterable[Message]:
        for run in self._runs.values():
            run.verdict = "abandoned"
        return [self._end(run) | {"text": "The stream ended first"} for run in list(self._runs.values())]

    def candidates(self, scene: Scene) -> Iterator[Candidate]:
        """What could be called now, for the sides that have no call open."""
        for chain in self._chains.open.values():
            if scene.playing and chain.side not in self._runs and (weigher := self._weigher(scene, chain)):
                yield from weigher.candidates()

    def _weigher(self, scene: Scene, chain: Chain) -> Weigher | None:
        playbook = self._board.playbook(chain.side)
        if playbook is None:
            return None
        repertoire = self._library.get(id(playbook)) or self._learned[chain.side]
        if repertoire is None or repertoire.playbook is not playbook:
            repertoire = self._learned[chain.side] = Repertoire(self._game, playbook)
        return Weigher(self._board, self._odds, repertoire, scene, chain)

    def _announce(self, scene: Scene, candidate: Candidate, probability: float) -> Message:
        run = Run(self._game, scene, candidate)
        number, play = self._board.envelope.frame, candidate.prefix.play
        legs = [*run.done, *run.remaining]
        agents = frozenset(agent for leg in legs for agent in (leg.agent, leg.target) if agent is not None)
        self._runs[run.side], self._board.calls[run.side] = run, Call(number, play.id, agents)
        self._announcements[run.side] = {
            "type": "play",
            "side": SIDES[run.side],
            "play": play.id,
            "run": number,
            "level": play.level,
            "rule": candidate.rule and rule_in_words(self._game, candidate.rule),
        }
        return self._message(run, "announced", probability)

    def _follow(self, scene: Scene, run: Run) -> Iterator[Message]:
        advanced, chain = run.follow(scene), run.candidate.chain
        if run.verdict:
            yield self._end(run)
        elif (chain.underway and run.show(chain.underway.action)) or advanced:
            yield self._message(run, "advanced", self._reweigh(scene, chain, run))

    def _reweigh(self, scene: Scene, chain: Chain, run: Run) -> float:
        if not (promises := run.promises()):
            return self._odds.struck
        weigher, candidate = self._weigher(scene, chain), run.candidate
        fresh = weigher.prospects(promises[0], len(promises), candidate.prefix.rate) if weigher else {}
        return self._odds.probability(candidate.evidence | fresh)

    def _end(self, run: Run) -> Message:
        del self._runs[run.side]
        self._board.calls[run.side] = None
        return self._message(run, run.verdict, float(run.verdict == "completed"))

    def _message(self, run: Run, state: str, probability: float) -> Message:
        chain = self._chains.open.get(run.chain)
        underway = bool(chain and chain.underway and Leg.of(chain.underway.action) == run.done[-1])
        return self._announcements[run.side] | {
            "state": state,
            "probability": round(probability, 3),
            "done": [self._step(run.side, leg) for leg in run.done],
            "remaining": [self._step(run.side, leg) for leg in run.remaining],
            "text": sentence(self._game, run, underway),
        }

    def _step(self, side: int, leg: Leg) -> Message:
        return {
            "action": leg.action,
            "role": leg.role,
            "agent": leg.agent,
            "target": leg.target,
            "from": position(self._game.orient(side, leg.origin)),
            "to": position(self._game.orient(side, leg.destination)),
        }
