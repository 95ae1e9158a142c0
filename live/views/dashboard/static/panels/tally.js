// How the calls had fared by the moment on the field.

import { $, percent, setText } from "../common/dom.js";

export function drawTally(match, index) {
  const tally = match.story.tallyAt(index);
  const settled = tally.true + tally.missed;
  setText($("tally-true"), String(tally.true));
  setText($("tally-missed"), String(tally.missed));
  setText($("tally-rate"), settled ? percent(tally.true / settled) : "–");
  setText($("tally-expected"), settled ? `${percent(tally.expected / settled)} expected` : "hit rate");
  $("tally-bar").classList.toggle("settled", settled > 0);
  $("tally-bar").style.setProperty("--share", percent(settled && tally.true / settled));
}
