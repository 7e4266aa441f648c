import pytest
from building import codes, entry
from rulesets.continuum.ships import FORE, kgun, magazine, pc, some, turret, wing

LAUNCHER = entry("salvo-launcher", arcs=FORE)
BOLT = entry("plasma-bolt-launcher", class_=1, arcs=["F"])
CATAPULT = entry("launch-tube", catapult=True)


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
