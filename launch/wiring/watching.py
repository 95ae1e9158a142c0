"""Opening what `playtell watch` and the demos watch, and running it to its end."""

import re
import sys
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from ...live.session import POLL, Session, match_id
from ...live.streams.playback import Playback
from ...live.streams.recording import Recording, Replay
from ...live.streams.sink import closing_all
from ...live.streams.source import Source
from ...models.errors import InputError
from ...models.frame import Match
from ...models.game import Game
from ...models.message import Envelope
from ...models.playbook import Playbook
from ...models.runtime.registry import load_game
from ...models.runtime.signals import stop_requests
from ..shell.console import say, warn
from ..shell.garbage import collect_as_usual
from .factory import RecognizerFactory
from .first_run import first_recognizer
from .outlets import Outlets
lazy from ...live.feed import Feed
lazy from ...live.rcssserver.monitor import PORT, Monitor
lazy from ...offline.corpus.finding import read_match

SERVER = re.compile(r"(?P<scheme>udp://)?(?P<host>[\w.-]+)(:(?P<port>\d{1,5}))?")


def open_source(source: str, game_name: str | None, playbooks: Sequence[Playbook], speed: float) -> tuple[Game, Source]:
    """A ZeroMQ feed's game is the one named, or the playbooks'. A file tells its own, and a server plays soccer."""
    if source.startswith(("tcp://", "ipc://")):
        game = load_game(game_name or (playbooks[0].game if playbooks else "soccer"))
        game = game.fitted(playbooks[0].context if playbooks else {})
        say(f"Waiting for {game.name} frames from {source}")
        return game, Feed(game, source, warn)
    if not Path(source).exists() and (server := SERVER.fullmatch(source)) and _names_a_server(server):
        port = int(server["port"] or PORT)
        if not 0 < port < 65536:
            raise InputError(source, "has a port outside 1 to 65535")
        monitor = Monitor(server["host"], port, warn)
        say(f"Waiting for rcssserver at {server['host']}:{port}")
        return load_game("soccer"), monitor
    game, match = read_match(Path(source))
    for warning in match.warnings:
        warn(f"{source}: {warning}")
    return game, play_back(game, match, speed)


def _names_a_server(server: re.Match[str]) -> bool:
    """A bare word is a mistyped file, which must not be looked up as a host."""
    return bool(server["scheme"] or server["port"] or re.fullmatch(r"localhost|\d+(\.\d+){3}", server["host"]))


def play_back(game: Game, match: Match, speed: float) -> Playback:
    return Playback(match.frames(), len(match), game.tick, speed)


def follow_match(factory: RecognizerFactory, source: Source, outlets: Outlets, *, follow: bool = False) -> None:
    playback = source if isinstance(source, Playback) else None
    with closing(source):
        # Compiling can take a while, so the outlets open only when there is something to see.
        recognizer = first_recognizer(factory, Envelope(match_id()))
        with Session(factory, outlets.open(factory.game, playback), recognizer) as session:
            collect_as_usual()
            with stop_requests() as stopped:
                session.run(source, follow=follow and not playback, stopped=stopped)
                session.end()
            linger(outlets)


def replay_recording(path: str, speed: float, outlets: Outlets) -> None:
    recording = Recording(path)
    for warning in recording.warnings:
        warn(f"{path}: {warning}")
    replay = Replay(recording, speed)
    with closing_all(sinks := outlets.open(recording.game, replay.playback)):
        with stop_requests() as stopped:
            replay.run(sinks, stopped)
        linger(outlets)


def linger(outlets: Outlets) -> None:
    """Keep the dashboard up for someone at a terminal. A script gets its exit."""
    if outlets.dashboard and sys.stdout.isatty():
        say("The match is over. The dashboard stays up until Ctrl-C.")
        with suppress(SystemExit):
            while True:
                time.sleep(POLL)
