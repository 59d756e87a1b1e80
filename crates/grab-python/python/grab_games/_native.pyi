"""The types of the part that is in Rust. A test holds the names and docstrings to those of the module itself."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from ._arguments import MoveLike, TypedOptions

VERSION: str

class IllegalMove(ValueError):
    """A move or an action that the rules refuse. Nothing has changed."""

@final
class Outcome:
    """The result of a finished game."""
    def __new__(cls, ending: str, ranks: Sequence[int]) -> Self: ...
    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's rank, from 1. Seats that tie share one."""
    @property
    def winner(self) -> int | None:
        """The seat that ranks first alone, or None for a draw."""
    @property
    def ending(self) -> str:
        """Why the game ended: "played", "adjudicated", "resignation", "humans_out" or "declared"."""

@final
class Move:
    """What a seat does on its turn. The rules judge it when it is played or tried."""

    PASS: ClassVar[Move]
    GROUND: ClassVar[Move]
    END_TURN: ClassVar[Move]
    def __new__(cls, game: str, data: MoveLike) -> Self: ...
    @staticmethod
    def attack(target: SupportsIndex, sources: Iterable[SupportsIndex]) -> Move:
        """Grab: strikes a rival's country from each source in turn."""
    @staticmethod
    def gather(target: SupportsIndex, sources: Iterable[SupportsIndex]) -> Move:
        """Grab: brings the spare armies of the sources to a country of one's own."""
    @staticmethod
    def place(x: SupportsIndex, y: SupportsIndex) -> Move:
        """Dots: puts a dot in column `x` and row `y`."""
    @staticmethod
    def sail(ship: str, to: Sequence[SupportsIndex]) -> Move:
        """Archipelago: sails a ship to the tile (row, column)."""
    @property
    def game(self) -> str:
        """The name of its game."""
    @property
    def kind(self) -> str:
        """Its name in the robot protocol, such as "attack", "place" or "end_turn"."""
    @property
    def data(self) -> Any:
        """The move as the robot protocol has it, such as {"place": [3, 4]}."""
    @property
    def target(self) -> int | None:
        """Grab: the country that is attacked or gathered at. None for any other move."""
    @property
    def sources(self) -> list[int]:
        """Grab: the countries that the armies come from. Empty for any other move."""
    @property
    def at(self) -> tuple[int, int] | None:
        """The (x, y) of a dot, or the (row, column) that a ship sails to. None for any other move."""

class View:
    """All that is public in a position. It never changes."""
    @property
    def game(self) -> str:
        """The name of its game."""
    @property
    def seats(self) -> int:
        """The number of seats, those that are out included."""
    @property
    def turn(self) -> int | None:
        """The seat that moves next, or None once the game is over."""
    @property
    def me(self) -> int:
        """The seat that moves next, which in `plan_move` is the robot's own. Raises RuntimeError once the game is over."""
    @property
    def round(self) -> int:
        """The round, from 1."""
    @property
    def outcome(self) -> Outcome | None:
        """The result, or None while the game runs."""
    @property
    def fixed(self) -> dict[str, Any]:
        """All that never changes, as the robot protocol has it."""
    @property
    def frame(self) -> dict[str, Any]:
        """The rest of the position, as the robot protocol has it."""
    def score(self, seat: SupportsIndex) -> float:
        """How well a seat stands, in the game's own measure: per cent of the land, captures or area, or points."""
    def is_out(self, seat: SupportsIndex) -> bool:
        """Whether a seat has been eliminated or has resigned, in a game that can go on without it."""
    def legal_moves(self) -> list[Move]:
        """The legal moves. In Grab these are the pass and the clicks; fewer sources or another order are legal too."""
    def try_move(self, move: MoveLike, seed: int | None = None) -> Self:
        """The position after a move, by the real rules. Raises IllegalMove if they refuse it.

        In Archipelago that is one possible future, never the real game's. Each `seed` draws another.
        """
    @property
    def watched(self) -> bool:
        """Whether anybody sees notes and marks. Use it to skip work that serves only them, never to choose a move."""
    def watch(self) -> Self:
        """The same position as if somebody were looking, so that a test can read a robot's `notes` and `marks`."""
    def note(self, text: object) -> None:
        """Writes a line in the client's "see it think" panel."""
    def mark(self, at: SupportsIndex | Sequence[SupportsIndex], colour: Sequence[int], text: str = "") -> None:
        """Marks a country, a point (x, y) or a tile (row, column) with a colour (red, green, blue) and a few characters."""
    @property
    def notes(self) -> list[str]:
        """The notes taken while watched."""
    @property
    def marks(self) -> list[tuple[tuple[int, int], tuple[int, int, int], str]]:
        """The marks made while watched, each as its place, colour and text. A country's place is (id, 0)."""
    def observe(self, seat: SupportsIndex | None = None) -> dict[str, NDArray[Any]]:
        """The position as the environments show it to a seat, by default the one on turn."""
    @property
    def board_features(self) -> list[str]:
        """The names of the numbers along the last axis of an observation's "board"."""
    @property
    def status_features(self) -> list[str]:
        """The names of the numbers in an observation's "status"."""
    @property
    def action_count(self) -> int:
        """How many numbered actions there are, legal or not."""
    def action_mask(self) -> NDArray[np.int8]:
        """1 for each action that is legal, and 0 for the others."""
    def move_of(self, action: SupportsIndex) -> Move:
        """The move that an action stands for. Raises IllegalMove if it is not legal."""
    def action_of(self, move: MoveLike) -> int:
        """The action that stands for a move. Raises ValueError if there is none, as for a move of Grab that is no click."""
    def _forced_move(self) -> Move | None:
        """The move of a seat that has no choice and is not asked."""
    def _reward(self, seat: int) -> float | None:
        """What a seat's result is worth, if the game or its part in it has just ended."""

@final
class GrabView(View):
    """A position of Grab. Its arrays are read-only, with an entry for each country."""
    @property
    def rules(self) -> dict[str, float]:
        """The numbers that govern play: "attack", "growth", "protection" and the others."""
    @property
    def owners(self) -> NDArray[np.int8]:
        """Each country's seat, or -1 for a mountain."""
    @property
    def armies(self) -> NDArray[np.float64]:
        """Each country's armies."""
    @property
    def capacities(self) -> NDArray[np.float64]:
        """The armies up to which each country grows."""
    @property
    def sizes(self) -> NDArray[np.int64]:
        """Each country's area."""
    @property
    def threats(self) -> NDArray[np.float64]:
        """The most armies that any one rival has next to each country."""
    @property
    def spares(self) -> NDArray[np.float64]:
        """The armies that each country would give to a gather."""
    @property
    def neighbours(self) -> NDArray[np.int16]:
        """A row of 15 for each country: its neighbours, and then -1."""
    def my_countries(self) -> list[int]:
        """The countries of the seat on turn."""
    def my_targets(self) -> list[int]:
        """The countries that the seat on turn can attack."""
    def my_neighbours(self, country: SupportsIndex) -> list[int]:
        """The countries of the seat on turn next to a country: the sources that a move on it can have."""
    def enemies(self, country: SupportsIndex) -> list[int]:
        """A country's neighbours that have another owner."""
    def click(self, country: SupportsIndex) -> Move:
        """The move that a person makes by clicking on a country: an attack or a gather from all its neighbours."""
    def wins(self, move: MoveLike) -> bool:
        """Whether a move is a legal attack that takes its target."""
    def advantage(self, seat: SupportsIndex) -> float:
        """How good the position is for a seat, in armies: what it holds, less half of what its best rival does."""

@final
class DotsView(View):
    """A position of Dots. Its arrays are read-only, and indexed [y, x]. `str` draws it in text."""
    @property
    def width(self) -> int:
        """The number of points across."""
    @property
    def height(self) -> int:
        """The number of points down."""
    @property
    def dots(self) -> NDArray[np.int8]:
        """The seat whose dot is on each point, live or dead, or -1."""
    @property
    def bases(self) -> NDArray[np.int8]:
        """The seat in whose base each point lies, or -1."""
    @property
    def free(self) -> NDArray[np.bool_]:
        """Whether a dot may go on each point."""
    @property
    def last_dot(self) -> tuple[int, int] | None:
        """The (x, y) of the latest dot, or None before the first."""
    def threats(self, seat: SupportsIndex) -> list[tuple[tuple[int, int], int]]:
        """Each (x, y) where a seat's dot would capture, with what that would add to its lead."""
    def grounding_wins(self) -> bool:
        """Whether the seat on turn may ground, and would win by it."""

@final
class ArchipelagoView(View):
    """A position of Archipelago, without what the unexplored islands are or what chance will bring.

    Its arrays are read-only, and indexed [row, column]. Its lists of dicts are as the robot protocol has them.
    """
    @property
    def team(self) -> str:
        """The name of the team on turn, such as "north"."""
    @property
    def wind(self) -> str:
        """Where the wind blows to in this turn, such as "NE"."""
    @property
    def sea(self) -> NDArray[np.bool_]:
        """Whether ships sail on each tile."""
    @property
    def unexplored(self) -> list[tuple[int, int]]:
        """The (row, column) of each island that nobody has discovered."""
    @property
    def ships(self) -> list[dict[str, Any]]:
        """Every team's ships."""
    @property
    def resources(self) -> list[dict[str, Any]]:
        """The resources discovered so far."""
    @property
    def contracts(self) -> list[dict[str, Any]]:
        """The open, active and completed contracts."""
    def danger(self) -> NDArray[np.float64]:
        """The chance that a ship left on each tile is within a pirate's reach."""
    def costs(self, ship: str) -> NDArray[np.float64]:
        """What it costs a ship of the team on turn to sail to each tile in this wind. It is infinite where there is no way."""
    def head_for(self, ship: str, to: Sequence[SupportsIndex]) -> Move | None:
        """The move that takes a ship of the team on turn as far as it gets towards a sea tile, or None if it cannot move."""

@final
class ShippedRobot:
    """A robot that comes with Grab, named as on a command line: "basic", or "captain:strategy=trader".

    It moves for whichever seat is on turn, so it serves as an opponent, a teacher or a guess at what rivals will do.
    """
    def __new__(cls, game: str, name: str, seed: int | None = None) -> Self: ...
    @property
    def name(self) -> str:
        """Its full name."""
    @property
    def parameters(self) -> dict[str, str]:
        """The parameters that were set."""
    def plan_move(self, view: View) -> Move:
        """Its move for the seat on turn."""

def shipped_robots(game: str) -> list[str]:
    """The names of a game's shipped robots, the weakest first."""
@final
class NativeGame:
    """A game with its record."""
    def __new__(
        cls, game: str, options: TypedOptions, seats: int | list[tuple[str, dict[str, str]]] | None, seed: int
    ) -> Self: ...
    @staticmethod
    def from_record(bytes: bytes) -> NativeGame: ...
    def copy(self) -> NativeGame: ...
    def view(self) -> View: ...
    def play(self, move: MoveLike) -> None: ...
    def resign(self, seat: SupportsIndex) -> None: ...
    def names(self) -> list[str]: ...
    def seed(self) -> int: ...
    def robot_seed(self, seat: int) -> int: ...
    def options(self) -> dict[str, Any]: ...
    def record(self) -> str: ...
    def svg(self, ids: bool) -> str: ...

@final
class Batch:
    """Games that are stepped together."""
    def __new__(
        cls,
        game: str,
        options: TypedOptions,
        opponents: list[str] | None,
        seats: int | None,
        seat: int | None,
        threads: int,
    ) -> Self: ...
    def example(self) -> View:
        """A position with the shapes that all have."""
    def reset(self, wanted: list[bool], seeds: list[int | None], buffers: object) -> None:
        """Starts some games afresh, and fills every row of the buffers."""
    def step(self, actions: NDArray[np.int64], buffers: object) -> None:
        """Plays an action in each game, or starts the next game where one is over. Only that fills in `neighbours`."""
    def is_ready(self) -> bool:
        """Whether all games have been started, and no call has been stopped half way since."""
    def clear(self) -> None:
        """Frees the games."""
    def game(self, index: int) -> NativeGame:
        """A copy of one of the games."""

@final
class Conversation:
    """Reads the host's messages in one game."""
    def __new__(cls, game: str, fixed: str) -> Self: ...
    def read(self, line: bytes) -> tuple[str, View | None, str | None]:
        """A message's type, its view and its reason."""

def answer(view: View, move: MoveLike) -> bytes:
    """The line that answers a turn with a move, and with the view's notes and marks."""

def assemble(game: str, fixed: str, frame: str, chance: int) -> View:
    """A view from its two parts as JSON, which is how it is pickled."""
