// The field: its layers, from the ground up.

import { $, clamp, freshContext } from "../common/dom.js";
import { rem } from "../common/theme.js";
import { isInView } from "../data/story.js";
import { drawAgents, drawObjects, placeAgents } from "./agents.js";
import { Camera } from "./camera.js";
import { drawPlay, drawReceivers, tagSteps } from "./plays.js";
import { drawAdvice, drawRoutes } from "./routes.js";
import { Tags } from "./tags.js";
import { drawClashes, drawGroups } from "./ties.js";

/** With more agents than this, each is a plain dot. */
const CROWD = 80;
/** In pixels: the least that holds a number of two digits. */
const LEGIBLE = 7;

export class Field {
  constructor(redraw) {
    this.size = { width: 0, height: 0 };
    this.camera = new Camera();
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      redraw();
    }).observe($("field"));
    for (const box of document.querySelectorAll(".legend input")) box.addEventListener("change", redraw);
  }

  draw(match, index) {
    const { camera, size } = this;
    camera.show(match.view);
    const moment = match.at(index);
    const context = freshContext($("action"), size.width, size.height);
    if (!moment || !size.width) return;
    Object.assign(context, { lineJoin: "round", lineCap: "round" });
    const present = match.agents(moment).flat().filter(Boolean);
    const objects = match.objects(moment);
    camera.aim(size.width, present, objects, index);
    const unit = clamp(size.width / 48, 0.75 * rem(), rem());
    // A team game's numbers must be read. Elsewhere, true places count for more.
    const least = objects.length ? LEGIBLE : 0.3 * unit;
    const crowded = present.length > CROWD;
    const radius = crowded ? clamp((3 * unit) / Math.sqrt(present.length), 1.2, 0.3 * unit) : clamp(1.45 * match.unit * camera.scale, least, 0.85 * unit);
    const scene = { context, match, moment, index, camera, unit, radius, crowded, numbered: !crowded && radius >= LEGIBLE };
    scene.objects = objects.map((object) => camera.place(object));
    scene.agents = placeAgents(scene);
    scene.agent = (side, id) => scene.agents[side][match.row(side, id)];
    const calls = match.story.callsAt(index).filter((call) => isInView(call, index));

    if ($("show-groups").checked) drawGroups(scene);
    if ($("show-routes").checked) drawRoutes(scene);
    drawClashes(scene);
    drawAdvice(scene);
    for (const call of calls) drawPlay(scene, call);
    drawAgents(scene);
    drawObjects(scene);
    const tags = new Tags(scene, size);
    if ($("show-receivers").checked) drawReceivers(scene, tags);
    for (const call of calls) tagSteps(scene, call, tags);
    $("action").ariaLabel = `The field at ${match.clock} ${moment.frame.time}, with ${present.length} agents`;
  }
}
