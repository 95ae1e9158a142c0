"""Following held-out games, and scoring what was said about Red."""

import csv
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from playtell.games.tracks import Tracks
from playtell.live.recognizer import Recognizer
from playtell.live.stages.order import PLAN_STAGES
from playtell.models.frame import PRESENT, Match
from playtell.models.learned.plan import UNKNOWN
from playtell.models.message import SIDES, Message
from playtell.models.playbook import Playbook
from playtell.offline.evaluation.reliability import calibration_error

TEAM = "Red"


class Case(NamedTuple):
    """A held-out game, whose clock counts its frames from 0."""

    match: Match
    kind: str
    """`known`, `switch` or `stranger`."""
    answer: str
    shows: int
    strikes: int
    horizon: int


def cases(folder: Path) -> list[Case]:
    with (folder / "truth.csv").open(newline="") as file:
        return [
            Case(
                Tracks().read(folder / "test" / row["log"]),
                row["kind"],
                UNKNOWN if row["kind"] == "stranger" else row["plan"],
                *(int(row[name]) for name in ("shows", "strikes", "horizon")),
            )
            for row in csv.DictReader(file)
        ]


def follow(match: Match, playbook: Playbook, stages: Sequence[Callable] = PLAN_STAGES) -> list[Message]:
    recognizer = Recognizer(Tracks(), [playbook], sides=SIDES[match.teams.index(TEAM)], stages=stages)
    return [message for frame in match.frames() for message in recognizer.update(frame)]


def standing(messages: Sequence[Message], kind: str, ticks: int) -> list[Message]:
    """The latest message of a type at each tick, or an empty one."""
    said = [{}, *(message for message in messages if message["type"] == kind)]
    return [said[at] for at in np.searchsorted([message["time"] for message in said[1:]], range(ticks), "right")]


def tops(messages: Sequence[Message], ticks: int) -> list[tuple[str, float]]:
    """The likeliest plan at each tick, and its probability."""
    return [next(iter((it.get("plans") or {"": 0.0}).items())) for it in standing(messages, "strategy", ticks)]


def accuracy(told: Sequence[Sequence[str]], held: Sequence[Case], kind: str) -> float:
    """`told` is each case's answer at each tick. It is judged from when the plan shows until it strikes."""
    pairs = [(answers, case) for answers, case in zip(told, held, strict=True) if case.kind == kind]
    return np.mean([np.mean(np.array(answers[case.shows : case.strikes]) == case.answer) for answers, case in pairs])


def figures(streams: Sequence[Sequence[Message]], held: Sequence[Case]) -> dict[str, float]:
    likeliest = [tops(messages, case.strikes) for messages, case in zip(streams, held, strict=True)]
    told = [[plan for plan, _ in top] for top in likeliest]
    known = [index for index, case in enumerate(held) if case.kind == "known"]
    ours, kept = np.sum([_route_errors(streams[index], held[index]) for index in known], axis=0)
    return {
        **{kind: accuracy(told, held, kind) for kind in ("known", "switch", "stranger")},
        "calibration": calibration_error([(p, it == held[at].answer) for at in known for it, p in likeliest[at]]),
        "routes": ours / kept,
    }


def _route_errors(messages: Sequence[Message], case: Case) -> tuple[float, float]:
    """The summed errors, `horizon` ticks on, of the routes and of keeping each unit's velocity."""
    side, horizon, past = case.match.teams.index(TEAM), case.horizon, case.horizon // 5
    agents, ids = case.match.agents[:, side], list(case.match.frames())[-1].ids[side]
    places = np.where(agents[..., PRESENT] > 0, agents[..., 0] + 1j * agents[..., 1], np.nan)
    routes, errors = standing(messages, "routes", case.strikes), []
    for tick in range(past, min(case.strikes, len(places) - horizon), horizon // 10):
        shifts = np.zeros(places.shape[1], complex)
        for group in routes[tick].get("groups", ()):
            times, x, y = np.array(group["route"]).T
            now, then = np.interp([tick, tick + horizon], times, x + 1j * y)
            shifts[[ids.index(member) for member in group["members"]]] = then - now
        kept = (places[tick] - places[tick - past]) * horizon / past
        both = np.abs(places[tick + horizon] - places[tick] - [shifts, kept])
        errors.append(both[:, np.isfinite(both[1])].sum(axis=1))
    return np.sum(errors, axis=0)
