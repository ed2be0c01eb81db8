"""Compare the steps a second of 256 games with those of 256 CartPoles, in one run."""

import statistics
import time
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv

import planetwars

ENVS = 256
STEPS = 201  # a whole game, and the reset after it
ROUNDS = 9


def steps_a_second(envs: VectorEnv[Any, Any, Any], *, wait: bool = False) -> float:
    envs.reset(seed=0)
    envs.action_space.seed(0)
    actions = [envs.action_space.sample() for _ in range(STEPS)]
    if wait:
        actions = [np.zeros_like(actions[0])] * STEPS
    began = time.perf_counter()
    for action in actions:
        envs.step(action)
    return ENVS * STEPS / (time.perf_counter() - began)


def states_a_second(simulator: planetwars.Simulator) -> float:
    random = np.random.default_rng(0)
    actions = random.integers([30] * 30 + [11] * 30, size=(50, 2, ENVS, 60))
    states = [simulator.load("map72")] * ENVS
    began = time.perf_counter()
    for mine, theirs in actions:
        states = simulator.step(states, mine, theirs)
    return ENVS * len(actions) / (time.perf_counter() - began)


def main() -> None:
    cartpoles = gymnasium.make_vec("CartPole-v1", ENVS, vectorization_mode="sync")
    idle = gymnasium.make_vec("PlanetWars-v0", ENVS, opponent=None)
    max2 = gymnasium.make_vec("PlanetWars-v0", ENVS, opponent="max2")
    simulator = planetwars.Simulator()
    rounds = [
        {
            "CartPole, SyncVectorEnv": steps_a_second(cartpoles),
            "Idle opponent": steps_a_second(idle),
            "Idle opponent, no orders": steps_a_second(idle, wait=True),
            "max2": steps_a_second(max2),
            "Simulator.step": states_a_second(simulator),
        }
        for _ in range(ROUNDS)
    ]
    medians = {name: statistics.median(r[name] for r in rounds) for name in rounds[0]}
    for name, speed in medians.items():
        ratio = speed / medians["CartPole, SyncVectorEnv"]
        print(f"{name:26} {speed:9,.0f} steps a second  {ratio:.2f}x")


if __name__ == "__main__":
    main()
