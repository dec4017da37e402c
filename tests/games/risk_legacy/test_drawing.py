import itertools
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import shared

from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.drawing.plan import HALF, plan_of
from nukes_lab._games.risk_legacy.drawing.svg import board_svg, position_svg
from nukes_lab._games.risk_legacy.formats.maps import load_map

WORLD = load_map("risk-world").board


def texts(svg):
    return [one.text for one in ElementTree.fromstring(svg).iter() if one.tag.endswith("text")]


def overlaps(board):
    gaps = np.array([a - b for a, b in itertools.combinations(plan_of(board).at.values(), 2)])
    return ((abs(gaps.real) < 2 * HALF.real) & (abs(gaps.imag) < 2 * HALF.imag)).sum()


def test_only_the_border_round_the_back_of_the_world_is_drawn_in_two_parts():
    assert [r[:2] for r in plan_of(WORLD).routes if len(r.lines) > 1] == [("Alaska", "Kamchatka")]
    assert "to Alaska" in texts(board_svg(WORLD))


def test_no_two_of_255_territories_overlap():
    assert not overlaps(load_map(shared("maps/risk/asia-1200.map")).board)


@pytest.mark.parametrize(
    "positions",
    [
        {},
        {"Peru": [0, 0], "Japan": [900, 0]},
        dict.fromkeys(WORLD.territories, (5, 5)),
        dict.fromkeys(WORLD.territories, (5, 5)) | {"Peru": [1e9, 0]},
    ],
)
def test_a_map_without_useful_positions_is_laid_out(positions):
    board = WORLD.replace(positions=positions)
    left, top, right, bottom = plan_of(board).box
    assert not overlaps(board) and max(right - left, bottom - top) < 80


def test_a_name_stays_text():
    board = Board.from_dict({"continents": {"<i>": {"territories": ["<b>&"]}}, "borders": []})
    assert texts(board_svg(board, "</title>")) == ["<b>&", "<i> +0"]


def test_a_position_shows_troops_marks_and_players():
    board = WORLD.replace(cities={"Peru": "capital"}, forts={"Peru": 7}, scars={"Peru": "ammo"})
    seats = [{"player": "Ann", "faction": "Khan_Industries"}, {"player": "Bo"}]
    position = {"board": board.to_dict(), "seats": seats, "troops": {"Peru": [1, 23]}}
    assert {"23", "5", "7", "A", "seat 0: Ann, Khan Industries"} <= {*texts(position_svg(position))}
