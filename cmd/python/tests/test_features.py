"""What a learner sees and may do."""

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from helpers import LEARNER, assert_same
from planetwars import (
    Amount,
    Feature,
    PlanetWarsEnv,
    PlanetWarsVectorEnv,
    Simulator,
    action_masks,
)

# The planets lie on a line. Planet 1 can spare 11 ships, and planet 2 is about to fall.
LINE = """
P 0 0 1 100 5
P 4 0 1 20 1
P 10 0 0 10 2
P 20 0 2 50 3
F 2 12 3 1 16 3
F 2 15 3 2 10 2
"""
NEVER = 1e9


def test_each_feature_is_what_the_manual_says(tmp_path):
    (tmp_path / "line.txt").write_text(LINE)
    env = PlanetWarsEnv(maps=tmp_path / "line.txt", max_planets=5, **LEARNER)
    seen, _ = env.reset(options={"player": 1})

    def scaled(half, *quantities):
        return np.array(quantities) / (np.array(quantities) + half)

    expected = {
        Feature.MINE: [1, 1, 0, 0],
        Feature.ENEMY: [0, 0, 0, 1],
        Feature.NEUTRAL: [0, 0, 1, 0],
        Feature.SHIPS: scaled(50, 100, 20, 10, 50),
        Feature.GROWTH: scaled(5, 5, 1, 2, 3),
        Feature.SPARE: scaled(50, 100, 11, 0, 50),
        Feature.FALLS_IN: scaled(10, NEVER, NEVER, 2, NEVER),
        Feature.FUTURE_SHIPS: scaled(50, 100, 11, 5, 50),
        Feature.FUTURE_MINE: [1, 1, 0, 0],
        Feature.FUTURE_ENEMY: [0, 0, 1, 1],
        Feature.MY_INCOMING: [0, 0, 0, 0],
        Feature.ENEMY_INCOMING: scaled(50, 0, 12, 15, 0),
        Feature.MY_TRIP: scaled(10, 4, 4, 6, 16),
        Feature.ENEMY_TRIP: scaled(10, 20, 16, 10, NEVER),
        Feature.MY_NEEDED: scaled(50, 0, 0, 5 + 4 * 2 + 1, 50 + 16 * 3 + 1),
        Feature.ENEMY_NEEDED: scaled(50, 100 + 20 * 5 + 1, 11 + 13 + 1, 0, 0),
        Feature.MY_NEAR_REACH: scaled(50, 11, 100, 11, 0),
        Feature.ENEMY_NEAR_REACH: [0, 0, 0, 0],
        Feature.MY_FAR_REACH: scaled(50, 11, 100, 111, 0),
        Feature.ENEMY_FAR_REACH: scaled(50, 0, 0, 50, 0),
    }
    near = {"abs": 2**-14}
    for column in Feature:
        assert seen["planets"][:4, column] == pytest.approx(expected[column], **near)
    assert not seen["planets"][4].any() and seen["mask"].tolist() == [1, 1, 1, 1, 0]
    assert seen["distances"][0] == pytest.approx(scaled(10, 0, 4, 10, 20, 0), **near)
    totals = [*scaled(500, 120, 77), *scaled(50, 6, 3)]
    assert seen["totals"] == pytest.approx(totals, **near)
    assert seen["turns_left"] == pytest.approx(scaled(100, 200), **near)


def test_both_seats_of_a_mirrored_position_see_the_same_features():
    """On these maps planets 1 and 2 are twins, and so are 3 and 4, and so on."""
    shapes = {"maps": "random:99:planets=21", "max_planets": 21, **LEARNER}
    envs = PlanetWarsVectorEnv(32, opponent="self", **shapes)
    twins = np.array([0, *(p + 1 if p % 2 else p - 1 for p in range(1, 21))])
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(60):
        actions = envs.action_space.sample().reshape(32, 21, 2, 2)
        actions[1::2] = actions[::2][:, twins]
        actions[1::2, ..., 0] = twins[actions[1::2, ..., 0]]
        seen, *_ = envs.step(actions.reshape(32, -1))
        first, second = ({k: a[seat::2] for k, a in seen.items()} for seat in range(2))
        second["planets"] = second["planets"][:, twins]
        second["distances"] = second["distances"][:, twins][:, :, twins]
        assert_same(first, second)
    assert first["planets"].std(axis=(0, 1)).min() > 0


@pytest.mark.parametrize("opponent", [None, "max2"])
def test_an_episode_shows_what_a_simulator_does(opponent):
    envs = PlanetWarsVectorEnv(70, opponent=opponent, turns=20, **LEARNER)
    simulator = Simulator(**LEARNER)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(30):
        seen, *_ = envs.step(envs.action_space.sample())
        assert seen in envs.observation_space
        assert_same(seen, simulator.observe(envs.save_states()))


def test_it_passes_check_env():
    check_env(PlanetWarsEnv(maps="1-5", **LEARNER), skip_render_check=True)


def test_a_planet_gives_several_orders(small_map):
    env = PlanetWarsEnv(opponent=None, maps=small_map, orders_per_planet=4)
    env.reset(options={"player": 1})
    action = np.zeros((30, 4, 2), int)
    action[0] = (2, Amount.NEEDED), (1, Amount.HALF), (2, 11), (1, Amount.SPARE)
    seen, *_ = env.step(action.ravel())
    assert seen["arrivals"].sum(axis=(1, 2))[:3].tolist() == [0, 44 + 25, 11 + 20]
    action[7, 1, 1] = Amount.ALL + 1
    with pytest.raises(ValueError, match="planet 7's amount must be 0 to 23, not 24"):
        env.step(action.ravel())


@pytest.mark.parametrize("observation", ["raw", "features"])
def test_masks_let_only_planets_with_ships_choose(small_map, observation):
    shapes = {"maps": small_map, "max_planets": 4, "observation": observation}
    env = PlanetWarsEnv(orders_per_planet=2, **shapes)
    seen, _ = env.reset(options={"player": 2})
    mask = env.action_masks()
    assert mask.dtype == bool and mask.shape == (env.action_space.nvec.sum(),)
    assert (mask == action_masks(seen, orders_per_planet=2)).all()
    choices = np.split(mask, env.action_space.nvec.cumsum()[:-1])
    allowed = [np.flatnonzero(each).tolist() for each in choices]
    assert allowed[:4] == [[0], [0]] * 2
    assert allowed[4:8] == [[0, 1, 2], list(range(24))] * 2
    assert allowed[12:] == [[3], [0]] * 2

    envs = PlanetWarsVectorEnv(2, **shapes)
    envs.reset(options={"player": [1, 2]})
    targets, shares = np.split(envs.action_masks(), [16], axis=1)
    assert targets.reshape(2, 4, 4).sum(2).tolist() == [[3, 1, 1, 1], [1, 3, 1, 1]]
    assert shares.reshape(2, 4, 11).sum(2).tolist() == [[11, 1, 1, 1], [1, 11, 1, 1]]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"observation": "pixels"}, '"raw" or "features", not \'pixels\''),
        ({"orders_per_planet": 0}, "orders_per_planet must be 1 to 32, not 0"),
        ({"orders_per_planet": 2, "raw_orders": True}, "not both"),
        ({"maps": "random:9:planets=15-31:spread=12"}, "31 planets, but max_planets"),
    ],
)
def test_a_bad_argument_is_refused_at_once(arguments, message):
    with pytest.raises(ValueError, match=message):
        PlanetWarsEnv(**arguments)
