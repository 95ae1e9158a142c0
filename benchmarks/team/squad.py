"""The opponents' types and our stamina as the coach infers them, and its line-up, against the truth in text logs.

Each side of each log is coached in turn, on snapshots that hold only what a coach sees.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.common import match_logs
from playtell.live.rcssserver.hearing.match_state import MatchState
from playtell.live.rcssserver.hearing.parameters import PlayerType
from playtell.live.rcssserver.squad.manager import Manager
from playtell.live.rcssserver.squad.sightings import Sighting
from playtell.models.io.compression import read_bytes

TYPES_BY, STAMINA_AT = 1000, 5500
NUMBERS = range(1, 12)
FULL_POWER = 100
LATE = 50
"""Cycles by which the server delays what is said in open play."""
SHOW = re.compile(rb"\(show (\d+) (\(\(b\)[^)]*\))")
PLAYER = re.compile(rb"\(\(([lr]) (\d+)\) (\d+) 0x\w+ ((?:\S+ ){6}).*?\(s (\S+) \S+ \S+ (\S+)\)")

Truth = dict[tuple[int, int], tuple[int, float]]
"""By side and number: the player's type, and all the stamina that he has left."""


def cycles(log: Path) -> Iterator[tuple[list[bytes], Truth]]:
    """The messages that both coaches get in each cycle."""
    messages = []
    for line in read_bytes(log)[0].splitlines():
        if line.startswith((b"(server_param", b"(player_")):
            messages.append(line)
        elif line.startswith(b"(playmode "):
            messages.append(b"(hear %b referee %b" % tuple(line.split()[1:]))
        elif show := SHOW.match(line):
            seen, truth = b"", {}
            for side, number, kind, motion, level, capacity in PLAYER.findall(line):
                *vectors, body, neck = map(float, motion.split())
                seen += b' ((p "%b" %b) %g %g %g %g %.0f %.0f)' % (side, number, *vectors, body, neck)
                truth[side == b"r", int(number)] = int(kind), float(level) + float(capacity)
            yield [*messages, b"(see_global %b %b%b)" % (show[1], show[2], seen)], truth
            messages = []


class Score(NamedTuple):
    types: NDArray[np.bool_]
    """For each opponent: whether his type was known, told, and guessed by taking them to pick as playtell does."""
    speeds: NDArray[np.float64]
    """For each of our outfield players: his top speed by playtell's pick, by his own coach's, and by chance."""
    reserves: NDArray[np.float64]
    """For each of them: the stamina that he is thought to have left, and the truth."""


def score(match: list[tuple[list[bytes], Truth]], side: int) -> Score:
    manager = Manager(situation := MatchState("lr"[side]))
    situation.side, told, types, speeds = side, {}, [], []
    for messages, truth in match:
        for text in messages:
            situation.hear(text)
            for snapshot in situation.see(text):
                manager.see(snapshot.text)
        for (team, number), (kind, _) in truth.items():
            if team == side and manager.bench.fielded.get(number) != kind:
                manager.hear(b"(change_player_type %d %d)" % (number, kind))
        if situation.time % situation.parameters.half == 1:  # Logs leave out the break, which restores stamina.
            manager.stamina.clear()
        if situation.stopped or (situation.lull and situation.time + LATE <= TYPES_BY):
            told = dict(manager.opponents.known)
        if situation.time >= TYPES_BY and not types:
            picks = Manager(situation).bench.line_up({n: Sighting(0, 0, 0, n == 1, False, False) for n in NUMBERS})
            types = [
                [g.get(n) == truth[1 - side, n][0] for g in (manager.opponents.known, told, picks)] for n in NUMBERS
            ]
            top = {number: top_speed(kind) for number, kind in situation.player_types.items()}
            speeds = [[top[picks[n]], top[truth[side, n][0]], np.mean([*top.values()])] for n in NUMBERS[1:]]
        if situation.time >= STAMINA_AT:
            break
    reserves = [[stamina.reserve, truth[side, n][1]] for n, stamina in manager.stamina.items() if n > 1]
    return Score(np.array(types), np.array(speeds), np.array(reserves))


def top_speed(kind: PlayerType) -> float:
    return kind.sprint(FULL_POWER, 101) - kind.sprint(FULL_POWER, 100)


def main() -> None:
    scores = [score(match, side) for match in (list(cycles(log)) for log in match_logs()) for side in (0, 1)]
    types, speeds, reserves = (np.vstack(column) for column in zip(*scores, strict=True))
    known, told, guessed = types.mean(axis=0)
    print(f"Of {len(types)} opponents by cycle {TYPES_BY:,}: {known:.1%} known, and {told:.1%} told to the players")
    print(f"  Taking them to pick types as playtell does: {guessed:.1%}")
    picked, own, chance = speeds.mean(axis=0)
    print(f"Mean top speed of playtell's picks: {picked:.3f}\n  The teams' own: {own:.3f}. By chance: {chance:.3f}")
    estimate, truth = reserves.T
    error, guess_error = np.abs(estimate - truth).mean(), np.abs(truth - np.median(truth)).mean()
    print(f"Stamina left at cycle {STAMINA_AT:,}, of {len(truth)} players: off by {error:,.0f}")
    print(f"  Taking the median for everybody: off by {guess_error:,.0f}")


if __name__ == "__main__":
    main()
