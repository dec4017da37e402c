"""Variants and house rules in the form and in the viewer, without a browser."""

import json
import random

import pytest

import nukes_lab as nl
from nukes_lab._core.record_text import record_text
from nukes_lab._games.nukes.drawing.symbols import colour_of
from nukes_lab._games.nukes.engine.meanings import groups_of
from nukes_lab._games.nukes.engine.sentences import sentence_for
from nukes_lab._games.nukes.hooks.widgets import HOOKS

VARIANTS = [
    {"variant": "siege", "pie": True, "powers": ["covert-network", "arms-industry"]},
    {"variant": "fallout", "start_biohazard": ["1,0", "-1,1"], "powers": "covert-network"},
    {"rulebook": "0.9.8", "pie": True, "forbid": ["nukes+captures", "nothing"]},
]


@pytest.fixture
def editor(legal):
    return nl.Editor(legal)


@pytest.fixture
def form(editor):
    return nl.BalancePanel(editor)._form


def enter(form, **values):
    for name, value in values.items():
        form._fields[name].value = value


def title(form, heading):
    return next(title for title in form._groups.titles if title.startswith(heading))


def test_every_option_is_folded_under_a_heading(form):
    assert (form._groups.selected_index, form._grid.children) == (None, ())
    assert list(form._groups.titles) == list(groups_of(nl.Rules()))
    assert {name.split(",")[0] for name in form._fields} == {
        name for names in groups_of(nl.Rules()).values() for name in names
    }


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"flight_length": 1}, "Airborne flies exactly 1 step on each leg."),
        ({"city_bonus": 2}, "An attack gains 2 for each open city on its route."),
        ({"reserve": "9,21"}, "9 tokens (seat 0) or 21 tokens (seat 1) in reserve"),
        ({"forbid": "nothing,nukes+captures"}, "Seat 1 may not fire nukes or capture."),
        ({"powers": "none,arms-industry"}, "Seat 1, with Arms Industry, gains an isotope"),
        ({"start_biohazard": "0,0"}, "starts with biohazard on R0"),
    ],
)
def test_a_sentence_says_what_the_value_means(options, sentence):
    assert sentence in sentence_for(nl.Rules(**options), *options)


def test_siege_moves_defaults_in_sight_and_standard_restores_them(editor, form):
    assert form._fields["reserve"].disabled
    assert "no effect without variant=siege" in form._notes["reserve"].value
    enter(form, hostages="21")
    enter(form, hostages="20", variant="siege")
    assert editor.layout.rules == {"variant": "siege"}
    assert title(form, "Set-up") == "Set-up: isotopes = 0; hostages = 0 (from variant=siege)"
    assert (form._fields["hostages"].value, form._fields["reserve"].disabled) == ("0", False)
    enter(form, reserve="9,21", variant="standard")
    assert (form._fields["hostages"].value, title(form, "Set-up")) == ("20", "Set-up")
    assert title(form, "Variants") == "Variants: reserve = 9,21 (no effect)"
    enter(form, reserve="21")
    assert editor.layout.rules == {}


@pytest.mark.parametrize("in_editor", [True, False])
def test_a_choice_outlasts_a_rulebook_that_makes_it_too(editor, legal, in_editor):
    form = nl.BalancePanel(editor if in_editor else legal)._form
    enter(form, nuke_support="false", rulebook="0.9.8")
    assert form._fields["move_locks"].value == "region"
    assert "comes with rulebook=0.9.8" in form._notes["move_locks"].value
    enter(form, rulebook="0.9.3")
    assert form.rules.to_dict() == {"nuke_support": False}


def test_options_by_seat_and_starting_biohazard_come_back_after_a_reload(legal, tmp_path):
    designer = nl.Designer(legal, autosave=tmp_path / "kept.json")
    form = designer.panel._form
    enter(form, forbid="nukes+captures,nothing", start_biohazard="R0 1,-1")
    form._fields["powers, seat 1"].value = "airborne-corps"
    assert not form._fields["corps_range"].disabled
    assert form.rules == nl.Rules(
        forbid=["nukes+captures", "nothing"],
        start_biohazard=["0,0", "1,-1"],
        powers=["none", "airborne-corps"],
    )
    assert nl.Designer(autosave=tmp_path / "kept.json").panel._form.rules == form.rules
    enter(form, start_biohazard="{},{}".format(*legal.homes[0]))
    assert "which is a home" in form.faults["start_biohazard"]


@pytest.mark.parametrize(("name", "value"), [("variant", "siege"), ("pie", "true")])
def test_an_option_for_two_seats_is_named_on_three_and_nothing_is_lost(editor, form, name, value):
    enter(form, max_returns="2", **{name: value})
    chosen = editor.layout.rules
    editor._seats.value = 3
    assert f"{name}={value} is for two seats" in form.faults[name]
    assert f"check {name}" in form.widget.titles[0]
    editor._seats.value = 2
    editor._edition.value = "classic"
    assert (name in form._fields, form.faults) == (False, {})
    editor._edition.value = "standard"
    assert (editor.layout.rules, form.faults) == (chosen, {})

    enter(form, **{name: form._fields[name].options[0]})
    editor._seats.value = 3
    enter(form, **{name: value})
    assert f"{name}={value} is for two seats" in form.faults[name]
    assert editor.layout.rules == {"max_returns": 2}


def test_a_refused_value_is_taken_once_what_barred_it_is_mended(form):
    enter(form, home_tokens="8", meltdown_stack="5")
    assert list(form.faults) == ["meltdown_stack"]
    enter(form, home_tokens="4")
    assert (form.faults, form.rules.meltdown_stack) == ({}, 5)


def test_the_editor_draws_starting_biohazard(editor, form):
    before = editor._still()
    enter(form, start_biohazard="0,0")
    assert colour_of("biohazard") in editor._still()
    assert colour_of("biohazard") not in before


def test_powers_for_other_seats_are_mended_by_any_choice(legal):
    form = nl.BalancePanel(legal.replace(rules={"powers": ["none"] * 3}))._form
    assert list(form.faults) == ["powers, seat 0"]
    form._fields["powers, seat 0"].value = "none"
    assert (form.faults, form.rules) == ({}, nl.Rules())


def test_the_editor_checks_the_centre_by_the_rulebook_in_the_form(editor, form):
    editor.layout = editor.layout.with_tiles({(0, 0): "city"})
    assert "centre_city" not in editor._check.value
    enter(form, rulebook="0.9.8")
    assert "centre_city=false" in editor._check.value


def playing(layout, rules, seat=0, rival="random"):
    viewer = nl.GameViewer(layout.replace(rules=rules))
    viewer._seat._place.value, viewer._seat.rival.value = seat, rival
    viewer._seat.starter.children[-1].click()
    viewer._job.wait()
    return viewer


def click(viewer, action):
    """Play an action as a person does. A swap is clicked from its second region."""
    scene, action, before = viewer._scene, nl.Action(action), len(viewer.record)
    mode = ("", "infantry", "artillery", "airborne")[action.tokens or 0] or action.kind
    button = (scene._modes | scene._plain)[mode]
    assert button.layout.display is None
    button.click()
    for region in [action.origin, action.target][:: -1 if mode == "swap" else 1]:
        if region:
            scene._touch(region, "")
    viewer._job.wait()
    assert (viewer.record[before], viewer._job.message.value) == (action, "")


def play_out(viewer, most=60):
    rng, kinds = random.Random(1), set()
    while viewer.record.result is None and (most := most - 1):
        legal = viewer.game.legal_actions()
        action = rng.choice([a for a in legal if a.kind in ("swap", "take")] or legal)
        click(viewer, action)
        kinds.add(action.kind)
    return kinds


def reloaded(viewer):
    again = nl.GameViewer()
    again._restore(json.loads(json.dumps(viewer._saved())))
    again._job.wait()
    return again


@pytest.mark.parametrize(
    ("rules", "seat", "kinds"),
    [(VARIANTS[0], 1, {"deploy", "take"}), (VARIANTS[1], 0, {"spread"})],
)
@pytest.mark.parametrize("rival", ["random", "greedy"])
def test_a_person_plays_each_variant_by_clicking(legal, rules, seat, kinds, rival):
    viewer = playing(legal, rules, seat, rival)
    assert kinds <= play_out(viewer, 20)
    assert ("<th>Reserve" in viewer._story.value) == ("deploy" in kinds)
    assert "Covert Network" in viewer._story.value
    assert reloaded(viewer)._story.value == viewer._story.value


def test_a_swap_is_prompted_clicked_and_told(legal):
    position = nl.Game.new(legal, {"powers": "covert-network"}).to_dict()
    position["tiles"] |= dict.fromkeys(["0,0", "1,0", "0,1"], "field")
    position["units"] |= {"0,0": [0, 1], "1,0": [1, 1], "0,1": [1, 2]}
    viewer = nl.GameViewer(nl.GameRecord(nl.Game.from_dict(position), []))
    viewer._seat._play_on()
    click(viewer, "return {},{}".format(*legal.homes[1]))
    viewer._scene._modes["swap"].click()
    assert "swap two platoons" in viewer._seat._prompt.value
    click(viewer, "swap 1,0 0,1")
    assert viewer.game.units[1, 0] == (1, 2)
    assert "swaps the platoons" in viewer._story.value


def test_the_rival_leaves_the_spread_to_the_person_and_its_own_is_told(legal):
    viewer = playing(legal, VARIANTS[1], 0, "greedy")
    click(viewer, viewer.game.legal_actions()[0])
    click(viewer, "end")
    assert "biohazard spreads" in viewer._seat._prompt.value
    assert not any(action.kind == "spread" for action in viewer.record)

    viewer = playing(legal, VARIANTS[1], 1, "greedy")
    click(viewer, viewer.game.legal_actions()[0])
    click(viewer, "end")
    assert viewer._story.value.count("spreads the biohazard at") == 2
    assert "Seat 1 returns" not in viewer._story.value


def test_a_person_who_takes_changes_seats_and_can_take_it_back(legal):
    viewer = playing(legal, {"pie": True}, 1)
    assert "Change seats" in viewer._seat._prompt.value
    click(viewer, "take")
    for shown in (viewer, reloaded(viewer)):
        assert "You are seat 0" in shown._seat._prompt.value
        assert "You began in seat 1" in shown._story.value
        assert (shown._seat._place.value, shown._seat._next_place.value) == (1, 0)
        shown._seat._back.click()
        assert (shown._seat.seat, "take" in shown.game.legal_actions()) == (1, True)


def test_a_rival_who_takes_leaves_the_turn_to_the_person(legal, monkeypatch):
    def plan(self, player, game, *seeds):
        return ["take"] if "take" in game.legal_actions() else player.plan(game, *seeds)

    monkeypatch.setattr(HOOKS, "plan", plan)
    viewer = playing(legal, {"pie": True, "hostages": [9, 1]})
    opening = viewer.game.legal_actions()[0]
    click(viewer, opening)
    click(viewer, "end")
    assert (list(viewer.record), viewer._seat.seat) == ([opening, "end", "take"], 1)
    viewer._seat._back.click()
    assert (list(viewer.record), viewer._seat.seat) == ([opening], 0)
    click(viewer, "end")
    play_out(viewer)
    assert viewer._match.own_steps()[:3] == [0, 1, 3]
    assert "You lost: seat 0 wins" in viewer._story.value
    viewer.show(viewer.record, len(viewer.record))
    assert "The winner is the player who began in seat 1" in viewer._story.value


@pytest.mark.parametrize("rules", VARIANTS)
def test_a_record_reopens_with_its_rules(legal, rules):
    results = nl.simulate(legal.replace(rules=rules), "random", 4, seed=2)
    for record in map(results.replay, range(4)):
        again = nl.load_record(record_text(record))
        assert (again, again.start.rules.to_dict()) == (record, nl.Rules(**rules).to_dict())
        middle = record.positions[len(record) // 2]
        assert nl.Game.from_dict(json.loads(json.dumps(middle.to_dict()))) == middle
    viewer = nl.GameViewer(again)
    viewer.show(again, len(again))
    assert str(again.result)[1:] in viewer._story.value
    viewer._seat.starter.children[-1].click()
    viewer._job.wait()
    assert (viewer._job.message.value, viewer.game.rules) == ("", again.start.rules)
