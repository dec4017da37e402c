"""Whether Steampunk Fantasy's prices can be trusted: ./lab dev python benchmarks/prices.py"""

from steampunk import sample

import nukes_lab as nl
from nukes_lab._analysis.intervals import percent
from nukes_lab._games.steampunk.analyses.prices import worth

GAMES, FRESH, SEED = 6_000, 2_000, 7
# A type whose listed price is about right, so that halving and doubling both make it wrong.
PLANTED = "gyrocopter"


def prices(source):
    return nl.steampunk.prices(source, "greedy", GAMES, seed=SEED, progress=False)


def planted():
    """Give one type another price, or a twin with another price, and see what is found."""
    own = sample("foundry-and-grove").scenario
    ip = own.types[PLANTED].cost.ip
    twin = {"twin": own.types["strider"].replace(cost={"ip": 3})}
    cases = {
        "halved": (own.with_figure(f"types.{PLANTED}.cost.ip", ip // 2), [PLANTED]),
        "doubled": (own.with_figure(f"types.{PLANTED}.cost.ip", ip * 2), [PLANTED]),
        "with a twin": (own.replace(types={**own.types, **twin}), [PLANTED, "strider", "twin"]),
    }
    print("| Catalogue | Type | Listed | Found | Verdict |")
    for name, (scenario, kinds) in cases.items():
        table = prices(scenario).table.query("kind == 'unit'").set_index("item")
        for kind, row in table.loc[kinds].iterrows():
            print(
                f"| {name} | {kind} | {row['listed']} | {worth(row)} | {row['verdict']} |",
                flush=True,
            )


def evened():
    print("| Scenario | Worst tilt, old | New | Seat 0, before | After | After, with search |")
    for name in ("foundry-and-grove", "iron-and-horde", "tank-duel"):
        found = prices(sample(name))
        new = nl.steampunk.reprice(found, "greedy", FRESH, seed=SEED, progress=False)
        cells = []
        for _, rows in new.table.groupby("prices", sort=False):
            worst = rows.loc[(rows["share"] - 0.5).abs().idxmax()]
            cells.append(f"{worst['item']}, {percent(worst)} of {worst['games']}")
        trials = (
            (sample(name), "greedy", FRESH),
            (new.setup, "greedy", FRESH),
            (new.setup, "search", 300),
        )
        for setup, player, games in trials:
            results = nl.simulate(setup, player, games, SEED + 1, progress=False)
            cells.append(percent(nl.advantage(results).by_home.iloc[0]))
        print(f"| {name} | {' | '.join(cells)} |", found, new, sep="\n", flush=True)


if __name__ == "__main__":
    planted()
    evened()
