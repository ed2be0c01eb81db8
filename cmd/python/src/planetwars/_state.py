"""A position, as a value."""

import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

_REWARD_BY_WINNER = (0.0, 1.0, -1.0)


@dataclass(frozen=True)
class State:
    """A whole position, from the side of the player who saved it.

    It never changes, and belongs to no process: it can be compared, hashed, pickled,
    and given to any environment or Simulator.
    """

    turns_left: int
    outcome: float | None
    """1 if that player has won, -1 if it has lost, 0 in a draw, and None until then."""
    _encoded: bytes = field(repr=False)


def read_states(parts: Sequence[memoryview]) -> list[State]:
    summaries = struct.iter_unpack("<3i", parts[0])
    return [
        State(turns_left, _REWARD_BY_WINNER[winner] if over else None, bytes(encoded))
        for (turns_left, over, winner), encoded in zip(summaries, parts[1:])
    ]


def write_states(states: Iterable[State]) -> list[bytes]:
    if isinstance(states, State):
        raise TypeError("this takes a batch of states: write [state]")
    return [check_state(state)._encoded for state in states]


def check_state(state: object) -> State:
    if not isinstance(state, State):
        raise TypeError(f"a planetwars.State is needed, not {type(state).__name__}")
    return state
