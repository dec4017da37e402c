"""The standard rules as the surveys of a board see them."""

from collections import Counter
from typing import Any

from nukes_lab._games.nukes.board.hexes import NUMBER, Region, coordinates
from nukes_lab._games.nukes.engine.game import Game, state_of
from nukes_lab._games.nukes.engine.state import regions_in
from nukes_lab._games.nukes.engine.stocks import by_seat
from nukes_lab._games.nukes.engine.surveying import Joining, Pace, Surveying
from nukes_lab._games.nukes.kernel.march import MOST_GAINED
from nukes_lab._games.nukes.kernel.regions import load
from nukes_lab._games.nukes.kernel.tokens import ARTILLERY, BASE, INFANTRY

_OMISSIONS = {
    "siege": (
        "In Siege, a route lists only the deployments that bring its party up to size or go onto "
        "a rival's home. Others earn their moves, but their tokens are not counted, nor are "
        "hostages won in fights, so real play can differ and is often faster."
    ),
    "fallout": (
        "Fallout's spreads are not counted: biohazard stays as it is now. Tokens may enter it but "
        "die as the turn ends, so it is reached only by a nuke or by winning a fight."
    ),
    "covert-network": "The covert network's swaps are not counted.",
    "arms-industry": f"The arms industry gains {MOST_GAINED} isotopes at the most on a route.",
}


class StandardSurveying(Surveying):
    ways = ("attack", "occupation", "nuke", "meltdown")
    survey_method = (
        "The first turn has the moves that the opening allows, and each later turn one more, "
        "up to the most that the rules allow. In Siege, each deployment earns a move."
    )
    threat_method = (
        "A home is under threat when a rival, as its turn starts, "
        "could reach it with one return, or in Siege one deployment, and one move."
    )

    def pace(self, game: Game, seat: int, start: Region) -> Pace:
        rules: Any = game.rules
        held, state = game.hostages[seat], state_of(game)
        begun = seat == game.to_move and bool(state.returns)
        earned, reserve = int(state.returns) * begun, int(state.reserve[seat])
        used = regions_in(load(state.returned_to, 0)) if begun else []
        unused = [unit for region, unit in game.units.items() if region not in used]
        places = Counter(owner for owner, _ in unused)
        returns = sum(min(held[owner], number) for owner, number in places.items())
        with_room = sum(owner == seat and n < rules.meltdown_stack for owner, n in unused)
        moves, last_return = min(rules.max_returns, earned + returns), sum(held) + begun
        pace = Pace(
            moves=moves,
            next_moves=min(rules.max_returns, moves + 1) if any(held) else 0,
            most_moves=rules.max_returns,
            most_tokens=rules.max_tokens_moved,
            last_turn=last_return,
            last_return=last_return,
            reserve=reserve,
            deployments=min(with_room, reserve, rules.max_returns - earned),
            deployed_here=start in used,
        )
        if rules.variant == "siege":
            left = (rules.max_turns - int(state.turns) + (seat == game.to_move)) // 2
            captives = sum(row[seat] for row in game.hostages)
            pace = pace._replace(last_turn=left, last_received=captives)
        if not (begun and (state.moves or state.swapped)):
            return pace
        return pace._replace(
            moves=0 if state.swapped else int(state.returns - state.moves),
            tokens_moved=int(state.tokens_moved),
            moved_here=int(state.moved[NUMBER[start]]),
            deployments=0,
        )

    def joining(self, game: Game, seat: int) -> Joining:
        rules: Any = game.rules
        return Joining(
            full=rules.meltdown_stack,
            locks=rules.move_locks == "region",
            arms=by_seat(rules, "powers", game.seats)[seat] == "arms-industry",
            arms_spends_unit=rules.arms_spends_unit,
            move_converts=True,
            deploy_converts=rules.deploy_converts,
            forming_converts=rules.convert_when == "forming",
        )

    def crosses_doomed_stone(self, rules: Any, tokens: int) -> bool:
        # It has to be laid in the same turn.
        return bool(rules.max_returns > 1 and rules.max_tokens_moved > tokens)

    def omissions(self, game: Game) -> list[str]:
        rules: Any = game.rules
        chosen = (rules.variant, *by_seat(rules, "powers", game.seats))
        lines = [line for choice, line in _OMISSIONS.items() if choice in chosen]
        if not all(game.isotopes[seat] for seat, _ in game.units.values()):
            lines.append("A seat with no isotope converts one token to get one, and no more.")
        return lines

    def battery(self, rules: Any) -> int:
        # Only a base can spare an escort if platoons stay whole.
        return ARTILLERY + INFANTRY if rules.split_platoons else BASE + INFANTRY

    def meltdown(self, game: Game, attacker: int, defender: int) -> list[str] | None:
        """Assume that every rival returns a hostage to the home each turn, and none leaves."""
        garrison = by_seat(game.rules, "home_tokens", game.seats)[defender]
        needed = self.joining(game, defender).full + 1 - garrison
        held, home = [row[defender] for row in game.hostages], game.homes[defender]
        start = game.homes[attacker]
        assert home and start
        for turn in range(1, min(held[attacker], self.pace(game, attacker, start).last_turn) + 1):
            if sum(min(turn, number) for number in held) >= needed:
                return [f"return {coordinates(home)}"] * turn
        return None


SURVEYING = StandardSurveying()
