import pytest
from building import codes, cost, entry, priced, ship
from hypothesis import given
from hypothesis import strategies as st

from shipyard.advice.conversion import convert
from shipyard.catalog.shelf import Shelf
from shipyard.files.pricing import price_design
from shipyard.model.design import Design
from shipyard.model.fleet import Fleet
from shipyard.rules.fleet import evaluate_fleet
from shipyard.rules.trial import tried
from shipyard.rules.words import words

ARCS = ["FP", "F", "FS", "AS", "A", "AP"]
FORE = ARCS[:3]
PACKS = [
    "super-weapons",
    "installations",
    "phalon",
    "star-ranger",
    "catapults",
    "multi-stage",
    "flawed-design",
]
EVERY_PACK = Shelf().ruleset("continuum", Shelf().packs("continuum"))


def pc(*systems, options=PACKS, **frame):
    return ship(*systems, rules="continuum", options=options, **{"mass": 100, "hull": 10, **frame})


def some(system, count):
    return entry(system, count=count)


def kgun(class_, **values):
    return entry("k-gun", class_=class_, **{"arcs": ["F"] if class_ > 1 else ARCS, **values})


def turret(*weapons, arcs=FORE, **values):
    return entry("turret", arcs=arcs, weapons=list(weapons), **values)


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


BEAMS = "beam rocket-cannon"
BEAM_LIKE = "emp-projector transporter-beam gravitic-gun"
PLASMA_LIKE = "plasma-cannon graser phaser"
# Ids, values, the mass for 1 to 6 adjacent arcs, and the points a mass.
MOUNTS = [
    (f"{BEAMS} {BEAM_LIKE}", {"class": 1}, "- - - - - 1", 3),
    (f"{BEAMS} {BEAM_LIKE}", {"class": 2}, "- - 2 - - 3", 3),
    (f"{BEAMS} {BEAM_LIKE}", {"class": 3}, "4 5 6 7 8 9", 3),
    (f"{BEAMS} {BEAM_LIKE}", {"class": 4}, "8 10 12 14 16 18", 3),
    (BEAMS, {"class": 5}, "16 20 24 28 32 36", 3),
    (BEAMS, {"class": 6}, "32 40 48 56 64 72", 3),
    (PLASMA_LIKE, {"class": 1}, "- - 1 - - 2", 3),
    (PLASMA_LIKE, {"class": 2}, "- - 4 - - 6", 3),
    (PLASMA_LIKE, {"class": 3}, "8 10 12 14 16 18", 3),
    (PLASMA_LIKE, {"class": 4}, "16 20 24 28 32 36", 3),
    ("heavy-graser", {"class": 1}, "2 - 3 - - 4", 3),
    ("heavy-graser", {"class": 2}, "9 12 15 18 21 24", 3),
    ("heavy-graser", {"class": 3}, "24 30 36 42 48 54", 3),
    ("heavy-graser", {"class": 1, "high_intensity": True}, "2 - 3 - - 4", 4),
    ("gatling-battery twin-particle-array meson-projector", {}, "2 - 3 - - 4", 4),
    ("pulser", {"range": "long"}, "2 - 3 - - 4", 5),
    ("needle-beam", {}, "- 2 3 - - -", 3),
    ("needle-beam", {"class": 2}, "4 6 8 - - -", 3),
    ("needle-beam", {"class": 3}, "8 12 16 - - -", 3),
    ("needle-beam", {"class": 4}, "16 24 32 - - -", 3),
    ("pulse-torpedo", {}, "4 5 6 - - -", 3),
    ("pulse-torpedo", {"range": "short"}, "2 3 3 - - -", 3),
    ("pulse-torpedo", {"range": "long"}, "8 10 12 - - -", 3),
    ("pulse-torpedo", {"range": "variable"}, "8 10 12 - - -", 5),
    ("k-gun", {"class": 1}, "- - - - - 2", 4),
    ("k-gun", {"class": 1, "range": "short"}, "- - - - - 1.5", 4),
    ("k-gun", {"class": 1, "range": "long"}, "- - - - - 4", 4),
    ("k-gun", {"class": 2}, "3 4 - - - -", 4),
    ("k-gun", {"class": 2, "range": "short"}, "2 2 - - - -", 4),
    ("k-gun", {"class": 2, "range": "long"}, "6 8 - - - -", 4),
    ("k-gun", {"class": 7}, "17 - - - - -", 4),
    ("k-gun", {"class": 3, "range": "short"}, "3 - - - - -", 4),
    ("k-gun", {"class": 4, "range": "long"}, "16 - - - - -", 4),
    ("mkp", {}, "1 - - - - -", 4),
    ("submunition-pack rocket-pod", {}, "- - 1 - - -", 3),
    ("fusion-array", {"mode": "flare"}, "3 4 5 - - -", 3),
    ("boarding-torpedo-launcher heavy-missile", {}, "- - 2 - - -", 3),
    ("plasma-bolt-launcher", {"class": 1}, "3 4 5 - - -", 3),
    ("plasma-bolt-launcher", {"class": 6}, "18 24 30 - - -", 3),
    ("ads", {}, "- - 2 - - 3", 3),
    ("salvo-launcher", {}, "- - 3 - - -", 3),
    ("salvo-rack", {}, "- - 4 - - -", 3),
    ("salvo-rack", {"range": "extended"}, "- - 5 - - -", 3),
    ("salvo-rack", {"stages": 2}, "- - 6 - - -", 4),
    ("heavy-missile", {"range": "extended"}, "- - 3 - - -", 3),
    ("heavy-missile", {"stages": 2}, "- - 4 - - -", 3),
    ("antimatter-missile", {}, "- - 2 - - -", 5),
    ("hdc", {"class": 2}, "12 - - - - -", 3),
]


@pytest.mark.parametrize(
    ("key", "values", "masses", "rate"), [(key, *row) for keys, *row in MOUNTS for key in keys.split()]
)
def test_weapons_by_their_number_of_arcs(key, values, masses, rate):
    for count, mass in enumerate(masses.split(), 1):
        report = pc(entry(key, arcs=ARCS[:count], **values))
        assert ("bad-arcs" in codes(report)) == (mass == "-")
        assert report.totals
        if mass != "-":
            assert cost(report, key) == (float(mass), rate * float(mass) + 2 * (key == "phaser"))


@pytest.mark.parametrize("side", [["FP", "AP"], ["AS", "FS"]])
@pytest.mark.parametrize(
    ("key", "values", "price"),
    [
        ("beam", {"class": 2}, (1, 3)),
        ("gatling-battery", {}, (2.5, 10)),
        ("twin-particle-array", {}, (2.5, 10)),
    ],
)
def test_broadsides_are_for_alpha_orientation(key, values, price, side):
    fitted = entry(key, arcs=side, **values)
    assert cost(pc(fitted), key) == price
    assert pc(fitted).legal
    assert codes(pc(fitted, orientation="beta")) == {"bad-arcs"}


def test_other_weapons_have_no_broadside():
    for fitted in (entry("emp-projector", class_=2), entry("meson-projector"), entry("beam", class_=1)):
        assert codes(pc({**fitted, "arcs": ["FP", "AP"]})) == {"bad-arcs"}


def test_arcs_may_be_split_or_left_out_where_six_is_the_only_choice():
    assert pc(entry("beam", class_=2, arcs=["F", "AS", "AP"])).legal
    assert pc(*(entry(key, class_=1) for key in f"{BEAMS} {BEAM_LIKE} k-gun".split())).legal


@pytest.mark.parametrize(("arcs", "mass"), [(2, 2), (3, 2), (4, 3), (5, 4), (6, 5)])
def test_a_turret_is_priced_by_what_it_holds(arcs, mass):
    report = pc(turret(kgun(3, count=2), arcs=ARCS[:arcs], count=2))
    assert cost(report, "turret") == (2 * mass, 6 * mass)
    assert cost(report, "k-gun") == (20, 80)


def test_flak_adds_two_points():
    assert cost(pc(kgun(3, flak=True)), "k-gun") == (5, 22)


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


LAUNCHER = entry("salvo-launcher", arcs=FORE)
BOLT = entry("plasma-bolt-launcher", class_=1, arcs=["F"])
CATAPULT = entry("launch-tube", catapult=True)


def magazine(size=6, **values):
    return entry("salvo-magazine", size=size, **values)


def wing(fighters, *mods, system="hangar"):
    return entry(system, fighters=fighters, mods=list(mods))


# A finding's code, then a ship just inside its rule, and the change that puts it just outside.
LIMITS = [
    ("over-mass", {"hull": 90}, {"hull": 91}),
    ("weak-hull", {"mass": 64, "hull": 6}, {"mass": 65}),
    ("too-many-turrets", {"systems": [turret(entry("pds"), count=2)], "mass": 51}, {"mass": 50}),
    ("too-much-spinal", {"systems": ["nova-cannon", "wave-gun"]}, {"add": "spinal-beam"}),
    ("too-much-spinal", {"systems": [entry("spinal-plasma", mount="large")], "mass": 51}, {"mass": 50}),
    ("too-many-plasma-bolts", {"systems": [BOLT, BOLT]}, {"add": turret(BOLT)}),
    ("crew-overflow", {"systems": [some("marines", 3), some("damage-control-party", 2)]}, {"add": "marines"}),
    ("crew-overflow", {"systems": [some("marines", 3)]}, {"role": "merchant"}),
    ("crew-overflow", {"systems": [some("marines", 8), entry("troop-berth", size=1)]}, {"add": "marines"}),
    (
        "crew-overflow",
        {"systems": [some("damage-control-party", 9), entry("passenger-berth", size=1)]},
        {"add": "damage-control-party"},
    ),
    (
        "crew-overflow",
        {"systems": [some("marines", 5), entry("passenger-berth", size=9)]},
        {"add": "marines"},
    ),
    ("flawed-not-allowed", {"flawed": True, "mass": 60}, {"mass": 59}),
    ("flawed-not-allowed", {"flawed": True}, {"hull_rows": 3}),
    (
        "no-magazine",
        {"systems": [magazine(count=2), {**LAUNCHER, "magazine": 2}]},
        {"add": {**LAUNCHER, "magazine": 3}},
    ),
    (
        "no-magazine",
        {"systems": [magazine(), LAUNCHER]},
        {"add": entry("boarding-torpedo-launcher", arcs=FORE)},
    ),
    ("magazine-load", {"systems": [magazine(extended=2)]}, {"add": magazine(5, extended=2)}),
    ("magazine-load", {"systems": [magazine(stages=2)]}, {"add": magazine(extended=1, stages=2)}),
    ("mixed-screens", {"systems": ["screen", "advanced-area-screen"]}, {"add": "advanced-screen"}),
    ("too-much-stealth", {"systems": ["stealth-field"], "stealth": 1}, {"stealth": 2}),
    ("too-many-area-screens", {"systems": [some("area-screen", 2)]}, {"add": "advanced-area-screen"}),
    *(
        ("exclusive-field", {"systems": [alone, "ecm", "area-ecm"], "stealth": 1}, {"add": other})
        for alone in ("holofield", "cloaking-device")
        for other in [
            "screen",
            "advanced-screen",
            "area-screen",
            "advanced-area-screen",
            "stealth-field",
            "reflex-field",
            "holofield",
            "cloaking-device",
            "cloaking-field",
            "tuffley-cloak",
        ]
    ),
    ("all-or-none", {"systems": [CATAPULT, CATAPULT]}, {"add": "launch-tube"}),
    ("all-or-none", {"systems": [kgun(2, flak=True), kgun(1)]}, {"add": turret(kgun(3))}),
    ("capital-only", {"systems": ["nova-cannon"], "mass": 91}, {"mass": 90}),
    ("bad-wing", {"systems": [wing("light", "fast", "ftl", "robot")]}, {"add": wing("light", "heavy")}),
    ("bad-wing", {"systems": [wing("attack", "long-range")]}, {"add": wing("light-attack", "long-range")}),
    (
        "bad-wing",
        {"systems": ["fighter-rack", wing("standard", "robot", system="fighter-rack")]},
        {"add": wing("standard", system="fighter-rack")},
    ),
    ("bad-wing", {"systems": ["hangar"]}, {"add": wing("none", "fast")}),
    ("tug-without-ftl", {"systems": [entry("tug-drive", size=1)]}, {"ftl": "none"}),
    ("bad-installation", {"systems": [entry("shipyard", size=1)]}, {"thrust": 1}),
    ("bad-installation", {"systems": [entry("portal", transfer=1)]}, {"thrust": 1}),
    ("bad-installation", {"systems": [entry("jump-gate", transfer=1)]}, {"add": entry("portal", transfer=1)}),
    ("bad-installation", {"systems": [entry("jump-gate", transfer=110)], "hull": 11}, {"hull": 10}),
    ("bad-value", {"armour": [1] * 5}, {"armour": [1] * 6}),
    ("bad-value", {"regenerative_armour": [1] * 5}, {"regenerative_armour": [1] * 6}),
    ("bad-value", {"flawed": True}, {"options": []}),
    ("bad-value", {"systems": [CATAPULT]}, {"options": []}),
    ("bad-value", {"systems": [magazine(stages=2)]}, {"options": []}),
    ("bad-value", {"systems": [entry("heavy-missile", arcs=FORE, stages=2)]}, {"options": []}),
    ("bad-value", {}, {"add": entry("salvo-rack", arcs=FORE, range="extended", stages=2)}),
    ("bad-value", {}, {"add": kgun(1, flak=True)}),
    ("bad-arcs", {}, {"add": turret(entry("pds"), arcs=["F"])}),
]
ADVICE = [
    ("warning", "unused-mass", {"hull": 90}, {"hull": 89}),
    ("warning", "too-massive", {"mass": 300, "hull": 30}, {"mass": 301}),
    ("warning", "no-fire-control", {"systems": ["pds", entry("ads", arcs=FORE)]}, {"add": turret(kgun(2))}),
    ("warning", "no-fire-control", {"systems": [BOLT, "advanced-fire-control"]}, {"systems": [BOLT]}),
    ("warning", "idle-magazine", {"systems": [magazine(), LAUNCHER]}, {"add": magazine()}),
    ("warning", "idle-magazine", {}, {"add": entry("boarding-torpedo-magazine", size=2)}),
    (
        "warning",
        "unpaired-mount",
        {"systems": [kgun(1, range="short", count=2)]},
        {"add": kgun(1, range="short")},
    ),
    (
        "warning",
        "unpaired-mount",
        {"systems": [kgun(1)]},
        {"add": entry("gatling-battery", arcs=["FS", "AS"])},
    ),
    ("warning", "too-much-ecm", {"systems": [some("ecm", 3)]}, {"add": "area-ecm"}),
    ("note", "no-ftl", {}, {"ftl": "none"}),
    ("note", "spare-screens", {"systems": [some("screen", 2)]}, {"add": "screen"}),
    ("note", "empty-hangar", {"systems": [wing("standard")]}, {"add": "hangar"}),
]


def built(systems=(), add=None, **settings):
    return pc(*systems, *filter(None, [add]), **settings)


@pytest.mark.parametrize(("code", "inside", "change"), LIMITS)
def test_each_error_at_its_edge(code, inside, change):
    assert built(**inside).legal
    outside = built(**inside | change)
    assert codes(outside) == {code}
    assert outside.totals


@pytest.mark.parametrize(("severity", "code", "inside", "change"), ADVICE)
def test_each_warning_and_note_at_its_edge(severity, code, inside, change):
    assert code not in codes(built(**inside), severity)
    assert code in codes(built(**inside | change), severity)


@pytest.mark.parametrize(
    "fitted",
    [
        entry("beam", class_=7, arcs=["F"]),
        entry("gravitic-gun", class_=5, arcs=["F"]),
        entry("heavy-graser", class_=4, arcs=["F"]),
        entry("plasma-bolt-launcher", class_=7, arcs=["F"]),
        entry("heavy-missile", stages=3, arcs=FORE),
        entry("minelayer", mines=1),
        entry("gunboat-rack", boats=["beam"] * 7),
        entry("gunboat-rack", boats=["beam"], ecm=4),
        entry("ftl-gunboats", boats=[]),
        entry("spinal-beam", arcs=["F"]),
        magazine(1),
        wing("standard", "fast", "fast"),
        *(turret(entry(key)) for key in ("spinal-beam", "nova-cannon", "wave-gun", "turret", "screen")),
    ],
)
def test_values_that_the_book_does_not_list(fitted):
    assert codes(pc(fitted)) == {"bad-value"}


@pytest.mark.parametrize(
    ("frame", "rows", "stars", "stealth"),
    [
        ({"hull": 26, "mass": 86}, [7, 7, 6, 6], [6, 12, 18, 24, 26], []),
        ({"hull": 27, "hull_rows": 3, "stealth": 2}, [9, 9, 9], [6, 12, 18, 24, 27], [1, 3]),
        ({"hull": 11, "hull_rows": 6, "stealth": 1}, [2, 2, 2, 2, 2, 1], [3, 6, 9, 10, 11], [2]),
        ({"hull": 10, "role": "merchant"}, [3, 3, 2, 2], [5, 10], []),
    ],
)
def test_the_hull_track(frame, rows, stars, stealth):
    report = pc(**frame)
    card, scope = report.ruleset.catalog.card, report.scope
    assert (card.hull(scope), card.stars(scope)) == (rows, stars)
    assert card.thresholds(scope) == ["6", "5+", "4+", "3+", "2+"][: len(rows) - 1]
    assert [row for row, mark in enumerate(card.markers["stealth"].rows(scope), 1) if mark] == stealth


@pytest.mark.parametrize(
    ("fitted", "boxes"),
    [
        (wing("standard"), {"fighters": 6, "endurance": 6}),
        (wing("light-missile"), {"fighters": 8, "endurance": 4}),
        (wing("attack", "long-range"), {"fighters": 6, "endurance": 9}),
        (magazine(9, extended=1), {"standard": 3, "extended": 1}),
        (magazine(9, stages=2), {"standard": 2, "extended": 0}),
        (entry("boarding-torpedo-magazine", size=5), {"torpedoes": 5}),
        (entry("gunboat-rack", boats=["beam", "k-gun"]), {"boats": ["B", "K"]}),
    ],
)
def test_tracks(fitted, boxes):
    line = pc(fitted).lines[-1]
    assert {key: track.boxes(line.copies[0]) for key, track in line.system.tracks.items()} == boxes


def fleet(*reports, **settings):
    typed = {"rules": "continuum", "ships": [{"design": "a"}] * len(reports), **settings}
    return evaluate_fleet(Fleet.model_validate(typed), Shelf().ruleset("continuum"), reports)


def test_fleet_items():
    squadron = entry("ftl-gunboats", boats=["beam"] * 6, ecm=1)
    report = fleet(pc(), items=[entry("dummy-bogey"), squadron])
    assert (report.legal, report.total, report.cpv) == (True, 140 + 20 + 78, 140 + 20 + 78)
    assert codes(fleet(pc(), items=[some("dummy-bogey", 2)])) == {"too-many-bogeys"}


@pytest.mark.parametrize(
    ("berth", "rider", "errors"),
    [
        (entry("tug-drive", size=12), {"mass": 60}, set()),
        (entry("tug-drive", size=13), {"mass": 61}, {"bad-rider"}),
        (entry("tender-bay", size=30), {"mass": 20}, set()),
        (entry("tender-bay", size=30), {"mass": 20, "ftl": "standard"}, {"bad-rider"}),
        (entry("tender-bay", size=30), {"mass": 21}, {"no-room"}),
        (entry("boat-bay", size=30), {"mass": 20}, {"no-room"}),
    ],
)
def test_battleriders(berth, rider, errors):
    ships = [{"design": "a"}, {"design": "b", "carried_by": "1"}]
    assert codes(fleet(pc(berth), pc(**{"ftl": "none", **rider}), ships=ships)) == errors


def test_a_fleet_overloads_all_its_torpedoes_or_none():
    tube = entry("pulse-torpedo", arcs=["F"])
    plain, overloaded = pc(tube), pc(tube, options=["overload-torpedoes"])
    assert fleet(plain, plain).legal
    assert fleet(overloaded, overloaded, pc()).legal
    assert codes(fleet(plain, overloaded)) == {"all-or-none"}


@pytest.mark.parametrize(
    ("rules", "old", "new"),
    [
        ("fleet-book", entry("cloaking-field"), entry("tuffley-cloak")),
        ("fleet-book", entry("boat-bay", size=6), entry("tender-bay", size=6)),
        ("fleet-book", entry("needle-beam", arcs=["FP"]), entry("needle-beam", arcs="FP F")),
        ("fleet-book", entry("submunition-pack", arcs=["FS"]), entry("submunition-pack", arcs="F FS AS")),
        ("fleet-book", entry("hangar", fighters="fast"), wing("standard", "fast")),
        ("cross-dimensions", entry("submunition-pack"), entry("submunition-pack", arcs="FP F FS")),
        ("cross-dimensions", entry("scattergun"), entry("grapeshot")),
        (
            "cross-dimensions",
            entry("graser", class_=2, arcs=["F"]),
            entry("heavy-graser", class_=2, arcs=["F"], high_intensity=True),
        ),
    ],
)
def test_older_systems_become_their_equals(rules, old, new):
    before = ship(old, rules=rules, mass=100, hull=10)
    after = convert(before.design, "continuum", Shelf()).report
    line, expected = after.lines[-1], pc(new).lines[-1]
    assert (line.id, line.values, line.arcs) == (expected.id, expected.values, expected.arcs)
    assert after.legal
    assert after.totals.total == before.totals.total


def test_every_preset_is_legal():
    for preset in EVERY_PACK.catalog.presets.values():
        assert price_design(Design(rules="continuum", frame=preset.frame), Shelf()).legal


@pytest.mark.parametrize("key", EVERY_PACK.systems)
def test_every_system_has_a_price_a_reminder_and_a_source(key):
    report, system = tried(EVERY_PACK, key), EVERY_PACK.systems[key]
    assert report.totals
    assert system.reminder
    assert system.source


def test_no_two_systems_share_a_quick_entry_name():
    names = [
        name
        for key, system in EVERY_PACK.systems.items()
        for name in {"".join(words(each)) for each in (key, system.name, *system.aliases)}
    ]
    assert len(names) == len(set(names))
