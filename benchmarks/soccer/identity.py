"""Telling teams by their play: the fit of `resemblance.WEIGHTS`, and how the stage does on other matches.

`python -m benchmarks.soccer.identity TEAM...` ignores those teams, such as one that is another under a second name.
"""

import sys
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.soccer.forecasts import GAME, learned_and_scored
from playtell.live.stages.board import Board
from playtell.live.stages.identity import TAKE, IdentityStage
from playtell.models.action import Scene
from playtell.models.learned.profile import SECTION, Profile
from playtell.models.learned.resemblance import Resemblance
from playtell.models.playbook import Playbook
from playtell.offline.evaluation.reliability import calibration_error
from playtell.offline.lesson import Lesson
from playtell.offline.training.identity import IdentityTopic
from playtell.offline.training.study import study
from playtell.offline.training.trainer import train

FOLDS = 3
SIZES = (1, 3, 1000)
"""The matches that a team's playbook is learned from, at most."""
LOOKS = 100
CYCLES = (100, 300, 600, 1500, 6000)


def library(lessons: Sequence[Lesson], size: int) -> list[Playbook]:
    teams = sorted({lesson.team for lesson in lessons})
    return [train(GAME, [one for one in lessons if one.team == team][-size:], [IdentityTopic()]) for team in teams]


def trials(lessons: Sequence[Lesson]) -> Iterator[tuple[np.ndarray, bool, float]]:
    """The best-fitting profile's evidence at each look, whether it is the side's own, and a weight."""
    sources = sorted({lesson.source for lesson in lessons})
    for size, held in [(size, sources[fold::FOLDS]) for size in SIZES for fold in range(FOLDS)]:
        playbooks = library([lesson for lesson in lessons if lesson.source not in held], size)
        for lesson in (lesson for lesson in lessons if lesson.source in held):
            for books in (playbooks, [book for book in playbooks if book.team != lesson.team]):
                resemblance = Resemblance([Profile(**book.sections[SECTION]) for book in books])
                for count, look in zip(range(1, LOOKS), zip(*lesson.notes[SECTION], strict=True), strict=False):
                    resemblance.add(*look)
                    shares, rows = resemblance.evidence()
                    yield rows[shares.argmax()], books[shares.argmax()].team == lesson.team, count**-0.5


def beliefs(scenes: Sequence[Scene], side: int, playbooks: list[Playbook]) -> list[tuple[int, str, float]]:
    """Each message's time, likeliest known team and its probability."""
    stage = IdentityStage(Board(GAME, (side,), playbooks))
    said = [(scene.frame.time, message["candidates"]) for scene in scenes for message in stage.update(scene)]
    known = [(time, {team: p for team, p in belief.items() if team != "unknown"}) for time, belief in said]
    return [(time, *max(belief.items(), key=lambda entry: entry[1], default=("", 0.0))) for time, belief in known]


def main(ignored: Sequence[str]) -> None:
    learned, scored = learned_and_scored()
    lessons = [lesson for lesson in study(GAME, learned, [], [IdentityTopic()]) if lesson.team not in ignored]
    rows, right, weights = zip(*trials(lessons), strict=True)
    print("weights", LogisticRegression(C=100, fit_intercept=False).fit(rows, right, weights).coef_[0].round(2))
    playbooks, mistaken, standing = library(lessons, SIZES[-1]), [], {}
    for match in map(GAME.read, scored):
        scenes = list(GAME.detector().scenes(match))
        for side, team in enumerate(match.teams):
            for has_own in () if team in ignored else (True, False):
                said = beliefs(scenes, side, [book for book in playbooks if has_own or book.team != team])
                mistaken += [] if has_own else [(team, max(p for _, _, p in said) >= TAKE)]
                for cycle in CYCLES:
                    _, named, probability = [belief for belief in said if belief[0] <= cycle][-1]
                    standing.setdefault((cycle, has_own), []).append((probability, named == team))
    for cycle in CYCLES:
        known = np.mean([own and probability >= TAKE for probability, own in standing[cycle, True]])
        error = calibration_error(standing[cycle, True] + standing[cycle, False])
        print(f"cycle {cycle}: {known:.2f} of known teams are named, with a calibration error of {error:.3f}")
    print(f"strangers ever named, of {len(mistaken)}:", sorted(team for team, named in mistaken if named))


if __name__ == "__main__":
    main(sys.argv[1:])
