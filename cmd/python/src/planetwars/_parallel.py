"""One game at a time, with both players."""

import warnings
from collections.abc import Mapping
from typing import Any, TypeAlias

from gymnasium import spaces
from gymnasium.utils import seeding
from numpy.typing import ArrayLike

from ._arrays import HORIZON, MAX_PLANETS, Layout, Observation, pick
from ._games import Games, Maps, StrPath, Update, refuse_rendering
from ._result import reward, warn_of_forfeits
from ._state import State

_Infos: TypeAlias = dict[str, dict[str, Any]]

_PLAYERS = {"player_1": 1, "player_2": 2}


class PlanetWarsParallelEnv:
    """A game between "player_1" and "player_2", with PettingZoo's parallel interface.

    Each sees the game from its own side, so one policy can play both. The arguments are
    as for PlanetWarsEnv. It does not need PettingZoo itself.
    """

    metadata: dict[str, Any] = {"name": "planetwars_v0", "render_modes": []}

    def __init__(
        self,
        *,
        maps: Maps = "all",
        turns: int | None = None,
        max_planets: int = MAX_PLANETS,
        horizon: int = HORIZON,
        raw_orders: bool = False,
        render_mode: None = None,
    ) -> None:
        refuse_rendering(render_mode)
        layout = Layout(max_planets, horizon, raw_orders)
        self._layout = layout
        self._games = Games(layout, slots=1, maps=maps, turns=turns, self_play=True)
        self._random, _ = seeding.np_random()
        self.render_mode = render_mode
        self.possible_agents = list(_PLAYERS)
        self.agents: list[str] = []
        self.observation_spaces = {a: layout.observation_space() for a in _PLAYERS}
        self.action_spaces = {agent: layout.action_space() for agent in _PLAYERS}

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "PlanetWarsParallelEnv":
        return self

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], _Infos]:
        """Start an episode. The option "map" or "state" chooses where.

        A state's own side is player_1's.
        """
        if seed is not None:
            self._random, _ = seeding.np_random(seed)
        known = {}
        for name, value in (options or {}).items():
            if name in ("map", "state"):
                known[name] = value
            else:  # PettingZoo's own test requires that this is no error
                warnings.warn(f"reset has no option {name!r}", stacklevel=2)
        update = self._games.reset({0: self._games.draw(self._random, known)})
        self.agents = list(_PLAYERS)
        infos = {agent: {"map": update.infos[0]["map"]} for agent in _PLAYERS}
        return _observations(update), infos

    def step(self, actions: Mapping[str, ArrayLike]) -> tuple[
        dict[str, Observation],
        dict[str, float],
        dict[str, bool],
        dict[str, bool],
        _Infos,
    ]:
        """Play a turn. After the last, each info has a Result as its "result"."""
        self._games.check_steppable({})
        if not isinstance(actions, Mapping) or actions.keys() != _PLAYERS.keys():
            raise ValueError(f"the actions must be a dict with the keys {self.agents}")
        both = [self._layout.check_action(actions[agent]) for agent in _PLAYERS]
        update = self._games.step(both, {})
        rewards = dict.fromkeys(_PLAYERS, 0.0)
        if update.results:
            self.agents = []
            rewards = {a: reward(update.results[0], p) for a, p in _PLAYERS.items()}
        warn_of_forfeits(update.results.values())
        terminated = dict.fromkeys(_PLAYERS, not self.agents)
        truncated = dict.fromkeys(_PLAYERS, False)
        infos = {agent: dict(update.infos.get(0, {})) for agent in _PLAYERS}
        return _observations(update), rewards, terminated, truncated, infos

    def save_state(self) -> State:
        """Return the present position, from player_1's side."""
        return self._games.save_states()[0]

    def save_replay(self, path: StrPath) -> None:
        """Save an episode, as PlanetWarsEnv.save_replay does."""
        self._games.save_replay(path, 0)

    def render(self) -> None:
        """Do nothing. To watch an episode, use save_replay."""

    def close(self) -> None:
        self._games.close()


def _observations(update: Update) -> dict[str, Observation]:
    return {a: pick(update.observations, player - 1) for a, player in _PLAYERS.items()}
