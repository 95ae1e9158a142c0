"""Real frames of each game with scripted messages, so that a test knows what a view must show and when."""

from dataclasses import replace
from functools import cache
from itertools import islice

from playtell.games.tanks.simulator.battle import Battle
from playtell.games.tanks.simulator.plans import attack
from playtell.games.tanks.simulator.recorder import play
from playtell.models.message import Envelope
from playtell.models.runtime.registry import load_game
from tests.support.data import soccer_match

GAMES = ("soccer", "tanks")
LENGTH = 120
CALLED, CAME_TRUE, GOAL, CALLED_AGAIN, MISSED = 20, 40, 50, 70, 90
MARKUP = "<img src=x onerror=alert(1)>[bold]&amp;\"'"


@cache
def frames_of(name):
    match = soccer_match() if name == "soccer" else play(Battle(attack(1), 1)).match
    return list(islice(match.frames(), LENGTH))


def steps_of(name):
    """Two steps along the middle of the field: the left half of it is done, and the right half is expected."""
    game = load_game(name)
    left, top, right, bottom = game.scenery(frames_of(name)[0].context).bounds
    places = [[left + share * (right - left), top + 0.04 * (bottom - top)] for share in (0.1, 0.5, 0.9)]
    action, role = game.taxonomies.actions.leaves()[0], game.taxonomies.roles.leaves()[0]
    return [{"action": action, "role": role, "agent": 2, "from": places[n], "to": places[n + 1]} for n in (0, 1)]


def scripted(name, teams=("Home", "Away"), match="first"):
    """Each frame with its messages. The clock is the frame's index."""
    envelope, steps, entries = Envelope(match), steps_of(name), []

    def call(run, state, text, probability):
        done = 2 if state == "completed" else 1
        body = {"type": "play", "side": "l", "play": "P1", "run": run, "state": state, "probability": probability}
        return {**body, "done": steps[:done], "remaining": steps[done:], "rule": "the way is clear", "text": text}

    def status(score):
        return {"type": "status", "state": "live", "dropped": 0, "teams": list(teams), "score": score}

    script = {
        0: [status([0, 0])],
        5: [
            {"type": "identity", "side": "r", "candidates": {teams[0]: 0.9, "unknown": 0.1}},
            {"type": "segments", "groups": [{"id": 3, "members": [["l", 1], ["l", 2]], "since": 0, "centre": [0, 0]}]},
        ],
        CALLED: [call(1, "announced", f"{teams[0]} will go right.", 0.6)],
        CAME_TRUE: [call(1, "completed", "They went right.", 1.0)],
        GOAL: [status([1, 0])],
        CALLED_AGAIN: [call(2, "announced", "Right again.", 0.3)],
        MISSED: [call(2, "abandoned", "They turned back.", 0.0)],
    }
    for index, frame in enumerate(frames_of(name)):
        envelope.frame, envelope.time = index + 1, index
        forecast = {"type": "forecast", "side": "l", "agent": 2, "actions": {steps[0]["action"]: 0.7}}
        if name == "soccer":
            forecast |= {"receivers": {"3": 0.5, "4": 0.2}, "danger": index / 200}
        frame = replace(frame, time=index, teams=teams, score=(int(index >= GOAL), 0))
        entries.append((frame, [envelope.stamp(body) for body in [*script.get(index, ()), forecast]]))
    return entries


def status_after(entries, state):
    """A `status` in another state, as an entry without a frame."""
    last = [message for _, messages in entries for message in messages if message["type"] == "status"][-1]
    return None, [{**last, "seq": last["seq"] + 1, "state": state}]


def send(sink, entries):
    for entry in entries:
        sink.send(*entry)
