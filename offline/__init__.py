"""Learning from recorded matches."""

lazy from .evaluation.evaluator import evaluate
lazy from .learning import MatchLearner
lazy from .training.labels import Label
lazy from .training.trainer import learn

__all__ = ["Label", "MatchLearner", "evaluate", "learn"]
