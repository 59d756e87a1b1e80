"""Measures the Python package, and OpenSpiel beside it: `bench.py GRAB_CLI`. It prints a Markdown table."""

import functools
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

# Its idle threads would spin, and count as the work of whatever is measured.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import pyspiel
from numpy.typing import NDArray
from open_spiel.python.observation import make_observation

import grab_games

TRIES = 3
# A batch has this many different runs of games, and is stepped this often.
SEEDS = 64
STEPS = 1000

Clock = Callable[[], float]
Policy = Callable[[int, NDArray[np.int8]], NDArray[np.int64]]
"""The actions for a step with this number and these masks."""

PASSER = """
import numpy
import grab_games

class Passer(grab_games.Robot):
    def plan_move(self, view):
        return grab_games.Move.PASS

grab_games.run(Passer)
"""


def best(measure: Callable[[], float]) -> float:
    """Other work on the machine only ever slows a measurement down."""
    return max(measure() for _ in range(TRIES))


def row(work: str, measured: str) -> None:
    """Prints a row of the table."""
    print(f"| {work} | {measured} |", flush=True)


def per_second(work: str, measure: Callable[[], float], unit: str = "") -> None:
    """Prints a rate to three figures."""
    rounded = float(f"{best(measure):.3g}")
    row(work, f"{rounded:,.0f} {unit} per CPU second".replace("  ", " "))


def vector_steps(envs: grab_games.VectorEnv, policy: Policy, steps: int, clock: Clock = time.process_time) -> float:
    """The learner's steps a second. Its policy is not timed."""
    _, info = envs.reset(seed=[index % SEEDS for index in range(envs.num_envs)])
    terminated = np.zeros(envs.num_envs, np.bool_)
    played = 0
    seconds = 0.0
    for step in range(steps):
        actions = policy(step, info["action_mask"])
        # A step that only starts the next game costs time, and does not count.
        played += envs.num_envs - int(terminated.sum())
        began = clock()
        _, _, terminated, _, info = envs.step(actions)
        seconds += clock() - began
    return played / seconds


def at_random(step: int, mask: NDArray[np.int8]) -> NDArray[np.int64]:
    """Any legal action. In Grab that loses within about 40 rounds."""
    noise = 1 + np.random.default_rng(step).random(mask.shape, np.float32)
    actions: NDArray[np.int64] = (mask * noise).argmax(axis=1)
    return actions


def like_basic() -> Policy:
    """Clicks where Basic Robot would move in seat 0. Seeds repeat, so the actions are found once and played back."""
    actions = np.array([list(itertools.islice(basic_actions(seed), STEPS)) for seed in range(SEEDS)]).T
    return lambda step, mask: np.resize(actions[step], len(mask))


def basic_actions(seed: int) -> Iterator[int]:
    """The actions of `like_basic` for one of the games of a `VectorEnv`, and for those that follow it."""
    envs = grab_games.VectorEnv("grab", seat=0)
    envs.reset(seed=seed)
    while True:
        game = envs.game(0)
        basic = grab_games.ShippedRobot("grab", "basic")
        while game.outcome is None and not game.view.is_out(0):
            view = game.view
            move = basic.plan_move(view)
            if view.turn == 0:
                move = move if move.target is None else view.click(move.target)
                yield view.action_of(move)
            game.play(move)
        # The step that starts the next game ignores its action.
        yield 0
        envs.reset()


def grab_steps(policy: Policy, *, seat: int | None = 0, copy: bool = True) -> float:
    """Steps a CPU second against three Basic Robots."""
    return vector_steps(grab_games.VectorEnv("grab", 2 * SEEDS, seat=seat, copy=copy), policy, STEPS)


def two_threads(policy: Policy) -> float:
    """How many times quicker two threads are than one, by the wall clock."""

    def rate(threads: int) -> float:
        envs = grab_games.VectorEnv("grab", 16 * SEEDS, seat=0, threads=threads, copy=False)
        return best(lambda: vector_steps(envs, policy, STEPS // 2, time.perf_counter))

    return rate(2) / rate(1)


def repeated(work: Callable[[], int], times: int) -> float:
    """How many things `work` does in a CPU second, if it returns how many it did."""
    began = time.process_time()
    done = sum(work() for _ in range(times))
    return done / (time.process_time() - began)


def middle_game() -> grab_games.Game[grab_games.GrabView]:
    """Grab on 140 countries after 20 rounds."""
    game = grab_games.Game("grab", seed=1)
    basic = grab_games.ShippedRobot("grab", "basic")
    while game.view.round <= 20:
        game.play(basic.plan_move(game.view))
    return game


def tried_moves() -> float:
    """`view.try_move` for each legal move."""
    view = middle_game().view
    moves = view.legal_moves()

    def try_all() -> int:
        for move in moves:
            view.try_move(move)
        return len(moves)

    return repeated(try_all, 3000)


def copied_games() -> float:
    """`game.copy` and `play` for each legal move."""
    game = middle_game()
    moves = game.legal_moves()

    def try_all() -> int:
        for move in moves:
            game.copy().play(move)
        return len(moves)

    return repeated(try_all, 2000)


def aec_steps() -> float:
    """Random legal moves in the PettingZoo environment, each with its observation and mask."""
    env = grab_games.env("grab", round_limit=500)
    rng = random.Random(1)

    def play() -> int:
        env.reset(seed=1)
        steps = 0
        for _ in env.agent_iter():
            observation, _, terminated, _, _ = env.last()
            assert observation is not None
            env.step(None if terminated else rng.choice(observation["action_mask"].nonzero()[0]))
            steps += 1
        return steps

    return repeated(play, 10)


def kept_robots(cli: str) -> float:
    """Moves of a tournament, over the processor time of `grab-cli` and all its children."""
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home, "passer")
        folder.mkdir()
        (folder / "robot.py").write_text(PASSER)
        command = json.dumps([sys.executable, "robot.py"], ensure_ascii=False)
        (folder / "robot.ron").write_text(f'(name: "Passer", command: {command}, keep_process: true)', "utf-8")
        environment = {**os.environ, "GRAB_HOME": home}
        del environment["OPENBLAS_NUM_THREADS"]
        arguments = "tournament --robots ./passer,./passer --games 200 --jobs 1 --seed 1 --json".split()
        before = os.times()
        printed = subprocess.run([cli, *arguments], cwd=home, env=environment, check=True, stdout=subprocess.PIPE)
        after = os.times()
    report = json.loads(printed.stdout)
    if any(robot["faults"] for robot in report["robots"]):
        sys.exit("error: the robots of the tournament had faults")
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return int(report["moves"]) / seconds


def hex_steps() -> float:
    """Random legal moves in OpenSpiel's Hex, each with its observation and mask."""
    game = pyspiel.load_game("hex", {"board_size": 12})
    observer = make_observation(game)
    rng = random.Random(1)

    def play() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            observer.set_from(state, state.current_player())
            state.legal_actions_mask()
            state.apply_action(rng.choice(state.legal_actions()))
        return int(state.move_number())

    return repeated(play, 200)


def hex_children() -> float:
    """`state.child` for each legal move, in OpenSpiel's Hex after 40 moves."""
    state = pyspiel.load_game("hex", {"board_size": 12}).new_initial_state()
    rng = random.Random(1)
    for _ in range(40):
        state.apply_action(rng.choice(state.legal_actions()))
    actions = state.legal_actions()

    def try_all() -> int:
        for action in actions:
            state.child(action)
        return len(actions)

    return repeated(try_all, 2000)


def main(cli: str) -> None:
    """Prints the table."""
    print("| Work, from Python | Measured |\n|---|---|")
    policy = like_basic()
    per_second("`VectorEnv`: Grab against three Basic Robots", lambda: grab_steps(policy), "steps")
    per_second("The same with `copy=False`", lambda: grab_steps(policy, copy=False), "steps")
    per_second("The same, clicking at random", lambda: grab_steps(at_random, seat=None, copy=False), "steps")
    row("Two threads against one, wall time", f"{two_threads(policy):.2f} x")
    for game, work in [("dots", "Dots against Scholar"), ("archipelago", "Archipelago against three Captains")]:
        envs = grab_games.VectorEnv(game, 16)
        per_second(f"`VectorEnv`: {work}", functools.partial(vector_steps, envs, at_random, 200), "steps")
    per_second("`env`: Grab", aec_steps, "steps")
    per_second("OpenSpiel: Hex on 144 cells", hex_steps, "steps")
    per_second("`view.try_move` in Grab", tried_moves)
    per_second("`game.copy` and `play` in Grab", copied_games)
    per_second("OpenSpiel: `state.child` in Hex", hex_children)
    # Windows does not tell the time of a process's children.
    if os.name == "posix":
        per_second("A tournament of two kept robots that import numpy and pass", lambda: kept_robots(cli), "moves")


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]))
