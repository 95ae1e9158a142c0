// The timeline: where the viewer is, and when its lanes are drawn again.

import { $, freshContext, setText } from "../common/dom.js";
import { drawLanes } from "./lanes.js";

const REDRAW_MS = 400;
// The lanes are the slowest part of the page, so they wait until the field is on the screen.
const AFTER_FRAME_MS = 45;
const LEAST_FRAMES = 600;

export class Timeline {
  constructor(redraw) {
    this.size = { width: 0, height: 0 };
    this.forget();
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      this.forget();
      redraw();
    }).observe($("timeline"));
  }

  forget() {
    Object.assign(this, { drawnAt: -Infinity, content: [] });
  }

  draw(match, index, horizon) {
    const length = match.pulse.log?.length;
    const seen = match.moments.length;
    const frames = length ? length - match.first : match.pulse.state === "ended" && seen ? seen : roomFor(seen);
    const share = (frame) => Math.max(0, frame - match.first) / frames;
    Object.assign($("scrub"), { min: match.first, max: match.first + frames - 1, value: index });
    $("scrub").ariaValueText = `${match.clock} ${match.at(index)?.frame.time ?? 0}`;
    $("playhead").style.left = $("later").style.left = `${100 * share(index)}%`;
    $("unplayed").style.left = `${100 * share(horizon + 1)}%`;
    setText($("score-lane"), match.point ? `${match.point}s` : "");
    setText($("clock-lane"), match.clock);

    const open = [...match.story.remarks.values()].filter((remark) => remark.index <= index && remark.end > index);
    const content = [match, horizon, match.story.tally, frames, open.map(({ id }) => id).join()];
    this.index = index;
    if (content.every((part, place) => part === this.content[place])) return;
    this.content = content;
    this.timer ??= setTimeout(() => this.lanes(), Math.max(AFTER_FRAME_MS, this.drawnAt + REDRAW_MS - performance.now()));
  }

  lanes() {
    const [match, horizon, , frames] = this.content;
    const { width, height } = this.size;
    Object.assign(this, { timer: null, drawnAt: performance.now() });
    const context = freshContext($("lanes"), width, height);
    if (match?.at(horizon) && width) drawLanes({ context, match, index: this.index, horizon, frames, width, height });
  }
}

/** The scale changes in a few large steps, not with every frame. */
function roomFor(frames) {
  let room = LEAST_FRAMES;
  while (room < frames) room = Math.ceil(room * 1.5);
  return room;
}
