"""The trial: playing battles, and summing up their scores."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from statistics import fmean, median
from typing import Any

from ...games.tanks.layout import PLANS
from ...models.runtime.progress import Progress
from ..evaluation.reliability import calibration_error
from ..parallel import parallel_map
from .duels import DEFENDERS, Duel, duel, gain_interval
from .elements import DELETED, ELEMENTS, PAPERS, Elements, score_elements

Figures = dict[str, Any]

METHODS = {"paper": "segmentation_ari", "euclidean": "euclidean_ari", "kmeans": "kmeans_ari"}
WARNINGS = (360, 240, 180, 120, 60, 0)
"""Seconds before the first shot."""


def run_trial(seeds: range, segmented: int, fog: bool, jobs: int | None, progress: Progress) -> Figures:
    """The paper's scenarios are played on the first `segmented` of the seeds, and never under `fog`."""

    def each[Task, Score](title: str, score: Callable[[Task], Score], tasks: Sequence[Task]) -> list[Score]:
        scores: list[Score] = []
        progress(title, 0, len(tasks))
        for result in parallel_map(score, tasks, jobs=jobs):
            scores.append(result)
            progress(title, len(scores), len(tasks))
        return scores

    figures: Figures = {"seeds": [seeds[0], seeds[-1]], "fog": fog}
    if few := seeds[:segmented]:
        figures |= _segmentation(
            {name: each(f"Segmenting {name}", score_elements, [(name, seed) for seed in few]) for name in ELEMENTS}
        )
    return figures | defence(each("Defending", partial(duel, fog=fog), seeds))


def _segmentation(elements: dict[str, list[Elements]]) -> Figures:
    def indices(scores: Sequence[Elements]) -> Figures:
        return {METHODS[method]: _mean(score.ari[method] for score in scores) for method in scores[0].ari}

    return {
        **indices([score for name in PAPERS for score in elements[name]]),
        "scenarios": {
            name: {
                "battles": len(scores),
                "elements": ELEMENTS[name],
                "elements_found": _mean(score.count == ELEMENTS[name] for score in scores),
                **indices(scores),
            }
            for name, scores in elements.items()
        },
        "kept_without_events": {
            str(share): _mean(score.kept[share] for score in elements["parallel"]) for share in DELETED
        },
    }


def defence(duels: Sequence[Duel]) -> Figures:
    by_plan = {plan: [each for each in duels if each.reading.plan == plan] for plan in PLANS}
    pairs = [(each.won["predicting"], each.won["reactive"]) for each in duels]
    readings = [each.reading for each in duels]
    return {
        **_calls_and_wins(duels),
        "plan_calibration": calibration_error([(p, plan == it.plan) for it in readings for plan, p in it.said if plan]),
        "win_rate_gain": _mean(predicting - reactive for predicting, reactive in pairs),
        "win_rate_gain_interval": [round(end, 4) for end in gain_interval(pairs)],
        "plans": {plan: _calls_and_wins(some) for plan, some in by_plan.items() if some},
    }


def _calls_and_wins(duels: Sequence[Duel]) -> Figures:
    readings = [each.reading for each in duels]
    right = [(at, it.fight.first_shot - at) for it in readings if (at := it.settled) is not None]
    accuracy = {str(ahead): _mean(it.before_shot(ahead) == it.plan for it in readings) for ahead in WARNINGS}
    return {
        "battles": len(duels),
        "plan_accuracy": accuracy["0"],
        "plan_accuracy_before_first_shot": accuracy,
        "call_settles_at": median(at for at, _ in right) if right else None,
        "call_settles_before_first_shot": median(ahead for _, ahead in right) if right else None,
        **{f"win_rate_{name}": _mean(each.won[name] for each in duels) for name in DEFENDERS},
    }


def _mean(values: Iterable[float]) -> float:
    return round(fmean(values), 4)


def in_words(figures: Figures) -> Iterator[str]:
    if "scenarios" in figures:
        yield f"{'Scenario':<14}{'battles':>8}{'right count':>13}{'ARI':>11}{'Euclidean':>11}{'k-means':>11}"
        for name, row in figures["scenarios"].items():
            indices = "".join(f"{row[key]:>11.2f}" if key in row else f"{'-':>11}" for key in METHODS.values())
            yield f"{name:<14}{row['battles']:>8}{row['elements_found']:>13.0%}{indices}"
        kept = (f"{kept:.1%} at {float(share):.0%}" for share, kept in figures["kept_without_events"].items())
        yield f"Points that keep their group as events are deleted: {', '.join(kept)}\n"
    yield f"{'':<22}{'Plan right, by time to the first shot':>42}{'Blue wins':>36}"
    ahead, names = "".join(f"{ahead:>5} s" for ahead in WARNINGS), "".join(f"{name:>12}" for name in DEFENDERS)
    yield f"{'Plan':<14}{'battles':>8}{ahead}{names}"
    for plan, row in {**figures["plans"], "all": figures}.items():
        right = "".join(f"{share:>7.0%}" for share in row["plan_accuracy_before_first_shot"].values())
        wins = "".join(f"{row[f'win_rate_{name}']:>12.1%}" for name in DEFENDERS)
        yield f"{plan:<14}{row['battles']:>8}{right}{wins}"
    gain, low, high = (100 * value for value in (figures["win_rate_gain"], *figures["win_rate_gain_interval"]))
    yield f"Prediction gains {gain:.1f} points (95% interval {low:.1f} to {high:.1f})."
    yield f"The top plan's probability has a calibration error of {figures['plan_calibration']} over whole battles."
