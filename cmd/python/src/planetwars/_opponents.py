"""Who plays against the agent."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from ._actions import Actions, Form
from ._observations import Observation, pick

StrPath: TypeAlias = str | os.PathLike[str]
Policy: TypeAlias = Callable[[Observation], Actions]
"""A function from a batch of observations to a batch of actions."""
Opponent: TypeAlias = StrPath | Policy | None
Opponents: TypeAlias = Opponent | Sequence[Opponent]

SELF = "self"


def make_pool(opponents: Opponents) -> list[str | Policy | None]:
    """Return the opponents that an episode draws from."""
    pool: list[str | Policy | None] = []
    for opponent in opponents if isinstance(opponents, (list, tuple)) else [opponents]:
        if opponent == SELF:
            raise ValueError(
                'the opponent "self" needs both seats, so it must be the only opponent '
                "that gymnasium.make_vec is given. Elsewhere, give the policy as a "
                "function, or use PlanetWarsParallelEnv."
            )
        elif isinstance(opponent, (str, os.PathLike)):
            pool.append(os.fspath(opponent))
        elif opponent is None or callable(opponent):
            pool.append(opponent)
        else:
            raise TypeError(
                "an opponent is a bot, a function or None, or a list of those, not "
                + type(opponent).__name__
            )
    if not pool:
        raise ValueError("the list of opponents is empty")
    return pool


def name_of(policy: Policy) -> str:
    return str(getattr(policy, "__name__", type(policy).__name__))


def play_policies(
    policies: Mapping[int, Policy], seen: Observation, form: Form
) -> Actions:
    """Return an action for each slot. A policy is called once, for all its own."""
    slots_of: dict[int, list[int]] = {}
    for slot, policy in sorted(policies.items()):
        slots_of.setdefault(id(policy), []).append(slot)
    actions = form.waiting(len(seen["mask"]))
    for slots in slots_of.values():
        policy = policies[slots[0]]
        own: Any = policy(pick(seen, slots))
        try:
            own = form.read([memoryview(part) for part in form.write(own, len(slots))])
        except ValueError as error:
            raise ValueError(f"the opponent {name_of(policy)}: {error}") from None
        for slot, action in zip(slots, own):
            actions[slot] = action
    batch: Actions = actions
    return batch
