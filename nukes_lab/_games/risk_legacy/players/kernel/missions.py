"""The mission that the mover plays for, and what each territory does towards it."""

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._games.risk_legacy.kernel import words as k
from nukes_lab._games.risk_legacy.kernel.queries import continent_bonus, measure, stars
from nukes_lab._games.risk_legacy.kernel.records import State, World
from nukes_lab._games.risk_legacy.players.kernel.records import Mind, Style


@rule
def _consider(s: State, w: World, m: Mind, me: Style, what: int, least: int, tokens: int) -> None:
    lacking = least - measure(s, w, s.mover, what)
    prize = me.win if stars(s, s.mover) + tokens >= w.stars_to_win else me.star * tokens
    if lacking > 0 and prize / lacking > m.prize / m.lacking:
        m.measure, m.lacking, m.prize = what, lacking, prize


@inlined
def choose_mission(s: State, w: World, m: Mind, me: Style) -> None:
    """Of the face-up mission and the faction's own, take the one that gives most for its work."""
    m.measure, m.lacking, m.prize = k.NONE, 1, 0.0
    card, faction = s.mission, s.faction[s.mover]
    if card != k.NONE:
        what, least = int(w.mission_measure[card]), int(w.mission_least[card])
        _consider(s, w, m, me, what, least, int(w.mission_stars[card]))
    if w.private_measure[faction] != k.NONE and not s.private_done[s.mover]:
        what, least = int(w.private_measure[faction]), int(w.private_least[faction])
        _consider(s, w, m, me, what, least, 1)


@rule
def added(s: State, w: World, what: int, origin: int, to: int, completes: bool) -> int:
    """Give what taking a territory adds to a measure, if it `completes` its continent or not."""
    if what == k.TERRITORIES:
        return 1
    if what in (k.CITIES, k.PEOPLE):
        return int(s.city[to] if what == k.PEOPLE else min(1, s.city[to]))
    if what == k.HQS:
        return int(s.hq[to] != k.NONE)
    if what in (k.CONTINENTS, k.BONUS):
        bonus = continent_bonus(s, w, s.mover, w.continent[to])
        return 0 if not completes else 1 if what == k.CONTINENTS else int(bonus)
    deed = what - k.FIRST_DEED
    if s.owner[to] == k.NONE:
        return int(deed == k.EXPANSIONS)
    in_city = deed == k.CITY_CONQUESTS and s.city[to] > 0
    by_sea = deed == k.SEA_CONQUESTS and w.sea[origin, to] != 0
    return int(deed == k.CONQUESTS or in_city or by_sea)


@inlined
def earned(m: Mind, done: int) -> float:
    """Value part of the work. Most of the prize comes with its end, since it may stop short."""
    part = min(1.0, done / m.lacking)
    return m.prize * part * part
