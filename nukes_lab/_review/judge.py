"""A player's opinion of positions and turns, overruled by whatever can be proved."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._core.errors import InputError, checked_seed
from nukes_lab._core.game import CHANCE, legal_actions, notation
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.record import begins_turn
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions, Stopped
from nukes_lab._core.wording import quoted
from nukes_lab._players.examining import Chances, Evaluation, chances_of
from nukes_lab._players.general import MctsPlayer
from nukes_lab._review.hooks import review_hooks
from nukes_lab._simulation.seeds import child_seed

# A look is one search. The first picks the turns, and the others weigh them afresh.
FIRST_LOOK, SECOND_LOOKS = (0,), (1, 2, 3)
MOST_LINES = 16
_LONGEST_TURN = 24

_BY_RANDOM_GAMES = (
    "This judge goes by random games, so it misses long plans and its chances are rough."
)
_SECRETS = (
    "This game has secrets, so a position is judged only by what its mover can know. That flatters "
    "the mover: rivals are not thought to outguess it."
)


class Turn(NamedTuple):
    """The mover's actions, until chance or another player acts, and the play expected next."""

    actions: Sequence[Any]
    continuation: Sequence[Any] = ()


class Worth(NamedTuple):
    """What a turn leaves, look by look: the chance of its player, and that of each seat."""

    own: Chances
    by_seat: Chances

    @property
    def mean(self) -> float:
        return float(self.own.mean())


class Judge:
    """It remembers its searches. A seat's chance stays with the seat if players change places."""

    def __init__(
        self, setup: ResolvedSetup, policy: PolicyLike | None, seed: int, run: RunOptions
    ) -> None:
        self.setup, self.hooks, self._run = setup, review_hooks(setup), run
        self.player = self.hooks.usual_judge() if policy is None else setup.player(policy)
        if not self.hooks.can_examine(self.player):
            raise InputError(
                f"The policy {quoted(self.player.name)} gives no chances of winning: "
                "leave it out, or choose one that searches."
            )
        self._seed = child_seed(checked_seed(seed)) >> 1
        # These go by the identity of positions, which `_after` keeps alive.
        self._after: dict[Hashable, tuple[Any, Any]] = {}
        self._searches: dict[Hashable, tuple[Any, Evaluation]] = {}
        self._proofs: dict[Hashable, tuple[Any, Any]] = {}

    def cautions(self, games: Iterable[Any]) -> tuple[str, ...]:
        """Say how far its opinion of these positions can be trusted."""
        said = analysis_hooks(self.setup).cautions([self.player])
        said += [_BY_RANDOM_GAMES] * isinstance(self.player, MctsPlayer)
        return (*said, *[_SECRETS] * any(map(has_secrets, games)))

    def after(self, game: Any, actions: Iterable[Any]) -> Any:
        for action in actions:
            if (key := (id(game), notation(action))) not in self._after:
                self._after[key] = game, game.play(action)
            game = self._after[key][1]
        return game

    def proof(self, game: Any, seat: Any) -> Any:
        if game.result is not None or seat == CHANCE:
            return None
        if (key := (id(game), seat)) not in self._proofs:
            self._insist_on_going()
            self._proofs[key] = game, self.hooks.forced_win(game, seat)
        return self._proofs[key][1]

    def search(self, game: Any, look: int = 0) -> Evaluation:
        if game.result is not None:
            return Evaluation(chances_of({game.result.winner: 1.0}, self.setup.seats), (), True)
        if (key := (id(game), look)) not in self._searches:
            self._insist_on_going()
            # With secrets any action may be asked about, and only this search can tell of it.
            is_choice = has_secrets(game) and game.to_move != CHANCE
            lines = len(legal_actions(game)) if is_choice else MOST_LINES
            found = self.hooks.examine(game, self.player, self._seed + look, lines)
            self._searches[key] = game, found
        return self._searches[key][1]

    def may_be_a_mistake(self, game: Any, action: Any) -> bool:
        self._insist_on_going()
        return self.hooks.may_be_a_mistake(game, action, self.player, self._seed - 1)

    def chances(self, game: Any, looks: Sequence[int], also: Any = CHANCE) -> Chances:
        """Give a row a look. A forced win is sought for the mover, and for the seat `also`."""
        for seat in (game.to_move, also):
            if self.proof(game, seat):
                return np.tile(chances_of({seat: 1.0}, self.setup.seats), (len(looks), 1))
        return self.estimate(game, looks)

    def estimate(self, game: Any, looks: Sequence[int]) -> Chances:
        """Give a row a look, from the searches alone."""
        found = [self.search(game, look) for look in looks]
        if exact := [one.chances for one in found if one.is_exact]:
            return np.tile(exact[0], (len(looks), 1))
        return self.hooks.doubted(game, np.array([one.chances for one in found]))

    def turns(self, game: Any, most: int, look: int = 0) -> list[Turn]:
        """List the turns that look best, with any proved to win and any change of seats."""
        forced: list[Any] = []
        # Turns differ only from their first choice on.
        while len(legal := legal_actions(game)) == 1 and self.goes_on(game, legal[0]):
            forced, game = [*forced, legal[0]], self.after(game, legal)
            if len(forced) == _LONGEST_TURN:
                break
        return [
            Turn([*forced, *turn.actions], turn.continuation)
            for turn in self._best(game, most, look)
        ]

    def _best(self, game: Any, most: int, look: int) -> list[Turn]:
        found, seat = list[Turn](), game.to_move
        if proof := self.proof(game, seat):
            found.append(self._whole(game, list(proof.line)))
        lost: list[Turn] = []
        for one in self.search(game, look).candidates:
            if len(found) >= most:
                break
            if self._exchanges(one.actions):
                continue
            turn = self._whole(game, [*one.actions, *one.continuation], len(one.actions))
            if not any(self.are_alike(game, turn.actions, other.actions) for other in found + lost):
                end = self.after(game, turn.actions)
                is_lost = end.to_move != seat and self.proof(end, end.to_move)
                (lost if is_lost else found).append(turn)
        exchange = [Turn([self.hooks.exchange])] * self.may_exchange(game)
        return (found + lost)[:most] + exchange

    def worth(self, game: Any, actions: Sequence[Any], looks: Sequence[int]) -> Worth:
        seat = game.to_move
        if has_secrets(game):
            unseen = np.array([self._unseen(game, actions[0], look) for look in looks])
            by_seat = self.hooks.doubted(game, unseen)
            return Worth(by_seat[:, seat], by_seat)
        if self._exchanges(actions):
            by_seat = self.chances(game, looks)
            return Worth(by_seat[:, 1 - seat], by_seat)
        end = self.after(game, actions)
        by_seat = self.chances(end, looks, seat if self.proof(game, seat) else CHANCE)
        # A rival who may change seats will leave this player the worse of the two.
        is_taken = self.may_exchange(end) and by_seat[:, seat].mean() > 0.5
        return Worth(by_seat[:, 1 - seat if is_taken else seat], by_seat)

    def are_alike(self, game: Any, one: Sequence[Any], other: Sequence[Any]) -> bool:
        """Say whether two turns come to the same, as in another order they may."""
        if list(map(notation, one)) == list(map(notation, other)):
            return True
        return not has_secrets(game) and bool(self.after(game, one) == self.after(game, other))

    def may_exchange(self, game: Any) -> bool:
        is_open = self.hooks.exchange is not None and game.result is None
        return is_open and self.hooks.exchange in legal_actions(game)

    def goes_on(self, game: Any, action: Any) -> bool:
        """Say whether the same player chooses again after this action, with nothing learned."""
        after = self.after(game, [action])
        if after.result is not None or has_secrets(game) or self._exchanges([action]):
            return False
        return after.to_move == game.to_move and not begins_turn(after, game.to_move)

    def _whole(self, game: Any, line: list[Any], searched: int = 0) -> Turn:
        """Cut a line where its first turn ends, and search on if it stops short of that."""
        length = 0
        while True:
            action, length = line[length], length + 1
            if not self.goes_on(game, action) or length >= max(searched, _LONGEST_TURN):
                return Turn(line[:length], line[length:])
            game = self.after(game, [action])
            if length == len(line):
                best = self.search(game).candidates[0]
                line = [*line, *best.actions, *best.continuation]

    def _unseen(self, game: Any, action: Any, look: int) -> Chances:
        """Weigh an action from its own position, since the next would show another's secrets."""
        candidates = self.search(game, look).candidates
        for candidate in candidates:
            if notation(candidate.actions[0]) == notation(action):
                return candidate.chances
        return self.hooks.weigh(game, action, self.player, self._seed + look)

    def _exchanges(self, actions: Sequence[Any]) -> bool:
        return self.hooks.exchange is not None and bool(actions[0] == self.hooks.exchange)

    def _insist_on_going(self) -> None:
        if self._run.stopping:
            raise Stopped


def has_secrets(game: Any) -> bool:
    return hasattr(game, "sample")
