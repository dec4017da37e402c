"""The players of an edition, by name or by their weights."""

from collections.abc import Callable, Collection, Mapping
from numbers import Real
from typing import Any

from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.policy import NetShape, Player, Request
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.editions import EDITIONS
from nukes_lab._games.nukes.kernel.scores import MOST_WEIGHT
from nukes_lab._games.nukes.players.batch import rollout
from nukes_lab._games.nukes.players.compiled import RandomPolicy, StrongPolicy, WeightedPolicy
from nukes_lab._games.nukes.players.kernel.choices import ACTION_FEATURES
from nukes_lab._games.nukes.players.master import MasterPolicy
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._players.nets import EXPERT, MASTER, shipped_nets
from nukes_lab._players.roster import MCTS, RANDOM, GeneralRoster, checked_nodes, refuse_others

_SCRIPT_NOISE, _STRONG_NOISE = 0.5, 0.1
# With less noise each net keeps to its pet lines, and a share says more of the net than the board.
_VARIED, _VARIED_NOISE = "varied-master", 0.4
# Rises whenever a feature of `master` changes its number or its meaning, in either edition.
_MASTER_FEATURES_VERSION = 1
_STRONG_PLANS = {
    "search": "looks ahead by whole turns on a hand-written score",
    "learned": "plays the action that a net, trained by self-play, likes best",
    "expert": "looks ahead by whole turns on that net",
    "master": "looks ahead by whole turns too, on a better net that also picks which turns to try",
    _VARIED: "is master, but chooses more freely among turns that look nearly as good",
}
_STRONG_OPTIONS = {
    "search": ["nodes"],
    "learned": ["nets"],
    EXPERT: ["nodes", "nets"],
    MASTER: ["nodes", "nets"],
    _VARIED: ["nodes", "nets"],
}


class NukesRoster(GeneralRoster):
    named_by_nodes = (MCTS, MASTER, _VARIED)

    def __init__(self, edition: str) -> None:
        super().__init__(rollout)
        self._edition, self._known = edition, players_of(edition)

    @property
    def plans(self) -> Mapping[str, str]:
        general = super().plans
        return {RANDOM: general[RANDOM], **self._known.plans, **_STRONG_PLANS, MCTS: general[MCTS]}

    @property
    def net_shape(self) -> NetShape:
        known = self._known
        return NetShape(
            known.general_features,
            known.all_features,
            known.features_version,
            known.master_features,
            ACTION_FEATURES,
            _MASTER_FEATURES_VERSION,
        )

    def made(self, source: Any, options: Mapping[str, Any]) -> Player:
        if callable(source):
            return super().made(source, options)
        if isinstance(source, Mapping):
            return self._script("own weights", source, options)
        for other in () if str(source) in self.plans else EDITIONS:
            if str(source) in players_of(other).plans:
                raise InputError(f"The policy {quoted(source)} plays the {other} edition only.")
        name = one_of("policy", source, self.plans)
        if name in _STRONG_PLANS:
            return self._strong(name, options)
        if name in self._known.scripts:
            return self._script(name, self._known.scripts[name], options)
        general = super().made(name, options)
        return RandomPolicy(name) if name == RANDOM else general

    def restored(self, document: Mapping[str, Any], find_net: Callable[[str], Any]) -> Player:
        name, kind = str(document["name"]), document["kind"]
        if kind == "weights":
            return self.player(Request(document["weights"], name, {"noise": document["noise"]}))
        if kind not in ("strong", MASTER):
            return super().restored(document, find_net)
        nets, nodes = tuple(map(find_net, document["nets"])), document["nodes"]
        source = "search" if not nets else nets[0].player if nodes else "learned"
        options = {key: {"nets": nets, "nodes": nodes}[key] for key in _STRONG_OPTIONS[source]}
        return self.player(Request(source, name, options | {"noise": document["noise"]}))

    def _script(self, name: str, base: Mapping[str, float], options: Mapping[str, Any]) -> Player:
        refuse_others(name, options, ("weights", "noise"))
        names, given = self._known.weights, [*base.items(), *options.get("weights", {}).items()]
        weights = {one_of("weight", key, names): value for key, value in given}
        values = [_amount(f"The weight of {n}", weights.get(n, 0), -MOST_WEIGHT) for n in names]
        noise = _amount("The noise", options.get("noise", _SCRIPT_NOISE), 0)
        return WeightedPolicy(_adjusted(name, options), self._edition, tuple(values), noise)

    def _strong(self, name: str, options: Mapping[str, Any]) -> Player:
        edition, own = self._edition, _STRONG_OPTIONS[name]
        refuse_others(name, options, [*own, "noise"])
        user = MASTER if name in (MASTER, _VARIED) else EXPERT
        for net in options.get("nets", ()):
            if net.player != user:
                raise InputError(f"This net is for {net.player}, so {name} cannot play by it.")
            if net.edition != edition:
                raise InputError(
                    f"This net is for the {net.edition} edition, not for the {edition}."
                )
        nets = options.get("nets") or shipped_nets(edition, user) if "nets" in own else ()
        usual = self._known.master_nodes if user == MASTER else self._known.nodes
        nodes = checked_nodes(options.get("nodes", usual)) if "nodes" in own else 0
        usual_noise = _VARIED_NOISE if name == _VARIED else _STRONG_NOISE
        noise = _amount("The noise", options.get("noise", usual_noise), 0)
        if user != MASTER:
            return StrongPolicy(_adjusted(name, options), edition, nets, nodes, noise)
        name += f"-{nodes}" * ("nodes" in options)
        return MasterPolicy(_adjusted(name, set(options) - {"nodes"}), edition, nets, nodes, noise)


def _adjusted(name: str, options: Collection[str]) -> str:
    return f"{name} (adjusted)" if options else name


def _amount(what: str, value: object, least: float) -> float:
    if not isinstance(value, Real) or not least <= float(value) <= MOST_WEIGHT:
        span = f"from {least:,.0f} to {MOST_WEIGHT:,.0f}"
        raise InputError(f"{what} must be a number {span}, not {quoted(value)}.")
    return float(value)
