"""One game at a time, with both players."""

import importlib.util
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from gymnasium import spaces
from gymnasium.utils import seeding
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from ._actions import Mask
from ._games import RENDERING, Frame, Games, Maps, Update, check_render_mode
from ._layout import Layout, Shapes
from ._observations import Observation, pick
from ._opponents import StrPath
from ._result import warn_of_forfeits
from ._state import State

if TYPE_CHECKING or importlib.util.find_spec("pettingzoo") is None:
    ParallelEnv = object
else:
    from pettingzoo import ParallelEnv

_Infos: TypeAlias = dict[str, dict[str, Any]]

_ROWS = {"player_1": 0, "player_2": 1}


class PlanetWarsParallelEnv(ParallelEnv):
    """A game between "player_1" and "player_2", with PettingZoo's parallel interface.

    Each sees the game from its own side, so one policy can play both. The arguments are
    as for PlanetWarsEnv. It is a pettingzoo.ParallelEnv where that is installed.
    """

    metadata: dict[str, Any] = {"name": "planetwars_v0", **RENDERING}

    def __init__(
        self,
        *,
        maps: Maps = "all",
        turns: int | None = None,
        render_mode: str | None = None,
        **shapes: Unpack[Shapes],
    ) -> None:
        self.render_mode = check_render_mode(render_mode)
        layout = Layout(**shapes)
        self._layout = layout
        self._games = Games(layout, slots=1, maps=maps, turns=turns, self_play=True)
        self._random, _ = seeding.np_random()
        self.possible_agents = list(_ROWS)
        self.agents: list[str] = []
        self.observation_spaces = {a: layout.view.space() for a in _ROWS}
        self.action_spaces = {agent: layout.form.space() for agent in _ROWS}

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
        self.agents = list(_ROWS)
        infos = {agent: {"map": update.infos[0]["map"]} for agent in _ROWS}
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
        if not isinstance(actions, Mapping) or actions.keys() != _ROWS.keys():
            raise ValueError(f"the actions must be a dict with the keys {self.agents}")
        both = [self._layout.form.check(actions[agent]) for agent in _ROWS]
        update = self._games.step(both, {})
        rewards = {agent: update.rewards.get(row, 0.0) for agent, row in _ROWS.items()}
        if update.results:
            self.agents = []
        warn_of_forfeits(update.results.values())
        terminated = dict.fromkeys(_ROWS, not self.agents)
        truncated = dict.fromkeys(_ROWS, False)
        infos = {agent: dict(update.infos.get(0, {})) for agent in _ROWS}
        return _observations(update), rewards, terminated, truncated, infos

    def save_state(self) -> State:
        """Return the present position, from player_1's side."""
        return self._games.save_states()[0]

    def save_replay(self, path: StrPath) -> None:
        """Save an episode, as PlanetWarsEnv.save_replay does."""
        self._games.save_replay(path, 0)

    def action_masks(self) -> dict[str, Mask]:
        """Return PlanetWarsEnv.action_masks for each agent."""
        return dict(zip(_ROWS, self._games.action_masks()))

    def render(self) -> Frame | None:
        """Return a picture of the present position, if there is a render_mode."""
        return self._games.render(0) if self.render_mode else None

    def close(self) -> None:
        self._games.close()


def _observations(update: Update) -> dict[str, Observation]:
    return {agent: pick(update.observations, row) for agent, row in _ROWS.items()}
