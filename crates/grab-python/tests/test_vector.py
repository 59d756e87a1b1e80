"""The Gymnasium vector environment."""

import _thread
import re
import signal
import threading
import time
from collections.abc import Iterator
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from support import SMALL, cli_json, each_game, legal_actions

from grab_games import Game, IllegalMove, VectorEnv

WEAK = {"grab": "basic", "dots": "pupil", "archipelago": "deckhand"}


def small(name: str = "grab", num_envs: int = 3, **arguments: object) -> VectorEnv:
    return VectorEnv(name, num_envs=num_envs, **{"opponents": WEAK[name], **SMALL[name], **arguments})


def rollout(envs: gymnasium.vector.VectorEnv, steps: int, seed: int = 1) -> list[Any]:
    rng = np.random.default_rng(0)
    results = [envs.reset(seed=seed)]
    for _ in range(steps):
        results.append(envs.step(legal_actions(results[-1][-1]["action_mask"], rng)))
    return results


class OneGame(gymnasium.Env):
    """One game without any reset of its own, for Gymnasium's vector environment to apply its rules to."""

    def __init__(self) -> None:
        self.inner = small(num_envs=1, autoreset_mode=AutoresetMode.DISABLED)
        self.observation_space = self.inner.single_observation_space
        self.action_space = self.inner.single_action_space

    @staticmethod
    def first(batch: dict[str, Any]) -> dict[str, Any]:
        return {name: rows[0] for name, rows in batch.items() if not name.startswith("_")}

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Any, ...]:
        observation, info = self.inner.reset(seed=seed)
        return self.first(observation), self.first(info)

    def step(self, action: int) -> tuple[Any, ...]:
        observation, reward, terminated, truncated, info = self.inner.step([action])
        return self.first(observation), reward[0], terminated[0], truncated[0], self.first(info)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_resets_as_gymnasiums_own_vector_environment_does(mode: AutoresetMode) -> None:
    ours = small(autoreset_mode=mode)
    theirs = gymnasium.vector.SyncVectorEnv([OneGame] * 3, autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] is mode
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    rng = np.random.default_rng(0)
    result = ours.reset(seed=5)
    assert data_equivalence(result, theirs.reset(seed=5), exact=True)
    finished = 0
    for _ in range(100):
        actions = legal_actions(result[-1]["action_mask"], rng)
        result = ours.step(actions)
        expected = theirs.step(actions)
        terminated = result[2]
        finished += terminated.sum()
        if "final_info" in expected[4]:
            # Gymnasium has zeros in the rows that its masks rule out.
            for rows in result[4]["final_info"].values():
                rows[~terminated] = 0
        assert data_equivalence(result, expected, exact=True)
        if mode is AutoresetMode.DISABLED and terminated.any():
            with pytest.raises(ResetNeeded):
                ours.step(actions)
            result = ours.reset(options={"reset_mask": terminated})
            assert data_equivalence(result[0], theirs.reset(options={"reset_mask": terminated})[0], exact=True)
    assert finished >= 6


@each_game
@pytest.mark.parametrize("is_self_play", [False, True])
def test_each_row_shows_its_game_and_each_finished_game_is_a_record(name: str, is_self_play: bool) -> None:
    envs = small(name, 2, **({"opponents": "self"} if is_self_play else {}))
    rng = np.random.default_rng(0)
    observation, info = envs.reset(seed=1)
    terminated = np.zeros(2, np.bool_)
    while not terminated[1]:
        view = envs.game(1).view
        assert view.turn == info["seat"][1]
        assert data_equivalence({part: rows[1] for part, rows in observation.items()}, view.observe(), exact=True)
        assert (info["action_mask"][1] == view.action_mask()).all()
        assert not info["rewards"][1].any()
        observation, rewards, terminated, truncated, info = envs.step(legal_actions(info["action_mask"], rng))
    assert observation in envs.observation_space
    assert not truncated.any()
    assert np.flatnonzero(info["action_mask"][1]).tolist() == [view.action_count - 1]
    assert rewards[1] == info["rewards"][1, view.turn] == envs.game(1).view._reward(view.turn)
    envs.game(1).save("game.ron")
    summary = cli_json("show", "game.ron")
    assert info["scores"][1] == pytest.approx(summary["score"], abs=0.5)
    if is_self_play:
        assert info["rewards"][1].sum() == pytest.approx(0)
        assert info["rewards"][1].argmax() == np.argmin(summary["ranks"])


def test_the_map_follows_each_new_game() -> None:
    envs = small(copy=False, seat=0)
    observation, *_ = rollout(envs, 60)[-1]
    for index in range(3):
        assert envs.game(index).seed != 1 + index
        assert (observation["neighbours"][index] == envs.game(index).view.neighbours).all()


@each_game
def test_seeds_repeat_on_any_number_of_threads(name: str) -> None:
    expected = rollout(small(name, 5), 45)
    assert data_equivalence(rollout(small(name, 5, threads=3), 45), expected, exact=True)
    assert not data_equivalence(rollout(small(name, 5), 45, seed=2), expected)


def test_a_games_seed_is_that_of_game() -> None:
    envs = small(opponents="self")
    envs.reset(seed=7)
    assert envs.game(2).to_record() == Game("grab", seed=9, **SMALL["grab"]).to_record()
    envs.reset(seed=[4, None, 2**100])
    assert (envs.game(0).seed, envs.game(2).seed) == (4, 2**100)


def test_the_opponents_follow_the_learner_in_any_seat() -> None:
    envs = small(num_envs=12, opponents=["simple", "basic"])
    _, info = envs.reset(seed=1)
    assert set(info["seat"]) == {0, 1, 2}
    for index, seat in enumerate(info["seat"]):
        assert np.roll(envs.game(index).names, -seat).tolist() == ["Python", "Simple Robot", "Basic Robot"]
    assert set(small(num_envs=12, seat=3).reset()[1]["seat"]) == {3}
    for opponents, seats in [(None, 4), ("basic", 4), (["basic"], 2), ("basic,simple", 3)]:
        assert small(opponents=opponents).reset()[1]["scores"].shape == (3, seats)


@pytest.mark.parametrize(
    ("name", "arguments", "games"), [("grab", {}, 4), ("grab", {"seat": 1}, 1), ("archipelago", {}, 1)]
)
def test_a_map_is_played_from_each_seat_unless_its_seed_is_secret(name: str, arguments: dict, games: int) -> None:
    envs = small(name, 1, **arguments)
    started = [(envs.reset(seed=seed)[1]["seat"][0], envs.game(0).seed) for seed in [3, None, None, None, None]]
    assert len({seat for seat, seed in started if seed == 3}) == games
    assert len(set(started)) == 5


def test_a_game_that_the_learner_is_out_of_before_its_first_move_is_passed_over() -> None:
    envs = VectorEnv("grab", 40, "basic", seats=10, seat=9, countries=10, mountains=0, attack=1)
    _, info = envs.reset(seed=0)
    assert (info["scores"][:, 9] > 0).all()
    assert [envs.game(index).seed for index in range(40)] != list(range(40))


def test_arrays_are_filled_in_place_only_if_asked() -> None:
    first, second = rollout(small(), 1)
    assert not any(np.shares_memory(first[0][part], second[0][part]) for part in first[0])
    assert not any(np.shares_memory(first[-1][part], second[-1][part]) for part in first[-1])
    shared_first, shared_second = rollout(small(copy=False), 1)
    assert all(shared_first[0][part] is shared_second[0][part] for part in first[0])
    assert data_equivalence(shared_second, second, exact=True)


def test_gymnasiums_wrappers_work() -> None:
    wrapped = gymnasium.wrappers.vector.RecordEpisodeStatistics(small())
    assert any("episode" in result[-1] for result in rollout(wrapped, 45))
    observation, infos = gymnasium.wrappers.vector.DictInfoToList(small()).reset(seed=1)
    assert infos[2]["action_mask"].shape == (15,)
    flat, _ = gymnasium.wrappers.vector.FlattenObservation(small()).reset(seed=1)
    assert flat.size == sum(part.size for part in observation.values())


@pytest.mark.parametrize(
    ("actions", "kind", "message"),
    [
        ([1, 1], ValueError, "actions must have the shape (3,), not (2,)"),
        ([[1], [1], [1]], ValueError, "not (3, 1)"),
        (None, TypeError, "actions must be whole numbers, one for each game, not None"),
        ([1.0, 1.0, 1.0], TypeError, "actions must be whole numbers, not float64"),
        ([True, True, True], TypeError, "not bool"),
        ([1, 1, 0], IllegalMove, "action 0 cannot be played in game 2: (0, 0) already has a dot"),
        ([1, -1, 1], IllegalMove, "in game 1: there is no action -1"),
        ([1, 1, 2**40], IllegalMove, "they are numbered from 0 to 42"),
    ],
)
def test_a_wrong_action_changes_no_game(actions: object, kind: type, message: str) -> None:
    envs = small("dots", opponents="self")
    envs.reset(seed=1)
    *_, info = envs.step(np.zeros(6, np.uint8)[::2])
    info["action_mask"].fill(1)
    records = [envs.game(index).to_record() for index in range(3)]
    with pytest.raises(kind, match=re.escape(message)):
        envs.step(actions)
    assert [envs.game(index).to_record() for index in range(3)] == records
    assert envs.step([1, 1, 1])[0]["board"].sum() == 9


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ({"num_envs": 0}, ValueError, "num_envs must be at least 1"),
        ({"threads": -2}, ValueError, "threads must be at least 1"),
        ({"opponents": "pupil"}, ValueError, "there is no Grab robot `pupil`"),
        ({"opponents": []}, TypeError, "opponents must be names"),
        ({"opponents": ["basic", "basic"], "seats": 4}, ValueError, "4 seats need 3 opponents, not 2"),
        ({"opponents": "self", "seat": 0}, ValueError, "leave out `seat`"),
        ({"seat": 4}, IndexError, "there is no seat 4"),
        ({"seats": 17}, ValueError, "Grab takes 2 to 16 seats, not 17"),
        ({"countries": 3}, ValueError, "countries must be a whole number from 10"),
    ],
)
def test_a_wrong_argument_is_named(arguments: dict[str, Any], kind: type, message: str) -> None:
    with pytest.raises(kind, match=re.escape(message)):
        small(**arguments)


def test_it_is_not_stepped_before_a_reset_or_after_closing() -> None:
    envs = small()
    for use in [lambda: envs.step([14] * 3), lambda: envs.reset(options={"reset_mask": [True, False, True]})]:
        with pytest.raises(ResetNeeded):
            use()
    envs.reset()
    envs.close()
    for use in [lambda: envs.step([14] * 3), envs.reset]:
        with pytest.raises(ClosedEnvironmentError):
            use()


@pytest.fixture
def ctrl_c() -> Iterator[None]:
    """A process that a shell starts in the background ignores Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_interrupts_a_long_step(threads: int) -> None:
    envs = VectorEnv("dots", 400, "master:effort=1", threads, seat=0, width=9, height=9)
    envs.reset(seed=1)

    def press_ctrl_c() -> None:
        # This thread runs during the step only because that has let go of the GIL.
        while not is_stepping():
            time.sleep(0.01)
        _thread.interrupt_main()

    def is_stepping() -> bool:
        try:
            envs.game(0)
        except RuntimeError:
            return True
        return False

    threading.Thread(target=press_ctrl_c, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        envs.step(np.full(400, 40))
    # A step that had run to its end would have left the games ready.
    with pytest.raises(ResetNeeded, match="interrupted"):
        envs.step(np.full(400, 40))
    assert envs.reset()[1]["action_mask"][:, 40].all()
