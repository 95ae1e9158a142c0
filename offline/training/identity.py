"""Learning a team's style, by which it is known when its name is hidden."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from ...models.action import Scene
from ...models.frame import Doubles
from ...models.game import Game
from ...models.learned.profile import SECTION, Looks, Profile
from ...models.playbook import Playbook
from ..lesson import Lesson

Record = tuple[Doubles, Doubles]
"""One match's circumstances and styles, a row for each look."""

RIDGE = 10.0
FLOOR = 1e-3
"""The least variance of any value of a style."""
SPELL = 15
"""Departures that last this many looks count, beside those of single looks, as usual for the team."""
FOLDS = 6
LEAST_LOOKS = 8
MOST_MATCHES = 60


class IdentityTopic:
    key = SECTION

    def notes(self, game: Game, scenes: Sequence[Scene], side: int) -> Any:
        looks = Looks(game.signature())
        taken = [look[1:] for scene in scenes for look in looks.update(scene, (side,))]
        return [np.array(column, np.float32) for column in zip(*taken, strict=True)]

    def learn(self, game: Game, lessons: Sequence[Lesson], playbook: Playbook) -> None:
        notes = [lesson.notes[self.key] for lesson in lessons[:: len(lessons) // MOST_MATCHES + 1]]
        records = [(note[0].astype(float), note[1].astype(float)) for note in notes if note]
        if sum(len(contexts) for contexts, _ in records) >= LEAST_LOOKS:
            playbook.sections[self.key] = asdict(learn_profile(game.signature().version, records))


def learn_profile(version: int, records: Sequence[Record]) -> Profile:
    """With only one match, its halves are held out in turn."""
    profile = _fit(version, records)
    if len(records) == 1:
        records = list(zip(*(np.array_split(column, 2) for column in records[0]), strict=True))
    distances: dict[int, list[float]] = {}
    for fold in range(folds := min(FOLDS, len(records))):
        rest = _fit(version, [record for index, record in enumerate(records) if index % folds != fold])
        for contexts, styles in records[fold::folds]:
            for power in range(len(contexts).bit_length()):
                spells = zip(_spells(contexts, 1 << power), _spells(styles, 1 << power), strict=True)
                distances.setdefault(power, []).extend(rest.distance(*spell) for spell in spells)
    profile.usual = np.minimum.accumulate([np.mean(distances[power]) for power in sorted(distances)])
    return profile


def _fit(version: int, records: Sequence[Record]) -> Profile:
    contexts, styles = map(np.vstack, zip(*records, strict=True))
    response = np.linalg.solve(contexts.T @ contexts + RIDGE * np.eye(contexts.shape[1]), contexts.T @ styles)
    departures = [style - context @ response for context, style in records]
    single, lasting = np.vstack(departures), np.vstack([_spells(rows, min(SPELL, len(rows))) for rows in departures])
    scatter = (single.T @ single / len(single) + FLOOR * np.eye(styles.shape[1])) / SPELL
    scatter += lasting.T @ lasting / len(lasting)
    return Profile(version, response, np.linalg.inv(np.linalg.cholesky(scatter)), np.zeros(1))


def _spells(rows: Doubles, length: int) -> Doubles:
    """The means of runs of rows, each overlapping the last by about two thirds."""
    sums = np.vstack([np.zeros(rows.shape[1]), rows.cumsum(axis=0)])
    return ((sums[length:] - sums[:-length]) / length)[:: max(length // 3, 4)]
