// Joins the stream to the parts of the page.

import { drawCall, drawScoreboard } from "./banner.js";
import { $, setText } from "./dom.js";
import { Feed } from "./feed.js";
import { Field } from "./field.js";
import { listenForKeys } from "./keys.js";
import { Match } from "./match.js";
import { drawSides } from "./sides.js";
import { follow } from "./stream.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

const STATES = {
  connecting: ["Connecting"],
  waiting: ["Waiting", "Waiting for a match", "playtell is ready. The field fills when the first frame comes."],
  live: ["Live"],
  behind: ["Replay"],
  paused: ["Paused"],
  ended: ["Ended"],
  silent: ["No signal", "No signal", "The game has stopped sending frames. This is the last one that came."],
  lost: ["Offline", "Connection lost", "playtell does not answer. This page keeps trying."],
};

let match = null;
let pulse = null;
let connected = false;
let pending = false;
let commented = null;

const field = new Field(redraw);
const timeline = new Timeline(redraw);
const transport = new Transport(redraw);
const feed = new Feed((remark) => transport.toRemark(remark));
listenForKeys(transport);
follow(hear, () => {
  connected = false;
  redraw();
});

function hear(lines) {
  connected = true;
  for (const line of lines) {
    if (line.match) open(new Match(line.match));
    else if (line.remarks) match.addRemarks(line);
    else if (line.pulse) pulse = line.pulse;
    else match.addEntry(line);
  }
  if (pulse) Object.assign(transport, { log: pulse.log, ready: pulse.ready, ended: pulse.state === "ended" });
  if (pulse?.ready) redraw();
}

function open(opened) {
  match = opened;
  pulse = null;
  transport.ready = false;
  for (const part of [field, feed, transport]) part.open(match);
  match.sides.forEach((colour, side) => document.documentElement.style.setProperty(`--side-${side}`, colour));
  $("save-previous").hidden = !match.previous;
  for (const link of $("save-previous").querySelectorAll("a")) link.href = `${link.dataset.what}?match=${match.number - 1}`;
}

function redraw() {
  if (pending) return;
  pending = true;
  requestAnimationFrame(() => {
    pending = false;
    drawState();
    if (pulse) draw();
  });
}

function draw() {
  const { index } = transport;
  const { teams } = pulse;
  const moment = match.at(index);
  field.draw(index);
  timeline.draw(match, index, pulse.log?.length);
  drawScoreboard(moment, teams);
  drawCall(match, index, teams);
  drawSides(match, moment, teams);
  transport.draw();
  if (commented !== match.tally) feed.update(teams);
  commented = match.tally;
  feed.highlight(transport.live ? null : index);
  $("field").dataset.frame = index;
  $("save-button").disabled = !moment || !connected;
  const title = moment ? `${teams[0]} ${moment.frame.score.join("–")} ${teams[1]} · playtell` : "playtell";
  if (document.title !== title) document.title = title;
}

function currentState() {
  if (!pulse) return match && !connected ? "lost" : "connecting";
  if (!connected && pulse.state !== "ended") return "lost";
  if (pulse.state === "silent") return "silent";
  if (!match.moments.length) return pulse.state === "ended" ? "ended" : "waiting";
  if (!transport.live) return transport.paused ? "paused" : "behind";
  return pulse.state === "live" ? (transport.paused ? "paused" : "live") : "ended";
}

function drawState() {
  const state = currentState();
  const [label, heading, words] = STATES[state];
  // Looking back over a match whose feed has died is still allowed.
  const noticed = Boolean(heading) && transport.live;
  document.body.dataset.state = state;
  document.body.classList.toggle("dead", noticed && state !== "waiting");
  setText($("state"), state === "live" && pulse.log ? "Playing" : label);
  $("notice").hidden = !noticed;
  setText($("notice").firstChild, heading ?? "");
  setText($("notice").lastChild, words ?? "");
}
