"""Episodes in the engine: what the three kinds of environment share."""

import math
import operator
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded

from ._arrays import Actions, Layout, Observation
from ._engine import Engine, Reply, turn_limit
from ._result import Result, read_result, reward
from ._start import Start, draw_start, write_start
from ._state import State, read_states

StrPath: TypeAlias = str | os.PathLike[str]
Maps: TypeAlias = StrPath | Iterable[StrPath]


class Update(NamedTuple):
    """The observations of every slot, and the infos of those that have any."""

    observations: Observation
    infos: dict[int, dict[str, Any]]
    results: dict[int, Result]


class Games:
    """Slots, each of which plays one episode after another."""

    def __init__(
        self,
        layout: Layout,
        *,
        slots: int,
        maps: Maps,
        turns: int | None,
        self_play: bool = False,
        opponent: StrPath | None = None,
        turn_time: float = 0,
        sandbox: bool = False,
    ) -> None:
        specs = [maps] if isinstance(maps, (str, os.PathLike)) else maps
        games = {
            "slots": operator.index(slots),
            "self_play": self_play,
            "opponent": None if opponent is None else os.fspath(opponent),
            "maps": [os.fspath(spec) for spec in specs],
            "turns": turn_limit(turns),
            "turn_time": float(turn_time),
            "sandbox": bool(sandbox),
        }
        self._layout = layout
        self._engine = Engine({**layout.settings(), "games": games})
        self._agents = (slots, 2 if self_play else 1)
        size = layout.max_planets
        self._distances = np.zeros((*self._agents, size, size), np.float32)
        self._players: dict[int, int] = {}  # by slot; the engine has these episodes
        self.ended: set[int] = set()

    def draw(self, random: np.random.Generator, options: Mapping[str, Any]) -> Start:
        return draw_start(random, self._engine.map_count, options)

    def reset(self, starts: Mapping[int, Start]) -> Update:
        if not self._engine.is_running:
            self._players, self.ended = {}, set()
        return self._ask("reset", starts, [])

    def step(self, actions: Actions, starts: Mapping[int, Start]) -> Update:
        """Play a turn in each slot but those that start an episode instead."""
        self.check_steppable(starts)
        parts = self._layout.write_actions(actions, math.prod(self._agents))
        return self._ask("step", starts, parts)

    def reward(self, slot: int, result: Result) -> float:
        return reward(result, self._players[slot])

    def save_states(self) -> list[State]:
        self._check_running()
        return read_states(self._engine.ask("save").parts)

    def save_replay(self, path: StrPath, slot: int) -> None:
        self._check_running()
        slot, path = operator.index(slot), Path(path)
        reply = self._engine.ask("replay", slot=slot, filename=path.name)
        path.write_bytes(reply.parts[0])

    def close(self) -> None:
        self._engine.close()

    def check_steppable(self, starts: Mapping[int, Start]) -> None:
        self._check_running()
        if not self.ended <= starts.keys():
            raise ResetNeeded("the episode has ended: call reset()")

    def _check_running(self) -> None:
        if not self._players:
            raise ResetNeeded("there is no episode yet: call reset()")
        if not self._engine.is_running:
            raise ResetNeeded(
                "there is no episode, as the environment was closed, interrupted, "
                "copied or forked, or its engine stopped: call reset(). To keep a "
                "position, use save_state()."
            )

    def _ask(self, op: str, starts: Mapping[int, Start], parts: list[bytes]) -> Update:
        asked = [write_start(slot, start, parts) for slot, start in starts.items()]
        try:
            return self._read_update(self._engine.ask(op, parts, starts=asked), starts)
        except ValueError:  # a refusal, which changes nothing
            raise
        except BaseException:  # such as Ctrl-C: the engine may be a turn ahead of us
            self.close()
            raise

    def _read_update(self, reply: Reply, starts: Mapping[int, Start]) -> Update:
        update = Update(self._read_observations(reply, sorted(starts)), {}, {})
        for started in reply.fields.get("started", ()):
            slot = started["slot"]
            self._players[slot] = starts[slot].player
            self.ended.discard(slot)
            update.infos[slot] = {
                "map": started["map"],
                "player": starts[slot].player,
                "game_seed": starts[slot].game_seed,
            }
        for ended in reply.fields.get("ended", ()):
            slot = ended["slot"]
            self.ended.add(slot)
            update.results[slot] = read_result(ended["result"], ended["forfeit"])
            update.infos[slot] = {"result": update.results[slot]}
        return update

    def _read_observations(self, reply: Reply, started: list[int]) -> Observation:
        """The engine sends a slot's distances only when it starts an episode."""
        observations = self._layout.read_observations(reply.parts)
        _, agents, *square = self._distances.shape
        sent = observations["distances"]
        self._distances[started] = sent.reshape(-1, agents, *square)
        observations["distances"] = self._distances.reshape(-1, *square).copy()
        return observations


def refuse_rendering(render_mode: str | None) -> None:
    # Libraries that try a mode, as Stable-Baselines3 does, expect a TypeError.
    if render_mode is not None:
        raise TypeError(
            f"there is no render_mode {render_mode!r}: "
            'to watch an episode, call save_replay("game.html")'
        )
