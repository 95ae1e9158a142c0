// The field: agents, objects, groups, the play that was called, and likely receivers.

import { $, clamp, freshContext, likeliest, percent } from "./dom.js";
import { arrow, circle, fill, hull, path, stroke, tag, write } from "./shapes.js";
import { colours, groupColour, rem } from "./theme.js";

/** Frames for which a settled play stays on the field. */
export const LINGER = 20;
const TRAIL = 10;
const LEAST_ODDS = 0.08;
const MAX_ZOOM = 3;

export class Field {
  constructor(redraw) {
    this.size = { width: 0, height: 0 };
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      redraw();
    }).observe($("field"));
    for (const id of ["show-receivers", "show-groups", "zoom"]) $(id).addEventListener("change", redraw);
  }

  open(match) {
    this.match = match;
    this.camera = null;
    const [left, top, right, bottom] = match.bounds;
    $("field").style.setProperty("--aspect", (right - left) / (bottom - top));
    $("scenery").src = `data:image/svg+xml,${encodeURIComponent(match.scenery)}`;
  }

  draw(index) {
    const { match } = this;
    const moment = match.at(index);
    const context = (this.context = freshContext($("action"), this.size.width, this.size.height));
    if (!moment || !this.size.width) return;
    Object.assign(context, { lineJoin: "round", lineCap: "round" });
    const agents = match.agents(moment);
    const present = agents.flat().filter(Boolean);
    this.aim(present, match.objects(moment), index);
    this.unit = rem();
    this.radius = clamp(1.45 * match.unit * this.scale, 0.36 * this.unit, 0.85 * this.unit);
    const calls = moment.held.calls.filter((call) => call && (call.verdict === "open" || index - call.index < LINGER));

    if ($("show-groups").checked) for (const group of moment.held.groups) this.group(group, agents);
    this.clashes(moment, agents);
    for (const call of calls) this.play(call, index);
    for (const agent of present) this.agent(agent);
    this.objects(index);
    for (const call of calls) this.stepNumbers(call, index);
    if ($("show-receivers").checked) for (const side of [0, 1]) this.receivers(moment, side, agents[side]);
    $("action").ariaLabel = `The field at ${moment.frame.time}, with ${present.length} agents`;
  }

  /** Zoomed in, the view follows the objects, or in a game with none it fits the agents. */
  aim(agents, objects, index) {
    const [left, top, right, bottom] = this.match.bounds;
    const [width, height] = [right - left, bottom - top];
    const subjects = objects.length ? objects : agents;
    let camera = { x: left + width / 2, y: top + height / 2, zoom: 1 };
    if ($("zoom").checked && subjects.length) {
      const span = (key) => [Math.min(...subjects.map((s) => s[key])), Math.max(...subjects.map((s) => s[key]))];
      const [[x0, x1], [y0, y1]] = [span("x"), span("y")];
      const zoom = objects.length ? 1.7 : clamp(0.75 * Math.min(width / (x1 - x0), height / (y1 - y0)), 1, MAX_ZOOM);
      camera = { x: (x0 + x1) / 2, y: (y0 + y1) / 2, zoom };
      const frames = Math.abs(index - this.camera?.index);
      if (this.camera?.zoom > 1) for (const key in camera) camera[key] += (this.camera[key] - camera[key]) * 0.88 ** frames;
    }
    this.camera = { ...camera, index };
    this.scale = (camera.zoom * this.size.width) / width;
    this.left = clamp(camera.x - width / camera.zoom / 2, left, right - width / camera.zoom);
    this.top = clamp(camera.y - height / camera.zoom / 2, top, bottom - height / camera.zoom);
    const [x, y] = this.pixel(left, top);
    $("scenery").style.transform = `translate(${x}px, ${y}px) scale(${camera.zoom})`;
  }

  pixel(x, y) {
    return [(x - this.left) * this.scale, (y - this.top) * this.scale];
  }

  place({ x, y }) {
    return this.pixel(x, y);
  }

  group({ id, members }, agents) {
    const points = members.map(([side, number]) => agents[side][number - 1]).filter(Boolean).map((a) => this.place(a));
    if (points.length < 2) return;
    hull(this.context, points, this.radius + 0.4 * this.unit);
    fill(this.context, `${groupColour(id)}20`);
    stroke(this.context, `${groupColour(id)}90`, 0.085 * this.unit);
  }

  clashes({ frame }, agents) {
    for (const [name, side, number, otherSide, other] of frame.events ?? []) {
      const pair = [agents[side][number - 1], agents[otherSide]?.[other - 1]];
      if (!this.match.clashes.includes(name) || !pair.every(Boolean)) continue;
      path(this.context, pair.map((agent) => this.place(agent)));
      stroke(this.context, "#ffffff99", 0.08 * this.unit);
    }
  }

  play(call, index) {
    const { context, unit } = this;
    const colour = colours[call.verdict];
    context.globalAlpha = fading(call, index);
    for (const { from, to, expected } of this.steps(call)) {
      if (Math.hypot(to[0] - from[0], to[1] - from[1]) > 0.6 * unit) {
        arrow(context, from, to, colour, 0.25 * unit, expected);
      } else {
        circle(context, to, 1.1 * unit);
        context.setLineDash(expected ? [0.3 * unit, 0.4 * unit] : []);
        stroke(context, colour, 0.18 * unit);
        context.setLineDash([]);
      }
    }
    context.globalAlpha = 1;
  }

  stepNumbers(call, index) {
    const { context, unit } = this;
    context.globalAlpha = fading(call, index);
    this.steps(call).forEach(({ from, to, expected }, place) => {
      const angle = Math.atan2(to[1] - from[1], to[0] - from[0]) - Math.PI / 2;
      const at = [(from[0] + to[0]) / 2 + unit * Math.cos(angle), (from[1] + to[1]) / 2 + unit * Math.sin(angle)];
      const [plate, ink] = expected ? [colours.page, colours[call.verdict]] : [colours[call.verdict], colours.page];
      tag(context, at, stepLetter(place), 0.72 * unit, plate, ink);
    });
    context.globalAlpha = 1;
  }

  steps(call) {
    return stepsOf(call).map((step) => ({ ...step, from: this.pixel(...step.from), to: this.pixel(...step.to) }));
  }

  agent(agent) {
    const { context, radius } = this;
    const [x, y] = this.place(agent);
    const angle = (agent.heading * Math.PI) / 180;
    context.beginPath();
    context.arc(x, y, radius, angle + 0.7, angle - 0.7);
    context.lineTo(x + 1.4 * radius * Math.cos(angle), y + 1.4 * radius * Math.sin(angle));
    context.closePath();
    stroke(context, colours.page, 2.5);
    fill(context, this.match.sides[agent.side]);
    if (radius >= 6.5) write(context, [x, y], agent.number, 1.25 * radius, colours.page);
  }

  objects(index) {
    const { context, match, radius } = this;
    const moments = Array.from({ length: TRAIL }, (_, age) => match.at(index - age)).filter(Boolean);
    const trail = moments.filter(({ frame }) => frame.mode === moments[0].frame.mode).map((m) => match.objects(m));
    trail[0].forEach((object, row) => {
      for (let age = 1; age < trail.length; age++) {
        context.globalAlpha = 0.6 * (1 - age / TRAIL);
        path(context, [this.place(trail[age - 1][row]), this.place(trail[age][row])]);
        stroke(context, "#ffffff", 0.5 * radius * (1 - age / TRAIL));
      }
      context.globalAlpha = 1;
      circle(context, this.place(object), 0.5 * radius);
      stroke(context, colours.page, 3.5);
      fill(context, "#ffffff");
    });
  }

  /** Only for the side whose next agent is nearest the object: the other's next pass is a long way off. */
  receivers(moment, side, agents) {
    if (!moment.forecasts[side]?.receivers || side !== this.sideInPlay(moment)) return;
    const { context, radius, unit } = this;
    for (const [number, odds] of likeliest(moment.forecasts[side].receivers, 3).reverse()) {
      const agent = agents[number - 1];
      if (!agent || odds < LEAST_ODDS) continue;
      const [x, y] = this.place(agent);
      const ring = radius + 0.3 * unit;
      circle(context, [x, y], ring);
      stroke(context, "#ffffff55", 0.1 * unit);
      context.beginPath();
      context.arc(x, y, ring, -Math.PI / 2, (2 * odds - 0.5) * Math.PI);
      stroke(context, "#ffffff", 0.2 * unit);
      const lift = ring + 0.8 * unit;
      tag(context, [x, y > lift + unit ? y - lift : y + lift], percent(odds), (0.72 + 0.25 * odds) * unit, "#ffffff");
    }
  }

  sideInPlay(moment) {
    const [object] = this.match.objects(moment);
    const distances = this.match.agents(moment).map((agents, side) => {
      const agent = agents[moment.forecasts[side]?.agent - 1];
      if (!moment.forecasts[side]) return Infinity;
      return agent && object ? Math.hypot(agent.x - object.x, agent.y - object.y) : Number.MAX_VALUE;
    });
    return distances[1] < distances[0] ? 1 : 0;
  }
}

const fading = (call, index) => (call.verdict === "open" ? 1 : Math.min(1, 2.5 * (1 - (index - call.index) / LINGER)));

/** Letters, since numbers are agents'. */
export const stepLetter = (place) => String.fromCharCode(65 + (place % 26));

export function stepsOf({ message }) {
  return [...message.done, ...message.remaining.map((step) => ({ ...step, expected: true }))];
}
