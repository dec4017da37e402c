"""A position as plain data, to and from a state."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any

from numpy.typing import NDArray
from pydantic import Field, ValidationError

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.fields import NOTHING, Part, Whole, in_a_sentence, word
from nukes_lab._core.game import CHANCE
from nukes_lab._core.wording import quoted
from nukes_lab._games.risk_legacy.board.board import GAME, Board, guess
from nukes_lab._games.risk_legacy.board.cards import Power
from nukes_lab._games.risk_legacy.board.components import POWERS, SCAR_CARDS
from nukes_lab._games.risk_legacy.board.fields import ByName, Name
from nukes_lab._games.risk_legacy.engine.marks import before_setup
from nukes_lab._games.risk_legacy.engine.progress import progress_of, read_progress
from nukes_lab._games.risk_legacy.engine.rules import Rules
from nukes_lab._games.risk_legacy.engine.setting import Setting, as_bits, from_bits, name_of
from nukes_lab._games.risk_legacy.kernel import phases as p
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.records import ROW_CARDS, State

SETUP, TURN, OVER = "setup", "turn", "over"
_MOST = 1_000_000
_Amount = Annotated[Whole, Field(ge=0, le=_MOST)]


class _Seat(Part):
    player: Name
    faction: Name | None = None
    start_troops: Annotated[_Amount, Field(ge=2)] | None = None
    tokens: _Amount = 0
    missiles: _Amount = 0
    cards: tuple[Name, ...] = ()
    coins: _Amount = 0
    scar: Annotated[str, word("scar card", SCAR_CARDS)] | None = None
    out: bool = False
    private_done: bool = False
    banned: tuple[Power, ...] = ()


class _Result(Part):
    winner: Whole
    by: Annotated[str, word("ending", k.ENDINGS[: k.UNFINISHED])]


class _Position(Part):
    game: Annotated[str, word("game", [GAME])] = GAME
    phase: Annotated[str, word("phase", (SETUP, TURN, *p.PHASES[: p.OVER + 1]))]
    board: Any
    rules: Mapping[str, Any] = {}
    campaign: bool = False
    seats: tuple[_Seat, ...]
    first: Whole | None = None
    order: tuple[Whole, ...] = ()
    to_move: Any = 0
    troops: ByName[tuple[Whole, _Amount]] = NOTHING
    hqs: ByName[Whole] = NOTHING
    row: Annotated[tuple[Name, ...], Field(max_length=ROW_CARDS)] = ()
    discard: tuple[Name, ...] = ()
    pile_emptied: bool = False
    mission: Name | None = None
    missions_done: tuple[Name, ...] = ()
    events_done: tuple[Name, ...] = ()
    result: _Result | None = None
    progress: Mapping[str, Any] | None = None


_BEFORE_SETUP = {"game", "phase", "board", "rules", "campaign", "seats", "first"}


def read_position(document: object) -> tuple[NDArray[Any], Setting]:
    """Give a state in which nobody has been asked yet, and its setting."""
    try:
        given = _Position.model_validate(document)
    except ValidationError as error:
        raise in_a_sentence(error, "position") from None
    board = given.board if isinstance(given.board, Board) else Board.from_dict(given.board)
    players = tuple(seat.player for seat in given.seats)
    setting = Setting(board, Rules().with_options(given.rules), players, given.campaign)
    states = before_setup(setting)
    s = states[0]
    if given.phase == SETUP:
        _read_setup(given, s, setting)
        return states, setting
    s["phase"] = p.OPENING if given.phase == TURN else p.PHASES.index(given.phase)
    _read_seats(given, s, setting)
    _read_land(given, s, setting)
    _read_cards(given, s, setting)
    if given.phase not in (TURN, OVER):
        if given.progress is None:
            raise InputError(f"A position in the phase {given.phase!r} needs its 'progress'.")
        read_progress(given.progress, s, setting)
        return states, setting
    for number, seat in enumerate(given.seats):
        if seat.faction is None:
            raise InputError(f"Seat {number} has no faction.")
    if given.phase == TURN:
        s["mover"] = _seat("to_move", given.to_move, setting)
        if s["out"][s["mover"]]:
            raise InputError(
                f"Seat {given.to_move} is eliminated, so it cannot be the one to move."
            )
    elif given.result is None:
        raise InputError("A position that is over needs its 'result'.")
    else:
        s["winner"] = _seat("The winner", given.result.winner, setting)
        s["ending"] = k.ENDINGS.index(given.result.by)
    return states, setting


def _seat(what: str, seat: object, setting: Setting) -> int:
    return whole_number(what, seat, 0, setting.seats - 1)


def _number(name: str, among: Sequence[str], what: str, key: str) -> int:
    if name not in among:
        raise InputError(f"Unknown {what} in the position's {key!r}: {guess(name, among)}.")
    return among.index(name)


def _twice(names: Collection[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


def _read_setup(given: _Position, s: State, setting: Setting) -> None:
    early = set(given.model_dump(exclude_defaults=True, exclude=_BEFORE_SETUP))
    early.update(*(seat.model_dump(exclude_defaults=True) for seat in given.seats))
    if early := early - {"player"}:
        raise InputError(
            f"A position before setup has no {min(early)!r}: give it the phase 'turn'."
        )
    if given.first is not None:
        s["first"] = _seat("first", given.first, setting)


def _read_seats(given: _Position, s: State, setting: Setting) -> None:
    order = given.order or range(setting.seats)
    if sorted(order) != list(range(setting.seats)):
        raise InputError(f"'order' must list each seat once, not {quoted(list(order))}.")
    s["order"][: setting.seats] = order
    if twin := _twice([seat.faction for seat in given.seats if seat.faction]):
        raise InputError(f"Two seats play the faction {quoted(twin)}.")
    for n, seat in enumerate(given.seats):
        if seat.faction:
            s["faction"][n] = _number(seat.faction, setting.factions, "faction", "seats")
        if seat.scar:
            s["scar_card"][n] = SCAR_CARDS.index(seat.scar)
        s["start_troops"][n] = seat.start_troops or setting.rules.start_troops
        s["banned"][n], s["cards"][n] = as_bits(seat.banned, POWERS), len(seat.cards)
        for key in ("tokens", "missiles", "coins", "out", "private_done"):
            s[key][n] = getattr(seat, key)
    if s["phase"] < p.LAST_POWER and setting.seats - s["out"].sum() < 2:
        raise InputError("A game that goes on needs two seats that are not eliminated.")
    if s["coins"].sum() > setting.rules.coin_cards:
        raise InputError(
            f"The seats hold {s['coins'].sum():,} coin cards, and there are only "
            f"{setting.rules.coin_cards}."
        )


def _read_land(given: _Position, s: State, setting: Setting) -> None:
    for name, placer in given.hqs.items():
        t = _number(name, setting.territories, "territory", "hqs")
        s["hq"][t] = _seat(f"The seat of the HQ in {quoted(name)}", placer, setting)
    for name, (seat, troops) in given.troops.items():
        t = _number(name, setting.territories, "territory", "troops")
        seat = _seat(f"The seat in {quoted(name)}", seat, setting)
        if troops and s["out"][seat]:
            raise InputError(f"Seat {seat} is eliminated, and yet has troops in {quoted(name)}.")
        if troops:
            s["owner"][t], s["troops"][t] = seat, troops
            s["held"][seat] += 1
            s["hqs"][seat] += name in given.hqs


def _read_cards(given: _Position, s: State, setting: Setting) -> None:
    places = [("row", k.ROW, given.row), ("discard", k.DISCARDS, given.discard)]
    places += [("cards", n, seat.cards) for n, seat in enumerate(given.seats)]
    if twin := _twice([name for _, _, names in places for name in names]):
        raise InputError(f"The card {quoted(twin)} is in two places.")
    for key, where, names in places:
        for name in names:
            s["card"][_number(name, setting.territories, "territory", key)] = where
            # A winner may have destroyed it since it was drawn.
            if not setting.board.worth(name) and s["phase"] < p.REWARDING:
                raise InputError(f"{quoted(name)} has no card, so it cannot be in {key!r}.")
    s["row_cards"], s["pile_emptied"] = len(given.row), given.pile_emptied
    s["row"][: len(given.row)] = [setting.place[name] for name in given.row]
    if given.mission:
        s["mission"] = _number(given.mission, setting.missions, "mission", "mission")
    for name in given.missions_done:
        s["mission_done"][_number(name, setting.missions, "mission", "missions_done")] = True
    for name in given.events_done:
        s["event_done"][_number(name, setting.events, "event", "events_done")] = True


def setup_position(setting: Setting, first: int | None = None) -> dict[str, Any]:
    return {
        "game": GAME,
        "phase": SETUP,
        "board": setting.board.to_dict(),
        "rules": setting.rules.to_dict(),
        "campaign": setting.campaign,
        "seats": [{"player": player} for player in setting.players],
        **({} if first is None else {"first": first}),
    }


def phase_of(s: State) -> str:
    if s["begun"] or s["phase"] == p.OVER:
        return p.PHASES[s["phase"]]
    return SETUP if s["mover"] == k.NONE else TURN


def asked_in(s: State) -> int | str | None:
    asked = int(s["asked"])
    return asked if asked >= 0 else CHANCE if asked == k.CHANCE else None


def troops_in(s: State, setting: Setting) -> dict[str, tuple[int, int]]:
    held = zip(setting.territories, s["owner"].tolist(), s["troops"].tolist(), strict=False)
    return {name: (seat, troops) for name, seat, troops in held if troops}


def hqs_in(s: State, setting: Setting) -> dict[str, int]:
    placed = zip(setting.territories, s["hq"].tolist(), strict=False)
    return {name: seat for name, seat in placed if seat != k.NONE}


def write_position(s: State, setting: Setting, board: Board) -> dict[str, Any]:
    phase, land = phase_of(s), setting.territories
    if phase == SETUP:
        return setup_position(setting, None if s["first"] == k.NONE else int(s["first"]))

    def among(names: Sequence[str], chosen: Any) -> list[str]:
        return [name for name, is_in in zip(names, chosen.tolist(), strict=False) if is_in]

    seats = [
        {
            "player": player,
            "faction": name_of(s["faction"][n], setting.factions),
            **{key: s[key][n].item() for key in ("start_troops", "tokens", "missiles")},
            "cards": among(land, s["card"] == n),
            "coins": s["coins"][n].item(),
            "scar": name_of(s["scar_card"][n], SCAR_CARDS),
            **{key: bool(s[key][n]) for key in ("out", "private_done")},
            "banned": from_bits(s["banned"][n], POWERS),
        }
        for n, player in enumerate(setting.players)
    ]
    position = {
        "game": GAME,
        "phase": phase,
        "board": board.to_dict(),
        "rules": setting.rules.to_dict(),
        "campaign": setting.campaign,
        "seats": seats,
        "order": s["order"][: setting.seats].tolist(),
        "to_move": asked_in(s),
        "troops": {name: list(held) for name, held in troops_in(s, setting).items()},
        "hqs": hqs_in(s, setting),
        "row": [land[t] for t in s["row"][: s["row_cards"]]],
        "discard": among(land, s["card"] == k.DISCARDS),
        "pile_emptied": bool(s["pile_emptied"]),
        "mission": name_of(s["mission"], setting.missions),
        "missions_done": among(setting.missions, s["mission_done"]),
        "events_done": among(setting.events, s["event_done"]),
        "result": None,
    }
    if phase == OVER:
        return position | {"result": {"winner": int(s["winner"]), "by": k.ENDINGS[s["ending"]]}}
    return position if phase == TURN else position | {"progress": progress_of(s, setting)}
