"""The stages of a recognizer, in the order in which they run."""

from collections.abc import Callable

from .board import Board, Stage
from .forecast import ForecastStage
from .groups import SegmentStage
from .identity import IdentityStage
from .plays import PlayStage
from .samples import SampleStage
from .strategy import StrategyStage

STAGES: list[Callable[[Board], Stage]] = [
    SampleStage,
    IdentityStage,
    SegmentStage,
    ForecastStage,
    PlayStage,
    StrategyStage,
]
