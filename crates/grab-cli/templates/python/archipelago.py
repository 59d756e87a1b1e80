"""A robot for Archipelago: it explores the nearest islands, and claims what it finds."""

import sys

try:
    import grab_games
except ModuleNotFoundError:
    sys.exit("the Python package grab-games is missing; activate its virtual environment, or see README.md")

from grab_games import ArchipelagoView, Colour, Move, Robot


class MyRobot(Robot[ArchipelagoView]):
    """Each game gets a fresh one, so any attributes that you add are its memory for that game."""

    def plan_move(self, view: ArchipelagoView) -> Move:
        """Called for one action at a time, until it ends the turn. `view` is all that is public."""
        moves = view.legal_moves()
        claims = [move for move in moves if move.kind == "claim"]
        if claims:
            return max(claims, key=lambda move: view.try_move(move).score(view.me))
        if not view.unexplored or not any(move.kind == "move" for move in moves):
            return Move.END_TURN

        costs = view.costs("catamaran")
        goal = min((shore for island in view.unexplored for shore in beside(island)), key=lambda tile: costs[tile])
        # This shows when you watch the robot think.
        view.mark(goal, Colour.ORANGE, "next")
        return view.head_for("catamaran", goal) or Move.END_TURN


def beside(tile: tuple[int, int]) -> list[tuple[int, int]]:
    """The tiles of the grid that share an edge with a tile."""
    row, column = tile
    tiles = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
    return [other for other in tiles if min(other) >= 0 and max(other) <= 30]


if __name__ == "__main__":
    grab_games.run(MyRobot)
