// How the probabilities of some of a side's plans have moved, up to the moment on the field.

import { freshContext } from "../common/dom.js";
import { fill, path, stroke } from "../common/shapes.js";
import { colours } from "../common/theme.js";

/** In a game with a ball a plan lasts seconds. In others it lasts the match. */
const POSSESSIONS = 200;
const LEAST_FRAMES = 60;
const INSET = 1.5;

/** The first frame that the picture shows. */
export const trendStart = (match, index) => Math.max(match.first, match.at(index).frame.objects ? index - POSSESSIONS : 0);

/** `plans` are pairs of name and colour, the likeliest first. */
export function drawTrend(canvas, match, index, side, plans) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const context = freshContext(canvas, width, height);
  const start = trendStart(match, index);
  const frames = Math.max(LEAST_FRAMES, index - start);
  const y = (probability) => height - INSET - (height - 2 * INSET) * probability;
  path(context, [[0, y(0.5)], [width, y(0.5)]]);
  stroke(context, colours.line, 1);
  const columns = [];
  for (let back = 0; back <= index - start; back += Math.ceil(frames / (width || 1))) {
    columns.push([width * (1 - back / frames), match.at(index - back).held.plans[side]]);
  }
  context.lineJoin = "round";
  for (const [name, colour] of plans.toReversed()) {
    const points = columns.map(([x, held]) => [x, y(held?.[name] ?? 0)]);
    path(context, [[width, height], ...points, [points.at(-1)[0], height]]);
    fill(context, `${colour}26`);
    path(context, points);
    stroke(context, colour, 1.6);
  }
}
