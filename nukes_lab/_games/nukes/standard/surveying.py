"""The standard rules as the surveys of a board see them."""

from typing import Any

from nukes_lab._games.nukes.board.hexes import NUMBER, Region, coordinates
from nukes_lab._games.nukes.engine.game import Game, state_of
from nukes_lab._games.nukes.engine.stocks import by_seat
from nukes_lab._games.nukes.engine.surveying import Pace, Surveying
from nukes_lab._games.nukes.kernel.march import MOST_MOVED
from nukes_lab._games.nukes.kernel.tokens import ARTILLERY, BASE, FULL, INFANTRY


class StandardSurveying(Surveying):
    ways = ("attack", "occupation", "nuke", "meltdown")
    survey_method = (
        "The first turn has the moves that the opening allows, "
        "and each later turn one more, up to three."
    )
    threat_method = (
        "A home is under threat when a rival, as its turn starts, "
        "could reach it with one return and one move."
    )

    def pace(self, game: Game, seat: int, start: Region) -> Pace:
        held, state = game.hostages[seat], state_of(game)
        places = sum(held[owner] > 0 for owner, _ in game.units.values())
        moves = max(1, min(MOST_MOVED, places, sum(held)))
        pace = Pace(moves, min(MOST_MOVED, moves + 1), MOST_MOVED, last_turn=sum(held))
        if seat != game.to_move or not game.mid_turn:
            return pace
        return pace._replace(
            moves=int(state.returns - state.moves) if state.moves else moves,
            tokens_moved=int(state.tokens_moved),
            moved_here=int(state.moved[NUMBER[start]]),
            last_turn=sum(held) + 1,
        )

    def battery(self, rules: Any) -> int:
        # Only a base can spare an escort if platoons stay whole.
        return ARTILLERY + INFANTRY if rules.split_platoons else BASE + INFANTRY

    def meltdown(self, game: Game, attacker: int, defender: int) -> list[str] | None:
        """Assume that every rival returns a hostage to the home each turn, and none leaves."""
        needed = FULL + 1 - by_seat(game.rules, "home_tokens", game.seats)[defender]
        held, home = [row[defender] for row in game.hostages], game.homes[defender]
        for turn in range(1, held[attacker] + 1):
            if home and sum(min(turn, number) for number in held) >= needed:
                return [f"return {coordinates(home)}"] * turn
        return None


SURVEYING = StandardSurveying()
