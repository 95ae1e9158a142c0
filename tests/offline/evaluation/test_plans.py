import json
import random

from playtell.games.tracks import Tracks
from playtell.offline.evaluation import plans
from tests.support.commands import playtell
from tests.support.plans import LABELS, PLANS, lessons, march, table


def evaluated(labels, count=None):
    return plans.evaluate(Tracks().fitted(lessons()[0].context), lessons()[:count], labels)


def test_accuracy_rises_from_chance_as_the_plans_part():
    figures = evaluated(LABELS)
    found = figures["plans"]
    assert max(found["accuracy"][0], found["nearest_neighbour"][0]) <= 0.5
    assert min(*found["accuracy"][8:], found["nearest_neighbour"][-1]) >= 0.95 and found["calibration_error"] < 0.06
    assert found["confusions"]["hook"] == {"hook": 5, "pincer": 0, "rush": 0, "weave": 0, "unknown": 0}
    assert "  hook: 5 right" in plans.table(figures)


def test_labels_that_mean_nothing_score_as_chance():
    names = random.Random(0).sample([label.plan for label in LABELS], len(LABELS))
    found = evaluated([label._replace(plan=name) for label, name in zip(LABELS, names, strict=True)])["plans"]
    assert found["accuracy"][10] <= 0.5


def test_without_labels_the_discovered_plans_are_the_truth():
    found = evaluated(None)["plans"]
    assert not found["labelled"] and len(found["confusions"]) == 4 and found["accuracy"][10] == 1
    assert evaluated(None, 2) == {}


def test_the_command_plots_it_beside_the_nearest_neighbour(tmp_path):
    (logs := tmp_path / "logs").mkdir()
    for seed, label in enumerate(LABELS[:12]):
        (logs / label.log).write_text(table(march(seed, PLANS[label.plan])))
    (labels := tmp_path / "labels.csv").write_text(
        "\n".join(["log,team,plan", *(",".join(it[:3]) for it in LABELS[:12])])
    )
    plot = tmp_path / "plans.svg"
    done = playtell("evaluate", logs, "--team", "Red", "--labels", labels, "--plot", plot, "--json", "--jobs", 1)
    assert json.loads(done.stdout)["plans"]["accuracy"][10] == 1 and "Nearest neighbour" in plot.read_text()
