"""What it would take to settle a verdict that is not yet known."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from nukes_lab._analysis.advantage import Advantage, claims_of
from nukes_lab._analysis.counting import is_mostly_drawn, is_stalled
from nukes_lab._analysis.curve import Curve, is_nearly_fair
from nukes_lab._analysis.findings import rising_draws
from nukes_lab._analysis.intervals import ALPHA, Confidence, across_nets
from nukes_lab._analysis.levels import PATIENCE, planned_games
from nukes_lab._analysis.pie import missed_choice
from nukes_lab._analysis.verdicts import FAIR, MARGIN, UNFAIR, judged
from nukes_lab._core.effort import EFFORTS, effort_named
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._simulation.results import Results, study_of, variety_of

_ELSEWHERE = "--until-known on the command line, or Run until known in the panel"
_BORDERLINE = (
    "Treat it as borderline. A match in which everyone has every seat once is fair anyway."
)


def how_to_settle(curve: Curve, effort: str, missing: Sequence[str]) -> str:
    """Name the run that would settle an open verdict, or say why none would."""
    key = curve.deciding
    found, results = curve.advantages[key], curve.results[key]
    setup, efforts = study_of(results).setup, list(EFFORTS)
    if missing:
        players = setup.levels(effort_named(effort))
        games = effort_named(effort).games[setup.tier(players[-1])] / setup.cost(players[-1])
        return (
            f"To hear from the strongest players, who play about {_rounded(games):,} games, let "
            f"the run finish: {_call(curve, effort, own=False)}."
        )
    more = efforts[efforts.index(effort) + 1 :]
    stronger = f" More effort may: {_call(curve, more[0], own=False)}." if more else ""
    if is_stalled(results):
        return "More games would not settle it: raise the turn limit, so that games can finish."
    if key == curve.top and rising_draws(curve.advantages):
        return f"More games between these players would not settle it.{stronger}"
    if missed_choice(results, found.margin, ALPHA / claims_of(results), False):
        return f"More games would not settle it, as these players misuse the pie rule.{stronger}"
    most = PATIENCE * planned_games(study_of(results), effort_named(effort))
    call = f"{_call(curve, effort, until_known=True)} ({_ELSEWHERE})"
    room = most / len(results)
    times = np.geomspace(1.2, room, 12).tolist() if room > 1.2 else []
    for multiple in times:
        if _would_settle(found, results, multiple, key == curve.top):
            return (
                f"To settle it, run {call}. If the shares stay as they are, that takes about "
                f"{_rounded(multiple * len(results)):,} games {curve.levels[key].between}."
            )
    edge = curve.even + math.copysign(found.margin, curve.rows[key]["share"] - curve.even)
    why = f"the share lies too near {edge:.0%}, the edge of fair"
    nets = found.by_net[found.by_net["who"] == curve.role.label(found)]["share"]
    if _would_settle(found, results, room, key == curve.top, pooled=True):
        span = f" ({nets.min():.0%} to {nets.max():.0%})" * (len(nets) > 1)
        why = f"separately trained copies of this player disagree{span}" if span else why
    if not times:
        return f"No run of sensible size would settle it, as {why}. {_BORDERLINE}"
    return (
        f"If the shares stay as they are, no run of sensible size will settle it, as {why}. "
        f"{_BORDERLINE} The shares may still move: {call} plays up to {most:,} games."
    )


def _would_settle(
    found: Advantage, results: Results, multiple: float, is_top: bool, pooled: bool = False
) -> bool:
    """Say whether so many times the games, with the same shares, would give a verdict.

    With `pooled` it supposes that the nets agree.
    """
    even, variety = 1 / len(found.by_home), variety_of(results)
    games = found.by_net["games"].to_numpy().reshape(-1, len(found.table))
    won = (found.by_net["share"].fillna(0).to_numpy().reshape(games.shape) * games).round()
    if pooled:
        won, games = won.sum(axis=0, keepdims=True), games.sum(axis=0, keepdims=True)
    band = even - found.margin, even + found.margin
    confidence = Confidence(ALPHA, claims_of(results), True, band)
    table = pd.DataFrame(across_nets(won, games, "", confidence, variety, multiple))
    weight = games.sum(axis=0)[0] / len(results) if is_mostly_drawn(results) else 1.0
    low, high = (weight * (table[end] - even) for end in ("low", "high"))
    verdicts = set(judged(low, high, 0, found.margin))
    if UNFAIR in verdicts:
        return True
    if found.pie is not None:
        sides = found.pie.iloc[1:]
        played = sides["games"].to_numpy()[None]
        won = (sides["share"].fillna(0).to_numpy() * played).round()
        ends = across_nets(won, played, "", confidence._replace(band=None), variety, multiple)
        return verdicts | set(judged(ends["low"], ends["high"], even, found.margin)) == {FAIR}
    return verdicts == {FAIR} or (not is_top and is_nearly_fair(table, even, found.margin))


def _call(curve: Curve, effort: str, own: bool = True, until_known: bool = False) -> str:
    """Write the call of `balance` for this set-up. With `own`, it keeps any players chosen."""
    study, margin = study_of(curve.results[curve.top]), curve.advantages[curve.top].margin
    setup = study.setup
    arguments = [setup.noun.replace("-", ""), f'effort="{effort}"']
    if (
        own
        and len(curve.results) == 1
        and list(setup.levels(EFFORTS[effort])) != [study.players[0]]
    ):
        names = [player.name for player in study.players]
        chosen = repr(names[0] if len(set(names)) == 1 else names).replace("'", '"')
        are_named = all(_goes_by_its_name(setup, player) for player in study.players)
        arguments.append(f"policies={chosen if are_named else '...'}")
    # A board carries rules of its own, which need not be given again.
    carried = {} if setup.layout is setup.given else resolve(setup.layout).changed
    differing = [
        name
        for name in {**carried, **setup.changed}
        if carried.get(name) != setup.changed.get(name)
    ]
    if rules := {name: setup.options[name] for name in differing}:
        arguments.append(f"rules={rules!r}")
    arguments += [f"seed={study.seed}"] * bool(study.seed)
    arguments += [f"margin={margin:g}"] * (margin != MARGIN)
    return f"nl.balance({', '.join(arguments + ['until_known=True'] * until_known)})"


def _goes_by_its_name(setup: ResolvedSetup, player: Player) -> bool:
    try:
        return setup.player(player.name) == player
    except InputError:
        return False


def _rounded(games: float) -> int:
    return int(float(f"{games:.2g}"))
