"""Rebuilds what ships with the package: `python -m playtell.launch.refit general|odds|demo LOG_OR_DIR...`."""

from pathlib import Path

import msgspec
import typer

from ..models.game import Game
from ..models.io.storage import write_atomically
from ..models.learned.forecast_model import FORMAT
from ..models.runtime.registry import load_game
from ..offline.evaluation.heldout import held_out
from ..offline.parallel import parallel_map
from ..offline.training.calibration import SOURCES, Trials, fit_odds, rehearse
from ..offline.training.forecast.general import learn_general
from ..offline.training.forecast.topic import ForecastTopic
from ..offline.training.lesson import Lesson, Topic
from ..offline.training.study import study
from ..offline.training.trainer import TOPICS, train
from .commands.following.demo import BUNDLE, MATCH
from .shell.console import say, warn
from .shell.log_options import Logs
from .shell.options import Model

app = typer.Typer(add_completion=False, no_args_is_help=True)


@app.command()
def general(logs: Logs) -> None:
    """Soccer's general model."""
    game = load_game("soccer")
    forecasting = game.forecasting()
    assert forecasting
    _write(forecasting.general, FORMAT.pack(learn_general(game, _lessons(game, logs, [ForecastTopic()])).to_data()))


@app.command()
def odds(logs: Logs, first: int = 12, folds: int = 2) -> None:
    """Soccer's play odds, from the first logs by name, each replayed with all that was learned without it."""
    game = load_game("soccer")
    assert game.odds
    lessons = study(game, logs, [], TOPICS, warn=warn)
    sources = list(dict.fromkeys(lesson.source for lesson in lessons))[:first]
    matches, fitted = list(held_out(game, lessons, sources, folds, fresh_general=True)), {}
    for model in Model:
        trials = parallel_map(rehearse, [(source, playbooks, model.value, True) for source, playbooks in matches])
        fitted[model.value] = fit_odds(Trials(list(trials), SOURCES))
    _write(game.odds, msgspec.json.format(msgspec.json.encode(fitted)) + b"\n")


@app.command()
def demo(logs: Logs) -> None:
    """The playbooks of the two teams in the demo's match."""
    game = load_game("soccer")
    lessons = _lessons(game, logs, TOPICS)
    for team in game.read(MATCH).teams:
        _write(BUNDLE / f"{team}.playbook", train(game, [one for one in lessons if one.team == team]).to_bytes())


def _lessons(game: Game, logs: list[Path], topics: list[Topic]) -> list[Lesson]:
    """Without the demo's match, so that what the demo shows has not been learned."""
    shown = {lesson.record.mark for lesson in study(game, [MATCH], [], [])}
    return [lesson for lesson in study(game, logs, [], topics, warn=warn) if lesson.record.mark not in shown]


def _write(path: Path, data: bytes) -> None:
    write_atomically(path, data)
    say(f"Wrote {path}")


if __name__ == "__main__":
    app()
