"""Stochastic gradient descent on a policy-value net's weights, held as floats."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.jit import inlined, kernel, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._players.kernel.features import MOST_SIDES, NO_HEAD, Features, reading
from nukes_lab._players.kernel.net import CEILING, PARTS, new_values, softmax
from nukes_lab._players.kernel.policy_net import (
    CHOICES,
    MOST_CHOICES,
    MOST_TERMS,
    NARROW,
    OWN_FEATURES,
    TERM_FEATURES,
    WIDE,
    Choices,
    add,
    add_action,
    add_scaled,
    add_scaled_wide,
    add_wide,
    clear,
    clear_wide,
    clip,
    clip_wide,
    copy,
    dot,
    dot_wide,
    layer_shapes,
    mask_clipped,
    mask_clipped_wide,
    sum_terms,
)

_F = np.float32
# The most by which a rare feature's steps are lengthened.
_RAREST = 10.0
# The rates of the heads and of the actions' rows, as parts of the other layers' rate, and how much
# the policy's error counts in the layers that it shares with the value.
_HEAD_RATE, _ACTION_RATE, _POLICY_WEIGHT = 0.25, 2.0, 0.15
# An action whose chance is nearer than this to its target is not worth a step.
_CLOSE = 0.003


def example_dtype(features: np.dtype[Any]) -> np.dtype[Any]:
    """A position as the net sees it, with the chances by seat and by action that it should give."""
    return np.dtype(
        [
            ("seen", features),
            ("chances", _F, features["seat"].shape),
            # False where the position that the net sees only stands in for the real one.
            ("has_value", np.bool_),
            ("choices", CHOICES),
            ("policy", _F, (MOST_CHOICES,)),
        ],
        align=True,
    )


def weights_dtype(features: int, action_features: int) -> np.dtype[Any]:
    """The layers, and then how often each row has been met."""
    layers = [(name, _F, s) for name, s in layer_shapes(features, action_features).items()]
    counts = [("met", (PARTS, features)), ("actions_met", (action_features,)), ("steps", (PARTS,))]
    return np.dtype([*layers, *((name, np.int32, shape) for name, shape in counts)])


_new_work = on_stack(
    np.dtype(
        [
            *((name, _F, (MOST_SIDES, WIDE)) for name in ("wide", "to_wide")),
            *((name, _F, (MOST_SIDES, NARROW)) for name in ("narrow", "to_narrow")),
            *((name, _F, (MOST_TERMS, NARROW)) for name in ("terms", "to_terms")),
            ("units", _F, (MOST_CHOICES, NARROW)),
            *((name, _F, (NARROW,)) for name in ("query", "to_query", "to_units")),
            ("priors", np.float64, (MOST_CHOICES,)),
            ("touched", np.uint8, (MOST_TERMS,)),
        ]
    )
)


@inlined
def _step(met: int, steps: int) -> Any:
    return min(np.sqrt(_F(steps + 100) / _F(met + 100)), _F(_RAREST))


@rule
def _forward(net: Any, features: Features, work: Any, predicted: Any) -> None:
    for side in range(features.sides):
        part, head, layer, start, stop = reading(features, side)
        wide, narrow = work.wide[layer], work.narrow[layer]
        if layer == side:
            clear_wide(wide)
            clear_wide(work.to_wide[side])
            clear(work.to_narrow[side])
            for place in range(start, stop):
                add_wide(wide, net.rows[part, features.indices[place]])
            clip_wide(wide, CEILING)
            for unit in range(NARROW):
                narrow[unit] = dot_wide(net.dense[part, unit], wide)
            add(narrow, net.dense_bias[part])
            clip(narrow, CEILING)
        predicted[side] = 0.0
        if head != NO_HEAD:
            predicted[side] = dot_wide(net.head[part, head], wide)
            predicted[side] += dot(net.dense_head[part, head], narrow)
    softmax(predicted, features.sides)


@rule
def _forward_policy(net: Any, choices: Choices, work: Any) -> None:
    for unit in range(NARROW):
        work.query[unit] = dot(net.query[unit], work.narrow[0])
    sum_terms(net.action_rows, choices, work.terms, work.to_units)
    for action in range(choices.actions):
        units = work.units[action]
        copy(units, work.query)
        add_action(net.action_rows, choices, action, work.terms, units)
        clip(units, CEILING)
        work.priors[action] = dot(net.action_head, units)
    softmax(work.priors, choices.actions)


@inlined
def _step_action_row(net: Any, feature: int, gradients: Any) -> None:
    # Feature 0 only fills a place.
    if feature:
        net.actions_met[feature] += 1
        step = _step(net.actions_met[feature], int(net.steps[0]) + int(net.steps[1]))
        add_scaled(net.action_rows[feature], _ACTION_RATE * step, gradients)


@rule
def _backward_policy(net: Any, choices: Choices, policy: Any, work: Any, rate: float) -> None:
    to_units, to_query = work.to_units, work.to_query
    clear(to_query)
    for term in range(choices.terms):
        work.touched[term] = False
    for action in range(choices.actions):
        error = policy[action] - work.priors[action]
        if abs(error) < _CLOSE:
            continue
        clear(to_units)
        add_scaled(to_units, rate * error, net.action_head)
        mask_clipped(to_units, work.units[action], CEILING)
        add(to_query, to_units)
        for place in range(OWN_FEATURES):
            _step_action_row(net, choices.features[action, place], to_units)
        for place in range(2):
            term = choices.uses[action, place]
            if not work.touched[term]:
                work.touched[term] = True
                clear(work.to_terms[term])
            add(work.to_terms[term], to_units)
    for term in range(choices.terms):
        for place in range(TERM_FEATURES if work.touched[term] else 0):
            _step_action_row(net, choices.term[term, place], work.to_terms[term])
    for unit in range(NARROW):
        add_scaled(work.to_narrow[0], _POLICY_WEIGHT * to_query[unit], net.query[unit])
        add_scaled(net.query[unit], to_query[unit], work.narrow[0])


@rule
def _backward_value(net: Any, example: Any, predicted: Any, work: Any, rate: float) -> None:
    features = example.seen
    for side in range(features.sides):
        part, head, layer, _, _ = reading(features, side)
        error = example.chances[features.seat[side]] - predicted[side]
        if head != NO_HEAD:
            delta = rate * error
            add_scaled_wide(work.to_wide[layer], delta, net.head[part, head])
            add_scaled(work.to_narrow[layer], delta, net.dense_head[part, head])
            add_scaled_wide(net.head[part, head], _HEAD_RATE * delta, work.wide[layer])
            add_scaled(net.dense_head[part, head], _HEAD_RATE * delta, work.narrow[layer])


@rule
def _backward_layers(net: Any, features: Features, work: Any) -> None:
    for side in range(features.sides):
        part, _, layer, start, stop = reading(features, side)
        if layer != side:
            continue
        wide, to_wide, to_narrow = work.wide[side], work.to_wide[side], work.to_narrow[side]
        mask_clipped(to_narrow, work.narrow[side], CEILING)
        add(net.dense_bias[part], to_narrow)
        for unit in range(NARROW):
            if to_narrow[unit]:
                add_scaled_wide(to_wide, to_narrow[unit], net.dense[part, unit])
                add_scaled_wide(net.dense[part, unit], to_narrow[unit], wide)
        mask_clipped_wide(to_wide, wide, CEILING)
        net.steps[part] += 1
        for place in range(start, stop):
            feature = features.indices[place]
            net.met[part, feature] += 1
            step = _step(net.met[part, feature], net.steps[part])
            add_scaled_wide(net.rows[part, feature], step, to_wide)


@kernel
def descend(examples: Any, nets: Any, order: NDArray[np.int64], rate: float) -> None:
    """Take a step for each example in `order`."""
    net, work, predicted = nets[0], _new_work(), new_values().by_seat
    for number in order:
        example = examples[number]
        _forward(net, example.seen, work, predicted)
        if example.has_value:
            _backward_value(net, example, predicted, work, rate)
        if example.choices.actions > 1:
            _forward_policy(net, example.choices, work)
            _backward_policy(net, example.choices, example.policy, work, rate)
        _backward_layers(net, example.seen, work)
