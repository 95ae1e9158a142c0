// One match as the page knows it: a moment for every frame, each with all that held at that time.

const MAX_MOMENTS = 40000;
const MAX_REMARKS = 2000;
const SIDES = { l: 0, r: 1 };
const VERDICTS = { announced: "open", advanced: "open", completed: "true", abandoned: "missed" };

const floats = (base64) => new Float32Array(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer);

export class Match {
  constructor(opening) {
    Object.assign(this, opening);
    this.moments = [];
    this.remarks = new Map();
    this.tally = { true: 0, missed: 0, open: 0, expected: 0 };
    /** Which panels have had anything to show, so that a game without them leaves no empty boxes. */
    this.has = new Set();
    this.held = { calls: [null, null], strategy: [null, null], identity: [null, null], groups: [] };
  }

  /** The index of the newest frame. The oldest one kept is `first`. */
  get last() {
    return this.first + this.moments.length - 1;
  }

  at(index) {
    return this.moments[index - this.first];
  }

  word(concept) {
    return Object.hasOwn(this.words, concept) ? this.words[concept] : concept.replaceAll("_", " ");
  }

  addEntry({ frame, messages }) {
    if (frame) this.moments.push({ frame, forecasts: [null, null] });
    if (this.moments.length > MAX_MOMENTS) this.first += this.moments.splice(0, 1000).length;
    const moment = this.moments.at(-1);
    if (!moment) return;
    for (const message of messages) this.hear(message, SIDES[message.side], moment);
    moment.held = this.held;
  }

  addRemarks({ remarks, tally }) {
    for (const remark of remarks) this.remarks.set(remark.id, remark);
    for (const id of this.remarks.keys()) {
      if (this.remarks.size <= MAX_REMARKS) break;
      this.remarks.delete(id);
    }
    this.tally = tally;
  }

  hear(message, side, moment) {
    const hold = (key, value) => (this.held = { ...this.held, [key]: this.held[key].with(side, value) });
    switch (message.type) {
      case "forecast":
        moment.forecasts[side] = message;
        this.has.add("forecast");
        if (message.danger != null) this.has.add("danger");
        if (message.receivers) this.has.add("receivers");
        break;
      case "play": {
        const shown = this.held.calls[side];
        const isShown = shown?.message.run === message.run;
        if (!isShown && message.state !== "announced" && shown?.verdict === "open") break;
        const opening = isShown ? shown.opening : message;
        hold("calls", { side, message, opening, verdict: VERDICTS[message.state], index: this.last });
        break;
      }
      case "segments":
        this.held = { ...this.held, groups: message.groups.map(withSideNumbers) };
        break;
      case "strategy":
      case "identity":
        hold(message.type, message);
    }
  }

  /** Each side's agents by row, with null for one who is absent. */
  agents({ frame }) {
    const values = floats(frame.agents);
    return [0, 1].map((side) =>
      Array.from({ length: frame.rows }, (_, row) => {
        const [x, y, , , heading, present] = values.subarray((side * frame.rows + row) * this.columns);
        return present ? { x, y, heading, side, number: row + 1 } : null;
      }),
    );
  }

  objects({ frame }) {
    const values = floats(frame.objects);
    return Array.from({ length: values.length / 4 }, (_, row) => ({ x: values[4 * row], y: values[4 * row + 1] }));
  }
}

function withSideNumbers({ id, members }) {
  return { id, members: members.map(([side, number]) => [SIDES[side], number]) };
}
