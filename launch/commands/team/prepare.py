"""`playtell prepare`."""

from pathlib import Path
from typing import Annotated

import typer

from ....models.errors import PlaytellError
from ...shell import options
from ...shell.console import progress_bars, say
lazy from ...handin import folder as handin


def prepare(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="The new folder.")],
    command: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="-- COMMAND", help="Your own coach, to start behind the relay as `playtell relay` does."
        ),
    ] = None,
    team: Annotated[str, typer.Option(metavar="NAME", help="Our team, if playtell is to be its coach.")] = "",
    playbook: options.Playbooks = None,
) -> None:
    """Make a folder to hand in to a tournament, with its own Python and a start script for the coach."""
    if bool(team) == bool(command):
        raise PlaytellError("give either --team NAME, for playtell to be the coach, or -- COMMAND, to start your own")
    with progress_bars() as progress:
        handin.prepare(folder, team, options.load_playbooks(playbook), command or (), progress)
    say(f'Prepared {folder}. In your start script, start the coach with: "$BASEDIR/{folder.name}/start" "$@" &')
