import numpy as np
import pytest

from playtell.games.soccer import Soccer
from playtell.models.learned.forecast_model import ForecastModel, heads, load_general
from playtell.models.learned.forecast_model.network import forward
from playtell.models.learned.forecast_model.upgrade import stored_model
from playtell.models.playbook import Playbook
from tests.support.data import DATA

GENERAL = load_general(Soccer().forecasting().general)
SECTION = Playbook.load(DATA / "format-1.playbook").sections["forecast"]


def as_released(state, agents):
    """The outputs of the stored networks, as playtell 0.1 worked them out."""

    def layer(name, inputs):
        return inputs @ SECTION[name][:, :-1].astype(float) + SECTION[name][:, -1:]

    state, agents = (
        (features[..., : norm.shape[1]] - norm[0]) / norm[1]
        for features, norm in ((state[None], SECTION["state_norm"]), (agents, SECTION["agent_norm"]))
    )
    hidden = np.maximum(layer("agent_in", agents) + layer("state_in", state), 0)
    summary = np.maximum(layer("pool_summary", hidden.max(axis=1, keepdims=True)) + layer("state_summary", state), 0)
    last = np.maximum(layer("agent_hidden", hidden) + layer("summary_hidden", summary), 0)
    return layer("agent_out", last).mean(axis=0), layer("state_out", summary).mean(axis=0)[0]


def test_a_stored_network_has_half_the_say_and_the_general_one_supplies_the_rest():
    random, scales = np.random.default_rng(0), (GENERAL.state_scales, GENERAL.agent_scales)
    inputs = random.normal(size=len(scales[0].means)), random.normal(size=(11, len(scales[1].means)))
    each, whole = as_released(*(one.means + one.spreads * values for one, values in zip(scales, inputs, strict=True)))
    general, both = forward(GENERAL.network, *inputs), forward(stored_model(SECTION, GENERAL).network, *inputs)
    for now, then in ((heads.RECEIVER, 2), (heads.DESTINATION, slice(6, 9))):
        assert both.each[:, now] == pytest.approx((general.each[:, now] + each[:, then]) / 2, abs=1e-3)
    for now, then in ((heads.DANGER, 0), (heads.choices(12)[0], slice(5, 17))):
        assert both.whole[now] == pytest.approx((general.whole[now] + whole[then]) / 2, abs=1e-3)
    assert both.each[:, heads.ROUTE] == pytest.approx(general.each[:, heads.ROUTE], abs=1e-3)


def test_todays_model_is_stored_whole():
    data = GENERAL.to_data()
    other = ForecastModel.from_data(data | {"matches": []})
    read = stored_model(data, other)
    assert read.matches == GENERAL.matches
    assert all(map(np.array_equal, read.network, GENERAL.network, strict=True))
