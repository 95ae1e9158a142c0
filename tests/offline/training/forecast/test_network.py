import numpy as np
import pytest

from playtell.games.soccer import Soccer
from playtell.models.learned import forecast_model as at
from playtell.models.learned.network import Network, forward, standardise
from playtell.offline.training.forecast.examples import UNKNOWN, examples, labels
from playtell.offline.training.forecast.fitting import Schedule, fit_general
from playtell.offline.training.forecast.gradients import Pass
from tests.support.data import soccer_match, truth_rows

FORECASTING = Soccer().forecasting()


@pytest.fixture(scope="module")
def scenes():
    return list(Soccer().detector().scenes(soccer_match()))


def one_member():
    random, layers = np.random.default_rng(0), at.load_general(FORECASTING.general).network
    state = random.standard_normal((3, layers.state_in.shape[1] - 1), np.float32)
    agents = random.standard_normal((3, 11, layers.agent_in.shape[1] - 1), np.float32)
    return Network(*(layer[0].copy() for layer in layers)), state, agents, random.random((3, 11)) < 0.8


def test_training_and_the_live_path_compute_the_same():
    member, state, agents, present = one_member()
    trained = Pass(member, state, agents, present)
    whole, each = forward(Network(*(layer[None] for layer in member)), state[:1], agents[0], present[0])
    assert whole[0] == pytest.approx(trained.state_outputs[0], abs=1e-4)
    assert each == pytest.approx(trained.agent_outputs[0], abs=1e-4)


@pytest.mark.parametrize("layer", Network._fields)
def test_gradients_agree_with_finite_differences(layer):
    member, *inputs = one_member()
    run = Pass(member, *inputs)
    slope = getattr(run.gradients(run.state_outputs, run.agent_outputs), layer)

    def loss(step):
        moved = Pass(member._replace(**{layer: getattr(member, layer) + step * slope / np.linalg.norm(slope)}), *inputs)
        return sum((outputs.astype(float) ** 2).sum() for outputs in (moved.state_outputs, moved.agent_outputs)) / 2

    assert (loss(0.002) - loss(-0.002)) / 0.004 == pytest.approx(np.linalg.norm(slope), rel=0.03)


def test_labels_are_what_happened_next(scenes):
    known = labels(FORECASTING, scenes, 0)
    for row in [row for row in truth_rows("pass") if row["side"] == "l"][:20]:
        index = np.flatnonzero(known["time"] == int(row["time"]))[-1]
        assert (known["receiver"][index] + 1, known["to_pass"][index]) == (int(row["receiver"]), 0)


def test_a_fit_from_nothing_names_the_receivers_of_the_second_half(scenes):
    known = examples(FORECASTING, scenes, 0)
    first = {name: column[known["time"] < 3000] for name, column in known.items()}
    model = fit_general(first, len(FORECASTING.actions), [], 1, Schedule(30, 4e-3, 0.5, 0.2, 0.3))
    right = []
    for row in np.flatnonzero((known["time"] >= 3000) & (known["to_pass"] == 0) & (known["receiver"] != UNKNOWN)):
        state = standardise(known["state"][row, None].astype(np.float32), model.state_norm)
        agents = standardise(known["agents"][row].astype(np.float32), model.agent_norm)
        _, each = forward(model.network, state, agents, known["present"][row])
        right.append(each[:, at.RECEIVER].argmax() == known["receiver"][row])
    assert np.mean(right) > 0.45
