"""The package, as other libraries use it."""

import csv
import json
import os
import shutil
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from helpers import LEARNER, run
from planetwars import PlanetWarsEnv, PlanetWarsParallelEnv, PlanetWarsVectorEnv


def test_a_picture_shows_each_side_in_its_colour(small_map):
    env = gymnasium.make("PlanetWars-v0", maps=small_map, render_mode="rgb_array")
    env.reset(options={"player": 1})
    before = env.render()
    assert (before.shape, before.dtype) == ((600, 600, 3), np.uint8)
    blue, orange = (
        np.argwhere((before == colour).all(axis=2)).mean(axis=0)
        for colour in [(0x0B, 0x68, 0xB8), (0xF0, 0xA0, 0x20)]
    )
    assert orange[0] < blue[0] and orange[1] > blue[1]  # It is above, to the right.
    env.step([1] * 30 + [5] * 30)
    assert (env.render() != before).any()

    arguments = {"maps": small_map, "render_mode": "rgb_array"}
    envs = PlanetWarsVectorEnv(4, opponent="self", **arguments)
    parallel = PlanetWarsParallelEnv(**arguments)
    envs.reset(), parallel.reset()
    assert (np.array([*envs.render(), parallel.render()]) == [before] * 5).all()
    assert PlanetWarsEnv().render() is None


def test_the_parallel_env_is_pettingzoos_where_that_is_installed(tmp_path):
    (tmp_path / "pettingzoo.py").write_text("class ParallelEnv: pass")
    check = """if True:
        import pettingzoo, planetwars
        assert isinstance(planetwars.PlanetWarsParallelEnv(), pettingzoo.ParallelEnv)
    """
    run(sys.executable, "-c", check, cwd=tmp_path)


def test_supersuit_takes_the_parallel_env():
    supersuit = pytest.importorskip("supersuit")
    envs = supersuit.pettingzoo_env_to_vec_env_v1(PlanetWarsParallelEnv(turns=2))
    envs = supersuit.concat_vec_envs_v1(envs, 2)
    envs.reset(seed=0)
    ends = [envs.step(np.zeros((4, 60), int))[2].sum() for _ in range(4)]
    assert ends == [0, 4, 0, 4]


def need(module):
    """CI installs PyTorch and Stable-Baselines3, so there their tests never skip."""
    return __import__(module) if os.environ.get("CI") else pytest.importorskip(module)


@pytest.mark.parametrize("shapes", [{}, LEARNER])
def test_stable_baselines_learns_through_vecnormalize(shapes):
    sb3 = need("stable_baselines3")
    envs = sb3.common.env_util.make_vec_env("PlanetWars-v0", 2, env_kwargs=shapes)
    envs = sb3.common.vec_env.VecNormalize(envs)
    envs.env_method("set_opponent", ["bully", "rage"])
    model = sb3.PPO("MultiInputPolicy", envs, n_steps=4, batch_size=8, n_epochs=1)
    assert model.learn(8).num_timesteps == 8
    assert envs.obs_rms["mask"].mean[0] == pytest.approx(1, abs=0.01)


def test_sb3_contrib_obeys_the_masks():
    contrib = pytest.importorskip("sb3_contrib")
    env = gymnasium.make("PlanetWars-v0", **LEARNER)
    model = contrib.MaskablePPO("MultiInputPolicy", env, n_steps=8, batch_size=8)
    model.learn(8)
    seen, _ = env.reset(options={"player": 1})
    action, _ = model.predict(seen, action_masks=env.unwrapped.action_masks())
    assert np.flatnonzero(action.reshape(30, 2, 2)[..., 1].any(1)).tolist() == [1]


# The clock moves a minute with each update, so the run is the same on any machine.
BRIEF_TRAINING = """
import itertools, types, ppo
ppo.time = types.SimpleNamespace(monotonic=itertools.count(0, 60).__next__)
ppo.GAMES, ppo.STEPS, ppo.MINIBATCH, ppo.IMITATION = 32, 16, 32, 0.8
ppo.RATINGS, ppo.RATING_MAPS, ppo.LADDER = 2, range(1, 9), ["bully"]
ppo.torch.set_num_threads(1)
ppo.main()
"""


def test_the_baseline_learns_and_enters_a_tournament(tmp_path):
    need("torch")
    folder = tmp_path / "agent"
    folder.mkdir()
    shutil.copy(Path(__file__).parents[1] / "baseline" / "ppo.py", folder)
    flags = ["--train", "--minutes", 12]
    printed = run(sys.executable, "-B", "-c", BRIEF_TRAINING, *flags, cwd=folder)
    curve = list(csv.DictReader(printed.splitlines()))
    assert [row["turns"] for row in curve] == [str(6 * 512), str(12 * 512)]
    assert float(curve[-1]["bully"]) >= 0.5

    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    flags = ["--maps", 1, "--turns", 30, "--turn-time", "1m", "--out", tmp_path / "run"]
    environment = {**os.environ, "PATH": path}
    run("planetwars", "tournament", *flags, folder, "random", env=environment)
    lines = (tmp_path / "run" / "games.jsonl").read_text().splitlines()
    assert [json.loads(line)["faults"] for line in lines] == [[], []]
