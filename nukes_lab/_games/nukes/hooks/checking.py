"""Checking a board of Nukes against placement rules that it does not carry."""

from typing import Any

from nukes_lab._core.validation import Validation
from nukes_lab._games.nukes.board.placement import Placement
from nukes_lab._games.nukes.board.validation import validate_layout
from nukes_lab._games.nukes.setup import NukesSetup
from nukes_lab._simulation.checking import CheckingHooks


class _NukesChecking(CheckingHooks):
    setup: NukesSetup

    def validate(self, placement: Any) -> Validation:
        given = Placement.given(placement)
        return validate_layout(given.added_to(self.setup.as_layout()), given.functions)


HOOKS = _NukesChecking
