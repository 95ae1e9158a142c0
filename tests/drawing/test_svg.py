import base64
import zlib
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from playtell.drawing.canvas import Canvas, relief_image
from playtell.drawing.svg import line_chart, ticks
from playtell.models.scenery import Scenery, Shape

FIELD = Scenery((-50, -25, 50, 25), shapes=[Shape([(0, 0)], 10, stroke="white")])


def found(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def test_the_canvas_maps_game_coordinates_to_pixels():
    canvas = Canvas(FIELD, 1000)
    canvas.dot((25, -20), "red")
    canvas.arrow((0, 0), (10, 0), "red", gap=4)
    ring, dot = found(canvas.svg(), "circle")
    assert [float(ring.get(key)) for key in ("cx", "cy", "r")] == [500, 250, 100]
    assert [float(dot.get(key)) for key in ("cx", "cy")] == [750, 50]
    assert found(canvas.svg(), "polygon")[0].get("points").startswith("596.0,250.0")


@given(st.text(min_size=1) | st.just('"><script>&amp;\0'))
def test_text_stays_text(words):
    canvas = Canvas(FIELD)
    canvas.dot((0, 0), words, label=words, tip=words)
    (label,) = found(canvas.svg(words), "text")
    assert len(label) == 0 and len(label.text) == len(words)
    assert label.text == words or not words.isprintable()


def test_a_chart_leaves_a_gap_where_a_value_is_missing():
    svg = line_chart({"a<b": [(0, 0), (1, 0.5), (2, None), (3, 1)]}, y_range=(0, 1), width=400, height=300)
    _axes, first, second = found(svg, "polyline")
    assert first.get("points") == "62.0,252.0 168.0,146.0"
    assert second.get("points") == "380.0,40.0"
    assert "a<b" in [label.text for label in found(svg, "text")]


def test_ticks_are_round():
    assert ticks(0, 1) == [0, 0.2, 0.4, 0.6, 0.8, 1]
    assert ticks(1, 25) == [5, 10, 15, 20, 25]


def test_relief_is_lit_from_the_top_left():
    png = base64.b64decode(relief_image([[0, 0, 0], [0, 90, 0], [0, 0, 0]]).partition(",")[2])
    pixels = zlib.decompressobj().decompress(png.partition(b"IDAT")[2])
    top, middle, bottom = (list(pixels[start + 1 : start + 7]) for start in (0, 7, 14))
    assert (top, middle, bottom) == ([255, 59, 0, 0, 0, 0], [0, 0, 255, 15, 0, 0], [0, 0, 0, 0, 0, 112])


def test_a_chart_explains_itself_and_says_why_it_is_empty():
    note = "A long explanation. " * 12
    full = line_chart({"a": [(0, 0), (1, 1)]}, note=note, empty="Too few.")
    assert " ".join(label.text for label in found(full, "text")[:3]) == note.strip()
    empty = line_chart({"a": [(0, None)]}, title="Title", empty="Too few.")
    assert [label.text for label in found(empty, "text")] == ["Title", "Too few."]
    assert not found(empty, "line")


def test_a_close_up_holds_its_subject_and_stays_on_the_field():
    canvas = Canvas(FIELD, 1000)
    assert 'viewBox="600 0 400 200"' in canvas.close_up([(45, -24), (49, -20)], 0.4)
    assert 'viewBox="70 35 860 430"' in canvas.close_up([(-40, 0), (40, 0)], 0.4)
