"""The two kinds of observation: their spaces, and their form in a message."""

import abc
import enum
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

Observation: TypeAlias = dict[str, NDArray[Any]]
"""A player's view, or a batch of them. "planets" has a row for each planet."""

_HUGE = float(np.finfo(np.float32).max)  # Gymnasium warns of an infinite bound.
_FLEET = np.dtype([("index", "<u4"), ("ships", "<f4")])
_FEATURE_UNIT = np.float32(2**-15)


class Column(enum.IntEnum):
    """The columns of observation["planets"]. Of the first three, the owner's is 1."""

    MINE = 0
    ENEMY = 1
    NEUTRAL = 2
    SHIPS = 3
    GROWTH = 4
    X = 5
    Y = 6


class Feature(enum.IntEnum):
    """The columns of observation["planets"] with observation="features".

    Each is from 0 to 1. Ships are n / (n + 50), turns n / (n + 10), and growth
    n / (n + 5). The future is that of the fleets now in flight.
    """

    MINE = 0
    ENEMY = 1
    NEUTRAL = 2
    SHIPS = 3
    GROWTH = 4
    SPARE = 5
    FALLS_IN = 6
    FUTURE_SHIPS = 7
    FUTURE_MINE = 8
    FUTURE_ENEMY = 9
    MY_INCOMING = 10
    ENEMY_INCOMING = 11
    MY_TRIP = 12
    ENEMY_TRIP = 13
    MY_NEEDED = 14
    ENEMY_NEEDED = 15
    MY_NEAR_REACH = 16
    ENEMY_NEAR_REACH = 17
    MY_FAR_REACH = 18
    ENEMY_FAR_REACH = 19


class View(abc.ABC):
    """One kind of observation."""

    def __init__(self, planets: int) -> None:
        self._planets = planets

    def space(self) -> spaces.Space[Observation]:
        # Stable-Baselines3's VecNormalize takes nothing but boxes.
        mask = spaces.Box(0, 1, (self._planets,), np.int8)
        return spaces.Dict({"mask": mask, **self._boxes()})

    def read(self, parts: Sequence[memoryview], reused: Observation) -> Observation:
        """Return a batch, with as many distances as the parts have.

        Its arrays are those in reused, which it first replaces if they do not fit.
        """
        mask, distances, *rest = parts
        rows, size = len(mask) // self._planets, self._planets
        if not reused or len(reused["mask"]) != rows:
            reused["mask"] = np.empty((rows, size), np.int8)
            for key, shape in self._shapes().items():
                reused[key] = np.empty((rows, *shape), np.float32)
        _copy(reused["mask"], mask, "i1")
        self._fill(reused, rest)
        turns = np.frombuffer(distances, "<u2").reshape(-1, size, size)
        # The keys are in the order of the space's, as users may join the arrays.
        return dict(sorted({**reused, "distances": self._distances(turns)}.items()))

    @abc.abstractmethod
    def _boxes(self) -> dict[str, spaces.Box]: ...

    @abc.abstractmethod
    def _shapes(self) -> dict[str, tuple[int, ...]]:
        """Return those of the arrays that _fill fills."""

    @abc.abstractmethod
    def _fill(self, batch: Observation, parts: Sequence[memoryview]) -> None: ...

    @abc.abstractmethod
    def _distances(self, sent: NDArray[Any]) -> NDArray[np.float32]: ...


class RawView(View):
    """The position itself, unscaled."""

    def __init__(self, planets: int, horizon: int) -> None:
        super().__init__(planets)
        self._horizon = horizon

    def _shapes(self) -> dict[str, tuple[int, ...]]:
        return {
            "arrivals": (self._planets, self._horizon, 2),
            "planets": (self._planets, len(Column)),
            "turns_left": (1,),
        }

    def _boxes(self) -> dict[str, spaces.Box]:
        shapes = {**self._shapes(), "distances": (self._planets, self._planets)}
        low = np.zeros(shapes["planets"], np.float32)
        low[:, [Column.X, Column.Y]] = -_HUGE
        high = np.full_like(low, _HUGE)
        high[:, [Column.MINE, Column.ENEMY, Column.NEUTRAL]] = 1
        boxes = {key: spaces.Box(0, _HUGE, shape) for key, shape in shapes.items()}
        return {**boxes, "planets": spaces.Box(low, high)}

    def _fill(self, batch: Observation, parts: Sequence[memoryview]) -> None:
        planets, turns_left, *fleets = parts
        _copy(batch["planets"], planets, "<f4")
        _copy(batch["turns_left"], turns_left, "<f4")
        arrivals = batch["arrivals"].reshape(-1)
        arrivals.view(np.uint8).fill(0)  # NumPy clears bytes faster than floats.
        for part in fleets:
            landings = np.frombuffer(part, _FLEET)
            places = landings["index"].astype(np.intp)
            np.add.at(arrivals, places, landings["ships"].copy())

    def _distances(self, sent: NDArray[Any]) -> NDArray[np.float32]:
        return sent.astype(np.float32)


class FeatureView(View):
    """What the engine works out for a learner, all from 0 to 1."""

    def _shapes(self) -> dict[str, tuple[int, ...]]:
        planets = (self._planets, len(Feature))
        return {"planets": planets, "totals": (4,), "turns_left": (1,)}

    def _boxes(self) -> dict[str, spaces.Box]:
        shapes = {**self._shapes(), "distances": (self._planets, self._planets)}
        return {key: spaces.Box(0, 1, shape) for key, shape in shapes.items()}

    def _fill(self, batch: Observation, parts: Sequence[memoryview]) -> None:
        for key, part in zip(self._shapes(), parts, strict=True):
            _copy(batch[key], part, "<u2")
            batch[key] *= _FEATURE_UNIT

    def _distances(self, sent: NDArray[Any]) -> NDArray[np.float32]:
        return sent.astype(np.float32) * _FEATURE_UNIT


def pick(observations: Observation, index: Any) -> Observation:
    """Return one observation of a batch, or whatever else the index selects."""
    return {key: array[index] for key, array in observations.items()}


def _copy(array: NDArray[Any], part: memoryview, dtype: str) -> None:
    array[...] = np.ndarray(array.shape, dtype, part)
