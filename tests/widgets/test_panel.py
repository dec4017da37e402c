"""The balance panel and its rules form, without a browser."""

import dataclasses
import json

import pytest
from helpers import plain

import nukes_lab as nl
from nukes_lab._analysis import fairer
from nukes_lab._core.entry import resolve
from nukes_lab._games.nukes.engine.meanings import (
    choices_of,
    meaning_of,
    seat_choices_of,
)
from nukes_lab._simulation.study import Study
from nukes_lab._widgets import balance_panel, hooks, measurement, parts, shelf
from nukes_lab._widgets.balance_view import balance_html


def panel_on(layout, player="greedy"):
    panel = nl.BalancePanel(nl.Editor(layout))
    panel._players[0].value = player
    return panel


def simulated(panel):
    panel._run.click()
    return panel.wait()


def reloaded(panel):
    again = nl.BalancePanel(nl.Editor(panel.layout))
    again._restore(json.loads(json.dumps(panel._saved())))
    return again


def enter(panel, name, value):
    panel._form._fields[name].value = value


def at_first_look(monkeypatch, act):
    """Make runs call `act` once they have shown their first figures."""

    def balance(*arguments, watch, **options):
        return nl.balance(*arguments, watch=lambda found: (watch(found), act()), **options)

    monkeypatch.setattr(balance_panel, "balance", balance)


@pytest.fixture
def compared(legal):
    panel = panel_on(legal)
    panel._pin.click()
    enter(panel, "hostages", "5,20")
    simulated(panel)
    return panel


def test_a_result_and_its_comparison_come_back_without_playing_a_game(compared, monkeypatch):
    monkeypatch.delattr(Study, "play")
    again = reloaded(compared)
    assert "Worse" in again._view.value
    assert (again._view.value, again._saved()) == (compared._view.value, compared._saved())
    assert again.result.table.equals(compared.result.table)
    assert (again._players[0].value, again._pin.description) == ("greedy", "Unpin")


def test_the_games_of_a_result_that_came_back_are_the_same(compared):
    was, now = (panel.result.results["greedy"] for panel in (compared, reloaded(compared)))
    assert now.replay(1_234) == was.replay(1_234)
    assert now.games.equals(was.games)
    viewer = nl.GameViewer(now)
    viewer._watching.picks.value = "the shortest game"
    assert viewer.game.result


def test_what_a_challenger_gained_is_still_said_after_a_reload(legal):
    found = nl.balance(legal, effort="quick", policies="learned", watch=id, progress=False)
    tried = nl.challenge(
        found.results["learned"], seed=0, training_games=6, games=6, progress=False
    )
    found = dataclasses.replace(found, challenge=dataclasses.replace(tried, survives=False))
    document = measurement.Measurement(
        measurement.Question(resolve(legal), None, "deep"), found
    ).document
    again = measurement.from_document(
        json.loads(json.dumps(document)), hooks.widget_hooks(resolve(legal))
    ).balance
    assert (again.verdict, again.findings) == (found.verdict, found.findings)
    assert "After it alone had practised here" in repr(again)


@pytest.mark.parametrize(
    "damage",
    [{"tally": "AAAA"}, {"tally": "?"}, {"tally": 3}, {"distinct": 0}, {"policies": ["nobody"]}],
)
def test_a_damaged_result_is_refused_and_changes_nothing(legal, damage):
    panel = panel_on(legal, "random")
    found, saved = simulated(panel), json.loads(json.dumps(panel._saved()))
    saved["result"]["results"][0][1] |= damage
    with pytest.raises((ValueError, TypeError)):
        panel._restore(saved)
    assert panel.result is found


def test_a_cancelled_run_names_its_planned_games_and_leaves_a_way_back(legal, monkeypatch):
    panel = panel_on(legal)
    finished = repr(simulated(panel))
    at_first_look(monkeypatch, panel._job.stop.set)
    assert simulated(panel).interrupted
    panel = reloaded(panel)
    assert "Cancelled." in panel._view.value
    assert "stopped before its 1,800 games" in panel._view.value
    panel._shelf.button.click()
    assert repr(panel.result) == finished


def test_a_run_that_fails_or_dies_replaces_nothing(legal, monkeypatch):
    panel = panel_on(legal)
    found, words, saved, midway = simulated(panel), panel._view.value, panel._saved(), []

    def fail():
        midway.extend([panel._saved(), "So far" in panel._view.value])
        raise MemoryError

    at_first_look(monkeypatch, fail)
    assert (simulated(panel), panel._view.value, midway) == (found, words, [saved, True])
    assert "MemoryError" in panel._job.message.value


def test_a_finished_result_is_not_called_so_far_when_the_next_run_starts(legal, monkeypatch):
    panel, seen = panel_on(legal), []
    simulated(panel)

    def balance(*_, **__):
        panel._pin.click()
        seen.append(panel._view.value)
        raise KeyboardInterrupt

    monkeypatch.setattr(balance_panel, "balance", balance)
    simulated(panel)
    assert "So far" not in seen[0]
    assert "1,800 games" in seen[0]


def test_the_result_for_another_board_keeps_the_last_one_under_its_name(legal, three_seats):
    panel = panel_on(legal)
    first = repr(simulated(panel))
    panel._source.editor.layout = three_seats
    simulated(panel)
    simulated(panel)
    [label] = panel._shelf.choice.options
    assert "half-turn" in label
    panel._shelf.button.click()
    assert (repr(panel.result), panel.stale) == (first, True)
    assert "These figures are for half-turn" in panel._view.value
    assert "third-turn" in panel._shelf.choice.value


def test_a_full_shelf_lets_minor_work_go_first():
    kept = shelf.Shelf("Earlier", id, parts.Message())
    kept.put("finished", {"n": -1})
    for n in range(2 * shelf.MOST_KEPT):
        kept.put("cancelled", {"n": n}, minor=True)
    assert len(kept.saved()) == shelf.MOST_KEPT
    assert kept.saved()[-1]["label"] == "finished"
    for n in range(5):
        kept.put("large", {"n": str(n) * 200_000}, minor=True)
    assert len(json.dumps(kept.saved())) < 300_000


def test_the_pin_shows_its_board_and_why_there_is_no_comparison(legal, three_seats):
    panel = panel_on(legal.replace(name="<b>Lake"))
    editor = panel._source.editor
    panel._pin.click()
    assert "Pinned: &lt;b&gt;Lake" in panel._view.value
    assert "<b>" not in panel._view.value
    assert "<svg" in panel._view.value
    assert "the pinned board itself" in panel._view.value
    for board, why in [
        (three_seats, "the pinned board has 2 seats, and this one has 3"),
        (nl.load_layout("classic-two-seats"), "the pinned board is of the standard edition"),
        (nl.load_layout("mirror"), "Simulate to compare"),
    ]:
        editor.layout = board
        assert why in panel._view.value


def test_a_pin_made_after_a_run_is_measured_without_repeating_the_run(legal):
    panel = panel_on(legal)
    enter(panel, "hostages", "5,20")
    simulated(panel)
    enter(panel, "hostages", "20")
    found = simulated(panel)
    enter(panel, "hostages", "5,20")
    panel._pin.click()
    enter(panel, "hostages", "20")
    assert "has no result with these players" in panel._view.value
    assert simulated(panel) is found
    assert "Better: this board is fairer" in panel._view.value


def measured(layout, players="greedy", **options):
    return nl.balance(layout, effort="quick", policies=players, progress=False, **options)


def test_chance_alone_is_never_called_better_or_worse(legal):
    runs = [measured(legal, "random", seed=seed) for seed in range(4)]
    assert {fairer.change(a, b).verdict for a in runs for b in runs} == {"not yet known"}


def test_handing_an_equal_advantage_to_the_other_seat_is_no_improvement():
    before, after = (measured(plain(), rules={"hostages": h}) for h in ("3,20", "20,3"))
    shares = [found.table.set_index("who").loc["seat 0", "share"] for found in (before, after)]
    assert shares[0] < 0.1 < 0.9 < shares[1]
    assert fairer.change(before, after).verdict == "not yet known"


def test_figures_that_cannot_rank_boards_do_not(legal):
    even, uneven = measured(legal), measured(legal, rules={"hostages": "5,20"})
    assert fairer.change(even, uneven).verdict == "worse"
    unfinished = dataclasses.replace(uneven, missing=("learned",))
    assert "strongest players" in fairer.change(even, unfinished).why
    mixed = measured(legal, ["greedy", "random"])
    assert "different players" in fairer.change(mixed, mixed).why


@pytest.mark.parametrize("edition", ["standard", "classic"])
def test_every_option_and_every_value_of_a_ruling_has_its_own_sentence(edition):
    rules = nl.Rules(edition=edition)
    names = [option.name for option in dataclasses.fields(rules) if option.name != "edition"]
    sentences = [
        meaning_of(rules.replace(**{name: value}), name)
        for name in names
        for value in {**choices_of(rules), **seat_choices_of(rules)}.get(
            name, [getattr(rules, name)]
        )
    ]
    assert len(set(sentences)) == len(sentences) > len(names)
    assert all(sentence.endswith(".") for sentence in sentences)


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        ("hostages", "many", "whole number"),
        ("hostages", "21,20,19", "is for 3 seats, and the board has 2"),
        ("forbid", "nukes,nukes,nukes", "is for 3 seats, and the board has 2"),
    ],
)
def test_a_bad_value_is_marked_and_costs_no_other_change(legal, name, value, why):
    panel = panel_on(legal)
    panel.run()
    enter(panel, name, value)
    enter(panel, "support_per", "unit")
    panel.wait()
    assert panel.layout.rules == {"support_per": "unit"}
    assert panel._form._fields[name].value == value
    assert why in panel._form._notes[name].value
    assert name in panel._form.widget.titles[0]
    panel._run.click()
    assert not panel._job.running
    assert why in panel._job.message.value
    enter(panel, name, str(getattr(nl.Rules(), name)))
    assert (panel._form.faults, panel._job.message.value) == ({}, "")


def test_a_board_that_came_with_a_bad_value_is_marked_too(legal):
    panel = nl.BalancePanel(legal.replace(rules={"hostages": [21, 20, 19]}))
    assert list(panel._form.faults) == ["hostages"]
    enter(panel, "hostages", "21,20")
    assert panel._question().subject.rules.hostages == (21, 20)


def test_an_unfair_result_says_why_and_what_to_try(legal):
    found = nl.balance(legal.replace(rules={"hostages": 2}), effort="quick", policies="greedy")
    html = balance_html(found, False, "Open Improve.")
    marks = ["Unfair", ">Why<", "take turns to start", ">What to try<", "Improve", ">Keep in mind<"]
    assert sorted(marks, key=html.index) == marks
