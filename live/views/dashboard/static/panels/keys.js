// Keyboard control. The help panel in index.html lists the same keys.

import { $ } from "../common/dom.js";
import { SPEEDS } from "./controls.js";

export function listenForKeys(transport) {
  const skip = (frames) => transport.go(transport.index + frames);
  const step = (frames) => transport.go(transport.index + frames, true);
  const setSpeed = (speed) => {
    transport.speed = speed ?? transport.speed;
    transport.redraw();
  };
  const faster = () => setSpeed(SPEEDS.find((speed) => speed > transport.speed));
  const actions = {
    " ": () => transport.toggle(),
    arrowleft: (event) => skip(event.shiftKey ? -100 : -10),
    arrowright: (event) => skip(event.shiftKey ? 100 : 10),
    ",": () => step(-1),
    ".": () => step(1),
    p: () => transport.toNeighbour("call", -1),
    n: () => transport.toNeighbour("call", 1),
    s: (event) => transport.toNeighbour("score", event.shiftKey ? -1 : 1),
    home: () => transport.go(0),
    end: () => transport.goLive(),
    l: () => transport.goLive(),
    "-": () => setSpeed(SPEEDS.findLast((speed) => speed < transport.speed)),
    "+": faster,
    "=": faster,
    r: () => $("show-receivers").click(),
    w: () => $("show-routes").click(),
    g: () => $("show-groups").click(),
    z: () => $("zoom").click(),
    t: () => $("theme").click(),
    f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
    "?": () => $("help").togglePopover(),
  };
  // Space presses a control that was reached by Tab, but not one that still has the focus from a click, nor a remark.
  let tabbing = false;
  addEventListener("pointerdown", () => (tabbing = false));
  addEventListener("keydown", (event) => {
    tabbing ||= event.key === "Tab";
    const action = actions[event.key.toLowerCase()];
    if (!action || !transport.match || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && tabbing && event.target.matches(":not(.remark) > button, select, [type=checkbox]")) return;
    event.preventDefault();
    action(event);
  });
}
