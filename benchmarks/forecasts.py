"""Soccer's forecasts, plans and routes beside their simplest baselines, and what the stage costs.

Playbooks are learned from the logs in PLAYTELL_MATCHES, and scored on those in PLAYTELL_SCORED by what the detector
sees. `python -m benchmarks.forecasts TEAM...` also scores each of those teams with a model that never saw it.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, log_loss

from benchmarks.common import match_logs, setting
from playtell.games.soccer import Soccer
from playtell.games.soccer.forecast.plans import PRESSING
from playtell.games.soccer.forecast.records import STATE_FEATURES
from playtell.games.soccer.pitch import GOALIE
from playtell.live.stages.board import Board
from playtell.live.stages.forecast import ForecastStage
from playtell.live.stages.samples import SampleStage
from playtell.models.frame import PRESENT, Match
from playtell.models.learned.forecast_model import SECTION, ForecastModel, load_general
from playtell.models.playbook import Playbook
from playtell.offline.training.forecast.examples import joined
from playtell.offline.training.forecast.general import learn_general
from playtell.offline.training.forecast.labels import labels
from playtell.offline.training.forecast.topic import ForecastTopic
from playtell.offline.training.study import study
from playtell.offline.training.trainer import train

GAME = Soccer()
FORECASTING = GAME.forecasting()
LEADS = (0, 3, 10)
AHEAD = 20
SPOTS = np.array([(x, y) for x in (-48, -32, -16, 0, 12, 22, 30, 35, 37, 42, 50) for y in (0, 9, 18, 22, 31)])
Tally = dict[str, list]


def learned_and_scored() -> tuple[list[Path], list[Path]]:
    scored = sorted(Path(setting("PLAYTELL_SCORED")).glob("*.rcg*"))
    return [log for log in match_logs() if log.name not in {one.name for one in scored}], scored


def calibration_error(probabilities: np.ndarray, happened: np.ndarray) -> float:
    tenths = np.minimum(10 * probabilities, 9).astype(int)
    return np.abs(np.bincount(tenths, probabilities - happened)).sum() / len(tenths)


def nearness(balls: np.ndarray) -> np.ndarray:
    """The ball's place, in the side's view, as features for a logistic regression."""
    places = np.column_stack([balls[:, 0], np.abs(balls[:, 1])])
    smooth = np.exp(-((places[:, None] - SPOTS) ** 2).sum(axis=2) / 100)
    level, wide = places[:, 0] >= 36, places[:, 1] > 20.16
    return np.column_stack([smooth, level & wide, level & ~wide, places[:, 0] / 50])


def follow(match: Match, sides: Sequence[int], books: list[Playbook], general: ForecastModel, tally: Tally) -> None:
    scenes, board = list(GAME.detector().scenes(match)), Board(GAME, tuple(sides), books)
    board.named = [next((book for book in books if book.team == team), None) for team in match.teams]
    samples, stage, said = SampleStage(board), ForecastStage(board, general), []
    for scene in scenes:
        samples.update(scene)
        start = time.thread_time()
        stage.update(scene)
        tally["seconds"].append(time.thread_time() - start)
        said.append((board.forecasts.copy(), board.sampled and (board.plans.copy(), board.courses.copy())))
    for side in sides:
        known, forecasts = labels(FORECASTING, scenes, side), [both[side] for both, _ in said]
        players, balls = match.agents[:, side], match.objects[:, 0]
        for index in np.flatnonzero(known["playing"] & (known["to_handover"] == 0)):
            gaps = np.hypot(*(players[index, :, :2] - balls[index, :2]).T)
            gaps[known["giver"][index]] = np.inf
            for lead in LEADS:
                receivers = forecast.receivers if (forecast := forecasts[max(index - lead, 0)]) else {0: 0.0}
                top = next(iter(receivers))
                row = receivers[top], top == known["receiver"][index] + 1, gaps.argmin() == known["receiver"][index]
                tally[f"receiver {lead}"].append((*row, known["restart"][index]))
        for index in np.flatnonzero(known["touched_last"] & known["playing"]):
            tally["danger"].append((forecasts[index].danger, known["danger"][index], *own(balls[index], side)))
        for index, (plans, courses) in ((index, sample) for index, (_, sample) in enumerate(said) if sample):
            if 0 <= known["plan"][index] < PRESSING:
                attacks = list(plans[side].values())[:PRESSING]
                tally["plan"].append((known["plan"][index], *own(balls[index], side), *attacks))
            if set(match.modes[index : index + AHEAD + 1]) == {"play_on"} and index + AHEAD < len(match):
                now, then, course = players[index], players[index + AHEAD, :, :2], courses[side]
                moment, outfield = course.ahead.index(AHEAD), (now[:, PRESENT] > 0) & (now[:, GOALIE] == 0)
                guesses = course.agents[:, moment], now[:, :2] + AHEAD * now[:, 2:4]
                tally["players"].append([np.hypot(*(guess - then).T)[outfield].mean() for guess in guesses])
                guesses = course.objects[0, moment], balls[index, :2]
                tally["ball"].append([np.hypot(*(guess - balls[index + AHEAD, :2])) for guess in guesses])


def own(ball: np.ndarray, side: int) -> tuple[float, float]:
    return GAME.orient(side, ball[:2].tolist())


def report(tally: Tally, examples: dict[str, np.ndarray]) -> None:
    """The baselines that know the ball's place alone are fitted on `examples`."""

    def by_place(label: str, chosen: np.ndarray, balls: np.ndarray) -> np.ndarray:
        columns = [STATE_FEATURES.names.index(name) for name in ("ball_x", "ball_y")]
        rows = nearness(examples["state"][chosen][:, columns].astype(float)), examples[label][chosen]
        model = LogisticRegression(max_iter=300).fit(*rows, examples["stride"][chosen])
        return model.predict_proba(nearness(balls))

    for lead in LEADS:
        probability, right, nearest, restart = np.array(tally[f"receiver {lead}"]).T
        print(
            f"receiver {lead} cycles before {len(right)} passes: {right.mean():.3f}, at restarts "
            f"{right[restart > 0].mean():.3f}; calibration error {calibration_error(probability, right):.3f}; "
            f"the nearest team-mate at the kick {nearest.mean():.3f}, at restarts {nearest[restart > 0].mean():.3f}"
        )
    danger = np.array(tally["danger"])
    stated, shot, plain = danger[:, 0], danger[:, 1], by_place("danger", examples["touched_last"], danger[:, 2:])[:, 1]
    print(
        f"danger at a base rate of {shot.mean():.3f}: average precision {average_precision_score(shot, stated):.3f}, "
        f"calibration error {calibration_error(stated, shot):.3f}; by the ball's place "
        f"{average_precision_score(shot, plain):.3f}, {calibration_error(plain, shot):.3f}"
    )
    plans = np.array(tally["plan"])
    followed, stated = plans[:, 0], plans[:, 3:] / plans[:, 3:].sum(axis=1, keepdims=True)
    plain = by_place("plan", (examples["plan"] >= 0) & (examples["plan"] < PRESSING), plans[:, 1:3])
    ours, theirs = (log_loss(followed, table, labels=range(PRESSING)) for table in (stated, plain))
    error = calibration_error(stated.max(axis=1), stated.argmax(axis=1) == followed)
    print(f"the attack's plan: log loss {ours:.3f}, calibration error {error:.3f}; by the ball's place {theirs:.3f}")
    for name, baseline in (("players", "keeping their velocity"), ("ball", "standing still")):
        ours, theirs = np.mean(tally[name], axis=0)
        print(f"{name} {AHEAD} cycles on: {ours:.2f} m, {ours / theirs:.3f} of {baseline} ({theirs:.2f} m)")
    mean, high = 1e6 * np.mean(tally["seconds"]), 1e6 * np.percentile(tally["seconds"], 99)
    print(f"the stage takes {mean:.0f} microseconds a frame, and {high:.0f} at p99")


def main(strangers: Sequence[str]) -> None:
    learned, scored = learned_and_scored()
    lessons, general = study(GAME, learned, [], [ForecastTopic()]), load_general(FORECASTING.general)
    if any(lesson.record.mark in general.matches for lesson in study(GAME, scored, [], [])):
        general = learn_general(GAME, lessons)
    teams, matches = sorted({lesson.team for lesson in lessons}), list(map(GAME.read, scored))
    books = [train(GAME, [one for one in lessons if one.team == team], [ForecastTopic(general)]) for team in teams]
    examples, tally = joined([lesson.notes[SECTION] for lesson in lessons]), defaultdict(list)
    for match in matches:
        follow(match, (0, 1), books, general, tally)
    report(tally, examples)
    for stranger in strangers:
        print(f"\n{stranger}, left out of everything")
        met = {lesson.source for lesson in lessons if lesson.team == stranger}
        general, tally = learn_general(GAME, [one for one in lessons if one.source not in met]), defaultdict(list)
        for match in (match for match in matches if stranger in match.teams):
            follow(match, (match.teams.index(stranger),), [], general, tally)
        report(tally, examples)


if __name__ == "__main__":
    main(sys.argv[1:])
