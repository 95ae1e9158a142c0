"""`python -m benchmarks.plans.rivals [FOLDER]`: against aeon's TEASER and MiniRocket, on the same games.

They see Red's centre, spread and extremes at playtell's samples, in the same own view. Each answers at checkpoints, and
the answer stands until the next. They cannot say `unknown`, so only known plans are scored.
"""

import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable

import numpy as np

from playtell.games.tracks import Tracks
from playtell.models.frame import PRESENT, Match
from playtell.models.game import Game, as_played
from playtell.models.learned.plan import UNKNOWN
from playtell.offline.training.labels import read_labels

from .scoring import TEAM, accuracy, cases, follow, standing
from .setting import games, playbook_of
from .timing import timed_stages

try:
    from aeon.classification.convolution_based import MiniRocketClassifier
    from aeon.classification.early_classification import TEASER
except ImportError:
    sys.exit("skipped: install aeon")

CHECKPOINTS, SHORTEST = 12, 12
TIMED = 10
"""Games on which the rivals' answers are timed."""


def series(game: Game, match: Match, length: int) -> np.ndarray:
    """[channel, sample], with the last sample repeated once the game has ended."""
    side, rows = match.teams.index(TEAM), []
    played = as_played(game, match.frames())
    for agents in match.agents[:: game.grouping.every, side]:
        if len(seen := agents[agents[:, PRESENT] > 0]):
            places = np.array(played.orient(side, (seen[:, 0], seen[:, 1])), float) / game.unit
            rows.append(np.concatenate([measure(places, axis=1) for measure in (np.mean, np.std, np.min, np.max)]))
        else:
            rows.append(rows[-1] if rows else np.zeros(8))
    return np.array((rows + rows[-1:] * length)[:length]).T


def seconds(run: Callable[[], object]) -> float:
    start = time.process_time()
    run()
    return time.process_time() - start


def main() -> None:
    with games() as folder:
        held, playbook = [case for case in cases(folder) if case.kind == "known"], playbook_of(folder)
        labels = read_labels(folder / "labels.csv")
        taught = [Tracks().read(folder / "train" / label.log) for label in labels]
    game = Tracks().fitted(playbook.context)
    every = game.grouping.every
    length = int(np.quantile([len(match) for match in taught], 0.9)) // every
    known, tried = (np.array([series(game, it, length) for it in some]) for some in (taught, [it.match for it in held]))
    plans, points = (
        np.array([it.plan for it in labels]),
        np.linspace(SHORTEST, length, CHECKPOINTS).astype(int).tolist(),
    )

    def right(answers: list[np.ndarray]) -> float:
        latest = [
            np.maximum(np.searchsorted(points, np.arange(it.strikes) // every + 1, "right") - 1, 0) for it in held
        ]
        return accuracy([np.array(answers)[at, index] for index, at in enumerate(latest)], held, "known")

    spent: Counter[str] = Counter()
    frames, streams = sum(len(case.match) for case in held), []
    follow(held[0].match, playbook)  # Kernels are loaded before the clock starts.
    whole = seconds(lambda: streams.extend(follow(it.match, playbook, timed_stages(spent)) for it in held)) / frames
    ours = spent["PlanStage"] / frames
    ranked = [
        [message.get("plans") or [""] for message in standing(messages, "strategy", case.strikes)]
        for messages, case in zip(streams, held, strict=True)
    ]
    free, forced = (
        accuracy([[next(it for it in plans if it != barred) for plans in game] for game in ranked], held, "known")
        for barred in (None, UNKNOWN)
    )
    print(f"playtell    right {free:.3f}, or {forced:.3f} if it too must name a known plan")
    print(f"            {1e3 * ours:.3f} ms a frame for plans and routes, {1e3 * whole:.3f} with actions and groups")

    def report(name: str, answers: list[np.ndarray], answer: Callable[[np.ndarray], object]) -> None:
        """Its time is that of one answer halfway through a game, which a frame needs."""
        theirs = seconds(lambda: [answer(one[None, :, : points[middle]]) for one in tried[:TIMED]]) / TIMED
        print(
            f"{name:11} right {right(answers):.3f}, {1e3 * theirs:.3f} ms a frame: {theirs / ours:.0f}x and "
            f"{theirs / whole:.0f}x as long. Asked only at playtell's samples, it takes 1/{every} of that",
            flush=True,
        )

    middle = CHECKPOINTS // 2
    rockets = [MiniRocketClassifier(random_state=0).fit(known[..., :point], plans) for point in points]
    answers = [rocket.predict(tried[..., :point]) for rocket, point in zip(rockets, points, strict=True)]
    report("MiniRocket", answers, rockets[middle].predict)
    teaser = TEASER(classification_points=points, random_state=0).fit(known, plans)
    report("TEASER", [teaser.predict(tried[..., :point])[0] for point in points], teaser.predict)


with warnings.catch_warnings(action="ignore"):
    main()
