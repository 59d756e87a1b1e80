"""A game in play, with its record."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, Literal, SupportsIndex, TypeVar, overload

from . import _files
from ._arguments import MoveLike, positive, random_seed, typed_options
from ._native import ArchipelagoView, DotsView, GrabView, Move, NativeGame, Outcome, View

V_co = TypeVar("V_co", bound=View, covariant=True)
Seats = int | Sequence[str] | None


class Game(Generic[V_co]):
    """A game as its referee holds it: the position, whatever is hidden from the players, and the record.

    Args:
        game: "grab", "dots" or "archipelago".
        seed: Fixes the map and all chance. By default it is random.
        seats: How many there are, or their names in the record. By default, as many as the preset has.
        preset: A named set of options, such as "duel".
        **options: Those of the game's rules, such as `countries=60`.

    Raises:
        ValueError: If there is no such game, preset or option, or a value does not suit.
    """

    __slots__ = ("_native", "_view")

    @overload
    def __init__(
        self: Game[GrabView],
        game: Literal["grab"] = "grab",
        *,
        seed: int | None = None,
        seats: Seats = None,
        preset: str | None = None,
        **options: object,
    ) -> None: ...

    @overload
    def __init__(
        self: Game[DotsView],
        game: Literal["dots"],
        *,
        seed: int | None = None,
        seats: Seats = None,
        preset: str | None = None,
        **options: object,
    ) -> None: ...

    @overload
    def __init__(
        self: Game[ArchipelagoView],
        game: Literal["archipelago"],
        *,
        seed: int | None = None,
        seats: Seats = None,
        preset: str | None = None,
        **options: object,
    ) -> None: ...

    @overload
    def __init__(
        self: Game[View],
        game: str,
        *,
        seed: int | None = None,
        seats: Seats = None,
        preset: str | None = None,
        **options: object,
    ) -> None: ...

    def __init__(
        self,
        game: str = "grab",
        *,
        seed: int | None = None,
        seats: Seats = None,
        preset: str | None = None,
        **options: object,
    ) -> None:
        if seed is None:
            seed = random_seed()
        self._native = NativeGame(game, typed_options(preset, options), _native_seats(seats), seed)
        self._view: Any = None

    @staticmethod
    def _wrap(native: NativeGame) -> Game[Any]:
        game: Game[Any] = object.__new__(Game)
        game._native = native
        game._view = None
        return game

    @staticmethod
    def from_record(record: str | bytes) -> Game[Any]:
        """The game that a record holds, after its last move. Raises ValueError if it is no record or breaks a rule."""
        return Game._wrap(NativeGame.from_record(record.encode() if isinstance(record, str) else record))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Game[Any]:
        """The game in a record's file, as `grab`, `grab-cli` or `save` wrote it."""
        try:
            return Game.from_record(_files.read(Path(path)))
        except ValueError as problem:
            raise ValueError(f"cannot use {os.fspath(path)}: {problem}") from None

    def to_record(self) -> str:
        """The whole game as the text of a record."""
        return self._native.record()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the record, which `grab` opens and `grab-cli show` checks. It replaces any file that is there."""
        _files.write(Path(path), self.to_record().encode())

    @property
    def view(self) -> V_co:
        """The present position, as a robot sees it. It stays as it is when the game goes on."""
        if self._view is None:
            self._view = self._native.view()
        view: V_co = self._view
        return view

    @property
    def turn(self) -> int | None:
        """The seat that moves next, or None once the game is over. A seat may move several times running."""
        return self.view.turn

    @property
    def outcome(self) -> Outcome | None:
        """The result, or None while the game runs."""
        return self.view.outcome

    @property
    def seed(self) -> int:
        """The seed that it was started from."""
        return self._native.seed()

    @property
    def options(self) -> dict[str, Any]:
        """The value of every option."""
        return self._native.options()

    @property
    def names(self) -> list[str]:
        """Each seat's name."""
        return self._native.names()

    def legal_moves(self) -> list[Move]:
        """Short for `view.legal_moves()`."""
        return self.view.legal_moves()

    def play(self, move: MoveLike) -> None:
        """Plays a move for the seat on turn. Raises IllegalMove, and changes nothing, if the rules refuse it."""
        self._native.play(move)
        self._view = None

    def resign(self, seat: SupportsIndex) -> None:
        """Gives up for a seat, on turn or not."""
        self._native.resign(seat)
        self._view = None

    def copy(self) -> Game[V_co]:
        """A game that goes on independently of this one. It has the same hidden state and the same chance to come."""
        return Game._wrap(self._native.copy())

    def svg(self, ids: bool = False) -> str:
        """A picture of the position, which a notebook shows by itself. `ids` adds the numbers that moves name."""
        return self._native.svg(ids)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __copy__(self) -> Game[V_co]:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game[V_co]:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[str], Game[Any]], tuple[str]]:
        return Game.from_record, (self.to_record(),)

    def __repr__(self) -> str:
        view = self.view
        state = f"seat {view.turn} to move" if view.outcome is None else f"ranks {view.outcome.ranks}"
        return f"<Game of {view.game}: round {view.round}, {state}>"


def _native_seats(seats: Seats) -> int | list[tuple[str, dict[str, str]]] | None:
    if seats is None:
        return None
    if isinstance(seats, SupportsIndex):
        return positive("seats", seats)
    if not isinstance(seats, list | tuple) or not all(isinstance(name, str) for name in seats):
        raise TypeError(f"seats must be a whole number or a list of names, not {seats!r}")
    return [(name, {}) for name in seats]
