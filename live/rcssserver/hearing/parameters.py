"""What the server says of its rules and its player types when a coach joins."""

import re
from dataclasses import dataclass, fields

_PAIR = re.compile(r'\((\w+) (?:"([^"]*)"|(-?\d{1,9}(?:\.\d+)?(?:e-\d+)?))\)')


@dataclass
class _Settings:
    def read(self, message: str) -> None:
        """Take each field that the message gives a value of its kind, as in `(half_time 300)`."""
        kinds = {field.name: field.type for field in fields(self)}
        for name, text, number in _PAIR.findall(message):
            kind = kinds.get(name)
            if number and kind in (int, float):
                setattr(self, name, float(number) if kind is float else int(float(number)))
            elif kind is str:
                setattr(self, name, text)


@dataclass
class Parameters(_Settings):
    """What matters here of `server_param` and `player_param`, by the server's names and at its defaults."""

    say_coach_cnt_max: int = 128
    say_coach_msg_size: int = 128
    freeform_wait_period: int = 600
    freeform_send_period: int = 20
    half_time: int = 300
    nr_normal_halfs: int = 2
    simulator_step: int = 100
    drop_ball_time: int = 100
    fixed_teamname_l: str = ""
    fixed_teamname_r: str = ""
    player_size: float = 0.3
    ball_size: float = 0.085
    kickable_margin: float = 0.7
    kickable_margin_delta_max: float = 0.1
    max_dash_power: float = 100.0
    side_dash_rate: float = 0.4
    back_dash_rate: float = 0.7
    stamina_max: float = 8000.0
    stamina_capacity: float = 130600.0
    player_types: int = 18
    pt_max: int = 1
    subs_max: int = 3

    @property
    def half(self) -> int:
        """In cycles. Not positive if the match has no end."""
        return self.half_time * 1000 // max(1, self.simulator_step)

    @property
    def normal_time(self) -> int:
        return self.nr_normal_halfs * self.half

    @property
    def reach(self) -> float:
        """No player type can kick the ball from further away."""
        return self.player_size + self.ball_size + self.kickable_margin + self.kickable_margin_delta_max


@dataclass
class PlayerType(_Settings):
    """A `player_type`, by the server's names and at the values of its default type."""

    id: int = 0
    player_speed_max: float = 1.05
    player_decay: float = 0.4
    dash_power_rate: float = 0.006
    effort_max: float = 1.0
    stamina_inc_max: float = 45.0

    def sprint(self, power: float, cycles: int) -> float:
        """Metres run from standing."""
        metres = step = 0.0
        for _ in range(cycles):
            step = min(self.player_speed_max, step * self.player_decay + power * self.dash_power_rate * self.effort_max)
            metres += step
        return metres
