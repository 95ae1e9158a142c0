"""What a match's first frames settle: its starting places, and its measures if no playbook has them."""

from collections.abc import Callable

from ....models.frame import Frame
from ....models.game import Game, Opening
from ..settings import Settings
from .measures import Measures, Observation, measure
from .motion import tracks_of
from .view import Starts, starts_of

FIRST_LOOK = 8
"""Without measures, the frames are looked at when there are this many, and then each time that they have doubled."""
PATIENCE = 64
"""Frames for which a clear move and a second team are awaited. The way between the two teams gives the scale."""


class TrackOpening(Opening):
    def __init__(
        self, settings: Settings, measures: Measures | None, game: Callable[[Settings, Measures, Starts], Game]
    ) -> None:
        self._settings, self._measures, self._game = settings, measures, game
        self._frames: list[Frame] = []

    def update(self, frame: Frame) -> Game | None:
        self._frames.append(frame)
        count = len(self._frames)
        if self._measures is None and count >= FIRST_LOOK and count.bit_count() == 1:
            seen = self._look(hasty=count >= PATIENCE)
            if count >= PATIENCE or (seen.pace and all(frame.teams)):
                self._measures = measure([seen], self._settings)
        measures = self._measures
        return self.close() if measures and (not measures.changing or count >= measures.opening) else None

    def close(self) -> Game:
        measures = self._measures or measure([self._look(hasty=True)], self._settings)
        tracks = tracks_of([frame.agents for frame in self._frames[: measures.opening]])
        return self._game(self._settings, measures, starts_of(tracks))

    def _look(self, hasty: bool) -> Observation:
        self._settings = Settings.of({**self._frames[0].context, **self._settings.context()})
        return Observation.of(self._frames, self._settings, hasty)
