// The buttons, the scrubber and the choice of match.

import { $, element, setText } from "../common/dom.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];

const option = (value, words) => Object.assign(element("option", "", words), { value });

export class Controls {
  constructor(transport) {
    this.transport = transport;
    const on = (id, event, act) => $(id).addEventListener(event, () => transport.match && act());
    on("pause", "click", () => transport.toggle());
    on("live", "click", () => transport.goLive());
    on("previous", "click", () => transport.toNeighbour("call", -1));
    on("next", "click", () => transport.toNeighbour("call", 1));
    on("speed", "change", () => (transport.speed = Number($("speed").value)));
    on("matches", "change", () => transport.toMatch($("matches").value));
    // A drag pauses on each frame. A log is asked for later frames only once the viewer lets go.
    const release = () => {
      if (this.wanted === undefined) return;
      transport.go(this.wanted, this.wanted <= transport.match.last || this.wasPaused);
      this.wanted = undefined;
    };
    on("scrub", "input", () => {
      if (this.wanted === undefined) this.wasPaused = transport.paused;
      this.wanted = $("scrub").valueAsNumber;
      transport.go(Math.min(this.wanted, transport.match.last), true);
    });
    on("scrub", "change", release);
    on("scrub", "pointerup", release);
  }

  draw(connected) {
    const { match, log, paused, atEnd, following, index, speed } = this.transport;
    $("pause").classList.toggle("paused", paused || atEnd);
    $("pause").ariaLabel = paused || atEnd ? "Play" : "Pause";
    setText($("live"), log ? "Latest" : "Live");
    $("live").disabled = following || (Boolean(log) && !paused && match.last - index <= (1 + log.speed) / match.tick);
    $("speed").disabled = following;
    const shown = following ? 1 : speed;
    this.fill("speed", [...new Set([...SPEEDS, shown])].sort((a, b) => a - b).map((value) => [value, `${value}×`]), shown);

    const { matches } = match.pulse;
    $("matches").hidden = matches.length < 2;
    this.fill("matches", matches.map(({ key, number, teams }) => [key, `Match ${number}: ${teams.join(" v ")}`]), match.key);
    $("save-button").disabled = !match.moments.length || !connected;
    for (const link of $("save").querySelectorAll("a")) link.href = `${link.dataset.what}?match=${match.key}`;
  }

  /** A list that is open must not be rebuilt under the pointer. */
  fill(id, choices, value) {
    const content = JSON.stringify([choices, value]);
    if ($(id).dataset.content === content) return;
    $(id).dataset.content = content;
    $(id).replaceChildren(...choices.map((choice) => option(...choice)));
    $(id).value = value;
  }
}
