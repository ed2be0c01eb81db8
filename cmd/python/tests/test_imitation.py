"""Bundled bots as teachers, and recorded games as data."""

import json
import shutil

import numpy as np
import pytest

from helpers import LEARNER, WAIT, assert_same, playgame, python_bot, run
from planetwars import Column, PlanetWarsVectorEnv, Simulator, action_masks, load_run


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("imitation") / "run"
    flags = ["--in-process", "--maps", "1-2", "--turns", 50, "--out", path]
    run("planetwars", "tournament", *flags, "max2", "dual")
    return path


def test_bots_play_inside_a_simulator_as_in_playgame():
    simulator, bots = Simulator(), ["champion --level 3", "leaderattack"]
    states = [simulator.load("map7", turns=60)]
    while states[0].outcome is None:
        states = simulator.step(states, *bots)
    seen = simulator.observe(states)
    planets = seen["planets"][0]
    held = planets[:, Column.SHIPS] @ planets[:, [Column.MINE, Column.ENEMY]]
    ships = held + seen["arrivals"].sum(axis=(0, 1, 2))
    assert ships.tolist() == playgame("--turns", 60, "map7", *bots)["ships"]
    assert not simulator.label(states, "rage")[0, 30:].any()


@pytest.mark.parametrize("bot", ["champion --effort 2", "maxminmax2", "rage", "random"])
def test_a_label_is_what_the_bot_plays_and_the_masks_allow_it(bot):
    envs = PlanetWarsVectorEnv(8, **LEARNER)
    simulator = Simulator(observation="features", orders_per_planet=16)
    envs.reset(seed=0)
    states, teacher = envs.save_states(), Simulator(**LEARNER)
    for _ in range(15):
        envs.step(teacher.label(envs.save_states(), "max2"))
    states += envs.save_states()
    mine, theirs = (simulator.label(states, bot, enemy=e) for e in (False, True))
    assert mine[:, 1::2].any() and theirs[:, 1::2].any()
    assert simulator.step(states, mine, theirs) == simulator.step(states, bot, bot)
    assert (simulator.label(states[::-1], bot) == mine[::-1]).all()

    masks = action_masks(simulator.observe(states), orders_per_planet=16)
    offsets = np.cumsum([0] + [30, 24] * 30 * 16)[:-1]
    assert np.take_along_axis(masks, mine + offsets, axis=1).all()


def test_a_teacher_must_be_a_bundled_bot():
    simulator = Simulator()
    states = [simulator.load("map1")]
    with pytest.raises(ValueError, match='no bundled bot is named "mybot"'):
        simulator.label(states, "mybot")
    with pytest.raises(ValueError, match="level must be 1 to 5"):
        simulator.step(states, [WAIT], "champion --level 9")
    assert simulator.label([], "max2").shape == (0, 60)


@pytest.mark.parametrize("shapes", [LEARNER, {"raw_orders": True}])
def test_a_runs_actions_lead_to_its_next_states(folder, shapes):
    simulator = Simulator(**shapes)
    sides = list(load_run(folder, **shapes))
    rows = map(json.loads, (folder / "games.jsonl").read_text().splitlines())
    for row, first, second in zip(rows, sides[::2], sides[1::2], strict=True):
        assert (first.game, first.result.hash) == (row["id"], row["hash"])
        assert [first.bot, second.bot] == row["bots"]
        assert [second.reward, first.reward][row["winner"] == 1] == 1
        assert len(first.states) == len(first.actions) == row["turns"]
        after = simulator.step(first.states, first.actions, second.actions)
        assert after[:-1] == first.states[1:]
        assert after[-1].outcome == first.reward
        assert_same(second.observations, simulator.observe(first.states, enemy=True))


def test_only_one_bots_side_is_loaded(folder):
    sides = [(side.bot, side.player) for side in load_run(folder, bot="dual")]
    assert sorted(sides) == [("dual", 1)] * 2 + [("dual", 2)] * 2
    with pytest.raises(ValueError, match='no bot .* named "duel".*dual'):
        load_run(folder, bot="duel")


def test_a_forfeited_turn_teaches_nothing(tmp_path):
    quitter = python_bot(tmp_path / "bot", "raise SystemExit")
    playgame("--replay", tmp_path / "game.json", "map1", "max2", quitter)
    winner, loser = load_run(tmp_path / "game.json")
    assert winner.actions.shape == (0, 60) and loser.states == []
    assert "forfeits on turn 1, crash" in loser.result.forfeit


def test_a_run_that_is_not_whole_is_refused(folder, tmp_path):
    with pytest.raises(ValueError, match="planets, but max_planets is 5"):
        list(load_run(folder, max_planets=5))
    with pytest.raises(ValueError, match="no such file"):
        load_run(tmp_path / "nowhere")
    damaged = shutil.copytree(folder, tmp_path / "run")
    last = sorted((damaged / "replays").iterdir())[-1]
    last.write_bytes(last.read_bytes()[:100])
    with pytest.raises(ValueError, match=last.name.split(".")[0]):
        list(load_run(damaged))
    last.unlink()
    with pytest.raises(ValueError, match="no replay for 1 of the 4 games"):
        load_run(damaged)
