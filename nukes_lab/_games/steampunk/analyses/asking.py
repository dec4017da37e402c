"""The public questions about a scenario. Each takes a set-up, a scenario, a shipped name or a path.

Unless a `policy` is named, "greedy" plays the `games`, and five other ways of playing play fewer.
"""

import contextlib
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nukes_lab._core.errors import InputError, checked_seed, one_of, whole_number
from nukes_lab._core.lists import as_list
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.progress import Progress
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.analyses import staging
from nukes_lab._games.steampunk.analyses.army_table import (
    MOST_ARMIES,
    ArmyTable,
    army_table_of,
    titled,
)
from nukes_lab._games.steampunk.analyses.assaults import assault_odds
from nukes_lab._games.steampunk.analyses.exposure import Exposure, exposure_of
from nukes_lab._games.steampunk.analyses.odds import Odds
from nukes_lab._games.steampunk.analyses.prices import Prices, prices_of
from nukes_lab._games.steampunk.analyses.pricing import pricing_work
from nukes_lab._games.steampunk.analyses.reachability import Reachability, reachability_of
from nukes_lab._games.steampunk.analyses.repricing import Repricing, repricing_of, repricing_work
from nukes_lab._games.steampunk.analyses.shots import shot_odds
from nukes_lab._games.steampunk.analyses.sides import Sides, sides_of, sides_work
from nukes_lab._games.steampunk.analyses.strongest import Strongest, search_work, strongest_of
from nukes_lab._games.steampunk.analyses.trials import Plan, Trials, planned, trials_of, work_of
from nukes_lab._games.steampunk.analyses.what_if import Effect, effect_of
from nukes_lab._games.steampunk.engine.game import Game
from nukes_lab._games.steampunk.opening import steampunk_setup
from nukes_lab._games.steampunk.scenario.building import Force
from nukes_lab._games.steampunk.scenario.catalogue import Cost
from nukes_lab._games.steampunk.scenario.figure_text import read_cost
from nukes_lab._games.steampunk.scenario.limits import MOST_COST
from nukes_lab._games.steampunk.setup import SteampunkSetup

Stop = threading.Event | None
# All the battles of one question are held in memory.
_MOST_GAMES = 1_000_000
# The path of the seeds that confirm prices, which those that found them never take.
_FRESH = 1_000


def _playable(source: Any, rules: Any) -> SteampunkSetup:
    (setup := steampunk_setup(source, rules)).insist_on_playable()
    return setup


def _plan(setup: SteampunkSetup, policy: PolicyLike | None, games: int) -> Plan:
    return planned(setup, policy, whole_number("The number of games", games, 1, _MOST_GAMES))


@contextlib.contextmanager
def _trials(
    setup: SteampunkSetup, seed: int, work: float, title: str, *options: Any
) -> Iterator[Trials]:
    with (
        RunOptions(*options) as run,
        trials_of(setup, checked_seed(seed), run, work, title) as trials,
    ):
        yield trials


def sides(
    source: Any,
    policy: PolicyLike | None = None,
    games: int = 2_000,
    *,
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> Sides:
    """Say which side is favoured, and tell its army apart from its home by swapping the homes."""
    plan = _plan(setup := _playable(source, rules), policy, games)
    with _trials(setup, seed, sides_work(plan), "Sides", workers, progress, stop) as trials:
        return sides_of(trials, plan)


def army_table(
    sources: Any,
    policy: PolicyLike | None = None,
    games: int = 600,
    *,
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> ArmyTable:
    """Let every army of these scenarios meet every other, on the first one's board and options.

    Each army keeps its own scenario's figures and prices. `games` is for each pair.
    """
    every = [sources] if isinstance(sources, Mapping | bytes) else as_list(sources)
    if not every:
        raise InputError("Name at least one scenario, whose armies are to meet.")
    setups, armies = [steampunk_setup(one, rules) for one in every], dict[str, Force]()
    for number, setup in enumerate(setups, start=1):
        for side, force in zip(setup.homes, setup.scenario.forces, strict=True):
            if force.units and not any(_is_alike(force, one) for one in armies.values()):
                names = side, f"{side} (scenario {number})"
                titles = (titled(name, force) for name in names)
                armies[next(title for title in titles if title not in armies)] = force
    if not 2 <= len(armies) <= MOST_ARMIES:
        raise InputError(f"A table needs from 2 to {MOST_ARMIES} unlike armies, not {len(armies)}.")
    plan, notice = (
        _plan(setups[0], policy, games),
        next(filter(None, (s.notice for s in setups)), None),
    )
    work = work_of(plan) * len(armies) * (len(armies) - 1) / 2
    with _trials(setups[0], seed, work, "Armies", workers, progress, stop) as trials:
        return army_table_of(trials, armies, plan, notice)


def _is_alike(one: Force, other: Force) -> bool:
    return one.seniority == other.seniority and Counter(one.units.values()) == Counter(
        other.units.values()
    )


def prices(
    source: Any,
    policy: PolicyLike | None = None,
    games: int = 12_000,
    *,
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> Prices:
    """Find a fair price for each type, elite and upgrade, from battles between mixed armies."""
    plan = _plan(setup := steampunk_setup(source, rules), policy, games)
    with _trials(setup, seed, pricing_work(plan), "Prices", workers, progress, stop) as trials:
        return prices_of(trials, plan)


def reprice(
    found: Prices,
    policy: PolicyLike | None = None,
    games: int = 3_000,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> Repricing:
    """Put what `prices` found into its scenario, even the armies, and try it in fresh games."""
    if not isinstance(found, Prices):
        raise InputError(f"{quoted(found)} is not a list of prices: call steampunk.prices first.")
    plan = _plan(setup := _playable(found.setup, None), policy, games)
    with _trials(setup, seed, repricing_work(plan), "Repricing", workers, progress, stop) as trials:
        return repricing_of(trials.part(_FRESH), found, plan)


def strongest_army(
    source: Any,
    policy: PolicyLike | None = None,
    games: int = 6_000,
    *,
    seat: int = 0,
    budget: str | int | Mapping[str, int] | None = None,
    types: str | Iterable[str] | None = None,
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> Strongest:
    """Search for a seat's strongest army, then for armies that beat it, and say if it dominates.

    `budget` is such as "24 ip, 12 mp" or a number of points, and by default the seat's. `types` are
    those that it may field, by default all. It plays about three times `games`.
    """
    plan, seat = (
        _plan(setup := steampunk_setup(source, rules), policy, games),
        whole_number("The seat", seat, 0, 1),
    )
    within = _budget(budget)
    kinds = (
        None if types is None else [one_of("type", n, setup.scenario.types) for n in as_list(types)]
    )
    if kinds == []:
        raise InputError("Name at least one type, or leave `types` out.")
    with _trials(setup, seed, search_work(plan), "Searching", workers, progress, stop) as trials:
        return strongest_of(trials, plan, seat, within, kinds)


def _budget(given: object) -> Cost | int | None:
    if isinstance(given, str | Mapping):
        return Cost.of(read_cost(given) if isinstance(given, str) else given)
    return None if given is None else whole_number("A budget in points", given, 1, MOST_COST)


def what_if(
    source: Any,
    policy: PolicyLike | None = None,
    games: int = 2_000,
    *,
    figures: Mapping[str, Any] | None = None,
    hexes: Mapping[Any, str] | None = None,
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: Stop = None,
) -> Effect:
    """Measure what some changes, made together, do to the sides' shares of the wins.

    `figures` are such as {"equipment.rifle.weapon.range": 4}, and `hexes` {"0,2": "hill"}.
    """
    setup = _playable(source, rules)
    for name, given in (("figures", figures), ("hexes", hexes)):
        if given is not None and not isinstance(given, Mapping):
            raise InputError(f"`{name}` must be names with values, in braces, not {quoted(given)}.")
    scenario = setup.scenario.painted(hexes or {})
    for path, value in (figures or {}).items():
        scenario = scenario.with_figure(path, value)
    if (scenario.board, scenario.forces) == (setup.scenario.board, setup.scenario.forces):
        raise InputError("Nothing in this battle is changed: give other figures or hexes.")
    changed, plan = _playable(scenario, None), _plan(setup, policy, games)
    with _trials(setup, seed, 2 * work_of(plan), "What if", workers, progress, stop) as trials:
        return effect_of(trials, changed, plan)


def reachability(source: Any, *, rules: Any = None) -> Reachability:
    """Count the turns that each unit needs to reach each hex from its home."""
    return reachability_of(_playable(source, rules))


def exposure(source: Any) -> Exposure:
    """Work out how open each hex, and each row of a home, is to fire from the enemy's home."""
    return exposure_of(_playable(source, None))


def shot(
    source: Any,
    shooter: str,
    target: str,
    *,
    weapon: str | None = None,
    distance: int | None = None,
    side: str | None = None,
    terrain: str | None = None,
    speed: str | None = None,
    target_speed: str | None = None,
    aimed: bool = False,
) -> Odds:
    """Give the exact odds of one shot. In a position, the two units are taken as they stand.

    In a scenario, each is an id or a type. They are then `distance` apart, by default 2, and slow
    if they can be. The target is in `terrain`, and the `side` that it shows is its "front",
    "front side", "rear side" or "rear".
    """
    setting = {"distance": distance, "side": side, "terrain": terrain, "speed": speed}
    setting |= {"target_speed": target_speed, "aimed": aimed or None}
    given: dict[str, Any] = {name: value for name, value in setting.items() if value is not None}
    if not isinstance(source, Game):
        game = staging.staged(steampunk_setup(source).scenario, shooter, target, **given)
        return shot_odds(game, staging.ONE, staging.OTHER, weapon)
    if given:
        raise InputError(
            f"A position says where its units are, so leave `{next(iter(given))}` out."
        )
    return shot_odds(source, shooter, target, weapon)


def assault(source: Any, attacker: str, defender: str, *, side: str = "front") -> Odds:
    """Give the exact odds of one unit's assault on that `side` of another, as for `shot`."""
    if isinstance(source, Game):
        return assault_odds(source, attacker, defender, side)
    game = staging.staged(steampunk_setup(source).scenario, attacker, defender)
    return assault_odds(game, staging.ONE, staging.OTHER, side)
