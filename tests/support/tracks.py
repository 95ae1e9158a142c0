"""Made-up games of tracks: Red marches along given roads, and Blue stands at the far end."""

import csv
import io

import numpy as np

NORTH = [(0, 0), (0.3, -0.3), (0.7, -0.3), (1, 0)]
SOUTH = [(x, -y) for x, y in NORTH]
HEADER = ("tick", "team", "id", "x", "y")


def marched(seed=0, roads=(NORTH,), units=8, guards=3, frames=200, size=100, noise=0.0, hidden=0.0, turn=0.0):
    """Rows in the order of time. Red's units are numbered from 101 and Blue's from 501."""
    random = np.random.default_rng(seed)
    paths = []
    for road in roads:
        stops = np.array([complex(*stop) for stop in road]) + random.normal(0, 0.01, (len(road), 2)) @ (1, 1j)
        along = np.append(0, np.cumsum(np.abs(np.diff(stops))))
        paths.append(np.interp(np.linspace(0, along[-1], frames), along, stops))
    places = np.column_stack([paths[unit % len(roads)] for unit in range(units)] + [np.ones(frames)] * guards)
    places += random.normal(0, 0.015, (units + guards, 2)) @ (1, 1j) + random.normal(0, noise, (*places.shape, 2)) @ (
        1,
        1j,
    )
    places = ((places - 0.5) * np.exp(1j * turn) + 1 + 1j) * size
    seen = np.repeat(random.random((frames // 10 + 1, units + guards)) >= hidden, 10, axis=0)
    who = [("Red", 101 + unit) for unit in range(units)] + [("Blue", 501 + unit) for unit in range(guards)]
    return [
        (tick, *unit, float(f"{place.real:.6g}"), float(f"{place.imag:.6g}"))
        for tick in range(frames)
        for unit, place, shown in zip(who, places[tick].tolist(), seen[tick].tolist(), strict=True)
        if shown or unit[0] == "Blue"
    ]


def as_table(rows, header=HEADER, **dialect):
    file = io.StringIO()
    csv.writer(file, lineterminator="\n", **dialect).writerows([header, *rows])
    return file.getvalue()


def instants(rows):
    """Each time with its (team, id, x, y) rows, as a running game has them."""
    times = {}
    for time, *row in rows:
        times.setdefault(time, []).append(row)
    return list(times.items())


def saved(folder, games):
    folder.mkdir(exist_ok=True)
    for number, rows in enumerate(games):
        (folder / f"game-{number}.csv").write_text(as_table(rows))
    return folder
