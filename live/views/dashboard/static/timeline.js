// The timeline: scores, calls over danger, and each agent's group.

import { $, freshContext } from "./dom.js";
import { fill, path, stroke, tag } from "./shapes.js";
import { colours, font, groupColour, rem } from "./theme.js";

const REDRAW_MS = 400;
// The lanes are the slowest part of the page, so they wait until the field is on the screen.
const AFTER_FRAME_MS = 45;
const LEAST_FRAMES = 600;
// As shares of the height, to match the labels in the style sheet.
const CALLS = 0.2;
const GROUPS = 0.6;

export class Timeline {
  constructor(redraw) {
    this.size = { width: 0, height: 0 };
    this.drawnAt = -Infinity;
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      this.drawnAt = -Infinity;
      redraw();
    }).observe($("timeline"));
  }

  /** `length` is how many frames the match has, if that is known. */
  draw(match, index, length) {
    const frames = length ? length - match.first : roomFor(match.moments.length);
    const share = (frame) => Math.max(0, frame - match.first) / frames;
    Object.assign($("scrub"), { min: match.first, max: match.first + frames - 1, value: index });
    $("scrub").ariaValueText = `Time ${match.at(index)?.frame.time ?? 0}`;
    $("playhead").style.left = `${100 * share(index)}%`;
    $("unplayed").style.left = `${100 * share(match.last + 1)}%`;

    const content = [match, match.last, match.tally, frames];
    if (this.drawnAt > 0 && content.every((part, place) => part === this.content[place])) return;
    Object.assign(this, { content, match, frames, x: (frame) => share(frame) * this.size.width });
    const wait = Math.max(AFTER_FRAME_MS, this.drawnAt + REDRAW_MS - performance.now());
    this.timer ??= setTimeout(() => this.lanes(), wait);
  }

  lanes() {
    const { match, frames } = this;
    Object.assign(this, { timer: null, drawnAt: performance.now() });
    this.context = freshContext($("lanes"), this.size.width, this.size.height);
    if (!match.moments.length || !this.size.width) return;
    // Each pixel across stands for the frames from one of these to the next.
    const step = Math.max(1, Math.round(frames / this.size.width));
    const columns = Array.from({ length: Math.ceil(match.moments.length / step) }, (_, n) => match.first + n * step);
    this.clock(frames);
    this.danger(columns);
    this.groups(columns);
    this.remarks();
  }

  clock(frames) {
    const { context, match, size } = this;
    const every = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000].find((gap) => frames / gap <= 13) ?? 10000;
    context.fillStyle = colours.page;
    context.fillRect(0, CALLS * size.height, size.width, size.height);
    Object.assign(context, { font: font(0.7 * rem()), fillStyle: colours.muted, textBaseline: "middle" });
    let next = Math.ceil(match.moments[0].frame.time / every) * every;
    match.moments.forEach(({ frame }, offset) => {
      if (frame.time < next) return;
      const x = this.x(match.first + offset);
      context.fillText(next, x + 4, (CALLS * size.height) / 2);
      path(context, [[x, 0.04 * size.height], [x, GROUPS * size.height]]);
      stroke(context, colours.line, 1);
      next = (Math.floor(frame.time / every) + 1) * every;
    });
  }

  danger(columns) {
    const { context, match, size } = this;
    const [middle, reach] = [((CALLS + GROUPS) / 2) * size.height, ((GROUPS - CALLS) / 2) * size.height];
    for (const side of [0, 1]) {
      const height = (index) => (side ? 1 : -1) * reach * (match.at(index).forecasts[side]?.danger ?? 0);
      const points = columns.map((index) => [this.x(index), middle + height(index)]);
      path(context, [[0, middle], ...points, [points.at(-1)[0], middle]]);
      fill(context, `${match.sides[side]}80`);
    }
    path(context, [[0, middle], [size.width, middle]]);
    stroke(context, colours.line, 1);
  }

  groups(columns) {
    const { context, match, size } = this;
    const { rows } = match.moments[0].frame;
    const top = GROUPS * size.height + 2;
    const rowHeight = (size.height - top - 2) / (2 * rows);
    const runs = new Array(2 * rows).fill(null);
    const snap = (value) => Math.round(value * devicePixelRatio) / devicePixelRatio;
    const advance = (ids, x) => {
      runs.forEach((run, row) => {
        if (run?.id === ids[row]) return;
        if (run) {
          const [y0, y1] = [row, row + 1].map((edge) => snap(top + edge * rowHeight + (row < rows ? 0 : 2)));
          context.fillStyle = groupColour(run.id);
          context.fillRect(run.x, y0, x - run.x, y1 - y0);
        }
        runs[row] = ids[row] === undefined ? null : { id: ids[row], x };
      });
    };
    context.globalAlpha = 0.55;
    let previous;
    for (const index of columns) {
      const { groups } = match.at(index).held;
      if (groups === previous) continue;
      previous = groups;
      const ids = [];
      for (const { id, members } of groups) for (const [side, number] of members) ids[side * rows + number - 1] = id;
      advance(ids, snap(this.x(index)));
    }
    advance([], this.x(match.last + 1));
    context.globalAlpha = 1;
  }

  remarks() {
    const { context, match, size } = this;
    const [middle, tall] = [((CALLS + GROUPS) / 2) * size.height, 0.125 * size.height];
    for (const { kind, index, end, side, verdict } of match.remarks.values()) {
      if (index < match.first) continue;
      const x = this.x(index);
      if (kind === "call") {
        context.beginPath();
        context.roundRect(x, side ? middle + 2.5 : middle - 2.5 - tall, Math.max(4, this.x(end ?? match.last) - x), tall, 1.5);
        fill(context, verdict === "missed" ? colours.page : colours[verdict]);
        stroke(context, colours[verdict], 1.2);
      } else if (kind === "score" && match.at(index)) {
        const score = match.at(index).frame.score.join("–");
        path(context, [[x, 0.1 * size.height], [x, GROUPS * size.height]]);
        stroke(context, match.sides[side], 1.5);
        tag(context, [Math.min(x, size.width - rem()), (CALLS * size.height) / 2], score, 0.72 * rem(), match.sides[side]);
      }
    }
  }
}

/** The scale changes in a few large steps, not with every frame. */
function roomFor(frames) {
  let room = LEAST_FRAMES;
  while (room < frames) room = Math.ceil(room * 1.5);
  return room;
}
