"""`playtell replay`: a log through the live pipeline, at full speed."""

import sys
from pathlib import Path
from typing import Annotated

import typer
lazy from msgspec.json import Encoder

from ...shell import options
from ...shell.console import progress_bars, warn
lazy from ....offline.corpus.finding import read_match
lazy from ...wiring.factory import RecognizerFactory
lazy from ...wiring.first_run import first_recognizer

PROGRESS_EVERY = 100


def replay(
    log: Annotated[Path, typer.Argument(help="A match's log.", show_default=False)],
    playbook: options.Playbooks = None,
    side: options.Sides = options.Side.BOTH,
    anonymous: options.Anonymous = False,
    model: options.Models = options.Model.BOTH,
    threshold: options.Threshold = None,
    save_learned: options.SaveLearned = None,
) -> None:
    """Run a log through the live pipeline and print its messages as JSON lines."""
    playbooks = options.load_playbooks(playbook)
    game, match = read_match(log)
    for warning in match.warnings:
        warn(f"{log}: {warning}")
    factory = RecognizerFactory(game, playbooks, side.letters, anonymous, save_learned, model, threshold)
    recognizer = first_recognizer(factory)
    encode, write = Encoder().encode_lines, sys.stdout.buffer.write
    with progress_bars(shown=not sys.stdout.isatty()) as progress:
        for index, frame in enumerate(match.frames()):
            write(encode(recognizer.update(frame)))
            if index % PROGRESS_EVERY == 0:
                progress("Replaying", index, len(match))
    write(encode(recognizer.close()))
    sys.stdout.flush()
    factory.finish(recognizer)
