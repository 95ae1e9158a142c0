// A match's calls, remarks and standing, each as it was at any frame.

const MAX_KEPT = 2000;
const VERDICTS = { announced: "open", advanced: "open", completed: "true", abandoned: "missed", undecided: "undecided" };

/** Frames for which a settled call stays in view. */
export const LINGER = 20;

export class Story {
  constructor() {
    this.remarks = new Map();
    this.runs = new Map();
    this.turns = [];
    this.tally = { true: 0, missed: 0, expected: 0 };
  }

  add({ remarks, tally, turns }) {
    for (const remark of remarks) this.remarks.set(remark.id, remark);
    trim(this.remarks);
    this.tally = tally;
    this.turns = [...this.turns, ...turns].slice(-MAX_KEPT);
  }

  addPlay(message, side, index) {
    if (!this.runs.has(message.run)) this.runs.set(message.run, []);
    const states = this.runs.get(message.run);
    states.push({ side, message, opening: states[0]?.opening ?? message, verdict: VERDICTS[message.state], index });
    trim(this.runs);
  }

  /** The calls that had been made by a frame, oldest first. Each has the `index` of its latest change. */
  callsAt(index) {
    return [...this.runs.values()].map((states) => states.findLast((state) => state.index <= index)).filter(Boolean);
  }

  /** The newest tally, less what was settled later. */
  tallyAt(index) {
    const tally = { ...this.tally };
    for (const { verdict, end, probability } of this.remarks.values()) {
      if (!(end > index && ["true", "missed"].includes(verdict))) continue;
      tally[verdict] -= 1;
      tally.expected -= probability;
    }
    return tally;
  }

  standingAt(index) {
    return this.turns.findLast((turn) => turn.index <= index) ?? {};
  }
}

/** A remark's verdict as it stood at a frame. */
export const verdictAt = (remark, index) => (remark.end > index ? "open" : remark.verdict);

export const isInView = (call, index) => call.verdict === "open" || index - call.index < LINGER;

export function stepsOf({ message }) {
  return [...message.done, ...message.remaining.map((step) => ({ ...step, expected: true }))];
}

/** Letters, since numbers are agents'. */
export const stepLetter = (place) => String.fromCharCode(65 + (place % 26));

function trim(map) {
  for (const key of map.keys()) {
    if (map.size <= MAX_KEPT) break;
    map.delete(key);
  }
}
