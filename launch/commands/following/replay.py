"""`playtell replay`: a log through the live pipeline, at full speed."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ...shell import options
from ...shell.console import progress_bars, warn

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
    from msgspec.json import Encoder

    from ....offline.corpus.finding import read_match
    from ...wiring.factory import RecognizerFactory
    from ...wiring.first_run import first_recognizer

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
