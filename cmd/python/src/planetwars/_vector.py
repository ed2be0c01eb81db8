"""Many games at once, in one engine."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._arrays import HORIZON, MAX_PLANETS, Actions, Layout, Observation
from ._games import Games, Maps, StrPath, Update, refuse_rendering
from ._result import warn_of_forfeits
from ._start import Start
from ._state import State


class PlanetWarsVectorEnv(VectorEnv[Observation, Actions, NDArray[Any]]):
    """What gymnasium.make_vec("PlanetWars-v0", num_envs) makes.

    It gives what a SyncVectorEnv of PlanetWarsEnv would, and takes that class's
    arguments. The step that ends an episode returns its last observation. The next
    ignores that environment's action, and returns the start of a new episode.
    """

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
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
        self.closed = True  # so that nothing is closed if this fails
        refuse_rendering(render_mode)
        layout = Layout(max_planets, horizon, raw_orders)
        self._games = Games(
            layout,
            slots=num_envs,
            maps=maps,
            turns=turns,
            opponent=opponent,
            turn_time=turn_time,
            sandbox=sandbox,
        )
        self.closed = False
        self.num_envs = num_envs
        self.single_observation_space = layout.observation_space()
        self.single_action_space = layout.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._randoms = [seeding.np_random()[0] for _ in range(num_envs)]
        self._next_starts: dict[int, Start] = {}  # kept if a step is refused

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Start episodes. One seed stands for seed, seed + 1 and so on.

        The options are those of PlanetWarsEnv.reset, each with one value or a list of
        one for each environment. "reset_mask" marks the only environments to reset.
        """
        if isinstance(seed, (int, np.integer)):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        seeds = self._for_each("seed", seed)
        given = {"reset_mask": True, **(options or {})}
        values = {name: self._for_each(name, value) for name, value in given.items()}
        starts = {}
        for slot in np.flatnonzero(values.pop("reset_mask")).tolist():
            if seeds[slot] is not None:
                self._randoms[slot], _ = seeding.np_random(seeds[slot])
            own_options = {name: each[slot] for name, each in values.items()}
            starts[slot] = self._games.draw(self._randoms[slot], own_options)
        self.closed = False
        update = self._games.reset(starts)
        for slot in starts:
            self._next_starts.pop(slot, None)
        return update.observations, self._infos(update)

    def step(
        self, actions: Actions
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Play a turn of each game. infos["result"] has the Results of any that end."""
        for slot in self._games.ended - self._next_starts.keys():
            self._next_starts[slot] = self._games.draw(self._randoms[slot], {})
        update = self._games.step(actions, self._next_starts)
        self._next_starts = {}
        warn_of_forfeits(update.results.values())

        rewards = np.zeros(self.num_envs)
        terminated = np.zeros(self.num_envs, np.bool_)
        for slot, result in update.results.items():
            rewards[slot] = self._games.reward(slot, result)
            terminated[slot] = True
        truncated = np.zeros_like(terminated)
        return update.observations, rewards, terminated, truncated, self._infos(update)

    def save_states(self) -> list[State]:
        """Return each environment's present position, from the agent's side."""
        return self._games.save_states()

    def save_replay(self, path: StrPath, index: int) -> None:
        """Save one environment's episode, as PlanetWarsEnv.save_replay does."""
        self._games.save_replay(path, index)

    def close_extras(self, **kwargs: Any) -> None:
        self._games.close()

    def _for_each(self, name: str, value: Any) -> list[Any]:
        """Return a value for each environment, given one for each or one for all."""
        if not isinstance(value, (list, tuple, range, np.ndarray)):
            return [value] * self.num_envs
        if len(value) != self.num_envs:
            raise ValueError(
                f"{name} has {len(value)} values for {self.num_envs} environments"
            )
        return value.tolist() if isinstance(value, np.ndarray) else list(value)

    def _infos(self, update: Update) -> dict[str, Any]:
        infos: dict[str, Any] = {}
        for slot, info in update.infos.items():
            infos = self._add_info(infos, info, slot)
        return infos
