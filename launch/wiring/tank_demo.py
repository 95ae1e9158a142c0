"""The tank demo's battle and playbook, made on the spot."""

from ...games.tanks.layout import RED
from ...games.tanks.simulator.battle import Battle
from ...games.tanks.simulator.plans import attack
from ...games.tanks.simulator.recorder import play
from ...models.frame import Match
from ...models.playbook import Playbook
from ...models.runtime.progress import Progress
from ...models.runtime.registry import load_game
from ...offline.lesson import take_lesson
from ...offline.masda.topic import PlaysTopic
from ...offline.tanks.commanders import commander
from ...offline.training.trainer import train

STUDIED = range(24)
SHOWN = 900


def prepare(progress: Progress) -> tuple[Match, list[Playbook]]:
    """A feint against the predicting defender, and Red's plays from other battles. Its plans are the bundled ones."""
    game, topics, lessons = load_game("tanks"), [PlaysTopic()], []
    for done, seed in enumerate(STUDIED, 1):
        scenario = attack(seed)
        match = play(Battle(scenario, seed), commander("reactive", scenario)).match
        lessons.append(take_lesson(game, match.name, list(game.detector().scenes(match)), RED, topics))
        progress("Studying Red's battles", done, len(STUDIED))
    playbook = train(game, lessons, topics, progress=progress)
    scenario = attack(SHOWN, "feint")
    return play(Battle(scenario, SHOWN), commander("predicting", scenario)).match, [playbook]
