"""The legal actions, as the features that a policy-value net scores them by."""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._games.nukes.kernel import actions
from nukes_lab._games.nukes.kernel.actions import NUKE, TAKE, decode
from nukes_lab._games.nukes.kernel.distances import LEGS, STEPS, WALKS, Distances
from nukes_lab._games.nukes.kernel.geometry import DISTANCE, SLOTS, around, two_away
from nukes_lab._games.nukes.kernel.options import new_options
from nukes_lab._games.nukes.kernel.protocol import list_options, pointless_targets
from nukes_lab._games.nukes.kernel.reaches import (
    BEATEN,
    BY_AIRBORNE,
    BY_ARTILLERY,
    BY_INFANTRY,
    BY_NUKES,
    REACHED,
)
from nukes_lab._games.nukes.kernel.regions import NOWHERE, Regions, each, has, load, only, size
from nukes_lab._games.nukes.kernel.tokens import (
    AIRBORNE,
    ARTILLERY,
    BASE,
    CITY,
    INFANTRY,
    MOST_SEATS,
    State,
    at_least,
    enemies,
    own,
    terrain,
    tokens_in,
)
from nukes_lab._players.kernel.features import Blocks, feature_in
from nukes_lab._players.kernel.policy_net import MOST_CHOICES, MOST_TERMS, TERM_FEATURES, Choices

# What is seen of a region. "Whose" is nobody's, the mover's, the next seat's or another's.
_block = Blocks()
_CONTENT = _block(4, 10, 7)  # whose, tokens, biome
_HOME = _block(5, 3, 10)  # no home, or beside or on the mover's or a rival's; whose, tokens
_STEPS = _block(3, 8, 6)  # whose, steps to a rival's home, and to the mover's
_ROUTE = _block(6, 5, 4)  # legs and moves of infantry to a rival's home, legs to the mover's
_BESIDE = _block(4, 3, 2, 3)  # own regions, rivals' platoons, rivals' bases, own hubs and cities
_DANGER = _block(16, 3, 4)  # what of the rivals' comes to it, rivals beside it, tokens
_PROSPECT = _block(3, 4, 3, 3)  # reached or beaten; two away: the least rival, rivals, own hubs
_REGION = _block(MOST_SEATS, SLOTS)  # the mover, region: for one board only
_ROLE_FEATURES = _block.total

# A region has a row of weights for each part that it can play in an action.
_NO_ROLE, _ORIGINS, _ROLES = -1, 8, 12
_ROLE = np.full(TAKE + 1, _NO_ROLE)
_ROLE[INFANTRY : actions.RETURN + 1] = range(5)
_ROLE[[actions.CAPTURE, actions.SUPPORT, actions.SACRIFICE]] = 5
_ROLE[[actions.DEPLOY, actions.SMOTHER]] = 6
_ROLE[[actions.SPREAD, actions.SWAP]] = 7

# Feature 0 fills a place.
_block = Blocks(1)
_KIND = _block(TAKE + 1)
_STACKS = _block(4, 5, 2, 10)  # kind, tokens left behind, attacks, tokens in the target
_FIGHT = _block(4, 5, 8)  # kind, defenders, margin before a bonus
_ADVANCE = _block(4, 5, 3, 3)  # kind, steps, legs gained, moves of infantry gained
_FIRST_ROLE = _block.total
ACTION_FEATURES = _FIRST_ROLE + _ROLES * _ROLE_FEATURES

_new_seen = on_stack(
    np.dtype([("region", np.uint16, (SLOTS, TERM_FEATURES)), ("term", np.uint16, (SLOTS,))])
)


@inlined
def _see_region(state: State, distances: Distances, reach: Any, region: int, seen: Any) -> None:
    seat, tokens, beside, near = (
        int(state.to_move),
        tokens_in(state, region),
        around(region),
        two_away(region),
    )
    mine, theirs = own(state), enemies(state)
    hubs = mine & at_least(state, AIRBORNE) | terrain(state, CITY) & ~theirs
    follows = state.owner[region] == (seat + 1 if seat + 1 < state.seats else 0)
    whose = int(has(mine, region)) + int(has(theirs, region)) * (3 - int(follows))
    away, back = distances.to_rival[seat], distances.to_home[seat]
    there, here = int(away[STEPS, region]), int(back[STEPS, region])
    home = 4 - there if there < 2 else max(0, 2 - here)
    danger = int(has(load(reach, BY_INFANTRY), region)) + 2 * has(load(reach, BY_ARTILLERY), region)
    danger += 4 * has(load(reach, BY_AIRBORNE), region) + 8 * has(load(reach, BY_NUKES), region)
    taken = int(has(load(reach, REACHED), region)) + int(has(load(reach, BEATEN), region))
    prey = near & theirs
    least = int(bool(prey)) + int(bool(prey & ~at_least(state, AIRBORNE)))
    least += int(bool(prey & ~at_least(state, ARTILLERY)))
    bases = theirs & at_least(state, BASE)
    seen[0] = feature_in(_CONTENT, whose, tokens, distances.biome[region], 0)
    seen[1] = feature_in(_HOME, home, whose, tokens, 0)
    seen[2] = feature_in(_STEPS, whose, there, here, 0)
    seen[3] = feature_in(_ROUTE, away[LEGS, region], away[WALKS, region], back[LEGS, region], 0)
    seen[4] = feature_in(
        _BESIDE,
        size(beside & mine),
        size(beside & theirs & ~bases),
        size(beside & bases),
        size(beside & hubs),
    )
    seen[5] = feature_in(_DANGER, danger, size(beside & theirs), tokens, 0)
    seen[6] = feature_in(_PROSPECT, taken, least, size(prey), size(near & hubs))
    seen[7] = feature_in(_REGION, seat, region, 0, 0)


@inlined
def _add_term(choices: Choices, seen: Any, role: int, local: bool) -> int:
    term = choices.terms
    for place in range(TERM_FEATURES):
        choices.term[term, place] = _FIRST_ROLE + role * _ROLE_FEATURES + seen[place]
    if not local:
        choices.term[term, TERM_FEATURES - 1] = 0
    choices.terms = term + 1
    return term


@inlined
def _see_move(
    state: State, distances: Distances, kind: int, origin: int, target: int, seen: Any
) -> None:
    attacks, tokens = has(enemies(state), target), tokens_in(state, target)
    left = tokens_in(state, origin) - (1 if kind == NUKE else kind)
    seen[0] = feature_in(_STACKS, kind - 1, left, int(attacks), tokens)
    if attacks:
        support = size(around(target) & own(state) & ~(NOWHERE if left else only(origin)))
        support -= size(around(target) & enemies(state) & at_least(state, BASE))
        seen[1] = feature_in(_FIGHT, kind - 1, tokens - 1, max(0, kind + support - tokens + 3), 0)
    else:
        away = distances.to_rival[state.to_move]
        legs = max(0, 1 + int(away[LEGS, origin]) - int(away[LEGS, target]))
        walks = max(0, 1 + int(away[WALKS, origin]) - int(away[WALKS, target]))
        seen[1] = feature_in(_ADVANCE, kind - 1, DISTANCE[origin, target], legs, walks)


@inlined
def _worth_trying(state: State, options: Any, group: int) -> Regions:
    return load(options.targets, group) & ~pointless_targets(state, options.stem[group])


@rule
def list_choices(
    state: State, distances: Distances, reach: Any, local: bool, choices: Choices
) -> None:
    """List the actions that are worth trying, as far as there is room. `take` is not among them."""
    options, seen, used = new_options(), _new_seen(), NOWHERE
    list_options(state, options)
    for group in range(options.groups):
        kind, origin, _ = decode(options.stem[group])
        used |= _worth_trying(state, options, group) if _ROLE[kind] != _NO_ROLE else NOWHERE
        used |= only(origin) if INFANTRY <= kind <= NUKE else NOWHERE
    for region in each(used):
        _see_region(state, distances, reach, region, seen.region[region])
    # Term 0 is empty.
    choices.actions, choices.terms = 0, 1
    for place in range(TERM_FEATURES):
        choices.term[0, place] = 0
    last_role, known = _NO_ROLE, NOWHERE
    # The last groups come first, so that what finds no room is moves of infantry.
    for group in range(options.groups - 1, -1, -1):
        kind, origin, _ = decode(options.stem[group])
        targets, role, is_move = (
            _worth_trying(state, options, group),
            _ROLE[kind],
            INFANTRY <= kind <= NUKE,
        )
        number = size(targets)
        if choices.actions + number > MOST_CHOICES or choices.terms + number >= MOST_TERMS:
            continue
        if role != last_role:
            last_role, known = role, NOWHERE
        start = _add_term(choices, seen.region[origin], _ORIGINS + role, local) if is_move else 0
        for target in each(targets & ~known if role != _NO_ROLE else NOWHERE):
            seen.term[target] = _add_term(choices, seen.region[target], role, local)
        known |= targets
        for target in each(targets):
            action = choices.actions
            choices.code[action] = options.stem[group] | target
            choices.uses[action, 0] = start
            choices.uses[action, 1] = 0 if role == _NO_ROLE else seen.term[target]
            if is_move:
                _see_move(state, distances, kind, origin, target, choices.features[action])
            else:
                choices.features[action, 0], choices.features[action, 1] = (
                    feature_in(_KIND, kind, 0, 0, 0),
                    0,
                )
            choices.actions = action + 1
