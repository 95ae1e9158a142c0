"""The first run after installing, which compiles: on several cores, and with a progress bar."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from ...live.recognizer import Recognizer
from ...live.stages.board import Board, Stage
from ...live.stages.order import STAGES
from ...models.message import Envelope
from ...models.runtime.kernels import before_compiling
from ...models.runtime.progress import Progress
from ...offline.parallel import on_spare_cores
from ..shell.console import progress_bars
from ..shell.garbage import collect_seldom
from .factory import RecognizerFactory

TASK = "Compiling, for this first run only"
MOST_HELPERS = 3
"""No more stages than this take long to compile."""

MakeStage = Callable[[Board], Stage]


def first_recognizer(factory: RecognizerFactory, envelope: Envelope | None = None) -> Recognizer:
    """A command's first recognizer. If its kernels are cached, that is all.

    Otherwise other processes build the stages from the last one back, which puts their kernels in the cache, while
    this one works forward from the detector and finds them there.
    """
    with ExitStack() as stack:
        bars: list[Progress] = []

        def begin() -> None:
            bars.append(stack.enter_context(progress_bars()))
            bars[0](TASK, 0, len(STAGES) + 1)
            stack.enter_context(on_spare_cores(partial(_rehearse, factory), STAGES[::-1], MOST_HELPERS))

        def build(done: int, stage: MakeStage, board: Board) -> Stage:
            for bar in bars:
                bar(TASK, done, len(STAGES) + 1)
            return stage(board)

        with before_compiling(begin):
            return factory.recognizer(envelope, [partial(build, done, stage) for done, stage in enumerate(STAGES, 1)])


def _rehearse(factory: RecognizerFactory, stage: MakeStage) -> None:
    collect_seldom()
    stage(Board(factory.game, library=factory.playbooks))
