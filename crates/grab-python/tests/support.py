"""Small games, and ways to play them."""

import json
import os
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from grab_games import Game

CHECKOUT = Path(__file__).parents[3]

SMALL: dict[str, dict[str, Any]] = {
    "grab": {"countries": 14, "round_limit": 40},
    "dots": {"width": 7, "height": 6},
    "archipelago": {"moons": 4, "market": True, "tax_ship": True},
}

each_game = pytest.mark.parametrize("name", SMALL)


def cli(*words: str) -> subprocess.CompletedProcess[str]:
    """Runs `grab-cli`, which must succeed."""
    ended = subprocess.run([os.environ["GRAB_CLI"], *words], capture_output=True, encoding="utf-8", check=False)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended


def cli_json(*words: str) -> Any:
    """What `grab-cli` prints with --json."""
    return json.loads(cli(*words, "--json").stdout)


def flags(name: str) -> list[str]:
    """The command line's flags for the small game."""
    return [f"--game={name}", *(f"--{key.replace('_', '-')}={value}" for key, value in SMALL[name].items())]


def random_play(game: Game[Any], seed: int = 1) -> Iterator[Game[Any]]:
    """Plays to the end, and yields before each move. The first and the last legal move are favoured, so turns end."""
    rng = random.Random(seed)
    while game.outcome is None:
        yield game
        moves = game.legal_moves()
        first = rng.choice(moves)
        game.play(rng.choice([first, moves[0], moves[-1]]))


def played(name: str, moves: int | None = None) -> Game[Any]:
    """The small game after some random moves, or all."""
    game = Game(name, seed=1, **SMALL[name])
    for number, _ in enumerate(random_play(game)):
        if number == moves:
            break
    return game


def legal_actions(mask: NDArray[np.int8], rng: np.random.Generator) -> NDArray[np.int64]:
    """A random legal action for each row of a mask."""
    return (mask * (1 + rng.random(mask.shape))).argmax(axis=1)
