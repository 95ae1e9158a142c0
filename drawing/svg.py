"""Pictures as SVG: colours, elements and a line chart. Text is always escaped."""

import math
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from ..models.frame import Point

PALETTE = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#0072b2", "#d55e00", "#bbbbbb")
"""Okabe and Ito's colours, which colour-blind readers can tell apart. The first two are the sides' colours."""
CALL = PALETTE[4]
INK = "#1b2430"
MUTED = "#5c6875"
FONT = "system-ui, sans-serif"
LETTER, LINE = 7, 18
"""The room that a chart leaves for a letter and for a line of its words."""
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


def document(width: float, height: float, parts: Iterable[str], title: str = "", corner: Point = (0, 0)) -> str:
    """A whole picture, to save as a file or to put in a page. `corner` is its top left."""
    return element(
        "svg",
        "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{corner[0]:.0f} {corner[1]:.0f} {width:.0f} {height:.0f}",
        font_family=FONT,
        role="img",
        aria_label=title or None,
    )


def path(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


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
    note: str = "",
    empty: str = "There is nothing to plot.",
    x_label: str = "",
    y_label: str = "",
    x_range: tuple[float, float] | None = None,
    y_range: tuple[float, float] | None = None,
    width: float = 760,
    height: float = 420,
) -> str:
    """One line of (x, y) points for each name, with axes and a legend. A y of None or NaN leaves a gap.

    `note` explains the chart under its title. With no point to draw, `empty` says why in place of the grid.
    """
    runs = {name: _runs(points) for name, points in series.items()}
    known = [point for pieces in runs.values() for piece in pieces for point in piece]
    x0, x1 = x_range or _extent([x for x, _ in known])
    y0, y1 = y_range or _extent([y for _, y in known])
    left, right, top = 62.0, width - 20, 46.0 if title else 18.0
    parts = [words(left, 22.0, title, 16, INK, "start", font_weight=600)] if title else []
    for line in textwrap.wrap(note if known else f"{empty} {note}", int((right - left) / LETTER)):
        parts.append(words(left, top, line, 13, MUTED, "start"))
        top, height = top + LINE, height + LINE
    height = height if known else top + LINE
    parts.insert(0, element("rect", width=width, height=height, fill="#ffffff"))
    if not known:
        return document(width, height, parts, title)
    top += 6 * bool(note)
    styles, x = [], left
    for index, name in enumerate(runs):
        style = {"stroke": colour((5, 6, 2, 3, 1, 0, 7)[index % 7]), "stroke_dasharray": DASHES[index % len(DASHES)]}
        styles.append(style)
        if x > left and x + 34 + LETTER * len(name) > right:
            x, top = left, top + 20
        parts.append(element("line", x1=x, x2=x + 28, y1=top, y2=top, stroke_width=2.5, **style))
        parts.append(words(x + 34, top, name, 13, INK, "start"))
        x += 54 + LETTER * len(name)
    top, bottom = top + 22, height - 48

    def pixel(x: float, y: float) -> Point:
        return left + (x - x0) / (x1 - x0) * (right - left), bottom - (y - y0) / (y1 - y0) * (bottom - top)

    for value in ticks(y0, y1):
        y = pixel(x0, value)[1]
        parts.append(element("line", x1=left, x2=right, y1=y, y2=y, stroke="#e3e7eb"))
        parts.append(words(left - 8, y, f"{value:g}", 12, MUTED, "end"))
    parts += [words(pixel(value, y0)[0], bottom + 14, f"{value:g}", 12, MUTED, "middle") for value in ticks(x0, x1)]
    axes = path([(left, top), (left, bottom), (right, bottom)])
    parts.append(element("polyline", points=axes, fill="none", stroke=MUTED))
    parts.append(words((left + right) / 2, height - 14, x_label, 13, INK, "middle"))
    parts.append(words(-(top + bottom) / 2, 14.0, y_label, 13, INK, "middle", transform="rotate(-90)"))
    for style, pieces in zip(styles, runs.values(), strict=True):
        for piece in pieces:
            pixels = [pixel(*point) for point in piece]
            parts.append(element("polyline", points=path(pixels), fill="none", stroke_width=2.5, **style))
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
