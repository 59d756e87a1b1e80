"""Whole games between robots, in this process."""

from collections.abc import Sequence
from typing import Any

from ._arguments import MoveLike, random_seed, typed_options
from ._game import Game
from ._native import NativeGame, ShippedRobot, View
from ._robot import MakeRobot, Robot, Start, ask, check_maker, started


def play(
    game: str,
    robots: Sequence[MakeRobot | str],
    *,
    seed: int | None = None,
    preset: str | None = None,
    **options: object,
) -> Game[Any]:
    """Plays one game to its end, as `grab-cli play` would with this seed, and returns it.

    There is no time limit and no fault: a robot's exception or illegal move is raised here, where a debugger sees it.

    Args:
        game: "grab", "dots" or "archipelago".
        robots: For each seat, a robot's class or the name of a shipped robot.
        seed: Fixes the map and all chance, the robots' included. By default it is random.
        preset: A named set of options, such as "duel".
        **options: Those of the game's rules.
    """
    if isinstance(robots, str):
        raise TypeError(f"robots must be a list with one for each seat, such as {robots.split(',')!r}")
    seats = [_seat(game, robot) for robot in robots]
    native = NativeGame(game, typed_options(preset, options), seats, random_seed() if seed is None else seed)
    players: list[Robot[Any]] = []
    for seat, robot in enumerate(robots):
        start = Start(seat, native.robot_seed(seat), None, {})
        if isinstance(robot, str):
            players.append(_Shipped(ShippedRobot(game, robot, start.seed)))
        else:
            players.append(started(robot, start))

    played = Game._wrap(native)
    while (outcome := played.outcome) is None:
        view = played.view
        played.play(view._forced_move() or ask(players[view.me], view))
    for player in players:
        player.end(played.view, outcome)
    return played


class _Shipped(Robot[View]):
    def __init__(self, robot: ShippedRobot) -> None:
        self.robot = robot

    def plan_move(self, view: View) -> MoveLike:
        return self.robot.plan_move(view)


def _seat(game: str, robot: MakeRobot | str) -> tuple[str, dict[str, str]]:
    """A robot's name and parameters in the record."""
    if isinstance(robot, str):
        shipped = ShippedRobot(game, robot)
        return shipped.name, shipped.parameters
    check_maker(robot)
    return robot.__name__ if isinstance(robot, type) else "Python", {}
