"""How soon and how well plans are told, in matches that they were not learned from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...drawing.svg import line_chart
from ...live.stages.plans.matcher import Matcher
from ...models.game import Game
from ...models.learned.plan import UNKNOWN
from ...models.learned.plan_lens import Array, Glance
from ..lesson import Lesson
from ..training.labels import Label
from ..training.plans.building import Exhibit, build, sort
from ..training.plans.fitting import fit
from ..training.plans.sightings import Passage
from ..training.plans.topic import exhibits
from .reliability import calibration_error

FOLDS = 5
MOMENTS = 21
"""Each example is judged at this many times, up to the length of the median example."""
SHOWN = 2
"""The table shows every so many of them."""


def evaluate(game: Game, lessons: Sequence[Lesson], labels: Sequence[Label] | None = None) -> dict[str, Any]:
    """Cross-validated by match. Without labels, the plans discovered in all the matches stand for the truth.

    It is empty for a game with attacks, and when there are fewer than two plans or three matches.
    """
    found, sigma = [] if game.strategist().attacks else exhibits(game, lessons, labels or ()), game.grouping.sigma
    if len({exhibit.source.match for exhibit in found}) < 3:
        return {}
    if not labels:
        names = {example: plan.name for plan in build(found, sigma).plans for example in plan.examples}
        found = [exhibit._replace(name=names[exhibit.source]) for exhibit in found]
    if len(plans := sorted({exhibit.name for exhibit in found})) < 2:
        return {}
    times = np.linspace(0, np.median([exhibit.source.end - exhibit.source.start for exhibit in found]), MOMENTS)
    matches = list(dict.fromkeys(exhibit.source.match for exhibit in sorted(found, key=lambda it: it.name)))
    rounds = []
    for fold in range(min(FOLDS, len(matches))):
        held = set(matches[fold::FOLDS])
        known, tried = ([it for it in found if (it.source.match in held) == wanted] for wanted in (False, True))
        truth = np.array([exhibit.name for exhibit in tried])
        rounds.append((truth, *_told(known, tried, times, sigma), _nearest(known, tried, times)))
    truth, told, probabilities, nearest = map(np.concatenate, zip(*rounds, strict=True))
    right, confusions = told == truth[:, None], Counter(zip(truth, told[:, MOMENTS // 2], strict=True))
    return {
        "plans": {
            "labelled": bool(labels),
            "examples": len(truth),
            "times": times.round(3).tolist(),
            "accuracy": right.mean(axis=0).round(4).tolist(),
            "nearest_neighbour": (nearest == truth[:, None]).mean(axis=0).round(4).tolist(),
            "calibration_error": calibration_error(list(zip(probabilities.flat, right.flat, strict=True))),
            "confusions": {plan: {said: confusions[plan, said] for said in [*plans, UNKNOWN]} for plan in plans},
        }
    }


def _told(known: Sequence[Exhibit], tried: Sequence[Exhibit], times: Array, sigma: float) -> tuple[Array, Array]:
    """[example, time]: the likeliest plan, and its probability. The last answer stands once an example has ended."""
    lens, alignment, typical, plans = sort(known, sigma)
    names = np.array([*dict.fromkeys(known[example].name for example in typical), UNKNOWN])
    passages = [exhibit.passage for exhibit in tried]
    wanted = np.array([_samples(passage, times) for passage in passages])
    matcher, beliefs = Matcher(fit(alignment, plans), (len(tried),)), []
    glances = [lens.glance(it.looks, it.spans) for it in passages]
    for sample in range(wanted.max() + 1):
        now = ([field[min(sample, len(field) - 1)] for field in glance] for glance in glances)
        matcher.update(Glance(*map(np.array, zip(*now, strict=True))))
        beliefs.append(matcher.belief().plans)
    chosen = np.array(beliefs)[wanted, np.arange(len(tried))[:, None]]
    return names[chosen.argmax(axis=-1)], chosen.max(axis=-1)


def _nearest(known: Sequence[Exhibit], tried: Sequence[Exhibit], times: Array) -> Array:
    """[example, time]: the plan of the known example whose centre and spread have been most alike so far."""

    def outline(passage: Passage) -> Array:
        look = passage.looks.at(_samples(passage, times))
        places, weights = np.stack([look.place.real, look.place.imag]), look.trust / look.trust.sum(axis=1)[:, None]
        centre = (places * weights).sum(axis=-1)
        return np.concatenate([centre, np.sqrt(((places - centre[..., None]) ** 2 * weights).sum(axis=-1))])

    outlines, names = np.array([outline(it.passage) for it in known]), np.array([it.name for it in known])
    gaps = (((outlines - outline(exhibit.passage)) ** 2).sum(axis=1).cumsum(axis=1) for exhibit in tried)
    return np.array([names[gap.argmin(axis=0)] for gap in gaps])


def _samples(passage: Passage, times: Array) -> Array:
    return np.searchsorted(passage.times - passage.times[0], times, "right") - 1


def table(figures: Mapping[str, Any]) -> list[str]:
    if not (plans := figures.get("plans")):
        return []
    truth = "its label" if plans["labelled"] else "the plan discovered with all the matches"
    lines = [
        f"Plans: how often the likeliest is {truth}, in {plans['examples']} held-out examples",
        f"{'Since its start':>16}{'playtell':>10}{'Nearest neighbour':>19}",
    ]
    rows = list(zip(plans["times"], plans["accuracy"], plans["nearest_neighbour"], strict=True))
    lines += [f"{time:16.4g}{ours:10.0%}{nearest:19.0%}" for time, ours, nearest in rows[::SHOWN]]
    lines += [f"Calibration error {plans['calibration_error']:.3f}", f"Told at {plans['times'][MOMENTS // 2]:.4g}:"]
    for plan, answers in plans["confusions"].items():
        told = sorted(((count, said) for said, count in answers.items() if count), reverse=True)
        words = [f"{count} {'right' if said == plan else f'as {said}'}" for count, said in told]
        lines.append(f"  {plan}: {', '.join(words)}")
    return lines


def plot(figures: Mapping[str, Any], team: str) -> str:
    plans = figures["plans"]
    return line_chart(
        {
            name: list(zip(plans["times"], plans[key], strict=True))
            for name, key in (("playtell", "accuracy"), ("Nearest neighbour", "nearest_neighbour"))
        },
        title=f"{team}: plans told in held-out matches",
        x_label="Time since the plan began",
        y_label="Share right",
        x_range=(0, plans["times"][-1]),
        y_range=(0, 1),
    )
