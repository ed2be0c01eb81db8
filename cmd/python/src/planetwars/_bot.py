"""A policy as a bot that speaks the game's text protocol."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, overload

from numpy.typing import ArrayLike

from ._arrays import HORIZON, MAX_PLANETS, Layout, Observation, pick
from ._engine import Engine
from ._state import State, read_states, write_states


@overload
def run_bot(
    policy: Callable[[Observation], ArrayLike],
    *,
    max_planets: int = ...,
    horizon: int = ...,
    raw_orders: bool = ...,
    with_state: Literal[False] = ...,
) -> None: ...


@overload
def run_bot(
    policy: Callable[[Observation, State], ArrayLike],
    *,
    max_planets: int = ...,
    horizon: int = ...,
    raw_orders: bool = ...,
    with_state: Literal[True],
) -> None: ...


def run_bot(
    policy: Callable[..., ArrayLike],
    *,
    max_planets: int = MAX_PLANETS,
    horizon: int = HORIZON,
    raw_orders: bool = False,
    with_state: bool = False,
) -> None:
    """Play one game on stdin and stdout, as a bot for playgame, tournament and so on.

    The policy is given what PlanetWarsEnv with the same arguments would show it, and
    returns an action. With with_state it is also given the State, to search from. What
    it prints goes to stderr.
    """
    layout = Layout(max_planets, horizon, raw_orders)
    with contextlib.closing(Engine(layout.settings())) as engine:
        for turn, text in enumerate(_turns(sys.stdin.buffer)):
            (state,) = read_states(engine.ask("read", [text], turn=turn).parts)
            encoded = write_states([state])
            seen = layout.read_observations(engine.ask("observe", encoded).parts)
            arguments = (pick(seen, 0), state) if with_state else (pick(seen, 0),)
            with contextlib.redirect_stdout(sys.stderr):
                action = layout.check_action(policy(*arguments))
            orders = engine.ask("orders", layout.write_actions([action], 1) + encoded)
            sys.stdout.write(str(orders.parts[0], "ascii") + "go\n")
            sys.stdout.flush()


def _turns(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the text of each turn, with the "go" that ends it."""
    turn = []
    for line in lines:
        turn.append(line)
        if line.strip().lower() == b"go":
            yield b"".join(turn)
            turn = []
