"""Opening the sinks that a live command's options ask for."""

import sys
from dataclasses import dataclass

from ...live.streams.sink import Sink, closing_all
from ...models.game import Game
from ..shell import options
from ..shell.console import say, warn
lazy from ...live.streams.playback import Playback
lazy from ...live.streams.publisher import Publisher
lazy from ...live.streams.recording import Recorder
lazy from ...live.views.dashboard import Dashboard
lazy from ...live.views.terminal import Terminal


@dataclass(frozen=True)
class Outlets:
    """Plain values, so that they can be handed to another process."""

    publish: str = options.MESSAGES
    dashboard: bool = False
    dashboard_host: str = options.LOOPBACK
    dashboard_port: int = options.DASHBOARD_PORT
    record: str | None = None
    terminal: bool | None = False
    """None shows the terminal view when the output is a terminal."""

    def open(self, game: Game, playback: Playback | None = None) -> list[Sink]:
        sinks: list[Sink] = []
        try:
            if self.record:
                sinks.append(Recorder(game, self.record, warn))
            if self.publish != options.OFF:
                sinks.append(publisher := Publisher(self.publish))
                say(f"Publishing messages on {publisher.address}")
            if self.dashboard:
                sinks.append(view := Dashboard(game, self.dashboard_host, self.dashboard_port, playback))
                print(f"Dashboard: {view.url}", flush=True)
            if self.terminal or (self.terminal is None and sys.stdout.isatty()):
                sinks.append(Terminal(game))
        except BaseException:
            with closing_all(sinks):
                raise
        return sinks
