"""The match so far, as one self-contained page."""

from collections.abc import Iterator
from copy import copy
from pathlib import Path

from ....drawing.canvas import Canvas
from ....drawing.page import template
from ....drawing.svg import CALL, PALETTE
from ....models.frame import Point
from ....models.game import Game
from ..commentary import Commentary
from ..remarks import Remark

AGENT = 10
"""The radius of an agent who is named in a call."""
LONGEST_ID = 3
CLOSEST = 0.45
"""The least share of the field's width that a call's picture shows."""
PAGE = template(Path(__file__).with_name("summary.html"))


def summary(game: Game, story: Commentary) -> Iterator[str]:
    """The page in small pieces, each quick to make. It shows the match as it stands when this is called."""
    remarks = [copy(remark) for remark in story.remarks]
    background = Canvas(story.scenery)

    def picture(call: Remark) -> str:
        canvas, steps, agents = background.copy(), [*call.done, *call.remaining], dict[object, Point]()
        for place, step in enumerate(steps):
            canvas.arrow(step["from"], step["to"], CALL, dashed=place >= len(call.done), gap=AGENT)
            agents.setdefault(step.get("agent") if game.call_kind(step["action"]) else None, step["from"])
            agents.setdefault(step.get("target") if game.is_pass(step["action"]) else None, step["to"])
        for agent, point in agents.items():
            if agent is not None and len(str(agent)) <= LONGEST_ID:
                canvas.dot(point, PALETTE[call.side or 0], AGENT, label=str(agent))
        return canvas.close_up([step[end] for step in steps for end in ("from", "to")], CLOSEST, call.text)

    return PAGE.generate(
        scenery=background.share("scenery"),
        game=game,
        display=story.display,
        teams=story.teams,
        score=story.score,
        result=story.result,
        coverage=coverage(story),
        tally=copy(story.tally),
        latest=dict(story.latest),
        plans=list(story.plans),
        calls=[remark for remark in remarks if remark.kind == "call"],
        events=[remark for remark in remarks if remark.kind != "call"],
        picture=picture,
    )


def coverage(story: Commentary) -> str:
    """How much of the match was seen."""
    span = f"from {story.display.clock} {story.first_time} to {story.time}"
    if story.standing.began and story.standing.over:
        return f"The whole match, {span}."
    late = "" if story.standing.began or not story.display.point else " It was joined late."
    if story.state in ("live", "silent") and not story.standing.over:
        return f"The match so far, {span}.{late}"
    early = "" if story.standing.over or not story.display.point else " The stream stopped before its end."
    return f"The match {span}.{late}{early}"
