"""The games as PettingZoo environments."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv

from ._arguments import random_seed
from ._game import Game
from ._native import IllegalMove, View
from ._spaces import observation_space


class GameEnv(AECEnv[str, dict[str, Any], int | None]):
    """A game whose seats are the agents "player_0", "player_1" and so on. `env` describes the arguments."""

    def __init__(
        self,
        game: str = "grab",
        *,
        seats: int | None = None,
        preset: str | None = None,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        if render_mode not in (None, "svg"):
            raise ValueError(f"render_mode must be None or 'svg', not {render_mode!r}")
        self._arguments: dict[str, Any] = {"game": game, "seats": seats, "preset": preset, **options}
        example: View = Game(seed=0, **self._arguments).view
        self.metadata = {"name": f"{example.game}_v0", "render_modes": ["svg"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(example.seats)]
        self.agents = []
        self.action_spaces = {}
        self.observation_spaces = {}
        for agent in self.possible_agents:
            mask = spaces.Box(0, 1, (example.action_count,), np.int8)
            self.action_spaces[agent] = spaces.Discrete(example.action_count)  # type: ignore[assignment]
            self.observation_spaces[agent] = spaces.Dict(observation=observation_space(example), action_mask=mask)
        self._seeds = np.random.default_rng(random_seed())
        self._game: Game[View] | None = None

    @property
    def game(self) -> Game[Any]:
        """A copy of the game in play, to look ahead on, draw or save."""
        return self._live_game().copy()

    def observation_space(self, agent: str) -> spaces.Space[dict[str, Any]]:
        """A dict of the "observation" and the "action_mask"."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[int | None]:
        """The numbered actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the game with this seed. Without one, it starts the next of those that the last seed leads to."""
        game_seed = int(self._seeds.integers(2**63)) if seed is None else seed
        self._game = Game(seed=game_seed, **self._arguments)
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self._game.view.me]

    def observe(self, agent: str) -> dict[str, Any]:
        """The position as an agent sees it. Its mask is all zeros unless it is on turn."""
        view = self._live_game().view
        if agent not in self.possible_agents:
            raise ValueError(f"there is no agent {agent!r}; choose from {', '.join(self.possible_agents)}")
        seat = self.possible_agents.index(agent)
        mask = view.action_mask() if view.turn == seat else np.zeros(view.action_count, np.int8)
        return {"observation": view.observe(seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Plays the selected agent's action, which is None once it has terminated.

        Raises:
            IllegalMove: If the mask does not allow the action. Nothing changes then.
        """
        game = self._live_game()
        if not self.agents:
            raise IllegalMove("the game is over; call reset() for another")
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{agent} is still playing, so its action must be a whole number, not None")
        game.play(game.view.move_of(action))
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        while (forced := game.view._forced_move()) is not None:
            game.play(forced)
        self._settle(game.view)

    def render(self) -> str | None:
        """A picture of the position, if `render_mode` is "svg"."""
        return self._live_game().svg() if self.render_mode == "svg" else None

    def close(self) -> None:
        """Does nothing, since a game holds only memory."""

    def _settle(self, view: View) -> None:
        """Rewards the agents whose game has just ended, and selects the next one."""
        for agent in self.agents:
            reward = view._reward(self.possible_agents.index(agent))
            if reward is not None:
                self.rewards[agent] = reward
                self.terminations[agent] = True
        self._accumulate_rewards()
        if view.turn is not None:
            self.agent_selection = self.possible_agents[view.turn]
        self._deads_step_first()

    def _live_game(self) -> Game[View]:
        if self._game is None:
            raise ResetNeeded("the game has not been started; call reset() first")
        return self._game


def env(
    game: str = "grab",
    *,
    seats: int | None = None,
    preset: str | None = None,
    render_mode: str | None = None,
    **options: object,
) -> GameEnv:
    """A PettingZoo AEC environment with action masks.

    Args:
        game: "grab", "dots" or "archipelago".
        seats: How many agents there are. By default, as many as the preset has.
        preset: A named set of options, such as "duel".
        render_mode: None or "svg".
        **options: Those of the game's rules, such as `countries=60`.
    """
    return GameEnv(game, seats=seats, preset=preset, render_mode=render_mode, **options)
