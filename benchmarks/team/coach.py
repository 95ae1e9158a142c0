"""What the relay adds to a datagram's journey, and what `playtell coach` adds to a real synch-mode match.

An argument shortens each half to so many seconds of the server's clock.
"""

import socket
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from benchmarks.common import spread
from benchmarks.team.real_match import HALF_TIME, TEAMS, RealMatch
from playtell.games.soccer import Soccer
from playtell.live.rcssserver.hearing.protocol import COACH_PORT
from playtell.live.subscriber import Subscriber
from tests.support.commands import PATIENCE, running
from tests.support.data import BUNDLE
from tests.support.rcssserver.coaching import Host
from tests.support.rcssserver.server import script
from tests.support.sockets import free_address, free_port, wait_until

STEP = 0.01
PAIRS = 3


def wait_for(address: str) -> None:
    with Subscriber(address, ["status"]) as subscriber:
        wait_until(lambda: subscriber.alive, PATIENCE)


def journeys(relayed: bool) -> list[float]:
    """The time that each datagram of a capture takes from the server to the coach, and each `(done)` back."""
    greeting, cycles = script()
    with socket.socket(type=socket.SOCK_DGRAM) as server, socket.socket(type=socket.SOCK_DGRAM) as coach:
        server.bind(("127.0.0.1", 0))
        address, port = free_address(), free_port(socket.SOCK_DGRAM) if relayed else server.getsockname()[1]
        relay = "relay", "--port", server.getsockname()[1], "--listen-port", port, "--publish", address, "-p", BUNDLE
        with running(*relay, "--clang=off", "--freeform-share=0") if relayed else nullcontext():
            if relayed:
                wait_for(address)
            coach.sendto(b"(init CYRUS_base (version 18))\0", ("127.0.0.1", port))
            towards_coach, seconds = server.recvfrom(8192)[1], []

            def send(sender: socket.socket, datagram: bytes, to: object, receiver: socket.socket) -> object:
                start = time.perf_counter()
                sender.sendto(datagram, to)
                origin = receiver.recvfrom(8192)[1]
                seconds.append(time.perf_counter() - start)
                return origin

            towards_server = [send(server, datagram, towards_coach, coach) for datagram in greeting][-1]
            send(coach, b"(eye on)\0", towards_server, server)
            for cycle in cycles[:-1]:
                for datagram in [*cycle, b"(think)\0"]:
                    send(server, datagram, towards_coach, coach)
                send(coach, b"(done)\0", towards_server, server)
                time.sleep(STEP)
    return seconds


def seconds_a_frame(with_playtell: bool, half_time: int) -> float:
    """Matches differ in their stoppages, so they are compared by the frame."""
    with tempfile.TemporaryDirectory() as folder, RealMatch(Path(folder), half_time) as match:
        if with_playtell:
            address = free_address()
            match.enter_context(running("coach", "--team", TEAMS[0], "-p", BUNDLE, "--publish", address))
            wait_for(address)
        else:
            Host(COACH_PORT, TEAMS[0])
        time.sleep(1)
        return match.play() / len(Soccer().read(next(Path(folder).glob("*.rcg"))))


def main() -> None:
    direct, relayed = journeys(relayed=False), journeys(relayed=True)
    print(f"Direct: {spread(direct)}\nRelayed: {spread(relayed)}", flush=True)
    half_time = int(sys.argv[1]) if sys.argv[1:] else HALF_TIME
    times = 1e3 * np.array([[seconds_a_frame(coached, half_time) for coached in (False, True)] for _ in range(PAIRS)])
    plain, coached = times.mean(axis=0)
    print(f"ms a frame, with a coach that only answers (done) and with playtell: {times.round(2).tolist()}")
    print(f"playtell adds {coached / plain - 1:.1%}")


if __name__ == "__main__":
    main()
