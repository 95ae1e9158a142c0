"""`playtell evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ....models.errors import InputError
from ....models.text import printable
from ....offline.choices import Examples, Misses
from ...shell import log_options, options
from ...shell.console import progress_bars, warn
from ...shell.pictures import check_picture, write_picture
lazy from ....offline.corpus.finding import game_of
lazy from ....offline.evaluation import evaluator, plans, reliability, scores, table
lazy from ....offline.training.labels import read_labels


def evaluate(
    logs: log_options.Logs,
    teams: log_options.Teams,
    labels: log_options.Labels = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE.svg", help="Plot plan accuracy by time; with no such figures, F-measure by level."),
    ] = None,
    paper_plot: Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Plot the F-measure by level.")] = None,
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
    """Measure how well a team's plans, calls and forecasts hold in matches that they were not learned from."""
    pictures = [path for path in (plot, paper_plot, reliability_plot) if path]
    for number, path in enumerate(pictures):
        check_picture(path)
        if path.resolve() in map(Path.resolve, pictures[:number]):
            raise InputError(path, "cannot hold two plots")

    named = read_labels(labels) if labels else []
    game = game_of(logs, named)
    with progress_bars() as progress:
        figures = evaluator.evaluate(
            logs,
            teams,
            named,
            game=game,
            threshold=threshold,
            taxonomies=game.taxonomies.replaced(taxonomy_file) if taxonomy_file else None,
            examples=examples,
            misses=misses,
            progress=progress,
            warn=warn,
            jobs=jobs,
            scheduler=scheduler,
            cache=cache,
        )
    blocks = filter(None, ("\n".join(part.table(figures)) for part in (plans, table, scores)))
    print(json.dumps(figures) if as_json else printable("\n\n".join(blocks)))
    if plot:
        write_picture(plot, (plans if "plans" in figures else scores).plot(figures, teams[0]))
    if paper_plot:
        write_picture(paper_plot, scores.plot(figures, teams[0]))
    if reliability_plot:
        write_picture(reliability_plot, reliability.plot(figures["reliability"], teams[0]))
