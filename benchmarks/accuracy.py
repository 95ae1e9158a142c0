"""Soccer's calls beside their baselines, and what the macroactions add to the forecast.

Playbooks are learned from the logs in PLAYTELL_MATCHES, and scored on those in PLAYTELL_SCORED by the server's own
record. `python -m benchmarks.accuracy TEAM...` also scores each of those teams with a model that never saw it.
"""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from benchmarks.soccer.forecasts import learned_and_scored
from playtell.games.soccer import Soccer
from playtell.live.stages.board import Board
from playtell.live.stages.forecast import ForecastStage
from playtell.live.stages.plays import PlayStage
from playtell.models.frame import Match
from playtell.models.learned.calibration import UNFITTED, Calibration
from playtell.models.learned.forecast_model import ForecastModel, load_general
from playtell.models.message import SIDES, Message
from playtell.models.playbook import Playbook
from playtell.offline.calibration.rehearsal import Trial, fit_calibration, rehearse
from playtell.offline.evaluation.scoring import KINDS_OF_CALL, Score
from playtell.offline.training.forecast.general import learn_general
from playtell.offline.training.forecast.topic import ForecastTopic
from playtell.offline.training.study import study
from playtell.offline.training.trainer import train

GAME = Soccer()
FROM_PRECEDENTS = ("_for", "_against")
Variants = Mapping[str, Callable[[Board], PlayStage]]


def streams(
    match: Match, books: Sequence[Playbook], general: ForecastModel, variants: Variants
) -> dict[str, list[Message]]:
    """The `play` messages of each variant of the stage. They share one forecast."""
    board = Board(GAME, library=books)
    board.named = [next((book for book in books if book.team == team), None) for team in match.teams]
    forecast, said = ForecastStage(board, general), defaultdict(list)
    stages = {name: make(replace(board, calls=[None, None])) for name, make in variants.items()}
    for scene in GAME.detector().scenes(match):
        forecast.update(scene)
        for name, stage in stages.items():
            said[name] += [message | {"time": scene.frame.time} for message in stage.update(scene)]
    return {name: said[name] + list(stage.close()) for name, stage in stages.items()}


def judge(scores: dict[str, Score], match: Match, said: Mapping[str, list[Message]], sides: Sequence[int]) -> None:
    reference = GAME.reference(match)
    for name, messages in said.items():
        for side in sides:
            scores[name].judge_calls(
                GAME, [message for message in messages if message["side"] == SIDES[side]], reference
            )


def forecast_only(trials: Sequence[Trial]) -> list[Trial]:
    def without(evidence: dict[str, float]) -> dict[str, float]:
        return {name: value for name, value in evidence.items() if not name.endswith(FROM_PRECEDENTS)}

    return [replace(trial, evidence=list(map(without, trial.evidence))) for trial in trials]


def variants(fitted: Mapping[str, Calibration]) -> Variants:
    return {
        "playtell": PlayStage,
        "playtell, threshold 0.5": lambda board: PlayStage(replace(board, threshold=0.5)),
        "playtell, threshold 0.8": lambda board: PlayStage(replace(board, threshold=0.8)),
        **{name: lambda board, own=own: PlayStage(board, own) for name, own in fitted.items()},
        "macroactions alone, threshold 0.3": lambda board: PlayStage(
            replace(board, forecasts=[None, None], threshold=0.3), UNFITTED
        ),
    }


def report(scores: Mapping[str, Score]) -> None:
    for name, score in scores.items():
        figures = score.figures()
        print(f"{name}: calibration error {figures['play_calibration_error']}")
        for kind in KINDS_OF_CALL:
            count, true, lead = (figures[kind + end] for end in ("s_per_side", "_precision", "_lead_median"))
            print(f"  {kind}: {true} true of {count:.1f} a side, lead {lead}", flush=True)


def main(strangers: Sequence[str]) -> None:
    learned, scored = learned_and_scored()
    lessons, general = study(GAME, learned, [], [ForecastTopic()]), load_general(GAME.forecasting().general)
    if any(lesson.record.mark in general.matches for lesson in study(GAME, scored, [], [])):
        general = learn_general(GAME, lessons)
    general, matches = replace(general, router=None), list(map(GAME.read, scored))
    teams = {team for match in matches for team in match.teams} & {lesson.team for lesson in lessons}
    books = {team: train(GAME, [it for it in lessons if it.team == team], [ForecastTopic(general)]) for team in teams}
    libraries = [[books[team] for team in match.teams if team in books] for match in matches]

    # These two rows get weights of their own, fitted on every other scored match and tried on the rest.
    both = [rehearse(GAME, match, library, general) for match, library in zip(matches, libraries, strict=True)]
    trials = {"refitted, with macroactions": both, "refitted, forecast alone": list(map(forecast_only, both))}
    halves = [{name: fit_calibration(some[1 - half :: 2]) for name, some in trials.items()} for half in (0, 1)]
    for name in trials:
        legs = [(halves[n % 2][name], *leg) for n, some in enumerate(both) for trial in some for leg in trial.legs()]
        loss = fmean(-math.log(abs(own.probability(evidence) - (not kept))) for own, evidence, kept in legs)
        print(f"{name}: log loss {loss:.4f} on {len(legs)} possible steps")

    scores, habit = defaultdict(Score), Score()
    for number, (match, library) in enumerate(zip(matches, libraries, strict=True)):
        judge(scores, match, streams(match, library, general, variants(halves[number % 2])), (0, 1))
        judge(scores, match, streams(match, [], general, {"playtell, with no playbook": PlayStage}), (0, 1))
        for book in library:
            actions = [it for it in GAME.reference(match).actions if match.teams[it.side] == book.team]
            habit.judge_habits(GAME, [action for record in book.matches for action in record.actions], actions)
    print(f"always calling the team's commonest step: {fmean(habit.seen['commonest_step']):.3f} true")
    report(scores)

    for stranger in strangers:
        met, scores = {lesson.source for lesson in lessons if lesson.team == stranger}, defaultdict(Score)
        general = learn_general(GAME, [lesson for lesson in lessons if lesson.source not in met])
        for match in (match for match in matches if stranger in match.teams):
            said = streams(match, [], general, {f"{stranger}, left out of everything": PlayStage})
            judge(scores, match, said, [match.teams.index(stranger)])
        report(scores)


if __name__ == "__main__":
    main(sys.argv[1:])
