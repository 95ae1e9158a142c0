"""The `rows` message, by which a running game hands over one instant."""

from typing import Annotated, Any

import msgspec
import numpy as np

from ....models.frame import Frame
from ....models.io.wire import MAX_VALUE
from ....models.message import VERSION, Message
from ..settings import Settings
from .roster import MAX_UNITS, Roster, plays

MAX_TIME = 2**53

_Name = Annotated[str, msgspec.Meta(min_length=1, max_length=200)]
_Whole = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]


class _Rows(msgspec.Struct):
    time: int | float
    rows: Annotated[list[tuple[_Name | _Whole, _Name | _Whole, float, float]], msgspec.Meta(max_length=2 * MAX_UNITS)]
    v: int = VERSION
    context: dict[str, Any] = {}


def _plain(value: Any) -> Any:
    """A game in the same process may hand over numpy's numbers."""
    if not isinstance(value, np.generic | np.ndarray):
        raise ValueError(f"`rows` must hold text and numbers, not a {type(value).__name__}")
    return value.tolist()


class RowReader:
    """Reads one match's `rows` messages. The first may carry settings, for a game that has none from a playbook."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._roster: Roster | None = None

    def __call__(self, message: Message) -> Frame:
        try:
            sent = msgspec.convert(message, _Rows)
        except msgspec.ValidationError:
            sent = msgspec.convert(msgspec.to_builtins(message, enc_hook=_plain), _Rows)
        if sent.v > VERSION:
            raise ValueError(f"it has schema version {sent.v}, and this playtell reads up to {VERSION}")
        if not abs(sent.time) < MAX_TIME:
            raise ValueError(f"`time` must be a finite number below {MAX_TIME:g}")
        if self._roster is None:
            self._settings = Settings.of({**sent.context, **self._settings.context()})
            self._roster = Roster(self._settings.teams, self._settings.context())
        rows = sent.rows
        if others := {team for team in {row[0] for row in rows} if not plays(str(team), self._settings.teams)}:
            rows = [row for row in rows if row[0] not in others]
        sides, ids, xs, ys = zip(*rows, strict=True) if rows else ((), (), (), ())
        units, places = list(zip(map(str, sides), ids, strict=True)), np.array([xs, ys]).T
        if (np.abs(places) >= MAX_VALUE).any():
            raise ValueError(f"`rows` must hold positions below {MAX_VALUE:g}")
        if not (seen := ~np.isnan(places).any(axis=1)).all():
            units, places = [units[row] for row in np.flatnonzero(seen)], places[seen]
        if len(set(units)) < len(units):
            raise ValueError("`rows` has a unit twice")
        return self._roster.frame(sent.time, units, places)
