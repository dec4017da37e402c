"""The options of a game as one value, and which edition they belong to."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.options import all_typed
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import (
    DEFAULT_EDITION,
    EDITIONS,
    edition_name,
    how_to_choose,
    part_of,
)
from nukes_lab._games.nukes.engine.values import (
    read_choice,
    read_choices,
    read_number,
    read_numbers,
    read_regions,
    read_tools,
)

# Rises whenever the same actions would lead to another game, so stored games can tell.
BEHAVIOUR_VERSION = 1


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """How the doubtful rules are read, and what each seat starts with.

    The options are keywords, and are attributes afterwards. They are the standard edition's
    unless `edition` or an option of the classic edition says otherwise.

    Standard: mountain_destroys, meltdown_spreads, support_per, capture_margin, nuke_spends_unit,
    nuke_support, convert_when, split_platoons, empty_city, home_tokens, isotopes, hostages, forbid.
    Its variants: variant, reserve, siege_capture, deploy_converts, max_turns, fallout_destroys,
    powers, arms_spends_unit, corps_range. Its later rulebooks: rulebook, move_locks, centre_city,
    nuke_biohazard, water_stones, hub_origin, mountain_landing. Its house rules: pie, ties_won_by,
    max_returns, max_tokens_moved, meltdown_stack, flight_length, city_bonus, base_bonus,
    start_biohazard.
    Classic: home_nuked_by, exploration, max_turns, tokens, home_tokens, nukes, hostages, forbid.

    A number of the set-up is one for all, or one a seat. `hostages` is how many a seat holds in
    all. `forbid` denies all seats, or each, "nukes", "captures" or "airborne", several as in
    "nukes+captures", or "nothing".
    """

    edition: str
    # Each ruling's values, the default first, and how each is said at the table.
    _rulings: ClassVar[Mapping[str, Mapping[Any, str]]]
    # The same for the choices that make another game, where the rulebook is in no doubt.
    _switches: ClassVar[Mapping[str, Mapping[Any, str]]] = {}
    # The same for those that are one for all seats or one for each.
    _seat_choices: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    # The options that list regions.
    _regions: ClassVar[tuple[str, ...]] = ()
    # The options under their headings, in the order in which a form shows them.
    _groups: ClassVar[Mapping[str, tuple[str, ...]]]
    # Options that mean another edition when typed alone, each with what makes it this one's.
    _borrowed: ClassVar[Mapping[str, tuple[str, str]]] = {}
    # The least and the most of each number of the set-up, and of each that is one for the game.
    _numbers: ClassVar[Mapping[str, tuple[int, int]]]
    _limits: ClassVar[Mapping[str, tuple[int, int]]] = {}
    # A sentence for each option, or for each of its values.
    _meanings: ClassVar[Mapping[str, str | Mapping[Any, str]]]
    # What a nuke is paid for with.
    _weapon: ClassVar[str]
    # Leads up to the number that `_stock` gives.
    _stock_words: ClassVar[str]

    def __new__(cls, **options: Any) -> Self:
        if cls is Rules:
            cls = part_of(edition_in(options) or _first_with(set(options)), "rules")
            _refuse_foreign(vars(cls)["edition"], options)
        rules = super().__new__(cls)
        # A value that is this edition's default must still hold when the rules go to another.
        vars(rules)["_given"] = set(options)
        return rules

    if TYPE_CHECKING:

        def __init__(self, **options: Any) -> None: ...

    def __post_init__(self) -> None:
        own = vars(type(self))["edition"]
        if edition_name(self.edition or own) != own:
            raise InputError("Rules go to another edition by their own method `replace`.")
        values = vars(self)
        values["edition"] = own
        # What an option takes, or has as its default, may depend on the choices.
        for name, choices in {**self._rulings, **self._switches}.items():
            values[name] = read_choice(name, values[name], list(choices))
        values.update({n: v for n, v in self._implied().items() if n not in values["_given"]})
        for name, choices in self._seat_choices.items():
            values[name] = read_choices(name, values[name], list(choices))
        for name, span in self._limits.items():
            values[name] = read_number(name, values[name], *span)
        for name in self._numbers:
            values[name] = self._checked_numbers(name, values[name])
        for name in self._regions:
            values[name] = read_regions(name, values[name])
        values["forbid"] = read_tools(values["forbid"])

    def _checked_numbers(self, name: str, value: object) -> Any:
        default = getattr(type(self), name)
        if isinstance(default, str) and str(value).strip().lower() == default:
            return default
        return read_numbers(name, value, *self._span(name))

    def _span(self, name: str) -> tuple[int, int]:
        """Give the least and the most of a number of the set-up, under the other options."""
        return self._numbers[name]

    def _implied(self) -> dict[str, Any]:
        """Give the defaults that differ from the usual ones because of a choice."""
        return {}

    def _idle(self) -> dict[str, str]:
        """Give the options that have no effect here, each with the choice that it needs."""
        return {}

    def _misfits(self, seats: int) -> dict[str, str]:
        """Say by option why it cannot be played by so many seats, beyond counting its values."""
        return {}

    @classmethod
    def from_dict(cls, options: Mapping[str, Any]) -> "Rules":
        """Rules from names and values, which may be text as it is typed: "true", "21,20"."""
        names = {_known(name) for name in _mapping(options)}
        return _rules_of(edition_in(options) or _first_with(names), options)

    def to_dict(self) -> dict[str, Any]:
        """What differs from the defaults."""
        options = changed(self)
        is_plain = self.edition == DEFAULT_EDITION == _first_with(set(options))
        return options if is_plain else {"edition": self.edition} | options

    def replace(self, **changes: Any) -> "Rules":
        return _rules_of(edition_in(changes) or self.edition, _chosen(self) | changes)

    # Each edition supplies these three, which others reach through the module `stocks`.
    def _set_up(self, layout: Layout) -> dict[str, tuple[int, ...]]:
        raise NotImplementedError

    def _hostages(self, layout: Layout) -> list[list[int]]:
        raise NotImplementedError

    def _stock(self, layout: Layout) -> tuple[int, ...]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in self.to_dict().items())})"


RulesLike: TypeAlias = Rules | Mapping[str, Any] | None


def changed(rules: Rules) -> dict[str, Any]:
    """What differs from its edition's defaults, which a variant or a rulebook may move."""
    implied = rules._implied()
    values = {option: getattr(rules, option.name) for option in dataclasses.fields(rules)}
    return {
        option.name: list(value) if isinstance(value, tuple) else value
        for option, value in values.items()
        if value != implied.get(option.name, option.default)
    }


def as_rules(rules: RulesLike, edition: str) -> Rules:
    if isinstance(rules, Rules) and rules.edition != edition:
        rules = _chosen(rules)
    return rules if isinstance(rules, Rules) else _rules_of(edition, {} if rules is None else rules)


def _options(edition: str) -> list[str]:
    return [option.name for option in dataclasses.fields(part_of(edition, "rules"))]


def _first_with(names: set[str]) -> str:
    fitting = [edition for edition in EDITIONS if names <= set(_options(edition))]
    native = [e for e in fitting if names.isdisjoint(part_of(e, "rules")._borrowed)]
    return [*native, *fitting, DEFAULT_EDITION][0]


def _known(name: object) -> str:
    return one_of("rule", name, dict.fromkeys(n for edition in EDITIONS for n in _options(edition)))


def _mapping(options: object) -> Mapping[str, Any]:
    if not isinstance(options, Mapping):
        raise InputError(f"Rules must map names to values, which {quoted(options)} does not.")
    return options


def edition_in(rules: RulesLike) -> str | None:
    """Rules that could be any edition's, and name none, leave it open."""
    if isinstance(rules, Rules):
        return (rules.to_dict() | _chosen(rules)).get("edition")
    given = _mapping({} if rules is None else rules)
    named = [value for name, value in given.items() if str(name).strip().lower() == "edition"]
    return edition_name(named[0]) if named and named[0] is not None else None


def lists_regions(name: str) -> bool:
    return any(name in part_of(edition, "rules")._regions for edition in EDITIONS)


def foreign(edition: str, names: Iterable[str]) -> dict[str, str]:
    """Give those options that only another edition has, each with that edition."""
    owners = {name: [other for other in EDITIONS if name in _options(other)] for name in names}
    return {name: have[0] for name, have in owners.items() if have and edition not in have}


def _refuse_foreign(edition: str, names: Iterable[str]) -> None:
    for name, other in foreign(edition, names).items():
        raise InputError(
            f"{name} is a rule of the {other} edition, not of the {edition}: "
            f"leave it out, or {how_to_choose(other).replace(' it ', ' that ')}."
        )


def laid_over(rules: Rules, options: Mapping[str, Any]) -> Rules:
    """Lay typed names and values over rules, refusing one meant for another edition."""
    names = set(map(_known, _mapping(options)))
    merged = rules.replace(**options)
    for name, (choice, value) in merged._borrowed.items():
        if name in names and name in merged._idle() and names.isdisjoint((choice, "edition")):
            other = _first_with({name})
            raise InputError(
                f"{name} is a rule of the {other} edition and of {choice}={value}: leave it out, "
                f"add that, or {how_to_choose(other).replace(' it ', ' that edition ')}."
            )
    return merged


def _rules_of(edition: str, options: object) -> Rules:
    given = {_known(name): value for name, value in _mapping(options).items()}
    rules = Rules(**given | {"edition": edition})
    vars(rules)["_given"] = set(given)
    return rules


def _chosen(rules: Rules) -> dict[str, Any]:
    """The options that were named, at their defaults or not."""
    names = {*changed(rules), *vars(rules).get("_given", ())}
    return {name: getattr(rules, name) for name in sorted(names)}


def described(rules: Rules) -> str:
    """What differs from the defaults, as it is typed after --rule."""
    return all_typed(changed(rules))
