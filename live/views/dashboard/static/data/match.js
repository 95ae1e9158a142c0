// One match as the page knows it: a moment for every frame, each with all that held at that time.

import { Story } from "./story.js";

const MAX_MOMENTS = 40000;
/** Of frames, as they were sent. */
const MAX_CHARACTERS = 200e6;
const SIDES = { l: 0, r: 1 };

function floats(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Float32Array(bytes.buffer);
}

export class Match {
  constructor(opening) {
    Object.assign(this, opening);
    this.moments = [];
    this.story = new Story();
    /** Which panels have had anything to show, so that a game without them leaves no empty boxes. */
    this.has = new Set();
    /** Each side's plans, in the order first named. */
    this.planNames = [[], []];
    const pair = [null, null];
    this.held = { strategy: pair, identity: pair, plans: pair, routes: pair, advice: pair, tactic: pair, groups: [] };
  }

  /** The index of the newest frame. The oldest one kept is `first`. */
  get last() {
    return this.first + this.moments.length - 1;
  }

  get teams() {
    return this.pulse.teams;
  }

  at(index) {
    return this.moments[index - this.first];
  }

  word(concept) {
    return Object.hasOwn(this.words, concept) ? this.words[concept] : concept.replaceAll("_", " ");
  }

  /** The row of the agent that messages call `id`. */
  row(side, id) {
    return this.rows ? this.rows[side].get(String(id)) : id - 1;
  }

  add(line) {
    if (line.messages) this.addEntry(line);
    else if (line.story) this.story.add(line.story);
    else if (line.view) this.view = line.view;
    else if (line.pulse) Object.assign(this, { pulse: line.pulse, loaded: this.loaded || line.pulse.ready });
    else if (line.ids) {
      this.ids = line.ids;
      this.rows = line.ids.map((ids) => new Map(ids.map((id, row) => [String(id), row])));
    }
  }

  addEntry({ frame, messages }) {
    if (frame) {
      const most = Math.min(MAX_MOMENTS, MAX_CHARACTERS / frame.agents.length);
      if (this.moments.length > most) this.first += this.moments.splice(0, most / 40).length;
      this.moments.push({ frame, forecasts: [null, null] });
    }
    const moment = this.moments.at(-1);
    if (!moment) return;
    for (const message of messages) this.hear(message, SIDES[message.side], moment);
    moment.held = this.held;
  }

  hear(message, side, moment) {
    const hold = (key, value) => (this.held = { ...this.held, [key]: this.held[key].with(side, value) });
    this.has.add(message.type);
    if (message.type === "strategy" || Object.keys(message.plans ?? {}).length) {
      hold("plans", message.plans);
      this.planNames[side] = [...new Set([...this.planNames[side], ...Object.keys(message.plans ?? {})])];
    }
    if (message.type === "advice" && "tactic" in message) hold("tactic", message.tactic);
    switch (message.type) {
      case "forecast":
        moment.forecasts[side] = message;
        if (message.danger != null) this.has.add("danger");
        if (message.receivers) this.has.add("receivers");
        break;
      case "play":
        this.story.addPlay(message, side, this.last);
        break;
      case "segments":
        this.held = { ...this.held, groups: message.groups.map(withSideNumbers) };
        break;
      case "strategy":
      case "identity":
      case "routes":
      case "advice":
        hold(message.type, message);
    }
  }

  /** Each side's agents by row, with null for one who is absent. */
  agents({ frame }) {
    if (this.decoded?.frame === frame) return this.decoded.agents;
    const values = floats(frame.agents);
    const agents = [0, 1].map((side) =>
      Array.from({ length: frame.rows }, (_, row) => {
        const [x, y, , , heading, present] = values.subarray((side * frame.rows + row) * this.columns);
        return present ? { x, y, heading, side, id: this.ids?.[side][row] ?? row + 1 } : null;
      }),
    );
    this.decoded = { frame, agents };
    return agents;
  }

  objects({ frame }) {
    const values = floats(frame.objects);
    return Array.from({ length: values.length / 4 }, (_, row) => ({ x: values[4 * row], y: values[4 * row + 1] }));
  }
}

function withSideNumbers({ id, members }) {
  return { id, members: members.map(([side, member]) => [SIDES[side], member]) };
}
