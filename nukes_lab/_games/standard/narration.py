"""What an action did, in words and places."""

from dataclasses import dataclass

from nukes_lab._board.hexes import NUMBER, Region, label, neighbours
from nukes_lab._games.standard.action import Action
from nukes_lab._games.standard.game import Game, states_of
from nukes_lab._games.standard.kernel.actions import NUKE
from nukes_lab._games.standard.kernel.entry import weigh_up
from nukes_lab._wording import counted, listed

PLATOONS = {1: "infantry", 2: "artillery", 3: "airborne"}


@dataclass(frozen=True)
class Event:
    seat: int
    action: Action
    sentences: tuple[str, ...]
    # The regions that a nuke or a meltdown swept, and those whose tokens were destroyed.
    blast: tuple[Region, ...]
    losses: tuple[Region, ...]


def narrate(game: Game, action: Action) -> Event:
    after, seat, target = game.play(action), game.to_move, action.target
    sentences, blast = [f"Seat {seat} {_deed(game, after, action)}."], []
    if action.origin and target and game.units.get(target, (seat,))[0] != seat:
        sentences.append(_fight(game, after, action, action.origin, target))
    melts = action.kind == "return" and target and target not in after.units
    if target and (action.kind == "nuke" or melts):
        spreads = action.kind == "nuke" or game.rules.meltdown_spreads
        blast = [r for r in [target, *neighbours(target) * spreads] if r in game.tiles]
        sentences += ["It melts down."] * bool(melts)
    losses = [r for r in game.units if r not in after.units] if blast or action == "end" else []
    if losses:
        lost = (f"{game.units[r][1]} of seat {game.units[r][0]} at {label(r)}" for r in losses)
        sentences.append(f"Destroyed: {listed(lost)}.")
    if after.result:
        sentences.append(f"{str(after.result).capitalize()}.")
    else:
        gone = {s for s, _ in game.units.values()} - {s for s, _ in after.units.values()}
        sentences += [f"Seat {fallen} is out." for fallen in sorted(gone)]
    return Event(seat, action, tuple(sentences), tuple(blast), tuple(losses))


def _deed(game: Game, after: Game, action: Action) -> str:
    origin, target = (label(region) if region else "" for region in (action.origin, action.target))
    return {
        "return": f"returns a hostage to {target}",
        "move": f"moves {PLATOONS.get(action.tokens or 0)} from {origin} to {target}",
        "nuke": f"fires from {origin} at {target}, for {counted(_spent(game, after), 'isotope')}",
        "capture": f"takes a hostage, and gives up a token at {target}",
        "convert": "turns a token into an isotope",
        "end": "ends its turn",
    }[action.kind]


def _spent(game: Game, after: Game) -> int:
    return game.isotopes[game.to_move] - after.isotopes[game.to_move]


def _fight(game: Game, after: Game, action: Action, origin: Region, target: Region) -> str:
    kind = action.tokens or NUKE
    _, bonus, support, defence = weigh_up(states_of(game), kind, NUMBER[origin], NUMBER[target])
    strength, defenders = action.tokens or 1 + _spent(game, after), game.units[target][1]
    return (
        f"Attack {strength + bonus + support} ({strength} + {bonus} bonus + {support} support) "
        f"beats defence {defence} ({defenders} + {defence - defenders} for bases)."
    )
