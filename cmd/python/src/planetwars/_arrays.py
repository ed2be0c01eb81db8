"""Observations and actions: their spaces, and their form in a message."""

import enum
import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

Observation: TypeAlias = dict[str, NDArray[Any]]
"""A player's view: "planets", "distances", "arrivals", "mask" and "turns_left"."""

Actions: TypeAlias = ArrayLike | Sequence[ArrayLike]

MAX_PLANETS = 30
HORIZON = 32

_WHOLE_SHARE = 10
_HUGE = float(np.finfo(np.float32).max)  # Gymnasium warns of an infinite bound
_FLEET = np.dtype([("index", "<u4"), ("ships", "<f4")])


class Column(enum.IntEnum):
    """The columns of observation["planets"]. Of the first three, the owner's is 1."""

    MINE = 0
    ENEMY = 1
    NEUTRAL = 2
    SHIPS = 3
    GROWTH = 4
    X = 5
    Y = 6


class Layout:
    """The shapes of the arrays."""

    def __init__(self, max_planets: int, horizon: int, raw_orders: bool) -> None:
        self.max_planets = operator.index(max_planets)
        self.horizon = operator.index(horizon)
        self.raw_orders = bool(raw_orders)

    def settings(self) -> dict[str, Any]:
        return {
            "max_planets": self.max_planets,
            "horizon": self.horizon,
            "raw_orders": self.raw_orders,
        }

    def observation_space(self) -> spaces.Space[Observation]:
        planets = self.max_planets
        low = np.zeros((planets, len(Column)), np.float32)
        low[:, [Column.X, Column.Y]] = -_HUGE
        high = np.full_like(low, _HUGE)
        high[:, [Column.MINE, Column.ENEMY, Column.NEUTRAL]] = 1
        return spaces.Dict(
            {
                "planets": spaces.Box(low, high),
                "distances": spaces.Box(0, _HUGE, (planets, planets)),
                "arrivals": spaces.Box(0, _HUGE, (planets, self.horizon, 2)),
                "mask": spaces.MultiBinary(planets),
                "turns_left": spaces.Box(0, _HUGE, (1,)),
            }
        )

    def action_space(self) -> spaces.Space[Any]:
        planets = self.max_planets
        if self.raw_orders:
            most = np.array([planets - 1, planets - 1, 2**40])
            return spaces.Sequence(spaces.Box(0, most, dtype=np.int64), stack=True)
        # It is flat because learning libraries take no other MultiDiscrete.
        return spaces.MultiDiscrete([planets] * planets + [_WHOLE_SHARE + 1] * planets)

    def read_observations(self, parts: Sequence[memoryview]) -> Observation:
        """Return a batch in new arrays, with as many distances as the parts have."""
        planets, mask, turns_left, distances, *fleets = parts
        count, size = len(mask) // self.max_planets, self.max_planets
        arrivals = np.zeros(count * size * self.horizon * 2, np.float32)
        for part in fleets:
            landings = np.frombuffer(part, _FLEET)
            places = landings["index"].astype(np.intp)
            np.add.at(arrivals, places, landings["ships"].copy())
        return {
            "arrivals": arrivals.reshape(count, size, self.horizon, 2),
            "distances": _floats(distances, "<u2").reshape(-1, size, size),
            "mask": np.frombuffer(mask, np.int8).reshape(count, size).copy(),
            "planets": _floats(planets, "<f4").reshape(count, size, len(Column)),
            "turns_left": _floats(turns_left, "<f4").reshape(count, 1),
        }

    def check_action(self, action: ArrayLike) -> NDArray[np.int64]:
        """Return one action as an array of the right shape."""
        if not self.raw_orders:
            return self._check_shares(action, ())
        orders = _integers(action)
        if orders.shape == (0,):
            return orders.reshape(0, 3)
        if orders.ndim != 2 or orders.shape[1] != 3:
            raise ValueError(
                "raw orders must have the shape (n, 3), with a row of source, "
                f"destination and ships for each, not {orders.shape}"
            )
        return orders

    def write_actions(self, actions: Actions, count: int) -> list[bytes]:
        """Return the two parts for a batch of so many. The engine checks the values."""
        if self.raw_orders or count == 0:
            batch = [self.check_action(action) for action in _items(actions, count)]
            lengths = np.array([orders.size for orders in batch], "<i8")
            return [lengths.tobytes(), b"".join(orders.tobytes() for orders in batch)]
        lengths = np.full(count, 2 * self.max_planets, "<i8")
        return [lengths.tobytes(), self._check_shares(actions, (count,)).tobytes()]

    def _check_shares(self, actions: Actions, batch: tuple[int, ...]) -> NDArray[Any]:
        numbers = _integers(actions)
        shape = (*batch, 2 * self.max_planets)
        if numbers.shape != shape:
            raise ValueError(
                f"{'the actions' if batch else 'an action'} must have the shape "
                f"{shape}, not {numbers.shape}: a target for each of "
                f"{self.max_planets} planets, then a share for each"
            )
        return numbers


def pick(observations: Observation, index: int) -> Observation:
    """Return one observation of a batch."""
    return {key: array[index] for key, array in observations.items()}


def _floats(part: memoryview, dtype: str) -> NDArray[np.float32]:
    return np.frombuffer(part, dtype).astype(np.float32)


def _integers(actions: Actions) -> NDArray[np.int64]:
    try:
        numbers = np.asarray(actions)
    except ValueError as error:
        raise ValueError("an action's rows must be of one length") from error
    if numbers.size > 0 and numbers.dtype.kind not in "iu":
        raise ValueError(f"an action must be an array of integers, not {numbers.dtype}")
    return numbers.astype("<i8", copy=False)


def _items(actions: Any, count: int) -> list[ArrayLike]:
    items = list(actions)
    if len(items) != count:
        raise ValueError(f"there must be {count} actions, not {len(items)}")
    return items
