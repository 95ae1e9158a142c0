"""Judging probabilities. Each pair is one that was given, and whether the thing happened."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...drawing.svg import line_chart

Pairs = Sequence[tuple[float, bool]]
BINS = 10
ENOUGH = 5
"""A bin with fewer pairs is left out of the plot."""


def reliability(pairs: Pairs) -> list[dict[str, float]]:
    """For each tenth of the scale that was used: how often, the mean probability, and how often it happened."""
    given, happened = np.array(pairs, float).reshape(-1, 2).T
    bins = np.minimum(given * BINS, BINS - 1).astype(int)
    groups = (bins == number for number in np.unique(bins))
    return [
        {"count": int(g.sum()), "said": float(given[g].mean()), "happened": float(happened[g].mean())} for g in groups
    ]


def calibration_error(pairs: Pairs) -> float | None:
    gaps = [row["count"] * abs(row["said"] - row["happened"]) for row in reliability(pairs)]
    return round(sum(gaps) / len(pairs), 4) if pairs else None


def average_precision(pairs: Pairs) -> float | None:
    given, happened = np.array(pairs, float).reshape(-1, 2).T
    ties = np.unique(-given, return_inverse=True)[1]
    hits, seen = np.bincount(ties, happened), np.bincount(ties)
    return round(float((hits * hits.cumsum() / seen.cumsum()).sum() / hits.sum()), 4) if happened.any() else None


def plot(curves: Mapping[str, Sequence[Mapping[str, float]]], team: str) -> str:
    series: dict[str, list[tuple[float, float | None]]] = {
        kind.capitalize(): [(row["said"], row["happened"]) for row in rows if row["count"] >= ENOUGH]
        for kind, rows in curves.items()
    }
    return line_chart(
        series | {"Perfect": [(0, 0), (1, 1)]},
        title=f"{team}: reliability on held-out matches",
        x_label="Probability given",
        y_label="Share that happened",
        x_range=(0, 1),
        y_range=(0, 1),
    )
