"""A game on the map, where a click on a territory picks an action."""

import functools
from dataclasses import replace
from html import escape
from typing import Any

from nukes_lab._core.game import CHANCE
from nukes_lab._core.wording import counted, listed
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.drawing.plan import plan_of
from nukes_lab._games.risk_legacy.drawing.scene import position_overlay, scene
from nukes_lab._games.risk_legacy.engine.game import Game
from nukes_lab._games.risk_legacy.widgets.map_view import MapView, Touch
from nukes_lab._widgets import parts
from nukes_lab._widgets.choices import Choices
from nukes_lab._widgets.scene import ButtonScene, Moment

_MOST_TOLD, _MOST_BUTTONS = 14, 24
# The actions that a click on their one territory plays, with no second thought.
_AT_ONCE = ("place", "start", "to")
_FROM_AND_TO = ("attack", "expand")
# The first words of actions whose other words are not territories, whatever those are called.
_NO_PLACE = ("troops", "dice", "faction", "take", "power", "name", "raise", "lower", "missile")


def places_in(action: str, game: Game) -> list[str]:
    verb, *words = action.split(" ")
    return [] if verb in _NO_PLACE else [word for word in words if word in game.board.continent_of]


class MapScene(ButtonScene):
    """Every action is also a button or a line of the list, as in any game."""

    def __init__(self, *calls: Any) -> None:
        super().__init__(*calls)
        self.picture = self._view = MapView(self._touch, {})
        self._chosen: str | None = None
        self._near = parts.styled(Choices(), "nl-actions")
        self.controls.children = (self._near, *self.controls.children)

    def forget_clicks(self) -> None:
        super().forget_clicks()
        self._chosen = None

    def offer(self, game: Any) -> str:
        super().offer(game)
        places = {action: places_in(action, game) for action in self._actions}
        # Where the list stands in for the buttons, the likeliest actions keep theirs.
        near = [a for a in places if places[a][:1] in ([], [self._chosen])]
        near = near if len(places) > _MOST_BUTTONS and len(near) <= _MOST_BUTTONS else []
        self._near.show((shown(action), functools.partial(self.play, action)) for action in near)
        if self._chosen:
            return (
                f"From {shown(self._chosen)}: click where to attack or expand, or choose an action."
            )
        return (
            "Click a territory, or choose an action."
            if any(places.values())
            else "Choose an action."
        )

    def _touch(self, touch: Touch) -> None:
        if self._offered is None:
            return
        start, end = touch.dragged or self._chosen, touch.territory
        wanted = [f"{verb} {end}" for verb in _AT_ONCE] + [
            f"{verb} {start} {end}" for verb in _FROM_AND_TO
        ]
        if action := next((one for one in wanted if end and one in self._actions), None):
            self.play(action)
            return
        begins = any(places_in(action, self._offered)[:1] == [end] for action in self._actions)
        self._chosen = end if begins and end != self._chosen else None
        self.redraw()

    def show_setup(self, hooks: Any) -> None:
        self._view.show(scene(hooks.setup.board), plan_of(hooks.setup.board).at)

    def show(self, moment: Moment) -> str:
        record = moment.match.record
        game = record.positions[moment.step]
        position = game.to_dict()
        overlay = position_overlay(position)
        if self._chosen:
            ends = (places_in(action, game) for action in self._actions)
            overlay = replace(
                overlay, outlined={n for e in ends if e[:1] == [self._chosen] for n in e}
            )
        self._view.show(
            scene(game.board, overlay), plan_of(game.board).at, "line" * bool(self._actions)
        )
        steps = range(max(moment.since, moment.step - _MOST_TOLD), moment.step)
        return _seats(game, position, moment) + parts.bullets(_told(moment, step) for step in steps)

    def still(self) -> str:
        return self._view.still()


def _seats(game: Game, position: Any, moment: Moment) -> str:
    lines = []
    for seat, about in enumerate(position["seats"]):
        faction = game.board.factions.get(about.get("faction") or "")
        powers = ", ".join(map(shown, faction.powers)) if faction else ""
        has = [counted(game.stars[seat], "star")]
        has += [
            f"{shown(name)} (worth {game.board.worth(name)})" for name in about.get("cards", [])
        ]
        has += [
            counted(about[f"{kind}s"], kind)
            for kind in ("coin", "missile")
            if about.get(f"{kind}s")
        ]
        if scar := about.get("scar"):
            is_hidden = moment.is_secret and seat != moment.seat
            has.append("a hidden scar card" if is_hidden else f"the {scar} card")
        who = escape(shown(about["player"]) + f" ({powers})" * bool(powers))
        lines.append(f"<p><b>{who}</b> has {escape(listed(has))}.</p>")
    cards = [f"{shown(name)} {game.board.worth(name)}" for name in position.get("row", [])]
    notes = [f"Face up: {', '.join(cards)}."] * bool(cards)
    notes += [f"Mission: {shown(name)}." for name in [position.get("mission")] if name]
    return "".join(lines) + parts.faint(" ".join(notes))


def _told(moment: Moment, step: int) -> str:
    record = moment.match.record
    game, action = record.positions[step], str(record[step])
    if moment.is_secret and action.startswith("deal "):
        return "Chance deals a scar card."
    return (
        f"{'Chance' if game.to_move == CHANCE else shown(game.players[game.to_move])}: "
        f"{shown(action)}"
    )
