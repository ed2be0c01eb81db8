import dataclasses
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from helpers import WAIT, assert_same, send
from planetwars import (
    PlanetWarsEnv,
    PlanetWarsParallelEnv,
    PlanetWarsVectorEnv,
    Simulator,
)

PICKLE_OF_VERSION_1 = bytes.fromhex(
    "8004958f000000000000008c0a706c616e657477617273948c0553746174659493942981947d9428"
    "8c0a7475726e735f6c656674944bc78c076f7574636f6d65944e8c085f656e636f64656494434701"
    "03000000000000000000000000000000000500000000000000084000000000000010400200000000"
    "00000008c00000000000000000010001c80101370234000a0132000105049475622e"
)


def one(batch):
    return {name: array[0] for name, array in batch.items()}


def test_the_simulator_plays_what_the_environment_does():
    env, simulator = PlanetWarsParallelEnv(), Simulator()
    env.reset(options={"map": "map72"})
    state = simulator.load("map72")
    for seed, agent in enumerate(env.agents):
        env.action_space(agent).seed(seed)
    while env.agents:
        assert state.outcome is None
        actions = {agent: env.action_space(agent).sample() for agent in env.agents}
        seen, rewards, *_ = env.step(actions)
        (state,) = simulator.step([state], [actions["player_1"]], [actions["player_2"]])
        assert state == env.save_state()
        assert_same(one(simulator.observe([state])), seen["player_1"])
        assert_same(one(simulator.observe([state], enemy=True)), seen["player_2"])
    assert state.outcome == rewards["player_1"]


def test_a_batch_branches_and_finished_games_stay_as_they_are(small_map):
    simulator = Simulator()
    root = simulator.load(small_map, turns=9)
    states = simulator.step([root] * 3, [WAIT, send(0, 1, 10), WAIT], [WAIT] * 3)
    assert len({root, *states}) == 3
    for _ in range(20):
        states = simulator.step(states, [WAIT] * 3, [WAIT] * 3)
    assert [(s.outcome, s.turns_left) for s in states] == [(1, 0), (1, 4), (1, 0)]
    assert root == simulator.load(small_map, turns=9)


def test_a_state_is_from_the_agents_side(small_map):
    env = PlanetWarsEnv(opponent=None, maps=small_map, turns=1)
    env.reset(options={"player": 2})
    seen, reward, *_ = env.step(WAIT)
    assert env.save_state().outcome == reward == -1
    assert_same(one(Simulator().observe([env.save_state()])), seen)
    with pytest.raises(ValueError, match="game is over"):
        env.reset(options={"state": env.save_state()})


@pytest.mark.parametrize("player", [1, 2])
def test_a_restored_episode_goes_on_as_the_original_did(player):
    original = PlanetWarsEnv(opponent="max2", turns=40)
    original.reset(seed=5, options={"player": 2})
    for _ in range(12):
        seen, *_ = original.step(send(2, 0, 1))
    state = pickle.loads(pickle.dumps(original.save_state()))

    restored = PlanetWarsEnv(opponent="max2")
    assert_same(restored.reset(options={"state": state, "player": player})[0], seen)
    assert restored.save_state() == state
    terminated = False
    while not terminated:
        seen, reward, terminated, *_ = original.step(WAIT)
        again = restored.step(WAIT)
        assert_same(again[0], seen)
        assert again[1:3] == (reward, terminated)


def test_a_restored_state_is_equal_even_with_a_negative_zero(small_map):
    state = Simulator().load(small_map)
    env = PlanetWarsEnv()
    env.reset(options={"state": state})
    assert env.save_state() == state


def test_many_environments_are_saved_and_restored_at_once():
    envs = PlanetWarsVectorEnv(4)
    envs.reset(seed=0)
    seen, *_ = envs.step(envs.action_space.sample())
    states = envs.save_states()
    restored, _ = envs.reset(options={"state": states[::-1]})
    assert_same(restored, {name: array[::-1] for name, array in seen.items()})


def test_an_old_pickle_still_opens(small_map):
    simulator = Simulator()
    expected = simulator.step([simulator.load(small_map)], [send(0, 1, 5)], [WAIT])
    assert [pickle.loads(PICKLE_OF_VERSION_1)] == expected


def test_an_empty_batch_is_no_error():
    with Simulator() as simulator:
        assert simulator.step([], [], []) == []
        assert simulator.observe([])["arrivals"].shape == (0, 30, 32, 2)


def test_threads_can_share_a_simulator():
    simulator = Simulator()
    states = [simulator.load(str(number)) for number in range(1, 101)]
    with ThreadPoolExecutor(4) as pool:
        seen = list(pool.map(lambda s: simulator.observe([s])["planets"], states))
    assert (np.concatenate(seen) == simulator.observe(states)["planets"]).all()


def test_bad_input_is_refused(small_map):
    simulator = Simulator(max_planets=3, raw_orders=True)
    state = simulator.load(small_map)
    with pytest.raises(ValueError, match=r"states\[1\].* belongs to the opponent"):
        simulator.step([state, state], [[], []], [[], [(0, 1, 1)]])
    with pytest.raises(ValueError, match="2 actions, not 1"):
        simulator.step([state, state], [[], []], [[]])
    with pytest.raises(TypeError, match=r"write \[state\]"):
        simulator.observe(state)
    with pytest.raises(TypeError, match="State is needed, not str"):
        simulator.observe(["map1"])
    with pytest.raises(ValueError, match="has 30 planets, but max_planets is 3"):
        simulator.observe([Simulator().load("map7")])
    with pytest.raises(ValueError, match="damaged"):
        simulator.observe([dataclasses.replace(state, _encoded=state._encoded[:-1])])
