"""A small made-up game, and matches of it with plays planted in noise."""

import numpy as np

from playtell.models.action import Action
from playtell.models.game import Game
from playtell.models.playbook import MatchRecord
from playtell.models.taxonomy import Fact, Taxonomies
from playtell.offline.lesson import Lesson
from playtell.offline.masda.situations import pack_situations

TREES = {
    "roles": {"Player": ["GK", "FB", "FW"], "FB": ["L-FB", "R-FB"], "FW": ["L-FW", "C-FW", "R-FW"]},
    "actions": {"action": ["move", "kick"], "move": ["dribble"], "kick": ["pass", "shot"], "pass": ["short", "long"]},
    "position": {"Field": ["Front", "Rear"], "Front": ["Box", "Wing"], "Rear": ["Centre", "Home"]},
    "speed": {"Speed": ["Slow", "Fast", "Still"]},
    "relation": {"Relation": ["Near", "Far", "Incoming"]},
}


class Planted(Game):
    name = "planted"
    taxonomies = Taxonomies.from_data(TREES)
    outcomes = ("goal",)
    recognises = parse = detector = facts = scenery = None

    def outcome(self, actions):
        return "goal" if actions[-1].name == "shot" else ""


GAME = Planted()
ROLES = GAME.taxonomies.roles.leaves()
CUT_BACK = [("R-FW", "dribble", (30, 25)), ("R-FW", "short", (47, 22)), ("C-FW", "shot", (42, 2)), (52, 0)]
SWITCH = [("L-FB", "short", (-30, -22)), ("GK", "long", (-45, 0)), ("R-FB", "long", (-25, 24)), (5, 28)]
CORNER = [("L-FW", "short", (51, -33)), ("L-FB", "long", (35, -25)), ("R-FB", "short", (30, 0)), (44, -8)]
"""Each is its steps, then where it ends."""


def action(role="C-FW", name="short", origin=(0, 0), destination=(0, 0), chain=0, index=0, **more):
    origin, destination = tuple(map(float, origin)), tuple(map(float, destination))
    return Action(0, 1, role, name, index, index + 1, origin, destination, None, chain, index, **more)


def record(chains, name="match", settings=None):
    """Each chain is (role, action, origin) for each step, then where it ends."""
    actions = []
    for number, (*steps, end) in enumerate(chains):
        ends = [step[2] for step in steps[1:]] + [end]
        for step, to in zip(steps, ends, strict=True):
            actions.append(action(*step, to, number, len(actions), setting=(settings or {}).get(number, "")))
    return MatchRecord(name, 0, "Others", (1, 0), actions)


def wander(random, length):
    """A chain with no plan: any role, any action but a shot, a random hop."""
    place, steps = random.uniform((-52, -34), (52, 34)), []
    for _ in range(length):
        steps.append((ROLES[random.integers(len(ROLES))], ("dribble", "short", "long")[random.integers(3)], place))
        while (np.abs(onward := place + random.normal(0, 15, 2)) > (52, 34)).any():
            pass
        place = onward
    return [*steps, place]


def blur(random, play, spread=1.0):
    *steps, end = play
    return [*((*step[:2], random.normal(step[2], spread)) for step in steps), random.normal(end, spread)]


def planted_record(seed, plays=((CUT_BACK, 5), (SWITCH, 3)), noise=50, corners=0):
    random = np.random.default_rng(seed)
    chains = [blur(random, CORNER) for _ in range(corners)]
    chains += [blur(random, play) for play, times in plays for _ in range(times)]
    chains += [wander(random, random.integers(1, 9)) for _ in range(noise)]
    return record(chains, f"match-{seed}", dict.fromkeys(range(corners), "corner"))


def planted_lesson(seed, **options):
    """Facts are random, except that at every shot the ball is in the box and one full-back or the other is incoming."""
    random, match = np.random.default_rng([seed, 1]), planted_record(seed, **options)
    leaves = {kind: getattr(GAME.taxonomies, kind).leaves() for kind in ("position", "speed", "relation")}
    subjects = [("", "Ball")] + [(party, role) for party in ("own", "opponent") for role in ROLES]
    situations = []
    for done in match.actions:
        facts = {
            (*subject, kind): names[random.integers(len(names))]
            for subject in subjects
            for kind, names in leaves.items()
        }
        back = ("opponent", ("L-FB", "R-FB")[random.integers(2)], "relation")
        if done.name == "shot":
            facts["", "Ball", "position"], facts[back] = "Box", "Incoming"
        elif "Incoming" in (facts["opponent", role, "relation"] for role in ("L-FB", "R-FB")):
            facts["", "Ball", "position"] = ("Wing", "Centre", "Home")[random.integers(3)]
        situations.append([Fact(*key, concept) for key, concept in facts.items()])
    return Lesson("Planted", match, {}, {"plays": pack_situations(range(len(situations)), situations)})
