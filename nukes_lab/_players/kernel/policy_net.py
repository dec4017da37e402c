"""A policy-value net: each side's logit of winning, and a logit for each legal action.

The position's sparse features feed a wide layer and then a narrow one. An action adds its own
features to a query from the narrow layer. It runs on integers, as the value nets do.
"""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._compiled.vectors import rows_of
from nukes_lab._players.kernel.features import NO_HEAD, Features, reading
from nukes_lab._players.kernel.net import CEILING, HEADS, ONE, PARTS

Choices: TypeAlias = Any

WIDE, NARROW = 128, 32
_SHIFT = ONE.bit_length() - 1
# Keeps a sum within int16, with room for a bias.
_LARGEST = 32 * ONE
clear, copy, add, add_scaled, clip, mask_clipped, dot = rows_of(NARROW)
clear_wide, _, add_wide, add_scaled_wide, clip_wide, mask_clipped_wide, dot_wide = rows_of(WIDE)

MOST_CHOICES, MOST_TERMS, TERM_FEATURES, OWN_FEATURES = 1024, 768, 8, 2
# The legal actions, as the net sees them. A term is a group of features that many actions share,
# such as those of a target. Each action has two terms, and some features of its own.
CHOICES = np.dtype(
    [
        ("actions", np.int64),
        ("terms", np.int64),
        ("code", np.int32, (MOST_CHOICES,)),
        ("uses", np.uint16, (MOST_CHOICES, 2)),
        ("features", np.uint16, (MOST_CHOICES, OWN_FEATURES)),
        ("term", np.uint16, (MOST_TERMS, TERM_FEATURES)),
    ]
)
new_choices = on_stack(CHOICES)


def layer_shapes(features: int, action_features: int) -> dict[str, tuple[int, ...]]:
    return {
        "rows": (PARTS, features, WIDE),
        "head": (PARTS, HEADS, WIDE),
        "dense": (PARTS, NARROW, WIDE),
        "dense_bias": (PARTS, NARROW),
        "dense_head": (PARTS, HEADS, NARROW),
        "query": (NARROW, NARROW),
        "action_rows": (action_features, NARROW),
        "action_head": (NARROW,),
    }


def policy_net_dtype(features: int, action_features: int) -> np.dtype[Any]:
    layers = [(name, np.int16, s) for name, s in layer_shapes(features, action_features).items()]
    # `local` is whether it was tuned to one board. Its width keeps rows on whole cache lines.
    return np.dtype([*layers, ("local", np.int64), ("padding", np.int64, (7,))])


_new_layers = on_stack(np.dtype([("wide", np.int16, (WIDE,)), ("narrow", np.int16, (NARROW,))]))
_new_terms = on_stack(np.dtype([("sums", np.int16, (MOST_TERMS, NARROW))]))


@inlined
def _forward(net: Any, features: Features, part: int, start: int, stop: int, layers: Any) -> None:
    wide = layers.wide
    clear_wide(wide)
    for place in range(start, stop):
        add_wide(wide, net.rows[part, features.indices[place]])
    clip_wide(wide, CEILING * ONE)
    for unit in range(NARROW):
        layers.narrow[unit] = min(
            max(int(dot_wide(net.dense[part, unit], wide)) >> _SHIFT, -_LARGEST), _LARGEST
        )
    add(layers.narrow, net.dense_bias[part])
    clip(layers.narrow, CEILING * ONE)


@rule
def side_logits(net: Any, features: Features, by_side: Any, summary: Any) -> None:
    """Write each side's logit, and the mover's narrow layer, which `action_logits` needs."""
    layers = _new_layers()
    for side in range(features.sides):
        part, head, layer, start, stop = reading(features, side)
        if layer == side:
            _forward(net, features, part, start, stop, layers)
        if side == 0:
            copy(summary, layers.narrow)
        by_side[side] = 0.0
        if head != NO_HEAD:
            total = int(dot_wide(net.head[part, head], layers.wide))
            total += int(dot(net.dense_head[part, head], layers.narrow))
            by_side[side] = total / ONE**2


@inlined
def sum_terms(rows: Any, choices: Choices, terms: Any, units: Any) -> None:
    for term in range(choices.terms):
        clear(units)
        for place in range(TERM_FEATURES):
            add(units, rows[choices.term[term, place]])
        copy(terms[term], units)


@inlined
def add_action(rows: Any, choices: Choices, action: int, terms: Any, units: Any) -> None:
    for place in range(2):
        add(units, terms[choices.uses[action, place]])
    for place in range(OWN_FEATURES):
        add(units, rows[choices.features[action, place]])


@rule
def action_logits(net: Any, summary: Any, choices: Choices, logits: Any) -> None:
    terms, query, units = _new_terms().sums, _new_layers().narrow, _new_layers().narrow
    for unit in range(NARROW):
        query[unit] = int(dot(net.query[unit], summary)) >> _SHIFT
    sum_terms(net.action_rows, choices, terms, units)
    for action in range(choices.actions):
        copy(units, query)
        add_action(net.action_rows, choices, action, terms, units)
        clip(units, CEILING * ONE)
        logits[action] = dot(net.action_head, units) * (1 / ONE**2)
