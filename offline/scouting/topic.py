"""Scouting as a topic of training. It comes last, since it cuts clips of the plays and plans."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import islice, pairwise
from typing import Any

import msgspec
import numpy as np

from ...models.action import Action, Scene
from ...models.frame import Doubles, X
from ...models.game import Game
from ...models.playbook import Playbook
from ..lesson import Lesson
from .attacks import attacks_in
from .dossier import SECTION, Dossier, MatchNotes
from .footage import CitedMoment, Footage
from .scout import Scout
from .shape import LINE, has_shape, own_places, shape_of

MOST_CLIPS = 600
MOST_TERRAINS = 16
"""Maps beyond these are drawn as plain ground."""


class ScoutingTopic:
    key = SECTION

    def notes(self, game: Game, scenes: Sequence[Scene], side: int) -> Any:
        display = game.display()
        standing = display.standing(scenes[0].frame, None)
        for scene in scenes:
            standing = display.follow(scene.frame, standing)
        places = own_places(game, scenes, side) if has_shape(game) else None
        theirs = (
            action._replace(origin=game.orient(side, action.origin), destination=game.orient(side, action.destination))
            for scene in scenes
            for action in scene.settled
            if action.side != side
        )
        attacks = attacks_in(game, 0, theirs)
        behind = {action for attack in attacks for action in attack.actions if _is_breach(game, action, places)}
        threats = [a for attack in attacks if attack.outcome or behind & {*attack.actions} for a in attack.actions]
        breaches = [place for place, action in enumerate(threats) if action in behind]
        links = sorted((a for scene in scenes for a in scene.settled if not a.beside), key=lambda action: action.index)
        turnovers = [a.chain for a, then in pairwise(links) if a.side == side != then.side and not then.setting]
        match = MatchNotes(standing, len(attacks), threats, breaches, turnovers if display.object else [])
        return {
            "match": msgspec.to_builtins(match, enc_hook=float),
            "shape": None if places is None else shape_of(game, scenes, side, places).astype(np.float32),
            "footage": vars(Footage.of(game, scenes, side)),
        }

    def learn(self, game: Game, lessons: Sequence[Lesson], playbook: Playbook) -> None:
        notes = [lesson.notes[self.key] for lesson in lessons]
        dossier = Dossier([msgspec.convert(note["match"], MatchNotes) for note in notes], [])
        for lesson, match in zip(lessons, dossier.matches, strict=True):
            scenery, known = game.scenery(lesson.context), [terrain.relief for terrain in dossier.terrains]
            if scenery.relief in known:
                match.terrain = known.index(scenery.relief)
            elif len(known) < MOST_TERRAINS:
                match.terrain = len(known)
                dossier.terrains.append(scenery)
        if has_shape(game):
            dossier.shape = reduce(np.add, (note["shape"].astype(float) for note in notes)).astype(np.float32)
        by_match: dict[int, list[CitedMoment]] = defaultdict(list)
        for moment in islice(dict.fromkeys(Scout(game, playbook, dossier).moments()), MOST_CLIPS):
            by_match[moment.match].append(moment)
        for index, moments in by_match.items():
            dossier.clips |= msgspec.convert(notes[index]["footage"], Footage).clips(moments)
        dossier.store(playbook)


def _is_breach(game: Game, action: Action, places: Doubles | None) -> bool:
    """Whether it is a pass of the other side from in front of the team's line to behind where that stood."""
    if places is None or not game.is_pass(action.name):
        return False
    return bool(action.destination[X] < places[action.index, LINE, X] < action.origin[X])
