"""A playbook's own calibration, for a game that brings none: each match is called from the others."""

from collections.abc import Iterator

import msgspec

from ...live.stages.plays.precedents import Precedents, with_set_up
from ...live.stages.plays.recalled import has_shown_enough, recalled, route_of
from ...models.action import Action
from ...models.game import Game
from ...models.learned.calibration import SECTION, UNFITTED
from ...models.playbook import Playbook
from ...models.prediction.call import Call
from ...models.prediction.chains import links_by_chain
from .regression import Judged, regress

MOST_MOMENTS = 1500
"""Of more moments at which a call could be made, an even sample is rehearsed."""
PULL = 5.0


def calibrate(game: Game, playbook: Playbook) -> None:
    if game.calibration:
        return
    precedents = Precedents(game, playbook)
    chains = [
        (match, with_set_up(game, links))
        for match, record in enumerate(playbook.matches)
        for links in links_by_chain(record.actions)
    ]
    moments = [(match, links, taken) for match, links in chains for taken in range(1, len(links) + 1)]
    legs = [leg for moment in moments[:: len(moments) // MOST_MOMENTS + 1] for leg in _rehearse(precedents, *moment)]
    if legs:
        playbook.sections[SECTION] = msgspec.to_builtins(regress(legs, UNFITTED, PULL))


def _rehearse(precedents: Precedents, match: int, links: list[Action], taken: int) -> Iterator[Judged]:
    """What could have been called as the last of the first `taken` links began, for as long as it was kept."""
    game, known, legs = precedents.game, links[:taken], []
    if not has_shown_enough(game, known):
        return
    for way in recalled(precedents, precedents.like(known, without=match), UNFITTED):
        legs += way
        call = Call(game, known[-1].side, known[-1].chain, known[-1].index + 1, [], legs.copy(), route_of(known, legs))
        for action in links[taken - 1 :]:
            if call.is_open:
                call.take(action, settled=True)
        yield way[-1].evidence, call.state == "completed"
        if call.state != "completed":
            return
