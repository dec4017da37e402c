import itertools
import threading
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import nukes_lab as nl
from nukes_lab._games.risk_legacy.analyses.campaigns import lead_by_luck, reward_effects, runaway
from nukes_lab._games.risk_legacy.analyses.continents import even_bonus, holding, slope
from nukes_lab._games.risk_legacy.analyses.exposure import exposure_in
from nukes_lab._games.risk_legacy.analyses.rewards import offered
from nukes_lab._games.risk_legacy.analyses.sample import win_shares
from nukes_lab._games.risk_legacy.board.editing import with_bonus
from nukes_lab._games.risk_legacy.players.history import histories

QUIET = {"workers": 1, "progress": False}
WORLD = nl.load_setup("risk-world")
RICH = WORLD.with_board(with_bonus(WORLD.board, "Australia", 4))


def ring(*bonuses):
    """Alike continents of three territories in a ring, which differ in their bonuses alone."""
    names = [f"{letter}{n}" for letter in "ABCDEF"[: len(bonuses)] for n in range(3)]
    continents = {
        name[0]: {"bonus": bonus, "territories": [one for one in names if one[0] == name[0]]}
        for name, bonus in zip(names[::3], bonuses, strict=True)
    }
    borders = list(itertools.pairwise([*names, names[0]]))
    board = nl.risk.Board.from_dict({"continents": continents, "borders": borders})
    return nl.load_setup("risk-world", players=["Ann", "Bo", "Cy"]).with_board(board)


def test_a_rich_stronghold_shows_in_its_starts():
    found = nl.risk.starts(RICH, "greedy", games=1_000, **QUIET)
    lands = found.by_continent.set_index("continent")
    assert lands.loc["Australia", "low"] > 1 / 4 > lands.loc["Europe", "high"]
    assert RICH.board.continent_of[found.by_start.nlargest(1, "low")["start"].item()] == "Australia"
    assert "The best continent to start in seems to be Australia," in repr(found)
    for table in (found.by_order, found.by_faction, found.by_start):
        assert (table["share"] * table["games"]).sum() == pytest.approx(found.by_order["games"][0])
    # By lot, every start is tried about as often as any other.
    assert found.by_start["games"].min() > 0.4 * found.by_start["games"].max()
    assert len(found.by_power) == 10 and len(nl.plot(found, "shares").axes) == 4


def test_a_founder_is_told_of_their_own_city():
    setup = ring(1, 1, 1, 1)
    setup = setup.with_board(setup.board.replace(cities={"A1": ["major", "Ann"]}))
    own, other = (nl.risk.starts(setup, games=60, player=name, **QUIET) for name in ("ann", "Bo"))
    assert set(own.by_start["start"]) - set(other.by_start["start"]) == {"A1"}
    with pytest.raises(nl.InputError, match="Unknown player 'Zed'"):
        nl.risk.starts(setup, player="Zed")


def test_a_rich_continent_is_given_a_lower_bonus_and_fresh_games_bear_it_out():
    found = nl.risk.continents(RICH, "greedy", games=720, **QUIET)
    rich = found.worth.set_index("continent").loc["Australia"]
    assert rich["gain_low"] > 0 and found.evened.board.bonus("Australia") == rich["even"] < 4
    assert "Between greedy players that is surely more even" in repr(found)
    assert nl.plot(found).axes
    # Another level tries the same map, and says so if it fares worse.
    back = replace(found, checks=((found.after, replace(found.before, players="search")),))
    assert "Between search players that is surely less even" in back.remedy


def test_the_line_of_bonuses_finds_the_even_one_and_seldom_invents_an_effect():
    rng, bonuses, starts = np.random.default_rng(0), np.tile(np.arange(8), 3), np.full(24, 150)

    def fit(gain):
        won = rng.binomial(starts, 0.25 + gain * (bonuses - 2) + rng.normal(0, 0.02, 24)) / starts
        return slope(bonuses, won, starts, 0.05)

    assert sum(abs(gain - 0.03) < slack < 0.015 for gain, slack in map(fit, [0.03] * 60)) >= 54
    assert sum(abs(gain) > slack for gain, slack in map(fit, [0] * 60)) <= 6
    worth = {"least": 0, "most": 9, "gain": 0.03, "gain_high": 0.035}
    start = {"share": 0.37, "low": 0.34, "high": 0.4}
    assert even_bonus(worth, 6, start, 0.25) == {"even": 2, "even_low": 1, "even_high": 3}
    assert even_bonus(worth, 1, start, 0.25) == {"even": 0}


def test_exposure_and_holding_agree_with_the_records():
    setup = ring(2, 2, 2, 2)
    setup = setup.with_board(setup.board.replace(cities={"B0": "minor"}))
    results = nl.simulate(setup, "greedy", games=12, **QUIET)
    lost = raided = held = 0
    for record in map(results.replay, range(12)):
        games = [game for game in record.positions if game.mover is not None]
        owners = [{name: seat for name, (seat, _) in game.troops.items()} for game in games]
        owners.append({name: seat for name, (seat, _) in record.final.troops.items()})
        lost += sum(any(o.get(t, s) != s for o in owners) for t, s in games[0].hqs.items())
        raided += len({one["B0"] for one in owners if "B0" in one}) > 1
        held += any(
            all(one.get(f"A{n}") == game.mover for n in range(3))
            for game, one in zip(games, owners, strict=False)
            if not game.mid_turn
        )
    found = exposure_in(setup, histories(results, 12), "greedy")
    assert 0 < lost == round(found.overall["share"].item() * 36)
    assert raided == round(found.cities["share"].item() * 12)
    assert held == round(holding(setup.board, histories(results, 12), "")[0]["share"][0] * 12)
    assert "An HQ is conquered" in repr(found) and nl.plot(found).axes


def test_what_if_finds_a_large_bonus_and_says_which_start_is_gone():
    changes = {"bonuses": {"australia": 0}, "scars": {"Peru": "bunker"}}
    found = nl.risk.what_if(
        RICH, "greedy", games=700, borders=[("New Guinea", "Japan")], **changes, **QUIET
    )
    assert found.table.query("name == 'Australia'")["high"].item() < 0
    assert "Peru is no longer a legal start." in found.findings
    assert "Japan" in found.after.setup.board.leads_to["New_Guinea"]
    with pytest.raises(nl.InputError, match="Nothing is changed"):
        nl.risk.what_if(WORLD, bonuses={"Asia": 7})


@pytest.mark.parametrize("kind", ["bonuses", "cities", "borders"])
def test_the_shared_what_if_changes_the_map(kind):
    found = nl.what_if(ring(2, 2, 2, 2), kind, policies="greedy", games=2, **QUIET)
    assert found.table["what"].nunique() == {"borders": 4}.get(kind, 8)


def test_where_the_draft_picks_the_starter_what_if_leaves_that_to_it():
    setup = ring(2, 2, 2, 2)
    setup = setup.with_board(setup.board.replace(packs=["draft"]))
    found = nl.what_if(setup, "borders", policies="greedy", games=2, **QUIET)
    assert found.basis.startswith("Unchanged, seat 0 wins")
    with pytest.raises(nl.InputError, match="no starter to handicap"):
        nl.find_handicap(setup, **QUIET)


def test_the_lead_by_luck_agrees_with_listing_every_campaign():
    leads = [
        all(later.count(0) + 1 > later.count(rival) for rival in (1, 2))
        for later in itertools.product(range(3), repeat=6)
    ]
    assert lead_by_luck(7, 3) == pytest.approx(np.mean(leads))


def tossed(rng, campaigns, favour):
    """Campaigns in which each game's winner takes a reward, and `good` ones raise their odds."""
    rows = []
    for campaign in range(campaigns):
        odds, wins = np.ones(4), np.zeros(4, int)
        for game in range(6):
            winner, kind = rng.choice(4, p=odds / odds.sum()), rng.choice(["good", "idle", "void"])
            rows += [
                (
                    campaign,
                    game,
                    seat,
                    seat == winner,
                    wins[seat],
                    f"{kind} Peru" * int(seat == winner),
                )
                for seat in range(4)
            ]
            wins[winner] += 1
            odds[winner] += favour * (kind == "good")
    return pd.DataFrame(rows, columns=["campaign", "game", "seat", "won", "wins", "reward"])


def test_a_planted_reward_and_its_runaway_are_found_and_none_in_fair_tosses():
    fair, tilted = (tossed(np.random.default_rng(1), 400, favour) for favour in (0, 3))
    assert not reward_effects(fair, "")["clear"].any()
    assert reward_effects(tilted, "").query("low > 0")["reward"].tolist() == ["good"]
    even, ahead = (runaway(rows, 4, "").iloc[0] for rows in (fair, tilted))
    assert even["low"] < even["luck"] < even["high"] and ahead["low"] > ahead["luck"]


def test_games_that_hang_together_count_as_fewer():
    rows = pd.DataFrame({"campaign": np.arange(600) // 15, "power": "x"})
    rows["won"] = rows["campaign"] % 2 == 0
    alone = win_shares(rows.drop(columns="campaign"), "power", 0.25, "")
    together = win_shares(rows, "power", 0.25, "")
    assert together["high"].item() - 0.5 > 3 * (alone["high"].item() - 0.5)


def test_campaigns_give_their_tables_and_boards():
    found = nl.risk.campaigns(ring(2, 2, 2, 2, 2, 2), "greedy", campaigns=8, **QUIET)
    assert len(found.games) == 120 and found.board(3, 5).games == 5
    assert found.drift.query("who == 'first mover'")["game"].tolist() == list(range(1, 16))
    assert "where luck alone would give" in repr(found)
    assert nl.plot(found).axes and nl.plot(found, "powers").axes


def test_the_rewards_on_offer_are_the_engines():
    setup = ring(2, 2, 2, 2).with_rules({"campaign": True})
    record = nl.simulate(setup, "greedy", games=1, **QUIET).replay(0)
    asked = [
        game
        for game in record.positions
        if game.legal_actions()[:1] and " " in game.legal_actions()[0]
    ]
    game = next(one for one in asked if "major A0" in one.legal_actions())
    boards = dict(offered(game.board, game.players[game.to_move], None))
    assert sorted(boards) == sorted(game.legal_actions())
    for action, board in boards.items():
        after = game.play(action).board
        assert board.replace(packs=after.packs) == after


def test_the_best_reward_is_raced_for_and_measured_again():
    found = nl.risk.rewards(ring(1, 1, 1, 1), "Bo", games=30, holding=["a0", "A1", "B0"], **QUIET)
    assert (found.candidates, len(found.table)) == (6, 4)
    assert (found.table["low"] < found.table["change"]).all() and "Bo" in repr(found)


def test_a_stop_interrupts_and_another_game_is_refused():
    (stop := threading.Event()).set()
    for ask in (nl.risk.starts, nl.risk.exposure, nl.risk.continents, nl.risk.campaigns):
        with pytest.raises(KeyboardInterrupt):
            ask(WORLD, stop=stop, **QUIET)
    with pytest.raises(nl.InputError, match="for Risk Legacy only"):
        nl.risk.chokepoints("mirror")
