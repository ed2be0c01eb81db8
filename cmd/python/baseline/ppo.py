"""A baseline agent in PyTorch, which imitates the champion and then improves by PPO.

    python3 ppo.py --train    trains for an hour, and writes weights.pt beside this file
    python3 ppo.py            plays with those weights, as a bot

All planets share one network. They attend to each other, the nearer the more. Each of
ours then picks a target by attention, or picks itself to wait, and then an amount.
"""

import argparse
import copy
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

import planetwars
from planetwars import Amount, Feature, Observation

# Rows of 32 suit the processor's vectors. The weights serve for any max_planets.
SHAPES: dict[str, Any] = {
    "observation": "features",
    "orders_per_planet": 1,
    "max_planets": 32,
}
LEVELS = [f"champion --level {level}" for level in (2, 3, 4)]
TEACHER = LEVELS[-1]
SPARRING = ["max2", "rage", *LEVELS]  # A frozen copy of the policy joins them.
LADDER = ["max2", "leaderattack", *LEVELS]

WIDTH, LAYERS, KEY_WIDTH = 64, 3, 32
FADING = torch.tensor([0.4, 0.1])  # Each head's attention fades so fast with distance.
GAMES, STEPS, MINIBATCH = 256, 32, 512  # An update learns from GAMES * STEPS turns.
IMITATION = 0.25  # This share of the time comes before PPO.
IMITATION_RATE, PPO_RATE = 2e-3, 2e-4
DISCOUNT, TRACE, CLIP = 0.995, 0.9, 0.2
DECISIVE = (1.8, 1.5)  # A side with so many times the ships and the growth has won.
RATINGS, RATING_MAPS = 12, range(1, 101)

# Where the processor has bfloat16, that is several times as quick.
BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))

Batch = dict[str, Tensor]


class Choice(NamedTuple):
    """What the policy made of a batch."""

    actions: Tensor  # Its axes are game, planet, and target or amount.
    log_chances: Tensor  # They are by game and planet, and 0 where none can send.
    values: Tensor


class Block(nn.Module):
    """A transformer layer, whose attention is biased by distance."""

    def __init__(self) -> None:
        super().__init__()
        self.attend = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.merge = nn.Linear(WIDTH, WIDTH)
        self.think = nn.Sequential(nn.LayerNorm(WIDTH), mlp(WIDTH, WIDTH))

    def forward(self, planets: Tensor, bias: Tensor) -> Tensor:
        parts = self.attend(planets).unflatten(-1, (3, len(FADING), -1))
        query, key, value = (part.transpose(1, 2) for part in parts.unbind(2))
        # On a CPU, scaled_dot_product_attention is much slower for so few planets.
        scores = torch.add(bias, query @ key.mT, alpha=key.shape[-1] ** -0.5)
        heard = scores.softmax(-1) @ value
        planets = planets + self.merge(heard.transpose(1, 2).flatten(2))
        planets = planets + self.think(planets)
        return planets


class Policy(nn.Module):
    """The actor and the critic, on one trunk."""

    def __init__(self) -> None:
        super().__init__()
        self.embed = mlp(len(Feature) + GAME_FEATURES, WIDTH)
        self.blocks = nn.ModuleList(Block() for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.query = nn.Linear(WIDTH, 2 * KEY_WIDTH)
        self.key = nn.Linear(WIDTH, KEY_WIDTH)
        self.route = nn.Linear(ROUTE_FEATURES, KEY_WIDTH)
        self.amount = mlp(2 * WIDTH + ROUTE_FEATURES, Amount.ALL + 1)
        self.value = mlp(WIDTH + GAME_FEATURES, 1)

    def encode(self, seen: Batch, trips: Tensor) -> tuple[Tensor, Tensor]:
        """Return a vector for each planet, and the value of each game."""
        features, present, game = seen["planets"], seen["mask"] > 0, describe_game(seen)
        for_each_planet = game[:, None].expand(-1, features.shape[1], -1)
        planets = self.embed(torch.cat([features * 3 - 1, for_each_planet], -1))
        remoteness = (trips + 1e5 * ~present[:, None]).to(planets.dtype)
        bias = remoteness[:, None] * -FADING.to(planets.dtype)[:, None, None]
        for block in self.blocks:
            planets = block(planets, bias)
        planets = self.norm(planets)
        pooled = (planets * present[..., None]).sum(1) / 20
        return planets, self.value(torch.cat([pooled, game], -1)).squeeze(-1).float()

    def forward(
        self, seen: Batch, given: Tensor | None = None, greedy: bool = False
    ) -> Choice:
        """Choose actions, or find the chances of those that are given."""
        with torch.autocast("cpu", torch.bfloat16, enabled=BFLOAT16):
            return self.choose(seen, given, greedy)

    def choose(self, seen: Batch, given: Tensor | None, greedy: bool) -> Choice:
        features, trips = seen["planets"], unscale(seen["distances"], 10)
        planets, values = self.encode(seen, trips)

        # From here on, there is a row for each planet that has ships to send.
        can_send = features[..., Feature.MINE] * features[..., Feature.SHIPS] > 0
        game, source = can_send.nonzero(as_tuple=True)
        rows, sources = torch.arange(len(game)), planets[game, source]
        routes = describe_routes(features, trips, game, source)
        query, shift = self.query(sources)[:, None].chunk(2, -1)
        keys = self.key(planets).index_select(0, game) + shift + self.route(routes)
        scores = (query * keys.relu()).sum(-1).float()

        def pick(logits: Tensor, part: int) -> tuple[Tensor, Tensor]:
            if given is not None:
                picked = given[game, source, part]
            elif greedy:
                picked = logits.argmax(-1)
            else:  # This is Gumbel's way to sample.
                picked = (logits - (-torch.rand_like(logits).log()).log()).argmax(-1)
            return picked, logits.log_softmax(-1)[rows, picked]

        target, of_target = pick(scores.masked_fill(seen["mask"][game] == 0, -1e9), 0)
        order = [sources, planets[game, target], routes[rows, target]]
        amount, of_amount = pick(self.amount(torch.cat(order, -1)).float(), 1)

        actions = torch.zeros(*can_send.shape, 2, dtype=torch.long)
        actions[game, source] = torch.stack([target, amount], -1)
        log_chances = torch.zeros(can_send.shape)
        log_chances[game, source] = of_target + of_amount * (target != source)
        return Choice(actions, log_chances, values)

    @torch.no_grad()
    def play(self, seen: Observation) -> NDArray[np.int64]:
        """Return the likeliest actions for a batch of observations."""
        return self.forward(tensors(seen), greedy=True).actions.flatten(1).numpy()


def mlp(inputs: int, outputs: int) -> nn.Module:
    wide = 2 * WIDTH
    return nn.Sequential(nn.Linear(inputs, wide), nn.ReLU(), nn.Linear(wide, outputs))


def tensors(seen: Observation) -> Batch:
    return {key: torch.from_numpy(array) for key, array in seen.items()}


def unscale(feature: Tensor, half: int) -> Tensor:
    """Return the ships, turns or growth that a feature stands for."""
    return (half * feature / (1.00001 - feature)).round()


GAME_FEATURES, ROUTE_FEATURES = 7, 8


def describe_game(seen: Batch) -> Tensor:
    """Return the totals, our leads in them, and the turns left."""
    leads = (seen["totals"][:, 0::2] - seen["totals"][:, 1::2]) * 10
    return torch.cat([seen["totals"], leads, seen["turns_left"]], -1)


def describe_routes(
    features: Tensor, trips: Tensor, game: Tensor, source: Tensor
) -> Tensor:
    """Return what matters about the trip from each of some sources to every planet."""

    def column(name: Feature, half: int) -> Tensor:
        return unscale(features[..., name], half)

    trip = trips[game, source]
    delay = trip - column(Feature.MY_TRIP, 10)[game]
    regrowth = (column(Feature.GROWTH, 5) * features[..., Feature.FUTURE_ENEMY])[game]
    needed = column(Feature.MY_NEEDED, 50)[game] + regrowth * delay.clamp(min=0)
    surplus = column(Feature.SHIPS, 50)[game, source, None] - needed + 0.5
    past_fall = trip - column(Feature.FALLS_IN, 10)[game] - 0.5
    past_enemy = trip - column(Feature.ENEMY_TRIP, 10)[game]
    gaps = [delay / 3, surplus, surplus / 30, past_fall, past_fall / 5, past_enemy / 5]
    return torch.stack([trip / 8, (trip == 0) * 3.0, *map(F.softsign, gaps)], -1)


class Arena:
    """Games on fresh maps, which end as soon as one side is far ahead."""

    def __init__(self, opponents: list[Any], seed: int) -> None:
        self.envs = planetwars.PlanetWarsVectorEnv(
            GAMES,
            opponent=opponents,
            maps="random:1000000",
            turn_time=0,
            autoreset_mode=AutoresetMode.DISABLED,
            **SHAPES,
        )
        self.seen, _ = self.envs.reset(seed=seed * GAMES)
        self.teacher = planetwars.Simulator(**SHAPES)

    @torch.no_grad()
    def play(self, policy: Policy, taught: float | None) -> Batch:
        """Return some turns of every game.

        Unless taught is None, their actions are the teacher's, which plays that share
        of the games itself.
        """
        turns = []
        for _ in range(STEPS):
            turn = tensors(self.seen)
            played, turn["log_chances"], turn["values"] = policy(turn)
            turn["actions"] = played
            if taught is not None:
                labels = self.teacher.label(self.envs.save_states(), TEACHER)
                turn["actions"] = torch.from_numpy(labels).view_as(played)
                played[: int(taught * GAMES)] = turn["actions"][: int(taught * GAMES)]
            turn["rewards"], turn["ended"] = self.step(played.flatten(1).numpy())
            turns.append(turn)

        # This is generalised advantage estimation.
        advantage, following = torch.zeros(GAMES), policy(tensors(self.seen)).values
        for turn in reversed(turns):
            kept = DISCOUNT * ~turn["ended"]
            surprise = turn["rewards"] + kept * following - turn["values"]
            turn["advantages"] = advantage = surprise + kept * TRACE * advantage
            following = turn["values"]
        return {key: torch.cat([turn[key] for turn in turns]) for key in turns[0]}

    def step(self, actions: NDArray[np.int64]) -> tuple[Tensor, Tensor]:
        self.seen, rewards, ended, _, _ = self.envs.step(actions)
        totals = self.seen["totals"] / (1 - self.seen["totals"])
        mine, theirs = totals[:, 0::2], totals[:, 1::2]
        won = (mine > theirs * DECISIVE).all(axis=1)
        lost = (theirs > mine * DECISIVE).all(axis=1)
        rewards = np.where(ended, rewards, 1.0 * won - lost)
        ended = ended | won | lost
        if ended.any():
            self.seen, _ = self.envs.reset(options={"reset_mask": ended})
        return torch.from_numpy(rewards).float(), torch.from_numpy(ended)


def imitation_loss(choice: Choice, batch: Batch) -> Tensor:
    """A late turn has many more planets than an early one, but counts little more."""
    senders = (choice.log_chances != 0).sum(-1).clamp(min=1)
    return -(choice.log_chances.sum(-1) / senders.sqrt()).mean()


def ppo_loss(choice: Choice, batch: Batch) -> Tensor:
    """Each planet's choice is clipped on its own, and shares its game's advantage."""
    advantages = batch["advantages"][:, None]
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
    ratios = (choice.log_chances - batch["log_chances"]).exp()
    clipped = ratios.clamp(1 - CLIP, 1 + CLIP)
    return -torch.min(ratios * advantages, clipped * advantages).sum(-1).mean()


def learn(
    policy: Policy,
    optimizer: torch.optim.Optimizer,
    turns: Batch,
    loss_of: Callable[[Choice, Batch], Tensor],
) -> None:
    for rows in torch.randperm(GAMES * STEPS).view(-1, MINIBATCH):
        batch = {key: array[rows] for key, array in turns.items()}
        choice = policy(batch, batch["actions"])
        value_loss = F.mse_loss(choice.values, batch["values"] + batch["advantages"])
        optimizer.zero_grad()
        torch.autograd.backward(loss_of(choice, batch) + 4 * value_loss)
        nn.utils.clip_grad_norm_(policy.parameters(), 1.0)
        optimizer.step()


def rate(policy: Policy) -> Iterator[float]:
    """Yield a score against each bot of the ladder, on maps that it never trains on."""
    maps = [f"map{number}" for number in RATING_MAPS]
    envs = planetwars.PlanetWarsVectorEnv(len(maps), turn_time=0, **SHAPES)
    for bot in LADDER:
        envs.set_opponent(bot)
        seen, _ = envs.reset(seed=0, options={"map": maps})
        playing, points = np.ones(len(maps), bool), 0.0
        while playing.any():
            seen, rewards, ended, _, _ = envs.step(policy.play(seen))
            points += (rewards[playing & ended] + 1).sum() / 2
            playing &= ~ended
        yield points / len(maps)
    envs.close()


def train(weights: Path, minutes: float, seed: int) -> None:
    torch.manual_seed(seed)
    policy, arena = Policy(), Arena(SPARRING, seed)
    optimizer = torch.optim.Adam(policy.parameters(), betas=(0.9, 0.99), fused=True)
    print("minutes", "turns", *LADDER, sep=",", flush=True)
    began, turns, rated = time.monotonic(), 0, 0
    while rated < RATINGS:
        done = min(1, (time.monotonic() - began) / (60 * minutes))
        if done < IMITATION:  # This is DAgger: the teacher plays fewer and fewer games.
            left = 1 - done / IMITATION
            optimizer.param_groups[0]["lr"] = IMITATION_RATE * (0.1 + 0.9 * left)
            learn(policy, optimizer, arena.play(policy, left**2), imitation_loss)
        else:
            left = (1 - done) / (1 - IMITATION)
            optimizer.param_groups[0]["lr"] = PPO_RATE * (0.1 + 0.9 * left)
            learn(policy, optimizer, arena.play(policy, None), ppo_loss)
        turns += GAMES * STEPS

        if int(done * RATINGS) > rated:
            rated = int(done * RATINGS)
            torch.save(policy.state_dict(), weights)
            scores = (f"{score:.3f}" for score in rate(policy))
            print(f"{done * minutes:.1f}", turns, *scores, sep=",", flush=True)
            arena.envs.set_opponent([*SPARRING, copy.deepcopy(policy).play])


def play(weights: Path) -> None:
    torch.set_num_threads(1)
    policy = Policy()
    policy.load_state_dict(torch.load(weights))
    planetwars.run_bot(
        lambda seen: policy.play({key: array[None] for key, array in seen.items()})[0],
        **SHAPES,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a bot by PPO, or play as it.")
    parser.add_argument("--train", action="store_true")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    default = Path(__file__).with_name("weights.pt")
    parser.add_argument("--weights", type=Path, default=default)
    arguments = parser.parse_args()
    if arguments.train and arguments.weights.exists():
        parser.error(f"{arguments.weights} exists: delete it, or give other --weights")
    elif arguments.train and not arguments.minutes > 0:
        parser.error("--minutes must be more than 0")
    elif arguments.train:
        train(arguments.weights, arguments.minutes, arguments.seed)
    elif arguments.weights.exists():
        play(arguments.weights)
    else:
        parser.error(f"there is no {arguments.weights}: run with --train first")


if __name__ == "__main__":
    main()
