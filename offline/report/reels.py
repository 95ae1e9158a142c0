"""What the report's scripts read: the clips and the team's shape, in the pixels of its pictures."""

import base64
from typing import Any

import numpy as np

from ...drawing.canvas import Canvas
from ...models.display import Display
from ...models.frame import Doubles
from ...models.game import Game
from ...models.playbook import Playbook
from ..scouting.dossier import Dossier
from ..scouting.footage import Footage, whole
from ..scouting.shape import COLUMNS, COUNT, OBJECT
from .pictures import OTHER, OWN, Pictures


def page_data(game: Game, playbook: Playbook, dossier: Dossier | None, pictures: Pictures) -> dict[str, Any]:
    display, canvas, labels = game.display(), pictures.canvas([]), dict[tuple[tuple[str, ...], ...], int]()

    def clip(footage: Footage) -> dict[str, Any]:
        return {
            "labels": labels.setdefault(tuple(map(tuple, footage.labels)), len(labels)),
            "objects": footage.objects,
            "origin": [round(value, 2) for value in canvas.pixel(footage.origin)],
            "quantum": round(footage.quantum * canvas.scale, 5),
            "times": list(map(whole, footage.times)),
            "packed": base64.b64encode(footage.packed).decode(),
        }

    clips = {key: clip(footage) for key, footage in (dossier.clips if dossier else {}).items()}
    return {
        "size": [canvas.width, canvas.height],
        "colours": [OWN, OTHER],
        "clock": display.clock,
        "pace": game.step / game.tick,
        "matches": [
            {"opponent": record.opponent, "ground": f"#ground-{terrain}"}
            for record, terrain in zip(playbook.matches, pictures.terrains, strict=True)
        ],
        "labels": list(labels),
        "clips": clips,
        "shape": _shape(dossier.shape, display, canvas) if dossier and dossier.shape is not None else None,
    }


def _shape(sums: Doubles, display: Display, canvas: Canvas) -> dict[str, Any]:
    """For each phase, the cells in which the object was seen: how often, and each row's mean place there."""
    phases = [
        [
            {
                "count": int(cell[OBJECT, COUNT]),
                "places": [np.round(canvas.pixel((x / n, y / n)), 1).tolist() if n else None for x, y, n in cell],
            }
            for cell in phase.reshape(-1, *phase.shape[2:])
            if cell[OBJECT, COUNT]
        ]
        for phase in sums
    ]
    rear = None if display.rear is None else canvas.pixel((display.rear, 0))[0]
    return {"phases": phases, "cell": canvas.width / COLUMNS, "scale": canvas.scale, "rear": rear}
