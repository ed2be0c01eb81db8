"""A Planet Wars bot. Change choose_orders; model.py helps it to look ahead.

Stdout is for orders only. Print anything else with file=sys.stderr: it is
kept in the replay, turn by turn, as is what notes.py draws on the board.
"""

from typing import Optional

import notes
from model import ME, Order, Planet, State, distance, launch, ships_needed
from protocol import param, play

# `planetwars tune` can find better values for these.
RESERVE = param("RESERVE", 10)  # ships that stay at home
REACH = param("REACH", 9)  # the longest trip, in turns


def best_order(state: State, source: Planet) -> Optional[Order]:
    """Return the order that buys the most growth for its ships and time."""
    spare = source.ships - max(RESERVE, 0)
    best, best_appeal = None, 0.0
    cheapest: Optional[Order] = None  # of those that it cannot yet afford
    for target in state.planets:
        if target.owner == ME:
            continue
        trip = distance(source, target)
        if trip > REACH:
            continue
        ships = ships_needed(source, target, state.fleets)
        appeal = target.growth / (ships + 5 * trip)
        if 0 < ships <= spare and appeal > best_appeal:
            best, best_appeal = Order(source.id, target.id, ships), appeal
        if ships > spare and (not cheapest or ships < cheapest.ships):
            cheapest = Order(source.id, target.id, ships)
    if shown := best or cheapest:
        notes.arrow(shown.source, shown.destination, f"needs {shown.ships}")
    return best


def choose_orders(state: State) -> list[Order]:
    """Have each of our planets give its best order."""
    orders = []
    for source in state.planets:
        if source.owner != ME or source.ships <= RESERVE:
            continue
        order = best_order(state, source)
        if order:
            launch(state, order)  # so that the next planet knows of this fleet
            orders.append(order)
    return orders


if __name__ == "__main__":
    play(choose_orders)
