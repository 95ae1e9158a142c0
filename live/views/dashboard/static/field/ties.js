// Who acts together, and who is firing at whom.

import { fill, hull, path, stroke } from "../common/shapes.js";
import { groupColour } from "../common/theme.js";

export function drawGroups({ context, moment, agent, radius, unit }) {
  for (const { id, members } of moment.held.groups) {
    const points = members.map((member) => agent(...member)?.at).filter(Boolean);
    if (points.length < 2) continue;
    hull(context, points, radius + 0.35 * unit);
    fill(context, `${groupColour(id)}18`);
    stroke(context, `${groupColour(id)}66`, 0.075 * unit);
  }
}

export function drawClashes({ context, match, moment, agents, unit }) {
  for (const [name, side, number, otherSide, other] of moment.frame.events ?? []) {
    const pair = [agents[side][number - 1], agents[otherSide]?.[other - 1]];
    if (!match.clashes.includes(name) || !pair.every(Boolean)) continue;
    path(context, pair.map(({ at }) => at));
    stroke(context, "#ffffff99", 0.08 * unit);
  }
}
