"""Playing the formats at one level: between equals, and against a weaker player."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nukes_lab._analysis.advantage import advantage
from nukes_lab._analysis.counting import wins_by_player
from nukes_lab._analysis.curve import Role, telling_role
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.intervals import shares
from nukes_lab._analysis.phrases import who
from nukes_lab._analysis.verdicts import FAIR, UNFAIR, UNKNOWN
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.format_rules import GAME, LIST, PIE, Format
from nukes_lab._design.hooks import DesignHooks
from nukes_lab._design.racing import Track, wins_in
from nukes_lab._design.tie_breaks import NOBODY, Matches
from nukes_lab._players.policies import policy
from nukes_lab._simulation.results import Results, variety_of
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.study import Study

FAIRNESS, DECIDED, STRONGER = "fairness", "decided", "stronger wins"
# The games of each format, in all, for each game that measures its fairness.
_TO_CHOOSE = 2
WORK = {GAME: 2.0, PIE: 1.5, LIST: 2.0 + 2 * _TO_CHOOSE}
# The weaker player thinks so many times less, if it thinks at all.
_HURRY = 4
# Each use of games has seeds of its own, so that none is measured on games that chose for it.
_LEGS, _UNEQUAL_LEGS, _PIE, _CHOOSING, _TAKING, _CHOSEN = range(6)

Row = dict[str, Any]


def weaker_than(setup: ResolvedSetup, player: Player) -> Player | None:
    """Give a rival that is weaker, yet near enough for a format to make a difference."""
    if (nodes := getattr(player, "nodes", 0)) < _HURRY:
        return analysis_hooks(setup).weaker(player)
    name = f"{player.name} on a quarter of the time"
    return setup.player(policy(player, nodes=nodes // _HURRY, name=name))


class FormatTrials:
    """`games` measure a format's fairness, and half as many what skill is worth in it."""

    def __init__(
        self, hooks: DesignHooks, track: Track, player: Player, games: int, seed: int, margin: float
    ) -> None:
        self._hooks, self._track, self._player = hooks, track, player
        self._games, self._seed, self._margin = games, seed, margin
        self._setup, self._weaker = hooks.setup, weaker_than(hooks.setup, player)
        # The place in the list of the set-up chosen, and the seats that none was seen to favour.
        self.choice: int | None = None
        self.unfavoured: list[int] = []
        self._may_have_missed = False

    def rows(self, one: Format) -> Iterator[Row]:
        """Give a row for each measure."""
        if one.is_match:
            return self._match_rows(one.tie_breaks)
        return {GAME: self._game_rows, PIE: self._pie_rows, LIST: self._list_rows}[one.name]()

    def _game_rows(self) -> Iterator[Row]:
        equal = self._played(self._setup, self._player, self._games, _LEGS, 0)
        unequal = self._unequal_matches
        yield from self._one_game(equal, None, unequal.legs if unequal else [])

    def _pie_rows(self) -> Iterator[Row]:
        setup = self._hooks.with_pie(True)
        assert setup
        equal = self._played(setup, self._player, self._games, _PIE)
        unequal = [self._unequal(setup, seat, _PIE) for seat in range(2) if self._weaker]
        yield from self._one_game(equal, None, unequal)

    def _list_rows(self) -> Iterator[Row]:
        chosen = self._chosen(self._player, 0)
        equal = self._played(chosen, self._player, self._games, _CHOSEN)
        unequal = []
        if self._weaker:
            # Each of the two chooses in half of the games, by what its own games have shown it.
            left = 1 - self._taken(chosen, self._weaker, 1)
            other = self._chosen(self._weaker, 1)
            taken = self._taken(other, self._player, 2)
            unequal = [
                self._unequal(chosen, left, _CHOSEN, 0),
                self._unequal(other, taken, _CHOSEN, 1),
            ]
        fairness, *others = self._one_game(equal, self._taken(chosen, self._player, 0), unequal)
        # A poor choice is no proof that the list holds nothing better.
        if fairness["verdict"] == UNFAIR and self._may_have_missed:
            fairness["verdict"] = UNKNOWN
        yield from [fairness, *others]

    def _chosen(self, player: Player, who: int) -> ResolvedSetup:
        """Pick the most even set-up of the list, by this player's games.

        The next games always go to the one that may yet be the most even.
        """
        listed, step = self._hooks.handicap_list(), max(6, self._games // 48)
        games = np.full(len(listed), step)
        seen = np.array([self._share(one, player, step, _CHOOSING, who) for one in listed])
        while games.sum() < _TO_CHOOSE * self._games:
            at = int(np.argmin(np.abs(seen - 0.5) - 1 / np.sqrt(games)))
            games[at] += step
            seen[at] = self._share(listed[at], player, int(games[at]), _CHOOSING, who)
        best = int(np.argmin(np.abs(seen - 0.5) + 0.5 / np.sqrt(games)))
        if player == self._player:
            may_be_fair = np.abs(seen - 0.5) - 1 / np.sqrt(games) <= self._margin
            self._may_have_missed = bool(np.delete(may_be_fair, best).any())
            leads = enumerate([seen.max() - 0.5, 0.5 - seen.min()])
            self.choice, self.unfavoured = best, [seat for seat, lead in leads if lead < 0]
        return listed[best]

    def _taken(self, setup: ResolvedSetup, player: Player, who: int) -> int:
        """Pick the seat that does better in this player's own games."""
        return int(self._share(setup, player, self._games // 4, _TAKING, who) < 0.5)

    def _share(self, setup: ResolvedSetup, player: Player, games: int, *path: int) -> float:
        """Give seat 0's share, counting a game without a winner as half."""
        study = Study.checked(setup, player, child_seed(self._seed, *path), None)
        rows = self._track.rows(study, games)[:games]
        won, lost = wins_in(study, rows).counts.sum(axis=0)[0]
        return float(0.5 + (won - lost) / len(rows) / 2)

    def _one_game(
        self, equal: Results, taker: int | None, unequal: Sequence[Results]
    ) -> Iterator[Row]:
        found = advantage(equal, margin=self._margin)
        role = telling_role(found) if taker is None else Role(seat=taker)
        row = role.row(found)
        name = who(role, found) if taker is None else "the person who takes a seat"
        figures = {key: row[key] for key in ("share", "low", "high", "players")}
        counts = {"out_of": int(row["games"]), "games": len(equal), "verdict": found.verdict}
        yield {"measure": FAIRNESS, "who": name} | figures | counts
        yield _row(DECIDED, int(wins_by_player(equal).sum()), len(equal), [equal])
        if unequal:
            wins = [wins_by_player(one) for one in unequal]
            seats = [one.policies.index(self._player) for one in unequal]
            won = sum(by_player[seat] for by_player, seat in zip(wins, seats, strict=True))
            yield _row(STRONGER, won, int(np.sum(wins)), unequal, self._rivals)

    def _match_rows(self, tie_breaks: Sequence[str]) -> Iterator[Row]:
        legs, winners = self._matches.legs, self._matches.winners(tie_breaks)
        decided = int(np.sum(winners != NOBODY))
        # Everyone has every seat once and no rule looks at the order, so no games could say more.
        fair = {"who": "the person who has seat 0 first", "verdict": FAIR}
        yield _row(FAIRNESS, int(np.sum(winners == 0)), decided, legs) | fair
        yield _row(DECIDED, decided, len(winners), legs)
        if unequal := self._unequal_matches:
            winners = unequal.winners(tie_breaks)
            won, decided = int(np.sum(winners == 0)), int(np.sum(winners != NOBODY))
            yield _row(STRONGER, won, decided, unequal.legs, self._rivals)

    @property
    def _rivals(self) -> str:
        return " vs ".join(one.name for one in (self._player, self._weaker) if one)

    @property
    def _each_leg(self) -> int:
        return self._games // self._setup.seats

    @cached_property
    def _matches(self) -> Matches:
        legs = [
            self._played(self._setup, self._player, self._each_leg, _LEGS, leg)
            for leg in range(self._setup.seats)
        ]
        return Matches(legs, self._hooks.score)

    @cached_property
    def _unequal_matches(self) -> Matches | None:
        """Give matches in which person 0 is the stronger."""
        if not self._weaker:
            return None
        legs = [self._unequal(self._setup, s, _UNEQUAL_LEGS) for s in range(self._setup.seats)]
        return Matches(legs, self._hooks.score)

    def _unequal(self, setup: ResolvedSetup, seat: int, *path: int) -> Results:
        """Play with the stronger player in that seat, and the weaker in all others."""
        table = [self._player if one == seat else self._weaker for one in range(setup.seats)]
        return self._played(setup, table, max(self._each_leg // 2, 6), *path, seat)

    def _played(self, setup: ResolvedSetup, players: Any, games: int, *path: int) -> Results:
        study = Study.checked(setup, players, child_seed(self._seed, *path), None)
        return self._track.results(study, games)


def _row(measure: str, hits: int, out_of: int, runs: Sequence[Results], players: str = "") -> Row:
    players = players or runs[0].players
    columns = shares(hits, out_of, players, variety=min(map(variety_of, runs)))
    figures = {key: float(columns[key]) for key in ("share", "low", "high")}
    counts = {"out_of": out_of, "games": sum(map(len, runs)), "players": players}
    return {"measure": measure, "who": "", "verdict": ""} | figures | counts
