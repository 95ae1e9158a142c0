// The commentary, as it stood at the moment on the field. What came later is dimmed, and tells no verdict.

import { $, element, percent } from "../common/dom.js";
import { verdictAt } from "../data/story.js";

const VERDICTS = { open: "● Open", true: "✓ Came true", missed: "✕ Missed", undecided: "Undecided" };
const KINDS = { score: "", result: "Result", identity: "Identity", strategy: "Strategy", advice: "Advice" };
/** Frames after a chosen remark for which it stays marked. */
const DWELL = 30;
/** The share of the list that shows what came later. */
const PEEK = 0.12;

export class Feed {
  constructor(onChoose) {
    this.onChoose = onChoose;
    this.items = new Map();
    // The whole list is one stop for Tab. The arrow keys move within it.
    $("feed").addEventListener("keydown", (event) => {
      const way = { ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" }[event.key];
      const button = way && event.target.parentNode[way]?.firstChild;
      if (!button) return;
      event.preventDefault();
      button.focus();
    });
  }

  draw(match, index, horizon, chosen) {
    const { remarks } = match.story;
    for (const [id, { node }] of this.items) {
      if (match === this.match && remarks.has(id)) break;
      node.remove();
      this.items.delete(id);
    }
    this.match = match;
    let latest;
    for (const remark of remarks.values()) {
      if (remark.index > horizon) break;
      const later = remark.index > index;
      this.show(remark, later ? "later" : verdictAt(remark, index));
      if (!later) latest = remark;
    }
    const held = chosen && index <= chosen.index + DWELL;
    this.mark(this.items.get((held ? chosen : latest)?.id)?.node, held || index < horizon, held);
  }

  show(remark, state) {
    if (!this.items.has(remark.id)) {
      const button = Object.assign(element("button"), { tabIndex: -1 });
      button.addEventListener("click", () => this.onChoose(remark));
      this.items.set(remark.id, { node: element("li", "", button) });
      $("feed").prepend(button.parentNode);
    }
    const item = this.items.get(remark.id);
    if (item.state === state) return;
    item.state = state;
    const { kind, side } = remark;
    item.node.className = `remark ${kind} ${state} side-${side}`;
    const meta = [
      element("time", "", String(remark.time)),
      side !== null && element("bdi", "", this.match.teams[side]),
      kind === "call" && element("span", "", percent(remark.probability)),
      element("span", "verdict", VERDICTS[state] ?? KINDS[kind] ?? "Later"),
    ];
    const parts = [
      element("span", "meta", ...meta),
      element("span", "text", remark.text),
      remark.rule && element("span", "rule", element("b", "", "Rule: "), remark.rule),
      state === remark.verdict && remark.ending && element("span", "ending", remark.ending),
    ];
    item.node.firstChild.replaceChildren(...parts.filter(Boolean));
  }

  /** Looking back, the remark of the moment goes to the top. One that was chosen stays where it is, if in view. */
  mark(node, lookingBack, chosen) {
    const list = $("feed");
    const stop = node ?? list.lastChild;
    if (stop !== this.stop) {
      if (this.stop) this.stop.firstChild.tabIndex = -1;
      if (stop) stop.firstChild.tabIndex = 0;
      this.stop = stop;
    }
    const current = lookingBack ? node : undefined;
    const window = `${innerWidth} ${innerHeight}`;
    if (current === this.current && (!current || window === this.window)) return;
    this.window = window;
    this.current?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "true");
    this.current = current;
    const top = current?.offsetTop;
    if (!current) list.scrollTop = lookingBack ? list.scrollHeight : 0;
    else if (!chosen || top < list.scrollTop || top + current.offsetHeight > list.scrollTop + list.clientHeight) {
      list.scrollTop = top - PEEK * list.clientHeight;
    }
  }
}
