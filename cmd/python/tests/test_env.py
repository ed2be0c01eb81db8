import re

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from helpers import WAIT, assert_same, play, python_bot, send
from planetwars import Column, ForfeitWarning, PlanetWarsEnv


def test_it_passes_check_env():
    check_env(gymnasium.make("PlanetWars-v0", opponent="max2", maps="1-5").unwrapped)


@pytest.mark.filterwarnings("ignore::planetwars.ForfeitWarning")
def test_it_passes_check_env_with_raw_orders():
    check_env(gymnasium.make("PlanetWars-v0", raw_orders=True).unwrapped)


def test_an_observation_is_from_the_players_own_side(small_map):
    env = PlanetWarsEnv(opponent=None, maps=small_map, max_planets=4, horizon=6)
    env.reset(options={"player": 2})
    seen, *_ = env.step([0, 0, 0, 0, 0, 3, 0, 0])

    assert seen in env.observation_space
    assert seen["planets"].tolist() == [
        [0, 1, 0, 105, 5, 0, 0],
        [1, 0, 0, 37, 2, 3, 4],
        [0, 0, 1, 10, 1, -3, 0],
        [0, 0, 0, 0, 0, 0, 0],
    ]
    assert seen["distances"].tolist() == [
        [0, 5, 3, 0],
        [5, 0, 8, 0],
        [3, 8, 0, 0],
        [0, 0, 0, 0],
    ]
    assert np.argwhere(seen["arrivals"]).tolist() == [[0, 3, 0]]
    assert seen["arrivals"][0, 3, 0] == 15
    assert seen["mask"].tolist() == [1, 1, 1, 0]
    assert seen["turns_left"].tolist() == [199]


def test_the_last_turn_of_the_horizon_holds_all_later_arrivals(small_map):
    env = PlanetWarsEnv(opponent=None, maps=small_map, horizon=2)
    env.reset(options={"player": 1})
    env.step(send(0, 1, 1))
    seen, *_ = env.step(send(0, 1, 2))
    assert seen["arrivals"][1].tolist() == [[0, 0], [10 + 19, 0]]


def test_observations_are_not_overwritten():
    env = PlanetWarsEnv()
    first, _ = env.reset(seed=1)
    kept = {name: array.copy() for name, array in first.items()}
    second, *_ = env.step(WAIT)
    second["distances"] /= 2
    third, *_ = env.step(WAIT)
    env.reset(seed=2)
    assert_same(first, kept)
    assert (third["distances"] == kept["distances"]).all()


@pytest.mark.parametrize("source, target", [(0, 0), (0, 29), (1, 0), (2, 0), (29, 0)])
def test_a_share_that_makes_no_sense_is_no_order(small_map, source, target):
    env = PlanetWarsEnv(opponent=None, maps=small_map)
    env.reset(options={"player": 1})
    seen, _, terminated, _, _ = env.step(send(source, target, 10))
    assert not terminated and not seen["arrivals"].any()


@pytest.mark.parametrize("opponent", [None, "bully"])
@pytest.mark.parametrize("player, reward", [(1, 1), (2, -1)])
def test_the_turn_limit_is_a_real_end(small_map, opponent, player, reward):
    env = PlanetWarsEnv(opponent=opponent, maps=small_map, turns=2)
    env.reset(options={"player": player})
    assert env.step(WAIT)[1:] == (0, False, False, {})
    last, *ending, info = env.step(WAIT)
    assert ending == [reward, True, False]
    assert last["turns_left"] == 0
    result = info["result"]
    assert (result.winner, result.reason, result.ships) == (1, "turn_limit", (110, 54))
    with pytest.raises(ResetNeeded, match="has ended"):
        env.step(WAIT)


def test_a_draw_is_worth_nothing():
    env = PlanetWarsEnv(opponent=None, turns=1)
    env.reset()
    _, reward, terminated, _, info = env.step(WAIT)
    assert (reward, terminated, info["result"].winner) == (0, True, 0)


def test_the_last_state_is_delivered(small_map):
    env = PlanetWarsEnv(opponent=None, maps=small_map)
    env.reset(options={"player": 1})
    env.step(send(0, 1, 10))
    last, reward, _, _, info = [env.step(WAIT) for _ in range(4)][-1]
    assert (reward, info["result"].reason) == (1, "elimination")
    assert last["planets"][1, [Column.MINE, Column.SHIPS]].tolist() == [1, 40]


def test_a_map_from_the_middle_of_a_game_has_its_own_limit(small_map, capsys):
    small_map.write_text("# turn 31 of 40\n" + small_map.read_text())
    for turns, left in [(None, 10), (50, 20), (5, 5)]:
        seen, _ = PlanetWarsEnv(maps=small_map, turns=turns).reset()
        assert seen["turns_left"] == left
    assert "past the limit of 5" in capsys.readouterr().err


def test_a_seed_repeats_an_episode():
    envs = [PlanetWarsEnv(opponent="random", maps="random:1000000") for _ in range(2)]
    play(envs[1], seed=1)
    (start, seen, end), (start_2, seen_2, end_2) = [play(env, seed=7) for env in envs]
    assert (start, end[1:]) == (start_2, end_2[1:])
    for pair in zip(seen, seen_2, strict=True):
        assert_same(*pair)
    assert play(envs[0], seed=8)[2][4] != end[4]


def test_every_map_and_seat_is_drawn(small_map):
    env = PlanetWarsEnv(maps=["1-2,random:1", small_map])
    starts = [env.reset(seed=seed)[1] for seed in range(100)]
    assert {(start["map"], start["player"]) for start in starts} == {
        (name, player)
        for name in ["map1", "map2", "seed:1000000", "small"]
        for player in [1, 2]
    }


def test_an_opponents_forfeit_is_never_silent(tmp_path):
    bot = python_bot(tmp_path / "bot", "raise SystemExit('out of ideas')")
    env = PlanetWarsEnv(opponent=bot)
    env.reset()
    with pytest.warns(ForfeitWarning, match="(?s)forfeits on turn 1, crash.*of ideas"):
        _, reward, terminated, _, info = env.step(WAIT)
    assert (reward, terminated, info["result"].reason) == (1, True, "forfeit")
    assert "out of ideas" in info["result"].forfeit


def test_an_illegal_raw_order_forfeits(small_map):
    env = PlanetWarsEnv(opponent=None, maps=small_map, raw_orders=True)
    env.reset(options={"player": 1})
    env.step([])
    with pytest.warns(ForfeitWarning, match="agent .* planet 0 has only 105 ships"):
        assert env.step([(0, 1, 106)])[1:3] == (-1, True)


@pytest.mark.parametrize(
    "raw_orders, action, message",
    [
        (False, np.zeros((30, 2), int), "shape (60,), not (30, 2)"),
        (False, 3, "shape (60,), not ()"),
        (False, np.zeros(60), "integers, not float64"),
        (False, None, "integers, not object"),
        (False, send(4, 30, 1), "planet 4's target must be 0 to 29, not 30"),
        (False, send(4, -1, 1), "planet 4's target must be 0 to 29, not -1"),
        (False, send(4, 1, 11), "planet 4's share must be 0 to 10, not 11"),
        (True, (1, 2, 3), "shape (n, 3)"),
        (True, [(1, 2, 3), (1, 2)], "of one length"),
        (True, [(1, 2, 2.5)], "integers, not float64"),
    ],
)
def test_a_bad_action_is_refused_and_costs_no_turn(raw_orders, action, message):
    env = PlanetWarsEnv(raw_orders=raw_orders)
    env.reset()
    with pytest.raises(ValueError, match=re.escape(message)):
        env.step(action)
    assert env.step([] if raw_orders else WAIT)[0]["turns_left"] == 199


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"opponent": "max3"}, '"max3" is not a file.*max2'),
        ({"maps": "nowhere"}, "nowhere.*no such file"),
        ({"maps": []}, "maps is empty"),
        ({"maps": "7", "max_planets": 29}, "map7 has 30 planets, but max_planets"),
        ({"maps": "random:500", "max_planets": 29}, "has 30 planets"),
        ({"max_planets": 0}, "max_planets must be 1 to 1000"),
        ({"horizon": -1}, "horizon must be 1 to 1000"),
        ({"turns": 0}, "turns must be 1 or more"),
        ({"turns": 100_001}, "limit of 1 to 100000"),
        ({"turn_time": -1}, "turn_time must be"),
    ],
)
def test_a_bad_argument_is_refused_at_once(arguments, message):
    with pytest.raises(ValueError, match=message):
        PlanetWarsEnv(**arguments)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"maps": "1"}, "no option 'maps'"),
        ({"map": "map7"}, "map7 has 30 planets"),
        ({"map": "1", "state": None}, "not both"),
        ({"player": 0}, "1 or 2"),
        ({"game_seed": -1}, "game_seed must be"),
    ],
)
def test_a_bad_option_leaves_the_episode_alone(small_map, options, message):
    env = PlanetWarsEnv(maps=small_map, max_planets=3)
    env.reset()
    env.step(WAIT[:6])
    with pytest.raises(ValueError, match=message):
        env.reset(options=options)
    assert env.step(WAIT[:6])[0]["turns_left"] == 198


def test_a_step_needs_a_reset():
    with pytest.raises(ResetNeeded, match="no episode yet"):
        PlanetWarsEnv().step(WAIT)


def test_rendering_points_to_replays():
    with pytest.raises(TypeError, match="save_replay"):
        PlanetWarsEnv(render_mode="human")
