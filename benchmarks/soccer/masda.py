"""SLIPPER against imodels and wittgenstein on real examples, and how abstraction scales."""

import resource
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from benchmarks.common import best_time, scored_logs
from playtell.games.soccer import Soccer
from playtell.models.learned.distance import Metric
from playtell.offline.choices import Examples, Misses
from playtell.offline.lesson import Lesson
from playtell.offline.masda import slipper
from playtell.offline.masda.abstraction import Abstraction
from playtell.offline.masda.actiongraph import ActionGraph
from playtell.offline.masda.induction import choose_examples
from playtell.offline.masda.situations import Situations
from playtell.offline.masda.topic import PlaysTopic
from playtell.offline.training.study import study

GAME = Soccer()
STEPS = 20
Learner = Callable[[np.ndarray, np.ndarray], Callable[[np.ndarray], np.ndarray]]


def problems(lessons: Sequence[Lesson]) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """For the busiest connections: examples, labels, and which of them are from the held-out third of the matches."""
    graph = ActionGraph(Metric(GAME), [lesson.record for lesson in lessons])
    abstract, situations = Abstraction(graph).at(15), Situations(graph, [lesson.notes["plays"] for lesson in lessons])
    for connection in np.argsort(-np.bincount(abstract.connection))[:STEPS].tolist():
        positives, negatives = choose_examples(abstract, abstract.carried[connection], Examples.CONNECTION, Misses.BOTH)
        actions = np.concatenate([positives, negatives])
        examples, labels = situations.examples(actions), np.arange(len(actions)) < len(positives)
        held = graph.match[actions] % 3 == 0
        common = np.argsort(-examples[~held].var(axis=0), kind="stable")[:200]
        yield examples[:, np.sort(common)], labels, held


def by_imodels(examples: np.ndarray, labels: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    from imodels import SlipperClassifier

    return SlipperClassifier().fit(examples, labels.astype(int)).predict


def by_wittgenstein(examples: np.ndarray, labels: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    from wittgenstein import RIPPER

    (model := RIPPER(random_state=0)).fit(examples, labels.astype(int), pos_class=1)
    return model.predict


def rules(lessons: Sequence[Lesson]) -> None:
    tasks, ours = list(problems(lessons)), 0.0
    learners: dict[str, Learner] = {
        "playtell, any rule holds": lambda examples, labels: slipper.fit(examples, labels).covers,
        "playtell, by the summed vote": lambda examples, labels: slipper.fit(examples, labels).predict,
        "always yes": lambda examples, labels: lambda held: np.ones(len(held)),
        "wittgenstein": by_wittgenstein,
        "imodels": by_imodels,
    }
    print(
        f"{len(tasks)} steps of {min(len(task[1]) for task in tasks)} to {max(len(task[1]) for task in tasks)} examples"
    )
    for name, learn in learners.items():
        seconds, hits, total = 0.0, 0, 0
        learn(tasks[0][0][::8, :10].copy(), tasks[0][1][::8].copy())
        for examples, labels, held in tasks:
            start = time.perf_counter()
            predict = learn(examples[~held], labels[~held])
            seconds += time.perf_counter() - start
            said = np.asarray(predict(examples[held])) > 0
            hits, total = hits + 2 * (said & labels[held]).sum(), total + said.sum() + labels[held].sum()
        ours = ours or seconds
        print(f"{name}: {seconds:.3f} s, {seconds / ours:,.0f}x; held-out F1 {hits / total:.3f}", flush=True)


def abstraction(lessons: Sequence[Lesson]) -> None:
    """Real matches, repeated with every place moved by about a metre."""
    random, records, count, times = np.random.default_rng(0), [], 0, []
    for size in (20_000, 200_000):
        while count < size:
            record = lessons[len(records) % len(lessons)].record
            moved = [a._replace(origin=tuple(random.normal(a.origin).tolist())) for a in record.actions if not a.beside]
            records.append(replace(record, actions=moved))
            count += len(moved)
        times.append(best_time(lambda: Abstraction(ActionGraph(Metric(GAME), records)).at(15), 3))
        print(f"Abstraction of {count:,} actions: {times[-1]:.2f} s, {times[-1] / times[0]:.1f}x")
    print(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB at the peak")


def main() -> None:
    lessons = study(GAME, scored_logs(), [], [PlaysTopic()])
    abstraction(lessons)
    with warnings.catch_warnings(action="ignore"):
        rules(lessons)


if __name__ == "__main__":
    main()
