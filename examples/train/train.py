"""Learns to play Grab with numpy alone, and saves the result as a robot.

The method is an actor-critic: a policy gradient, with advantages from a learned value of the position (GAE).
"""

import argparse
import json
import os
import shutil
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

# The matrices are small, so more threads would only burn processor time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from numpy.typing import NDArray
from policy import FEATURES, Choice, Floats, Network, Observation, features

import grab_games

GAMES = 256
STEPS_PER_ROUND = 32
DISCOUNT = 0.98
SMOOTHING = 0.9
LEARNING_RATE = 0.004
EXPLORATION = 0.01
TOTALS = 6


class Adam:
    """Moves a network's weights up their gradients."""

    def __init__(self, network: Network) -> None:
        self.weights = network.weights
        self.means = [np.zeros_like(part) for part in self.weights]
        self.squares = [np.zeros_like(part) for part in self.weights]
        self.steps = 0

    def climb(self, gradients: list[Floats], rate: float) -> None:
        """Takes one step."""
        self.steps += 1
        rate *= (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for weight, mean, square, gradient in zip(self.weights, self.means, self.squares, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weight += rate * mean / (np.sqrt(square) + 1e-8)


class Step(NamedTuple):
    """One step of all games."""

    features: Floats
    mask: NDArray[np.int8]
    totals: Floats
    actions: NDArray[np.int64]
    chances: Floats
    rewards: Floats
    terminated: NDArray[np.bool_]


def totals(observation: Observation) -> Floats:
    """What the critic sees: each side's share of the land and of the armies, and how long the border is."""
    mine, rival, _, border, armies, capacity = np.moveaxis(observation["board"], -1, 0)
    parts = [
        mine * capacity,
        rival * capacity,
        mine * armies,
        rival * armies,
        mine * border * armies,
        border * capacity,
    ]
    shares: Floats = np.stack([part.sum(axis=1) for part in parts], axis=1) / capacity.sum(axis=1, keepdims=True)
    return shares


def lead(shares: Floats) -> Floats:
    """How far ahead the learner is in land. Rewarding each change of this teaches far sooner than the result alone."""
    result: Floats = 4 * (shares[:, 0] - shares[:, 1])
    return result


class Trainer:
    """Plays duels against one of the shipped robots, and learns from them."""

    def __init__(self, opponent: str, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.policy = Network.random(FEATURES, self.rng)
        self.critic = Network.random(TOTALS, self.rng)
        self.policy_optimiser = Adam(self.policy)
        self.critic_optimiser = Adam(self.critic)
        self.envs = grab_games.VectorEnv(
            "grab", GAMES, opponent, preset="duel", round_limit=150, autoreset_mode="SameStep", copy=False
        )
        self.observation, self.info = self.envs.reset(seed=seed * GAMES)
        self.results: list[bool] = []

    def play(self) -> Step:
        """Plays one step of every game."""
        described = features(self.observation)
        mask = self.info["action_mask"].copy()
        before = totals(self.observation)
        choice = Choice(self.policy, described, mask)
        actions = choice.sample(self.rng)
        self.observation, results, terminated, _, self.info = self.envs.step(actions)
        rewards = lead(totals(self.observation)) - lead(before)
        if terminated.any():
            # A finished game has been replaced already, so its result stands in for the change of the lead.
            # Being ahead at the round limit is no win here, or the policy would learn to sit still.
            has_conquered = (results > 0) & (self.info["final_info"]["scores"].min(axis=1) == 0)
            rewards[terminated] = np.where(has_conquered, 1, -1)[terminated]
            self.results.extend(has_conquered[terminated])
        return Step(described, mask, before, actions, choice.chances[np.arange(GAMES), actions], rewards, terminated)

    def learn(self, steps: list[Step], rate: float) -> None:
        """Improves both networks from the latest steps."""
        advantages = []
        targets = []
        advantage: NDArray[Any] = np.zeros(GAMES)
        next_value, _ = self.critic.forward(totals(self.observation))
        for step in reversed(steps):
            value, _ = self.critic.forward(step.totals)
            carried = DISCOUNT * ~step.terminated
            advantage = step.rewards + carried * (next_value + SMOOTHING * advantage) - value
            advantages.append(advantage)
            targets.append(value + advantage)
            next_value = value
        advantages.reverse()
        targets.reverse()
        scaled = (np.array(advantages) - np.mean(advantages)) / (np.std(advantages) + 1e-8)
        for index in self.rng.permutation(len(steps)):
            self.improve_policy(steps[index], scaled[index], rate)
            self.improve_critic(steps[index], targets[index], rate)

    def improve_policy(self, step: Step, advantages: Floats, rate: float) -> None:
        """Makes the actions that went well likelier, but by no more than a fifth, as PPO does."""
        choice = Choice(self.policy, step.features, step.mask)
        taken = (np.arange(GAMES), step.actions)
        ratio = choice.chances[taken] / step.chances
        has_room = np.where(advantages > 0, ratio < 1.2, ratio > 0.8)
        pull = advantages * ratio * has_room
        slopes = -choice.chances * pull[:, np.newaxis]
        slopes[taken] += pull
        surprise = -np.log(choice.chances + 1e-12)
        entropy = (choice.chances * surprise).sum(axis=1, keepdims=True)
        slopes += EXPLORATION * choice.chances * (surprise - entropy)
        self.policy_optimiser.climb(choice.gradients(slopes.astype(np.float32)), rate)

    def improve_critic(self, step: Step, targets: Floats, rate: float) -> None:
        """Moves the values towards what followed."""
        values, hidden = self.critic.forward(step.totals)
        errors = (targets - values).astype(np.float32)
        self.critic_optimiser.climb(self.critic.gradients(step.totals, hidden, errors), rate)


def train(opponent: str, rounds: int, seed: int) -> Network:
    """The policy after that many rounds of playing and learning."""
    trainer = Trainer(opponent, seed)
    for done in range(rounds):
        steps = [trainer.play() for _ in range(STEPS_PER_ROUND)]
        trainer.learn(steps, LEARNING_RATE * (1 - done / rounds))
        if (done + 1) % 10 == 0 and trainer.results:
            won = np.mean(trainer.results)
            total = (done + 1) * STEPS_PER_ROUND * GAMES
            print(f"{total:>9,} steps, {time.process_time():3.0f} s: won {won:.0%} of {len(trainer.results)} games")
            trainer.results.clear()
    return trainer.policy


def save_robot(policy: Network, folder: Path) -> None:
    """Writes a robot that runs on this Python."""
    policy.save(folder / "weights.npz")
    for name in ("policy.py", "learner.py"):
        shutil.copy(Path(__file__).with_name(name), folder)
    command = json.dumps([sys.executable, "learner.py"], ensure_ascii=False)
    manifest = f'(name: "Learner", description: "Trained with numpy.", command: {command}, keep_process: true)\n'
    (folder / "robot.ron").write_text(manifest, encoding="utf-8")


def main() -> None:
    """Trains and saves."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to save the robot; it must be new or empty")
    parser.add_argument("--opponent", default="basic", help="the shipped robot to learn against (default: basic)")
    parser.add_argument("--rounds", type=int, default=60, help="of 8,192 steps each (default: 60)")
    parser.add_argument("--seed", type=int, default=1, help="(default: 1)")
    arguments = parser.parse_args()
    folder: Path = arguments.folder
    try:
        grab_games.ShippedRobot("grab", arguments.opponent, arguments.seed)
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as problem:
        parser.error(str(problem))
    if any(folder.iterdir()):
        parser.error(f"{folder} is not empty; choose another folder")
    save_robot(train(arguments.opponent, arguments.rounds, arguments.seed), folder)
    print(f"Saved. Try: grab-cli tournament --preset duel --robots {folder.absolute()},basic --games 200")


if __name__ == "__main__":
    main()
