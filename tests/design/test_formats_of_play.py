import io
from dataclasses import dataclass

import pypdf
import pytest
from small_games import Nim, Race, TicTacToe

import nukes_lab as nl
from nukes_lab._core.entry import resolve
from nukes_lab._design.format_rules import all_formats
from nukes_lab._design.hooks import design_hooks
from nukes_lab._design.racing import Track
from nukes_lab._design.tie_breaks import Matches
from nukes_lab._games.nukes.widgets import export_box, improve

QUICK = {"effort": "quick", "workers": 1, "progress": False}


def pages(content):
    return [" ".join(p.extract_text().split()) for p in pypdf.PdfReader(io.BytesIO(content)).pages]


@pytest.fixture(scope="module")
def compared(legal):
    return nl.compare_formats(legal, levels="learned", budget=0.2, **QUICK)


def test_every_format_is_measured_and_one_is_recommended(compared):
    table = compared.table.set_index(["format", "measure"])
    assert len(table) == 7 * 3
    assert ((table["low"] <= table["share"]) & (table["share"] <= table["high"])).all()
    assert table["players"].str.startswith("learned vs").all()
    fairness, decided = (table.xs(m, level="measure") for m in ("fairness", "decided"))
    assert list(fairness.loc[["game", "pie"], "verdict"]) == ["unfair", "unfair"]
    assert abs(fairness.loc["list", "share"] - 0.5) < 0.2
    assert decided.loc["match", "high"] < 0.4 < 0.7 < decided.loc["match-quicker", "low"]
    assert compared.recommended.startswith("match-")
    assert compared.headline.startswith("Play a match of two games with seats swapped and ties")
    assert [axes.get_title() for axes in nl.plot(compared).axes][1] == "Has a winner"


def test_the_list_fits_the_box_and_spans_both_seats(compared):
    assert not any(nl.validate(layout).warnings for layout in compared.handicaps)
    first, last = (
        (nl.simulate(compared.handicaps[n], "learned", 60).games["winner"] == 0).mean()
        for n in (0, -1)
    )
    assert last < 0.2 < 0.8 < first


def test_the_handicap_is_measured_on_games_that_did_not_choose_it(monkeypatch):
    calls = {"rows": [], "results": []}
    for name, kept in calls.items():
        method = getattr(Track, name)
        spy = lambda *call, m=method, k=kept: k.append(call[1].seed) or m(*call)  # noqa: E731
        monkeypatch.setattr(Track, name, spy)
    found = nl.compare_formats(Race(), levels="random", **QUICK)
    assert all(
        calls["rows"].count(seed) == calls["results"].count(seed) for seed in calls["results"]
    )
    assert len(calls["rows"]) > len(calls["results"])
    assert abs(found.table.query("format == 'list'")["share"].iloc[0] - 0.5) < 0.1
    assert "The pie rule does not apply" in repr(found)


@pytest.mark.parametrize("board", ["half-turn", "third-turn"])
def test_tie_breaks_match_a_count_by_hand(board):
    setup = resolve(nl.load_layout(board), {"hostages": 8})
    seats, hooks = setup.seats, design_hooks(setup)
    legs = [nl.simulate(setup, "greedy", 30, seed=leg) for leg in range(seats)]
    matches = Matches(legs, hooks.score)
    for one in (one for one in all_formats(hooks).values() if one.is_match):
        for number, winner in enumerate(matches.winners(one.tie_breaks)):
            totals = [{"wins": 0, "quicker": 0, "tokens": 0} for _ in range(seats)]
            for leg, results in enumerate(legs):
                final = results.replay(number).final
                for person, total in enumerate(totals):
                    seat = (person + leg) % seats
                    total["wins"] += (won := final.result.winner == seat)
                    total["quicker"] -= won * results.games["turns"][number]
                    total["tokens"] += sum(n for s, n in final.units.values() if s == seat)
            keys = [[total[key] for key in ("wins", *one.tie_breaks)] for total in totals]
            assert winner == (keys.index(max(keys)) if keys.count(max(keys)) == 1 else -1)


def test_a_chooser_with_too_few_games_does_not_condemn_the_list():
    for seed in range(6):
        found = nl.compare_formats(Race(), levels="random", budget=0.01, seed=seed, **QUICK)
        assert found.table.query("format == 'list'")["verdict"].iloc[0] != "unfair"


def test_a_game_that_is_fair_needs_no_format_and_luck_is_owned_up_to():
    found = nl.compare_formats(Race(length=9, head_start=2), levels="random", margin=0.1, **QUICK)
    assert found.recommended == "game"
    assert "No format was shown to favour the stronger player" in found.headline


def test_three_seats_get_a_rotated_match_and_one_sentence_on_the_rest():
    found = nl.compare_formats(Nim(seats=3), levels="random", **QUICK)
    assert list(found.table["format"].unique()) == ["game", "match", "match-quicker"]
    assert "three games with seats rotated" in repr(found)
    assert sum("are for two seats" in line for line in found.cautions) == 1


@dataclass(frozen=True)
class Walkover(TicTacToe):
    def players(self):
        return ["random", lambda game: game.legal_actions()[0]]


def test_it_says_so_when_no_format_works():
    found = nl.compare_formats(Walkover(), budget=0.1, **QUICK)
    assert found.recommended is None
    assert found.headline.startswith("None of these formats works.")


def test_the_sheet_prints_the_list_that_was_measured(legal, compared):
    first, last = pages(nl.export(legal, "sheet", play="list").content)
    assert "Choose them from the list" in first
    for letter, layout in zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", compared.handicaps, strict=False):
        game = nl.Game.new(layout)
        numbers = [
            f"{game.units[home][1]} {game.isotopes[seat]} {sum(game.hostages[seat])}"
            for seat, home in enumerate(layout.homes)
        ]
        assert " ".join([letter, *numbers]) in last


def test_the_sheet_prints_a_match_or_the_pie_rule(legal, three_seats):
    last = pages(nl.export(three_seats, "sheet", play="match-quicker").content)[-1]
    assert "Game 3 Won? seat 2 seat 0 seat 1 Turns, if won" in last
    assert ("fewest turns" in last, "Tokens on the board" in last) == (True, False)
    [page] = pages(nl.export(legal, "sheet", play="pie").content)
    assert "takes over seat 0" in page
    for board, to, play, cause in [
        (three_seats, "sheet", "list", "are for two seats"),
        (legal, "png", "match", "Only the sheet"),
        (legal, "sheet", "mtach", "match"),
    ]:
        with pytest.raises(nl.InputError, match=cause):
            nl.export(board, to, play=play)


def test_the_command_line_saves_the_sheet(run, tmp_path):
    flags = ["--effort", "quick", "--levels", "learned", "--budget", 0.02]
    status, output, _ = run("formats", "half-turn", *flags, "--sheet", tmp_path / "best.pdf")
    assert (status, output.startswith("Play a match")) == (0, True)
    assert "Games won" in pages((tmp_path / "best.pdf").read_bytes())[-1]
    run("export", "half-turn", "--to", "sheet", "--play", "list", "-o", tmp_path / "list.pdf")
    assert "Toss a coin" in pages((tmp_path / "list.pdf").read_bytes())[-1]


def test_the_designer_compares_formats_and_keeps_the_card(legal, compared, monkeypatch):
    monkeypatch.setattr(improve, "compare_formats", lambda layout, **_: compared)
    editor = nl.Editor(legal)
    editor._improve._buttons[2].click()
    editor._improve._job.wait()
    other = nl.Editor(legal)._improve
    other._restore(editor._improve._saved())
    [card] = other._cards[0].search.proposals
    assert card.title == f"Recommended: {compared.recommended}"
    assert compared.headline in card.findings
    offered = [name or "game" for name in export_box._PLAYS.values()]
    assert offered == list(all_formats(design_hooks(resolve(legal))))
