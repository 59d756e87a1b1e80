"""The class that a robot's author fills in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from ._arguments import MoveLike
from ._native import Outcome, View

V_contra = TypeVar("V_contra", bound=View, contravariant=True)


class Start(NamedTuple):
    """What a robot is told before its first move."""

    seat: int
    """Its seat."""
    seed: int
    """Its own seed. A robot that takes all its chance from this plays the same game every time."""
    move_time: float | None
    """The processor time that it may take for a move, in seconds, if there is a limit."""
    parameters: Mapping[str, Any]
    """The value of each parameter that its manifest declares."""


class Robot(ABC, Generic[V_contra]):
    """Plays one seat of one game. Only `plan_move` is required.

    A fresh one is made for each game, so its attributes are its memory for that game. Each parameter that its manifest
    declares is set as an attribute before `start`.
    """

    seat: int
    """Its seat, which is set before `start`."""

    @abstractmethod
    def plan_move(self, view: V_contra) -> MoveLike:
        """Chooses a move for the seat on turn, which is always this robot's."""

    def start(self, start: Start) -> None:
        """Called once before the first move."""

    def refused(self, reason: str) -> None:
        """Called before the next move if the rules refused the last one, which was lost."""

    def end(self, view: V_contra, outcome: Outcome) -> None:
        """Called when the game is over. This is the moment to write any files."""


MakeRobot: TypeAlias = Callable[[], Robot[Any]]
"""A robot's class, or any function that makes a robot."""


def check_maker(make: object) -> None:
    """Refuses a robot where its class is due, since one robot must not play two games."""
    if not callable(make):
        raise TypeError(f"give the robot's class, or a function that makes one, not {make!r}")


def started(make: MakeRobot, start: Start) -> Robot[Any]:
    """A fresh robot that is ready for its first move."""
    robot = make()
    if not isinstance(robot, Robot):
        raise TypeError(f"{type(robot).__name__} must be a subclass of grab_games.Robot")
    robot.seat = start.seat
    for name, value in start.parameters.items():
        if callable(getattr(robot, name, None)):
            raise TypeError(f"the parameter `{name}` has the name of a method of the robot; rename one of them")
        setattr(robot, name, value)
    robot.start(start)
    return robot


def ask(robot: Robot[Any], view: View) -> MoveLike:
    """A robot's move, once it is known to have given one."""
    move = robot.plan_move(view)
    if move is None:
        raise TypeError("plan_move returned None; it must return a move")
    return move
