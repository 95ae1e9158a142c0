// Drawing on a canvas, in pixels. Points are [x, y].

import { font } from "./theme.js";

const SHADE = "#0c1117b0";

export function circle(context, [x, y], radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

export function path(context, points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

export function stroke(context, colour, width) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width });
  context.stroke();
}

export function fill(context, colour) {
  context.fillStyle = colour;
  context.fill();
}

export function write(context, [x, y], text, size, colour) {
  Object.assign(context, { font: font(size), fillStyle: colour, textAlign: "center", textBaseline: "alphabetic" });
  context.fillText(text, x, y + 0.36 * size);
}

export function tagSize(context, text, size) {
  context.font = font(size);
  return [Math.max(context.measureText(text).width + 0.7 * size, 1.35 * size), 1.35 * size];
}

/** Words on a rounded plate. */
export function tag(context, [x, y], text, size, plate, letters) {
  const [width, height] = tagSize(context, text, size);
  context.beginPath();
  context.roundRect(x - width / 2, y - height / 2, width, height, 0.3 * size);
  fill(context, plate);
  write(context, [x, y], text, size, letters);
}

export function dashed(context, pattern, colour, width) {
  context.setLineDash(pattern);
  stroke(context, colour, width);
  context.setLineDash([]);
}

export function arrow(context, from, to, colour, width, broken) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const head = Math.min(3.8 * width, length);
  context.save();
  context.translate(...from);
  context.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
  path(context, [[0, 0], [length - head, 0]]);
  context.lineCap = "butt";
  context.setLineDash(broken ? [2.4 * width, 1.7 * width] : []);
  stroke(context, SHADE, width + 2.5);
  stroke(context, colour, width);
  context.setLineDash([]);
  path(context, [[length, 0], [length - head, 0.5 * head], [length - head, -0.5 * head]]);
  context.closePath();
  stroke(context, SHADE, 2.5);
  fill(context, colour);
  context.restore();
}

/** The path of the convex hull of some points, `margin` out from them. */
export function hull(context, points, margin) {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const corners = [...halfHull(sorted), ...halfHull(sorted.toReversed())];
  if (corners.length < 2) return circle(context, points[0], margin);
  const outwards = (a, b) => Math.atan2(b[1] - a[1], b[0] - a[0]) - Math.PI / 2;
  context.beginPath();
  corners.forEach((corner, index) => {
    const [before, after] = [corners.at(index - 1), corners[(index + 1) % corners.length]];
    context.arc(...corner, margin, outwards(before, corner), outwards(corner, after));
  });
  context.closePath();
}

function halfHull(points) {
  const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const kept = [];
  for (const point of points) {
    while (kept.length > 1 && turn(kept.at(-2), kept.at(-1), point) <= 1e-6) kept.pop();
    kept.push(point);
  }
  return kept.slice(0, -1);
}
