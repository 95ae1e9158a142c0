"""What every log format is read into, and how that becomes a `Match`."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....models.errors import InputError
from ....models.frame import Floats, Match
from ....models.io.compression import CUT_OFF
from ....models.text import counted
from ..physics import misfit, stated
from ..pitch import COLUMNS, PLAYERS
from .modes import FIRST_MODE
from .states import Ints, apply_states, new_memory

MAX_FRAMES = 100_000
MAX_RECORDS = 3 * MAX_FRAMES
MAX_TIME = 1e9
MAX_LINE = 1 << 20
MAX_SCORE = 9999
FULL_TIME = 5999
HALF_STEP = 10
"""A half lasts a whole number of seconds, each of so many cycles."""
NAMED_GAPS = 3
NO_TEAM = "null"
PARAMETERS_WITHIN = 1 << 16
_PARAMETERS = re.compile(rb'(?:server|player)_param(?: [^\n]*|"[^}]*\})')


def team_name(name: str | None) -> str:
    return "" if name is None or name == NO_TEAM else name


def too_long(name: str) -> InputError:
    return InputError(name, f"has a line of more than {MAX_LINE >> 20} MiB")


def too_many(name: str) -> InputError:
    return InputError(name, f"has more than {MAX_FRAMES:,} frames or {MAX_RECORDS:,} records")


def _missing(times: Ints, damaged: int) -> list[str]:
    """A warning that names the cycles which have no frame, beyond the damaged ones. No log has a half's last cycle."""
    steps = np.diff(times)
    gaps = np.flatnonzero((steps > 2) | ((steps == 2) & ((times[:-1] + 1) % HALF_STEP > 0)))
    if (count := int((steps[gaps] - 1).sum())) <= damaged:
        return []
    spans = [dict.fromkeys((str(times[gap] + 1), str(times[gap + 1] - 1))) for gap in gaps[:NAMED_GAPS].tolist()]
    names = ", ".join(map(" to ".join, spans)) + " and more" * (len(gaps) > NAMED_GAPS)
    return [f"lacks {counted(count, 'cycle')} ({names}): actions and restarts in and around them are missed"]


@dataclass
class Shows:
    """A log's snapshots. A reader fills positions, velocities, angles and `states`, and notes each change."""

    name: str
    times: Ints
    agents: Floats
    balls: Floats
    states: Ints
    teams: tuple[str, str] = ("", "")
    modes: dict[int, str] = field(default_factory=dict)
    """By the index of the first frame in which each holds, in order."""
    scores: dict[int, tuple[int, int]] = field(default_factory=dict)
    damaged: int = 0
    """Records that the reader passed over. It may also give a frame a negative time."""
    cut: bool = False
    """Whether the file ends inside a record."""
    context: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def blank(cls, name: str, frames: int) -> Shows:
        if frames > MAX_FRAMES:
            raise too_many(name)
        return cls(
            name,
            np.zeros(frames, np.int32),
            np.zeros((frames, 2, PLAYERS, COLUMNS), np.float32),
            np.zeros((frames, 1, 4), np.float32),
            np.zeros((frames, 2, PLAYERS), np.int32),
        )

    def note_physics(self, data: bytes) -> None:
        """From the `server_param` and `player_param` records at the head of a text or JSON log."""
        self.context = stated(b"".join(_PARAMETERS.findall(data, 0, PARAMETERS_WITHIN)))

    def note_teams(self, index: int, left: str | None, right: str | None, score: tuple[int, int]) -> None:
        self.teams = (team_name(left) or self.teams[0], team_name(right) or self.teams[1])
        if 0 <= min(score) <= max(score) <= MAX_SCORE:
            self.scores[index] = score
        else:
            self.damaged += 1

    def match(self) -> Match:
        apply_states(self.times, self.agents, self.balls, self.states, new_memory(), 0)
        sound = self.times >= 0
        if not sound.any():
            broken = self.damaged or self.cut or len(sound)
            raise InputError(self.name, "has no whole frames" if broken else "has no frames: the match never began")
        self._check_clock(sound)
        kept = slice(None) if sound.all() else np.flatnonzero(sound)
        indices = np.arange(len(sound))[kept]
        modes = np.array([FIRST_MODE, *self.modes.values()], object)
        scores = np.array([(0, 0), *self.scores.values()], np.int32)
        match = Match(
            self.name,
            self.teams,
            self.times[kept],
            modes[np.searchsorted(list(self.modes), indices, "right")].tolist(),
            scores[np.searchsorted(list(self.scores), indices, "right")],
            self.agents[kept],
            self.balls[kept],
            context=self.context,
            hidden=self.states[kept],
        )
        if damaged := self.damaged + len(sound) - len(match):
            match.warnings.append(f"{damaged} damaged record{'s were' if damaged > 1 else ' was'} left out")
        match.warnings += _missing(match.times, damaged)
        if warning := misfit(self.context):
            match.warnings.append(warning)
        if self.cut:
            match.warnings.append(CUT_OFF)
        elif match.modes[-1] != "time_over" and match.times[-1] < FULL_TIME:
            match.warnings.append(f"stops at cycle {match.times[-1]}, before the final whistle")
        return match

    def _check_clock(self, sound: NDArray[np.bool_]) -> None:
        """One frame out of step with both of its neighbours is damaged. A clock that starts again is another match."""
        indices = np.flatnonzero(sound)
        times = self.times[indices]
        before, now, after = times[:-2], times[1:-1], times[2:]
        sound[indices[1:-1][(before <= after) & ((now < before) | (now > after))]] = False
        times = self.times[sound]
        for at in np.flatnonzero(np.diff(times) < 0)[:1]:
            cause = f"goes back from cycle {times[at]} to {times[at + 1]}: it must hold one match, in order"
            raise InputError(self.name, cause)
