"""Calls as sentences."""

from ....models.action import Scene
from ....models.prediction.call import Call, Leg
from .citing import RECURRING


def sentence(call: Call, scene: Scene, underway: bool) -> str:
    """`underway` says whether the last step taken is still in progress."""
    game, last = call.game, call.done[-1]

    def words(leg: Leg, subject: int | None = None) -> str:
        """The agent goes unsaid if it is the sentence's `subject`."""
        said = game.describe_step(leg.action, leg.origin, leg.destination)
        target = leg.target if game.is_pass(leg.action) else None
        if leg.agent is not None and leg.agent != subject:
            said += f" {'from' if target else 'by'} {scene.frame.id_of(call.side, leg.agent)}"
        return f"{said} to {scene.frame.id_of(call.side, target)}" if target else said

    if call.state == "completed":
        return f"As called: {words(last)}"
    if call.state == "abandoned":
        if not call.instead:
            return "The move broke down"
        return f"{'Not where called' if call.owed[0].is_like(game, call.instead) else 'Instead'}: {words(call.instead)}"
    if call.state == "undecided":
        return "The stream ended first"
    subject = None
    if last.action == game.set_up:
        opening = game.word(scene.setting or last.action)
    elif underway and last.agent is not None:
        progress, subject = game.describe_progress(last.action, last.origin, last.destination), last.agent
        opening = f"{game.word(last.role)} {scene.frame.id_of(call.side, subject)} {progress}"
    else:
        opening = f"after {words(last)}"
    opening = opening[0].upper() + opening[1:]
    if not (expected := [leg for leg in call.remaining if game.call_kind(leg.action)]):
        return f"{opening}, as called"
    seen = len(set(expected[-1].runs))
    steps = ", then ".join([words(expected[0], subject), *map(words, expected[1:])])
    return f"{opening}; expect {steps}" + (f" (seen {seen} times)" if seen >= RECURRING else "")
