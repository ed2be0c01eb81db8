"""Many games at once, in one engine."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from typing_extensions import Unpack

from ._actions import Actions, Mask
from ._games import RENDERING, Games, Maps, check_render_mode
from ._layout import Layout, Shapes
from ._observations import Observation
from ._opponents import SELF, Opponents, StrPath
from ._result import warn_of_forfeits
from ._start import Start
from ._state import State


class PlanetWarsVectorEnv(VectorEnv[Observation, Actions, NDArray[Any]]):
    """What gymnasium.make_vec("PlanetWars-v0", num_envs) makes.

    It gives what a SyncVectorEnv of PlanetWarsEnv would, and takes that class's
    arguments, and these too:

    Args:
        opponent: It may also be "self". Rows 2i and 2i+1 are then players 1 and 2 of
            one game, which takes its seed and options from the first of them.
        autoreset_mode: By default the step that ends an episode returns its last
            observation. The next ignores that row's action, and starts a new episode.
        max_episode_steps: If given, an episode is truncated after so many steps.
        copy: If false, each step fills the same arrays, which you must not change.
    """

    metadata = {**RENDERING, "autoreset_mode": AutoresetMode.NEXT_STEP}
    closed = True  # So nothing is closed if the arguments are refused.

    def __init__(
        self,
        num_envs: int,
        *,
        opponent: Opponents = "max2",
        maps: Maps = "all",
        turns: int | None = None,
        turn_time: float = 1.0,
        sandbox: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        copy: bool = True,
        **shapes: Unpack[Shapes],
    ) -> None:
        self.render_mode = check_render_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        if max_episode_steps is not None and operator.index(max_episode_steps) < 1:
            raise ValueError(f"max_episode_steps is {max_episode_steps}, not 1 or more")
        self_play = opponent == SELF
        if self_play and (num_envs < 2 or num_envs % 2):
            raise ValueError(f"self-play needs num_envs of 2, 4, 6..., not {num_envs}")
        layout, slots = Layout(**shapes), num_envs // 2 if self_play else num_envs
        self._games = Games(
            layout,
            slots=slots,
            maps=maps,
            turns=turns,
            self_play=self_play,
            opponent=None if self_play else opponent,
            turn_time=turn_time,
            sandbox=sandbox,
            copy=copy,
        )
        self.closed = False
        self.num_envs = num_envs
        self.single_observation_space = layout.view.space()
        self.single_action_space = layout.form.space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._max_steps = max_episode_steps

        # Each of these is by slot.
        self._randoms = [seeding.np_random()[0] for _ in range(slots)]
        self._steps = np.zeros(slots, np.int64)
        self._over: set[int] = set()
        self._next_starts: dict[int, Start] = {}  # They are kept if a step is refused.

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
        marked = np.array(values.pop("reset_mask"), bool).reshape(-1, self._games.seats)
        if (marked != marked[:, :1]).any():
            raise ValueError("reset_mask must mark both rows of a game, or neither")
        starts = {}
        for slot in np.flatnonzero(marked[:, 0]).tolist():
            row = self._games.rows(slot)[0]
            if seeds[row] is not None:
                self._randoms[slot], _ = seeding.np_random(seeds[row])
            own_options = {name: each[row] for name, each in values.items()}
            if self._games.seats == 2 and own_options.get("player", 1) != 1:
                raise ValueError("in self-play, the first row of a game is player 1")
            starts[slot] = self._games.draw(self._randoms[slot], own_options)
        self.closed = False
        update = self._games.reset(starts)
        self._note_starts(starts)
        return update.observations, self._gather(update.infos)

    def step(
        self, actions: Actions
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Play a turn of each game. infos["result"] has the Results of any that end."""
        if self._over and self.autoreset_mode == AutoresetMode.DISABLED:
            raise ResetNeeded("an episode has ended: call reset() with a reset_mask")
        starts = self._draw_starts()
        update = self._games.step(actions, starts)
        self._steps += 1
        self._note_starts(starts)

        rewards = np.zeros(self.num_envs)
        terminated = np.zeros(self.num_envs, np.bool_)
        for row, reward in update.rewards.items():
            rewards[row], terminated[row] = reward, True
        self._over = set(update.results)
        truncated = np.zeros(self.num_envs, np.bool_)
        if self._max_steps is not None:
            is_long = self._steps >= self._max_steps
            self._over.update(np.flatnonzero(is_long).tolist())
            truncated = is_long.repeat(self._games.seats)

        seen, infos = update.observations, update.infos
        if self._over and self.autoreset_mode == AutoresetMode.SAME_STEP:
            seen = self._restart(seen, infos)
        warn_of_forfeits(update.results.values())
        return seen, rewards, terminated, truncated, self._gather(infos)

    def set_opponent(self, opponent: Opponents) -> None:
        """Change the opponent, or their list, from each row's next episode on."""
        if self._games.seats == 2:
            raise ValueError("self-play has no opponent to change: make another vector")
        self._games.set_opponent(opponent)

    def action_masks(self) -> Mask:
        """Return PlanetWarsEnv.action_masks for each row."""
        return self._games.action_masks()

    def render(self) -> Any:
        """Return a picture of each row's game, if there is a render_mode."""
        if self.render_mode is None:
            return None
        frames = map(self._games.render, range(len(self._steps)))
        return tuple(frame for frame in frames for _ in range(self._games.seats))

    def save_states(self) -> list[State]:
        """Return each row's present position, from its own side."""
        return self._games.save_states()

    def save_replay(self, path: StrPath, index: int) -> None:
        """Save one row's episode, as PlanetWarsEnv.save_replay does."""
        self._games.save_replay(path, index)

    def close_extras(self, **kwargs: Any) -> None:
        self._games.close()

    def _draw_starts(self) -> dict[int, Start]:
        """Return the next start of each slot whose episode is over."""
        for slot in self._over - self._next_starts.keys():
            self._next_starts[slot] = self._games.draw(self._randoms[slot], {})
        return dict(self._next_starts)

    def _note_starts(self, slots: Iterable[int]) -> None:
        for slot in slots:
            self._steps[slot] = 0
            self._over.discard(slot)
            self._next_starts.pop(slot, None)

    def _restart(
        self, seen: Observation, infos: dict[int, dict[str, Any]]
    ) -> Observation:
        """Start the next episodes at once, and move the last ones' ends to infos."""
        starts = self._draw_starts()
        for row in (row for slot in starts for row in self._games.rows(slot)):
            final = {key: array[row].copy() for key, array in seen.items()}
            infos[row] = {"final_obs": final, "final_info": infos.get(row, {})}
        update = self._games.reset(starts)
        self._note_starts(starts)
        for row, info in update.infos.items():
            infos[row].update(info)
        return update.observations

    def _for_each(self, name: str, value: Any) -> list[Any]:
        """Return a value for each environment, given one for each or one for all."""
        if not isinstance(value, (list, tuple, range, np.ndarray)):
            return [value] * self.num_envs
        if len(value) != self.num_envs:
            raise ValueError(
                f"{name} has {len(value)} values for {self.num_envs} environments"
            )
        return value.tolist() if isinstance(value, np.ndarray) else list(value)

    def _gather(self, by_row: dict[int, dict[str, Any]]) -> dict[str, Any]:
        infos: dict[str, Any] = {}
        for row, info in by_row.items():
            infos = self._add_info(infos, info, row)
        return infos
