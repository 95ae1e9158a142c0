"""Scenarios: the map, the forces and their scripts. docs/games/tanks.md describes the TOML files."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from ....models.errors import InputError
from ..context import Coordinate
from ..layout import COLOURS, HALF_MAP, MAX_SECONDS, MAX_TANKS, TEAMS, TOP_SPEED

BUNDLED = Path(__file__).with_name("scenarios")
MAX_BYTES = 1 << 20

Place = tuple[Coordinate, Coordinate]
Length = Annotated[float, Meta(ge=0, le=2 * HALF_MAP)]
Seconds = Annotated[float, Meta(ge=0, le=MAX_SECONDS)]
Name = Annotated[str, Meta(max_length=100)]
Colour = Literal["blue", "red"]
Formation = Literal["line", "column", "wedge", "vee", "echelon_left", "echelon_right"]


class Instruction(Struct, frozen=True, forbid_unknown_fields=True):
    """It ends once the squad has arrived, or destroyed the squad that it attacks, and has then waited."""

    to: Place | None = None
    attack: Name | None = None
    wait: Seconds = 0
    until_lost: Annotated[int, Meta(ge=1, le=MAX_TANKS)] | None = None
    """Instead the step ends when the side has lost this many tanks."""
    speed: Annotated[float, Meta(ge=1, le=TOP_SPEED)] = TOP_SPEED
    formation: Formation = "line"
    spacing: Length = 50
    halt_within: Length = 0
    """A tank stops to fire while it sees an enemy this near."""
    engagement: Name | None = None
    """For scoring: what the squad is part of from this step on."""


class Squad(Struct, frozen=True, forbid_unknown_fields=True):
    side: Colour
    at: Place
    tanks: Annotated[int, Meta(ge=1, le=MAX_TANKS)] = 1
    name: Name = ""
    spacing: Length = 50
    dug_in: bool = False
    engagement: Name = ""
    steps: Annotated[tuple[Instruction, ...], Meta(max_length=1000)] = ()


class Hill(Struct, frozen=True, forbid_unknown_fields=True):
    at: Place
    radius: Annotated[float, Meta(ge=25, le=2 * HALF_MAP)]
    height: Annotated[float, Meta(ge=-1000, le=1000)]


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    """`side` wins by having `tanks` across the line at `y`. It loses when it has fewer left, or time runs out."""

    side: Colour
    y: Coordinate
    tanks: Annotated[int, Meta(ge=1, le=MAX_TANKS)] = 1


class Scenario(Struct, frozen=True, forbid_unknown_fields=True):
    squads: tuple[Squad, ...] = msgspec.field(name="squad")
    map: Literal["landscape", "gorge", "passes", "plain"] = "landscape"
    map_seed: Annotated[int, Meta(ge=0)] = 0
    hills: Annotated[tuple[Hill, ...], Meta(max_length=1000)] = msgspec.field(default=(), name="hill")
    teams: tuple[Name, Name] = TEAMS
    seconds: Annotated[int, Meta(ge=1, le=MAX_SECONDS)] = 1200
    jitter: Length = 0
    """The battle's seed moves each tank's start and waypoints by up to this, east or west and north or south."""
    goal: Goal | None = None
    lookouts: Annotated[tuple[Place, ...], Meta(max_length=100)] = ()
    """Under fog they see for Blue, as its tanks do. They take no other part."""
    plan: Name = ""
    """What its battles are labelled with."""
    thrust: Name = ""
    """For scoring."""

    def __post_init__(self) -> None:
        for colour in COLOURS:
            if not 1 <= self.force(colour) <= MAX_TANKS:
                raise ValueError(f"{colour} has {self.force(colour)} tanks, and must have from 1 to {MAX_TANKS}")
        if self.goal and self.goal.tanks > self.force(self.goal.side):
            raise ValueError(f"the goal needs {self.goal.tanks} tanks, and {self.goal.side} has fewer")
        names = [squad.name for squad in self.squads if squad.name]
        for number, squad in enumerate(self.squads, 1):
            if names.count(squad.name) > 1:
                raise ValueError(f"two squads are called {squad.name!r}")
            enemies = {other.name for other in self.squads if other.name and other.side != squad.side}
            for step in squad.steps:
                if step.attack is not None and step.attack not in enemies:
                    raise ValueError(f"squad {number} attacks {step.attack!r}, but no enemy squad has that name")
                if step.attack is not None and step.to is not None:
                    raise ValueError(f"squad {number} has a step with both `to` and `attack`: make it two steps")

    def force(self, colour: str) -> int:
        return sum(squad.tanks for squad in self.squads if squad.side == colour)


def bundled() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.toml"))


def load_scenario(source: str | Path) -> Scenario:
    """From a TOML file, or by the name of a bundled one."""
    path = BUNDLED / f"{source}.toml" if source in bundled() else Path(source)
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise InputError(source, f"is larger than a scenario may be ({MAX_BYTES >> 20} MiB)")
        return msgspec.convert(tomllib.loads(raw.decode("utf-8-sig")), Scenario)
    except OSError as error:
        raise InputError(source, f"cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(source, "is not UTF-8 text, as TOML must be: save it as UTF-8") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(source, f"is not valid TOML: {error}") from error
    except (msgspec.ValidationError, ValueError) as error:
        raise InputError(source, f"is not a valid scenario: {error}") from error
