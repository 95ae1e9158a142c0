"""From the counts of the protocol to F-measures, their table and the plot of the paper's Figure 14."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...drawing.svg import line_chart
from ...models.learned.distance import Doubles
from ..masda.actiongraph import Indices

LABELS = {
    "visual": "By its path",
    "symbolic": "By its rules",
    "both": "By path and rules",
    "voted": "By path and neighbours",
    "always": "Always saying yes",
}
MODELS = tuple(LABELS)
"""The paper's three, one of this project's, and always answering "strategic"."""
PAPERS = MODELS[:3]
ENOUGH = 20
"""The positive and the negative test examples that a macroaction needs for a level to count."""


def f_measure(counts: Indices) -> Doubles:
    hits, false_alarms, misses, _ = np.moveaxis(counts, -1, 0)
    return 2 * hits / np.maximum(2 * hits + false_alarms + misses, 1)


def summarise(counts: Indices, levels: Sequence[int]) -> dict[str, Any]:
    """`counts` is [fold, level, macroaction, model, cell]. The strongest macroaction is the first.

    The cells are true positives, false positives, false negatives and true negatives.
    """
    figures: dict[str, Any] = {}
    for key, part in (("best", counts[:, :, :1]), ("top10", counts)):
        rows = [_row(level, part[:, index]) for index, level in enumerate(levels)] if part.size else []
        entries = [(row, model) for row in rows if row["counted"] for model in MODELS[:-1]]
        best = max(entries, key=lambda entry: entry[0][entry[1]], default=None)
        figures[f"paper_f_{key}"] = best and best[0][best[1]]
        figures[f"paper_models_f_{key}"] = max((row[model] for row, model in entries if model in PAPERS), default=None)
        figures[f"always_strategic_f_{key}"] = best and best[0]["always"]
        figures[key] = {"level": best and best[0]["level"], "model": best and best[1], "levels": rows}
    return figures


def _row(level: int, counts: Indices) -> dict[str, Any]:
    """Each macroaction's counts are summed over the folds, and the macroactions' F-measures are averaged."""
    pooled = counts.sum(axis=0)
    positives, negatives = pooled[:, -1, 0], pooled[:, -1, 1]
    return {
        "level": level,
        "counted": bool(min(positives.min(), negatives.min()) >= ENOUGH),
        "positives": int(positives.sum()),
        "negatives": int(negatives.sum()),
        **dict(zip(MODELS, f_measure(pooled).mean(axis=0).tolist(), strict=True)),
    }


def table(figures: dict[str, Any]) -> Iterator[str]:
    if not figures["macroactions"]:
        yield "No chain of three actions ends in the game's best outcome, so the paper's protocol has nothing to test."
        return
    names = {"best": "Strongest macroaction", "top10": f"Mean of the {len(figures['macroactions'])} strongest"}
    yield f"F-measure, leaving out each of {figures['matches']} matches in turn"
    yield "     " + "".join(f"   {name:57}" for name in names.values()).rstrip()
    yield "level" + ("   " + "".join(f"{name:>9}" for name in MODELS) + "  pos.  neg.") * 2
    for rows in zip(*(figures[key]["levels"] for key in names), strict=True):
        yield f"{rows[0]['level']:5}" + "".join(
            f"  {' ' if row['counted'] else '*'}{''.join(f'{row[model]:9.3f}' for model in MODELS)}"
            f"{row['positives']:6}{row['negatives']:6}"
            for row in rows
        )
    yield f"* fewer than {ENOUGH} positive or {ENOUGH} negative test examples for a macroaction: does not count"
    for key, name in names.items():
        if figures[key]["level"] is None:
            yield f"{name}: no level has enough test examples"
        else:
            yield (
                f"{name}: F {figures[f'paper_f_{key}']:.3f} at level {figures[key]['level']} ({figures[key]['model']});"
                f' always answering "strategic" scores {figures[f"always_strategic_f_{key}"]:.3f} there;'
                f" the best of the paper's own three models is {figures[f'paper_models_f_{key}']:.3f}"
            )


def plot(figures: dict[str, Any], team: str) -> str:
    """Figure 14 as SVG. A level that does not count is left blank."""
    series = {
        label: [(row["level"], row[model] if row["counted"] else None) for row in figures["best"]["levels"]]
        for model, label in LABELS.items()
    }
    return line_chart(
        series,
        title=f"{team}: is their strongest attack recognised in a new match?",
        note="Each match is left out in turn, and its actions near the attack are sorted into part of it or not."
        " The F-measure is 1 if all that belong are found and nothing else is.",
        empty=f"Too few matches: no level has {ENOUGH} actions in the attack and {ENOUGH} near it to test on.",
        x_label="Level: how unlike two actions may be and still count as one step",
        y_label="F-measure",
        x_range=(1, 25),
        y_range=(0, 1),
    )
