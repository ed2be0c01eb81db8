"""The forward model."""

import os
from collections.abc import Sequence

from ._arrays import HORIZON, MAX_PLANETS, Actions, Layout, Observation
from ._engine import Engine, turn_limit
from ._state import State, read_states, write_states


class Simulator:
    """Steps any states, in batches, for tree search. It keeps none of them.

    The arguments are as for PlanetWarsEnv.
    """

    def __init__(
        self,
        *,
        max_planets: int = MAX_PLANETS,
        horizon: int = HORIZON,
        raw_orders: bool = False,
    ) -> None:
        self._layout = Layout(max_planets, horizon, raw_orders)
        self._engine = Engine(self._layout.settings())

    def load(self, map: str | os.PathLike[str], *, turns: int | None = None) -> State:
        """Return the start of a map, such as "map72" or a file, as player 1 sees it."""
        reply = self._engine.ask("load", map=os.fspath(map), turns=turn_limit(turns))
        return read_states(reply.parts)[0]

    def step(
        self, states: Sequence[State], actions: Actions, enemy_actions: Actions
    ) -> list[State]:
        """Return each state after a turn, given an action of each player for each.

        A state whose game is over stays as it is. An illegal raw order is a ValueError.
        """
        encoded = write_states(states)
        mine = self._layout.write_actions(actions, len(encoded))
        theirs = self._layout.write_actions(enemy_actions, len(encoded))
        both = [first + second for first, second in zip(mine, theirs)]
        return read_states(self._engine.ask("advance", both + encoded).parts)

    def observe(self, states: Sequence[State], *, enemy: bool = False) -> Observation:
        """Return a batch of what each state's own player, or its enemy, sees."""
        reply = self._engine.ask("observe", write_states(states), enemy=bool(enemy))
        return self._layout.read_observations(reply.parts)

    def close(self) -> None:
        """Stop the engine. Another call to any other method starts it again."""
        self._engine.close()

    def __enter__(self) -> "Simulator":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
