// A card for each side: who it seems to be, how dangerous it is, and what it is up to.

import { $, element, likeliest, percent, setText } from "./dom.js";

/** A heading over a fixed number of bars, so that nothing jumps as the odds change. */
class Bars {
  constructor(name, count) {
    this.heading = element("h3");
    this.rows = Array.from({ length: count }, () => element("div", "row", element("span"), element("b")));
    this.node = element("section", name, this.heading, ...this.rows);
  }

  draw(heading, odds, match) {
    setText(this.heading, heading);
    const best = likeliest(odds, this.rows.length);
    this.rows.forEach((row, place) => {
      const [name, probability] = best[place] ?? [];
      setText(row.firstChild, name ? match.word(name) : "");
      setText(row.lastChild, name ? percent(probability) : "");
      row.style.setProperty("--share", percent(probability ?? 0));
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
    this.next = new Bars("next", 2);
    this.plans = new Bars("plans", 2);
    this.habits = element("p", "habits");
    const parts = [element("div", "", this.name, this.seems), this.danger, this.next.node, this.plans.node, this.habits];
    $("sides").append(element("article", `card side-${side}`, ...parts));
  }

  draw(match, moment, teams) {
    const { side } = this;
    const forecast = moment?.forecasts[side];
    const strategy = moment?.held.strategy[side];
    setText(this.name, teams[side]);
    this.drawIdentity(moment?.held.identity[side]);
    this.danger.hidden = !match.has.has("danger");
    this.gauge.style.setProperty("--share", percent(forecast?.danger ?? 0));
    setText(this.level, forecast?.danger == null ? "–" : percent(forecast.danger));
    this.next.node.hidden = !match.has.has("forecast");
    this.next.draw(forecast?.agent == null ? "Next action" : `Next, by #${forecast.agent}`, forecast?.actions, match);
    this.plans.node.hidden = !Object.keys(strategy?.plans ?? {}).length;
    this.plans.draw("Plan", strategy?.plans, match);
    const habits = Object.entries(strategy?.tendencies ?? {});
    setText(this.habits, habits.map(([name, value]) => `${match.word(name)}\u00a0${value}`).join(" · "));
  }

  drawIdentity(identity) {
    if (identity === this.identity) return;
    this.identity = identity;
    const [[team, probability] = []] = likeliest(identity?.candidates, 1);
    if (team === undefined) this.seems.replaceChildren();
    else if (team === "unknown") this.seems.replaceChildren(`Like no known team, ${percent(probability)}`);
    else this.seems.replaceChildren("Plays like ", element("b", "", element("bdi", "", team)), `, ${percent(probability)}`);
  }
}

const cards = [new Card(0), new Card(1)];

export function drawSides(match, moment, teams) {
  for (const card of cards) card.draw(match, moment, teams);
}
