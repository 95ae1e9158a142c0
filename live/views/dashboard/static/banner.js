// The scoreboard, and the banner that holds the current call.

import { $, element, percent, setText } from "./dom.js";
import { LINGER, stepLetter, stepsOf } from "./field.js";

const LABELS = { open: "Called", true: "Came true", missed: "Missed" };
const MARKS = { true: "✓", missed: "✕" };

let shown;

export function drawScoreboard(moment, teams) {
  const frame = moment?.frame;
  for (const side of [0, 1]) setText($(`team-${side}`), frame ? teams[side] : "");
  setText($("score"), frame?.score.join(" – ") ?? "");
  setText($("clock"), String(frame?.time ?? ""));
  setText($("mode"), frame?.mode.replaceAll("_", " ").replace(/ l$/, ", left").replace(/ r$/, ", right") ?? "");
}

export function drawCall(match, index, teams) {
  const rank = (call) => (call.verdict === "open" ? 1e9 : 0) + call.index;
  const [call] = (match.at(index)?.held.calls ?? []).filter(Boolean).sort((a, b) => rank(b) - rank(a));
  const past = call && call.verdict !== "open" && index - call.index >= LINGER;
  $("call").className = call ? `${call.verdict} side-${call.side}${past ? " past" : ""}` : "idle";
  if (call === shown && $("call-label").textContent) return;
  shown = call;
  if (!call) {
    setText($("call-odds"), "–");
    setText($("call-label"), "No call");
    setText($("call-text"), "When a side begins one of its known plays, the call appears here.");
    return $("call-steps").replaceChildren();
  }
  const { message, opening, verdict, side } = call;
  setText($("call-odds"), MARKS[verdict] ?? percent(message.probability));
  setText($("call-label"), LABELS[verdict]);
  $("call-text").replaceChildren(element("bdi", "", teams[side]), (verdict === "open" ? message : opening).text);
  $("call-steps").replaceChildren(
    ...stepsOf(call).map(({ action, role, agent, expected }, place) => {
      const words = `${agent == null ? match.word(role) : `#${agent}`} ${match.word(action)}`;
      return element("li", expected ? "expected" : "done", element("b", "", stepLetter(place)), words);
    }),
  );
}
