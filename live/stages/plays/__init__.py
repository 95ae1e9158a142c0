"""Calling plays: match a chain against the side's precedents, weigh its next legs, and follow each call to its end."""

from .stage import PlayStage

__all__ = ["PlayStage"]
