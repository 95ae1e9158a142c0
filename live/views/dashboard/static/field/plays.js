// The play that was called, and the likely receivers.

import { likeliest, percent } from "../common/dom.js";
import { arrow, circle, dashed, stroke } from "../common/shapes.js";
import { ink } from "../common/theme.js";
import { LINGER, stepLetter, stepsOf } from "../data/story.js";

const LEAST_PROBABILITY = 0.08;

const fading = (call, index) => (call.verdict === "open" ? 1 : Math.min(1, 2.5 * (1 - (index - call.index) / LINGER)));

const placed = (camera, call) => stepsOf(call).map((step) => ({ ...step, from: camera.pixel(...step.from), to: camera.pixel(...step.to) }));

export function drawPlay({ context, camera, index, unit }, call) {
  const colour = ink[call.verdict];
  context.globalAlpha = fading(call, index);
  for (const { from, to, expected } of placed(camera, call)) {
    if (Math.hypot(to[0] - from[0], to[1] - from[1]) > 0.6 * unit) {
      arrow(context, from, to, colour, 0.25 * unit, expected);
    } else {
      circle(context, to, 1.1 * unit);
      dashed(context, expected ? [0.3 * unit, 0.4 * unit] : [], colour, 0.18 * unit);
    }
  }
  context.globalAlpha = 1;
}

/** The letters by which the banner lists an open call's steps. */
export function tagSteps({ camera, unit }, call, tags) {
  if (call.verdict !== "open") return;
  placed(camera, call).forEach(({ from, to, expected }, place) => {
    const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    const [plate, letters] = expected ? [ink.dark, ink.open] : [ink.open, ink.dark];
    tags.add(middle, 0.25 * unit, stepLetter(place), 0.72 * unit, plate, letters);
  });
}

/** Only for the side whose next agent is nearest the object: the other's next pass is a long way off. */
export function drawReceivers(scene, tags) {
  const { context, moment, agent, radius, unit } = scene;
  const side = sideInPlay(scene);
  const ring = radius + 0.28 * unit;
  for (const [id, probability] of likeliest(moment.forecasts[side]?.receivers, 3)) {
    const at = agent(side, id)?.at;
    if (!at || probability < LEAST_PROBABILITY) continue;
    context.globalCompositeOperation = "destination-over";
    context.beginPath();
    context.arc(...at, ring, -Math.PI / 2, (2 * probability - 0.5) * Math.PI);
    stroke(context, ink.light, 0.2 * unit);
    circle(context, at, ring);
    stroke(context, "#ffffff55", 0.1 * unit);
    context.globalCompositeOperation = "source-over";
    tags.add(at, ring + 0.1 * unit, percent(probability), (0.76 + 0.2 * probability) * unit, ink.light, ink.dark);
  }
}

function sideInPlay({ moment, agent, objects: [object] }) {
  const distances = moment.forecasts.map((forecast, side) => {
    const at = forecast && agent(side, forecast.agent)?.at;
    if (!forecast) return Infinity;
    return at && object ? Math.hypot(at[0] - object[0], at[1] - object[1]) : Number.MAX_VALUE;
  });
  return distances[1] < distances[0] ? 1 : 0;
}
