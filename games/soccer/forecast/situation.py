"""The last few frames as one side sees them: it attacks towards +x, and the ball is bound for +y."""

from numpy.typing import NDArray

from ..pitch import HALF_LENGTH, HALF_WIDTH, PLAYERS
from .races import DRIFT, ROLLED, clip, worth
from .records import FIRST, PAST, kernel

BOUND_FOR = 5.0
"""The ball is bound for the wing that it would be on after this many cycles."""
RUN_ON, RUN_CYCLES = 1.8, 5.0
"""Until the taker meets the ball, but for RUN_CYCLES at most, a player runs this many times the velocity a cycle."""


@kernel
def situate(
    rings: NDArray,
    ball_ring: NDArray,
    forms: NDArray,
    newest: int,
    side: int,
    situation: NDArray,
    players: NDArray,
    balls: NDArray,
    places: NDArray,
) -> tuple[float, float]:
    """Fill `situation`, `balls` [age], `players` [age, own or opposing, row] and `places`. Returns `View.axes`."""
    now, latest, forward = situation[0], ball_ring[newest], 1.0 - 2.0 * side
    flip = -1.0 if forward * (latest.y + BOUND_FOR * latest.vy) < 0 else 1.0
    now.forward, now.mirror = forward, forward * flip
    now.taker, now.wait, now.rival = forms[side].taker, forms[side].wait, forms[1 - side].taker
    now.race = FIRST + (now.wait > forms[1 - side].wait)
    run, last, second_last = DRIFT + RUN_ON * min(now.wait, RUN_CYCLES), 0.0, 0.0
    for age in range(PAST):
        slot = (newest + PAST - age) & (PAST - 1)
        ball, seen = balls[age], ball_ring[slot]
        # Adding zero makes a negative zero positive, so that both sides get the same angles.
        ball.x, ball.y = forward * seen.x + 0.0, now.mirror * seen.y + 0.0
        ball.vx, ball.vy = forward * seen.vx + 0.0, now.mirror * seen.vy + 0.0
        for team in range(1 if age else 2):
            for row in range(PLAYERS):
                players[age, team, row] = rings[slot, team ^ side, row]
                player = players[age, team, row]
                player.x, player.y = forward * player.x + 0.0, now.mirror * player.y + 0.0
                player.vx, player.vy = forward * player.vx + 0.0, now.mirror * player.vy + 0.0
                player.body_x, player.body_y = forward * player.body_x, now.mirror * player.body_y
                player.body, player.neck = flip * (player.body + 180.0 * side), flip * player.neck
                player.face = player.body + player.neck
                player.soon_x, player.soon_y = player.x + run * player.vx, player.y + run * player.vy
                if team:
                    last, second_last = max(last, player.soon_x), max(second_last, min(last, player.soon_x))
    ball, rolled = balls[0], ROLLED[int(now.wait)]
    now.x = clip(ball.x + ball.vx * rolled, -HALF_LENGTH, HALF_LENGTH)
    now.y = clip(ball.y + ball.vy * rolled, -HALF_WIDTH, HALF_WIDTH)
    rolled = ROLLED[int(min(now.wait, forms[1 - side].wait))]
    now.meeting_x, now.meeting_y = ball.x + ball.vx * rolled, ball.y + ball.vy * rolled
    now.offside, now.worth = max(second_last, now.x), worth(now.x, now.y)
    for row in range(PLAYERS):
        player = players[0, 0, row]
        places[row, 0] = forward * (now.x if row == now.taker else player.soon_x)
        places[row, 1] = now.mirror * (now.y if row == now.taker else player.soon_y)
    return forward, now.mirror
