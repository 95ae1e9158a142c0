"""`playtell audit`."""

from pathlib import Path
from typing import Annotated

import typer

from ....models.errors import InputError
from ...shell.console import warn
lazy from ....live.streams.recording import Recording
lazy from ....offline import audit as auditing


def audit(
    recordings: Annotated[list[Path], typer.Argument(metavar="RECORDING...", help="From `coach` or `relay --record`.")],
) -> None:
    """Tell how many restarts were advised in time, and how right the advice was."""
    total = auditing.Audit()
    for path in dict.fromkeys(map(Path.resolve, recordings)):
        recording = Recording(path)
        if recording.game.name != "soccer" or (side := auditing.coached_side(recording)) is None:
            raise InputError(path, "holds no coach's advice: record a match with `playtell coach` or `playtell relay`")
        for warning in recording.warnings:
            warn(f"{path}: {warning}")
        total += auditing.audit(recording.game, recording, side)
    print(total.report())
