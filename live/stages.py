"""The stages of a recognizer, in the order in which they run."""

from importlib import import_module
from importlib.util import find_spec

STAGES = [
    getattr(import_module(f"{__package__}.{module}"), name)
    for module, name in [
        ("identity", "IdentityStage"),
        ("forecaster", "ForecastStage"),
        ("plays", "PlayStage"),
        ("segmenter", "SegmentStage"),
        ("strategy", "StrategyStage"),
    ]
    if find_spec(f"{__package__}.{module}")
]
