"""A naive engine for Steampunk Fantasy, on the position's own JSON. It shares no code with ours."""

import copy
import re
from collections import Counter, defaultdict

DIRECTIONS = {"E": (1, 0), "SE": (0, 1), "SW": (-1, 1), "W": (-1, 0), "NW": (0, -1), "NE": (1, -1)}
NAMES = list(DIRECTIONS)
TERRAINS = ["clear", "swamp", "rough", "ruins", "forest", "building", "hill", "mountain"]
HEIGHT = {"hill": 1, "mountain": 2}
LEVEL = {"forest": 0, "building": 0, "hill": 1, "mountain": 2}
NATIONS = ["spartan", "dark_elf", "ork", "dwarf", "elf"]
ALWAYS = 10**9
OBSTRUCTS = {
    (0, 0): (ALWAYS, ALWAYS, ALWAYS),
    (1, 0): (2, ALWAYS, ALWAYS),
    (1, 1): (0, 0, ALWAYS),
    (2, 0): (1, 2, ALWAYS),
    (2, 1): (0, 1, ALWAYS),
    (2, 2): (0, 0, 0),
}
ASSAULT = {"dice": 0, "on": 5, "deflect": 0, "deflect_on": 5, "ap": 0, "damage": "d6"}
STATE_KEYS = ("terrain", "phase", "turn", "to_move", "result", "designs", "deploy", "markers")
STATE_KEYS += ("units",)


def offset(a, b):
    (q, r), (s, t) = (map(int, h.split(",")) for h in (a, b))
    return s - q, t - r


def moved(h, direction):
    q, r = offset("0,0", h)
    return f"{q + DIRECTIONS[direction][0]},{r + DIRECTIONS[direction][1]}"


def turned(direction, steps):
    return NAMES[(NAMES.index(direction) + steps) % 6]


def dot(u, v):
    return (2 * u[0] + u[1]) * (2 * v[0] + v[1]) + 3 * u[1] * v[1]


def cross(u, v):
    return (2 * u[0] + u[1]) * v[1] - u[1] * (2 * v[0] + v[1])


def distance(a, b):
    q, r = offset(a, b)
    return max(abs(q), abs(r), abs(q + r))


def directions_to(a, b):
    dots = {name: dot(step, offset(a, b)) for name, step in DIRECTIONS.items()}
    return [name for name in NAMES if dots[name] == max(dots.values())]


def sectors(unit, h):
    """Clockwise from the front, 0 to 5."""
    front = NAMES.index(unit["facing"])
    return [(NAMES.index(name) - front) % 6 for name in directions_to(unit["at"], h)]


def of_four(value, sector):
    return value[min(sector, 6 - sector)] if isinstance(value, list) else value


def dice_of(text):
    sides, bonus = re.fullmatch(r"d(\d+)([+-]\d+)?", text).groups()
    return int(sides), int(bonus or 0)


def points_of(cost):
    return sum(amount * (3 if kind == "ip" else 1) for kind, amount in cost.items())


def keyed(key):
    def die(step, kind, unit, i, sides):
        x = key
        for v in (step, kind, unit, i, 0):
            x = (x + v + 1) * 73244475 % 2**32
            x ^= x >> 16
        return 1 + x % sides

    return die


def number(traits, name, pick=max, default=0):
    found = [int(t.split()[-1].lstrip("d")) for t in traits if t.rpartition(" ")[0] == name]
    return pick(found) if found else default


def is_flying(speed):
    return speed.endswith("_fly")


def takes_heading(movement):
    actions = re.split("[+,]", movement)
    return "360" in actions and "F" in actions[actions.index("360") :]


class Figures:
    """What a unit is, by the army list."""

    def __init__(self, d, seat, entry):
        items, self.seat, self.type = d.get("equipment", {}), seat, d["types"][entry["type"]]
        upgrades = entry.get("upgrades", [])
        shared = [name for name in upgrades if items[name].get("scope") == "all"]
        self.unit_weapons = [name for name in upgrades if items[name].get("scope") == "unit"]
        costs = [self.type, *(items[name] for name in upgrades)]
        chosen = entry.get("models") or [{"model": name} for name in self.type["models"]]
        for name in (Counter(m["model"] for m in chosen) - Counter(self.type["models"])).elements():
            costs.append(d["models"][name])
        self.kits, self.traits, self.assaults = [], [], []
        self.lists = {"movement": defaultdict(list), "gunnery": defaultdict(list)}
        sources = [self.type]
        for one in chosen:
            model, added = d["models"][one["model"]], shared + one.get("upgrades", [])
            costs += [items[name] for name in one.get("upgrades", [])]
            hands, kit = 2 - sum(items[name].get("hands", 0) for name in added), []
            for name in model.get("equipment", []):
                if items[name].get("hands", 0) <= hands:
                    hands -= items[name].get("hands", 0)
                    kit.append(name)
            parts = [model, *(items[name] for name in kit + added)]
            self.kits.append(kit + added)
            self.traits.append([t for part in [self.type, *parts] for t in part.get("traits", [])])
            self.assaults.append(dict(ASSAULT))
            for part in parts:
                self.assaults[-1].update(part.get("assault") or {})
            sources += parts[1:]
        for source in sources:
            for kind, lists in self.lists.items():
                for speed, orders in source.get(kind, {}).items():
                    lists[speed] += orders
        self.points = sum(points_of(part.get("cost") or {}) for part in costs)
        self.size = self.type.get("size", "medium")


class Twin:
    def __init__(self, position):
        d = self.d = copy.deepcopy(position)
        self.figures = {
            name: Figures(d, seat, entry)
            for seat, army in enumerate(d["armies"])
            for name, entry in army["units"].items()
        }
        self.ids = sorted(self.figures)
        self.terrain, self.markers = d["terrain"], d.get("markers", {})
        self.units = {
            name: self.whole(name) | unit for name, unit in sorted(d.get("units", {}).items())
        }
        self.turn, self.result = d.get("turn", 1), d.get("result")
        self.designs, self.deploy = d.get("designs", [{}, {}]), d.get("deploy")
        self.to_move = d.get("to_move", 0)
        self.phase = d.get("phase", "orders" if "units" in d else "design")
        if self.phase == "design" and not d.get("design"):
            self.open_stage(1)
        elif self.phase == "orders":
            self.ask()

    def whole(self, name):
        counts = ("wounds", "shaken", "corroded", "acid", "minor_acid", "burning")
        return dict.fromkeys(counts, 0) | {
            **{"hidden": False, "aim": None, "entering": None},
            **{"poison": [], "bleeding": [], "orders": []},
            "models": len(self.figures[name].kits),
            "ammo": self.figures[name].type.get("magazine", 1),
        }

    def state(self):
        return copy.deepcopy({key: getattr(self, key) for key in STATE_KEYS})

    # Questions.

    def seat(self, name):
        return self.figures[name].seat

    def traits(self, name):
        living = self.units[name]["models"] if name in self.units else None
        return [trait for traits in self.figures[name].traits[:living] for trait in traits]

    def has(self, name, *traits):
        return any(trait in self.traits(name) for trait in traits)

    def resist(self, name, kind):
        return number(self.traits(name), f"resist {kind}")

    def place(self, name):
        return self.units[name]["at"], is_flying(self.units[name]["speed"])

    def closed(self, name, h, air):
        return not air and self.terrain[h] == "building" and not self.has(name, "infantry")

    def is_open(self, name, h, air):
        return h in self.terrain and not self.closed(name, h, air)

    def fit(self, names):
        sizes = [self.figures[name].size for name in names]
        pair = len(sizes) == 2 and "huge" not in sizes and sizes.count("large") < 2
        return len(sizes) < 2 or pair

    def free(self, name, h, air, among):
        there = [other for other in among if self.place(other) == (h, air)]
        alone = all(self.seat(other) == self.seat(name) for other in there)
        return self.is_open(name, h, air) and alone and self.fit([name, *there])

    def smoky(self, h):
        return "smoke" in self.markers.get(h, {})

    def sight(self, one, other):
        (low, a), (high, b) = sorted(
            (2 if air else HEIGHT.get(self.terrain[h], 0), h) for h, air in (one, other)
        )
        v, sides = offset(a, b), set()
        x, y = 2 * v[0] + v[1], v[1]
        w = max(abs(2 * x), abs(x + 3 * y), abs(x - 3 * y))
        for h, terrain in self.terrain.items():
            level = LEVEL.get(terrain, 0 if self.smoky(h) else None)
            if level is None or distance(a, h) > OBSTRUCTS[high, low][level]:
                continue
            c = offset(a, h)
            if 0 < dot(c, v) < dot(v, v):
                s = 3 * cross(v, c)
                sides |= {1, -1} if abs(s) < w else {s // w} if abs(s) == w else set()
        return len(sides) < 2

    # Actions.

    def legal(self):
        if self.to_move == "chance":
            return ["resolve 0"]
        if self.phase == "design":
            mine = self.designs[self.to_move]
            hexes = self.d["homes"][self.to_move] if len(mine) < self.d["design"] else []
            pairs = [(h, t) for h in hexes if h not in mine for t in TERRAINS]
            return [f"paint {h} {t}" for h, t in pairs if t != self.terrain[h]] + ["done"]
        if self.phase == "deploy":
            return self.placings(self.to_move) + ["pass"] * (self.deploy["stage"] in (2, 3))
        if self.phase == "over":
            return []
        name = self.short()
        movement, gunnery = (
            {order for orders in lists.values() for order in orders}
            for lists in self.figures[name].lists.values()
        )
        return [
            f"order {name} {move} {guns} {heading}".strip()
            for move in movement
            for guns in gunnery | {"-+-"}
            for heading in ["", *NAMES * takes_heading(move)]
        ]

    def play(self, text, dice=None):
        verb, *words = text.split()
        if verb == "resolve":
            kind, value = words[0].split("=")
            self.rolls_on = kind == "key"
            fixed = lambda *label: min(int(value), label[-1])  # noqa: E731
            self.dice, self.step = dice or (keyed(int(value)) if kind == "key" else fixed), 0
            self.edge = self.dice(0, 1, 0, 0, 2) - 1
            if self.phase == "orders":
                self.resolve()
            else:
                self.to_move, self.deploy["left"] = 1 - self.edge, 1
                self.next_go()
        elif verb == "paint":
            self.designs[self.to_move][words[0]] = words[1]
        elif verb == "done" and self.to_move == 0:
            self.to_move = 1
        elif verb == "done":
            self.terrain |= self.designs[0] | self.designs[1]
            self.designs = [{}, {}]
            self.open_stage(1)
        elif verb == "pass":
            self.deploy["passed"][self.to_move] = True
            self.next_go()
        elif verb == "place":
            unit = dict(zip(("at", "facing", "speed"), words[1:], strict=True))
            unit["hidden"] = self.deploy["stage"] == 6
            self.units[words[0]] = self.whole(words[0]) | unit
            self.deploy["left"] -= 1
            self.next_go()
        else:
            self.units[words[0]]["orders"].append(" ".join(words[1:]))
            self.ask()

    def placings(self, seat):
        stage, found = self.deploy["stage"], []
        scouts = [n for n in self.units if self.seat(n) != seat and self.has(n, "scout")]
        for name in self.ids:
            scout, hidden = self.has(name, "scout"), self.has(name, "hidden")
            plain, huge = not scout and not hidden, self.figures[name].size == "huge"
            due = [huge, scout, plain, plain, scout and not hidden, hidden][stage - 1]
            if name in self.units or self.seat(name) != seat or not due:
                continue
            options = [
                (h, speed)
                for h in self.d["homes"][seat]
                for speed, orders in self.figures[name].lists["movement"].items()
                if orders and self.free(name, h, is_flying(speed), self.units)
            ]
            seen = [
                (h, speed)
                for h, speed in options
                if any(self.sight(self.place(n), (h, is_flying(speed))) for n in scouts)
            ]
            unseen = [option for option in options if option not in seen]
            options = {3: seen, 4: unseen or options}.get(stage, options)
            found += [f"place {name} {h} {way} {speed}" for h, speed in options for way in NAMES]
        return found

    def open_stage(self, first):
        self.phase, self.to_move = "deploy", "chance"
        for stage in range(first, 7):
            self.deploy = {"stage": stage, "left": 0, "passed": [False, False]}
            if self.placings(0) or self.placings(1):
                return
        self.phase, self.deploy = "orders", None
        if not self.ends(False):
            self.ask()

    def next_go(self):
        able = [not self.deploy["passed"][seat] and self.placings(seat) for seat in (0, 1)]
        if self.deploy["left"] and able[self.to_move]:
            return
        for seat in (1 - self.to_move, self.to_move):
            if able[seat]:
                self.to_move, self.deploy["left"] = seat, 2
                return
        self.open_stage(self.deploy["stage"] + 1)

    def short(self):
        needed = min(self.d.get("delay", 1) + 1, self.d.get("turns", 12) - self.turn + 1)
        short = [name for name, unit in self.units.items() if len(unit["orders"]) < needed]
        return min(short, key=lambda name: (self.seat(name), name), default=None)

    def ask(self):
        self.to_move = "chance" if self.short() is None else self.seat(self.short())

    def scores(self):
        scores = [0, 0]
        for name, figures in self.figures.items():
            unit, rows = self.units.get(name), figures.type["tables"]["regular"]
            if unit is None:
                scores[1 - figures.seat] += 2 * figures.points
                continue
            scores[figures.seat] += figures.points
            hurt = unit["wounds"] and rows and unit["wounds"] >= rows[-1][0] // 2
            if unit["shaken"] or 2 * unit["models"] <= len(figures.kits) or hurt:
                scores[1 - figures.seat] += figures.points
        return scores

    def ends(self, is_last):
        left = {self.seat(name) for name in self.units}
        if len(left) < 2:
            self.result = {"winner": next(iter(left), None), "by": "annihilation"}
        elif is_last:
            a, b = self.scores()
            self.result = {"winner": None if a == b else int(b > a), "by": "points"}
        if self.result:
            self.phase, self.to_move = "over", None
        return self.result

    # A turn.

    def die(self, kind, name, i, sides=6):
        return self.dice(self.step, kind, self.ids.index(name), i, sides)

    def drawn(self, names=None):
        names = self.units if names is None else names
        return sorted(names, key=lambda name: (self.lots[name], name))

    def enemies(self, name, hidden=False):
        others = [other for other in self.drawn() if self.seat(other) != self.seat(name)]
        return [other for other in others if self.units[other]["hidden"] == hidden]

    def foremost(self, facing, step):
        return dot(DIRECTIONS[facing], step), self.hand * cross(DIRECTIONS[facing], step)

    def resolve(self):
        self.hand = 1 if self.dice(0, 1, 0, 1, 2) == 1 else -1
        self.lots = {name: self.die(0, name, 0, 2**32) for name in self.units}
        nations = [army.get("nation") for army in self.d["armies"]]
        a, b = (NATIONS.index(nation) if nation in NATIONS else 5 for nation in nations)
        self.senior = self.edge if a == b else int(b < a)
        self.dead, self.rattled, self.felt, self.orders = Counter(), set(), defaultdict(set), {}
        for name, unit in self.units.items():
            move, guns, heading = [*unit["orders"].pop(0).split(), None][:3]
            figures = self.figures[name]
            default = (figures.type["movement"].get(unit["speed"]) or ["-+-+-"])[0]
            if move not in figures.lists["movement"].get(unit["speed"], []):
                move, heading = default, None
            self.orders[name] = move, guns, heading, figures.type.get("shaken") or default
        for self.step in range(1, 11):
            if self.step in (1, 5):
                self.gunnery(self.step // 5)
            elif self.step < 5:
                self.movement(self.step - 2)
            else:
                self.agony()
            if self.step >= 5 or self.d.get("apply_damage", "step") == "step":
                self.apply_marks()
        self.aftermath()
        if not self.ends(self.turn >= self.d.get("turns", 12)):
            self.turn += 1
            self.ask()

    def apply_marks(self):
        for name, unit in list(self.units.items()):
            unit["models"] -= self.dead[name]
            if name in self.rattled:
                unit["shaken"] += 1 if unit["shaken"] else 2
            if unit["models"] <= 0:
                del self.units[name]
        self.dead, self.rattled = Counter(), set()

    def aftermath(self):
        for kinds in self.markers.values():
            for kind, marker in kinds.items():
                marker[0] -= kind != "fire"
        self.sweep_markers()
        for name, unit in self.units.items():
            unit["shaken"] = max(0, unit["shaken"] - 1)
            unit["aim"] = [unit["aim"][0], 1] if unit["aim"] and unit["aim"][1] > 1 else None
            for other in self.enemies(name) + self.enemies(name, True):
                if distance(unit["at"], self.units[other]["at"]) <= 1:
                    unit["hidden"] = False

    def sweep_markers(self):
        left = {h: {k: m for k, m in kinds.items() if m[0]} for h, kinds in self.markers.items()}
        self.markers = {h: kinds for h, kinds in left.items() if kinds}

    # Gunnery.

    def modifier(self, name, other):
        total = int(distance(self.units[name]["at"], self.units[other]["at"]) <= 1)
        for one in (name, other):
            speed, (h, air) = self.units[one]["speed"], self.place(one)
            total += speed.removesuffix("_fly") in ("still", "rest", "crawl", "setup")
            total += self.has(one, "steady") - (speed in ("fast", "fast_fly")) - air
            total -= not air and self.smoky(h)
        if not air:
            total -= self.terrain[h] in ("forest", "building")
            total -= self.has(other, f"camouflage {self.terrain[h]}")
        total -= number(self.traits(other), f"cover {speed}")
        return total + (self.figures[other].size == "huge")

    def hits(self, name, model, need):
        total, i = self.die(2, name, model), 0
        while total == 6 + i and self.rolls_on and self.die(3, name, i) >= 5:
            total, i = total + 1, i + 1
        return total >= need

    def armour(self, name, lying):
        armour = min(of_four(self.figures[name].type.get("armour", 0), one) for one in lying)
        return max(0, armour - self.units[name]["corroded"])

    def armour_dice(self, weapon, armour, far):
        ap = weapon.get("ap", 0)
        if not weapon.get("damage"):
            return 0, 5
        return (max(0, armour - max(0, ap - far // 3)), 5) if ap >= 0 else (armour, 5 + ap)

    def saves_against(self, weapon, name, other):
        here, there = self.units[name]["at"], self.units[other]
        armour = self.armour(other, sectors(there, here))
        return self.armour_dice(weapon, armour, distance(here, there["at"]))

    def targets(self, name, weapon, skill):
        """Give the target, the shots and the roll needed of each barrel that has a target."""
        unit, arcs = self.units[name], [of_four(weapon.get("arcs", 1), n) for n in range(6)]
        barrels = [[arcs[n] * (n == own) for n in range(6)] for own in range(6)]
        for barrel in barrels if weapon.get("fixed") else [arcs]:
            options = []
            for other in self.enemies(name):
                h = self.units[other]["at"]
                far, shots = distance(unit["at"], h), [barrel[n] for n in sectors(unit, h)]
                if not max(shots) or far > 2 * weapon["range"]:
                    continue
                if not self.sight(self.place(name), self.place(other)):
                    continue
                need = 5 - self.modifier(name, other) - skill + (far > weapon["range"])
                need += not min(shots)
                if unit["aim"]:
                    need -= 2 * self.sight((unit["aim"][0], self.place(name)[1]), self.place(other))
                need = weapon.get("area") or need
                hard = need + self.saves_against(weapon, name, other)[0]
                options.append(((hard, -self.figures[other].points, far), other, max(shots), need))
            if options:
                yield min(options, key=lambda option: option[0])[1:]

    def gunnery(self, slot):
        revealed, left = [], {}
        for name in self.drawn():
            unit, figures, order = self.units[name], self.figures[name], self.orders[name][1]
            if unit["shaken"] or order not in figures.lists["gunnery"].get(unit["speed"], []):
                continue
            action = order.split("+")[slot]
            skills = [number(traits, "shot") for traits in figures.traits[: unit["models"]]]
            if action.startswith("Load"):
                ammo = unit["ammo"] + int(action[5:-1] or 1)
                unit["ammo"] = min(ammo, figures.type.get("magazine", 1))
            elif action == "Aim":
                unit["aim"] = [unit["at"], 2]
            elif action == "Spot":
                here = self.place(name)
                seen = [n for n in self.enemies(name, True) if self.sight(here, self.place(n))]
                for other in sorted(seen, key=lambda n: distance(here[0], self.place(n)[0]))[:1]:
                    if self.hits(name, 0, 5 - self.modifier(name, other) - max(skills)):
                        revealed.append(other)
            elif action == "Fire" and unit["ammo"] and self.fire(name, skills, left):
                unit["ammo"], unit["aim"] = unit["ammo"] - 1, None
                revealed.append(name)
        for name in revealed:
            self.units[name]["hidden"] = False
        put = defaultdict(set)
        for (_, _, h), leaves in left.items():
            for marker in leaves:
                self.put(h, marker)
                put[h].add(marker.split()[0])
        for name in self.drawn():
            self.feel(name, put[self.units[name]["at"]])

    def fire(self, name, skills, left):
        figures, items = self.figures[name], self.d.get("equipment", {})

        def volleys(model, kit, skill):
            weapons = [(item, items[item]["weapon"]) for item in kit if items[item].get("weapon")]
            return [(model, i, w, *aim) for i, w in weapons for aim in self.targets(name, w, skill)]

        fired = volleys(0, figures.unit_weapons, max(skills)) or [
            volley
            for model, skill in enumerate(skills)
            for volley in volleys(model, figures.kits[model], skill)
        ]
        areas = Counter()
        for model, item, weapon, other, shots, need in fired:
            left[name, item, self.units[other]["at"]] = weapon.get("leaves", [])
            if weapon.get("area"):
                areas[item, self.place(other)] += shots
                continue
            for _ in range(shots):
                if self.hits(name, model, need):
                    self.hit(other, weapon, model, self.saves_against(weapon, name, other))
        for (item, place), shots in areas.items():
            weapon = items[item]["weapon"]
            for other in [n for n in self.drawn() if self.place(n) == place]:
                for model in range(self.units[other]["models"]):
                    if self.die(4, other, model) >= weapon["area"] - (shots - 1):
                        self.hit(other, weapon, 0, self.saves_against(weapon, name, other))
        return fired

    # Damage.

    def hit(self, name, weapon, model, saving, extra=0):
        if weapon.get("damage"):
            sides, bonus = dice_of(weapon["damage"])
            saves = sum(self.die(5, name, i) >= saving[1] for i in range(saving[0]))
            roll = self.die(6, name, model, sides) + bonus + extra
            self.suffer(name, roll - 3 * saves - self.resist(name, "regular"))
        for effect in weapon.get("effects", []):
            self.effect(name, effect)

    def suffer(self, name, amount, bleeds=True):
        row = self.table(name, "regular", amount + self.units[name]["wounds"], bleeds)
        return "kill" in row or "destroy" in row

    def table(self, name, table, total, bleeds):
        rows = self.figures[name].type["tables"].get(table, [])
        row = [[], *(effects for least, effects in rows if total >= least)][-1]
        for effect in row:
            self.effect(name, effect, bleeds)
        return row

    def effect(self, name, effect, bleeds=True):
        unit, (kind, _, what) = self.units[name], effect.partition(" ")
        if kind == "wound":
            unit["wounds"] += int(what)
        elif kind == "kill":
            self.dead[name] += 1
            unit["wounds"] //= 2
        elif kind == "destroy":
            self.dead[name] += unit["models"]
        elif kind == "shaken":
            self.rattled.add(name)
        elif kind == "burn":
            unit["burning"] += not self.has(name, "immune fire")
        elif kind in ("acid", "minor_acid"):
            unit[kind] += not self.has(name, "immune acid")
        elif kind == "poison":
            if self.has(name, "biological") and not self.has(name, "immune poison"):
                unit["poison"] = sorted([*unit["poison"], int(what[1:])], reverse=True)
        elif kind == "bleed":
            unit["bleeding"] = sorted(unit["bleeding"] + [int(what[1:])] * bleeds, reverse=True)
        else:
            sides, bonus = dice_of(what)
            total = self.die(7, name, 0, sides) + bonus - self.resist(name, kind)
            self.table(name, kind, total, bleeds)

    def put(self, h, text):
        kind, *numbers = text.split()
        numbers, kinds = [int(n.lstrip("d")) for n in numbers], self.markers.setdefault(h, {})
        if (old := kinds.get(kind)) is None:
            kinds[kind] = [2, *numbers]
        elif kind == "poison_cloud":
            kinds[kind] = [old[0] + 1, max(1, min(old[1], numbers[0]) - 1), max(old[2], numbers[1])]
        else:
            kinds[kind] = [old[0] + 1, *map(min, old[1:], numbers)]
        if kind == "fire":
            self.put(h, "smoke")

    def feel(self, name, only=None):
        h, air = self.place(name)
        for kind, marker in self.markers.get(h, {}).items():
            if air or kind in self.felt[name] or (only is not None and kind not in only):
                continue
            self.felt[name].add(kind)
            if kind == "fire" and self.die(11, name, 0) >= 5:
                self.effect(name, "burn")
            elif kind == "acid_cloud" and self.die(11, name, 1) >= marker[1]:
                self.effect(name, "minor_acid")
            elif kind == "major_acid_cloud" and self.die(11, name, 2) >= marker[1]:
                self.effect(name, "acid")
            elif kind == "poison_cloud":
                if self.has(name, "immune poison", "immune poison_cloud"):
                    continue
                for model in range(self.units[name]["models"]):
                    if self.die(11, name, 4 + model) >= marker[1]:
                        self.effect(name, f"poison d{marker[2]}")
                choked = self.die(11, name, 3, marker[2]) > marker[1] + self.resist(name, "poison")
                if choked and self.has(name, "biological", "crewed"):
                    self.rattled.add(name)

    def agony(self):
        before = copy.deepcopy(self.units)
        for name in self.drawn():
            unit, had, rolled = self.units[name], before[name], iter(range(10**6))

            def roll(sides=6, name=name, rolled=rolled):
                return self.die(12, name, next(rolled), sides)

            if self.step == 6:
                self.terrify(name)
            elif self.step == 7:
                unit["wounds"] += had["acid"]
                for _ in range(had["minor_acid"]):
                    bites = roll() - self.resist(name, "acid") >= 3
                    unit["wounds" if bites else "minor_acid"] += 1 if bites else -1
            elif self.step == 8:
                for _ in range(had["acid"]):
                    weakened = self.acid(name, roll)
                    unit["acid"] -= weakened > 0
                    unit["minor_acid"] += weakened == 1
            elif self.step == 9:
                for _ in range(had["burning"]):
                    amount = roll() - self.resist(name, "fire")
                    self.suffer(name, amount)
                    unit["burning"] -= amount <= 2
                for sides in had["poison"]:
                    unit["poison"].remove(sides)
                    if not self.suffer(name, roll(sides) - self.resist(name, "poison")):
                        unit["poison"] += [sides - 2] * (sides > 4)
                unit["poison"].sort(reverse=True)
            else:
                for sides in had["bleeding"]:
                    if (amount := roll(sides)) == 1 or self.suffer(name, amount, False):
                        unit["bleeding"].remove(sides)
        if self.step == 10:
            for h, kinds in self.markers.items():
                if "fire" in kinds:
                    kinds["fire"][0] -= 1
                    self.terrain[h] = self.terrain[h].replace("forest", "rough")
            self.sweep_markers()

    def terrify(self, name):
        terrors = [trait.split() for trait in self.traits(name) if trait.startswith("terror ")]
        if terrors and not self.units[name]["hidden"]:
            sides, reach = max((int(die[1:]), int(reach)) for _, reach, die in terrors)
            for other in self.enemies(name):
                if distance(self.units[name]["at"], self.units[other]["at"]) <= reach:
                    self.effect(other, f"psychic d{sides}")

    def acid(self, name, roll):
        unit, total = self.units[name], roll() - self.resist(name, "acid")
        if total == 2:
            for other in self.units:
                if other != name and self.place(other) == self.place(name):
                    self.effect(other, "minor_acid")
        elif total == 3:
            self.put(unit["at"], "poison_cloud 4 d4")
        elif total == 4:
            unit["corroded"] += 1
        elif total == 5:
            self.effect(name, "burn")
        elif total >= 6:
            unit["wounds"] += 1
            return self.acid(name, roll) + self.acid(name, roll) if self.rolls_on else 0
        return int(total <= 1)

    # Movement.

    def slot(self, name, slot):
        """Carry out a unit's slot, and give the hex that it steps to and whether it has `Rev`."""
        unit, (order, _, heading, shaken) = self.units[name], self.orders[name]
        order, heading = (shaken, None) if unit["shaken"] else (order, heading)
        slots, here, step = [part.split(",") for part in order.split("+")], unit["at"], None
        enemies = [self.units[other]["at"] for other in self.enemies(name)]
        nearest = min(enemies, key=lambda h: distance(here, h), default=None)
        for place, action in enumerate(slots[slot]):
            later = slots[slot][place + 1 :] + [a for rest in slots[slot + 1 :] for a in rest]
            air, facing = is_flying(unit["speed"]), unit["facing"]
            ways = sorted(NAMES, key=lambda way: self.foremost(facing, DIRECTIONS[way]))[::-1]
            open_ = [way for way in ways if self.is_open(name, moved(here, way), air)]
            if action in ("F", "Rev"):
                step = moved(here, turned(facing, 3 * (action == "Rev")))
            elif action in ("L", "R"):
                unit["facing"] = turned(facing, 1 if action == "R" else -1)
            elif action == "360" and heading and "F" in later:
                unit["facing"] = heading
            elif action == "360" and enemies:
                unit["facing"] = next(way for way in ways if way in directions_to(here, nearest))
            elif action == "Chase" and enemies and open_:
                way = min(open_, key=lambda way: distance(moved(here, way), nearest))
                if distance(moved(here, way), nearest) < distance(here, nearest):
                    unit["facing"], step = way, moved(here, way)
            elif action == "Flee" and enemies and open_:
                far = {way: min(distance(moved(here, way), h) for h in enemies) for way in open_}
                pick = min if max(far.values()) < distance(here, nearest) else max
                unit["facing"] = pick(open_, key=far.get)
                step = moved(here, unit["facing"])
            elif action in ("A", "B"):
                scale, base = ["still", "slow", "fast"], unit["speed"].removesuffix("_fly")
                if base in scale:
                    level = min(2, max(0, scale.index(base) + (1 if action == "A" else -1)))
                    unit["speed"] = scale[level] + "_fly" * air
            elif action[0] in "AB":
                unit["speed"] = action[2:-1]
        return step, "Rev" in slots[slot]

    def pays(self, name, h):
        unit = self.units[name]
        here, there = self.terrain[unit["at"]], self.terrain[h]
        if here == "swamp" and self.has(name, "tracked", "wheeled") and self.die(10, name, 0) <= 2:
            return False
        cost = 1 + (there in ("rough", "ruins", "building")) + self.smoky(h)
        cost += there == "forest" and self.has(name, "vehicle")
        cost += HEIGHT.get(there, 0) > HEIGHT.get(here, 0)
        cost += {"large": 1, "huge": 2}.get(self.figures[name].size, 0) * (here == "swamp")
        tokens = unit["entering"][1] if unit["entering"] and unit["entering"][0] == h else 0
        unit["entering"] = [h, tokens + 1]
        return tokens + 1 >= cost

    def movement(self, slot):
        origin = {name: self.place(name) for name in self.units}
        old = {name: unit["speed"] for name, unit in self.units.items()}
        bound, reverses, seats = {}, {}, lambda names: {self.seat(name) for name in names}
        for name, unit in self.units.items():
            step, reverses[name] = self.slot(name, slot)
            air, flew = is_flying(unit["speed"]), origin[name][1]
            goes = step and self.is_open(name, step, air) and (air or flew or self.pays(name, step))
            h = step if goes else unit["at"]
            if flew and self.closed(name, h, air):
                unit["speed"], air = old[name], True
            if (h, air) != origin[name]:
                bound[name], unit["entering"] = (h, air), None

        def relayer(name):
            if self.place(name)[1] != origin[name][1]:
                self.units[name]["speed"] = old[name]

        def stop(names):
            for name in names:
                del bound[name]
                relayer(name)

        def groups(names):
            found = defaultdict(list)
            for name in self.drawn(names):
                found[bound.get(name, origin[name])].append(name)
            return found.values()

        def meet(a, b):
            return self.seat(a) != self.seat(b) and (bound[a], bound[b]) == (origin[b], origin[a])

        held = [a for a in bound if self.seat(a) != self.senior and any(meet(a, b) for b in bound)]
        stop(held)
        while bouncing := [
            name
            for group in groups(self.units)
            if len(seats(group)) == 1 and not self.fit(group)
            for name in group
            if name in bound
        ]:
            stop(bouncing)
            self.rattled.update(bouncing)
        for name, (h, _) in bound.items():
            self.arrive(name, h)
        displaced, withdrawn, self.sector = set(), set(), {}
        for group in [group for group in groups(self.units) if len(seats(group)) == 2]:
            dice = [0, 0]
            for name in group:
                unit = self.units[name]
                unit["hidden"] = False
                comers = [n for n in group if n in bound and self.seat(n) != self.seat(name)]
                self.sector[name] = self.facing_sector(name, [origin[n][0] for n in comers])
                if name in bound or name in held:
                    self.sector[name] = 3 * reverses[name]
                dice[self.seat(name)] += len(self.assault_dice(name, "dice"))
            for name in group:
                least = number(self.traits(name), "retreat", min, 7)
                if dice[self.seat(name)] < max(dice) and self.die(10, name, 1) >= least:
                    withdrawn.add(name)
        for name in self.drawn(self.units.keys() - withdrawn):
            self.feel(name)
        for group in groups(self.units.keys() - withdrawn):
            if len(seats(group)) == 2:
                winner = self.assault(group)
                displaced.update(name for name in group if self.seat(name) != winner)
            if not self.fit(left := [name for name in group if name not in displaced]):
                self.rattled.update(left)
                displaced.update(name for name in left if name in bound)
        waiting = [(name, True) for name in self.drawn(displaced | withdrawn)]
        for name, _ in waiting:
            relayer(name)
            if name in withdrawn and self.units[name]["speed"] in ("still", "still_fly"):
                self.units[name]["speed"] = self.units[name]["speed"].replace("still", "slow")
        while waiting:
            name, is_first = waiting.pop(0)
            wanted = origin[name][0] if is_first and name in bound else None
            away = {name, *(other for other, _ in waiting)}
            pushed = self.retreat(name, wanted, self.drawn(self.units.keys() - away), is_first)
            waiting[:0] = [(other, False) for other in pushed]
        for name in self.drawn():
            self.feel(name)

    def arrive(self, name, h):
        if h != self.units[name]["at"]:
            self.units[name]["at"], self.felt[name] = h, set()

    def facing_sector(self, name, hexes):
        return min((min(n, 6 - n) for h in hexes for n in sectors(self.units[name], h)), default=0)

    def retreat(self, name, wanted, present, may_fight):
        unit, (battle, air), pushed = self.units[name], self.place(name), []
        facing, unit["entering"] = unit["facing"], None
        wanted = wanted or moved(battle, turned(facing, 3))
        free = [h for h in self.terrain if self.free(name, h, air, present)]
        free.sort(key=lambda h: self.foremost(facing, offset(battle, h)), reverse=True)
        beside = [h for h in free if distance(h, battle) == 1]
        h = wanted if wanted in free else min(beside, key=lambda h: distance(h, wanted), default="")
        holders = [other for other in present if self.place(other) == (wanted, air)]
        hostile = holders and self.seat(holders[0]) != self.seat(name)
        if not h and may_fight and hostile and self.is_open(name, wanted, air):
            self.sector[name] = 0
            for other in holders:
                self.sector[other] = self.facing_sector(other, [battle])
            for other in (name, *holders):
                self.units[other]["hidden"] = False
            if self.assault(self.drawn([name, *holders])) == self.seat(name):
                h, pushed = wanted, holders
        h = h or min(
            (h for h in free if h != battle), key=lambda h: distance(h, battle), default=""
        )
        if not h:
            del self.units[name]
            return []
        self.arrive(name, h)
        unit["facing"] = max(
            (turned(facing, steps) for steps in (0, 1, -1, 3)),
            key=lambda way: (
                dot(DIRECTIONS[way], offset(h, battle)),
                self.foremost(facing, DIRECTIONS[way]),
            ),
        )
        return pushed

    # Assault.

    def assault_dice(self, name, kind):
        """List the model of each die."""
        assaults = self.figures[name].assaults[: self.units[name]["models"]]
        counts = [of_four(assault[kind], self.sector[name]) for assault in assaults]
        return [model for model, count in enumerate(counts) for _ in range(count)]

    def assault(self, group):
        fighters, hits, deflections, feared = ([], []), ([], []), [0, 0], set()
        for name in group:
            if sides := number(self.traits(name), "fear"):
                feared.add(1 - self.seat(name))
                for other in group:
                    if self.seat(other) != self.seat(name):
                        self.effect(other, f"psychic d{sides}")
        for name in sorted(group, key=lambda name: -self.figures[name].points):
            if self.fit([name, *fighters[seat := self.seat(name)]]):
                fighters[seat].append(name)
                assaults, dice = self.figures[name].assaults, self.assault_dice(name, "dice")
                if seat in feared and (self.units[name]["shaken"] or name in self.rattled):
                    dice = dice[: len(dice) // 2]
                for i, model in enumerate(dice):
                    if self.die(8, name, i) >= assaults[model]["on"]:
                        hits[seat].append((name, model, assaults[model]))
                for i, model in enumerate(self.assault_dice(name, "deflect")):
                    deflections[seat] += self.die(9, name, i) >= assaults[model]["deflect_on"]
        left = [max(0, len(hits[seat]) - deflections[1 - seat]) for seat in (0, 1)]
        winner = self.senior if left[0] == left[1] else int(left[1] > left[0])
        for seat in (0, 1):
            ranked = sorted(
                hits[seat],
                key=lambda h: (-sum(dice_of(h[2]["damage"])), -h[2]["ap"], group.index(h[0]), h[1]),
            )
            ranked = ranked[: left[seat]] if seat == winner else ranked[len(ranked) - left[seat] :]
            targets, dealt = fighters[1 - seat], {}
            if seat != winner:
                targets = sorted(self.drawn(targets), key=lambda n: -self.fighting_armour(n))
            for name in targets:
                models = self.units[name]["models"]
                dealt[name], ranked = ranked[:models], ranked[models:]
            dealt[targets[0]] += ranked
            for name, blows in dealt.items():
                self.strike(name, blows)
        return winner

    def fighting_armour(self, name):
        return self.armour(name, [self.sector[name]])

    def strike(self, name, blows):
        wiles = [number(self.figures[n].traits[model], "cunning", min) for n, model, _ in blows]
        cunning = [place for place, wile in enumerate(wiles) if wile]
        if cunning and "light" in self.figures[name].type["tables"]:
            least = min(filter(None, wiles))
            spent = cunning[len(cunning) % least :]
            blows = [blow for place, blow in enumerate(blows) if place not in spent]
            for _ in range(len(cunning) // least):
                self.effect(name, "light d6")
        models = self.units[name]["models"]
        for place, (_, model, assault) in enumerate(blows[:models]):
            saving = self.armour_dice(assault, self.fighting_armour(name), 0)
            self.hit(name, assault, model, saving, len(blows[models:]) * (place == 0))
