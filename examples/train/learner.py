"""Plays the policy that train.py saved beside this file."""

from pathlib import Path

import numpy as np
from policy import Choice, Network, features

import grab_games
from grab_games import GrabView, Move, Robot


class Learner(Robot[GrabView]):
    """Makes the move that the network likes best."""

    def __init__(self) -> None:
        self.network = Network.load(Path(__file__).with_name("weights.npz"))

    def plan_move(self, view: GrabView) -> Move:
        """The policy takes a batch, so the position becomes a batch of one."""
        observation = {name: part[np.newaxis] for name, part in view.observe().items()}
        chances = Choice(self.network, features(observation), view.action_mask()[np.newaxis]).chances[0]
        if view.watched:
            for country in np.flatnonzero(chances[:-1] >= 0.01):
                view.mark(country, grab_games.Colour.ORANGE, f"{chances[country]:.0%}")
        return view.move_of(chances.argmax())


if __name__ == "__main__":
    grab_games.run(Learner)
