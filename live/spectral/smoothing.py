"""The smoothing that the paper asks for: an agent may not change its group for just a moment."""

from itertools import groupby

from .points import ABSENT, Labels


def smooth(labels: Labels, hold: int) -> Labels:
    """In [sample, agent], each stay of fewer than `hold` samples joins the agent's last longer stay, or its first."""
    smoothed = labels.copy()
    for column in smoothed.T:
        stays = [(label, len(list(run))) for label, run in groupby(column.tolist())]
        lasting = [label for label, length in stays if label != ABSENT and length >= hold]
        if not lasting:
            continue
        current, start = lasting[0], 0
        for label, length in stays:
            if label != ABSENT:
                current = label if length >= hold else current
                column[start : start + length] = current
            start += length
    return smoothed
