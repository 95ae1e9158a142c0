// Which frame is shown: the newest, or an earlier one, paused or playing on.

import { $, clamp, element } from "./dom.js";
import { steer } from "./stream.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
/** Frames shown before a call or a score that is jumped to. */
const BUILD_UP = { call: 15, score: 50 };

export class Transport {
  constructor(redraw) {
    this.redraw = redraw;
    /** The frame shown, or null to follow the newest. */
    this.position = null;
    this.stopped = false;
    this.ownSpeed = 1;
    /** The length, speed and pause of the log, if the source is one. They are the same for every viewer. */
    this.log = null;

    $("pause").addEventListener("click", () => this.toggle());
    $("live").addEventListener("click", () => this.goLive());
    $("previous").addEventListener("click", () => this.toCall(-1));
    $("next").addEventListener("click", () => this.toCall(1));
    $("speed").addEventListener("change", () => this.setSpeed(Number($("speed").value)));
    const scrub = $("scrub");
    scrub.addEventListener("input", () => this.go(Math.min((this.wanted = scrub.valueAsNumber), this.match.last), true));
    scrub.addEventListener("change", () => this.release());
    scrub.addEventListener("pointerup", () => this.release());
  }

  open(match) {
    const same = match.number === this.match?.number && match.stream === this.match.stream;
    if (!same) Object.assign(this, { position: null, stopped: false });
    this.match = match;
  }

  get index() {
    return clamp(this.position ?? Infinity, this.match.first, this.match.last);
  }

  get live() {
    return this.position === null;
  }

  get paused() {
    return this.live ? Boolean(this.log?.paused) : this.stopped;
  }

  get speed() {
    return this.log?.speed || this.ownSpeed;
  }

  /** At the newest frame of a log, the log itself pauses. Anywhere else only this view does. */
  toggle() {
    if (this.live && this.log && !this.ended) steer({ paused: !this.log.paused });
    else this.go(this.live && this.ended ? this.match.first : this.index, this.live ? !this.ended : !this.stopped);
  }

  go(index, stopped = this.paused) {
    Object.assign(this, { position: clamp(index, this.match.first, this.match.last), stopped });
    clearTimeout(this.timer);
    if (!stopped) this.playOn(performance.now(), this.position);
    this.redraw();
  }

  goLive() {
    if (this.log?.paused) steer({ paused: false });
    this.follow();
  }

  follow() {
    clearTimeout(this.timer);
    Object.assign(this, { position: null, stopped: false });
    this.redraw();
  }

  /** Past the newest frame, a log is skipped through to get there. */
  seek(index, stopped) {
    if (index <= this.match.last) return this.go(index, stopped);
    if (this.log) steer({ seek: index + 1 });
    this.follow();
  }

  release() {
    if (this.wanted > this.match.last) this.seek(this.wanted);
    this.wanted = undefined;
  }

  toRemark({ kind, index }) {
    this.go(index - (BUILD_UP[kind] ?? 0), false);
    this.chosen = index;
  }

  toCall(direction) {
    const calls = [...this.match.remarks.values()].filter(({ kind, index }) => kind === "call" && index >= this.match.first);
    const inChosen = !this.live && Math.abs(this.index - this.chosen) <= BUILD_UP.call;
    const from = inChosen ? this.chosen : this.index;
    const call = direction > 0 ? calls.find(({ index }) => index > from) : calls.findLast(({ index }) => index < from);
    if (call) this.toRemark(call);
  }

  setSpeed(speed) {
    this.ownSpeed = speed;
    if (this.log) {
      this.log.speed = speed;
      steer({ speed });
    }
    if (!this.live) this.go(this.index);
    this.redraw();
  }

  shiftSpeed(direction) {
    const speed = direction > 0 ? SPEEDS.find((s) => s > this.speed) : SPEEDS.findLast((s) => s < this.speed);
    if (speed) this.setSpeed(speed);
  }

  playOn(since, from) {
    const gap = (1000 * this.match.tick) / this.speed;
    this.timer = setTimeout(() => {
      if (this.live) return;
      this.position = from + Math.round((performance.now() - since) / gap);
      if (this.position > this.match.last && this.ready) return this.goLive();
      this.playOn(since, from);
      this.redraw();
    }, Math.max(16, gap));
  }

  draw() {
    $("pause").classList.toggle("paused", this.paused || (this.live && this.ended));
    $("pause").ariaLabel = $("pause").classList.contains("paused") ? "Play" : "Pause";
    $("live").disabled = this.live;
    $("speed").disabled = this.live && !this.log;
    const speed = $("speed").disabled ? 1 : this.speed;
    if (speed === this.shownSpeed) return;
    this.shownSpeed = speed;
    const choices = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    $("speed").replaceChildren(...choices.map((value) => Object.assign(element("option", "", `${value}×`), { value })));
    $("speed").value = speed;
  }
}
