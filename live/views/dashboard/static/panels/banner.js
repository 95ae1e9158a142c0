// The banner that holds the current call, and the line that holds the coach's advice.

import { $, agentName, element, fit, percent, sentence, setText } from "../common/dom.js";
import { likeliestPlans, outlook, sighted } from "../data/outlook.js";
import { isInView, stepLetter, stepsOf } from "../data/story.js";

const LABELS = { open: "Called", true: "Came true", missed: "Missed", undecided: "Undecided" };
const MARKS = { true: "✓", missed: "✕", undecided: "?" };
/** A plan or an attack is announced between calls once it is this likely. */
const CLEAR = 0.5;

let shown = [];

/** The newest open call, beside the verdict of one that has only just been settled. Between calls, the clearest plan. */
export function drawCall(match, index) {
  const calls = match.story.callsAt(index);
  const settled = calls.filter(({ verdict }) => verdict !== "open").sort((a, b) => a.index - b.index).at(-1);
  const call = calls.findLast(({ verdict }) => verdict === "open") ?? settled;
  const before = settled && settled !== call && isInView(settled, index) ? settled : null;
  const fresh = call && isInView(call, index);
  const plan = fresh ? null : clearestPlan(match, index);
  $("call").className = plan ? `plan side-${plan.side}` : call ? `${call.verdict} side-${call.side}${fresh ? "" : " past"}` : "idle";
  const content = [call, before, JSON.stringify(plan), match.teams.join(), innerWidth, innerHeight];
  if (content.every((part, place) => part === shown[place])) return;
  shown = content;
  Object.assign($("before"), { hidden: !before, className: `plate ${before?.verdict}`, title: before?.message.text ?? "" });
  setText($("before-mark"), MARKS[before?.verdict] ?? "");
  setText($("before-label"), LABELS[before?.verdict] ?? "");
  if (plan) drawPlain(plan.mark, plan.label, [element("bdi", "", match.teams[plan.side]), " ", plan.name], plan.next);
  else if (call) drawWords(match, call);
  else drawPlain("–", "No call", ["When a side's next move is likely enough, the call appears here."]);
  fit($("call-words"));
}

/** In a game with an object, plans come and go with it, and only an attack is worth the banner. */
function clearestPlan(match, index) {
  const plans = [0, 1].map((side) => {
    const { attack, next } = outlook(match, index, side);
    if (attack) return { side, p: attack.p, label: "Attack", name: `an attack is coming, most like “${attack.name}”`, step: attack };
    const moment = sighted(match, index, side);
    const [[name, p = 0] = []] = moment?.frame.objects ? [] : likeliestPlans(moment, side, 1);
    return { side, p, label: "Plan", name: name === "unknown" ? "a plan not seen before" : name && match.word(name), step: next };
  });
  const { side, p, label, name, step } = plans[Number(plans[1].p > plans[0].p)];
  return p >= CLEAR ? { side, mark: percent(p), label, name: sentence(name), next: step ? `Next: ${step.words}` : "" } : null;
}

function drawPlain(mark, label, words, ending = "") {
  setText($("call-mark"), mark);
  setText($("call-label"), label);
  $("call-text").replaceChildren(...words);
  setText($("call-ending"), ending);
  $("call-steps").replaceChildren();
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
      const words = `${agent == null ? "" : `${agentName(agent)} `}${match.word(action)}`;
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
