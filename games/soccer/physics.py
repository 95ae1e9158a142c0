"""A server's physics and pitch, as its `server_param` and `player_param` state them.

A frame's context holds those that differ from the defaults, so it is empty for an ordinary match.
"""

import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from . import pitch

KEY = "physics"
TOLERANCE = 0.02
"""A value within this share of the default makes no difference to what was learned."""
_PAIR = re.compile(rb'[("](\w+)(?: |"\s*:\s*)(-?\d{1,9}(?:\.\d+)?(?:e-?\d\d?)?)\s*[),}]')
_FRACTIONS = ("ball_decay", "player_decay")
_MAY_BE_ZERO = ("ball_rand", "player_rand", "wind_force", "kickable_margin_delta_min", "kickable_margin_delta_max")


class Physics(NamedTuple):
    """By the server's names, and at its defaults.

    >>> Physics.of(stated(b"(server_param (ball_decay 0.9)(goal_width 14.02))")).ball_decay
    0.9
    """

    pitch_length: float = 2 * pitch.HALF_LENGTH
    pitch_width: float = 2 * pitch.HALF_WIDTH
    goal_width: float = 2 * pitch.GOAL_HALF_WIDTH
    penalty_area_length: float = pitch.BOX_LENGTH
    penalty_area_width: float = 2 * pitch.BOX_HALF_WIDTH
    ball_decay: float = pitch.BALL_DECAY
    ball_rand: float = 0.05
    ball_size: float = 0.085
    ball_speed_max: float = pitch.BALL_SPEED_MAX
    ball_accel_max: float = 2.7
    kick_power_rate: float = 0.027
    kickable_margin: float = 0.7
    kickable_margin_delta_min: float = -0.1
    kickable_margin_delta_max: float = 0.1
    player_decay: float = 0.4
    player_rand: float = 0.1
    player_size: float = 0.3
    player_speed_max: float = 1.05
    dash_power_rate: float = 0.006
    tackle_dist: float = 2.0
    tackle_width: float = 1.25
    tackle_exponent: float = 6.0
    wind_force: float = 0.0

    @classmethod
    def of(cls, context: Mapping[str, Any]) -> Physics:
        """A value that no server could run with stays at its default."""
        values = context.get(KEY)
        values = values if isinstance(values, Mapping) else {}
        return cls(**{name: float(values[name]) for name in cls._fields if _is_sound(name, values.get(name))})

    @property
    def half_length(self) -> float:
        return self.pitch_length / 2

    @property
    def half_width(self) -> float:
        return self.pitch_width / 2

    @property
    def goal_half_width(self) -> float:
        return self.goal_width / 2

    @property
    def kickable_min(self) -> float:
        """Every player type can kick the ball from this far."""
        return self.player_size + self.ball_size + self.kickable_margin + self.kickable_margin_delta_min

    @property
    def kickable_max(self) -> float:
        """No player type can kick the ball from further away."""
        return self.player_size + self.ball_size + self.kickable_margin + self.kickable_margin_delta_max


def stated(text: bytes, context: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """A context, with what these parameter messages add to it. They may be text or JSON."""
    said = {name.decode(): float(value) for name, value in _PAIR.findall(text)}
    return context_of({**(context or {}).get(KEY, {}), **said})


def context_of(values: Mapping[str, float]) -> dict[str, Any]:
    physics = Physics.of({KEY: values})._asdict()
    changed = {name: value for name, value in physics.items() if value != Physics._field_defaults[name]}
    return {KEY: changed} if changed else {}


def misfit(context: Mapping[str, Any]) -> str:
    """A warning if the learned models do not fit the physics of a match, or else empty."""
    changes = [
        f"{name} is {value:g}, not {usual:g}"
        for (name, value), usual in zip(Physics.of(context)._asdict().items(), Physics(), strict=True)
        if not math.isclose(value, usual, rel_tol=TOLERANCE)
    ]
    if not changes:
        return ""
    return (
        f"has other physics than the server's defaults ({'; '.join(changes)}): "
        "forecasts and the probabilities of calls were learned at the defaults, and may be off"
    )


def _is_sound(name: str, value: object) -> bool:
    if not isinstance(value, int | float) or not abs(value) < 1e4:
        return False
    return name in _MAY_BE_ZERO or 0 < value < (1 if name in _FRACTIONS else math.inf)
