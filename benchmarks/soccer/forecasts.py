"""Soccer's forecasts, plans and routes beside their simplest baselines.

Playbooks are learned from the logs in PLAYTELL_MATCHES, and scored on those in PLAYTELL_SCORED by the server's own
record. `python -m benchmarks.soccer.forecasts TEAM...` also scores each of those teams with a model that never saw it.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from benchmarks.common import match_logs, setting
from playtell.games.soccer import Soccer
from playtell.games.soccer.forecast.plans import PRESSING
from playtell.games.soccer.forecast.records import STATE_FEATURES
from playtell.games.soccer.pitch import GOALIE
from playtell.live.stages.board import Board
from playtell.live.stages.forecast import ForecastStage
from playtell.live.stages.samples import SampleStage
from playtell.models.frame import PRESENT, Match
from playtell.models.grouping import Courses
from playtell.models.learned.forecast_model import SECTION, ForecastModel, load_general
from playtell.models.message import SIDES
from playtell.models.playbook import Playbook
from playtell.offline.evaluation.reliability import average_precision, calibration_error
from playtell.offline.evaluation.scoring import Score
from playtell.offline.training.forecast.examples import joined
from playtell.offline.training.forecast.general import learn_general
from playtell.offline.training.forecast.labels import Columns
from playtell.offline.training.forecast.topic import ForecastTopic
from playtell.offline.training.study import study
from playtell.offline.training.trainer import train

GAME = Soccer()
FORECASTING = GAME.forecasting()
AHEAD = 20
SPOTS = np.array([(x, y) for x in (-48, -32, -16, 0, 12, 22, 30, 35, 37, 42, 50) for y in (0, 9, 18, 22, 31)])
ROUTES = ("players", "keeping the stated velocity", "repeating the last step", "ball", "standing still")
"""The server states a player's velocity after its decay, so it is 0.4 of the last step."""


def learned_and_scored() -> tuple[list[Path], list[Path]]:
    scored = sorted(Path(setting("PLAYTELL_SCORED")).glob("*.rcg*"))
    return [log for log in match_logs() if log.name not in {one.name for one in scored}], scored


def nearness(balls: np.ndarray) -> np.ndarray:
    """The ball's place, in the side's view, as features for a logistic regression."""
    places = np.column_stack([balls[:, 0], np.abs(balls[:, 1])])
    smooth = np.exp(-((places[:, None] - SPOTS) ** 2).sum(axis=2) / 100)
    level, wide = places[:, 0] >= 36, places[:, 1] > 20.16
    return np.column_stack([smooth, level & wide, level & ~wide, places[:, 0] / 50])


def follow(match: Match, sides: Sequence[int], books: list[Playbook], general: ForecastModel) -> list[Score]:
    """A score for each of the sides."""
    scenes, board = list(GAME.detector().scenes(match)), Board(GAME, tuple(sides), books)
    board.named = [next((book for book in books if book.team == team), None) for team in match.teams]
    sampler, stage, messages, samples = SampleStage(board), ForecastStage(board, general), [], []
    for scene in scenes:
        sampler.update(scene)
        messages += [message | {"time": scene.frame.time} for message in stage.update(scene)]
        if board.sampled:
            samples.append((scene.index, board.plans.copy(), board.courses.copy()))
    reference, scores = GAME.reference(match), [Score() for _ in sides]
    for side, score in zip(sides, scores, strict=True):
        said = [message for message in messages if message["side"] == SIDES[side]]
        actions = [action for action in reference.actions if action.side == side]
        score.judge_receivers(match, said, [], [action for action in actions if action.name in FORECASTING.handovers])
        shots = [action.start for action in actions if action.name in FORECASTING.attempts]
        score.judge_danger(said, reference, side, shots, FORECASTING.horizon)
        # The same cycles once more, with the ball's place where the danger stood.
        balls, placed = [GAME.orient(side, ball) for ball in match.objects[:, 0, :2].tolist()], Score()
        places = [{"type": "forecast", "time": t, "danger": ball} for t, ball in zip(match.times, balls, strict=True)]
        placed.judge_danger(places, reference, side, shots, FORECASTING.horizon)
        score.seen["place"] = [ball for ball, _ in placed.seen["danger"]]
        followed = FORECASTING.plans_followed(scenes, side)
        for index, plans, courses in samples:
            if 0 <= followed[index] < PRESSING:
                score.seen["plan"].append((followed[index], *balls[index], *list(plans[side].values())[:PRESSING]))
            if set(match.modes[index : index + AHEAD + 1]) == {"play_on"} and 0 < index < len(match) - AHEAD:
                score.seen["route"].append(route_errors(match, side, index, courses[side]))
    return scores


def route_errors(match: Match, side: int, index: int, courses: Courses) -> list[float]:
    """In the order of ROUTES."""
    before, now, then = match.agents[[index - 1, index, index + AHEAD], side]
    moment, outfield = courses.ahead.index(AHEAD), (now[:, PRESENT] > 0) & (now[:, GOALIE] == 0)
    kept = (now[:, :2] + AHEAD * velocity for velocity in (now[:, 2:4], (now - before)[:, :2]))
    players = [np.hypot(*(guess - then[:, :2]).T)[outfield].mean() for guess in (courses.agents[:, moment], *kept)]
    ball, rolled = match.objects[[index, index + AHEAD], 0, :2]
    return [*players, *(np.hypot(*(guess - rolled)) for guess in (courses.objects[0, moment], ball))]


def by_place(examples: Columns, label: str, chosen: np.ndarray) -> LogisticRegression:
    """The baseline that knows the ball's place alone."""
    balls = examples["state"][chosen][:, [STATE_FEATURES.names.index(name) for name in ("ball_x", "ball_y")]]
    model = LogisticRegression(max_iter=300)
    return model.fit(nearness(balls.astype(float)), examples[label][chosen], examples["stride"][chosen])


def report(title: str, scores: Sequence[Score], danger: LogisticRegression, plan: LogisticRegression) -> None:
    score = Score()
    for part in scores:
        score.add(part)
    seen = score.seen
    print(f"{title}: {len(scores)} sides, {len(seen['receiver_top1'])} passes")
    names = ("receiver_top1", "receiver_top3", "receiver_top1_3_early", "nearest_top1")
    print(" ", *(f"{name} {np.mean(seen[name]):.3f}," for name in names), end=" ")
    print("calibration error", calibration_error(seen["receiver"]))
    shots = [shot for _, shot in seen["danger"]]
    plain = list(zip(danger.predict_proba(nearness(np.array(seen["place"])))[:, 1].tolist(), shots, strict=True))
    for name, pairs in ((f"danger, at a base rate of {np.mean(shots):.3f}", seen["danger"]), ("by place", plain)):
        print(f"  {name}: average precision {average_precision(pairs)}, calibration error {calibration_error(pairs)}")
    followed, balls, stated = np.split(np.array(seen["plan"]), [1, 3], axis=1)
    stated /= stated.sum(axis=1, keepdims=True)
    ours, theirs = (
        log_loss(followed, p, labels=range(PRESSING)) for p in (stated, plan.predict_proba(nearness(balls)))
    )
    error = calibration_error(list(zip(stated.max(axis=1), stated.argmax(axis=1) == followed[:, 0], strict=True)))
    print(f"  the attack's plan: log loss {ours:.3f}, calibration error {error}; by place {theirs:.3f}")
    errors = (f"{name} {error:.2f}" for name, error in zip(ROUTES, np.mean(seen["route"], axis=0), strict=True))
    print(f"  metres off, {AHEAD} cycles on:", ", ".join(errors), flush=True)


def main(strangers: Sequence[str]) -> None:
    learned, scored = learned_and_scored()
    lessons, general = study(GAME, learned, [], [ForecastTopic()]), load_general(FORECASTING.general)
    matches = list(map(GAME.read, scored))
    if any(lesson.record.mark in general.matches for lesson in study(GAME, scored, [], [])):
        general = learn_general(GAME, lessons)
    teams = sorted({team for match in matches for team in match.teams} & {lesson.team for lesson in lessons})
    books = [train(GAME, [one for one in lessons if one.team == team], [ForecastTopic(general)]) for team in teams]
    examples = joined([lesson.notes[SECTION] for lesson in lessons])
    attacking = (examples["plan"] >= 0) & (examples["plan"] < PRESSING)
    baselines = by_place(examples, "danger", examples["touched_last"]), by_place(examples, "plan", attacking)
    scores = [
        pair for match in matches for pair in zip(match.teams, follow(match, (0, 1), books, general), strict=True)
    ]
    report("All", [score for _, score in scores], *baselines)
    for team in teams:
        report(team, [score for name, score in scores if name == team], *baselines)
    for stranger in strangers:
        met = {lesson.source for lesson in lessons if lesson.team == stranger}
        general = learn_general(GAME, [one for one in lessons if one.source not in met])
        own = [follow(one, [one.teams.index(stranger)], [], general)[0] for one in matches if stranger in one.teams]
        report(f"{stranger}, left out of everything", own, *baselines)


if __name__ == "__main__":
    main(sys.argv[1:])
