from .evaluation.evaluator import evaluate as evaluate
from .learning import MatchLearner as MatchLearner
from .training.labels import Label as Label
from .training.trainer import learn as learn
