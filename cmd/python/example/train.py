"""Learn bot.py's weights from scratch, by the cross-entropy method, against bully."""

import numpy as np
from numpy.typing import NDArray

from bot import FEATURES, WEIGHTS, act
from planetwars import Column, PlanetWarsVectorEnv

GENERATIONS = 20
CANDIDATES = 40
ELITE = 8
GAMES = 8  # for each candidate, in each generation


def judge(
    envs: PlanetWarsVectorEnv, candidates: NDArray[np.float32], first_seed: int
) -> tuple[NDArray[np.float64], float]:
    """Play every candidate on the same maps. Return their fitness, and the win rate."""
    weights = np.repeat(candidates, GAMES, axis=0)
    seen, _ = envs.reset(seed=list(range(first_seed, first_seed + GAMES)) * CANDIDATES)
    fitness = np.zeros(envs.num_envs)
    playing = np.ones(envs.num_envs, dtype=bool)
    wins = 0
    while playing.any():
        seen, rewards, terminated, _, _ = envs.step(act(seen, weights))
        ended = playing & terminated
        # The share of the map that it ends with tells one loss from another.
        owned = seen["planets"][..., Column.MINE].sum(axis=1) / seen["mask"].sum(axis=1)
        fitness[ended] = rewards[ended] + owned[ended]
        wins += int(np.count_nonzero(rewards[ended] > 0))
        playing &= ~terminated
    return fitness.reshape(CANDIDATES, GAMES).mean(axis=1), wins / envs.num_envs


def main() -> None:
    envs = PlanetWarsVectorEnv(CANDIDATES * GAMES, opponent="bully", maps="random:1000")
    random = np.random.default_rng(0)
    mean, spread = np.zeros(FEATURES), np.ones(FEATURES)
    for generation in range(GENERATIONS):
        candidates = random.normal(mean, spread, (CANDIDATES, FEATURES))
        fitness, won = judge(envs, candidates.astype(np.float32), generation * GAMES)
        elite = candidates[np.argsort(fitness, kind="stable")[-ELITE:]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.1
        print(f"generation {generation + 1}: the candidates won {won:.0%}", flush=True)
    envs.close()
    np.savetxt(WEIGHTS, [mean], fmt="%.4f")
    print(f"The weights are in {WEIGHTS}")


if __name__ == "__main__":
    main()
