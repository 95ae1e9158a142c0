"""The live view: a web page, served from a thread beside the recognizer."""

from .server import Dashboard

__all__ = ["Dashboard"]
