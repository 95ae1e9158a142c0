import numpy as np
import pytest

from playtell.games.soccer import Soccer
from playtell.models.learned.forecast_model import heads, load_general
from playtell.models.learned.forecast_model.network import Network, forward
from playtell.models.playbook import MatchRecord
from playtell.offline.lesson import Lesson
from playtell.offline.training.forecast.examples import examples
from playtell.offline.training.forecast.fitting import Schedule, adapt, fit_general
from playtell.offline.training.forecast.general import unseen_general
from playtell.offline.training.forecast.gradients import backward
from playtell.offline.training.forecast.labels import UNKNOWN, labels
from playtell.offline.training.forecast.loss import SHARES, loss, route_loss
from tests.support.data import soccer_match, truth_rows

FORECASTING = Soccer().forecasting()
GENERAL = load_general(FORECASTING.general)
ACTIONS = len(FORECASTING.actions)


@pytest.fixture(scope="module")
def scenes():
    return list(Soccer().detector().scenes(soccer_match()))


@pytest.fixture(scope="module")
def known(scenes):
    return examples(FORECASTING, scenes, 0)


@pytest.fixture(scope="module")
def batch(known):
    """In double precision, and with a player taken off."""
    chosen = (np.arange(len(known["time"])) % 9 == 0) | (known["outcome"] == heads.ATTEMPT)
    batch = {name: column[chosen] for name, column in known.items()}
    batch["state"] = GENERAL.state_scales.standardise(batch["state"]).astype(float)
    batch["agents"] = GENERAL.agent_scales.standardise(batch["agents"]).astype(float).swapaxes(0, 1).copy()
    batch["present"][:, 3] = False
    for name in ("actor", "giver", "receiver", "maker", "sequel_receiver"):
        batch[name][batch[name] == 3] = UNKNOWN
    return batch


def run(network, batch):
    return forward(network, batch["state"], batch["agents"], batch["present"].T[..., None])


def test_one_example_gets_what_it_gets_in_a_batch(batch):
    together = run(GENERAL.network, batch)
    alone = forward(GENERAL.network, batch["state"][5], batch["agents"][:, 5], batch["present"][5, :, None])
    assert alone.whole == pytest.approx(together.whole[5])
    assert alone.each == pytest.approx(together.each[:, 5])


@pytest.mark.parametrize("term", SHARES)
def test_each_term_of_the_loss_has_the_slopes_that_it_states(batch, term, monkeypatch):
    for other in SHARES.keys() - {term}:
        monkeypatch.setitem(SHARES, other, 0.0)
    *_, each, whole = run(GENERAL.network, batch)
    random, stated = np.random.default_rng(0), loss(each, whole, batch, ACTIONS)
    by_each, by_whole = random.normal(0, 1e-6, each.shape), random.normal(0, 1e-6, whole.shape)
    up, down = (loss(each + sign * by_each, whole + sign * by_whole, batch, ACTIONS).terms[term] for sign in (1, -1))
    expected = (stated.by_each * by_each).sum() + (stated.by_whole * by_whole).sum()
    assert stated.terms[term] > 0
    assert (up - down) / 2 == pytest.approx(expected, rel=1e-4, abs=0)


@pytest.mark.parametrize("layer", Network._fields)
def test_the_slopes_at_the_weights_agree_with_finite_differences(batch, layer):
    network = Network(*(weights.astype(float) for weights in GENERAL.network))
    layers, keep = run(network, batch), batch["present"].T[..., None]
    _, by_each, by_whole = loss(layers.each, layers.whole, batch, ACTIONS)
    slopes = getattr(backward(network, batch["state"], batch["agents"], keep, layers, by_each, by_whole), layer)
    step = np.random.default_rng(0).normal(0, 1e-8, slopes.shape)

    def total(sign):
        moved = run(network._replace(**{layer: getattr(network, layer) + sign * step}), batch)
        return sum(loss(moved.each, moved.whole, batch, ACTIONS).terms.values())

    assert (total(1) - total(-1)) / 2 == pytest.approx((slopes * step).sum(), rel=1e-3, abs=0)


def test_labels_are_what_happened_next(scenes):
    known = labels(FORECASTING, scenes, 0)
    passes = [row for row in truth_rows("pass") if row["side"] == "l"][:20]
    indices = [np.flatnonzero(known["time"] == int(row["time"]))[-1] for row in passes]
    for row, index in zip(passes, indices, strict=True):
        assert (known["receiver"][index] + 1, known["to_handover"][index]) == (int(row["receiver"]), 0)
    followed = [at for at, index in enumerate(indices[:-1]) if known["sequel_outcome"][index] == heads.HANDOVER]
    assert len(followed) > 5
    for at in followed:
        assert known["sequel_receiver"][indices[at]] + 1 == int(passes[at + 1]["receiver"])


def test_a_fit_from_nothing_names_the_receivers_of_the_second_half(known):
    first = {name: column[known["time"] < 3000] for name, column in known.items()}
    model = fit_general(FORECASTING, first, [], Schedule(30, 8e-3, 0.5, widths=(64, 48, 32)))
    kicks = (known["time"] >= 3000) & (known["to_handover"] == 0)
    state = model.state_scales.standardise(known["state"][kicks])
    agents = model.agent_scales.standardise(known["agents"][kicks]).swapaxes(0, 1)
    named = forward(model.network, state, agents).each[..., heads.RECEIVER].argmax(axis=0)
    assert np.mean(named == known["receiver"][kicks]) > 0.55


def test_the_router_has_the_slopes_that_it_states(batch):
    router = Network(*(weights.astype(float) for weights in GENERAL.router))
    *_, each, whole = run(router, batch)
    random, stated = np.random.default_rng(0), route_loss(each, whole, batch)
    by_each, by_whole = random.normal(0, 1e-6, each.shape), random.normal(0, 1e-6, whole.shape)
    up, down = (sum(route_loss(each + s * by_each, whole + s * by_whole, batch).terms.values()) for s in (1, -1))
    expected = (stated.by_each * by_each).sum() + (stated.by_whole * by_whole).sum()
    assert (up - down) / 2 == pytest.approx(expected, rel=1e-4, abs=0)


def test_a_team_that_the_general_model_gets_wrong_is_learned_and_more_so_from_a_new_match(known):
    """This team always passes to number 7, and never runs backwards."""
    odd = known | {"receiver": np.full_like(known["receiver"], 6), "route": np.abs(known["route"])}
    state, agents = GENERAL.state_scales.standardise(odd["state"]), GENERAL.agent_scales.standardise(odd["agents"])

    def losses(model):
        first, second = (forward(one, state, agents.swapaxes(0, 1))[-2:] for one in (model.network, model.router))
        return loss(*first, odd, ACTIONS).terms["receiver"], route_loss(*second, odd).terms["route"]

    seen, new = (adapt(FORECASTING, GENERAL, [odd], [mark]) for mark in (GENERAL.matches[0], 1))
    assert losses(new)[0] < 0.8 * losses(seen)[0] < 0.8 * losses(GENERAL)[0]
    assert losses(new)[1] < 0.95 * losses(GENERAL)[1]
    assert set(new.matches) == {1, *GENERAL.matches}


def test_a_general_model_that_has_seen_a_scored_match_is_not_used(known):
    record = MatchRecord("", 0, "", (0, 0), [], id="1")
    lessons = [Lesson("", record, {}, {"forecast": known})]
    assert unseen_general(Soccer(), lessons, {0}).network is GENERAL.network
    assert unseen_general(Soccer(), lessons, {GENERAL.matches[0]}).matches == [record.mark]
