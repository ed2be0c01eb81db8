import json

import pytest

from helpers import WAIT, play, playgame, python_bot, repeater, run
from planetwars import PlanetWarsEnv, PlanetWarsVectorEnv


@pytest.mark.parametrize("player", [1, 2])
@pytest.mark.parametrize("opponent", [None, "random", "max2", "planetwars bot dual"])
def test_playgame_gives_the_same_hash_for_the_same_orders(tmp_path, opponent, player):
    env = PlanetWarsEnv(opponent=opponent)
    start, _, (*_, info) = play(env, seed=player, options={"player": player})
    env.save_replay(tmp_path / "game.json")
    turns = json.loads((tmp_path / "game.json").read_text())["turns"]
    orders = [turn["orders"][player - 1] for turn in turns]
    assert any(orders)

    bots = [
        python_bot(tmp_path / "agent", repeater(orders)),
        opponent or python_bot(tmp_path / "idle", repeater([[]] * 200)),
    ]
    if player == 2:
        bots.reverse()
    official = playgame("--seed", start["game_seed"], start["map"], *bots)
    ours = info["result"]
    assert (ours.hash, ours.winner, ours.reason, ours.turns, list(ours.ships)) == tuple(
        official[name] for name in ["hash", "winner", "reason", "turns", "ships"]
    )


def test_raw_orders_play_a_recorded_game_again(tmp_path):
    path = tmp_path / "game.json"
    official = playgame("--replay", path, "map72", "max2", "leaderattack")
    env = PlanetWarsEnv(opponent="leaderattack", raw_orders=True)
    env.reset(options={"map": "map72", "player": 1})
    for turn in json.loads(path.read_text())["turns"]:
        *_, info = env.step(turn["orders"][0])
    assert info["result"].hash == official["hash"]


@pytest.mark.parametrize("opponent", [None, "max2"])
@pytest.mark.parametrize("name", ["game.json", "a gåme.json.gz"])
def test_an_episode_is_an_ordinary_replay(tmp_path, opponent, name):
    env = PlanetWarsEnv(opponent=opponent)
    result = play(env, seed=3)[2][4]["result"]
    env.reset()  # as a wrapper may do at once
    env.save_replay(tmp_path / name)
    run("planetwars", "replay", "verify", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(b"\x1f\x8b") == name.endswith("gz")
    env.save_replay(tmp_path / "game.html")
    assert f"on {result.map} " in (tmp_path / "game.html").read_text()


@pytest.mark.parametrize("opponent", [None, "max2"])
def test_an_unfinished_episode_is_saved_and_goes_on(tmp_path, opponent):
    env = PlanetWarsEnv(opponent=opponent, turns=4)
    env.reset()
    path = tmp_path / "game.json"
    for turns, reason in enumerate(["forfeit"] * 3 + ["turn_limit"], start=1):
        env.step(env.action_space.sample())
        env.save_replay(path)
        run("planetwars", "replay", "verify", path)
        result = json.loads(path.read_text())["result"]
        assert (result["turns"], result["reason"]) == (turns, reason)


def test_an_episode_from_a_state_is_a_replay_too(tmp_path):
    env = PlanetWarsEnv()
    env.reset(seed=0)
    for _ in range(10):
        env.step(WAIT)
    play(env, seed=0, options={"state": env.save_state()})
    env.save_replay(tmp_path / "game.json")
    run("planetwars", "replay", "verify", tmp_path / "game.json")
    assert "# turn 11 of 200" in (tmp_path / "game.json").read_text()


def test_each_of_many_environments_has_its_replay(tmp_path):
    envs = PlanetWarsVectorEnv(3, turns=1)
    envs.reset(seed=0)
    results = envs.step(envs.action_space.sample())[4]["result"]
    for index, result in enumerate(results):
        envs.save_replay(tmp_path / "game.json", index)
        assert result.hash in (tmp_path / "game.json").read_text()
    with pytest.raises(ValueError, match="0 to 2, not 3"):
        envs.save_replay(tmp_path / "game.json", 3)


def test_a_replay_that_cannot_be_made_replaces_no_file(tmp_path):
    path = tmp_path / "game.json"
    path.write_text("precious")
    env = PlanetWarsEnv()
    env.reset()
    with pytest.raises(ValueError, match="no turn has been played"):
        env.save_replay(path)
    assert path.read_text() == "precious"
