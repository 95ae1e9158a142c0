"""Finding games through the entry-point group `playtell.games`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ..errors import PlaytellError
lazy from ..game import Game


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="playtell.games")}


def game_names() -> list[str]:
    return sorted(_installed())


@cache
def load_game(name: str) -> Game:
    if name not in _installed():
        raise PlaytellError(f"no game is called {name!r}; installed: {', '.join(game_names())}")
    return _installed()[name].load()()
