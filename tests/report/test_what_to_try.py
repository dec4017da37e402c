"""Each change that a report offers is legal, was measured afresh, and has a command that works."""

import html
import json
import re
import shlex
import threading
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest
from small_games import Race

import nukes_lab as nl
from nukes_lab._analysis.curve import Role
from nukes_lab._core.entry import resolve
from nukes_lab._core.running import RunOptions
from nukes_lab._design.suggestions import Candidate, suggestions
from nukes_lab._games.nukes.design.candidates import candidates
from nukes_lab._games.nukes.engine.set_up import shortages
from nukes_lab._report import inquiry
from nukes_lab._report.commands import Commands

pytestmark = pytest.mark.usefixtures("brief")


def advice(report):
    page = report.path.read_text("utf-8")
    return html.unescape(re.search(r'<h2 id="try">(.*?)<h2', page, re.DOTALL)[1])


def first_screen(report):
    page = report.path.read_text("utf-8")
    return html.unescape(re.search(r'id="brief">(.*?)</section>', page, re.DOTALL)[1])


def commands(report):
    return re.findall(r'<pre class="command">(.*?)</pre>', advice(report))


def starters_share(folder):
    rows = Path(folder, "advantage.csv").read_text("utf-8").splitlines()
    return float([row for row in rows if row.startswith("moves first")][-1].split(",")[2])


def test_the_command_applies_a_change_to_a_board(legal, run, monkeypatch):
    board, folder = legal.replace(rules={"hostages": 8}), Path("-a short clock")
    report = nl.report(board, folder.absolute(), margin=0.06, workers=1)
    assert report.verdict == "unfair"
    assert re.search(r"then wins \d+% of \d+ games \(likely \d+ to \d+%\): up", advice(report))
    *checks, longer = commands(report)
    assert 1 <= len(checks) <= 3
    assert longer.startswith("nukes-lab optimise './-a short clock/layout.json' -o")
    assert checks[0].endswith("--margin 0.06")
    for words in ("take turns to start", "Turn order.", "Each home.", "clock evened", checks[0]):
        assert words in first_screen(report)
    assert checks[0] in str(report)
    assert run(*shlex.split(checks[0])[1:], "--effort", "quick", "--workers", 1)[0] == 0
    assert abs(starters_share(folder / "change-1") - 0.5) < abs(starters_share(folder) - 0.5)
    changed = nl.load_layout(folder / "change-1/layout.json")
    assert nl.validate(changed).ok
    assert not any(shortages(changed))

    # A later report takes away the changes that it does not make, unless they were edited.
    monkeypatch.setattr(inquiry, "suggestions", lambda *_: [])
    assert "none clearly helped" in advice(nl.report(board, folder, workers=1))
    assert not list(folder.glob("change-*.json"))
    (folder / "change-1.json").write_text("Mine")
    with pytest.raises(nl.InputError, match=r"a different change-1\.json"):
        nl.report(board, folder)


def test_a_checkout_is_told_to_use_its_own_launcher(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    line = Commands(Path("reports/x").absolute(), 0.05).line("report", ["mirror"], "")
    assert line.endswith("lab report mirror -o reports/x")
    assert not line.startswith("nukes-lab")


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("published-standard", {}),
        ("third-turn", {"hostages": 30}),
        ("mirror", {"variant": "siege"}),
        ("classic-two-seats", {}),
    ],
)
def test_candidates_are_legal_fit_the_box_and_only_swap_tiles(name, rules):
    board = nl.load_layout(name).replace(rules=rules)
    found = candidates(board, 0)
    assert {one.kind for one in found} == {"tokens", "tiles"}
    assert len({one.steps for one in found}) == len(found)
    for one in found:
        assert one.setup.notice is None
        assert not any(shortages(one.setup.layout))
        if resolve(board).notice is None:
            assert Counter(one.setup.layout.tiles.values()) == Counter(board.tiles.values())
        else:
            assert one.steps[0].startswith("Make the board legal")


def offered(head_starts, *levels):
    field = [Candidate("", str(n), resolve(Race(head_start=n))) for n in head_starts]
    games = [(nl.simulate(Race(), one, 900, first="rotate", workers=1), 600) for one in levels]
    return suggestions(field, bool, games, Role(0), 1_200, 0.05, 1, RunOptions(1))


def test_a_change_that_does_nothing_or_overshoots_is_not_offered():
    assert offered([0, 6], "random") == []
    assert [one.candidate.what for one in offered([0, 2, 5, 6], "random")] == ["2"]


@dataclass(frozen=True)
class Bet:
    """Seat 0 picks one of the `odds`, and wins so often."""

    odds: tuple
    to_move: object = 0
    result: object = None

    def legal_actions(self):
        return [0, 1]

    def chances(self):
        return {0: self.odds[0], 1: 1 - self.odds[0]}

    def play(self, action):
        if self.to_move == "chance":
            return Bet(self.odds, 0, nl.Result(action, "luck"))
        return Bet((self.odds[action],), "chance")


@dataclass(frozen=True)
class Bets(nl.Setup):
    odds: tuple = (0.1, 0.1)
    seats = 2

    def start(self, first):
        return Bet(self.odds)


def test_stronger_players_rule_changes_out_and_rank_the_rest():
    players = [nl.policy(lambda game, rng, n=n: n, name=str(n)) for n in (0, 1)]
    levels = [(nl.simulate(Bets(), one, 400, workers=1), 400) for one in players]
    odds = [(0.5, 0.3), (0.5, 0.95), (0.42, 0.5)]
    field = [Candidate("", str(n), resolve(Bets(pair))) for n, pair in enumerate(odds)]
    found = suggestions(field, bool, levels, Role(seat=0), 60, 0.05, 1, RunOptions(1))
    assert [one.candidate.what for one in found] == ["2", "0"]
    assert [one.after["share"] for one in found[1].effects] == pytest.approx(odds[0], abs=0.07)


def test_the_commands_work_for_a_game_of_ones_own(run, monkeypatch, tmp_path):
    monkeypatch.setattr(inquiry, "_FEWEST_FOR_A_CHANGE", 600)
    quick = nl.report(Race(), tmp_path / "race", effort="quick", workers=1)
    assert "Quick effort tries no changes" in advice(quick)
    assert run(*shlex.split(commands(quick)[0])[1:], "--workers", 1)[0] == 0
    assert "Play with head_start=2<" in advice(quick)
    assert run(*shlex.split(commands(quick)[0])[1:], "--effort", "quick", "--workers", 1)[0] == 0
    stored = json.loads(Path("race/change-1/report.json").read_text("utf-8"))
    assert stored["subject"]["choice of options"]["head_start"] == 2

    @dataclass(frozen=True)
    class InNotebook(Race):
        pass

    line = commands(nl.report(InNotebook(), tmp_path / "other", workers=1))[0]
    changed = eval(line[:-1] + ", effort='quick', workers=1)", {"nl": nl, "setup": InNotebook()})
    assert changed.balance.results[changed.balance.leading].setup == InNotebook(head_start=2)


def test_a_fair_game_needs_no_change_and_one_without_options_gets_none():
    fair = nl.report(Race(head_start=2), "fair", margin=0.15, workers=1)
    assert (fair.verdict, commands(fair)) == ("fair", [])
    assert "Nothing: this game is fair" in advice(fair)

    class Fixed(nl.Setup):
        seats, start = 2, Race().start

    assert "declares no option" in advice(nl.report(Fixed(), "fixed", workers=1))


def test_a_stop_in_the_search_keeps_the_verdict_and_offers_nothing(monkeypatch):
    stop = threading.Event()
    monkeypatch.setattr(inquiry, "suggestions", lambda *given: stop.set() or suggestions(*given))
    report = nl.report(Race(), "race", stop=stop, workers=1)
    assert (report.verdict, report.balance.interrupted) == ("unfair", True)
    assert "stopped before any change" in advice(report)


def test_a_game_of_openspiel_has_its_causes_and_openings():
    pytest.importorskip("pyspiel")
    page = nl.report(nl.load_setup("openspiel:kuhn_poker"), "x", workers=1).path.read_text("utf-8")
    for words in ("<h3>Turn order", "A typical game", "Its player won", "Bet"):
        assert words in page
