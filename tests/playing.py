"""Stepping through a game of Nukes, for the tests of its rules."""

import pytest

import nukes_lab as nl


def after(game, *actions):
    return nl.GameRecord(game, actions).final


def ends(game, stem):
    return {action.split()[-1] for action in game.legal_actions() if action.startswith(stem + " ")}


def refused(game, action, why):
    assert action not in game.legal_actions()
    with pytest.raises(ValueError, match=why):
        game.play(action)


def count(game, q, r):
    return game.units.get((q, r), (None, 0))[1]
