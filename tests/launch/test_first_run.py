import os
import subprocess
import sys
import time
from contextlib import nullcontext

import numba

from playtell.games.tracks import Tracks
from playtell.launch.wiring import first_run
from playtell.launch.wiring.factory import RecognizerFactory
from playtell.live.stages.samples import SampleStage
from playtell.offline import parallel
from tests.support.commands import PATIENCE

STAGES_ALONE = """
import sys
from playtell.games.soccer import Soccer
from playtell.live.stages.board import Board
from playtell.live.stages.order import STAGES

for stage in STAGES:
    stage(Board(Soccer()))
print("playtell.games.soccer.detector.kernel" in sys.modules)
"""


def started(monkeypatch, stages):
    """The steps that the bar showed."""
    steps = []
    monkeypatch.setattr(first_run, "STAGES", stages)
    monkeypatch.setattr(first_run, "progress_bars", lambda: nullcontext(lambda task, *step: steps.append(step)))
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    recognizer = first_run.first_recognizer(RecognizerFactory(Tracks()))
    assert recognizer.update_rows(0, [("Red", 1, 0, 0)])[0]["state"] == "live"
    return steps


def test_with_nothing_to_compile_there_is_no_bar_and_no_other_process(monkeypatch):
    monkeypatch.delattr(first_run, "on_spare_cores")
    assert started(monkeypatch, [SampleStage]) == []


def test_once_a_kernel_compiles_another_process_builds_the_last_stage(monkeypatch, tmp_path):
    parent = os.getpid()

    def compiling(board):
        assert numba.njit(lambda x: x + 1)(1) == 2
        return SampleStage(board)

    def last(board):
        if os.getpid() != parent:
            (tmp_path / "built").touch()
        deadline = time.monotonic() + PATIENCE
        while not (tmp_path / "built").exists():
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return SampleStage(board)

    assert started(monkeypatch, [compiling, SampleStage, last]) == [(0, 4), (2, 4), (3, 4)]


def test_the_stages_do_not_wait_for_the_detector_to_compile():
    assert subprocess.check_output([sys.executable, "-c", STAGES_ALONE], text=True).strip() == "False"
