"""The PettingZoo environment."""

import pickle

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from pettingzoo.test import api_test, seed_test
from support import SMALL, each_game

import grab_games
from grab_games import Game, IllegalMove


@each_game
@pytest.mark.filterwarnings("ignore:Observation space for each agent", "ignore:Observation is not a NumPy array")
def test_pettingzoos_api_test(name: str) -> None:
    api_test(grab_games.env(name, **SMALL[name]))


@each_game
def test_pettingzoos_seed_test(name: str) -> None:
    seed_test(lambda: grab_games.env(name, **SMALL[name]), num_cycles=50)


def test_a_seat_that_is_out_leaves_at_once_with_the_reward_of_its_final_rank() -> None:
    env = grab_games.env("grab", countries=20)
    env.reset(seed=3)
    basic = grab_games.ShippedRobot("grab", "basic")
    rewards = {}
    rounds = []
    for agent in env.agent_iter():
        _, reward, terminated, _, _ = env.last(observe=False)
        view = env.game.view
        if terminated:
            rewards[agent] = reward
            rounds.append(view.round)
            env.step(None)
        else:
            assert reward == 0
            move = basic.plan_move(view)
            env.step(view.action_of(move if move.target is None else view.click(move.target)))
    by_rank = {1: 1, 2: 1 / 3, 3: -1 / 3, 4: -1}
    assert rewards == {f"player_{seat}": by_rank[rank] for seat, rank in enumerate(env.game.outcome.ranks)}
    assert rounds[0] < rounds[-1]
    with pytest.raises(IllegalMove, match="the game is over"):
        env.step(0)


def test_a_seed_fixes_its_game_and_those_that_follow() -> None:
    env = grab_games.env("grab", **SMALL["grab"])
    env.reset(seed=8)
    assert env.game.to_record() == Game("grab", seed=8, **SMALL["grab"]).to_record()
    twin = pickle.loads(pickle.dumps(env))
    env.reset()
    twin.reset()
    assert env.game.seed == twin.game.seed != 8


def test_a_wrong_action_changes_nothing() -> None:
    env = grab_games.env("dots", render_mode="svg", **SMALL["dots"])
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset()
    env.step(np.int32(0))
    picture = env.render()
    for action, kind in [(0, IllegalMove), (-1, IllegalMove), (43, IllegalMove), (1.0, TypeError), (None, TypeError)]:
        with pytest.raises(kind):
            env.step(action)
    assert env.agent_selection == "player_1"
    assert env.render() == picture
    assert not env.observe("player_0")["action_mask"].any()
