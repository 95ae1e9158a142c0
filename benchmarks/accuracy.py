"""Accuracy on the second half of the matches, by the reference scorer that PLAYTELL_SCORER names."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.common import match_logs, scored_logs, setting, truth_of
from playtell.live.recognizer import Recognizer
from playtell.live.stages.forecast import ForecastStage
from playtell.live.stages.identity import IdentityStage
from playtell.live.stages.order import STAGES
from playtell.models.learned.forecast_model import ForecastModel
from playtell.models.message import SIDES, Message
from playtell.models.playbook import Playbook
from playtell.models.runtime.registry import load_game
from playtell.offline.evaluation.heldout import held_out
from playtell.offline.learning import MatchLearner
from playtell.offline.parallel import parallel_map
from playtell.offline.training.calibration import SOURCES, Trials, fit_odds, rehearse
from playtell.offline.training.forecast.general import learn_general
from playtell.offline.training.forecast.topic import ForecastTopic
from playtell.offline.training.lesson import Lesson
from playtell.offline.training.study import study
from playtell.offline.training.trainer import TOPICS, topics_with, train

GAME = load_game("soccer")
FOLDS = 3
STRANGER = "HELIOS2015"
Held = Sequence[tuple[str, list[Playbook]]]


def stream(task: tuple[str, list[Playbook], ForecastModel | None]) -> list[Message]:
    source, playbooks, general = task
    stages = [partial(stage, general=general) if stage is ForecastStage else stage for stage in STAGES]
    recognizer = Recognizer(GAME, playbooks, learner=MatchLearner(GAME), stages=stages)
    return [m for frame in GAME.read(source).frames() for m in recognizer.update(frame)] + recognizer.close()


def score(matches: Held, general: ForecastModel | None = None, sides: dict[str, str] | None = None) -> dict[str, float]:
    """`sides` keeps only one side's passes and calls in each match."""
    streams = parallel_map(stream, [(source, playbooks, general) for source, playbooks in matches])
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for index, ((source, _), messages) in enumerate(zip(matches, streams, strict=True)):
            said, truth = Path(folder, f"{index}.jsonl"), Path(folder, f"{index}.csv")
            rows = truth_of(Path(source)).read_text().splitlines()
            if sides:
                messages = [message for message in messages if message.get("side") == sides[source]]
                rows = [row for row in rows if "pass" not in row.split(",") or sides[source] in row.split(",")]
            said.write_text("\n".join(map(json.dumps, messages)))
            truth.write_text("\n".join(rows))
            files += [said, truth]
        return json.loads(subprocess.check_output([sys.executable, setting("PLAYTELL_SCORER"), *files]))


def identify(task: tuple[str, list[Playbook]]) -> list[tuple[bool, bool, bool]]:
    """For each side: named at cycle 300, still named at 1500, and unknown at 1500 without its own playbook."""
    source, playbooks = task
    match = GAME.read(source)

    def top(side: int, library: list[Playbook], time: int) -> str:
        recognizer = Recognizer(GAME, library, sides=SIDES[side], anonymous=True, stages=[IdentityStage])
        said = [m for frame in match.frames() if frame.time <= time for m in recognizer.update(frame)]
        candidates = [message for message in said if message["type"] == "identity"][-1]["candidates"]
        return max(candidates, key=candidates.get)

    return [
        (
            top(side, playbooks, 300) == team,
            top(side, playbooks, 1500) == team,
            top(side, [playbook for playbook in playbooks if playbook.team != team], 1500) == "unknown",
        )
        for side, team in enumerate(match.teams)
    ]


def ablation(matches: Held) -> None:
    """Each row has odds of its own, fitted on every other match and scored on the rest, both ways round."""
    runs = {
        forecast: list(parallel_map(rehearse, [(source, books, "both", forecast) for source, books in matches]))
        for forecast in (False, True)
    }
    for sources in (["prefix"], ["prefix", "rules"], ["prefix", "forecast"], SOURCES[:3], SOURCES):
        halves = [Trials(runs["forecast" in sources][half::2], sources) for half in (0, 1)]
        leads = np.concatenate([test.leads[test.calls(fit_odds(fit))] for fit, test in (halves, halves[::-1])])
        right = leads[leads >= 0]
        calls = len(leads) / len(matches) / 2
        print(
            f"{' + '.join(sources)}: {len(right) / len(leads):.3f} right, {calls:.1f} a side, lead {np.median(right)}"
        )


def stranger(lessons: Sequence[Lesson], scored: Sequence[str]) -> None:
    """A team that the general model has never seen, on either side of a match."""
    own = [lesson for lesson in lessons if lesson.team == STRANGER]
    met = {lesson.source for lesson in own}
    general = learn_general(GAME, [lesson for lesson in lessons if lesson.source not in met])
    sides = {lesson.source: SIDES[lesson.record.side] for lesson in own if lesson.source in scored}
    topics = topics_with(ForecastTopic(general))
    for count in (0, 1, 2, 6):
        playbooks = [train(GAME, own[:count], topics)] if count else []
        figures = score([(source, playbooks) for source in sides], general, sides)
        calls = f"{2 * figures['plays_per_side']:.1f} calls a match, {figures['play_precision']} right"
        print(f"{STRANGER}, from {count} of its logs: receiver_top1 {figures['receiver_top1']}, {calls}", flush=True)


def main() -> None:
    setting("PLAYTELL_SCORER")
    lessons, scored = study(GAME, match_logs(), [], TOPICS), list(map(str, scored_logs()))
    matches = list(held_out(GAME, lessons, scored, FOLDS, fresh_general=True))
    print(json.dumps(score(matches), indent=1), flush=True)
    verdicts = [side for match in parallel_map(identify, matches) for side in match]
    print(f"Of {len(verdicts)} sides, named by 300, named at 1500, and unknown by 1500:", np.sum(verdicts, axis=0))
    ablation(matches)
    stranger(lessons, scored)


if __name__ == "__main__":
    main()
