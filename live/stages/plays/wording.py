"""Calls as sentences."""

from ....models.game import Game
from ....models.text import counted
from .run import Leg, Run


def sentence(game: Game, run: Run, underway: bool) -> str:
    """`underway` says whether the last step taken is still in progress."""
    if run.verdict == "completed":
        return f"As called: {_step(game, run.done[-1], None)}"
    if run.verdict:
        return f"Instead: {_step(game, Leg.of(run.culprit), None)}" if run.culprit else "The move broke down"
    subject = None
    if run.done[-1].action == game.set_up:
        opening = game.word(run.candidate.prefix.play.setting)
    elif underway:
        last = run.done[-1]
        progress = game.describe_progress(last.action, last.origin, last.destination)
        opening, subject = f"{game.word(last.role)} {last.agent} {progress}", last.agent
    else:
        opening = f"after {_step(game, run.done[-1], None)}"
    opening = opening[0].upper() + opening[1:]
    expected = [_step(game, leg, subject) for leg in run.remaining if game.call_kind(leg.action)]
    if not expected:
        return f"{opening}, as called"
    play = run.candidate.prefix.play
    record = "seen once" if play.strong == 1 else f"seen {play.strong} times"
    if game.outcomes and (reached := play.reached(game.outcomes[-1], game.outcomes)):
        record += f", {counted(reached, game.outcomes[-1])}"
    return f"{opening}; expect {', then '.join(expected)} ({record})"


def _step(game: Game, leg: Leg, subject: int | None) -> str:
    """The agent goes unsaid if it is the sentence's `subject`."""
    words = game.describe_step(leg.action, leg.origin, leg.destination)
    if leg.agent not in (None, subject):
        words += f" {'from' if leg.target else 'by'} {leg.agent}"
    return f"{words} to {leg.target}" if leg.target else words
