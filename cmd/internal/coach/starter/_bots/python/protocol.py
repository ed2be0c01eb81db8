"""How the bot hears from planetwars: its parameters, and each turn's state."""

import os
import re
import runpy
import sys
from typing import Callable, Iterable

from model import Order, State

Strategy = Callable[[State], Iterable[Order]]


def param(name: str, default: float) -> float:
    """Return the number in PLANETWARS_PARAM_<name>, or default if that is not set."""
    variable = "PLANETWARS_PARAM_" + name
    text = os.environ.get(variable)
    if text is None:
        return float(default)
    if not re.fullmatch(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)", text):
        sys.exit(f'{variable} is "{text}", not a number such as 12, -3 or 1.25')
    return float(text)


class _NewGame(BaseException):
    """Ends a run of the main file, when another game is announced."""


_is_first_game = True


def play(choose_orders: Strategy) -> None:
    """Answer each state on stdin with orders on stdout, until the input ends.

    For each later game the bot's own files are run again, so its globals are new.
    """
    global _is_first_game
    if not _is_first_game:
        _play_game(choose_orders)
        sys.exit()
    _is_first_game = False
    main = os.path.abspath(sys.argv[0])
    try:
        _play_game(choose_orders)
        return
    except _NewGame:
        pass
    while True:
        _forget_own_modules()
        try:
            runpy.run_path(main, run_name="__main__")
        except _NewGame:
            continue
        return


def _play_game(choose_orders: Strategy) -> None:
    import notes  # this game's, as these modules are run again too
    from model import Fleet, Planet, State

    # `planetwars debug` gives the game in a file, and leaves stdin to the debugger.
    recording = os.environ.get("PLANETWARS_DEBUG_INPUT")
    state, turn = State([], []), 0
    for line in open(recording) if recording else sys.stdin:
        if line.startswith("P"):
            _, x, y, owner, ships, growth = line.split()
            rest = float(x), float(y), int(owner), int(ships), int(growth)
            state.planets.append(Planet(len(state.planets), *rest))
        elif line.startswith("F"):
            state.fleets.append(Fleet._make(map(int, line.split()[1:])))
        elif line.startswith("go"):
            turn += 1
            notes.begin_turn(turn)
            if recording and os.environ.get("PLANETWARS_DEBUG_TURN") == str(turn):
                breakpoint()
            orders = choose_orders(state)
            reply = [" ".join(map(str, order)) for order in orders]
            if not recording:
                notes.write()
            print("\n".join([*reply, "go"]), flush=True)
            state = State([], [])
        elif line.startswith("newgame"):
            for variable in line.split()[1:]:
                name, value = variable.split("=")
                os.environ[name] = value
            print("ready", flush=True)
            raise _NewGame


def _forget_own_modules() -> None:
    """Keep only this module, Python's own and installed packages."""
    library = os.path.dirname(os.__file__)
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__file__", None) or ""
        is_installed = file.startswith(library) or "-packages" in file
        if file.endswith(".py") and not is_installed:
            if name not in (__name__, "__main__"):
                del sys.modules[name]
