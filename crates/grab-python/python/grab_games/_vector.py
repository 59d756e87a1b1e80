"""Many games at once, as a Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._arguments import positive, random_seed, typed_options
from ._game import Game
from ._native import Batch
from ._spaces import Observation, observation_space

Info = dict[str, Any]


class _Buffers(NamedTuple):
    board: NDArray[np.float32]
    status: NDArray[np.float32]
    neighbours: NDArray[np.int16]
    action_mask: NDArray[np.int8]
    rewards: NDArray[np.float64]
    scores: NDArray[np.float64]
    seat: NDArray[np.int64]
    terminated: NDArray[np.bool_]


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Steps many games in Rust, without the GIL. A step plays the learner's action and then the opponents' moves.

    Each info has a row for every game in "action_mask", "seat" (the one that is observed), "scores" and "rewards" (one
    for each seat).

    Args:
        game: "grab", "dots" or "archipelago".
        num_envs: How many games run at once.
        opponents: A shipped robot's name for all other seats, a list with a name for each, or "self" for the learner to
            play every seat. By default it is the game's usual robot.
        threads: How many threads share the games. It does not change them.
        seats: How many each game has. By default that follows from a list of opponents, or else from the preset.
        seat: The learner's. By default it changes from game to game.
        preset: A named set of options, such as "duel".
        autoreset_mode: When a finished game is replaced, as in Gymnasium.
        copy: With False, each step returns the same observation and mask arrays, filled again in place. Only read them.
        render_mode: None or "svg".
        **options: Those of the game's rules, such as `countries=60`.
    """

    def __init__(
        self,
        game: str = "grab",
        num_envs: int = 1,
        opponents: str | Sequence[str] | None = None,
        threads: int = 1,
        *,
        seats: int | None = None,
        seat: int | None = None,
        preset: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        if render_mode not in (None, "svg"):
            raise ValueError(f"render_mode must be None or 'svg', not {render_mode!r}")
        names = _names(opponents)
        if seats is not None:
            seats = positive("seats", seats)
        elif names and (len(names) > 1 or not isinstance(opponents, str)):
            seats = len(names) + 1
        if names == [] and seat is not None:
            raise ValueError("against itself the learner plays every seat, so leave out `seat`")
        self.num_envs = positive("num_envs", num_envs)
        self._batch = Batch(game, typed_options(preset, options), names, seats, seat, positive("threads", threads))
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.copy = copy
        self.render_mode = render_mode
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": ["svg"]}

        example = self._batch.example()
        self.board_features = example.board_features
        self.status_features = example.status_features
        self.single_observation_space = observation_space(example)
        self.single_action_space = gymnasium.spaces.Discrete(example.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

        observation = example.observe(0)
        self._has_neighbours = "neighbours" in observation
        games = self.num_envs
        self._buffers = _Buffers(
            board=np.zeros((games, *observation["board"].shape), np.float32),
            status=np.zeros((games, *observation["status"].shape), np.float32),
            neighbours=np.zeros((games, *(observation["neighbours"].shape if self._has_neighbours else [0])), np.int16),
            action_mask=np.zeros((games, example.action_count), np.int8),
            rewards=np.zeros((games, example.seats), np.float64),
            scores=np.zeros((games, example.seats), np.float64),
            seat=np.zeros(games, np.int64),
            terminated=np.zeros(games, np.bool_),
        )
        self._indices = np.arange(games)
        if copy:
            _keep_freed_memory(self._buffers.board.nbytes + self._buffers.neighbours.nbytes)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Starts all games, or those that `options["reset_mask"]` picks.

        Args:
            seed: Game `i` gets `seed + i`, or the entry `i` of a list. Without one, each game follows from its last.
            options: May hold "reset_mask", an array with a bool for each game.
        """
        self._check_open()
        wanted = self._reset_mask(options or {})
        if not wanted.all():
            self._check_started()
        seeds = self._seeds(seed)
        self._restart(wanted, seeds)
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        return self._observation(), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Plays one action in each game. The reward is that of the seat that acted, and no game is ever truncated.

        Raises:
            IllegalMove: If a mask does not allow its action. No game changes then.
        """
        self._check_open()
        self._check_started()
        checked = self._checked(actions)
        if self.autoreset_mode is AutoresetMode.DISABLED and self._buffers.terminated.any():
            finished = np.flatnonzero(self._buffers.terminated).tolist()
            raise ResetNeeded(f"games {finished} are over; call reset(options={{'reset_mask': terminated}})")
        actors = self._buffers.seat.copy()
        self._renew_buffers()
        self._batch.step(checked, self._buffers)

        rewards = self._buffers.rewards[self._indices, actors]
        terminated = self._buffers.terminated.copy()
        final: Info = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and terminated.any():
            final = self._final_info(terminated)
            self._restart(terminated, [None] * self.num_envs)
        return self._observation(), rewards, terminated, np.zeros_like(terminated), self._info() | final

    def game(self, index: int) -> Game[Any]:
        """A copy of one of the games, to look ahead on, draw or save."""
        self._check_open()
        self._check_started()
        return Game._wrap(self._batch.game(index))

    def render(self) -> tuple[Any, ...] | None:
        """A picture of each game, if `render_mode` is "svg"."""
        if self.render_mode is None:
            return None
        return tuple(self.game(index).svg() for index in range(self.num_envs))

    def close_extras(self, **_: object) -> None:
        """Frees the games."""
        self._batch.clear()

    def _check_open(self) -> None:
        if self.closed:
            raise ClosedEnvironmentError("the environment has been closed")

    def _check_started(self) -> None:
        if not self._batch.is_ready():
            raise ResetNeeded("the games have not been started, or were interrupted; call reset() for all of them")

    def _checked(self, actions: ArrayLike | None) -> NDArray[np.int64]:
        if actions is None:
            raise TypeError("actions must be whole numbers, one for each game, not None")
        array = np.asarray(actions)
        if array.shape != (self.num_envs,):
            raise ValueError(f"actions must have the shape {(self.num_envs,)}, not {array.shape}")
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {array.dtype}")
        return np.array(array, np.int64)

    def _reset_mask(self, options: dict[str, Any]) -> NDArray[np.bool_]:
        mask = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have the shape {(self.num_envs,)}, not {mask.shape}")
        if mask.dtype != np.bool_:
            raise TypeError(f"reset_mask must hold bools, not {mask.dtype}")
        return mask

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if isinstance(seed, int | np.integer):
            return [int(seed) + index for index in range(self.num_envs)]
        if seed is not None and not isinstance(seed, list | tuple | range | np.ndarray):
            raise TypeError(f"seed must be a whole number or a list of them, not {seed!r}")
        seeds: list[int | None] = [None] * self.num_envs if seed is None else list(seed)
        if len(seeds) != self.num_envs:
            raise ValueError(f"a list of seeds must have one for each of the {self.num_envs} games, not {len(seeds)}")
        if self._batch.is_ready():
            return seeds
        return [random_seed() if given is None else given for given in seeds]

    def _restart(self, wanted: NDArray[np.bool_], seeds: list[int | None]) -> None:
        self._renew_buffers()
        self._batch.reset(wanted.tolist(), seeds, self._buffers)

    def _renew_buffers(self) -> None:
        """Leaves the last arrays to the caller. Filling new ones is quicker than copying."""
        if self.copy:
            self._buffers = self._buffers._replace(
                board=np.empty_like(self._buffers.board),
                status=np.empty_like(self._buffers.status),
                action_mask=np.empty_like(self._buffers.action_mask),
            )

    def _observation(self) -> Observation:
        buffers = self._buffers
        if not self._has_neighbours:
            return {"board": buffers.board, "status": buffers.status}
        neighbours = buffers.neighbours.copy() if self.copy else buffers.neighbours
        return {"board": buffers.board, "neighbours": neighbours, "status": buffers.status}

    def _info(self) -> Info:
        buffers = self._buffers
        info = {
            "action_mask": buffers.action_mask,
            "seat": buffers.seat.copy(),
            "scores": buffers.scores.copy(),
            "rewards": buffers.rewards.copy(),
        }
        return info | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}

    def _final_info(self, terminated: NDArray[np.bool_]) -> Info:
        """What Gymnasium adds to the info when finished games are replaced in the same step."""
        observation = self._observation()
        final_observations = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(terminated):
            final_observations[index] = {name: part[index].copy() for name, part in observation.items()}
        final_info = {name: (terminated if name[0] == "_" else part).copy() for name, part in self._info().items()}
        return {
            "final_obs": final_observations,
            "_final_obs": terminated.copy(),
            "final_info": final_info,
            "_final_info": terminated.copy(),
        }


def _keep_freed_memory(bytes_per_step: int) -> None:
    """Has the C library keep the memory of a step's arrays for the next step.

    glibc gives freed memory back to the system once that is twice the largest block that it has ever freed, counting
    blocks of up to 32 MB. Getting it back for every step takes many times longer than filling it.
    """
    np.empty(min(2 * bytes_per_step, 30_000_000), np.uint8)


def _names(opponents: str | Sequence[str] | None) -> list[str] | None:
    """The opponents' names, of which there is none if the learner plays itself."""
    if opponents is None:
        return None
    if isinstance(opponents, str):
        return [] if opponents == "self" else opponents.split(",")
    names = list(opponents)
    if not names or not all(isinstance(name, str) for name in names):
        raise TypeError(f"opponents must be names of shipped robots, or 'self', not {opponents!r}")
    return names
