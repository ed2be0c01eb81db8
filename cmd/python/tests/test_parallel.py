import json

import pytest
from gymnasium.error import ResetNeeded

from helpers import WAIT, assert_same, playgame, run, send
from planetwars import Column, PlanetWarsParallelEnv


def test_it_passes_pettingzoos_own_test():
    pettingzoo_test = pytest.importorskip("pettingzoo.test")
    with pytest.warns(UserWarning, match="no option 'options'"):
        pettingzoo_test.parallel_api_test(PlanetWarsParallelEnv())
    pettingzoo_test.parallel_seed_test(PlanetWarsParallelEnv)


def test_each_player_sees_its_own_side_and_gets_its_own_reward(small_map):
    env = PlanetWarsParallelEnv(maps=small_map, turns=1)
    first, second = env.possible_agents
    _, infos = env.reset()
    assert infos == {first: {"map": "small"}, second: {"map": "small"}}
    assert env.agents == [first, second]

    step = env.step({first: send(0, 2, 5), second: WAIT})
    seen, rewards, terminated, truncated, infos = step
    assert seen[first] in env.observation_space(first)
    assert seen[first]["planets"][:3, Column.MINE].tolist() == [1, 0, 0]
    assert seen[second]["planets"][:3, Column.MINE].tolist() == [0, 1, 0]
    assert seen[first]["arrivals"][2, 1].tolist() == [50, 0]
    assert seen[second]["arrivals"][2, 1].tolist() == [0, 50]
    assert seen[second]["distances"][0, 1] == 5
    assert rewards == {first: 1, second: -1}
    assert terminated == {first: True, second: True}
    assert truncated == {first: False, second: False}
    assert infos[second]["result"].bots == (first, second)
    assert env.agents == []
    with pytest.raises(ResetNeeded):
        env.step({})


def test_both_players_orders_play_a_recorded_game_again(tmp_path):
    path = tmp_path / "game.json"
    official = playgame("--replay", path, "map7", "max2", "dual")
    env = PlanetWarsParallelEnv(raw_orders=True)
    env.reset(options={"map": "map7"})
    for turn in json.loads(path.read_text())["turns"]:
        *_, infos = env.step(dict(zip(env.agents, turn["orders"])))
    assert infos["player_1"]["result"].hash == official["hash"]
    env.save_replay(path)
    run("planetwars", "replay", "verify", path)


@pytest.mark.parametrize("seed", range(4))
def test_a_state_is_restored_with_each_player_in_its_seat(seed):
    env = PlanetWarsParallelEnv()
    env.reset(seed=seed)
    seen, *_ = env.step({a: env.action_space(a).sample() for a in env.agents})
    restored, _ = env.reset(options={"state": env.save_state()})
    for agent in env.agents:
        assert_same(restored[agent], seen[agent])


def test_both_players_must_act():
    env = PlanetWarsParallelEnv()
    env.reset()
    with pytest.raises(ValueError, match="player_1.*player_2"):
        env.step({"player_1": WAIT})
