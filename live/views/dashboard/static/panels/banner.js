// The banner that holds the current call, and the line that holds the coach's advice.

import { $, element, fit, percent, setText } from "../common/dom.js";
import { isInView, stepLetter, stepsOf } from "../data/story.js";

const LABELS = { open: "Called", true: "Came true", missed: "Missed", undecided: "Undecided" };
const MARKS = { true: "✓", missed: "✕", undecided: "?" };

let shown = [];

/** The newest open call, beside the verdict of one that has only just been settled. */
export function drawCall(match, index) {
  const calls = match.story.callsAt(index);
  const settled = calls.filter(({ verdict }) => verdict !== "open").sort((a, b) => a.index - b.index).at(-1);
  const call = calls.findLast(({ verdict }) => verdict === "open") ?? settled;
  const before = settled && settled !== call && isInView(settled, index) ? settled : null;
  $("call").className = call ? `${call.verdict} side-${call.side}${isInView(call, index) ? "" : " past"}` : "idle";
  const content = [call, before, match.teams.join(), innerWidth, innerHeight];
  if (content.every((part, place) => part === shown[place])) return;
  shown = content;
  Object.assign($("before"), { hidden: !before, className: `plate ${before?.verdict}`, title: before?.message.text ?? "" });
  setText($("before-mark"), MARKS[before?.verdict] ?? "");
  setText($("before-label"), LABELS[before?.verdict] ?? "");
  if (call) drawWords(match, call);
  else drawIdle();
  fit($("call-words"));
}

function drawIdle() {
  setText($("call-mark"), "–");
  setText($("call-label"), "No call");
  setText($("call-text"), "When a side's next move is likely enough, the call appears here.");
  for (const id of ["call-ending", "call-steps"]) $(id).replaceChildren();
}

function drawWords(match, call) {
  const { message, opening, verdict, side } = call;
  const open = verdict === "open";
  setText($("call-mark"), MARKS[verdict] ?? percent(message.probability));
  setText($("call-label"), LABELS[verdict]);
  $("call-text").replaceChildren(element("bdi", "", match.teams[side]), " ", (open ? message : opening).text);
  setText($("call-ending"), open ? "" : message.text);
  $("call-steps").replaceChildren(
    ...(open ? stepsOf(call) : []).map(({ action, agent, expected }, place) => {
      const words = `${agent == null ? "" : `#${agent} `}${match.word(action)}`;
      return element("li", expected ? "expected" : "done", element("b", "", stepLetter(place)), words);
    }),
  );
}

export function drawAdvice(match, index) {
  const node = $("advice");
  const advice = match.at(index)?.held.advice.find(Boolean);
  node.hidden = !match.has.has("advice");
  const words = advice ? [`Coach, ${match.clock} ${advice.time}: `, advice.text ?? advice.reason] : ["Coach: ", "no advice yet"];
  if (node.hidden || (node.textContent === words.join("") && node.dataset.window === `${innerWidth} ${innerHeight}`)) return;
  node.replaceChildren(element("span", "", element("b", "", words[0]), words[1]));
  fit(node);
}
