"""Drawing over a game's scenery, as SVG."""

import base64
import copy
import math
import struct
import zlib
from collections.abc import Iterable, Sequence

import numpy as np

from ..models.frame import Point
from ..models.scenery import Scenery
from .svg import CALL, INK, document, element, letter, path, text, words

BORDER = 30
"""Pixels that a close-up leaves round its subject."""
SPIRAL = 80
"""The most places that are tried for a labelled dot."""


def relief_image(relief: Sequence[Sequence[int]]) -> str:
    """Heights as the data address of a PNG, to lay over a background: pale where high, and lit from the top left."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    heights = np.array(relief, float)
    around = np.pad(heights, 1, "edge")
    slope = around[2:, 2:] - around[:-2, :-2]
    light = 0.22 * (heights - np.median(heights)) + 75 * np.tanh(slope / 22)
    pixels = np.stack([255 * (light > 0), np.abs(light) * np.where(light > 0, 0.8, 1.5)], axis=-1)
    rows = b"".join(b"\0" + row.tobytes() for row in pixels.clip(0, 255).astype(np.uint8))
    head = struct.pack(">IIBBBBB", len(relief[0]), len(relief), 8, 4, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return "data:image/png;base64," + base64.b64encode(png).decode()


class Canvas:
    """Draws over a scenery. Points are in the game's coordinates; sizes are in pixels of a picture `width` wide.

    >>> canvas = Canvas(Scenery((0, 0, 100, 50)), width=200)
    >>> canvas.arrow((10, 10), (60, 20), "white", tip="a through ball")
    >>> canvas.pixel((60, 20)), "a through ball" in canvas.svg()
    ((120.0, 40.0), True)
    """

    def __init__(self, scenery: Scenery, width: float = 900) -> None:
        self._left, self._top, right, bottom = scenery.bounds
        self.scale = width / (right - self._left)
        self.width, self.height = width, (bottom - self._top) * self.scale
        self._labelled: list[tuple[Point, float]] = []
        size = {"width": self.width, "height": self.height}
        self.parts = [element("rect", fill=scenery.background, **size)]
        if scenery.relief:
            self.parts.append(element("image", href=relief_image(scenery.relief), preserveAspectRatio="none", **size))
        for shape in scenery.shapes:
            style = {"fill": shape.fill or "none", "stroke": shape.stroke or None, "stroke_opacity": 0.55}
            if shape.radius:
                x, y = self.pixel(shape.points[0])
                self.parts.append(element("circle", cx=x, cy=y, r=shape.radius * self.scale, **style))
            else:
                points = path(map(self.pixel, shape.points))
                self.parts.append(element("polygon" if shape.fill else "polyline", points=points, **style))
            if shape.label:
                x, y = self.pixel(np.mean(shape.points, axis=0).tolist())
                # The middle of a round place is where agents stand and arrows meet.
                y -= 0.6 * shape.radius * self.scale
                self.parts.append(words(x, y, shape.label, max(11, width / 50), "#c9d4df", "middle"))

    def pixel(self, point: Sequence[float]) -> Point:
        return (float(point[0]) - self._left) * self.scale, (float(point[1]) - self._top) * self.scale

    def line(
        self,
        points: Iterable[Sequence[float]],
        colour: str,
        width: float = 2,
        *,
        dashed: bool = False,
        opacity: float = 1,
        tip: str = "",
    ) -> None:
        """A `tip` shows under the pointer."""
        self._add([self._stroke(map(self.pixel, points), colour, width, dashed)], opacity, tip)

    def arrow(
        self,
        origin: Sequence[float],
        destination: Sequence[float],
        colour: str,
        width: float = 3,
        *,
        dashed: bool = False,
        opacity: float = 1,
        gap: float = 0,
        tip: str = "",
    ) -> None:
        """It stops `gap` short of its destination, to leave room for a dot there."""
        (x0, y0), (x1, y1) = self.pixel(origin), self.pixel(destination)
        length = math.hypot(x1 - x0, y1 - y0) - gap
        if length <= 0:
            return
        angle, head = math.atan2(y1 - y0, x1 - x0), min(length, 6 + 2.2 * width)

        def at(along: float, across: float = 0) -> Point:
            cos, sin = math.cos(angle), math.sin(angle)
            return x0 + along * cos - across * sin, y0 + along * sin + across * cos

        barbs = [at(length), at(length - head, head * 0.45), at(length - head, -head * 0.45)]
        shaft = self._stroke([at(0), at(length - head)], colour, width, dashed)
        self._add([shaft, element("polygon", points=path(barbs), fill=colour)], opacity, tip)

    def dot(
        self,
        point: Sequence[float],
        colour: str,
        radius: float = 5,
        *,
        label: str = "",
        opacity: float = 1,
        tip: str = "",
    ) -> None:
        """A short `label`, such as a number, is written inside it. It then gives way to others that have one."""
        x, y = self._free_place(self.pixel(point), radius) if label else self.pixel(point)
        parts = [element("circle", cx=x, cy=y, r=radius, fill=colour, stroke=INK if label else None)]
        if label:
            size = radius * min(1.25, 2.6 / len(label))
            parts.append(words(x, y, label, size, INK, "middle", font_weight=700))
        self._add(parts, opacity, tip)

    def play(self, steps: Sequence[tuple[Point, Point]]) -> None:
        """Steps from origin to destination, lettered from A."""
        for origin, destination in steps:
            self.arrow(origin, destination, CALL, gap=8)
        for index, (origin, _) in enumerate(steps):
            self.dot(origin, CALL, 9.5, label=letter(index))

    def share(self, name: str) -> str:
        """Markup to put in a page once. It holds what is drawn so far, which this canvas and its copies refer to."""
        shared = element("defs", element("g", "".join(self.parts), id=name))
        self.parts = [element("use", href=f"#{name}")]
        return element("svg", shared, style="position:absolute;width:0;height:0", aria_hidden="true")

    def copy(self) -> Canvas:
        """Another canvas with all that is drawn so far."""
        other = copy.copy(self)
        other.parts, other._labelled = list(self.parts), list(self._labelled)
        return other

    def svg(self, title: str = "") -> str:
        """`title` names the picture for those who cannot see it."""
        return document(self.width, self.height, self.parts, title)

    def close_up(self, points: Sequence[Sequence[float]], least: float, title: str = "") -> str:
        """Only the part round `points`, in the whole picture's shape and at least the share `least` of its width."""
        pixels, size = np.array([self.pixel(point) for point in points]), np.array([self.width, self.height])
        low, high = pixels.min(axis=0), pixels.max(axis=0)
        window = size * min(1, max(least, *((high - low + 2 * BORDER) / size)))
        left, top = np.clip((low + high - window) / 2, 0, size - window)
        return document(window[0], window[1], self.parts, title, (left, top))

    def _free_place(self, wanted: Point, radius: float) -> Point:
        """The first place on a spiral from `wanted` that is in the picture and clear of every labelled dot."""
        for turn in range(SPIRAL):
            x, y = (wanted[axis] + radius * turn / 8 * wave(turn) for axis, wave in enumerate((math.cos, math.sin)))
            place = min(max(x, radius), self.width - radius), min(max(y, radius), self.height - radius)
            if all(math.dist(place, other) >= radius + size for other, size in self._labelled):
                break
        self._labelled.append((place, radius))
        return place

    def _stroke(self, pixels: Iterable[Point], colour: str, width: float, dashed: bool) -> str:
        return element(
            "polyline",
            points=path(pixels),
            fill="none",
            stroke=colour,
            stroke_width=width,
            stroke_linejoin="round",
            stroke_dasharray=f"{2 * width:.1f} {1.5 * width:.1f}" if dashed else None,
        )

    def _add(self, parts: list[str], opacity: float, tip: str) -> None:
        content = "".join([element("title", text(tip)), *parts] if tip else parts)
        self.parts.append(element("g", content, opacity=round(opacity, 2)) if tip or opacity < 1 else content)
