"""What commands tell the user beside their result. All of it goes to stderr."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

lazy from rich import progress as bars
lazy from rich.console import Console

from ...models.runtime.progress import Progress
from ...models.text import printable


def say(text: str) -> None:
    """Nobody may be listening any more, which is no reason to stop."""
    with suppress(OSError):
        print(printable(text), file=sys.stderr, flush=True)


def warn(text: str) -> None:
    say(f"playtell: warning: {text}")


@contextmanager
def progress_bars(shown: bool = True) -> Iterator[Progress]:
    """One bar for each task that is reported, when stderr is a terminal."""
    if not (shown and sys.stderr.isatty()):
        yield lambda task, done, total: None
        return
    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.MofNCompleteColumn()
    with bars.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        ids: dict[str, bars.TaskID] = {}

        def report(task: str, done: int, total: int) -> None:
            if task not in ids:
                ids[task] = display.add_task(task)
            display.update(ids[task], completed=done, total=total)

        yield report
