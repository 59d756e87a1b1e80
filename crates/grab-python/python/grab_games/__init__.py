"""Grab, Dots and Archipelago with their real rules: for robots that look ahead, and for training.

>>> import grab_games
>>> game = grab_games.Game("dots", seed=1, width=9, height=9)
>>> game.play(grab_games.Move.place(4, 4))
>>> len(game.legal_moves())
80
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._colours import Colour
from ._game import Game
from ._native import (
    VERSION,
    ArchipelagoView,
    DotsView,
    GrabView,
    IllegalMove,
    Move,
    Outcome,
    ShippedRobot,
    View,
    shipped_robots,
)
from ._play import play
from ._protocol import run
from ._robot import Robot, Start

if TYPE_CHECKING:
    from ._aec import GameEnv, env
    from ._vector import VectorEnv

__version__ = VERSION

__all__ = [
    "ArchipelagoView",
    "Colour",
    "DotsView",
    "Game",
    "GameEnv",
    "GrabView",
    "IllegalMove",
    "Move",
    "Outcome",
    "Robot",
    "ShippedRobot",
    "Start",
    "VectorEnv",
    "View",
    "env",
    "play",
    "run",
    "shipped_robots",
]

# Importing Gymnasium and PettingZoo takes longer than a game, and a robot needs neither.
_IMPORTED_WHEN_USED = {"GameEnv": "._aec", "env": "._aec", "VectorEnv": "._vector"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _IMPORTED_WHEN_USED:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_IMPORTED_WHEN_USED[name], __name__), name)

    def __dir__() -> list[str]:
        return [*globals(), *_IMPORTED_WHEN_USED]
