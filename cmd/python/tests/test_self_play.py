"""Both seats in a batch, pools of opponents, and frozen policies."""

import json

import gymnasium
import numpy as np
import pytest

from helpers import LEARNER, assert_same, playgame, python_bot, repeater
from planetwars import Column, PlanetWarsEnv, PlanetWarsVectorEnv, Simulator


def self_play(num_envs, **arguments):
    return gymnasium.make_vec("PlanetWars-v0", num_envs, opponent="self", **arguments)


def finish(envs, policy):
    """Return each row's first result and reward."""
    ends = {}
    while len(ends) < envs.num_envs:
        _, rewards, terminated, _, infos = envs.step(policy())
        for row in np.flatnonzero(terminated):
            ends.setdefault(row, (infos["result"][row], rewards[row]))
    return [ends[row] for row in sorted(ends)]


def test_batched_episodes_have_the_hashes_that_playgame_gives(tmp_path):
    envs = self_play(256, turns=40, maps="random:1000", **LEARNER)
    _, infos = envs.reset(seed=0)
    envs.action_space.seed(0)
    ends = finish(envs, envs.action_space.sample)
    for row in (0, 101, 255):
        path = tmp_path / f"{row}.json"
        envs.save_replay(path, row)
        turns = [turn["orders"] for turn in json.loads(path.read_text())["turns"]]
        bots = [
            python_bot(tmp_path / f"{row}-{seat}", repeater(orders))
            for seat, orders in enumerate(zip(*turns))
        ]
        official = playgame("--turns", 40, infos["map"][row], *bots)
        assert sum(len(second) for _, second in turns) > 20
        assert ends[row][0].hash == official["hash"]
        assert list(ends[row][0].ships) == official["ships"]


def test_labels_in_self_play_make_the_game_that_the_bots_play():
    maps, bots = ["map3", "map50", "map72"], ["max2", "dual"]
    envs, simulator = self_play(6, raw_orders=True), Simulator(raw_orders=True)
    envs.reset(options={"map": np.repeat(maps, 2)})

    def policy():
        states = envs.save_states()
        first, second = (simulator.label(states[i::2], bots[i]) for i in range(2))
        return [orders for pair in zip(first, second) for orders in pair]

    hashes = [result.hash for result, _ in finish(envs, policy)[::2]]
    assert hashes == [playgame(name, *bots)["hash"] for name in maps]


def test_neighbouring_rows_are_the_two_sides_of_a_game():
    envs = self_play(8, turns=30, maps="72,1")
    seen, infos = envs.reset(seed=0)
    assert infos["player"].tolist() == [1, 2] * 4
    assert (infos["map"][::2] == infos["map"][1::2]).all()
    assert len(set(infos["map"])) > 1
    assert (seen["distances"][::2] == seen["distances"][1::2]).all()
    planets = seen["planets"]
    assert (planets[::2, :, Column.MINE] == planets[1::2, :, Column.ENEMY]).all()
    assert_same(Simulator().observe(envs.save_states()), seen)

    envs.action_space.seed(0)
    for row, (result, reward) in enumerate(finish(envs, envs.action_space.sample)):
        assert reward == (1 if result.winner == 1 + row % 2 else -1)


def test_self_play_refuses_half_a_game():
    with pytest.raises(ValueError, match="num_envs of 2, 4, 6..., not 3"):
        self_play(3)
    envs = self_play(2)
    with pytest.raises(ValueError, match="both rows"):
        envs.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(ValueError, match="first row of a game is player 1"):
        envs.reset(options={"player": 2})
    with pytest.raises(ValueError, match="no opponent to change"):
        envs.set_opponent("max2")
    with pytest.raises(ValueError, match="needs both seats"):
        PlanetWarsEnv(opponent="self")


def opponents_met(envs):
    """Play a step, and return the names in the results that it gives."""
    *_, infos = envs.step(0 * envs.action_space.sample())
    return [set(r.bots).difference(["agent"]).pop() for r in infos.get("result", [])]


def test_each_episode_draws_from_the_pool_that_it_starts_under():
    def frozen(seen):
        return np.zeros((len(seen["mask"]), 60), int)

    envs = PlanetWarsVectorEnv(40, opponent=["bully", None, frozen], turns=1)
    _, infos = envs.reset(seed=0)
    envs.set_opponent("rage")
    met = opponents_met(envs)
    assert met == [["bully", "idle", "frozen"][i] for i in infos["opponent"]]
    assert len(set(met)) == 3
    assert opponents_met(envs) == []
    assert opponents_met(envs) == ["rage"] * 40


@pytest.mark.parametrize(
    "pool, error, message",
    [
        (["max2", "max3"], ValueError, '"max3" is not a file'),
        ([], ValueError, "is empty"),
        (["max2", "self"], ValueError, "only opponent"),
        ([7], TypeError, "not int"),
    ],
)
def test_a_bad_pool_is_refused_and_the_old_one_stays(pool, error, message):
    envs = PlanetWarsVectorEnv(1, opponent="bully", turns=1)
    with pytest.raises(error, match=message):
        envs.set_opponent(pool)
    envs.reset()
    assert opponents_met(envs) == ["bully"]


@pytest.mark.parametrize("copy", [True, False])
def test_a_frozen_policy_plays_as_it_would_in_self_play(copy):
    calls = []

    def policy(seen):
        """Its action depends on every array that it is shown."""
        calls.append(len(seen["mask"]))
        sums = sum(a.reshape(len(a), -1).astype(float).sum(1) for a in seen.values())
        randoms = [np.random.default_rng(int(total * 2**15)) for total in sums]
        return np.array([random.integers([15, 24] * 60) for random in randoms])

    def hashes(envs, maps, **options):
        seen, _ = envs.reset(options={"map": maps, **options})
        for _ in range(20):
            seen, *_, infos = envs.step(policy(seen))
        return [result.hash for result in infos["result"]]

    maps = ["map1", "map2", "map3", "map4"]
    both = hashes(self_play(8, turns=20, **LEARNER), np.repeat(maps, 2))
    calls.clear()
    envs = PlanetWarsVectorEnv(
        4, opponent=[policy, "bully"], turns=20, copy=copy, **LEARNER
    )
    one = hashes(envs, maps, player=[1, 2, 1, 2], opponent=[0, 0, 1, 0])
    assert [a == b for a, b in zip(one, both[::2])] == [True, True, False, True]
    assert calls == [4, 3] * 20


def test_a_frozen_policys_bad_action_is_blamed_on_it_and_costs_no_turn():
    replies = [np.zeros((1, 60), int), np.zeros(60, int)]
    env = PlanetWarsEnv(opponent=lambda seen: replies.pop())
    env.reset()
    with pytest.raises(ValueError, match=r"opponent <lambda>: .* shape \(1, 60\)"):
        env.step(env.action_space.sample())
    assert env.step(env.action_space.sample())[0]["turns_left"] == 199
