"""The tactics to choose among, from the way that a user writes them."""

import itertools
import math
from collections.abc import Iterable

from ...live.rcssserver.advice import Advice, Tactic, encode
from ...models.errors import InputError
from .search import Traits

BUNDLED = (
    "backs=4,5,6 forwards=3 push=15 depth=-3,0 shift=0 front=0,2.5",
    "backs=5,6 forwards=0,1 push=0 depth=-3,0 shift=-4,0,4 front=0,2.5",
)
"""What is searched unless the user says otherwise: ways for the bundled players' end to attack, and to defend."""
MOST = 2_000


def expand(patterns: Iterable[str]) -> list[str]:
    """Every tactic that the patterns stand for, each once. A comma separates a word's alternatives.

    >>> expand(["low,high gap=1", "depth=-4,0.0"])
    ['low gap=1', 'high gap=1', 'depth=-4', 'depth=0']
    """
    tactics: dict[str, None] = {}
    for pattern in patterns:
        choices = []
        for word in pattern.split():
            key, sign, values = word.rpartition("=")
            choices.append([key + sign + value for value in values.split(",")])
        if len(tactics) + math.prod(map(len, choices)) > MOST:
            raise InputError(f"tactic '{pattern}'", f"makes more than {MOST:,} tactics")
        for words in itertools.product(*choices):
            try:
                tactic = Tactic.parse(" ".join(words))
            except ValueError as error:
                raise InputError(f"tactic '{pattern}'", str(error)) from error
            if encode(Advice(tactic=tactic)) is None:
                raise InputError(f"tactic '{pattern}'", "is too long for a coach to say in one message")
            tactics[str(tactic)] = None
    return list(tactics)


def traits(text: str) -> Traits:
    """What the search knows of a tactic. A name is a trait that only its own tactics have."""
    tactic = Tactic.parse(text)
    return tactic.numbers | {f"named {tactic.name}": 1.0}
