"""SVG pictures and HTML pages, for any game."""

lazy from .canvas import Canvas
lazy from .page import template

__all__ = ["Canvas", "template"]
