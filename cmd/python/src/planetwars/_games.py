"""Episodes in the engine: what the three kinds of environment share."""

import math
import operator
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ._actions import Actions, Mask
from ._engine import Engine, Reply, turn_limit
from ._layout import Layout
from ._observations import Observation, pick
from ._opponents import Opponents, Policy, StrPath, make_pool, play_policies
from ._result import Result, read_result, reward
from ._start import Start, draw_start, write_start
from ._state import State, read_states

Maps: TypeAlias = StrPath | Iterable[StrPath]
Frame: TypeAlias = NDArray[np.uint8]

RENDERING = {"render_modes": ["rgb_array"], "render_fps": 10}


class Update(NamedTuple):
    """The observations of every row, and the infos and rewards of some."""

    observations: Observation
    infos: dict[int, dict[str, Any]]
    results: dict[int, Result]  # These are by slot.
    rewards: dict[int, float]


class Games:
    """Slots, each of which plays one episode after another.

    A slot is one row of a batch, or in self-play two neighbouring rows.
    """

    def __init__(
        self,
        layout: Layout,
        *,
        slots: int,
        maps: Maps,
        turns: int | None,
        self_play: bool = False,
        opponent: Opponents = None,
        turn_time: float = 0,
        sandbox: bool = False,
        copy: bool = True,
    ) -> None:
        specs = [maps] if isinstance(maps, (str, os.PathLike)) else maps
        games = {
            "slots": operator.index(slots),
            "self_play": self_play,
            "maps": [os.fspath(spec) for spec in specs],
            "turns": turn_limit(turns),
            "turn_time": float(turn_time),
            "sandbox": bool(sandbox),
        }
        self._layout = layout
        self._engine = Engine({**layout.settings, "games": games})
        self.seats = 2 if self_play else 1
        self._rows = slots * self.seats
        size = layout.max_planets
        self._distances = np.zeros((slots, self.seats, size, size), np.float32)
        self._reused: Observation | None = None if copy else {}

        # The engine has these episodes.
        self._players: dict[int, int] = {}  # They are by row.
        self._policies: dict[int, Policy] = {}  # They are by slot.
        self._seen_by_policies: Observation = {}
        self.ended: set[int] = set()
        try:
            self.set_opponent(opponent)
        except BaseException:
            self.close()
            raise

    def set_opponent(self, opponent: Opponents) -> None:
        pool = make_pool(opponent)
        self._revive()
        self._engine.ask("ready", bots=[bot for bot in pool if isinstance(bot, str)])
        self._pool = pool

    def draw(self, random: np.random.Generator, options: Mapping[str, Any]) -> Start:
        return draw_start(random, self._engine.map_count, self._pool, options)

    def rows(self, slot: int) -> range:
        return range(slot * self.seats, (slot + 1) * self.seats)

    def reset(self, starts: Mapping[int, Start]) -> Update:
        self._revive()
        return self._ask("reset", starts, [])

    def step(self, actions: Actions, starts: Mapping[int, Start]) -> Update:
        """Play a turn in each slot but those that start an episode instead."""
        self.check_steppable(starts)
        form = self._layout.form
        parts = form.write(actions, self._rows)
        if self._policies:
            playing = {s: p for s, p in self._policies.items() if s not in starts}
            replies = play_policies(playing, self._seen_by_policies, form)
            parts = [a + b for a, b in zip(parts, form.write(replies, self._rows))]
        return self._ask("step", starts, parts)

    def action_masks(self) -> Mask:
        """It observes again, as the user may have changed the last observations."""
        self._check_running()
        seen = self._layout.view.read(self._engine.ask("reset").parts, {})
        return self._layout.form.masks(pick(seen, slice(self._rows)))

    def render(self, slot: int) -> Frame:
        self._check_running()
        pixels = np.frombuffer(self._engine.ask("render", slot=slot).parts[0], np.uint8)
        side = math.isqrt(len(pixels) // 3)
        return pixels.reshape(side, side, 3).copy()

    def save_states(self) -> list[State]:
        self._check_running()
        return read_states(self._engine.ask("save").parts)

    def save_replay(self, path: StrPath, row: int) -> None:
        self._check_running()
        if not 0 <= operator.index(row) < self._rows:
            raise ValueError(
                f"the environments are numbered 0 to {self._rows - 1}, not {row}"
            )
        slot, path = operator.index(row) // self.seats, Path(path)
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

    def _revive(self) -> None:
        """Forget the episodes of an engine that has stopped, before another starts."""
        if not self._engine.is_running:
            self._players, self._policies, self.ended = {}, {}, set()

    def _ask(self, op: str, starts: Mapping[int, Start], parts: list[bytes]) -> Update:
        asked = [write_start(slot, start, parts) for slot, start in starts.items()]
        try:
            return self._read_update(self._engine.ask(op, parts, starts=asked), starts)
        except ValueError:  # It is a refusal, which changes nothing.
            raise
        except BaseException:  # After Ctrl-C, the engine may be a turn ahead of us.
            self.close()
            raise

    def _read_update(self, reply: Reply, starts: Mapping[int, Start]) -> Update:
        update = Update(self._read_observations(reply, sorted(starts)), {}, {}, {})
        for started in reply.fields.get("started", ()):
            slot = started["slot"]
            self._begin(slot, starts[slot], started["map"], update.infos)
        for ended in reply.fields.get("ended", ()):
            slot = ended["slot"]
            self.ended.add(slot)
            result = read_result(ended["result"], ended["forfeit"])
            update.results[slot] = result
            for row in self.rows(slot):
                update.infos[row] = {"result": result}
                update.rewards[row] = reward(result, self._players[row])
        return update

    def _begin(
        self, slot: int, start: Start, map_name: str, infos: dict[int, dict[str, Any]]
    ) -> None:
        self.ended.discard(slot)
        self._policies.pop(slot, None)
        if callable(start.opponent):
            self._policies[slot] = start.opponent
        players = (1, 2) if self.seats == 2 else (start.player,)
        for row, player in zip(self.rows(slot), players):
            self._players[row] = player
            infos[row] = {"map": map_name, "player": player}
            infos[row]["game_seed"] = start.game_seed
            if self.seats == 1:
                infos[row]["opponent"] = start.opponent_index

    def _read_observations(self, reply: Reply, started: list[int]) -> Observation:
        """The engine sends a slot's distances only when it starts an episode."""
        reused = {} if self._reused is None else self._reused
        seen = self._layout.view.read(reply.parts, reused)
        if started:
            self._distances[started] = seen["distances"][:, None]
        distances = self._distances.reshape(self._rows, *self._distances.shape[2:])
        if len(seen["mask"]) > self._rows:  # The policies' rows follow the agent's.
            self._seen_by_policies = pick(seen, slice(self._rows, None))
            self._seen_by_policies["distances"] = distances
            seen = pick(seen, slice(self._rows))
        seen["distances"] = distances.copy() if self._reused is None else distances
        return seen


def check_render_mode(render_mode: str | None) -> str | None:
    # Libraries that try a mode, as Stable-Baselines3 does, expect a TypeError.
    if render_mode not in (None, "rgb_array"):
        raise TypeError(
            f'there is no render_mode {render_mode!r}, only "rgb_array": '
            'to watch an episode, call save_replay("game.html")'
        )
    return render_mode
