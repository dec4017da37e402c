"""Random games of OpenSpiel in one state that changes, which is several times faster."""

from typing import Any

import pyspiel

from nukes_lab._core.game import MOST_ACTIONS, place_among
from nukes_lab._core.streams import FOR_CHANCE, Stream
from nukes_lab._games.openspiel.game import BY_CHANCE, OVER, result_at
from nukes_lab._simulation.python_batch import Played, PythonBatch


class SequentialBatch(PythonBatch):
    """It plays the very games of `PythonBatch`, where seats act one at a time."""

    def played(self, number: int, first: int | None, actions: list[Any]) -> Played:
        if not self.is_slow:
            try:
                return self._at_random(number, first)
            except (pyspiel.SpielError, IndexError):
                pass  # The careful way meets the same fault, and says how it is reached.
        return super().played(number, first, actions)

    def _at_random(self, number: int, first: int | None) -> Played:
        setup: Any = self.setup
        state, shift = setup.spiel.new_initial_state(), setup.shift(first)
        to_move, legal_actions, apply = (
            state.current_player,
            state.legal_actions,
            state.apply_action,
        )
        random, chance = Stream(self.seed, number).random, None
        places: list[int] = []
        mover, turns, result = None, 0, None
        for _ in range(MOST_ACTIONS):
            if (player := to_move()) == BY_CHANCE:
                chance = chance or Stream(self.seed, number, FOR_CHANCE)
                outcomes = state.chance_outcomes()
                action, place = place_among(outcomes, chance)
            elif player == OVER:
                break
            else:
                if player != mover:
                    if mover is None and (first is None or not places):
                        first = (player + shift) % setup.seats
                    mover, turns = player, turns + 1
                legal = legal_actions()
                action = legal[place := int(random() * len(legal))]
            places.append(place)
            apply(action)
        if to_move() == OVER:
            result = result_at(state, shift)
        return first, turns, places, "", result
