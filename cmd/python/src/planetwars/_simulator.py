"""The forward model."""

from collections.abc import Sequence
from os import fspath
from typing import Any

from typing_extensions import Unpack

from ._actions import Actions
from ._engine import Engine, turn_limit
from ._layout import Layout, Shapes
from ._observations import Observation
from ._opponents import StrPath
from ._state import State, read_states, write_states


class Simulator:
    """Steps any states, in batches, for tree search and imitation. It keeps none.

    The arguments are those of PlanetWarsEnv that shape observations and actions.
    """

    def __init__(self, **shapes: Unpack[Shapes]) -> None:
        self._layout = Layout(**shapes)
        self._engine = Engine(self._layout.settings)

    def load(self, map: StrPath, *, turns: int | None = None) -> State:
        """Return the start of a map, such as "map72" or a file, as player 1 sees it."""
        reply = self._engine.ask("load", map=fspath(map), turns=turn_limit(turns))
        return read_states(reply.parts)[0]

    def step(
        self,
        states: Sequence[State],
        actions: Actions | str,
        enemy_actions: Actions | str,
    ) -> list[State]:
        """Return each state after a turn, given an action of each player for each.

        In place of either batch, a bundled bot such as "max2" plays its exact orders. A
        state whose game is over stays as it is. An illegal raw order is a ValueError.
        """
        encoded = write_states(states)
        bots, parts = [], []
        for player in (actions, enemy_actions):
            bots.append(player if isinstance(player, str) else None)
            if not isinstance(player, str):
                parts += self._layout.form.write(player, len(encoded))
        reply = self._engine.ask("advance", parts + encoded, players=bots)
        return read_states(reply.parts)

    def observe(self, states: Sequence[State], *, enemy: bool = False) -> Observation:
        """Return a batch of what each state's own player, or its enemy, sees."""
        reply = self._engine.ask("observe", write_states(states), enemy=bool(enemy))
        return self._layout.view.read(reply.parts, {})

    def label(self, states: Sequence[State], bot: str, *, enemy: bool = False) -> Any:
        """Return the batch of actions that come nearest to a bundled bot's orders.

        The bot may have flags, as in "champion --level 4". It meets each state afresh,
        and waits where the game is over.
        """
        encoded = write_states(states)
        reply = self._engine.ask("label", encoded, bot=bot, enemy=bool(enemy))
        return self._layout.form.read(reply.parts)

    def close(self) -> None:
        """Stop the engine. Another call to any other method starts it again."""
        self._engine.close()

    def __enter__(self) -> "Simulator":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
