"""Pictures as SVG: a canvas over a game's scenery, and a line chart. Text is always escaped."""

import base64
import copy
import math
import struct
import zlib
from collections.abc import Iterable, Mapping, Sequence
from html import escape

import numpy as np

from ..models.frame import Point
from ..models.scenery import Scenery

PALETTE = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#0072b2", "#d55e00", "#bbbbbb")
"""Okabe and Ito's colours, which colour-blind readers can tell apart. The first two are the sides' colours."""
CALL = PALETTE[4]
INK = "#1b2430"
MUTED = "#5c6875"
FONT = "system-ui, sans-serif"
DASHES = (None, "7 4", "2 4", "9 3 2 3")


def colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def letter(index: int) -> str:
    """Steps are lettered, since numbers are agents'."""
    return chr(ord("A") + index % 26)


def element(tag: str, content: str = "", /, **attributes: object) -> str:
    """`content` is markup. In an attribute's name `_` stands for `-`, and a value of None leaves it out."""
    pairs = "".join(
        f' {name.replace("_", "-")}="{text(round(value, 1) if isinstance(value, float) and abs(value) > 1 else value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{pairs}>{content}</{tag}>" if content else f"<{tag}{pairs}/>"


def text(value: object) -> str:
    """Any value as markup that shows it. XML has no way to write control characters, so they are replaced."""
    return escape("".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in str(value)))


def document(width: float, height: float, parts: Iterable[str], title: str = "") -> str:
    """A whole picture, to save as a file or to put in a page."""
    return element(
        "svg",
        "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        font_family=FONT,
        role="img",
        aria_label=title or None,
    )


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


def _path(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


class Canvas:
    """Draws over a scenery. Points are in the game's coordinates; sizes are in pixels of a picture `width` wide.

    >>> canvas = Canvas(game.scenery({}))
    >>> canvas.arrow((0, 0), (30, -10), colour(0), tip="a through ball")
    >>> Path("play.svg").write_text(canvas.svg())
    """

    def __init__(self, scenery: Scenery, width: float = 900) -> None:
        self._left, self._top, right, bottom = scenery.bounds
        self.scale = width / (right - self._left)
        self.width, self.height = width, (bottom - self._top) * self.scale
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
                points = _path(map(self.pixel, shape.points))
                self.parts.append(element("polygon" if shape.fill else "polyline", points=points, **style))
            if shape.label:
                x, y = self.pixel(np.mean(shape.points, axis=0).tolist())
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
        self._add([shaft, element("polygon", points=_path(barbs), fill=colour)], opacity, tip)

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
        """A short `label`, such as a number, is written inside it."""
        x, y = self.pixel(point)
        parts = [element("circle", cx=x, cy=y, r=radius, fill=colour, stroke=INK if label else None)]
        if label:
            size = radius * min(1.25, 2.6 / len(label))
            parts.append(words(x, y, label, size, INK, "middle", font_weight=700))
        self._add(parts, opacity, tip)

    def label(
        self,
        point: Sequence[float],
        caption: str,
        colour: str = "#ffffff",
        size: float = 14,
        *,
        anchor: str = "middle",
        shift: Point = (0, 0),
    ) -> None:
        """`anchor` is `start`, `middle` or `end`, and `shift` moves the words by pixels."""
        x, y = self.pixel(point)
        halo = {"stroke": INK, "stroke_width": size / 5, "stroke_linejoin": "round", "paint_order": "stroke"}
        self.parts.append(words(x + shift[0], y + shift[1], caption, size, colour, anchor, **halo))

    def play(self, steps: Sequence[tuple[Point, Point]], done: int | None = None) -> None:
        """Steps from origin to destination, lettered from A. Those after the first `done` are dashed."""
        for index, (origin, destination) in enumerate(steps):
            self.arrow(origin, destination, CALL, dashed=done is not None and index >= done, gap=7)
        for index, (origin, _) in enumerate(steps):
            self.dot(origin, CALL, 8, label=letter(index))

    def share(self, name: str) -> str:
        """Markup to put in a page once. It holds what is drawn so far, which this canvas and its copies refer to."""
        shared = element("defs", element("g", "".join(self.parts), id=name))
        self.parts = [element("use", href=f"#{name}")]
        return element("svg", shared, style="position:absolute;width:0;height:0", aria_hidden="true")

    def copy(self) -> "Canvas":
        """Another canvas with all that is drawn so far."""
        other = copy.copy(self)
        other.parts = list(self.parts)
        return other

    def svg(self, title: str = "") -> str:
        """`title` names the picture for those who cannot see it."""
        return document(self.width, self.height, self.parts, title)

    def _stroke(self, pixels: Iterable[Point], colour: str, width: float, dashed: bool) -> str:
        return element(
            "polyline",
            points=_path(pixels),
            fill="none",
            stroke=colour,
            stroke_width=width,
            stroke_linejoin="round",
            stroke_dasharray=f"{2 * width:.1f} {1.5 * width:.1f}" if dashed else None,
        )

    def _add(self, parts: list[str], opacity: float, tip: str) -> None:
        content = "".join([element("title", text(tip)), *parts] if tip else parts)
        self.parts.append(element("g", content, opacity=round(opacity, 2)) if tip or opacity < 1 else content)


def words(x: float, y: float, value: object, size: float, fill: str, anchor: str, **more: object) -> str:
    return element("text", text(value), x=x, y=y + 0.35 * size, font_size=size, fill=fill, text_anchor=anchor, **more)


def ticks(low: float, high: float) -> list[float]:
    """About six round values from `low` to `high`."""
    rough = (high - low) / 6
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [round(n * step, 10) for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def line_chart(
    series: Mapping[str, Iterable[tuple[float, float | None]]],
    *,
    title: str = "",
    x_label: str = "",
    y_label: str = "",
    x_range: tuple[float, float] | None = None,
    y_range: tuple[float, float] | None = None,
    width: float = 760,
    height: float = 420,
) -> str:
    """One line of (x, y) points for each name, with axes and a legend. A y of None or NaN leaves a gap."""
    runs = {name: _runs(points) for name, points in series.items()}
    known = [point for pieces in runs.values() for piece in pieces for point in piece]
    x0, x1 = x_range or _extent([x for x, _ in known])
    y0, y1 = y_range or _extent([y for _, y in known])
    left, right, top = 62.0, width - 20, 46.0 if title else 18.0
    parts = [element("rect", width=width, height=height, fill="#ffffff")]
    if title:
        parts.append(words(left, 22.0, title, 16, INK, "start", font_weight=600))
    styles, x = [], left
    for index, name in enumerate(runs):
        style = {"stroke": colour((5, 6, 2, 3, 1, 0, 7)[index % 7]), "stroke_dasharray": DASHES[index % len(DASHES)]}
        styles.append(style)
        if x > left and x + 34 + 7 * len(name) > right:
            x, top = left, top + 20
        parts.append(element("line", x1=x, x2=x + 28, y1=top, y2=top, stroke_width=2.5, **style))
        parts.append(words(x + 34, top, name, 13, INK, "start"))
        x += 54 + 7 * len(name)
    top, bottom = top + 22, height - 48

    def pixel(x: float, y: float) -> Point:
        return left + (x - x0) / (x1 - x0) * (right - left), bottom - (y - y0) / (y1 - y0) * (bottom - top)

    for value in ticks(y0, y1):
        y = pixel(x0, value)[1]
        parts.append(element("line", x1=left, x2=right, y1=y, y2=y, stroke="#e3e7eb"))
        parts.append(words(left - 8, y, f"{value:g}", 12, MUTED, "end"))
    parts += [words(pixel(value, y0)[0], bottom + 14, f"{value:g}", 12, MUTED, "middle") for value in ticks(x0, x1)]
    axes = _path([(left, top), (left, bottom), (right, bottom)])
    parts.append(element("polyline", points=axes, fill="none", stroke=MUTED))
    parts.append(words((left + right) / 2, height - 14, x_label, 13, INK, "middle"))
    parts.append(words(-(top + bottom) / 2, 14.0, y_label, 13, INK, "middle", transform="rotate(-90)"))
    for style, pieces in zip(styles, runs.values(), strict=True):
        for piece in pieces:
            pixels = [pixel(*point) for point in piece]
            parts.append(element("polyline", points=_path(pixels), fill="none", stroke_width=2.5, **style))
            if len(pixels) <= 40:
                parts += [element("circle", cx=x, cy=y, r=3, fill=style["stroke"]) for x, y in pixels]
    return document(width, height, parts, title)


def _runs(points: Iterable[tuple[float, float | None]]) -> list[list[Point]]:
    pieces: list[list[Point]] = [[]]
    for x, y in points:
        if y is None or not math.isfinite(y):
            pieces.append([])
        else:
            pieces[-1].append((float(x), float(y)))
    return [piece for piece in pieces if piece]


def _extent(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values, default=0.0), max(values, default=1.0)
    return (low, high) if high > low else (low - 0.5, high + 0.5)
