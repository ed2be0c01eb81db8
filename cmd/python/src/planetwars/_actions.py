"""The three forms of action: their spaces, masks, and form in a message."""

import abc
import enum
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._observations import Column, Observation

Actions: TypeAlias = ArrayLike | Sequence[ArrayLike]
Mask: TypeAlias = NDArray[np.bool_]

_WHOLE_SHARE = 10


class Amount(enum.IntEnum):
    """The named amounts of an order, with orders_per_planet.

    An amount of 0 to 10 is so many ships, and 11 to 19 are 20, 30 and so on to 100.
    """

    HALF = 20
    SPARE = 21
    NEEDED = 22
    ALL = 23


class Form(abc.ABC):
    """One way to write a turn's orders."""

    @abc.abstractmethod
    def space(self) -> spaces.Space[Any]: ...

    @abc.abstractmethod
    def check(self, action: ArrayLike) -> NDArray[np.int64]:
        """Return one action as an array of the right shape."""

    @abc.abstractmethod
    def write(self, actions: Actions, count: int) -> list[bytes]:
        """Return the two parts of a message for a batch of so many."""

    @abc.abstractmethod
    def read(self, parts: Sequence[memoryview]) -> Any:
        """Return the batch in the first two parts of a message."""

    @abc.abstractmethod
    def waiting(self, count: int) -> Any:
        """Return a batch that gives no orders."""

    @abc.abstractmethod
    def masks(self, seen: Observation) -> Mask: ...


class RawOrders(Form):
    """Any number of rows of source, destination and ships."""

    def __init__(self, planets: int) -> None:
        self._planets = planets

    def space(self) -> spaces.Space[Any]:
        most = np.array([self._planets - 1, self._planets - 1, 2**40])
        return spaces.Sequence(spaces.Box(0, most, dtype=np.int64), stack=True)

    def check(self, action: ArrayLike) -> NDArray[np.int64]:
        orders = _integers(action)
        if orders.shape == (0,):
            return orders.reshape(0, 3)
        if orders.ndim != 2 or orders.shape[1] != 3:
            raise ValueError(
                "raw orders must have the shape (n, 3), with a row of source, "
                f"destination and ships for each, not {orders.shape}"
            )
        return orders

    def write(self, actions: Any, count: int) -> list[bytes]:
        batch = [self.check(action).tobytes() for action in actions]
        if len(batch) != count:
            raise ValueError(f"there must be {count} actions, not {len(batch)}")
        return [np.array(list(map(len, batch)), "<u4").tobytes(), b"".join(batch)]

    def read(self, parts: Sequence[memoryview]) -> list[NDArray[np.int64]]:
        orders = np.frombuffer(parts[1], "<i8").reshape(-1, 3).copy()
        ends = np.frombuffer(parts[0], "<u4").cumsum() // (3 * orders.itemsize)
        return np.split(orders, ends.astype(np.intp))[:-1]

    def waiting(self, count: int) -> list[ArrayLike]:
        return [[]] * count

    def masks(self, seen: Observation) -> Mask:
        raise ValueError("raw orders have no masks: use orders_per_planet")


class _Choices(Form):
    """A flat MultiDiscrete, as learning libraries take no other."""

    def __init__(self, planets: int, choices: list[int], meaning: str) -> None:
        self._planets = planets
        self._choices = np.array(choices, "<u8")
        self._meaning = meaning

    def space(self) -> spaces.Space[Any]:
        return spaces.MultiDiscrete(self._choices)

    def check(self, action: ArrayLike) -> NDArray[np.int64]:
        return self._shaped(action, ())

    def write(self, actions: Actions, count: int) -> list[bytes]:
        numbers = self._shaped(actions, (count,))
        wrong = numbers.view("<u8") >= self._choices  # A negative number is huge.
        if np.count_nonzero(wrong):
            row, place = np.argwhere(wrong)[0]
            raise ValueError(
                f"{self._name(place)} must be 0 to {self._choices[place] - 1}, "
                f"not {numbers[row, place]}: an action has {self._meaning}"
            )
        length = (2 * len(self._choices)).to_bytes(4, "little")
        return [length * count, numbers.astype("<u2").tobytes()]

    def read(self, parts: Sequence[memoryview]) -> NDArray[np.int64]:
        numbers = np.frombuffer(parts[1], "<u2").astype(np.int64)
        return numbers.reshape(-1, len(self._choices))

    def waiting(self, count: int) -> NDArray[np.int64]:
        return np.zeros((count, len(self._choices)), np.int64)

    def _shaped(self, actions: Actions, batch: tuple[int, ...]) -> NDArray[np.int64]:
        numbers, shape = _integers(actions), (*batch, len(self._choices))
        if batch == numbers.shape == (0,):
            return numbers.reshape(shape)
        if numbers.shape != shape:
            raise ValueError(
                f"{'the actions' if batch else 'an action'} must have the shape "
                f"{shape}, not {numbers.shape}: {self._meaning}"
            )
        return numbers

    def _allowed(self, seen: Observation, amounts: int) -> tuple[Mask, Mask]:
        """Return each planet's targets and amounts. It waits by aiming 0 at itself."""
        planets = seen["planets"]  # Feature has these two columns where Column does.
        sends = (planets[..., Column.MINE] > 0) & (planets[..., Column.SHIPS] > 0)
        targets = sends[..., None] & (seen["mask"] > 0)[..., None, :]
        targets |= np.eye(self._planets, dtype=bool)
        return targets, sends[..., None] | (np.arange(amounts) == 0)

    @abc.abstractmethod
    def _name(self, place: int) -> str:
        """Say what an action's number at some place is."""


class Shares(_Choices):
    """A target for each planet, and then the tenths of its ships that each sends."""

    def __init__(self, planets: int) -> None:
        choices = [planets] * planets + [_WHOLE_SHARE + 1] * planets
        meaning = f"a target for each of {planets} planets, then the tenths each sends"
        super().__init__(planets, choices, meaning)

    def masks(self, seen: Observation) -> Mask:
        flat = [_flatten(mask, 2) for mask in self._allowed(seen, _WHOLE_SHARE + 1)]
        return np.concatenate(flat, axis=-1)

    def _name(self, place: int) -> str:
        is_share, planet = divmod(place, self._planets)
        return f"planet {planet}'s {'share' if is_share else 'target'}"


class Slots(_Choices):
    """A few orders for each planet, each a target and then an amount."""

    def __init__(self, planets: int, per_planet: int) -> None:
        self._per_planet = per_planet
        choices = [planets, Amount.ALL + 1] * (planets * per_planet)
        meaning = f"{per_planet} × (target, amount) for each of {planets} planets"
        super().__init__(planets, choices, meaning)

    def masks(self, seen: Observation) -> Mask:
        order = np.concatenate(self._allowed(seen, Amount.ALL + 1), axis=-1)
        return _flatten(order[..., None, :].repeat(self._per_planet, axis=-2), 3)

    def _name(self, place: int) -> str:
        planet = place // (2 * self._per_planet)
        return f"planet {planet}'s {'amount' if place % 2 else 'target'}"


def action_masks(
    observation: Observation, *, orders_per_planet: int | None = None
) -> Mask:
    """Return what an environment's action_masks() would, for any observation or batch.

    The observation must be as the environment gave it, and not normalized.
    """
    planets = observation["mask"].shape[-1]
    if orders_per_planet is None:
        return Shares(planets).masks(observation)
    return Slots(planets, orders_per_planet).masks(observation)


def _flatten(mask: Mask, axes: int) -> Mask:
    """Join the last few axes."""
    return mask.reshape(*mask.shape[:-axes], int(np.prod(mask.shape[-axes:])))


def _integers(actions: Actions) -> NDArray[np.int64]:
    try:
        numbers = np.asarray(actions)
    except ValueError as error:
        raise ValueError("an action's rows must be of one length") from error
    if numbers.size > 0 and numbers.dtype.kind not in "iu":
        raise ValueError(f"an action must be an array of integers, not {numbers.dtype}")
    return numbers.astype("<i8", copy=False)
