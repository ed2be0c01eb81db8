"""One game at a time, against a bot."""

from typing import Any

import gymnasium
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from ._actions import Mask
from ._games import RENDERING, Games, Maps, check_render_mode
from ._layout import Layout, Shapes
from ._observations import Observation, pick
from ._opponents import Opponents, StrPath
from ._result import warn_of_forfeits
from ._state import State


class PlanetWarsEnv(gymnasium.Env[Observation, ArrayLike]):
    """What gymnasium.make("PlanetWars-v0") makes.

    The reward is 0 until the game ends, and then 1 for a win, -1 for a loss and 0 for a
    draw. The turn limit is part of the game, so an episode is never truncated.

    Args:
        opponent: A bot as playgame takes it, a function from a batch of observations to
            their actions, or None for one that gives no orders. Each episode draws from
            a list of those.
        maps: What each episode's map is drawn from, as --maps takes it, or a list.
        turns: The turn limit. It is 200 unless the map has its own.
        turn_time: The seconds that a bot is told that it has for a turn. It forfeits 10
            seconds after that. With 0 there is no limit.
        sandbox: Whether to confine an opponent from disk, as --sandbox does.
        render_mode: None or "rgb_array".
        observation: "raw", the default, or "features", with the columns of Feature.
        max_planets: The size of the arrays, by default 30. A larger map is refused.
        horizon: The turns that a raw observation's "arrivals" covers, by default 32.
        orders_per_planet: If given, an action has so many pairs of a target and an
            Amount for each planet. By default it has a target for each planet, and then
            the tenths of its ships that each sends.
        raw_orders: Whether an action is instead rows of source, destination and ships.
    """

    metadata = {**RENDERING}

    def __init__(
        self,
        *,
        opponent: Opponents = "max2",
        maps: Maps = "all",
        turns: int | None = None,
        turn_time: float = 1.0,
        sandbox: bool = False,
        render_mode: str | None = None,
        **shapes: Unpack[Shapes],
    ) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._layout = Layout(**shapes)
        self._games = Games(
            self._layout,
            slots=1,
            maps=maps,
            turns=turns,
            opponent=opponent,
            turn_time=turn_time,
            sandbox=sandbox,
        )
        self.observation_space = self._layout.view.space()
        self.action_space = self._layout.form.space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode. It draws a "map", "player", "game_seed" and "opponent".

        The info has those four, and options of the same names choose them. The opponent
        is a place in the list. In place of a map, the option "state" gives a State to
        play on from.
        """
        super().reset(seed=seed)
        update = self._games.reset({0: self._games.draw(self.np_random, options or {})})
        return pick(update.observations, 0), update.infos[0]

    def step(
        self, action: ArrayLike
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play a turn. After the last, the info has a Result as its "result"."""
        update = self._games.step([self._layout.form.check(action)], {})
        warn_of_forfeits(update.results.values())
        observation = pick(update.observations, 0)
        if not update.results:
            return observation, 0.0, False, False, {}
        return observation, update.rewards[0], True, False, update.infos[0]

    def set_opponent(self, opponent: Opponents) -> None:
        """Change the opponent, or their list, from the next episode on."""
        self._games.set_opponent(opponent)

    def action_masks(self) -> Mask:
        """Return the sensible choices for each number of an action, end to end."""
        mask: Mask = self._games.action_masks()[0]
        return mask

    def render(self) -> Any:
        """Return a picture of the present position, if there is a render_mode."""
        return self._games.render(0) if self.render_mode else None

    def save_state(self) -> State:
        """Return the present position, from the agent's side."""
        return self._games.save_states()[0]

    def save_replay(self, path: StrPath) -> None:
        """Save the latest episode in which a turn was played.

        The file is a page to watch if its name ends in .html, compressed if in .gz, and
        otherwise JSON. An unfinished episode is saved as a forfeit by the agent.
        """
        self._games.save_replay(path, 0)

    def close(self) -> None:
        self._games.close()
