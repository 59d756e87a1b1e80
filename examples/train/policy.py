"""A policy for Grab. One small network scores each country from its surroundings, so it plays on a map of any size."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Observation = dict[str, NDArray[Any]]

FEATURES = 16
HIDDEN = 32
# Grab's default options, in the units of an observation.
ONE_ARMY = 1 / 20
ATTACK = 0.5
PROTECTION = 2 / 3


class Network:
    """Turns each row of numbers into one, through a hidden layer."""

    def __init__(self, weights: list[Floats]) -> None:
        self.weights = weights

    @staticmethod
    def random(inputs: int, rng: np.random.Generator) -> "Network":
        """An untrained network, which gives 0 for every row."""
        first = rng.normal(0, inputs**-0.5, (inputs, HIDDEN))
        return Network([part.astype(np.float32) for part in (first, np.zeros(HIDDEN), np.zeros(HIDDEN))])

    @staticmethod
    def load(path: Path) -> "Network":
        """The network that `save` wrote."""
        with np.load(path) as file:
            return Network(list(file.values()))

    def save(self, path: Path) -> None:
        """Writes the weights."""
        np.savez(path, *self.weights)

    def forward(self, rows: Floats) -> tuple[Floats, Floats]:
        """Each row's result, and the hidden layer that `gradients` needs."""
        first, bias, second = self.weights
        hidden = rows @ first
        hidden += bias
        np.maximum(hidden, 0, out=hidden)
        return hidden @ second, hidden

    def gradients(self, rows: Floats, hidden: Floats, slopes: Floats) -> list[Floats]:
        """How a sum of the results, each times its slope, changes with each weight."""
        second = self.weights[2]
        active = (hidden > 0).astype(np.float32)
        return [(rows * slopes[:, None]).T @ active * second, slopes @ active * second, slopes @ hidden]


class Choice:
    """What a policy makes of a batch of positions."""

    def __init__(self, network: Network, features: Floats, mask: NDArray[np.int8]) -> None:
        self.network = network
        self.clickable = mask[:, :-1] == 1
        self.rows = features[self.clickable]
        scores, self.hidden = network.forward(self.rows)
        logits = np.full(mask.shape, -np.inf, np.float32)
        logits[:, :-1][self.clickable] = scores
        # The pass always scores 0.
        logits[:, -1] = 0
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        self.chances: Floats = odds / odds.sum(axis=1, keepdims=True)

    def sample(self, rng: np.random.Generator) -> NDArray[np.int64]:
        """A legal action for each position, drawn by its chance."""
        sums = self.chances.cumsum(axis=1, dtype=np.float64)
        drawn = rng.random((len(sums), 1)) * sums[:, -1:]
        actions: NDArray[np.int64] = (sums > drawn).argmax(axis=1)
        return actions

    def gradients(self, slopes: Floats) -> list[Floats]:
        """The network's gradients, given a slope for each action's score."""
        return self.network.gradients(self.rows, self.hidden, slopes[:, :-1][self.clickable])


def features(observation: Observation) -> Floats:
    """Describes each country of a batch of observations by itself and its neighbours."""
    mine, rival, _, border, armies, capacity = np.moveaxis(observation["board"], -1, 0)
    around = _Neighbourhoods(observation["neighbours"])
    my_armies = mine * armies
    strike, inland_armies, threat, friends, enemies = around.sums(
        mine * np.maximum(armies - ONE_ARMY, 0) * ATTACK,
        my_armies * (1 - border),
        rival * armies,
        mine,
        rival,
    )
    spare = np.maximum(my_armies - threat * PROTECTION, 0)
    shortfall = rival * np.maximum(armies - strike, 0)
    spare_around, border_around, exposure, shortfall_around = around.sums(
        spare, mine * border, mine * threat, shortfall
    )
    amounts = [armies, capacity, strike, inland_armies, threat, spare_around, exposure, shortfall, shortfall_around]
    described = [np.log1p(4 * amount) for amount in amounts]
    described += [mine, border, rival * (strike >= armies), mine * (armies >= capacity)]
    described += [friends / 3, enemies / 3, border_around / 3]
    stacked: Floats = np.stack(described, axis=-1, dtype=np.float32)
    return stacked


class _Neighbourhoods:
    """Adds up values over each country's neighbours, for a batch of maps at once."""

    def __init__(self, neighbours: NDArray[np.int16]) -> None:
        games, countries, _ = neighbours.shape
        slots = np.moveaxis(neighbours, -1, 0).reshape(-1, games * countries)
        slots = slots[slots.max(axis=1) >= 0]
        first_of_game = np.repeat(np.arange(games) * countries, countries)
        self.slots = np.where(slots >= 0, slots + first_of_game, -1)

    def sums(self, *values: Floats) -> Floats:
        """The sums for each array of values."""
        # A slot without a neighbour points to the last row, which stays 0.
        rows = np.zeros((values[0].size + 1, len(values)), np.float32)
        rows[:-1] = np.stack(values, axis=-1).reshape(-1, len(values))
        total: Floats = rows.take(self.slots, axis=0).sum(axis=0)
        return np.ascontiguousarray(total.T).reshape(len(values), *values[0].shape)
