// A card for each side: who it seems to be, what it is up to, and how dangerous it is.

import { $, agentName, element, fit, likeliest, percent, sentence, setText } from "../common/dom.js";
import { planColour } from "../common/theme.js";
import { likeliestPlans, outlook, sighted } from "../data/outlook.js";
import { drawTrend, trendStart } from "./trend.js";

/** A heading over a fixed number of bars, so that nothing jumps as the probabilities change. */
class Bars {
  constructor(name, ...above) {
    [this.heading, this.note] = [element("h3"), element("small")];
    this.rows = element("div");
    this.node = element("section", name, element("div", "heading", this.heading, this.note), ...above, this.rows);
  }

  /** Each bar has words, a probability and perhaps a colour. */
  draw(heading, count, bars) {
    setText(this.heading, heading);
    if (this.rows.children.length !== count) {
      this.rows.replaceChildren(...Array.from({ length: count }, () => element("div", "row", element("span"), element("b"))));
    }
    [...this.rows.children].forEach((row, place) => {
      const [words, probability, colour] = bars[place] ?? [];
      setText(row.firstChild, sentence(words ?? ""));
      setText(row.lastChild, words ? percent(probability) : "");
      row.style.setProperty("--share", percent(probability ?? 0));
      row.style.setProperty("--tint", colour ?? "");
    });
  }
}

class Card {
  constructor(side) {
    this.side = side;
    this.name = element("h2");
    this.seems = element("p", "seems");
    this.gauge = element("div", "gauge");
    this.level = element("b");
    this.danger = element("section", "danger", element("h3", "", "Danger"), this.gauge, this.level);
    this.next = new Bars("next");
    this.trend = Object.assign(element("canvas", "trend"), { role: "img", ariaLabel: "The plans' probabilities over time" });
    this.plans = new Bars("plans", this.trend);
    this.outlook = element("p", "outlook");
    this.habits = element("p", "habits");
    this.tactic = element("p", "tactic");
    const who = element("div", "who", this.name, this.seems);
    const parts = [element("div", "", this.plans.node, this.outlook), element("div", "", this.danger, this.next.node, this.habits, this.tactic)];
    this.node = element("article", `card side-${side}`, who, ...parts);
    $("sides").append(this.node);
  }

  draw(match, index) {
    const { side } = this;
    const moment = sighted(match, index, side);
    const forecast = moment?.forecasts[side];
    const strategy = moment?.held.strategy[side];
    setText(this.name, match.teams[side]);
    setText(this.seems, moment ? seeming(moment.held.identity[side], match.teams[side]) : match.at(index) ? "Nobody in sight" : "");
    this.danger.hidden = !moment || !match.has.has("danger");
    this.gauge.style.setProperty("--share", percent(forecast?.danger ?? 0));
    setText(this.level, forecast?.danger == null ? "–" : percent(forecast.danger));
    this.next.node.hidden = !moment || !match.has.has("forecast");
    const actions = likeliest(forecast?.actions, 2).map(([name, probability]) => [match.word(name), probability]);
    this.next.node.classList.toggle("blank", !actions.length);
    this.next.draw(forecast?.agent == null ? "Next action" : `Next, by ${agentName(forecast.agent)}`, 2, actions);
    setText(this.outlook, inWords(outlook(match, index, side)));
    const habits = Object.entries(strategy?.tendencies ?? {});
    setText(this.habits, habits.map(([name, value]) => `${match.word(name)}\u00a0${value}`).join("\u00a0· "));
    setText(this.tactic, moment?.held.tactic[side] ? `The coach's tactic: ${moment.held.tactic[side]}` : "");
    this.drawPlans(match, index, moment);
  }

  drawPlans(match, index, moment) {
    const names = match.planNames[this.side];
    this.plans.node.hidden = !moment || !names.length;
    const count = Math.min(names.length, match.has.has("danger") ? 2 : 3);
    const best = likeliestPlans(moment, this.side, count);
    this.plans.draw("Plan", count, best.map(([name, probability]) => [match.word(name), probability, planColour(name, names)]));
    if (moment) setText(this.plans.note, `${match.clock} ${match.at(trendStart(match, index)).frame.time} to ${moment.frame.time}`);
    fit(this.node, true);
    if (!this.plans.node.hidden) drawTrend(this.trend, match, index, this.side, best.map(([name]) => [name, planColour(name, names)]));
  }
}

function seeming(identity, name) {
  const [[team, probability] = []] = likeliest(identity?.candidates, 1);
  if (team === undefined) return "";
  if (team === "unknown") return probability === 1 ? "No playbook" : `Like no known team, ${percent(probability)}`;
  return team === name && probability === 1 ? "Playbook chosen by name" : `Plays like ${team}, ${percent(probability)}`;
}

function inWords({ attack, next }) {
  if (attack) return `Attack coming, ${percent(attack.p)}. Most like “${attack.name}”: ${attack.words}`;
  return next ? `Next: ${next.words}` : "";
}

const cards = [new Card(0), new Card(1)];

export function drawSides(match, index) {
  for (const card of cards) card.draw(match, index);
}
