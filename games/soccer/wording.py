"""Soccer in plain words. Points are in the team's own view."""

from math import dist

from ...models.frame import Point
from ...models.taxonomy import Fact
from .areas import BOX_EDGE, THIRD, area
from .pitch import BOX_HALF_WIDTH, GOAL_AREA_HALF_WIDTH, HALF_LENGTH

LINES = {"FB": "back", "MF": "midfielder", "FW": "forward"}
LANES = {"L": "left", "C": "centre", "R": "right"}

WORDS = {
    "GK": "goalkeeper",
    **LINES,
    "FB": "defender",
    **{f"{letter}-{code}": f"{lane} {line}" for letter, lane in LANES.items() for code, line in LINES.items()},
    "offensive": "attacking move",
    "defensive": "defensive move",
    "attack_support": "supporting run",
    "intercept": "interception",
    "pass_to_player": "pass to feet",
    "pass_to_space": "pass into space",
    "successful_shot": "shot that scores",
    "unsuccessful_shot": "shot that fails",
    "miss_intercepted": "intercepted pass",
    "miss_sideline": "ball over the sideline",
    "miss_goal_line": "ball over the goal line",
    "miss_corner": "corner conceded",
    "kick_off": "kick-off",
    "kick_in": "kick-in",
    "goalie_catch": "goalkeeper's ball",
}

STATES = {
    "Field": "on the pitch",
    "Own-midfield": "just short of halfway",
    "Own-midfield-left": "short of halfway on the left",
    "Own-midfield-centre": "short of halfway in the centre",
    "Own-midfield-right": "short of halfway on the right",
    "High-midfield": "just past halfway",
    "High-midfield-left": "past halfway on the left",
    "High-midfield-centre": "past halfway in the centre",
    "High-midfield-right": "past halfway on the right",
    "Own-box": "in their own box",
    "Own-box-front": "in front of their own box",
    "Own-left-flank": "deep on their left",
    "Own-right-flank": "deep on their right",
    "Box-front": "in front of the box",
    "Box-left": "in the left of the box",
    "Box-centre": "in the middle of the box",
    "Box-right": "in the right of the box",
    "Left-flank": "high on the left",
    "Right-flank": "high on the right",
    "Left-approach": "on the way to the left corner",
    "Right-approach": "on the way to the right corner",
    "Wing": "on a wing",
    "Left-wing": "on the left wing",
    "Right-wing": "on the right wing",
    "Inside": "between the wings",
    "Speed": "in play",
    "Advancing": "moving fast upfield",
    "Retreating": "moving fast downfield",
    "Traversing": "moving fast across the pitch",
    "Fast": "moving fast",
    "Relation": "in play",
    "Near": "near the ball",
    "Has-ball": "on the ball",
    "Tight": "tight to the ball",
    "Short-distance": "a few steps from the ball",
    "Distant": "away from the ball",
    "Medium-distance": "a short pass from the ball",
    "Long-distance": "far from the ball",
    "Back": "behind the ball",
    "Level": "level with the ball",
    "Front": "ahead of the ball",
    "Incoming": "closing on the ball",
    "Outgoing": "moving away from the ball",
}
"""What follows "is" in a fact. Places and directions are those of the team that is studied."""
OPPONENT_STATES = {
    "Defending-half": "in this team's half",
    "Defending-third": "in this team's defending third",
    "Attacking-half": "in the half that this team attacks",
    "Attacking-third": "in the third that this team attacks",
    "Own-midfield": "just inside this team's half",
    "Own-midfield-left": "just inside this team's half, on its left",
    "Own-midfield-centre": "just inside this team's half, in the centre",
    "Own-midfield-right": "just inside this team's half, on its right",
    "High-midfield": "just outside this team's half",
    "High-midfield-left": "just outside this team's half, on its left",
    "High-midfield-centre": "just outside this team's half, in the centre",
    "High-midfield-right": "just outside this team's half, on its right",
    "Own-box": "in this team's box",
    "Own-box-front": "in front of this team's box",
    "Own-left-flank": "deep on this team's left",
    "Own-right-flank": "deep on this team's right",
    "Left-flank": "high on this team's left",
    "Right-flank": "high on this team's right",
    "Left-wing": "on this team's left wing",
    "Right-wing": "on this team's right wing",
    "Left-channel": "off centre, to this team's left",
    "Right-channel": "off centre, to this team's right",
    "Advancing": "running back fast",
    "Retreating": "running fast at this team's goal",
    "Back": "beaten by the ball",
    "Front": "goal-side of the ball",
}
"""Those that would read as the opponent's own view."""
GROUPS = {"Player", *LINES}
"""The roles that several players have. A fact is about any one of them."""

PASSES = {"pass", "pass_to_player", "pass_to_space", "miss_intercepted"}
DRIBBLES = {"dribble", "control_dribble", "long_dribble", "speed_dribble"}
SHOTS = {"successful_shot", "unsuccessful_shot"}
RUNS = {"offensive", "movement", "attack_support"}
OTHERS = {
    "intercept": ("an interception", "is winning the ball"),
    "defensive": ("an interception", "is winning the ball"),
    "miss_sideline": ("a ball into touch", "is putting the ball out"),
    "miss_goal_line": ("a ball over the goal line", "is putting the ball out"),
    "miss_corner": ("a clearance for a corner", "is putting the ball behind"),
    "set_up": ("a set-up", "is setting up"),
    "own_goal": ("an own goal", "is turning the ball into their own goal"),
}
"""As a noun and as it happens."""


def word(concept: str) -> str:
    return WORDS.get(concept) or concept.replace("_", " ").replace("-", " ").lower()


def describe_fact(fact: Fact) -> str:
    own = "one of their {}s" if fact.subject in GROUPS else "their {}"
    opponent = "the opposing {}" if fact.subject == "GK" else "an opposing {}"
    subject = {"own": own, "opponent": opponent}.get(fact.party, "the {}").format(word(fact.subject))
    states = STATES | OPPONENT_STATES if fact.party == "opponent" else STATES
    state = states.get(fact.concept) or ("in the " if fact.kind == "position" else "") + word(fact.concept)
    return f"{subject} is {state}"


def describe_place(point: Point) -> str:
    """What follows "from" or "to"."""
    name = area(*point)
    state = STATES.get(name) or f"the {word(name)}"
    return state if state.startswith("in front") else state.removeprefix("in ").removeprefix("on ")


def describe_step(action: str, origin: Point, destination: Point) -> str:
    """A noun phrase. That of a pass can be followed by " to 11"."""
    if action in OTHERS:
        return OTHERS[action][0]
    if _is_shot(action, destination):
        return "a shot"
    if action in PASSES or action in ("kick", "miss"):
        return _pass(action, origin, destination)
    noun = "a dribble" if action in DRIBBLES else "a run" if action in RUNS else "a move"
    return f"{noun} {_heading(origin, destination)}"


def describe_progress(action: str, origin: Point, destination: Point) -> str:
    """What follows the player who is doing it."""
    if action in OTHERS:
        return OTHERS[action][1]
    if _is_shot(action, destination):
        return "is shooting"
    if action in PASSES or action in ("kick", "miss"):
        return f"is playing {_pass(action, origin, destination)}"
    verb = "dribbling" if action in ("dribble", "control_dribble") else "running"
    return f"is {verb} {_heading(origin, destination)}"


def _is_shot(action: str, destination: Point) -> bool:
    at_goal = destination[0] >= HALF_LENGTH - 2 and abs(destination[1]) <= GOAL_AREA_HALF_WIDTH
    return action in SHOTS or (action in ("kick", "miss") and at_goal)


def _pass(action: str, origin: Point, destination: Point) -> str:
    (x, y), (to_x, to_y) = origin, destination
    gain, length = to_x - x, dist(origin, destination)
    inwards = abs(to_y) < abs(y) - 3 or y * to_y < 0
    if x >= BOX_EDGE + 6 and abs(y) > GOAL_AREA_HALF_WIDTH and inwards and gain <= -3 and to_x >= BOX_EDGE - 6:
        return "a cut-back"
    if x > THIRD and abs(y) > 14 and inwards and to_x >= BOX_EDGE and abs(to_y) <= 12:
        return "a cross"
    if abs(to_y - y) >= 22 and y * to_y < 0:
        return "a switch of play"
    if gain >= 12 and to_x > THIRD and action != "pass_to_player":
        return "a through ball"
    if gain >= 25:
        return "a long ball"
    if gain >= length / 2:
        return "a ball down the line" if min(abs(y), abs(to_y)) > BOX_HALF_WIDTH else "a forward pass"
    if gain <= -length / 2:
        return "a lay-off" if length < 8 else "a pass back"
    if length < 8:
        return "a short pass"
    return "a pass out wide" if abs(to_y) > max(abs(y), BOX_HALF_WIDTH) else "a square pass"


def _heading(origin: Point, destination: Point) -> str:
    (x, y), (to_x, to_y) = origin, destination
    gain, length, place = to_x - x, dist(origin, destination), area(*destination)
    if place.endswith("corner"):
        return "in the corner" if area(*origin) == place else "to the corner"
    if to_x >= BOX_EDGE and abs(to_y) <= BOX_HALF_WIDTH:
        return "in the box" if x >= BOX_EDGE and abs(y) <= BOX_HALF_WIDTH else "into the box"
    if gain >= length / 2:
        if abs(to_y) > BOX_HALF_WIDTH:
            return "down the left wing" if to_y < 0 else "down the right wing"
        return "towards the box" if to_x > THIRD else "upfield"
    if gain <= -length / 2:
        return "backwards"
    return "infield" if abs(to_y) < abs(y) else "out wide"
