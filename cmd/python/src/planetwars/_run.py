"""Recorded games, as what an agent would have seen and done."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from typing_extensions import Unpack

from ._engine import Engine
from ._layout import Layout, Shapes
from ._observations import Observation
from ._opponents import StrPath
from ._result import Result, read_result, reward
from ._state import State, read_states, write_states


@dataclass(frozen=True, eq=False)
class Trajectory:
    """One bot's side of one game. Its batches have a row for each turn played."""

    game: str
    bot: str
    player: int
    reward: float
    result: Result
    states: list[State] = field(repr=False)
    observations: Observation = field(repr=False)
    actions: Any = field(repr=False)
    """Those that come nearest to the bot's orders, as Simulator.label gives them."""


def load_run(
    path: StrPath, *, bot: str | None = None, **shapes: Unpack[Shapes]
) -> Iterator[Trajectory]:
    """Yield both sides of each game in a run's folder or a replay, or only one bot's.

    It reads a game at a time. One that is missing or damaged is a ValueError. The other
    arguments are those of PlanetWarsEnv that shape observations and actions.
    """
    layout = Layout(**shapes)
    engine = Engine(layout.settings)
    try:
        bots = [] if bot is None else [bot]
        engine.ask("browse", filename=os.fspath(path), bots=bots)
    except BaseException:
        engine.close()
        raise
    return _trajectories(engine, layout)


def _trajectories(engine: Engine, layout: Layout) -> Iterator[Trajectory]:
    with contextlib.closing(engine):
        while "recorded" in (reply := engine.ask("next")).fields:
            recorded = reply.fields["recorded"]
            result = read_result(recorded["result"], recorded["forfeit"])
            player = recorded["player"]
            actions = layout.form.read(reply.parts)
            states = read_states(reply.parts[2:])
            seen = engine.ask("observe", write_states(states))
            yield Trajectory(
                game=recorded["game"],
                bot=result.bots[player - 1],
                player=player,
                reward=reward(result, player),
                result=result,
                states=states,
                observations=layout.view.read(seen.parts, {}),
                actions=actions,
            )
