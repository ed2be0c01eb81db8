"""The start of an episode."""

import operator
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._opponents import Policy, name_of
from ._state import State, check_state, write_states

OPTIONS = ("map", "state", "player", "game_seed", "opponent")


@dataclass(frozen=True)
class Start:
    """All that decides an episode, besides the agent's actions."""

    origin: int | str | State  # It is an index among the maps, a name, or a position.
    player: int
    game_seed: int
    opponent: str | Policy | None
    opponent_index: int


def draw_start(
    random: np.random.Generator,
    map_count: int,
    pool: Sequence[str | Policy | None],
    options: Mapping[str, Any],
) -> Start:
    """Choose what reset's options leave open. They do not change later draws."""
    for name in options:
        if name not in OPTIONS:
            raise ValueError(f"reset has no option {name!r}, only {OPTIONS}")
    if "map" in options and "state" in options:
        raise ValueError("reset takes a map or a state, not both")

    origin: int | str | State = int(random.integers(map_count))
    player = operator.index(options.get("player", random.integers(1, 3)))
    game_seed = operator.index(options.get("game_seed", random.integers(2**32)))
    index = options.get("opponent", random.integers(len(pool)) if pool[1:] else 0)
    if "map" in options:
        origin = os.fspath(options["map"])
    if "state" in options:
        origin = check_state(options["state"])
    if not 0 <= game_seed < 2**63:
        raise ValueError(f"game_seed must be 0 to 2**63-1, not {game_seed}")
    if index not in range(len(pool)):
        raise ValueError(
            "the option opponent is a place in the list of opponents, from 0 to "
            f"{len(pool) - 1}, not {index!r}"
        )
    return Start(origin, player, game_seed, pool[index], int(index))


def write_start(slot: int, start: Start, parts: list[bytes]) -> dict[str, Any]:
    """Return the fields for a start, and add any position of its to the parts."""
    fields: dict[str, Any] = {"slot": slot, "player": start.player}
    fields["seed"] = start.game_seed
    if callable(start.opponent):
        fields["policy"] = name_of(start.opponent)
    else:
        fields["bot"] = start.opponent
    if isinstance(start.origin, int):
        return {**fields, "map_index": start.origin}
    if isinstance(start.origin, str):
        return {**fields, "map_name": start.origin}
    parts.extend(write_states([start.origin]))
    return {**fields, "part": len(parts) - 1}
