import gc

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

from helpers import LEARNER, assert_same
from planetwars import PlanetWarsVectorEnv


@pytest.mark.parametrize(
    "arguments, keywords",
    [
        ({"opponent": None}, {}),
        ({"opponent": "random"}, {"copy": False}),
        ({"opponent": ["rage", "dual"], **LEARNER}, {"copy": False}),
        ({"opponent": "rage", "max_episode_steps": 40}, {}),
        ({"opponent": "rage"}, {"autoreset_mode": AutoresetMode.SAME_STEP}),
        ({"max_episode_steps": 40}, {"autoreset_mode": "SameStep", "copy": False}),
        ({"max_episode_steps": 40}, {"autoreset_mode": AutoresetMode.DISABLED}),
    ],
)
def test_it_gives_what_a_sync_vector_env_would(arguments, keywords):
    arguments = {"id": "PlanetWars-v0", "num_envs": 5, "turns": 60, **arguments}
    native = gymnasium.make_vec(**arguments, **keywords)
    sync = gymnasium.make_vec(
        **arguments, vectorization_mode="sync", vector_kwargs=keywords
    )
    assert isinstance(native, PlanetWarsVectorEnv)
    assert native.observation_space == sync.observation_space
    assert native.action_space == sync.action_space
    native.action_space.seed(0)

    def check(ours, theirs):
        assert_same(ours[0], theirs[0])
        assert_same(dict(enumerate(ours[1:-1])), dict(enumerate(theirs[1:-1])))
        assert data_equivalence(ours[-1], theirs[-1], exact=True)

    check(native.reset(seed=4), sync.reset(seed=4))
    ends = 0
    for step in range(200):
        actions = native.action_space.sample()
        ours = native.step(actions)
        check(ours, sync.step(actions))
        mask = ours[2] | ours[3]
        ends += mask.sum()
        is_manual = native.autoreset_mode == AutoresetMode.DISABLED and mask.any()
        if is_manual:
            with pytest.raises(ResetNeeded):
                native.step(actions)
        if step in (20, 59):
            mask = mask | [True, False, False, True, False]
        if step in (20, 59) or is_manual:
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


@pytest.mark.parametrize("copy", [True, False])
def test_arrays_are_reused_only_if_that_is_asked_for(copy):
    envs = PlanetWarsVectorEnv(2, opponent="self", copy=copy, **LEARNER)
    first, _ = envs.reset()
    second, *_ = envs.step(envs.action_space.sample())
    assert {np.shares_memory(first[key], second[key]) for key in first} == {not copy}


def test_an_unknown_keyword_is_one_clean_error():
    with pytest.raises(TypeError, match="'oponent'"):
        gymnasium.make_vec("PlanetWars-v0", 2, oponent="max2")
    gc.collect()  # An error in __del__ would fail the test.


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
