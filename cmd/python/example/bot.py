"""A linear policy. Each planet scores every target, and attacks the best or waits."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import planetwars
from planetwars import Column, Observation

WEIGHTS = Path(__file__).with_name("weights.txt")
FEATURES = 11
SHARE = 8  # tenths of a planet's ships


def act(seen: Observation, weights: NDArray[np.float32]) -> NDArray[np.int64]:
    """Return the actions for a batch of observations, each with its own weights."""
    planets = seen["planets"]
    ships = planets[..., Column.SHIPS]
    mine_coming = np.einsum("gpt->gp", seen["arrivals"][..., 0])
    enemy_coming = np.einsum("gpt->gp", seen["arrivals"][..., 1])
    of_target = [
        planets[..., Column.MINE],
        planets[..., Column.ENEMY],
        planets[..., Column.NEUTRAL],
        planets[..., Column.GROWTH] / 5,
        ships / 50,
        mine_coming > ships,
        enemy_coming > ships,
    ]
    of_source = [np.minimum(ships / 50, 2), enemy_coming > 0]
    target_scores = np.einsum("fgp,gf->gp", np.array(of_target), weights[:, :7])
    source_scores = np.einsum("fgp,gf->gp", np.array(of_source), weights[:, 7:9])
    target_scores[seen["mask"] == 0] = -np.inf

    # The axes are game, source and target.
    outnumbers = ships[:, :, None] * SHARE / 10 > ships[:, None, :]
    scores = seen["distances"] / 10 * weights[:, 9, None, None]
    scores += outnumbers * weights[:, 10, None, None]
    scores += target_scores[:, None, :]
    targets = scores.argmax(axis=2)
    best = np.take_along_axis(scores, targets[..., None], axis=2)[..., 0]
    shares = np.where(best + source_scores > 0, SHARE, 0)
    return np.concatenate([targets, shares], axis=1)


def main() -> None:
    weights = np.loadtxt(WEIGHTS, dtype=np.float32, ndmin=2)

    def policy(seen: Observation) -> NDArray[np.int64]:
        batch = {name: array[None] for name, array in seen.items()}
        return act(batch, weights).ravel()

    planetwars.run_bot(policy)


if __name__ == "__main__":
    main()
