// Keyboard control. The help panel in index.html lists the same keys.

import { $ } from "./dom.js";

export function listenForKeys(transport) {
  const skip = (frames) => transport.seek(transport.index + frames);
  const step = (frames) => transport.go(transport.index + frames, true);
  const actions = {
    " ": () => transport.toggle(),
    arrowleft: (event) => skip(event.shiftKey ? -100 : -10),
    arrowright: (event) => skip(event.shiftKey ? 100 : 10),
    ",": () => step(-1),
    ".": () => step(1),
    p: () => transport.toCall(-1),
    n: () => transport.toCall(1),
    home: () => transport.go(0),
    end: () => transport.goLive(),
    l: () => transport.goLive(),
    "-": () => transport.shiftSpeed(-1),
    "+": () => transport.shiftSpeed(1),
    "=": () => transport.shiftSpeed(1),
    r: () => $("show-receivers").click(),
    g: () => $("show-groups").click(),
    z: () => $("zoom").click(),
    f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
    "?": () => $("help").togglePopover(),
  };
  // Space presses a control that was reached by Tab, but not one that still has the focus from a click.
  let tabbing = false;
  addEventListener("pointerdown", () => (tabbing = false));
  addEventListener("keydown", (event) => {
    tabbing ||= event.key === "Tab";
    const action = actions[event.key.toLowerCase()];
    if (!action || !transport.match || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && tabbing && event.target.matches("button, select, [type=checkbox]")) return;
    event.preventDefault();
    action(event);
  });
}
