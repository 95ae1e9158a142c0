"""Recognising a side's plan: its agents are followed, seen through a lens, and matched against the templates."""

from .stage import PlanStage

__all__ = ["PlanStage"]
