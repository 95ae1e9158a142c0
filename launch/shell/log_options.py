"""What the commands that learn from logs share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ...models.errors import PlaytellError
from ...offline.choices import Examples, Misses
lazy from ...models.game import Game


def _checked_level(level: float | None) -> float | None:
    if level is not None and not 0 < level <= 100:
        raise typer.BadParameter("it must be above 0 and at most 100")
    return level


Logs = Annotated[list[Path], typer.Argument(metavar="LOG_OR_DIR...", help="Logs, or folders of them.")]
Teams = Annotated[
    list[str], typer.Option("--team", metavar="NAME", help="The team's name in the logs. Repeat it for other names.")
]
Level = Annotated[
    float | None,
    typer.Option(callback=_checked_level, metavar="LEVEL", help="The level of abstraction: about metres, in soccer."),
]
Outcome = Annotated[str, typer.Option(metavar="NAME", help="Only plays that led to this or better, such as shot.")]
Labels = Annotated[
    Path | None,
    typer.Option("--labels", metavar="FILE", help="A CSV of log,team,plan (and from,to) that names the plans."),
]
TaxonomyFile = Annotated[
    Path | None, typer.Option("--taxonomies", metavar="FILE", help="A TOML file of trees to use in the game's place.")
]
ExampleChoice = Annotated[Examples, typer.Option(help="Which actions a step's rules are learned for, and against.")]
MissChoice = Annotated[Misses, typer.Option(help="Learn rules against similar actions, different ones, or both.")]


def check_outcome(game: Game, outcome: str) -> None:
    known: Sequence[str] = game.outcomes
    if outcome and outcome not in known:
        raise PlaytellError(f"{game.name} has no outcome {outcome!r}; it has: {', '.join(known) or 'none'}")
