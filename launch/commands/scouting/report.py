"""`playtell report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ....models.errors import PlaytellError
from ....models.io.storage import check_output, write_atomically
from ...shell.console import progress_bars, say, warn

if TYPE_CHECKING:
    from ....models.playbook import Playbook


def report(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PLAYBOOK", help="A playbook; or with --team, logs or folders.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The page to write.")],
    teams: Annotated[
        list[str] | None, typer.Option("--team", metavar="NAME", help="Learn from logs: the team's name in them.")
    ] = None,
) -> None:
    """Write a scouting report on a team, as one self-contained HTML page."""
    from ....models.playbook import Playbook
    from ....models.runtime.registry import load_game
    from ....offline.report import is_report, render

    check_output(output, "a scouting report", is_report)
    if teams:
        playbook = _learn(paths, teams)
    elif len(paths) == 1 and not paths[0].is_dir():
        playbook = Playbook.load(paths[0])
    else:
        raise PlaytellError("give one playbook, or logs with --team")
    write_atomically(output, render(load_game(playbook.game), playbook).encode("utf-8", "replace"))
    say(f"Wrote {output}")


def _learn(logs: list[Path], teams: list[str]) -> "Playbook":
    """Only the plays: the report has no use for the other topics."""
    from ....offline.corpus.finding import game_of
    from ....offline.masda.topic import PlaysTopic
    from ....offline.training.study import study
    from ....offline.training.trainer import train

    game, topics = game_of(logs), [PlaysTopic()]
    with progress_bars() as progress:
        lessons = study(game, logs, teams, topics, progress=progress, warn=warn)
        return train(game, lessons, topics, teams=teams, progress=progress)
