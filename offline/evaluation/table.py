"""The live figures in words. The report and `playtell evaluate` show these same rows."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .scoring import EARLY

SHARES = (
    ("Next action named first", "action_top1", "the commonest action {commonest_action_top1:.0%}"),
    ("Receiver named first", "receiver_top1", "nearest team-mate {nearest_top1:.0%}, usual receiver {usual_top1:.0%}"),
    ("Receiver among the first three", "receiver_top3", ""),
    (f"Receiver named first, {EARLY} cycles early", "receiver_top1_3_early", ""),
    ("Danger, average precision", "danger_average_precision", "the base rate {danger_base_rate:.0%}"),
)
CALLS = {
    "play": "Calls that came true",
    "open_play": "  in open play",
    "restart_play": "  at restarts",
    "long_play": "  of two steps",
}
SAID = {"receiver": "receivers", "danger": "danger", "play": "calls"}


class FigureRow(NamedTuple):
    label: str
    value: str
    baseline: str
    """The simplest guess and how it does, or empty."""


def figure_rows(figures: dict[str, Any]) -> list[FigureRow]:
    known = {name: value for name, value in (figures | figures["baselines"]).items() if value is not None}
    rows = []
    for kind, label in CALLS.items():
        count, lead = known[f"{kind}s_per_side"], known.get(f"{kind}_lead_median")
        if count and (kind != "open_play" or known["restart_plays_per_side"]):
            value = f"{known[f'{kind}_precision']:.0%} of {count:.1f} a match"
            usual = known.get("commonest_step") if kind == "play" else None
            baseline = "" if usual is None else f"always calling their commonest step {usual:.0%}"
            rows.append(FigureRow(label, value + ("" if lead is None else f", {lead:g} ahead"), baseline))
    rows = rows or [FigureRow("Calls", "none was likely enough", "")]
    rows += [
        FigureRow(label, f"{known[name]:.0%}", base.format(**known)) for label, name, base in SHARES if name in known
    ]
    for kind in figures["reliability"]:
        rows.append(FigureRow(f"Calibration error of {SAID[kind]}", f"{known[f'{kind}_calibration_error']:.3f}", ""))
    return rows


def table(figures: dict[str, Any]) -> Iterator[str]:
    yield f"Live, on held-out matches in {figures['folds']} folds"
    for label, value, baseline in figure_rows(figures):
        yield f"{label:38}{value:31}{baseline and 'against ' + baseline}".rstrip()
    if seen := figures["seen_by_general_model"]:
        yield f"The general model has seen {seen} of these matches, so a smaller one, learned without them, stood in."
