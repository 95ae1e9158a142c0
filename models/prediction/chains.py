"""Actions in their chains."""

from collections.abc import Iterable

from ..action import Action


def links_by_chain(actions: Iterable[Action]) -> list[list[Action]]:
    """The links of each chain, without the actions that run beside it."""
    chains: dict[int, list[Action]] = {}
    for action in actions:
        if not action.beside:
            chains.setdefault(action.chain, []).append(action)
    return list(chains.values())
