"""The arguments that decide the shapes of observations and actions."""

import operator
from typing import Any, Literal, TypedDict

from ._actions import Form, RawOrders, Shares, Slots
from ._observations import FeatureView, RawView, View

_MOST_PLANETS = 1000
_MOST_ORDERS = 32


class Shapes(TypedDict, total=False):
    """The keywords of Layout, which every environment, Simulator and so on takes."""

    observation: Literal["raw", "features"]
    max_planets: int
    horizon: int
    orders_per_planet: int | None
    raw_orders: bool


class Layout:
    """A kind of observation, and a form of action."""

    def __init__(
        self,
        *,
        observation: Literal["raw", "features"] = "raw",
        max_planets: int = 30,
        horizon: int = 32,
        orders_per_planet: int | None = None,
        raw_orders: bool = False,
    ) -> None:
        planets = _count("max_planets", max_planets, _MOST_PLANETS)
        self.max_planets = planets
        self.settings: dict[str, Any] = {
            "features": observation == "features",
            "max_planets": planets,
            "horizon": operator.index(horizon),
            "raw_orders": bool(raw_orders),
        }

        self.view: View
        if observation == "features":
            self.view = FeatureView(planets)
        elif observation == "raw":
            self.view = RawView(planets, horizon)
        else:
            raise ValueError(f'observation is "raw" or "features", not {observation!r}')

        self.form: Form
        if orders_per_planet is None:
            self.form = RawOrders(planets) if raw_orders else Shares(planets)
        elif raw_orders:
            raise ValueError("give raw_orders or orders_per_planet, not both")
        else:
            slots = _count("orders_per_planet", orders_per_planet, _MOST_ORDERS)
            self.settings["orders_per_planet"] = slots
            self.form = Slots(planets, slots)


def _count(name: str, value: int, most: int) -> int:
    if not 1 <= operator.index(value) <= most:
        raise ValueError(f"{name} must be 1 to {most}, not {value}")
    return operator.index(value)
