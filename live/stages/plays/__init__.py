"""Calling plays: match the prefixes of a playbook's macroactions, weigh them, and follow each call to its verdict."""

from .stage import PlayStage

__all__ = ["PlayStage"]
