"""The rules of Planet Wars, for looking ahead."""

import math
from typing import Iterable, NamedTuple

NEUTRAL, ME, ENEMY = 0, 1, 2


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
    remaining: int  # turns until it lands


class Order(NamedTuple):
    source: int
    destination: int
    ships: int


class State(NamedTuple):
    planets: list[Planet]  # indexed by id
    fleets: list[Fleet]


def distance(a: Planet, b: Planet) -> int:
    """Return the turns that a fleet takes between two planets."""
    dx, dy = a.x - b.x, a.y - b.y
    return math.ceil(math.sqrt(dx * dx + dy * dy))


def launch(state: State, order: Order) -> None:
    """Change a state by sending a fleet, so that forecasts count it."""
    source, target = state.planets[order.source], state.planets[order.destination]
    if source.owner == NEUTRAL or not 0 <= order.ships <= source.ships:
        raise ValueError(f"planet {source.id} cannot send {order.ships} ships")
    if order.ships == 0 or source.id == target.id:
        return
    state.planets[source.id] = source._replace(ships=source.ships - order.ships)
    state.fleets.append(_fleet(source, target, order.ships))


def step(state: State, orders: Iterable[Order]) -> State:
    """Return the state a turn later, given the orders of both players."""
    sent = State(list(state.planets), list(state.fleets))
    for order in orders:
        launch(sent, order)
    return State(
        [future(p, sent.fleets, 1) for p in sent.planets],
        [f._replace(remaining=f.remaining - 1) for f in sent.fleets if f.remaining > 1],
    )


def future(planet: Planet, fleets: list[Fleet], turns: int) -> Planet:
    """Return a planet as it will be in some turns, if no more fleets are sent."""
    reached = 0
    for turn, after in battles(planet, fleets):
        if turn <= turns:
            reached, planet = turn, after
    return planet._replace(ships=_garrison(planet, turns - reached))


def battles(planet: Planet, fleets: list[Fleet]) -> list[tuple[int, Planet]]:
    """Return each turn on which fleets land on a planet, and the planet after it."""
    landings: dict[int, list[int]] = {}
    for f in fleets:
        if f.destination == planet.id:
            landings.setdefault(f.remaining, [0, 0, 0])[f.owner] += f.ships
    results = []
    reached = 0
    for turn, forces in sorted(landings.items()):
        planet = _fought(planet, turn - reached, forces)
        reached = turn
        results.append((turn, planet))
    return results


def ships_needed(source: Planet, target: Planet, fleets: list[Fleet]) -> int:
    """Return the fewest ships that the owner of source must send now to have
    target once every fleet has landed: 0 if it will be theirs anyway."""
    trip = distance(source, target)
    inbound = [f for f in fleets if f.destination == target.id]
    if not inbound:
        return 0 if target.owner == source.owner else _garrison(target, trip) + 1
    ships = 0
    while True:
        results = battles(target, inbound + [_fleet(source, target, ships)])
        _, settled = results[-1]
        if settled.owner == source.owner:
            return ships
        # No battle changes sides until the extra ships match its survivors.
        ships += max(1, min(after.ships for turn, after in results if turn >= trip))


def _fleet(source: Planet, target: Planet, ships: int) -> Fleet:
    trip = distance(source, target)
    return Fleet(source.owner, ships, source.id, target.id, trip, trip)


def _garrison(planet: Planet, turns: int) -> int:
    """Return a planet's ships after some turns without a battle."""
    return planet.ships + (0 if planet.owner == NEUTRAL else planet.growth * turns)


def _fought(planet: Planet, turns: int, landing: list[int]) -> Planet:
    """Return a planet after ships, listed by owner, land on it in some turns. The
    largest force wins, less the second largest. In a tie it does not change hands."""
    forces = list(landing)
    forces[planet.owner] += _garrison(planet, turns)
    _, second, first = sorted(forces)
    owner = planet.owner if first == second else forces.index(first)
    return Planet(planet.id, planet.x, planet.y, owner, first - second, planet.growth)
