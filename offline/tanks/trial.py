"""The trial: playing battles, and summing up their scores."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean, median
from typing import Any, TypeVar

from ...games.tanks.layout import PLANS
from ...models.runtime.progress import Progress
from ..parallel import parallel_map
from .duels import Duel, duel, gain_interval
from .elements import DELETED, ELEMENTS, Elements, score_elements

Task = TypeVar("Task")
Score = TypeVar("Score")
Figures = dict[str, Any]

METHODS = {"paper": "segmentation_ari", "euclidean": "euclidean_ari", "kmeans": "kmeans_ari"}


def run_trial(seeds: range, segmented: int, jobs: int | None, progress: Progress) -> Figures:
    """The paper's scenarios are played on the first `segmented` of the seeds."""

    def each(title: str, score: Callable[[Task], Score], tasks: Sequence[Task]) -> list[Score]:
        scores: list[Score] = []
        progress(title, 0, len(tasks))
        for result in parallel_map(score, tasks, jobs=jobs):
            scores.append(result)
            progress(title, len(scores), len(tasks))
        return scores

    few = seeds[:segmented]
    elements = {name: each(f"Segmenting {name}", score_elements, [(name, seed) for seed in few]) for name in ELEMENTS}
    duels = each("Defending", duel, seeds)
    return {"seeds": [seeds[0], seeds[-1]], **_segmentation(elements), **_calls(duels), **_defence(duels)}


def _segmentation(elements: dict[str, list[Elements]]) -> Figures:
    def indices(scores: Sequence[Elements]) -> Figures:
        return {key: _mean(score.ari[method] for score in scores) for method, key in METHODS.items()}

    return {
        **indices([score for scores in elements.values() for score in scores]),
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


def _calls(duels: Sequence[Duel]) -> Figures:
    right = [(each.settled, each.first_shot - each.settled) for each in duels if each.settled is not None]
    return {
        "battles": len(duels),
        "plan_accuracy": _mean(each.settled is not None for each in duels),
        "call_settles_at": median(at for at, _ in right) if right else None,
        "call_settles_before_first_shot": median(ahead for _, ahead in right) if right else None,
    }


def _defence(duels: Sequence[Duel]) -> Figures:
    def rates(some: Sequence[Duel]) -> Figures:
        return {
            "win_rate_predicting": _mean(each.predicting_won for each in some),
            "win_rate_reactive": _mean(each.reactive_won for each in some),
        }

    by_plan = {plan: [each for each in duels if each.plan == plan] for plan in PLANS}
    return {
        **rates(duels),
        "win_rate_gain": _mean(each.predicting_won - each.reactive_won for each in duels),
        "win_rate_gain_interval": [round(end, 4) for end in gain_interval(duels)],
        "plans": {plan: _calls(some) | rates(some) for plan, some in by_plan.items() if some},
    }


def _mean(values: Iterable[float]) -> float:
    return round(fmean(values), 4)


def in_words(figures: Figures) -> Iterator[str]:
    yield f"{'Scenario':<13}{'battles':>8}{'right count':>13}{'ARI':>7}{'Euclidean':>11}{'k-means':>9}"
    for name, row in figures["scenarios"].items():
        paper, euclidean, means = (row[key] for key in METHODS.values())
        yield f"{name:<13}{row['battles']:>8}{row['elements_found']:>13.0%}{paper:>7.2f}{euclidean:>11.2f}{means:>9.2f}"
    kept = ", ".join(f"{kept:.1%} at {float(share):.0%}" for share, kept in figures["kept_without_events"].items())
    yield f"Points that keep their group as events are deleted: {kept}"
    yield ""
    yield f"{'Plan':<13}{'battles':>8}{'called':>8}{'settles':>9}{'warning':>9}{'predicting':>12}{'reactive':>10}"
    for name, row in {**figures["plans"], "all": figures}.items():
        at, ahead = (
            "-" if row[key] is None else f"{row[key]:.0f} s"
            for key in ("call_settles_at", "call_settles_before_first_shot")
        )
        wins = f"{row['win_rate_predicting']:>12.1%}{row['win_rate_reactive']:>10.1%}"
        yield f"{name:<13}{row['battles']:>8}{row['plan_accuracy']:>8.1%}{at:>9}{ahead:>9}{wins}"
    gain, low, high = (100 * value for value in (figures["win_rate_gain"], *figures["win_rate_gain_interval"]))
    yield f"Prediction gains {gain:.1f} points (95% interval {low:.1f} to {high:.1f})."
