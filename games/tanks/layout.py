"""The map, the vehicle and the layout of a tank frame. Lengths are metres, and a tick is one second.

(0, 0) is the centre of the map, x grows to the east and y to the south. Blue is side 0 and red is side 1.
A tank is present up to the frame in which its health reaches zero. After that its row is all zeros.
"""

HEALTH, COVER = 6, 7
"""The game's own columns. Health falls from 100. Cover is how far the tank has dug in, from 0 to 1."""
COLUMNS = 8
BLUE, RED = range(2)
COLOURS = ("blue", "red")
TEAMS = ("Blue", "Red")
MAX_TANKS = 256
"""A side."""
MAX_SECONDS = 14_400

HALF_MAP = 2500.0
CELL = 50.0
NODES = 101
"""Heights along each edge of the map."""

TOP_SPEED = 10.0
GUN_RANGE = 1000.0
SIGHT_RANGE = 1200.0
FULL_HEALTH = 100.0

SEE, HIDE, FIRE, HURT = EVENTS = ("SEE", "HIDE", "FIRE", "HURT")
"""An event's agent is the one who sees, loses sight, fires or is hurt. The other is the enemy concerned."""

FIGHTING = "battle"
ENDINGS = ("blue_wins", "red_wins", "draw")
"""The mode of a battle's last frame."""

PLANS = ("frontal", "left_flank", "right_flank", "pincer", "feint", "ambush")
"""What `attack` draws from, and the bundled playbook has learned."""
NEW_PLANS = ("trident", "long_hook", "double_back")
"""Kept out of that playbook, to try it on what it has never seen."""
THRUSTS = ("left", "centre", "right", "both")
"""Where the main blow falls, as the attacker sees it."""

RIDGE_Y = -1400.0
PASSES_X = (-1700.0, 0.0, 1700.0)
"""The ridge of the `passes` map, which Red attacks from the south, and the ways through it from Red's left to right."""
BRIDGES_X = (-1300.0, 1300.0)
"""Of the `gorge` map, whose gorge runs along y = 0."""
LANDMARKS = {
    "passes": {f"{name} pass": (x, RIDGE_Y) for name, x in zip(("west", "centre", "east"), PASSES_X, strict=True)},
    "gorge": {f"{name} bridge": (x, 0.0) for name, x in zip(("west", "east"), BRIDGES_X, strict=True)},
}
"""By map."""

MAGIC = b"playtell battle\n"
"""How a recording begins."""
SUFFIX = ".battle"
