"""Plans as a topic of training."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ....models.action import Scene
from ....models.errors import InputError
from ....models.game import Game
from ....models.learned.plan import SECTION, PlanExample
from ....models.playbook import Playbook
from ...lesson import Lesson
from ..labels import Label, placed
from .attacks import arrivals, build_attacks
from .building import Exhibit, build
from .sightings import Passage, follow

LEAST_SAMPLES = 4


@dataclass(frozen=True)
class PlansTopic:
    """Learns the plans that `labels` name. Without labels, it discovers the plans and their number."""

    labels: Sequence[Label] = ()
    key = SECTION

    def notes(self, game: Game, scenes: Sequence[Scene], side: int) -> Any:
        return follow(game, scenes, side).to_notes()

    def learn(self, game: Game, lessons: Sequence[Lesson], playbook: Playbook) -> None:
        found, attacks, sigma = exhibits(game, lessons, self.labels), game.strategist().attacks, game.grouping.sigma
        if found and (repertoire := build_attacks(found, sigma, attacks) if attacks else build(found, sigma)):
            repertoire.store(playbook)


def exhibits(game: Game, lessons: Sequence[Lesson], labels: Sequence[Label]) -> list[Exhibit]:
    """Each labelled passage or, with no labels, each attack or whole match."""
    passages, attacks = [Passage.from_notes(lesson.notes[SECTION]) for lesson in lessons], game.strategist().attacks
    if not labels:
        parts = [arrivals(whole, attacks.longest) if attacks else [whole] for whole in passages]
        return [_exhibit(match, part, "") for match, some in enumerate(parts) for part in some if _is_long(part)]
    if attacks:
        raise InputError(labels[0].row, f"{game.name} takes no labels: attacks are discovered, and `rename` names them")
    found = []
    for match, label in placed(labels, lessons):
        whole = passages[match]
        if not _is_long(part := whole.between(label.start, label.end)):
            seen = f"from {whole.times[0]:g} to {whole.times[-1]:g}" if len(whole.times) else "at no time"
            raise InputError(label.row, f"its span shows too little of {label.team}, who are seen {seen}")
        found.append(_exhibit(match, part, label.plan))
    return found


def _is_long(passage: Passage) -> bool:
    return len(passage.times) >= LEAST_SAMPLES and passage.times[-1] > passage.times[0]


def _exhibit(match: int, passage: Passage, name: str) -> Exhibit:
    return Exhibit(PlanExample(match, float(passage.times[0]), float(passage.times[-1])), passage, name)
