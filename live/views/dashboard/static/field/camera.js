// From the game's coordinates to pixels.

import { $, clamp } from "../common/dom.js";

const FOLLOWING_ZOOM = 1.7;
const MAX_ZOOM = 3;
/** How much of the way to its aim the camera has still to go after a frame. */
const LAG = 0.88;

export class Camera {
  show(view) {
    if (view === this.view) return;
    Object.assign(this, { view, aimed: null });
    const [left, top, right, bottom] = view.bounds;
    $("stage").style.setProperty("--aspect", (right - left) / (bottom - top));
    $("scenery").src = `data:image/svg+xml,${encodeURIComponent(view.scenery)}`;
  }

  /** Zoomed in, the view follows the objects, or in a game with none it fits the agents. */
  aim(pixels, agents, objects, index) {
    const [left, top, right, bottom] = this.view.bounds;
    const [width, height] = [right - left, bottom - top];
    const subjects = objects.length ? objects : agents;
    let aim = { x: left + width / 2, y: top + height / 2, zoom: 1 };
    if ($("zoom").checked && subjects.length) {
      const span = (key) => [Math.min(...subjects.map((s) => s[key])), Math.max(...subjects.map((s) => s[key]))];
      const [[x0, x1], [y0, y1]] = [span("x"), span("y")];
      const zoom = objects.length ? FOLLOWING_ZOOM : clamp(0.75 * Math.min(width / (x1 - x0), height / (y1 - y0)), 1, MAX_ZOOM);
      aim = { x: (x0 + x1) / 2, y: (y0 + y1) / 2, zoom };
      const frames = Math.abs(index - this.aimed?.index);
      if (this.aimed?.zoom > 1) for (const key in aim) aim[key] += (this.aimed[key] - aim[key]) * LAG ** frames;
    }
    this.aimed = { ...aim, index };
    this.scale = (aim.zoom * pixels) / width;
    this.left = clamp(aim.x - width / aim.zoom / 2, left, right - width / aim.zoom);
    this.top = clamp(aim.y - height / aim.zoom / 2, top, bottom - height / aim.zoom);
    const [x, y] = this.pixel(left, top);
    $("scenery").style.transform = `translate(${x}px, ${y}px) scale(${aim.zoom})`;
  }

  pixel(x, y) {
    return [(x - this.left) * this.scale, (y - this.top) * this.scale];
  }

  place({ x, y }) {
    return this.pixel(x, y);
  }
}
