// Puts each tag at the nearest place where it covers no agent, no object and no other tag.

import { path, stroke, tag, tagSize } from "../common/shapes.js";

/** Above first, then ever further round to either side. */
const ANGLES = [0, 180, 90, 270, 45, 315, 135, 225, 22, 338, 158, 202].map((degrees) => ((degrees - 90) * Math.PI) / 180);
const RINGS = 6;

export class Tags {
  constructor({ context, agents, objects, radius, crowded }, size) {
    Object.assign(this, { context, size });
    const places = [...(crowded ? [] : agents.flat().filter(Boolean).map(({ at }) => at)), ...objects];
    this.taken = places.map(([x, y]) => [x, y, radius, radius]);
  }

  /** `gap` is the room to leave round `anchor`. A tag that had to go further has a line to it. */
  add(anchor, gap, text, size, plate, letters) {
    const [across, down] = tagSize(this.context, text, size).map((length) => length / 2 + 1);
    for (let ring = 0; ring < RINGS; ring++) {
      const reach = gap + ring * size;
      const around = ANGLES.map((angle) => [anchor[0] + (reach + across) * Math.cos(angle), anchor[1] + (reach + down) * Math.sin(angle)]);
      const at = around.find(([x, y]) => this.isFree(x, y, across, down));
      if (!at) continue;
      this.taken.push([...at, across, down]);
      if (ring) this.lead(anchor, at, plate);
      return tag(this.context, at, text, size, plate, letters);
    }
  }

  isFree(x, y, across, down) {
    const inside = x >= across && y >= down && x + across <= this.size.width && y + down <= this.size.height;
    return inside && this.taken.every(([u, v, wide, tall]) => Math.abs(x - u) >= across + wide || Math.abs(y - v) >= down + tall);
  }

  lead(anchor, at, colour) {
    this.context.globalCompositeOperation = "destination-over";
    path(this.context, [anchor, at]);
    stroke(this.context, colour, 1.2);
    this.context.globalCompositeOperation = "source-over";
  }
}
