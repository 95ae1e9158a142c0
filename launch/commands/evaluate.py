"""`playtell evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ...models.errors import InputError
from ...models.storage import check_output, write_atomically
from ...models.text import printable
from ...offline.choices import Examples, Misses
from .. import learning, options
from ..console import progress_bars, say, warn


def evaluate(
    logs: learning.Logs,
    teams: learning.Teams,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Plot the F-measure by level.")] = None,
    examples: learning.ExampleChoice = Examples.NODE,
    misses: learning.MissChoice = Misses.BOTH,
    taxonomy_file: learning.TaxonomyFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    cache: options.Cached = True,
) -> None:
    """Measure how well a team's plays hold in matches that they were not learned from."""
    if plot:
        _check_plot(plot)

    from ...models.distance import Metric
    from ...offline.corpus import game_of
    from ...offline.evaluation import protocol, scores
    from ...offline.study import study
    from ...offline.training import TOPICS

    game = game_of(logs)
    metric = Metric(game, game.taxonomies.replaced(taxonomy_file) if taxonomy_file else None)
    with progress_bars() as progress:
        lessons = study(
            game, logs, teams, TOPICS, progress=progress, warn=warn, jobs=jobs, scheduler=scheduler, cache=cache
        )
        figures = {"team": teams[0], **protocol.evaluate(metric, lessons, examples, misses, progress=progress)}
    print(json.dumps(figures) if as_json else printable("\n".join(scores.table(figures))))
    if plot:
        write_atomically(plot, scores.plot(figures, teams[0]).encode())
        say(f"Wrote {plot}")


def _check_plot(path: Path) -> None:
    if path.suffix.lower() != ".svg":
        raise InputError(path, "plots are SVG: give a name that ends in .svg")
    check_output(path, "a plot", lambda head: head.startswith(b"<svg xmlns") and b'role="img"' in head)
