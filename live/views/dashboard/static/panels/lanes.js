// The timeline's lanes: scores, calls over danger, each agent's group, and the clock.

import { circle, fill, path, stroke, tag, tagSize, write } from "../common/shapes.js";
import { colours, groupColour, rem } from "../common/theme.js";
import { verdictAt } from "../data/story.js";

// The top of each lane, as a share of the height, to match the labels in the style sheet.
const CALLS = 0.22;
const GROUPS = 0.54;
const CLOCK = 0.82;
const MOST_ROWS = 32;
/** The room that a label of the clock needs, in rem. */
const LABEL = 4.5;

export function drawLanes(lanes) {
  const { context, match, horizon, frames, width, height } = lanes;
  lanes.x = (index) => (Math.max(0, index - match.first) / frames) * width;
  // Each pixel across stands for the frames from one of these to the next.
  const step = Math.max(1, Math.round(frames / width));
  lanes.columns = Array.from({ length: Math.floor((horizon - match.first) / step) + 1 }, (_, n) => match.first + n * step);
  context.fillStyle = colours.page;
  context.fillRect(0, CALLS * height, width, (CLOCK - CALLS) * height);
  for (const lane of [clock, danger, groups, calls, scores]) lane(lanes);
}

function clock({ context, match, horizon, frames, width, height, x, columns }) {
  const time = (index) => match.at(index).frame.time;
  const rough = (((time(horizon) - time(match.first)) / (horizon - match.first)) * frames * LABEL * rem()) / width;
  if (!(rough > 0)) return;
  const power = 10 ** Math.floor(Math.log10(rough));
  const every = power * [1, 2, 5, 10].find((factor) => power * factor >= rough);
  let next = Math.floor(time(match.first) / every) + 1;
  let free = 0;
  for (const index of columns) {
    if (time(index) < next * every) continue;
    next = Math.floor(time(index) / every);
    const label = String(Number((next++ * every).toPrecision(12)));
    const half = tagSize(context, label, 0.72 * rem())[0] / 2;
    if (x(index) - half < free || x(index) + half > width) continue;
    free = x(index) + half;
    write(context, [x(index), ((1 + CLOCK) / 2) * height + 1], label, 0.72 * rem(), colours.muted);
    path(context, [[x(index), CALLS * height], [x(index), CLOCK * height + 2]]);
    stroke(context, colours.line, 1);
  }
}

function danger({ context, match, width, height, x, columns }) {
  const [middle, reach] = [((CALLS + GROUPS) / 2) * height, ((GROUPS - CALLS) / 2) * height];
  for (const side of [0, 1]) {
    const points = columns.map((index) => [x(index), middle + (side ? 1 : -1) * reach * (match.at(index).forecasts[side]?.danger ?? 0)]);
    path(context, [[0, middle], ...points, [points.at(-1)[0], middle]]);
    fill(context, `${colours.sides[side]}80`);
  }
  path(context, [[0, middle], [width, middle]]);
  stroke(context, colours.line, 1);
}

/** Of a large side, an even sample of its agents. */
function groups({ context, match, horizon, height, x, columns }) {
  const stride = Math.ceil(match.at(horizon).frame.rows / MOST_ROWS);
  const rows = Math.ceil(match.at(horizon).frame.rows / stride);
  const top = GROUPS * height + 1;
  const rowHeight = (CLOCK * height - top - 2) / (2 * rows);
  const runs = new Array(2 * rows).fill(null);
  const snap = (value) => Math.round(value * devicePixelRatio) / devicePixelRatio;
  const advance = (ids, across) => {
    runs.forEach((run, row) => {
      if (run?.id === ids[row]) return;
      if (run) {
        const [y0, y1] = [row, row + 1].map((edge) => snap(top + edge * rowHeight + (row < rows ? 0 : 2)));
        context.fillStyle = `${groupColour(run.id)}8c`;
        context.fillRect(run.x, y0, across - run.x, y1 - y0);
      }
      runs[row] = ids[row] === undefined ? null : { id: ids[row], x: across };
    });
  };
  let previous;
  for (const index of columns) {
    const { groups } = match.at(index).held;
    if (groups === previous) continue;
    previous = groups;
    const ids = [];
    for (const { id, members } of groups) {
      for (const [side, member] of members) ids[side * rows + Math.floor(match.row(side, member) / stride)] = id;
    }
    advance(ids, snap(x(index)));
  }
  advance([], x(horizon + 1));
}

const remarksOf = ({ match, horizon }, kind) =>
  [...match.story.remarks.values()].filter((r) => r.kind === kind && r.index >= match.first && r.index <= horizon);

/** A call that is open at the moment on the field is drawn as open. */
function calls(lanes) {
  const { context, index, horizon, height, x } = lanes;
  const [middle, tall] = [((CALLS + GROUPS) / 2) * height, 0.1 * height];
  for (const call of remarksOf(lanes, "call")) {
    const verdict = verdictAt(call, call.index <= index ? index : horizon);
    const length = Math.max(3, x(Math.min(call.end ?? horizon, horizon)) - x(call.index));
    context.beginPath();
    context.roundRect(x(call.index), call.side ? middle + 2 : middle - 2 - tall, length, tall, 1.5);
    fill(context, verdict === "missed" ? colours.page : colours[verdict]);
    stroke(context, colours[verdict], 1.2);
  }
}

/** Each has a tag with the score where there is room for one, and otherwise a dot. */
function scores(lanes) {
  const { context, match, width, height, x } = lanes;
  const [size, y] = [0.72 * rem(), (CALLS * height) / 2 - 1];
  const remarks = remarksOf(lanes, "score");
  let free = 0;
  remarks.forEach(({ index, side }, place) => {
    const score = match.at(index).frame.score.join("–");
    const half = tagSize(context, score, size)[0] / 2;
    const centre = Math.max(half, Math.min(x(index), width - half));
    const roomy = centre - half >= free && centre + half + size / 3 <= (remarks[place + 1] ? x(remarks[place + 1].index) : Infinity);
    free = roomy ? centre + half + 1 : x(index) + size / 3;
    path(context, [[x(index), y], [x(index), GROUPS * height]]);
    stroke(context, colours.sides[side], 1.2);
    if (roomy) return tag(context, [centre, y], score, size, colours.sides[side], colours.panel);
    circle(context, [x(index), y], size / 3);
    fill(context, colours.sides[side]);
  });
}
