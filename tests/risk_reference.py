"""Risk Legacy written plainly from its rules, as one coroutine over a position's own data.

It shares no code with the package. Each `yield` gives who is asked and the actions, each with a
weight, and is sent the one that is played. The position must have all its keys.
"""

import copy
import itertools
from collections import Counter

POPULATION = {"minor": 1, "major": 2, "capital": 5}
COMEBACK = ["resourceful", "stealthy", "well_armed", "mobile", "convincing", "well_supplied"]
TACTICS = ["rally", "emp", "interference"]
DRAFT = {
    3: ([6, 8, 10], [0, 1, 2]),
    4: ([6, 8, 8, 10], [0, 0, 1, 2]),
    5: ([6, 8, 8, 10, 10], [0, 0, 1, 1, 2]),
}


class Won(Exception):
    pass


class TurnEnds(Exception):
    pass


def ask(who, actions):
    """Give the words of the action that is played."""
    return (yield who, Counter(actions)).split()


def throws(dice):
    rolled = itertools.product(range(1, 7), repeat=dice)
    return Counter(",".join(map(str, sorted(faces, reverse=True))) for faces in rolled)


class Reference:
    def __init__(self, position):
        self.p = p = copy.deepcopy(position)
        self.b, self.r, self.seats = p["board"], p["rules"], p["seats"]
        self.n = len(self.seats)
        continents = self.b["continents"].items()
        self.continent = {t: name for name, c in continents for t in c["territories"]}
        self.land = sorted(self.continent)
        self.links = {tuple(pair) for pair in self.b["borders"] + self.b["one_way"]}
        self.links |= {(b, a) for a, b in self.b["borders"]}
        self.fallen, self.starred, self.turn = set(), set(), Counter()

    # Looking.

    def owner(self, t):
        return self.p["troops"].get(t, [None])[0]

    def troops(self, t):
        return self.p["troops"].get(t, [None, 0])[1]

    def own(self, seat):
        return [t for t in self.land if self.owner(t) == seat]

    def faction(self, seat):
        return self.b["factions"][self.seats[seat]["faction"]]

    def has(self, seat, power):
        return power in self.faction(seat)["powers"] and power not in self.seats[seat]["banned"]

    def touch(self, a, b):
        return (a, b) in self.links or (b, a) in self.links

    def by_sea(self, a, b):
        return [a, b] in self.b["sea"] or [b, a] in self.b["sea"]

    def worth(self, card):
        return 1 if card == "coin" else self.b["coins"].get(card, 1)

    def people(self, t):
        return POPULATION[self.b["cities"][t][0]] if t in self.b["cities"] else 0

    def around(self, seat):
        return [(seat + step) % self.n for step in range(self.n)]

    def in_play(self, card):
        return card.get("pack") in (None, *self.b["packs"])

    def hand(self, seat):
        return self.seats[seat]["cards"] + ["coin"] * self.seats[seat]["coins"]

    def pile(self):
        return self.r["coin_cards"] - sum(seat["coins"] for seat in self.seats)

    def is_empty(self, t):
        return t not in self.p["troops"] and t not in self.p["hqs"]

    def is_unmarked(self, t):
        return t not in self.b["scars"] and t not in self.b["cities"]

    def starts(self, seat):
        kinds = ["major", "minor"] if self.r["minor_starts"] else ["major"]
        homes = [[kind, self.seats[seat]["player"]] for kind in kinds]
        free = filter(self.is_empty, self.land)
        return [t for t in free if self.is_unmarked(t) or self.b["cities"].get(t) in homes]

    def measure(self, seat, what):
        own, b = self.own(seat), self.b
        whole = [name for name, c in b["continents"].items() if set(c["territories"]) <= set(own)]

        def bonus(name):
            namer = b["named"].get(name)
            named = namer == self.seats[seat]["player"]
            named |= namer is not None and self.r["named_bonus"] == "anyone"
            return max(0, b["continents"][name]["bonus"] + b["changed"].get(name, 0) + named)

        return {
            "territories": len(own),
            "cities": sum(t in b["cities"] for t in own),
            "population": sum(map(self.people, own)),
            "hqs": sum(t in self.p["hqs"] for t in own),
            "continents": len(whole),
            "bonus": sum(map(bonus, whole)),
        }.get(what, self.turn[what] * (seat == self.mover))

    def most(self, seats, what):
        top = max((self.measure(seat, what) for seat in seats), default=None)
        tied = [seat for seat in seats if self.measure(seat, what) == top]
        return tied if len(tied) == 1 else []

    # Changing.

    def add(self, seat, t, troops):
        self.p["troops"][t] = [seat, self.troops(t) + troops]
        if self.troops(t) <= 0:
            del self.p["troops"][t]
            if seat is not None and not self.own(seat):
                self.fallen.add(seat)

    def lose(self, t, troops):
        self.add(self.owner(t), t, -troops)

    def tokens(self, seat, tokens):
        self.seats[seat]["tokens"] += tokens
        if tokens:
            self.starred.add(seat)

    def pay(self, card):
        if card == "coin":
            self.seats[self.mover]["coins"] -= 1
        else:
            self.seats[self.mover]["cards"].remove(card)
            self.p["discard"].append(card)

    # The game.

    def game(self):
        try:
            if self.p["phase"] == "setup":
                yield from self.setup()
            for seat in itertools.cycle(self.p["order"]):
                if not self.seats[seat]["out"]:
                    self.mover, self.turn = seat, Counter()
                    self.p.update(phase="turn", to_move=seat)
                    try:
                        yield from self.take_turn()
                    except TurnEnds:
                        continue
        except Won as won:
            winner, by = won.args
        if self.p["campaign"]:
            yield from self.aftermath(winner)
        self.p.update(phase="over", to_move=None, result={"winner": winner, "by": by})
        yield None, Counter()

    def setup(self):
        p, b = self.p, self.b
        p.update(troops={}, hqs={}, row=[], discard=[], pile_emptied=False, mission=None)
        p.update(missions_done=[], events_done=[], result=None)
        for _, faction in sorted(b["factions"].items()):
            if faction["choice"]:
                _, power = yield from ask("chance", [f"power {one}" for one in faction["choice"]])
                faction["powers"], faction["choice"] = [*faction["powers"], power], []
        for _ in range(b["supply"]["first_coins"]):
            if room := [t for t in self.land if 0 < self.worth(t) < self.r["first_coin_cap"]]:
                _, t = yield from ask("chance", [f"coin {t}" for t in room])
                b["coins"][t] = self.worth(t) + 1
        b["supply"]["first_coins"] = 0
        for seat in self.seats:
            wins = b["wins"].get(seat["player"], 0)
            seat.update(tokens=int(not wins), missiles=wins, cards=[], coins=0, scar=None)
            seat.update(faction=None, start_troops=self.r["start_troops"], banned=[])
            seat.update(out=False, private_done=False)
        yield from self.fill_row()
        yield from self.offer()
        kinds = ["bunker", "ammo"] + ["mercenary"] * ("comeback" in b["packs"])
        if "draft" in b["packs"]:
            kinds += ["biohazard", *TACTICS * self.r["tactic_cards"]]
        cards = [kind for kind in kinds for _ in range(b["supply"][kind])]
        for seat in self.seats if len(cards) >= self.n else ():
            _, seat["scar"] = yield from ask("chance", [f"deal {kind}" for kind in cards])
            cards.remove(seat["scar"])
        _, first = yield from ask("chance", [f"first {seat}" for seat in range(self.n)])
        p["order"] = self.around(int(first))
        if "draft" in b["packs"]:
            yield from self.draft()
            return
        for seat in p["order"]:
            _, self.seats[seat]["faction"] = yield from ask(seat, self.free_factions())
            yield from self.start(seat)

    def free_factions(self):
        taken = [seat["faction"] for seat in self.seats]
        factions = self.b["factions"].items()
        return [f"faction {name}" for name, f in factions if self.in_play(f) and name not in taken]

    def draft(self):
        ranks = range(1, self.n + 1)
        kinds = zip(
            ("troops", "coins", "place", "turn"), (*DRAFT[self.n], ranks, ranks), strict=True
        )
        table = [(kind, value) for kind, values in kinds for value in values]
        picks, order = [{} for _ in self.seats], self.p["order"]
        for seat in order + order[::-1] + order + order[::-1] + order:
            cards = {f"take {kind} {value}" for kind, value in table if kind not in picks[seat]}
            factions = [] if self.seats[seat]["faction"] else self.free_factions()
            verb, what, *value = yield from ask(seat, [*cards, *factions])
            if verb == "faction":
                self.seats[seat]["faction"] = what
            else:
                picks[seat][what] = int(value[0])
                table.remove((what, int(value[0])))
        for seat, picked in zip(self.seats, picks, strict=True):
            seat.update(start_troops=picked["troops"], coins=picked["coins"])
        self.p["order"] = sorted(order, key=lambda seat: picks[seat]["turn"])
        for seat in sorted(order, key=lambda seat: picks[seat]["place"]):
            yield from self.start(seat)

    def start(self, seat):
        hqs = self.p["hqs"]
        if free := [t for t in self.starts(seat) if not any(self.touch(t, hq) for hq in hqs)]:
            _, t = yield from ask(seat, [f"start {t}" for t in free])
            hqs[t], starts = seat, self.faction(seat)["starts"]
            self.add(seat, t, self.seats[seat]["start_troops"])
            starts[self.continent[t]] = starts.get(self.continent[t], 0) + 1

    def fill_row(self):
        p, last = self.p, None
        while len(p["row"]) < 4:
            seen = p["row"] + [card for seat in self.seats for card in seat["cards"]]
            unseen = [t for t in self.land if self.worth(t) and t not in seen]
            if set(unseen) == set(p["discard"]):
                p["discard"] = []
            if not unseen:
                break
            _, last = yield from ask(
                "chance", [f"reveal {t}" for t in unseen if t not in p["discard"]]
            )
            p["row"].insert(0, last)
        return last

    def offer(self):
        done, missions = self.p["missions_done"], self.b["missions"].items()
        if left := [
            f"offer {name}" for name, m in missions if self.in_play(m) and name not in done
        ]:
            _, self.p["mission"] = yield from ask("chance", left)

    def settle(self, ends_turn=True):
        for seat in self.fallen:
            self.p["discard"] += self.seats[seat]["cards"]
            self.seats[seat].update(cards=[], coins=0)
        left = [seat for seat in self.around(self.mover) if not self.seats[seat]["out"]]
        if len(left) == 1:
            raise Won(left[0], "elimination")
        for seat in left:
            if self.seats[seat]["tokens"] + self.measure(seat, "hqs") >= self.r["stars_to_win"]:
                raise Won(seat, "stars")
        for seat in self.around(self.mover):
            if seat in self.fallen and "comeback" in self.b["packs"]:
                yield from self.pick_power(seat, COMEBACK)
            if seat in self.starred and "fallout" in self.b["packs"]:
                yield from self.pick_power(seat, TACTICS)
        self.fallen, self.starred = set(), set()
        if ends_turn and not self.own(self.mover):
            raise TurnEnds

    def pick_power(self, seat, kinds):
        taken = [power for faction in self.b["factions"].values() for power in faction["powers"]]
        free, own = [power for power in kinds if power not in taken], self.faction(seat)["powers"]
        if free and not set(own) & set(kinds):
            own.append((yield from ask(seat, [f"power {power}" for power in free]))[1])

    def window(self, seats, plays, carry_out):
        """Give whether something was played that closes it."""
        passed = set()
        while waiting := [
            s for s in seats if not self.seats[s]["out"] and s not in passed and plays(s)
        ]:
            words = yield from ask(waiting[0], ["pass", *plays(waiting[0])])
            if words == ["pass"]:
                passed.add(waiting[0])
            elif carry_out(waiting[0], words):
                return waiting[0], words
            else:
                passed = set()
        return None

    def tactic(self, seat, kind):
        may_use = (
            self.has(seat, kind) and self.seats[seat]["missiles"] and not self.turn["used", seat]
        )
        return [f"play {kind}"] * (self.seats[seat]["scar"] == kind) + [f"use {kind}"] * bool(
            may_use
        )

    def scar_plays(self, seat):
        kind = self.seats[seat]["scar"]
        free = [t for t in self.land if t not in self.b["scars"]]
        return [f"play {kind} {t}" for t in free if kind in ("biohazard", "mercenary")]

    def play(self, seat, words, target=None):
        verb, kind, *where = words
        if verb == "use":
            self.seats[seat]["missiles"] -= 1
            self.turn["used", seat] = 1
        else:
            self.seats[seat]["scar"] = None
            self.b["supply"][kind] -= 1
        if kind == "rally":
            self.reinforce_hqs(2)
        elif kind in TACTICS:
            self.turn[kind, target] = 1
        else:
            self.b["scars"][where[0] if where else target] = kind
        return kind == "interference"

    def reinforce_hqs(self, troops):
        for t in set(self.own(self.mover)) & set(self.p["hqs"]):
            self.add(self.mover, t, troops)

    def take_turn(self):
        yield from self.opening()
        yield from self.window(self.around(self.mover)[1:], self.scar_plays, self.play)
        yield from self.muster()
        yield from self.war()
        if self.r["scars_first"]:
            yield from self.scars()
        yield from self.claim()
        if not self.r["scars_first"]:
            yield from self.scars()

    def opening(self):
        me, hqs = self.mover, self.p["hqs"]
        while True:
            own, actions = self.own(me), ["pass", *self.scar_plays(me)]
            actions += ["buy"] * (len(self.hand(me)) >= 4)
            actions += self.tactic(me, "rally") * any(t in hqs for t in own)
            actions += self.maneuvers() * self.has(me, "early_maneuver")
            if self.has(me, "mobile") and not self.turn["mobile"]:
                moves = [(a, b) for a, b in self.links if a in own and b in own]
                actions += [f"mobile {a} {b}" for a, b in moves if a in hqs and b not in hqs]
            verb, *rest = yield from ask(me, actions)
            self.p["phase"] = "begun"
            if verb == "pass":
                return
            if verb == "buy":
                for _ in range(4):
                    self.pay((yield from ask(me, {f"pay {card}" for card in self.hand(me)}))[1])
                self.tokens(me, 1)
                yield from self.settle(ends_turn=False)
            elif verb == "mobile":
                hqs[rest[1]], self.turn["mobile"] = hqs.pop(rest[0]), 1
            elif verb == "maneuver":
                yield from self.maneuver(rest[0])
            else:
                self.play(me, [verb, *rest])

    def muster(self):
        me, paid = self.mover, 0
        if not self.own(me):
            if not self.starts(me):
                self.seats[me]["out"] = True
                self.fallen.add(me)
                yield from self.settle()
            _, t = yield from ask(me, [f"start {t}" for t in self.starts(me)])
            self.add(me, t, self.seats[me]["start_troops"] // 2)
            return
        self.reinforce_hqs(int(self.has(me, "hq_troops")))
        while paid + sum(map(self.worth, self.hand(me))) >= 2:
            cards = {f"pay {card}" for card in self.hand(me) if paid < 10}
            verb, *card = yield from ask(me, [*cards, *["pass"] * (paid != 1)])
            if verb == "pass":
                break
            paid += self.worth(card[0])
            self.pay(card[0])
        parts = [self.measure(me, "territories"), self.measure(me, "population")]
        parts = parts if self.r["population"] == "separate" else [sum(parts)]
        base = sum(-(-part // 3) if self.has(me, "round_up") else part // 3 for part in parts)
        more = self.measure(me, "bonus") + [0, 0, *self.r["trade_table"]][min(paid, 10)]
        may_sneak = self.has(me, "stealthy")
        for _ in range(
            max(3, base + more) if self.r["minimum"] == "total" else max(3, base) + more
        ):
            bare = [t for t in self.land if may_sneak and self.is_empty(t) and self.is_unmarked(t)]
            _, t = yield from ask(me, [f"place {t}" for t in self.own(me) + bare])
            may_sneak &= t not in bare
            self.add(me, t, 1)

    def reach(self, origin):
        own, found = set(self.own(self.mover)), {origin}
        while more := {b for a, b in self.links if a in found and b in own} - found:
            found |= more
        return (own if self.has(self.mover, "airlift") else found) - {origin}

    def maneuvers(self):
        able = [t for t in self.own(self.mover) if self.troops(t) > 1 and self.reach(t)]
        return [] if self.turn["maneuvered"] else [f"maneuver {t}" for t in able]

    def move(self, a, b, least, most, toll=0):
        _, troops = yield from ask(self.mover, [f"troops {n}" for n in range(least, most + 1)])
        self.lose(a, int(troops))
        self.add(self.mover, b, int(troops) - toll)

    def maneuver(self, a):
        _, b = yield from ask(self.mover, [f"to {t}" for t in self.reach(a)])
        yield from self.move(a, b, 1, self.troops(a) - 1)
        self.turn["maneuvered"] = 1

    def war(self):
        me, attacked = self.mover, set()

        def toll(t):
            return self.people(t) + 2 * (t in self.b["forts"])

        while True:
            actions = ["pass", *self.maneuvers()]
            for a, b in self.links:
                if self.owner(a) == me and self.troops(a) > 1 and self.owner(b) != me:
                    if not self.troops(b):
                        actions += [f"expand {a} {b}"] * (self.troops(a) - 1 > toll(b))
                    elif not self.turn["safe", b]:
                        actions.append(f"attack {a} {b}")
            verb, *where = yield from ask(me, actions)
            if verb == "expand":
                a, b = where
                yield from self.move(a, b, toll(b) + 1, self.troops(a) - 1, toll(b))
                self.turn.update(expansions=1, cities_entered=b in self.b["cities"])
                yield from self.settle()
            elif verb == "attack":
                attacked.add(where[1])
                yield from self.battle(*where, len(attacked) == 1)
            elif verb == "maneuver":
                yield from self.maneuver(where[0])
            if verb == "pass" or (verb == "maneuver" and not self.has(me, "early_maneuver")):
                return

    def battle(self, a, b, is_only_target):
        me, foe, board = self.mover, self.owner(b), self.b
        order = [me, foe, *(seat for seat in self.around(me) if seat not in (me, foe))]
        ours = int((yield from ask(me, [f"dice {n}" for n in (1, 2, 3) if n < self.troops(a)]))[1])
        theirs = int((yield from ask(foe, [f"dice {n}" for n in (1, 2) if n <= self.troops(b)]))[1])

        def plays(seat):
            card = self.seats[seat]["scar"]
            scars = [f"play {card}"] * (card in ("bunker", "ammo") and b not in board["scars"])
            return scars + self.tactic(seat, "emp") * (not self.turn["emp", b])

        yield from self.window(order, plays, lambda seat, words: self.play(seat, words, b))
        both = itertools.product(throws(ours).items(), throws(theirs).items())
        _, roll = yield from ask("chance", {f"roll {x}/{y}": m * n for (x, m), (y, n) in both})
        attack, defence = ([int(face) for face in side.split(",")] for side in roll.split("/"))
        is_triple = self.has(me, "triple") and ours == 3 and len(set(attack)) == 1
        self.turn["safe", b] += self.has(foe, "double_six") and defence == [6, 6]
        if not self.turn["emp", b]:
            scar = board["scars"].get(b)
            is_fort = b in board["forts"] or (
                self.has(foe, "hq_fort") and self.p["hqs"].get(b) == foe
            )
            attack = [face + (self.has(me, "well_armed") and b in self.p["hqs"]) for face in attack]
            defence = [face + is_fort for face in defence]
            defence[0] += (scar == "bunker") - (
                scar == "ammo" and not self.has(foe, "well_supplied")
            )
            defence[-1] -= self.has(me, "ambush") and is_only_target
        dice = {"attack": attack, "defence": defence}
        dice = {side: [min(6, max(1, face)) for face in faces] for side, faces in dice.items()}
        if ours == 3 and b in board["forts"]:
            board["forts"][b] -= 1
            board["forts"] = {t: charges for t, charges in board["forts"].items() if charges}
        fired = []

        def missiles(seat):
            targets = {f"missile {side} {face}" for side in dice for face in dice[side] if face < 6}
            return targets if self.seats[seat]["missiles"] and not self.turn["emp", b] else []

        def fire(seat, words):
            self.seats[seat]["missiles"] -= 1
            dice[words[1]][dice[words[1]].index(int(words[2]))] = 6
            fired.append(seat)
            is_armed = "fallout" in board["packs"] or self.p["campaign"]
            is_new = board["ground_zero"] is None or self.r["strikes"] == "always"
            return len(fired) == 3 and is_armed and is_new

        is_strike = yield from self.window(order, missiles, fire)
        pairs = list(zip(*(sorted(faces, reverse=True) for faces in dice.values()), strict=False))
        beaten = sum(x > y for x, y in pairs)
        lost = len(pairs) - beaten
        if is_strike:
            losses = (lost, beaten) if self.r["strike_losses"] == "rolled" else (ours, theirs)
            yield from self.strike(fired[-1], dict(zip((a, b), losses, strict=True)))
            return
        self.lose(a, lost)
        self.lose(b, self.troops(b) if is_triple and beaten else beaten)
        if not self.troops(b):
            most = min(self.troops(a) - 1, ours - lost + 3 if self.r["advance_cap"] else 10**9)
            yield from self.move(a, b, ours - lost, most)
            self.turn.update(conquests=1, city_conquests=b in board["cities"])
            self.turn.update(sea_conquests=self.by_sea(a, b))
            if not self.own(foe):
                self.loot(self.seats[foe])
            yield from self.settle()

    def loot(self, fallen):
        keys = ["cards", "coins"]
        if self.r["loot"] == "everything":
            self.tokens(self.mover, fallen["tokens"])
            fallen["tokens"], keys = 0, [*keys, "missiles"]
        for key in keys:
            self.seats[self.mover][key] += fallen[key]
            fallen[key] = type(fallen[key])()

    def strike(self, seat, losses):
        _, zero = yield from ask(seat, [f"strike {t}" for t in losses])
        for t, troops in losses.items():
            self.lose(t, troops)
        self.lose(zero, self.troops(zero))
        self.b["ground_zero"] = zero
        self.p["hqs"].pop(zero, None)
        for t in self.land:
            if self.troops(t) and self.touch(t, zero) and not self.by_sea(t, zero):
                self.lose(t, (yield from self.die()))
        yield from self.settle()

    def die(self):
        return int((yield from ask("chance", [f"die {face}" for face in range(1, 7)]))[1])

    def scars(self):
        hired = 2 if self.has(self.mover, "convincing") else 1
        for t in self.own(self.mover):
            self.add(
                self.mover, t, {"biohazard": -1, "mercenary": hired}.get(self.b["scars"].get(t), 0)
            )
        yield from self.settle()

    def claims(self):
        me, turn, p = self.mover, self.turn, self.p
        goals = {"mission": self.b["missions"].get(p["mission"])}
        goals["private"] = None if self.seats[me]["private_done"] else self.faction(me)["mission"]
        met = [k for k, g in goals.items() if g and self.measure(me, g["measure"]) >= g["at_least"]]
        earned = turn["conquests"] or (self.has(me, "settlers") and turn["expansions"] >= 4)
        draws = []
        if earned or (self.has(me, "resourceful") and turn["cities_entered"]):
            row, starts = (
                [t for t in p["row"] if not turn["interference", t]],
                self.faction(me)["starts"],
            )
            homes = [name for name in starts if starts[name] == max(starts.values())]
            home = homes[0] if len(homes) == 1 and "homeland" in self.b["packs"] else None
            draws = [t for t in row if self.owner(t) == me or self.continent[t] == home]
            draws += ["coin"] * (self.pile() > 0 and all(self.owner(t) != me for t in row))
        return met + [f"draw {card}" for card in draws] + ["pass"] * bool(met and not draws)

    def claim(self):
        me, p = self.mover, self.p
        while self.claims():
            verb, *card = yield from ask(me, self.claims())
            if verb == "mission":
                self.tokens(me, self.b["missions"][p["mission"]]["stars"])
                p["missions_done"].append(p["mission"])
                p["mission"] = None
                yield from self.settle()
                yield from self.offer()
            elif verb == "private":
                self.seats[me]["private_done"] = True
                self.tokens(me, 1)
                yield from self.settle()
            elif verb == "draw" and not (yield from self.draw(card[0])):
                continue
            return

    def draw(self, card):
        me, p = self.mover, self.p
        if card == "coin":
            self.seats[me]["coins"] += 1
            if self.r["coin_discards"] and p["row"]:
                p["discard"].append(p["row"].pop())
            if not self.pile() and not p["pile_emptied"]:
                p["pile_emptied"] = True
                for seat in self.most(range(self.n), "territories"):
                    self.tokens(seat, 1)
            yield from self.settle()
        else:
            plays = lambda seat: self.tactic(seat, "interference")  # noqa: E731
            if (
                yield from self.window(
                    self.around(me)[1:], plays, lambda s, w: self.play(s, w, card)
                )
            ):
                return False
            p["row"].remove(card)
            self.seats[me]["cards"].append(card)
            if self.has(me, "card_troop") and self.owner(card) == me:
                self.add(me, card, 1)
        last = yield from self.fill_row()
        if last and self.worth(last) % 2 == 0:
            yield from self.event()
        return True

    def event(self):
        p, b = self.p, self.b
        deck = [name for name, card in b["events"].items() if self.in_play(card)]
        if self.r["event_reshuffle"] and set(deck) <= set(p["events_done"]):
            p["events_done"] = []
        if not (left := [name for name in deck if name not in p["events_done"]]):
            return
        _, name = yield from ask("chance", [f"event {name}" for name in left])
        card, kept = b["events"][name], [seat for seat in range(self.n) if self.own(seat)]
        kept = self.most(kept, card["most"]) if "most" in card else kept
        for seat in (s for s in kept if card.get("faction") in (None, self.seats[s]["faction"])):
            for t in self.own(seat):
                city = ["city", b["cities"][t][0]] if t in b["cities"] else []
                if card.get("where", "all") in [
                    "all",
                    b["scars"].get(t),
                    *city,
                    *["hq"] * (t in p["hqs"]),
                ]:
                    self.add(seat, t, card.get("troops", 0))
            self.tokens(seat, card.get("stars", 0))
            self.seats[seat]["missiles"] += card.get("missiles", 0)
            for key, names in (
                ("power", self.faction(seat)["powers"]),
                ("ban", self.seats[seat]["banned"]),
            ):
                if key in card and card[key] not in names:
                    names.append(card[key])
        p["events_done"].append(name)
        yield from self.settle()

    def aftermath(self, winner):
        b, name = self.b, self.seats[winner]["player"]
        b["games"] += 1
        b["wins"][name] = b["wins"].get(name, 0) + 1
        fates = {s: 0 if s == winner else 1 if self.own(s) else 2 for s in self.around(winner)}
        b["packs"] += ["fallout"] * bool(b["ground_zero"]) + ["comeback"] * (2 in fates.values())
        for seat, fate in fates.items():
            self.faction(seat)["record"][fate] += 1
            if fate == 2:
                yield from self.pick_power(seat, COMEBACK)
        for seat, fate in fates.items():
            if b["games"] <= 15 and fate < 2:
                yield from self.reward(seat, fate == 0)
        b["packs"] += ["draft"] * (not b["supply"]["minor"])
        b["packs"] += ["homeland"] * (max(b["wins"].values()) >= 2)
        scores = dict(b["wins"])
        while b["games"] == 15:
            tied = sorted(player for player in scores if scores[player] == max(scores.values()))
            if len(tied) == 1:
                b["world_namer"] = tied[0]
                return
            scores = {}
            for player in tied:
                scores[player] = (yield from self.die()) + list(b["named"].values()).count(player)

    def reward(self, seat, has_won):
        b, player = self.b, self.seats[seat]["player"]
        open_land, own = [t for t in self.land if t not in b["cities"]], self.own(seat)
        unchanged = [name for name in b["continents"] if name not in b["changed"]]
        offers = {
            "name": [name for name in b["continents"] if name not in b["named"]],
            "raise": unchanged,
            "lower": unchanged,
            "major": open_land,
            "fortify": b["cities"],
            "cancel": b["scars"],
            "destroy": filter(self.worth, self.land),
        }
        if not has_won:
            offers = {"minor": [t for t in open_land if t in own or self.r["minor_anywhere"]]}
            offers["upgrade"] = [t for t in own if 1 <= self.worth(t) <= 5]
        actions = [
            f"{verb} {t}" for verb in offers if b["supply"].get(verb, 1) for t in offers[verb]
        ]
        if not actions:
            return
        verb, where = yield from ask(seat, actions)
        if verb in b["supply"]:
            b["supply"][verb] -= 1
        if verb == "cancel":
            del b["scars"][where]
            return
        key, value = {
            "name": ("named", player),
            "raise": ("changed", 1),
            "lower": ("changed", -1),
            "major": ("cities", ["major", player]),
            "minor": ("cities", ["minor", player]),
            "fortify": ("forts", 10),
            "destroy": ("coins", 0),
            "upgrade": ("coins", self.worth(where) + 1),
        }[verb]
        b[key][where] = value
