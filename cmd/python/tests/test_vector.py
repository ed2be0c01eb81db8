import gymnasium
import numpy as np
import pytest

from helpers import assert_same
from planetwars import PlanetWarsVectorEnv


@pytest.mark.parametrize("opponent", [None, "random", "rage"])
def test_it_gives_what_a_sync_vector_env_would(opponent):
    native, sync = [
        gymnasium.make_vec("PlanetWars-v0", 5, mode, opponent=opponent, turns=60)
        for mode in [None, "sync"]
    ]
    assert isinstance(native, PlanetWarsVectorEnv)
    assert native.observation_space == sync.observation_space
    assert native.action_space == sync.action_space
    native.action_space.seed(0)

    def check(ours, theirs):
        assert_same(ours[0], theirs[0])
        assert_same(dict(enumerate(ours[1:-1])), dict(enumerate(theirs[1:-1])))
        assert_same(ours[-1], theirs[-1])

    check(native.reset(seed=4), sync.reset(seed=4))
    ends = 0
    for step in range(200):
        actions = native.action_space.sample()
        ours = native.step(actions)
        check(ours, sync.step(actions))
        ends += ours[2].sum()
        if step in (20, 59):
            mask = np.array([True, False, False, True, False])
            check(*[env.reset(options={"reset_mask": mask}) for env in (native, sync)])
    assert ends >= 10
    sync.close()


def test_the_games_are_the_same_on_any_number_of_processors(monkeypatch):
    def last_observations(processors):
        monkeypatch.setenv("GOMAXPROCS", processors)
        envs = PlanetWarsVectorEnv(70, opponent="random", turns=20)
        envs.reset(seed=0)
        envs.action_space.seed(0)
        return [envs.step(envs.action_space.sample()) for _ in range(30)][-1][0]

    assert_same(last_observations("1"), last_observations("3"))


def test_a_refused_step_changes_no_later_episode():
    def next_starts(blunder):
        envs = PlanetWarsVectorEnv(2, turns=1)
        envs.reset(seed=0)
        envs.step(np.zeros((2, 60), int))
        if blunder:
            with pytest.raises(ValueError, match=r"shape \(2, 60\), not \(60,\)"):
                envs.step(np.zeros(60, int))
        return envs.step(np.zeros((2, 60), int))[4]

    assert_same(next_starts(blunder=False), next_starts(blunder=True))


def test_an_option_is_for_all_or_for_each():
    envs = PlanetWarsVectorEnv(2)
    _, infos = envs.reset(options={"map": "map3", "player": np.array([2, 1])})
    assert infos["map"].tolist() == ["map3", "map3"]
    assert infos["player"].tolist() == [2, 1]
    with pytest.raises(ValueError, match="seed has 3 values for 2 environments"):
        envs.reset(seed=[1, 2, 3])


def test_raw_orders_may_differ_in_number(small_map):
    envs = PlanetWarsVectorEnv(2, opponent=None, maps=small_map, raw_orders=True)
    envs.reset(options={"player": 1})
    seen, *_ = envs.step([[], [(0, 1, 7), (0, 2, 11)]])
    assert seen["arrivals"].sum(axis=(2, 3))[:, :3].tolist() == [[0, 0, 0], [0, 7, 11]]
    with pytest.raises(ValueError, match="2 actions, not 1"):
        envs.step([[]])


def test_gymnasiums_wrappers_see_whole_episodes():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        PlanetWarsVectorEnv(2, opponent=None, turns=3)
    )
    envs.reset(seed=0)
    for _ in range(7):
        envs.step(envs.action_space.sample())
    assert list(envs.length_queue) == [3] * 4


@pytest.mark.parametrize("count, message", [(0, "1 or more"), (10**7, "can hold")])
def test_a_bad_number_of_environments_is_refused(count, message):
    with pytest.raises(ValueError, match=message):
        PlanetWarsVectorEnv(count)
