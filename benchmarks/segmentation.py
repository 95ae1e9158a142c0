"""Segmentation against scikit-learn and `eigh`. With `groups`, what soccer's groups tell; with `tune`, its settings."""

import sys
import time
import tracemalloc
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from scipy import linalg
from sklearn.cluster import SpectralClustering
from threadpoolctl import threadpool_limits

from benchmarks.common import best_time, match_logs, scored_logs, spread
from playtell.games.soccer import Soccer
from playtell.live.spectral.affinity import affinity
from playtell.live.spectral.clustering import cluster
from playtell.live.spectral.embedding import exact_embedding
from playtell.live.spectral.points import Points, Tie
from playtell.live.spectral.rotation import choose_groups
from playtell.live.spectral.sampling import Sample, Sampler
from playtell.live.spectral.window import Window
from playtell.live.stages.board import Board
from playtell.live.stages.groups import SegmentStage
from playtell.models.grouping import Grouping
from playtell.offline.parallel import cores, parallel_map
from playtell.offline.segmentation.agreement import adjusted_rand
from playtell.offline.segmentation.whole import sample_tracks
from tests.support.planted import Planted, scenes_of

GAME = Soccer()
CHECK_EVERY = 10


def samples_of(log: Path, grouping: Grouping) -> list[Sample]:
    sampler = Sampler(GAME, grouping)
    return [sample for scene in GAME.detector().scenes(GAME.read(log)) if (sample := sampler.update(scene))]


def in_window(samples: Sequence[Sample], newest: int, length: int) -> Points:
    """With the events of the sample before the window, whose depth reaches in."""
    first = max(0, newest + 1 - length)
    ties = [Tie(at - first, *tie) for at in range(max(first - 1, 0), newest + 1) for tie in samples[at].ties]
    return Points(np.stack([sample.positions for sample in samples[first : newest + 1]]), ties)


def all_labels(window: Window, samples: int) -> np.ndarray:
    return np.array([window.labels(age) for age in reversed(range(samples))])


def by_sklearn(points: Points, sigma: float, count: int) -> None:
    """It is told the number of groups, which playtell must choose."""
    with warnings.catch_warnings(action="ignore"):
        SpectralClustering(max(count, 2), affinity="precomputed", random_state=0).fit(affinity(points, sigma))


def by_eigh(points: Points, sigma: float) -> None:
    """Only the leading 15 eigenvectors, which is its quickest way."""
    matrix = affinity(points, sigma)
    scale = matrix.sum(axis=1) ** -0.5
    linalg.eigh(matrix * scale * scale[:, None], subset_by_index=(len(matrix) - 15, len(matrix) - 1))


def speed(log: Path) -> None:
    grouping = GAME.grouping
    window, ours, sklearn, eigh = Window(30, grouping.sigma, grouping.tolerance), [], [], []
    threaded, samples = [], samples_of(log, grouping)[:430]
    for index, sample in enumerate(samples):
        start = time.perf_counter()
        window.push(sample)
        window.labels()
        ours.append(time.perf_counter() - start)
        if index >= 30 and index % 20 == 0:
            points, labels = in_window(samples, index, 30), all_labels(window, 30)
            sklearn.append(best_time(partial(by_sklearn, points, grouping.sigma, len(np.unique(labels))), 2))
            eigh.append(best_time(partial(by_eigh, points, grouping.sigma), 2))
            with threadpool_limits(cores()):
                threaded.append(best_time(partial(by_sklearn, points, grouping.sigma, len(np.unique(labels))), 2))
            time.sleep(0.2)  # its threads spin for a while
    update = np.mean(ours[30:])
    print(f"660 points, an update: {update * 1e3:.2f} ms", end="; ")
    print(f"scikit-learn {np.mean(sklearn) / update:.1f}x as long, eigh {np.mean(eigh) / update:.1f}x")
    print(f"scikit-learn with its default threads: {np.mean(threaded) / update:.1f}x")

    whole = sample_tracks(GAME, GAME.detector().scenes(GAME.read(log)), replace(grouping, every=2)).points

    def first(samples: int) -> Points:
        return Points(whole.positions[:samples], [tie for tie in whole.ties if tie.sample < samples])

    segment = partial(cluster, sigma=grouping.sigma, tolerance=grouping.tolerance)
    count, seconds = segment(first(200)).max() + 1, best_time(lambda: segment(first(200)), 3)
    theirs = best_time(lambda: by_sklearn(first(200), grouping.sigma, count), 2)
    print(f"{len(first(200)):,} points from scratch: {seconds:.3f} s; scikit-learn {theirs / seconds:.1f}x as long")
    seconds = best_time(lambda: segment(first(2000)), 1)
    tracemalloc.start()
    segment(first(2000))
    print(f"{len(first(2000)):,} points: {seconds:.1f} s, {tracemalloc.get_traced_memory()[1] >> 20} MiB at the peak")


def stage_speed(log: Path) -> None:
    """The whole stage, from a scene to its message. In the crowds, twelve squads march across ten sigmas."""
    random, cases = np.random.default_rng(0), {"soccer": (GAME, list(GAME.detector().scenes(GAME.read(log))))}
    squads = random.uniform(0, 10, (12, 2)) + np.arange(100)[:, None, None] * random.normal(0, 0.07, (12, 2))
    for units in (250, 500, 1000, 2000):
        crowd = squads[:, np.arange(2 * units) % 12] + random.normal(0, 0.25, (2 * units, 2))
        cases[f"{units:,} units a side"] = Planted(), scenes_of(crowd)
    for name, (game, scenes) in cases.items():
        stage, times = SegmentStage(Board(game)), []
        for scene in scenes:
            start = time.thread_time()
            if stage.update(scene):
                times.append(time.thread_time() - start)
        print(f"The group stage, a sample of {name}: {spread(times)}")


def agreement(log: Path, grouping: Grouping) -> float:
    """The mean adjusted Rand index between the sliding window and the same window from scratch."""
    window, indices = Window(grouping.window, grouping.sigma, grouping.tolerance), []
    for index, sample in enumerate(samples := samples_of(log, grouping)):
        window.push(sample)
        if index % CHECK_EVERY == 0:
            points = in_window(samples, index, grouping.window)
            exact = choose_groups(exact_embedding(affinity(points, grouping.sigma)), grouping.tolerance)
            indices.append(adjusted_rand(exact, all_labels(window, len(points.present))[points.present]))
    return float(np.mean(indices))


def judge(grouping: Grouping, log: Path) -> list[float]:
    """The baseline gives the passer as many team-mates as the group does: the nearest ones, when it was sampled."""
    game = Soccer()
    game.grouping = grouping
    stage, seen, passes, counts, changes = SegmentStage(board := Board(game)), [], [], [], 0
    for scene in game.detector().scenes(game.read(log)):
        if said := list(stage.update(scene)):
            sampled, changes = scene.frame, changes + len(said[0]["changes"])
            counts.append(len(board.groups))
        seen.append((board.groups, sampled) if counts else None)
        for action in (action for action in scene.settled if game.is_pass(action.name) and seen[action.index]):
            groups, frame = seen[action.index]
            group = next((group.members for group in groups if (action.side, action.agent) in group.members), [])
            mates = [number for side, number in group if side == action.side and number != action.agent]
            places = frame.agents[action.side, :, :2]
            nearest = np.argsort(np.hypot(*(places - places[action.agent - 1]).T))[1 : len(mates) + 1] + 1
            passes.append((action.target in mates, action.target in nearest, len(mates)))
    return [*np.mean(passes, axis=0), np.mean(counts), 100 * changes / len(seen), agreement(log, grouping)]


def quality(grouping: Grouping, logs: Sequence[Path]) -> None:
    inside, near, mates, groups, changes, index = np.mean(list(parallel_map(partial(judge, grouping), logs)), axis=0)
    print(
        f"sigma {grouping.sigma:g}, every {grouping.every}, window {grouping.window}, tolerance {grouping.tolerance}:"
        f" receiver in the group {inside:.3f}, by distance {near:.3f}, {mates:.1f} team-mates, {groups:.1f} groups,"
        f" {changes:.1f} changes in 100 cycles, ARI with exact {index:.3f}",
        flush=True,
    )


def main() -> None:
    if sys.argv[1:] == ["tune"]:
        for sigma, (every, window), tolerance in product((5, 7, 10), ((3, 10), (5, 6), (5, 12)), (0.01, 0.04, 0.1)):
            tried = replace(GAME.grouping, sigma=sigma, every=every, window=window, tolerance=tolerance)
            quality(tried, [match_logs()[index] for index in (0, 7)])
    elif sys.argv[1:] == ["groups"]:
        quality(GAME.grouping, scored_logs())
    else:
        stage_speed(scored_logs()[0])
        speed(scored_logs()[0])


if __name__ == "__main__":
    main()
