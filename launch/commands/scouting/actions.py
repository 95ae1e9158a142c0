"""`playtell actions`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ....models.errors import InputError
from ....models.io.storage import check_output, write_atomically
from ....models.text import counted
from ...shell import log_options, options
from ...shell.console import progress_bars, say, warn
lazy from ....offline import export


def actions(
    logs: log_options.Logs,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A .csv or .parquet file.  [default: stdout]")
    ] = None,
    teams: Annotated[list[str] | None, typer.Option("--team", metavar="NAME", help="Only this team's.")] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Export the actions in logs, one a row, as CSV or Parquet."""
    parquet = bool(output and output.suffix.lower() == ".parquet")
    if output:
        if not parquet and output.suffix.lower() != ".csv":
            raise InputError(output, "give a name that ends in .csv or .parquet")
        check_output(output, "a table of actions", partial(export.is_export, output))
    with progress_bars() as progress:
        rows = export.action_rows(logs, teams or (), warn, progress, jobs, scheduler)
    table = export.to_parquet(rows) if parquet else export.to_csv(rows)
    if output:
        write_atomically(output, table)
        say(f"Wrote {counted(len(rows), 'action')} to {output}")
    else:
        sys.stdout.buffer.write(table)
        sys.stdout.flush()
