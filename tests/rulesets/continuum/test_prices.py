import pytest
from building import cost, entry, priced
from hypothesis import given
from hypothesis import strategies as st
from rulesets.continuum.ships import FORE, PACKS, pc, some


def test_the_books_heavy_cruiser():
    report = priced("continuum/continuum-design-example")
    assert (report.totals.mass_used, report.totals.points, report.totals.cpv) == (86, 294, 282)
    assert not report.findings


@pytest.mark.parametrize(
    ("frame", "key", "mass", "points"),
    [
        ({"hull": 11, "hull_rows": 3}, "hull", 11, 33),
        ({"hull": 4, "hull_rows": 3}, "hull", 4, 12),
        ({"hull": 3, "hull_rows": 3}, "hull", 3, 6),
        ({"hull": 11}, "hull", 11, 22),
        ({"hull": 11, "hull_rows": 5}, "hull", 11, 17),
        ({"hull": 11, "hull_rows": 6}, "hull", 11, 11),
        ({"armour": [1, 1, 1, 1, 1]}, "armour", 5, 30),
        ({"armour": [4, 0], "regenerative_armour": [1, 3]}, "armour", 4, 8),
        ({"armour": [4, 0], "regenerative_armour": [1, 3]}, "regenerative-armour", 4, 22),
        ({"stealth": 1}, "stealth-hull", 0, 20),
        ({"stealth": 2, "armour": [2], "regenerative_armour": [0, 3]}, "stealth-hull", 0, 60),
        ({"thrust": 0}, "drive", 0, 0),
        ({"mass": 90, "thrust": 7}, "drive", 32, 64),
        ({"mass": 4, "thrust": 2, "drive": "advanced"}, "drive", 1, 3),
        ({"mass": 85}, "ftl", 9, 18),
        ({"ftl": "advanced"}, "ftl", 10, 30),
        ({"ftl": "none"}, "ftl", 0, 0),
        ({"streamlining": "partial"}, "streamlining", 5, 10),
        ({"streamlining": "full"}, "streamlining", 10, 20),
    ],
)
def test_frame_prices(frame, key, mass, points):
    assert cost(pc(**frame), key) == (mass, points)


@pytest.mark.parametrize(
    ("key", "values", "mass", "points"),
    [
        ("fire-control", {}, 1, 4),
        ("advanced-fire-control", {}, 1, 5),
        ("adfc", {}, 2, 8),
        ("advanced-adfc", {}, 2, 10),
        ("pds", {}, 1, 3),
        ("scattergun", {}, 1, 5),
        ("grapeshot", {}, 1, 4),
        ("screen", {}, 5, 15),
        ("advanced-screen", {"count": 2}, 16, 64),
        ("area-screen", {}, 20, 70),
        ("advanced-area-screen", {}, 30, 105),
        ("stealth-field", {}, 5, 30),
        ("holofield", {}, 10, 50),
        ("ecm", {}, 1, 3),
        ("area-ecm", {}, 2, 6),
        ("cloaking-device", {}, 1, 50),
        ("cloaking-field", {}, 1, 100),
        ("tuffley-cloak", {}, 10, 100),
        ("suicide-charge", {}, 1, 5),
        ("enhanced-sensors", {}, 2, 8),
        ("superior-sensors", {}, 4, 16),
        ("weasel-emitter", {}, 2, 8),
        ("weasel-emitter", {"signature": "capital"}, 4, 16),
        ("minelayer", {}, 4, 10),
        ("minelayer", {"mines": 5}, 7, 16),
        ("minesweeper", {}, 5, 15),
        ("ortillery", {}, 3, 9),
        ("damage-control-party", {}, 0, 5),
        ("marines", {}, 0, 5),
        ("cargo-hold", {"size": 7}, 7, 0),
        ("passenger-berth", {"size": 7}, 7, 0),
        ("troop-berth", {"size": 7}, 7, 0),
        ("science-lab", {"size": 7}, 7, 0),
        ("boat-bay", {"size": 7}, 7, 0),
        ("tender-bay", {"size": 7}, 7, 21),
        ("tug-drive", {"size": 22}, 22, 44),
        ("hangar", {}, 9, 27),
        ("launch-tube", {}, 3, 9),
        ("launch-tube", {"catapult": True}, 3, 10),
        ("fighter-rack", {}, 6, 6),
        ("gunboat-rack", {}, 18, 0),
        ("ftl-gunboats", {"boats": ["beam"]}, 0, 0),
        ("salvo-magazine", {"size": 7, "extended": 1}, 7, 21),
        ("boarding-torpedo-magazine", {"size": 1}, 1, 3),
        ("spinal-beam", {}, 8, 32),
        ("spinal-plasma", {"mount": "medium"}, 16, 64),
        ("spinal-singularity", {"mount": "large"}, 32, 160),
        ("nova-cannon", {}, 20, 60),
        ("wave-gun", {}, 12, 36),
        ("reflex-field", {}, 10, 60),
        ("jump-gate", {"transfer": 4}, 1, 2),
        ("jump-gate", {"transfer": 85}, 9, 18),
        ("portal", {"transfer": 50}, 50, 100),
        ("shipyard", {"size": 30}, 30, 60),
        ("vapour-shroud", {}, 5, 15),
        ("antimatter-torpedo", {}, 2, 8),
        ("compact-superior-sensors", {}, 2, 30),
        ("age-penalty", {"size": 3}, 3, 0),
    ],
)
def test_systems_without_arcs(key, values, mass, points):
    report = pc(entry(key, **values))
    assert cost(report, key) == (mass, points)
    assert report.legal


@pytest.mark.parametrize(
    ("systems", "settings", "mass", "points"),
    [
        (["screen"], {"mass": 20}, 1, 3),
        ([some("screen", 2)], {"mass": 50}, 6, 18),
        ([some("area-screen", 2)], {"mass": 50}, 30, 106),
        (["advanced-area-screen"], {"mass": 50}, 20, 70),
        (["cloaking-device"], {"mass": 45}, 1, 23),
        ([entry("tug-drive", size=4)], {"ftl": "advanced"}, 4, 12),
        ([some("hangar", 2), "launch-tube"], {}, 12, 36),
        (["hangar"], {"options": ["hangar-criticals"]}, 9, 18),
        (["fighter-rack"], {"options": ["hangar-criticals"]}, 6, 6),
        (["adfc"], {"options": ["massless-adfc"], "mass": 21}, 0, 8),
        (["adfc"], {"options": ["massless-adfc"], "mass": 20}, 2, 8),
        (["advanced-adfc"], {"options": ["massless-adfc"]}, 2, 10),
        ([entry("phaser", class_=2, arcs=FORE), "advanced-fire-control"], {}, 4, 24),
        *(
            ([entry("pulse-torpedo", range=reach, arcs=["F"])], {"options": ["overload-torpedoes"]}, *price)
            for reach, *price in [("standard", 4, 16), ("long", 8, 32), ("short", 2, 6), ("variable", 8, 40)]
        ),
        (["precision-fire-control"], {"options": ["precision-fire"]}, 2, 8),
        (["missile-rack"], {"options": ["mt-missiles", "shell-armour"]}, 2, 6),
        (["x-battery"], {"options": ["x-batteries", "engine-overload"], "thrust": 2}, 2, 8),
    ],
)
def test_prices_that_depend_on_the_ship_or_a_pack(systems, settings, mass, points):
    report = pc(*systems, **settings)
    assert cost(report, report.design.systems[0].system) == (mass, points)
    assert report.legal


WINGS = {
    6: "assault-shuttle",
    18: "standard interceptor light light-interceptor",
    24: "attack missile light-attack light-missile",
    30: "multi-role kinetic",
    36: "torpedo mkp",
    42: "graser plasma",
}


@pytest.mark.parametrize(
    ("fighters", "mods", "points", "surcharge"),
    [
        *((kind, [], points, 30) for points, kinds in WINGS.items() for kind in kinds.split()),
        ("standard", ["fast"], 24, 30),
        ("standard", ["long-range"], 24, 42),
        ("standard", ["heavy"], 36, 30),
        ("light", ["ftl"], 24, 30),
        ("attack", ["robot"], 18, 30),
    ],
)
def test_wings(fighters, mods, points, surcharge):
    empty = pc("hangar").totals
    report = pc(entry("hangar", fighters=fighters, mods=mods), options=["kinetic-fighters"])
    assert report.legal
    assert (report.totals.points, report.totals.loads) == (empty.points, points)
    assert report.totals.cpv == empty.cpv + points + surcharge


BOATS = {
    9: "beam plasma graser needle point-defence",
    12: "pulse-torpedo submunition k-gun missile rocket ads",
    15: "gatling mkp scatterpack plasma-bomber",
}


@pytest.mark.parametrize(
    ("key", "values", "points"),
    [
        *(
            ("gunboat-rack", {"boats": [kind]}, each)
            for each, kinds in BOATS.items()
            for kind in kinds.split()
        ),
        ("gunboat-rack", {"protection": "heavy"}, 0),
        ("gunboat-rack", {"boats": ["beam"] * 6, "protection": "heavy"}, 66),
        ("gunboat-rack", {"boats": ["beam", "mkp"], "protection": "screened", "ecm": 3}, 54),
        ("ftl-gunboats", {"boats": ["beam"] * 6}, 60),
    ],
)
def test_gunboats_cost_the_same_in_npv_and_cpv(key, values, points):
    totals = pc(entry(key, **values)).totals
    assert (totals.loads, totals.cpv) == (points, 140 + points)


@pytest.mark.parametrize(
    ("systems", "cpv"),
    [
        (["hangar"], 83 + 9),
        (["hangar", entry("launch-tube", catapult=True)], 83 + 9),
        (["fighter-rack"], 88 + 6),
        ([entry("tender-bay", size=10)], 81 + 30),
        *(
            ([entry(key, size=10)], 81)
            for key in ("cargo-hold", "passenger-berth", "troop-berth", "science-lab", "boat-bay")
        ),
    ],
)
def test_cpv_takes_bays_off_the_hull(systems, cpv):
    assert pc(*systems, options=[*PACKS, "hangar-criticals"]).totals.cpv == cpv + 20 + 20


def test_a_flaw_discounts_the_ship_once_and_never_its_loads():
    totals = pc(entry("hangar", fighters="standard"), flawed=True).totals
    assert (totals.points, totals.loads, totals.cpv) == (134, 18, 106 + 48)  # from 167 and 132
    assert pc(mass=59, flawed=True).totals == pc(mass=59).totals


@given(st.integers(60, 300), st.integers(0, 8), st.integers(0, 9))
def test_a_flawed_ship_costs_four_fifths_rounded_up(mass, thrust, armour):
    frame = {"mass": mass, "thrust": thrust, "armour": [armour]}
    assert 0 <= 5 * pc(flawed=True, **frame).totals.points - 4 * pc(**frame).totals.points < 5
