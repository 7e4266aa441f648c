import pytest
from building import codes, cost, entry, priced, ship
from hypothesis import given
from hypothesis import strategies as st

FORE = ["FP", "F", "FS"]
ALL = ["F", "FS", "AS", "A", "AP", "FP"]


@pytest.mark.parametrize(
    ("fitted", "mass", "points"),
    [
        (entry("beam", class_=1), 1, 3),
        (entry("beam", class_=2, arcs=FORE), 2, 6),
        (entry("beam", class_=2, arcs=ALL), 3, 9),
        (entry("beam", class_=3, arcs=["F"]), 4, 12),
        (entry("beam", class_=3, arcs=ALL), 9, 27),
        (entry("beam", class_=4, arcs=FORE), 12, 36),
        (entry("beam", class_=5, arcs=["F", "FS"]), 20, 60),
        (entry("pulse-torpedo", arcs=FORE), 6, 18),
        (entry("needle-beam", arcs=["A"]), 2, 6),
        (entry("submunition-pack", arcs=["F"]), 1, 3),
        (entry("salvo-launcher", arcs=FORE), 3, 9),
        (entry("salvo-magazine", size=7), 7, 21),
        (entry("salvo-rack", arcs=FORE), 4, 12),
        (entry("salvo-rack", arcs=FORE, range="extended"), 5, 15),
        (entry("missile-rack", warhead="needle"), 2, 6),
        (entry("pds"), 1, 3),
        (entry("fire-control"), 1, 4),
        (entry("adfc"), 2, 8),
        (entry("hangar"), 9, 27),
        (entry("boat-bay", size=30), 30, 90),
        (entry("tug-drive", size=20), 20, 40),
        *(
            (entry(hold, size=5), 5, 0)
            for hold in ("cargo-hold", "passenger-berth", "troop-berth", "science-lab")
        ),
        (entry("minelayer", mines=3), 5, 12),
        (entry("minesweeper"), 5, 15),
        (entry("ortillery"), 3, 9),
        (entry("nova-cannon"), 20, 60),
        (entry("wave-gun"), 12, 36),
        (entry("reflex-field"), 10, 60),
        (entry("cloaking-field"), 6, 60),
    ],
)
def test_each_system_alone_has_its_own_price(fitted, mass, points):
    report = ship(fitted, mass=60, hull=6)
    assert cost(report, fitted["system"]) == (mass, points)
    assert "bad-arcs" not in codes(report)


@pytest.mark.parametrize(
    ("frame", "part", "mass"),
    [
        ({"mass": 4, "thrust": 2}, "drive", 1),
        ({"mass": 4}, "ftl", 1),
        ({"mass": 40, "thrust": 0}, "drive", 0),
        ({"mass": 40, "ftl": "none"}, "ftl", 0),
        ({"mass": 85}, "ftl", 9),
        ({"mass": 90, "thrust": 7}, "drive", 32),
        ({"mass": 50, "streamlining": "partial"}, "streamlining", 5),
        ({"mass": 50, "streamlining": "full"}, "streamlining", 10),
    ],
)
def test_percentages(frame, part, mass):
    assert cost(ship(**frame), part) == (mass, 2 * mass)


@pytest.mark.parametrize(
    ("mass", "generators", "weight"), [(30, 1, 3), (30, 2, 6), (74, 2, 7), (30, 3, 8), (170, 1, 9)]
)
def test_screens_are_priced_together_however_listed(mass, generators, weight):
    for entries in ([entry("screen", count=generators)], ["screen"] * generators):
        assert cost(ship(*entries, mass=mass), "screen") == (weight, 3 * weight)


@pytest.mark.parametrize(
    ("load", "points"),
    [
        *(({"fighters": kind}, 18) for kind in ("standard", "interceptor")),
        *(({"fighters": kind}, 24) for kind in ("attack", "fast", "long-range")),
        ({"fighters": "heavy"}, 30),
        ({"fighters": "torpedo"}, 36),
        ({"fighters": "attack", "mods": ["heavy"]}, 36),
    ],
)
def test_fighters_are_loads(load, points):
    totals = ship(entry("hangar", **load), mass=20, hull=2).totals
    assert (totals.points, totals.loads) == (55, points)


@pytest.mark.parametrize(
    ("code", "inside", "outside"),
    [
        ("over-mass", [entry("pds", count=48)], [entry("pds", count=49)]),
        (
            "bad-arcs",
            [entry("beam", class_=2, arcs=["AP", "FP", "F"])],
            [entry("beam", class_=2, arcs=["F", "AS", "AP"])],
        ),
        ("bad-arcs", [entry("beam", class_=1, arcs=ALL)], [entry("beam", class_=1, arcs=FORE)]),
        ("bad-arcs", [entry("submunition-pack", arcs=["AP"])], [entry("submunition-pack", arcs=["A"])]),
        ("bad-arcs", [entry("pulse-torpedo", arcs=FORE)], [entry("pulse-torpedo", arcs=[*FORE, "AS"])]),
        ("bad-arcs", [entry("beam", class_=3, arcs=["F", "A"])], [entry("beam", class_=3)]),
        ("bay-overfull", [entry("boat-bay", size=30, craft=20)], [entry("boat-bay", size=30, craft=21)]),
        ("bad-wing", [entry("hangar", fighters="fast", mods=["heavy"])], [entry("hangar", mods=["heavy"])]),
        ("bad-wing", [entry("hangar", fighters="fast")], [entry("hangar", fighters="fast", mods=["fast"])]),
    ],
)
def test_rules_just_inside_and_outside(code, inside, outside):
    assert codes(ship(*inside, mass=60, hull=6)) == set()
    assert codes(ship(*outside, mass=60, hull=6)) == {code}


def test_frame_rules():
    for mass, least in ((14, 1), (15, 2), (64, 6)):
        assert ship(mass=mass, hull=least).legal
        assert codes(ship(mass=mass, hull=least - 1)) == {"weak-hull"}
    assert codes(ship(mass=20, hull=2, armour=[2, 1])) == {"armour-layers"}
    assert codes(ship(entry("tug-drive", size=2), mass=20, hull=2, ftl="none")) == {"tug-without-ftl"}


def test_magazines():
    def errors(magazine, *magazines):
        return codes(ship(entry("salvo-launcher", arcs=FORE, magazine=magazine), *magazines, mass=60, hull=6))

    assert errors(1, entry("salvo-magazine", size=6, extended=2)) == set()
    assert errors(1, entry("salvo-magazine", size=5, extended=2)) == {"magazine-load"}
    assert errors(1) == {"no-magazine"}
    assert errors(2, entry("salvo-magazine", size=2, count=2)) == {"idle-magazine"}


def test_warnings_and_notes():
    fit = [entry("beam", class_=3, arcs=["F", "A"]), "adfc", entry("screen", count=3), "hangar"]
    report = ship(*fit, mass=60, hull=6, ftl="none")
    assert codes(report, "warning") == {"unused-mass", "no-fire-control", "idle-adfc", "split-arcs"}
    assert codes(report, "note") == {"no-ftl", "spare-screens", "empty-hangar"}


@pytest.mark.parametrize(
    ("name", "cpv"),
    [
        ("lenov", 16),
        ("suffren", 156),
        ("excalibur", 486),
        ("ark-royal", 595),
        ("heavy-freighter", 89),
        ("furious", 196),
        ("bologna", 518),
    ],
)
def test_cpv(name, cpv):
    assert priced(f"fleet-book/{name}").totals.cpv == cpv


def test_hull_rows_and_crew():
    assert [ship(mass=100, hull=hull).scope["row_boxes"] for hull in (26, 2)] == [[7, 7, 6, 6], [1, 1, 0, 0]]
    assert ship(mass=100, hull=27).scope["crew_boxes"] == [6, 12, 18, 24, 27]
    assert ship(mass=101, hull=10).scope["crew_boxes"] == [2, 4, 6, 8, 9, 10]
    assert ship(mass=100, hull=10, role="merchant").figures["crew"] == 2


@given(st.integers(1, 400), st.integers(0, 200), st.integers(0, 12), st.integers(1, 9))
def test_totals_agree_with_whole_number_arithmetic(mass, hull, thrust, guns):
    def pct(p):
        return max(1, (mass * p + 50) // 100)

    frame = hull + pct(10) + (pct(5 * thrust) if thrust else 0)
    report = ship(entry("pds", count=guns), mass=mass, hull=hull, thrust=thrust)
    assert (report.totals.mass_used, report.totals.points) == (frame + guns, mass + 2 * frame + 3 * guns)
    assert report.legal == (frame + guns <= mass and hull >= pct(10))
