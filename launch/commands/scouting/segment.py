"""`playtell segment`."""

import json
import math
from collections import deque
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ....models.errors import InputError
from ....models.text import printable
from ...shell.console import warn
from ...shell.pictures import check_picture, write_picture
lazy from ....models.game import as_played
lazy from ....offline.corpus.finding import read_match
lazy from ....offline.segmentation import elements
lazy from ....offline.segmentation.picture import picture
lazy from ....offline.segmentation.whole import sample_tracks, segment_tracks

MOST_POINTS = 500_000


def segment(
    log: Annotated[Path, typer.Argument(help="A match's log.", show_default=False)],
    start: Annotated[int, typer.Option("--from", min=0, metavar="TIME", help="Begin at this time.")] = 0,
    end: Annotated[int | None, typer.Option("--to", min=0, metavar="TIME", help="End at this time.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE.svg", help="Draw the groups.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    groups: Annotated[int | None, typer.Option(min=1, max=15, help="So many groups.  [default: chosen]")] = None,
    sigma: Annotated[float | None, typer.Option(help="The spatial scale.  [default: the game's]")] = None,
) -> None:
    """Find the groups that act together in a match, or in a stretch of it."""
    if sigma is not None and not 1e-3 <= sigma <= 1e9:
        raise typer.BadParameter("it must be a length above 0", param_hint="--sigma")
    if output:
        check_picture(output)

    game, match = read_match(log)
    game = as_played(game, match.frames())
    for warning in match.warnings:
        warn(f"{log}: {warning}")
    grouping, last = replace(game.grouping, sigma=sigma or game.grouping.sigma), math.inf if end is None else end
    scenes = (scene for scene in game.detector().scenes(match) if start <= scene.frame.time <= last)
    tracks = sample_tracks(game, scenes, grouping)
    if not len(tracks.points):
        raise InputError(log, f"has no play in that stretch: it runs from {match.times[0]} to {match.times[-1]}")
    if len(tracks.points) > MOST_POINTS:
        raise InputError(log, f"gives over {MOST_POINTS:,} points: choose a stretch with --from and --to")
    found = segment_tracks(tracks, grouping, groups)
    (final,) = deque(match.frames(), maxlen=1)
    if as_json:
        print(json.dumps(elements.data(game, found, final)))
    else:
        print(printable("\n".join(elements.lines(game, found, final))))
    if output:
        write_picture(output, picture(game, found, final))
