"""What the tests share. They need planetwars and playgame on PATH."""

import json
import shlex
import subprocess
import sys
import textwrap

import numpy as np

WAIT = np.zeros(60, dtype=int)
LEARNER = {"observation": "features", "orders_per_planet": 2}

# The homes are 5 turns apart, and the neutral planet is 3 from the first.
SMALL_MAP = "P 0 0 1 100 5\nP 3 4 2 50 2\nP -3 -0 0 10 1\n"

REPEATER = """
    import sys
    turns = iter({!r})
    for line in sys.stdin:
        if line == "go\\n":
            for order in next(turns):
                print(*order)
            print("go", flush=True)
"""


def repeater(orders):
    """Return the source of a bot that gives some orders on each turn."""
    return REPEATER.format(orders)


def send(source, target, share):
    action = WAIT.copy()
    action[source], action[30 + source] = target, share
    return action


def run(*command, **options):
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def playgame(*arguments):
    return json.loads(run("playgame", "--json", "--turn-time", "0", *arguments))


def python_bot(folder, source):
    """Write a script in a folder of its own, and return the argument that runs it."""
    folder.mkdir()
    script = folder / "bot.py"
    script.write_text(textwrap.dedent(source))
    return shlex.join([sys.executable, str(script)])


def play(env, seed, options=None):
    """Play at random. Return the first info, each observation, and the last step."""
    env.action_space.seed(seed)
    observation, start = env.reset(seed=seed, options=options)
    observations = [observation]
    while True:
        step = env.step(env.action_space.sample())
        observations.append(step[0])
        if step[2]:
            return start, observations, step


def assert_same(first, second):
    assert first.keys() == second.keys()
    for name in first:
        np.testing.assert_array_equal(first[name], second[name], name, strict=True)
