import numpy as np
import pytest

from playtell.games.soccer.forecast.plans import PLANS, plans_followed
from playtell.models.action import Action, Scene
from playtell.models.frame import Frame


def possession(start, end, frames, restart=False, shot=False, side=0):
    """The ball goes straight from `start` to `end`, in the side's own view."""
    scenes, sign = [], 1 - 2 * side
    for index, place in enumerate(np.linspace(start, end, frames)):
        frame = Frame(index, "play_on", ("", ""), (0, 0), np.zeros(0), np.array([[*sign * place, 0, 0]]))
        taken = (
            [Action(side, 9, "", "unsuccessful_shot", 0, 0, end, end, None, 0, index)] * shot * (index == frames - 1)
        )
        setting = "free_kick" * restart * (index == 0)
        scenes.append(Scene(index, frame, True, ((), ()), taken, (), {0: side}, setting=setting))
    return scenes


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(
    ("way", "attack", "defence"),
    [
        (((10, 25), (40, 25), 60), "wing_attack", "low_block"),
        (((10, 25), (40, 0), 60), "central_attack", "low_block"),
        (((10, 0), (30, 0), 60, False, True), "central_attack", "low_block"),
        (((-20, 25), (40, 25), 60), "counter", "low_block"),
        (((-20, 25), (40, 25), 200), "wing_attack", "low_block"),
        (((20, 0), (40, 0), 20, True), "set_piece", "low_block"),
        (((-20, 0), (40, 0), 60, True), "central_attack", "low_block"),
        (((-30, 0), (-10, 0), 60), "build_up", "pressing"),
        (((-30, 0), (30, 0), 60), "build_up", "mid_block"),
    ],
)
def test_a_plan_is_what_then_happens(way, attack, defence, side):
    scenes = possession(*way, side=side)
    assert (PLANS[plans_followed(scenes, side)[0]], PLANS[plans_followed(scenes, 1 - side)[0]]) == (attack, defence)


def test_an_attack_that_has_come_back_out_is_a_build_up_again():
    plans = [PLANS[plan] for plan in plans_followed(possession((40, 0), (0, 0), 11), 0)]
    assert plans == ["central_attack"] * 2 + ["build_up"] * 9
