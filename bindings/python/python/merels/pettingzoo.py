"""Any game of the family as a PettingZoo environment. It needs the extra `pettingzoo`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from . import Game, encode

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import RuleKeywords

__all__ = ["MorrisEnv", "env"]

Observation = dict[str, NDArray[Any]]
AGENTS = {"white": "player_0", "black": "player_1"}


class MorrisEnv(AECEnv[str, Any, Any]):
    """White is `player_0`. An agent that closes a mill acts again, to capture.

    An observation has `Positions.features` as that agent sees them, and the `action_mask`. The
    rewards come at the end: 1 for a win, -1 for a loss and 0 for a draw. An illegal action raises
    `IllegalMoveError` and changes nothing. `game` is the `Game` in play.
    """

    metadata = {"name": "merels_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        render_mode: str | None = None,
        *,
        repetition: bool = True,
        max_plies: int | None = 300,
        **rules: Unpack[RuleKeywords],
    ) -> None:
        if render_mode not in [None, "ansi", "human"]:
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self.game = Game(repetition=repetition, max_plies=max_plies, **rules)
        self._repetition, self._max_plies = repetition, max_plies
        self.possible_agents = list(AGENTS.values())
        actions, features = self.game.rules.action_count, encode([self.game.position]).features()
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, features.shape[1:], np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, from `options["start"]` if there is one. The game has no chance to seed."""
        start, rules = (options or {}).get("start"), self.game.rules.keywords
        self.game = Game(start, repetition=self._repetition, max_plies=self._max_plies, **rules)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._follow_game()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError("the action may be None only once the game is over")
        self.game.play(action)
        self._follow_game()
        if self.render_mode == "human":
            self.render()

    def _follow_game(self) -> None:
        winner = self.game.winner
        self.agent_selection = AGENTS[self.game.position.turn]
        self.terminations = dict.fromkeys(self.agents, self.game.ending is not None)
        self.rewards = {
            agent: 0.0 if winner is None else 1.0 if side == winner else -1.0
            for side, agent in AGENTS.items()
        }
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        position, rules = self.game.position, self.game.rules
        features, mask = encode([position]).features()[0], np.zeros(rules.action_count, np.int8)
        if agent == AGENTS[position.turn]:
            mask[self.game.legal_actions()] = 1
        else:
            men, hands = features[:-4].reshape(-1, 2, len(self.game.rules.points)), features[-4:-2]
            features = np.concatenate([men[:, ::-1].ravel(), hands[::-1], features[-2:]])
        return {"observation": features, "action_mask": mask}

    def render(self) -> str | None:
        """The board as text: returned for "ansi", and printed for "human"."""
        position = self.game.position
        signs = dict.fromkeys(position.rules.points, ".")
        for men, sign in zip(position.men, "WB", strict=True):
            signs.update(dict.fromkeys(men, sign))
        files, ranks = (sorted({point[i] for point in signs}) for i in range(2))
        rows = [[rank, *(signs.get(file + rank, " ") for file in files)] for rank in ranks[::-1]]
        text = "\n".join(
            [*map(" ".join, [*rows, [" ", *files]]), self.game.ending or str(position)]
        )
        if self.render_mode == "human":
            print(text)
            return None
        return text

    def close(self) -> None:
        """There is nothing to release."""


def env(
    render_mode: str | None = None,
    *,
    repetition: bool = True,
    max_plies: int | None = 300,
    **rules: Unpack[RuleKeywords],
) -> AECEnv[str, Any, Any]:
    """A `MorrisEnv` in PettingZoo's wrapper that checks the order of calls."""
    return OrderEnforcingWrapper(
        MorrisEnv(render_mode, repetition=repetition, max_plies=max_plies, **rules)
    )
