"""Options that several commands share."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...models.errors import InputError
from ...models.message import PUBLISH_ADDRESS
lazy from ...models.playbook import Playbook

MESSAGES = PUBLISH_ADDRESS
DASHBOARD_PORT = 7480
LOOPBACK = "127.0.0.1"
OFF = "off"


class Side(StrEnum):
    LEFT = "l"
    RIGHT = "r"
    BOTH = "both"

    @property
    def letters(self) -> str:
        return "lr" if self is Side.BOTH else self.value


class Model(StrEnum):
    VISUAL = "visual"
    RULES = "rules"
    BOTH = "both"


Models = Annotated[Model, typer.Option("--model", help="Match plays by their paths, by their rules, or by both.")]
Threshold = Annotated[
    float | None,
    typer.Option(min=0.01, max=1, metavar="P", help="How likely each step of a call must be. Lower it for more calls."),
]
Playbooks = Annotated[
    list[Path] | None,
    typer.Option("--playbook", "-p", metavar="FILE", help="A playbook, or a folder of *.playbook files. Repeatable."),
]
Sides = Annotated[Side, typer.Option("--side", help="Which side to watch.")]
Anonymous = Annotated[bool, typer.Option("--anonymous", help="Hide the teams' names, so that identity must choose.")]
Publish = Annotated[str, typer.Option(metavar="ADDRESS", help=f"Where to publish messages over ZeroMQ, or '{OFF}'.")]
Dashboard = Annotated[bool, typer.Option(help="Serve the live view as a web page.")]
DashboardHost = Annotated[str, typer.Option(metavar="HOST", help="The address that the live view listens on.")]
DashboardPort = Annotated[int, typer.Option(min=0, max=65535, help="The live view's port. 0 takes any free one.")]
Record = Annotated[Path | None, typer.Option(metavar="FILE", help="Save the frames and messages as a recording.")]
SaveLearned = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Save what was learned about each side that had no playbook, as a new file."),
]
Terminal = Annotated[
    bool | None, typer.Option(help="Show the match in the terminal.  [default: when output is one]", show_default=False)
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, max=1024, metavar="N", help="Processes to use.  [default: one a core]"),
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster, such as tcp://HOST:8786.")
]
Cached = Annotated[bool, typer.Option("--cache/--no-cache", help="Keep what each log taught, to read it only once.")]
Speed = Annotated[float, typer.Option(min=0, help="For a log: times match speed. 0 is as fast as possible.")]


def load_playbooks(paths: Sequence[Path] | None) -> list[Playbook]:
    """Two playbooks for one team would leave the choice to chance, so they are refused."""
    files: dict[Path, Path] = {}
    for path in paths or ():
        found = sorted(path.glob("*.playbook")) if path.is_dir() else [path]
        if not found:
            raise InputError(path, "holds no *.playbook file")
        files.update({file.resolve(): file for file in found})
    playbooks = {file: Playbook.load(file) for file in files.values()}
    owners: dict[str, Path] = {}
    for file, playbook in playbooks.items():
        for team in playbook.teams:
            if owners.setdefault(team, file) != file:
                raise InputError(file, f"is a second playbook for {team}, after {owners[team]}: give only one")
    return list(playbooks.values())
