"""The tactic that sparring found against a team, as its playbook holds it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SparredTactic:
    """A tactic, and what it gained in matches that played no part in choosing it.

    Parameters:
        name: selects one of the team's own tactics. It may be empty.
        numbers: what the players apply, such as the depth of the line.
        gain: goals of difference a match, over the team's default.
        low, high: the 95% interval of `gain`.
        matches: how many fresh matches it played, as did the default.

    >>> SparredTactic("low", {"depth": -5.0}, gain=2.5, low=0.4, high=4.6, matches=12).describe()
    'low depth=-5: +2.5 goals a match over the default (95% interval +0.4 to +4.6, 12 matches each)'
    """

    name: str
    numbers: dict[str, float]
    gain: float
    low: float
    high: float
    matches: int

    def describe(self) -> str:
        words = " ".join([self.name, *(f"{key}={value:g}" for key, value in self.numbers.items())]).strip()
        return (
            f"{words}: {self.gain:+.1f} goals a match over the default "
            f"(95% interval {self.low:+.1f} to {self.high:+.1f}, {self.matches} matches each)"
        )
