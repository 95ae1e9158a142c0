// The scoreboard, the clock, and whether the match is live.

import { $, sentence, setText } from "../common/dom.js";

const STATES = {
  connecting: ["Connecting"],
  waiting: ["Waiting", "Waiting for a match", "playtell is ready. The field fills when the first frame comes."],
  live: ["Live"],
  playing: ["Playing"],
  behind: ["Replay"],
  paused: ["Paused"],
  ended: ["Ended"],
  silent: ["No signal", "No signal", "The game has stopped sending frames. This is the last one that came."],
  lost: ["Offline", "Connection lost", "playtell does not answer. This page keeps trying."],
};

export function drawScoreboard(match, index) {
  const { teams, point } = match;
  const frame = match.at(index)?.frame;
  const { stage, phase, side, tiebreak, result } = match.story.standingAt(index);
  const score = point || frame?.score.some(Boolean) ? frame?.score.join(" – ") : "v";
  for (const side of [0, 1]) setText($(`team-${side}`), frame ? teams[side] : "");
  setText($("score"), frame ? score : "");
  setText($("counted"), !frame ? "" : tiebreak ? `${stage} ${tiebreak.join("–")}` : point && `${point}s`);
  setText($("clock-name"), frame ? match.clock : "");
  setText($("clock"), String(frame?.time ?? ""));
  setText($("period"), result ? "Result" : (stage ?? ""));
  setText($("mode"), result || sentence(phase ?? ""));
  $("mode").className = side == null ? "" : `side-${side}`;
  $("mode").title = side == null ? "" : teams[side];
  const title = frame ? `${teams[0]} ${score} ${teams[1]} · playtell` : "playtell";
  if (document.title !== title) document.title = title;
}

function stateOf(transport, connected) {
  const { match } = transport;
  if (!match) return "connecting";
  const { state } = match.pulse;
  if (!connected && state !== "ended") return "lost";
  if (state === "silent" && !transport.log) return "silent";
  if (!match.moments.length) return state === "ended" ? "ended" : "waiting";
  if (transport.atEnd) return "ended";
  if (transport.paused) return "paused";
  return transport.log ? "playing" : transport.following ? "live" : "behind";
}

export function drawState(transport, connected) {
  const state = stateOf(transport, connected);
  const [label, heading, words] = STATES[state];
  // Looking back over a match whose feed has died is still allowed.
  const noticed = Boolean(heading) && !transport.paused && transport.index >= transport.match.last;
  document.body.dataset.state = state;
  document.body.classList.toggle("dead", noticed && state !== "waiting");
  setText($("state"), label);
  $("notice").hidden = !noticed;
  setText($("notice").firstChild, heading ?? "");
  setText($("notice").lastChild, words ?? "");
}
