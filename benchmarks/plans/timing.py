"""The processor time of each stage that plans need."""

import time
from collections import Counter
from collections.abc import Sequence
from functools import partial

from playtell.live.stages.board import Board, Stage
from playtell.live.stages.order import PLAN_STAGES
from playtell.models.action import Scene


class Timed(Stage):
    def __init__(self, make: type, spent: Counter[str], board: Board) -> None:
        self._stage, self._spent = make(board), spent

    def update(self, scene: Scene) -> list:
        start = time.process_time()
        messages = list(self._stage.update(scene))
        self._spent[type(self._stage).__name__] += time.process_time() - start
        return messages


def timed_stages(spent: Counter[str]) -> Sequence[partial]:
    """They add their seconds to `spent`, by name."""
    return [partial(Timed, stage, spent) for stage in PLAN_STAGES]
