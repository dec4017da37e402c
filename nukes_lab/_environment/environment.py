"""PettingZoo's cycle of agents over the game protocol."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from nukes_lab._core.errors import InputError, checked_seed, whole_number
from nukes_lab._core.game import CHANCE, UNFINISHED, draw, notation
from nukes_lab._core.resolved import ResolvedSetup, hooks_for
from nukes_lab._core.streams import FOR_CHANCE, Stream
from nukes_lab._core.wording import quoted
from nukes_lab._environment.hooks import EnvironmentHooks
from nukes_lab._environment.sampled import SampledHooks
from nukes_lab._simulation.faults import located
from nukes_lab._simulation.python_batch import checked_result

RENDER_MODES = ("ansi", "human")
_LARGEST = np.finfo(np.float32).max
# PettingZoo lets no game be over at reset. If chance has ended it, this is the one action.
_SEE_THE_RESULT = {0: "see the result"}


class Environment(AECEnv):  # type: ignore[misc]
    """`game` is the true position, secrets included, and `legal_actions` are the mover's by number.

    `action_names` and `observation_names` say what each number and each entry stands for.
    """

    def __init__(self, setup: ResolvedSetup, render_mode: str) -> None:
        super().__init__()
        self._setup, self.render_mode = setup, render_mode
        self._hooks: EnvironmentHooks = hooks_for(setup, "environment", SampledHooks)
        self.metadata = {
            "name": setup.name or setup.noun,
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.action_names = self._hooks.action_names
        self.observation_names = self._hooks.observation_names
        self.possible_agents = [f"player_{seat}" for seat in range(setup.seats)]
        actions, entries = len(self.action_names), len(self.observation_names)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (entries,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.game: Any = None
        self.legal_actions: Mapping[int, Any] = {}
        self._seed, self._episode = 0, -1

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start a seed's first game, or without one the next game of the last seed, at first 0."""
        first: Any = (options or {}).get("first")
        if first is not None:
            first = whole_number("first", first, 0, self._setup.seats - 1)
        first = self._setup.checked_first(first)
        if seed is not None:
            self._seed, self._episode = checked_seed(seed), -1
        self._first, self._episode = first, self._episode + 1
        self._chance = Stream(self._seed, self._episode, FOR_CHANCE)
        self._played: list[Any] = []
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self.agent_selection, self._skip_agent_selection = self.agents[0], None
        with self._locating_faults():
            self._go_on(self._setup.start(self._first))
        self.legal_actions = self.legal_actions or _SEE_THE_RESULT

    def step(self, action: Any) -> None:
        self._insist_on_game()
        if not self.agents:
            raise InputError("The game is over and every agent has left: call reset().")
        if not self.legal_actions:
            if action is not None:
                raise InputError(f"Action {action} is illegal: the game is over, so pass None.")
            self._was_dead_step(action)
            return
        chosen = self._legal(action)
        with self._locating_faults():
            self._go_on(self.game if self._is_over(self.game) else self._after(self.game, chosen))
            if not self.legal_actions:
                self._finish()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        self._insist_on_game()
        seat = self._hooks.agents_by_seat(self.game).index(self.possible_agents.index(agent))
        mask = np.zeros(len(self.action_names), np.int8)
        # Another's choices would show its hand.
        if agent == self.agent_selection:
            mask[list(self.legal_actions)] = 1
        with self._locating_faults():
            seen = self._hooks.observation(self.game, seat, Stream(self._seed, self._episode))
        return {"observation": seen, "action_mask": mask}

    def render(self) -> str | None:
        """Show the true position, as an onlooker sees it."""
        self._insist_on_game()
        text = self._hooks.text(self.game)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _insist_on_game(self) -> None:
        if self.game is None:
            raise InputError("The environment has no game yet: call reset() first.")

    @contextlib.contextmanager
    def _locating_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise located(error, self._seed, self._episode, self._first, self._played) from error

    def _legal(self, action: Any) -> Any:
        is_scalar = isinstance(action, np.ndarray) and action.shape == ()
        given = action.item() if is_scalar else action
        number = whole_number("An action", given, 0, len(self.action_names) - 1)
        if number not in self.legal_actions:
            choices = ", ".join(f"{n} ({notation(a)})" for n, a in self.legal_actions.items())
            raise InputError(
                f"Action {number} ({self.action_names[number]}) is illegal for "
                f"{self.agent_selection}: the choice is among {quoted(choices, 200)}."
            )
        return self.legal_actions[number]

    def _is_over(self, game: Any) -> bool:
        return game.result is not None or len(self._played) >= self._hooks.most_actions

    def _after(self, game: Any, action: Any) -> Any:
        self._played.append(action)
        return game.play(action)

    def _go_on(self, game: Any) -> None:
        """Let chance move, and hand the game to the next agent."""
        while not self._is_over(game) and game.to_move == CHANCE:
            game = self._after(game, draw(game, self._chance)[0])
        legal = {} if self._is_over(game) else self._hooks.numbered(game)
        self.game, self.legal_actions = game, legal
        if legal:
            mover = self._hooks.agents_by_seat(game)[game.to_move]
            self.agent_selection = self.possible_agents[mover]

    def _finish(self) -> None:
        result = checked_result(self.game.result, self._setup.seats)
        if result is None or result.by == UNFINISHED:
            self.truncations = dict.fromkeys(self.agents, True)
            return
        self.terminations = dict.fromkeys(self.agents, True)
        seated = self._hooks.agents_by_seat(self.game)
        for agent, reward in zip(seated, self._hooks.rewards(self.game), strict=True):
            self.rewards[self.possible_agents[agent]] = reward
        self._accumulate_rewards()
