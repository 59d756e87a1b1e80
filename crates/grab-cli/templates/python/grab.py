"""A robot for Grab: it tries its clicks with the real rules, and makes the one that leaves it best off."""

import sys

try:
    import grab_games
except ModuleNotFoundError:
    sys.exit("the Python package grab-games is missing; activate its virtual environment, or see README.md")

from grab_games import Colour, GrabView, Move, Robot


class MyRobot(Robot[GrabView]):
    """Each game gets a fresh one, so any attributes that you add are its memory for that game."""

    def plan_move(self, view: GrabView) -> Move:
        """Called once a round. `view` is the whole position: the map, the owners, the armies and the rules."""
        me = view.me
        moves = view.legal_moves()
        # On a huge map there is time for only some of them.
        moves = moves[:: 1 + len(moves) // 200]
        best = max(moves, key=lambda move: judge(view.try_move(move), me))
        # These show when you watch the robot think.
        view.note(best)
        if best.target is not None:
            view.mark(best.target, Colour.ORANGE, best.kind)
        return best


def judge(view: GrabView, seat: int) -> float:
    """How good a position is for a seat. Armies count for more on the border, where they can fight."""
    on_border = (view.owners == seat) & (view.threats > 0)
    return view.advantage(seat) + 0.1 * float(view.armies[on_border].sum())


if __name__ == "__main__":
    grab_games.run(MyRobot)
