"""`python -m benchmarks.plans [FOLDER]`: how well plans are told, and what the groups and the macroactions each add.

FOLDER is laid out as `flags.record` writes one. Without it, capture the flag is played.
"""

from collections.abc import Iterable
from unittest import mock

from sklearn.metrics import adjusted_rand_score

from playtell.live.stages.board import Board, Stage
from playtell.live.stages.groups import SegmentStage
from playtell.live.stages.order import PLAN_STAGES
from playtell.live.stages.plans import matcher
from playtell.models.action import Scene
from playtell.models.frame import PRESENT
from playtell.models.grouping import Group
from playtell.offline.training.plans import sightings

from .scoring import cases, figures, follow, tops
from .setting import games, playbook_of


class OneGroup(Stage):
    """In the segmenter's place: each side is all one group."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def update(self, scene: Scene) -> Iterable:
        if self._board.sampled:
            rows = [agents[:, PRESENT].nonzero()[0].tolist() for agents in scene.frame.agents]
            self._board.groups = [Group(side, [(side, row + 1) for row in rows[side]], 0, (0, 0)) for side in (0, 1)]
        return ()


with games() as folder:
    held = cases(folder)

    def report(name: str, stages: list = PLAN_STAGES) -> None:
        playbook = playbook_of(folder)
        scores = figures([follow(case.match, playbook, stages) for case in held], held)
        print(f"{name:16}", *(f"{key} {value:.3f} " for key, value in scores.items()), flush=True)

    report("playtell")
    with mock.patch.object(sightings, "SegmentStage", OneGroup):
        report("No groups", [OneGroup if stage is SegmentStage else stage for stage in PLAN_STAGES])
    with mock.patch.multiple(matcher, RESTART=0, JUMP=0, LOOP=0, SKIP=0):  # Any state may follow any other.
        report("No macroactions")
    known, discovered = [case for case in held if case.kind == "known"], playbook_of(folder, labelled=False)
    halfway = [tops(follow(case.match, discovered), (case.shows + case.strikes) // 2 + 1)[-1][0] for case in known]
    print(f"No labels        adjusted Rand index {adjusted_rand_score([case.answer for case in known], halfway):.3f}")
