"""Saying what is wrong with a set-up."""

from typing import Any

from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError, checked_seed, whole_number
from nukes_lab._core.resolved import ResolvedSetup, hooks_for
from nukes_lab._core.validation import GameCheck, Validation
from nukes_lab._simulation.trials import tried

GAMES = 300
_ACTIONS_A_GAME, _CAREFUL_A_GAME = 200, 20


class CheckingHooks:
    """A game that takes placement rules subclasses this in its `hooks/checking.py`."""

    def __init__(self, setup: ResolvedSetup) -> None:
        self.setup = setup

    def validate(self, placement: Any) -> Validation:
        raise no_placement(self.setup)


def no_placement(setup: ResolvedSetup) -> InputError:
    return InputError(f"Placement rules are for boards of Nukes, and do not apply to {setup.name}.")


def validate(
    layout: Any, rules: Any = None, *, edition: str | None = None, placement: Any = None
) -> Validation:
    """List every fault and every warning of a layout at once, or of any other set-up.

    A broken placement rule is a fault, whether the layout carries it or `placement` gives it.
    """
    setup = resolve(layout, rules, edition=edition)
    if placement is None:
        return setup.validate()
    return hooks_for(setup, "checking", CheckingHooks).validate(placement)


def check_game(setup: Any, *, games: int = GAMES, seed: int = 0) -> Validation:
    """Try a game's code in random games, and name each fault with the actions that show it.

    It finds a seat with no legal action, chances that do not sum to 1, a `play` that changes its
    input or is not repeatable, a game that never ends, and exceptions.
    """
    games = whole_number("The number of games", games, 1, 1_000_000)
    return code_check(resolve(setup), games, checked_seed(seed))


def code_check(setup: ResolvedSetup, games: int = GAMES, seed: int = 0) -> GameCheck:
    sizes = (games, games * _ACTIONS_A_GAME, games * _CAREFUL_A_GAME * setup.is_repeatable)
    trial = tried(setup.trial_start, setup.seats, seed, *sizes)
    return GameCheck(
        tuple(trial.problems.values()), tuple(trial.warnings.values()), (), trial.games
    )
