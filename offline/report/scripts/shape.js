// The team's shape round an object that the reader drags.

/** In cells: how far from the object the frames that count lie. */
const REACH = 0.45;
/** A cell with this many frames counts in full, and fewer near the object are too few to trust. */
const PLENTY = 20;
const KEY_STEP = 12;
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The mean place of each row while the object was near `at`, and how many frames were near. The last row is the object's. */
function shapeAt(cells, at) {
  const gaps = cells.map(({ places }) => Math.hypot(places.at(-1)[0] - at[0], places.at(-1)[1] - at[1]) / data.shape.cell);
  const nearest = Math.min(...gaps);
  const weights = cells.map(({ count }, cell) => Math.min(count, PLENTY) * Math.exp((nearest ** 2 - gaps[cell] ** 2) / (2 * REACH ** 2)));
  const places = cells[0].places.map((_, row) => {
    const sum = (term) => cells.reduce((total, { places }, cell) => total + (places[row] ? weights[cell] * term(places[row]) : 0), 0);
    const weight = sum(() => 1);
    return weight ? [sum(([x]) => x) / weight, sum(([, y]) => y) / weight] : null;
  });
  return { places, frames: cells.reduce((total, { count }, cell) => total + (gaps[cell] < 1 ? count : 0), 0) };
}

/** Returns a function that draws one phase with the object at a place. */
function shapePitch(figure, cells, onMove) {
  const stage = figure.querySelector("svg");
  const { rear, scale } = data.shape;
  const space = add(stage, "rect", { x: rear ?? 0, height: data.size[1], fill: "#f0e442", "fill-opacity": 0.13 });
  const line = add(stage, "line", { y2: data.size[1], stroke: "#f0e442", "stroke-width": 1.5, "stroke-dasharray": "6 4" });
  const object = disc(stage, "#fff", 6);
  add(object, "circle", { r: 14, fill: "#ffffff22", stroke: "#fff", "stroke-width": 1.5, "stroke-dasharray": "4 3" });
  const team = add(stage, "g");
  const discs = cells[0].places.slice(0, -2).map((_, row) => disc(team, data.colours[0], 8.5, String(row + 1)));

  const drag = (event) => {
    const box = stage.getBoundingClientRect();
    onMove(() => [event.clientX - box.left, event.clientY - box.top].map((value) => (value * data.size[0]) / box.width));
  };
  stage.addEventListener("pointerdown", (event) => {
    stage.setPointerCapture(event.pointerId);
    drag(event);
  });
  stage.addEventListener("pointermove", (event) => stage.hasPointerCapture(event.pointerId) && drag(event));
  stage.addEventListener("keydown", (event) => {
    if (!KEYS[event.key]) return;
    event.preventDefault();
    onMove((at) => at.map((value, axis) => value + KEY_STEP * KEYS[event.key][axis]));
  });

  return (at) => {
    const { places, frames } = shapeAt(cells, at);
    discs.forEach((node, row) => move(node, places[row]));
    move(object, at);
    move(line, places.at(-2) && [places.at(-2)[0], 0]);
    const depth = places.at(-2) ? Math.max(0, places.at(-2)[0] - rear) : 0;
    set(space, { width: depth });
    set(team, { opacity: frames < PLENTY ? 0.45 : 1 });
    for (const node of figure.querySelectorAll(".depth")) node.textContent = Math.round(depth / scale);
    figure.querySelector(".support").textContent = `${frames < PLENTY ? "Rarely seen" : "Seen"} near here: ${frames.toLocaleString("en")} ${frames === 1 ? "frame" : "frames"}.`;
  };
}

if (data.shape) {
  let at = [0.55 * data.size[0], 0.3 * data.size[1]];
  const moveObject = (change) => {
    at = change(at).map((value, axis) => Math.max(0, Math.min(data.size[axis], value)));
    for (const draw of pitches) draw(at);
  };
  const pitches = [...document.querySelectorAll("[data-phase]")].map((figure) => shapePitch(figure, data.shape.phases[figure.dataset.phase], moveObject));
  moveObject((place) => place);
}
