// Which frame this viewer sees. A live match is followed at its newest frame. A log is played by the viewer's own
// clock, so that what one viewer does moves no other.

import { clamp } from "../common/dom.js";

/** Frames shown before a call or a score that is jumped to. */
const BUILD_UP = { call: 15, score: 50 };
/** How far ahead a log is asked for, in frames, while a call or a score is sought in it. */
const SEARCH = 200;
const BEAT_MS = 16;

export class Transport {
  constructor(stream, redraw) {
    Object.assign(this, { stream, redraw });
    /** In frames, or null to follow the newest. Past the newest, it waits for a log to get there. */
    this.position = null;
    this.paused = false;
    this.beaten = performance.now();
    setInterval(() => this.beat(), BEAT_MS);
  }

  hear(match) {
    const fresh = match.key !== this.match?.key;
    this.match = match;
    this.speed ??= this.log?.speed || 1;
    if (!fresh) return;
    Object.assign(this, { furthest: 0, asked: 0, chosen: null, sought: null });
    if (this.fromStart) this.go(match.first, false);
    else this.goLive();
    this.fromStart = false;
  }

  /** The length and speed of the log, if the source is one. */
  get log() {
    return this.match.pulse.log;
  }

  get index() {
    return clamp(Math.floor(this.position ?? Infinity), this.match.first, this.match.last);
  }

  /** The newest frame that the page tells of. A log keeps its surprises until this viewer has reached them. */
  get horizon() {
    this.furthest = Math.max(this.furthest, this.index);
    return this.log ? Math.min(this.furthest, this.match.last) : this.match.last;
  }

  get following() {
    return this.position === null;
  }

  get atEnd() {
    return ["ended", "waiting"].includes(this.match.pulse.state) && this.index >= this.match.last;
  }

  toggle() {
    if (this.atEnd) return this.go(this.match.first, false);
    const { chosen } = this;
    this.go(this.index, !this.paused);
    this.chosen = chosen;
  }

  go(index, paused = this.paused) {
    const end = this.log ? this.log.length - 1 : this.match.last;
    Object.assign(this, { position: clamp(index, this.match.first, end), paused, chosen: null, sought: null });
    this.ask(this.position + 1);
    this.redraw();
  }

  goLive() {
    this.go(this.match.last, false);
    if (!this.log?.speed) this.position = null;
  }

  toMatch(key) {
    this.fromStart = true;
    this.stream.choose(key);
  }

  toRemark(remark) {
    this.go(remark.index - (BUILD_UP[remark.kind] ?? 0), false);
    this.chosen = remark;
  }

  /** The previous or next remark of a kind. A log is searched for one that has not been recognised yet. */
  toNeighbour(kind, direction) {
    const inChosen = this.chosen?.kind === kind && Math.abs(this.index - this.chosen.index) <= BUILD_UP[kind];
    const from = inChosen ? this.chosen.index : this.index;
    const remarks = [...this.match.story.remarks.values()].filter((r) => r.kind === kind && r.index >= this.match.first);
    const remark = direction > 0 ? remarks.find(({ index }) => index > from) : remarks.findLast(({ index }) => index < from);
    if (remark && remark.index <= this.match.last) return this.toRemark(remark);
    this.sought = direction > 0 && this.log && this.match.last < this.log.length - 1 ? kind : null;
    if (this.sought && this.asked <= this.match.last + 1) this.ask(this.match.last + SEARCH);
  }

  /** One frame past a match's last is the next one's first, which ends it. */
  ask(frames) {
    const wanted = this.log ? Math.min(Math.ceil(frames), this.log.length + 1) : 0;
    if (wanted <= Math.max(this.asked, this.match.last + 1)) return;
    this.asked = wanted;
    this.stream.reach(this.match.key, wanted);
  }

  beat() {
    const seconds = (performance.now() - this.beaten) / 1000;
    this.beaten = performance.now();
    if (!this.match) return;
    if (this.sought) this.toNeighbour(this.sought, 1);
    if (this.paused) return;
    const { match, index } = this;
    if (!this.following && this.position < match.last + 1) this.playOn(seconds);
    const { matches } = match.pulse;
    const next = matches[matches.findIndex(({ key }) => key === match.key) + 1];
    if (next && this.atEnd && match.key === this.stream.key) {
      this.fromStart = !this.following;
      this.stream.choose(next.key);
    }
    if (this.index !== index) this.redraw();
  }

  playOn(seconds) {
    const { match, log } = this;
    const rate = this.speed / match.tick;
    this.position += seconds * rate;
    if (log && this.speed > log.speed && this.asked < this.position + rate / 4) this.ask(this.position + rate / 2);
    if (this.position < match.last + 1) return;
    if (log?.speed) this.position = match.last + 0.999;
    else this.goLive();
  }
}
