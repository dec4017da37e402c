"""Games between masters, kept as positions with what the search made of them."""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.primitives import copy_record, like, on_stack
from nukes_lab._compiled.rng import Rng, below, fraction, new_rng, seed_rng
from nukes_lab._games.nukes.kernel.distances import DISTANCES, measure_distances
from nukes_lab._games.nukes.kernel.options import new_options, nth_option
from nukes_lab._games.nukes.kernel.protocol import (
    apply,
    encode_for_master,
    foresee,
    list_options,
    settle,
)
from nukes_lab._games.nukes.kernel.tokens import MOST_SEATS, PLAYING, State, States
from nukes_lab._games.nukes.players.kernel.choices import list_choices
from nukes_lab._games.nukes.players.kernel.evaluation import Player
from nukes_lab._games.nukes.players.kernel.master import CAUTION, ROOT_TURNS, master_turn
from nukes_lab._games.nukes.players.kernel.search import merit
from nukes_lab._games.nukes.players.kernel.selfplay import final_share
from nukes_lab._games.nukes.players.kernel.tree import Tree
from nukes_lab._games.nukes.players.kernel.turns import LONGEST_TURN, ROOT, Node
from nukes_lab._players.kernel.net import chance_of, exp

# Temporal-difference learning's lambda, for one turn.
_TRACE = 0.6
# The most that chance adds to an action's logit, so that the policy can learn of its mistakes,
# and the chance of a random action, so that the value knows what a blunder costs.
_DOUBT, _EPSILON = 5.0, 0.04
# The log-odds by which an action is worse if the policy should give it 1/e of the chance.
_TEMPERATURE = 0.15

_new_distances = on_stack(DISTANCES)


def sample_dtype(state: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype(
        [
            ("state", state),
            # By seat: first the search's value, and once the game is over, the target.
            ("chances", np.float32, (MOST_SEATS,)),
            # The search's value of the action that was played, and how much of the difference
            # between that and what followed goes into the target.
            ("played", np.float32, (MOST_SEATS,)),
            ("trace", np.float32),
            # The best actions with the chances that the policy should give them. A net that is
            # only there to be played against gives none.
            ("kept", np.int32),
            ("actions", np.int32, (ROOT_TURNS,)),
            ("policy", np.float32, (ROOT_TURNS,)),
        ],
        align=True,
    )


@inlined
def _shares_start(one: Node, other: Node, actions: int) -> bool:
    same = one.length > actions
    for step in range(actions):
        same &= one.line[step] == other.line[step]
    return same


@inlined
def _write_chances(turn: Node, chances: Any) -> None:
    total = 0.0
    for seat in range(turn.state.seats):
        total += chance_of(turn.values[seat])
    for seat in range(turn.state.seats):
        chances[seat] = chance_of(turn.values[seat]) / max(total, 1e-9)


@rule
def _keep_search(played: int, step: int, nodes: Any, sample: Any) -> None:
    """Keep what the search found of the turns that start as the played one does, up to a step."""
    root, seat, best, total = nodes[ROOT], int(sample.state.to_move), played, 0.0
    for child in range(root.first_child, root.first_child + root.children):
        better = merit(nodes[child], seat, CAUTION) > merit(nodes[best], seat, CAUTION)
        best = child if better and _shares_start(nodes[child], nodes[played], step) else best
    _write_chances(nodes[best], sample.chances)
    for child in range(root.first_child, root.first_child + root.children):
        if _shares_start(nodes[child], nodes[played], step):
            behind = merit(nodes[child], seat, CAUTION) - merit(nodes[best], seat, CAUTION)
            action, place = nodes[child].line[step], 0
            while place < sample.kept and sample.actions[place] != action:
                place += 1
            if place == sample.kept:
                sample.kept, sample.actions[place], sample.policy[place] = place + 1, action, 0
            sample.policy[place] = max(sample.policy[place], exp(behind / _TEMPERATURE))
    for place in range(sample.kept):
        total += sample.policy[place]
    for place in range(sample.kept):
        sample.policy[place] /= total


@rule
def _play_turn(
    state: State, player: Player, learns: bool, rng: Rng, tree: Tree, samples: Any, filled: int
) -> int:
    """Play a turn, or its start and a random action. Return how many samples are then filled."""
    options, played = new_options(), master_turn(state, player, tree, _DOUBT * learns, rng)
    turn = tree.nodes[played]
    strays = below(rng, turn.length) if learns and fraction(rng) < _EPSILON else -1
    for step in range(turn.length):
        sample, action = samples[filled + step], int(turn.line[step])
        copy_record(sample.state, state)
        sample.kept, sample.trace = 0, _TRACE if step + 1 == turn.length else 1.0
        _write_chances(turn, sample.played)
        if learns:
            _keep_search(played, step, tree.nodes, sample)
        if step == strays:
            list_options(state, options)
            sample.trace, action = 0.0, nth_option(options, below(rng, options.total))
        apply(state, action)
        settle(state)
        if step == strays:
            return filled + step + 1
        # Within a turn, the next position's value is what this action was played for.
        if step and learns:
            for seat in range(state.seats):
                samples[filled + step - 1].played[seat] = sample.chances[seat]
    return filled + turn.length


@inlined
def _set_targets(samples: Any, first: int, last: int, final: State) -> None:
    """Give each position its best turn's value, plus some of the surprise that followed."""
    for seat in range(final.seats):
        target = final_share(final, seat)
        for at in range(last - 1, first - 1, -1):
            sample = samples[at]
            if sample.kept:
                target = sample.chances[seat] + sample.trace * (target - sample.played[seat])
            sample.chances[seat] = min(max(target, 0.0), 1.0)


@kernel
def gather_samples(
    openings: States, players: Any, learning: Any, tree: Tree, seed: int, game: int, samples: Any
) -> int:
    """Play a game from each opening, numbered from `game`. Return how many samples were filled in.

    `learning` tells, by seat, whether its net is one that will learn from them.
    """
    state, rng, filled = like(openings[0]), new_rng(), 0
    for offset in range(len(openings)):
        copy_record(state, openings[offset])
        seed_rng(rng, seed, game + offset)
        first = filled
        while state.ending == PLAYING:
            if filled + LONGEST_TURN > len(samples):
                return first
            seat = int(state.to_move)
            filled = _play_turn(state, players[seat], learning[seat], rng, tree, samples, filled)
        _set_targets(samples, first, filled, state)
    return filled


@kernel
def make_examples(samples: Any, order: Any, local: bool, examples: Any) -> int:
    """Encode the samples in `order` for `descend`, and return how many examples they gave."""
    after, distances, filled = like(samples[0].state), _new_distances(), 0
    for number in order:
        sample, example = samples[number], examples[filled]
        example.has_value = not foresee(sample.state, after)
        seen, choices = sample.state if example.has_value else after, example.choices
        if seen.ending != PLAYING:
            continue
        measure_distances(sample.state, distances)
        encode_for_master(seen, distances, local, example.seen)
        for seat in range(seen.seats):
            example.chances[seat] = sample.chances[seat]
        choices.actions = 0
        if sample.kept > 1:
            list_choices(sample.state, distances, example.seen.reach, local, choices)
        for action in range(choices.actions):
            example.policy[action] = 0
            for place in range(sample.kept):
                if sample.actions[place] == choices.code[action]:
                    example.policy[action] = sample.policy[place]
        filled += 1
    return filled
