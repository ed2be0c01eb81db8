"""How the bot hears from planetwars: its parameters, and each turn's state."""

import os
import re
import sys
from typing import Callable, Iterable

from model import Fleet, Order, Planet, State


def param(name: str, default: float) -> float:
    """Return the number in PLANETWARS_PARAM_<name>, or default if that is not set."""
    variable = "PLANETWARS_PARAM_" + name
    text = os.environ.get(variable)
    if text is None:
        return float(default)
    if not re.fullmatch(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)", text):
        sys.exit(f'{variable} is "{text}", not a number such as 12, -3 or 1.25')
    return float(text)


def play(choose_orders: Callable[[State], Iterable[Order]]) -> None:
    """Answer each state on stdin with orders on stdout, until the game ends."""
    state = State([], [])
    for line in sys.stdin:
        kind, *fields = line.split() or [""]
        if kind == "P":
            x, y = map(float, fields[:2])
            numbers = map(int, fields[2:])
            state.planets.append(Planet(len(state.planets), x, y, *numbers))
        elif kind == "F":
            state.fleets.append(Fleet(*map(int, fields)))
        elif kind == "go":
            for order in choose_orders(state):
                print(*order)
            print("go", flush=True)
            state = State([], [])
