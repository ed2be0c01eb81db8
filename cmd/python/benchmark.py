"""Time the package.

    benchmark.py               compares the steps a second of vectors with CartPole's
    benchmark.py CALL GAMES    prints a call's mean time, for BenchmarkAgainstARelease
"""

import itertools
import os
import sys
import time
import timeit
from collections.abc import Callable
from typing import Any

import gymnasium

import planetwars

Call = Callable[[], object]

SECONDS = 0.25
TURNS = 200


def started(games: int, name: str = "PlanetWars-v0", **options: Any) -> Any:
    """Return an environment after its reset. It is a vector for several games."""
    env: Any
    if games == 1:
        env = gymnasium.make(name, **options)
    else:
        env = gymnasium.make_vec(name, games, **options)
    env.reset(seed=0)
    env.action_space.seed(0)
    return env.unwrapped


def stepping(env: Any) -> Call:
    actions = itertools.cycle([env.action_space.sample() for _ in range(20)])

    def step() -> None:
        if env.step(next(actions))[2] is True:  # A vector resets itself.
            env.reset()

    return step


def cartpoles(games: int) -> Call:
    options = {"vectorization_mode": "sync"} if games > 1 else {}
    return stepping(started(games, "CartPole-v1", **options))


def saving_states(games: int) -> Call:
    env = started(games)
    save: Call = env.save_state if games == 1 else env.save_states
    return save


def saving_a_replay(games: int) -> Call:
    env = started(games, opponent=None)
    for _ in range(TURNS):
        env.step(0 * env.action_space.sample())
    return lambda: env.save_replay(os.devnull)


def self_play(_: int) -> Call:
    env = planetwars.PlanetWarsParallelEnv()
    env.reset(seed=0)
    actions = {agent: env.action_space(agent).sample() for agent in env.agents}
    return lambda: env.step(actions) if env.agents else env.reset()


def simulating(method: str, games: int) -> Call:
    simulator, space = planetwars.Simulator(), started(1).action_space
    mine, theirs = ([space.sample() for _ in range(games)] for _ in range(2))
    states = [simulator.load("map72")] * games
    for _ in range(20):
        states = simulator.step(states, mine, theirs)
    calls: dict[str, Call] = {
        "step": lambda: simulator.step(states, mine, theirs),
        "observe": lambda: simulator.observe(states),
        "load": lambda: simulator.load("map72"),
    }
    return calls[method]


CALLS: dict[str, Callable[[int], Call]] = {
    "start": lambda games: lambda: started(games).close(),
    "env.reset": lambda games: started(games).reset,
    "env.step": lambda games: stepping(started(games, opponent=None)),
    "env.step, against max2": lambda games: stepping(started(games, opponent="max2")),
    "env.step, of CartPole-v1": cartpoles,
    "env.save_state": saving_states,
    "env.save_replay": saving_a_replay,
    "PlanetWarsParallelEnv.step": self_play,
    "Simulator.step": lambda games: simulating("step", games),
    "Simulator.observe": lambda games: simulating("observe", games),
    "Simulator.load": lambda games: simulating("load", games),
}


FEATURES = {"observation": "features"}
VECTORS: list[dict[str, Any]] = [
    {"opponent": "self", **FEATURES},
    {"opponent": "self", **FEATURES, "copy": False},
    {"opponent": "self", **FEATURES, "orders_per_planet": 4},
    {"opponent": "max2", **FEATURES},
    {"opponent": "max2"},
    {"opponent": "max2", "copy": False},
    {"opponent": None},
]


def compare_with_cartpole() -> None:
    """The vectors take turns, each for a whole game, so that drift hits all alike."""
    rows, rounds = 256, 8
    calls = {"CartPole-v1": cartpoles(rows)}
    calls |= {str(options): stepping(started(rows, **options)) for options in VECTORS}
    spent = dict.fromkeys(calls, 0.0)
    for _ in range(rounds):
        for name, call in calls.items():
            spent[name] += timeit.timeit(call, "gc.enable()", number=TURNS + 1)
    for name, seconds in spent.items():
        speed = rows * rounds * (TURNS + 1) / seconds
        print(f"{speed:9,.0f} steps/s {spent['CartPole-v1'] / seconds:5.2f}x  {name}")


def time_a_call(name: str, games: int) -> None:
    call = CALLS[name](games)
    call()
    began, calls = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < SECONDS:
        call()
        calls += 1
    print(f"{spent / calls:.9f}s")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        compare_with_cartpole()
    else:
        time_a_call(sys.argv[1], int(sys.argv[2]))
