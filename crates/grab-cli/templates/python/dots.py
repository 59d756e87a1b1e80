"""A robot for Dots: it tries the points near the last dot with the real rules, and sees what the rival could do."""

import random
import sys

try:
    import grab_games
except ModuleNotFoundError:
    sys.exit("the Python package grab-games is missing; activate its virtual environment, or see README.md")

from grab_games import Colour, DotsView, Move, Robot, Start


class MyRobot(Robot[DotsView]):
    """Each game gets a fresh one, so its attributes are its memory for that game."""

    def start(self, start: Start) -> None:
        """With chance from this seed, the same game is played every time."""
        self.random = random.Random(start.seed)

    def plan_move(self, view: DotsView) -> Move:
        """Called for each dot. `view` is the whole position."""
        if view.grounding_wins():
            return Move.GROUND
        me = view.me
        last_x, last_y = view.last_dot or (view.width // 2, view.height // 2)
        points = [move.at for move in view.legal_moves() if move.at is not None]
        self.random.shuffle(points)
        points.sort(key=lambda point: max(abs(point[0] - last_x), abs(point[1] - last_y)))
        urgent = [point for seat in (0, 1) for point, _ in view.threats(seat)]
        best = max(urgent + points[:8], key=lambda point: judge(view.try_move(Move.place(*point)), me))
        # This shows when you watch the robot think.
        view.mark(best, Colour.ORANGE)
        return Move.place(*best)


def judge(view: DotsView, seat: int) -> float:
    """A seat's lead, with what either side could capture next."""
    rival = 1 - seat
    return view.score(seat) - view.score(rival) + 0.3 * best_capture(view, seat) - best_capture(view, rival)


def best_capture(view: DotsView, seat: int) -> int:
    """The most that one dot would win for a seat."""
    return max((gain for _, gain in view.threats(seat)), default=0)


if __name__ == "__main__":
    grab_games.run(MyRobot)
