"""`playtell evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ....models.errors import InputError
from ....models.text import printable
from ....offline.training.choices import Examples, Misses
from ...shell import log_options, options
from ...shell.console import progress_bars, warn
from ...shell.pictures import check_picture, write_picture


def evaluate(
    logs: log_options.Logs,
    teams: log_options.Teams,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Plot the F-measure by level.")] = None,
    reliability_plot: Annotated[
        Path | None, typer.Option("--reliability", metavar="FILE.svg", help="Plot how honest the probabilities are.")
    ] = None,
    examples: log_options.ExampleChoice = Examples.NODE,
    misses: log_options.MissChoice = Misses.BOTH,
    taxonomy_file: log_options.TaxonomyFile = None,
    threshold: options.Threshold = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    cache: options.Cached = True,
) -> None:
    """Measure how well a team's plays and forecasts hold in matches that they were not learned from."""
    for path in filter(None, (plot, reliability_plot)):
        check_picture(path)
    if plot and reliability_plot and plot.resolve() == reliability_plot.resolve():
        raise InputError(plot, "cannot hold both plots")

    from ....models.learned.distance import Metric
    from ....offline.corpus.finding import game_of
    from ....offline.evaluation import protocol, reliability, scores, streaming, table
    from ....offline.training.study import study
    from ....offline.training.trainer import TOPICS

    game = game_of(logs)
    metric = Metric(game, game.taxonomies.replaced(taxonomy_file) if taxonomy_file else None)
    with progress_bars() as progress:
        lessons = study(
            game, logs, teams, TOPICS, progress=progress, warn=warn, jobs=jobs, scheduler=scheduler, cache=cache
        )
        figures = {"team": teams[0], **protocol.evaluate(metric, lessons, examples, misses, progress=progress)}
        live = streaming.live_figures(game, lessons, metric.taxonomies, jobs, progress, threshold)
    assert live
    lines = [*table.table(live), "", *scores.table(figures)]
    print(json.dumps(figures | live) if as_json else printable("\n".join(lines)))
    if plot:
        write_picture(plot, scores.plot(figures, teams[0]))
    if reliability_plot:
        write_picture(reliability_plot, reliability.plot(live["reliability"], teams[0]))
