import random
from collections import Counter

import pytest
from helpers import plain

import nukes_lab as nl
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.design.repair import changes


@pytest.mark.parametrize("seed", range(20))
def test_it_changes_the_fewest_tiles_and_no_locked_one(seed):
    rng, board = random.Random(seed), nl.generate("random", seats=2 + seed % 2, seed=seed)
    free = [region for region in board.tiles if region not in (*board.homes, (0, 0))]
    broken = board.with_tiles({region: rng.choice(BIOMES[:5]) for region in rng.sample(free, 12)})
    locked = rng.sample(free, 3)
    mended = nl.make_legal(broken, locked=locked)
    surplus = Counter(broken.tiles.values()) - Counter(board.tiles.values())
    assert nl.validate(mended).ok
    assert len(changes(broken, mended)) == surplus.total()
    assert not set(locked) & set(changes(broken, mended))
    assert nl.make_legal(mended) == mended


@pytest.mark.parametrize(
    "board",
    [
        plain(2, homes=[(2, 0), (-2, 0)]),
        plain(5, "water", []),
        plain(homes=[(3, 0), (0, 3)]).replace(symmetry="mirror"),
        plain(3, "city").replace(symmetry="third-turn"),
    ],
)
def test_any_board_can_be_made_legal(board):
    mended = nl.make_legal(board)
    assert nl.validate(mended).ok
    assert mended.symmetry == board.symmetry


def test_locks_that_forbid_it_are_named():
    with pytest.raises(ValueError, match="locked tiles make"):
        nl.make_legal(plain(), locked=plain().tiles)


def test_words_that_no_longer_hold_are_not_handed_on(published):
    mended = nl.make_legal(published)
    assert (mended.notes, mended.credit) == ("", f"Adapted. The original: {published.credit}")
    assert nl.make_legal(published.replace(notes="Mine")).notes == "Mine"


def test_a_handicap_for_other_seats_is_left_out(legal):
    mended = nl.make_legal(legal.replace(rules={"hostages": [21, 20, 19], "isotopes": [1, 2]}))
    assert mended.rules == {"isotopes": (1, 2)}
