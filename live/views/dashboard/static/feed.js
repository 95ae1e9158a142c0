// The commentary and its tally. They keep up with the match even while the field is scrubbed back.

import { $, element, percent, setText } from "./dom.js";

const VERDICTS = { open: "● Open", true: "✓ Came true", missed: "✕ Missed" };
const KINDS = { score: "", identity: "Identity", strategy: "Strategy", advice: "Advice" };

export class Feed {
  constructor(onChoose) {
    this.onChoose = onChoose;
    this.items = new Map();
  }

  open(match) {
    this.match = match;
    this.items.clear();
    $("feed").replaceChildren();
  }

  /** Brings the list into line with the match's remarks, touching only those that changed. */
  update(teams) {
    const { remarks, tally } = this.match;
    for (const [id, { node }] of this.items) {
      if (remarks.has(id)) break;
      node.remove();
      this.items.delete(id);
    }
    for (const remark of remarks.values()) {
      const old = this.items.get(remark.id);
      if (old?.remark === remark) continue;
      const node = this.item(remark, teams);
      if (old) old.node.replaceWith(node);
      else $("feed").prepend(node);
      this.items.set(remark.id, { remark, node });
    }
    drawTally(tally);
  }

  /** Marks the latest call at or before `index`, or none for null. */
  highlight(index) {
    const isDue = ({ remark }) => remark.kind === "call" && remark.index <= index;
    const node = index === null ? undefined : [...this.items.values()].findLast(isDue)?.node;
    if (node === this.current) return;
    this.current?.classList.remove("current");
    node?.classList.add("current");
    this.current = node;
    $("feed").scrollTop = node ? node.offsetTop - $("feed").clientHeight / 3 : 0;
  }

  item(remark, teams) {
    const { kind, side, verdict } = remark;
    const meta = [
      element("time", "", String(remark.time)),
      side !== null && element("bdi", "", teams[side]),
      kind === "call" && element("span", "", `${percent(remark.probability)} likely`),
      element("span", "verdict", VERDICTS[verdict] ?? KINDS[kind]),
    ];
    const button = element(
      "button",
      "",
      element("span", "meta", ...meta),
      element("span", "text", remark.text),
      remark.rule && element("span", "rule", element("b", "", "Rule: "), remark.rule),
      verdict === "missed" && element("span", "ending", remark.ending),
    );
    button.addEventListener("click", () => this.onChoose(remark));
    return element("li", `remark ${kind} ${verdict} side-${side}`, button);
  }
}

function drawTally(tally) {
  const settled = tally.true + tally.missed;
  setText($("tally-true"), String(tally.true));
  setText($("tally-missed"), String(tally.missed));
  setText($("tally-rate"), settled ? percent(tally.true / settled) : "–");
  setText($("tally-expected"), settled ? `odds said ${percent(tally.expected / settled)}` : "hit rate");
  $("tally-bar").classList.toggle("settled", settled > 0);
  $("tally-bar").style.setProperty("--share", percent(settled && tally.true / settled));
}
