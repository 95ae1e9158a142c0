"""Rebuilds what ships with the package: `python -m playtell.launch.refit general|calibration|demo LOG_OR_DIR...`."""

from pathlib import Path

import msgspec
import typer

from ..models.game import Game
from ..models.io.storage import write_atomically
from ..models.learned.forecast_model import FORMAT, load_general
from ..models.runtime.registry import load_game
from ..offline.calibration.rehearsal import Trial, fit_calibration, rehearse
from ..offline.corpus.finding import read_match
from ..offline.evaluation.heldout import HeldOut, held_out
from ..offline.lesson import Lesson, Topic
from ..offline.parallel import parallel_map
from ..offline.training.forecast.general import learn_general
from ..offline.training.forecast.topic import ForecastTopic
from ..offline.training.study import study
from ..offline.training.trainer import TOPICS, train
from .commands.following.demo import BUNDLE, MATCH
from .shell.console import say, warn
from .shell.log_options import Logs

app = typer.Typer(add_completion=False, no_args_is_help=True)


@app.command()
def general(logs: Logs) -> None:
    """Soccer's general model."""
    game = load_game("soccer")
    forecasting = game.forecasting()
    assert forecasting
    _write(forecasting.general, FORMAT.pack(learn_general(game, _lessons(game, logs, [ForecastTopic()])).to_data()))


@app.command()
@app.command("odds", hidden=True)
def calibration(logs: Logs) -> None:
    """The probabilities of soccer's calls, from the logs that the general model has not seen."""
    game = load_game("soccer")
    forecasting = game.forecasting()
    assert game.calibration and forecasting
    lessons, seen = _lessons(game, logs, [ForecastTopic()]), set(load_general(forecasting.general).matches)
    unseen = [lesson for lesson in lessons if lesson.record.mark not in seen] or lessons
    matches = held_out(game, lessons, list(dict.fromkeys(lesson.source for lesson in unseen)))
    # Each match is also played as between strangers.
    tasks = (task for held in matches for task in (held, held._replace(playbooks=[])))
    trials = list(parallel_map(_rehearse, tasks))
    fitted = msgspec.structs.replace(fit_calibration(trials[::2]), for_strangers=fit_calibration(trials[1::2]))
    _write(game.calibration, msgspec.json.format(msgspec.json.encode(fitted)) + b"\n")


@app.command()
def demo(logs: Logs) -> None:
    """The playbooks of the two teams in the demo's match."""
    game = load_game("soccer")
    lessons = _lessons(game, logs, TOPICS)
    for team in game.read(MATCH).teams:
        _write(BUNDLE / f"{team}.playbook", train(game, [one for one in lessons if one.team == team]).to_bytes())


def _rehearse(held: HeldOut) -> list[Trial]:
    return rehearse(*read_match(held.source), held.playbooks, held.general)


def _lessons(game: Game, logs: list[Path], topics: list[Topic]) -> list[Lesson]:
    """Without the demo's match, so that what the demo shows has not been learned."""
    shown = {lesson.record.mark for lesson in study(game, [MATCH], [], [])}
    return [lesson for lesson in study(game, logs, [], topics, warn=warn) if lesson.record.mark not in shown]


def _write(path: Path, data: bytes) -> None:
    write_atomically(path, data)
    say(f"Wrote {path}")


if __name__ == "__main__":
    app()
