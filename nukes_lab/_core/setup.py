"""The base of all that defines a game before play."""

from typing import TYPE_CHECKING, Any


class Setup:
    """All that defines a game before play. Subclass it, as a frozen dataclass, for your own game.

    It needs `seats` and `start`. Fields made with `option` are what the design tools may vary.
    It may also have `players`, `draw`, `changes`, `neighbour`, `sections` and `all_actions`: see
    the manual.
    """

    if TYPE_CHECKING:

        @property
        def seats(self) -> int: ...

    def start(self, first: Any) -> Any:
        """Give the game before its first action, with seat `first` to take the first turn.

        The game has `to_move`, `legal_actions()`, `play(action)` and `result`. Where chance
        moves it has `chances()` or `roll(rng)`, and where there are secrets, `sample(seat, rng)`.
        """
        raise NotImplementedError(f"{type(self).__name__} needs a method start(self, first).")
