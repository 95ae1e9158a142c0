"""The games that a benchmark of plans runs on."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playtell.models.playbook import Playbook
from playtell.offline.training.plans.topic import PlansTopic
from playtell.offline.training.trainer import learn

from . import flags
from .scoring import TEAM

SEED = 5000
"""The learner's settings were chosen on seeds below 1000."""


@contextmanager
def games() -> Iterator[Path]:
    """The folder on the command line, or one of capture the flag."""
    if sys.argv[1:]:
        yield Path(sys.argv[1])
        return
    with tempfile.TemporaryDirectory() as folder:
        flags.record(Path(folder), SEED)
        yield Path(folder)


def playbook_of(folder: Path, labelled: bool = True) -> Playbook:
    labels = folder / "labels.csv" if labelled else None
    return learn(folder / "train", TEAM, labels, topics=[PlansTopic()], jobs=1, cache=False)
