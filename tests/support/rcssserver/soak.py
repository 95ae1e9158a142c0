"""Matches through the real commands, over a network and a machine that misbehave. benchmarks/team/soak.py runs many."""

import re
import signal
import socket
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

import psutil

from playtell.live.subscriber import Subscriber

from ..commands import PATIENCE, of_type, running
from ..data import BUNDLE, SYNCH
from ..sockets import free_address, free_port, wait_until
from .coaching import Host
from .monitor_server import MonitorServer, captured_datagrams
from .server import StandIn

FAULT_RATE = 0.02
LAST_CYCLE = 1200
CYCLE = 0.1
SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
CLOCK = re.compile(rb"^(\((?:see_global|hear|show) )(\d+)")


@dataclass
class Outcome:
    matches: int = 1
    problems: list[str] = field(default_factory=list)
    blind: int = 0
    """The most cycles in a row that odd datagrams kept from being recognised."""
    recoveries: list[float] = field(default_factory=list)
    """Seconds from killing recognition to its next recognised frame."""

    def expect(self, condition, problem):
        if not condition:
            self.problems.append(problem)


def faulty(random):
    """Loses, delays, doubles, cuts and misdates the datagrams that carry a clock, but for those of the last cycle."""
    delayed = []

    def mangle(datagram):
        late = [delayed.pop()] if delayed and random.random() < 0.3 else []
        found = CLOCK.match(datagram)
        if not found or int(found[2]) == LAST_CYCLE or random.random() > FAULT_RATE:
            return [datagram, *late]
        wrong = random.choice([int(found[2]) + 5000, int(found[2]) + 3, random.randrange(LAST_CYCLE), 0])
        fault = random.choice(["lost", "late", "doubled", "cut", "misdated"])
        delayed.extend([datagram] * (fault == "late"))
        sent = {
            "doubled": [datagram, datagram],
            "cut": [datagram[: random.randrange(len(datagram))]],
            "misdated": [b"%b%d%b" % (found[1], wrong, datagram[found.end() :])],
        }
        return sent.get(fault, []) + late

    return mangle


class Listener(threading.Thread):
    """Hears a whole stream, and notes when it last showed that a frame was recognised."""

    def __init__(self):
        super().__init__(daemon=True)
        self.subscriber = Subscriber(free_address(), fresh_for=None)
        self.messages, self.recognised_at = [], 0.0
        self.start()

    def run(self):
        for message in self.subscriber:
            self.messages.append(message)
            if message["type"] == "forecast" or message.get("state") == "live":  # A foul has no forecasts.
                self.recognised_at = time.monotonic()

    def close(self):
        self.subscriber.close()
        self.join()


class AbandonedHost(Host):
    """A host whose relay may be ended by a signal, after which it hears nothing."""

    def run(self):
        with suppress(TimeoutError):
            super().run()


def coached(command, seed):
    """One match through `coach` or `relay`. Recognition is killed in it, and one in three ends by a signal."""
    random, outcome, port = Random(seed), Outcome(), free_port(socket.SOCK_DGRAM)
    kill_at, signal_at = random.randrange(100, 500), random.randrange(700, 1100) if seed % 3 == 0 else None
    family, killed, outage = set(), [], []

    def before(cycle):
        nonlocal signal_at
        wait_until(lambda: listener.subscriber.status, PATIENCE)
        if cycle >= kill_at and not killed:
            family.update(children := psutil.Process(process.pid).children(recursive=True))
            min(children, key=psutil.Process.create_time).kill()
            killed.append(time.monotonic())
            outage.append(cycle)
        elif len(outage) == 1 and listener.recognised_at > killed[0] + 3 * CYCLE:
            outcome.recoveries.append(listener.recognised_at - killed[0])
            outage.append(cycle)
            family.update(psutil.Process(process.pid).children(recursive=True))
        elif len(outage) == 1:
            time.sleep(CYCLE)
        elif signal_at and cycle >= signal_at:
            process.send_signal(random.choice(SIGNALS))
            signal_at = 0

    server = StandIn(step=0.002, mangle=faulty(random), before=before)
    own = ["--team", server.team] if command == "coach" else ["--listen-port", port]
    with closing(Listener()) as listener:
        options = "--port", server.port, "-p", BUNDLE, "--publish", listener.subscriber.address
        with running(command, *own, *options) as process, server:
            if command == "relay":
                wait_until(lambda: listener.subscriber.status, PATIENCE)
                AbandonedHost(port, server.team)
            complaints = process.communicate(timeout=PATIENCE)[1]
        listener.join(10)
    outcome.expect(server.missed == 0, f"{server.missed} cycles had no (done)")
    outcome.expect(
        server.left if signal_at == 0 else server.rules.time == LAST_CYCLE, "the socket was lost, or not left"
    )
    outcome.expect(outcome.recoveries, "recognition never came back")
    outcome.expect(len({message["match"] for message in listener.messages}) == 1, "one match was split")
    _check_ending(outcome, listener.messages, family, complaints)
    _check_match(outcome, listener.messages, server.rules.time, excused=range(outage[0] - 30, outage[-1] + 1))
    return outcome


def watched(seed, matches):
    """Several matches in a row through `watch --follow`, some joined late and some cut short, and then a signal."""
    random, outcome = Random(seed), Outcome(matches)
    shows = [datagram for datagram in captured_datagrams(SYNCH) if datagram.startswith(b"(show")]
    datagrams, ends = [], {}
    for number in range(matches):
        stretch = shows[random.choice([0, 500]) : random.choice([None, 480 + 500 * (number % 2)])] or shows[:400]
        name, mangle = f"Team{number}", faulty(random)
        ends[name] = int(CLOCK.match(stretch[-1])[2])
        datagrams += [part for show in stretch for part in mangle(show.replace(b"CYRUS_base", name.encode()))]
    with closing(Listener()) as listener:
        options = "--follow", "--no-dashboard", "-p", BUNDLE, "--publish", listener.subscriber.address
        with (
            closing(MonitorServer(datagrams, gap=0.002, ready=lambda: listener.subscriber.alive)) as server,
            running("watch", f"127.0.0.1:{server.port}", *options) as process,
        ):
            wait_until(lambda: _is_over(listener.subscriber.status, name), PATIENCE)
            family = psutil.Process(process.pid).children(recursive=True)
            process.send_signal(random.choice(SIGNALS))
            complaints = process.communicate(timeout=PATIENCE)[1]
        listener.join(10)
    _check_ending(outcome, listener.messages, family, complaints)
    named = {(m["match"], m["teams"][0]) for m in of_type(listener.messages, "status", state="live") if m["teams"][0]}
    outcome.expect(sorted(team for _, team in named) == sorted(ends), f"matches were split or lost: {sorted(named)}")
    outcome.expect(len(dict(named)) == len(named), f"matches were mixed: {sorted(named)}")
    for match, team in named:
        _check_match(outcome, [m for m in listener.messages if m["match"] == match], ends.get(team, 0))
    return outcome


def _is_over(status, team):
    return status and status["teams"][0] == team and status["state"] != "live"


def _check_ending(outcome, messages, family, complaints):
    outcome.expect(messages[-1].get("state") == "ended", "the stream has no last status")
    outcome.expect("Traceback" not in complaints, complaints)
    left = [one for one in psutil.wait_procs(family, timeout=5)[1] if one.status() != psutil.STATUS_ZOMBIE]
    outcome.expect(not left, f"processes were left: {left}")


def _check_match(outcome, messages, end, excused=range(0)):
    """Each cycle of play has a forecast, so a gap between forecasts is time that recognition lost."""
    times = [message["time"] for message in of_type(messages, "forecast")]
    outcome.expect(times == sorted(times), "the clock went back")
    gaps = [later - earlier - 1 for earlier, later in pairwise([*times, end]) if earlier not in excused]
    outcome.blind = max([outcome.blind, *gaps])
