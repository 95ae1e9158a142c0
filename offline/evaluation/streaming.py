"""How a team's live forecasts and calls fare in held-out matches, judged by the actions that the detector sees."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Any

import numpy as np

from ...live.recognizer import Recognizer
from ...live.stages.forecast import ForecastStage
from ...live.stages.groups import SegmentStage
from ...live.stages.plays import PlayStage
from ...models.action import Scene
from ...models.forecast import Forecast
from ...models.frame import PRESENT
from ...models.game import Game
from ...models.learned.forecast_model import Forecasting, load_general
from ...models.message import SIDES, Message
from ...models.playbook import Playbook
from ...models.taxonomy import Taxonomies
from ..corpus.finding import read_match
from ..parallel import parallel_map
from ..training.forecast.examples import labels
from ..training.lesson import Lesson
from ..training.trainer import train
from .heldout import held_out
from .reliability import average_precision, calibration_error, reliability

FOLDS = 3
EARLY = 3
TASK = "Replaying held-out matches"
Foresight = dict[str, list[Any]]


def evaluate(
    game: Game,
    lessons: Sequence[Lesson],
    taxonomies: Taxonomies | None = None,
    jobs: int | None = None,
    progress: Callable[[str, int, int], None] = lambda task, done, total: None,
) -> dict[str, Any]:
    """All the lessons are taken to be of one team."""
    lessons = [replace(lesson, team=lessons[0].team) for lesson in lessons]
    sources = list(dict.fromkeys(lesson.source for lesson in lessons))
    tasks = (
        (source, [lesson.record.side for lesson in lessons if lesson.source == source], playbooks[0])
        for source, playbooks in held_out(game, lessons, sources, FOLDS, learn=partial(train, taxonomies=taxonomies))
    )
    tally: Foresight = defaultdict(list)
    progress(TASK, 0, len(sources))
    for done, part in enumerate(parallel_map(_follow, tasks, jobs=jobs), 1):
        for name, values in part.items():
            tally[name] += values
        progress(TASK, done, len(sources))
    forecasting = game.forecasting()
    known = set(load_general(forecasting.general).matches if forecasting else ())
    return {
        "folds": min(FOLDS, len(sources)),
        "seen_by_general_model": sum(lesson.record.mark in known for lesson in lessons),
        **_figures(tally, len(lessons)),
    }


def _follow(task: tuple[str, list[int], Playbook]) -> Foresight:
    source, sides, playbook = task
    game, match = read_match(source)
    playbook = replace(playbook, teams=[match.teams[side] for side in sides])
    stages = ForecastStage, PlayStage, SegmentStage
    recognizer = Recognizer(game, [playbook], sides=[SIDES[side] for side in sides], stages=stages)
    messages, forecasts = [], []
    for frame in match.frames():
        messages += recognizer.update(frame)
        forecasts.append(recognizer.board.forecasts.copy())
    scenes, tally = list(game.detector().scenes(match)), defaultdict[str, list[Any]](list)
    _judge_calls(game, [*messages, *recognizer.close()], tally)
    for side in sides:
        own = [both[side] for both in forecasts]
        _judge_actions(playbook, scenes, own, side, tally)
        if forecasting := game.forecasting():
            _judge_passes(forecasting, playbook, scenes, own, side, tally)
    return tally


def _judge_calls(game: Game, messages: Sequence[Message], tally: Foresight) -> None:
    calls: dict[int, Message] = {}
    latest: dict[str, int] = {}
    for message in messages:
        if message["type"] == "action" and game.call_kind(message["action"]):
            latest[message["side"]] = message["start"]
        elif message["type"] == "play" and message["state"] == "announced":
            calls[message["run"]] = message
        elif message["type"] == "play" and message["state"] != "advanced":
            call = calls[message["run"]]
            tally["play"].append((call["probability"], message["state"] == "completed"))
            if message["state"] == "completed":
                tally["lead"].append(latest[message["side"]] - call["time"])


def _judge_actions(
    playbook: Playbook, scenes: Sequence[Scene], forecasts: Sequence[Forecast | None], side: int, tally: Foresight
) -> None:
    counts = Counter(action.name for record in playbook.matches for action in record.actions if not action.beside)
    for action in (action for scene in scenes for action in scene.settled if action.side == side and not action.beside):
        forecast = forecasts[action.index]
        tally["action_top1"].append(bool(forecast and next(iter(forecast.actions), "") == action.name))
        tally["commonest_action_top1"].append(counts[action.name] == max(counts.values(), default=None))


def _judge_passes(
    forecasting: Forecasting,
    playbook: Playbook,
    scenes: Sequence[Scene],
    forecasts: Sequence[Forecast | None],
    side: int,
    tally: Foresight,
) -> None:
    truth = labels(forecasting, scenes, side)
    habits = Counter((a.agent, a.target) for m in playbook.matches for a in m.actions if a.name in forecasting.passes)
    for action in (a for scene in scenes for a in scene.settled if a.side == side and a.name in forecasting.passes):
        now, before = (forecasts[max(action.index - lead, 0)] or Forecast(None, {}) for lead in (0, EARLY))
        tally["receiver"].append((max(now.receivers.values(), default=0.0), now.receiver == action.target))
        tally["receiver_top3"].append(action.target in list(now.receivers)[:3])
        tally["receiver_top1_3_early"].append(before.receiver == action.target)
        team = scenes[action.index].frame.agents[side]
        mates = [row + 1 for row in np.flatnonzero(team[:, PRESENT]).tolist() if row + 1 != action.agent]
        gaps = np.hypot(*(team[:, :2] - action.origin).T)
        tally["nearest_top1"].append(min(mates, key=lambda n: gaps[n - 1], default=None) == action.target)
        tally["usual_top1"].append(max(mates, key=lambda n: habits[action.agent, n], default=None) == action.target)
    for forecast, judged, shot in zip(forecasts, truth["touched_last"], truth["danger"].tolist(), strict=True):
        if forecast and judged:
            tally["danger"].append((forecast.danger, shot))


def _figures(tally: Foresight, sides: int) -> dict[str, Any]:
    def share(values: Sequence[bool]) -> float | None:
        return round(sum(values) / len(values), 4) if values else None

    kinds = ("receiver", "danger", "play")
    rates = {kind: share([happened for _, happened in tally[kind]]) for kind in kinds}
    return {
        "action_top1": share(tally["action_top1"]),
        "passes": len(tally["receiver"]),
        "receiver_top1": rates["receiver"],
        "receiver_top3": share(tally["receiver_top3"]),
        "receiver_top1_3_early": share(tally["receiver_top1_3_early"]),
        "danger_average_precision": average_precision(tally["danger"]),
        "plays_per_side": round(len(tally["play"]) / sides, 2),
        "play_precision": rates["play"],
        "play_lead_median": median(tally["lead"]) if tally["lead"] else None,
        **{f"{kind}_calibration_error": calibration_error(tally[kind]) for kind in kinds},
        "baselines": {
            **{name: share(tally[name]) for name in ("commonest_action_top1", "nearest_top1", "usual_top1")},
            "danger_base_rate": rates["danger"],
        },
        "reliability": {kind: reliability(tally[kind]) for kind in kinds if tally[kind]},
    }


def table(figures: dict[str, Any]) -> Iterator[str]:
    known = {name: value for name, value in (figures | figures["baselines"]).items() if value is not None}
    rows = [
        ("Next action, top 1", "action_top1", "the commonest action {commonest_action_top1:.3f}"),
        ("Receiver, top 1", "receiver_top1", "nearest team-mate {nearest_top1:.3f}, usual receiver {usual_top1:.3f}"),
        ("Receiver, top 3", "receiver_top3", ""),
        (f"Receiver {EARLY} cycles early", "receiver_top1_3_early", ""),
        ("Danger, average precision", "danger_average_precision", "the base rate {danger_base_rate:.3f}"),
        ("Calls a match", "plays_per_side", ""),
        ("Calls that came true", "play_precision", ""),
        ("Their median lead", "play_lead_median", ""),
        *((f"Calibration error, {kind}", f"{kind}_calibration_error", "") for kind in figures["reliability"]),
    ]
    yield f"Live, on held-out matches in {figures['folds']} folds"
    for label, name, baseline in rows:
        if name in known:
            yield f"{label:30}{round(known[name], 3):<7g}{baseline and 'against ' + baseline.format(**known)}".rstrip()
    if seen := figures["seen_by_general_model"]:
        yield f"The general model was learned from {seen} of these matches, so these figures are too kind."
