"""Short ways to type fleets in tests."""

from shipyard.files import library


def fleet(*ships, rules="fleet-book", **keys):
    """Each ship is a library name or a design; or a pair of that and its entry's other keys."""
    entries, designs = [], {}
    for ship in ships:
        design, more = ship if isinstance(ship, tuple) else (ship, {})
        if isinstance(design, dict):
            designs[key := f"own-{len(designs)}"] = design
        else:
            key = design if "/" in design or "." in design else f"fleet-book/{design}"
        entries.append({"design": key, **more})
    return {"rules": rules, **keys, "ships": entries, "designs": designs}


def hulk(mass, points=None, *systems, **frame):
    """A Fleet Book design with no FTL: 1 point a mass and 2 a hull box, up to the points asked for."""
    hull = mass // 2 if points is None else (points - mass) // 2
    assert points in (None, mass + 2 * hull)
    entries = [{"system": each} if isinstance(each, str) else each for each in systems]
    return {
        "name": f"Hulk {mass}",
        "systems": entries,
        "frame": {"mass": mass, "hull": hull, "ftl": "none"} | frame,
    }


def book(name, **changes):
    """A library design, typed out."""
    design = library.design(name if "/" in name else f"fleet-book/{name}")
    return design.model_dump(exclude_defaults=True, mode="json") | changes
