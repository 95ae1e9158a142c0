"""Tank battles in plain words."""

import math

from ...models.frame import Point
from .layout import LANDMARKS

SECTOR = 800.0
"""Half the width of the map's middle band and of its centre band."""
NEAR = 600.0
"""A point this near a landmark is at it."""

PLACES = {
    "Map": "map",
    "North-centre": "north",
    "South-centre": "south",
    "Middle-west": "west",
    "Middle-centre": "centre",
    "Middle-east": "east",
    "North": "northern third",
    "Middle": "middle third",
    "South": "southern third",
}

ACTIONS = {
    "action": ("an action in", "is active in"),
    "move": ("a move to", "is moving to"),
    "advance": ("an advance to", "is advancing to"),
    "flank": ("a flanking move to", "is flanking to"),
    "flank_left": ("a swing left to", "is swinging left to"),
    "flank_right": ("a swing right to", "is swinging right to"),
    "withdraw": ("a withdrawal to", "is withdrawing to"),
    "stand": ("a stand in", "is standing in"),
    "hold": ("a halt in", "has halted in"),
    "entrench": ("a wait under cover in", "is under cover in"),
    "fight": ("a fight in", "is fighting in"),
    "fire": ("fire from", "is firing from"),
    "assault": ("an assault in", "is firing on the move in"),
    "destroy": ("a kill from", "is finishing a target from"),
}
"""As a noun and as it happens. A place follows each."""

ACTIVITIES = {
    "advance": "advancing",
    "flank_left": "swinging left",
    "flank_right": "swinging right",
    "withdraw": "withdrawing",
    "entrench": "under cover",
    "fire": "fighting",
    "assault": "fighting",
}
"""What a group is doing, by what most of its tanks are. One that has merely halted is idle."""


def sector(point: Point) -> str:
    """The leaf of the position taxonomy that holds a point."""
    x, y = point
    band = "North" if y < -SECTOR else "South" if y > SECTOR else "Middle"
    return f"{band}-{'west' if x < -SECTOR else 'east' if x > SECTOR else 'centre'}"


def place(point: Point) -> str:
    return f"the {word(sector(point))}"


def landmark(map_name: str, point: Point) -> str:
    """Such as `the west pass`, or empty."""
    near = (name for name, at in LANDMARKS.get(map_name, {}).items() if math.dist(at, point) <= NEAR)
    return next((f"the {name}" for name in near), "")


def word(concept: str) -> str:
    if concept in PLACES or concept.startswith(("North-", "South-")):
        return PLACES.get(concept, concept.lower())
    words = concept.replace("_", " ").replace("-", " ").lower()
    return f"{words} tank" if words.endswith(("lead", "rear")) else words


def describe_step(action: str, origin: Point, destination: Point) -> str:
    return f"{ACTIONS[action][0] if action in ACTIONS else word(action) + ' in'} {place(destination)}"


def describe_progress(action: str, origin: Point, destination: Point) -> str:
    return f"{ACTIONS.get(action, ACTIONS['action'])[1]} {place(destination)}"
