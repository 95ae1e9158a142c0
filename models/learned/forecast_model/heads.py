"""What each output of the forecast's network means.

A *decisive* action is a hand-over to a team-mate or an attempt to score. A choice among agents has one logit on each.
A place is an offset from `View.places`, in lengths of REACH, and then the logarithm of its mean error.
"""

REACH = 5.0
"""In the game's units."""
NOTICE = 8
"""The ticks that `Forecast.later` is about."""
AHEAD = (5, 10, 20, 30)
"""The ticks from now for which routes are learned."""
PACE = 0.4
"""A route is an offset from the present place, in lengths of this many of the game's units for each tick ahead."""
HANDOVER, ATTEMPT, NEITHER = range(3)
"""What a chain yields next."""

# Each agent's outputs
ACTOR = 0
"""Who acts next."""
GIVER, RECEIVER = 1, 2
"""Who makes and who receives the side's next hand-over, in this chain or a later one."""
ATTEMPTER = 3
"""Who makes the chain's next decisive action, if that is an attempt."""
ORIGIN, DESTINATION = slice(4, 7), slice(7, 10)
"""Where the action starts if this agent makes it, and where it ends if this agent receives it."""
TARGET, TARGET_GIVES, TARGET_TAKES = 10, slice(11, 15), slice(15, 19)
"""Who receives the chain's next hand-over from a given agent: a logit, plus the giver's vector times the taker's."""
SEQUEL, SEQUEL_GIVES, SEQUEL_TAKES = 19, slice(20, 28), slice(28, 36)
"""The same for the hand-over after it, from the agent who received the first."""
SEQUEL_ENDS = slice(36, 38)
"""Two more logits of that choice, on that agent: an attempt, and neither."""
SEQUEL_ORIGIN, SEQUEL_DESTINATION = slice(38, 41), slice(41, 44)
ROUTE = slice(44, 44 + 2 * len(AHEAD))
AGENT_OUTPUTS = ROUTE.stop
AGENT_CHOICES = (ACTOR, GIVER, RECEIVER, ATTEMPTER, TARGET, SEQUEL)
BARRED = -1e4
"""The logit of an agent who cannot be chosen."""

# The state's outputs. After these come a logit for each of the game's actions, and then for each of its plans.
DANGER, LATER = 0, 1
OUTCOME = slice(2, 5)
OBJECT_ROUTE = slice(5, 5 + 2 * len(AHEAD))
"""Of the game's first object."""
STATE_OUTPUTS = OBJECT_ROUTE.stop


def choices(actions: int) -> tuple[slice, slice]:
    """The logits of the actions and of the plans, in a game with so many actions."""
    return slice(STATE_OUTPUTS, STATE_OUTPUTS + actions), slice(STATE_OUTPUTS + actions, None)
