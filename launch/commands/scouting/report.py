"""`playtell report`."""

from pathlib import Path
from typing import Annotated

import typer

from ....models.errors import InputError, PlaytellError
from ....models.io.storage import check_output, write_atomically
from ...shell import log_options, options
from ...shell.console import progress_bars, say, warn
lazy from ....models.playbook import Playbook
lazy from ....models.runtime.registry import load_game
lazy from ....offline.corpus.finding import game_of
lazy from ....offline.report import is_report, render
lazy from ....offline.report.trust import held_out_rows
lazy from ....offline.training.labels import read_labels, usable
lazy from ....offline.training.plans.topic import PlansTopic
lazy from ....offline.training.study import study
lazy from ....offline.training.trainer import TOPICS, topics_with, train

SUFFIXES = (".html", ".htm", "")


def report(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PLAYBOOK", help="A playbook; or with --team, logs or folders.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.html", help="The page to write.")],
    teams: Annotated[
        list[str] | None, typer.Option("--team", metavar="NAME", help="Learn from logs: the team's name in them.")
    ] = None,
    labels: log_options.Labels = None,
    evaluate: Annotated[bool, typer.Option(help="From logs, add the figures of held-out matches.")] = True,
    jobs: options.Jobs = None,
    cache: options.Cached = True,
) -> None:
    """Write a scouting report on a team, as one self-contained HTML page."""
    if output.suffix.lower() not in SUFFIXES:
        raise InputError(output, "a report is HTML: give a name that ends in .html, and print it to get a PDF")
    if not teams and (len(paths) > 1 or paths[0].is_dir()):
        raise PlaytellError("give one playbook, or logs with --team")
    if labels and not teams:
        raise PlaytellError("--labels goes with logs and --team: a playbook's plans have their names already")

    check_output(output, "a scouting report", is_report)
    if teams:
        page = _from_logs(paths, teams, labels, evaluate, jobs, cache)
    else:
        playbook = Playbook.load(paths[0])
        page = render(load_game(playbook.game), playbook)
    write_atomically(output, page.encode("utf-8", "replace"))
    say(f"Wrote {output}")


def _from_logs(
    logs: list[Path], teams: list[str], labels: Path | None, evaluate: bool, jobs: int | None, cache: bool
) -> str:
    named = read_labels(labels) if labels else []
    game = game_of(logs, named)
    shown = [topic for topic in TOPICS if topic.key in ("plays", "plans", "scouting")]
    with progress_bars() as progress:
        topics = TOPICS if evaluate else shown
        lessons = study(game, logs, teams, topics, progress=progress, warn=warn, jobs=jobs, cache=cache)
        named = named and usable(named, lessons, logs, warn)
        playbook = train(game, lessons, topics_with(PlansTopic(named), shown), teams=teams, progress=progress)
        figures = held_out_rows(game, lessons, named, jobs, progress) if evaluate else []
    return render(game, playbook, figures)
