// Where agents are expected to go, as ghost runs, and where the coach told them to be.

import { circle, dashed, fill, path, stroke } from "../common/shapes.js";
import { ink } from "../common/theme.js";

/** In radii. A ghost nearer to its group than this would only blur it. */
const SHORTEST = 2.5;

export function drawRoutes(scene) {
  const { moment, agent, radius, unit, objects } = scene;
  const routes = moment.held.routes;
  routes.forEach((message, side) => {
    for (const { members, route } of message?.groups ?? []) {
      const points = members.map((id) => agent(side, id)?.at).filter(Boolean);
      const centre = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
      if (points.length) ghost(scene, centre, route, ink.sides[side], Math.max(0.7 * radius, 0.3 * unit));
    }
  });
  const newest = routes.filter((message) => message?.objects).sort((a, b) => b.frame - a.frame)[0];
  objects.forEach((object, row) => ghost(scene, object, newest?.objects[row] ?? [], ink.light, 0.4 * radius));
}

/** From where something is now, along what is left of its route. */
function ghost({ context, moment, camera, radius, unit }, from, route, colour, size) {
  const ahead = route.filter(([time]) => time > moment.frame.time).map(([, x, y]) => camera.pixel(x, y));
  if (!ahead.some(([x, y]) => Math.hypot(x - from[0], y - from[1]) > SHORTEST * radius)) return;
  path(context, [from, ...ahead]);
  dashed(context, [0.01, 0.36 * unit], `${colour}b3`, 0.16 * unit);
  circle(context, ahead.at(-1), size);
  fill(context, `${colour}33`);
  stroke(context, `${colour}99`, 0.07 * unit);
}

export function drawAdvice({ context, moment, camera, agent, radius, unit }) {
  moment.held.advice.forEach((advice, side) => {
    if (!advice || moment.frame.time > advice.until) return;
    const marks = (advice.marks ?? []).map(([own, other]) => [agent(side, own)?.at, agent(1 - side, other)?.at]);
    const spots = (advice.spots ?? []).map(([own, x, y]) => [agent(side, own)?.at, camera.pixel(x, y)]);
    for (const ends of [...marks, ...spots].filter((pair) => pair.every(Boolean))) {
      path(context, ends);
      stroke(context, ink.advice, 0.11 * unit);
      const [[x, y], half] = [ends[1], radius + 0.2 * unit];
      context.beginPath();
      context.roundRect(x - half, y - half, 2 * half, 2 * half, 0.2 * unit);
      stroke(context, ink.advice, 0.11 * unit);
    }
  });
}
