"""Games as a user would write them, each small enough for its answer to be known."""

from dataclasses import dataclass, replace

import nukes_lab as nl

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@dataclass(frozen=True)
class Grid:
    to_move: int
    cells: tuple = (None,) * 9
    result: nl.Result | None = None

    def legal_actions(self):
        return [cell for cell in range(9) if self.cells[cell] is None]

    def play(self, cell):
        cells, result = (*self.cells[:cell], self.to_move, *self.cells[cell + 1 :]), None
        if any(cells[a] == cells[b] == cells[c] == self.to_move for a, b, c in LINES):
            result = nl.Result(self.to_move, "three in a row")
        elif None not in cells:
            result = nl.Result(None, "a full grid")
        return Grid(1 - self.to_move, cells, result)


@dataclass(frozen=True)
class TicTacToe(nl.Setup):
    seats = 2

    def start(self, first):
        return Grid(first)


@dataclass(frozen=True)
class Heap:
    to_move: int
    left: int
    seats: int

    @property
    def result(self):
        return None if self.left else nl.Result((self.to_move - 1) % self.seats, "the last stone")

    def legal_actions(self):
        return list(range(1, min(3, self.left) + 1))

    def play(self, taken):
        return Heap((self.to_move + 1) % self.seats, self.left - taken, self.seats)


@dataclass(frozen=True)
class Nim(nl.Setup):
    """Take one to three. With two seats the starter loses exactly when the heap divides by four."""

    stones: int = nl.option(9, low=4, high=12)
    seats: int = 2

    def start(self, first):
        return Heap(first, self.stones, self.seats)


@dataclass(frozen=True)
class PigTurn:
    goal: int
    seat: int
    scores: tuple
    pot: int = 0
    rolling: bool = False

    @property
    def to_move(self):
        return "chance" if self.rolling else self.seat

    @property
    def result(self):
        won = self.scores[self.seat] + self.pot >= self.goal
        return nl.Result(self.seat, "points") if won else None

    def legal_actions(self):
        return ["roll", "hold"] if self.pot else ["roll"]

    def chances(self):
        return dict.fromkeys(range(1, 7), 1 / 6)

    def play(self, action):
        if action == "roll":
            return PigTurn(self.goal, self.seat, self.scores, self.pot, True)
        if action not in ("hold", 1):
            return PigTurn(self.goal, self.seat, self.scores, self.pot + action)
        scores = list(self.scores)
        scores[self.seat] += self.pot * (action == "hold")
        return PigTurn(self.goal, 1 - self.seat, tuple(scores))


@dataclass(frozen=True)
class Pig(nl.Setup):
    goal: int = nl.option(10, low=6, high=30)
    seats = 2

    def start(self, first):
        return PigTurn(self.goal, first, (0, 0))


@dataclass(frozen=True)
class Track:
    """Its die can only be rolled, and nobody has a choice."""

    length: int
    places: tuple
    seat: int
    to_move = "chance"

    @property
    def result(self):
        ahead = [seat for seat, place in enumerate(self.places) if place >= self.length]
        return nl.Result(ahead[0], "the finish") if ahead else None

    def legal_actions(self):
        return []

    def roll(self, rng):
        return int(rng.integers(1, 7))

    def play(self, pips):
        places = [place + int(pips) * (s == self.seat) for s, place in enumerate(self.places)]
        return Track(self.length, tuple(places), (self.seat + 1) % len(places))


@dataclass(frozen=True)
class Race(nl.Setup):
    length: int = nl.option(8, low=8, high=12)
    head_start: int = nl.option(0, low=0, high=6)
    seats = 2

    def start(self, first):
        return Track(self.length, tuple(self.head_start * (s != first) for s in range(2)), first)


@dataclass(frozen=True)
class Bids:
    """Both bid a card in secret for each prize in turn, and the higher bid takes it."""

    first: int
    hands: tuple = ((1, 2, 3, 4),) * 2
    prizes: tuple = (2, 4, 1, 3)
    lead: int = 0
    pending: int | None = None

    @property
    def to_move(self):
        return self.first if self.pending is None else 1 - self.first

    @property
    def result(self):
        if not self.prizes:
            return nl.Result(None if self.lead == 0 else int(self.lead < 0), "prizes")
        return None

    def legal_actions(self):
        return list(self.hands[self.to_move])

    def play(self, card):
        if self.pending is None:
            return replace(self, pending=card)
        bids = (self.pending, card) if self.first == 0 else (card, self.pending)
        hands = tuple(tuple(c for c in h if c != b) for h, b in zip(self.hands, bids, strict=True))
        lead = self.lead + self.prizes[0] * ((bids[0] > bids[1]) - (bids[0] < bids[1]))
        return Bids(self.first, hands, self.prizes[1:], lead)

    def sample(self, seat, rng):
        if self.pending is None or seat == self.first:
            return self
        hand = self.hands[self.first]
        return replace(self, pending=hand[rng.integers(len(hand))])


@dataclass(frozen=True)
class Auction(nl.Setup):
    seats = 2

    def start(self, first):
        return Bids(first)


@dataclass(frozen=True)
class Shells:
    """Chance hides a pea under one of three shells, and the guesser has one try."""

    guesser: int
    pea: int | None = None
    result: nl.Result | None = None

    @property
    def to_move(self):
        return "chance" if self.pea is None else self.guesser

    def legal_actions(self):
        return [0, 1, 2]

    def chances(self):
        return dict.fromkeys(range(3), 1 / 3)

    def play(self, shell):
        if self.pea is None:
            return replace(self, pea=shell)
        return replace(self, result=nl.Result(self.guesser ^ (shell != self.pea), "the guess"))

    def sample(self, seat, rng):
        return self if self.pea is None else replace(self, pea=int(rng.integers(3)))


@dataclass(frozen=True)
class ShellGame(nl.Setup):
    seats = 2

    def start(self, first):
        return Shells(first)
