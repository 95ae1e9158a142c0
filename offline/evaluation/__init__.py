"""Evaluation on held-out matches: as a live stream, by MASDA's section 4.2, and of plans."""

from .evaluator import evaluate
from .streaming import live_figures
from .table import figure_rows

__all__ = ["evaluate", "figure_rows", "live_figures"]
