"""A battle in the viewer: its board, each step of its latest turn, and a person's orders."""

import functools
import itertools
from dataclasses import replace
from html import escape
from typing import Any, NamedTuple

import ipywidgets as w

from nukes_lab._core.game import CHANCE
from nukes_lab._core.record import GameRecord
from nukes_lab._games.steampunk.drawing.card import summary
from nukes_lab._games.steampunk.drawing.narration import Position, as_seen, changes, conditions_of
from nukes_lab._games.steampunk.drawing.scene import Overlay, scene
from nukes_lab._games.steampunk.engine.game import Game
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.hexes import Hex, as_hex, hex_text
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.widgets.board_view import BoardView
from nukes_lab._games.steampunk.widgets.cards import card_html
from nukes_lab._games.steampunk.widgets.order_form import OrderForm
from nukes_lab._games.steampunk.widgets.panel import offer
from nukes_lab._plots.style import SEAT_COLOURS
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import button, dropdown, row
from nukes_lab._widgets.scene import Moment, Scene

# In the list of steps: the position that the viewer stands at, and the turn before its first step.
_NOW, _START = -1, 0
_MOST_TOLD = 6


class _Step(NamedTuple):
    name: str
    position: Position
    news: list[str]


class BattleScene(Scene):
    def __init__(self, *calls: Any) -> None:
        super().__init__(*calls)
        self._view, self._form = BoardView(self._touch), OrderForm(self.play, self.redraw)
        self._step = dropdown("Showing", [], lambda: self._is_showing or self.redraw())
        back = button("\u2039 Step", functools.partial(self._go, -1), "The step before")
        on = button(
            "Step \u203a", functools.partial(self._go, 1), "The next step in which anything happens"
        )
        self._stepper, self._card = row(back, on, self._step), w.HTML()
        self.picture, self.controls = (
            parts.stack(self._stepper, self._view, self._card),
            self._form.widget,
        )
        self._is_showing = False
        self._moment: Moment | None = None
        self._steps: list[_Step] = []
        # What the steps were worked out for, the step to show next, and the hex that was clicked.
        self._told: tuple[Any, ...] = ()
        self._wanted: int | None = None
        self._chosen: Hex | None = None

    def forget_clicks(self) -> None:
        self._chosen = None

    def offer(self, game: Any) -> str:
        return self._form.offer(game)

    def _touch(self, at: Hex, stroke: str) -> None:
        if self._step.value not in (None, _NOW) or not self._form.touch(at):
            self._chosen = None if at == self._chosen else at
            self.redraw()

    def _go(self, way: int) -> None:
        """Go to the nearest step in which anything happens, in this turn or the one beside it."""
        if (moment := self._moment) is None:
            return
        now, ends = self._step.value, _turn_ends(moment.match.record)
        place = len(self._steps) if now == _NOW else now
        stops = [n for n, step in enumerate(self._steps) if step.news or n == _START]
        done = [end for end in ends if end <= moment.step]
        near = [n for n in stops if (n - place) * way > 0][::way]
        others = (ends[len(done) :] if way > 0 else done[:-1][::-1])[:1]
        if near:
            self._step.value = near[0]
        elif others:
            self._wanted = _START if way > 0 else _NOW
            self.skip(others[0] - moment.step)
        elif way > 0:
            self._step.value = _NOW
            self.skip(len(moment.match.record) - moment.step)

    def show_setup(self, hooks: Any) -> None:
        scenario, self._moment = hooks.setup.scenario, None
        self._view.show(scene(scenario), scenario.board.terrain)
        parts.reveal(self._stepper, False)
        self._card.value = ""

    def show(self, moment: Moment) -> str:
        game: Game = moment.match.record.positions[moment.step]
        scenario, now = game.scenario, _seen(moment, game.scenario, game.to_dict())
        chosen = self._follow(moment)
        position = now if chosen == _NOW else self._steps[chosen].position
        overlay = self._form.overlay if chosen == _NOW else self._moves(scenario, chosen)
        overlay = replace(overlay, outlined=[*overlay.outlined, *filter(None, [self._chosen])])
        terrain = {as_hex(at): kind for at, kind in position["terrain"].items()}
        marked = self._form.open_hexes if chosen == _NOW else ()
        self._view.show(scene(scenario, position, overlay), terrain, marked=marked)
        here = self._chosen and hex_text(self._chosen)
        self._card.value = "".join(
            parts.title(f"{name}: {summary(scenario.units[name])}")
            + card_html(scenario.units[name])
            for name, unit in position["units"].items()
            if unit["at"] == here
        ) or parts.faint("Click a unit to see its card.") * bool(position["units"])
        said = parts.note(moment.hooks.setup.notice, "doubt") + _standing(game, now) * (
            chosen == _NOW
        )
        said += self._news(chosen) + _roll_call(scenario, position)
        return said + _latest(moment) * (chosen == _NOW)

    def _follow(self, moment: Moment) -> int:
        """Offer the steps of the latest turn, and give the one that is chosen."""
        record, before = moment.match.record, self._moment
        end = max((end for end in _turn_ends(record) if end <= moment.step), default=0)
        told = (
            (record.positions[end - 1], record[end - 1], moment.is_secret, moment.seat)
            if end
            else ()
        )
        if told != self._told:
            self._told, self._steps = told, _steps(moment, end - 1) if end else []
        is_same = before and before.step == moment.step and before.match.record is record
        wanted = self._wanted if self._wanted is not None else None if is_same else _NOW
        self._moment, self._wanted, self._is_showing = moment, None, True
        try:
            names = (
                (step.name + " (no change)" * bool(n and not step.news), n)
                for n, step in enumerate(self._steps)
            )
            offer(self._step, [("the position now", _NOW), *names], wanted)
        finally:
            self._is_showing = False
        parts.reveal(self._stepper, True)
        return self._step.value

    def _moves(self, scenario: Scenario, chosen: int) -> Overlay:
        old, new = (self._steps[n].position["units"] for n in (max(chosen - 1, 0), chosen))
        arrows = [
            (as_hex(old[n]["at"]), as_hex(new[n]["at"]), SEAT_COLOURS[scenario.seat_of(n)])
            for n in new
            if n in old
        ]
        hurt = [
            as_hex(new.get(n, unit)["at"])
            for n, unit in old.items()
            if n not in new
            or new[n]["models"] < unit["models"]
            or new[n]["wounds"] > unit["wounds"]
        ]
        return Overlay(arrows=arrows, faulty=hurt)

    def _news(self, chosen: int) -> str:
        steps = [s for s in self._steps if s.news] if chosen == _NOW else [self._steps[chosen]]
        return "".join(
            f"<p><b>{escape(step.name.capitalize())}.</b> {escape(' '.join(step.news))}</p>"
            for step in steps
        )

    def still(self) -> str:
        return self._view.still()


def _turn_ends(record: GameRecord) -> list[int]:
    """Give the numbers of actions after which a turn has just been resolved."""
    games = enumerate(record.positions[:-1], start=1)
    return [end for end, game in games if game.phase == "orders" and game.to_move == CHANCE]


def _seen(moment: Moment, scenario: Scenario, position: Position) -> Position:
    return as_seen(scenario, position, moment.seat) if moment.is_secret else position


def _steps(moment: Moment, place: int) -> list[_Step]:
    record = moment.match.record
    game: Game = record.positions[place]
    found = [("the start", game.to_dict()), *game.steps(record[place])]
    seen = [_seen(moment, game.scenario, position) for _, position in found]
    steps = [_Step(f"turn {game.turn}, the start", seen[0], [])]
    for (name, _), (before, after) in zip(found[1:], itertools.pairwise(seen), strict=True):
        steps.append(
            _Step(f"turn {game.turn}, {name}", after, changes(before, after, "gunnery" in name))
        )
    return steps


def _standing(game: Game, seen: Position) -> str:
    scenario = game.scenario
    if game.phase == "design":
        return parts.title("The seats design their homes")
    if game.phase == "deploy":
        return parts.title(f"Deployment, stage {seen['deploy']['stage']} of 6")
    scores = ", ".join(f"{n} {s}" for n, s in zip(scenario.army_names, game.scores, strict=True))
    # A score would tell whether a hidden unit is crippled.
    return parts.title(
        f"Turn {game.turn} of {scenario.turns}" + f": {scores}" * (not seen.get("tokens"))
    )


def _roll_call(scenario: Scenario, position: Position) -> str:
    rows = []
    for name, unit in sorted(position["units"].items(), key=lambda u: scenario.seat_of(u[0])):
        built = scenario.units[name]
        state = [
            shown(unit["speed"]),
            f"{unit['models']} of {len(built.models)}",
            f"{unit['ammo']} ammo",
        ]
        cells = [
            f"{name} {shown(built.listed.type)}{'*' * bool(built.notes)}",
            ", ".join([*state, *conditions_of(unit)]),
        ]
        rows.append(
            [
                *map(escape, cells),
                "".join(f'<div class="nl-order">{escape(one)}</div>' for one in unit["orders"]),
            ]
        )
    return parts.table(["Unit", "State", "Orders"], rows) if rows else ""


def _latest(moment: Moment) -> str:
    """Tell the latest painting and placing, which the table of units does not show."""
    record, said = moment.match.record, []
    for place in range(max(moment.since, moment.step - _MOST_TOLD), moment.step):
        game, action = record.positions[place], str(record[place])
        if game.phase == "orders" or game.to_move == CHANCE:
            continue
        verb, *words = action.split()
        if moment.is_secret and game.to_move != moment.seat:
            if verb == "paint":
                continue
            if verb == "place" and record.positions[place + 1].units[words[0]]["hidden"]:
                action = f"place a hidden unit at {words[1]}"
        said.append(f"{game.scenario.army_names[game.to_move]}: {action}")
    return parts.bullets(said)
