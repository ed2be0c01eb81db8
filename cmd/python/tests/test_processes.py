import copy
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import gymnasium
import pytest
from gymnasium.error import ResetNeeded

from helpers import WAIT, assert_same, python_bot, run
from planetwars import EngineError, PlanetWarsEnv, Simulator, _connection

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

# An opponent that says who it and its engine are, and never answers.
SLEEPER = """
    import os, time
    with open({0!r} + ".new", "w") as file:
        print(os.getpid(), os.getppid(), file=file)
    os.rename(file.name, {0!r})
    time.sleep(600)
"""


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_alive(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def engine_of(env):
    return env._games._engine._connection._process.pid


@pytest.fixture
def sleeper(tmp_path):
    """Return the bot, and a function that waits for its pid and its engine's."""
    note = tmp_path / "pids"

    def pids():
        wait_for(note.exists)
        return [int(word) for word in note.read_text().split()]

    return python_bot(tmp_path / "sleeper", SLEEPER.format(str(note))), pids


def test_a_missing_program_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(EngineError, match="not on PATH.*go install"):
        PlanetWarsEnv()
    monkeypatch.setenv("PLANETWARS_EXECUTABLE", "nowhere")
    with pytest.raises(EngineError, match="'nowhere', which is not a program"):
        PlanetWarsEnv()


def test_another_version_is_explained(monkeypatch):
    monkeypatch.setattr(_connection, "PROTOCOL", 99)
    with pytest.raises(EngineError, match="(?s)version 99.*speaks protocol 2, not"):
        PlanetWarsEnv()


@pytest.mark.parametrize(
    "script, message",
    [
        ("#!/bin/sh\necho no such command >&2; exit 2", "status 2: no such command"),
        ("#!/bin/sh\necho hello", "does not speak"),
        ("#!/bin/sh\nsleep 600; true", "does not speak"),
        ("not a program", "cannot start"),
    ],
)
def test_another_program_is_explained(tmp_path, monkeypatch, script, message):
    impostor = tmp_path / "planetwars"
    impostor.write_text(script)
    impostor.chmod(0o755)
    monkeypatch.setenv("PLANETWARS_EXECUTABLE", str(impostor))
    monkeypatch.setattr(_connection, "_SECONDS_TO_GREET", 1)
    with pytest.raises(EngineError, match=message):
        Simulator()


def test_a_dead_engine_is_explained_and_a_reset_replaces_it():
    env = PlanetWarsEnv()
    first, _ = env.reset(seed=0)
    os.kill(engine_of(env), signal.SIGKILL)
    with pytest.raises(EngineError, match="planetwars stopped on signal 9"):
        env.step(WAIT)
    with pytest.raises(ResetNeeded, match="engine stopped"):
        env.step(WAIT)
    assert_same(env.reset(seed=0)[0], first)


def test_an_opponent_that_cannot_start_is_an_error_and_no_win(tmp_path):
    bot = tmp_path / "bot"
    bot.write_bytes(Path("/bin/true").read_bytes())
    bot.chmod(0o755)
    env = PlanetWarsEnv(opponent=bot)
    env.reset()
    bot.unlink()
    with pytest.raises(EngineError, match='exit status 2.*bot "bot"'):
        env.step(WAIT)


def test_ctrl_c_in_a_step_ends_the_episode_and_its_processes(sleeper):
    bot, pids = sleeper
    env = PlanetWarsEnv(opponent=bot, turn_time=0)
    env.reset()

    def interrupt():
        pids()
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt).start()
        env.step(WAIT)
    signal.signal(signal.SIGINT, handler)
    assert not any(map(is_alive, pids()))
    with pytest.raises(ResetNeeded, match="interrupted"):
        env.step(WAIT)
    assert env.reset()[0]["turns_left"] == 200


def test_no_process_outlives_a_killed_interpreter_even_if_a_fork_does(sleeper):
    bot, pids = sleeper
    script = f"""if True:
        import os, sys, planetwars
        env = planetwars.PlanetWarsEnv(opponent={bot!r}, turn_time=0)
        env.reset()
        if os.fork() == 0:
            sys.stdin.read()
        else:
            env.step([0] * 60)
    """
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as py:
        assert all(map(is_alive, pids()))
        py.kill()
        wait_for(lambda: not any(map(is_alive, pids())))


def test_the_engine_ends_with_its_environment():
    closed, collected = PlanetWarsEnv(), PlanetWarsEnv()
    pids = [engine_of(closed), engine_of(collected)]
    assert all(map(is_alive, pids))
    closed.close()
    del collected
    assert not any(map(is_alive, pids))


def test_a_reset_stops_the_opponent():
    env = PlanetWarsEnv(opponent="planetwars bot bully")

    def opponents():
        tasks = Path(f"/proc/{engine_of(env)}/task")
        return "".join(f.read_text() for f in tasks.glob("*/children")).split()

    env.reset()
    env.step(WAIT)
    assert len(opponents()) == 1
    env.reset()
    assert opponents() == []


def test_a_fork_has_an_engine_of_its_own():
    script = """if True:
        import os, planetwars, gymnasium
        env = planetwars.PlanetWarsEnv()
        env.reset()
        env.step([0] * 60)
        if os.fork() == 0:
            try:
                env.step([0] * 60)
            except gymnasium.error.ResetNeeded:
                env.reset()
                print(env.step([0] * 60)[0]["turns_left"])
        else:
            os.wait()
            print(env.step([0] * 60)[0]["turns_left"])
    """
    assert run(sys.executable, "-c", script) == "[199.]\n[198.]\n"


def through_pickle(env):
    return pickle.loads(pickle.dumps(env))


@pytest.mark.parametrize("how", [copy.deepcopy, through_pickle])
def test_a_copy_has_the_settings_and_no_episode(how):
    env = PlanetWarsEnv(turns=9)
    env.reset()
    twin = how(env)
    with pytest.raises(ResetNeeded, match="copied.*save_state"):
        twin.step(WAIT)
    assert twin.reset()[0]["turns_left"] == 9
    twin.close()
    assert env.step(WAIT)[0]["turns_left"] == 8


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_it_runs_in_gymnasiums_worker_processes():
    envs = gymnasium.make_vec("PlanetWars-v0", 2, "async")
    envs.reset(seed=0)
    assert envs.step([WAIT, WAIT])[0]["turns_left"].tolist() == [[199], [199]]
    envs.close()
