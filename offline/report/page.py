"""Puts the scouting report together."""

from collections.abc import Sequence
from pathlib import Path

from ...drawing.page import MARK, script_policy, template
from ...drawing.svg import letter
from ...models.game import Game
from ...models.playbook import Playbook
from .. import description
from ..scouting.dossier import Dossier
from ..scouting.evidence import FEATURED
from ..scouting.scout import Scout
from ..scouting.shape import line_heights
from . import graphs, reels
from .pictures import MOST_LINKS, ROUTES, Pictures

HERE = Path(__file__).parent
SCRIPTS = ("stage.js", "clips.js", "shape.js")


def render(game: Game, playbook: Playbook, figures: Sequence[tuple[str, str, str]] = ()) -> str:
    """The report on a playbook's team. `figures` are the rows of its held-out figures, from `held_out_rows`."""
    game, dossier = game.fitted(playbook.context), Dossier.of(playbook)
    scout = Scout(game, playbook, dossier)
    pictures, display = Pictures(game, playbook, dossier), scout.display
    script = "".join((HERE / "scripts" / name).read_text("utf-8") for name in SCRIPTS)
    shape = dossier.shape if dossier else None
    return template(HERE / "templates" / "report.html").render(
        game=game,
        playbook=playbook,
        dossier=dossier,
        scout=scout,
        display=display,
        turned=game.orient(1, (1.0, 1.0)) != (1.0, 1.0),
        results=[scout.result(match) for match in range(len(playbook.matches))],
        titles=description.titles(game, playbook),
        graphs=list(graphs.attack_graphs(game, playbook, scout, pictures)),
        lines=None if shape is None or display.rear is None else line_heights(shape, display.rear),
        figures=figures,
        pictures=pictures,
        route_colours=ROUTES,
        data=reels.page_data(game, playbook, dossier, pictures),
        script=script,
        policy=script_policy(script),
        limits={"featured": FEATURED, "links": MOST_LINKS, "level": graphs.LEVEL},
        description=description,
        letter=letter,
    )


def is_report(head: bytes) -> bool:
    """Whether a file that begins so is a scouting report, which can be made again. A match report cannot."""
    return head.startswith(MARK.encode()) and b"<title>Scouting report: " in head
