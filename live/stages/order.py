"""The stages of a recognizer, in the order in which they run."""

from collections.abc import Callable

from .board import Board, Stage
from .forecast import ForecastStage
from .groups import SegmentStage
from .identity import IdentityStage
from .plans import PlanStage
from .plays import PlayStage
from .routes import RouteStage
from .samples import SampleStage
from .strategy import StrategyStage

STAGES: list[Callable[[Board], Stage]] = [
    SampleStage,
    IdentityStage,
    SegmentStage,
    ForecastStage,
    PlayStage,
    PlanStage,
    RouteStage,
    StrategyStage,
]
PLAN_STAGES: list[Callable[[Board], Stage]] = [SampleStage, SegmentStage, PlanStage, RouteStage, StrategyStage]
"""Those that a program needs which acts only on `strategy` and `routes`."""
