"""Each player's features, as `features.toml` describes them. The numbers here only scale and cut off a feature."""

import math

from numpy.typing import NDArray

from ..pitch import BALL_DECAY, BALL_SPEED_MAX, HALF_LENGTH, KICKABLE_MAX, PLAYERS
from .memory import FOLLOW_X, FOLLOW_Y, grid_corner
from .options import RISK
from .races import DRIFT, PLAYER_DECAY, ROLLED, angle_to, apart, clip, crowding, length, nearest, on_pitch
from .records import ALWAYS, PAST, kernel

NARROW_VIEW, NECK_LIMIT = 35.0, 90.0
"""How far to each side a player sees, with a little to spare, and how far the neck turns."""
USUAL_DOUBT = 5.0
"""The frames that it takes for a usual place to count as much as the present one."""
KICK_PUSH, FIRST_TIME_PUSH, AWKWARDNESS = 2.7, 2.2, 0.25
"""The speed that the best kick adds, that a first-time kick does, and the share lost to a ball behind or far off."""
TOUCHING, KICK_MARGIN = 0.385, 0.7
"""The distance of a ball that touches the player, and how much further it can be kicked from."""


@kernel
def describe_players(
    situation: NDArray,
    players: NDArray,
    balls: NDArray,
    habits: NDArray,
    their_habits: NDArray,
    usual: NDArray,
    out: NDArray,
) -> None:
    """Where each player is, has been and is going. One who has heard a pass called turns to meet it."""
    now, ball = situation[0], balls[0]
    passes, restarts, own_line, flip = 0.0, 0.0, HALF_LENGTH, now.forward * now.mirror
    for row in range(PLAYERS):
        player, habit = players[0, 0, row], habits[row]
        passes, restarts = passes + habit.received, restarts + habit.received_at[now.restart]
        own_line = min(own_line, player.x if player.present > player.goalie else HALF_LENGTH)
    for row in range(PLAYERS):
        player, before, habit, f = players[0, 0, row], players[1, 0, row], habits[row], out[row]
        if not player.present:
            continue
        x, y = player.soon_x, player.soon_y
        distance = length(x - now.x, y - now.y)
        f.is_taker, f.is_goalie, f.tackling, f.x, f.y = row == now.taker, player.goalie, player.tackle, x, y
        f.ahead_of_spot, f.beside_spot = clip(x - now.x, -35.0, 35.0), clip(y - now.y, -40.0, 40.0)
        f.distance, f.near_spot = min(distance, 50.0), math.exp(-distance / 5.0)
        f.forwardness, f.near_goal = (x - now.x) / (distance + 0.1), math.exp(-length(HALF_LENGTH - x, y) / 15.0)
        f.past_line, f.offside = clip(x - now.offside, -15.0, 3.0), clip(player.x - now.offside, -0.5, 1.0)
        f.room_to_touchline = min(on_pitch(x, y), 5.0)
        nearer = 0.0
        for other in range(PLAYERS):
            mate = players[0, 0, other]
            nearer += mate.present * (length(mate.soon_x - now.x, mate.soon_y - now.y) < distance)
            f.crowded += crowding(players[0, 1, other], x, y, 10.0)
        f.mates_nearer = min(nearer, 6.0)
        marker_row, room = nearest(players[0, 1], x, y)
        marker = players[0, 1, marker_row]
        f.marked, f.marker_vx, f.marker_vy = math.exp(-room / 4.0), marker.vx, marker.vy
        f.marker_dx, f.marker_dy = clip(marker.soon_x - x, -8.0, 8.0), clip(marker.soon_y - y, -8.0, 8.0)
        f.could_take, f.wait = math.exp((now.wait - player.wait) / 3.0), math.log(1.0 + player.wait)

        f.just_kicked, f.kicked_lately = math.exp(-habit.untouched / 3.0), math.exp(-habit.untouched / 25.0)
        f.gave_ball, f.effort, f.exertion = habit.gave, habit.effort, habit.exertion
        f.drift_x, f.drift_y, theirs = habit.drift_x, habit.drift_y * flip, their_habits[marker_row]
        f.marker_drift_x, f.marker_drift_y = -theirs.drift_x, -theirs.drift_y * flip
        f.share_at_restart = habit.received_at[now.restart] / (restarts + 2.0)
        f.home_x, f.home_y, f.home_width = habit.home_x, habit.home_y * flip, abs(habit.home_y)
        f.share_received = (habit.received + 2.0) / (passes + 22.0)
        f.share_from_taker = (habit.received_from[now.taker] + 0.4) / (habits[now.taker].given + 4.0)
        from_x, from_y = player.x - FOLLOW_X * now.meeting_x, flip * (player.y - FOLLOW_Y * now.meeting_y)
        for corner in range(4):
            along, across, share = grid_corner(now.meeting_x, flip * now.meeting_y, corner)
            place, post = usual[row, ALWAYS, along, across], usual[row, now.race, along, across]
            dx = (place.x - place.weight * from_x) / (place.weight + USUAL_DOUBT)
            dy = (place.y - place.weight * from_y) / (place.weight + USUAL_DOUBT)
            f.usual_dx, f.usual_dy = f.usual_dx + share * dx, f.usual_dy + share * dy * flip
            share /= post.weight + USUAL_DOUBT
            f.post_dx += share * (post.x - post.weight * from_x + USUAL_DOUBT * dx)
            f.post_dy += share * (post.y - post.weight * from_y + USUAL_DOUBT * dy) * flip
        dx, dy = now.meeting_x - player.x, now.meeting_y - player.y
        f.meeting_dx, f.meeting_dy = clip(dx, -20.0, 20.0), clip(dy, -20.0, 20.0)
        f.near_meeting, f.from_own_line = math.exp(-length(dx, dy) / 8.0), clip(player.x - own_line, 0.0, 15.0)

        dx, dy, earlier, first = ball.x - player.x, ball.y - player.y, players[3, 0, row], players[PAST - 1, 0, row]
        gap, speed = length(dx, dy) + 1e-9, length(player.vx, player.vy)
        dash_x, dash_y = player.vx - PLAYER_DECAY * before.vx, player.vy - PLAYER_DECAY * before.vy
        f.vx, f.vy, f.speed, f.towards_ball = player.vx, player.vy, speed, (player.vx * dx + player.vy * dy) / gap
        f.speeding_up = speed - length(earlier.vx, earlier.vy)
        f.dashing, f.dash_x, f.dash_y = min(length(dash_x, dash_y), 0.3), dash_x, dash_y
        f.step_x, f.step_y = player.x - earlier.x, player.y - earlier.y
        f.run_x, f.run_y = player.x - first.x, player.y - first.y
        f.body_x, f.body_y = player.body_x, player.body_y
        f.body_towards_ball = (player.body_x * dx + player.body_y * dy) / gap
        to_ball = math.degrees(math.atan2(dy, dx))
        f.body_on_ball = math.exp(-apart(player.body, to_ball) / 15.0)
        f.body_steady = math.exp(-apart(player.body, before.body) / 15.0)
        f.face_on_ball = math.exp(-apart(player.face, to_ball) / 30.0)
        f.face_was_on_ball = math.exp(-apart(before.face, to_ball) / 30.0)
        f.face_steady = math.exp(-apart(player.face, before.face) / 20.0)


@kernel
def describe_passes(situation: NDArray, players: NDArray, balls: NDArray, options: NDArray, out: NDArray) -> None:
    """How a pass to each team-mate would fare, and the signs of it. A passer looks at the receiver first. A hard pass
    takes two or three kicks, and the first ones set the ball up along its line."""
    now = situation[0]
    taker, ball, ball_before = players[0, 0, now.taker], balls[0], balls[1]
    set_x, set_y, ball_speed = ball.x - taker.x, ball.y - taker.y, length(ball.vx, ball.vy)
    held, heading = 1.0 * (length(set_x, set_y) <= KICKABLE_MAX), math.degrees(math.atan2(ball.vy, ball.vx))
    nudged = held * taker.kick
    push_x, push_y = ball.vx / BALL_DECAY - ball_before.vx, ball.vy / BALL_DECAY - ball_before.vy
    awkward = angle_to(taker.body, set_x, set_y) / 180.0
    awkward += clip((length(set_x, set_y) - TOUCHING) / KICK_MARGIN, 0.0, 1.0)
    push = KICK_PUSH * (1.0 - AWKWARDNESS * awkward) if held else FIRST_TIME_PUSH
    slowed = 1.0 - (1.0 - held) * (1.0 - BALL_DECAY) * ROLLED[int(now.wait)]
    for row in range(PLAYERS):
        player, option, f = players[0, 0, row], options[row], out[row]
        if row == now.taker or not player.present:
            continue
        f.direct_margin, f.direct_open = option.direct, math.tanh(option.direct)
        f.leading_margin, f.leading_open = option.leading, math.tanh(option.leading)
        f.through_margin, f.through_open = option.through, math.tanh(option.through)
        f.leading_choices, f.through_choices = math.sqrt(option.leading_open), math.sqrt(option.through_open)
        f.gain = clip(option.value - now.worth, -50.0, 50.0)
        f.onward_gain = clip(option.onward - now.worth, -40.0, 60.0)
        f.gain_against_best = math.exp((option.value - now.best_value) / RISK)
        f.onward_against_best = math.exp((option.onward - now.best_onward) / RISK)
        f.best_lead_x, f.best_lead_y = option.x - player.soon_x, option.y - player.soon_y
        f.best_margin, f.shot_margin, f.direct_speed = clip(option.margin, -3.0, 3.0), option.shot, option.speed

        dx, dy = player.soon_x - now.x, player.soon_y - now.y
        distance, direction = length(dx, dy) + 1e-9, math.degrees(math.atan2(dy, dx))
        ux, uy, rank = dx / distance, dy / distance, 1.0
        for other in range(PLAYERS):
            rank += options[other].value > option.value
            opponent = players[0, 1, other]
            off_x, off_y = opponent.soon_x - now.x, opponent.soon_y - now.y
            if opponent.present and 0.0 < off_x * ux + off_y * uy < 6.0:
                f.covered = max(1.0 * f.covered, math.exp(-abs(off_y * ux - off_x * uy) / 1.5))
        f.gain_rank = 1.0 / rank

        gaze = gaze_1 = gaze_2 = gaze_3 = attention = 0.0
        least, f.unseen = NECK_LIMIT, PAST
        for later in range(PAST):
            age = PAST - 1 - later
            looker, mate = players[age, 0, now.taker], players[age, 0, row]
            gaze_3, gaze_2, gaze_1 = gaze_2, gaze_1, gaze
            gaze = angle_to(looker.face, mate.x - looker.x, mate.y - looker.y)
            least, attention = min(least, gaze), 0.7 * attention + math.exp(-gaze / 30.0)
            if gaze < NARROW_VIEW:
                f.unseen = age
        f.gaze, f.looked_towards, f.looked_at = gaze, math.exp(-gaze / 25.0), math.exp(-gaze / 6.0)
        f.gaze_1, f.looked_towards_1 = gaze_1, math.exp(-gaze_1 / 20.0)
        f.gaze_2, f.looked_towards_2, f.looked_towards_3 = gaze_2, math.exp(-gaze_2 / 20.0), math.exp(-gaze_3 / 30.0)
        f.least_gaze_lately, f.least_gaze = min(min(gaze, gaze_1), min(gaze_2, NECK_LIMIT)), least
        rest_x = player.x - taker.x + DRIFT * (player.vx - taker.vx)
        rest_y = player.y - taker.y + DRIFT * (player.vy - taker.vy)
        wanted = math.atan2(
            rest_y * taker.body_x - rest_x * taker.body_y, rest_x * taker.body_x + rest_y * taker.body_y
        )
        neck_off = clip(math.degrees(wanted), -NECK_LIMIT, NECK_LIMIT) - taker.neck
        f.attention, f.neck_aimed = attention, math.exp(-abs(neck_off) / 12.0)
        to_best = math.atan2(option.y - now.y, option.x - now.x)
        f.best_looked_at = math.exp(-apart(taker.face, math.degrees(to_best)) / 20.0)
        f.open_pass_looked_at = math.exp(-math.degrees(math.acos(min(option.watched, 1.0))) / 12.0)
        body_angle = apart(taker.body, direction)
        f.body_angle, f.body_aimed = body_angle, math.exp(-body_angle / 15.0)
        f.body_turning_away = body_angle - apart(players[2, 0, now.taker].body, direction)

        along, across, off = ball.vx * ux + ball.vy * uy, abs(ball.vy * ux - ball.vx * uy), apart(direction, heading)
        f.ball_set_along, f.ball_set_across = held * (set_x * ux + set_y * uy), held * abs(set_y * ux - set_x * uy)
        f.ball_kicked_along, f.ball_speed_along, f.ball_speed_across = taker.kick * f.ball_set_along, along, across
        f.touch_towards = nudged * math.cos(math.radians(off))
        f.touch_aimed = nudged * math.exp(-off / 25.0) * min(ball_speed, 1.0)
        f.rolling_towards = (1.0 - held) * math.exp(-off / 15.0)
        f.push_along = taker.kick * clip(push_x * ux + push_y * uy, -3.0, 3.0)
        f.earlier_touch_along = players[1, 0, now.taker].kick * (ball_before.vx * ux + ball_before.vy * uy)
        fastest = slowed * along + math.sqrt(max(0.0, push * push - slowed * across * slowed * across))
        f.fastest_kick = fastest = clip(fastest, 0.0, BALL_SPEED_MAX)
        f.one_kick_direct = math.tanh(3.0 * (fastest - option.speed))
        f.one_kick_best = math.tanh(3.0 * (fastest - option.best_speed))
        f.touch_aimed_at_best = nudged * math.exp(-apart(math.degrees(to_best), heading) / 25.0)
        f.ball_set_along_best = held * (math.cos(to_best) * set_x + math.sin(to_best) * set_y)
        f.taker_running_along = taker.vx * ux + taker.vy * uy
