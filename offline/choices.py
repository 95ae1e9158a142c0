"""The ways of choosing examples for rules. The command line reads this module, so it imports nothing heavy."""

from enum import StrEnum


class Examples(StrEnum):
    """The four choices of the paper's Figure 8, in its order."""

    SIBLINGS = "siblings"
    """A connection, against the other connections of its node."""
    CONNECTION = "connection"
    """A connection, against all other actions."""
    NODE = "node"
    """A node, against all other actions."""
    ELSEWHERE = "elsewhere"
    """A connection, against the actions of other nodes."""


class Misses(StrEnum):
    """Which of the many negatives are kept, by their distance from the positives."""

    NEAR = "near"
    FAR = "far"
    BOTH = "both"
