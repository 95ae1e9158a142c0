"""The scouting report: one self-contained page about one team."""

from .page import is_report, render

__all__ = ["is_report", "render"]
