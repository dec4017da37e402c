"""The starting tokens that are tried: hostages or reserves, weapons, and tokens at home."""

import contextlib
import itertools
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.meanings import numbers_of
from nukes_lab._games.nukes.engine.set_up import shortages
from nukes_lab._games.nukes.engine.setting import own_rules, with_rules
from nukes_lab._games.nukes.engine.stocks import by_seat, starting_numbers, weapon_of
from nukes_lab._games.nukes.engine.values import tools_in

# A row for each kind of token, and a column for each seat.
Numbers: TypeAlias = NDArray[np.int64]
CLOCK, WEAPONS, HOME = range(3)

# How far weapons and tokens at home may move. The clock keeps half, or it would be another game.
_MOST_MOVED = 4
# The small steps by which the printed list favours a seat, in order: the rival's or its own.
_FAVOURS = ((WEAPONS, -1), (WEAPONS, 1), (WEAPONS, 1), (HOME, 1), (WEAPONS, 1), (HOME, -1))
_SPARE_FAVOURS = ((HOME, 1), (HOME, -1), (HOME, 1))
# The printed list: seat 0's lead on the clock, and the small steps in its favour or against it.
_LIST = {2: (0,), 1: (0, -1, -2, -3, -4, -5, -6), 0: (6, 4, 2, 1, 0, -1, -2, -4), -1: (2, -2)}


class Tokens:
    """The set-ups near a layout's own. With `one_box`, each is cut down to fit the box."""

    def __init__(self, layout: Layout, one_box: bool) -> None:
        rules, self._one_box = own_rules(layout), one_box
        clock = "reserve" if "reserve" in starting_numbers(rules, layout) else "hostages"
        self._names = (clock, f"{weapon_of(rules)}s", "home_tokens")
        least, most = np.array([numbers_of(rules)[name] for name in self._names]).T[:, :, None]
        self._least, self._most = np.maximum(least, [[1], [0], [1]]), most
        self._least = np.minimum(self._least, self.numbers(layout))
        if (start := self.laid(layout, self.numbers(layout))) is None:
            raise InputError(
                f"This set-up needs more than one box, however far its {clock} is cut: lower its "
                f"{self._names[WEAPONS]} or home_tokens, or allow more than one box."
            )
        self.start, own = start, self.numbers(start)
        room = np.vstack([own[CLOCK] // 2, np.full((2, layout.seats), _MOST_MOVED)])
        self._least = np.maximum(self._least, own - room)
        self._most = np.minimum(self._most, own + _MOST_MOVED + room * [[1], [0], [0]])

    def numbers(self, layout: Layout) -> Numbers:
        numbers = starting_numbers(own_rules(layout), layout)
        return np.array([numbers[name] for name in self._names])

    def laid(self, layout: Layout, numbers: Numbers) -> Layout | None:
        """Give the layout with these tokens, or None if they cannot be.

        What the box lacks is taken from every seat's clock alike, which keeps the lead on it.
        """
        numbers, own = numbers.copy(), self.numbers(layout)
        with contextlib.suppress(InputError):
            while (numbers >= self._least).all() and (numbers <= self._most).all():
                rows = zip(self._names, numbers.tolist(), own.tolist(), strict=True)
                values = {n: r if len(set(r)) > 1 else r[0] for n, r, was in rows if r != was}
                laid = with_rules(layout, values)
                if not self._one_box or not any(shortages(laid)):
                    return laid
                numbers[CLOCK] -= 1
        return None

    def openers(self) -> list[Layout]:
        """List set-ups that range from favouring the first seats to favouring the last."""
        found = self._listed() if self.start.seats == 2 else self._sloped()
        laid = (self.laid(self.start, numbers) for numbers in found)
        return list(dict.fromkeys(one for one in laid if one))

    def _listed(self) -> Iterator[Numbers]:
        own = self.numbers(self.start)
        # The list must span both seats' advantage, whatever lead the board has of its own.
        own[CLOCK] = own[CLOCK].min()
        for lead, tilts in _LIST.items():
            for tilt in tilts:
                numbers = own.copy()
                numbers[CLOCK, int(lead > 0)] -= abs(lead)
                yield self._favouring(numbers, int(tilt < 0), abs(tilt))

    def _favouring(self, numbers: Numbers, seat: int, steps: int) -> Numbers:
        for kind, step in (*_FAVOURS, *_SPARE_FAVOURS):
            whose = seat if step > 0 else 1 - seat
            if steps and self._can_move(self.start, numbers, kind, whose, step):
                numbers[kind, whose] += step
                steps -= 1
        return numbers

    def _sloped(self) -> Iterator[Numbers]:
        own, seats = self.numbers(self.start), np.arange(self.start.seats)
        slopes = [seats, seats // 2, *(seats >= seat for seat in seats[1:])]
        for slope, sign, kind in itertools.product(slopes, (1, -1), (CLOCK, WEAPONS)):
            numbers, steps = own.copy(), sign * slope.astype(int)
            numbers[kind] += steps - (steps.max() if kind == CLOCK else steps.min())
            yield numbers

    def stepped(
        self, layout: Layout, shares: NDArray[np.float64], rng: np.random.Generator
    ) -> Layout:
        """Move a few tokens, most often to help a seat that is behind or hinder one that leads."""
        numbers, seats = self.numbers(layout), layout.seats
        lead = shares - shares.mean()
        odds = np.abs(lead) + 0.1 / seats
        for _ in range(rng.integers(1, 3 + seats // 2)):
            seat = int(rng.choice(seats, p=odds / odds.sum()))
            is_aimed = rng.random() < 0.5 + min(0.4, seats * abs(lead[seat]))
            step = 1 if (lead[seat] < 0) == is_aimed else -1
            kind = int(rng.choice([CLOCK, WEAPONS, HOME], p=[0.2, 0.4, 0.4]))
            if rng.random() < 0.2:
                # A shorter or longer clock for all changes how much it decides.
                numbers[CLOCK] += rng.choice([-3, -2, -1, 1, 2])
            elif self._can_move(layout, numbers, kind, seat, step):
                numbers[kind, seat] += step
        return self.laid(layout, numbers) or layout

    def _can_move(self, layout: Layout, numbers: Numbers, kind: int, seat: int, step: int) -> bool:
        rules = own_rules(layout)
        # Weapons are nothing to a seat that may not fire, unless collecting them wins.
        is_unarmed = "nukes" in tools_in(by_seat(rules, "forbid", layout.seats)[seat])
        if kind == WEAPONS and is_unarmed and not getattr(rules, "exploration", False):
            return False
        return bool(self._least[kind, seat] <= numbers[kind, seat] + step <= self._most[kind, seat])

    def moved(self, layout: Layout) -> float:
        """Count the tokens by which a seat's set-up differs from the start's, on average."""
        return float(np.abs(self.numbers(layout) - self.numbers(self.start)).sum() / layout.seats)

    def position(self, layout: Layout) -> NDArray[np.float64]:
        """Place a set-up by its tokens. A lead on the clock counts for more than its length."""
        clock, *others = self.numbers(layout)
        return np.hstack([clock - clock.mean(), clock.mean() / 8, np.ravel(others) / 5])
