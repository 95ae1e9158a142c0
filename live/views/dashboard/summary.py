"""The match so far, as one self-contained page."""

from collections.abc import Iterator
from copy import copy
from pathlib import Path

from ....drawing.page import template
from ....drawing.svg import Canvas
from ....models.game import Game
from ..commentary import Remark
from .history import History

PAGE = template(Path(__file__).with_name("summary.html"))


def summary(game: Game, history: History) -> Iterator[str]:
    """The page in small pieces, each quick to make. It shows the match as it stands when this is called."""
    story = history.story
    remarks = [copy(remark) for remark in story.remarks]
    background = Canvas(game.scenery(history.context), 420)

    def picture(call: Remark) -> str:
        canvas = background.copy()
        canvas.play([(step["from"], step["to"]) for step in (*call.done, *call.remaining)], done=len(call.done))
        return canvas.svg(call.text)

    return PAGE.generate(
        scenery=background.share("scenery"),
        game=game,
        teams=story.teams,
        score=story.score,
        time=story.time,
        over=story.state in ("ended", "waiting"),
        tally=copy(story.tally),
        latest=dict(story.latest),
        calls=[remark for remark in remarks if remark.kind == "call"],
        events=[remark for remark in remarks if remark.kind != "call"],
        picture=picture,
    )
