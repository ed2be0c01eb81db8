"""A Planet Wars bot. Change choose_orders; the rest speaks the protocol.

Stdout is for orders only. Print anything else with file=sys.stderr: it is
kept in the replay, turn by turn.
"""

import math
import sys
from typing import Iterator, NamedTuple

NEUTRAL, ME, ENEMY = 0, 1, 2
RESERVE = 10  # ships that stay at home


class Planet(NamedTuple):
    id: int
    x: float
    y: float
    owner: int
    ships: int
    growth: int


class Fleet(NamedTuple):
    owner: int
    ships: int
    source: int
    destination: int
    trip: int
    remaining: int


class Order(NamedTuple):
    source: int
    destination: int
    ships: int


def distance(a: Planet, b: Planet) -> int:
    """Return the turns that a fleet takes between two planets."""
    dx, dy = a.x - b.x, a.y - b.y
    return math.ceil(math.sqrt(dx * dx + dy * dy))


def ships_needed(source: Planet, target: Planet) -> int:
    """Return the ships that take a target, if nobody else lands first."""
    growth = target.growth if target.owner == ENEMY else 0
    return target.ships + growth * distance(source, target) + 1


def appeal(source: Planet, target: Planet) -> float:
    """Return a target's growth for its cost in ships and time."""
    cost = ships_needed(source, target) + 5 * distance(source, target)
    return target.growth / cost


def choose_orders(planets: list[Planet], fleets: list[Fleet]) -> Iterator[Order]:
    """Have each of our planets attack the best target that it can afford."""
    claimed = {f.destination for f in fleets if f.owner == ME}
    for source in (p for p in planets if p.owner == ME):
        targets = [
            p
            for p in planets
            if p.owner != ME
            and p.id not in claimed
            and ships_needed(source, p) <= source.ships - RESERVE
        ]
        if targets:
            target = max(targets, key=lambda p: appeal(source, p))
            claimed.add(target.id)
            yield Order(source.id, target.id, ships_needed(source, target))


def main() -> None:
    planets: list[Planet] = []
    fleets: list[Fleet] = []
    for line in sys.stdin:
        kind, *fields = line.split() or [""]
        if kind == "P":
            x, y = map(float, fields[:2])
            planets.append(Planet(len(planets), x, y, *map(int, fields[2:])))
        elif kind == "F":
            fleets.append(Fleet(*map(int, fields)))
        elif kind == "go":
            for order in choose_orders(planets, fleets):
                print(*order)
            print("go", flush=True)
            planets, fleets = [], []


if __name__ == "__main__":
    main()
