"""From a monitor's datagram to published messages, with every team's playbook, over ten matches in a row."""

import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.common import match_logs, scored_logs, spread
from playtell.games.soccer import Soccer
from playtell.games.soccer.logs.monitor import MonitorDecoder
from playtell.launch.wiring.factory import RecognizerFactory
from playtell.launch.wiring.outlets import Outlets
from playtell.live.session import Session
from playtell.models.io.compression import read_bytes
from playtell.models.playbook import Playbook
from playtell.offline.training.study import study
from playtell.offline.training.trainer import TOPICS, train
from tests.support.commands import running
from tests.support.sockets import free_address

GAME = Soccer()
MATCHES = 10
LISTENER = "import sys; from playtell.live.subscriber import Subscriber; sum(1 for _ in Subscriber(sys.argv[1]))"


def playbooks() -> list[Playbook]:
    lessons = study(GAME, match_logs(), [], TOPICS)
    return [train(GAME, [one for one in lessons if one.team == team]) for team in {one.team for one in lessons}]


def datagrams(log: Path) -> Iterator[bytes]:
    """A text log's shows, with the mode and the teams inside each as a monitor gets them."""
    mode = teams = b""
    for line in read_bytes(log)[0].splitlines():
        if line.startswith(b"(playmode"):
            mode = line
        elif line.startswith(b"(team"):
            teams = line
        elif line.startswith(b"(show"):
            yield re.sub(rb"\(\(b\)", b"%b %b ((b)" % (mode, teams), line, count=1) + b"\0"


def follow(label: str, factory: RecognizerFactory, matches: int, dashboard: bool) -> None:
    address, seconds, memory = free_address(), [], []
    outlets = Outlets(address, dashboard, dashboard_port=0)
    with (
        running(address, command=[sys.executable, "-c", LISTENER]),
        Session(factory, outlets.open(GAME)) as session,
    ):
        for log in scored_logs()[:matches]:
            decoder = MonitorDecoder()
            for datagram in datagrams(log):
                start = time.perf_counter()
                session.feed(decoder.decode(datagram))
                seconds.append(time.perf_counter() - start)
            session.next_match()
            memory.append(psutil.Process().memory_info().rss >> 20)
    print(f"{label}: {spread(seconds)}, first {seconds[0] * 1e3:.1f} ms; MiB after each match: {memory}", flush=True)


def main() -> None:
    books = playbooks()
    follow(f"{len(books)} playbooks", RecognizerFactory(GAME, books), MATCHES, dashboard=False)
    follow("the same, anonymous", RecognizerFactory(GAME, books, anonymous=True), 3, dashboard=False)
    follow("no playbook, learning both sides", RecognizerFactory(GAME), 3, dashboard=False)
    follow("with the dashboard", RecognizerFactory(GAME, books), MATCHES, dashboard=True)


if __name__ == "__main__":
    main()
