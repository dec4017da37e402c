"""A board with its players and rules. The engine is imported only for play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from nukes_lab._core.batch import ROTATE, Batch, First
from nukes_lab._core.effort import Effort, Tier
from nukes_lab._core.errors import InputError, one_of, whole_number
from nukes_lab._core.options import Option, as_typed
from nukes_lab._core.policy import Player, Roster
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.validation import Validation
from nukes_lab._core.wording import counted, quoted
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.components import FEWEST_SEATS, MOST_SEATS
from nukes_lab._games.risk_legacy.board.fields import as_name
from nukes_lab._games.risk_legacy.engine.capped import Capped
from nukes_lab._games.risk_legacy.engine.position import setup_position
from nukes_lab._games.risk_legacy.engine.rules import BEHAVIOUR_VERSION, DECLARED, Rules
from nukes_lab._games.risk_legacy.engine.setting import Setting
from nukes_lab._games.risk_legacy.formats import board_json
from nukes_lab._games.risk_legacy.formats.map_file import MapFile
from nukes_lab._games.risk_legacy.kernel.words import ENDINGS

# Random play is no level, since it seldom ends. The others are all quick enough for any effort.
LEVELS = ("greedy", "search", "learned")
# By tier: the players that a call has unless it names others.
_USUAL = ("random", "greedy", "learned", "learned")
_TABLE = ("seats", "players", "campaign")
_WORLD = 42


@dataclass(frozen=True, repr=False)
class RiskSetup(ResolvedSetup):
    """Seats that `players` does not name go to Player_1, Player_2 and so on."""

    board: Board
    seats: int = 4
    rules: Rules = Rules()  # noqa: RUF009
    name: str = ""
    players: tuple[str, ...] = ()
    campaign: bool = False
    notes: str = ""
    credit: str = ""

    behaviour_version, noun = BEHAVIOUR_VERSION, "board"

    def __post_init__(self) -> None:
        seats = whole_number("seats", as_typed("seats", self.seats, 0), FEWEST_SEATS, MOST_SEATS)
        named = tuple(map(as_name, self.players))
        if len(named) > seats:
            raise InputError(f"{counted(len(named), 'player')} cannot sit in {seats} seats.")
        spare = [f"Player_{n + 1}" for n in range(len(named), len(named) + 2 * MOST_SEATS)]
        players = (*named, *(name for name in spare if name not in named))[:seats]
        campaign = as_typed("campaign", self.campaign, True)
        for field, value in (("seats", seats), ("players", players), ("campaign", campaign)):
            object.__setattr__(self, field, value)

    @classmethod
    def from_file(cls, file: MapFile) -> Self:
        plain = cls(file.board, name=file.name, notes=file.notes, credit=file.credit)
        return plain.with_rules(file.options)

    def to_file(self) -> MapFile:
        table = {"players": list(self.players), **({"campaign": True} if self.campaign else {})}
        return MapFile(self.board, self.name, self.notes, self.credit, self.rules.changed | table)

    def with_board(self, board: Board) -> Self:
        return replace(self, board=board)

    def renamed(self, name: str) -> Self:
        return replace(self, name=name)

    @cached_property
    def setting(self) -> Setting:
        return Setting(self.board, self.rules, self.players, self.campaign)

    @property
    def endings(self) -> tuple[str, ...]:
        return ENDINGS

    def start(self, first: int | None = None) -> Any:
        """Give the game before setup. Chance picks the first seat, unless it is given."""
        from nukes_lab._games.risk_legacy.engine.game import Game
        from nukes_lab._games.risk_legacy.engine.marks import before_setup

        states = before_setup(self.setting)
        if first is not None:
            states["first"] = whole_number("The seat that moves first", first, 0, self.seats - 1)
        return Game(states, self.setting)

    def trial_start(self, number: int) -> Any:
        return Capped(self.start(number))

    def to_dict(self) -> dict[str, Any]:
        """Give the position before setup."""
        return setup_position(self.setting)

    def validate(self) -> Validation:
        from nukes_lab._games.risk_legacy.board.validation import validate_board

        return validate_board(self.board, self.players, self.rules.minor_starts)

    @property
    def notice(self) -> str | None:
        return self.validate().notice

    def insist_on_playable(self) -> None:
        _ = self.setting

    def picture(self, game: Any) -> str:
        return game._repr_svg_()

    def _repr_svg_(self) -> str:
        from nukes_lab._games.risk_legacy.drawing.svg import board_svg

        return board_svg(self.board, self.name)

    def __repr__(self) -> str:
        territories = counted(len(self.board.territories), "territory", "territories")
        name = f" {quoted(self.name)}" if self.name else ""
        return f"<Risk Legacy{name}: {territories}, {self.seats} seats{self.conditions}>"

    # Its options.

    @property
    def options(self) -> Mapping[str, Any]:
        return {**vars(self.rules), "seats": self.seats, "campaign": self.campaign}

    @property
    def changed(self) -> Mapping[str, Any]:
        return self.rules.changed | ({"campaign": True} if self.campaign else {})

    @property
    def declared(self) -> Mapping[str, Option]:
        return DECLARED

    def with_rules(self, *rules: Any, edition: str | None = None) -> Self:
        """Besides the rules it takes `seats`, `players` and `campaign`. `Rules` replace its own."""
        if edition is not None:
            raise InputError("Risk Legacy has no editions, so leave `edition` out.")
        setup = self
        for given in rules:
            if isinstance(given, Rules):
                setup = replace(setup, rules=given)
            elif isinstance(given, Mapping):
                setup = setup._with_options(given)
            elif given is not None:
                raise InputError(f"{quoted(given)} is not a mapping of Risk Legacy's options.")
        return setup

    def _with_options(self, given: Mapping[str, Any]) -> Self:
        known = [*vars(self.rules), *_TABLE]
        options = {one_of("rule", name, known): value for name, value in given.items()}
        table = {key: options.pop(key) for key in _TABLE if key in options}
        if (players := table.get("players")) is not None:
            players = players.split(",") if isinstance(players, str) else players
            if not isinstance(players, list | tuple):
                raise InputError(f"players must be a list of names, not {quoted(players)}.")
            table = {"seats": len(players)} | table | {"players": tuple(players)}
        elif "seats" in table:
            table["players"] = self.players[: max(0, as_typed("seats", table["seats"], 0))]
        return replace(self, rules=self.rules.with_options(options), **table)

    # Who starts, and who plays.

    def checked_first(self, first: First) -> First:
        if first is not None and "draft" in self.board.packs:
            raise InputError(
                "On this board the draft decides who moves first, so leave `first` out."
            )
        return first

    @property
    def usual_first(self) -> First:
        return None if "draft" in self.board.packs else ROTATE

    @property
    def roster(self) -> Roster:
        from nukes_lab._games.risk_legacy.players.roster import RiskRoster

        return RiskRoster()

    def levels(self, effort: Effort) -> Sequence[Player]:
        return [self.player(name) for name in LEVELS]

    def usual_player(self, tier: Tier) -> Player:
        return self.player(_USUAL[tier])

    def cost(self, player: Player) -> float:
        return max(1.0, len(self.board.territories) / _WORLD)

    def batch(self, players: Sequence[Player], seed: int, first: First) -> Batch:
        from nukes_lab._games.risk_legacy.players.batch import RiskBatch

        firsts: Sequence[Any] = range(self.seats) if first == ROTATE else [first]
        return RiskBatch([self.start(seat) for seat in firsts], players, seed)

    # How it is stored.

    def to_document(self) -> dict[str, Any]:
        document = board_json.to_document(self.to_file())
        return {"game": document["game"], "setup": document | {"rules": self.rules.to_dict()}}

    @classmethod
    def from_document(cls, document: object) -> Self:
        return cls.from_file(board_json.from_document(document))

    def deciding(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        idle = ("name", "notes", "credit", "positions")
        kept = {key: value for key, value in document["setup"].items() if key not in idle}
        return {**document, "setup": kept}
