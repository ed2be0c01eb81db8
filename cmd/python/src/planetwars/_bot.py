"""A policy as a bot that speaks the game's text protocol."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, overload

from numpy.typing import ArrayLike
from typing_extensions import Unpack

from ._engine import Engine
from ._layout import Layout, Shapes
from ._observations import Observation, pick
from ._state import State, read_states, write_states


@overload
def run_bot(
    policy: Callable[[Observation], ArrayLike],
    *,
    with_state: Literal[False] = ...,
    **shapes: Unpack[Shapes],
) -> None: ...


@overload
def run_bot(
    policy: Callable[[Observation, State], ArrayLike],
    *,
    with_state: Literal[True],
    **shapes: Unpack[Shapes],
) -> None: ...


def run_bot(
    policy: Callable[..., ArrayLike],
    *,
    with_state: bool = False,
    **shapes: Unpack[Shapes],
) -> None:
    """Play one game on stdin and stdout, as a bot for playgame, tournament and so on.

    The policy is given what PlanetWarsEnv with the same arguments would show it, and
    returns an action. With with_state it is also given the State, to search from. What
    it prints goes to stderr.
    """
    layout = Layout(**shapes)
    with contextlib.closing(Engine(layout.settings)) as engine:
        for turn, text in enumerate(_turns(sys.stdin.buffer)):
            (state,) = read_states(engine.ask("read", [text], turn=turn).parts)
            encoded = write_states([state])
            seen = layout.view.read(engine.ask("observe", encoded).parts, {})
            arguments = (pick(seen, 0), state) if with_state else (pick(seen, 0),)
            with contextlib.redirect_stdout(sys.stderr):
                action = layout.form.check(policy(*arguments))
            orders = engine.ask("orders", layout.form.write([action], 1) + encoded)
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
