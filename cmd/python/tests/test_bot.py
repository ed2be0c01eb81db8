import json
import pickle
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from helpers import assert_same, playgame, python_bot, run
from planetwars import PlanetWarsEnv

RECORDER = """
    import pickle
    import numpy as np
    import planetwars

    random = np.random.default_rng(0)

    def policy(seen, state):
        print("thinking aloud")
        action = random.integers([25] * 25 + [11] * 25)
        with open({!r}, "ab") as log:
            pickle.dump((seen, state, action), log)
        return action

    planetwars.run_bot(policy, max_planets=25, horizon=9, with_state=True)
"""


@pytest.mark.parametrize("player", [1, 2])
def test_a_bot_sees_what_the_environment_shows(tmp_path, player):
    log = tmp_path / "log"
    bots = [python_bot(tmp_path / "bot", RECORDER.format(str(log))), "dual"]
    if player == 2:
        bots.reverse()
    official = playgame("--strict", "--turns", 60, "map72", *bots)
    assert official["faults"] == [] and official["warnings"][player - 1] == 0

    env = PlanetWarsEnv(opponent="dual", maps="72", turns=60, max_planets=25, horizon=9)
    ours, _ = env.reset(options={"player": player})
    with log.open("rb") as turns:
        for _ in range(official["turns"]):
            seen, state, action = pickle.load(turns)
            assert_same(seen, ours)
            assert state == env.save_state()
            ours, *_, info = env.step(action)
    assert info["result"].hash == official["hash"]


def test_a_bot_may_give_raw_orders(tmp_path, small_map):
    source = """
        import planetwars
        planetwars.run_bot(lambda seen: [(0, 2, 1), (0, 1, 2)], raw_orders=True)
    """
    bot = shlex.split(python_bot(tmp_path / "bot", source))
    turn = small_map.read_text() + "go\n"
    assert run(*bot, input=turn * 2) == "0 2 1\n0 1 2\ngo\n" * 2


def test_a_bot_says_when_a_map_is_too_big(tmp_path, small_map):
    source = "import planetwars; planetwars.run_bot(print, max_planets=2)"
    bot = shlex.split(python_bot(tmp_path / "bot", source))
    turn = small_map.read_text() + "go\n"
    done = subprocess.run(bot, input=turn, capture_output=True, text=True)
    assert done.returncode == 1
    assert "the map has 3 planets, but max_planets is 2" in done.stderr


def test_the_example_trains_and_enters_a_tournament(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "example", tmp_path / "agent")
    brief = "import train as t; t.GENERATIONS = t.GAMES = 1; t.main()"
    run(sys.executable, "-c", brief, cwd=folder)
    assert np.loadtxt(folder / "weights.txt").shape == (11,)

    agent = shlex.join([sys.executable, str(folder / "bot.py")])
    flags = ["--maps", "1", "--turn-time", "30s", "--out", tmp_path / "run"]
    run("planetwars", "tournament", *flags, agent, "random")
    lines = (tmp_path / "run" / "games.jsonl").read_text().splitlines()
    assert [json.loads(line)["faults"] for line in lines] == [[], []]
