"""One game at a time, against a bot."""

from typing import Any

import gymnasium
from numpy.typing import ArrayLike

from ._arrays import HORIZON, MAX_PLANETS, Layout, Observation, pick
from ._games import Games, Maps, StrPath, refuse_rendering
from ._result import warn_of_forfeits
from ._state import State


class PlanetWarsEnv(gymnasium.Env[Observation, ArrayLike]):
    """What gymnasium.make("PlanetWars-v0") makes.

    The reward is 0 until the game ends, and then 1 for a win, -1 for a loss and 0 for a
    draw. The turn limit is part of the game, so an episode is never truncated.

    Args:
        opponent: A bot as playgame takes it, or None for one that gives no orders.
        maps: What each episode's map is drawn from, as --maps takes it, or a list.
        turns: The turn limit. It is 200 unless the map has its own.
        max_planets: The size of the arrays. A larger map is a ValueError.
        horizon: The turns that "arrivals" covers. The last holds later ones too.
        raw_orders: Whether an action is rows of source, destination and ships, and not
            a target for each planet followed by the tenths of its ships to send.
        turn_time: The seconds that the opponent is told that it has for a turn. It
            forfeits 10 seconds after that. With 0 there is no limit.
        sandbox: Whether to confine an opponent from disk, as --sandbox does.
    """

    metadata = {"render_modes": []}

    def __init__(
        self,
        *,
        opponent: StrPath | None = "max2",
        maps: Maps = "all",
        turns: int | None = None,
        max_planets: int = MAX_PLANETS,
        horizon: int = HORIZON,
        raw_orders: bool = False,
        turn_time: float = 1.0,
        sandbox: bool = False,
        render_mode: None = None,
    ) -> None:
        refuse_rendering(render_mode)
        self._layout = Layout(max_planets, horizon, raw_orders)
        self._games = Games(
            self._layout,
            slots=1,
            maps=maps,
            turns=turns,
            opponent=opponent,
            turn_time=turn_time,
            sandbox=sandbox,
        )
        self.observation_space = self._layout.observation_space()
        self.action_space = self._layout.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode, with a "map", a "player" and a "game_seed" drawn at random.

        The info has those three, and options of the same names choose them. In place of
        a map, the option "state" gives a State to play on from.
        """
        super().reset(seed=seed)
        update = self._games.reset({0: self._games.draw(self.np_random, options or {})})
        return pick(update.observations, 0), update.infos[0]

    def step(
        self, action: ArrayLike
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play a turn. After the last, the info has a Result as its "result"."""
        update = self._games.step([self._layout.check_action(action)], {})
        warn_of_forfeits(update.results.values())
        observation = pick(update.observations, 0)
        if not update.results:
            return observation, 0.0, False, False, {}
        reward = self._games.reward(0, update.results[0])
        return observation, reward, True, False, update.infos[0]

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
