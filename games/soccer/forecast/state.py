"""The features of a side as a whole, as `features.toml` describes them. The numbers here only scale and cut off."""

import math

import numpy as np
from numpy.typing import NDArray

from ..detector.modes import CORNER_KICK, GOAL_KICK, KICK_IN, KICK_OFF, PLAY_ON
from ..pitch import GOAL_HALF_WIDTH, HALF_LENGTH, KICKABLE_MAX, PLAYERS
from .plans import COUNTER_CYCLES, SET_PIECE_CYCLES
from .races import MAX_STEPS, ROLLED, WIDE, angle_to, apart, clip, crowding, length, nearest, on_pitch
from .records import PAST, inner, kernel

BOX_X, BOX_RADIUS = 44.0, 15.0
"""The circle that counts as in front of their goal."""
HALF = 3000.0
SHOT_EVERY, GOAL_EVERY, BOX_SHOT_EVERY = 600.0, 1500.0, 75.0
"""For an average team: the frames between shots, between goals, and near the goal between shots."""


@kernel
def describe_play(situation: NDArray, players: NDArray, balls: NDArray, options: NDArray, out: NDArray) -> None:
    """The ball, the taker, the defence and the prospects."""
    now, f = situation[0], out[0]
    ball, taker, before = balls[0], players[0, 0, now.taker], players[1, 0, now.taker]
    opponents, rival, to_goal = players[0, 1], players[0, 1, now.rival], length(HALF_LENGTH - now.x, now.y)
    f.spot_x, f.spot_y, f.meeting_x, f.meeting_y = now.x, now.y, now.meeting_x, now.meeting_y
    f.ball_x, f.ball_y, f.ball_vx, f.ball_vy, f.ball_speed = ball.x, ball.y, ball.vx, ball.vy, length(ball.vx, ball.vy)
    f.ball_advance = clip(ball.x - balls[PAST - 1].x, -20.0, 20.0)
    f.to_goal, f.near_goal, f.final_third_x = min(to_goal, 60.0), math.exp(-to_goal / 12.0), max(now.x, 25.0)
    f.goal_angle = angle_to(0.0, HALF_LENGTH - now.x, now.y)
    crossing = abs(ball.y + ball.vy * (HALF_LENGTH - ball.x) / max(ball.vx, 0.01))
    f.bound_for_goal = (ball.x + ball.vx * ROLLED[MAX_STEPS] > HALF_LENGTH) * (crossing < GOAL_HALF_WIDTH + 1.0)
    f.room_to_touchline = clip(on_pitch(now.meeting_x, now.meeting_y), -2.0, 4.0)
    f.wait, f.at_ball, f.almost_at_ball = math.log(1.0 + now.wait), now.wait == 0.0, now.wait == 1.0
    f.rival_wait, f.head_start = math.log(1.0 + rival.wait), clip(rival.wait - now.wait, -8.0, 8.0)
    f.wins_race = math.tanh((rival.wait - now.wait + taker.spare - rival.spare) / 1.5)
    f.rival_is_goalie, f.rival_vx, f.rival_body_x, f.rival_body_y = rival.goalie, rival.vx, rival.body_x, rival.body_y
    face, f.rival_kicked = math.radians(rival.face), rival.kick
    f.rival_face_x, f.rival_face_y = math.cos(face), math.sin(face)
    f.rival_pressed = math.exp(-nearest(players[0, 0], now.meeting_x, now.meeting_y)[1] / 5.0)

    holding = 1.0
    for age in range(PAST):
        was = players[age, 0, now.taker]
        holding *= length(balls[age].x - was.x, balls[age].y - was.y) <= KICKABLE_MAX
        f.held += holding
        f.kicks += was.kick
    f.ball_gap, f.kicked, f.kicked_1 = min(length(ball.x - taker.x, ball.y - taker.y), 2.5), taker.kick, before.kick
    f.taker_vx, f.taker_vy, f.taker_speed = taker.vx, taker.vy, length(taker.vx, taker.vy)
    f.body_x, f.body_y, f.neck, f.neck_at_limit = taker.body_x, taker.body_y, abs(taker.neck), abs(taker.neck) >= 89.0
    f.face_steady = math.exp(-apart(taker.face, before.face) / 20.0)
    f.body_steady = math.exp(-apart(taker.body, before.body) / 15.0)
    f.face_on_goal = math.exp(-angle_to(taker.face, HALF_LENGTH - taker.x, -taker.y) / 30.0)
    f.face_on_ball = math.exp(-angle_to(taker.face, ball.x - taker.x, ball.y - taker.y) / 30.0)
    presser_row, room = nearest(opponents, now.x, now.y)
    presser = opponents[presser_row]
    f.pressed, f.presser_tackling = math.exp(-room / 3.0), presser.tackle
    f.presser_dx, f.presser_dy = clip(presser.soon_x - now.x, -4.0, 4.0), clip(presser.soon_y - now.y, -4.0, 4.0)

    keeper_x, keeper_y, laid_on, through = HALF_LENGTH, 0.0, -WIDE, -WIDE
    for row in range(PLAYERS):
        mate, opponent, option = players[0, 0, row], opponents[row], options[row]
        x, y = opponent.soon_x, opponent.soon_y
        if opponent.goalie:
            keeper_x, keeper_y = x, y
        elif opponent.present:
            f.goal_side += clip(0.5 + (x - now.x) / 4.0, 0.0, 1.0)
            f.in_the_way += math.exp((to_goal - length(HALF_LENGTH - x, y) - length(x - now.x, y - now.y)) / 2.0)
        f.attackers += mate.present * clip((mate.soon_x - now.offside + 8.0) / 6.0, 0.0, 1.0)
        f.surge, f.sway, f.centre_x = f.surge + mate.vx, f.sway + mate.vy, f.centre_x + mate.x / PLAYERS
        f.retreat, f.their_sway = f.retreat + opponent.vx, f.their_sway + opponent.vy
        f.their_centre_x += opponent.x / PLAYERS
        f.centre_y, f.their_centre_y = f.centre_y + mate.y / PLAYERS, f.their_centre_y + opponent.y / PLAYERS
        f.opponents_around += crowding(opponent, now.x, now.y, 8.0)
        f.support += crowding(mate, now.x, now.y, 15.0)
        f.opponents_in_box += crowding(opponent, BOX_X, 0.0, BOX_RADIUS)
        f.mates_in_box += crowding(mate, BOX_X, 0.0, BOX_RADIUS)
        laid_on, through = max(laid_on, min(option.shot, option.margin)), max(through, option.through)
        f.open_passes += clip(0.5 + option.leading / 2.0, 0.0, 1.0)
        room = min(nearest(opponents, mate.soon_x, mate.soon_y)[1], 6.0) * mate.present * (row != now.taker)
        f.unmarked += math.exp(-length(HALF_LENGTH - mate.soon_x, mate.soon_y) / 15.0) * room
    f.keeper_x, f.keeper_y = max(keeper_x, 35.0), keeper_y
    f.keeper_near = math.exp(-length(keeper_x - now.x, keeper_y - now.y) / 8.0)

    f.shot_margin, f.shot_open = options[now.taker].shot, math.tanh(options[now.taker].shot)
    f.shot_laid_on, f.through_margin = laid_on, through
    f.best_worth, f.best_gain = max(now.best_value, 0.0), clip(now.best_value - now.worth, -30.0, 40.0)
    f.onward_worth = max(now.best_onward, 0.0)
    f.dribble_to_goal, f.dribble_forward = now.dribble_to_goal, now.dribble_forward


@kernel
def describe_match(stories: NDArray, forms: NDArray, habits: NDArray, side: int, out: NDArray) -> None:
    """The lines, the possession, and how each side has played. A rate starts at an average team's."""
    story, own, other, f = stories[0], forms[side], forms[1 - side], out[0]
    f.line, f.own_line, f.momentum = own.lines[0], -other.lines[0], own.momentum
    f.room_to_line = clip(own.lines[0] - f.spot_x, -10.0, 30.0)
    f.line_retreat = clip(own.lines[0] - own.lines[PAST - 1], -8.0, 8.0)
    f.ours, f.theirs, f.stopped = story.owner == side, story.owner == 1 - side, story.phase != PLAY_ON
    f.our_restart, f.our_kick_in = f.ours * f.stopped, f.ours * (story.phase == KICK_IN)
    f.our_corner, f.our_goal_kick = f.ours * (story.phase == CORNER_KICK), f.ours * (story.phase == GOAL_KICK)
    f.kick_off, f.stopped_for = story.phase == KICK_OFF, f.stopped * min(story.frame - story.mode_since, 100.0)
    f.new_mode = math.exp((story.mode_since - story.frame) / 15.0)
    f.new_holder = math.exp((story.holder_since - story.frame) / 10.0)
    f.new_owner = math.exp((story.owner_since - story.frame) / 25.0)
    f.possession_age, f.possession_passes = min(story.possession_age, 150.0), min(story.possession_passes, 8.0)
    f.counter_time = story.may_counter * max(0.0, 1.0 - story.possession_age / COUNTER_CYCLES)
    f.set_piece_time = story.from_restart * max(0.0, 1.0 - story.possession_age / SET_PIECE_CYCLES)
    gone = story.time - HALF * math.floor(story.time / HALF)
    f.half_gone, f.half_ending = gone / HALF, max(0.0, 1.0 - (HALF - gone) / 50.0)
    f.territory, f.shot_rate, f.goal_rate, f.box_shot_rate, f.pass_success = _form(own)
    f.their_territory, f.their_shot_rate, f.their_goal_rate, f.their_box_shot_rate, f.their_pass_success = _form(other)
    for row in range(PLAYERS):
        f.their_effort += habits[1 - side, row].effort / PLAYERS


@inner
def _form(form: np.record) -> tuple[float, float, float, float, float]:
    return (
        form.territory / (form.frames + 400.0),
        math.log((form.shots + 1.5) / (form.frames / SHOT_EVERY + 1.5)),
        math.log((form.goals + 1.0) / (form.frames / GOAL_EVERY + 1.0)),
        math.log((form.shots + 2.0) / (form.near_goal / BOX_SHOT_EVERY + 2.0)),
        (form.passes + 10.0) / (form.passes + form.lost + 14.0),
    )
