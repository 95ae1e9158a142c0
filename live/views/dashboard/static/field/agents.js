// The agents and the objects.

import { circle, fill, path, stroke, write } from "../common/shapes.js";
import { ink } from "../common/theme.js";

const TRAIL = 10;
const OBJECT = 0.45;
/** In radii: how close the centres of two numbered agents, or of one and an object, may be drawn. */
const APART = 1.9;
const CLEAR = 1.15;
const ROUNDS = 30;
const LONGEST_ID = 3;

/** Each side's agents with the pixel `at` which each is drawn. Numbers that would cover each other are eased apart. */
export function placeAgents({ match, moment, camera, radius, numbered, objects }) {
  const sides = match.agents(moment).map((agents) => agents.map((agent) => agent && { ...agent, at: camera.place(agent) }));
  const places = numbered ? sides.flat().filter(Boolean).map(({ at }) => at) : [];
  for (let round = 0, moved = true; round < ROUNDS && moved; round++) {
    moved = false;
    places.forEach((place, count) => {
      for (const other of places.slice(0, count)) moved = part(place, other, APART * radius, 0.5, count) || moved;
      for (const object of objects) moved = part(place, object, CLEAR * radius, 0, count) || moved;
    });
  }
  return sides;
}

/** Moves two points `gap` apart, the second by `share` of the way. Those on one spot part at the angle `turn`. */
function part(first, second, gap, share, turn) {
  const distance = Math.hypot(first[0] - second[0], first[1] - second[1]);
  if (distance > gap - 0.1) return false;
  const angle = distance ? Math.atan2(first[1] - second[1], first[0] - second[0]) : turn;
  [Math.cos(angle), Math.sin(angle)].forEach((way, axis) => {
    first[axis] += way * (gap - distance) * (1 - share);
    second[axis] -= way * (gap - distance) * share;
  });
  return true;
}

export function drawAgents({ context, agents, radius, crowded, numbered }) {
  agents.forEach((side, number) => {
    context.beginPath();
    for (const { at: [x, y], heading } of side.filter(Boolean)) {
      const angle = (heading * Math.PI) / 180;
      const nose = crowded ? radius : 1.35 * radius;
      context.moveTo(x + nose * Math.cos(angle), y + nose * Math.sin(angle));
      context.arc(x, y, radius, angle + 0.7, angle - 0.7);
      context.closePath();
    }
    if (!crowded) stroke(context, ink.dark, 2.2);
    fill(context, ink.sides[number]);
  });
  if (!numbered) return;
  for (const { at, id } of agents.flat().filter(Boolean)) {
    const { length } = String(id);
    if (length <= LONGEST_ID) write(context, at, id, radius * Math.min(1.3, 2.4 / length), ink.dark);
  }
}

export function drawObjects({ context, match, index, camera, radius, objects }) {
  if (!objects.length) return;
  const moments = Array.from({ length: TRAIL }, (_, age) => match.at(index - age)).filter(Boolean);
  const trail = moments.filter(({ frame }) => frame.mode === moments[0].frame.mode).map((m) => match.objects(m));
  objects.forEach((object, row) => {
    context.globalCompositeOperation = "destination-over";
    for (let age = 1; age < trail.length; age++) {
      context.globalAlpha = 0.6 * (1 - age / TRAIL);
      path(context, [camera.place(trail[age - 1][row]), camera.place(trail[age][row])]);
      stroke(context, ink.light, 0.5 * radius * (1 - age / TRAIL));
    }
    Object.assign(context, { globalAlpha: 1, globalCompositeOperation: "source-over" });
    circle(context, object, OBJECT * radius);
    stroke(context, ink.dark, 3);
    fill(context, ink.light);
  });
}
