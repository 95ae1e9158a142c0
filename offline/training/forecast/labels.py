"""What happened next, for every frame of a match, by what the detector saw."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ....models.action import Action, Scene
from ....models.learned.forecast_model import Forecasting
from ....models.learned.forecast_model.heads import ATTEMPT, HANDOVER, NEITHER, NOTICE

Columns = dict[str, NDArray]
"""Arrays of equal length."""

UNKNOWN = -1
NEVER = 1 << 30


def labels(forecasting: Forecasting, scenes: Sequence[Scene], side: int) -> Columns:
    """Agents are rows, points are in the source's coordinates, and a choice that was never made is UNKNOWN."""
    links = [action for scene in scenes for action in scene.settled if action.side == side and not action.beside]
    links.sort(key=lambda action: action.index)
    indices = np.array([scene.index for scene in scenes])
    times = np.array([scene.frame.time for scene in scenes])
    chains = np.array([next((c for c, owner in scene.chains.items() if owner == side), UNKNOWN) for scene in scenes])

    def following(names: Sequence[str], skipped: int = 0) -> Columns:
        """The fields of the next action with one of these names, or of a later one."""
        none = Action(side, 0, "", "", NEVER, 0, (0.0, 0.0), (0.0, 0.0), 0, UNKNOWN - 1, NEVER)
        actions = [*(action for action in links if action.name in names), none]
        at = np.minimum(np.searchsorted([action.index for action in actions], indices) + skipped, len(actions) - 1)
        fields = ("agent", "start", "origin", "destination", "chain")
        found = {field: np.array([getattr(action, field) for action in actions])[at] for field in fields}
        kinds = np.array([HANDOVER if action.name in forecasting.handovers else ATTEMPT for action in actions])
        return found | {
            "target": np.array([action.target or 0 for action in actions])[at],
            "name": np.array([*(forecasting.actions.index(action.name) for action in actions[:-1]), UNKNOWN])[at],
            "outcome": np.where(found["chain"] == chains, kinds[at], NEITHER),
        }

    link, handover, attempt = map(following, (forecasting.actions, forecasting.handovers, forecasting.attempts))
    first, second = (following([*forecasting.handovers, *forecasting.attempts], skipped) for skipped in (0, 1))
    attempted = first["outcome"] == ATTEMPT
    return {
        "time": times,
        "playing": np.array([scene.playing for scene in scenes]),
        "restart": np.array([bool(scene.setting) for scene in scenes]),
        "possessed": chains != UNKNOWN,
        "touched_last": np.array([not s.setting and s.holder is not None and s.holder[0] == side for s in scenes]),
        "actor": link["agent"] - 1,
        "action": link["name"],
        "giver": handover["agent"] - 1,
        "receiver": handover["target"] - 1,
        "to_handover": handover["start"] - times,
        "danger": attempt["start"] - times <= forecasting.horizon,
        "outcome": first["outcome"],
        "later": first["start"] - times >= NOTICE,
        "maker": np.where(attempted, attempt["agent"], handover["agent"]) - 1,
        "origin": np.where(attempted[:, None], attempt["origin"], handover["origin"]),
        "destination": handover["destination"],
        "sequel_outcome": np.where(first["outcome"] == HANDOVER, second["outcome"], UNKNOWN),
        "sequel_receiver": second["target"] - 1,
        "sequel_origin": second["origin"],
        "sequel_destination": second["destination"],
        "plan": forecasting.plans_followed(scenes, side),
    }
