"""The model that forecasts are made with, and what a game supplies so that one can be learned."""

from .heads import NOTICE
from .model import FORMAT, SECTION, ForecastModel, load_general
from .views import Forecasting, View, Watcher

__all__ = ["FORMAT", "NOTICE", "SECTION", "ForecastModel", "Forecasting", "View", "Watcher", "load_general"]
