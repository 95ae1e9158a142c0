// What a side is expected to do as a whole, at one frame.

import { likeliest } from "../common/dom.js";

/** No plan is ever certain, so as in the messages' text none is shown above this. */
const SUREST = 0.99;

/** The moment, unless the side has nobody on the field: then nothing is said of it. */
export function sighted(match, index, side) {
  const moment = match.at(index);
  return moment && match.agents(moment)[side].some(Boolean) ? moment : null;
}

/** Pairs of name and probability. */
export const likeliestPlans = (moment, side, count) =>
  likeliest(moment?.held.plans[side], count).map(([name, probability]) => [name, Math.min(probability, SUREST)]);

/** The `attack` and the plan's `next` step, each in `words`, while it is still to come. */
export function outlook(match, index, side) {
  const moment = sighted(match, index, side);
  if (!moment || match.story.standingAt(index).over) return {};
  const pending = (step) => {
    if (!(step?.time >= moment.frame.time)) return null;
    return { ...step, words: `${[step.what, step.where].filter(Boolean).join(" ")}, at ${match.clock} ${Math.round(step.time * 10) / 10}` };
  };
  const { attack, next } = moment.held.strategy[side] ?? {};
  return { attack: pending(attack), next: pending(next) };
}
