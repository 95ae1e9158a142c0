// Joins the stream to the parts of the page.

import { $ } from "./common/dom.js";
import { listenForTheme } from "./common/theme.js";
import { Match } from "./data/match.js";
import { Stream } from "./data/stream.js";
import { Transport } from "./data/transport.js";
import { Field } from "./field/field.js";
import { drawAdvice, drawCall } from "./panels/banner.js";
import { Controls } from "./panels/controls.js";
import { Feed } from "./panels/feed.js";
import { drawScoreboard, drawState } from "./panels/header.js";
import { listenForKeys } from "./panels/keys.js";
import { drawSides } from "./panels/sides.js";
import { drawTally } from "./panels/tally.js";
import { Timeline } from "./panels/timeline.js";

let match = null;
let connected = false;
let pending = false;

const stream = new Stream(hear, () => {
  connected = false;
  redraw();
});
const transport = new Transport(stream, redraw);
const controls = new Controls(transport);
const field = new Field(redraw);
const timeline = new Timeline(redraw);
const feed = new Feed((remark) => transport.toRemark(remark));
listenForKeys(transport);
listenForTheme(() => {
  timeline.forget();
  redraw();
});
addEventListener("resize", redraw);

function hear(lines) {
  connected = true;
  for (const line of lines) {
    if (line.match) match = new Match(line.match);
    else match.add(line);
  }
  if (!match?.loaded) return;
  transport.hear(match);
  redraw();
}

function redraw() {
  if (pending) return;
  pending = true;
  requestAnimationFrame(() => {
    pending = false;
    drawState(transport, connected);
    if (transport.match) draw(transport);
  });
}

/** Every panel shows the moment that is on the field. */
function draw({ match, index, horizon, chosen }) {
  for (const node of document.querySelectorAll("[data-needs]")) node.hidden = !match.has.has(node.dataset.needs);
  drawScoreboard(match, index);
  drawCall(match, index);
  drawAdvice(match, index);
  drawSides(match, index);
  drawTally(match, index);
  feed.draw(match, index, horizon, chosen);
  field.draw(match, index);
  timeline.draw(match, index, horizon);
  controls.draw(connected);
  $("field").dataset.frame = index;
}
