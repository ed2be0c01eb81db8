"""Planet Wars for reinforcement learning and tree search, on the planetwars engine.

    import gymnasium
    import planetwars

    env = gymnasium.make("PlanetWars-v0", opponent="max2", maps="1-20")

The program `planetwars` must be on PATH, or be named by the variable
PLANETWARS_EXECUTABLE. The manual is docs/research.md and docs/training.md in its
repository.
"""

import gymnasium

from ._actions import Amount, action_masks
from ._bot import run_bot
from ._connection import EngineError
from ._env import PlanetWarsEnv
from ._observations import Column, Feature, Observation
from ._parallel import PlanetWarsParallelEnv
from ._result import ForfeitWarning, Result
from ._run import Trajectory, load_run
from ._simulator import Simulator
from ._state import State
from ._vector import PlanetWarsVectorEnv

__all__ = [
    "Amount",
    "Column",
    "EngineError",
    "Feature",
    "ForfeitWarning",
    "Observation",
    "PlanetWarsEnv",
    "PlanetWarsParallelEnv",
    "PlanetWarsVectorEnv",
    "Result",
    "Simulator",
    "State",
    "Trajectory",
    "action_masks",
    "load_run",
    "run_bot",
]

# Pickles and tracebacks then use the public names, which outlast the private modules.
_classes = (Amount, Column, Feature, Result, State, Trajectory)
for _class in (*_classes, EngineError, ForfeitWarning):
    _class.__module__ = __name__

gymnasium.register(
    "PlanetWars-v0",
    entry_point="planetwars:PlanetWarsEnv",
    vector_entry_point="planetwars:PlanetWarsVectorEnv",
)
