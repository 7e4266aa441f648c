import pytest
from building import codes, cost, entry
from rulesets.continuum.ships import ARCS, FORE, kgun, pc, turret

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


@pytest.mark.parametrize(
    ("weapon", "arcs", "price"),
    [(entry("k-gun", class_=3), {"F"}, (5, 20)), (entry("beam", class_=2), {*FORE}, (2, 6))],
)
def test_a_weapon_in_a_turret_needs_no_arcs(weapon, arcs, price):
    report = pc(turret(weapon))
    assert report.legal
    assert ({*report.all_lines[-1].arcs}, cost(report, weapon["system"])) == (arcs, price)
    assert codes(pc(weapon)) == {"bad-arcs"}
